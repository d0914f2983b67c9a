# shellcheck shell=bash disable=SC2154
# CMake, with GCC on this machine and for others.

cmake_debug_and_release() {
    local build_type
    for build_type in Debug Release; do
        cmake_game "$1" "$build_type" "${@:2}"
        out/game
    done
}

check_cmake_fetch() {
    cmake_debug_and_release CXX -DGIT_URL="file://$source_dir"
    "$symbols" out/_deps/gridpath-build/libgridpath.a
}

check_cmake_subdirectory() {
    cmake_debug_and_release C -DSOURCE_DIR="$source_dir" -GNinja
    # With nothing changed, nothing is linked again.
    [[ $(cmake --build out) != *Linking* ]]
}

check_cmake_package() {
    cmake_library
    mv prefix moved
    cmake_debug_and_release CXX -DCMAKE_PREFIX_PATH="$PWD/moved"
}

# chooses TARGET LANGUAGE FLAG...: configures, without a build.
chooses() {
    local output
    rm -rf out
    output=$(cmake -S "$user/cmake" -B out -DSOURCE_DIR="$source_dir" -DLANGUAGE="$2" \
        -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY "${@:3}")
    diff <(echo "$1") <(sed -n "s/.*gridpath's Rust target: //p" <<<"$output")
}

# checks/make.sh goes through the compilers; these are the ways in which CMake learns of one.
check_cmake_chooses() {
    chooses i686-unknown-linux-gnu CXX -DCMAKE_CXX_FLAGS=-m32
    chooses thumbv7em-none-eabihf C "${cortex_m[@]}" -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-mcpu=cortex-m4 \
        -DOPTIONS='-flto;$<$<COMPILE_LANGUAGE:C>:-mfloat-abi=hard>;-mfpu=fpv4-sp-d16'
    chooses wasm32-wasip1+simd128 C "${webassembly[@]}" -DGRIDPATH_RUST_TARGET=wasm32-wasip1
    chooses thumbv7m-none-eabi C -DGRIDPATH_RUST_TARGET=thumbv7m-none-eabi
    # A distribution's own Rust, which has its own name for this machine.
    # shellcheck disable=SC2016 # the script's arguments
    printf '#!/bin/sh\n[ "$1" = --print ] && echo x86_64-alpine-linux-musl || rustc "$@"\n' >alpine-rustc
    chmod +x alpine-rustc
    chooses x86_64-alpine-linux-musl C -DCMAKE_C_COMPILER=musl-gcc -DGRIDPATH_RUSTC="$PWD/alpine-rustc"
    # A system that the mapping does not know, but whose programs run here.
    chooses "$(rustc --print host-tuple)" C -DCMAKE_C_FLAGS=-U__linux__ -DCMAKE_TRY_COMPILE_TARGET_TYPE=EXECUTABLE
    rm -r out
    fails_with "Set GRIDPATH_RUST_TARGET" cmake_game C Debug -DSOURCE_DIR="$source_dir" -DCMAKE_C_COMPILER=clang \
        -DCMAKE_C_FLAGS=--target=mips-linux-gnu -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
}

check_cmake_cross() {
    use_cross_rust i686-unknown-linux-gnu
    cmake_cross_game -DCMAKE_C_COMPILER=i686-linux-gnu-gcc
    qemu-i386 -L /usr/i686-linux-gnu out/game
    use_cross_rust armv4t-none-eabi
    cmake_cross_game --toolchain "$user/cmake/armv4t.cmake" -DBUILD_SHARED_LIBS=ON
    qemu-arm -cpu ti925t out/game
}

check_cmake_emscripten() {
    use_cross_rust wasm32-unknown-emscripten
    cmake_cross_game --toolchain /usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake
    "${emscripten_node[@]}" out/game.js
}

# The host's archiver cannot index WebAssembly, and must not be asked to.
check_cmake_webassembly() {
    use_cross_rust wasm32-unknown-unknown
    RUSTFLAGS='' cmake_library "${webassembly[@]}" -DCMAKE_AR=/usr/bin/ar -DCMAKE_RANLIB=/bin/true -DGRIDPATH_CARGO_FLAGS="$CARGO_FLAGS"
    "$symbols" prefix/lib/libgridpath.a
    make -C "$source_dir" BUILD_DIR="$PWD/make" TARGET=wasm32-unknown-unknown+simd128 AR=false
    cmp make/libgridpath.a prefix/lib/libgridpath.a
    llvm-objdump --disassemble make/gridpath.o | grep v128.load >/dev/null
}
