//! What the test suite and the fuzzer share.

#[cfg(all(feature = "ffi", unix))]
pub mod c;
pub mod maps;
pub mod moving_ai;
pub mod plain;
pub mod sample;
