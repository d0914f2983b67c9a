//! Reachable cells.

use super::args::{self, Answer, Failure, status};
use super::grid::view;
use super::{gp_cell, gp_grid, gp_moves, gp_status};
use crate::{Error, Moves, Reached};
use core::ffi::c_void;

/// Counts the cells that `moves` reach from any of `starts`, the open starts included.
/// Scratch, for this call and the next three: GP_REACHABLE_SCRATCH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_reachable_count(
    grid: *const gp_grid,
    moves: gp_moves,
    starts: *const gp_cell,
    start_count: usize,
    scratch: *mut c_void,
    scratch_len: usize,
    out_count: *mut usize,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    unsafe {
        flood(grid, moves, (starts, start_count), (scratch, scratch_len), out_count, |reached| {
            Ok(Ok(reached.count()))
        })
    }
}

/// Lists those cells, in row-major order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_reachable_cells(
    grid: *const gp_grid,
    moves: gp_moves,
    starts: *const gp_cell,
    start_count: usize,
    scratch: *mut c_void,
    scratch_len: usize,
    out_cells: *mut gp_cell,
    capacity: usize,
    out_count: *mut usize,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    unsafe {
        flood(grid, moves, (starts, start_count), (scratch, scratch_len), out_count, |reached| {
            Ok(reached.output_cells(args::output(out_cells.cast(), capacity)?))
        })
    }
}

/// Counts those cells and sets a bit for each, in GP_MASK_BYTES of `out_mask`: lowest bit first,
/// (cols + 7) / 8 bytes a row. The mask is itself a grid, of GP_FORMAT_BITS_LSB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_reachable_mask(
    grid: *const gp_grid,
    moves: gp_moves,
    starts: *const gp_cell,
    start_count: usize,
    scratch: *mut c_void,
    scratch_len: usize,
    out_mask: *mut u8,
    mask_len: usize,
    out_count: *mut usize,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    unsafe {
        flood(grid, moves, (starts, start_count), (scratch, scratch_len), out_count, |reached| {
            Ok(reached.output_mask(args::output(out_mask, mask_len)?).map(|()| reached.count()))
        })
    }
}

/// Gives 1 if `moves` lead from `start` to `goal`, or else 0. It stops as soon as it knows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_is_reachable(
    grid: *const gp_grid,
    moves: gp_moves,
    start: *const gp_cell,
    goal: *const gp_cell,
    scratch: *mut c_void,
    scratch_len: usize,
    out_reachable: *mut u32,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let grid = view(grid);
        let (grid, moves, answer) =
            (grid.as_ref()?, Moves::from_bits(moves)?, Answer::new(out_reachable)?);
        answer.set(
            grid.is_reachable(
                moves,
                args::cell(start)?,
                args::cell(goal)?,
                args::scratch(scratch, scratch_len)?,
            )?
            .into(),
        )
    })
}

/// Gives the reachable cell that is nearest to `goal` in a straight line, or the first in row-major order
/// of a tie. If the start reaches nothing, `out_found` is 0 and no cell is written. Under
/// GP_ENDS_OPEN it may be the blocked goal itself. Scratch: GP_SCRATCH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_closest_reachable(
    grid: *const gp_grid,
    moves: gp_moves,
    start: *const gp_cell,
    goal: *const gp_cell,
    scratch: *mut c_void,
    scratch_len: usize,
    out_cell: *mut gp_cell,
    out_found: *mut u32,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let grid = view(grid);
        let (grid, moves) = (grid.as_ref()?, Moves::from_bits(moves)?);
        let (cell, found) = (Answer::new(out_cell.cast())?, Answer::new(out_found)?);
        let closest = grid.closest_reachable(
            moves,
            args::cell(start)?,
            args::cell(goal)?,
            args::scratch(scratch, scratch_len)?,
        )?;
        closest.map(|closest| cell.set(closest)).transpose()?;
        found.set(closest.is_some().into())
    })
}

/// Floods the grid, and answers with the count that `write` gives.
///
/// # Safety
/// The pointers must keep the rules.
#[inline(always)]
unsafe fn flood(
    grid: *const gp_grid,
    moves: gp_moves,
    starts: (*const gp_cell, usize),
    scratch: (*mut c_void, usize),
    out_count: *mut usize,
    write: impl FnOnce(&Reached) -> Result<Result<usize, Error>, Failure>,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let grid = view(grid);
        let (grid, moves, answer) =
            (grid.as_ref()?, Moves::from_bits(moves)?, Answer::new(out_count)?);
        let (starts, scratch) =
            (args::cells(starts.0, starts.1)?, args::scratch(scratch.0, scratch.1)?);
        answer.set_count(write(&grid.reachable(moves, starts, scratch)?)?)
    })
}
