//! The caller's scratch and outputs, which may be uninitialised, behind safe types.
//!
//! | Word | Meaning |
//! | --- | --- |
//! | [`Arena`] | the scratch that is not handed out yet |
//! | [`Output`] | a buffer that can only be written |
//! | [`List`] | the one work list: a stack, a heap, or one of two [`Levels`] |
//! | [`Table`] | a slot for each chunk of a grid, filled when a kernel first comes to it |
//! | [`Blocks`] | a table with planes of bits beside it, for floods |
//! | [`Board`] | four bits a cell and the front of a search, for the plain engine |
//! | [`Gates`] | a byte a cell and a queue, for distances in firmware |
//! | [`Lines`] | the open cells by rows and by columns, for jumps |
//!
//! Each that must have room has a `bytes` function beside its layout, to which [`size`](crate::size) is held.

mod arena;
mod blocks;
mod board;
mod gates;
mod lines;
mod list;
mod marks;
mod output;
mod spill;
mod table;

pub use arena::Scratch;
pub(crate) use {
    arena::{Arena, Held, bytes_of},
    blocks::{BlockId, Blocks},
    board::{Board, Turn},
    gates::Gates,
    lines::{Axis, Lines},
    list::{Keyed, Levels, List},
    marks::{Geometry, Marks, Place},
    output::Output,
    table::Table,
};

/// A core with few registers does better to load a loop's constants at each use than to have
/// the compiler juggle them.
#[inline(always)]
fn keep_in_memory<T>(constants: &mut T) {
    if crate::TINY {
        core::hint::black_box(constants);
    }
}
