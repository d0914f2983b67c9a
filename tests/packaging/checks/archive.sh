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

# .ci/symbols looks for a panic path in every archive. This shows that it would find one.
check_no_panic() {
    cp -r "$source_dir" copy
    cat "$user/can_panic.rs" >>copy/src/lib.rs
    # A feature of its own keeps cargo from taking this build for the real one.
    sed -i '/^\[features\]/a proof = []' copy/Cargo.toml
    use_cross_rust thumbv6m-none-eabi
    make -C copy TARGET=thumbv6m-none-eabi BUILD_DIR=build CARGO_FLAGS="$CARGO_FLAGS --features=proof"
    fails_with "has a panic path" "$symbols" copy/build/libgridpath.a
}
