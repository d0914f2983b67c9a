# shellcheck shell=bash disable=SC2154
# What the archive and the header ask of the program around them.

# .ci/target does the same for every target that it runs.
check_symbols() {
    make -C "$source_dir"
    "$symbols" "$archive"
    diff <(ar t "$archive") <(echo gridpath.o)
    cc -c "$user/with_libm.c" -I"$source_dir/include"
    cp "$archive" .
    ar rs libgridpath.a with_libm.o
    fails_with "U sqrt" "$symbols" libgridpath.a
}

check_neighbours() {
    make -C "$source_dir"
    export CPATH=$source_dir/include
    cc_and_run "$user/with_libm.c" "$archive" -lm

    rustc --edition=2024 --crate-type=staticlib "$user/neighbour.rs"
    cc_and_run "$user/with_rust.c" "$archive" libneighbour.a
    cc_and_run "$user/with_rust.c" libneighbour.a "$archive"

    cc -shared -fPIC -Wl,-z,defs,-z,text "$user/job.c" "$archive" -o libjob.so
    cc_and_run "$PWD/libjob.so"
}

check_header() {
    local compiler standard
    for compiler in gcc clang arm-none-eabi-gcc; do
        for standard in c89 c11 c++98 c++20; do
            "$compiler" -x "${standard%%[0-9]*}" -std="$standard" -Wall -Wextra -Werror -pedantic \
                -Wconversion -Wshadow -Wundef -I"$source_dir/include" -c "$user"/{job,narrow_sizes}.c
        done
    done
}

check_firmware_link() {
    use_cross_rust thumbv6m-none-eabi
    make -C "$source_dir" TARGET=thumbv6m-none-eabi
    arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -I"$source_dir/include" -Wl,--gc-sections,--fatal-warnings \
        --specs=rdimon.specs "$user/job.c" "$source_dir/build/thumbv6m-none-eabi/libgridpath.a"
}

# proves_no_panic TARGET COMPILER...: links every function, then shows that a panic would not link.
proves_no_panic() {
    [[ -z $1 ]] || use_cross_rust "$1"
    make -C copy TARGET="$1" BUILD_DIR=build \
        CARGO_FLAGS="${CARGO_FLAGS-} --features=proof --config profile.archive.package.gridpath.debug=1"
    local link
    mapfile -t link < <("$symbols" --declared | sed 's/^/-Wl,--require-defined=/')
    link=("${@:2}" "${link[@]}" "-Wl,--gc-sections" -Icopy/include "$user/job.c" copy/build/libgridpath.a)
    if ! "${link[@]}"; then
        echo "These lines call a panic (the ones at the end of lib.rs are meant to):"
        "$("$2" -print-prog-name=objdump)" --disassemble --reloc --line-numbers copy/build/gridpath.o |
            awk '/^\// { line = $1 } /R_.*(panic|_fail)/ { print line }' | sort -u
        return 1
    fi
    fails_with a_panic_is_reachable "${link[@]}" -Wl,--require-defined=can_panic
}

check_no_panic() {
    cp -r "$source_dir" copy
    sed -i '/#\[panic_handler\]/d' copy/src/lib.rs
    cat "$user/panic_proof.rs" >>copy/src/lib.rs
    # A feature of its own keeps cargo from taking this build for the real one.
    sed -i '/^\[features\]/a proof = []' copy/Cargo.toml
    proves_no_panic "" cc
    proves_no_panic thumbv6m-none-eabi arm-none-eabi-gcc -mcpu=cortex-m0 --specs=nosys.specs
    proves_no_panic aarch64-unknown-linux-gnu aarch64-linux-gnu-gcc
}
