//! Sixteen by sixteen distances, a byte each, brought to rest in vector registers.
//!
//! The patch is folded twice, like a napkin, so that its four quarters lie side by side: vector `i`
//! has the row that is `i` in from the top or bottom, running in from the left or right. One sweep
//! to the folds and back then goes both ways along every column, and mirroring each quarter about
//! its diagonal turns the rows into columns.

use crate::bits::Word;
use crate::simd::Bytes;

pub(super) const SIDE: usize = 16;

/// A cell that takes no part: a wall, or one whose distance is below the patch's range.
pub(super) const CLOSED: u8 = 0;
/// A cell that is not reached, or only beyond the patch's range.
pub(super) const FAR: u8 = u8::MAX;

/// A bit for each open cell: a byte for each row of each quarter.
pub(super) type Openings = [u8; 32];

/// The openings of the 16 columns from `first_col` of `rows`.
#[inline(always)]
pub(super) fn openings<V: Bytes>(rows: &[Word; SIDE], first_col: u32) -> Openings {
    let mut bytes = [0; 32];
    for (bytes, four) in bytes.as_chunks_mut().0.iter_mut().zip([
        [0, 1, 2, 3],
        [4, 5, 6, 7],
        [15, 14, 13, 12],
        [11, 10, 9, 8],
    ]) {
        *bytes = four
            .iter()
            .rfold(0, |packed, &row| packed << 16 | u64::from((rows[row] >> first_col) as u16))
            .to_le_bytes();
    }
    // Three perfect shuffles of 16 bytes undo a fourth, and so part the left bytes from the right.
    let mut bytes = V::from_array(bytes);
    for _ in 0..3 {
        bytes = bytes.zip(bytes.swap_quarters(), 1).0;
    }
    bytes.to_array()
}

/// Whether some quarter has two by two open cells.
#[inline(always)]
pub(super) fn has_room(openings: &Openings) -> bool {
    let squares = |quarter: u64| {
        let pairs = quarter & quarter >> 1 & 0x7F7F_7F7F_7F7F_7F7F;
        pairs & pairs >> 8
    };
    openings
        .as_chunks()
        .0
        .iter()
        .fold(0, |any, &quarter| any | squares(u64::from_le_bytes(quarter)))
        != 0
}

#[derive(Clone, Copy)]
pub(super) struct Patch<V>([V; 8]);

/// Applies `op` to each index below 8, unrolled, so that a patch can stay in registers.
#[inline(always)]
fn eight<T>(mut op: impl FnMut(usize) -> T) -> [T; 8] {
    [op(0), op(1), op(2), op(3), op(4), op(5), op(6), op(7)]
}

impl<V: Bytes> Patch<V> {
    /// `rows(i)` gives the rows that are `i` in from the top and from the bottom.
    #[inline(always)]
    pub fn new(mut rows: impl FnMut(usize) -> V) -> Self {
        Self(eight(
            #[inline(always)]
            |i| rows(i).mirror_odd_quarters(),
        ))
    }

    /// The rows that are `i` in from the top and from the bottom.
    #[inline(always)]
    pub fn rows(&self, i: usize) -> V {
        self.0[i].mirror_odd_quarters()
    }

    /// The cells that get nearer by steps within the patch, with all others [`FAR`]. `ways` has the
    /// steps to the next and previous column, then row.
    #[inline(always)]
    pub fn improvements(&self, openings: &Openings, ways: [bool; 4]) -> Self {
        let step = |allowed: bool| if allowed { 2 } else { FAR };
        let [right, left, down, up] = ways.map(step);
        let (across_in, across_out) =
            (V::quarters([right, left, right, left]), V::quarters([left, right, left, right]));
        let (along_in, along_out) =
            (V::quarters([down, down, up, up]), V::quarters([up, up, down, down]));

        let (open, columns) = (V::from_array(*openings), self.transposed());
        let mut columns = Self(eight(
            #[inline(always)]
            |i| {
                let probe = V::quarters([1 << i, 0x80 >> i, 1 << i, 0x80 >> i]);
                columns.0[i].min(open.and(probe).equal(probe))
            },
        ));
        columns.sweep(across_in, across_out, V::swap_quarters);
        let mut rows = columns.transposed();
        rows.sweep(along_in, along_out, V::swap_halves);
        loop {
            columns = rows.transposed();
            if !columns.sweep(across_in, across_out, V::swap_quarters) {
                break;
            }
            rows = columns.transposed();
            if !rows.sweep(along_in, along_out, V::swap_halves) {
                break;
            }
        }
        Self(eight(
            #[inline(always)]
            |i| {
                let is_same = rows.0[i].equal(self.0[i]).or(rows.0[i].equal(V::splat(CLOSED)));
                rows.0[i].or(is_same)
            },
        ))
    }

    /// Takes every straight run of steps from vector to vector. Returns whether any cell got nearer.
    #[inline(always)]
    fn sweep(&mut self, inward: V, outward: V, across_fold: impl Fn(V) -> V) -> bool {
        let mut gains = V::splat(0);
        let before = self.0;
        let cells = &mut self.0;
        for i in 1..8 {
            cells[i] = cells[i].min(step(cells[i - 1], inward));
        }
        cells[7] = cells[7].min(step(across_fold(cells[7]), outward));
        for i in (0..7).rev() {
            cells[i] = cells[i].min(step(cells[i + 1], outward));
        }
        for i in 0..8 {
            gains = gains.or(cells[i].xor(before[i]));
        }
        !gains.is_zero()
    }

    #[inline(always)]
    fn transposed(&self) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0;
        let ((a, b), (c, d), (e, f), (g, h)) = (a.zip(b, 1), c.zip(d, 1), e.zip(f, 1), g.zip(h, 1));
        let ((a, c), (b, d), (e, g), (f, h)) = (a.zip(c, 2), b.zip(d, 2), e.zip(g, 2), f.zip(h, 2));
        let ((a, e), (c, g), (b, f), (d, h)) = (a.zip(e, 4), c.zip(g, 4), b.zip(f, 4), d.zip(h, 4));
        let ((a, b), (e, f), (c, d), (g, h)) = (a.zip(b, 8), e.zip(f, 8), c.zip(d, 8), g.zip(h, 8));
        Self([a, b, e, f, c, d, g, h])
    }

    /// The least value in the last and first column, then in the last and first row.
    #[inline(always)]
    pub fn least_on_edges(&self) -> [u8; 4] {
        let [a, b, c, d, e, f, g, h] = self.0;
        let columns = a.min(b).min(c.min(d)).min(e.min(f).min(g.min(h)));
        let columns = columns.min(columns.swap_halves()).to_array();
        // Zipping a vector with its own other half, and taking the lesser, halves the row.
        let mut rows = a.min(a.swap_quarters());
        for _ in 0..3 {
            let spread = rows.zip(rows, 1).0;
            rows = spread.min(spread.swap_quarters());
        }
        let rows = rows.to_array();
        [columns[8], columns[0], rows[16], rows[0]]
    }

    /// Makes every value above `limit` far. Returns whether any was one above.
    #[inline(always)]
    pub fn cut_off(&mut self, limit: u8) -> bool {
        let (next, mut any) = (V::splat(limit + 1), V::splat(0));
        for cells in &mut self.0 {
            any = any.or(cells.equal(next));
            *cells = cells.or(cells.min(next).equal(next));
        }
        !any.is_zero()
    }
}

/// One step on from `from`, where `cost` is 2 for a step that is allowed. Taking one off first wraps
/// a closed cell round to far.
#[inline(always)]
fn step<V: Bytes>(from: V, cost: V) -> V {
    from.wrapping_add(V::splat(u8::MAX)).saturating_add(cost)
}
