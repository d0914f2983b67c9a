//! The layouts that are timed. benches/native/layouts.hpp has the plain reader of each.

use fastrand::Rng;
use gridpath::ffi::*;
use gridpath::{BitOrder, Element, Error, Grid, Open};

use crate::support::c::view::View;
use crate::support::maps::Map;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub enum Layout {
    Bytes,
    BitsLsb,
    BitsMsb,
    /// Ids from a tile set.
    Ids16,
    /// The same, under Tiled's flip flags.
    Ids32,
    /// One byte of an 8-byte struct, which is zero for open.
    Field,
    /// An `[x][y]` array of bytes.
    ByColumn,
}

use Layout::*;

const ID_MASK: u32 = 0x0fff_ffff;
const TILE_IDS: u32 = 300;

impl Layout {
    /// The strides are always given, since the peers read them.
    pub fn store(self, map: &Map) -> View {
        let mut view = View::bytes(map);
        (view.format, view.row_stride, view.cell_stride) = match self {
            Bytes => return View { row_stride: map.cols, cell_stride: 1, ..view },
            BitsLsb => (GP_FORMAT_BITS_LSB, map.cols.div_ceil(8), 0),
            BitsMsb => (GP_FORMAT_BITS_MSB, map.cols.div_ceil(8), 0),
            Ids16 => (GP_FORMAT_U16, 2 * map.cols, 2),
            Ids32 => (GP_FORMAT_U32, 4 * map.cols, 4),
            Field => (GP_FORMAT_U8, 8 * map.cols, 8),
            ByColumn => (GP_FORMAT_U8, 1, map.rows),
        };
        view.cells = vec![0; view.span() as usize];
        match self {
            Ids16 | Ids32 => {
                // Every third id is a wall.
                view.set = (0..TILE_IDS).map(|id| u8::from(id % 3 != 0)).collect();
                view.open_when = GP_OPEN_IN_SET;
                view.mask = if self == Ids32 { ID_MASK } else { 0 };
                let rng = &mut Rng::with_seed(0);
                view.store(map, |open| {
                    let id = 3 * rng.u32(..TILE_IDS / 3) + u32::from(open) * rng.u32(1..3);
                    id | rng.u32(..) & !ID_MASK
                });
            }
            Field => {
                view.open_when = GP_OPEN_ZERO;
                view.store(map, |open| u32::from(!open));
            }
            _ => view.store(map, u32::from),
        }
        view
    }
}

/// Some rows of a view from [`Layout::store`], as the Rust API takes them.
pub fn band(view: &View, first_row: u32, rows: u32) -> Result<Grid<'_>, Error> {
    fn strided<'a, T: Element>(view: &View, bytes: &'a [u8], rows: u32) -> Result<Grid<'a>, Error> {
        // SAFETY: `T` is an unsigned integer below, and any bytes are one.
        let (misaligned, cells, _) = unsafe { bytes.align_to::<T>() };
        assert!(misaligned.is_empty());
        let [down, along] = [view.row_stride, view.cell_stride].map(|bytes| bytes / size_of::<T>());
        Grid::strided(cells, rows, view.cols, down, along)
    }

    let bytes = &view.cells[first_row as usize * view.row_stride..];
    let bits = |order| Grid::from_bits(bytes, rows, view.cols, view.row_stride, order);
    let grid = match view.format {
        GP_FORMAT_BITS_LSB => bits(BitOrder::LsbFirst),
        GP_FORMAT_BITS_MSB => bits(BitOrder::MsbFirst),
        GP_FORMAT_U8 => strided::<u8>(view, bytes, rows),
        GP_FORMAT_U16 => strided::<u16>(view, bytes, rows),
        _ => strided::<u32>(view, bytes, rows)?.masked(view.mask),
    };
    grid?.open_when(match view.open_when {
        GP_OPEN_IN_SET => Open::InSet(&view.set),
        GP_OPEN_ZERO => Open::Zero,
        _ => Open::NonZero,
    })
}
