//! One map stored as users store theirs, with the views that describe it to Rust and to C.
//! benches/native/layouts.hpp has the plain reader of each.

use std::mem::offset_of;

use fastrand::Rng;
use gridpath::{BitOrder, Error, Grid, Open, ffi};

use crate::maps::Map;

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
    /// One byte of an 8-byte struct.
    Field,
    /// An `[x][y]` array of bytes.
    ByColumn,
}

use Layout::*;

const ID_MASK: u32 = 0x0fff_ffff;
const TILE_IDS: u32 = 300;

#[derive(Default)]
#[repr(C)]
struct Tile {
    height: u32,
    sprite: u16,
    solid: u8,
    light: u8,
}

enum Cells {
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
    Tiles(Vec<Tile>),
}

pub struct Stored {
    pub layout: Layout,
    cells: Cells,
    rows: u32,
    cols: u32,
    /// In elements of `cells`.
    strides: (usize, usize),
    open_ids: Vec<u8>,
}

fn pack_bits(map: &Map, place: impl Fn(usize) -> u8) -> Vec<u8> {
    let pack = |eight: &[bool]| (0..eight.len()).filter(|&bit| eight[bit]).map(&place).sum();
    let eights = map.open.chunks(map.cols).flat_map(|row| row.chunks(8));
    eights.map(pack).collect::<Vec<u8>>()
}

impl Stored {
    pub fn new(map: &Map, layout: Layout) -> Stored {
        let mut rng = Rng::with_seed(0);
        let open = map.open.iter().copied();
        // Every third id is a wall.
        let open_ids = (0..TILE_IDS).map(|id| u8::from(id % 3 != 0)).collect();
        let tiled = open.clone().map(|open| {
            let id = 3 * rng.u32(..TILE_IDS / 3) + u32::from(open) * rng.u32(1..3);
            id | rng.u32(..) & !ID_MASK
        });
        let tile = |open: bool| Tile { solid: u8::from(!open), ..Tile::default() };
        let cells = match layout {
            Bytes => Cells::U8(open.map(u8::from).collect()),
            BitsLsb => Cells::U8(pack_bits(map, |bit| 1 << bit)),
            BitsMsb => Cells::U8(pack_bits(map, |bit| 0x80 >> bit)),
            Ids16 => Cells::U16(tiled.map(|id| id as u16).collect()),
            Ids32 => Cells::U32(tiled.collect()),
            Field => Cells::Tiles(open.map(tile).collect()),
            ByColumn => Cells::U8(map.transposed().open.into_iter().map(u8::from).collect()),
        };
        let strides = match layout {
            BitsLsb | BitsMsb => (map.cols.div_ceil(8), 0),
            ByColumn => (1, map.rows),
            _ => (map.cols, 1),
        };
        let (rows, cols) = (map.rows as u32, map.cols as u32);
        Stored { layout, cells, rows, cols, strides, open_ids }
    }

    pub fn grid(&self) -> Grid<'_> {
        self.band(0, self.rows).unwrap()
    }

    pub fn band(&self, first_row: u32, rows: u32) -> Result<Grid<'_>, Error> {
        let (cols, (down, along)) = (self.cols, self.strides);
        let skip = first_row as usize * down;
        let in_set = Open::InSet(&self.open_ids);
        match (&self.cells, self.layout) {
            (Cells::U8(bits), BitsLsb) => {
                Grid::from_bits(&bits[skip..], rows, cols, down, BitOrder::LsbFirst)
            }
            (Cells::U8(bits), BitsMsb) => {
                Grid::from_bits(&bits[skip..], rows, cols, down, BitOrder::MsbFirst)
            }
            (Cells::U8(bytes), _) => Grid::strided(&bytes[skip..], rows, cols, down, along),
            (Cells::U16(ids), _) => {
                Grid::strided(&ids[skip..], rows, cols, down, along)?.open_when(in_set)
            }
            (Cells::U32(ids), _) => Grid::strided(&ids[skip..], rows, cols, down, along)?
                .masked(ID_MASK)?
                .open_when(in_set),
            (Cells::Tiles(tiles), _) => {
                Grid::of_field(&tiles[skip..], rows, cols, down, along, |tile| &tile.solid)?
                    .open_when(Open::Zero)
            }
        }
    }

    pub fn c_grid(&self) -> ffi::gp_grid {
        let grid = match &self.cells {
            Cells::U8(cells) => self.c_bytes(cells, 0),
            Cells::U16(cells) => self.c_bytes(cells, 0),
            Cells::U32(cells) => self.c_bytes(cells, 0),
            Cells::Tiles(cells) => self.c_bytes(cells, offset_of!(Tile, solid)),
        };
        let in_set = ffi::gp_grid {
            open_when: ffi::GP_OPEN_IN_SET,
            set: self.open_ids.as_ptr(),
            set_len: self.open_ids.len(),
            ..grid
        };
        match self.layout {
            Bytes | ByColumn => grid,
            BitsLsb => ffi::gp_grid { format: ffi::GP_FORMAT_BITS_LSB, ..grid },
            BitsMsb => ffi::gp_grid { format: ffi::GP_FORMAT_BITS_MSB, ..grid },
            Ids16 => ffi::gp_grid { format: ffi::GP_FORMAT_U16, ..in_set },
            Ids32 => ffi::gp_grid { format: ffi::GP_FORMAT_U32, mask: ID_MASK, ..in_set },
            Field => ffi::gp_grid { open_when: ffi::GP_OPEN_ZERO, ..grid },
        }
    }

    /// Describes the byte at `offset` in each element.
    fn c_bytes<T>(&self, cells: &[T], offset: usize) -> ffi::gp_grid {
        ffi::gp_grid {
            cells: cells.as_ptr().wrapping_byte_add(offset).cast(),
            len: size_of_val(cells) - offset,
            rows: self.rows,
            cols: self.cols,
            row_stride: self.strides.0 * size_of::<T>(),
            cell_stride: self.strides.1 * size_of::<T>(),
            format: ffi::GP_FORMAT_U8,
            open_when: ffi::GP_OPEN_NONZERO,
            value: 0,
            mask: 0,
            set: std::ptr::null(),
            set_len: 0,
        }
    }
}
