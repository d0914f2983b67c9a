//! Straight scans, a word of cells at a time. One stops at a wall, or where a wall beside its line ends.

use crate::bits::Word;
use crate::moves::Direction;
use crate::store::{Axis, Lines};
use crate::{Cell, Corners};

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

/// How a straight scan ends.
pub(super) struct Stop {
    /// How many open cells it has come to.
    pub open_steps: u32,
    /// The steps to a cell where a route may turn, and a bit for each way that it may go.
    pub point: Option<(u32, u8)>,
}

#[inline(always)]
pub(super) const fn sign(direction: Direction) -> i32 {
    if direction.0.is_multiple_of(2) { 1 } else { -1 }
}

/// Scans from `cell`. It gives up at a cell that has not been read.
#[inline(always)]
pub(super) fn next_stop(
    lines: &Lines,
    corners: Corners,
    cell: Cell,
    direction: Direction,
) -> Result<Stop, Cell> {
    let (axis, is_forward) = (Axis::of(direction), direction.0.is_multiple_of(2));
    let onward = |line: Word| if is_forward { line << 1 } else { line >> 1 };
    let carry =
        |line: Word| if is_forward { line >> (Word::BITS - 1) } else { line << (Word::BITS - 1) };
    let from = axis.view(cell);
    let Some(mut ray) = lines.ray(axis, from) else { return Err(cell) };
    let steps_to = |place: u32| place.wrapping_sub(from.col).wrapping_mul(sign(direction) as u32);
    let place = from.col % Word::BITS;
    let mut ahead = if is_forward { !1 << place } else { !(Word::MAX << place) };
    // Where corners are cut, a route turns a cell before the wall's end, so never at the first.
    let lead = u32::from(corners != Corners::Both);
    let (mut carried, mut counted) = ([0; 2], 0);
    let (stops, open, wall_ends) = loop {
        let [before, open, after] = ray.three_lines();
        let counts = if lead == 0 { Word::MAX } else { onward(ahead) | counted };
        let wall_ends = [
            before & !(onward(before) | carried[0]) & counts,
            after & !(onward(after) | carried[1]) & counts,
        ];
        let stops = (wall_ends[0] | wall_ends[1] | !open) & ahead;
        if stops != 0 {
            break (stops, open, wall_ends);
        }
        if !ray.advance(is_forward) {
            let next =
                if is_forward { ray.first() + Word::BITS } else { ray.first().wrapping_sub(1) };
            if ray.has(next) {
                return Err(axis.view(Cell::new(from.row, next)));
            }
            return Ok(Stop { open_steps: steps_to(next) - 1, point: None });
        }
        (carried, counted, ahead) = ([carry(before), carry(after)], carry(ahead), Word::MAX);
    };
    let stop = if is_forward { stops.trailing_zeros() } else { stops.ilog2() };
    let has = |line: Word| line >> stop & 1 != 0;
    let steps = steps_to(ray.first() + stop);
    if !(has(open) || lead != 0 && has(wall_ends[0] | wall_ends[1])) {
        return Ok(Stop { open_steps: steps - 1, point: None });
    }
    let [before, after] = TURNS[direction.index() % 4];
    let turns = (before * u8::from(has(wall_ends[0]))) | (after * u8::from(has(wall_ends[1])));
    // Where corners are cut, the wall is still beside the point.
    let ways = 1 << direction.0 | if lead == 0 { turns } else { turns & 0xF0 };
    Ok(Stop { open_steps: steps - u32::from(!has(open)), point: Some((steps - lead, ways)) })
}
