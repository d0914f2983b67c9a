//! The question that a case asks, and the form that its answer takes.

use std::mem::MaybeUninit;

use gridpath::{Cell, Grid, Moves, Region, size};

use super::Call::{self, *};
use super::Case;
use super::layout::{self, Layout};
use crate::support::c::view::View;
use crate::support::maps::Map;

pub const MODULUS: u32 = 1_000_000_007;

/// The output of `CellsWithin` is cells and then as many steps, so each entry takes this many words.
const RANGE_WORDS: usize = 3;

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Query {
    pub start: Cell,
    pub goal: Cell,
    /// Where in the case's `crowds` the starts are, for a query that has more than `start`.
    pub crowd_begin: u32,
    pub crowd_len: u32,
}

impl Query {
    pub fn new(start: Cell, goal: Cell) -> Query {
        Query { start, goal, crowd_begin: 0, crowd_len: 0 }
    }
}

/// An answer is a number and the first [`Task::answer_len`] bytes of the output.
pub trait Contender {
    /// Timed. Answers each query in turn, and keeps the last answer.
    fn run(&mut self, queries: &[Query], output: &mut [u32]) -> u64;

    /// Not timed. Translates an answer that `run` left in a format of the contender's own.
    fn finish(&mut self, number: u64, _output: &mut [u32]) -> u64 {
        number
    }
}

pub struct Task<'a> {
    pub map: &'a Map,
    pub layout: Layout,
    pub view: View,
    /// The case's second map, whose cells are at [`Task::second_cells`].
    pub second: View,
    pub call: Call,
    pub moves: Moves,
    pub max_steps: u32,
    /// The distances that `NextStep` descends.
    pub steps: Vec<u32>,
    pub crowds: &'a [Cell],
    pub barriers: Vec<Cell>,
    /// In bytes.
    pub output_len: usize,
}

impl<'a> Task<'a> {
    pub fn new(case: &Case<'a>) -> Task<'a> {
        let Case { map, layout, call, moves, max_steps, crowds, .. } = *case;
        let (mut view, area) = (layout.store(map), map.open.len());
        let second = match (call, &case.second) {
            (_, None) => View::default(),
            (Nearest, Some(pickups)) => layout::store_pickups(map, pickups),
            (FromLayers, Some(layer)) => layout.store(layer),
            (_, Some(footprint)) => Layout::Bytes.store(footprint),
        };
        if call == Nearest && layout == Layout::Bytes {
            view.cells.clone_from(&second.cells);
        }
        let mut task = Task {
            map,
            layout,
            view,
            second,
            call,
            moves,
            max_steps,
            steps: vec![],
            crowds,
            barriers: vec![],
            output_len: 0,
        };
        task.output_len = match call {
            ReachableCells | ShortestPath | Chokepoints => area * size_of::<Cell>(),
            Nearest | Closest => size_of::<Cell>(),
            // The room that a range would take on open ground.
            CellsWithin => {
                let each = (2 * max_steps as usize + 1).saturating_pow(2);
                let starts = task.starts(&case.queries[0]).len();
                task.answer_len(each.saturating_mul(starts).min(area) as u64)
            }
            // The count has fewer bits than rows + cols.
            PathsLimbs | PathsDecimal => map.rows + map.cols + 4,
            Regions => {
                let count = task.grid().region_count(moves, &mut task.scratch()).unwrap();
                task.answer_len(count.into())
            }
            _ => task.answer_len(0),
        };
        if call == NextStep {
            task.steps = distances(map, moves, case.queries[0].start);
        }
        if call == FromBarriers {
            let walls = (0..area).filter(|&index| !map.open[index]);
            task.barriers = walls.map(|index| map.cell(index)).collect();
        }
        task
    }

    pub fn grid(&self) -> Grid<'_> {
        layout::band(&self.view, &self.view.cells, self.view.rows).unwrap()
    }

    /// Among bytes, pickups are the grid's own memory under another rule.
    pub fn second_cells(&self) -> &[u8] {
        let is_shared = self.call == Nearest && self.layout == Layout::Bytes;
        if is_shared { &self.view.cells } else { &self.second.cells }
    }

    pub fn starts<'q>(&'q self, query: &'q Query) -> &'q [Cell] {
        match query.crowd_len as usize {
            0 => std::slice::from_ref(&query.start),
            len => &self.crowds[query.crowd_begin as usize..][..len],
        }
    }

    /// Filled, so that no page of it is first touched on the clock.
    pub fn scratch(&self) -> Vec<MaybeUninit<u8>> {
        let View { rows, cols, .. } = self.view;
        vec![MaybeUninit::new(1); self.call.scratch_len(rows, cols, self.layout == Layout::Walled)]
    }

    /// How many bytes of output belong to an answer with this number.
    pub fn answer_len(&self, number: u64) -> usize {
        let (count, area) = (number as usize, self.map.open.len());
        match self.call {
            ReachableCells | Closest | Chokepoints => count * size_of::<Cell>(),
            Nearest => usize::from(number != u32::MAX.into()) * size_of::<Cell>(),
            CellsWithin => count * RANGE_WORDS * 4,
            PathsLimbs => count * 4,
            PathsDecimal => count,
            Regions => count * size_of::<Region>(),
            ReachableMask | FromBarriers | FromLayers | ForFootprint => {
                self.map.rows * self.map.cols.div_ceil(8)
            }
            Labels32 | Distances32 => area * 4,
            Labels16 | Distances16 => area * 2,
            Distances8 => area,
            // Shortest routes may differ, so only their lengths are compared.
            ShortestPath => 0,
            TopCount | TopStream | ReachableCount | IsReachable | Paths | PathsMod
            | RegionCount | DistanceBetween | NextStep => 0,
        }
    }
}

/// The two lists in the output of `CellsWithin`.
pub fn range_lists(output: &mut [u32]) -> (&mut [Cell], &mut [u32]) {
    let (cells, steps) = output.split_at_mut(output.len() - output.len() / RANGE_WORDS);
    (view(cells), steps)
}

/// A range may come in any order, so this moves its entries to the start of the output, sorted.
pub fn sort_range(count: usize, output: &mut [u32]) {
    let (cells, steps) = range_lists(output);
    let entry = |at: usize| [steps[at], cells[at].row, cells[at].col];
    let mut entries: Vec<[u32; RANGE_WORDS]> = (0..count).map(entry).collect();
    entries.sort_unstable();
    // Or the next contender could pass by writing no steps.
    steps[..count].fill(u32::MAX);
    output[..count * RANGE_WORDS].copy_from_slice(entries.as_flattened());
}

/// For choosing inputs, off the clock.
pub fn distances(map: &Map, moves: Moves, start: Cell) -> Vec<u32> {
    let view = Layout::simplest(map).store(map);
    let grid = layout::band(&view, &view.cells, view.rows).unwrap();
    let mut scratch = Box::new_uninit_slice(size::scratch(view.rows, view.cols));
    let mut steps = vec![0; map.open.len()];
    grid.distances(moves, &[start], u32::MAX, &mut scratch, &mut steps).unwrap();
    steps
}

/// Types made of integers alone, with no padding and an alignment of at most 4.
pub trait Plain {}
impl Plain for u8 {}
impl Plain for u16 {}
impl Plain for Cell {}
impl Plain for Region {}

pub fn view<T: Plain>(output: &mut [u32]) -> &mut [T] {
    // SAFETY: any bytes are a valid `Plain` value, and writing one leaves no byte uninitialised.
    unsafe { output.align_to_mut().1 }
}
