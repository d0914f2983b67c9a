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
//!
//! Scans are inlined to make their direction a constant, unless flash is scarce.

use super::DECLINED;
use super::lookout::{FIRST_WAIT, Lookout};
use super::route::Errand;
use super::trail::{Route, Trail};
use crate::bits::Word;
use crate::moves::Direction;
use crate::simd::{Token, dispatch};
use crate::store::{Arena, Axis, Keyed, Lines, List, bytes_of};
use crate::{Cell, Corners, Error, SMALL};

/// Steps, and below them diagonals.
type Cost = u32;
const STEP: Cost = 1 << 16;
const DIAGONAL: Cost = STEP + 1;
/// The longest side, and the most steps. One more jump and its estimate must still fit a cost.
const MOST: u32 = (1 << 14) - 1;

/// After this many steps a diagonal waits its turn, which never comes if it leads the wrong way.
const LONGEST_DIAGONAL: u32 = 24;

/// For each straight direction, the ways round the end of a wall in the line before, and in the one after.
const TURNS: [[u8; 2]; 4] = {
    const fn round(direction: Direction, side: Direction) -> u8 {
        1 << side.0 | 1 << direction.and(side).0
    }
    let [right, left] = [Direction::NEXT_COL, Direction::PREV_COL];
    let [down, up] = [Direction::NEXT_ROW, Direction::PREV_ROW];
    [
        [round(right, up), round(right, down)],
        [round(left, up), round(left, down)],
        [round(down, left), round(down, right)],
        [round(up, left), round(up, right)],
    ]
};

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
            each_way!(way in ways, [0, 1, 2, 3] => open |= u8::from(self.scan(corners, cell, cost, way, None)) << way.0);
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

    #[inline(never)]
    fn is_open(&mut self, cell: Cell) -> bool {
        loop {
            match self.lines.three_lines(Axis::Row, cell) {
                Some([_, line, _]) => return line.wrapping_shr(cell.col) & 1 != 0,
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
        let (parts @ [along_row, along_col], last) =
            (direction.parts(), cost + LONGEST_DIAGONAL * DIAGONAL);
        loop {
            (cell, cost) = (cell.offset(direction.delta()), cost + DIAGONAL);
            let is_open = |to: Direction| to.is_diagonal() || beside[to.index() / 2 % 2];
            if !crate::steps::can_step(Direction(4), corners, is_open, |_, _| false) {
                return;
            }
            let lines = if SMALL { None } else { self.lines.both_ways(cell) };
            if !match lines {
                Some([rows, _]) => rows[1].wrapping_shr(cell.col) & 1 != 0,
                None => self.is_open(cell),
            } {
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
            if turns != 0 || cell == self.end || cost == last {
                return self.offer(
                    cell,
                    cost,
                    turns | 1 << direction.0 | 1 << along_row.0 | 1 << along_col.0,
                );
            }
            self.allowance -= 2;
            beside = [
                self.scan(corners, cell, cost, along_row, lines.as_ref().map(|[rows, _]| rows)),
                self.scan(corners, cell, cost, along_col, lines.as_ref().map(|[_, cols]| cols)),
            ];
        }
    }

    /// Offers the next point in a straight direction from `cell`, if there is one. The `lines` through it
    /// may be known. Returns whether the first cell that way is open.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    fn scan(
        &mut self,
        corners: Corners,
        cell: Cell,
        cost: Cost,
        direction: Direction,
        lines: Option<&[Word; 3]>,
    ) -> bool {
        loop {
            match self.scan_what_is_read(corners, cell, cost, direction, lines) {
                Ok(is_open) => return is_open,
                Err(unread) => self.lines.read_round(unread),
            }
        }
    }

    /// The same, but it gives up at a cell that has not been read. Reading it from here would take more
    /// stack than firmware has.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    fn scan_what_is_read(
        &mut self,
        corners: Corners,
        cell: Cell,
        cost: Cost,
        direction: Direction,
        mut lines: Option<&[Word; 3]>,
    ) -> Result<bool, Cell> {
        let (axis, is_forward) =
            (if direction.0 < 2 { Axis::Row } else { Axis::Col }, direction.0.is_multiple_of(2));
        let (from, end, sign) =
            (axis.view(cell), axis.view(self.end), if is_forward { 1 } else { u32::MAX });
        let (mut at, place) = (from, from.col % Word::BITS);
        let mut ahead = if is_forward { !1 << place } else { !(Word::MAX << place) };
        // Where corners are cut, a route turns a cell before the wall's end, so never at the first.
        let (lead, mut carried) = (u32::from(corners != Corners::Both), [0; 2]);
        let mut counts = if lead == 0 { Word::MAX } else { 0 };
        let (stop, open, wall_ends) = loop {
            let [before, open, after] = match lines.take() {
                Some(&lines) => lines,
                None => self.lines.three_lines(axis, at).ok_or(axis.view(at))?,
            };
            let onward = |line: Word, carried: Word| {
                if is_forward {
                    line << 1 | carried >> (Word::BITS - 1)
                } else {
                    line >> 1 | carried << (Word::BITS - 1)
                }
            };
            if lead != 0 {
                counts = onward(ahead, counts);
            }
            let wall_ends = [
                before & !onward(before, carried[0]) & counts,
                after & !onward(after, carried[1]) & counts,
            ];
            let stops = (wall_ends[0] | wall_ends[1] | !open) & ahead;
            if stops != 0 {
                break (
                    if is_forward { stops.trailing_zeros() } else { stops.ilog2() },
                    open,
                    wall_ends,
                );
            }
            at.col = if is_forward {
                (at.col | (Word::BITS - 1)) + 1
            } else {
                (at.col & !(Word::BITS - 1)).wrapping_sub(1)
            };
            (carried, counts, ahead) =
                ([before, after], if lead == 0 { Word::MAX } else { ahead }, Word::MAX);
        };
        let has = |line: Word| line >> stop & 1 != 0;
        let steps = (at.col & !(Word::BITS - 1) | stop).wrapping_sub(from.col).wrapping_mul(sign);
        let open_steps = steps - u32::from(!has(open));
        self.allowance -= (steps / 64) as i32;
        let to_end = end.col.wrapping_sub(from.col).wrapping_mul(sign);
        let (steps, ways) = if end.row == from.row && to_end.wrapping_sub(1) < open_steps {
            (to_end, 0)
        } else if has(open) || lead != 0 && has(wall_ends[0] | wall_ends[1]) {
            let [before, after] = TURNS[direction.index() % 4];
            let turns =
                (before * u8::from(has(wall_ends[0]))) | (after * u8::from(has(wall_ends[1])));
            // Where corners are cut, the wall is still beside the point.
            (steps - lead, 1 << direction.0 | if lead == 0 { turns } else { turns & 0xF0 })
        } else {
            return Ok(open_steps != 0);
        };
        let point = Cell::new(from.row, from.col.wrapping_add(steps.wrapping_mul(sign)));
        self.offer(axis.view(point), cost + steps * STEP, ways);
        Ok(true)
    }

    /// Its parent is the point that was taken last.
    #[inline(never)]
    fn offer(&mut self, cell: Cell, cost: Cost, ways: u8) {
        let left = self.beeline_from(cell);
        let is_closed = known!(self.lines.flags(cell)).wrapping_shr(cell.col) & 1 != 0;
        if is_closed || cost + left >= self.too_dear {
            return;
        }
        self.allowance -= 8;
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
