//! The top count.

use super::args::{self, Answer, Failure, status};
use super::grid::view;
use super::{gp_grid, gp_status};
use crate::{Cell, Error, TopStream};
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
            grid.top_count(Cell::new(start_row, start_col), args::scratch(scratch, scratch_len)?)?,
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
        answer.set(handle(TopStream::new(cols, start_col, args::scratch(scratch, scratch_len)?)?))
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
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let rows = view(rows);
        let (mut fed, rows, answer) = (resume(stream)?, rows.as_ref()?, Answer::new(out_count)?);
        let count = fed.feed(rows)?;
        stream.write(handle(fed));
        answer.set(count)
    })
}

/// Sets a bit for each reached cell of the latest row, in GP_MASK_BYTES(1, cols) of `out_mask`. There
/// are none before the first row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_top_stream_mask(
    stream: *const gp_top_stream,
    out_mask: *mut u8,
    mask_len: usize,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe { Ok(resume(stream)?.output_mask(args::output(out_mask, mask_len)?)?) })
}

/// Makes an independent stream in other scratch, so that a generator can try rows and go back.
/// Scratch: GP_TOP_COUNT_SCRATCH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_top_stream_copy(
    stream: *const gp_top_stream,
    scratch: *mut c_void,
    scratch_len: usize,
    out_stream: *mut gp_top_stream,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let (stream, answer) = (resume(stream)?, Answer::new(out_stream)?);
        let (own, other) = (stream.state.as_ptr_range(), scratch.cast_const().cast());
        // Its own scratch is the likeliest mistake, and the copy would erase it.
        if own.end > other && own.start < other.wrapping_byte_add(scratch_len) {
            return Err(Error::BadArgument.into());
        }
        answer.set(handle(stream.copy_to(args::scratch(scratch, scratch_len)?)?))
    })
}

fn handle(stream: TopStream) -> gp_top_stream {
    gp_top_stream {
        cols: stream.cols(),
        count: stream.count(),
        stamp: stream.stamp(),
        state: stream.state.as_mut_ptr().cast(),
    }
}

/// # Safety
/// `stream` must be null, zeroed, or one that [`handle`] gave whose scratch lasts for `'s`.
#[inline(always)]
unsafe fn resume<'s>(stream: *const gp_top_stream) -> Result<TopStream<'s>, Failure> {
    // SAFETY: the caller's promise is the same.
    let &gp_top_stream { state, cols, stamp, .. } = unsafe { args::single(stream)? };
    if state.is_null() {
        // It was never started.
        return Err(Error::BadArgument.into());
    }
    let len = TopStream::words_for(cols);
    let first = args::checked(state.cast(), len)?.as_ptr();
    // SAFETY: starting the stream initialised these words.
    let stream = TopStream { state: unsafe { core::slice::from_raw_parts_mut(first, len) } };
    if (stream.cols(), stream.stamp()) == (cols, stamp) {
        Ok(stream)
    } else {
        Err(Error::BadArgument.into())
    }
}
