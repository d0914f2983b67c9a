//! The CPU level.

use super::args::status;
use super::gp_status;
use crate::{CpuLevel, Error};

/// Plain integers.
pub const GP_CPU_PORTABLE: u32 = 0;
/// SSE2.
pub const GP_CPU_SSE2: u32 = 1;
/// AVX2, and the rest of x86-64-v3.
pub const GP_CPU_AVX2: u32 = 2;
/// AVX-512, as on Ice Lake and Zen 4.
pub const GP_CPU_AVX512: u32 = 3;
/// NEON, on AArch64.
pub const GP_CPU_NEON: u32 = 4;
/// WebAssembly's SIMD.
pub const GP_CPU_SIMD128: u32 = 5;

/// The GP_CPU_ level in use: the best that the CPU has, unless another was set.
#[unsafe(no_mangle)]
pub extern "C" fn gp_cpu_level() -> u32 {
    CpuLevel::current() as u32
}

/// Makes the whole process use a level, to test it or to keep wide vectors off. Every level gives
/// the same answers. GP_ERR_BAD_ARGUMENT if this CPU does not have it.
#[unsafe(no_mangle)]
pub extern "C" fn gp_set_cpu_level(level: u32) -> gp_status {
    status(|| Ok(CpuLevel::ALL.get(level as usize).ok_or(Error::BadArgument)?.select()?))
}
