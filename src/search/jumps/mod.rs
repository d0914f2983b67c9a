//! Routes by eight ways, by jump point search (Harabor and Grastien, 2011).
//!
//! A diagonal costs a little more than a straight step, so a route has the fewest steps and, among
//! those, the fewest diagonals. Of the routes that tie, only those that go diagonally as early as they
//! can are followed, and such a route has reason to turn only where a wall ends.
//!
//! ```text
//! take the waiting point with the least estimate, and for each way that it has reason to go:
//!     straight:    scan to the next end of a wall beside the line, which becomes a point
//!     diagonally:  step by step, scanning along both of its parts
//! ```
//!
//! It declines when its points outgrow the scratch, as among noise, or when it has scanned for as
//! long as the plain engine would take. Both limits are the same in every build.

mod lines;

use super::beeline;
use super::lookout::Lookout;
use super::route::{Errand, Miss};
use super::trail::{Found, Trail};
use crate::cell::Delta;
use crate::moves::Direction;
use crate::simd::{Token, dispatch};
use crate::store::{Arena, List};
use crate::{Cell, Corners};
use lines::{Axis, Lines};

/// A cell where a route may turn.
#[derive(Clone, Copy)]
struct Point {
    row: u16,
    col: u16,
    /// The index of the point before it, among those taken. The first has its own.
    parent: u32,
}

impl Point {
    #[inline(always)]
    const fn cell(self) -> Cell {
        Cell::new(self.row as u32, self.col as u32)
    }
}

/// Steps, then diagonals, then 16 bits that break ties.
type Cost = u64;
const STEP: Cost = 1 << 40;
const DIAGONAL: Cost = STEP | 1 << 16;
/// One more jump and estimate must still fit.
const MOST_STEPS: u32 = (1 << 24) - (1 << 18);

/// The cost of the beeline from `cell` to `end`. Of two equal estimates, the nearer point goes first.
#[inline(always)]
fn estimate(cell: Cell, end: Cell) -> Cost {
    let (rows, cols) = (cell.row.abs_diff(end.row), cell.col.abs_diff(end.col));
    Cost::from(rows.max(cols)) * (STEP | 1) + Cost::from(rows.min(cols)) * (DIAGONAL - STEP)
}

struct Search<'e, 's> {
    lines: Lines<'e, 's>,
    corners: Corners,
    end: Cell,
    /// No estimate may reach this.
    too_dear: Cost,
    waiting: List<'s, (Cost, Point)>,
    taken: List<'s, Point>,
    /// What is left to spend on scans. It is negative once the search must decline.
    allowance: isize,
}

#[inline(never)]
pub(super) fn search<'s>(errand: &Errand, arena: &mut Arena<'s>) -> Result<Found<'s>, Miss> {
    let &Errand { ref terrain, moves, from, to, max_steps } = errand;
    let (rows, cols) = (terrain.rows, terrain.cols);
    // Points get at least half as much as the lines.
    let lookout = &mut Lookout::new(errand, Lines::bytes(rows, cols) / 2 * 3, arena);
    let spare = (arena.len() as u64).saturating_sub(Lines::bytes(rows, cols) + 16) as usize;
    if rows.max(cols) > u16::MAX.into() || spare < 256 {
        return Err(Miss::Declined);
    }
    // Fewer points wait than are taken, but each is twice the size.
    let mut search = Search {
        lines: Lines::new(terrain, arena)?,
        corners: moves.corners(),
        end: to,
        too_dear: (Cost::from(max_steps.min(MOST_STEPS)) + 1) * STEP,
        waiting: List::new(spare / 2 / 16, arena)?,
        taken: List::new(spare / 2 / 8, arena)?,
        allowance: (terrain.cell_count() / 2 + 256).min(i32::MAX as usize) as isize,
    };
    search.offer(from, 0, 0);
    match dispatch!(words Token::current(), _cpu => search.run(lookout))? {
        None if max_steps > MOST_STEPS && terrain.cell_count() > MOST_STEPS as usize => {
            Err(Miss::Declined)
        }
        None => Err(Miss::NoRoute),
        Some(steps) => {
            let points = search.taken.into_slice();
            Ok(Found {
                trail: Trail::Jumps(Retrace { points, next: points.len() as u32 - 1 }),
                at: to,
                steps,
            })
        }
    }
}

impl Search<'_, '_> {
    /// Gives the steps to the end, which is then the last point taken.
    #[inline(always)]
    fn run(&mut self, lookout: &mut Lookout) -> Result<Option<u32>, Miss> {
        while let Some((key, point)) = self.waiting.pop_least() {
            let (cell, index) = (point.cell(), self.taken.len() as u32);
            if !self.lines.close(cell) {
                continue;
            }
            self.taken.push(point);
            if cell == self.end {
                return Ok(Some((key / STEP) as u32));
            }
            if lookout.sees_no_route(60) {
                return Err(Miss::NoRoute);
            }
            let cost = key - estimate(cell, self.end);
            let parent =
                known!(self.taken.get(point.parent as usize), else return Err(Miss::Declined))
                    .cell();
            let ways = if index == 0 {
                u8::MAX
            } else {
                self.ways_on(cell, beeline::first_run(cell, parent).0.opposite())
            };
            for direction in crate::bits::ones(ways.into()).map(|way| Direction(way as u8)) {
                match direction.delta() {
                    (0, cols) => _ = self.scan(Axis::Row, cell, cols, cost, index),
                    (rows, 0) => _ = self.scan(Axis::Col, cell, rows, cost, index),
                    delta => self.go_diagonally(cell, delta, cost, index),
                }
            }
            if self.allowance < 0 || self.taken.room() == 0 {
                return Err(Miss::Declined);
            }
        }
        Ok(None)
    }

    /// The directions in which a route that came to `cell` by `arrival` has reason to go on.
    #[inline(always)]
    fn ways_on(&mut self, cell: Cell, arrival: Direction) -> u8 {
        let (bit, (rows, cols)) = (|delta| 1 << Direction::of(delta).0, arrival.delta());
        let mut ways = 1 << arrival.0;
        if arrival.is_diagonal() {
            return ways
                | bit((rows, 0))
                | bit((0, cols))
                | self.forced_by_corners(cell, (rows, cols));
        }
        for side @ (side_rows, side_cols) in [(cols, rows), (-cols, -rows)] {
            let ahead = bit((rows + side_rows, cols + side_cols));
            ways |= match self.corners {
                // The cell before could not go round the end of the wall.
                Corners::Both
                    if !self.lines.is_open(cell.offset((side_rows - rows, side_cols - cols))) =>
                {
                    bit(side) | ahead
                }
                Corners::Either | Corners::Ignore if !self.lines.is_open(cell.offset(side)) => {
                    ahead
                }
                _ => 0,
            };
        }
        ways
    }

    /// The diagonals that turn round a wall which a diagonal step to `cell` has just brushed.
    #[inline(always)]
    fn forced_by_corners(&mut self, cell: Cell, (rows, cols): Delta) -> u8 {
        let mut ways = 0;
        if self.corners != Corners::Both {
            for (wall, turned) in [((-rows, 0), (-rows, cols)), ((0, -cols), (rows, -cols))] {
                if !self.lines.is_open(cell.offset(wall)) && self.lines.is_open(cell.offset(turned))
                {
                    ways |= 1 << Direction::of(turned).0;
                }
            }
        }
        ways
    }

    #[inline(always)]
    fn go_diagonally(
        &mut self,
        mut cell: Cell,
        delta @ (rows, cols): Delta,
        mut cost: Cost,
        parent: u32,
    ) {
        let mut beside = [
            self.lines.is_open(cell.offset((0, cols))),
            self.lines.is_open(cell.offset((rows, 0))),
        ];
        loop {
            (cell, cost) = (cell.offset(delta), cost + DIAGONAL);
            let is_open = |at: Delta| at == (1, 1) || beside[usize::from(at.0 != 0)];
            if !crate::steps::can_step(Direction::of((1, 1)), self.corners, is_open, |_, _| false)
                || !self.lines.is_open(cell)
            {
                return;
            }
            if cell == self.end || self.forced_by_corners(cell, delta) != 0 {
                return self.offer(cell, cost, parent);
            }
            beside = [
                self.scan(Axis::Row, cell, cols, cost, parent),
                self.scan(Axis::Col, cell, rows, cost, parent),
            ];
        }
    }

    /// Offers the next point along a line from `cell`, if there is one. Returns whether the first cell
    /// that way is open.
    #[inline(always)]
    fn scan(&mut self, axis: Axis, cell: Cell, sign: i32, cost: Cost, parent: u32) -> bool {
        let (from, end) = (axis.view(cell), axis.view(self.end));
        // Where corners may be cut, a route turns a cell before the wall's end.
        let lead = u32::from(self.corners != Corners::Both);
        if lead != 0 && !self.lines.is_open(axis.view(from.offset((0, sign)))) {
            return false;
        }
        let stop = self.lines.scan(axis, from.offset((0, sign * lead as i32)), sign);
        let open_steps = stop.steps + lead - u32::from(!stop.is_open);
        self.allowance -= 1 + open_steps as isize / 32;
        let to_end = end.col.wrapping_sub(from.col).wrapping_mul(sign as u32);
        let is_at_end = end.row == from.row && to_end.wrapping_sub(1) < open_steps;
        if is_at_end || stop.is_wall_end && (lead != 0 || stop.is_open) {
            let steps = if is_at_end { to_end } else { stop.steps };
            self.offer(
                axis.view(from.offset((0, sign * steps as i32))),
                cost + Cost::from(steps) * STEP,
                parent,
            );
        }
        open_steps != 0
    }

    #[inline(never)]
    fn offer(&mut self, cell: Cell, cost: Cost, parent: u32) {
        let key = cost + estimate(cell, self.end);
        if key >= self.too_dear || self.lines.is_closed(cell) {
            return;
        }
        if self.waiting.room() == 0 {
            self.allowance = -1;
            return;
        }
        self.waiting
            .push_keyed((key, Point { row: cell.row as u16, col: cell.col as u16, parent }));
    }
}

/// Following the points back from the end. Between two of them, the way back is their beeline.
#[derive(Clone, Copy)]
pub(super) struct Retrace<'s> {
    points: &'s [Point],
    next: u32,
}

impl Retrace<'_> {
    /// The way back from `cell`, and how many steps go that way. The caller must take them all.
    #[inline]
    pub fn run_from(&mut self, cell: Cell) -> (Direction, u32) {
        let next = known!(self.points.get(self.next as usize));
        if next.cell() == cell {
            self.next = next.parent;
        }
        beeline::first_run(cell, known!(self.points.get(self.next as usize)).cell())
    }
}
