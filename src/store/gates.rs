//! Distances by four ways, on a byte for each cell that lies as its distance does.
//!
//! That gate starts as the cell's [`Walls`]. A cell that is blocked or found bars all entry, and one on the
//! terrain's edge bars leaving it. So a step tests two bits, and checks no bounds.

use super::{Arena, List, Output, keep_in_memory};
use crate::bits::{Word, ones};
use crate::grid::{Terrain, tiles};
use crate::moves::Direction;
use crate::sealed::Unsigned;
use crate::{Cell, Moves, Walls};
use core::mem::MaybeUninit;

/// For each cell of the shorter side, as much of a queue as levels on open ground need.
const QUEUE_PER_SIDE: usize = 12;
const SHUT: Walls = Walls::no_entry(Moves::FOUR);

pub(crate) struct Gates<'s, D> {
    /// As many as `steps`.
    gates: &'s mut [Walls],
    steps: &'s mut [D],
    stride: usize,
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
    /// `steps` is the output from the terrain's first cell on, and the `starts` are open cells of the terrain.
    /// None if there is no room.
    #[inline(always)]
    pub fn new(
        terrain: &Terrain,
        starts: impl Iterator<Item = Cell>,
        steps: &'s mut [D],
        arena: &mut Arena<'s>,
    ) -> Option<Self> {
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
        if !terrain.grid.is_all_open() {
            shut_blocked(terrain, gates);
        }
        let mut queue = List::new(arena.room_for::<usize>(), arena).ok()?;
        for start in starts {
            (queue.room() / 4 > queue.len() + 1).then_some(())?;
            let gate = known!(
                gates.get_mut(terrain.grid.index_of(start)).filter(|_| start.col < terrain.cols)
            );
            *gate = *gate | SHUT;
            queue.push(core::ptr::from_mut(gate).addr());
        }
        Some(Self { gates, steps, stride, queue })
    }

    /// Writes the steps to each cell within `max_steps`. Returns whether any is that far, or none if a
    /// level outgrows the queue.
    #[inline(never)]
    pub fn spread(&mut self, max_steps: u32) -> Option<bool> {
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
        // SAFETY: the queue has cells of the terrain from `head` to `tail`, and a step that a cell does not bar
        // stays in the terrain. There is room for four steps from each start, and for three from any other cell.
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
                    let own = *gate;
                    unrolled!(way in [0, 1, 2, 3] => if !own.bars(Direction(way), Walls::NONE) {
                        let (rows, cols) = Direction(way).delta();
                        let next = gate.offset(rows as isize * level.stride + cols as isize);
                        if !Walls::NONE.bars(Direction(way), *next) {
                            // The way back need not be tried.
                            *next = *next | SHUT | Walls::from_bits(1 << Direction(way).opposite().0);
                            tail.write(next.addr());
                            tail = tail.add(1);
                        }
                    });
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

#[inline(never)]
fn shut_blocked(terrain: &Terrain, gates: &mut [Walls]) {
    const ROWS: u32 = 16;
    let (slots, stride) =
        (&mut [MaybeUninit::uninit(); ROWS as usize], terrain.grid.cols() as usize);
    for first in tiles(terrain.rows, terrain.cols, slots.len()) {
        let (inside, mut at) =
            (!Word::MAX.unbounded_shl(terrain.cols - first.col), terrain.grid.index_of(first));
        for open in terrain
            .read(first, Output::uninit(&mut slots[..ROWS.min(terrain.rows - first.row) as usize]))
        {
            for col in ones(!*open & inside) {
                let gate = known!(gates.get_mut(at + col));
                *gate = *gate | SHUT;
            }
            at += stride;
        }
    }
}
