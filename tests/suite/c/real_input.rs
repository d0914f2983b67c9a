//! Micromouse contest mazes and a robot's occupancy map, from the folders `mazes` and `robot` beside
//! the one that `GRIDPATH_MAPS` names.

use std::fs;
use std::path::PathBuf;

use fastrand::Rng;
use gridpath::ffi::*;
use gridpath::{Cell, Grid, Moves, Open, Walls, size};

use super::{HEAP, check_calls, check_map};
use crate::support::c::call::{self, Call};
use crate::support::c::check::Scene;
use crate::support::c::drawn::{check_for_footprint, check_from_layers};
use crate::support::c::expect::Query;
use crate::support::c::view::View;
use crate::support::maps::{self, Map};
use crate::support::moving_ai::entries;
use crate::support::plain::{self, UNREACHED};
use crate::{at_every_level, maps_folder};

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let folder = maps_folder().join("..").join(folder);
    assert!(folder.is_dir(), "{folder:?} is missing");
    let has_extension = |path: &PathBuf| path.extension().is_some_and(|end| end == extension);
    let files = Vec::from_iter(entries(&folder).filter(has_extension));
    assert!(!files.is_empty(), "{folder:?} has no .{extension} file");
    files
}

/// In the text, a cell is two lines tall and four characters wide, with its walls round it.
#[test]
#[ignore = "needs the mazes beside the maps that GRIDPATH_MAPS names"]
fn contest_mazes() {
    let rng = &mut Rng::with_seed(1);
    for path in files("mazes", "txt") {
        let text = fs::read_to_string(&path).unwrap();
        let lines = Vec::from_iter(text.trim_end().lines().map(str::as_bytes));
        let drawing = Map::from_fn(lines.len(), lines[0].len() / 2 + 1, |row, col| {
            b" SG".contains(&lines[row][2 * col])
        });
        let mut maze = maps::open(drawing.rows / 2, drawing.cols / 2);
        let cells = Vec::from_iter((0..maze.open.len()).map(|i| maze.cell(i)));
        let drawn = |cell: &Cell| (2 * cell.row as usize + 1, 2 * cell.col as usize + 1);
        let marked = |mark: u8| {
            let has_mark = |(row, col): (usize, usize)| lines[row][2 * col] == mark;
            Vec::from_iter(cells.iter().copied().filter(|cell| has_mark(drawn(cell))))
        };
        let (start, goals) = (marked(b'S')[0], marked(b'G'));

        // Stored as east and south bits, it has half the steps that its drawing has.
        let bits = Vec::from_iter(cells.iter().map(drawn).map(|(row, col)| {
            u8::from(!drawing.is_open(row, col + 1)) | u8::from(!drawing.is_open(row + 1, col)) << 1
        }));
        let tiles =
            [Walls::NONE, Walls::NEXT_COL, Walls::NEXT_ROW, Walls::NEXT_COL | Walls::NEXT_ROW];
        let grid = Grid::new(&bits, maze.rows as u32, maze.cols as u32).unwrap();
        let grid = grid.open_when(Open::Always).unwrap().with_walls(&tiles).unwrap();
        let in_drawing = |cell: &Cell| Cell::new(2 * cell.row + 1, 2 * cell.col + 1);
        let doubled =
            plain::distances(&drawing, plain::FOUR, &Vec::from_iter(goals.iter().map(in_drawing)));
        let expected = cells.iter().map(|cell| doubled[drawing.index(in_drawing(cell))]);
        let expected = Vec::from_iter(
            expected.map(|steps| if steps == UNREACHED { steps } else { steps / 2 }),
        );
        assert_ne!(expected[maze.index(start)], UNREACHED, "{path:?}");
        let (mut steps, scratch) = (vec![0; cells.len()], &mut maze.scratch(size::scratch));
        grid.distances(Moves::FOUR, &goals, u32::MAX, scratch, &mut steps).unwrap();
        assert_eq!(steps, expected, "{path:?}");

        maze.walls = bits.iter().map(|&bits| tiles[usize::from(bits)].bits()).collect();
        for moves in [plain::FOUR, plain::EIGHT | plain::CORNERS_EITHER] {
            let query = Query { moves, targets: goals.clone(), ..Query::between(start, goals[0]) };
            check_map(&maze, query, &call::all(), rng);
        }
    }
}

/// Free space is lighter than the grey that stands for unknown.
fn free_space(image: &[u8]) -> View {
    let lines = image.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"#"));
    let header = Vec::from_iter(lines.take(2).map(|line| str::from_utf8(line).unwrap()));
    assert_eq!(header[0], "P5");
    let (cols, rows) = header[1].split_once(' ').unwrap();
    let (rows, cols): (u32, u32) = (rows.parse().unwrap(), cols.parse().unwrap());
    let cells = image[image.len() - (rows * cols) as usize..].to_vec();
    View { cells, rows, cols, open_when: GP_OPEN_BETWEEN, value: 206, last: 255, ..View::default() }
}

#[test]
#[ignore = "needs the robot's map beside the maps that GRIDPATH_MAPS names"]
fn a_round_robot_on_an_occupancy_map() {
    let rng = &mut Rng::with_seed(2);
    for path in files("robot", "pgm") {
        let free = free_space(&fs::read(&path).unwrap());
        let (map, len) = (free.to_map().unwrap(), gp_mask_bytes(free.rows, free.cols));
        let keep_out = Map::from_fn(map.rows, map.cols, |row, col| row.abs_diff(col) > 3);
        let layers = [free.clone(), View::random(&keep_out, rng)];
        at_every_level(|| assert_eq!(check_from_layers(&layers, len, HEAP), GP_OK));

        for radius in [0, 2, 5] {
            let robot = Map::from_fn(2 * radius + 1, 2 * radius + 1, |row, col| {
                row.abs_diff(radius).pow(2) + col.abs_diff(radius).pow(2) <= radius * radius
            });
            let (views, centre) =
                ([free.clone(), View::bytes(&robot)], robot.cell(robot.open.len() / 2));
            at_every_level(|| assert_eq!(check_for_footprint(&views, centre, len, HEAP), GP_OK));

            let floor = plain::for_footprint(&map, &robot, centre);
            let largest =
                plain::regions(&floor, plain::EIGHT).1.into_iter().max_by_key(|region| region.size);
            let start = largest.unwrap().first;
            let reached = plain::reachable(&floor, plain::EIGHT, &[start]);
            assert!(reached.len() > 1000, "{path:?}");
            let query =
                Query { moves: plain::EIGHT, ..Query::between(start, reached[reached.len() - 1]) };
            let view = if radius == 0 { free.clone() } else { View::random(&floor, rng) };
            let calls = [Call::Labels16, Call::Distances16, Call::ShortestPath, Call::Nearest];
            check_calls(&Scene::new(view, query, HEAP), &calls, rng);
        }
    }
}
