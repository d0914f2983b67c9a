//! Searches by levels, on squares of 16 by 16 cells that are each a few planes of bits.
//!
//! ```text
//! for each level, while a square has entered cells:
//!     the question settles them
//!     enter the cells one step from those: in the next level, or in this one if the step is free
//! ```
//!
//! A route has free steps ([`detours`]). Without them, a level is a number of steps ([`spread`]).

mod by_rows;
#[cfg(vectors)]
mod by_vectors;
pub(super) mod detours;
mod retrace;
pub(super) mod spread;
mod table;
mod turn;

pub(super) use {
    retrace::Retrace,
    table::{Parities, SIDE},
};

use super::Then;
use crate::grid::Terrain;
use crate::moves::Direction;
use crate::steps::can_step;
use crate::store::{Levels, bytes_of};
use crate::{Cell, SMALL};
use table::{ENTERED, Plane, Square, Squares, place_of, square_of};
use turn::{Lanes, Turn};

/// The most scratch that a route or a range takes.
pub(super) const fn bytes(rows: u32, cols: u32) -> u64 {
    Squares::bytes(rows, cols)
        + bytes_of::<Retrace>(1)
        + bytes_of::<Levels<Cell>>(1)
        + bytes_of::<Plane>(2)
        + Levels::<Cell>::bytes(Squares::count(rows, cols))
}

/// What a search is for.
trait Question<L: Lanes> {
    const HAS_FREE_STEPS: bool;

    /// Settles the cells of the square `at` that are in this level. Gives too a bit for each direction in which
    /// a step out of the square is free.
    fn settle(
        &mut self,
        turn: &mut Turn<L>,
        square: &mut Square,
        at: Cell,
        level: u32,
    ) -> (Then, u8);

    /// Takes those cells once their steps are under way, so that the next turn need not wait for it.
    #[inline(always)]
    fn report(&mut self, _turn: &Turn<L>, _at: Cell, _level: u32) {}
}

/// A square is listed for a level exactly while it has cells entered in it, so no list can fill.
struct Search<'a, 's> {
    terrain: &'a Terrain<'a>,
    squares: &'a mut Squares<'s>,
    levels: &'a mut Levels<'s, Cell>,
}

impl Search<'_, '_> {
    /// Enters a cell in the first level, unless it is blocked and not `is_opened`.
    #[inline(always)]
    fn start_at(&mut self, cell: Cell, is_opened: bool) {
        self.levels
            .now
            .push_if(self.squares.enter(self.terrain, cell, 0, is_opened), square_of(cell));
    }

    /// The same for an open cell that is the only start, in less flash.
    #[inline(always)]
    fn start_alone(&mut self, cell: Cell) {
        let (word, bit) = place_of(cell);
        known!(self.squares.load(self.terrain, square_of(cell)))[ENTERED][word] = bit;
        self.levels.now.push(square_of(cell));
    }

    /// Takes the levels up to the `last`, unless the question stops first. Returns the latest.
    #[inline(always)]
    fn run<L: Lanes, Q: Question<L>>(
        mut self,
        turn: &mut Turn<L>,
        last: u32,
        question: &mut Q,
    ) -> u32 {
        let mut level = 0;
        loop {
            let parity = level as usize % 2;
            while let Some(at) = self.levels.now.pop() {
                let square = known!(self.squares.get_mut(at));
                match question.settle(turn, square, at, level) {
                    (Then::StepOn, free_ways) => {
                        // With no free step to carry it off, a front most often stays, so that is a branch.
                        match turn.enter(square, parity ^ 1, None) {
                            is_new if Q::HAS_FREE_STEPS => self.levels.next.push_if(is_new, at),
                            true => self.levels.next.push(at),
                            false => {}
                        }
                        // A short range is one square, which no step leaves.
                        if Q::HAS_FREE_STEPS || self.squares.len() > 1 {
                            self.leave(turn, at, parity, free_ways);
                        }
                    }
                    (Then::HoldBack, _) => {}
                    (Then::Stop, _) => return level,
                }
                question.report(turn, at, level);
            }
            if level == last || self.levels.next.is_empty() {
                return level;
            }
            self.levels.turn();
            level += 1;
        }
    }

    /// Takes the steps out of the square `at`.
    #[inline(always)]
    fn leave<L: Lanes>(&mut self, turn: &Turn<L>, at: Cell, parity: usize, free_ways: u8) {
        let (Self { terrain, squares, levels }, exits) = (self, turn.exits());
        if SMALL && exits == 0 {
            return;
        }
        each_way!(exit in exits, [0, 1, 2, 3] => {
            let next = at.offset(exit.delta());
            if let Some(square) = squares.load(terrain, next) {
                let is_free = free_ways >> exit.0 & 1 != 0;
                let is_new = turn.enter(square, parity ^ usize::from(!is_free), Some(exit));
                if is_free { levels.now.push_if(is_new, next) } else { levels.next.push_if(is_new, next) }
            }
        });
        if turn.moves.has_diagonals() && (!SMALL || exits > 0xF) {
            // The reader needs the most stack, so it is called before the crossing, not from it.
            each_way!(exit in exits, [4, 5, 6, 7] => if squares.load(terrain, at.offset(exit.delta())).is_some() {
                let is_new = cross_corner(squares, terrain, at, exit, parity ^ 1);
                levels.next.push_if(is_new, at.offset(exit.delta()));
            });
        }
    }
}

/// Takes the diagonal step out of a corner of the square `at`, once those round it are read. Returns as
/// [`Squares::enter`] does.
#[cold]
#[inline(never)]
fn cross_corner(
    squares: &mut Squares,
    terrain: &Terrain,
    at: Cell,
    exit: Direction,
    parity: usize,
) -> bool {
    let (rows, cols) = exit.delta();
    let edge = |at: u32, change: i32| at * SIDE + if change > 0 { SIDE - 1 } else { 0 };
    let corner = Cell::new(edge(at.row, rows), edge(at.col, cols));
    let is_open = |to: Direction| to == exit || squares.is_open(corner.offset(to.delta()));
    can_step(exit, terrain.moves.corners(), is_open, |_, _| false)
        && squares.enter(terrain, corner.offset((rows, cols)), parity, false)
}
