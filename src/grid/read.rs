//! The only code that reads the caller's cells. It touches no byte that is not part of one.

use super::{Format, Grid};
use crate::bits::{self, WORD_BITS, WORD_BYTES, Word, first_bits};
use crate::simd::{HAS_VECTORS, Portable, Simd, dispatch};
use crate::{Cell, CpuLevel, scratch};
use core::mem::MaybeUninit;

/// A rectangle of cells.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub first_row: usize,
    pub first_col: usize,
    pub rows: usize,
    pub cols: usize,
}

impl Window {
    /// The words that each row takes.
    #[inline(always)]
    const fn words(&self) -> usize {
        self.cols.div_ceil(WORD_BITS)
    }
}

/// Up to a word of cells from each of some rows, all inside the grid.
struct Strip<'o> {
    first_row: usize,
    first_col: usize,
    rows: usize,
    cols: usize,
    /// Row `r` goes to `out[r * out_stride]`, which exists.
    out: &'o mut [MaybeUninit<Word>],
    out_stride: usize,
}

impl Grid<'_> {
    /// Writes the open cells of `window` to `out`, row after row, and returns them. Columns past
    /// the grid's last are blocked. Rows past its last, or past the end of `out`, give nothing.
    #[inline(always)]
    pub(crate) fn read<'o>(
        &self,
        window: Window,
        out: &'o mut [MaybeUninit<Word>],
    ) -> &'o mut [Word] {
        let is_inside = window.first_row + window.rows <= self.rows as usize;
        let out = out.get_mut(..window.rows * window.words()).filter(|_| is_inside);
        debug_assert!(out.is_some());
        let Some(out) = out else { return &mut [] };
        // SAFETY: the rows exist and `out` is as large as the window, so all of it is written.
        unsafe {
            self.read_window(&window, out);
            scratch::assume_init_mut(out)
        }
    }

    /// # Safety
    /// The window's rows must be inside the grid, and `out` as large as the window.
    #[cfg_attr(vectors, inline(never))]
    #[cfg_attr(not(vectors), inline(always))]
    unsafe fn read_window(&self, window: &Window, out: &mut [MaybeUninit<Word>]) {
        let width = self.format.width();
        // In an `[x][y]` array it is a column that vectors can load.
        let by_columns = HAS_VECTORS
            && (self.row_stride == width && self.cell_stride != width)
            && window.rows >= 8
            && self.cols >= 4;
        let line = if by_columns { self.rows } else { self.cols };
        let end_col = (window.first_col + window.cols).min(self.cols as usize);
        dispatch!(CpuLevel::fitting(line as usize * width), S => {
            for word in 0..window.words() {
                let first_col = window.first_col + word * WORD_BITS;
                let strip = Strip {
                    first_row: window.first_row,
                    first_col,
                    rows: window.rows,
                    cols: end_col.saturating_sub(first_col).min(WORD_BITS),
                    out: out.get_mut(word..).unwrap_or_default(),
                    out_stride: window.words(),
                };
                if HAS_VECTORS && by_columns && strip.cols != 0 {
                    self.read_by_columns::<S>(strip);
                } else {
                    self.read_strip::<S>(strip);
                }
            }
        });
    }

    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn read_strip<S: Simd>(&self, strip: Strip) {
        match self.format {
            _ if strip.cols == 0 => strip.write(|_| 0),
            Format::BitsLsb | Format::BitsMsb => self.read_bits(strip),
            // Firmware has one copy of the slow way for every width, and calls it from here.
            format if !HAS_VECTORS && (format != Format::U8 || !self.fills_groups::<S, 1>()) => {
                self.read_one_by_one(strip, format.width())
            }
            Format::U8 => self.read_cells::<S, 1>(strip),
            Format::U16 => self.read_cells::<S, 2>(strip),
            Format::U32 => self.read_cells::<S, 4>(strip),
        }
    }

    /// Reads squares of the mirrored grid, and mirrors them back.
    #[inline(always)]
    fn read_by_columns<S: Simd>(&self, strip: Strip) {
        let (rows, cols, row_stride, cell_stride) =
            (self.cols, self.rows, self.cell_stride, self.row_stride);
        let mirrored = Self { rows, cols, row_stride, cell_stride, ..*self };
        let mut square = [0; WORD_BITS];
        let Strip { first_row, first_col, rows, cols, .. } = strip;
        strip.write(
            #[inline(always)]
            |row| {
                if row % WORD_BITS == 0 {
                    square = [0; WORD_BITS];
                    mirrored.read_strip::<S>(Strip {
                        first_row: first_col,
                        first_col: first_row + row,
                        rows: cols,
                        cols: (rows - row).min(WORD_BITS),
                        // SAFETY: strips write only initialised words.
                        out: unsafe { scratch::as_output(&mut square) },
                        out_stride: 1,
                    });
                    bits::transpose(&mut square);
                }
                square[row % WORD_BITS]
            },
        );
    }

    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn read_bits(&self, strip: Strip) {
        let (clear_is_open, set_is_open) = self.rule.opens_bits();
        let all_if = |open: bool| Word::from(open).wrapping_neg() & first_bits(strip.cols);
        let (when_clear, when_set) = (all_if(clear_is_open), all_if(set_is_open));
        let first = self.address(strip.first_row, strip.first_col / 8);
        let skipped = strip.first_col % 8;
        let len = (skipped + strip.cols).div_ceil(8);
        let in_order = |word: Word| match self.format {
            Format::BitsMsb => word.swap_bytes().reverse_bits(),
            _ => word,
        };
        if !HAS_VECTORS && skipped == 0 && len == WORD_BYTES && self.format == Format::BitsLsb {
            // A build for size would test all of that again for every row.
            return strip.write(
                #[inline(always)]
                |row| {
                    // SAFETY: each of these bytes holds a cell of the strip.
                    let word =
                        unsafe { first.add(row * self.row_stride).cast::<Word>().read_unaligned() };
                    Word::from_le(word) & (when_set ^ when_clear) ^ when_clear
                },
            );
        }
        strip.write(
            #[inline(always)]
            |row| {
                let bytes = first.wrapping_add(row * self.row_stride);
                // SAFETY: each of these `len` bytes holds a cell of the strip.
                let mut word = in_order(unsafe {
                    if len >= WORD_BYTES {
                        Word::from_le(bytes.cast::<Word>().read_unaligned())
                    } else {
                        (0..len).rfold(0, |word, byte| word << 8 | Word::from(*bytes.add(byte)))
                    }
                }) >> skipped;
                if len > WORD_BYTES {
                    // SAFETY: as above.
                    word |=
                        in_order(unsafe { *bytes.add(WORD_BYTES) }.into()) << (WORD_BITS - skipped);
                }
                word & when_set | !word & when_clear
            },
        );
    }

    /// Whether cells can be compared a vector at a time.
    #[inline(always)]
    fn fills_groups<S: Simd, const WIDTH: usize>(&self) -> bool {
        let worth_it = WIDTH == 1 || S::BYTES > Portable::BYTES;
        worth_it
            && self.rule.set.is_none()
            && self.cell_stride == WIDTH
            && self.cols as usize >= S::BYTES / WIDTH
    }

    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn read_cells<S: Simd, const WIDTH: usize>(&self, strip: Strip) {
        let (rule, cols) = (self.rule, strip.cols);
        let first = self.address(strip.first_row, strip.first_col);
        let in_strip = first_bits(cols);
        let flip = if rule.matches_are_open { 0 } else { in_strip };
        let row_stride = self.row_stride;
        let row_at = |row: usize| first.wrapping_add(row * row_stride);

        let group = S::BYTES / WIDTH;
        if !HAS_VECTORS || self.fills_groups::<S, WIDTH>() {
            let (mask, value) = (rule.mask, rule.value());
            if HAS_VECTORS && cols == WORD_BITS {
                return strip.write(
                    #[inline(always)]
                    // SAFETY: a word of packed cells is a whole number of groups.
                    |row| unsafe { equal_groups::<S, WIDTH>(row_at(row), WORD_BITS / group, mask, value) } ^ flip,
                );
            }
            // The last group overlaps other cells of its row rather than pass the row's end.
            let whole = (cols - 1) / group;
            let last = (strip.first_col + whole * group).min(self.cols as usize - group);
            let overlap = strip.first_col + whole * group - last;
            strip.write(
                #[inline(always)]
                |row| {
                    let last =
                        row_at(row).wrapping_add(whole * S::BYTES).wrapping_sub(overlap * WIDTH);
                    // SAFETY: the whole groups are in the strip, and the last one is in its row.
                    let equal = unsafe {
                        equal_groups::<S, WIDTH>(row_at(row), whole, mask, value)
                            | S::equal::<WIDTH>(last, mask, value) >> overlap << (whole * group)
                    };
                    equal & in_strip ^ flip
                },
            );
        } else {
            self.read_one_by_one(strip, WIDTH);
        }
    }

    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn read_one_by_one(&self, strip: Strip, width: usize) {
        let (rule, cols, cell_stride) = (self.rule, strip.cols, self.cell_stride);
        let (first, row_stride) = (self.address(strip.first_row, strip.first_col), self.row_stride);
        let flip = if rule.matches_are_open { 0 } else { first_bits(cols) };
        strip.write(
            #[inline(always)]
            |row| {
                let matching = (0..cols).rfold(0, |word: Word, col| {
                    // SAFETY: this is a cell of the strip.
                    let cell =
                        unsafe { load(first.add(row * row_stride + col * cell_stride), width) };
                    word << 1 | Word::from(rule.matches(cell))
                });
                matching ^ flip
            },
        );
    }

    /// The value of one cell, if it is inside the grid.
    #[inline]
    pub(super) fn cell(&self, cell: Cell) -> Option<u32> {
        if !self.contains(cell) {
            return None;
        }
        let (row, col) = (cell.row as usize, cell.col as usize);
        // SAFETY: the cell is inside the grid.
        Some(unsafe {
            match self.format {
                Format::BitsLsb | Format::BitsMsb => {
                    let bit = if self.format == Format::BitsLsb { col % 8 } else { 7 - col % 8 };
                    load(self.address(row, col / 8), 1) >> bit & 1
                }
                format => load(self.address(row, col), format.width()),
            }
        })
    }

    /// For a bit grid, `col` counts bytes.
    #[inline(always)]
    fn address(&self, row: usize, col: usize) -> *const u8 {
        self.cells.wrapping_add(row * self.row_stride + col * self.cell_stride)
    }
}

impl Strip<'_> {
    #[inline(always)]
    fn write(self, mut word_of_row: impl FnMut(usize) -> Word) {
        for row in 0..self.rows {
            // SAFETY: a strip has a slot for each of its rows.
            unsafe { self.out.get_unchecked_mut(row * self.out_stride) }.write(word_of_row(row));
        }
    }
}

/// # Safety
/// `groups` vectors' worth of bytes at `cells` must be readable and initialised.
#[inline(always)]
unsafe fn equal_groups<S: Simd, const WIDTH: usize>(
    cells: *const u8,
    groups: usize,
    mask: u32,
    value: u32,
) -> Word {
    let mut word = 0;
    for group in 0..groups {
        // SAFETY: the caller lends this group.
        let equal = unsafe { S::equal::<WIDTH>(cells.add(group * S::BYTES), mask, value) };
        word |= equal << (group * S::BYTES / WIDTH);
    }
    word
}

/// # Safety
/// `width` bytes at `cell` must be readable and initialised.
#[inline(always)]
unsafe fn load(cell: *const u8, width: usize) -> u32 {
    // SAFETY: the caller lends these bytes, at any alignment.
    unsafe {
        match width {
            1 => cell.read().into(),
            2 => cell.cast::<u16>().read_unaligned().into(),
            _ => cell.cast::<u32>().read_unaligned(),
        }
    }
}
