//! A patch's part of the output, narrowed to bytes and widened again.

use super::patch::{FAR, SIDE, Unfolded};
use crate::search::Distance;
use crate::{Cell, Grid};

/// As a byte, the distance `key` is 1.
pub(super) struct Area<'a, D> {
    steps: &'a mut [D],
    stride: usize,
    rows: usize,
    cols: usize,
    key: u32,
}

impl<'a, D: Distance> Area<'a, D> {
    /// Empty if `first` is not in the grid.
    #[inline(always)]
    pub fn new(steps: &'a mut [D], grid: &Grid, first: Cell, key: u32) -> Self {
        let extent = |len: u32, first: u32| SIDE.min(len.saturating_sub(first) as usize);
        let (rows, cols) = (extent(grid.rows(), first.row), extent(grid.cols(), first.col));
        let stride = grid.cols() as usize;
        let steps = steps.get_mut(grid.index_of(first)..).unwrap_or_default();
        let has_room = steps.len() + stride >= rows * stride + cols;
        Self { steps, stride, rows: if has_room { rows } else { 0 }, cols, key }
    }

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

    /// Writes the bytes that are not far. Unless the area `is_blank`, lesser distances stay.
    #[inline(always)]
    pub fn store(&mut self, bytes: &mut Unfolded, is_blank: bool) {
        let origin = self.key.wrapping_sub(1);
        let widen = |byte: u8| {
            D::truncate(origin.wrapping_add(byte.into()) | u32::from(byte == FAR).wrapping_neg())
        };
        if is_blank {
            self.each_cell(
                bytes,
                #[inline(always)]
                |steps, &mut byte| *steps = widen(byte),
            );
        } else {
            self.each_cell(
                bytes,
                #[inline(always)]
                |steps, &mut byte| *steps = widen(byte).min(*steps),
            );
        }
    }

    /// Pairs each distance with its byte, some of them twice.
    #[inline(always)]
    fn each_cell(&mut self, bytes: &mut Unfolded, take: impl Fn(&mut D, &mut u8)) {
        match self.cols {
            SIDE => self.in_groups::<SIDE>(bytes, take),
            8.. => self.in_groups::<8>(bytes, take),
            _ => self.in_groups::<1>(bytes, take),
        }
    }

    #[inline(always)]
    fn in_groups<const N: usize>(&mut self, bytes: &mut Unfolded, take: impl Fn(&mut D, &mut u8)) {
        for group in 0..self.cols.div_ceil(N) {
            let col = (group * N).min(self.cols - N);
            for (row, bytes) in bytes.0.iter_mut().enumerate().take(self.rows) {
                // SAFETY: `N` is at most `cols`, which is at most a side, and `new` saw that the
                // slice takes in the last row.
                let (steps, bytes) = unsafe {
                    let steps = self.steps.as_mut_ptr().add(row * self.stride + col);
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
