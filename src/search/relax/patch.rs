//! Thirty-two by thirty-two distances, a byte each, brought to rest in vector registers.
//!
//! ```text
//! until a sweep changes nothing:
//!     from line to line and back, lower each cell to one more than those that step to it
//!     turn rows into columns
//! ```

use super::folds::{FOLD, Lines, Openings, Quarters, equal, mirror_right};
use crate::moves::Direction;
use crate::simd::{Cpu, is_zero, sum_bytes, zip_blocks};
use crate::{Corners, Moves};
use fearless_simd::{prelude::*, u8x32};

pub(super) const SIDE: usize = 32;

/// A cell that takes no part: a wall, or one whose distance is below the patch's range.
const CLOSED: u8 = 0;
/// A cell that is not reached, or only beyond the patch's range.
pub(super) const FAR: u8 = u8::MAX;

/// A patch unfolded, row by row.
#[repr(align(64))]
pub(super) struct Unfolded(pub [[u8; SIDE]; SIDE]);

impl Unfolded {
    pub const FAR: Self = Self([[FAR; SIDE]; SIDE]);
}

/// What a patch keeps between visits.
#[derive(Clone, Copy)]
pub(super) struct Cells<S: Simd> {
    /// The outermost columns and rows, with what the neighbours have offered them since.
    pub edges: [Quarters<S>; 2],
    pub openings: Openings<S>,
}

/// The moves, as what each step adds.
pub(super) struct Rule<S: Simd> {
    /// For each [`Lines`], a step toward the fold and a step away: 1, or [`FAR`] if there is none.
    straight: [[Quarters<S>; 2]; 2],
    /// The corner rule, if there are diagonals. There are then all eight directions.
    corners: Option<Corners>,
}

impl<S: Simd> Rule<S> {
    #[inline(always)]
    pub fn new(simd: S, moves: Moves) -> Self {
        let mut straight = [[Quarters::splat(simd, 0); 2]; 2];
        unrolled!(lines in [Lines::Columns, Lines::Rows] => {
            let [next, previous] = [0, 1].map(|back| if moves.has(Direction(2 * lines as u8 + back)) { 1 } else { FAR });
            straight[lines as usize] = [lines.by_side(simd, next, previous), lines.by_side(simd, previous, next)];
        });
        Self { straight, corners: moves.has_diagonals().then_some(moves.corners()) }
    }

    /// What a patch's `edges` offer to those of the next patch in a straight direction. With diagonals
    /// the two share that line.
    #[inline(always)]
    pub fn over_edge(&self, edges: &[Quarters<S>; 2], direction: Direction) -> Quarters<S> {
        let (lines, simd) = (Lines::BOTH[direction.index() / 2 % 2], edges[0].simd);
        let cost = if self.corners.is_some() {
            Quarters::splat(simd, 0)
        } else {
            self.straight[lines as usize][0]
        };
        let far_side = if direction.0.is_multiple_of(2) {
            lines.by_side(simd, 0, FAR)
        } else {
            lines.by_side(simd, FAR, 0)
        };
        let edges = lines.opposite(edges[lines as usize]);
        edges.saturating_add(cost | closed(edges)) | far_side
    }
}

/// What relaxing a patch came to.
pub(super) struct Work {
    pub sweeps: u32,
    /// How far the sum of its cells fell.
    pub gain: u32,
    /// Whether steps lead on past the most that it could record.
    pub is_cut_off: bool,
}

/// Takes in the edges, and then every step within the patch up to the value `most`. Leaves the new
/// edges there. The `bytes` need not be read if the patch `is_blank`.
pub(super) fn relax<S: Simd>(
    simd: S,
    bytes: &mut Unfolded,
    is_blank: bool,
    cells: &mut Cells<S>,
    rule: &Rule<S>,
    most: u8,
) -> Work {
    macro_rules! relax {
        ($corners:expr) => {
            simd.enter(
                #[inline(always)]
                || {
                    let mut patch = Patch([Quarters::splat(simd, FAR); FOLD]);
                    if !is_blank {
                        patch.fold(bytes);
                    }
                    let work = patch.relax(cells, rule, $corners, most);
                    patch.unfold(bytes);
                    work
                },
            )
        };
    }
    match rule.corners {
        None => relax!(None),
        Some(Corners::Both) => relax!(Some(Corners::Both)),
        Some(corners) => relax!(Some(corners)),
    }
}

struct Patch<S: Simd>([Quarters<S>; FOLD]);

/// Repeats a statement for each vector. Where a patch can stay in registers, it is unrolled.
macro_rules! each_vector {
    ($i:ident => $body:expr) => {
        if S::u8s::LEN == 64 {
            each_vector!(unrolled $i => $body)
        } else {
            for $i in 0..FOLD {
                $body;
            }
        }
    };
    (unrolled $i:ident => $body:expr) => {
        unrolled!($i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] => $body)
    };
}

const LAST: usize = FOLD - 1;

impl<S: Simd> Patch<S> {
    #[inline(always)]
    fn fold(&mut self, Unfolded(rows): &Unfolded) {
        let simd = self.0[0].simd;
        each_vector!(i => {
            let (top, bottom) = (u8x32::load_array_ref(simd, &rows[i]), u8x32::load_array_ref(simd, &rows[SIDE - 1 - i]));
            self.0[i] = mirror_right(top.combine(bottom));
        });
    }

    /// Far cells come out closed.
    #[inline(always)]
    fn unfold(&self, Unfolded(rows): &mut Unfolded) {
        each_vector!(i => {
            let (top, bottom) = mirror_right(self.0[i] & !equal(self.0[i], FAR)).split();
            (rows[i], rows[SIDE - 1 - i]) = (top.into(), bottom.into());
        });
    }

    #[inline(always)]
    fn relax(
        &mut self,
        Cells { edges, openings }: &mut Cells<S>,
        rule: &Rule<S>,
        corners: Option<Corners>,
        most: u8,
    ) -> Work {
        self.0[0] = self.0[0].min(edges[Lines::Rows as usize]);
        self.transpose();
        self.0[0] = self.0[0].min(edges[Lines::Columns as usize]);
        each_vector!(unrolled i => self.0[i] &= openings.columns(i));
        let first_sum = self.sum();
        let (mut sum, mut sweeps) = (first_sum, 0);
        loop {
            let lines = Lines::BOTH[sweeps as usize % 2];
            match corners {
                None => self.sweep_straight(lines, rule.straight[lines as usize]),
                Some(corners) => self.sweep_three_ways(lines, corners),
            }
            edges[lines as usize] = self.0[0];
            sweeps += 1;
            let is_at_rest = core::mem::replace(&mut sum, self.sum()) == sum && sweeps >= 2;
            if !is_at_rest || lines == Lines::Columns {
                self.transpose();
            }
            if is_at_rest {
                break;
            }
        }
        let mut next = Quarters::splat(self.0[0].simd, 0);
        each_vector!(i => next |= equal(self.0[i], most + 1));
        let is_cut_off = !is_zero(next);
        if is_cut_off {
            each_vector!(i => self.0[i] = cut_off(self.0[i], most));
            sum = self.sum();
        }
        *edges = [cut_off(edges[Lines::Columns as usize], most), self.0[0]];
        Work { sweeps, gain: first_sum.saturating_sub(sum), is_cut_off }
    }

    /// Takes every straight run of steps from vector to vector. Closed cells stay so, which lets the
    /// cost of each step be worked out beside the chain of them and not in it.
    #[inline(always)]
    fn sweep_straight(&mut self, lines: Lines, [inward, outward]: [Quarters<S>; 2]) {
        let cells = &mut self.0;
        let (mut from, mut shut) = (cells[0], closed(cells[0]));
        each_vector!(i => if i > 0 {
            let cost = inward | core::mem::replace(&mut shut, closed(cells[i]));
            from = cells[i].min(from.saturating_add(cost));
            cells[i] = from;
        });
        from = from.min(lines.opposite(from).saturating_add(outward | lines.opposite(shut)));
        cells[LAST] = from;
        each_vector!(done => if let Some(i) = (LAST - 1).checked_sub(done) {
            let cost = outward | core::mem::replace(&mut shut, closed(cells[i]));
            from = cells[i].min(from.saturating_add(cost));
            cells[i] = from;
        });
    }

    /// The same with the diagonals on either side of each step. One that crosses a fold is taken by
    /// the sweep that crosses that fold.
    #[inline(always)]
    fn sweep_three_ways(&mut self, lines: Lines, corners: Corners) {
        let cells = &mut self.0;
        let mut from = Line::new(cells[0]);
        each_vector!(i => if i > 0 {
            from = from.step_to(cells[i], None, corners);
            cells[i] = from.cells;
        });
        // No other sweep takes these diagonals, and where corners are cut they can zigzag over the fold.
        loop {
            let before = from.cells;
            from = Line::new(lines.opposite(before)).step_to(before, Some(lines.other()), corners);
            if corners == Corners::Both || is_zero(before ^ from.cells) {
                break;
            }
        }
        cells[LAST] = from.cells;
        each_vector!(done => if let Some(i) = (LAST - 1).checked_sub(done) {
            from = from.step_to(cells[i], None, corners);
            cells[i] = from.cells;
        });
    }

    #[inline(always)]
    fn transpose(&mut self) {
        let simd = self.0[0].simd;
        // Zipping each vector with the one half the patch away, four times over, swaps the indices.
        self.each_part(#[inline(always)] |cells| {
            unrolled!(_round in [0, 1, 2, 3] => {
                let before = *cells;
                unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] => {
                    (cells[2 * i], cells[2 * i + 1]) = zip_blocks(simd, before[i], before[i + FOLD / 2]);
                });
            })
        });
    }

    #[inline(always)]
    fn sum(&mut self) -> u32 {
        let (mut sum, simd) = (0, self.0[0].simd);
        self.each_part(
            #[inline(always)]
            |cells| sum += sum_bytes(simd, cells),
        );
        sum
    }

    /// Works on as much of the patch at a time as the registers hold.
    #[inline(always)]
    fn each_part(&mut self, mut work: impl FnMut(&mut [S::u8s; FOLD])) {
        let (simd, len) = (self.0[0].simd, S::u8s::LEN);
        for part in (0..64 / len).map(|part| part * len..(part + 1) * len) {
            let mut cells = [S::u8s::splat(simd, 0); FOLD];
            each_vector!(unrolled i => cells[i] = S::u8s::from_slice(simd, &self.0[i].as_slice()[part.clone()]));
            work(&mut cells);
            each_vector!(unrolled i => cells[i].store_slice(&mut self.0[i].as_mut_slice()[part.clone()]));
        }
    }
}

/// A vector of a sweep with diagonals.
#[derive(Clone, Copy)]
struct Line<S: Simd> {
    cells: Quarters<S>,
    /// All bits set where the cell is closed.
    shut: Quarters<S>,
}

impl<S: Simd> Line<S> {
    #[inline(always)]
    fn new(cells: Quarters<S>) -> Self {
        Self { cells, shut: closed(cells) }
    }

    /// Lowers the cells of the `next` line. A cell that is closed for being near may count as a wall
    /// beside a diagonal, since what is next to it is too near to gain.
    #[inline(always)]
    fn step_to(self, next: Quarters<S>, fold: Option<Lines>, corners: Corners) -> Self {
        let shut = closed(next);
        let straight = self.cells.saturating_add(self.shut | shut | 1);
        // A diagonal goes round by the next line, or by this one.
        let by_next = least_beside(straight, fold);
        let diagonal = if corners == Corners::Both {
            by_next | self.shut
        } else {
            let any = least_beside(self.cells.saturating_add(self.shut | 1), fold);
            if corners == Corners::Either { by_next.min(any | self.shut) } else { any }
        };
        Self { cells: next.min(straight).min(diagonal), shut }
    }
}

/// The lesser of the cell before each in its line and the one after. Past a quarter's end that is far,
/// unless the line is followed over that `fold`.
#[inline(always)]
fn least_beside<S: Simd>(cells: Quarters<S>, fold: Option<Lines>) -> Quarters<S> {
    let far = Quarters::splat(cells.simd, FAR);
    let beyond = match fold {
        Some(lines) => lines.opposite(cells).slide_within_blocks::<LAST>(far),
        None => far,
    };
    far.slide_within_blocks::<LAST>(cells).min(cells.slide_within_blocks::<1>(beyond))
}

#[inline(always)]
fn closed<S: Simd>(cells: Quarters<S>) -> Quarters<S> {
    equal(cells, CLOSED)
}

/// Makes every value above `most` far.
#[inline(always)]
pub(super) fn cut_off<S: Simd>(cells: Quarters<S>, most: u8) -> Quarters<S> {
    cells | equal(cells.min(most + 1), most + 1)
}
