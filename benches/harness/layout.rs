//! The layouts that are timed. benches/native/layouts.hpp has the plain reader of each.

use std::sync::LazyLock;

use fastrand::Rng;
use gridpath::ffi::*;
use gridpath::{BitOrder, Element, Error, Grid, Open, Walls};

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
    /// Bytes that hold the map's walls, or [`SOLID`] for a blocked cell.
    Walled,
}

use Layout::*;

const ID_MASK: u32 = 0x0fff_ffff;
const TILE_IDS: u32 = 300;
const SOLID: u8 = u8::MAX;
const PICKUP: u8 = 2;

/// The table of walls in which each id stands for itself.
static WALLS: LazyLock<[Walls; 256]> =
    LazyLock::new(|| std::array::from_fn(|id| Walls::from_bits(id as u8)));

impl Layout {
    pub fn simplest(map: &Map) -> Layout {
        if map.walls.is_empty() { Bytes } else { Walled }
    }

    /// The strides are always given, since the peers read them.
    pub fn store(self, map: &Map) -> View {
        let mut view = View::bytes(map);
        (view.format, view.row_stride, view.cell_stride) = match self {
            Bytes => return View { row_stride: map.cols, cell_stride: 1, ..view },
            Walled => (GP_FORMAT_U8, map.cols, 1),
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
            Walled => {
                (view.open_when, view.value) = (GP_OPEN_NOT_EQUAL, SOLID.into());
                view.walls = WALLS.map(Walls::bits).into();
                let id = |(&open, &walls)| if open { walls } else { SOLID };
                view.cells = map.open.iter().zip(&map.walls).map(id).collect();
            }
            _ => view.store(map, u32::from),
        }
        view
    }
}

/// The map as [`Bytes`] with another id on each pickup, under the rule that finds those.
pub fn store_pickups(map: &Map, pickups: &Map) -> View {
    let id = |(&open, &is_pickup)| if is_pickup { PICKUP } else { u8::from(open) };
    let cells = map.open.iter().zip(&pickups.open).map(id).collect();
    View { cells, open_when: GP_OPEN_EQUAL, value: PICKUP.into(), ..Bytes.store(map) }
}

/// The first `rows` of `bytes`, which are laid out as a view from this module, for the Rust API.
pub fn band<'a>(view: &'a View, bytes: &'a [u8], rows: u32) -> Result<Grid<'a>, Error> {
    fn strided<'a, T: Element>(view: &View, bytes: &'a [u8], rows: u32) -> Result<Grid<'a>, Error> {
        // SAFETY: `T` is an unsigned integer below, and any bytes are one.
        let (misaligned, cells, _) = unsafe { bytes.align_to::<T>() };
        assert!(misaligned.is_empty());
        let [down, along] = [view.row_stride, view.cell_stride].map(|bytes| bytes / size_of::<T>());
        Grid::strided(cells, rows, view.cols, down, along)
    }

    let bits = |order| Grid::from_bits(bytes, rows, view.cols, view.row_stride, order);
    let grid = match view.format {
        GP_FORMAT_BITS_LSB => bits(BitOrder::LsbFirst),
        GP_FORMAT_BITS_MSB => bits(BitOrder::MsbFirst),
        GP_FORMAT_U8 => strided::<u8>(view, bytes, rows),
        GP_FORMAT_U16 => strided::<u16>(view, bytes, rows),
        _ => strided::<u32>(view, bytes, rows)?.masked(view.mask),
    };
    grid?.with_walls(&WALLS[..view.walls.len()])?.open_when(match view.open_when {
        GP_OPEN_IN_SET => Open::InSet(&view.set),
        GP_OPEN_ZERO => Open::Zero,
        GP_OPEN_EQUAL => Open::Equal(view.value),
        GP_OPEN_NOT_EQUAL => Open::NotEqual(view.value),
        _ => Open::NonZero,
    })
}
