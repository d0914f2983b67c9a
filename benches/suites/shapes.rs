//! Maps, and things to put on them, that only the benchmark needs.

use fastrand::Rng;
use gridpath::{Moves, Walls};

use crate::support::maps::{self, Map};

/// About one in so many of the open cells, and at least one.
pub fn pickups(map: &Map, one_in: usize, rng: &mut Rng) -> Map {
    let mut pickups = maps::blocked(map.rows, map.cols);
    let cells = std::iter::repeat_with(|| rng.usize(..map.open.len()));
    for index in cells.filter(|&index| map.open[index]).take(map.open_count().div_ceil(one_in)) {
        pickups.open[index] = true;
    }
    pickups
}

/// The footprint of a round robot, whose centre is that of the middle cell.
pub fn disc(radius: f64) -> Map {
    let (middle, side) = (radius.floor(), 2 * radius as usize + 1);
    Map::from_fn(side, side, |row, col| (row as f64 - middle).hypot(col as f64 - middle) <= radius)
}

/// The map with a thin wall on one cell in 10, and a ledge on one in 50. They stand only where there
/// is room to go round, or they would cut every corridor to pieces.
pub fn with_thin_walls(map: &Map, rng: &mut Rng) -> Map {
    let mut walls = |index: usize| {
        let (row, col) = (index / map.cols, index % map.cols);
        let has_room = (0..4).all(|corner| map.is_open(row + corner / 2, col + corner % 2));
        match rng.u32(..100) {
            _ if !has_room => Walls::NONE,
            0..5 => Walls::NEXT_COL,
            5..10 => Walls::NEXT_ROW,
            10 => Walls::no_entry(Moves::PREV_ROW),
            11 => Walls::no_exit(Moves::NEXT_COL),
            _ => Walls::NONE,
        }
    };
    Map { walls: (0..map.open.len()).map(|index| walls(index).bits()).collect(), ..map.clone() }
}

/// The cells of a map's even rows and columns, with the blocked cells between them as thin walls.
pub fn thinned(map: &Map) -> Map {
    let mut thin = maps::open(map.rows.div_ceil(2), map.cols.div_ceil(2));
    let walls = |index: usize| {
        let (row, col) = (index / thin.cols * 2, index % thin.cols * 2);
        let side = |is_open: bool, wall: Walls| if is_open { 0 } else { wall.bits() };
        side(map.is_open(row, col + 1), Walls::NEXT_COL)
            | side(map.is_open(row + 1, col), Walls::NEXT_ROW)
    };
    thin.walls = (0..thin.open.len()).map(walls).collect();
    thin
}

pub fn thin_maze(side: usize, rng: &mut Rng) -> Map {
    thinned(&maps::maze(2 * side - 1, 2 * side - 1, rng))
}

/// One shaft of this width that runs down and up a square, from its left side to its right.
pub fn folded_shaft(side: usize, width: usize) -> Map {
    Map::from_fn(side, side, |row, col| {
        let from_turn = if col / (width + 1) % 2 == 1 { row } else { side - 1 - row };
        col % (width + 1) < width || from_turn < width
    })
}

/// Noise smoothed by majority vote, as roguelikes make caves.
pub fn caves(rows: usize, cols: usize, rng: &mut Rng) -> Map {
    (0..4).fold(maps::random(rows, cols, 45, rng), |map, _| {
        Map::from_fn(rows, cols, |row, col| {
            let around =
                (0..9).map(|i| ((row + i / 3).wrapping_sub(1), (col + i % 3).wrapping_sub(1)));
            around.filter(|&(row, col)| map.is_open(row, col)).count() >= 5
        })
    })
}

/// One corridor, two cells wide in every row, that runs up and down the diagonals.
pub fn staircases(side: usize) -> Map {
    Map::from_fn(side, side, |row, col| {
        let diagonal = row + 3 * side - col;
        let is_gap = match diagonal / 3 % 2 {
            0 => row == 0 || col == 0,
            _ => row == side - 1 || col == side - 1,
        };
        diagonal % 3 != 2 || is_gap
    })
}

pub fn rings(side: usize) -> Map {
    Map::from_fn(side, side, |row, col| {
        row.min(col).min(side - 1 - row).min(side - 1 - col) % 2 == 0
    })
}

/// Open ground with a wall across its middle row, but for that row's last cell.
pub fn wall_across(side: usize) -> Map {
    Map::from_fn(side, side, |row, col| row != side / 2 || col == side - 1)
}

/// The same with a pillar every so many cells, each of which is a reason for a route to turn.
pub fn pillars(side: usize, spacing: usize) -> Map {
    let wall = wall_across(side);
    Map::from_fn(side, side, |row, col| {
        let is_pillar = row % spacing == 2 && (col + row / spacing) % spacing == 2;
        // The outer columns have the gap and the goal.
        wall.is_open(row, col) && (!is_pillar || col == 0 || col == side - 1)
    })
}

/// The same with pillars only along the first row and column, so a scan from each crosses it all.
pub fn colonnade(side: usize) -> Map {
    let wall = wall_across(side);
    Map::from_fn(side, side, |row, col| {
        wall.is_open(row, col) && (row.min(col) != 1 || row.max(col) % 2 == 0)
    })
}

/// One corridor that runs up and down the diagonals, whose cells touch only at their corners.
pub fn zigzag(side: usize) -> Map {
    Map::from_fn(side, side, |row, col| {
        let diagonal = row + 8 * side - col;
        let is_turn = match diagonal / 4 % 2 {
            0 => row == 0 || col == 0,
            _ => row == side - 1 || col == side - 1,
        };
        diagonal.is_multiple_of(4) || is_turn
    })
}

/// One-way tiles that lead down and up the columns by turns, through every cell.
pub fn conveyors(side: usize) -> Map {
    let mut map = maps::open(side, side);
    let exits = |index: usize| match (index / side, index % side % 2) {
        (row, 0) if row < side - 1 => Moves::NEXT_ROW,
        (1.., 1) => Moves::PREV_ROW,
        _ => Moves::NEXT_COL,
    };
    let barred = |index| Walls::no_exit(Moves::FOUR).bits() ^ Walls::no_exit(exits(index)).bits();
    map.walls = (0..side * side).map(barred).collect();
    map
}
