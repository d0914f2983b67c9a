//! The question that a case asks, and the form that its answer takes.

use std::mem::MaybeUninit;

use gridpath::{Cell, Grid, Moves, Region, size};

use super::Case;
use super::layout::{self, Layout};
use crate::support::c::call::{self, Call, Call::*};
use crate::support::c::view::View;
use crate::support::maps::Map;

pub const MODULUS: u32 = 1_000_000_007;

pub fn every_call() -> impl Iterator<Item = Call> {
    call::all()
        .into_iter()
        .filter(|call| !call::TURNS.contains(call))
        .chain(call::HELPERS.iter().copied())
}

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
    pub call: Call,
    pub moves: Moves,
    /// The distances that `NextStep` descends.
    pub steps: Vec<u32>,
    pub crowds: &'a [Cell],
    pub barriers: Vec<Cell>,
    /// In bytes.
    pub output_len: usize,
}

impl<'a> Task<'a> {
    pub fn new(case: &Case<'a>) -> Task<'a> {
        let Case { map, layout, call, moves, crowds, .. } = *case;
        let (view, area) = (layout.store(map), map.open.len());
        let mut task = Task {
            map,
            layout,
            view,
            call,
            moves,
            steps: vec![],
            crowds,
            barriers: vec![],
            output_len: 0,
        };
        task.output_len = match call {
            ReachableCells | ShortestPath => area * size_of::<Cell>(),
            // The count has fewer bits than rows + cols.
            PathsLimbs | PathsDecimal => map.rows + map.cols + 4,
            Regions => {
                let count = task.grid().region_count(moves, &mut task.scratch()).unwrap();
                task.answer_len(count.into())
            }
            _ => task.answer_len(0),
        };
        if call == NextStep {
            task.steps = distances(&task.grid(), moves, case.queries[0].start);
        }
        if call == FromBarriers {
            let walls = (0..area).filter(|&index| !map.open[index]);
            task.barriers = walls.map(|index| map.cell(index)).collect();
        }
        task
    }

    pub fn grid(&self) -> Grid<'_> {
        layout::band(&self.view, 0, self.view.rows).unwrap()
    }

    pub fn starts<'q>(&'q self, query: &'q Query) -> &'q [Cell] {
        match query.crowd_len as usize {
            0 => std::slice::from_ref(&query.start),
            len => &self.crowds[query.crowd_begin as usize..][..len],
        }
    }

    pub fn max_steps(&self) -> u32 {
        match self.call {
            Distances16 => u32::from(u16::MAX) - 1,
            Distances8 => u32::from(u8::MAX) - 1,
            _ => u32::MAX,
        }
    }

    /// Filled, so that no page of it is first touched on the clock.
    pub fn scratch(&self) -> Vec<MaybeUninit<u8>> {
        vec![MaybeUninit::new(1); self.call.scratch_len(self.view.rows, self.view.cols, false)]
    }

    /// How many bytes of output belong to an answer with this number.
    pub fn answer_len(&self, number: u64) -> usize {
        let (count, size) = (number as usize, self.call.element_size());
        match self.call {
            ReachableCells | PathsLimbs | PathsDecimal | Regions => count * size,
            ReachableMask | FromBarriers => self.map.rows * self.map.cols.div_ceil(8),
            Labels32 | Labels16 | Distances32 | Distances16 | Distances8 => {
                self.map.open.len() * size
            }
            // Shortest routes may differ, so only their lengths are compared.
            ShortestPath => 0,
            TopCount | TopStream | ReachableCount | IsReachable | Paths | PathsMod
            | RegionCount | DistanceBetween | NextStep => 0,
            Nearest | Closest | CellsWithin | Chokepoints => unreachable!("not timed"),
        }
    }
}

/// For choosing inputs, off the clock.
pub fn distances(grid: &Grid, moves: Moves, start: Cell) -> Vec<u32> {
    let mut scratch = Box::new_uninit_slice(size::search_scratch(grid.rows(), grid.cols()));
    let mut steps = vec![0; grid.rows() as usize * grid.cols() as usize];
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
