//! How many paths lead to the last cell, by steps to the next column or the next row.

mod edge;
mod exact;
mod long;
mod modular;
mod rows;
mod wavefront;

pub use exact::PathCount;

use crate::bits::WORD_BITS;
use crate::scratch::Arena;
use crate::simd::{DIGIT_BITS, HAS_VECTORS, Lanes, Simd, dispatch};
use crate::{Cell, CpuLevel, Error, Grid, Scratch, size};
use wavefront::count_of;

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
        if !HAS_VECTORS {
            return match *rows::long(self, start, 64 / WORD_BITS + 1, &mut arena)? {
                [ref limbs @ .., 0] => Ok(limbs.iter().rfold(0, |count: u64, &limb| {
                    count.unbounded_shl(WORD_BITS as u32) | u64::from(limb)
                })),
                _ => Err(Error::Overflow),
            };
        }
        let [low, high] = dispatch!(CpuLevel::current(), S => {
            let mut bands = [[Lanes::splat(0); 4]; 2];
            long::count::<S, 4>(self, start, &mut bands, &mut arena).map(|()| bands.each_mut().map(|band| count_of(band, 0)))
        })?;
        let high = u16::try_from(high).map_err(|_| Error::Overflow)?;
        Ok(u64::from(high) << DIGIT_BITS | low)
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
        if !HAS_VECTORS {
            return rows::modular(self, start, modulus, arena);
        }
        dispatch!(CpuLevel::current(), S => modular::count::<S>(self, start, modulus, arena))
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
        if !HAS_VECTORS {
            let limbs = (digits * DIGIT_BITS as usize).div_ceil(WORD_BITS);
            return PathCount::of(rows::long(self, start, limbs, &mut arena)?, digits, &mut arena);
        }
        dispatch!(CpuLevel::current(), S => {
            let bands = arena.take_filled(digits, [<S as Simd>::Digits::splat(0); 8])?;
            let mut count = PathCount::with_room(digits, &mut arena)?;
            long::count::<S, 8>(self, start, bands, &mut arena)?;
            for (place, band) in bands.iter_mut().enumerate() {
                count.set_digit(place, count_of(band, 0));
            }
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
