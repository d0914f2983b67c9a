//! Distances by straight steps, a patch of the output at a time.
//!
//! A visit lets the distances in one patch spread as far as they can, and offers its edges to the
//! neighbours, which are queued if that brings them nearer. The least distance goes first, as in
//! Dijkstra's algorithm, so none is more than a byte above it.

mod area;
mod patch;
mod patches;
mod queue;

use super::steps::Request;
use crate::scratch::Arena;
use crate::simd::{Bytes, Simd, dispatch_bytes, in_own_frame, unrolled};
use crate::widths::{Steps, at_own_width};
use crate::{CpuLevel, Error, Moves};
use area::Area;
use patch::{Costs, FAR, Lines, PITCH, Patch, Unfolded, Work};
use patches::{Patches, Record};
use queue::Queue;

/// The most steps that a visit records past its key. The byte above shows that there are more.
const MOST_STEPS: u32 = FAR as u32 - 3;

/// Work is counted in sweeps. In narrow corridors a sweep gains few cells, and it is quicker to
/// start over a cell at a time, so the search has only the allowance that its gains earn.
const SWEEPS_PER_VISIT: u32 = 3;
const SPARE_SWEEPS: u32 = 48;
/// About how far a cell falls when it is first reached.
const GAIN_PER_CELL: u32 = 200;

/// Fills in `steps`, which must be all unreached, and returns true; or leaves them so.
#[inline]
pub(super) fn try_spread(
    request: &Request,
    arena: &mut Arena,
    steps: &mut Steps,
) -> Result<bool, Error> {
    // How many cells a queue takes in the time of one sweep.
    let cells_per_sweep = match CpuLevel::current() {
        CpuLevel::Portable => return Ok(false),
        CpuLevel::Avx512 => 10,
        CpuLevel::Avx2 => 14,
        CpuLevel::Sse2 | CpuLevel::Neon => 28,
    };
    // One-way moves leave most of a patch unreached.
    let least_sweeps = if request.moves == Moves::FOUR { 10 } else { 30 };
    let patch_cells = request.grid.rows().min(PITCH) * request.grid.cols().min(PITCH);
    if patch_cells <= least_sweeps * cells_per_sweep {
        return Ok(false);
    }
    dispatch_bytes!(S, V => spread::<S, V>(request, cells_per_sweep * GAIN_PER_CELL, arena, steps))
}

#[inline(always)]
fn spread<S: Simd, V: Bytes>(
    request: &Request,
    sweep_cost: u32,
    arena: &mut Arena,
    steps: &mut Steps,
) -> Result<bool, Error> {
    let Request { grid, moves, starts, max_steps } = *request;
    let mut patches = Patches::<V>::new(request.reach(steps.unreached()), arena)?;
    let mut queue = Queue::new(patches.len(), arena)?;
    for &start in starts.iter().filter(|&&start| grid.is_open(start)) {
        steps.set(grid.index_of(start), 0);
        queue.offer(patches.start_at(start), 0);
    }

    let costs = [Costs::new(moves, Lines::Columns), Costs::new(moves, Lines::Rows)];
    let limit = max_steps.min(steps.unreached() - 1);
    let mut allowance = u64::from(SPARE_SWEEPS * sweep_cost);
    while let Some((id, key)) = queue.pop() {
        let first = patches.first_cell(id);
        let Some((record, is_in_output)) = patches.visit(grid, id, first, key) else { continue };
        let room = (limit - key).min(MOST_STEPS);
        let most = room as u8 + 1;
        let area = Area { grid, first, key, is_blank: !is_in_output };
        let work = visit::<S, V>(record, area, steps, &costs, most);
        let spent = (SWEEPS_PER_VISIT + work.sweeps) * sweep_cost;
        let Some(left) = (allowance + u64::from(work.gain)).checked_sub(spent.into()) else {
            at_own_width!(steps, steps => steps.fill(!0));
            return Ok(false);
        };
        allowance = left;

        let (edges, mut is_cut_off) = (record.edges, work.is_cut_off);
        unrolled!(way in [0, 1, 2, 3] => if let Some((id, record)) = patches.beside(id, first, way, key) {
            let offers = costs[way / 2].over_edge(edges[way / 2], way);
            if let Some(gains) = patch::gains(offers, record.edges[way / 2]) {
                is_cut_off |= !gains.equal(V::splat(most + 1)).is_zero();
                let gains = patch::cut_off(gains, most);
                record.edges[way / 2] = record.edges[way / 2].min(gains);
                let least = gains.least();
                if least != FAR {
                    queue.offer(id, key + u32::from(least) - 1);
                }
            }
        });

        if is_cut_off && key + room < max_steps {
            // The step may lead into a wall that is not read yet, so this cannot call it an overflow.
            if room == 0 {
                at_own_width!(steps, steps => steps.fill(!0));
                return Ok(false);
            }
            queue.offer(id, key + room);
        }
    }
    Ok(true)
}

/// Brings one patch to rest, up to the value `most`, and writes it to its `area` of the output.
/// Each stage has a frame of its own, so that their needs for stack do not add up.
#[inline(always)]
fn visit<S: Simd, V: Bytes>(
    record: &mut Record<V>,
    area: Area,
    steps: &mut Steps,
    costs: &[Costs<V>; 2],
    most: u8,
) -> Work {
    let mut bytes = Unfolded::FAR;
    if !area.is_blank {
        in_own_frame!(S => at_own_width!(steps, steps => area.load(steps, &mut bytes)));
    }
    let work = in_own_frame!(S => {
        let mut patch = if area.is_blank { Patch::unreached() } else { Patch::folded(&bytes) };
        let work = patch.relax(&mut record.edges, &record.openings, costs, most);
        patch.unfold(&mut bytes);
        work
    });
    in_own_frame!(S => at_own_width!(steps, steps => area.store(steps, &mut bytes)));
    work
}
