//! A grid built from a list of blocked cells.

use super::{BitOrder, Grid, Open};
use crate::simd::HAS_VECTORS;
use crate::{Cell, Error, scratch, size};
use core::mem::MaybeUninit;

impl<'a> Grid<'a> {
    /// A grid that is open but for `barriers`, which may repeat. It is built in `storage`, of
    /// [`size::mask_bytes`] bytes.
    ///
    /// # Errors
    /// [`Error::OutOfBounds`] for a barrier outside the grid, and [`Error::OutputTooSmall`] for
    /// short storage. Either leaves the storage as it was.
    pub fn from_barriers(
        rows: u32,
        cols: u32,
        barriers: &[Cell],
        storage: &'a mut [u8],
    ) -> Result<Self, Error> {
        // SAFETY: `draw_barriers` writes only initialised bytes.
        let storage = unsafe { scratch::as_output(storage) };
        let bits = Self::draw_barriers(rows, cols, barriers, storage)?;
        Self::from_bits(bits, rows, cols, 0, BitOrder::LsbFirst)?.open_when(Open::Zero)
    }

    /// Sets a bit for each barrier, lowest first.
    pub(crate) fn draw_barriers(
        rows: u32,
        cols: u32,
        barriers: &[Cell],
        storage: &'a mut [MaybeUninit<u8>],
    ) -> Result<&'a [u8], Error> {
        let len = match size::mask_bytes(rows, cols) {
            0 => return Ok(&[]),
            usize::MAX => return Err(Error::TooLarge),
            len => len,
        };
        let is_outside = |barrier: &Cell| (barrier.row >= rows) | (barrier.col >= cols);
        // With no early exit, the check vectorises.
        let any_outside = match barriers.iter() {
            all if HAS_VECTORS => all.fold(false, |any, barrier| any | is_outside(barrier)),
            mut all => all.any(is_outside),
        };
        if any_outside {
            return Err(Error::OutOfBounds);
        }
        let bits = scratch::fill(scratch::room_for(storage, len)?, 0);
        for &Cell { row, col } in barriers {
            // SAFETY: the barrier is inside the grid, and the mask has a bit for every cell.
            let byte =
                unsafe { bits.get_unchecked_mut((row * cols.div_ceil(8) + col / 8) as usize) };
            *byte |= 1 << (col % 8);
        }
        Ok(bits)
    }
}
