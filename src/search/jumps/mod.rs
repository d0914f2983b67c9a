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
//! It declines when its points outgrow the scratch, or when it has worked for about as long as the
//! plain engine would take, as among noise. Both limits are the same in every build.

mod scan;

use super::DECLINED;
use super::lookout::{FIRST_WAIT, Lookout};
use super::route::Errand;
use super::trail::{Route, Trail};
use crate::bits::Word;
use crate::moves::Direction;
use crate::simd::{Token, dispatch};
use crate::steps::can_step;
use crate::store::{Arena, Axis, Keyed, Lines, List, bytes_of};
use crate::{Cell, Corners, Error, SMALL};
use scan::{Stop, next_stop, sign};

/// Steps, and below them diagonals.
type Cost = u32;
const STEP: Cost = 1 << 16;
const DIAGONAL: Cost = STEP + 1;
/// The longest side, and the most steps. One more jump and its estimate must still fit a cost.
const MOST: u32 = (1 << 14) - 1;

/// After this many steps a diagonal waits its turn, which never comes if it leads the wrong way.
const LONGEST_DIAGONAL: u32 = 24;

/// A cell where a route may turn.
#[derive(Clone, Copy)]
struct Point {
    row: u16,
    col: u16,
    /// The index of the point before it, among those taken. The first has its own.
    parent: u16,
}

impl Point {
    #[inline(always)]
    const fn cell(self) -> Cell {
        Cell::new(self.row as u32, self.col as u32)
    }
}

/// A point in the heap, packed so that one number orders it.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Waiting {
    /// From the top: the cost of the route if the rest were a beeline; a byte of how far that is, so that
    /// the nearer of a tie goes first; a bit for each direction in which it has reason to go; its row.
    key: u64,
    col: u16,
    parent: u16,
}

impl Keyed for Waiting {
    #[inline(always)]
    fn key(&self) -> u64 {
        self.key
    }
}

struct Search<'e, 's> {
    lines: Lines<'e, 's>,
    corners: Corners,
    end: Cell,
    /// No estimate may reach this.
    too_dear: Cost,
    waiting: List<'s, Waiting>,
    taken: List<'s, Point>,
    /// The cells that the plain engine could still take in the time left. Below zero, the search declines.
    allowance: i32,
    /// What the scans from one cell take of that. It grows with the longest that they can be.
    scans_cost: i32,
}

/// It lies in the scratch, as firmware has no stack to spare.
const SEARCH_BYTES: usize = 192;
const _: () = assert!(bytes_of::<Search>(1) + bytes_of::<Waiting>(0) <= SEARCH_BYTES as u64);

#[inline(never)]
pub(super) fn search<'s>(errand: &Errand, arena: &mut Arena<'s>) -> Result<Route<'s>, Error> {
    let &Errand { ref terrain, from, to, max_steps } = errand;
    if terrain.rows | terrain.cols > MOST {
        return Err(DECLINED);
    }
    let lines = Lines::bytes(terrain.rows, terrain.cols) as usize;
    let lookout = &mut Lookout::new(errand, true, arena);
    // The first point's scans may read the whole grid.
    if lookout.sees_no_route(FIRST_WAIT) {
        return Ok(errand.route(Trail::Beeline(to), u32::MAX));
    }
    // Fewer points wait than are taken, but each is twice the size.
    let room = (arena.len().saturating_sub(lines + SEARCH_BYTES) / 16).min(47_000);
    let search = Search {
        lines: Lines::new(terrain, arena)?,
        corners: terrain.moves.corners(),
        end: to,
        too_dear: max_steps.saturating_add(1).min(u16::MAX.into()) * STEP,
        waiting: List::new(room * 5 / 8, arena)?,
        taken: List::new(room * 11 / 8, arena)?,
        allowance: (terrain.cell_count() + 256) as i32,
        scans_cost: 2 + (terrain.rows + terrain.cols) as i32 / 1024,
    };
    let search = arena.reborrow().keep(search)?;
    search.lines.read_round(from);
    search.offer(from, 0, u8::MAX);
    let steps = dispatch!(words Token::current(), _cpu => match search.corners {
        Corners::Both if !SMALL => search.run(Corners::Both, lookout),
        corners => search.run(corners, lookout),
    });
    Ok(errand.route(Trail::Jumps(Retrace(search.taken.give_up())), steps?))
}

impl Search<'_, '_> {
    /// Gives the steps to the end, which is then the last point taken, or all ones if there is no route.
    #[inline(always)]
    fn run(&mut self, corners: Corners, lookout: &mut Lookout) -> Result<u32, Error> {
        while self.allowance >= 0 && self.taken.room() > 0 {
            let Some(Waiting { key, col, parent }) = self.waiting.pop_least() else {
                return Ok(u32::MAX);
            };
            let (estimate, ways, point) =
                ((key >> 32) as Cost, (key >> 16) as u8, Point { row: key as u16, col, parent });
            let (cell, bit) = (point.cell(), 1 << (point.col % Word::BITS as u16));
            let closed = known!(self.lines.flags(cell), else break);
            if core::mem::replace(closed, *closed | bit) & bit != 0 {
                continue;
            }
            self.taken.push(point);
            if cell == self.end {
                return Ok(estimate / STEP);
            }
            if lookout.sees_no_route(60) {
                return Ok(u32::MAX);
            }
            let cost = estimate - self.beeline_from(cell);
            // A straight step beside a diagonal is either among the ways, or blocked.
            let mut open = 0;
            each_way!(way in ways, [0, 1, 2, 3] => {
                let is_level = Axis::of(way).view(cell).row == Axis::of(way).view(self.end).row;
                let is_open = if SMALL || is_level { self.scan_anywhere(cell, cost, way) } else { self.scan(corners, cell, cost, way) };
                open |= u8::from(is_open) << way.0;
            });
            each_way!(way in ways, [4, 5, 6, 7] => {
                let [along_row, along_col] = way.parts();
                let beside = [open >> along_row.0 & 1 != 0, open >> along_col.0 & 1 != 0];
                self.go_diagonally(corners, cell, cost, way, beside)
            });
        }
        Err(DECLINED)
    }

    #[inline(always)]
    fn beeline_from(&self, cell: Cell) -> Cost {
        let (rows, cols) = (cell.row.abs_diff(self.end.row), cell.col.abs_diff(self.end.col));
        rows.max(cols) * STEP + rows.min(cols)
    }

    #[inline(always)]
    fn is_open(&mut self, cell: Cell) -> bool {
        match self.lines.is_open(cell) {
            Some(is_open) if !SMALL => is_open,
            _ => self.read_is_open(cell),
        }
    }

    #[inline(never)]
    fn read_is_open(&mut self, cell: Cell) -> bool {
        loop {
            match self.lines.is_open(cell) {
                Some(is_open) => return is_open,
                None => self.lines.read_round(cell),
            }
        }
    }

    /// `beside` tells whether the cells of its two parts are open.
    #[inline(always)]
    fn go_diagonally(
        &mut self,
        corners: Corners,
        mut cell: Cell,
        mut cost: Cost,
        direction: Direction,
        mut beside: [bool; 2],
    ) {
        let (parts @ [along_row, along_col], (rows, cols)) = (direction.parts(), direction.delta());
        // It waits its turn when level with the end too, so none of its scans can meet that.
        let between = |at: u32, end: u32, sign: i32| {
            end.wrapping_sub(at).wrapping_mul(sign as u32).wrapping_sub(1)
        };
        let before_end =
            between(cell.row, self.end.row, rows).min(between(cell.col, self.end.col, cols));
        let last = cost + (before_end.min(LONGEST_DIAGONAL - 1) + 1) * DIAGONAL;
        loop {
            (cell, cost) = (cell.offset(direction.delta()), cost + DIAGONAL);
            let is_open = |to: Direction| to.is_diagonal() || beside[to.index() / 2 % 2];
            if !(can_step(Direction(4), corners, is_open, |_, _| false) && self.is_open(cell)) {
                return;
            }
            // Where corners are cut, a route may turn round the wall that it has just brushed.
            let mut turns = 0;
            if corners != Corners::Both {
                unrolled!(side in [0, 1] => {
                    let turned = parts[side].and(parts[1 - side].opposite());
                    let is_turning = !beside[side] && self.is_open(cell.offset(turned.delta()));
                    turns |= u8::from(is_turning) << turned.0;
                });
            }
            if turns != 0 || cost == last {
                return self.offer(
                    cell,
                    cost,
                    turns | 1 << direction.0 | 1 << along_row.0 | 1 << along_col.0,
                );
            }
            self.allowance -= self.scans_cost;
            beside = [
                self.scan(corners, cell, cost, along_row),
                self.scan(corners, cell, cost, along_col),
            ];
        }
    }

    /// Offers the next point in a straight direction from `cell`, if there is one. The end must not be in that line.
    /// Returns whether the first cell that way is open.
    #[inline(always)]
    fn scan(&mut self, corners: Corners, cell: Cell, cost: Cost, direction: Direction) -> bool {
        // Unless flash is scarce, the usual case is inlined to make its direction a constant.
        if !SMALL && let Ok(stop) = next_stop(&self.lines, corners, cell, direction) {
            return self.offer_stop(cell, cost, direction, stop);
        }
        self.scan_anywhere(cell, cost, direction)
    }

    /// The same where cells may not have been read, or the end may be in the way.
    #[cold]
    #[inline(never)]
    fn scan_anywhere(&mut self, cell: Cell, cost: Cost, direction: Direction) -> bool {
        loop {
            match self.scan_what_is_read(cell, cost, direction) {
                Ok(is_open) => return is_open,
                Err(unread) => self.lines.read_round(unread),
            }
        }
    }

    /// It gives up at a cell that has not been read. Reading it from here would take more stack than firmware has.
    #[inline(never)]
    fn scan_what_is_read(
        &mut self,
        cell: Cell,
        cost: Cost,
        direction: Direction,
    ) -> Result<bool, Cell> {
        let mut stop = next_stop(&self.lines, self.corners, cell, direction)?;
        let axis = Axis::of(direction);
        let (from, end) = (axis.view(cell), axis.view(self.end));
        let to_end = end.col.wrapping_sub(from.col).wrapping_mul(sign(direction) as u32);
        if end.row == from.row && to_end.wrapping_sub(1) < stop.open_steps {
            stop.point = Some((to_end, 0));
        }
        Ok(self.offer_stop(cell, cost, direction, stop))
    }

    #[inline(always)]
    fn offer_stop(&mut self, cell: Cell, cost: Cost, direction: Direction, stop: Stop) -> bool {
        if let Some((steps, ways)) = stop.point {
            let (rows, cols) = direction.delta();
            self.offer(
                cell.offset((rows * steps as i32, cols * steps as i32)),
                cost + steps * STEP,
                ways,
            );
        }
        stop.open_steps != 0
    }

    /// Its parent is the point that was taken last.
    #[inline(never)]
    fn offer(&mut self, cell: Cell, cost: Cost, ways: u8) {
        let left = self.beeline_from(cell);
        let is_closed = known!(self.lines.flags(cell)).wrapping_shr(cell.col) & 1 != 0;
        if is_closed || cost + left >= self.too_dear {
            return;
        }
        self.allowance -= 6 + self.scans_cost;
        if self.waiting.room() == 0 || cost + left >= 2 * MOST * STEP {
            self.allowance = -1;
            return;
        }
        let details = (left / (4 * STEP)).min(255) << 24 | u32::from(ways) << 16 | cell.row;
        let (key, parent) =
            (u64::from(cost + left) << 32 | u64::from(details), self.taken.len().saturating_sub(1));
        self.waiting.push_keyed(Waiting { key, col: cell.col as u16, parent: parent as u16 });
    }
}

/// Following the points back from the last. Between two of them, the way back is their beeline.
#[derive(Clone, Copy)]
pub(super) struct Retrace<'s>(&'s [Point]);

impl Retrace<'_> {
    /// The point that the way back from `cell` leads to.
    #[inline(always)]
    pub fn next_point(&mut self, cell: Cell) -> Cell {
        let next = known!(self.0.last());
        if next.cell() == cell {
            self.0 = known!(self.0.get(..=next.parent.into()));
        }
        known!(self.0.last()).cell()
    }
}
