//! Ways of reading that only pay on a larger CPU.

use super::Grid;
use super::read::Strip;
use crate::Cell;
use crate::bits::{WORD_BITS, Word};
use crate::simd::{Cpu, Token, dispatch};
use crate::store::Output;
use core::mem::MaybeUninit;

impl Grid<'_> {
    /// Fills a strip of cells that are not bits, unless it declines.
    #[inline(always)]
    pub(super) fn try_read_wide(&self, strip: &mut Strip) -> bool {
        macro_rules! by_vectors {
            ($width:literal) => {
                dispatch!(Token::current(), simd => self.try_read_by_vectors::<_, $width>(simd, strip), else false)
            };
        }
        match self.format.width() {
            _ if self.rule.ids.span == self.rule.ids.ones => false,
            _ if self.try_read_mirrored(strip) => true,
            1 => by_vectors!(1),
            2 => by_vectors!(2),
            _ => by_vectors!(4),
        }
    }

    /// Writes every one of `slots`, with `words` of each whole row. Where there are fewer rows than
    /// that, it is quicker to fold each into a strip of its own, a word of it to a row.
    #[inline(never)]
    pub(super) fn read_along_rows(
        &self,
        mut first: Cell,
        words: usize,
        mut slots: &mut [MaybeUninit<Word>],
    ) {
        let size = Cell::new(u32::MAX, Word::BITS);
        let row_stride =
            self.address(Cell::new(0, Word::BITS)).addr().wrapping_sub(self.cells.addr());
        while let Some(mut row) = slots.split_off_mut(..words) {
            let rows = if self.contains(first) { (self.cols - first.col) / Word::BITS } else { 0 };
            let (cells, cols) = (self.address(Cell::new(first.row, 0)), first.col + Word::BITS);
            let folded = Self { cells, rows, cols, row_stride, ..*self };
            let whole = row.split_off_mut(..words.min(rows as usize)).unwrap_or_default();
            folded.read_strip(Cell::new(0, first.col), size, whole, 1);
            let last = row.split_off_mut(..1).unwrap_or_default();
            self.read_strip(Cell::new(first.row, first.col + rows * Word::BITS), size, last, 1);
            Output::uninit(row).fill(0);
            first.row += 1;
        }
        Output::uninit(slots).fill(0);
    }

    /// In an `[x][y]` array it is a column that lies side by side, so this reads the mirror image of a
    /// square at a time. It declines any other layout, and a strip too short to repay a transpose.
    #[inline(always)]
    fn try_read_mirrored(&self, strip: &mut Strip) -> bool {
        let is_by_columns =
            self.row_stride == self.format.width() && self.cell_stride > self.row_stride;
        let is_suited = is_by_columns && strip.slots.len() >= 8 * strip.step;
        self.mirrored()
            .filter(|_| is_suited)
            .map(|mirrored| mirrored.read_transposed(strip))
            .is_some()
    }

    #[inline(never)]
    fn read_transposed(&self, Strip { first, cols, slots, step, .. }: &mut Strip) {
        let (mut corner, mut at) = (first.transposed(), 0);
        while at < slots.len() {
            let mut square = [0; WORD_BITS];
            self.read(corner, Output::new(known!(square.get_mut(..*cols))));
            dispatch!(Token::current(), cpu => cpu.transpose(&mut square));
            for row in square {
                let Some(slot) = slots.get_mut(at) else { return };
                slot.write(row);
                at += *step;
            }
            corner.col += Word::BITS;
        }
    }

    /// Cells that lie apart, or are too few for a vector, are first copied side by side. It declines a
    /// set that vectors cannot look up, or that the strip is too small to repay.
    #[cfg(vectors)]
    #[inline(always)]
    fn try_read_by_vectors<S: fearless_simd::Simd, const WIDTH: usize>(
        &self,
        simd: S,
        strip: &mut Strip,
    ) -> bool {
        use crate::simd::BitSet;
        let (ids, stride, cols) = (self.rule.ids, self.cell_stride, strip.cols);
        let set = match self.rule.set.map(|set| set.get(..=ids.mask as usize).unwrap_or(set)) {
            None => None,
            Some(_) if cols < BitSet::GROUP => return false,
            Some(set) if strip.slots.len() * cols < strip.step * set.len() / 16 => return false,
            Some(set) => BitSet::new(simd, set),
        };
        if set.is_some() != self.rule.set.is_some() {
            return false;
        }
        let (least, mut copy) = (16 / WIDTH, [[0; WIDTH]; WORD_BITS]);
        self.each_row(
            strip,
            #[inline(always)]
            |first| {
                // SAFETY: these are cells of the strip.
                let cells = unsafe {
                    if stride == WIDTH && cols >= least {
                        core::slice::from_raw_parts(first.cast(), cols)
                    } else {
                        for (col, cell) in copy.iter_mut().enumerate().take(cols) {
                            *cell = first.add(col * stride).cast::<[u8; WIDTH]>().read();
                        }
                        &copy[..cols.clamp(least, WORD_BITS)]
                    }
                };
                crate::bits::first_bits(cols)
                    & match &set {
                        Some(set) => set.contains(simd, cells, ids.mask),
                        None => simd.in_range(cells, ids),
                    }
            },
        );
        true
    }

    /// Its rows, if it is plain bytes. Those take so few instructions to read that a kernel can do it
    /// between its own, which wait on each other.
    #[cfg(avx)]
    #[inline(always)]
    pub(crate) fn packed(&self) -> Option<Packed<'_>> {
        self.is_plain_bytes().then_some(Packed(*self))
    }
}

#[cfg(avx)]
pub(crate) struct Packed<'g>(Grid<'g>);

#[cfg(avx)]
impl Packed<'_> {
    /// As [`Grid::read_rows`], for one whole row of at least a word of cells.
    #[inline(always)]
    pub fn read_row(&self, cpu: impl Cpu, row: u32, out: &mut [Word]) {
        let Self(grid) = self;
        known!((row < grid.rows).then_some(()));
        // SAFETY: these are the cells of the row.
        let cells: &[[u8; 1]] = unsafe {
            core::slice::from_raw_parts(
                grid.cells.add(row as usize * grid.row_stride).cast(),
                grid.cols as usize,
            )
        };
        let flip = Word::from(!grid.rule.matches_are_open).wrapping_neg();
        let (whole, last) =
            (cells.as_chunks::<WORD_BITS>().0, known!(cells.last_chunk::<WORD_BITS>()));
        let ids = grid.one_byte();
        // The last word overlaps the one before it rather than pass the row's end.
        let mut rest =
            (cpu.in_range(last, ids) ^ flip) >> 1 >> (WORD_BITS - 1 - cells.len() % WORD_BITS);
        for (word, slot) in out.iter_mut().enumerate() {
            *slot = match whole.get(word) {
                Some(cells) => cpu.in_range(cells, ids) ^ flip,
                None => core::mem::take(&mut rest),
            };
        }
    }
}
