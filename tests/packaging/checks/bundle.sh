# shellcheck shell=bash disable=SC2154
# Bundles, used where they are unpacked.

# unpack_bundle FILE
unpack_bundle() {
    mkdir bundle
    tar -xf "$1" -C bundle --strip-components=1
    ls bundle/LICENSE-{APACHE,MIT}
}

check_bundle() {
    make -C "$source_dir" shared dist
    unpack_bundle "$source_dir/build/gridpath-$version-$(rustc --print host-tuple).tar.gz"
    cc_and_run -Ibundle/include "$user/job.c" bundle/lib/libgridpath.a
    export PKG_CONFIG_PATH=$PWD/bundle/lib/pkgconfig
    # shellcheck disable=SC2046 # several flags
    cc_and_run "$user/job.c" $(pkg-config --cflags --libs gridpath)
    cmake_game C Debug -DCMAKE_PREFIX_PATH="$PWD/bundle"
    out/game
    is_good_so "$PWD/bundle/shared"
    fails_with "version: $version" cmake_game C Debug -DVERSION=9.1
}

check_bundle_from_crate() {
    unpack_crate
    use_cross_rust thumbv6m-none-eabi
    make -C unpacked dist TARGET=thumbv6m-none-eabi
    unpack_bundle unpacked/build/*/gridpath-"$version"-thumbv6m-none-eabi.tar.gz
    PKG_CONFIG_PATH=bundle/lib/pkgconfig pkg-config --exact-version="$version" gridpath
    "$symbols" bundle/lib/libgridpath.a
}

# The targets whose archives other checks build anyway.
check_release_bundles() {
    "$source_dir/.ci/bundles" thumbv7em-none-eabihf wasm32-unknown-{unknown+simd128,emscripten} \
        x86_64-pc-windows-gnu aarch64-unknown-linux-gnu
    tar -tf "$source_dir/build/bundles/gridpath-$version-x86_64-pc-windows-gnu.tar.gz" --wildcards '*/shared/*.dll'
    unpack_bundle "$source_dir/build/bundles/gridpath-$version-thumbv7em-none-eabihf.tar.gz"
    cmake_game C Debug "${cortex_m[@]}" -DCMAKE_PREFIX_PATH="$PWD/bundle" \
        -DCMAKE_C_FLAGS="-mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16 --specs=rdimon.specs"
}
