//! Grids and cells.

use super::args::{self, Answer, Failure, status};
use super::gp_status;
use crate::grid::Format;
use crate::simd::HAS_VECTORS;
use crate::{Error, Grid, Open};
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
/// Strides that make cells share bytes are a bad argument, and so is a field that the rule does not
/// use but is not zero.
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
    /// The bits of a cell, and of `value`, that count. 0 stands for all.
    pub mask: u32,
    /// A table indexed by tile id, not a list of ids.
    pub set: *const u8,
    /// The length of that table.
    pub set_len: usize,
}

/// # Safety
/// `grid` must be null or point to a grid whose buffers stay as they are for `'a`.
#[cfg_attr(vectors, inline(always))]
pub(super) unsafe fn view<'a>(grid: *const gp_grid) -> Result<Grid<'a>, Failure> {
    // SAFETY: what `checked` cannot see, the caller promises.
    let grid = unsafe { args::single(grid)?.as_ref() };
    // Constants fold most of the checks away, which are much of the work on a tiny grid.
    let usual = gp_grid { format: GP_FORMAT_U8, cell_stride: 0, mask: 0, ..*grid };
    let is_usual =
        grid.format | grid.mask == 0 && grid.cell_stride <= 1 && grid.open_when <= GP_OPEN_ZERO;
    // SAFETY: the caller's promise is the same.
    unsafe {
        if !HAS_VECTORS {
            checked_view(grid)
        } else if is_usual {
            checked_view(&usual)
        } else {
            unusual_view(grid)
        }
    }
}

#[inline(never)]
unsafe fn unusual_view<'a>(grid: &gp_grid) -> Result<Grid<'a>, Failure> {
    // SAFETY: the caller's promise is the same.
    unsafe { checked_view(grid) }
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
    // SAFETY: the set is one of the grid's buffers.
    let set = || unsafe { args::input(grid.set, grid.set_len) };
    // A field that the rule does not use shows that another rule was meant.
    let uses_value = matches!(grid.open_when, GP_OPEN_EQUAL | GP_OPEN_NOT_EQUAL);
    let uses_set = matches!(grid.open_when, GP_OPEN_IN_SET | GP_OPEN_NOT_IN_SET);
    if grid.value != 0 && !uses_value
        || grid.set_len != 0 && !uses_set
        || grid.set_len == 0 && !grid.set.is_null()
    {
        return Err(Error::BadArgument.into());
    }
    let open = match grid.open_when {
        GP_OPEN_NONZERO => Open::NonZero,
        GP_OPEN_ZERO => Open::Zero,
        GP_OPEN_EQUAL => Open::Equal(grid.value),
        GP_OPEN_NOT_EQUAL => Open::NotEqual(grid.value),
        GP_OPEN_IN_SET => Open::InSet(set()?),
        GP_OPEN_NOT_IN_SET => Open::NotInSet(set()?),
        _ => return Err(Error::BadArgument.into()),
    };
    let cells = args::checked(grid.cells.cast::<u8>(), grid.len)?.as_ptr();
    let (size, strides) = ((grid.rows, grid.cols), (grid.row_stride, grid.cell_stride));
    // SAFETY: the cells are one of the grid's buffers.
    let view = unsafe { Grid::from_raw(cells, grid.len, format, size, strides)? };
    Ok(view.open_when(open)?.masked(if grid.mask == 0 { u32::MAX } else { grid.mask })?)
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
    }
}

/// Builds, in GP_MASK_BYTES of `storage`, a grid that is open but for `barriers`, which may repeat.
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
        let len =
            Grid::draw_barriers(rows, cols, barriers, args::bytes(storage, storage_len)?)?.len();
        answer.set(gp_grid {
            format: GP_FORMAT_BITS_LSB,
            ..gp_grid_bytes(storage, len, rows, cols, GP_OPEN_ZERO, 0)
        })
    })
}
