/* Names the Rust target that goes with the C compiler, and the flags, that compile this file.
 * CMake reads the name from the object, and make from the preprocessor's output. */

#if defined __x86_64__ && !defined __ILP32__ || defined _M_X64 && !defined _M_ARM64EC
#  define CPU "x86_64"
#elif defined __i386__ || defined _M_IX86
#  define CPU "i686"
#elif defined __AARCH64EL__ && !defined __ILP32__ || defined _M_ARM64
#  define CPU "aarch64"
#elif defined __powerpc64__ && defined __LITTLE_ENDIAN__
#  define CPU "powerpc64le"
#elif defined __powerpc64__
#  define CPU "powerpc64"
#elif defined __powerpc__ && defined __BIG_ENDIAN__
#  define CPU "powerpc"
#elif defined __s390x__
#  define CPU "s390x"
#elif defined __loongarch64
#  define CPU "loongarch64"
#elif defined __riscv && __riscv_xlen == 64 && defined __riscv_float_abi_double
#  define CPU "riscv64gc"
#endif

/* Linkers refuse a mix of float ABIs, although gridpath has no floats. */
#ifdef __ARM_PCS_VFP
#  define EABI "eabihf"
#else
#  define EABI "eabi"
#endif

#ifdef __wasm_simd128__
#  define SIMD "+simd128"
#else
#  define SIMD ""
#endif

#if defined __wasm32__
#  if defined __EMSCRIPTEN__
#    define TARGET "wasm32-unknown-emscripten" SIMD
#  elif defined __wasi__
#    define TARGET "wasm32-wasip1" SIMD
#  else
#    define TARGET "wasm32-unknown-unknown" SIMD
#  endif

#elif defined _WIN32 && defined CPU
#  if !defined __MINGW32__
#    define TARGET CPU "-pc-windows-msvc"
#  elif defined __aarch64__
#    define TARGET CPU "-pc-windows-gnullvm"
#  else
#    define TARGET CPU "-pc-windows-gnu"
#  endif

#elif defined __APPLE__ && defined CPU
#  if defined __APPLE_EMBEDDED_SIMULATOR__ && defined __aarch64__
#    define SIMULATOR "-sim"
#  else
#    define SIMULATOR ""
#  endif
#  if __is_target_environment(macabi)
#    define TARGET CPU "-apple-ios-macabi"
#  elif __is_target_os(macos)
#    define TARGET CPU "-apple-darwin"
#  elif __is_target_os(tvos)
#    define TARGET CPU "-apple-tvos" SIMULATOR
#  elif __is_target_os(ios)
#    define TARGET CPU "-apple-ios" SIMULATOR
#  endif

#elif defined __ANDROID__
#  if defined __arm__
#    define TARGET "armv7-linux-androideabi"
#  elif defined CPU
#    define TARGET CPU "-linux-android"
#  endif

/* Kernels turn vector registers off, whatever system their compiler is for. */
#elif defined __ELF__ && defined __x86_64__ && !defined __SSE2__
#  define TARGET "x86_64-unknown-none"
#elif defined __ELF__ && defined __AARCH64EL__ && !defined __ARM_FP
#  define TARGET "aarch64-unknown-none-softfloat"

#elif defined __linux__
/* musl has no macro of its own, but it has headers, and they are not glibc's. */
#  define LIBC "gnu"
#  ifdef __has_include
#    if __has_include(<features.h>) && !__has_include(<gnu-versions.h>)
#      undef LIBC
#      define LIBC "musl"
#    endif
#  endif
#  if defined __ARMEL__ && __ARM_ARCH >= 7
#    define TARGET "armv7-unknown-linux-" LIBC EABI
#  elif defined __ARMEL__ && __ARM_ARCH == 6
#    define TARGET "arm-unknown-linux-" LIBC EABI
#  elif defined __ARMEL__ && __ARM_ARCH == 5
#    define TARGET "armv5te-unknown-linux-" LIBC EABI
#  elif defined CPU
#    define TARGET CPU "-unknown-linux-" LIBC
#  endif

/* The PlayStation's compilers say FreeBSD too, but their ABI is their own. */
#elif defined __FreeBSD__ && defined CPU && !defined __SCE__
#  define TARGET CPU "-unknown-freebsd"

#elif defined __unix__ || !defined __ELF__
/* A system that is not named above. All that follows is bare metal. */

#elif defined __ARMEL__
#  if __ARM_ARCH_PROFILE == 'M' && __ARM_ARCH >= 8 && __ARM_ARCH_ISA_THUMB == 1
#    define TARGET "thumbv8m.base-none-eabi"
#  elif __ARM_ARCH_PROFILE == 'M' && __ARM_ARCH >= 8
#    define TARGET "thumbv8m.main-none-" EABI
#  elif __ARM_ARCH_PROFILE == 'M' && __ARM_ARCH == 7 && defined __ARM_FEATURE_DSP
#    define TARGET "thumbv7em-none-" EABI
#  elif __ARM_ARCH_PROFILE == 'M' && __ARM_ARCH == 7
#    define TARGET "thumbv7m-none-eabi"
#  elif __ARM_ARCH_PROFILE == 'M'
#    define TARGET "thumbv6m-none-eabi"
#  elif __ARM_ARCH_PROFILE == 'R'
#    define TARGET "armv7r-none-" EABI
#  elif __ARM_ARCH_PROFILE == 'A'
#    define TARGET "armv7a-none-" EABI
#  elif (defined __ARM_ARCH_5TE__ || defined __ARM_ARCH_5TEJ__ || __ARM_ARCH == 6) && !defined __ARM_PCS_VFP
#    define TARGET "armv5te-none-eabi"
#  elif defined __ARM_ARCH_4T__
#    define TARGET "armv4t-none-eabi"
#  endif

#elif defined __AARCH64EL__ && defined CPU
#  define TARGET "aarch64-unknown-none"

#elif defined __riscv_abi_rve
#  define TARGET "riscv32e-unknown-none-elf"
#elif defined __riscv_mul && defined __riscv_compressed && __riscv_xlen == 32 && defined __riscv_float_abi_soft
#  define TARGET "riscv32imc-unknown-none-elf"
#elif defined __riscv_float_abi_soft && __riscv_xlen == 32
#  define TARGET "riscv32i-unknown-none-elf"
#elif defined __riscv_mul && defined __riscv_compressed && defined __riscv_atomic
#  if __riscv_xlen == 32 && defined __riscv_float_abi_single
#    define TARGET "riscv32imafc-unknown-none-elf"
#  elif __riscv_xlen == 64 && defined __riscv_float_abi_soft
#    define TARGET "riscv64imac-unknown-none-elf"
#  elif __riscv_xlen == 64 && defined __riscv_float_abi_double
#    define TARGET "riscv64gc-unknown-none-elf"
#  endif
#endif

#ifndef TARGET
#  define TARGET ""
#endif

extern const char gridpath_rust_target[];
const char gridpath_rust_target[] = "rust-target<" TARGET ">";
