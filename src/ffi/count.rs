//! Path counts.

use super::args::{self, Answer, Failure, status};
use super::grid::view;
use super::{gp_grid, gp_status};
use crate::{Cell, PathCount};
use core::ffi::{c_char, c_void};

/// Counts the paths from the start to the last cell of the last row, by steps to the next column or
/// the next row. GP_ERR_OVERFLOW only if the answer itself does not fit.
/// Scratch, for this call and the next: GP_COUNT_PATHS_SCRATCH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_count_paths(
    grid: *const gp_grid,
    start_row: u32,
    start_col: u32,
    scratch: *mut c_void,
    scratch_len: usize,
    out_count: *mut u64,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let grid = view(grid);
        let (grid, answer) = (grid.as_ref()?, Answer::new(out_count)?);
        answer.set(
            grid.count_paths(
                Cell::new(start_row, start_col),
                args::scratch(scratch, scratch_len)?,
            )?,
        )
    })
}

/// That count modulo `modulus`, which may be anything but 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_count_paths_mod(
    grid: *const gp_grid,
    start_row: u32,
    start_col: u32,
    modulus: u32,
    scratch: *mut c_void,
    scratch_len: usize,
    out_count: *mut u32,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let grid = view(grid);
        let (grid, answer) = (grid.as_ref()?, Answer::new(out_count)?);
        answer.set(grid.count_paths_mod(
            Cell::new(start_row, start_col),
            modulus,
            args::scratch(scratch, scratch_len)?,
        )?)
    })
}

/// That count at any size, in base 2^32, least significant limb first. Zero has no limbs.
/// Scratch, for this call and the next: GP_COUNT_PATHS_EXACT_SCRATCH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_count_paths_limbs(
    grid: *const gp_grid,
    start_row: u32,
    start_col: u32,
    scratch: *mut c_void,
    scratch_len: usize,
    out_limbs: *mut u32,
    capacity: usize,
    out_len: *mut usize,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let answer = Answer::new(out_len)?;
        let out = args::output(out_limbs, capacity)?;
        let count = count_exactly(grid, Cell::new(start_row, start_col), scratch, scratch_len)?;
        let limbs = count.limbs();
        answer.set_count(out.copy_all(limbs.iter().copied()))
    })
}

/// That count at any size, as decimal text with a NUL. `out_len` leaves the NUL out on success, and
/// takes it in when it reports the capacity needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_count_paths_decimal(
    grid: *const gp_grid,
    start_row: u32,
    start_col: u32,
    scratch: *mut c_void,
    scratch_len: usize,
    out_text: *mut c_char,
    capacity: usize,
    out_len: *mut usize,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let answer = Answer::new(out_len)?;
        let out = args::output(out_text.cast::<u8>(), capacity)?;
        let text = count_exactly(grid, Cell::new(start_row, start_col), scratch, scratch_len)?
            .into_ascii();
        let with_nul = (0..text.len() + 1).map(|at| text.get(at).copied().unwrap_or(0));
        answer.set_count(out.copy_all(with_nul).map(|_| text.len()))
    })
}

/// # Safety
/// The pointers must keep the rules for pointers, and the scratch last for `'s`.
#[inline(always)]
unsafe fn count_exactly<'s>(
    grid: *const gp_grid,
    start: Cell,
    scratch: *mut c_void,
    scratch_len: usize,
) -> Result<PathCount<'s>, Failure> {
    // SAFETY: the caller's promise is the same.
    unsafe {
        Ok(view(grid).as_ref()?.count_paths_exact(start, args::scratch(scratch, scratch_len)?)?)
    }
}
