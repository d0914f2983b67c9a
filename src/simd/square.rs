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

#[inline(always)]
fn each_row(row: impl Fn(usize) -> u16) -> Rows {
    let mut rows = [0; 16];
    for (index, slot) in rows.iter_mut().enumerate() {
        *slot = row(index);
    }
    rows
}

impl Bitwise for Rows {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        each_row(|row| self[row] & other[row])
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each_row(|row| self[row] | other[row])
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        each_row(|row| self[row] ^ other[row])
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.iter().fold(0, |any, row| any | row) == 0
    }
}

impl Square for Rows {
    #[inline(always)]
    fn load(rows: &Rows) -> Self {
        *rows
    }

    #[inline(always)]
    fn rows(self) -> Rows {
        self
    }

    #[inline(always)]
    fn step(self, delta: (i32, i32)) -> Self {
        match delta {
            (0, 1) => each_row(|row| self[row] << 1),
            (0, _) => each_row(|row| self[row] >> 1),
            (1, _) => each_row(|row| if row > 0 { self[row - 1] } else { 0 }),
            _ => each_row(|row| if row < 15 { self[row + 1] } else { 0 }),
        }
    }

    #[inline(always)]
    fn step_out(self, delta: (i32, i32)) -> Self {
        match delta {
            (0, 1) => each_row(|row| self[row] >> 15),
            (0, _) => each_row(|row| self[row] << 15),
            (1, _) => each_row(|row| if row == 0 { self[15] } else { 0 }),
            _ => each_row(|row| if row == 15 { self[0] } else { 0 }),
        }
    }
}
