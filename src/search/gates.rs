//! Distances by four ways, a cell at a time: a breadth-first search on a byte for each cell.
//!
//! That gate starts as the cell's [`Walls`](crate::Walls). A cell that is blocked or found bars all entry, and one on the
//! terrain's edge bars leaving it. So a step tests two bits, and checks no bounds.

use super::Distance;
use super::distances::Survey;
use crate::SMALL;
use crate::bits::{WORD_BITS, first_bits, ones};
use crate::grid::{Terrain, tiles};
use crate::moves::Direction;
use crate::store::{Arena, Gates, Output};
use core::mem::MaybeUninit;

/// On a terrain no wider than this, a front has too few cells for vectors.
const THIN: u32 = 4;

/// Whether they suit a terrain, on which no other accelerator would be quicker.
#[inline(always)]
pub(super) fn suit(&Terrain { grid, rows, cols, .. }: &Terrain) -> bool {
    // They lie in rows as long as the grid's, so a sliver of it would leave most of them unused.
    cols >= grid.cols() / 8 && (SMALL || grid.has_walls() || rows.min(cols) <= THIN)
}

/// Tells whether any cell is all of the survey's steps away, unless it declines.
#[inline(never)]
pub(super) fn measure<D: Distance>(survey: &mut Survey<D>, mut arena: Arena) -> Option<bool> {
    let terrain = &survey.terrain;
    let gates = &mut Gates::new(terrain, survey.steps, &mut arena.reborrow())?;
    if !terrain.grid.is_all_open() {
        shut_blocked(terrain, gates);
    }
    for start in terrain.starts(survey.starts) {
        gates.start_at(start)?;
    }
    gates.take_turns(
        survey.max_steps,
        #[inline(always)]
        |turn| {
            unrolled!(way in [0, 1, 2, 3] => turn.step(Direction(way)));
        },
    )
}

#[inline(never)]
fn shut_blocked<D: Distance>(terrain: &Terrain, gates: &mut Gates<D>) {
    const ROWS: u32 = 16;
    let (slots, stride) =
        (&mut [MaybeUninit::uninit(); ROWS as usize], terrain.grid.cols() as usize);
    for first in tiles(terrain.rows, terrain.cols, slots.len()) {
        let inside = first_bits(WORD_BITS.min((terrain.cols - first.col) as usize));
        let mut at = terrain.grid.index_of(first);
        for open in terrain
            .read(first, Output::uninit(&mut slots[..ROWS.min(terrain.rows - first.row) as usize]))
        {
            ones(!*open & inside).for_each(|col| gates.shut(at + col));
            at += stride;
        }
    }
}
