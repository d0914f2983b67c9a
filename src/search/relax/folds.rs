//! How a patch lies in vectors.
//!
//! It is folded twice, like a napkin, so that its four quarters lie side by side: vector `i` has the
//! row that is `i` in from the top or bottom, running in from the left or right. One sweep to the
//! folds and back then goes both ways along every column, and mirroring each quarter about its
//! diagonal turns the rows into columns.

use super::patch::SIDE;
use crate::bits::Word;
use fearless_simd::{prelude::*, u8x16, u8x32, u8x64};

pub(super) const FOLD: usize = SIDE / 2;

/// A line of each quarter: top left, top right, bottom left and bottom right.
pub(super) type Quarters<S> = u8x64<S>;

/// Which way the vectors of a patch run. It is the index of whatever there is one of for each.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lines {
    Columns,
    Rows,
}

impl Lines {
    pub const BOTH: [Self; 2] = [Self::Columns, Self::Rows];

    #[inline(always)]
    pub const fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// Brings each line to the place of the one that is as far from the opposite side.
    #[inline(always)]
    pub fn opposite<S: Simd>(self, lines: Quarters<S>) -> Quarters<S> {
        let (top, bottom) = lines.split();
        match self {
            Self::Columns => {
                top.rotate_elements_left::<FOLD>().combine(bottom.rotate_elements_left::<FOLD>())
            }
            Self::Rows => bottom.combine(top),
        }
    }

    /// `first` in the quarters on the side of the first line, and `last` in the others.
    #[inline(always)]
    pub fn by_side<S: Simd>(self, simd: S, first: u8, last: u8) -> Quarters<S> {
        let (first, last) = (u8x16::splat(simd, first), u8x16::splat(simd, last));
        match self {
            Self::Columns => first.combine(last).combine(first.combine(last)),
            Self::Rows => first.combine(first).combine(last.combine(last)),
        }
    }
}

/// Folds a row from the top and one from the bottom, or unfolds them.
#[inline(always)]
pub(super) fn mirror_right<S: Simd>(rows: Quarters<S>) -> Quarters<S> {
    const ORDER: [u8; 64] = {
        let (mut order, mut at) = ([0; 64], 0);
        while at < 64 {
            (order[at], at) =
                (if at / FOLD % 2 == 1 { 15 - at % FOLD } else { at % FOLD } as u8, at + 1);
        }
        order
    };
    rows.swizzle_dyn_within_blocks(u8x64::load_array(rows.simd, ORDER))
}

/// All bits set in the bytes that are equal.
#[inline(always)]
pub(super) fn equal<S: Simd>(
    one: Quarters<S>,
    other: impl SimdInto<Quarters<S>, S>,
) -> Quarters<S> {
    one.simd_eq(other).to_vector().bitcast()
}

/// A bit for each open cell: for each row of each quarter, a byte of the outer columns, and one of
/// the inner.
#[derive(Clone, Copy)]
pub(super) struct Openings<S: Simd>([Quarters<S>; 2]);

impl<S: Simd> Openings<S> {
    /// Those of the columns from `first_col` of `rows`.
    #[inline(always)]
    pub fn new(simd: S, rows: &[Word; SIDE], first_col: u32) -> Self {
        let mut eighths = [[0; SIDE]; 4];
        for (eighth, bytes) in (0..).zip(&mut eighths) {
            for (byte, row) in bytes.iter_mut().zip(rows) {
                *byte = ((row >> first_col) as u32 >> (8 * eighth)) as u8;
            }
        }
        let mut openings = [Quarters::splat(simd, 0); 2];
        unrolled!(depth in [0, 1] => {
            let sides = u8x32::load_array(simd, eighths[depth]).combine(u8x32::load_array(simd, eighths[3 - depth]));
            let (left, right) = mirror_right(sides).split();
            let ((top_left, bottom_left), (top_right, bottom_right)) = (left.split(), right.split());
            openings[depth] = top_left.combine(top_right).combine(bottom_left.combine(bottom_right));
        });
        Self(openings)
    }

    /// All bits set for the open cells of the columns that are `i` in from the sides.
    #[inline(always)]
    pub fn columns(&self, i: usize) -> Quarters<S> {
        let probe = Lines::Columns.by_side(self.0[0].simd, 1 << (i % 8), 0x80 >> (i % 8));
        equal(self.0[i / 8] & probe, probe)
    }
}

/// All bits set for the open cells of the first and the last of `rows`, from `first_col`.
#[inline(always)]
pub(super) fn open_ends<S: Simd>(simd: S, rows: &[Word; SIDE], first_col: u32) -> Quarters<S> {
    let bits = u64::from((rows[0] >> first_col) as u32) | rows[SIDE - 1] >> first_col << SIDE;
    mirror_right(fearless_simd::mask8x64::from_bitmask(simd, bits).to_vector().bitcast())
}
