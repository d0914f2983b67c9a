//! How many paths lead to the last cell, by steps to the next column or the next row.

#[cfg(vectors)]
mod bands;
mod exact;
mod rows;

pub use exact::PathCount;

use crate::store::Arena;
use crate::{Cell, Error, Grid, Scratch, size};

/// The bits of a digit of a long count. The rest of its 64 are room to add without carrying.
const DIGIT_BITS: u32 = 48;

/// How many digits hold any path count. A path picks `min(rows, cols)` or fewer of under
/// `rows + cols` steps, so the count is below both `2^(rows + cols)` and `(2^25)^min(rows, cols)`.
pub(crate) const fn most_digits(rows: u32, cols: u32) -> u32 {
    let by_steps = rows.saturating_add(cols);
    let by_turns = if rows < cols { rows } else { cols }.saturating_mul(25);
    (if by_steps < by_turns { by_steps } else { by_turns }) / DIGIT_BITS + 1
}

/// The most scratch that any method takes: for a 64-bit or modular count, and for an exact one.
pub(crate) const fn bytes(rows: u32, cols: u32) -> [u64; 2] {
    let digits = most_digits(rows, cols);
    let [short, long] = rows::bytes(cols, digits);
    #[cfg(vectors)]
    let [short, long] = {
        let in_bands = bands::bytes(cols, digits);
        [size::larger(short, in_bands[0]), size::larger(long, in_bands[1])]
    };
    [short, long + PathCount::bytes(digits)]
}

impl Grid<'_> {
    /// How many paths lead from `start` to the last cell of the last row, by steps to the next
    /// column or the next row.
    ///
    /// Scratch: [`size::count_paths_scratch`].
    ///
    /// # Errors
    /// Also [`Error::Overflow`], when the answer itself needs more than 64 bits.
    pub fn count_paths(&self, start: Cell, scratch: &mut Scratch) -> Result<u64, Error> {
        let needed = size::count_paths_scratch(self.cols());
        let Some(arena) = &mut self.count_arena(start, scratch, needed)? else { return Ok(0) };
        #[cfg(vectors)]
        if let Some(count) = bands::try_short(self, start, arena)? {
            return Ok(count);
        }
        rows::short(self, start, arena)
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
        let needed = size::count_paths_scratch(self.cols());
        let Some(arena) = &mut self.count_arena(start, scratch, needed)? else { return Ok(0) };
        #[cfg(vectors)]
        if let Some(count) = bands::try_modular(self, start, modulus, arena)? {
            return Ok(count);
        }
        rows::modular(self, start, modulus, arena)
    }

    /// [`count_paths`](Self::count_paths), however large the answer is.
    ///
    /// Scratch: [`size::count_paths_exact_scratch`].
    #[inline(always)]
    pub fn count_paths_exact<'s>(
        &self,
        start: Cell,
        scratch: &'s mut Scratch,
    ) -> Result<PathCount<'s>, Error> {
        let needed = size::count_paths_exact_scratch(self.rows(), self.cols());
        let Some(arena) = &mut self.count_arena(start, scratch, needed)? else {
            return Ok(PathCount::zero());
        };
        let digits = most_digits(self.rows() - start.row, self.cols() - start.col) as usize;
        let mut count = PathCount::with_room(digits, arena)?;
        #[cfg(vectors)]
        if bands::try_exact(self, start, digits, &mut count, arena)? {
            return Ok(count);
        }
        rows::exact(self, start, digits, &mut count, arena)?;
        Ok(count)
    }

    /// None for a grid with no cells. Path counts need no more scratch among walls.
    #[inline]
    fn count_arena<'s>(
        &self,
        start: Cell,
        scratch: &'s mut Scratch,
        needed: usize,
    ) -> Result<Option<Arena<'s>>, Error> {
        self.check_bounds(&[start])?;
        (!self.is_empty()).then(|| Arena::new(scratch, needed)).transpose()
    }
}
