//! Plain integers, with the bytes of a word as lanes.

use super::{Cpu, IdRange};
use crate::bits::{WORD_BITS, WORD_BYTES, Word};

/// The token that every CPU has.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

const EACH_BYTE: Word = Word::MAX / 0xFF;

impl Cpu for Portable {
    #[cfg_attr(small, inline(always))]
    #[cfg_attr(not(small), inline(never))]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn in_range<const WIDTH: usize>(self, cells: &[[u8; WIDTH]], ids: IdRange) -> Word {
        let in_words = if WIDTH == 1 && ids.span == 0 { cells.len() / WORD_BYTES } else { 0 };
        let (groups, rest) = cells.split_at(in_words * WORD_BYTES);
        let rest = rest.iter().rfold(0, |word: Word, cell| {
            let cell = match *cell.as_slice() {
                [a, b, c, d] => u32::from_ne_bytes([a, b, c, d]),
                [a, b] => u16::from_ne_bytes([a, b]).into(),
                _ => cell[0].into(),
            };
            word << 1 | Word::from(ids.contains(cell))
        });
        let splat = |byte: u32| EACH_BYTE * Word::from(byte as u8);
        let (mask, first) = (splat(ids.mask), splat(ids.first));
        // SAFETY: any bytes make a word.
        let aligned = unsafe { groups.as_flattened().align_to::<Word>() };
        if let (true, ([], groups, [])) = (crate::TINY, aligned) {
            let groups = groups.iter().map(|&group| Word::from_le(group));
            return groups.rfold(rest, |word, group| append(word, group & mask ^ first));
        }
        let groups = groups.as_flattened().as_chunks().0.iter();
        groups.rfold(rest, |word, &group| append(word, Word::from_le_bytes(group) & mask ^ first))
    }

    #[inline(always)]
    fn planes(self, bytes: &[u8; WORD_BITS]) -> [Word; 8] {
        core::array::from_fn(
            #[inline(always)]
            |bit| {
                let groups = bytes.as_chunks().0.iter();
                groups.rfold(0, |plane, &group| {
                    plane << WORD_BYTES | gather_top_bits(Word::from_le_bytes(group) << (7 - bit))
                })
            },
        )
    }
}

/// Moves `word` up, and puts below it a bit for each of `bytes`, set where that is zero.
#[inline(always)]
fn append(word: Word, bytes: Word) -> Word {
    let low = EACH_BYTE * 0x7F;
    word << WORD_BYTES | gather_top_bits(!(((bytes & low) + low) | bytes))
}

/// The top bit of each byte, side by side. A product brings them together at the top of the word.
#[inline(always)]
fn gather_top_bits(bytes: Word) -> Word {
    const GATHER: Word = 0x0002_0408_1020_4081_u64 as Word & Word::MAX >> 8;
    (bytes & (EACH_BYTE << 7)).wrapping_mul(GATHER) >> (WORD_BITS - WORD_BYTES)
}
