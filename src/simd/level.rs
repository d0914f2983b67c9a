//! Which back end runs.

use crate::Error;
#[cfg(vectors)]
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// A set of vector instructions. Every level gives the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum CpuLevel {
    /// Plain integers, on any CPU.
    Portable,
    /// SSE2, on x86 and x86-64.
    Sse2,
    /// AVX2 and the rest of x86-64-v3, as on Haswell and Zen.
    Avx2,
    /// AVX-512 as on Ice Lake and Zen 4, on x86-64.
    Avx512,
    /// NEON, on AArch64.
    Neon,
    /// 128-bit SIMD, on WebAssembly that is compiled with it.
    Simd128,
}

/// The level of the vectors that the target always has.
const BASE: CpuLevel = match () {
    () if !cfg!(vectors) => CpuLevel::Portable,
    () if cfg!(target_arch = "aarch64") => CpuLevel::Neon,
    () if cfg!(target_arch = "wasm32") => CpuLevel::Simd128,
    () => CpuLevel::Sse2,
};

/// A level that the CPU has, or `u8::MAX` before the first call. Racing threads detect the same
/// level, and it guards no other data, so relaxed ordering is enough.
#[cfg(vectors)]
static SELECTED: AtomicU8 = AtomicU8::new(if cfg!(avx) { u8::MAX } else { BASE as u8 });

impl CpuLevel {
    /// Every level, whether or not this CPU has it.
    pub const ALL: &[Self] =
        &[Self::Portable, Self::Sse2, Self::Avx2, Self::Avx512, Self::Neon, Self::Simd128];

    /// The level in use: the best that the CPU has, unless another was selected.
    #[inline]
    pub fn current() -> Self {
        #[cfg(vectors)]
        match SELECTED.load(Relaxed) {
            0 => return Self::Portable,
            #[cfg(avx)]
            2 => return Self::Avx2,
            #[cfg(avx)]
            3 => return Self::Avx512,
            #[cfg(avx)]
            u8::MAX => return Self::detect(),
            _ => {}
        }
        BASE
    }

    /// Makes the whole process use this level, to test it or to keep wide vectors off.
    ///
    /// # Errors
    /// [`Error::BadArgument`] if this CPU, or this build, does not have it.
    pub fn select(self) -> Result<(), Error> {
        if !self.is_available() {
            return Err(Error::BadArgument);
        }
        #[cfg(vectors)]
        SELECTED.store(self as u8, Relaxed);
        Ok(())
    }

    #[cfg(avx)]
    #[cold]
    fn detect() -> Self {
        let best = Self::ALL.iter().copied().rfind(|level| level.is_available()).unwrap_or(BASE);
        // A level that another thread has selected meanwhile must stay.
        let _ = SELECTED.compare_exchange(u8::MAX, best as u8, Relaxed, Relaxed);
        best
    }

    fn is_available(self) -> bool {
        match self {
            #[cfg(avx)]
            Self::Avx2 => super::x86::has_avx2(),
            #[cfg(avx)]
            Self::Avx512 => super::x86::has_avx2() && super::x86::has_avx512(),
            _ => self == Self::Portable || self == BASE,
        }
    }
}
