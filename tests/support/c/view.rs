//! A model of `gp_grid`: stores a map in any layout, and reads any layout back cell by cell.

use std::fmt;

use fastrand::Rng;
use gridpath::ffi::*;

use crate::support::maps::Map;
use crate::support::sample::{self, below, pick};

pub const FORMATS: [u32; 5] =
    [GP_FORMAT_U8, GP_FORMAT_U16, GP_FORMAT_U32, GP_FORMAT_BITS_LSB, GP_FORMAT_BITS_MSB];
/// Those that can block a cell.
pub const RULES: [u32; 7] = [
    GP_OPEN_NONZERO,
    GP_OPEN_ZERO,
    GP_OPEN_EQUAL,
    GP_OPEN_NOT_EQUAL,
    GP_OPEN_IN_SET,
    GP_OPEN_NOT_IN_SET,
    GP_OPEN_BETWEEN,
];

#[derive(Clone, Copy, Debug)]
pub enum Order {
    Packed,
    PaddedRows,
    StructField,
    ColumnMajor,
}

pub const ORDERS: [Order; 4] =
    [Order::Packed, Order::PaddedRows, Order::StructField, Order::ColumnMajor];

/// The fields of a `gp_grid`, owning what it points to.
#[derive(Clone, Default)]
pub struct View {
    pub cells: Vec<u8>,
    pub rows: u32,
    pub cols: u32,
    pub row_stride: usize,
    pub cell_stride: usize,
    pub format: u32,
    pub open_when: u32,
    pub value: u32,
    pub mask: u32,
    pub set: Vec<u8>,
    pub last: u32,
    pub walls: Vec<u8>,
}

impl View {
    /// The default layout: packed bytes, non-zero open.
    pub fn bytes(map: &Map) -> View {
        let cells = map.open.iter().map(|&open| u8::from(open)).collect();
        View { cells, rows: map.rows as u32, cols: map.cols as u32, ..View::default() }
    }

    /// The same cells, with a random table of walls for their ids.
    pub fn with_walls(mut self, rng: &mut Rng) -> View {
        let one_in = pick(rng, &[1, 2, 5, 20]);
        let len = pick(rng, &[2, 17, 256, 256, 700]);
        self.walls = (0..len).map(|_| sample::walls(rng, one_in)).collect();
        if self.mask_misses(&self.walls) {
            self.walls.clear();
        }
        self
    }

    /// Bytes of many ids, with any walls that the map has.
    pub fn tiles(map: &Map) -> View {
        // The ids stand for the entries themselves. That with every bit is taken for a blocked cell.
        let id = |i: usize| {
            if map.open[i] { map.walls.get(i).map_or(0, |&walls| walls.min(254)) } else { 255 }
        };
        let (cells, walls) = ((0..map.open.len()).map(id).collect(), (0..255).collect());
        View { cells, walls, open_when: GP_OPEN_NOT_EQUAL, value: 255, ..View::bytes(map) }
    }

    /// Every cell open, with the map's walls. Its blocked cells bar nothing.
    pub fn walls_alone(map: &Map) -> View {
        View { open_when: GP_OPEN_ALWAYS, value: 0, ..View::tiles(map) }
    }

    /// Half the time packed bytes, which have the most fast paths. A quarter of the time it adds walls.
    pub fn any(map: &Map, rng: &mut Rng) -> View {
        match rng.u32(..8) {
            0 => View::random(map, rng).with_walls(rng),
            1 => View::tiles(&sample::with_walls(map, rng)),
            2 | 3 => View::random(map, rng),
            _ => View::bytes(map),
        }
    }

    pub fn random(map: &Map, rng: &mut Rng) -> View {
        View::new(map, pick(rng, &FORMATS), pick(rng, &RULES), pick(rng, &ORDERS), rng)
    }

    /// Stores `map` in the fewest bytes that the layout allows, with noise in all padding.
    pub fn new(map: &Map, format: u32, open_when: u32, order: Order, rng: &mut Rng) -> View {
        let mut view = View { format, open_when, ..View::bytes(map) };
        view.choose_strides(order, rng);
        let [blocked, open] = loop {
            view.choose_rule(rng);
            let ids = view.telling_ids(rng);
            let has_ids = map.open.iter().all(|&open| !ids[usize::from(open)].is_empty());
            if has_ids && !view.has_bad_rule() {
                break ids;
            }
        };
        view.cells = vec![0; view.span() as usize];
        rng.fill(&mut view.cells);
        view.store(map, |is_open| pick(rng, if is_open { &open } else { &blocked }));
        view
    }

    /// Writes each cell's id, which `id` chooses by whether it is open, and leaves padding alone.
    pub fn store(&mut self, map: &Map, mut id: impl FnMut(bool) -> u32) {
        for (i, &is_open) in map.open.iter().enumerate() {
            self.write(i / map.cols, i % map.cols, id(is_open));
        }
    }

    fn choose_strides(&mut self, order: Order, rng: &mut Rng) {
        let (rows, cols, width) = (self.rows as usize, self.cols as usize, self.cell_bytes());
        let padding = pick(rng, &[0, 1, 1, 2, 3, 4, 8, 64]);
        let record = width + pick(rng, &[0, 1, 2, 3, 4, 6, 7, 12, 15, 67]);
        (self.row_stride, self.cell_stride) = match order {
            Order::Packed => (0, 0),
            _ if self.cell_bits() == 1 => (cols.div_ceil(8) + padding, 0),
            Order::PaddedRows => (cols * width + padding, 0),
            Order::StructField => (pick(rng, &[0, cols * record + padding]), record),
            Order::ColumnMajor => {
                let step = pick(rng, &[width, width, record]);
                (step, rows * step + padding)
            }
        };
    }

    fn choose_rule(&mut self, rng: &mut Rng) {
        let (all, any) = (self.cell_ones(), rng.u32(..));
        let one_bit = 1 << rng.u32(..self.cell_bits());
        self.mask = pick(rng, &[0, 0, 0, one_bit, any | one_bit, 0x0fff_ffff, 0xff]);
        if matches!(self.open_when, GP_OPEN_EQUAL | GP_OPEN_NOT_EQUAL) {
            let sign_extended = any | !(all >> 1);
            self.value = pick(rng, &[0, 1, all, one_bit, any & all, sign_extended, u32::MAX]);
        }
        if self.open_when == GP_OPEN_BETWEEN {
            let negative = any | !(all >> 1);
            self.value = pick(rng, &[0, 1, one_bit, any & all, all >> 1, negative, u32::MAX]);
            self.last = self.value.wrapping_add(pick(rng, &[0, 1, 51, all >> 1, all - 1]));
        }
        if matches!(self.open_when, GP_OPEN_IN_SET | GP_OPEN_NOT_IN_SET) {
            let len = pick(rng, &[0, 1, 2, 15, 16, 17, 33, 64, 65, 128, 129, 255, 256, 257, 700]);
            self.set = (0..len).map(|_| pick(rng, &[0, 0, 0, 1, 0x80, 0xfe])).collect();
        }
    }

    /// Blocked and open ids, many of them one bit away from changing sides.
    fn telling_ids(&self, rng: &mut Rng) -> [Vec<u32>; 2] {
        let mut ids = [Vec::new(), Vec::new()];
        for _ in 0..96 {
            let (listed, any) = (below(rng, self.set.len() + 2) as u32, rng.u32(..));
            let (before, after) = (self.value.wrapping_sub(1), self.last.wrapping_add(1));
            let base = pick(
                rng,
                &[
                    0,
                    self.value,
                    self.last,
                    before,
                    after,
                    listed,
                    listed,
                    self.set.len() as u32,
                    any,
                ],
            );
            let one_bit = 1 << rng.u32(..self.cell_bits());
            let id =
                (base ^ pick(rng, &[0, one_bit, any & !self.effective_mask()])) & self.cell_ones();
            ids[usize::from(self.is_open(id))].push(id);
        }
        ids
    }

    fn cell_bits(&self) -> u32 {
        match self.format {
            GP_FORMAT_U8 => 8,
            GP_FORMAT_U16 => 16,
            GP_FORMAT_U32 => 32,
            _ => 1,
        }
    }

    pub fn cell_bytes(&self) -> usize {
        self.cell_bits().div_ceil(8) as usize
    }

    fn cell_ones(&self) -> u32 {
        u32::MAX >> (32 - self.cell_bits())
    }

    fn effective_mask(&self) -> u32 {
        self.cell_ones() & if self.mask == 0 { u32::MAX } else { self.mask }
    }

    fn is_open(&self, id: u32) -> bool {
        let (id, value) = (id & self.effective_mask(), self.value & self.effective_mask());
        let is_listed = self.set.get(id as usize).is_some_and(|&entry| entry != 0);
        match self.open_when {
            GP_OPEN_NONZERO => id != 0,
            GP_OPEN_ZERO => id == 0,
            GP_OPEN_EQUAL => id == value,
            GP_OPEN_NOT_EQUAL => id != value,
            GP_OPEN_IN_SET => is_listed,
            GP_OPEN_ALWAYS => true,
            GP_OPEN_BETWEEN => {
                (self.ranked(self.value)..=self.ranked(self.last)).contains(&self.ranked(id))
            }
            _ => !is_listed,
        }
    }

    /// The number that a range takes some bits of a cell for.
    fn ranked(&self, bits: u32) -> i64 {
        let (bits, span) = (i64::from(bits & self.cell_ones()), 1 << self.cell_bits());
        if (self.value as i32) < 0 && bits >= span / 2 { bits - span } else { bits }
    }

    /// Where a cell's first byte is, in a type that no stride can overflow.
    fn offset(&self, row: usize, col: usize) -> u128 {
        let or = |stride: usize, packed: u128| if stride == 0 { packed } else { stride as u128 };
        let (row, col, cols) = (row as u128, col as u128, u128::from(self.cols));
        if self.cell_bits() == 1 {
            return row * or(self.row_stride, cols.div_ceil(8)) + col / 8;
        }
        let cell_stride = or(self.cell_stride, self.cell_bytes() as u128);
        row * or(self.row_stride, cols * cell_stride) + col * cell_stride
    }

    /// The bytes from the start of the first cell to the end of the last.
    pub fn span(&self) -> u128 {
        match (self.rows as usize, self.cols as usize) {
            (0, _) | (_, 0) => 0,
            (rows, cols) => self.offset(rows - 1, cols - 1) + self.cell_bytes() as u128,
        }
    }

    fn bit(&self, col: usize) -> usize {
        if self.format == GP_FORMAT_BITS_LSB { col % 8 } else { 7 - col % 8 }
    }

    fn write(&mut self, row: usize, col: usize, id: u32) {
        let (offset, bit) = (self.offset(row, col) as usize, self.bit(col));
        let at = &mut self.cells[offset..];
        match self.format {
            GP_FORMAT_U8 => at[0] = id as u8,
            GP_FORMAT_U16 => at[..2].copy_from_slice(&(id as u16).to_ne_bytes()),
            GP_FORMAT_U32 => at[..4].copy_from_slice(&id.to_ne_bytes()),
            _ => at[0] = at[0] & !(1 << bit) | (id as u8) << bit,
        }
    }

    fn read(&self, row: usize, col: usize) -> u32 {
        let at = &self.cells[self.offset(row, col) as usize..];
        match self.format {
            GP_FORMAT_U8 => at[0].into(),
            GP_FORMAT_U16 => u16::from_ne_bytes([at[0], at[1]]).into(),
            GP_FORMAT_U32 => u32::from_ne_bytes([at[0], at[1], at[2], at[3]]),
            _ => (at[0] >> self.bit(col) & 1).into(),
        }
    }

    /// The map that the view shows, or a status for each thing wrong with it.
    pub fn to_map(&self) -> Result<Map, Vec<gp_status>> {
        let is_too_large = self.rows.max(self.cols) > 1 << 24
            || self.rows.checked_mul(self.cols).is_none()
            || self.span() > isize::MAX as u128;
        let mut faults = Vec::new();
        if is_too_large {
            faults.push(GP_ERR_TOO_LARGE);
        } else if self.span() > self.cells.len() as u128 {
            faults.push(GP_ERR_GRID_TOO_SHORT);
        }
        if self.has_bad_rule() || self.has_bad_strides() {
            faults.push(GP_ERR_BAD_ARGUMENT);
        }
        if !faults.is_empty() {
            return Err(faults);
        }
        let mut map = Map::from_fn(self.rows as usize, self.cols as usize, |row, col| {
            self.is_open(self.read(row, col))
        });
        if !self.walls.is_empty() {
            let ids = (0..map.open.len())
                .map(|i| self.read(i / map.cols, i % map.cols) & self.effective_mask());
            map.walls = ids.map(|id| self.walls.get(id as usize).copied().unwrap_or(0)).collect();
        }
        Ok(map)
    }

    fn has_bad_rule(&self) -> bool {
        let fits = |value: u32| value <= self.cell_ones() || value >= !(self.cell_ones() >> 1);
        let is_range = self.open_when == GP_OPEN_BETWEEN;
        let uses_value = is_range || matches!(self.open_when, GP_OPEN_EQUAL | GP_OPEN_NOT_EQUAL);
        let uses_set = matches!(self.open_when, GP_OPEN_IN_SET | GP_OPEN_NOT_IN_SET);
        !FORMATS.contains(&self.format)
            || !RULES.contains(&self.open_when) && self.open_when != GP_OPEN_ALWAYS
            || self.effective_mask() == 0
            || if uses_value { !fits(self.value) } else { self.value != 0 }
            || if is_range {
                !fits(self.last) || self.ranked(self.last) < self.ranked(self.value)
            } else {
                self.last != 0
            }
            || if uses_set { self.mask_misses(&self.set) } else { !self.set.is_empty() }
            || !self.walls.is_empty() && self.mask_misses(&self.walls)
    }

    /// Whether the mask leaves no id but 0 inside `table`, and is to blame for that.
    fn mask_misses(&self, table: &[u8]) -> bool {
        (1..table.len().max(2) as u32).all(|id| id & self.effective_mask() == 0)
    }

    /// Cells may not share bytes: either whole rows or whole columns follow one another.
    fn has_bad_strides(&self) -> bool {
        let (rows, cols, width) = (self.rows as usize, self.cols as usize, self.cell_bytes());
        if self.cell_stride != 0 && (self.cell_bits() == 1 || self.cell_stride < width) {
            return true;
        }
        if rows <= 1 || cols == 0 {
            return false;
        }
        let end = |row, col| self.offset(row, col) + width as u128;
        let by_rows = end(0, cols - 1) <= self.offset(1, 0);
        let by_cols = end(0, 0) <= self.offset(1, 0) && end(rows - 1, 0) <= self.offset(0, 1);
        !by_rows && !by_cols
    }

    /// The C struct, given where copies of `cells`, `set` and `walls` lie.
    pub fn to_c(&self, cells: *const u8, set: *const u8, walls: *const u8) -> gp_grid {
        let View { rows, cols, row_stride, cell_stride, format, open_when, value, mask, .. } =
            *self;
        let (cells, len, set_len) = (cells.cast(), self.cells.len(), self.set.len());
        gp_grid {
            cells,
            len,
            rows,
            cols,
            row_stride,
            cell_stride,
            format,
            open_when,
            value,
            mask,
            set,
            set_len,
            last: self.last,
            walls,
            walls_len: self.walls.len(),
        }
    }
}

impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let View { rows, cols, row_stride, cell_stride, format, open_when, value, mask, .. } = self;
        write!(
            f,
            "{rows}x{cols} in {} bytes, strides {row_stride} and {cell_stride}, ",
            self.cells.len()
        )?;
        write!(
            f,
            "format {format}, rule {open_when}, value {value:#x}, last {:#x}, mask {mask:#x}, set of {}, walls of {}",
            self.last,
            self.set.len(),
            self.walls.len()
        )
    }
}
