//! Merging layers into one grid of bits.

use super::{Grid, Mask};
use crate::store::Output;
use crate::{Error, SMALL};
use core::mem::MaybeUninit;

/// The rows of a layer that are read at once, on the stack.
const ROWS: usize = if SMALL { 16 } else { 64 };

impl<'a> Mask<'a> {
    /// Sets a bit for each cell that is open in every layer. Getting a layer may fail.
    pub fn of_layers<'l, E: From<Error>>(
        mut layers: impl Iterator<Item = Result<Grid<'l>, E>> + Clone,
        storage: Output<'a, u8>,
    ) -> Result<Self, E> {
        let mut size = None;
        for layer in layers.clone() {
            let Grid { rows, cols, walls, .. } = layer?;
            if *size.get_or_insert((rows, cols)) != (rows, cols) || !walls.is_empty() {
                return Err(Error::BadArgument.into());
            }
        }
        let (rows, cols) = size.ok_or(Error::BadArgument)?;
        let mut mask = Self::new(rows, cols, u8::MAX, storage)?;
        let words = &mut [MaybeUninit::uninit(); ROWS];
        while let Some(layer) = layers.next().transpose()? {
            #[cfg(vectors)]
            if bytes::suits(&layer) {
                // A layer with no such partner pairs with itself.
                let next = layers.clone().next().transpose()?.filter(bytes::suits);
                if bytes::try_intersect(&mut mask, [&layer, next.as_ref().unwrap_or(&layer)]) {
                    next.and_then(|_| layers.next());
                    continue;
                }
            }
            for first in mask.tiles(ROWS) {
                mask.intersect(first, layer.read(first, Output::uninit(words)));
            }
        }
        Ok(mask)
    }
}

/// Layers of plain bytes go straight into the mask, along their rows. Turning a vector into bits is the dear
/// part, so two layers are merged before that.
#[cfg(vectors)]
mod bytes {
    use super::{Grid, Mask};
    use crate::bits::{WORD_BITS, Word};
    use crate::simd::{Token, dispatch};
    use crate::{Cell, size};
    use fearless_simd::{mask8x64, prelude::*, u8x64};

    pub fn suits(layer: &Grid) -> bool {
        layer.is_plain_bytes() && layer.cols >= Word::BITS
    }

    /// Clears the cells that are blocked in either layer. It declines on a CPU without vectors.
    pub fn try_intersect(mask: &mut Mask, layers: [&Grid; 2]) -> bool {
        let size = (mask.rows, mask.cols);
        layers.iter().all(|layer| suits(layer) && (layer.rows, layer.cols) == size)
            && dispatch!(Token::current(), simd => {
                intersect(simd, mask.bytes, [*layers[0], *layers[1]]);
                true
            }, else false)
    }

    /// The layers have one size, and both suit.
    #[inline(always)]
    fn intersect<S: Simd>(
        simd: S,
        mask: &mut [u8],
        layers @ [Grid { rows, cols, .. }, _]: [Grid; 2],
    ) {
        let mut mask = known!(mask.get_mut(..size::mask_bytes(rows, cols)));
        // Rows with no gaps between them, in the layers or in the mask, are one long row.
        let is_one_row =
            cols.is_multiple_of(8) && layers.iter().all(|layer| layer.row_stride == cols as usize);
        let (cols, mut first) =
            (if is_one_row { layers[0].cell_count() } else { cols as usize }, Cell::new(0, 0));
        while let Some(bytes) = mask.split_off_mut(..cols.div_ceil(8).max(1)) {
            // SAFETY: these are the cells of a row of each, or of all rows.
            let row_of =
                |layer: &Grid| unsafe { core::slice::from_raw_parts(layer.address(first), cols) };
            let (one, other) = (row_of(&layers[0]), row_of(&layers[1]));
            let cells = one.as_chunks().0.iter().zip(other.as_chunks().0);
            for (bytes, (one, other)) in bytes.as_chunks_mut().0.iter_mut().zip(cells) {
                keep(bytes, open_in_both(simd, &layers, [one, other]));
            }
            // The last word overlaps the one before it rather than pass the row's end.
            if !cols.is_multiple_of(WORD_BITS) {
                let cells = [known!(one.last_chunk()), known!(other.last_chunk())];
                keep(
                    known!(bytes.last_chunk_mut()),
                    open_in_both(simd, &layers, cells) >> (cols.wrapping_neg() % 8),
                );
            }
            first.row += 1;
        }
    }

    #[inline(always)]
    fn open_in_both<S: Simd>(simd: S, layers: &[Grid; 2], cells: [&[u8; WORD_BITS]; 2]) -> Word {
        let mut open = mask8x64::splat(simd, true);
        unrolled!(at in [0, 1] => {
            let (rule, cells) = (&layers[at].rule, u8x64::load_array_ref(simd, cells[at]));
            let matching = (cells & rule.ids.mask as u8).simd_eq(rule.ids.first as u8);
            open &= matching ^ mask8x64::splat(simd, !rule.matches_are_open);
        });
        open.to_bitmask()
    }

    #[inline(always)]
    fn keep(bytes: &mut [u8; 8], open: Word) {
        *bytes = (Word::from_le_bytes(*bytes) & open).to_le_bytes();
    }
}
