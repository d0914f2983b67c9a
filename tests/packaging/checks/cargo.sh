# shellcheck shell=bash disable=SC2154
# The crate, as Rust programs get it.

# cargo_game SOURCE...: runs a desktop program and firmware that get gridpath by `cargo add SOURCE`.
cargo_game() {
    cp -r "$user/cargo" game
    cd game
    cargo add gridpath "$@"
    fails_with "did not match any packages" cargo tree --invert cbindgen
    cargo run --bin desktop
    use_cross_rust thumbv6m-none-eabi
    cargo rustc "$CARGO_FLAGS" --profile firmware --target thumbv6m-none-eabi --bin firmware -- -Clink-arg=-Tmicrobit.ld
    timeout 20 qemu-system-arm -M microbit -display none -semihosting-config enable=on,target=native \
        -kernel "$CARGO_TARGET_DIR/thumbv6m-none-eabi/firmware/firmware"
}

check_cargo_crate() {
    unpack_crate
    cargo_game --path "$PWD/unpacked"
}

check_cargo_git() {
    cargo_game --git "file://$source_dir"
}
