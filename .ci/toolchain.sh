# shellcheck shell=bash
# Sourced by the scripts that need other tools than the machine's. Each function changes the
# calling shell's environment.

# CMake sets this, and cargo compiles again whenever it changes.
export RUSTC=${RUSTC:-$(command -v rustc)}

# use_conda NAME PACKAGE...: puts conda-forge's packages first on the path, installing them on first use.
use_conda() {
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/gridpath/$1
    [[ -d $prefix/bin ]] ||
        micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" >&2
    export PATH=$prefix/bin:$PATH
}

# The lock makes scripts that run side by side take turns.
add_to_rust() {
    flock "$(rustc --print sysroot)" rustup --quiet "$1" add "${@:2}"
}

# use_cross_rust TARGET...: lets make and cargo build for those, given CARGO_FLAGS. Where rustup has no
# `core` for them it is compiled, as it always is for Cortex-M, so that measurements repeat exactly.
use_cross_rust() {
    if [[ $* != *thumb* ]] && add_to_rust target "${@%+simd128}" 2>/dev/null; then
        export CARGO_FLAGS=''
    else
        add_to_rust component rust-src
        export RUSTC_BOOTSTRAP=1 CARGO_FLAGS=-Zbuild-std=core
    fi
}
