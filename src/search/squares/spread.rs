//! Questions in which no step is free: ranges, the nearest target and distances.

use super::free_steps::NoneFree;
use super::lanes::{ByRows, Lanes};
use super::table::{Plane, SIDE, Squares, UNSETTLED, first_cell};
use super::turn::Turn;
use super::{Question, Search};
use crate::bits::{WORD_BITS, Word, ones};
use crate::grid::Terrain;
use crate::search::{DECLINED, Then};
use crate::simd::{Token, dispatch};
use crate::store::{Arena, List, bytes_of};
use crate::{Cell, Error, Grid, Moves, SMALL};

impl<'s> Search<'s> {
    /// From some cells of the grid.
    #[inline(never)]
    fn from_starts(
        terrain: &Terrain,
        starts: &[Cell],
        arena: &mut Arena<'s>,
    ) -> Option<&'s mut Self> {
        let search = Self::new(terrain, arena).ok()?;
        let search = arena.keep(search).ok()?;
        for start in starts {
            search.start_at(terrain, start.minus(terrain.origin), terrain.moves.opens_ends());
        }
        Some(search)
    }

    #[inline(always)]
    fn spread(&mut self, terrain: &Terrain, max_steps: u32, question: &mut impl Question) {
        dispatch!(Token::current().at_most(32), simd => self.spread_by(simd, terrain, max_steps, question),
            else dispatch!(portable _cpu => self.spread_by(ByRows, terrain, max_steps, question)));
    }

    /// Constants fold the tests of the rule away.
    #[inline(always)]
    fn spread_by<L: Lanes>(
        &mut self,
        lanes: L,
        terrain: &Terrain,
        max_steps: u32,
        question: &mut impl Question,
    ) {
        macro_rules! run {
            ($moves:expr) => {
                self.run(terrain, (lanes, $moves, NoneFree), max_steps, question)
            };
        }
        let moves = terrain.moves;
        match moves.steps() {
            Moves::EIGHT if L::PARTS == 1 => run!(Moves::EIGHT),
            _ if moves.has_diagonals() => run!(Moves::EIGHT.with_corners(moves.corners())),
            _ if moves.ways() == Moves::FOUR.ways() => run!(Moves::FOUR),
            _ => run!(moves.straight()),
        }
    }
}

/// Hands `visit` each cell within `max_steps` of `starts`, with its steps, nearest first. All are counted as the
/// grid counts them. Returns whether any cell is all of `max_steps` away.
///
/// A turn costs as much for one cell as for many. If it `may_decline`, it does once they are too few.
#[inline(always)]
pub(crate) fn each_cell(
    terrain: &Terrain,
    (starts, max_steps): (&[Cell], u32),
    may_decline: bool,
    arena: &mut Arena,
    mut visit: impl FnMut(Cell, u32),
) -> Result<bool, Error> {
    let arena = &mut arena.reborrow();
    let batch = &mut Batch { found: List::new(BATCH, arena)?, max_steps };
    let search = Search::from_starts(terrain, starts, arena).ok_or(DECLINED)?;
    let cost = if may_decline { turn_cost(terrain.moves) } else { 0 };
    let (mut allowance, mut is_at_limit) = (SPARE_TURNS * cost, false);
    loop {
        batch.fill(search, terrain);
        for found in batch.found.iter() {
            let count = found.each_cell(terrain.origin, &mut visit);
            allowance = allowance.saturating_add(2 * count - cost);
            is_at_limit = found.steps == max_steps;
        }
        if !batch.needs_pause() {
            return Ok(is_at_limit);
        }
        if may_decline && allowance < 0 {
            return Err(DECLINED);
        }
    }
}

/// Enough for a front to come to its full width.
const SPARE_TURNS: i32 = 24;

/// How many cells the plain engine takes in the time of two turns.
#[inline]
fn turn_cost(moves: Moves) -> i32 {
    let by_vectors = if moves.has_diagonals() { 3 } else { 9 };
    by_vectors * if matches!(Token::current(), Token::Portable) { 2 } else { 1 }
}

/// The cells of some turns. They are listed afterwards, so that one copy of the search serves every visitor.
struct Batch<'s> {
    found: List<'s, Found>,
    max_steps: u32,
}

const BATCH: usize = 8;

/// The most scratch that [`each_cell`] takes.
pub(crate) const fn bytes(rows: u32, cols: u32) -> u64 {
    super::bytes(rows, cols) + bytes_of::<Found>(BATCH as u64)
}

impl Batch<'_> {
    #[inline(never)]
    fn fill(&mut self, search: &mut Search, terrain: &Terrain) {
        self.found.clear();
        search.spread(terrain, self.max_steps, self);
    }
}

impl Question for Batch<'_> {
    #[inline(always)]
    fn visit<L: Lanes>(&mut self, turn: &Turn<L>, at: Cell, steps: u32) -> Then {
        if !turn.is_idle() {
            self.found.push(Found { cells: turn.copy_cells(), at, steps });
        }
        if steps == self.max_steps { Then::HoldBack } else { Then::StepOn }
    }

    #[inline(always)]
    fn needs_pause(&self) -> bool {
        self.found.room() == 0
    }
}

/// Some cells of the square `at`.
#[derive(Clone, Copy)]
struct Found {
    cells: Plane,
    at: Cell,
    steps: u32,
}

impl Found {
    /// In row-major order. Returns how many they are.
    #[inline(always)]
    fn each_cell(&self, origin: Cell, visit: &mut impl FnMut(Cell, u32)) -> i32 {
        let (mut first, steps, mut count) = (first_cell(self.at).plus(origin), self.steps, 0);
        for parts in self.cells.as_chunks::<{ Word::BITS as usize / 32 }>().0 {
            let word = parts
                .iter()
                .rfold(0, |word: Word, &part| word.unbounded_shl(32) | Word::from(part));
            for bit in ones(word) {
                visit(
                    first.plus(if SMALL { cell_of(bit as u32) } else { CELLS[bit % WORD_BITS] }),
                    steps,
                );
                count += 1;
            }
            first.row += Word::BITS / SIDE;
        }
        count
    }
}

/// As [`Grid::nearest`].
#[inline(never)]
pub(crate) fn nearest(
    terrain: &Terrain,
    start: Cell,
    targets: &Grid,
    max_steps: u32,
    arena: &mut Arena,
) -> Result<Option<(Cell, u32)>, Error> {
    let (arena, targets) =
        (&mut arena.reborrow(), Terrain { grid: targets, targets: None, ..*terrain });
    let mut nearest =
        Nearest { squares: Squares::new(&targets, arena)?, targets, best: (u32::MAX, start) };
    let search = Search::from_starts(terrain, &[start], arena).ok_or(DECLINED)?;
    search.spread(terrain, max_steps, &mut nearest);
    let (steps, cell) = nearest.best;
    Ok((steps != u32::MAX).then_some((cell.plus(terrain.origin), steps)))
}

struct Nearest<'a, 's> {
    targets: Terrain<'a>,
    /// Those of the targets, in which no cell is ever settled.
    squares: Squares<'s>,
    best: (u32, Cell),
}

impl Question for Nearest<'_, '_> {
    #[inline(always)]
    fn visit<L: Lanes>(&mut self, turn: &Turn<L>, at: Cell, steps: u32) -> Then {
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
