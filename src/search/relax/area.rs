//! A patch's part of the output, narrowed to bytes and widened again.

use super::patch::{FAR, SIDE, Unfolded};
use crate::search::Distance;

/// The part of the output that a patch covers, from its first cell on.
pub(super) struct Area<'a, D> {
    pub steps: &'a mut [D],
    pub stride: usize,
    pub rows: usize,
    pub cols: usize,
    /// The distance that is 1 as a byte.
    pub key: u32,
    /// Whether it is all unreached so far.
    pub is_blank: bool,
}

impl<D: Distance> Area<'_, D> {
    /// Lesser distances become closed. Bytes past the grid's edge stay as they are.
    #[inline(always)]
    pub fn load(&mut self, bytes: &mut Unfolded) {
        let key = self.key;
        self.each_cell(
            bytes,
            #[inline(always)]
            |&mut steps, byte| {
                let steps: u32 = steps.into();
                let above_key = steps.wrapping_add(1).saturating_sub(key).min(FAR.into());
                *byte = if steps == D::MAX { FAR } else { above_key as u8 };
            },
        );
    }

    /// Lowers the distances to the bytes that are not far.
    #[inline(always)]
    pub fn store(&mut self, bytes: &mut Unfolded) {
        let origin = self.key.wrapping_sub(1);
        if self.is_blank {
            self.each_cell(
                bytes,
                #[inline(always)]
                move |steps, byte| *steps = widen(origin, *byte),
            );
        } else {
            self.each_cell(
                bytes,
                #[inline(always)]
                move |steps, byte| *steps = widen::<D>(origin, *byte).min(*steps),
            );
        }
    }

    /// Pairs each distance with its byte, some of them twice.
    #[inline(always)]
    fn each_cell(&mut self, bytes: &mut Unfolded, take: impl Fn(&mut D, &mut u8)) {
        match self.cols {
            SIDE.. => self.in_groups::<SIDE>(SIDE, bytes, take),
            cols @ 8.. => self.in_groups::<8>(cols, bytes, take),
            cols => self.in_groups::<1>(cols, bytes, take),
        }
    }

    #[inline(always)]
    fn in_groups<const N: usize>(
        &mut self,
        cols: usize,
        bytes: &mut Unfolded,
        take: impl Fn(&mut D, &mut u8),
    ) {
        for col in (0..cols.div_ceil(N)).map(|group| (group * N).min(cols - N)) {
            for (row, bytes) in bytes.0.iter_mut().enumerate().take(self.rows) {
                let first = row * self.stride + col;
                let steps: &mut [D; N] =
                    known!(self.steps.get_mut(first..first + N).and_then(<[D]>::first_chunk_mut));
                let bytes: &mut [u8; N] =
                    known!(bytes.get_mut(col..).and_then(<[u8]>::first_chunk_mut));
                // Copies cannot overlap, so this vectorises.
                let (mut wide, mut narrow) = (*steps, *bytes);
                for at in 0..N {
                    take(&mut wide[at], &mut narrow[at]);
                }
                (*steps, *bytes) = (wide, narrow);
            }
        }
    }
}

/// The distance that is `byte` past `origin`, unless that is far.
#[inline(always)]
fn widen<D: Distance>(origin: u32, byte: u8) -> D {
    D::truncate(origin.wrapping_add(byte.into()) | u32::from(byte == FAR).wrapping_neg())
}
