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
//! | [`Lines`] | the open cells by rows and by columns, for jumps |
//!
//! Each has a `bytes` function beside its layout, to which [`size`](crate::size) is held.

mod arena;
mod blocks;
mod board;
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
    lines::{Axis, Lines},
    list::{Keyed, Levels, List},
    marks::{Geometry, Marks, Place},
    output::Output,
    table::Table,
};
