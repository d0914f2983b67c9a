//! How many paths lead to the last cell, by steps to the next column or the next row.

mod exact;
mod long;
mod modular;
mod wavefront;

pub use exact::PathCount;

use crate::scratch::Arena;
use crate::simd::{DIGIT_BITS, Lanes, Simd, dispatch};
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
        let Some(mut arena) =
            self.prepare_count(start, scratch, size::count_paths_scratch(self.cols()))?
        else {
            return Ok(0);
        };
        let mut digits = [0; 2];
        dispatch!(CpuLevel::current(), S => {
            let mut bands = [[<S as Simd>::Digits::splat(0); 4]; 2];
            long::count(self, start, &mut bands, &mut arena, |place, digit| digits[place % 2] = digit)
        })?;
        let high = u16::try_from(digits[1]).map_err(|_| Error::Overflow)?;
        Ok(u64::from(high) << DIGIT_BITS | digits[0])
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
        let Some(arena) =
            self.prepare_count(start, scratch, size::count_paths_scratch(self.cols()))?
        else {
            return Ok(0);
        };
        dispatch!(CpuLevel::current(), S => modular::count::<<S as Simd>::Residues>(self, start, modulus, arena))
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
        let Some(mut arena) = self.prepare_count(start, scratch, needed)? else {
            return Ok(PathCount::default());
        };
        let digits = size::exact_digits(self.rows(), self.cols()) as usize;
        dispatch!(CpuLevel::current(), S => {
            let bands = arena.take_filled(digits, [<S as Simd>::Digits::splat(0); 4])?;
            let mut count = PathCount::with_room(digits, &mut arena)?;
            long::count(self, start, bands, &mut arena, |place, digit| count.set_digit(place, digit))?;
            Ok(count)
        })
    }

    /// Checks the arguments. Gives no arena where the count is plainly zero.
    #[inline]
    fn prepare_count<'s>(
        &self,
        start: Cell,
        scratch: &'s mut Scratch,
        needed: usize,
    ) -> Result<Option<Arena<'s>>, Error> {
        if self.is_empty() {
            return Ok(None);
        }
        self.check_bounds(&[start])?;
        Arena::new(scratch, needed).map(Some)
    }
}
