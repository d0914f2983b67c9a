//! Which steps leave a cell. Every rule of movement is here, for one cell or a word of them at once.

use crate::moves::Direction;
use crate::{Cell, Corners, Grid, Moves};
use core::ops::{BitAnd, BitOr, Not};

/// The straight steps that a tile bars: an entry of the table for [`Grid::with_walls`].
///
/// Steps are named by the direction of travel. A step is barred if either of its cells bars it, so
/// a wall need be stored on one side only.
///
/// ```
/// use gridpath::{Moves, Walls};
///
/// const CORNER: Walls = Walls::NEXT_COL.union(Walls::NEXT_ROW);
/// const LEDGE: Walls = Walls::no_entry(Moves::PREV_ROW);
/// const TILES: [Walls; 3] = [Walls::NONE, CORNER, LEDGE];
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Walls(u8);

impl Walls {
    /// Bars nothing.
    pub const NONE: Self = Self(0);
    /// Bars crossing the side toward the next column, either way.
    pub const NEXT_COL: Self = Self::side(Moves::NEXT_COL);
    /// Bars crossing the side toward the previous column, either way.
    pub const PREV_COL: Self = Self::side(Moves::PREV_COL);
    /// Bars crossing the side toward the next row, either way.
    pub const NEXT_ROW: Self = Self::side(Moves::NEXT_ROW);
    /// Bars crossing the side toward the previous row, either way.
    pub const PREV_ROW: Self = Self::side(Moves::PREV_ROW);

    /// Bars leaving the cell by the straight steps among `moves`.
    pub const fn no_exit(moves: Moves) -> Self {
        Self(moves.ways() & Moves::FOUR.ways())
    }

    /// Bars entering the cell by the straight steps among `moves`. A start is not entered.
    pub const fn no_entry(moves: Moves) -> Self {
        Self(moves.ways() << 4)
    }

    /// Bars what either does. This is `|`, for constants.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The entry as C holds it.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// The entry that C's byte stands for.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    const fn side(toward: Moves) -> Self {
        Self::no_exit(toward).union(Self::no_entry(toward.reversed()))
    }

    /// What the tile bars when steps are taken backward: leaving becomes entering the other way.
    #[inline(always)]
    pub(crate) const fn reversed(self) -> Self {
        Self((Moves::reverse_bits(self.0 as u32) as u8).rotate_left(4))
    }

    /// Whether the straight step from this tile to `next` is barred.
    #[inline(always)]
    pub(crate) const fn bars(self, way: Direction, next: Self) -> bool {
        (self.0 | next.0 >> 4) >> way.0 & 1 != 0
    }
}

/// As [`Walls::union`].
impl BitOr for Walls {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

/// Whether a step in `direction` can be taken, as a `bool` for one cell or a bit for each of many.
///
/// `is_open` tells of the cell in a direction from the one that steps. `is_barred` tells of a straight step
/// from that one, or from the cell in a direction from it.
#[inline(always)]
pub(crate) fn can_step<T>(
    direction: Direction,
    corners: Corners,
    is_open: impl Fn(Direction) -> T,
    is_barred: impl Fn(Option<Direction>, Direction) -> T,
) -> T
where
    T: BitAnd<Output = T> + BitOr<Output = T> + Not<Output = T>,
{
    let lands = is_open(direction);
    if !direction.is_diagonal() {
        return lands & !is_barred(None, direction);
    }
    if corners == Corners::Ignore {
        return lands;
    }
    // A diagonal has two ways round, each of two straight steps through an open cell.
    let [one, other] = direction.parts();
    let by_one = is_open(one) & !(is_barred(None, one) | is_barred(Some(one), other));
    let by_other = is_open(other) & !(is_barred(None, other) | is_barred(Some(other), one));
    lands & if corners == Corners::Both { by_one & by_other } else { by_one | by_other }
}

impl Grid<'_> {
    /// [`can_step`] from one cell to an open one, with the walls read in place. Kernels may know of more open
    /// cells than the grid does, so they say which are.
    #[inline(always)]
    pub(crate) fn can_step(
        &self,
        moves: Moves,
        from: Cell,
        direction: Direction,
        is_open: impl Fn(Cell) -> bool,
    ) -> bool {
        let cell_at = |at: Option<Direction>| from.offset(at.map_or((0, 0), Direction::delta));
        can_step(
            direction,
            moves.corners(),
            |to| to == direction || is_open(cell_at(Some(to))),
            |at, way| self.has_walls() && self.is_barred(moves, cell_at(at), way),
        )
    }

    #[inline(never)]
    fn is_barred(&self, moves: Moves, from: Cell, way: Direction) -> bool {
        self.walls_at(from, moves).bars(way, self.walls_at(from.offset(way.delta()), moves))
    }
}
