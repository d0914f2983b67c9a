//! How many paths lead to the last cell, by steps to the next column or the next row.

mod edge;
mod exact;
mod long;
mod modular;
mod rows;
mod short;
mod shortcuts;
mod wavefront;

pub use exact::PathCount;

use crate::bits::WORD_BITS;
use crate::scratch::Arena;
use crate::simd::{DIGIT_BITS, HAS_VECTORS, dispatch};
use crate::{Cell, CpuLevel, Error, Grid, Scratch, size};

impl Grid<'_> {
    /// How many paths lead from `start` to the last cell of the last row, by steps to the next
    /// column or the next row.
    ///
    /// Scratch: [`size::count_paths_scratch`].
    ///
    /// # Errors
    /// Also [`Error::Overflow`], when the answer itself needs more than 64 bits.
    pub fn count_paths(&self, start: Cell, scratch: &mut Scratch) -> Result<u64, Error> {
        let arena = self.count_arena(start, scratch, size::count_paths_scratch(self.cols()))?;
        match self.only_path(start) {
            Some(exists) => Ok(exists.into()),
            None if !HAS_VECTORS => rows::short(self, start, arena),
            None if self.has_few_paths(start) => {
                modular::count(self, start, u32::MAX, arena).map(u64::from)
            }
            None => short::count(self, start, arena),
        }
    }

    /// [`count_paths`](Self::count_paths), modulo `modulus`.
    ///
    /// Scratch: [`size::count_paths_scratch`].
    ///
    /// # Errors
    /// Also [`Error::BadArgument`], for a modulus of 0.
    pub fn count_paths_mod(
        &self,
        start: Cell,
        modulus: u32,
        scratch: &mut Scratch,
    ) -> Result<u32, Error> {
        if modulus == 0 {
            return Err(Error::BadArgument);
        }
        let arena = self.count_arena(start, scratch, size::count_paths_scratch(self.cols()))?;
        match self.only_path(start) {
            Some(exists) => Ok((exists && modulus > 1).into()),
            None if !HAS_VECTORS => rows::modular(self, start, modulus, arena),
            None => modular::count(self, start, modulus, arena),
        }
    }

    /// [`count_paths`](Self::count_paths), however large the answer is.
    ///
    /// Scratch: [`size::count_paths_exact_scratch`].
    pub fn count_paths_exact<'s>(
        &self,
        start: Cell,
        scratch: &'s mut Scratch,
    ) -> Result<PathCount<'s>, Error> {
        let needed = size::count_paths_exact_scratch(self.rows(), self.cols());
        let mut arena = self.count_arena(start, scratch, needed)?;
        let (rows, cols) =
            (self.rows().saturating_sub(start.row), self.cols().saturating_sub(start.col));
        let digits = size::exact_digits(rows, cols) as usize;
        match self.only_path(start) {
            Some(exists) => PathCount::small(exists.into(), &mut arena),
            None if !HAS_VECTORS => {
                let limbs = (digits * DIGIT_BITS as usize).div_ceil(WORD_BITS);
                PathCount::of(rows::long(self, start, limbs, &mut arena)?, digits, &mut arena)
            }
            #[cfg(vectors)]
            None if self.has_few_paths(start) => PathCount::small(
                modular::count(self, start, u32::MAX, arena.reborrow())?,
                &mut arena,
            ),
            None => {
                dispatch!(CpuLevel::current(), S => long::count::<S>(self, start, digits, arena))
            }
        }
    }

    #[inline]
    fn count_arena<'s>(
        &self,
        start: Cell,
        scratch: &'s mut Scratch,
        needed: usize,
    ) -> Result<Arena<'s>, Error> {
        self.check_bounds(&[start])?;
        Arena::new(scratch, if self.is_empty() { 0 } else { needed })
    }
}
