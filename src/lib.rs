//! Answers questions about tile grids: can this level be beaten, which cells can be reached, how
//! far is it, how many paths lead across. It reads your grid where it lies, works in scratch that
//! you lend it, and never allocates or panics.
//!
//! ```
//! use core::mem::MaybeUninit;
//! use gridpath::{Cell, Grid, Moves, Open, size};
//!
//! let level = [*b"..#", *b"#..", *b"..."];
//! let grid = Grid::from_rows(&level)?.open_when(Open::Equal(b'.'.into()))?;
//! let (start, mut scratch) = (Cell::new(0, 0), [MaybeUninit::uninit(); 256]);
//! assert!(size::reachable_scratch(3, 3) <= scratch.len());
//!
//! assert_eq!(grid.top_count(start, &mut scratch)?, 3);
//! assert_eq!(grid.reachable(Moves::FOUR, &[start], &mut scratch)?.count(), 7);
//! assert_eq!(grid.count_paths(start, &mut scratch)?, 2);
//! # Ok::<(), gridpath::Error>(())
//! ```
//!
//! Every question is a method of [`Grid`], and [`size`] gives the scratch that each needs.
//!
//! | Question | Methods |
//! | --- | --- |
//! | Can it be beaten? | [`Grid::top_count`], [`TopStream`] |
//! | What can be reached? | [`Grid::reachable`], [`Grid::is_reachable`] |
//! | How many paths are there? | [`Grid::count_paths`], [`Grid::count_paths_mod`], [`Grid::count_paths_exact`] |
//! | What is cut off? | [`Grid::regions`], [`Grid::region_count`], [`Grid::label_regions`] |
//! | How far is it? | [`Grid::distances`], [`Grid::distance_between`] |
//! | Which way? | [`Grid::shortest_path`], [`Grid::next_step`] |
//! | What is near? | [`Grid::nearest`], [`Grid::closest_reachable`], [`Grid::cells_within`] |
//! | What must stay open? | [`Grid::chokepoints`] |
//!
//! [`Grid::with_walls`] adds thin walls and one-way tiles. [`Grid::from_layers`] merges layers, and
//! [`Grid::for_footprint`] gives the grid for a large unit.
//!
//! # Features
//!
//! None is a default.
//!
//! | Feature | Effect |
//! | --- | --- |
//! | `defmt` | implements `defmt::Format` for [`Error`] and the small value types |
//! | `small` | chooses the build for microcontrollers on any target |
//! | `ffi` | exports the C functions |
//! | `panic-handler` | adds the handler that a stand-alone archive needs |
//! | `header` | has the build write `include/gridpath.h` |

#![no_std]
#![allow(clippy::chunks_exact_to_as_chunks, reason = "the length of a vector is generic")]
// Code for any word size has steps that are trivial with the small build's 32-bit words.
#![cfg_attr(small, allow(clippy::unnecessary_cast, clippy::useless_conversion, clippy::modulo_one))]

#[cfg(target_pointer_width = "16")]
compile_error!("gridpath needs pointers of 32 bits or more");

#[cfg(test)]
extern crate std;

#[macro_use]
mod macros;

// Only these touch raw memory or instructions that a CPU may lack.
#[cfg(feature = "ffi")]
pub mod ffi;
mod grid;
mod simd;
mod store;

#[forbid(unsafe_code)]
mod count;
#[forbid(unsafe_code)]
mod reach;
#[forbid(unsafe_code)]
mod search;
#[forbid(unsafe_code)]
mod top;

mod bits;
mod cell;
mod error;
mod moves;
mod sealed;
pub mod size;
mod steps;

pub use cell::Cell;
pub use count::PathCount;
pub use error::Error;
pub use grid::{BitOrder, Element, Grid, Open};
pub use moves::{Corners, Moves};
pub use reach::{Label, Reached, Region, Regions};
pub use search::{Chokepoints, Distance, Route, RouteCells};
pub use simd::CpuLevel;
pub use steps::Walls;
pub use store::Scratch;
pub use top::TopStream;

/// Whether this is the build for microcontrollers, which have little flash and stack, and run one
/// instruction at a time. It gives the same answers by fewer methods.
const SMALL: bool = cfg!(small);

/// Whether the core is a Cortex-M0 or its like, which have no atomics. They also have few registers and no long
/// multiplication, and load an unaligned word a byte at a time.
const TINY: bool = SMALL && cfg!(not(target_has_atomic = "32"));

/// The Rust samples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/grids.md")]
#[doc = include_str!("../docs/questions.md")]
struct Manual;

/// Nothing calls this: the archive's checks prove that no panic is reachable.
#[cfg(feature = "panic-handler")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
