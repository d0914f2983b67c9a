//! Flooding one block under any moves and any walls.
//!
//! ```text
//! while rows are seeded, going down the block and then up it:
//!     slide the row's cells sideways as far as they can go
//!     seed the rows beside it with the cells that those step to
//! ```

use super::flood::{Block, Gains, Rule};
use crate::bits::{self, WORD_BITS, Word};
use crate::moves::Direction;
use crate::steps::can_step;
use crate::{Cell, Grid, Moves, SMALL};

/// Takes every step that stays inside a block, starting from its `seeded` rows.
#[inline(always)]
pub(super) fn flood(block: &mut Block, seeded: Word, rule: Rule) -> Gains {
    // Constants fold the tests of each rule away.
    match (rule.moves.has_diagonals(), block.barred.is_empty()) {
        _ if SMALL => Sweep { block, rule, has_diagonals: true, has_walls: true }.run(seeded),
        (false, false) => Sweep { block, rule, has_diagonals: false, has_walls: true }.run(seeded),
        (false, true) => Sweep { block, rule, has_diagonals: false, has_walls: false }.run(seeded),
        (true, true) => Sweep { block, rule, has_diagonals: true, has_walls: false }.run(seeded),
        (true, false) => Sweep { block, rule, has_diagonals: true, has_walls: true }.run(seeded),
    }
}

struct Sweep<'s, 'b> {
    block: &'s mut Block<'b>,
    rule: Rule,
    /// False only where the block is known to have none.
    has_diagonals: bool,
    has_walls: bool,
}

impl Sweep<'_, '_> {
    #[inline(always)]
    fn run(&mut self, mut seeded: Word) -> Gains {
        let (mut gains, mut is_downward) = (Gains::default(), true);
        while seeded != 0 {
            let (mut ahead, mut behind) = (seeded, 0);
            while ahead != 0 {
                let mut row =
                    if is_downward { ahead.trailing_zeros() } else { ahead.ilog2() } as usize;
                // Going on is a branch, so that a row need not wait to learn that it is next.
                loop {
                    let ((cells, [above, below]), bit) = (self.visit(row), 1 << (row % WORD_BITS));
                    (gains.rows, gains.cols, ahead) =
                        (gains.rows | bit, gains.cols | cells, ahead & !bit);
                    let (goes_on, goes_back) =
                        if is_downward { (below, above) } else { (above, below) };
                    behind |= Word::from(goes_back) * if is_downward { bit >> 1 } else { bit << 1 };
                    if !goes_on {
                        break;
                    }
                    row = if is_downward { row + 1 } else { row - 1 };
                }
            }
            (seeded, is_downward) = (behind, !is_downward);
        }
        gains
    }

    /// Takes the steps from a row. Returns its cells, and whether the rows above and below gained any.
    #[inline(always)]
    fn visit(&mut self, row: usize) -> (Word, [bool; 2]) {
        let (mut cells, mut landed) = (*known!(self.block.reached.get(row)), [0; 2]);
        let (seeds, ways) =
            (cells, self.rule.moves.ways() & if self.has_diagonals { 0xFF } else { 0x0F });
        each_way!(way in ways, [0, 1, 2, 3, 4, 5, 6, 7] => match (way.delta(), self.able(row, way)) {
            ((0, 1), able) => cells |= bits::slide_up(able, seeds),
            ((0, _), able) => cells |= bits::slide_down(able, seeds),
            ((rows, cols), able) => landed[usize::from(rows > 0)] |= bits::shift(cells & able, cols),
        });
        *known!(self.block.reached.get_mut(row)) = cells;
        (cells, [self.land(row.wrapping_sub(1), landed[0]), self.land(row + 1, landed[1])])
    }

    /// Tells whether the row gained any of `cells`.
    #[inline(always)]
    fn land(&mut self, row: usize, cells: Word) -> bool {
        self.block
            .reached
            .get_mut(row)
            .is_some_and(|reached| cells & !core::mem::replace(reached, *reached | cells) != 0)
    }

    /// The cells of a row from which a step in `direction` counts, and stays in the block.
    #[inline(always)]
    fn able(&self, row: usize, direction: Direction) -> Word {
        let (mut able, mut back, mut direction) = (Word::MAX, (0, 0), direction);
        // In a region, the step back must be open too.
        for _ in 0..1 + u8::from(self.has_walls && self.rule.is_two_way) {
            able &= bits::shift(
                self.can_step(row.wrapping_add_signed(back.0 as isize), direction),
                -back.1,
            );
            (back, direction) = (direction.delta(), direction.opposite());
        }
        able
    }

    #[inline(always)]
    fn can_step(&self, row: usize, direction: Direction) -> Word {
        let Block { open, barred, .. } = *self.block;
        let seen_from_row = |plane: &[Word], first: usize, (rows, cols): (i32, i32)| {
            let row = row.wrapping_add_signed(rows as isize);
            if row < open.len() {
                plane.get(first + row).map_or(0, |&word| bits::shift(word, -cols))
            } else {
                0
            }
        };
        can_step(
            direction,
            self.rule.moves.corners(),
            |to| seen_from_row(open, 0, to.delta()),
            |at, way| {
                if self.has_walls && !barred.is_empty() {
                    seen_from_row(
                        barred,
                        way.index() * open.len(),
                        at.map_or((0, 0), Direction::delta),
                    )
                } else {
                    0
                }
            },
        )
    }
}

/// Fills the four planes of `barred`, for a block of `height` rows from `first`. Of a step out of the
/// block, they know only what its own cell bars.
#[inline(always)]
pub(super) fn read_barred(
    grid: &Grid,
    first: Cell,
    moves: Moves,
    height: usize,
    barred: &mut [Word],
) {
    for row in 0..height {
        let walls = grid.read_wall_words(first.offset((row as i32, 0)));
        for way in (0..4).map(Direction) {
            let (leaving, entering) = match moves.is_backward() {
                false => (walls.no_exit(way), walls.no_entry(way)),
                true => (walls.no_entry(way.opposite()), walls.no_exit(way.opposite())),
            };
            let (plane, (rows, cols)) = (way.index() * height, way.delta());
            *known!(barred.get_mut(plane + row)) |= leaving;
            if let before @ ..WORD_BITS = row.wrapping_add_signed(-rows as isize)
                && before < height
            {
                *known!(barred.get_mut(plane + before)) |= bits::shift(entering, -cols);
            }
        }
    }
}
