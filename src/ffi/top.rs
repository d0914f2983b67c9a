//! The top count.

use super::args::{self, Answer, status};
use super::grid::view;
use super::{gp_grid, gp_status};
use crate::{Cell, Error, TopStream, scratch};
use core::ffi::c_void;

/// A level that arrives a row at a time. Only the library writes these fields. A copy of the
/// struct shares its scratch, so once either has been fed the other is a bad argument.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gp_top_stream {
    /// The part of the scratch that holds the latest row.
    pub state: *mut c_void,
    /// The width of the level.
    pub cols: u32,
    /// The count for the latest row.
    pub count: u32,
    /// Which state of the scratch this stands for.
    pub stamp: u32,
}

/// Counts the cells of the last row that steps sideways and to the next row reach from the start.
/// The level can be beaten unless the count is 0. Scratch: GP_TOP_COUNT_SCRATCH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_reachable_top_count(
    grid: *const gp_grid,
    start_row: u32,
    start_col: u32,
    scratch: *mut c_void,
    scratch_len: usize,
    out_count: *mut u32,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let grid = view(grid);
        let (grid, answer) = (grid.as_ref()?, Answer::new(out_count)?);
        answer.set(
            grid.top_count(Cell::new(start_row, start_col), args::bytes(scratch, scratch_len)?)?,
        )
    })
}

/// Begins a top count whose start is in the first row to be fed. The stream keeps its state in the
/// scratch, so leave that alone between feeds. Scratch: GP_TOP_COUNT_SCRATCH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_top_stream_start(
    cols: u32,
    start_col: u32,
    scratch: *mut c_void,
    scratch_len: usize,
    out_stream: *mut gp_top_stream,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let answer = Answer::new(out_stream)?;
        let TopStream { words, cols, count } =
            TopStream::new(cols, start_col, args::bytes(scratch, scratch_len)?)?;
        let stamp = start_col.wrapping_mul(0x9E37_79B9);
        words.iter_mut().rev().take(1).for_each(|last| *last = stamp.into());
        answer.set(gp_top_stream { state: words.as_mut_ptr().cast(), cols, count, stamp })
    })
}

/// Takes the next rows, any number of them and as wide as the stream, and counts the reached cells
/// of the latest row so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_top_stream_feed(
    stream: *mut gp_top_stream,
    rows: *const gp_grid,
    out_count: *mut u32,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers, and `gp_top_stream_start` initialised the
    // words at `state`.
    status(|| unsafe {
        let rows = view(rows);
        let (stream, rows, answer) =
            (args::single(stream)?, rows.as_ref()?, Answer::new(out_count)?);
        let gp_top_stream { state, cols, count, stamp } = stream.read();
        if state.is_null() {
            // It was zeroed and never started.
            return Err(Error::BadArgument.into());
        }
        let words =
            scratch::assume_init_mut(args::output(state.cast(), TopStream::words_for(cols))?);
        if words.last().is_some_and(|&last| last != stamp.into()) {
            return Err(Error::BadArgument.into());
        }
        let count = TopStream { words, cols, count }.feed(rows)?;
        let stamp = stamp.wrapping_add(1);
        words.iter_mut().rev().take(1).for_each(|last| *last = stamp.into());
        stream.write(gp_top_stream { state, cols, count, stamp });
        answer.set(count)
    })
}
