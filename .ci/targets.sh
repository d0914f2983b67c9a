# shellcheck shell=bash disable=SC2034
# Sourced by other scripts: how to build and run a C program for each target.

. .ci/toolchain.sh

boards=c-tests/boards
wine=(env WINEDEBUG=-all "WINEDLLOVERRIDES=mscoree,mshtml=" "WINEPREFIX=$PWD/build/wine" wine)
# Debian's emcc takes any `fetch` for a browser's.
emscripten_node=(node --import 'data:text/javascript,delete globalThis.fetch')

# microcontroller FLASH_AT FLASH_BYTES RAM_AT RAM_BYTES ARENA_BYTES QEMU...
microcontroller() {
    board=("$boards/microcontroller.c" "$boards/arena.c" "-DARENA_BYTES=$5" -ffreestanding -nostartfiles
        "-Wl,--defsym=FLASH_AT=$1,--defsym=FLASH_BYTES=$2,--defsym=RAM_AT=$3,--defsym=RAM_BYTES=$4"
        -T "$boards/microcontroller.ld" "-Wl,--fatal-warnings")
    emulator=("${@:6}" -display none -monitor none -serial none -semihosting-config "enable=on,target=native" -kernel)
}

# mps2 IMAGE: a Cortex-M board with 4 MiB of RAM, whose clock counts instructions.
mps2() {
    microcontroller 0 4M 0x20000000 4M 0x300000 qemu-system-arm -M "mps2-$1" -icount shift=10
}

# linux DEBIAN_TRIPLE QEMU
linux() {
    compiler=("$1-gcc")
    emulator=("$2" -L "/usr/$1")
}

# webassembly FLAG...
webassembly() {
    compiler=(clang --target=wasm32 "$@") emulator=(node "$boards/wasm.mjs")
    board=("$boards/arena.c" "$boards/mem.c" -DARENA_BYTES=0x1000000 -ffreestanding -nostdlib
        "-Wl,--no-entry,--export=main,--stack-first,--allow-undefined-file=$boards/wasm.imports")
}

# select_target NAME: sets the Rust triple, the compiler, the board's sources and flags, the emulator,
# and the CPU level that the library has to detect there.
select_target() {
    triple='' compiler=(cc) board=("$boards/hosted.c") emulator=() level=GP_CPU_PORTABLE suffix=''
    case $1 in
    native)
        level=''
        ;;
    cortex-m0)
        triple=thumbv6m-none-eabi compiler=(arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb --specs=nano.specs)
        microcontroller 0 256K 0x20000000 16K 0x3300 qemu-system-arm -M microbit
        ;;
    cortex-m4)
        triple=thumbv7em-none-eabihf
        compiler=(arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 --specs=nano.specs)
        mps2 an386
        ;;
    riscv32)
        triple=riscv32imc-unknown-none-elf compiler=(riscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32)
        microcontroller 0x80000000 4M 0x80400000 4M 0x300000 qemu-system-riscv32 -M virt -bios none
        board+=("$boards/mem.c" -nolibc)
        ;;
    armv4t)
        triple=armv4t-none-eabi compiler=(arm-none-eabi-gcc -mcpu=arm7tdmi --specs=rdimon.specs)
        emulator=(qemu-arm -cpu ti925t)
        ;;
    armv5te)
        triple=armv5te-none-eabi compiler=(arm-none-eabi-gcc -mcpu=arm946e-s --specs=rdimon.specs)
        emulator=(qemu-arm -cpu arm946)
        ;;
    aarch64)
        triple=aarch64-unknown-linux-gnu level=GP_CPU_NEON
        linux aarch64-linux-gnu qemu-aarch64
        ;;
    powerpc)
        triple=powerpc-unknown-linux-gnu
        linux powerpc-linux-gnu qemu-ppc
        ;;
    i686)
        triple=i686-unknown-linux-gnu level=GP_CPU_SSE2
        linux i686-linux-gnu qemu-i386
        ;;
    x86-64-kernel)
        triple=x86_64-unknown-none
        ;;
    x86-64-sse2)
        level=GP_CPU_SSE2 emulator=(qemu-x86_64 -cpu "qemu64,-sse3")
        ;;
    x86-64-avx2)
        level=GP_CPU_AVX2 emulator=(qemu-x86_64 -cpu "Haswell,check=off")
        ;;
    wasm32)
        triple=wasm32-unknown-unknown
        webassembly
        ;;
    wasm32-simd)
        triple=wasm32-unknown-unknown+simd128 level=GP_CPU_SIMD128
        webassembly -msimd128
        ;;
    emscripten)
        triple=wasm32-unknown-emscripten compiler=(emcc) emulator=("${emscripten_node[@]}") suffix=.js
        # Debian's emcc is too old to optimise what Rust compiles, which is optimised already.
        board+=(-O0 -sALLOW_MEMORY_GROWTH)
        ;;
    mingw)
        triple=x86_64-pc-windows-gnu compiler=(x86_64-w64-mingw32-gcc) emulator=("${wine[@]}") level='' suffix=.exe
        ;;
    *)
        echo "no such target: $1" >&2
        return 2
        ;;
    esac
    archive_dir=build${triple:+/$triple}
    archive=$archive_dir/libgridpath.a
    out=build/$1
}

build_archive() {
    [[ -z $triple ]] || use_cross_rust "$triple"
    make --silent "TARGET=$triple" "BUILD_DIR=$archive_dir"
    mkdir -p "$out"
}

# link_program NAME SOURCES_AND_FLAGS...
link_program() {
    "${compiler[@]}" -std=c11 -O2 -g -Wall -Wextra -Werror -Iinclude -Wl,--gc-sections \
        "${board[@]}" "${@:2}" "$archive" -o "$out/$1$suffix"
}

# run_program NAME
run_program() {
    timeout 900 "${emulator[@]}" "$out/$1$suffix" 2>&1 </dev/null
}
