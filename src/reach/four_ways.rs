//! Flooding one block by all four straight steps, with no walls between its cells.
//!
//! ```text
//! while rows are seeded, going down the block and then up it:
//!     from each seeded row, go on while rows gain cells:
//!         fill the row's runs, and seed the row behind with what that adds
//! ```
//!
//! Each row waits for the one before it, so most of this file is about not waiting: see [`Pace`] and
//! [`take_groups`]. A front that splits is handed to [`Whole`].

use super::flood::{Block, Gains};
use crate::SMALL;
use crate::bits::{self, WORD_BITS, Word};
use crate::simd::Cpu;

/// The token that lets a block be flooded all at once.
#[cfg(avx)]
pub(super) type Whole = fearless_simd::Avx512;
#[cfg(not(avx))]
pub(super) type Whole = !;

/// The fewest rows that repay flooding them all at once.
const WHOLE_ROWS: usize = 24;

/// Takes every step that stays inside a block, starting from its `seeded` rows.
#[inline(always)]
pub(super) fn flood(
    cpu: impl Cpu,
    block: &mut Block,
    mut seeded: Word,
    whole: Option<Whole>,
) -> Gains {
    let height = block.open.len().min(block.reached.len()).min(WORD_BITS);
    let whole = whole.filter(|_| height >= WHOLE_ROWS);
    let (open, reached) = (&block.open[..height], &mut block.reached[..height]);
    let mut sweep = Sweep { open, reached, gains: Gains::default(), gives_up: whole.is_some() };
    let mut ahead = 1;
    while seeded != 0 {
        // A constant direction is worth a second copy, unless flash is scarce.
        seeded = match ahead {
            _ if SMALL => sweep.run(cpu, seeded, ahead),
            1 => sweep.run(cpu, seeded, 1),
            _ => sweep.run(cpu, seeded, -1),
        };
        ahead = -ahead;
        #[cfg(avx)]
        if let Some(simd) = whole.filter(|_| sweep.is_split(seeded)) {
            super::whole::flood(simd, sweep.open, sweep.reached);
            return Gains { rows: bits::first_bits(height), cols: Word::MAX };
        }
    }
    sweep.gains
}

struct Sweep<'b> {
    open: &'b [Word],
    /// As long as `open`.
    reached: &'b mut [Word],
    gains: Gains,
    /// Whether to stop once the front splits.
    gives_up: bool,
}

impl Sweep<'_> {
    /// A sweep that seeds several rows behind it would fill row after row, over and over.
    #[inline(always)]
    fn is_split(&self, seeded_behind: Word) -> bool {
        self.gives_up && seeded_behind.count_ones() > 1
    }

    /// From each seeded row, goes on by `ahead` while rows gain cells. Returns the rows that steps the
    /// other way have seeded.
    #[inline(always)]
    fn run(&mut self, cpu: impl Cpu, mut seeded: Word, ahead: isize) -> Word {
        let (open, mut seeded_behind) = (self.open, 0);
        while seeded != 0 {
            let first = if ahead > 0 { seeded.trailing_zeros() } else { seeded.ilog2() } as usize;
            let is_alone = seeded == 1 << first;
            let (mut row, mut pace, mut gained) = (first, Pace::new(), 0);
            let mut left_behind = self.left(row.wrapping_add_signed(-ahead));
            let (mut open_here, mut left) = (*known!(open.get(row)), self.left(row));
            loop {
                let mut cells = open_here ^ left;
                if pace.is_eager() || (cells << 1 | cells >> 1) & left | cells & left_behind != 0 {
                    cells = pace.note(cells, fill(cpu, open_here, left));
                    let (seeds, behind) = (cells & left_behind, row.wrapping_add_signed(-ahead));
                    if let (true, Some(reached)) =
                        (!SMALL || seeds != 0, self.reached.get_mut(behind))
                    {
                        *reached |= seeds;
                        seeded_behind |= Word::from(seeds != 0) << behind;
                        if self.is_split(seeded_behind) {
                            return seeded_behind;
                        }
                    }
                }
                *known!(self.reached.get_mut(row)) = cells;
                self.gains.cols |= cells;
                if !SMALL && row % GROUP == if ahead > 0 { GROUP - 1 } else { 0 } {
                    let is_whole = open_here ^ cells | left_behind == 0;
                    let last = self.hurry(
                        row,
                        ahead,
                        is_whole,
                        (is_alone && !pace.is_eager()).then_some(gained),
                    );
                    if last != row {
                        (row, open_here, cells) =
                            (last, *known!(open.get(last)), *known!(self.reached.get(last)));
                    }
                }
                let next = row.wrapping_add_signed(ahead);
                let (Some(&open_next), Some(reached)) = (open.get(next), self.reached.get(next))
                else {
                    break;
                };
                let before = open_next & !reached;
                (left_behind, gained) = (open_here ^ cells, before & cells);
                if gained == 0 {
                    break;
                }
                (row, open_here, left) = (next, open_next, before ^ gained);
            }
            let (low, high) = if ahead > 0 { (first, row) } else { (row, first) };
            let swept = Word::wrapping_sub(2 << high, 1 << low);
            self.gains.rows |= swept;
            seeded &= !swept;
        }
        seeded_behind
    }

    /// The open cells of a row that are not reached. A row outside the block has none.
    #[inline(always)]
    fn left(&self, row: usize) -> Word {
        self.open.get(row).zip(self.reached.get(row)).map_or(0, |(open, reached)| open & !reached)
    }

    /// Takes groups of rows after `row`, if that and the one before are reached throughout, or if
    /// there are cells going down `corridors`. Returns the last row taken.
    #[inline(always)]
    fn hurry(
        &mut self,
        row: usize,
        ahead: isize,
        is_whole: bool,
        corridors: Option<Word>,
    ) -> usize {
        if is_whole {
            let last = take_groups(self.open, self.reached, row, ahead, whole_rows);
            self.gains.cols |= if last == row { 0 } else { Word::MAX };
            return last;
        }
        let Some(gained) = corridors else { return row };
        take_groups(
            self.open,
            self.reached,
            row,
            ahead,
            #[inline(always)]
            |open, _, reached| straight_on(gained, open, reached),
        )
    }
}

/// Whether to fill a row without asking if that would add anything. Among scattered walls the answer
/// cannot be predicted, while in a corridor it is always no, and the fill is all that a row waits for.
/// A CPU that predicts no branches always asks.
struct Pace(i32);

impl Pace {
    /// After this many fills that add nothing, it pays to ask.
    const PATIENCE: i32 = 8;

    #[inline(always)]
    const fn new() -> Self {
        Self(Self::PATIENCE)
    }

    #[inline(always)]
    const fn is_eager(&self) -> bool {
        !SMALL && self.0 > 0
    }

    /// Passes on the cells `after` a fill.
    #[inline(always)]
    fn note(&mut self, before: Word, after: Word) -> Word {
        self.0 = core::hint::select_unpredictable(after != before, Self::PATIENCE, self.0 - 1);
        after
    }
}

/// The runs of `open` cells that have one that is not `left`.
#[inline(always)]
fn fill(cpu: impl Cpu, open: Word, left: Word) -> Word {
    if !SMALL {
        return cpu.fill_runs(open, left);
    }
    // Filling downward is the dear half, and often has nothing to add.
    let cells = bits::fill_up(open, open ^ left);
    if cells >> 1 & open & !cells != 0 { bits::fill_down(open, cells) } else { cells }
}

const GROUP: usize = 4;
type Group = [Word; GROUP];

/// Takes the groups of rows after `row` for as long as `rule` can tell at a glance what they reach.
/// It is given a group's open cells, those of the rows one before, and its reached ones. No row
/// waits for another, so this vectorises. Returns the last row taken.
#[inline(always)]
fn take_groups(
    open: &[Word],
    reached: &mut [Word],
    mut row: usize,
    ahead: isize,
    rule: impl Fn(&Group, &Group, &Group) -> Option<Group>,
) -> usize {
    loop {
        let (first, before) = if ahead > 0 {
            (row + 1, row)
        } else {
            (row.wrapping_sub(GROUP), row.wrapping_sub(GROUP - 1))
        };
        let group = |first: usize| open.get(first..)?.first_chunk();
        let reached = reached.get_mut(first..).and_then(|rows| rows.first_chunk_mut());
        let (Some(open), Some(before), Some(reached)) = (group(first), group(before), reached)
        else {
            return row;
        };
        let Some(now_reached) = rule(open, before, reached) else { return row };
        *reached = now_reached;
        row = row.wrapping_add_signed(ahead * GROUP as isize);
    }
}

/// After a row that is reached throughout, so is each row whose every run touches the row before.
#[inline(always)]
fn whole_rows(open: &Group, before: &Group, _: &Group) -> Option<Group> {
    let mut unseeded = 0;
    for i in 0..GROUP {
        unseeded |= bits::unseeded_runs(open[i], open[i] & !before[i]);
    }
    (unseeded == 0).then_some(*open)
}

/// Cells that were just `gained` go straight on, if they meet no wall and nothing opens beside them.
#[inline(always)]
fn straight_on(gained: Word, open: &Group, reached: &Group) -> Option<Group> {
    let (mut surprises, mut now_reached) = (0, *reached);
    for i in 0..GROUP {
        surprises |= open[i] & !reached[i] & (gained | gained << 1 | gained >> 1) ^ gained;
        now_reached[i] |= gained;
    }
    (surprises == 0).then_some(now_reached)
}
