//! Questions in which no step is free: ranges, the nearest target and distances.

use super::by_rows::ByRows;
use super::table::{Plane, SIDE, Square, Squares, UNSETTLED};
use super::turn::{Lanes, Turn, take_planes};
use super::{Question, Search};
use crate::bits::{WORD_BITS, Word, ones};
use crate::grid::Terrain;
use crate::search::{Cells, DECLINED, Lister, Then};
use crate::simd::{Token, dispatch};
use crate::store::{Arena, Levels};
use crate::{Cell, Error, Grid, Moves, SMALL};

/// What takes the cells that the square `at` has settled, which are so many `steps` away: before any step is
/// taken from them, or after.
trait Visitor {
    fn before<L: Lanes>(&mut self, turn: &Turn<L>, at: Cell, steps: u32) -> Then;

    #[inline(always)]
    fn after<L: Lanes>(&mut self, _turn: &Turn<L>, _at: Cell, _steps: u32) {}
}

impl<L: Lanes, V: Visitor> Question<L> for V {
    const HAS_FREE_STEPS: bool = false;

    #[inline(always)]
    fn settle(
        &mut self,
        turn: &mut Turn<L>,
        square: &mut Square,
        at: Cell,
        steps: u32,
    ) -> (Then, u8) {
        turn.settle(square, steps as usize % 2);
        (self.before(turn, at, steps), 0)
    }

    #[inline(always)]
    fn report(&mut self, turn: &Turn<L>, at: Cell, steps: u32) {
        self.after(turn, at, steps);
    }
}

#[inline(never)]
fn spread(
    terrain: &Terrain,
    starts: &[Cell],
    max_steps: u32,
    arena: &mut Arena,
    visitor: &mut impl Visitor,
) -> Result<(), Error> {
    let mut squares = Squares::new(terrain, arena)?;
    let mut levels = Levels::new(squares.len(), arena)?;
    // Firmware has no stack to spare, and elsewhere the stack is the quicker.
    let mut search = match SMALL {
        true => Search { terrain, squares: arena.keep(squares)?, levels: arena.keep(levels)? },
        false => Search { terrain, squares: &mut squares, levels: &mut levels },
    };
    for start in starts {
        search.start_at(start.minus(terrain.origin), terrain.moves.opens_ends());
    }
    dispatch!(Token::current().at_most(32), simd => run(search, simd, &mut [[0; _]; 2], max_steps, visitor), else {
        let planes = take_planes(arena)?;
        dispatch!(portable _cpu => run(search, ByRows, planes, max_steps, visitor))
    });
    Ok(())
}

/// Constants fold the tests of the rule away.
#[inline(always)]
fn run(
    search: Search,
    lanes: impl Lanes,
    planes: &mut [Plane; 2],
    max_steps: u32,
    visitor: &mut impl Visitor,
) {
    macro_rules! run {
        ($moves:expr) => {
            search.run(&mut Turn::new(lanes, $moves, planes), max_steps, visitor)
        };
    }
    let moves = search.terrain.moves;
    match moves.ways() {
        _ if moves.has_diagonals() => run!(Moves::EIGHT.with_corners(moves.corners())),
        ways if ways == Moves::FOUR.ways() => run!(Moves::FOUR),
        _ => run!(moves.straight()),
    };
}

/// Hands `lister` each cell within `max_steps` of `starts`, with its steps, nearest first. All are counted as the
/// grid counts them. Returns whether any cell is all of `max_steps` away.
///
/// A turn costs as much for one cell as for many. If it `may_decline`, it does once they are too few.
#[inline(always)]
pub(crate) fn each_cell(
    terrain: &Terrain,
    (starts, max_steps): (&[Cell], u32),
    may_decline: bool,
    arena: &mut Arena,
    lister: &mut impl Lister,
) -> Result<bool, Error> {
    let cost = if may_decline { turn_cost(terrain.moves) } else { 0 };
    let mut allowance = SPARE_TURNS * cost;
    let list = &mut |cells: &Plane, at, steps| {
        let count = list_plane(lister, cells, first_cell(at).plus(terrain.origin), steps);
        if may_decline {
            allowance = allowance.saturating_add(2 * count as i32 - cost);
        }
        allowance >= 0
    };
    let visitor = &mut EachCell { list, max_steps, outcome: Ok(false) };
    spread(terrain, starts, max_steps, arena, visitor)?;
    visitor.outcome
}

/// As an argument of its own, the lister is known not to change as it writes.
#[inline(never)]
fn list_plane(lister: &mut impl Lister, cells: &Plane, first: Cell, steps: u32) -> usize {
    lister.take(CellsOf(cells, first), steps)
}

/// Enough for a front to come to its full width.
const SPARE_TURNS: i32 = 24;

/// How many cells the plain engine takes in the time of two turns.
#[inline]
fn turn_cost(moves: Moves) -> i32 {
    let by_vectors = if moves.has_diagonals() { 3 } else { 9 };
    by_vectors * if matches!(Token::current(), Token::Portable) { 2 } else { 1 }
}

struct EachCell<'l> {
    /// Tells whether to go on. Behind a pointer, every kind of lister shares one copy of the search.
    list: &'l mut dyn FnMut(&Plane, Cell, u32) -> bool,
    max_steps: u32,
    outcome: Result<bool, Error>,
}

impl Visitor for EachCell<'_> {
    #[inline(always)]
    fn before<L: Lanes>(&mut self, _: &Turn<L>, _: Cell, steps: u32) -> Then {
        match self.outcome {
            Err(_) => Then::Stop,
            Ok(_) if steps == self.max_steps => Then::HoldBack,
            Ok(_) => Then::StepOn,
        }
    }

    #[inline(always)]
    fn after<L: Lanes>(&mut self, turn: &Turn<L>, at: Cell, steps: u32) {
        if !turn.is_idle() {
            let goes_on = (self.list)(turn.cells, at, steps);
            self.outcome = if goes_on { Ok(steps == self.max_steps) } else { Err(DECLINED) };
        }
    }
}

/// As [`Grid::nearest`].
#[inline(always)]
pub(crate) fn nearest(
    terrain: &Terrain,
    start: Cell,
    targets: &Grid,
    max_steps: u32,
    arena: &mut Arena,
) -> Result<Option<(Cell, u32)>, Error> {
    let (arena, targets) =
        (&mut arena.reborrow(), Terrain { grid: targets, targets: None, ..*terrain });
    let visitor =
        Nearest { squares: Squares::new(&targets, arena)?, targets, best: (u32::MAX, start) };
    // It lies in the scratch, as firmware has no stack to spare.
    let visitor = arena.keep(visitor)?;
    spread(terrain, &[start], max_steps, arena, visitor)?;
    let (steps, cell) = visitor.best;
    Ok((steps != u32::MAX).then_some((cell.plus(terrain.origin), steps)))
}

struct Nearest<'a, 's> {
    targets: Terrain<'a>,
    /// Those of the targets, in which no cell is ever settled.
    squares: Squares<'s>,
    best: (u32, Cell),
}

impl Visitor for Nearest<'_, '_> {
    #[inline(always)]
    fn before<L: Lanes>(&mut self, turn: &Turn<L>, at: Cell, steps: u32) -> Then {
        if steps > self.best.0 {
            return Then::Stop;
        }
        let targets =
            &known!(self.squares.load(&self.targets, at), else return Then::Stop)[UNSETTLED];
        if turn.has_any(targets) {
            let mut found = (0..)
                .zip(turn.cells.iter().zip(targets))
                .map(|(word, (cells, targets))| (word, cells & targets));
            let (word, bits) = known!(found.find(|&(_, bits)| bits != 0), else return Then::Stop);
            self.best = self
                .best
                .min((steps, first_cell(at).plus(cell_of(32 * word + bits.trailing_zeros()))));
        }
        if steps == self.best.0 { Then::HoldBack } else { Then::StepOn }
    }
}

#[inline(always)]
const fn first_cell(at: Cell) -> Cell {
    Cell::new(at.row * SIDE, at.col * SIDE)
}

/// The cell of a plane's `bit`.
#[inline(always)]
const fn cell_of(bit: u32) -> Cell {
    Cell::new(bit / SIDE, bit % SIDE)
}

/// Those of a word's bits. One load takes the place of two sums.
const CELLS: [Cell; WORD_BITS] = {
    let (mut cells, mut bit) = ([Cell::new(0, 0); _], 0);
    while bit < WORD_BITS {
        (cells[bit], bit) = (cell_of(bit as u32), bit + 1);
    }
    cells
};

/// The cells of a plane, given its first, in row-major order.
struct CellsOf<'p>(&'p Plane, Cell);

impl Cells for CellsOf<'_> {
    #[inline(always)]
    fn each(self, mut take: impl FnMut(Cell)) {
        let Self(cells, mut first) = self;
        for parts in cells.as_chunks::<{ Word::BITS as usize / 32 }>().0 {
            let word = parts
                .iter()
                .rfold(0, |word: Word, &part| word.unbounded_shl(32) | Word::from(part));
            ones(word).for_each(|bit| {
                take(first.plus(if SMALL { cell_of(bit as u32) } else { CELLS[bit % WORD_BITS] }))
            });
            first.row += Word::BITS / SIDE;
        }
    }
}
