# shellcheck shell=bash disable=SC2154
# Systems whose SDKs are not at hand: clang and lld link for them, against a stand-in for the C library.

# links_for TOOLCHAIN [FLAG...]: links a program with the archive, then one with the shared library.
links_for() {
    local flags=(--toolchain "$user/cmake/$1.cmake" -DRUNTIME="$source_dir/c-tests/boards/mem.c;$user/bare_runtime.c" "${@:2}")
    cmake_cross_game "${flags[@]}"
    cmake -B out -S "$user/cmake" -DBUILD_SHARED_LIBS=ON
    cmake --build out
}

check_msvc() {
    use_cross_rust x86_64-pc-windows-msvc
    links_for msvc
    is_good_dll out/gridpath out/game.exe
    "$source_dir/.ci/bundles" x86_64-pc-windows-msvc
    unpack_bundle "$source_dir"/build/bundles/*-msvc.tar.gz
    "$symbols" bundle/lib/gridpath.lib
}

check_apple() {
    # Two of a Mac's programs: clang calls the first, and CMake uses @rpath only after asking the second.
    mkdir tools
    ln -s "$(llvm-config --bindir)/llvm-lipo" tools/lipo
    printf '#!/bin/sh\necho 11.0\n' >tools/sw_vers
    chmod +x tools/sw_vers
    PATH=$PWD/tools:$PATH
    use_cross_rust {aarch64,x86_64}-apple-darwin
    links_for macos "-DCMAKE_OSX_ARCHITECTURES=arm64;x86_64"
    local cpu dylib
    for cpu in arm64 x86_64; do
        lipo out/game -verify_arch $cpu
        lipo out/gridpath/libgridpath.a -thin $cpu -output $cpu.a
        "$symbols" $cpu.a
    done
    make -C "$source_dir" shared BUILD_DIR="$PWD" TARGET=auto CC="clang --target=arm64-apple-macos11" \
        LDFLAGS="-fuse-ld=lld -nostdlib -undefined dynamic_lookup"
    for dylib in {out/gridpath,shared}/libgridpath."$version".dylib; do
        llvm-nm --arch=arm64 --extern-only --defined-only -j "$dylib" | sed 's/^_//' | exports_only_the_header
        [[ $(llvm-objdump --macho --dylib-id "$dylib") == *"@rpath/libgridpath.$abi.dylib"* ]]
    done
}

check_android() {
    use_cross_rust aarch64-linux-android
    links_for android
    "$symbols" out/gridpath/libgridpath.a
    make -C "$source_dir" shared BUILD_DIR="$PWD" TARGET=auto CC="clang --target=aarch64-linux-android21" \
        LDFLAGS="-fuse-ld=lld -nostdlib"
    llvm-nm --dynamic --defined-only -j shared/libgridpath.so | exports_only_the_header
}
