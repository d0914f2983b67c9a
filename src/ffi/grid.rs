//! Grids and cells.

use super::args::{self, Answer, Failure, status};
use super::gp_status;
use crate::grid::{Format, Mask};
use crate::{Error, Grid, Open, SMALL};
use core::ffi::c_void;

/// A byte a cell. The default.
pub const GP_FORMAT_U8: u32 = 0;
/// 16 bits a cell: native byte order, any alignment.
pub const GP_FORMAT_U16: u32 = 1;
/// 32 bits a cell, likewise.
pub const GP_FORMAT_U32: u32 = 2;
/// A bit a cell, lowest first. Rows start on a byte.
pub const GP_FORMAT_BITS_LSB: u32 = 3;
/// A bit a cell, highest first. Likewise.
pub const GP_FORMAT_BITS_MSB: u32 = 4;

/// Open when the cell is not zero. The default.
pub const GP_OPEN_NONZERO: u32 = 0;
/// Open when the cell is zero.
pub const GP_OPEN_ZERO: u32 = 1;
/// Open when the cell equals `value`.
pub const GP_OPEN_EQUAL: u32 = 2;
/// Open unless the cell equals `value`.
pub const GP_OPEN_NOT_EQUAL: u32 = 3;
/// Open when `cell < set_len && set[cell]`.
pub const GP_OPEN_IN_SET: u32 = 4;
/// Open unless `cell < set_len && set[cell]`.
pub const GP_OPEN_NOT_IN_SET: u32 = 5;
/// Always open, for a maze of walls alone.
pub const GP_OPEN_ALWAYS: u32 = 6;
/// Open from `value` to `last`, both included.
pub const GP_OPEN_BETWEEN: u32 = 7;

/// A position, counted from zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct gp_cell {
    /// The row.
    pub row: u32,
    /// The column.
    pub col: u32,
}

/// A view of cells where they lie. With zeros after `cols`, it is packed bytes, open when not zero.
/// Rules and tables see a cell after `mask`; GP_OPEN_EQUAL and _NOT_EQUAL mask `value` too. These are
/// bad arguments: strides that make cells share bytes, a field that the rule does not use but is not
/// zero, and a mask that puts every id but 0 past a table's end.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gp_grid {
    /// Cell (0, 0). Bytes between cells are never read.
    pub cells: *const c_void,
    /// Bytes readable from `cells`. The last row need not be padded.
    pub len: usize,
    /// The number of rows.
    pub rows: u32,
    /// The number of columns.
    pub cols: u32,
    /// Bytes from one row to the next, or 0 for no padding.
    pub row_stride: usize,
    /// Bytes from one column to the next, or 0 for packed, and for bits.
    pub cell_stride: usize,
    /// A GP_FORMAT_ value.
    pub format: u32,
    /// A GP_OPEN_ value.
    pub open_when: u32,
    /// What cells are compared with. It must fit in one, signed or not.
    pub value: u32,
    /// The bits of a cell that count. 0 stands for all.
    pub mask: u32,
    /// A table indexed by tile id, not a list of ids.
    pub set: *const u8,
    /// The length of that table.
    pub set_len: usize,
    /// The end of a range. The range is signed if `value` is negative.
    pub last: u32,
    /// A table indexed by tile id, of GP_WALL_ and GP_NO_ values.
    pub walls: *const u8,
    /// The length of that table. Ids past it bar nothing.
    pub walls_len: usize,
}

/// # Safety
/// `grid` must be null or point to a grid whose buffers stay as they are for `'a`.
#[inline(always)]
pub(super) unsafe fn view<'a>(grid: *const gp_grid) -> Result<Grid<'a>, Failure> {
    // SAFETY: the caller's promise is the same.
    unsafe {
        // Constants fold most of the checks away, which are much of the work on a tiny grid.
        if let (false, Ok(grid)) = (SMALL, args::single(grid)) {
            let tables = grid.set.addr() | grid.set_len | grid.walls.addr() | grid.walls_len;
            if grid.format | grid.mask | grid.value | grid.last == 0
                && tables == 0
                && grid.cell_stride <= 1
                && grid.open_when <= GP_OPEN_ZERO
            {
                let usual =
                    gp_grid_bytes(grid.cells, grid.len, grid.rows, grid.cols, grid.open_when, 0);
                return checked_view(&gp_grid { row_stride: grid.row_stride, ..usual });
            }
        }
        any_view(grid)
    }
}

/// # Safety
/// As for [`view`].
#[inline(never)]
unsafe fn any_view<'a>(grid: *const gp_grid) -> Result<Grid<'a>, Failure> {
    // SAFETY: the caller's promise is the same.
    unsafe { checked_view(args::single(grid)?) }
}

/// # Safety
/// The grid's buffers must stay as they are for `'a`.
#[inline(always)]
unsafe fn checked_view<'a>(grid: &gp_grid) -> Result<Grid<'a>, Failure> {
    let format = match grid.format {
        GP_FORMAT_U8 => Format::U8,
        GP_FORMAT_U16 => Format::U16,
        GP_FORMAT_U32 => Format::U32,
        GP_FORMAT_BITS_LSB => Format::BitsLsb,
        GP_FORMAT_BITS_MSB => Format::BitsMsb,
        _ => return Err(Error::BadArgument.into()),
    };
    // SAFETY: the tables are among the grid's buffers.
    let (set, walls) =
        unsafe { (table(grid.set, grid.set_len)?, table(grid.walls.cast(), grid.walls_len)?) };
    // A field that the rule does not use shows that another rule was meant.
    let open = match (grid.open_when, grid.value, grid.last, set) {
        (GP_OPEN_NONZERO, 0, 0, []) => Open::NonZero,
        (GP_OPEN_ZERO, 0, 0, []) => Open::Zero,
        (GP_OPEN_EQUAL, value, 0, []) => Open::Equal(value),
        (GP_OPEN_NOT_EQUAL, value, 0, []) => Open::NotEqual(value),
        (GP_OPEN_IN_SET, 0, 0, set) => Open::InSet(set),
        (GP_OPEN_NOT_IN_SET, 0, 0, set) => Open::NotInSet(set),
        (GP_OPEN_ALWAYS, 0, 0, []) => Open::Always,
        (GP_OPEN_BETWEEN, value, last, []) => Open::Between(value, last),
        _ => return Err(Error::BadArgument.into()),
    };
    let cells = args::checked(grid.cells.cast::<u8>(), grid.len)?.as_ptr();
    let (size, strides) = ((grid.rows, grid.cols), (grid.row_stride, grid.cell_stride));
    // SAFETY: the cells are one of the grid's buffers.
    let view = unsafe { Grid::from_raw(cells, grid.len, format, size, strides)? };
    Ok(view.judged(open, if grid.mask == 0 { u32::MAX } else { grid.mask }, walls)?)
}

/// # Safety
/// As for [`args::input`].
#[inline(always)]
unsafe fn table<'a, T>(entries: *const T, len: usize) -> Result<&'a [T], Failure> {
    if len == 0 && !entries.is_null() {
        // Its length has been forgotten.
        return Err(Error::BadArgument.into());
    }
    // SAFETY: the caller's promise is the same.
    unsafe { args::input(entries, len) }
}

/// A view of packed bytes. Set its other fields afterwards for any other layout.
#[unsafe(no_mangle)]
pub extern "C" fn gp_grid_bytes(
    cells: *const c_void,
    len: usize,
    rows: u32,
    cols: u32,
    open_when: u32,
    value: u32,
) -> gp_grid {
    let (format, set) = (GP_FORMAT_U8, core::ptr::null());
    gp_grid {
        cells,
        len,
        rows,
        cols,
        row_stride: 0,
        cell_stride: 0,
        format,
        open_when,
        value,
        mask: 0,
        set,
        set_len: 0,
        last: 0,
        walls: core::ptr::null(),
        walls_len: 0,
    }
}

/// Builds a grid that is open but for `barriers`, which may repeat. The grid points into `storage`,
/// which needs GP_MASK_BYTES: with less, the status is GP_ERR_OUTPUT_TOO_SMALL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_grid_from_barriers(
    rows: u32,
    cols: u32,
    barriers: *const gp_cell,
    barrier_count: usize,
    storage: *mut c_void,
    storage_len: usize,
    out_grid: *mut gp_grid,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let (barriers, answer) = (args::cells(barriers, barrier_count)?, Answer::new(out_grid)?);
        let mask =
            Mask::of_barriers(rows, cols, barriers, args::output(storage.cast(), storage_len)?)?;
        answer.set(grid_of(&mask, storage, GP_OPEN_ZERO))
    })
}

/// Builds, likewise, a grid that is open where every layer is. The layers have one size, any layouts
/// and no walls. One alone converts a grid to bits, for a caller with many questions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_grid_from_layers(
    layers: *const gp_grid,
    layer_count: usize,
    storage: *mut c_void,
    storage_len: usize,
    out_grid: *mut gp_grid,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let (layers, answer) = (args::input(layers, layer_count)?, Answer::new(out_grid)?);
        let mask = Mask::of_layers(
            layers.iter().map(|layer| any_view(layer)),
            args::output(storage.cast(), storage_len)?,
        )?;
        answer.set(grid_of(&mask, storage, GP_OPEN_NONZERO))
    })
}

/// Builds, likewise, the grid for a large unit. A cell is open if, with the footprint's `anchor` on it,
/// each open cell of the footprint lies on an open cell of `grid`. Beyond the edge is blocked.
/// Neither grid may have walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_grid_for_footprint(
    grid: *const gp_grid,
    footprint: *const gp_grid,
    anchor: *const gp_cell,
    storage: *mut c_void,
    storage_len: usize,
    out_grid: *mut gp_grid,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let (grid, footprint) = (any_view(grid), any_view(footprint));
        let (anchor, answer) = (args::cell(anchor)?, Answer::new(out_grid)?);
        let mask = Mask::for_footprint(
            grid.as_ref()?,
            footprint.as_ref()?,
            anchor,
            args::output(storage.cast(), storage_len)?,
        )?;
        answer.set(grid_of(&mask, storage, GP_OPEN_NONZERO))
    })
}

/// Gives 1 if `cell` is open, or else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_is_open(
    grid: *const gp_grid,
    cell: *const gp_cell,
    out_open: *mut u32,
) -> gp_status {
    // SAFETY: the caller keeps the rules for pointers.
    status(|| unsafe {
        let grid = view(grid);
        let (grid, cell, answer) = (grid.as_ref()?, args::cell(cell)?, Answer::new(out_open)?);
        grid.contains(cell).ok_or(Error::OutOfBounds)?;
        answer.set(grid.is_open(cell).into())
    })
}

/// The view of a mask that lies in `storage`.
fn grid_of(mask: &Mask, storage: *const c_void, open_when: u32) -> gp_grid {
    gp_grid {
        format: GP_FORMAT_BITS_LSB,
        ..gp_grid_bytes(storage, mask.bytes.len(), mask.rows, mask.cols, open_when, 0)
    }
}
