# shellcheck shell=bash disable=SC2154
# The shared library.

# exports_only_the_header: compares the names on standard input with the header's.
exports_only_the_header() {
    diff <("$symbols" --declared) <(sort -u)
}

# is_good_so FOLDER
is_good_so() {
    nm --dynamic --defined-only --just-symbols "$1/libgridpath.so.$version" | exports_only_the_header
    cc_and_run -I"$source_dir/include" "$user/job.c" -L"$1" -lgridpath -Wl,-rpath,"$1"
    [[ $(readelf --dynamic game) == *"[libgridpath.so.$abi]"* ]]
    python3 "$user/plugin_host.py" "$1/libgridpath.so.$abi"
}

# is_good_dll FOLDER PROGRAM
is_good_dll() {
    local dll=gridpath-${abi/./_}.dll
    llvm-readobj --coff-exports "$1/$dll" | sed -n 's/^ *Name: \b//p' | exports_only_the_header
    [[ $(llvm-readobj --coff-imports "$2") == *"Name: $dll"* ]]
}

check_shared_make() {
    make -C "$source_dir" shared
    is_good_so "$source_dir/build/shared"
}

check_shared_cmake() {
    cmake_library -DBUILD_SHARED_LIBS=ON
    is_good_so "$PWD/prefix/lib"
    cmake_game C Debug -DCMAKE_PREFIX_PATH="$PWD/prefix"
    out/game
    rm -r out
    cmake_game CXX Debug -DSOURCE_DIR="$source_dir" -DBUILD_SHARED_LIBS=ON -DGRIDPATH_SHARED=OFF
    [[ $(readelf --dynamic out/game) != *gridpath* ]]
}

check_shared_wine() {
    local gcc=x86_64-w64-mingw32-gcc
    use_cross_rust x86_64-pc-windows-gnu
    cmake_cross_game -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$gcc -DBUILD_SHARED_LIBS=ON
    is_good_dll out/gridpath out/game.exe
    WINEPATH=$PWD/out/gridpath "${wine[@]}" out/game.exe

    make -C "$source_dir" shared TARGET=auto CC=$gcc BUILD_DIR="$PWD"
    $gcc -I"$source_dir/include" "$user/job.c" -Lshared -lgridpath -o shared/game.exe
    is_good_dll shared shared/game.exe
    "${wine[@]}" shared/game.exe
}
