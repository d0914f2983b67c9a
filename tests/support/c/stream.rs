//! A top count fed in pieces, with its mask and its copies, against a plain search.

use std::mem::MaybeUninit;

use fastrand::Rng;
use gridpath::Cell;
use gridpath::ffi::*;

use super::check::Placed;
use super::memory::{Buffer, Place, is_blank};
use super::view::View;
use crate::support::maps::Map;
use crate::support::{plain, sample};

/// A stream in scratch of its own.
struct Stream {
    handle: gp_top_stream,
    place: Place,
    _scratch: Buffer,
}

impl Stream {
    fn by(
        cols: u32,
        place: Place,
        begin: impl FnOnce(*mut u8, usize, *mut gp_top_stream) -> gp_status,
    ) -> Stream {
        let len = gp_top_count_scratch(cols);
        let (mut scratch, mut handle) = (Buffer::blank(len, 1, place), MaybeUninit::uninit());
        assert_eq!(begin(scratch.ptr(), len, handle.as_mut_ptr()), GP_OK);
        // SAFETY: success writes the stream.
        Stream { handle: unsafe { handle.assume_init() }, place, _scratch: scratch }
    }

    fn new(cols: u32, start_col: u32, place: Place) -> Stream {
        // SAFETY: the scratch has that length.
        Stream::by(cols, place, |at, len, out| unsafe {
            gp_top_stream_start(cols, start_col, at.cast(), len, out)
        })
    }

    fn copy(&self) -> Stream {
        // SAFETY: the scratch has that length, and this stream's is still there.
        Stream::by(self.handle.cols, self.place, |at, len, out| unsafe {
            gp_top_stream_copy(&self.handle, at.cast(), len, out)
        })
    }

    fn feed(&mut self, rows: &View) -> u32 {
        let (rows, mut count) = (Placed::new(rows, self.place), u32::MAX);
        // SAFETY: each pointer is valid.
        assert_eq!(unsafe { gp_top_stream_feed(&mut self.handle, &rows.grid, &mut count) }, GP_OK);
        count
    }

    /// The mask by a `handle` that this stream has or once had.
    fn mask(&self, handle: &gp_top_stream, len: usize) -> Result<Vec<u8>, gp_status> {
        let mut mask = Buffer::blank(len, 1, self.place);
        // SAFETY: the mask has that length, and the scratch is still there.
        let status = unsafe { gp_top_stream_mask(handle, mask.ptr(), len) };
        assert!(status == GP_OK || is_blank(mask.bytes()), "wrote on failure");
        if status == GP_OK { Ok(mask.bytes().to_vec()) } else { Err(status) }
    }
}

/// Cuts `map` into pieces, each in a layout of its own, with walls or without.
pub fn pieces(map: &Map, rng: &mut Rng) -> Vec<View> {
    let (mut pieces, mut first) = (Vec::new(), 0);
    while first < map.rows {
        let rows = sample::pick(rng, &[1, 1, 1, 2, 7, 1 + map.rows / 4]).min(map.rows - first);
        let piece = Map::from_fn(rows, map.cols, |row, col| map.is_open(first + row, col));
        pieces.push(View::any(&piece, rng));
        first += rows;
    }
    pieces
}

/// The map that `pieces` make, one after another.
fn joined(pieces: &[View]) -> Map {
    let mut whole = Map::from_fn(0, pieces[0].cols as usize, |_, _| true);
    for piece in pieces.iter().map(|piece| piece.to_map().unwrap()) {
        whole.rows += piece.rows;
        whole.open.extend(piece.open);
        whole.walls.extend(piece.walls);
        whole.walls.resize(whole.open.len(), 0);
    }
    whole
}

/// Now and then it tries another piece and goes back, by way of a copy.
pub fn check_stream(pieces: &[View], start_col: u32, place: Place, rng: &mut Rng) {
    let map = joined(pieces);
    let reached = plain::reachable(&map, plain::FORWARD, &[Cell::new(0, start_col)]);
    let (masks, len) = (plain::mask(&map, &reached), map.cols.div_ceil(8));
    let mut stream = Stream::new(map.cols as u32, start_col, place);
    let (mut fed, mut expected) = (0, &vec![0; len][..]);
    for piece in pieces {
        if rng.u32(..3) == 0 {
            let mut other = stream.copy();
            if rng.bool() {
                std::mem::swap(&mut stream, &mut other);
            }
            other.feed(&pieces[sample::below(rng, pieces.len())]);
        }
        let before = stream.handle;
        let about = format_args!("{piece:?} after {fed} rows from column {start_col} of {map:?}");
        assert_eq!(stream.mask(&before, len).as_deref(), Ok(expected), "before {about}");

        expected = &masks[(fed + piece.rows as usize - 1) * len..][..len];
        let count = expected.iter().map(|byte| byte.count_ones()).sum();
        assert_eq!(stream.feed(piece), count, "{about}");
        assert_eq!(stream.mask(&stream.handle, len).as_deref(), Ok(expected), "{about}");
        assert_eq!(stream.mask(&stream.handle, len - 1), Err(GP_ERR_OUTPUT_TOO_SMALL));
        assert_eq!(stream.mask(&before, len), Err(GP_ERR_BAD_ARGUMENT));
        fed += piece.rows as usize;
    }
}
