//! A driver that holds any call of the C interface, well formed or not, to the plain algorithms.

pub mod call;
pub mod check;
pub mod drawn;
pub mod expect;
pub mod memory;
pub mod stream;
pub mod view;
