//! The reader, which turns a window of any layout into rows of bits, a strip of words at a time.

use super::rule::{Rule, is_listed};
use super::{Format, Grid};
use crate::bits::{WORD_BITS, WORD_BYTES, Word, first_bits};
use crate::simd::{Cpu, IdRange, Token, dispatch};
use crate::store::Output;
use crate::{Cell, SMALL, TINY};
use core::mem::MaybeUninit;
use core::slice::from_raw_parts;

/// Some cells, up to a word wide, and where each row's word goes.
pub(super) struct Strip<'o> {
    pub first: Cell,
    rows: u32,
    pub cols: usize,
    /// Every `step`-th is that of a row.
    pub slots: &'o mut [MaybeUninit<Word>],
    pub step: usize,
    /// Where the first cell lies, once the strip is cut down to the grid.
    cells: *const u8,
    /// What turns the cells that match the rule into those that are open, likewise.
    flip: Word,
}

impl Grid<'_> {
    /// Fills `out` with the open cells of a word of each row, from the cell `first`. Beyond the grid
    /// they are blocked.
    #[inline(always)]
    pub(crate) fn read<'o>(&self, first: Cell, out: Output<'o, Word>) -> &'o mut [Word] {
        self.read_within(first, Cell::new(u32::MAX, Word::BITS), out)
    }

    /// Likewise, of one row.
    #[inline]
    pub(crate) fn read_word(&self, first: Cell) -> Word {
        *known!(self.read(first, Output::uninit(&mut [MaybeUninit::uninit()])).first())
    }

    /// Likewise, but beyond so many rows and columns they are blocked too.
    #[inline(always)]
    pub(super) fn read_within<'o>(
        &self,
        first: Cell,
        size: Cell,
        out: Output<'o, Word>,
    ) -> &'o mut [Word] {
        // SAFETY: each slot is written.
        unsafe {
            out.write_with(
                #[inline(always)]
                |slots| self.read_strip(first, size, slots, 1),
            )
        }
    }

    /// Likewise, with `words` words of each row.
    #[inline(always)]
    pub(crate) fn read_rows<'o>(
        &self,
        mut first: Cell,
        words: usize,
        out: Output<'o, Word>,
    ) -> &'o mut [Word] {
        let (size, step) = (Cell::new(u32::MAX, Word::BITS), words.max(1));
        // SAFETY: the strips or the rows take turns, and so write each slot.
        unsafe {
            out.write_with(
                #[inline(always)]
                |slots| {
                    #[cfg(not(small))]
                    if slots.len() < step.saturating_mul(step) {
                        return self.read_along_rows(first, step, slots);
                    }
                    for word in 0..step.min(slots.len()) {
                        self.read_strip(
                            first,
                            size,
                            slots.get_mut(word..).unwrap_or_default(),
                            step,
                        );
                        first.col += Word::BITS;
                    }
                },
            )
        }
    }

    /// Writes every `step`-th of `slots`. Neither part calls the other, to spare firmware's stack.
    #[inline(always)]
    pub(super) fn read_strip(
        &self,
        first: Cell,
        size: Cell,
        slots: &mut [MaybeUninit<Word>],
        step: usize,
    ) {
        let (rows, cols, cells) = (size.row, size.col as usize, core::ptr::null());
        let strip = &mut Strip { first, rows, cols, slots, step, cells, flip: 0 };
        if self.cut_down(strip) {
            self.read_inside(strip);
        }
    }

    /// Leaves of a strip what is in the grid, and blocks the rest. Returns whether any is left.
    #[inline(never)]
    fn cut_down(&self, strip: &mut Strip) -> bool {
        strip.cols =
            strip.cols.min(self.cols.saturating_sub(strip.first.col).min(Word::BITS) as usize);
        let rows = if strip.cols == 0 {
            0
        } else {
            strip.rows.min(self.rows.saturating_sub(strip.first.row))
        };
        let beyond = strip
            .slots
            .split_off_mut((rows as usize).wrapping_mul(strip.step)..)
            .unwrap_or_default();
        let mut at = 0;
        if !SMALL && strip.step == 1 {
            at = Output::uninit(beyond).fill(0).len();
        }
        while let Some(slot) = beyond.get_mut(at) {
            slot.write(0);
            at += strip.step;
        }
        if rows != 0 {
            strip.cells = self.address(strip.first);
            strip.flip = if self.rule.matches_are_open { 0 } else { first_bits(strip.cols) };
        }
        rows != 0
    }

    /// Takes the quickest way that suits the layout.
    #[inline(never)]
    fn read_inside(&self, strip: &mut Strip) {
        match self.format {
            Format::BitsLsb | Format::BitsMsb => self.read_bits(strip),
            _ if self.is_plain_bytes() => self.read_bytes(strip),
            #[cfg(not(small))]
            _ if self.try_read_wide(strip) => {}
            Format::U16
                if self.cell_stride == 2 && self.rule.lists_every_id() && self.is_aligned() =>
            {
                self.read_tile_ids(strip)
            }
            _ => self.read_one_by_one(strip),
        }
    }

    /// Fills a strip by asking which cells of each row are `matching`, given where its first lies.
    #[inline(always)]
    pub(super) fn each_row(&self, strip: &mut Strip, mut matching: impl FnMut(*const u8) -> Word) {
        let (mut cells, flip, step, row_stride) =
            (strip.cells, strip.flip, strip.step, self.row_stride);
        let core::ops::Range { start: mut slot, end } = strip.slots.as_mut_ptr_range();
        while slot < end {
            // SAFETY: it is one of the slots.
            unsafe { (*slot).write(matching(cells) ^ flip) };
            (slot, cells) = (slot.wrapping_add(step), cells.wrapping_add(row_stride));
        }
    }

    #[inline(never)]
    fn read_bits(&self, strip: &mut Strip) {
        let (all, matching) = (first_bits(strip.cols), self.rule.matching_bits());
        let changed = if matches!(matching, 0b01 | 0b10) { all } else { 0 };
        strip.flip ^= if matching & 1 != 0 { all } else { 0 };
        let (skipped, is_reversed) = (strip.first.col as usize % 8, self.format == Format::BitsMsb);
        let len = (skipped + strip.cols - 1) / 8 + 1;
        if (len, skipped, is_reversed) == (WORD_BYTES, 0, false) {
            if TINY && (strip.cells.addr() | self.row_stride).is_multiple_of(WORD_BYTES) {
                // SAFETY: each of these bytes holds a cell of the strip, and they are aligned.
                return self
                    .each_row(strip, |bytes| Word::from_le(unsafe { *bytes.cast() }) & changed);
            }
            return self.each_row(strip, |bytes| {
                // SAFETY: each of these bytes holds a cell of the strip.
                Word::from_le(unsafe { bytes.cast::<Word>().read_unaligned() }) & changed
            });
        }
        self.each_row(strip, |bytes| {
            // SAFETY: likewise, and there is at least one.
            let (low, high) = unsafe {
                (bytes.read().into(), little_endian(from_raw_parts(bytes.add(1), len - 1)))
            };
            let in_order = |word: Word| if is_reversed { reverse_each_byte(word) } else { word };
            (in_order(low) >> skipped | in_order(high) << (8 - skipped)) & changed
        });
    }

    /// Whether the cells are bytes that lie side by side, and are compared with one value.
    #[inline(always)]
    pub(super) fn is_plain_bytes(&self) -> bool {
        let Rule { ids, set, .. } = &self.rule;
        self.format == Format::U8 && self.cell_stride == 1 && set.is_none() && ids.span == 0
    }

    /// The rule of [plain bytes](Self::is_plain_bytes), with what is known of it as constants.
    #[inline(always)]
    pub(super) const fn one_byte(&self) -> IdRange {
        IdRange { span: 0, ones: 0xFF, ..self.rule.ids }
    }

    #[inline(never)]
    fn read_bytes(&self, strip: &mut Strip) {
        dispatch!(Token::current(), cpu => {
            let ids = self.one_byte();
            macro_rules! read {
                ($cols:expr) => {
                    self.each_row(strip, #[inline(always)] |cells| {
                        // SAFETY: these are cells of the strip.
                        cpu.in_range::<1>(unsafe { from_raw_parts(cells.cast(), $cols) }, ids)
                    })
                };
            }
            match strip.cols {
                WORD_BITS if !SMALL => read!(WORD_BITS),
                cols => read!(cols),
            }
        });
    }

    /// They have 16 bits, lie side by side and aligned, and [are all in the set's table](Rule::lists_every_id).
    #[inline(never)]
    fn read_tile_ids(&self, strip: &mut Strip) {
        let (set, mask, cols) =
            (self.rule.set.unwrap_or_default().as_ptr(), self.rule.ids.mask, strip.cols);
        // SAFETY: these are cells of the strip.
        self.each_row(strip, |cells| unsafe {
            look_up(from_raw_parts(cells.cast(), cols), set, mask)
        });
    }

    #[inline(never)]
    fn read_one_by_one(&self, strip: &mut Strip) {
        let (Rule { ids, set, .. }, cols) = (&self.rule, strip.cols);
        let format = if self.is_aligned() { Some(self.format) } else { None };
        self.each_row(strip, |cells| {
            macro_rules! each_cell {
                ($type:ty, $cell:ident => $matches:expr) => {
                    gather(cells, cols, self.cell_stride, |at| {
                        // SAFETY: it is a cell of the strip, of this type, and aligned.
                        let $cell = u32::from(unsafe { at.cast::<$type>().read() });
                        $matches
                    })
                };
            }
            match (format, set) {
                _ if ids.span == ids.ones => first_bits(cols),
                (Some(Format::U8), Some(set)) => {
                    each_cell!(u8, cell => is_listed(set, cell & ids.mask))
                }
                (Some(Format::U16), Some(set)) if !SMALL => {
                    each_cell!(u16, cell => is_listed(set, cell & ids.mask))
                }
                (Some(Format::U32), Some(set)) if !SMALL => {
                    each_cell!(u32, cell => is_listed(set, cell & ids.mask))
                }
                (Some(Format::U8), None) => each_cell!(u8, cell => ids.contains(cell)),
                (Some(Format::U16), None) => each_cell!(u16, cell => ids.contains(cell)),
                _ => gather(cells, cols, self.cell_stride, |at| {
                    // SAFETY: it is a cell of the strip.
                    self.rule.matches(unsafe { self.format.load(at, 0) })
                }),
            }
        });
    }
}

/// A bit for each of `cols` cells, of which there is at least one, from where the `first` lies.
#[inline(always)]
fn gather(
    first: *const u8,
    cols: usize,
    stride: usize,
    matches: impl Fn(*const u8) -> bool,
) -> Word {
    let (mut word, mut cell) = (0, first.wrapping_add(cols.wrapping_mul(stride)));
    loop {
        cell = cell.wrapping_sub(stride);
        word = 2 * word + Word::from(matches(cell));
        if cell == first {
            return word;
        }
    }
}

/// A bit for each of `cells`, set where its id is listed. In a function of its own, and with no bounds
/// to check, the loop has the registers that it needs.
///
/// # Safety
/// The `set` must have an entry for every id under `mask`.
#[inline(never)]
unsafe fn look_up(cells: &[u16], set: *const u8, mask: u32) -> Word {
    cells.iter().rfold(0, |word, &cell| {
        // SAFETY: the caller promises as much.
        let entry = unsafe { set.add((u32::from(cell) & mask) as usize).read() };
        2 * word + ((Word::from(entry) + 0xFF) >> 8)
    })
}

/// The number that up to a word of `bytes` spell.
#[inline(always)]
pub(super) fn little_endian(bytes: &[u8]) -> Word {
    match (bytes.first_chunk(), bytes.last_chunk()) {
        // The two halves overlap unless it is a whole word.
        (Some(&low), Some(&high)) if !SMALL => {
            Word::from(u32::from_le_bytes(low))
                | Word::from(u32::from_le_bytes(high)) << (8 * (bytes.len() - 4))
        }
        _ => bytes.iter().rfold(0, |word, &byte| word << 8 | Word::from(byte)),
    }
}

#[inline]
fn reverse_each_byte(word: Word) -> Word {
    word.swap_bytes().reverse_bits()
}
