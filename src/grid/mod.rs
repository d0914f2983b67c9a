//! Views of the caller's memory, and turning any of them into rows of bits.

mod cells;
mod draw;
mod footprint;
mod format;
mod layers;
mod read;
#[cfg(not(small))]
mod read_wide;
mod rule;
mod terrain;
mod walls;

pub use format::{BitOrder, Element};
pub use rule::Open;
pub(crate) use {
    draw::{Mask, tiles},
    format::Format,
    terrain::{Targets, Terrain},
};

use crate::{Cell, Error, Walls};
use rule::Rule;

const MAX_SIDE: u32 = 1 << 24;

pub(crate) const fn within_limits(rows: u32, cols: u32) -> bool {
    // The first test spares small CPUs a long multiplication.
    rows | cols < 1 << 16
        || rows <= MAX_SIDE && cols <= MAX_SIDE && rows.checked_mul(cols).is_some()
}

/// `index * stride`, if a buffer can be that long.
#[inline]
const fn offset(index: u32, stride: usize) -> Option<usize> {
    if crate::TINY && (stride | index as usize) >> 15 == 0 {
        return Some(stride * index as usize);
    }
    match stride.checked_mul(index as usize) {
        Some(offset) if offset <= isize::MAX as usize => Some(offset),
        _ => None,
    }
}

/// A view of cells where they lie, with a rule for which are open. Every question is a method.
///
/// Non-zero cells are open until [`open_when`](Self::open_when) says otherwise. Strides count
/// elements of the slice, and 0 stands for tightly packed. A constant map can have a constant grid:
///
/// ```
/// use gridpath::Grid;
///
/// const GRID: Grid = match Grid::from_rows(&[[1_u8, 0], [1, 1]]) {
///     Ok(grid) => grid,
///     Err(_) => panic!("checked when compiling"),
/// };
/// ```
///
/// # Errors
/// Constructors give [`Error::GridTooShort`] if the slice ends before the last cell does, and
/// [`Error::TooLarge`] past 2<sup>24</sup> cells a side or from 2<sup>32</sup> cells in all.
/// Strides that overlap or interleave give [`Error::BadArgument`].
///
/// Questions give [`Error::OutOfBounds`] for a start or goal outside the grid, and
/// [`Error::ScratchTooSmall`] for less scratch than [`size`](crate::size) asks for. A blocked
/// start is no error: it reaches nothing. Nor is a grid with no cells, which needs no scratch.
#[derive(Clone, Copy, Debug)]
pub struct Grid<'a> {
    /// The bytes of every cell are readable for `'a`. Those between cells may not be.
    cells: *const u8,
    rows: u32,
    cols: u32,
    row_stride: usize,
    cell_stride: usize,
    format: Format,
    rule: Rule<'a>,
    walls: &'a [Walls],
}

// SAFETY: a grid only reads integers that it has borrowed immutably.
unsafe impl Send for Grid<'_> {}
// SAFETY: as for `Send`.
unsafe impl Sync for Grid<'_> {}

impl<'a> Grid<'a> {
    /// Cells packed row after row.
    pub const fn new<T: Element>(cells: &'a [T], rows: u32, cols: u32) -> Result<Self, Error> {
        Self::strided(cells, rows, cols, 0, 0)
    }

    /// An array of rows.
    pub const fn from_rows<T: Element, const COLS: usize>(
        rows: &'a [[T; COLS]],
    ) -> Result<Self, Error> {
        if rows.len() > MAX_SIDE as usize || COLS > MAX_SIDE as usize {
            return Err(Error::TooLarge);
        }
        Self::new(rows.as_flattened(), rows.len() as u32, COLS as u32)
    }

    /// Cells at `row * row_stride + col * cell_stride`: padded rows, text with its newlines, a
    /// sub-rectangle, or an `[x][y]` array.
    pub const fn strided<T: Element>(
        cells: &'a [T],
        rows: u32,
        cols: u32,
        row_stride: usize,
        cell_stride: usize,
    ) -> Result<Self, Error> {
        // SAFETY: each element is a cell.
        unsafe { Self::within::<T, T>(cells, 0, (rows, cols), (row_stride, cell_stride)) }
    }

    /// One field of each item, with the items laid out as for [`strided`](Self::strided).
    ///
    /// ```
    /// # use gridpath::{Cell, Grid};
    /// struct Tile { sprite: u16, walkable: bool }
    /// let tiles = [Tile { sprite: 7, walkable: true }, Tile { sprite: 9, walkable: false }];
    /// let grid = Grid::of_field(&tiles, 1, 2, 0, 0, |tile| &tile.walkable)?;
    /// assert!(grid.is_open(Cell::new(0, 0)) && !grid.is_open(Cell::new(0, 1)));
    /// # Ok::<(), gridpath::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BadArgument`] unless `field` picks the same place inside every item.
    pub fn of_field<S, T: Element>(
        items: &'a [S],
        rows: u32,
        cols: u32,
        row_stride: usize,
        cell_stride: usize,
        field: impl Fn(&'a S) -> &'a T,
    ) -> Result<Self, Error> {
        let offset_in = |item: &'a S| {
            core::ptr::from_ref(field(item)).addr().wrapping_sub(core::ptr::from_ref(item).addr())
        };
        let offset = items.first().map_or(0, offset_in);
        let is_inside = offset.saturating_add(size_of::<T>()) <= size_of::<S>();
        // For a true field this is a constant, and an optimised build drops the loop.
        if !is_inside || items.iter().any(|item| offset_in(item) != offset) {
            return Err(Error::BadArgument);
        }
        // SAFETY: `field` lent out a `T` at this offset of every item, for `'a`.
        unsafe { Self::within::<S, T>(items, offset, (rows, cols), (row_stride, cell_stride)) }
    }

    /// One bit a cell, each row starting on a byte. A set bit is a cell of 1.
    pub const fn from_bits(
        bytes: &'a [u8],
        rows: u32,
        cols: u32,
        row_stride: usize,
        order: BitOrder,
    ) -> Result<Self, Error> {
        let format = match order {
            BitOrder::LsbFirst => Format::BitsLsb,
            BitOrder::MsbFirst => Format::BitsMsb,
        };
        // SAFETY: the whole slice is readable.
        unsafe {
            Self::from_raw(bytes.as_ptr(), bytes.len(), format, (rows, cols), (row_stride, 0))
        }
    }

    /// The same cells, with another rule for which are open.
    ///
    /// # Errors
    /// [`Error::BadArgument`] for a value that no cell can hold, signed or unsigned, for a range
    /// whose ends are in the wrong order, and as for [`masked`](Self::masked).
    #[inline]
    pub const fn open_when(self, open: Open<'a>) -> Result<Self, Error> {
        self.judged(open, self.rule.ids.mask, self.walls)
    }

    /// The same cells, judged only by the bits in `mask`: flags, or an id without its flags.
    ///
    /// # Errors
    /// [`Error::BadArgument`] for a mask that leaves nothing of a cell, or that puts every id but 0
    /// past the end of the set or of the table of walls.
    #[inline]
    pub const fn masked(self, mask: u32) -> Result<Self, Error> {
        Self { rule: self.rule.masked(mask & self.rule.ids.ones), ..self }.checked()
    }

    /// The same cells, with walls between them and one-way tiles. The table is indexed by the masked
    /// cell, and an id past its end bars nothing. Every question obeys it, and may then need all of
    /// [`size::scratch`](crate::size::scratch).
    ///
    /// ```
    /// # use gridpath::{Cell, Grid, Moves, Open, Walls, size};
    /// let tiles = [Walls::NONE, Walls::NEXT_COL];
    /// let grid = Grid::from_rows(&[[0_u8, 1, 0]])?.open_when(Open::Always)?.with_walls(&tiles)?;
    /// let scratch = &mut Box::new_uninit_slice(size::scratch(1, 3));
    /// assert_eq!(grid.reachable(Moves::FOUR, &[Cell::new(0, 0)], scratch)?.count(), 2);
    /// # Ok::<(), gridpath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`masked`](Self::masked).
    #[inline]
    pub const fn with_walls(self, walls: &'a [Walls]) -> Result<Self, Error> {
        Self { walls, ..self }.checked()
    }

    /// All three of those at once.
    #[inline(always)]
    pub(crate) const fn judged(
        self,
        open: Open<'a>,
        mask: u32,
        walls: &'a [Walls],
    ) -> Result<Self, Error> {
        let ones = self.rule.ids.ones;
        match Rule::new(open, mask & ones, ones) {
            Ok(rule) => Self { rule, walls, ..self }.checked(),
            Err(error) => Err(error),
        }
    }

    /// A mask that puts every id but 0 past a table's end was meant to be shifted.
    #[inline(always)]
    const fn checked(self) -> Result<Self, Error> {
        let mask = self.rule.ids.mask;
        let least_id = mask.isolate_lowest_one() as usize;
        let misses_set = matches!(self.rule.set, Some(set) if least_id >= set.len());
        let misses_walls = self.has_walls() && least_id >= self.walls.len();
        if mask == 0 || least_id > 1 && (misses_set || misses_walls) {
            return Err(Error::BadArgument);
        }
        Ok(self)
    }

    /// The number of rows.
    pub const fn rows(&self) -> u32 {
        self.rows
    }

    /// The number of columns.
    pub const fn cols(&self) -> u32 {
        self.cols
    }

    /// Whether `cell` is inside the grid and open.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.cell(cell).is_some_and(|cell| self.rule.matches(cell) == self.rule.matches_are_open)
    }

    /// # Safety
    /// Every item must have a `T` at `offset` that does not change during `'a`.
    const unsafe fn within<S, T: Element>(
        items: &'a [S],
        offset: usize,
        size: (u32, u32),
        (row_stride, cell_stride): (usize, usize),
    ) -> Result<Self, Error> {
        // A stride that saturates is either never used or too large.
        let cell_stride = if cell_stride == 0 { 1 } else { cell_stride };
        let strides =
            (row_stride.saturating_mul(size_of::<S>()), cell_stride.saturating_mul(size_of::<S>()));
        let first = items.as_ptr().cast::<u8>().wrapping_add(offset);
        // SAFETY: the strides are whole items, so each cell within the slice is such a `T`.
        unsafe {
            Self::from_raw(first, size_of_val(items) - offset, Format::of::<T>(), size, strides)
        }
    }

    /// The one place where a view is checked against its buffer. Strides are in bytes.
    ///
    /// # Safety
    /// Those cells that lie within `len` bytes of `cells` must be readable, initialised and
    /// unchanged for `'a`.
    #[inline(always)]
    pub(crate) const unsafe fn from_raw(
        cells: *const u8,
        len: usize,
        format: Format,
        (rows, cols): (u32, u32),
        (row_stride, cell_stride): (usize, usize),
    ) -> Result<Self, Error> {
        if !within_limits(rows, cols) {
            return Err(Error::TooLarge);
        }
        let (width, is_bits) = (format.width(), format.is_bits());
        if cell_stride != 0 && (is_bits || cell_stride < width) {
            return Err(Error::BadArgument);
        }
        let (cell_stride, mut row_stride) =
            (if cell_stride == 0 { width } else { cell_stride }, row_stride);
        if rows != 0 && cols != 0 {
            let last_read = if is_bits { (cols - 1) / 8 } else { cols - 1 };
            let Some(last_cell) = offset(last_read, cell_stride) else {
                return Err(Error::TooLarge);
            };
            if row_stride == 0 {
                row_stride = last_cell.wrapping_add(cell_stride);
            }
            let Some(last_row) = offset(rows - 1, row_stride) else { return Err(Error::TooLarge) };
            if last_row + last_cell > isize::MAX as usize - width {
                return Err(Error::TooLarge);
            }
            // Cells that share bytes are a mistake, such as a stride in cells where bytes are due.
            let by_rows = rows == 1 || row_stride >= last_cell + width;
            let by_cols = row_stride >= width && cell_stride >= last_row + width;
            if !by_rows && !by_cols {
                return Err(Error::BadArgument);
            }
            if last_row + last_cell + width > len {
                return Err(Error::GridTooShort);
            }
        }
        let rule = Rule::non_zero(format.cell_mask());
        Ok(Self { cells, rows, cols, row_stride, cell_stride, format, rule, walls: &[] })
    }

    /// The same cells with rows and columns swapped, unless they are bits. Walls are left out.
    #[cfg(not(small))]
    #[inline]
    pub(crate) fn mirrored(&self) -> Option<Self> {
        let (row_stride, cell_stride) = (self.cell_stride, self.row_stride);
        (!self.format.is_bits()).then_some(Self {
            rows: self.cols,
            cols: self.rows,
            row_stride,
            cell_stride,
            walls: &[],
            ..*self
        })
    }

    #[inline]
    pub(crate) const fn is_empty(&self) -> bool {
        self.rows == 0 || self.cols == 0
    }

    #[inline]
    pub(crate) const fn cell_count(&self) -> usize {
        self.rows as usize * self.cols as usize
    }

    #[inline]
    pub(crate) const fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// Where a cell of the grid stands in an output that has a value for each, such as distances.
    #[inline]
    pub const fn index_of(&self, cell: Cell) -> usize {
        (cell.row as usize).wrapping_mul(self.cols as usize).wrapping_add(cell.col as usize)
    }

    #[inline(always)]
    pub(crate) const fn has_walls(&self) -> bool {
        !self.walls.is_empty()
    }

    /// Whether the rule opens any cell that there could be.
    #[inline(always)]
    pub(crate) const fn is_all_open(&self) -> bool {
        self.rule.ids.span == self.rule.ids.ones
    }

    /// Any cell passes on an empty grid.
    #[inline]
    pub(crate) fn check_bounds(&self, cells: &[Cell]) -> Result<(), Error> {
        let fit = self.is_empty() || cells.iter().all(|&cell| self.contains(cell));
        if fit { Ok(()) } else { Err(Error::OutOfBounds) }
    }
}
