# shellcheck shell=bash disable=SC2154
# The Makefile.

check_make_install() {
    make -C "$source_dir"
    # As under sudo, where cargo is not on the path.
    make -C "$source_dir" install CARGO=no-cargo DESTDIR="$PWD/staging area" PREFIX="$PWD/prefix"
    mv "staging area$PWD/prefix" prefix
    export PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig
    pkg-config --atleast-version=0.2 gridpath
    # shellcheck disable=SC2046 # several flags
    cc_and_run "$user/job.c" $(pkg-config --cflags --libs gridpath)
}

check_old_make() {
    use_conda make-4.2.1 make=4.2.1
    [[ $(make --version) == "GNU Make 4.2.1"* ]]
    make -C "$source_dir" BUILD_DIR="$PWD" shared dist
    cc_and_run -I"$source_dir/include" "$user/job.c" libgridpath.a
}

check_workspace() {
    mkdir -p project/vendor
    printf '[workspace]\nresolver = "3"\n' >project/Cargo.toml
    cp -r "$source_dir" project/vendor/gridpath
    # As by default, cargo builds inside the workspace too.
    ln -s "$CARGO_TARGET_DIR" project/target
    make -C project/vendor/gridpath BUILD_DIR="$PWD" CARGO_TARGET_DIR="$PWD/project/target"
    cc_and_run -I"$source_dir/include" "$user/job.c" libgridpath.a
    cmake_game C Debug -DSOURCE_DIR="$PWD/project/vendor/gridpath" -DGRIDPATH_CARGO_TARGET_DIR="$PWD/project/target"
    out/game
}

# Cargo builds a copy of the sources, which has to follow them.
check_changed_sources() {
    cp -r "$source_dir" copy
    local make=(make -C copy CARGO=false CARGO_TARGET_DIR="$PWD/cargo")
    fails_with "could not build" "${make[@]}"
    mkdir copy/src/error
    mv copy/src/error.rs copy/src/error/mod.rs
    echo >>copy/src/lib.rs
    fails_with "could not build" "${make[@]}"
    diff -r copy/src cargo/gridpath-source/src
}

check_custom_target() {
    use_cross_rust thumbv7m-none-eabi
    rustc -Zunstable-options --print target-spec-json --target thumbv7m-none-eabi >myboard.json
    # Cargo compiles `core` again when the file moves.
    cmp -s myboard.json "$CARGO_TARGET_DIR/myboard.json" || cp myboard.json "$CARGO_TARGET_DIR"
    local file=$CARGO_TARGET_DIR/myboard.json
    make -C "$source_dir" dist TARGET="$file" CARGO_FLAGS="$CARGO_FLAGS -Zjson-target-spec"
    ls "$source_dir/build/myboard/gridpath-$version-myboard.tar.gz" "$CARGO_TARGET_DIR/myboard/firmware"
    "$symbols" "$source_dir/build/myboard/libgridpath.a"
    cmake_game C Debug "${cortex_m[@]}" -DCMAKE_C_FLAGS="-mcpu=cortex-m3 --specs=rdimon.specs" \
        -DSOURCE_DIR="$source_dir" -DGRIDPATH_RUST_TARGET="$file" -DGRIDPATH_CARGO_FLAGS="$CARGO_FLAGS;-Zjson-target-spec"
}

check_compilers() {
    local known target compiler
    known=$(rustc --print target-list)
    # shellcheck disable=SC2016 # make's variable
    local ask=(make -sC "$source_dir" TARGET=auto CFLAGS= --eval 'target: ; @echo $(TARGET)' target)
    while read -r target compiler; do
        if [[ $target == unknown ]]; then
            fails_with "name one in TARGET" "${ask[@]}" CC="$compiler"
        else
            diff <(echo "$target") <("${ask[@]}" CC="$compiler")
            grep -qxF "${target%+simd128}" <<<"$known"
        fi
    done <"$user/compilers.txt"
}

check_missing_tools() {
    local make=(make -C "$source_dir" BUILD_DIR="$PWD") site=https://rustup.rs absent=riscv32i-unknown-none-elf
    fails_with $site "${make[@]}" CARGO=no-cargo RUSTC=no-rustc
    fails_with $site "${make[@]}" test CARGO=no-cargo
    fails_with $site cmake -S "$source_dir" -B library -DGRIDPATH_RUSTC=no-rustc
    fails_with "Run \`rustup target add $absent\`" "${make[@]}" TARGET=$absent
}
