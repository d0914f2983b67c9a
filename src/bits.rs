//! Words of cells. Bit `i` of a word is the `i`-th cell from its first, and a set bit is open.

#[cfg(not(small))]
pub(crate) type Word = u64;
#[cfg(small)]
pub(crate) type Word = u32;

pub(crate) const WORD_BITS: usize = Word::BITS as usize;
pub(crate) const TOP_BIT: Word = 1 << (WORD_BITS - 1);
pub(crate) const WORD_BYTES: usize = size_of::<Word>();

/// How many groups a side's `cells` make. No side is near overflowing, so this is shorter than `div_ceil`.
#[inline(always)]
#[expect(clippy::manual_div_ceil)]
pub(crate) const fn groups(cells: u32, group: u32) -> u32 {
    (cells + group - 1) / group
}

/// A word whose first `count` bits are set, for `count` in `1..=WORD_BITS`.
#[inline(always)]
pub(crate) const fn first_bits(count: usize) -> Word {
    Word::MAX >> (WORD_BITS - count)
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: Word) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let position = core::num::NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(position as usize)
    })
}

/// Moves every cell by `cols`, which is -1, 0 or 1. Cells that leave the word are dropped.
#[inline(always)]
pub(crate) const fn shift(cells: Word, cols: i32) -> Word {
    match cols {
        1 => cells << 1,
        -1 => cells >> 1,
        _ => cells,
    }
}

/// Spreads `seeds`, which must be open, to the high ends of their runs of `open` cells: adding a
/// seed to its run sends a carry along it.
#[inline(always)]
pub(crate) const fn fill_up(open: Word, seeds: Word) -> Word {
    open & !open.wrapping_add(seeds) | seeds
}

/// Spreads `seeds` down through the `open` cells below them.
#[inline(always)]
#[expect(unused_assignments, reason = "the last step narrows `open` like the others")]
pub(crate) const fn fill_down(mut open: Word, mut seeds: Word) -> Word {
    if cfg!(any(target_arch = "aarch64", all(target_arch = "arm", target_has_atomic = "32"))) {
        // These cores reverse a word in one instruction.
        return fill_up((open | seeds).reverse_bits(), seeds.reverse_bits()).reverse_bits();
    }
    unrolled!(reach in [1, 2, 4, 8, 16, 32] => if reach < WORD_BITS {
        seeds |= seeds >> reach & open;
        open &= open >> reach;
    });
    seeds
}

/// Takes every step from `cells` to the next cell that `can_step` allows, and on from there.
#[inline(always)]
pub(crate) const fn slide_up(can_step: Word, cells: Word) -> Word {
    can_step.wrapping_add(cells & can_step) ^ can_step | cells
}

/// The mirror image of [`slide_up`].
#[inline(always)]
pub(crate) const fn slide_down(can_step: Word, cells: Word) -> Word {
    fill_down(can_step >> 1, cells)
}

/// The last cell of each run of `open` cells that lies wholly in `left`. A carry from a run's first
/// cell gets there only if no cell on the way is missing.
#[inline(always)]
pub(crate) const fn unseeded_runs(open: Word, left: Word) -> Word {
    left & !left.wrapping_add(open & !(open << 1)) & !(open >> 1)
}

/// Mirrors a square of bits about its diagonal, by swapping ever smaller quarters.
#[inline(always)]
pub(crate) fn transpose(square: &mut [Word; WORD_BITS]) {
    #[inline(always)]
    fn swap_quarters(square: &mut [Word; WORD_BITS], side: usize, low_halves: &mut Word) {
        *low_halves ^= *low_halves << side;
        let mut rest = &mut square[..];
        while let (Some(upper), Some(lower)) =
            (rest.split_off_mut(..side), rest.split_off_mut(..side))
        {
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> side ^ *lower) & *low_halves;
                *upper ^= differing << side;
                *lower ^= differing;
            }
        }
    }
    let low_halves = &mut { Word::MAX };
    if crate::SMALL {
        (0..WORD_BITS.ilog2())
            .rev()
            .for_each(|level| swap_quarters(square, 1 << level, low_halves));
    } else {
        unrolled!(side in [32, 16, 8, 4, 2, 1] => swap_quarters(square, side, low_halves));
    }
}

/// How many cells the words hold.
#[inline(always)]
pub(crate) fn count(words: &[Word]) -> u32 {
    // Without an instruction for it, counting costs far more than a test.
    words.iter().filter(|&&word| !crate::SMALL || word != 0).map(|word| word.count_ones()).sum()
}
