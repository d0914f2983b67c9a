//! The C interface. It checks pointers, converts, and calls the Rust one.
//!
//! # Safety
//! The rules at the top of `include/gridpath.h` hold for every function: each pointer is null or
//! valid for the length given with it, and buffers that are written overlap nothing else.

#![allow(non_camel_case_types, reason = "the names are C's")]
#![allow(clippy::missing_safety_doc, reason = "the rules are stated once, above")]

// The header follows this order. Blank lines keep rustfmt from sorting it.
mod args;
mod status;

mod grid;
mod moves;
mod top;

mod reach;

mod count;
mod regions;
mod search;
mod turns;

mod size;

mod cpu;

pub use {
    count::*, cpu::*, grid::*, moves::*, reach::*, regions::*, search::*, size::*, status::*,
    top::*, turns::*,
};
