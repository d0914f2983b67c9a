use crate::Error;
use crate::cell::Delta;
use core::ops::BitOr;

/// What a diagonal step needs of the two cells beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Corners {
    /// Both must be open, so a step never clips a wall.
    #[default]
    Both,
    /// One must be open, so a step may round a wall but not slip between two.
    Either,
    /// Neither matters, and nor do thin walls.
    Ignore,
}

/// The steps that a player may take: any of the eight directions, with a corner rule.
///
/// ```
/// use gridpath::{Corners, Moves};
///
/// let falling = Moves::NEXT_ROW | Moves::NEXT_ROW_PREV_COL | Moves::NEXT_ROW_NEXT_COL;
/// let rising = falling.with_corners(Corners::Either).reversed();
/// assert_eq!(rising.reversed().with_corners(Corners::Both), falling);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Moves(u32);

const DIRECTIONS: u32 = 0xFF;
const CORNERS_EITHER: u32 = 0x100;
const CORNERS_IGNORE: u32 = 0x200;
const CORNERS: u32 = CORNERS_EITHER | CORNERS_IGNORE;

impl Moves {
    /// No step at all.
    pub const NONE: Self = Self(0);
    /// To (row, col + 1).
    pub const NEXT_COL: Self = Self(0x01);
    /// To (row, col - 1).
    pub const PREV_COL: Self = Self(0x02);
    /// To (row + 1, col).
    pub const NEXT_ROW: Self = Self(0x04);
    /// To (row - 1, col).
    pub const PREV_ROW: Self = Self(0x08);
    /// To (row + 1, col + 1).
    pub const NEXT_ROW_NEXT_COL: Self = Self(0x10);
    /// To (row - 1, col - 1).
    pub const PREV_ROW_PREV_COL: Self = Self(0x20);
    /// To (row + 1, col - 1).
    pub const NEXT_ROW_PREV_COL: Self = Self(0x40);
    /// To (row - 1, col + 1).
    pub const PREV_ROW_NEXT_COL: Self = Self(0x80);
    /// Along rows and columns, both ways.
    pub const FOUR: Self = Self(0x0F);
    /// In every direction.
    pub const EIGHT: Self = Self(0xFF);
    /// Sideways or to the next row: the moves of the top count.
    pub const FORWARD: Self = Self(0x07);
    /// To the next column or the next row: the moves of the path counts.
    pub const RIGHT_DOWN: Self = Self(0x05);
    /// Or-ed into a set: a call answers as if its starts, and its goal or targets, were open. That
    /// suits a unit on its own cell, a chest, or a button in a wall.
    pub const ENDS_OPEN: Self = Self(0x800);
    /// Toggled by [`reversed`](Self::reversed): each step is a real one taken backward, which
    /// matters on one-way tiles.
    pub const BACKWARD: Self = Self(0x400);

    /// The same directions under another corner rule.
    #[must_use]
    pub const fn with_corners(self, corners: Corners) -> Self {
        let rule = match corners {
            Corners::Both => 0,
            Corners::Either => CORNERS_EITHER,
            Corners::Ignore => CORNERS_IGNORE,
        };
        Self(self.0 & !CORNERS | rule)
    }

    /// Every step turned round. Searching with it finds the cells that can reach a start.
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self(Self::reverse_bits(self.0))
    }

    /// The directions and flags of both sets, under the more lenient of their corner rules. This is
    /// `|`, for constants.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        let both = Self(self.0 | other.0);
        both.with_corners(both.corners())
    }

    /// This set, less the directions of `other`.
    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !(other.0 & DIRECTIONS))
    }

    /// Whether it has the opposite of each of its directions, as regions need.
    pub const fn is_symmetric(self) -> bool {
        self.ways() == self.reversed().ways()
    }

    /// The set as C's `gp_moves` holds it.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The set that a `gp_moves` stands for.
    ///
    /// # Errors
    /// [`Error::BadArgument`] for unknown bits, or for two corner rules at once.
    pub const fn from_bits(bits: u32) -> Result<Self, Error> {
        let known = DIRECTIONS | CORNERS | Self::BACKWARD.0 | Self::ENDS_OPEN.0;
        if bits & !known != 0 || bits & CORNERS == CORNERS {
            return Err(Error::BadArgument);
        }
        Ok(Self(bits))
    }

    /// Opposite directions are neighbouring bits. Unknown bits stay as they are.
    pub(crate) const fn reverse_bits(bits: u32) -> u32 {
        (bits & !DIRECTIONS | (bits & 0x55) << 1 | (bits & 0xAA) >> 1) ^ Self::BACKWARD.0
    }

    /// A bit for each [`Direction`].
    #[inline(always)]
    pub(crate) const fn ways(self) -> u8 {
        self.0 as u8
    }

    /// The directions and the corner rule alone.
    #[inline(always)]
    pub(crate) const fn steps(self) -> Self {
        Self(self.0 & (DIRECTIONS | CORNERS))
    }

    /// The straight directions alone.
    #[inline(always)]
    pub(crate) const fn straight(self) -> Self {
        Self(self.0 & Self::FOUR.0)
    }

    #[inline(always)]
    pub(crate) const fn corners(self) -> Corners {
        match self.0 & CORNERS {
            0 => Corners::Both,
            CORNERS_EITHER => Corners::Either,
            _ => Corners::Ignore,
        }
    }

    #[inline(always)]
    pub(crate) const fn is_backward(self) -> bool {
        self.0 & Self::BACKWARD.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn opens_ends(self) -> bool {
        self.0 & Self::ENDS_OPEN.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn has_diagonals(self) -> bool {
        self.ways() > Self::FOUR.ways()
    }

    #[inline(always)]
    pub(crate) const fn has(self, direction: Direction) -> bool {
        self.0 >> direction.0 & 1 != 0
    }

    #[inline]
    pub(crate) fn directions(self) -> impl Iterator<Item = Direction> {
        (0..8).map(Direction).filter(move |&direction| self.has(direction))
    }

    /// Drops the diagonals that two straight steps can always replace. What is left reaches the
    /// same cells, whichever are blocked, and most sets become one that has a fast path.
    pub(crate) fn for_reachability(self) -> Self {
        let mut kept = self;
        if self.has_diagonals() && self.corners() != Corners::Ignore {
            for diagonal in (4..8).map(Direction) {
                if diagonal.parts().iter().all(|&part| self.has(part)) {
                    kept.0 &= !(1 << diagonal.0);
                }
            }
        }
        kept
    }
}

/// As [`Moves::union`].
impl BitOr for Moves {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

/// One of the eight directions, as the position of its bit in [`Moves`]. The straight ones come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Direction(pub u8);

impl Direction {
    pub const NEXT_COL: Self = Self(0);
    pub const PREV_COL: Self = Self(1);
    pub const NEXT_ROW: Self = Self(2);
    pub const PREV_ROW: Self = Self(3);

    /// The direction whose change in row and column has the signs of `delta`, which is not zero.
    #[inline(always)]
    pub const fn of((rows, cols): Delta) -> Self {
        const BY_SIGNS: [u8; 16] = [5, 3, 7, 0, 1, 0, 0, 0, 6, 2, 4, 0, 0, 0, 0, 0];
        Self(BY_SIGNS[(4 * rows.signum() + cols.signum() + 5) as usize % 16])
    }

    #[inline(always)]
    pub const fn delta(self) -> Delta {
        const DELTAS: [(i8, i8); 8] =
            [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)];
        let (rows, cols) = DELTAS[self.index()];
        (rows as i32, cols as i32)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % 8
    }

    #[inline(always)]
    pub const fn is_diagonal(self) -> bool {
        self.0 >= 4
    }

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// The diagonal between two straight directions, of which one is along a row.
    #[inline(always)]
    pub const fn and(self, other: Self) -> Self {
        let (along_row, along_col) = if self.0 < 2 { (self.0, other.0) } else { (other.0, self.0) };
        Self(4 | (along_row ^ along_col) << 1 & 2 | along_col & 1)
    }

    /// The two straight steps that make up a diagonal: along the row, and along the column.
    #[inline(always)]
    pub const fn parts(self) -> [Self; 2] {
        [Self((self.0 ^ self.0 >> 1) & 1), Self(2 | self.0 & 1)]
    }
}
