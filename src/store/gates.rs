//! The state of a search on a byte for each cell, which lies as its distance does, and a queue of them.
//!
//! The terrain's edge bars leaving it, and a found cell bars entry. That is what lets [`GateTurn`] check no bounds.

use super::{Arena, List, keep_in_memory};
use crate::grid::Terrain;
use crate::moves::Direction;
use crate::sealed::Unsigned;
use crate::{Cell, Moves, Walls};

/// For each cell of the shorter side, as much of a queue as levels on open ground need.
const QUEUE_PER_SIDE: usize = 12;
const SHUT: Walls = Walls::no_entry(Moves::FOUR);

pub(crate) struct Gates<'s, D> {
    /// As many as `steps`.
    gates: &'s mut [Walls],
    steps: &'s mut [D],
    stride: usize,
    cols: u32,
    /// The addresses of gates of the terrain.
    queue: List<'s, usize>,
}

/// What each cell's turn only reads.
struct Level<D> {
    /// As many values past this as a gate's address lies its distance.
    out: *mut D,
    stride: isize,
    steps: u32,
    end: *mut usize,
    next: *mut usize,
}

impl<'s, D: Unsigned> Gates<'s, D> {
    /// `steps` is the output from the terrain's first cell on. None if there is no room.
    #[inline(always)]
    pub fn new(terrain: &Terrain, steps: &'s mut [D], arena: &mut Arena<'s>) -> Option<Self> {
        let (stride, cols) = (terrain.grid.cols() as usize, terrain.cols as usize);
        let last_row = (terrain.rows as usize - 1) * stride;
        let steps = known!(steps.get_mut(..last_row + cols));
        // With a shorter queue it would likely give up midway.
        let queue_bytes = (terrain.rows as usize).min(cols) * QUEUE_PER_SIDE * size_of::<usize>();
        (steps.len() + queue_bytes <= arena.len()).then_some(())?;
        let gates = arena.take_no_walls(steps.len())?;
        if terrain.grid.has_walls() {
            terrain.read_all_walls(gates, arena.reborrow())?;
        }
        bar(gates, 1, cols, last_row, Moves::NEXT_ROW);
        bar(gates, stride, gates.len(), cols - 1, Moves::NEXT_COL);
        let queue = List::new(arena.room_for::<usize>(), arena).ok()?;
        Some(Self { gates, steps, stride, cols: terrain.cols, queue })
    }

    /// Bars entering the cell that has this place in the output.
    #[inline(always)]
    pub fn shut(&mut self, index: usize) {
        let gate = known!(self.gates.get_mut(index));
        *gate = *gate | SHUT;
    }

    /// Makes a start of a cell of the terrain. None if there is no room.
    #[inline(always)]
    pub fn start_at(&mut self, start: Cell) -> Option<()> {
        (self.queue.room() / 4 > self.queue.len() + 1).then_some(())?;
        let index = (start.row as usize).wrapping_mul(self.stride).wrapping_add(start.col as usize);
        let gate = known!(self.gates.get_mut(index).filter(|_| start.col < self.cols));
        *gate = *gate | SHUT;
        self.queue.push(core::ptr::from_mut(gate).addr());
        Some(())
    }

    /// Gives a turn to each cell within `max_steps`, and writes its steps. Returns whether any is that far, or none
    /// if a level outgrows the queue.
    #[inline(never)]
    pub fn take_turns(&mut self, max_steps: u32, take: impl Fn(&mut GateTurn)) -> Option<bool> {
        let first = self.queue.slots.as_mut_ptr().cast::<usize>();
        let (mut head, mut tail) = (first, first.wrapping_add(self.queue.len()));
        let gates = self.gates.as_mut_ptr();
        let level = &mut Level {
            out: self.steps.as_mut_ptr().wrapping_sub(gates.addr()),
            stride: self.stride as isize,
            steps: 0,
            end: tail,
            next: tail,
        };
        keep_in_memory(level);
        let end = self.queue.slots.as_ptr_range().end;
        // SAFETY: the queue has cells of the terrain from `head` to `tail`. It has room for four steps from each
        // start, and for three from any other cell.
        unsafe {
            while head != tail {
                let most = (tail.addr() - head.addr()) * 3;
                level.end = tail;
                // The next level follows this one, or else goes back to the beginning.
                if end.addr() - tail.addr() < most {
                    (head.addr() - first.addr() >= most).then_some(())?;
                    tail = first;
                }
                level.next = tail;
                loop {
                    let gate = gates.with_addr(head.read());
                    head = head.add(1);
                    level.out.wrapping_add(gate.addr()).write(D::truncate(level.steps));
                    let turn = &mut GateTurn { gate, own: *gate, stride: &level.stride, tail };
                    take(turn);
                    tail = turn.tail;
                    if head == level.end {
                        break;
                    }
                }
                if level.steps == max_steps {
                    return Some(true);
                }
                (head, level.steps) = (level.next, level.steps + 1);
            }
        }
        Some(false)
    }
}

/// A cell whose turn it is.
pub(crate) struct GateTurn<'a> {
    gate: *mut Walls,
    own: Walls,
    stride: &'a isize,
    tail: *mut usize,
}

impl GateTurn<'_> {
    /// Finds the cell in a straight direction for the next level, unless either gate bars that.
    #[inline(always)]
    pub fn step(&mut self, direction: Direction) {
        let way = Direction(direction.0 % 4);
        if self.own.bars(way, Walls::NONE) {
            return;
        }
        let (rows, cols) = way.delta();
        // SAFETY: a step that a cell does not bar stays in the terrain. The queue has room for each cell beside
        // this one that is not yet shut.
        unsafe {
            let next = self.gate.offset(rows as isize * self.stride + cols as isize);
            if !Walls::NONE.bars(way, *next) {
                // The way back need not be tried.
                *next = *next | SHUT | Walls::from_bits(1 << way.opposite().0);
                self.tail.write(next.addr());
                self.tail = self.tail.add(1);
            }
        }
    }
}

/// Bars leaving `outward` from the gates that are so far `apart` from every `step`-th before the `end`, and
/// leaving the other way from those.
#[inline(never)]
fn bar(gates: &mut [Walls], step: usize, end: usize, apart: usize, outward: Moves) {
    let mut at = 0;
    while at < end {
        unrolled!(side in [0, 1] => {
            let gate = known!(gates.get_mut(at + side * apart));
            *gate = *gate | Walls::no_exit([outward.reversed(), outward][side]);
        });
        at += step;
    }
}
