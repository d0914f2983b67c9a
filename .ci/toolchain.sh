# shellcheck shell=bash
# Sourced by the scripts that need another Rust than the machine's. Each function changes the
# calling shell's environment. Toolchains come from conda-forge, or without micromamba from rustup.

# use_rust VERSION [COMPONENT]: makes cargo and rustc that version, installing it on first use.
use_rust() {
    if command -v micromamba >/dev/null; then
        local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/gridpath/rust-$1${2:+-$2}
        [[ -x $prefix/bin/cargo ]] ||
            micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "rust=$1" ${2:+"$2=$1"} >&2
        export PATH=$prefix/bin:$PATH RUSTC=$prefix/bin/rustc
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
