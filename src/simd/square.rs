//! Sixteen by sixteen bits.

/// A bit for each cell of a square, a row to a lane.
pub(crate) type Rows = [u16; 16];

/// Operations on every bit alike.
pub(crate) trait Bitwise: Copy {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn is_zero(self) -> bool;
}

pub(crate) trait Square: Bitwise {
    fn load(rows: &Rows) -> Self;
    fn rows(self) -> Rows;
    /// Where the cells land after a straight step by `delta`, in the same square.
    fn step(self, delta: (i32, i32)) -> Self;
    /// Where the cells land after a straight step by `delta`, in the next square that way.
    fn step_out(self, delta: (i32, i32)) -> Self;
}
