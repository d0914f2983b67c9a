//! The reader, which turns a window of any layout into rows of bits.

use super::rule::is_listed;
use super::{Format, Grid};
use crate::bits::{WORD_BITS, WORD_BYTES, Word, first_bits};
use crate::simd::{Cpu, Token, dispatch};
use crate::{Cell, SMALL};
use core::slice::from_raw_parts;

/// Some rows of `words` words each, from the cell `first`.
struct Window<'o> {
    first: Cell,
    words: usize,
    out: &'o mut [Word],
}

impl Grid<'_> {
    /// Fills `out` with the open cells of rows of `words` words, from the cell `first`. Columns past
    /// the grid's last are blocked. The words of rows past its last stay as they are.
    pub(crate) fn read(&self, first: Cell, words: usize, out: &mut [Word]) {
        let window = &mut Window { first, words, out };
        match self.format {
            Format::BitsLsb | Format::BitsMsb => self.read_bits(window),
            Format::U8 => self.read_cells::<u8, 1>(window),
            Format::U16 => self.read_cells::<u16, 2>(window),
            Format::U32 => self.read_cells::<u32, 4>(window),
        }
    }

    /// Fills a window by asking `matching` about each word: its first cell, where that lies, and how
    /// many of its cells are in the grid. With `unrolls`, whole words get a loop of their own.
    #[inline(always)]
    fn each_word(
        &self,
        window: &mut Window,
        unrolls: bool,
        mut matching: impl FnMut(Cell, *const u8, usize) -> Word,
    ) {
        let (words, row_stride) = (window.words, self.row_stride);
        let flip = Word::from(!self.rule.matches_are_open).wrapping_neg();
        for word in 0..words {
            let first = Cell::new(window.first.row, window.first.col + word as u32 * Word::BITS);
            macro_rules! each_row {
                ($cell:ident, $cells:ident => $word:expr) => {{
                    let (mut $cell, mut $cells, mut at) = (first, self.address(first), word);
                    while let (true, Some(slot)) = ($cell.row < self.rows, window.out.get_mut(at)) {
                        *slot = $word;
                        ($cell.row, $cells, at) =
                            ($cell.row + 1, $cells.wrapping_add(row_stride), at + words);
                    }
                }};
            }
            match (self.cols.saturating_sub(first.col) as usize).min(WORD_BITS) {
                0 => each_row!(cell, cells => 0),
                WORD_BITS if unrolls => {
                    each_row!(cell, cells => matching(cell, cells, WORD_BITS) ^ flip)
                }
                cols => {
                    each_row!(cell, cells => (matching(cell, cells, cols) ^ flip) & first_bits(cols))
                }
            }
        }
    }

    #[inline(never)]
    fn read_bits(&self, window: &mut Window) {
        let all_if = |bit| {
            Word::from(self.rule.is_open(bit, 1) == self.rule.matches_are_open).wrapping_neg()
        };
        let (when_clear, changed_when_set) = (all_if(0), all_if(0) ^ all_if(1));
        let (skipped, is_reversed) =
            (window.first.col as usize % 8, self.format == Format::BitsMsb);
        let in_order =
            |word: Word| if is_reversed { word.swap_bytes().reverse_bits() } else { word };
        self.each_word(
            window,
            true,
            #[inline(always)]
            |_, bytes, cols| {
                // SAFETY: each of these bytes holds a cell of the word.
                let bytes = unsafe { from_raw_parts(bytes, (skipped + cols).div_ceil(8)) };
                let bits = match bytes.split_first_chunk::<WORD_BYTES>() {
                    Some((&whole, [])) => in_order(Word::from_le_bytes(whole)) >> skipped,
                    Some((&whole, &[last, ..])) => {
                        in_order(Word::from_le_bytes(whole)) >> skipped
                            | in_order(last.into()) << (WORD_BITS - skipped)
                    }
                    None => {
                        in_order(bytes.iter().rfold(0, |word, &byte| word << 8 | Word::from(byte)))
                            >> skipped
                    }
                };
                bits & changed_when_set ^ when_clear
            },
        );
    }

    /// Takes the quickest way that suits cells of `T`, which has `WIDTH` bytes.
    #[inline(always)]
    fn read_cells<T: Copy + Into<u32>, const WIDTH: usize>(&self, window: &mut Window) {
        let (ids, set) = (self.rule.ids, self.rule.set);
        if set.is_none() && ids.span == self.format.cell_mask() {
            return self.read_all_matching(window);
        }
        if WIDTH == 1 && set.is_none() && self.cell_stride == 1 {
            return dispatch!(Token::current(), cpu => self.each_word(window, !SMALL, #[inline(always)] |_, cells, cols| {
                // SAFETY: these cells lie side by side.
                cpu.in_range::<1>(unsafe { from_raw_parts(cells.cast(), cols) }, ids)
            }));
        }
        if !SMALL && self.read_mirrored(window) {
            return;
        }
        #[cfg(vectors)]
        if dispatch!(Token::current(), simd => self.read_by_vectors::<_, WIDTH>(simd, window), else false)
        {
            return;
        }
        match set {
            _ if !self.is_aligned() => self.read_by_asking(window),
            Some(set) => self.read_one_by_one::<T>(window, |cell| is_listed(set, cell & ids.mask)),
            None => self.read_one_by_one::<T>(window, |cell| {
                ids.contains(cell, u32::MAX >> (32 - 8 * WIDTH))
            }),
        }
    }

    #[inline(never)]
    fn read_all_matching(&self, window: &mut Window) {
        self.each_word(window, false, |_, _, _| Word::MAX);
    }

    #[inline(never)]
    fn read_by_asking(&self, window: &mut Window) {
        self.each_word(window, false, |first, _, cols| {
            let matches =
                |col| self.is_open(first.offset((0, col as i32))) == self.rule.matches_are_open;
            (0..cols).rfold(0, |word, col| word << 1 | Word::from(matches(col)))
        });
    }

    #[inline(never)]
    fn read_one_by_one<T: Copy + Into<u32>>(
        &self,
        window: &mut Window,
        matches: impl Fn(u32) -> bool,
    ) {
        self.each_word(
            window,
            false,
            #[inline(always)]
            |_, cells, cols| {
                // SAFETY: the grid is aligned, and these are its cells.
                unsafe { self.run::<T>(cells, cols) }
                    .rfold(0, |word, cell| word << 1 | Word::from(matches(cell)))
            },
        );
    }

    /// In an `[x][y]` array it is a column that lies side by side, so this reads the mirror image of a
    /// square at a time. It declines any other layout, and a window too short to repay a transpose.
    #[inline(never)]
    fn read_mirrored(&self, Window { first, words, out }: &mut Window) -> bool {
        let is_by_columns =
            self.row_stride == self.format.width() && self.cell_stride > self.row_stride;
        let Some(mirrored) = self.mirrored().filter(|_| is_by_columns && out.len() >= 8 * *words)
        else {
            return false;
        };
        for word in 0..*words {
            let mut slots = out.iter_mut().skip(word).step_by(*words).peekable();
            let mut corner = Cell::new(first.row, first.col + word as u32 * Word::BITS);
            while corner.row < self.rows && slots.peek().is_some() {
                let mut square = [0; WORD_BITS];
                mirrored.read(corner.transposed(), 1, &mut square);
                dispatch!(Token::current(), cpu => cpu.transpose(&mut square));
                let rows = square.into_iter().take((self.rows - corner.row) as usize);
                rows.zip(&mut slots).for_each(|(row, slot)| *slot = row);
                corner.row += Word::BITS;
            }
        }
        true
    }

    /// Cells that lie apart, or are too few for a vector, are first copied side by side. It declines a
    /// set that vectors cannot look up, or that is larger than the window.
    #[cfg(vectors)]
    #[inline(always)]
    fn read_by_vectors<S: fearless_simd::Simd, const WIDTH: usize>(
        &self,
        simd: S,
        window: &mut Window,
    ) -> bool {
        use crate::simd::BitSet;
        let (ids, stride) = (self.rule.ids, self.cell_stride);
        let cells_read = window.out.len().min(self.rows as usize * window.words)
            * (self.cols as usize).min(WORD_BITS);
        let set = match self.rule.set.map(|set| set.get(..=ids.mask as usize).unwrap_or(set)) {
            None => None,
            Some(set) if cells_read < BitSet::GROUP + set.len() / 16 => return false,
            Some(set) => BitSet::new(simd, set),
        };
        if set.is_some() != self.rule.set.is_some() {
            return false;
        }
        let (least, mut copy) =
            (if set.is_some() { BitSet::GROUP } else { 16 / WIDTH }, [[0; WIDTH]; WORD_BITS]);
        self.each_word(
            window,
            false,
            #[inline(always)]
            |_, first, cols| {
                // SAFETY: these are cells of the word.
                let cells = unsafe {
                    if stride == WIDTH && cols >= least {
                        from_raw_parts(first.cast(), cols)
                    } else {
                        for (col, cell) in copy.iter_mut().enumerate().take(cols) {
                            *cell = first.add(col * stride).cast::<[u8; WIDTH]>().read();
                        }
                        &copy[..cols.max(least)]
                    }
                };
                match &set {
                    Some(set) => set.contains(simd, cells, ids.mask),
                    None => simd.in_range(cells, ids),
                }
            },
        );
        true
    }

    /// Its rows, if it is bytes that lie side by side and are judged by their value. Those take so few
    /// instructions to read that a kernel can do it between its own, which wait on each other.
    #[cfg(avx)]
    #[inline(always)]
    pub(crate) fn packed(&self) -> Option<Packed<'_>> {
        (self.format == Format::U8 && self.cell_stride == 1 && self.rule.set.is_none())
            .then_some(Packed(*self))
    }
}

#[cfg(avx)]
pub(crate) struct Packed<'g>(Grid<'g>);

#[cfg(avx)]
impl Packed<'_> {
    /// As [`Grid::read`], for one whole row of at least a word of cells.
    #[inline(always)]
    pub fn read_row(&self, cpu: impl Cpu, row: u32, out: &mut [Word]) {
        let Self(grid) = self;
        known!((row < grid.rows).then_some(()));
        // SAFETY: these are the cells of the row.
        let cells: &[[u8; 1]] = unsafe {
            from_raw_parts(
                grid.cells.add(row as usize * grid.row_stride).cast(),
                grid.cols as usize,
            )
        };
        let (flip, last) = (
            Word::from(!grid.rule.matches_are_open).wrapping_neg(),
            known!(cells.len().checked_sub(WORD_BITS)),
        );
        for (word, slot) in out.iter_mut().enumerate() {
            // The last words overlap those before them rather than pass the row's end.
            let first = (word * WORD_BITS).min(last);
            let open = cpu.in_range(&cells[first..first + WORD_BITS], grid.rule.ids) ^ flip;
            *slot = open.unbounded_shr((word * WORD_BITS - first) as u32);
        }
    }
}
