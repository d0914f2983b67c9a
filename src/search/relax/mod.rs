//! Distances, a patch of the output at a time.
//!
//! ```text
//! take the patch that has been offered the least distance, as in Dijkstra's algorithm:
//!     narrow its distances to bytes above that one, and let them spread as far as they can
//!     offer its edges to the patches beside it, which wait their turn if that brings them nearer
//! ```
//!
//! A patch may be improved many times, so its sweeps are paid for out of an allowance that only
//! falling distances earn. In narrow corridors that runs out, and the search declines.

mod area;
mod folds;
mod patch;
mod patches;

use super::Distance;
use super::distances::Survey;
use crate::grid::Terrain;
use crate::moves::Direction;
use crate::simd::{Cpu, Token, dispatch};
use crate::store::Arena;
use area::Area;
use fearless_simd::Simd;
use patch::{FAR, Rule, SIDE, Unfolded};
use patches::Patches;

/// The most steps that a visit records past its key. The byte above shows that there are more.
const MOST_STEPS: u32 = FAR as u32 - 3;

/// Loading and storing a patch take as long as this many sweeps.
const SWEEPS_PER_VISIT: u32 = 3;
/// The allowance to begin with.
const SPARE_SWEEPS: u32 = 48;
/// About how far a cell falls when it is first reached.
const GAIN_PER_CELL: u32 = 200;

/// How many cells the plain engine takes by straight steps in the time of one sweep.
#[inline]
fn cells_per_sweep() -> u32 {
    match Token::current().bytes() {
        64 => 10,
        32 => 14,
        _ => 28,
    }
}

/// Whether the patches of a terrain have cells enough to repay their sweeps. Squares are quicker on the rest,
/// and most of all with diagonals.
#[inline]
pub(super) fn suits(&Terrain { rows, cols, moves, .. }: &Terrain) -> bool {
    let patch_cells = rows.min(SIDE as u32) * cols.min(SIDE as u32);
    let usual_sweeps = if moves.has_diagonals() { 15 } else { 10 };
    Token::current().bytes() != 0 && patch_cells > usual_sweeps * cells_per_sweep()
}

/// Fills in the survey's steps and returns true, or leaves them all unreached.
#[inline]
pub(super) fn try_measure<D: Distance>(survey: &mut Survey<D>, mut arena: Arena) -> bool {
    let Survey { terrain: Terrain { grid, moves, rows, cols, .. }, starts, .. } = *survey;
    let ends = match starts.len() {
        _ if !moves.opens_ends() || starts.iter().all(|&start| grid.is_open(start)) => &[],
        ..=2 => starts,
        _ => return false,
    };
    let terrain = Terrain { ends, ..survey.terrain };
    // On the winding maps where this matters, diagonals slow the plain engine more than they do a sweep.
    let sweep_cost = cells_per_sweep() * GAIN_PER_CELL / if moves.has_diagonals() { 2 } else { 1 };
    let is_done =
        dispatch!(Token::current(), simd => spread(simd, survey, &terrain, sweep_cost, &mut arena), else None)
            .is_some();
    if !is_done {
        for row in 0..rows as usize {
            let first = row * survey.stride;
            known!(survey.steps.get_mut(first..first + cols as usize)).fill(D::truncate(D::MAX));
        }
    }
    is_done
}

/// Gives none if it declines.
#[inline(always)]
fn spread<S: Simd, D: Distance>(
    simd: S,
    survey: &mut Survey<D>,
    terrain: &Terrain,
    sweep_cost: u32,
    arena: &mut Arena,
) -> Option<()> {
    let Survey { terrain: Terrain { moves, .. }, starts, max_steps, stride, .. } = *survey;
    let (rule, mut patches) = (Rule::new(simd, moves), Patches::new(simd, terrain, arena).ok()?);
    for start in terrain.starts(starts) {
        *known!(survey.steps.get_mut(start.row as usize * stride + start.col as usize)) =
            D::truncate(0);
        patches.start_at(start)?;
    }
    let (limit, mut allowance) = (max_steps.min(D::MAX - 1), u64::from(SPARE_SWEEPS * sweep_cost));
    while let Some((at, key)) = patches.pop() {
        let (first, room) = (patches.first_cell(at), (limit - key).min(MOST_STEPS));
        let ((record, cells), most) = (known!(patches.under_key(at, key)), room as u8 + 1);
        let is_blank = !core::mem::replace(&mut record.is_in_output, true);
        let area = &mut Area {
            steps: known!(survey.steps.get_mut(first.row as usize * stride + first.col as usize..)),
            stride,
            rows: (terrain.rows - first.row) as usize,
            key,
        };
        let has_own_rows = !moves.has_diagonals() && terrain.cols - first.col >= SIDE as u32;
        // Each stage has a frame of its own, so that their needs for stack do not add up.
        let mut bytes = Unfolded::FAR;
        if !is_blank {
            simd.enter(
                #[inline(always)]
                || area.load(simd, &mut bytes),
            );
        }
        let work = patch::relax(simd, &mut bytes, is_blank, cells, &rule, most);
        simd.enter(
            #[inline(always)]
            || area.store(simd, &mut bytes, is_blank && has_own_rows),
        );
        allowance = (allowance + u64::from(work.gain))
            .checked_sub(((SWEEPS_PER_VISIT + work.sweeps) * sweep_cost).into())?;

        let (edges, mut is_cut_off) = (cells.edges, work.is_cut_off);
        unrolled!(way in [0, 1, 2, 3] => {
            is_cut_off |= patches.offer(at, Direction(way), rule.over_edge(&edges, Direction(way)), key, most)?;
        });
        if is_cut_off && key + room < max_steps {
            // With no room, a distance does not fit, which is for the plain engine to report.
            (room > 0).then_some(())?;
            patches.queue(at, key + room)?;
        }
    }
    Some(())
}
