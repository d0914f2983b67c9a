//! Telling a terrain that has nothing but corridors one cell wide.

use crate::Cell;
use crate::Moves;
use crate::bits::{self, Word};
use crate::grid::Terrain;
use crate::store::Output;
use core::mem::MaybeUninit;

const ROWS: u32 = 16;

/// If no four open cells make a square, drops the diagonals that would need one, and gives about how many
/// cells are open. It reads only as far as the first square.
#[inline(never)]
pub(super) fn simplify(terrain: &mut Terrain) -> Option<usize> {
    // Each tile shares a row and a column with the next, so every square lies within one.
    let (mut first, slots) = (Cell::new(0, 0), &mut [MaybeUninit::uninit(); ROWS as usize + 1]);
    let mut count = 0;
    while first.row < terrain.rows {
        let open = terrain.read(first, Output::uninit(slots));
        let pairs = open.array_windows().map(|[above, below]| above & below);
        (pairs.fold(0, |squares, pairs| squares | pairs & pairs >> 1) == 0).then_some(())?;
        count += bits::count(known!(open.get(1..))) as usize;
        // A map with a blocked margin is hardly a maze, and may be far too large to read.
        (count != 0).then_some(())?;
        first.col += Word::BITS - 1;
        if first.col + 1 >= terrain.cols {
            first = Cell::new(first.row + ROWS, 0);
        }
    }
    if terrain.moves.steps() == Moves::EIGHT && !terrain.moves.opens_ends() {
        terrain.moves = terrain.moves.without(Moves::EIGHT.without(Moves::FOUR));
    }
    Some(count)
}

/// Does the same, and tells whether its fronts will be too thin for any accelerator. A maze has about half of its
/// cells open, and a lattice, whose fronts are wide, three in four. Cutting corners widens them too.
#[cfg(vectors)]
#[inline]
pub(super) fn is_maze(terrain: &mut Terrain) -> bool {
    let cuts_corners =
        terrain.moves.has_diagonals() && terrain.moves.corners() == crate::Corners::Ignore;
    !cuts_corners && simplify(terrain).is_some_and(|open| open < terrain.cell_count() / 8 * 5)
}
