//! The calls that draw a grid in the caller's storage, judged by reading that grid back.

use std::ffi::c_void;

use gridpath::Cell;
use gridpath::ffi::*;

use super::call::Call;
use super::check::{Placed, to_c};
use super::expect::{Query, cell_bytes};
use super::memory::{Buffer, Place, is_blank};
use super::view::View;
use crate::support::maps::Map;
use crate::support::plain;

/// `expected` is the map, or a status for each fault but short storage.
fn check(
    mut expected: Result<Map, Vec<gp_status>>,
    storage_len: usize,
    place: Place,
    about: &str,
    draw: impl FnOnce(*mut c_void, *mut gp_grid) -> gp_status,
) -> gp_status {
    let mut storage = Buffer::blank(storage_len, 1, place);
    let mut out = Buffer::blank(size_of::<gp_grid>(), align_of::<gp_grid>(), place);
    let status = draw(storage.ptr(), out.ptr());
    let about = format_args!("status {status} in {storage_len} bytes for {about}");
    if expected.as_ref().is_ok_and(|map| storage_len < map.rows * map.cols.div_ceil(8)) {
        expected = Err(vec![GP_ERR_OUTPUT_TOO_SMALL]);
    }
    if let Err(faults) = &expected {
        assert!(faults.contains(&status), "wanted {faults:?}, not {about}");
        assert!(is_blank(storage.bytes()) && is_blank(out.bytes()), "wrote on failure: {about}");
        return status;
    }
    assert_eq!(status, GP_OK, "{about}");
    // SAFETY: the call succeeded, so it wrote a grid.
    let grid = unsafe { out.ptr::<gp_grid>().read() };
    assert!(grid.len == 0 || grid.cells == storage.ptr(), "{about}");
    assert!(
        grid.set_len == 0 && grid.walls_len == 0 && is_blank(&storage.bytes()[grid.len..]),
        "{about}"
    );
    let gp_grid {
        rows, cols, row_stride, cell_stride, format, open_when, value, mask, last, ..
    } = grid;
    let cells = storage.bytes()[..grid.len].to_vec();
    let view = View {
        cells,
        rows,
        cols,
        row_stride,
        cell_stride,
        format,
        open_when,
        value,
        mask,
        last,
        ..View::default()
    };
    assert_eq!(view.to_map(), expected, "{about}");
    status
}

pub fn check_from_barriers(
    rows: u32,
    cols: u32,
    barriers: &[Cell],
    storage_len: usize,
    place: Place,
) {
    let mut list = Buffer::input(&cell_bytes(barriers), 4, place);
    let query =
        Query { starts: barriers.to_vec(), ..Query::between(Cell::new(0, 0), Cell::new(0, 0)) };
    let faults = query.faults(Call::ReachableCount, rows, cols);
    let expected = if faults.is_empty() {
        Ok(plain::with_barriers(rows, cols, barriers))
    } else {
        Err(faults)
    };
    // SAFETY: each buffer has the length given.
    check(
        expected,
        storage_len,
        place,
        &format!("{rows}x{cols} with {barriers:?}"),
        |storage, out| unsafe {
            gp_grid_from_barriers(rows, cols, list.ptr(), barriers.len(), storage, storage_len, out)
        },
    );
}

/// The maps of views that have no walls, or what is wrong with them.
fn maps_of(views: &[View]) -> Result<Vec<Map>, Vec<gp_status>> {
    let maps = Vec::from_iter(views.iter().map(View::to_map));
    let mut faults = Vec::from_iter(maps.iter().filter_map(|map| map.clone().err()).flatten());
    faults.extend(views.iter().any(|view| !view.walls.is_empty()).then_some(GP_ERR_BAD_ARGUMENT));
    if faults.is_empty() { maps.into_iter().collect() } else { Err(faults) }
}

pub fn check_from_layers(layers: &[View], storage_len: usize, place: Place) -> gp_status {
    let size = |view: &View| (view.rows, view.cols);
    let expected = match maps_of(layers) {
        maps if layers.is_empty() || layers.iter().any(|layer| size(layer) != size(&layers[0])) => {
            Err([maps.err().unwrap_or_default(), vec![GP_ERR_BAD_ARGUMENT]].concat())
        }
        maps => maps.map(|maps| {
            Map::from_fn(maps[0].rows, maps[0].cols, |row, col| {
                maps.iter().all(|map| map.is_open(row, col))
            })
        }),
    };
    let placed = Vec::from_iter(layers.iter().map(|layer| Placed::new(layer, place)));
    let grids = Vec::from_iter(placed.iter().map(|placed| placed.grid));
    // SAFETY: each buffer has the length given.
    check(expected, storage_len, place, &format!("{layers:?}"), |storage, out| unsafe {
        gp_grid_from_layers(grids.as_ptr(), grids.len(), storage, storage_len, out)
    })
}

/// The views are the grid and the footprint.
pub fn check_for_footprint(
    views: &[View; 2],
    anchor: Cell,
    storage_len: usize,
    place: Place,
) -> gp_status {
    let expected = maps_of(views).and_then(|maps| match maps[1].has(anchor) {
        true => Ok(plain::for_footprint(&maps[0], &maps[1], anchor)),
        false => Err(vec![GP_ERR_OUT_OF_BOUNDS]),
    });
    let [grid, footprint] = views.each_ref().map(|view| Placed::new(view, place));
    // SAFETY: each buffer has the length given.
    check(
        expected,
        storage_len,
        place,
        &format!("{anchor:?} of {views:?}"),
        |storage, out| unsafe {
            gp_grid_for_footprint(
                &grid.grid,
                &footprint.grid,
                &to_c(anchor),
                storage,
                storage_len,
                out,
            )
        },
    )
}
