//! The reached cell that is nearest to another in a straight line.

use super::Reached;
use super::flood::REACHED;
use crate::Cell;
use crate::bits::Word;
use crate::store::BlockId;

/// The square of a distance, and then the cell, so that the least is the first of a tie.
type Candidate = (u64, Cell);

impl Reached<'_> {
    pub(super) fn closest_to(&self, goal: Cell) -> Option<Cell> {
        let mut best: Option<Candidate> = None;
        // The goal's own block most often has the answer, and then rules the others out.
        for id in [BlockId::of(goal)].into_iter().chain(self.loaded()) {
            let (first, last) = (
                id.cell(0, 0),
                id.cell(0, 0).offset((Word::BITS as i32 - 1, Word::BITS as i32 - 1)),
            );
            let nearest = Cell::new(
                goal.row.max(first.row).min(last.row),
                goal.col.max(first.col).min(last.col),
            );
            if best.is_some_and(|best| best <= candidate(nearest, goal)) {
                continue;
            }
            let onward = Word::MAX << (nearest.col % Word::BITS);
            for (row, &cells) in (first.row..).zip(self.blocks.plane(id, REACHED)) {
                let before = (cells & !onward).checked_ilog2();
                let after = (cells & onward != 0).then(|| (cells & onward).trailing_zeros());
                for col in before.into_iter().chain(after) {
                    let found = candidate(Cell::new(row, first.col + col), goal);
                    best = Some(best.map_or(found, |best| best.min(found)));
                }
            }
        }
        best.map(|(_, cell)| cell)
    }
}

fn candidate(cell: Cell, goal: Cell) -> Candidate {
    let square = |one: u32, other: u32| u64::from(one.abs_diff(other)).pow(2);
    (square(cell.row, goal.row) + square(cell.col, goal.col), cell)
}
