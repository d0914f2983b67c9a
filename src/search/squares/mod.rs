//! Searches by levels, on squares of 16 by 16 cells that are each a few planes of bits.
//!
//! ```text
//! for each level, while a square has entered cells:
//!     settle them, with all that free steps lead to in that square, and have the question visit those
//!     enter the cells one step from those: in the next level, or in this one if the step is free
//! ```
//!
//! A route has free steps ([`detours`]). Without them, a level is a number of steps ([`spread`]).

pub(super) mod detours;
mod free_steps;
mod lanes;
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
use crate::store::{Arena, Levels, bytes_of};
use crate::{Cell, Error, Moves, SMALL};
use free_steps::FreeSteps;
use lanes::Lanes;
use table::{Plane, Squares, first_cell, square_of};
use turn::Turn;

/// The most scratch that a route takes.
pub(super) const fn bytes(rows: u32, cols: u32) -> u64 {
    Squares::bytes(rows, cols)
        + Levels::<Cell>::bytes(Squares::count(rows, cols))
        + bytes_of::<Plane>(2)
        + bytes_of::<Retrace>(1)
}

/// What a search is for.
trait Question {
    /// Looks at the cells that the square `at` has just settled.
    fn visit<L: Lanes>(&mut self, turn: &Turn<L>, at: Cell, level: u32) -> Then;

    /// Whether to stop before the next turn, in a state from which the search can go on.
    #[inline(always)]
    fn needs_pause(&self) -> bool {
        false
    }
}

/// A square is listed for a level exactly while it has cells entered in it, so no list can fill.
struct Search<'s> {
    squares: Squares<'s>,
    levels: Levels<'s, Cell>,
    level: u32,
    /// Those of a turn, as firmware has no stack to spare.
    #[cfg(small)]
    planes: &'s mut [Plane; 2],
}

impl<'s> Search<'s> {
    #[inline(always)]
    fn new(terrain: &Terrain, arena: &mut Arena<'s>) -> Result<Self, Error> {
        let squares = Squares::new(terrain, arena)?;
        Ok(Self {
            levels: Levels::new(squares.len(), arena)?,
            squares,
            level: 0,
            #[cfg(small)]
            planes: (arena.take_filled(2 * table::WORDS, 0)?.as_chunks_mut().0.first_chunk_mut())
                .ok_or(Error::ScratchTooSmall)?,
        })
    }

    /// Enters a cell in the first level, unless it is blocked and not `is_opened`.
    #[inline(always)]
    fn start_at(&mut self, terrain: &Terrain, cell: Cell, is_opened: bool) {
        self.levels.now.push_if(self.squares.enter(terrain, cell, 0, is_opened), square_of(cell));
    }

    /// Takes the levels up to the `last`, unless the question stops first. The `moves` are the terrain's, with
    /// what is known of them as constants.
    #[inline(always)]
    fn run<L: Lanes, F: FreeSteps<L>>(
        &mut self,
        terrain: &Terrain,
        (lanes, moves, free): (L, Moves, F),
        last: u32,
        question: &mut impl Question,
    ) {
        cfg_select! {
            small => {
                let (turn, levels) = (&mut Turn::new(lanes, moves, self.planes), &mut self.levels);
                take_turns(&mut self.squares, levels, terrain, turn, free, (&mut self.level, last), question);
            }
            // Locals stay in registers.
            _ => {
                let (planes, mut levels) = (&mut [[0; _]; 2], core::mem::take(&mut self.levels));
                let turn = &mut Turn::new(lanes, moves, planes);
                take_turns(&mut self.squares, &mut levels, terrain, turn, free, (&mut self.level, last), question);
                self.levels = levels;
            }
        }
    }
}

#[inline(always)]
fn take_turns<L: Lanes, F: FreeSteps<L>>(
    squares: &mut Squares,
    levels: &mut Levels<Cell>,
    terrain: &Terrain,
    turn: &mut Turn<L>,
    free: F,
    (latest, last): (&mut u32, u32),
    question: &mut impl Question,
) {
    let moves = turn.moves;
    loop {
        let (level, parity) = (*latest, *latest as usize % 2);
        while let Some(at) = levels.now.pop() {
            let (index, free_exits) = (squares.index_of(at), free.exits(at));
            let square = known!(squares.get_mut(index));
            free.settle(turn, square, free_exits, parity);
            // The compiler must still know them after that call.
            turn.moves = moves;
            match question.visit(turn, at, level) {
                Then::StepOn => {
                    // With no free step to carry it off, a front most often stays, so that is a branch.
                    match turn.enter(square, parity ^ 1, None) {
                        is_new if F::ARE_ANY => levels.next.push_if(is_new, at),
                        true => levels.next.push(at),
                        false => {}
                    }
                    // A short range is one square, which no step leaves.
                    if F::ARE_ANY || squares.len() > 1 {
                        leave(squares, levels, terrain, turn, (at, index), parity, free_exits);
                    }
                }
                Then::HoldBack => {}
                Then::Stop => return,
            }
            if question.needs_pause() {
                return;
            }
        }
        if level == last || levels.next.is_empty() {
            return;
        }
        levels.turn();
        *latest += 1;
    }
}

/// Takes the steps out of the square `at`, which has this `index`.
#[inline(always)]
fn leave<L: Lanes>(
    squares: &mut Squares,
    levels: &mut Levels<Cell>,
    terrain: &Terrain,
    turn: &Turn<L>,
    (at, index): (Cell, u32),
    parity: usize,
    free_exits: u8,
) {
    let exits = turn.exits();
    if SMALL && exits == 0 {
        return;
    }
    each_way!(exit in exits, [0, 1, 2, 3] => if let Some(square) = squares.load_beside(terrain, (at, index), exit.delta()) {
        let (next, is_free) = (at.offset(exit.delta()), free_exits >> exit.0 & 1 != 0);
        let is_new = turn.enter(square, parity ^ usize::from(!is_free), Some(exit));
        if is_free { levels.now.push_if(is_new, next) } else { levels.next.push_if(is_new, next) }
    });
    if turn.moves.has_diagonals() && (!SMALL || exits > 0xF) {
        // The reader needs the most stack, so it is called before the crossing, not from it.
        each_way!(exit in exits, [4, 5, 6, 7] => if squares.load_beside(terrain, (at, index), exit.delta()).is_some() {
            let is_new = cross_corner(squares, terrain, at, exit, parity ^ 1);
            levels.next.push_if(is_new, at.offset(exit.delta()));
        });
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
    let edge = |change: i32| if change > 0 { SIDE - 1 } else { 0 };
    let corner = first_cell(at).plus(Cell::new(edge(rows), edge(cols)));
    let is_open = |to: Direction| to == exit || squares.is_open(corner.offset(to.delta()));
    can_step(exit, terrain.moves.corners(), is_open, |_, _| false)
        && squares.enter(terrain, corner.offset((rows, cols)), parity, false)
}
