//! Regions.

use super::args::{self, Answer, status};
use super::grid::view;
use super::{gp_cell, gp_grid, gp_moves, gp_status};
use crate::{Label, Moves};
use core::ffi::c_void;

/// A set of open cells that all reach each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct gp_region {
    /// Its first cell in row-major order.
    pub first: gp_cell,
    /// The lowest row and the lowest column that it has.
    pub min: gp_cell,
    /// The highest row and the highest column that it has.
    pub max: gp_cell,
    /// How many cells it has.
    pub size: u32,
}

/// Counts the regions. For this call and the next three, `moves` must have the opposite of each
/// direction, a step counts if it can be taken both ways, and the scratch is GP_REGIONS_SCRATCH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_region_count(
    grid: *const gp_grid,
    moves: gp_moves,
    scratch: *mut c_void,
    scratch_len: usize,
    out_count: *mut u32,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let grid = view(grid);
        let (grid, moves, answer) =
            (grid.as_ref()?, Moves::from_bits(moves)?, Answer::new(out_count)?);
        answer.set(grid.region_count(moves, args::scratch(scratch, scratch_len)?)?)
    })
}

/// Lists the regions, in row-major order of their first cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_regions(
    grid: *const gp_grid,
    moves: gp_moves,
    scratch: *mut c_void,
    scratch_len: usize,
    out_regions: *mut gp_region,
    capacity: usize,
    out_count: *mut u32,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let grid = view(grid);
        let (grid, moves, answer) =
            (grid.as_ref()?, Moves::from_bits(moves)?, Answer::new(out_count)?);
        answer.set_count(grid.output_regions(
            moves,
            args::scratch(scratch, scratch_len)?,
            args::output(out_regions.cast(), capacity)?,
        ))
    })
}

/// Counts the regions and writes rows * cols labels, in row-major order: 0 for a blocked cell, or
/// else its region's place in that list, from 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_label_regions(
    grid: *const gp_grid,
    moves: gp_moves,
    scratch: *mut c_void,
    scratch_len: usize,
    out_labels: *mut u32,
    capacity: usize,
    out_count: *mut u32,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    unsafe { label(grid, moves, (scratch, scratch_len), (out_labels, capacity), out_count) }
}

/// The same in 16 bits. GP_ERR_OVERFLOW, for more than 65535 regions, shows midway and leaves the
/// labels partly written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_label_regions_u16(
    grid: *const gp_grid,
    moves: gp_moves,
    scratch: *mut c_void,
    scratch_len: usize,
    out_labels: *mut u16,
    capacity: usize,
    out_count: *mut u32,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    unsafe { label(grid, moves, (scratch, scratch_len), (out_labels, capacity), out_count) }
}

/// # Safety
/// The pointers must keep the rules.
#[inline(always)]
unsafe fn label<L: Label>(
    grid: *const gp_grid,
    moves: gp_moves,
    scratch: (*mut c_void, usize),
    labels: (*mut L, usize),
    out_count: *mut u32,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let grid = view(grid);
        let (grid, moves, answer) =
            (grid.as_ref()?, Moves::from_bits(moves)?, Answer::new(out_count)?);
        let (scratch, labels) =
            (args::scratch(scratch.0, scratch.1)?, args::output(labels.0, labels.1)?);
        answer.set_count(grid.output_labels(moves, scratch, labels))
    })
}
