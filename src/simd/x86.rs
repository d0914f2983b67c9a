//! Detecting x86-64's wider vectors, and the few of their instructions that `fearless_simd` lacks.

use super::{IdRange, swap_vectors_and_lanes};
use crate::bits::{WORD_BITS, Word};
use core::arch::x86_64::*;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use fearless_simd::{Level, kernel, prelude::*, u8x16, u8x32, u8x64, u64x8};

// These are the features that the tokens enable.
cpufeatures::new!(
    avx2,
    "avx2",
    "bmi1",
    "bmi2",
    "cmpxchg16b",
    "f16c",
    "fma",
    "lzcnt",
    "movbe",
    "popcnt",
    "xsave"
);
#[rustfmt::skip]
cpufeatures::new!(
    avx512, "adx", "aes", "avx512bitalg", "avx512bw", "avx512cd", "avx512dq", "avx512f", "avx512ifma",
    "avx512vbmi", "avx512vbmi2", "avx512vl", "avx512vnni", "avx512vpopcntdq", "gfni", "pclmulqdq",
    "rdrand", "rdseed", "sha", "vaes", "vpclmulqdq", "xsavec", "xsaveopt", "xsaves"
);

pub(super) use {avx2::get as has_avx2, avx512::get as has_avx512};

/// Whether `pdep` and `pext` take a few cycles. On AMD's families before Zen 3, and Hygon's among
/// their numbers, they take up to hundreds.
#[inline]
pub(super) fn has_fast_bit_deposit() -> bool {
    static FAMILY: AtomicU32 = AtomicU32::new(0);

    #[cold]
    fn read_family() -> u32 {
        let signature = __cpuid(1).eax;
        let family = (signature >> 8 & 0xF) + (signature >> 20 & 0xFF);
        FAMILY.store(family, Relaxed);
        family
    }

    let family = Some(FAMILY.load(Relaxed)).filter(|&family| family != 0);
    !(0x15..=0x18).contains(&family.unwrap_or_else(read_family))
}

kernel!(
    #[inline(always)]
    pub(super) fn fill_runs(_avx2: Avx2, open: Word, left: Word) -> Word {
        // A carry from a run's first cell clears its last only if no seed stops it. Moved back to
        // the first cell, that bit clears the whole run.
        let (firsts, lasts) = (open & !(open << 1), open & !(open >> 1));
        let unseeded_runs = _pext_u64(left & !left.wrapping_add(firsts), lasts);
        open & open.wrapping_add(_pdep_u64(unseeded_runs, firsts))
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn few_bytes_in_range(avx512: Avx512, bytes: &[u8], ids: IdRange) -> Word {
        let wanted = _bzhi_u64(Word::MAX, bytes.len().min(WORD_BITS) as u32);
        // SAFETY: a masked load touches only the wanted bytes, which are those of the slice.
        let loaded = unsafe { _mm512_maskz_loadu_epi8(wanted, bytes.as_ptr().cast()) };
        let cells = u8x64::simd_from(avx512, loaded);
        ((cells & ids.mask as u8) - ids.first as u8).simd_le(ids.span as u8).to_bitmask() & wanted
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn look_up(avx2: Avx2, table: [u8; 16], indices: [u8; 32]) -> [u8; 32] {
        let table = u8x32::block_splat(u8x16::load_array(avx2, table));
        // Only an index below 16 stays below 128, and any other looks up zero.
        let indices = u8x32::load_array(avx2, indices).saturating_add(0x70);
        u8x32::simd_from(avx2, _mm256_shuffle_epi8(table.into(), indices.into())).into()
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn is_zero(avx2: Avx2, bytes: [u8; 32]) -> bool {
        let bytes = u8x32::load_array(avx2, bytes).into();
        _mm256_testz_si256(bytes, bytes) != 0
    }
);

kernel!(
    /// Zeroes each 32 bits of `values` where those of `flags` are zero. No flags may be negative.
    #[inline(always)]
    pub(super) fn keep_flagged(avx2: Avx2, values: [u8; 32], flags: [u8; 32]) -> [u8; 32] {
        let (values, flags) = (u8x32::load_array(avx2, values), u8x32::load_array(avx2, flags));
        u8x32::simd_from(avx2, _mm256_sign_epi32(values.into(), flags.into())).into()
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn transpose(avx512: Avx512, square: &mut [Word; WORD_BITS]) {
        // Each vector is eight rows. Gather each 8×8 square into a lane, last row first, and have
        // an affine map mirror it. Then swap vectors and lanes, and spread the squares out again.
        let to_lanes = u8x64::from_fn(avx512, |at| (7 - at as u8 % 8) * 8 + at as u8 / 8);
        let to_rows = u8x64::from_fn(avx512, |at| at as u8 % 8 * 8 + at as u8 / 8);
        let identity = _mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64);
        let (bands, mut vectors) = (square.as_chunks_mut::<8>().0, [u64x8::splat(avx512, 0); 8]);
        for (vector, band) in vectors.iter_mut().zip(&*bands) {
            let squares = u64x8::load_array_ref(avx512, band).swizzle_dyn(to_lanes);
            *vector =
                _mm512_gf2p8affine_epi64_epi8::<0>(identity, squares.into()).simd_into(avx512);
        }
        for (vector, band) in swap_vectors_and_lanes(vectors).into_iter().zip(bands) {
            vector.swizzle_dyn(to_rows).store_array(band);
        }
    }
);

/// Evaluates, on native vectors of bytes, whichever intrinsic has their length.
macro_rules! at_native_length {
    ($simd:expr, $short:ident, $long:ident, $longest:ident, ($($vector:expr),*)) => {
        match $simd.level() {
            Level::Avx512(token) => at_native_length!($simd, token, u8x64, $longest, $($vector),*),
            Level::Avx2(token) => at_native_length!($simd, token, u8x32, $long, $($vector),*),
            Level::Sse2(token) => at_native_length!($simd, token, u8x16, $short, $($vector),*),
            _ => return None,
        }
    };
    ($simd:expr, $token:ident, $bytes:ident, $intrinsic:ident, $($vector:expr),*) => {{
        // SAFETY: the token proves that the CPU has the instruction.
        let result = unsafe { $intrinsic($($bytes::from_slice($token, $vector.as_slice()).into()),*) };
        S::u8s::from_slice($simd, $bytes::simd_from($token, result).as_slice())
    }};
}

/// The sum of each eight bytes, in the first two of them.
#[inline(always)]
pub(super) fn sum_eights<S: Simd>(simd: S, bytes: S::u8s) -> Option<S::u8s> {
    let zero = S::u8s::splat(simd, 0);
    Some(at_native_length!(simd, _mm_sad_epu8, _mm256_sad_epu8, _mm512_sad_epu8, (bytes, zero)))
}

#[inline(always)]
pub(super) fn zip_blocks<S: Simd>(simd: S, one: S::u8s, other: S::u8s) -> Option<(S::u8s, S::u8s)> {
    Some((
        at_native_length!(
            simd,
            _mm_unpacklo_epi8,
            _mm256_unpacklo_epi8,
            _mm512_unpacklo_epi8,
            (one, other)
        ),
        at_native_length!(
            simd,
            _mm_unpackhi_epi8,
            _mm256_unpackhi_epi8,
            _mm512_unpackhi_epi8,
            (one, other)
        ),
    ))
}
