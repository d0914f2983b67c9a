//! A terrain so small that several of its rows share a word. It needs no scratch, and a level is a few shifts
//! of each word, with no rows to read or drop.

use super::line::Line;
use super::{Old, entered};
use crate::bits::{WORD_BITS, Word, ones};
use crate::grid::Terrain;
use crate::search::Lister;
use crate::store::Output;
use crate::{Cell, Corners};
use core::mem::MaybeUninit;
use core::ops::{BitAnd, BitOr, Not};

pub(super) const SIDE: u32 = 16;
const ROWS_PER_WORD: usize = WORD_BITS / SIDE as usize;
const WORDS: usize = SIDE as usize / ROWS_PER_WORD;

/// A bit for each cell, between two words of none.
type Plane = [Word; WORDS + 2];

struct Square {
    open: Plane,
    unfound: Plane,
    front: Plane,
}

/// As [`each_cell`](super::each_cell), for a terrain of up to [`SIDE`] rows and columns. It never declines.
#[inline(always)]
pub(super) fn each_cell(
    terrain: &Terrain,
    starts: &[Cell],
    max_steps: u32,
    lister: &mut impl Lister,
) -> bool {
    let (moves, slots) = (terrain.moves, &mut [MaybeUninit::uninit(); SIDE as usize]);
    let rows = known!(terrain.read(Cell::new(0, 0), Output::uninit(slots)).first_chunk());
    let square = &mut Square::new(rows, terrain, starts);
    // Constants fold the tests of the rule away.
    match (moves.has_diagonals().then_some(moves.corners()), terrain.origin) {
        (None, origin) => square.run(None, origin, max_steps, lister),
        (Some(Corners::Both), origin) => square.run(Some(Corners::Both), origin, max_steps, lister),
        (corners, origin) => square.run(corners, origin, max_steps, lister),
    }
}

impl Square {
    #[inline(always)]
    fn new(rows: &[Word; SIDE as usize], terrain: &Terrain, starts: &[Cell]) -> Self {
        let mut square = Self { open: [0; _], unfound: [0; _], front: [0; _] };
        for Cell { row, col } in starts.iter().map(|start| start.minus(terrain.origin)) {
            let bit = row * SIDE + col;
            square.front[(bit / Word::BITS) as usize % WORDS + 1] |= 1 << (bit % Word::BITS);
        }
        for (at, rows) in (1..=WORDS).zip(rows.as_chunks::<ROWS_PER_WORD>().0) {
            let mut open = rows.iter().rfold(0, |word, row| word << SIDE | row);
            if terrain.moves.opens_ends() {
                open |= square.front[at];
            }
            square.front[at] &= open;
            (square.open[at], square.unfound[at]) = (open, open ^ square.front[at]);
        }
        square
    }

    #[inline(never)]
    fn list(&self, origin: Cell, steps: u32, lister: &mut impl Lister) -> bool {
        let mut any = 0;
        for (first, &word) in (0..).zip(&self.front[1..=WORDS]) {
            any |= word;
            for bit in ones(word).map(|bit| first * Word::BITS + bit as u32) {
                lister.take(origin.plus(Cell::new(bit / SIDE, bit % SIDE)), steps);
            }
        }
        any != 0
    }

    #[inline(always)]
    fn run(
        &mut self,
        corners: Option<Corners>,
        origin: Cell,
        max_steps: u32,
        lister: &mut impl Lister,
    ) -> bool {
        let mut steps = 0;
        while self.list(origin, steps, lister) {
            if steps == max_steps {
                return true;
            }
            let mut before = 0;
            for at in 1..WORDS + 1 {
                let [above, here, below] =
                    Stacked::around([before, self.front[at], self.front[at + 1]]);
                let open = Stacked::around([self.open[at - 1], self.open[at], self.open[at + 1]]);
                let rows = [
                    Old { front: above, open: open[0] },
                    Old { front: here, open: open[1] },
                    Old { front: below, open: open[2] },
                ];
                (before, self.front[at]) = (here.0, entered(rows, corners).0 & self.unfound[at]);
                self.unfound[at] ^= self.front[at];
            }
            steps += 1;
        }
        false
    }
}

/// Narrow rows, one after another in a word.
#[derive(Clone, Copy)]
struct Stacked(Word);

impl Stacked {
    const FIRSTS: Word = Word::MAX / 0xFFFF;

    /// Given a word between its neighbours: the row above each of its rows, each itself, and the row below.
    #[inline(always)]
    const fn around([before, here, after]: [Word; 3]) -> [Self; 3] {
        let rest = Word::BITS - SIDE;
        [Self(here << SIDE | before >> rest), Self(here), Self(here >> SIDE | after << rest)]
    }
}

impl Line<1> for Stacked {
    #[inline(always)]
    fn of(self, [word]: [Word; 1]) -> Self {
        Self(word)
    }

    #[inline(always)]
    fn words(self) -> [Word; 1] {
        [self.0]
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    fn shift(self, cols: i32) -> Self {
        Self(if cols > 0 { self.0 << 1 & !Self::FIRSTS } else { (self.0 & !Self::FIRSTS) >> 1 })
    }
}

impl BitAnd for Stacked {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Stacked {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Stacked {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
