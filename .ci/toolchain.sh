# shellcheck shell=bash
# Sourced by the scripts that need other tools than the machine's. Each function changes the
# calling shell's environment. Rust comes from conda-forge, or without micromamba from rustup.

# CMake sets this, and cargo compiles again whenever it changes.
export RUSTC=${RUSTC:-$(command -v rustc)}

# use_conda NAME PACKAGE...: puts conda-forge's packages first on the path, installing them on first use.
use_conda() {
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/gridpath/$1
    [[ -d $prefix/bin ]] ||
        micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" >&2
    export PATH=$prefix/bin:$PATH
}

# use_rust VERSION [COMPONENT]: makes cargo and rustc that version, installing it on first use.
use_rust() {
    if command -v micromamba >/dev/null; then
        use_conda "rust-$1${2:+-$2}" "rust=$1" ${2:+"$2=$1"}
        RUSTC=$(command -v rustc)
    else
        rustup toolchain install "$1" --no-self-update --profile minimal --component "clippy${2:+,$2}" >&2
        export RUSTUP_TOOLCHAIN=$1
    fi
}

# use_cross_rust: lets `make TARGET=...` and `cargo -Zbuild-std` build for any target. The version
# is fixed so that flash, stack and instruction counts repeat exactly.
use_cross_rust() {
    use_rust 1.95.0 rust-src
    export RUSTC_BOOTSTRAP=1 CARGO_FLAGS=-Zbuild-std=core
}
