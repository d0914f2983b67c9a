//! What kernels need of a CPU, and the tokens that prove it is there.
//!
//! A token is made only here, once the CPU is known to have its instructions, so kernels are safe
//! code. Those that need only a few operations are generic over [`Cpu`], and the rest over
//! `fearless_simd`'s `Simd`. Either must be `#[inline(always)]` all the way down from [`dispatch!`]
//! to be compiled with the token's instructions.

mod level;
mod portable;
#[cfg(all(test, vectors))]
mod tests;
#[cfg(vectors)]
mod vectors;
#[cfg(avx)]
mod x86;

pub use level::CpuLevel;
pub(crate) use portable::Portable;
#[cfg(vectors)]
pub(crate) use vectors::{
    BitSet, entries, is_zero, keep_where_bit, sum_bytes, swap_vectors_and_lanes, zip_blocks,
};

use crate::bits::{self, WORD_BITS, Word};

#[cfg(all(vectors, target_arch = "aarch64"))]
use fearless_simd::Neon as Base;
#[cfg(all(vectors, any(target_arch = "x86", target_arch = "x86_64")))]
use fearless_simd::Sse2 as Base;
#[cfg(all(vectors, target_arch = "wasm32"))]
use fearless_simd::WasmSimd128 as Base;
#[cfg(avx)]
use fearless_simd::{Avx2, Avx512};

/// The ids from `first` to `span` past it, wrapping at a cell's width. An id is `cell & mask`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IdRange {
    pub mask: u32,
    pub first: u32,
    pub span: u32,
    /// The bits that a cell has.
    pub ones: u32,
}

impl IdRange {
    #[inline(always)]
    pub const fn contains(&self, cell: u32) -> bool {
        (cell & self.mask).wrapping_sub(self.first) & self.ones <= self.span
    }
}

/// The operations on words of cells that some CPUs do faster. The defaults are their scalar twins.
pub(crate) trait Cpu: Copy {
    /// Runs `kernel` in a function of its own, compiled with this CPU's instructions.
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R;

    /// A bit for each of up to a word of `cells`, set where its id is in the range.
    fn in_range<const WIDTH: usize>(self, cells: &[[u8; WIDTH]], ids: IdRange) -> Word;

    /// For each bit of a byte, a word of that bit of every one of `bytes`.
    fn planes(self, bytes: &[u8; WORD_BITS]) -> [Word; 8];

    /// Bit `col` of each of up to a word of `rows`.
    #[inline(always)]
    fn column(self, rows: &[Word], col: usize) -> Word {
        let rows = rows.iter().take(WORD_BITS).enumerate();
        rows.fold(0, |column, (row, word)| column | (word >> col & 1) << row)
    }

    /// The runs of `open` cells that hold a seed. `left` has the open cells that are not seeds.
    #[inline(always)]
    fn fill_runs(self, open: Word, left: Word) -> Word {
        let seeds = open ^ left;
        bits::fill_up(open, seeds) | bits::fill_down(open, seeds)
    }

    /// Mirrors a square of bits about its diagonal.
    #[inline(always)]
    fn transpose(self, square: &mut [Word; WORD_BITS]) {
        bits::transpose(square);
    }
}

/// A back end that this CPU has.
#[derive(Clone, Copy)]
pub(crate) enum Token {
    Portable,
    /// The 128-bit vectors that the target always has.
    #[cfg(vectors)]
    Base(Base),
    #[cfg(avx)]
    Avx2(Avx2),
    #[cfg(avx)]
    Avx512(Avx512),
}

impl Token {
    #[inline]
    pub fn current() -> Self {
        #[cfg(vectors)]
        #[allow(unused_unsafe, reason = "WebAssembly's token is safe to make")]
        // SAFETY: the current level is one that the CPU has, and the target always has the base.
        unsafe {
            match CpuLevel::current() {
                CpuLevel::Portable => {}
                #[cfg(avx)]
                CpuLevel::Avx2 => return Self::Avx2(Avx2::assume_supported()),
                #[cfg(avx)]
                CpuLevel::Avx512 => return Self::Avx512(Avx512::assume_supported()),
                _ => return Self::Base(Base::assume_supported()),
            }
        }
        Self::Portable
    }

    /// The length of its vectors, or 0.
    #[cfg(vectors)]
    #[inline]
    pub fn bytes(self) -> usize {
        match self {
            Self::Portable => 0,
            Self::Base(_) => 16,
            #[cfg(avx)]
            Self::Avx2(_) => 32,
            #[cfg(avx)]
            Self::Avx512(_) => 64,
        }
    }

    /// The best back end up to this one whose vectors are no longer than `bytes`, or than the base.
    #[inline]
    pub fn at_most(self, bytes: usize) -> Self {
        #[cfg(avx)]
        // SAFETY: each level has those below it.
        unsafe {
            match (self, bytes) {
                (Self::Avx512(_), 32..64) => return Self::Avx2(Avx2::assume_supported()),
                (Self::Avx2(_) | Self::Avx512(_), ..32) => {
                    return Self::Base(Base::assume_supported());
                }
                _ => {}
            }
        }
        let _ = bytes;
        self
    }

    /// The current back end, unless plain integers do [`Cpu::fill_runs`] faster.
    #[inline]
    pub fn for_fills() -> Self {
        match Self::current() {
            #[cfg(avx)]
            Self::Avx2(_) if !x86::has_fast_bit_deposit() => Self::Portable,
            token => token,
        }
    }
}

/// Evaluates `$kernel` with `$cpu` as the token's own back end.
///
/// With `else`, the kernel needs vectors, and the other expression serves plain integers. With
/// `words`, the kernel gains only from the bit instructions that came with AVX2, so two copies of
/// it serve every level.
macro_rules! dispatch {
    (words $token:expr, $cpu:ident => $kernel:expr) => {
        match $crate::simd::Token::at_most($token, 32) {
            #[cfg(avx)]
            $crate::simd::Token::Avx2($cpu) => $crate::simd::dispatch!(enter $cpu => $kernel),
            _ => $crate::simd::dispatch!(portable $cpu => $kernel),
        }
    };
    (enter $cpu:ident => $kernel:expr) => {
        $crate::simd::Cpu::enter($cpu, #[inline(always)] || $kernel)
    };
    (portable $cpu:ident => $kernel:expr) => {{
        let $cpu = $crate::simd::Portable;
        $crate::simd::dispatch!(enter $cpu => $kernel)
    }};
    ($token:expr, $cpu:ident => $kernel:expr) => {
        $crate::simd::dispatch!($token, $cpu => $kernel, else $crate::simd::dispatch!(portable $cpu => $kernel))
    };
    ($token:expr, $cpu:ident => $kernel:expr, else $scalar:expr) => {
        match $token {
            #[cfg(avx)]
            $crate::simd::Token::Avx512($cpu) => $crate::simd::dispatch!(enter $cpu => $kernel),
            #[cfg(avx)]
            $crate::simd::Token::Avx2($cpu) => $crate::simd::dispatch!(enter $cpu => $kernel),
            #[cfg(vectors)]
            $crate::simd::Token::Base($cpu) => $crate::simd::dispatch!(enter $cpu => $kernel),
            $crate::simd::Token::Portable => $scalar,
        }
    };
}

pub(crate) use dispatch;
