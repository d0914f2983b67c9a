//! Eight by eight cells in one integer: bit `8 * row + col`.

use crate::Cell;

const FIRST_COL: u64 = 0x0101_0101_0101_0101;
const LAST_COL: u64 = FIRST_COL << 7;

/// The same four states as a flood's cells have: blocked (neither), not yet found (waiting),
/// claimed for the current level (both) and settled (reached).
#[derive(Clone, Copy, Default)]
pub(super) struct Tile {
    pub reached: u64,
    pub waiting: u64,
}

impl Tile {
    #[inline(always)]
    pub const fn open(self) -> u64 {
        self.reached | self.waiting
    }

    #[inline(always)]
    pub const fn unfound(self) -> u64 {
        self.waiting & !self.reached
    }

    #[inline(always)]
    pub const fn claimed(self) -> u64 {
        self.reached & self.waiting
    }

    #[inline(always)]
    pub const fn settled(self) -> u64 {
        self.reached & !self.waiting
    }
}

#[inline(always)]
pub(super) const fn bit_of(cell: Cell) -> u32 {
    cell.row % 8 * 8 + cell.col % 8
}

/// Where `cells` land after a step by `delta`, in the tile that lies `across` from theirs.
#[cfg_attr(vectors, inline(always))]
#[cfg_attr(not(vectors), inline(never))]
pub(super) const fn land(cells: u64, delta: (i32, i32), across: (i32, i32)) -> u64 {
    let cells = match (delta.1, across.1) {
        (0, 0) => cells,
        (1, 0) => cells << 1 & !FIRST_COL,
        (1, 1) => cells >> 7 & FIRST_COL,
        (-1, 0) => cells >> 1 & !LAST_COL,
        (-1, -1) => cells << 7 & LAST_COL,
        _ => 0,
    };
    match (delta.0, across.0) {
        (0, 0) => cells,
        (1, 0) => cells << 8,
        (1, 1) => cells >> 56,
        (-1, 0) => cells >> 8,
        (-1, -1) => cells << 56,
        _ => 0,
    }
}
