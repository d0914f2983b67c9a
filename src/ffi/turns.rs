//! What a game asks each turn.

use super::args::{self, Answer, status};
use super::grid::view;
use super::{gp_cell, gp_grid, gp_moves, gp_status};
use crate::Moves;
use core::ffi::c_void;

/// Gives the target that is fewest steps from `start`, or the first in row-major order of a tie. The
/// targets are the open cells of a view of the same size, whose walls play no part. With none within
/// `max_steps`, the steps have all bits set and no cell is written.
/// Scratch, for this call and the next two: GP_SCRATCH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_nearest(
    grid: *const gp_grid,
    moves: gp_moves,
    start: *const gp_cell,
    targets: *const gp_grid,
    max_steps: u32,
    scratch: *mut c_void,
    scratch_len: usize,
    out_cell: *mut gp_cell,
    out_steps: *mut u32,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let (grid, targets) = (view(grid), view(targets));
        let (grid, targets, moves) = (grid.as_ref()?, targets.as_ref()?, Moves::from_bits(moves)?);
        let (cell, steps) = (Answer::new(out_cell.cast())?, Answer::new(out_steps)?);
        let nearest = grid.nearest(
            moves,
            args::cell(start)?,
            targets,
            max_steps,
            args::scratch(scratch, scratch_len)?,
        )?;
        nearest.map(|(nearest, _)| cell.set(nearest)).transpose()?;
        steps.set(nearest.map_or(u32::MAX, |(_, steps)| steps))
    })
}

/// Lists the cells within `max_steps` of any of `starts`, nearer ones first, with each one's steps unless
/// `out_steps` is null. For n steps from one start, a capacity of 2n(n + 1) + 1 always does, or
/// 4n(n + 1) + 1 with diagonals. With less, the call takes two passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_cells_within(
    grid: *const gp_grid,
    moves: gp_moves,
    starts: *const gp_cell,
    start_count: usize,
    max_steps: u32,
    scratch: *mut c_void,
    scratch_len: usize,
    out_cells: *mut gp_cell,
    out_steps: *mut u32,
    capacity: usize,
    out_count: *mut usize,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let grid = view(grid);
        let (grid, moves, answer) =
            (grid.as_ref()?, Moves::from_bits(moves)?, Answer::new(out_count)?);
        let (starts, scratch) =
            (args::cells(starts, start_count)?, args::scratch(scratch, scratch_len)?);
        let cells = args::output(out_cells.cast(), capacity)?;
        let steps = args::output(out_steps, if out_steps.is_null() { 0 } else { capacity })?;
        answer.set_count(grid.output_cells_within(
            moves,
            starts,
            max_steps,
            scratch,
            (cells, steps),
        ))
    })
}

/// Lists each cell whose blocking would leave no route, from `start` to `goal`, both included. A count of
/// 0 means that there is no route. Unless corners are ignored, a diagonal without both of the straight
/// moves beside it is a bad argument.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_chokepoints(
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
        let (start, goal, out) =
            (args::cell(start)?, args::cell(goal)?, args::output(out_cells.cast(), capacity)?);
        answer.set_count(out.copy_all(grid.chokepoints(
            moves,
            start,
            goal,
            args::scratch(scratch, scratch_len)?,
        )?))
    })
}
