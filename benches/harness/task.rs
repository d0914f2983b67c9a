//! The question that a case asks, and the form that its answer takes.

use std::mem::MaybeUninit;

use gridpath::{Cell, Grid, Moves, Region, size};

use super::Case;
use super::layout::Stored;
use crate::maps::Map;

pub const MODULUS: u32 = 1_000_000_007;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub enum Call {
    TopCount,
    TopStream,
    ReachCount,
    ReachCells,
    ReachMask,
    IsReachable,
    Paths64,
    PathsMod,
    PathsLimbs,
    PathsDecimal,
    RegionCount,
    Regions,
    Labels32,
    Labels16,
    Distances32,
    Distances16,
    Distances8,
    DistanceBetween,
    NextStep,
    Route,
    FromBarriers,
}

use Call::*;

impl Call {
    pub const ALL: [Call; 21] = [
        TopCount,
        TopStream,
        ReachCount,
        ReachCells,
        ReachMask,
        IsReachable,
        Paths64,
        PathsMod,
        PathsLimbs,
        PathsDecimal,
        RegionCount,
        Regions,
        Labels32,
        Labels16,
        Distances32,
        Distances16,
        Distances8,
        DistanceBetween,
        NextStep,
        Route,
        FromBarriers,
    ];

    /// Whether the call only ever moves on to later rows, and takes no move set.
    pub fn runs_down_rows(self) -> bool {
        matches!(self, TopCount | TopStream | Paths64 | PathsMod | PathsLimbs | PathsDecimal)
    }

    pub fn finds_regions(self) -> bool {
        matches!(self, RegionCount | Regions | Labels32 | Labels16)
    }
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
    pub stored: &'a Stored,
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
    pub fn new(case: &Case<'a>, stored: &'a Stored) -> Task<'a> {
        let Case { map, call, moves, crowds, .. } = *case;
        let (grid, area) = (stored.grid(), map.open.len());
        let mut task = Task {
            map,
            stored,
            call,
            moves,
            steps: vec![],
            crowds,
            barriers: vec![],
            output_len: 0,
        };
        task.output_len = match call {
            ReachCells | Route => area * size_of::<Cell>(),
            // The count has fewer bits than rows + cols.
            PathsLimbs | PathsDecimal => map.rows + map.cols + 4,
            Regions => {
                let count = grid.region_count(moves, &mut task.scratch()).unwrap();
                task.answer_len(count.into())
            }
            _ => task.answer_len(0),
        };
        if call == NextStep {
            task.steps = distances(&grid, moves, case.queries[0].start);
        }
        if call == FromBarriers {
            let walls = (0..area).filter(|&index| !map.open[index]);
            task.barriers = walls.map(|index| cell_at(map, index)).collect();
        }
        task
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

    fn scratch_len(&self) -> usize {
        let (rows, cols) = (self.map.rows as u32, self.map.cols as u32);
        match self.call {
            TopCount | TopStream => size::top_count_scratch(cols),
            ReachCount | ReachCells | ReachMask | IsReachable => {
                size::reachable_scratch(rows, cols)
            }
            Paths64 | PathsMod => size::count_paths_scratch(cols),
            PathsLimbs | PathsDecimal => size::count_paths_exact_scratch(rows, cols),
            RegionCount | Regions | Labels32 | Labels16 => size::regions_scratch(rows, cols),
            Distances32 | Distances16 | Distances8 | DistanceBetween | Route => {
                size::search_scratch(rows, cols)
            }
            NextStep | FromBarriers => 0,
        }
    }

    /// Filled, so that no page of it is first touched on the clock.
    pub fn scratch(&self) -> Vec<MaybeUninit<u8>> {
        vec![MaybeUninit::new(1); self.scratch_len()]
    }

    /// How many bytes of output belong to an answer with this number.
    pub fn answer_len(&self, number: u64) -> usize {
        let (count, area) = (number as usize, self.map.open.len());
        match self.call {
            ReachCells => count * size_of::<Cell>(),
            ReachMask | FromBarriers => self.map.rows * self.map.cols.div_ceil(8),
            PathsLimbs => count * 4,
            PathsDecimal => count,
            Regions => count * size_of::<Region>(),
            Labels32 | Distances32 => area * 4,
            Labels16 | Distances16 => area * 2,
            Distances8 => area,
            // Shortest routes may differ, so only their lengths are compared.
            Route => 0,
            TopCount | TopStream | ReachCount | IsReachable | Paths64 | PathsMod | RegionCount
            | DistanceBetween | NextStep => 0,
        }
    }
}

pub fn cell_at(map: &Map, index: usize) -> Cell {
    Cell::new((index / map.cols) as u32, (index % map.cols) as u32)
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
