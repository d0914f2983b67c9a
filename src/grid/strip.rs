//! Reads a strip of the caller's cells, and no byte that is not part of one.

use super::{Format, Grid};
use crate::Cell;
use crate::bits::{WORD_BITS, WORD_BYTES, Word, first_bits};
use crate::simd::HAS_VECTORS;
use core::mem::MaybeUninit;

/// Up to a word of cells from each of some rows, all inside the grid.
pub(super) struct Strip<'o> {
    pub first_row: usize,
    pub first_col: usize,
    pub rows: usize,
    pub cols: usize,
    /// Row `r` goes to `out[r * out_stride]`, which exists.
    pub out: &'o mut [MaybeUninit<Word>],
    pub out_stride: usize,
}

impl Strip<'_> {
    #[inline(always)]
    pub fn write(&mut self, mut word_of_row: impl FnMut(usize) -> Word) {
        let (out, out_stride) = (&mut *self.out, self.out_stride);
        for row in 0..self.rows {
            // SAFETY: a strip has a slot for each of its rows.
            unsafe { out.get_unchecked_mut(row * out_stride) }.write(word_of_row(row));
        }
    }
}

impl Grid<'_> {
    /// Firmware's way for every other layout. It is slow, and costs next to no flash.
    #[cfg(not(vectors))]
    #[inline(never)]
    fn read_by_asking(&self, strip: &mut Strip) {
        let (first, cols) = (Cell::new(strip.first_row as u32, strip.first_col as u32), strip.cols);
        strip.write(
            #[inline(always)]
            |row| {
                (0..cols).rfold(0, |word: Word, col| {
                    word << 1 | Word::from(self.is_open(first.offset((row as i32, col as i32))))
                })
            },
        );
    }

    #[inline(never)]
    pub(super) fn read_strip(&self, strip: &mut Strip) {
        match self.format {
            #[cfg(vectors)]
            _ if strip.cols == 0 => strip.write(|_| 0),
            #[cfg(not(vectors))]
            _ if strip.cols == 0 => self.read_by_asking(strip),
            #[cfg(not(vectors))]
            Format::BitsLsb | Format::BitsMsb if !strip.first_col.is_multiple_of(8) => {
                self.read_by_asking(strip)
            }
            Format::BitsLsb | Format::BitsMsb => self.read_bits(strip),
            #[cfg(vectors)]
            Format::U8 => self.read_by_vectors::<1>(strip),
            #[cfg(vectors)]
            Format::U16 => self.read_by_vectors::<2>(strip),
            #[cfg(vectors)]
            Format::U32 => self.read_by_vectors::<4>(strip),
            #[cfg(not(vectors))]
            Format::U8 if self.rule.set.is_none() && self.has_groups(1, WORD_BYTES) => {
                self.read_bytes(strip)
            }
            #[cfg(not(vectors))]
            _ => self.read_by_asking(strip),
        }
    }

    #[inline(never)]
    fn read_bits(&self, strip: &mut Strip) {
        let (clear_is_open, set_is_open) = self.rule.opens_bits();
        let all_if = |open: bool| Word::from(open).wrapping_neg() & first_bits(strip.cols);
        let (when_clear, when_set) = (all_if(clear_is_open), all_if(set_is_open));
        let (first, row_stride) =
            (self.address(strip.first_row, strip.first_col / 8), self.row_stride);
        let skipped = if HAS_VECTORS { strip.first_col % 8 } else { 0 };
        let len = (skipped + strip.cols).div_ceil(8);
        let format = self.format;
        let in_order = |word: Word| match format {
            Format::BitsMsb => word.swap_bytes().reverse_bits(),
            _ => word,
        };
        if skipped == 0 && len == WORD_BYTES && format == Format::BitsLsb {
            // The commonest case, with nothing to test for each row.
            return strip.write(
                #[inline(always)]
                |row| {
                    // SAFETY: each of these bytes holds a cell of the strip.
                    let word =
                        unsafe { first.add(row * row_stride).cast::<Word>().read_unaligned() };
                    Word::from_le(word) & (when_set ^ when_clear) ^ when_clear
                },
            );
        }
        strip.write(
            #[inline(always)]
            |row| {
                let bytes = first.wrapping_add(row * row_stride);
                // SAFETY: each of these `len` bytes holds a cell of the strip.
                let mut word = in_order(unsafe {
                    if len >= WORD_BYTES {
                        Word::from_le(bytes.cast::<Word>().read_unaligned())
                    } else {
                        (0..len).rfold(0, |word, byte| word << 8 | Word::from(*bytes.add(byte)))
                    }
                }) >> skipped;
                if HAS_VECTORS && len > WORD_BYTES {
                    // SAFETY: as above.
                    word |=
                        in_order(unsafe { *bytes.add(WORD_BYTES) }.into()) << (WORD_BITS - skipped);
                }
                word & when_set | !word & when_clear
            },
        );
    }

    /// Whether rows are packed, and long enough for a `group` of cells to be loaded at once.
    #[inline(always)]
    pub(super) fn has_groups(&self, width: usize, group: usize) -> bool {
        self.cell_stride == width && self.cols as usize >= group
    }

    /// Compares bytes a word at a time.
    #[cfg(not(vectors))]
    #[inline(never)]
    fn read_bytes(&self, strip: &mut Strip) {
        use crate::simd::{Portable, Simd};
        let (mask, value) = (self.rule.mask, self.rule.value());
        // SAFETY: `read_groups` passes a word's worth of cells.
        self.read_groups(
            strip,
            1,
            WORD_BYTES,
            #[inline(always)]
            |cells| unsafe { Portable::equal::<1>(cells, mask, value) },
        );
    }

    /// Reads a grid that [has groups](Self::has_groups). `matching` is given the first cell of each,
    /// and returns a bit for each cell that matches the rule.
    #[inline(always)]
    pub(super) fn read_groups(
        &self,
        strip: &mut Strip,
        width: usize,
        group: usize,
        matching: impl Fn(*const u8) -> Word,
    ) {
        // The last group overlaps other cells of its row rather than pass the row's end.
        let whole = (strip.cols - 1) / group;
        let overlap = (strip.first_col + (whole + 1) * group).saturating_sub(self.cols as usize);
        let cols = strip.cols;
        // Constants for the commonest cases let the compiler drop the inner loop.
        match whole {
            _ if HAS_VECTORS && cols == WORD_BITS => self.read_split(
                strip,
                width,
                group,
                [WORD_BITS, WORD_BITS / group - 1, 0],
                matching,
            ),
            0 if HAS_VECTORS => self.read_split(strip, width, group, [cols, 0, overlap], matching),
            1 if HAS_VECTORS => self.read_split(strip, width, group, [cols, 1, overlap], matching),
            _ => self.read_split(strip, width, group, [cols, whole, overlap], matching),
        }
    }

    /// Reads the `cols` of each row as `whole` groups and one more, which starts `overlap` early.
    #[inline(always)]
    fn read_split(
        &self,
        strip: &mut Strip,
        width: usize,
        group: usize,
        [cols, whole, overlap]: [usize; 3],
        matching: impl Fn(*const u8) -> Word,
    ) {
        let (first, row_stride) = (self.address(strip.first_row, strip.first_col), self.row_stride);
        let flip = self.flip(strip);
        strip.write(
            #[inline(always)]
            |row| {
                let cells = first.wrapping_add(row * row_stride);
                let last = cells.wrapping_add(whole * group * width).wrapping_sub(overlap * width);
                let mut word = matching(last) >> overlap << (whole * group);
                for index in 0..whole {
                    word |= matching(cells.wrapping_add(index * group * width)) << (index * group);
                }
                word & first_bits(cols) ^ flip
            },
        );
    }

    /// What turns the strip's matching cells into its open ones.
    #[inline(always)]
    pub(super) fn flip(&self, strip: &Strip) -> Word {
        if self.rule.matches_are_open { 0 } else { first_bits(strip.cols) }
    }

    #[cfg(vectors)]
    #[inline(always)]
    pub(super) fn read_one_by_one(&self, strip: &mut Strip, width: usize) {
        let (rule, cols, cell_stride) = (self.rule, strip.cols, self.cell_stride);
        let (first, row_stride) = (self.address(strip.first_row, strip.first_col), self.row_stride);
        let flip = self.flip(strip);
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
    pub(super) fn address(&self, row: usize, col: usize) -> *const u8 {
        self.cells.wrapping_add(row * self.row_stride + col * self.cell_stride)
    }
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
