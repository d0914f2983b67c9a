//! The few operations that kernels need of a CPU, and the back ends that supply them.
//!
//! Kernels are safe code, generic over [`Simd`]. That is sound because a back end is named only
//! by [`dispatch!`] and [`dispatch_words!`], once the CPU is known to have its instructions.
//! A kernel must be `#[inline(always)]` all the way down to be compiled with them.

/// Defines methods whose bodies are vector instructions, which are unsafe to call only because
/// a CPU might lack them.
#[cfg(vectors)]
macro_rules! instructions {
    ($($(#[$doc:meta])* $visibility:vis fn $name:ident($($params:tt)*) $(-> $output:ty)? $body:block)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        #[allow(unused_unsafe, reason = "some only call others")]
        $visibility fn $name($($params)*) $(-> $output)? {
            // SAFETY: a back end's code runs only on a CPU that has its instructions.
            unsafe { $body }
        }
    )*};
}

#[cfg(vectors)]
mod bytes;
mod level;
mod portable;
#[cfg(vectors)]
mod square;

#[cfg(avx)]
mod avx2;
#[cfg(avx)]
mod avx512;
#[cfg(neon)]
mod neon;
#[cfg(sse2)]
mod sse2;

#[cfg(vectors)]
pub(crate) use bytes::{Bytes, Pair, Part};
pub use level::CpuLevel;
pub(crate) use portable::Portable;
#[cfg(vectors)]
pub(crate) use square::{Bitwise, Rows, Square};

#[cfg(neon)]
pub(crate) use neon::{Neon, U8x16};
#[cfg(sse2)]
pub(crate) use sse2::{Sse2, U8x16};
#[cfg(avx)]
pub(crate) use {
    avx2::Avx2, avx2::U8x32, avx512::Avx512, avx512::U8x64, level::has_fast_bit_deposit,
};

use crate::bits::{self, WORD_BITS, Word};

/// Whether the target has any back end but the portable one. Those without are often
/// microcontrollers, where paths that trade stack or flash for speed are left out.
pub(crate) const HAS_VECTORS: bool = cfg!(vectors);

/// A back end.
pub(crate) trait Simd: Sized {
    /// How many bytes [`Self::equal`] reads.
    #[cfg_attr(not(vectors), expect(dead_code))]
    const BYTES: usize;

    /// The back end for fewer bytes than that.
    #[cfg(vectors)]
    type Narrower: Simd;
    type Span: Span;
    type Residues: Residues;
    type Digits: Digits;

    /// Runs `kernel` in a function of its own, compiled with this back end's instructions.
    #[cfg_attr(vectors, inline(never))]
    #[cfg_attr(not(vectors), inline(always))]
    fn enter<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    /// A bit for each cell of `WIDTH` bytes, set where `cell & mask == value`.
    ///
    /// # Safety
    /// [`Self::BYTES`] bytes at `cells` must be readable and initialised.
    unsafe fn equal<const WIDTH: usize>(cells: *const u8, mask: u32, value: u32) -> Word;

    /// The same for `count` cells of one byte, from 1 to a word's worth.
    ///
    /// # Safety
    /// Those bytes must be readable and initialised. No others are read.
    #[cfg(vectors)]
    #[inline(always)]
    unsafe fn equal_bytes(cells: *const u8, count: usize, mask: u32, value: u32) -> Word {
        // SAFETY: each load lies within the cells. The last overlaps the one before it.
        unsafe {
            let Some(last) = count.checked_sub(Self::BYTES) else {
                if Self::BYTES > bits::WORD_BYTES {
                    return Self::Narrower::equal_bytes(cells, count, mask, value);
                }
                let is_equal = |at| Word::from(u32::from(*cells.add(at)) & mask == value);
                return (0..count).rfold(0, |word, at| word << 1 | is_equal(at));
            };
            let mut word = Self::equal::<1>(cells.add(last), mask, value) << last;
            for at in (0..WORD_BITS / Self::BYTES - 1).map(|group| group * Self::BYTES) {
                if at < last {
                    word |= Self::equal::<1>(cells.add(at), mask, value) << at;
                }
            }
            word
        }
    }

    /// How many cells [`Self::in_set`] takes, or 0 if the CPU has no table lookup.
    #[cfg(vectors)]
    const SET_CELLS: usize = 0;

    /// A bit for each cell of `WIDTH` bytes, set where bit `cell & mask` of `set` is. The set has
    /// fewer than 16 pages.
    ///
    /// # Safety
    /// [`Self::SET_CELLS`] cells at `cells` must be readable and initialised.
    #[cfg(vectors)]
    unsafe fn in_set<const WIDTH: usize>(_cells: *const u8, _mask: u32, _set: &[[u8; 16]]) -> Word {
        0
    }

    /// Bit `col` of each of up to a word's worth of `rows`.
    #[inline(always)]
    fn column(rows: &[Word], col: usize) -> Word {
        rows.iter()
            .take(WORD_BITS)
            .enumerate()
            .fold(0, |column, (row, word)| column | (word >> col & 1) << row)
    }

    /// The runs of `open` cells that hold a seed. `left` has the open cells that are not seeds.
    #[inline(always)]
    fn fill_runs(open: Word, left: Word) -> Word {
        let seeds = open ^ left;
        bits::fill_up(open, seeds) | bits::fill_down(open, seeds)
    }
}

/// One or more words of a row, treated as a single long integer.
///
/// # Safety
/// The type must have the layout of an array of [`Word`], and be valid for any bits.
pub(crate) unsafe trait Span: Copy {
    const WORDS: usize = size_of::<Self>() / size_of::<Word>();

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// As [`bits::fill_up`]. `carry` says whether the cell before the span is reached, and is
    /// updated to say so of the span's last cell.
    fn fill_up(open: Self, seeds: Self, carry: &mut bool) -> Self;
    /// The same cells as [`Self::fill_down`] takes them, or back again. Carries only run upward, so
    /// vectors are reversed.
    fn turned(self) -> Self;
    /// The mirror image of [`Self::fill_up`], on turned spans.
    #[inline(always)]
    fn fill_down(open: Self, seeds: Self, carry: &mut bool) -> Self {
        Self::fill_up(open, seeds, carry)
    }

    /// The whole spans in `words`.
    #[inline(always)]
    fn cut(words: &mut [Word]) -> &mut [Unaligned<Self>] {
        let len = words.len() / Self::WORDS;
        // SAFETY: the implementer promises the layout, and `Unaligned` is no more aligned than a word.
        unsafe { core::slice::from_raw_parts_mut(words.as_mut_ptr().cast(), len) }
    }

    /// The words of `spans`.
    #[cfg(vectors)]
    #[inline(always)]
    fn join(spans: &mut [Unaligned<Self>]) -> &mut [Word] {
        let len = spans.len() * Self::WORDS;
        // SAFETY: the implementer promises the layout, and `Unaligned` is as aligned as a word.
        unsafe { core::slice::from_raw_parts_mut(spans.as_mut_ptr().cast(), len) }
    }

    #[cfg(vectors)]
    #[inline(always)]
    fn is_zero(self) -> bool {
        Self::join(&mut [Unaligned(self)]).iter().fold(0, |any, word| any | word) == 0
    }
}

/// Eight words side by side, each a row of its own.
#[cfg(avx)]
pub(crate) trait Words: Span {
    fn zero() -> Self;
    /// The first of `words`, with zeros for any that it lacks.
    fn load(words: &[Word]) -> Self;
    /// Stores the lanes that `words` has room for.
    fn store(self, words: &mut [Word]);
    /// Swaps vectors and lanes.
    fn transposed(vectors: [Self; 8]) -> [Self; 8];
    fn xor(self, other: Self) -> Self;
    fn is_empty(self) -> bool;
    /// Moves each word up by 1, 2 or 4 lanes, or down if that is negative. Zeros come in.
    fn shift_lanes(self, by: i32) -> Self;
    /// Reverses the bits of each word.
    fn mirrored(self) -> Self;
    /// [`bits::fill_up`] for each word.
    fn fill_each(open: Self, seeds: Self) -> Self;
}

/// A span that is aligned only as a word is.
#[derive(Clone, Copy)]
#[repr(C, packed(8))]
pub(crate) struct Unaligned<T>(pub T);

/// A vector of counts, a lane to a row.
///
/// # Safety
/// The type must have the layout of an array of `Lane`, and be valid for any bits.
pub(crate) unsafe trait Lanes: Copy + 'static {
    type Lane: Copy + PartialEq + core::ops::BitOr<Output = Self::Lane> + From<u32> + 'static;
    const ZERO: Self::Lane;
    const LANES: usize = size_of::<Self>() / size_of::<Self::Lane>();

    fn splat(value: Self::Lane) -> Self;
    /// Drops the low `bits` of lanes that hold 32, and readies the next 16 for [`Self::keep`].
    fn skip(self, bits: u32) -> Self;
    /// Zeroes each lane unless the same lane of `open` has `bit` set.
    fn keep(self, open: Self, bit: u32) -> Self;
    /// Moves each lane down by one, with `top` in the highest.
    fn shift_in(self, top: Self::Lane) -> Self;

    #[inline(always)]
    fn as_lanes(vectors: &mut [Self]) -> &mut [Self::Lane] {
        let len = vectors.len() * Self::LANES;
        // SAFETY: this is what the trait's implementer promises.
        unsafe { core::slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), len) }
    }
}

/// Counts modulo a 32-bit number.
pub(crate) trait Residues: Lanes<Lane = u32> {
    /// `self - other`, plus `modulus` where that is negative.
    fn sub_mod(self, other: Self, modulus: Self) -> Self;

    /// Whether [`Self::sub_small_mod`] is any quicker.
    const HAS_SMALL_MOD: bool = false;

    /// The same, for a modulus of 2^31 or less.
    #[inline(always)]
    fn sub_small_mod(self, other: Self, modulus: Self) -> Self {
        self.sub_mod(other, modulus)
    }
}

/// The bits of a digit that stay when its carry leaves. The rest is room to add without carrying.
pub(crate) const DIGIT_BITS: u32 = 48;
pub(crate) const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;

/// One digit of some long counts.
pub(crate) trait Digits: Lanes<Lane = u64> {
    fn add(self, other: Self) -> Self;
    /// The low [`DIGIT_BITS`] of each lane, and the carry above them.
    fn split(self) -> (Self, Self);
    /// For a carry with no digit to go to: `self | carry << 16`. As the second digit, that keeps
    /// the count at 2^64 or more.
    fn saturate(self, carry: Self) -> Self;
}

/// Fills 32 bits with copies of a cell of `WIDTH` bytes.
#[cfg(vectors)]
#[inline(always)]
const fn repeat<const WIDTH: usize>(cell: u32) -> u32 {
    cell * (u32::MAX / (u32::MAX >> (32 - 8 * WIDTH)))
}

/// Given which lanes of a long addition carry out and which would pass a carry on, finds which
/// take one in: one short addition stands for the long one.
#[cfg(avx)]
#[inline(always)]
fn lanes_carried_into(lanes: usize, generate: u32, propagate: u32, carry: &mut bool) -> u32 {
    let sum = (generate << 1 | u32::from(*carry)) + propagate;
    *carry = sum >> lanes != 0;
    sum ^ propagate
}

/// Evaluates `$kernel` with `$S` as the back end of `$level`, which the CPU must have.
macro_rules! dispatch {
    ($level:expr, $S:ident => $kernel:expr) => {
        match $level {
            #[cfg(avx)]
            $crate::CpuLevel::Avx512 => $crate::simd::enter!(Avx512, $S => $kernel),
            #[cfg(avx)]
            $crate::CpuLevel::Avx2 => $crate::simd::enter!(Avx2, $S => $kernel),
            #[cfg(sse2)]
            $crate::CpuLevel::Sse2 => $crate::simd::enter!(Sse2, $S => $kernel),
            #[cfg(neon)]
            $crate::CpuLevel::Neon => $crate::simd::enter!(Neon, $S => $kernel),
            _ => $crate::simd::enter!(Portable, $S => $kernel),
        }
    };
}

/// As [`dispatch!`], for kernels that work a word at a time. They gain only from the instructions
/// that came with AVX2, so two copies serve every level. One that calls [`Simd::fill_runs`] says so.
macro_rules! dispatch_words {
    ($S:ident => $kernel:expr) => {
        $crate::simd::dispatch_words!(if $crate::CpuLevel::current().includes_avx2(), $S => $kernel)
    };
    (with fills, $S:ident => $kernel:expr) => {
        $crate::simd::dispatch_words!(if $crate::simd::has_fast_bit_deposit(), $S => $kernel)
    };
    (if $use_avx2:expr, $S:ident => $kernel:expr) => {
        match () {
            #[cfg(avx)]
            () if $use_avx2 => $crate::simd::enter!(Avx2, $S => $kernel),
            () => $crate::simd::enter!(Portable, $S => $kernel),
        }
    };
}

/// Evaluates `$kernel` with `$V` as 64 bytes of the current level's vectors, or of the target's own,
/// and `$S` as the back end to enter for them.
#[cfg(vectors)]
macro_rules! dispatch_bytes {
    ($S:ident, $V:ident => $kernel:expr) => {{
        use $crate::simd::{self, enter};
        match $crate::CpuLevel::current() {
            #[cfg(avx)]
            $crate::CpuLevel::Avx512 => {
                type $V = simd::U8x64;
                enter!(Avx512, $S => $kernel)
            }
            #[cfg(avx)]
            $crate::CpuLevel::Avx2 => {
                type $V = simd::Pair<simd::U8x32>;
                enter!(Avx2, $S => $kernel)
            }
            _ => {
                type $V = simd::Pair<simd::Pair<simd::U8x16>>;
                enter!(Portable, $S => $kernel)
            }
        }
    }};
}

#[cfg(vectors)]
pub(crate) use dispatch_bytes;

macro_rules! enter {
    ($back_end:ident, $S:ident => $kernel:expr) => {{
        type $S = $crate::simd::$back_end;
        <$S as $crate::simd::Simd>::enter(
            #[inline(always)]
            || $kernel,
        )
    }};
}

/// Evaluates `$kernel` in a stack frame of its own, with the back end that the caller is in.
macro_rules! in_own_frame {
    ($S:ident => $kernel:expr) => {
        $crate::simd::reenter::<$S, _>(
            #[inline(always)]
            || $kernel,
        )
    };
}

/// The compiler merges functions that have the same instructions, whatever they are marked. This
/// one has none.
#[inline(never)]
pub(crate) fn reenter<S: Simd, R>(kernel: impl FnOnce() -> R) -> R {
    S::enter(kernel)
}

/// Repeats a statement for each value, which the compiler then sees as a constant.
macro_rules! unrolled {
    ($name:ident in [$($value:expr),*] => $body:expr) => {{
        $({
            let $name = $value;
            $body;
        })*
    }};
}

pub(crate) use {dispatch, dispatch_words, enter, in_own_frame, unrolled};
