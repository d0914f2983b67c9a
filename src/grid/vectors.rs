//! Choosing how vectors read a strip of bytes or ids.

use super::strip::Strip;
use super::{Grid, Window};
use crate::bits::{WORD_BITS, WORD_BYTES, Word, first_bits};
use crate::simd::{Simd, dispatch};
use crate::{CpuLevel, scratch};

/// The most pages of 128 ids that vectors look up. A sixteenth would hold the index that all
/// larger ids are clamped to.
const MOST_PAGES: usize = 15;

impl Grid<'_> {
    #[inline(always)]
    pub(super) fn read_by_vectors<const WIDTH: usize>(&self, strip: &mut Strip) {
        let level = CpuLevel::fitting(self.cols as usize * WIDTH);
        match self.rule.set {
            Some(set) => self.read_set::<WIDTH>(strip, set),
            None if level == CpuLevel::Portable => self.read_slowly::<WIDTH>(strip),
            None => dispatch!(level, S => {
                let (mask, value) = (self.rule.mask, self.rule.value());
                // SAFETY: `read_matching` passes a vector's worth of cells.
                self.read_matching::<WIDTH>(strip, S::BYTES / WIDTH, #[inline(always)] |cells| unsafe {
                    S::equal::<WIDTH>(cells, mask, value)
                })
            }),
        }
    }

    #[inline(never)]
    fn read_slowly<const WIDTH: usize>(&self, strip: &mut Strip) {
        self.read_one_by_one(strip, WIDTH);
    }

    /// Turns the set into bits, if the strip is large enough to repay that.
    #[inline(never)]
    fn read_set<const WIDTH: usize>(&self, strip: &mut Strip, set: &[u8]) {
        let set = set.get(..=self.rule.mask as usize).unwrap_or(set);
        let pages = set.len().div_ceil(128);
        dispatch!(CpuLevel::current(), S => {
            if S::SET_CELLS == 0 || pages > MOST_PAGES || strip.cols < 8 || strip.rows * strip.cols < 32 + 8 * pages {
                return self.read_slowly::<WIDTH>(strip);
            }
            let mut bits = [[0; 16 / WORD_BYTES]; MOST_PAGES];
            if let Ok(ids) = Grid::new(set, 1, set.len() as u32) {
                let window = Window { first_row: 0, first_col: 0, rows: 1, cols: set.len() };
                // SAFETY: reading a grid writes only initialised words.
                ids.read(window, unsafe { scratch::as_output(bits.as_flattened_mut()) });
            }
            // SAFETY: words are bytes, and on targets with vectors the lowest comes first.
            let bits = unsafe { &*core::ptr::from_ref(&bits).cast::<[[u8; 16]; MOST_PAGES]>() };
            let (mask, bits) = (self.rule.mask, &bits[..pages]);
            // SAFETY: `read_matching` passes as many cells as it is told to.
            self.read_matching::<WIDTH>(strip, S::SET_CELLS, #[inline(always)] |cells| unsafe { S::in_set::<WIDTH>(cells, mask, bits) });
        });
    }

    /// As [`Self::read_groups`], but cells that lie apart are first copied side by side.
    #[inline(always)]
    fn read_matching<const WIDTH: usize>(
        &self,
        strip: &mut Strip,
        group: usize,
        matching: impl Fn(*const u8) -> Word,
    ) {
        if self.has_groups(WIDTH, group) {
            return self.read_groups(strip, WIDTH, group, matching);
        }
        let (first, cols, flip) = (
            self.address(strip.first_row, strip.first_col),
            strip.cols.min(WORD_BITS),
            self.flip(strip),
        );
        let (row_stride, cell_stride) = (self.row_stride, self.cell_stride);
        let mut packed = [[0; WIDTH]; WORD_BITS];
        strip.write(
            #[inline(always)]
            |row| {
                for (col, cell) in packed.iter_mut().enumerate().take(cols) {
                    // SAFETY: this is a cell of the strip.
                    *cell = unsafe {
                        first.add(row * row_stride + col * cell_stride).cast::<[u8; WIDTH]>().read()
                    };
                }
                let mut word = 0;
                for index in 0..cols.div_ceil(group) {
                    word |= matching(packed.as_ptr().wrapping_add(index * group).cast())
                        << (index * group);
                }
                word & first_bits(cols) ^ flip
            },
        );
    }
}
