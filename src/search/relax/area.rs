//! A patch's part of the output, narrowed to bytes and widened again.

use super::patch::{FAR, SIDE, Unfolded};
use crate::search::Distance;
use crate::{Cell, Grid};

#[derive(Clone, Copy)]
pub(super) struct Area<'a> {
    pub grid: &'a Grid<'a>,
    pub first: Cell,
    /// The distance that is 1 as a byte.
    pub key: u32,
    /// Whether it is all unreached so far.
    pub is_blank: bool,
}

impl Area<'_> {
    /// Lesser distances become closed. Bytes past the grid's edge stay as they are.
    #[inline(always)]
    pub fn load<D: Distance>(self, steps: &mut [D], bytes: &mut Unfolded) {
        self.each_cell(
            steps,
            bytes,
            #[inline(always)]
            |&mut steps, byte| {
                let steps: u32 = steps.into();
                let above_key = steps.wrapping_add(1).saturating_sub(self.key).min(FAR.into());
                *byte = if steps == D::MAX { FAR } else { above_key as u8 };
            },
        );
    }

    /// Lowers the distances to the bytes that are not far.
    #[inline(always)]
    pub fn store<D: Distance>(self, steps: &mut [D], bytes: &mut Unfolded) {
        let origin = self.key.wrapping_sub(1);
        let widen = |byte: u8| {
            D::truncate(origin.wrapping_add(byte.into()) | u32::from(byte == FAR).wrapping_neg())
        };
        if self.is_blank {
            self.each_cell(
                steps,
                bytes,
                #[inline(always)]
                |steps, byte| *steps = widen(*byte),
            );
        } else {
            self.each_cell(
                steps,
                bytes,
                #[inline(always)]
                |steps, byte| *steps = widen(*byte).min(*steps),
            );
        }
    }

    /// Pairs each distance with its byte, some of them twice.
    #[inline(always)]
    fn each_cell<D: Distance>(
        self,
        steps: &mut [D],
        bytes: &mut Unfolded,
        take: impl Fn(&mut D, &mut u8),
    ) {
        match self.grid.cols().saturating_sub(self.first.col) as usize {
            SIDE.. => self.in_groups::<D, SIDE>(SIDE, steps, bytes, take),
            cols @ 8.. => self.in_groups::<D, 8>(cols, steps, bytes, take),
            cols => self.in_groups::<D, 1>(cols, steps, bytes, take),
        }
    }

    #[inline(always)]
    fn in_groups<D: Distance, const N: usize>(
        self,
        cols: usize,
        steps: &mut [D],
        bytes: &mut Unfolded,
        take: impl Fn(&mut D, &mut u8),
    ) {
        let Some(steps) = steps.get_mut(..self.grid.cell_count()) else { return };
        let (first, stride) = (self.grid.index_of(self.first), self.grid.cols() as usize);
        let rows = self.grid.rows().saturating_sub(self.first.row) as usize;
        for group in 0..cols.div_ceil(N) {
            let col = (group * N).min(cols - N);
            for (row, bytes) in bytes.0.iter_mut().enumerate().take(rows) {
                // SAFETY: these cells are in the grid, and `N` is at most `cols`, which is at most a side.
                let (steps, bytes) = unsafe {
                    let steps = steps.as_mut_ptr().add(first + row * stride + col);
                    (
                        &mut *steps.cast::<[D; N]>(),
                        &mut *bytes.as_mut_ptr().add(col).cast::<[u8; N]>(),
                    )
                };
                if N < SIDE {
                    // Vectorised across rows, short groups would be slower, and ten times the code.
                    core::hint::black_box(());
                }
                // Copies cannot overlap, so this vectorises.
                let (mut wide, mut narrow) = (*steps, *bytes);
                wide.iter_mut().zip(&mut narrow).for_each(|(steps, byte)| take(steps, byte));
                (*steps, *bytes) = (wide, narrow);
            }
        }
    }
}
