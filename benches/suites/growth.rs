//! Time per cell on the worst inputs, at sizes that each have ten times the cells of the last.

use std::cell::LazyCell;

use fastrand::Rng;
use gridpath::{Cell, Moves};

use super::levels::Level;
use super::{EIGHT, FORWARD, FOUR, SLIPPING, Ways, shapes};
use crate::harness::Call::{self, *};
use crate::harness::{Case, Mode, Outcome, Query, Runner, distances};
use crate::support::maps::{self, Map};

/// One call for each engine, and for each way of using one.
const CALLS: [Call; 13] = [
    TopCount,
    PathsMod,
    ReachableMask,
    Regions,
    Labels32,
    Distances32,
    ShortestPath,
    Nearest,
    Closest,
    CellsWithin,
    Chokepoints,
    FromLayers,
    ForFootprint,
];

/// One call on one kind of input.
pub struct Series {
    pub call: Call,
    pub input: String,
    /// The side of each square, and the nanoseconds that a cell of it took through C.
    pub points: Vec<(usize, f64)>,
}

/// Where the questions about a square begin and end.
#[derive(Clone, Copy)]
enum Ends {
    /// From the first corner to the cell farthest from it.
    Corner,
    /// Likewise from the middle.
    Middle,
    /// From the first corner to the first cell past the middle row, which a straight line misleads.
    Across,
    /// From the first corner to the middle, which no route reaches.
    CutOff,
    /// From every open cell that is a multiple of so many rows and columns.
    Crowd(u32, u32),
}

/// A name, the moves to try, the ends, and the map for each side.
type Input<'a> = (&'a str, &'a [Ways], Ends, &'a dyn Fn(usize) -> Map);

struct Puzzle {
    level: Level,
    query: Query,
    crowd: Vec<Cell>,
}

impl Puzzle {
    fn new(mut map: Map, moves: Moves, ends: Ends) -> Puzzle {
        let (corner, half) = (Cell::new(0, 0), (map.rows as u32 - 1) / 2);
        let middle = Cell::new(half, half);
        let (mut crowd, start) = (vec![], if let Ends::Middle = ends { middle } else { corner });
        let goal = match ends {
            Ends::Corner | Ends::Middle => {
                let steps = distances(&map, moves, start);
                // Unreached cells wrap round to 0.
                map.cell((0..steps.len()).max_by_key(|&at| steps[at].wrapping_add(1)).unwrap())
            }
            Ends::Across => Cell::new(half + 1, 0),
            Ends::CutOff => {
                // The moat is wide and round, so that much of its bank is nearly closest.
                let (half, side) = (half as usize, map.rows);
                for (index, open) in map.open.iter_mut().enumerate() {
                    let [down, right] = [index / side, index % side].map(|at| at.abs_diff(half));
                    let ring = 8 * (down * down + right * right).isqrt() / half;
                    *open = ring == 0 || *open && ring != 5;
                }
                middle
            }
            Ends::Crowd(rows, cols) => {
                let cells = (0..map.open.len()).filter(|&at| map.open[at]).map(|at| map.cell(at));
                let is_start =
                    |cell: &Cell| cell.row.is_multiple_of(rows) && cell.col.is_multiple_of(cols);
                crowd.extend(cells.filter(is_start));
                corner
            }
        };
        let query = Query { crowd_len: crowd.len() as u32, ..Query::new(start, goal) };
        Puzzle { level: Level::new("", map, 0), query, crowd }
    }

    /// Nothing ends a search early: it has no limit, and its one target is the goal.
    fn case(&self, call: Call, moves: Moves) -> Case<'_> {
        let mut case = self.level.case(call);
        if call == Nearest {
            let Map { rows, cols, .. } = self.level.map;
            let is_goal = |row, col| Cell::new(row as u32, col as u32) == self.query.goal;
            case.second = Some(Map::from_fn(rows, cols, is_goal));
        }
        Case { moves, max_steps: u32::MAX, queries: vec![self.query], crowds: &self.crowd, ..case }
    }
}

/// Leaves out the calls that refuse an input, and those to which it is the same as another.
fn applies(call: Call, input: &str, moves: Moves, ends: Ends) -> bool {
    match ends {
        Ends::Crowd(..) => matches!(call, ReachableMask | Distances32 | CellsWithin),
        _ if call.builds_grid() => input == "maze" && moves == Moves::FOUR,
        _ if call.finds_regions() => moves.is_symmetric(),
        _ => call.takes_moves() || moves == Moves::FOUR,
    }
}

pub fn run(runner: &Runner, seed: u64) -> Vec<Series> {
    use Ends::*;
    let sides: &[usize] = match runner.mode {
        Mode::Check => &[143],
        Mode::Quick => &[103, 323, 1023],
        Mode::Full => &[103, 323, 1023, 3235],
    };
    let rng = || Rng::with_seed(seed);
    let open = |side| maps::open(side, side);
    let noise = |side| Level::beatable(side, side, 30, seed).map;
    let upright = |side| maps::serpentine(side, side).transposed();
    let thin_walls = |side| shapes::with_thin_walls(&open(side), &mut rng());
    let (both, three) = (&[FOUR, EIGHT], &[FOUR, EIGHT, SLIPPING]);
    let inputs: [Input; _] = [
        // Long, thin fronts, on which every cell is a chokepoint.
        ("serpentine", both, Corner, &|side| maps::serpentine(side, side)),
        ("serpentine-vertical", both, Corner, &upright),
        ("spiral", both, Corner, &|side| maps::spiral(side, side)),
        ("maze", three, Corner, &|side| maps::maze(side, side, &mut rng())),
        ("staircases", both, Corner, &shapes::staircases),
        ("zigzag", &[SLIPPING], Corner, &shapes::zigzag),
        // Many regions.
        ("rings", &[FOUR], Corner, &shapes::rings),
        ("checkerboard", &[FOUR, SLIPPING], Corner, &|side| maps::checkerboard(side, side)),
        // Patches that are improved again and again.
        ("shaft-5", both, Corner, &|side| shapes::folded_shaft(side, 5)),
        ("shaft-15", both, Corner, &|side| shapes::folded_shaft(side, 15)),
        ("noise", &[FOUR, EIGHT, SLIPPING, FORWARD], Corner, &noise),
        // Many jump points, long scans, or both.
        ("wall-across", three, Across, &shapes::wall_across),
        ("pillars-4", three, Across, &|side| shapes::pillars(side, 4)),
        ("pillars-24", three, Across, &|side| shapes::pillars(side, 24)),
        ("colonnade", three, Across, &shapes::colonnade),
        ("island", both, CutOff, &open),
        ("island-in-noise", both, CutOff, &noise),
        // Levels that outgrow their lists, once or many times over.
        ("h-tree", both, Middle, &|side| maps::h_tree(side, side)),
        ("starts-everywhere", both, Crowd(1, 2), &open),
        ("starts-in-rows", &[FOUR, EIGHT, FORWARD], Crowd(64, 1), &open),
        ("starts-in-noise", both, Crowd(40, 40), &noise),
        ("starts-in-corridor", both, Crowd(50, 50), &upright),
        ("starts-among-thin-walls", both, Crowd(128, 1), &thin_walls),
        // Walls between cells.
        ("thin-walls", both, Corner, &thin_walls),
        ("thin-maze", both, Corner, &|side| shapes::thin_maze(side, &mut rng())),
        ("thin-serpentine", both, Corner, &|side| shapes::thinned(&upright(2 * side - 1))),
        ("thin-conveyors", &[FOUR], Corner, &shapes::conveyors),
    ];
    let mut all = vec![];
    for (shape, every_ways, ends, make) in inputs {
        for &(ways, moves) in every_ways {
            let input = format!("{ways}/{shape}");
            let calls = CALLS.into_iter().filter(|&call| applies(call, shape, moves, ends));
            let mut series: Vec<_> =
                calls.map(|call| Series { call, input: input.clone(), points: vec![] }).collect();
            for &side in sides {
                let puzzle = LazyCell::new(|| Puzzle::new(make(side), moves, ends));
                for Series { call, points, .. } in &mut series {
                    let name = format!("growth/{call:?}/{input}/{side}");
                    if let Some(outcome) = runner.run(name, || puzzle.case(*call, moves)) {
                        let nanos = outcome.gridpath[Outcome::C].seconds * 1e9;
                        points.push((side, nanos / (side * side) as f64));
                    }
                }
            }
            all.extend(series.into_iter().filter(|series| series.points.len() > 1));
        }
    }
    all
}
