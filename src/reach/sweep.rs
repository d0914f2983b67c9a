//! Flooding one block, by sweeps down and up that stop where they gain nothing.

use crate::Moves;
use crate::bits::{self, WORD_BITS, Word};
use crate::simd::{HAS_VECTORS, Simd};

/// Where a visit may have gained cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Gains {
    pub rows: Word,
    pub cols: Word,
}

/// Floods a block's `open` and `reached` rows all at once.
pub(super) type Whole = fn(&[Word], &mut [Word]);

/// A sweep that seeds more rows than this behind it has a front that splits, which suits a [`Whole`].
const MOST_SEEDS: u32 = 1;
/// The fewest rows that repay one.
const WHOLE_ROWS: usize = 24;

/// Takes every step that stays inside a block, starting from its `seeded` rows.
/// `IS_FOUR` says that the moves are [`Moves::FOUR`], which folds every test of a direction away.
#[cfg_attr(vectors, inline(always))]
#[cfg_attr(not(vectors), inline(never))]
pub(super) fn flood_block<S: Simd, const IS_FOUR: bool>(
    open: &[Word],
    reached: &mut [Word],
    mut seeded: Word,
    moves: Moves,
    whole: Option<Whole>,
) -> Gains {
    let moves = if IS_FOUR { Moves::FOUR } else { moves };
    let mut gains = Gains::default();
    let whole = whole.filter(|_| open.len() >= WHOLE_ROWS);
    let is_split = |seeded: Word| whole.is_some() && seeded.count_ones() > MOST_SEEDS;
    let (mut ahead, mut moves) = (1, [moves, moves.upside_down()]);
    while seeded != 0 {
        seeded = sweep::<S, IS_FOUR>(open, reached, seeded, ahead, moves, &mut gains, is_split);
        let turned = [moves[1], moves[0]];
        if !HAS_VECTORS {
            // One copy of the sweep serves both ways.
            (ahead, moves) = (-ahead, turned);
        } else if !is_split(seeded) {
            seeded =
                sweep::<S, IS_FOUR>(open, reached, seeded, -ahead, turned, &mut gains, is_split);
        }
        if let Some(whole) = whole
            && is_split(seeded)
        {
            whole(open, reached);
            return Gains { rows: bits::first_bits(open.len()), cols: Word::MAX };
        }
    }
    gains
}

/// From each seeded row, goes on by `ahead` while rows gain cells. Steps the other way seed rows,
/// which are returned. In `moves`, the next row is the one ahead, and in `back` the one behind.
/// It gives up as soon as they show that the front `is_split`.
#[inline(always)]
fn sweep<S: Simd, const IS_FOUR: bool>(
    open: &[Word],
    reached: &mut [Word],
    mut seeded: Word,
    ahead: i32,
    [moves, back]: [Moves; 2],
    gains: &mut Gains,
    is_split: impl Fn(Word) -> bool,
) -> Word {
    let height = open.len().min(reached.len()).min(WORD_BITS);
    let (open, reached) = (&open[..height], &mut reached[..height]);
    let mut seeded_behind = 0;
    while seeded != 0 {
        let first = if ahead > 0 { seeded.trailing_zeros() } else { seeded.ilog2() } as usize;
        let mut row = first;
        if row >= height {
            break;
        }
        let behind = row.wrapping_add_signed(-ahead as isize);
        let (mut open_behind, mut left_behind) =
            if behind < height { (open[behind], open[behind] & !reached[behind]) } else { (0, 0) };
        let (mut open_here, mut left) = (open[row], open[row] & !reached[row]);
        let (mut patience, mut gained) = (PATIENCE, 0);
        loop {
            let mut cells = open_here ^ left;
            // Firmware has flash to ask whether a row is worth filling only for four ways.
            let is_eager = if HAS_VECTORS { patience > 0 } else { !IS_FOUR };
            if is_eager
                || (beside(moves, cells) & left
                    | step::<IS_FOUR>(back, cells, open_here, open_behind) & left_behind)
                    != 0
            {
                let filled = fill_row::<S>(moves, open_here, left);
                patience =
                    core::hint::select_unpredictable(filled != cells, PATIENCE, patience - 1);
                cells = filled;
                let seeds = step::<IS_FOUR>(back, cells, open_here, open_behind) & left_behind;
                let behind = row.wrapping_add_signed(-ahead as isize);
                if (HAS_VECTORS || seeds != 0) && behind < height {
                    reached[behind] |= seeds;
                    seeded_behind |= Word::from(seeds != 0) << behind;
                    if is_split(seeded_behind) {
                        return seeded_behind;
                    }
                }
            }
            if let Some(reached) = reached.get_mut(row) {
                *reached = cells;
            }
            gains.cols |= cells;
            if HAS_VECTORS
                && row % GROUP == if ahead > 0 { GROUP - 1 } else { 0 }
                && moves.has((1, 0))
            {
                let from = row;
                if (open_here ^ cells | left_behind) == 0 && moves.has((0, 1)) && moves.has((0, -1))
                {
                    row = take_groups(open, reached, row, ahead, whole_rows);
                    gains.cols |= if row == from { 0 } else { Word::MAX };
                } else if patience <= 0 && !moves.has_diagonals() && seeded & !(1 << first) == 0 {
                    row = take_groups(
                        open,
                        reached,
                        row,
                        ahead,
                        #[inline(always)]
                        |open, _, reached| corridors(gained, open, reached),
                    );
                }
                if let (true, Some(&open), Some(&reached)) =
                    (row != from, open.get(row), reached.get(row))
                {
                    (open_here, cells) = (open, reached);
                }
            }
            (open_behind, left_behind) = (open_here, open_here ^ cells);

            let next = row.wrapping_add_signed(ahead as isize);
            if next >= height {
                break;
            }
            let before = open[next] & !reached[next];
            left = before & !step::<IS_FOUR>(moves, cells, open_here, open[next]);
            if left == before {
                break;
            }
            (row, open_here, gained) = (next, open[next], before ^ left);
        }
        let (low, high) = if ahead > 0 { (first, row) } else { (row, first) };
        let swept = Word::wrapping_sub(2 << high, 1 << low);
        gains.rows |= swept;
        seeded &= !swept;
    }
    seeded_behind
}

type Group = [Word; GROUP];

/// Takes the groups of rows after `row` for as long as `rule` can tell at a glance what they reach.
/// It is given a group's open cells, those of the rows one before, and its reached ones. No row
/// waits for another, so this vectorises. Returns the last row taken.
#[inline(always)]
fn take_groups(
    open: &[Word],
    reached: &mut [Word],
    mut row: usize,
    ahead: i32,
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
        row = row.wrapping_add_signed(ahead as isize * GROUP as isize);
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
fn corridors(gained: Word, open: &Group, reached: &Group) -> Option<Group> {
    let (mut surprises, mut now_reached) = (0, *reached);
    for i in 0..GROUP {
        surprises |= open[i] & !reached[i] & (gained | gained << 1 | gained >> 1) ^ gained;
        now_reached[i] |= gained;
    }
    (surprises == 0).then_some(now_reached)
}

const GROUP: usize = 4;
const PATIENCE: i32 = 8;

/// The cells that are one sideways step from `cells`.
#[inline(always)]
fn beside(moves: Moves, cells: Word) -> Word {
    let only_if = |delta, cells| if moves.has(delta) { cells } else { 0 };
    only_if((0, 1), cells << 1) | only_if((0, -1), cells >> 1)
}

/// Every cell of a row that is reached from those `open` cells that are not `left`.
#[inline(always)]
fn fill_row<S: Simd>(moves: Moves, open: Word, left: Word) -> Word {
    let (up, down) = (moves.has((0, 1)), moves.has((0, -1)));
    if HAS_VECTORS && up && down {
        return S::fill_runs(open, left);
    }
    let cells = if up { bits::fill_up(open, open ^ left) } else { open ^ left };
    // Filling downward is the dear half, and often has nothing to add.
    let goes_down = down && (HAS_VECTORS || cells >> 1 & open & !cells != 0);
    if goes_down { bits::fill_down(open, cells) } else { cells }
}

/// Where `cells` land when they step to the next row, from a row `open_here` to a row `open_there`.
#[inline(always)]
fn step<const IS_FOUR: bool>(moves: Moves, cells: Word, open_here: Word, open_there: Word) -> Word {
    if IS_FOUR { cells } else { step_any_way(moves, cells, open_here, open_there) }
}

#[cfg_attr(vectors, inline(always))]
#[cfg_attr(not(vectors), inline(never))]
fn step_any_way(moves: Moves, cells: Word, open_here: Word, open_there: Word) -> Word {
    let straight = if moves.has((1, 0)) { cells } else { 0 };
    if !moves.has_diagonals() {
        return straight;
    }
    let landed = |cols| {
        let allowed = moves.corners().allow(open_here, bits::shift(open_there, cols));
        if moves.has((1, cols)) { bits::shift(cells, cols) & allowed } else { 0 }
    };
    straight | landed(-1) | landed(1)
}
