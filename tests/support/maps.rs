//! Map generators, shared by the tests, the fuzzer and the benchmarks.

use std::fmt;

use fastrand::Rng;
use gridpath::Cell;

/// A grid of packed rows, `true` for open.
#[derive(Clone, PartialEq, Eq)]
pub struct Map {
    pub rows: usize,
    pub cols: usize,
    pub open: Vec<bool>,
    /// What each cell bars, as an entry of C's table. Empty if the map has no walls.
    pub walls: Vec<u8>,
}

impl Map {
    pub fn from_fn(rows: usize, cols: usize, mut is_open: impl FnMut(usize, usize) -> bool) -> Map {
        let open = (0..rows * cols).map(|i| is_open(i / cols, i % cols)).collect();
        Map { rows, cols, open, walls: Vec::new() }
    }

    /// Reads rows separated by white space, with `.` for open.
    pub fn parse(text: &str) -> Map {
        let lines: Vec<&[u8]> = text.split_whitespace().map(str::as_bytes).collect();
        Map::from_fn(lines.len(), lines[0].len(), |row, col| lines[row][col] == b'.')
    }

    /// Cells outside the map are blocked.
    pub fn is_open(&self, row: usize, col: usize) -> bool {
        row < self.rows && col < self.cols && self.open[row * self.cols + col]
    }

    pub fn set(&mut self, row: usize, col: usize, open: bool) {
        assert!(col < self.cols);
        self.open[row * self.cols + col] = open;
    }

    /// Blocks the cells round the square that reaches `radius` cells from `centre`.
    pub fn wall_in(&mut self, centre: Cell, radius: usize) {
        for (i, open) in self.open.iter_mut().enumerate() {
            let rows = (i / self.cols).abs_diff(centre.row as usize);
            *open &= rows.max((i % self.cols).abs_diff(centre.col as usize)) != radius + 1;
        }
    }

    pub fn open_count(&self) -> usize {
        self.open.iter().filter(|&&open| open).count()
    }

    pub fn transposed(&self) -> Map {
        Map::from_fn(self.cols, self.rows, |row, col| self.is_open(col, row))
    }

    /// The map turned by 180 degrees.
    pub fn turned(&self) -> Map {
        Map::from_fn(self.rows, self.cols, |row, col| {
            self.is_open(self.rows - 1 - row, self.cols - 1 - col)
        })
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)?;
        if (1..=4096).contains(&self.open.len()) {
            for row in self.open.chunks(self.cols) {
                let text: String = row.iter().map(|&open| if open { '.' } else { '#' }).collect();
                write!(f, "\n{text}")?;
            }
            self.walls.chunks(self.cols).try_for_each(|row| write!(f, "\n{row:02x?}"))?;
        }
        Ok(())
    }
}

pub fn open(rows: usize, cols: usize) -> Map {
    Map::from_fn(rows, cols, |_, _| true)
}

pub fn blocked(rows: usize, cols: usize) -> Map {
    Map::from_fn(rows, cols, |_, _| false)
}

pub fn random(rows: usize, cols: usize, wall_percent: u32, rng: &mut Rng) -> Map {
    Map::from_fn(rows, cols, |_, _| rng.u32(..100) >= wall_percent)
}

/// Open cells touch only at their corners. (0, 0) is open.
pub fn checkerboard(rows: usize, cols: usize) -> Map {
    Map::from_fn(rows, cols, |row, col| (row + col) % 2 == 0)
}

/// Open cells do not touch at all. (0, 0) is open.
pub fn dots(rows: usize, cols: usize) -> Map {
    Map::from_fn(rows, cols, |row, col| row % 2 == 0 && col % 2 == 0)
}

/// One corridor from (0, 0), along every other row. Transpose it for one along the columns.
pub fn serpentine(rows: usize, cols: usize) -> Map {
    Map::from_fn(rows, cols, |row, col| match row % 4 {
        1 => col == cols - 1,
        3 => col == 0,
        _ => true,
    })
}

/// One corridor from (0, 0), winding clockwise to the middle.
pub fn spiral(rows: usize, cols: usize) -> Map {
    Map::from_fn(rows, cols, |row, col| {
        let ring = row.min(col).min(rows - 1 - row).min(cols - 1 - col);
        // Each corridor ring is cut, and each wall ring pierced, just below its first corner.
        let is_gate = row == ring + 1 && col == ring && row + ring + 1 < rows && 2 * col + 1 < cols;
        (ring % 2 == 0) != is_gate
    })
}

/// Straight corridors down the columns, a wall every `pitch`, with a rare door or dead end.
pub fn shafts(rows: usize, cols: usize, pitch: usize, rng: &mut Rng) -> Map {
    Map::from_fn(rows, cols, |_, col| (col % pitch != 1) != (rng.u32(..70) == 0))
}

/// A depth-first maze of one-cell corridors with no loops, through (0, 0).
pub fn maze(rows: usize, cols: usize, rng: &mut Rng) -> Map {
    let mut map = blocked(rows, cols);
    map.set(0, 0, true);
    let mut trail = vec![(0usize, 0usize)];
    while let Some(&(row, col)) = trail.last() {
        let mut around = [
            (row, col + 2),
            (row + 2, col),
            (row, col.wrapping_sub(2)),
            (row.wrapping_sub(2), col),
        ];
        rng.shuffle(&mut around);
        match around.into_iter().find(|&(r, c)| r < rows && c < cols && !map.is_open(r, c)) {
            Some((r, c)) => {
                map.set((row + r) / 2, (col + c) / 2, true);
                map.set(r, c, true);
                trail.push((r, c));
            }
            None => drop(trail.pop()),
        }
    }
    map
}

/// Nested H shapes around `((rows - 1) / 2, (cols - 1) / 2)`. A search from there meets all the
/// tips at once, which gives it a very wide front.
pub fn h_tree(rows: usize, cols: usize) -> Map {
    fn draw(map: &mut Map, row: usize, col: usize, arm: usize) {
        if arm < 2 {
            return;
        }
        for along in 0..=2 * arm {
            map.set(row, col - arm + along, true);
            map.set(row - arm + along, col - arm, true);
            map.set(row - arm + along, col + arm, true);
        }
        for tip_row in [row - arm, row + arm] {
            for tip_col in [col - arm, col + arm] {
                draw(map, tip_row, tip_col, arm / 2);
            }
        }
    }
    let mut map = blocked(rows, cols);
    let (row, col) = ((rows - 1) / 2, (cols - 1) / 2);
    map.set(row, col, true);
    draw(&mut map, row, col, (1 << (row.min(col) + 1).ilog2()) / 2);
    map
}

/// Square rooms of `side` cells. Three walls in four have a door, so a few rooms are sealed.
pub fn rooms(rows: usize, cols: usize, side: usize, rng: &mut Rng) -> Map {
    let pitch = side + 1;
    let mut map = Map::from_fn(rows, cols, |row, col| row % pitch < side && col % pitch < side);
    for top in (0..rows).step_by(pitch) {
        for left in (0..cols).step_by(pitch) {
            let along = rng.u32(..side as u32) as usize;
            for (row, col) in [(top + along, left + side), (top + side, left + along)] {
                if row < rows && col < cols {
                    map.set(row, col, rng.u32(..4) != 0);
                }
            }
        }
    }
    map
}
