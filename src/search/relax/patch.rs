//! Thirty-two by thirty-two distances, a byte each, brought to rest in vector registers.
//!
//! The patch is folded twice, like a napkin, so that its four quarters lie side by side: vector `i`
//! has the row that is `i` in from the top or bottom, running in from the left or right. One sweep
//! to the folds and back then goes both ways along every column, and mirroring each quarter about
//! its diagonal turns the rows into columns.

use crate::Moves;
use crate::bits::Word;
use crate::simd::{Bytes, Part, unrolled};
use core::mem::MaybeUninit;

pub(super) const SIDE: usize = 32;
pub(super) const PITCH: u32 = SIDE as u32;
const FOLD: usize = SIDE / 2;

/// A cell that takes no part: a wall, or one whose distance is below the patch's range.
pub(super) const CLOSED: u8 = 0;
/// A cell that is not reached, or only beyond the patch's range.
pub(super) const FAR: u8 = u8::MAX;

/// A patch unfolded, row by row.
#[repr(align(64))]
pub(super) struct Unfolded(pub [[u8; SIDE]; SIDE]);

impl Unfolded {
    pub const FAR: Self = Self([[FAR; SIDE]; SIDE]);
}

/// Which way the vectors of a patch run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lines {
    Columns,
    Rows,
}

impl Lines {
    /// Brings each line to the place of the one that is as far from the opposite side.
    #[inline(always)]
    fn opposite<V: Bytes>(self, lines: V) -> V {
        if self == Self::Columns { lines.swap_quarters() } else { lines.swap_halves() }
    }

    /// `first` in the quarters on the side of the first line, and `last` in the others.
    #[inline(always)]
    fn by_side<V: Bytes>(self, first: u8, last: u8) -> V {
        let is_across = self == Self::Columns;
        V::splat_quarters(if is_across {
            [first, last, first, last]
        } else {
            [first, first, last, last]
        })
    }
}

/// What a step from line to line adds: 1, or [`FAR`] where the moves have none.
#[derive(Clone, Copy)]
pub(super) struct Costs<V> {
    inward: V,
    outward: V,
    is_one_way: bool,
}

impl<V: Bytes> Costs<V> {
    #[inline(always)]
    pub fn new(moves: Moves, lines: Lines) -> Self {
        let (rows, cols) = if lines == Lines::Columns { (0, 1) } else { (1, 0) };
        let cost = |delta| if moves.has(delta) { 1 } else { FAR };
        let (next, previous) = (cost((rows, cols)), cost((-rows, -cols)));
        Self {
            inward: lines.by_side(next, previous),
            outward: lines.by_side(previous, next),
            is_one_way: next != previous,
        }
    }

    /// What a patch's `edges` offer to those of the next patch in the direction `way`.
    #[inline(always)]
    pub fn over_edge(&self, edges: V, way: usize) -> V {
        let lines = [Lines::Columns, Lines::Rows][way / 2];
        let far_side =
            if way.is_multiple_of(2) { lines.by_side(0, FAR) } else { lines.by_side(FAR, 0) };
        step(lines.opposite(edges), self.inward).or(far_side)
    }
}

/// A bit for each open cell: for each row of each quarter, a byte of the outer columns, and one of
/// the inner.
#[derive(Clone, Copy)]
pub(super) struct Openings<V>([V; 2]);

impl<V: Bytes> Openings<V> {
    /// Those of the columns from `first_col` of `rows`.
    #[inline(always)]
    pub fn new(rows: &[Word; SIDE], first_col: u32) -> Self {
        let mut bytes = [[0; SIDE]; 4];
        for (eighth, bytes) in (0..).zip(&mut bytes) {
            for (byte, row) in bytes.iter_mut().zip(rows) {
                *byte = ((row >> first_col) as u32 >> (8 * eighth)) as u8;
            }
        }
        let fold = |left: [u8; SIDE], right: [u8; SIDE]| {
            let [left, right] = V::from_halves([left, right]).mirror_odd_quarters().halves();
            let ([a, c], [b, d]) = (left.as_chunks::<FOLD>().0, right.as_chunks::<FOLD>().0) else {
                return V::splat(0);
            };
            V::from_quarters([*a, *b, *c, *d])
        };
        Self([fold(bytes[0], bytes[3]), fold(bytes[1], bytes[2])])
    }

    #[inline(always)]
    pub fn none() -> Self {
        Self([V::splat(0); 2])
    }

    /// All bits set for the open cells of the columns that are `i` in from the sides.
    #[inline(always)]
    fn columns(&self, i: usize) -> V {
        let probe = Lines::Columns.by_side::<V>(1 << (i % 8), 0x80 >> (i % 8));
        self.0[i / 8].and(probe).equal(probe)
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

#[derive(Clone, Copy)]
pub(super) struct Patch<V>([V; FOLD]);

/// Repeats a statement for each vector, unrolled, so that a patch can stay in registers.
macro_rules! each_vector {
    ($i:ident => $body:expr) => {
        unrolled!($i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] => $body)
    };
}

impl<V: Bytes> Patch<V> {
    #[inline(always)]
    pub fn unreached() -> Self {
        Self([V::splat(FAR); FOLD])
    }

    #[inline(always)]
    pub fn folded(Unfolded(rows): &Unfolded) -> Self {
        let mut patch = Self::unreached();
        each_vector!(i => patch.0[i] = V::from_halves([rows[i], rows[SIDE - 1 - i]]).mirror_odd_quarters());
        patch
    }

    /// Closed cells come out far.
    #[inline(always)]
    pub fn unfold(&self, Unfolded(rows): &mut Unfolded) {
        each_vector!(i => {
            let cells = self.0[i].or(self.0[i].equal(V::splat(CLOSED)));
            [rows[i], rows[SIDE - 1 - i]] = cells.mirror_odd_quarters().halves();
        });
    }

    /// Takes in the `edges`, the outermost columns and rows, and then every step within the patch
    /// up to the value `most`. Leaves the new edges there.
    #[inline(always)]
    pub fn relax(
        &mut self,
        edges: &mut [V; 2],
        openings: &Openings<V>,
        costs: &[Costs<V>; 2],
        most: u8,
    ) -> Work {
        self.0[0] = self.0[0].min(edges[1]);
        self.transpose();
        self.0[0] = self.0[0].min(edges[0]);
        each_vector!(i => self.0[i] = self.0[i].and(openings.columns(i)));
        let mut known_costs = [[MaybeUninit::uninit(); FOLD]; 2];
        let first_sum = self.sum();
        let (mut sum, mut sweeps) = (first_sum, 0);
        loop {
            let way = sweeps as usize % 2;
            let lines = [Lines::Columns, Lines::Rows][way];
            // SAFETY: the first sweep each way works out the costs.
            unsafe { self.sweep(lines, &costs[way], &mut known_costs[way], sweeps >= 2) };
            edges[way] = self.0[0];
            sweeps += 1;
            let is_at_rest = core::mem::replace(&mut sum, self.sum()) == sum && sweeps >= 2;
            if !is_at_rest || lines == Lines::Columns {
                self.transpose();
            }
            if is_at_rest {
                break;
            }
        }
        let is_cut_off = self.has(most + 1);
        if is_cut_off {
            self.0.iter_mut().for_each(
                #[inline(always)]
                |cells| *cells = cut_off(*cells, most),
            );
            sum = self.sum();
        }
        *edges = [cut_off(edges[0], most), self.0[0]];
        Work { sweeps, gain: first_sum.saturating_sub(sum), is_cut_off }
    }

    /// Takes every straight run of steps from vector to vector. Closed cells stay so, which lets the
    /// cost of each step be `known` ahead of the chain of them, and for later sweeps.
    ///
    /// # Safety
    /// If this `is_repeat`, an earlier sweep must have been given `known`.
    #[inline(always)]
    unsafe fn sweep(
        &mut self,
        lines: Lines,
        costs: &Costs<V>,
        known: &mut [MaybeUninit<V>; FOLD],
        is_repeat: bool,
    ) {
        const LAST: usize = FOLD - 1;
        if !is_repeat || costs.is_one_way {
            self.work_out(costs.inward, known);
        }
        // SAFETY: all of them have been worked out.
        let cost = |known: &[MaybeUninit<V>; FOLD], i: usize| unsafe { known[i].assume_init() };
        let cells = &mut self.0;
        each_vector!(i => if i > 0 {
            cells[i] = cells[i].min(cells[i - 1].saturating_add(cost(known, i - 1)));
        });
        cells[LAST] = cells[LAST].min(step(lines.opposite(cells[LAST]), costs.outward));
        if costs.is_one_way {
            self.work_out(costs.outward, known);
        }
        let cells = &mut self.0;
        each_vector!(done => if let Some(i) = (LAST - 1).checked_sub(done) {
            cells[i] = cells[i].min(cells[i + 1].saturating_add(cost(known, i + 1)));
        });
    }

    /// What a step from each cell adds.
    #[inline(always)]
    fn work_out(&self, costs: V, known: &mut [MaybeUninit<V>; FOLD]) {
        each_vector!(i => known[i].write(costs.or(self.0[i].equal(V::splat(CLOSED)))));
        // In registers they would crowd out the cells.
        core::hint::black_box(known);
    }

    #[inline(always)]
    fn transpose(&mut self) {
        // Zipping each vector with the one half the patch away, four times over, swaps the indices.
        self.each_part(
            #[inline(always)]
            |cells| {
                unrolled!(_round in [0, 1, 2, 3] => {
                    let before = *cells;
                    unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] => {
                        (cells[2 * i], cells[2 * i + 1]) = before[i].zip(before[i + FOLD / 2]);
                    });
                })
            },
        );
    }

    #[inline(always)]
    fn sum(&mut self) -> u32 {
        let mut sum = 0;
        self.each_part(
            #[inline(always)]
            |cells| sum += V::Part::sum(cells),
        );
        sum
    }

    /// Whether any cell has this value.
    #[inline(always)]
    fn has(&self, value: u8) -> bool {
        let mut any = V::splat(0);
        each_vector!(i => any = any.or(self.0[i].equal(V::splat(value))));
        !any.is_zero()
    }

    /// Works on as much of the patch at a time as the registers hold.
    #[inline(always)]
    fn each_part(&mut self, mut work: impl FnMut(&mut [V::Part; FOLD])) {
        for part in 0..V::PARTS {
            let mut cells = [self.0[0].part(part); FOLD];
            each_vector!(i => cells[i] = self.0[i].part(part));
            work(&mut cells);
            each_vector!(i => *self.0[i].part_mut(part) = cells[i]);
        }
    }
}

/// What `cells` offer to those beside them.
#[inline(always)]
fn step<V: Bytes>(cells: V, costs: V) -> V {
    cells.saturating_add(costs).or(cells.equal(V::splat(CLOSED)))
}

/// The `offers` that are below `cells`, if any are. The others come out far.
#[inline(always)]
pub(super) fn gains<V: Bytes>(offers: V, cells: V) -> Option<V> {
    let gains = offers.or(offers.min(cells).equal(cells));
    (!gains.xor(V::splat(FAR)).is_zero()).then_some(gains)
}

/// Makes every value above `most` far.
#[inline(always)]
pub(super) fn cut_off<V: Bytes>(cells: V, most: u8) -> V {
    let next = V::splat(most + 1);
    cells.or(cells.min(next).equal(next))
}
