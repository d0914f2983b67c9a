//! What each call must answer, by the plain algorithms.

use fastrand::Rng;
use gridpath::ffi::*;
use gridpath::{Cell, Grid, Moves, Open, Scratch, Walls, size};

use super::call::{Call, Call::*};
use crate::support::maps::Map;
use crate::support::plain::{self, UNREACHED};
use crate::support::sample;

/// The arguments that are not buffers. Each call takes some of them.
#[derive(Clone, Debug)]
pub struct Query {
    pub moves: u32,
    pub starts: Vec<Cell>,
    pub start: Cell,
    pub goal: Cell,
    pub targets: Vec<Cell>,
    pub max_steps: u32,
    pub modulus: u32,
}

impl Query {
    /// Four-way moves with no step limit.
    pub fn between(start: Cell, goal: Cell) -> Query {
        Query {
            moves: plain::FOUR,
            starts: vec![start],
            start,
            goal,
            targets: vec![goal],
            max_steps: u32::MAX,
            modulus: 1_000_000_007,
        }
    }

    pub fn random(map: &Map, rng: &mut Rng) -> Query {
        Query {
            moves: sample::moves(rng) | sample::pick(rng, &[0, 0, plain::ENDS_OPEN]),
            targets: sample::cells(rng, map),
            starts: sample::cells(rng, map),
            start: sample::cell(rng, map),
            goal: sample::cell(rng, map),
            max_steps: sample::max_steps(rng),
            modulus: sample::modulus(rng),
        }
    }

    /// A status for each thing wrong with the query.
    pub fn faults(&self, call: Call, rows: u32, cols: u32) -> Vec<gp_status> {
        let ways = self.moves & plain::EIGHT;
        // Each diagonal, with the straight moves beside it.
        let lacks_a_side = [(0x10, 0x05), (0x20, 0x0a), (0x40, 0x06), (0x80, 0x09)]
            .into_iter()
            .any(|(diagonal, sides)| ways & diagonal != 0 && ways & sides != sides);
        let is_bad = call.takes_moves()
            && (self.moves >= 0x1000 || self.moves & plain::CORNERS == plain::CORNERS)
            || call.finds_regions() && ways != plain::reversed(ways) & plain::EIGHT
            || call == Chokepoints && lacks_a_side && self.moves & plain::CORNERS_IGNORE == 0
            || call == PathsMod && self.modulus == 0;
        let cells = match call {
            _ if call.finds_regions() => &[][..],
            _ if call.takes_starts() => &self.starts,
            _ if call.takes_goal() => &[self.start, self.goal],
            _ => &[self.start],
        };
        let is_outside = match call {
            // A stream is checked before it has any rows.
            TopStream => cols > 0 && self.start.col >= cols,
            _ => {
                rows > 0
                    && cols > 0
                    && cells.iter().any(|cell| cell.row >= rows || cell.col >= cols)
            }
        };
        [is_bad.then_some(GP_ERR_BAD_ARGUMENT), is_outside.then_some(GP_ERR_OUT_OF_BOUNDS)]
            .into_iter()
            .flatten()
            .collect()
    }
}

#[derive(Default)]
pub struct Answer {
    pub array: Vec<u8>,
    pub extra: Vec<u8>,
    pub number: u64,
    pub overflows: bool,
}

/// The low `size` bytes of each number, in native order.
pub fn to_bytes<N: Into<u64>>(numbers: impl IntoIterator<Item = N>, size: usize) -> Vec<u8> {
    let skip = if cfg!(target_endian = "big") { 8 - size } else { 0 };
    let mut bytes = Vec::new();
    for number in numbers {
        bytes.extend_from_slice(&number.into().to_ne_bytes()[skip..skip + size]);
    }
    bytes
}

pub fn cell_bytes(cells: &[Cell]) -> Vec<u8> {
    to_bytes(cells.iter().flat_map(|cell| [cell.row, cell.col]), 4)
}

pub fn answer(call: Call, map: &Map, query: &Query) -> Answer {
    let &Query { moves, ref starts, start, goal, ref targets, max_steps, modulus } = query;
    let ends = match call {
        Nearest => [&[start], &targets[..]].concat(),
        _ if call.takes_starts() => starts.clone(),
        _ if call.takes_goal() => vec![start, goal],
        _ => vec![],
    };
    let (closed, map) = (map, &plain::with_ends(map, moves, &ends));
    let number = |number: u32| Answer { number: number.into(), ..Answer::default() };
    let list = |array, len: usize| Answer { array, number: len as u64, ..Answer::default() };
    let size = call.element_size();
    match call {
        TopCount => number(plain::top_count(map, start)),
        TopStream => number(plain::top_count(map, Cell::new(0, start.col))),
        ReachableCount | ReachableCells | ReachableMask => {
            let cells = plain::reachable(map, moves, starts);
            match call {
                ReachableCells => list(cell_bytes(&cells), cells.len()),
                ReachableMask => list(plain::mask(map, &cells), cells.len()),
                _ => number(cells.len() as u32),
            }
        }
        IsReachable => number(plain::distance(map, moves, start, goal).is_some().into()),
        Paths => {
            let count = plain::count_paths(map, start).to_u64();
            Answer { number: count.unwrap_or(0), overflows: count.is_none(), ..Answer::default() }
        }
        PathsMod => number(plain::count_paths(map, start).modulo(modulus)),
        PathsLimbs => {
            let limbs = plain::count_paths(map, start).0;
            list(to_bytes(limbs.iter().copied(), 4), limbs.len())
        }
        PathsDecimal => {
            let text = plain::count_paths(map, start).decimal();
            list(format!("{text}\0").into_bytes(), text.len())
        }
        RegionCount => number(plain::regions(map, moves).1.len() as u32),
        Regions => {
            let regions = plain::regions(map, moves).1;
            let fields = regions
                .iter()
                .map(|r| [cell_bytes(&[r.first, r.min, r.max]), to_bytes([r.size], 4)].concat());
            list(fields.flatten().collect(), regions.len())
        }
        Labels32 | Labels16 => {
            let (labels, regions) = plain::regions(map, moves);
            let overflows = call == Labels16 && regions.len() > 65535;
            Answer { overflows, ..list(to_bytes(labels, size), regions.len()) }
        }
        Distances32 | Distances16 | Distances8 => {
            let mut steps = plain::distances(map, moves, starts);
            steps
                .iter_mut()
                .filter(|steps| **steps > max_steps)
                .for_each(|steps| *steps = UNREACHED);
            let too_far = UNREACHED >> (32 - 8 * size)..UNREACHED;
            Answer {
                overflows: steps.iter().any(|steps| too_far.contains(steps)),
                ..list(to_bytes(steps, size), 0)
            }
        }
        DistanceBetween => number(
            plain::distance(map, moves, start, goal)
                .filter(|&steps| steps <= max_steps)
                .unwrap_or(UNREACHED),
        ),
        ShortestPath => {
            let route = checked_route(closed, moves, start, goal);
            list(cell_bytes(&route), route.len())
        }
        Nearest => {
            let steps = plain::distances(map, moves, &[start]);
            let inside = targets.iter().filter(|&&target| map.has(target));
            let nearest = inside.map(|&target| (steps[map.index(target)], target)).min();
            match nearest.filter(|&(steps, _)| steps <= max_steps && steps != UNREACHED) {
                Some((steps, cell)) => Answer { extra: cell_bytes(&[cell]), ..number(steps) },
                None => number(UNREACHED),
            }
        }
        Closest => {
            let square = |one: u32, other: u32| u64::from(one.abs_diff(other)).pow(2);
            let reached = plain::reachable(map, moves, &[start]).into_iter();
            let closest =
                reached.min_by_key(|cell| square(cell.row, goal.row) + square(cell.col, goal.col));
            Answer { extra: cell_bytes(closest.as_slice()), ..number(closest.is_some().into()) }
        }
        CellsWithin => {
            let (cells, steps): (Vec<_>, Vec<_>) = checked_range(closed, query).into_iter().unzip();
            Answer { extra: to_bytes(steps, 4), ..list(cell_bytes(&cells), cells.len()) }
        }
        Chokepoints => {
            let cells = plain::chokepoints(map, moves, start, goal);
            list(cell_bytes(&cells), cells.len())
        }
        NextStep | FromBarriers | FromLayers | ForFootprint => unreachable!(),
    }
}

/// Asks the library about a map in its plainest layout.
fn ask<T>(map: &Map, question: impl FnOnce(Grid, &mut Scratch) -> T) -> T {
    let (rows, cols) = (map.rows as u32, map.cols as u32);
    let scratch = &mut Box::new_uninit_slice(size::scratch(rows, cols));
    if map.walls.is_empty() {
        return question(Grid::new(&map.open, rows, cols).unwrap(), scratch);
    }
    // An id is an entry of the table, with a bit above that if the cell is blocked.
    let ids = Vec::from_iter(
        map.walls
            .iter()
            .zip(&map.open)
            .map(|(&walls, &open)| u16::from(walls) | u16::from(!open) << 8),
    );
    let table = Vec::from_iter((0..512).map(|id| Walls::from_bits(id as u8)));
    let grid = Grid::new(&ids, rows, cols).unwrap().open_when(Open::Between(0, 255)).unwrap();
    question(grid.with_walls(&table).unwrap(), scratch)
}

/// Many routes are equally short, so the library's own choice on one layout, once shown to be one
/// of them, is what every other layout and CPU level must repeat.
fn checked_route(map: &Map, moves: u32, start: Cell, goal: Cell) -> Vec<Cell> {
    let route = ask(map, |grid, scratch| {
        Vec::from_iter(
            grid.shortest_path(Moves::from_bits(moves).unwrap(), start, goal, scratch).unwrap(),
        )
    });
    plain::assert_shortest_route(
        &plain::with_ends(map, moves, &[start, goal]),
        moves,
        start,
        goal,
        &route,
    );
    route
}

/// Likewise for the order of the cells within some steps.
fn checked_range(
    map: &Map,
    &Query { moves, ref starts, max_steps, .. }: &Query,
) -> Vec<(Cell, u32)> {
    let mut range = Vec::new();
    ask(map, |grid, scratch| {
        let visit = |cell, steps| range.push((cell, steps));
        grid.cells_within(Moves::from_bits(moves).unwrap(), starts, max_steps, scratch, visit)
            .unwrap();
    });
    assert!(range.is_sorted_by_key(|&(_, steps)| steps));
    let steps = plain::distances(&plain::with_ends(map, moves, starts), moves, starts);
    let within = (0..steps.len()).filter(|&i| steps[i] <= max_steps && steps[i] != UNREACHED);
    let mut sorted = range.clone();
    sorted.sort();
    assert!(
        within.map(|i| (map.cell(i), steps[i])).eq(sorted),
        "within {max_steps} of {starts:?} by {moves:#x} on {map:?}"
    );
    range
}
