//! The plain algorithms: slow, short, and sharing no logic with the library.

use std::collections::{BTreeSet, VecDeque};
use std::iter::successors;

use gridpath::{Cell, Region};

use super::maps::Map;

pub const UNREACHED: u32 = u32::MAX;
pub const FOUR: u32 = 0x0f;
pub const EIGHT: u32 = 0xff;
pub const FORWARD: u32 = 0x07;
pub const CORNERS_EITHER: u32 = 0x100;
pub const CORNERS_IGNORE: u32 = 0x200;
pub const CORNERS: u32 = CORNERS_EITHER | CORNERS_IGNORE;
pub const BACKWARD: u32 = 0x400;
pub const ENDS_OPEN: u32 = 0x800;
pub const CORNER_RULES: [u32; 3] = [0, CORNERS_EITHER, CORNERS_IGNORE];

/// The change of row and column for each bit of a move set.
const STEPS: [(i32, i32); 8] =
    [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)];

pub fn reversed(moves: u32) -> u32 {
    let has = |step| (0..8).any(|bit| moves >> bit & 1 != 0 && STEPS[bit] == step);
    let opposites = (0..8).filter(|&bit| has((-STEPS[bit].0, -STEPS[bit].1)));
    opposites.fold(moves & !EIGHT ^ BACKWARD, |set, bit| set | 1 << bit)
}

impl Map {
    pub fn has(&self, cell: Cell) -> bool {
        (cell.row as usize) < self.rows && (cell.col as usize) < self.cols
    }

    pub fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.cols + cell.col as usize
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new((index / self.cols) as u32, (index % self.cols) as u32)
    }
}

pub fn with_barriers(rows: u32, cols: u32, barriers: &[Cell]) -> Map {
    Map::from_fn(rows as usize, cols as usize, |row, col| {
        !barriers.contains(&Cell::new(row as u32, col as u32))
    })
}

fn is_open(map: &Map, row: u32, col: u32) -> bool {
    map.is_open(row as usize, col as usize)
}

/// The map with `ends` open, if the moves ask for that.
pub fn with_ends(map: &Map, moves: u32, ends: &[Cell]) -> Map {
    let mut opened = map.clone();
    for &end in ends.iter().filter(|&&end| moves & ENDS_OPEN != 0 && map.has(end)) {
        opened.open[map.index(end)] = true;
    }
    opened
}

/// Whether a real straight step joins two open cells.
fn is_passable(map: &Map, from: Cell, to: Cell) -> bool {
    if !is_open(map, from.row, from.col) || !is_open(map, to.row, to.col) {
        return false;
    }
    let change = (to.row as i32 - from.row as i32, to.col as i32 - from.col as i32);
    let bit = || STEPS.iter().position(|&step| step == change).unwrap();
    map.walls.is_empty()
        || map.walls[map.index(from)] & 1 << bit() == 0
            && map.walls[map.index(to)] & 16 << bit() == 0
}

/// The cells one step from `from`, which is open.
pub fn neighbours(map: &Map, moves: u32, from: Cell) -> impl Iterator<Item = Cell> {
    (0..8).filter(move |bit| moves >> bit & 1 != 0).filter_map(move |bit| {
        let to = Cell::new(
            from.row.wrapping_add_signed(STEPS[bit].0),
            from.col.wrapping_add_signed(STEPS[bit].1),
        );
        let (first, last) = if moves & BACKWARD == 0 { (from, to) } else { (to, from) };
        let goes_round = |via| is_passable(map, first, via) && is_passable(map, via, last);
        let beside = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
        let passes = match moves & CORNERS {
            _ if bit < 4 => is_passable(map, first, last),
            CORNERS_IGNORE => is_open(map, to.row, to.col),
            CORNERS_EITHER => beside.into_iter().any(goes_round),
            _ => beside.into_iter().all(goes_round),
        };
        passes.then_some(to)
    })
}

/// Steps from the nearest start to each cell, by breadth-first search.
pub fn distances(map: &Map, moves: u32, starts: &[Cell]) -> Vec<u32> {
    let mut steps = vec![UNREACHED; map.open.len()];
    let mut queue = VecDeque::new();
    for &start in starts.iter().filter(|start| is_open(map, start.row, start.col)) {
        steps[map.index(start)] = 0;
        queue.push_back(start);
    }
    while let Some(from) = queue.pop_front() {
        for to in neighbours(map, moves, from) {
            if steps[map.index(to)] == UNREACHED {
                steps[map.index(to)] = steps[map.index(from)] + 1;
                queue.push_back(to);
            }
        }
    }
    steps
}

pub fn distance(map: &Map, moves: u32, start: Cell, goal: Cell) -> Option<u32> {
    let steps = distances(map, moves, &[start]);
    (map.has(goal) && steps[map.index(goal)] != UNREACHED).then(|| steps[map.index(goal)])
}

pub fn reachable(map: &Map, moves: u32, starts: &[Cell]) -> Vec<Cell> {
    let steps = distances(map, moves, starts);
    (0..steps.len()).filter(|&i| steps[i] != UNREACHED).map(|i| map.cell(i)).collect()
}

/// One bit for each of `cells`, lowest bit first, in whole bytes a row.
pub fn mask(map: &Map, cells: &[Cell]) -> Vec<u8> {
    let stride = map.cols.div_ceil(8);
    let mut mask = vec![0; map.rows * stride];
    for cell in cells {
        mask[cell.row as usize * stride + cell.col as usize / 8] |= 1 << (cell.col % 8);
    }
    mask
}

pub fn top_count(map: &Map, start: Cell) -> u32 {
    let cells = reachable(map, FORWARD, &[start]);
    cells.iter().filter(|cell| cell.row as usize + 1 == map.rows).count() as u32
}

/// Each cell's label, and the regions in the order of their labels.
pub fn regions(map: &Map, moves: u32) -> (Vec<u32>, Vec<Region>) {
    let mut labels = vec![0; map.open.len()];
    let mut regions = Vec::new();
    for index in 0..labels.len() {
        if !map.open[index] || labels[index] != 0 {
            continue;
        }
        let (first, label) = (map.cell(index), regions.len() as u32 + 1);
        let (mut min, mut max, mut size) = (first, first, 0);
        let mut stack = vec![first];
        while let Some(cell) = stack.pop() {
            if labels[map.index(cell)] == 0 {
                labels[map.index(cell)] = label;
                min = Cell::new(min.row.min(cell.row), min.col.min(cell.col));
                max = Cell::new(max.row.max(cell.row), max.col.max(cell.col));
                size += 1;
                let leads_back = |&to: &Cell| {
                    map.walls.is_empty() || neighbours(map, moves, to).any(|back| back == cell)
                };
                stack.extend(neighbours(map, moves, cell).filter(leads_back));
            }
        }
        regions.push(Region { first, min, max, size });
    }
    (labels, regions)
}

/// Some route with the fewest steps, or no cells.
pub fn route(map: &Map, moves: u32, start: Cell, goal: Cell) -> Vec<Cell> {
    let steps = distances(map, moves, &[start]);
    let last = Some(goal).filter(|&goal| map.has(goal) && steps[map.index(goal)] != UNREACHED);
    let mut route =
        Vec::from_iter(successors(last, |&cell| downhill(map, moves, &steps, cell).pop()));
    route.reverse();
    route
}

/// Each cell whose blocking leaves no route. The less that the start then reaches, the earlier it is.
pub fn chokepoints(map: &Map, moves: u32, start: Cell, goal: Cell) -> Vec<Cell> {
    // Any one route stays open unless a cell on it is blocked, or one beside a diagonal of it.
    let route = route(map, moves, start, goal);
    let beside = route.windows(2).flat_map(|step| {
        [Cell::new(step[0].row, step[1].col), Cell::new(step[1].row, step[0].col)]
    });
    let mut found = BTreeSet::new();
    for cell in BTreeSet::from_iter(beside.chain(route.iter().copied())) {
        let mut blocked = map.clone();
        blocked.open[map.index(cell)] = false;
        let reached = reachable(&blocked, moves, &[start]);
        found.extend((!reached.contains(&goal)).then_some((reached.len(), cell)));
    }
    found.into_iter().map(|(_, cell)| cell).collect()
}

pub fn for_footprint(map: &Map, footprint: &Map, anchor: Cell) -> Map {
    let cells = Vec::from_iter(
        (0..footprint.open.len()).filter(|&i| footprint.open[i]).map(|i| footprint.cell(i)),
    );
    Map::from_fn(map.rows, map.cols, |row, col| {
        cells.iter().all(|cell| {
            is_open(
                map,
                (row as u32 + cell.row).wrapping_sub(anchor.row),
                (col as u32 + cell.col).wrapping_sub(anchor.col),
            )
        })
    })
}

#[track_caller]
pub fn assert_shortest_route(map: &Map, moves: u32, start: Cell, goal: Cell, route: &[Cell]) {
    let about = format_args!("{start:?} to {goal:?}, moves {moves:#x}, on {map:?}");
    let Some(steps) = distance(map, moves, start, goal) else {
        return assert_eq!(route, [], "{about}");
    };
    assert_eq!(route.len(), steps as usize + 1, "{about}");
    assert_eq!((route[0], route[steps as usize]), (start, goal), "{about}");
    for step in route.windows(2) {
        assert!(neighbours(map, moves, step[0]).any(|to| to == step[1]), "{step:?} in {about}");
    }
}

/// The cells from which one move leads to `from`, and which are one step nearer a start.
pub fn downhill(map: &Map, moves: u32, steps: &[u32], from: Cell) -> Vec<Cell> {
    let nearer = steps[map.index(from)].checked_sub(1);
    neighbours(map, reversed(moves), from)
        .filter(|&to| Some(steps[map.index(to)]) == nearer)
        .collect()
}

/// A natural number in 32-bit limbs, least significant first, with no leading zero.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Natural(pub Vec<u32>);

impl Natural {
    fn add(&mut self, other: &Natural) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        let mut carry = 0;
        for (i, limb) in self.0.iter_mut().enumerate() {
            carry += u64::from(*limb) + u64::from(*other.0.get(i).unwrap_or(&0));
            *limb = carry as u32;
            carry >>= 32;
        }
        self.0.extend((carry != 0).then_some(1));
    }

    /// Divides in place and returns the remainder.
    fn divide(&mut self, divisor: u32) -> u32 {
        let mut rest = 0;
        for limb in self.0.iter_mut().rev() {
            rest = rest << 32 | u64::from(*limb);
            *limb = (rest / u64::from(divisor)) as u32;
            rest %= u64::from(divisor);
        }
        self.0.pop_if(|limb| *limb == 0);
        rest as u32
    }

    pub fn modulo(&self, modulus: u32) -> u32 {
        self.clone().divide(modulus)
    }

    pub fn to_u64(&self) -> Option<u64> {
        (self.0.len() <= 2)
            .then(|| self.0.iter().rfold(0, |high, &limb| high << 32 | u64::from(limb)))
    }

    pub fn decimal(&self) -> String {
        let mut rest = self.clone();
        let mut text = rest.divide(10).to_string();
        while !rest.0.is_empty() {
            text.insert_str(0, &rest.divide(10).to_string());
        }
        text
    }
}

pub fn count_paths(map: &Map, start: Cell) -> Natural {
    let mut counts = vec![Natural::default(); map.cols];
    for row in 0..map.rows {
        for col in 0..map.cols {
            let (before, here) = counts.split_at_mut(col);
            let (cell, count) = (Cell::new(row as u32, col as u32), &mut here[0]);
            if !is_passable(map, Cell::new(cell.row.wrapping_sub(1), cell.col), cell) {
                count.0.clear();
            }
            if start == cell && map.is_open(row, col) {
                count.0.push(1);
            } else if is_passable(map, Cell::new(cell.row, cell.col.wrapping_sub(1)), cell) {
                count.add(&before[col - 1]);
            }
        }
    }
    counts.pop().unwrap_or_default()
}
