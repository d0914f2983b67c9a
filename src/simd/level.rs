//! Which back end runs.

use crate::Error;
#[cfg(vectors)]
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// A set of vector instructions. Every level gives the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CpuLevel {
    /// Plain integers, on any CPU.
    Portable,
    /// SSE2, on x86 and x86-64.
    Sse2,
    /// AVX2 with BMI1 and BMI2, on x86-64.
    Avx2,
    /// AVX-512 with VBMI and GFNI, as on Ice Lake and Zen 4, on x86-64.
    Avx512,
    /// NEON, on AArch64.
    Neon,
}

/// A level's index in [`CpuLevel::ALL`], or `u8::MAX` before the first call. Racing threads
/// detect the same level, and it guards no other data, so relaxed ordering is enough.
#[cfg(vectors)]
static SELECTED: AtomicU8 = AtomicU8::new(u8::MAX);

impl CpuLevel {
    /// Every level, whether or not this CPU has it.
    pub const ALL: &[Self] = &[Self::Portable, Self::Sse2, Self::Avx2, Self::Avx512, Self::Neon];

    /// The level in use: the best that the CPU has, unless another was selected.
    #[inline]
    pub fn current() -> Self {
        #[cfg(not(vectors))]
        return Self::Portable;
        #[cfg(vectors)]
        match SELECTED.load(Relaxed) {
            0 => Self::Portable,
            1 => Self::Sse2,
            2 => Self::Avx2,
            3 => Self::Avx512,
            4 => Self::Neon,
            _ => Self::detect(),
        }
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
    #[inline]
    pub(crate) fn includes_avx2(self) -> bool {
        matches!(self, Self::Avx2 | Self::Avx512)
    }

    /// The current level, or the one below it if that fills rows faster.
    #[cfg(vectors)]
    #[inline]
    pub(crate) fn for_fills() -> Self {
        match Self::current() {
            #[cfg(avx)]
            Self::Avx2 if !has_fast_bit_deposit() => Self::Sse2,
            level => level,
        }
    }

    /// The current level, or the best one below it whose vectors are no longer than `bytes`.
    #[inline]
    pub(crate) fn fitting(bytes: usize) -> Self {
        let longest = match bytes {
            ..16 => Self::Portable,
            16..32 if cfg!(avx) => Self::Sse2,
            32..64 if cfg!(avx) => Self::Avx2,
            _ => Self::Neon,
        };
        core::cmp::min_by_key(Self::current(), longest, |&level| level as u8)
    }

    #[cfg(vectors)]
    #[cold]
    fn detect() -> Self {
        let best = Self::ALL.iter().copied().rfind(|level| level.is_available());
        let best = best.unwrap_or(Self::Portable);
        // A level that another thread has selected meanwhile must stay.
        #[cfg(avx)]
        let _ = SELECTED.compare_exchange(u8::MAX, best as u8, Relaxed, Relaxed);
        best
    }

    fn is_available(self) -> bool {
        match self {
            Self::Portable => true,
            Self::Sse2 => cfg!(sse2),
            Self::Neon => cfg!(neon),
            #[cfg(avx)]
            Self::Avx2 => x86::has_avx2(),
            #[cfg(avx)]
            Self::Avx512 => x86::has_avx2() && x86::has_avx512(),
            #[cfg(not(avx))]
            Self::Avx2 | Self::Avx512 => false,
        }
    }
}

#[cfg(avx)]
pub(crate) use x86::has_fast_bit_deposit;

#[cfg(avx)]
mod x86 {
    use super::CpuLevel;
    use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

    // These list what the back ends' `enter` enables, and what the compiler takes that to imply.
    cpufeatures::new!(avx2, "avx2", "bmi1", "bmi2", "popcnt");
    cpufeatures::new!(
        avx512,
        "avx512f",
        "avx512bw",
        "avx512dq",
        "avx512vl",
        "avx512vbmi",
        "gfni",
        "fma"
    );

    pub(super) use {avx2::get as has_avx2, avx512::get as has_avx512};

    /// Whether the AVX2 back end may run, on a CPU where `pdep` and `pext` take a few cycles.
    /// AMD's families before Zen 3, and Hygon's among their numbers, take up to hundreds.
    #[inline]
    pub(crate) fn has_fast_bit_deposit() -> bool {
        static FAMILY: AtomicU32 = AtomicU32::new(0);

        #[cold]
        fn read_family() -> u32 {
            #[allow(unused_unsafe, reason = "safe in recent compilers, but not in the oldest")]
            // SAFETY: every x86-64 CPU has this leaf.
            let signature = unsafe { core::arch::x86_64::__cpuid(1) }.eax;
            let family = (signature >> 8 & 0xF) + (signature >> 20 & 0xFF);
            FAMILY.store(family, Relaxed);
            family
        }

        let family = || Some(FAMILY.load(Relaxed)).filter(|&f| f != 0).unwrap_or_else(read_family);
        CpuLevel::current().includes_avx2() && !(0x15..=0x18).contains(&family())
    }
}
