//! Answers questions about tile grids, in place and without allocating.

#![no_std]
