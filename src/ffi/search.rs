//! Distances and routes.

use super::args::{self, Answer, status};
use super::grid::view;
use super::{gp_cell, gp_grid, gp_moves, gp_status};
use crate::{Distance, Moves};
use core::ffi::c_void;

/// Writes rows * cols values, in row-major order: each cell's steps from the nearest of `starts`.
/// Every move is one step. Cells that are blocked, cut off or past `max_steps` get all bits set; a
/// `max_steps` of UINT32_MAX is no limit.
/// Scratch, for this call and the next four: GP_SEARCH_SCRATCH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_distances(
    grid: *const gp_grid,
    moves: gp_moves,
    starts: *const gp_cell,
    start_count: usize,
    max_steps: u32,
    scratch: *mut c_void,
    scratch_len: usize,
    out_steps: *mut u32,
    capacity: usize,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    unsafe {
        distances(
            grid,
            moves,
            (starts, start_count),
            max_steps,
            (scratch, scratch_len),
            (out_steps, capacity),
        )
    }
}

/// The same in 16 bits. GP_ERR_OVERFLOW, for a distance past 65534 that is within `max_steps`,
/// shows midway and leaves the steps partly written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_distances_u16(
    grid: *const gp_grid,
    moves: gp_moves,
    starts: *const gp_cell,
    start_count: usize,
    max_steps: u32,
    scratch: *mut c_void,
    scratch_len: usize,
    out_steps: *mut u16,
    capacity: usize,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    unsafe {
        distances(
            grid,
            moves,
            (starts, start_count),
            max_steps,
            (scratch, scratch_len),
            (out_steps, capacity),
        )
    }
}

/// The same in 8 bits, with GP_ERR_OVERFLOW likewise past 254.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_distances_u8(
    grid: *const gp_grid,
    moves: gp_moves,
    starts: *const gp_cell,
    start_count: usize,
    max_steps: u32,
    scratch: *mut c_void,
    scratch_len: usize,
    out_steps: *mut u8,
    capacity: usize,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    unsafe {
        distances(
            grid,
            moves,
            (starts, start_count),
            max_steps,
            (scratch, scratch_len),
            (out_steps, capacity),
        )
    }
}

/// Gives the fewest steps from `start` to `goal`, or all bits set if `max_steps` will not do. Its
/// time is set by that limit, not by the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_distance_between(
    grid: *const gp_grid,
    moves: gp_moves,
    start: *const gp_cell,
    goal: *const gp_cell,
    max_steps: u32,
    scratch: *mut c_void,
    scratch_len: usize,
    out_steps: *mut u32,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let grid = view(grid);
        let (grid, moves, answer) =
            (grid.as_ref()?, Moves::from_bits(moves)?, Answer::new(out_steps)?);
        let (start, goal) = (args::cell(start)?, args::cell(goal)?);
        let steps = grid.distance_between(
            moves,
            start,
            goal,
            max_steps,
            args::scratch(scratch, scratch_len)?,
        )?;
        answer.set(steps.unwrap_or(u32::MAX))
    })
}

/// Lists a route with the fewest steps, both ends included, the same one on every platform. It takes few
/// diagonals, and a straight line where that is clear. No route is a success with a count of 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_shortest_path(
    grid: *const gp_grid,
    moves: gp_moves,
    start: *const gp_cell,
    goal: *const gp_cell,
    scratch: *mut c_void,
    scratch_len: usize,
    out_cells: *mut gp_cell,
    capacity: usize,
    out_count: *mut usize,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let grid = view(grid);
        let (grid, moves, answer) =
            (grid.as_ref()?, Moves::from_bits(moves)?, Answer::new(out_count)?);
        let (start, goal) = (args::cell(start)?, args::cell(goal)?);
        let out = args::output(out_cells.cast(), capacity)?;
        let route = grid.shortest_path(moves, start, goal, args::scratch(scratch, scratch_len)?);
        answer.set_count(route.as_ref().map_err(|&error| error)?.output_cells(out))
    })
}

/// Gives the neighbour of `from` that is one step nearer to a start, by the `steps` that
/// gp_distances wrote under the same `moves`. `grid` may block more cells by now, such as other
/// units; under GP_ENDS_OPEN a blocked start can still be stepped to. With no such step open, at a
/// start or at an unreached cell it gives `from`, which may be `out_cell` too. It goes against the
/// moves: to chase by one-way moves or over one-way tiles, reverse them for both calls.
/// GP_ERR_BAD_ARGUMENT if `steps` is too short, or gives a reached cell no nearer neighbour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_next_step(
    grid: *const gp_grid,
    moves: gp_moves,
    steps: *const u32,
    steps_len: usize,
    from: *const gp_cell,
    out_cell: *mut gp_cell,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    unsafe { next_step(grid, moves, (steps, steps_len), from, out_cell) }
}

/// The same, by 16-bit steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_next_step_u16(
    grid: *const gp_grid,
    moves: gp_moves,
    steps: *const u16,
    steps_len: usize,
    from: *const gp_cell,
    out_cell: *mut gp_cell,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    unsafe { next_step(grid, moves, (steps, steps_len), from, out_cell) }
}

/// The same, by 8-bit steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_next_step_u8(
    grid: *const gp_grid,
    moves: gp_moves,
    steps: *const u8,
    steps_len: usize,
    from: *const gp_cell,
    out_cell: *mut gp_cell,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    unsafe { next_step(grid, moves, (steps, steps_len), from, out_cell) }
}

/// # Safety
/// The pointers must keep the rules.
#[inline(always)]
unsafe fn distances<D: Distance>(
    grid: *const gp_grid,
    moves: gp_moves,
    starts: (*const gp_cell, usize),
    max_steps: u32,
    scratch: (*mut c_void, usize),
    steps: (*mut D, usize),
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let grid = view(grid);
        let (grid, moves, starts) =
            (grid.as_ref()?, Moves::from_bits(moves)?, args::cells(starts.0, starts.1)?);
        let (scratch, steps) =
            (args::scratch(scratch.0, scratch.1)?, args::output(steps.0, steps.1)?);
        Ok(grid.output_distances(moves, starts, max_steps, scratch, steps)?)
    })
}

/// # Safety
/// The pointers must keep the rules.
#[inline(always)]
unsafe fn next_step<D: Distance>(
    grid: *const gp_grid,
    moves: gp_moves,
    steps: (*const D, usize),
    from: *const gp_cell,
    out_cell: *mut gp_cell,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let grid = view(grid);
        let (grid, moves, answer) =
            (grid.as_ref()?, Moves::from_bits(moves)?, Answer::new(out_cell.cast())?);
        let (steps, from) = (args::input(steps.0, steps.1)?, args::cell(from)?);
        answer.set(grid.next_step(moves, steps, from)?.unwrap_or(from))
    })
}
