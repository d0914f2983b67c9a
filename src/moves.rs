use crate::{Cell, Error};
use core::ops::BitOr;

/// What a diagonal step needs of the two cells beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Corners {
    /// Both must be open, so a step never clips a wall.
    #[default]
    Both,
    /// One must be open, so a step may round a wall but not slip between two.
    Either,
    /// Neither matters.
    Ignore,
}

impl Corners {
    /// Applies the rule to single cells, or to words of them at once.
    #[inline(always)]
    pub(crate) fn allow<T>(self, one_side: T, other_side: T) -> T
    where
        T: Copy + BitOr<Output = T> + core::ops::BitAnd<Output = T> + core::ops::Not<Output = T>,
    {
        match self {
            Self::Both => one_side & other_side,
            Self::Either => one_side | other_side,
            Self::Ignore => one_side | !one_side,
        }
    }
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
pub struct Moves(u32);

const DIRECTIONS: u32 = 0xFF;
const CORNERS_EITHER: u32 = 0x100;
const CORNERS_IGNORE: u32 = 0x200;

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

    /// The same directions under another corner rule.
    #[must_use]
    pub const fn with_corners(self, corners: Corners) -> Self {
        let rule = match corners {
            Corners::Both => 0,
            Corners::Either => CORNERS_EITHER,
            Corners::Ignore => CORNERS_IGNORE,
        };
        Self(self.0 & DIRECTIONS | rule)
    }

    /// Every step turned round. Searching with it finds the cells that can reach a start.
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self(Self::reverse_bits(self.0))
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
        match bits & !DIRECTIONS {
            0 | CORNERS_EITHER | CORNERS_IGNORE => Ok(Self(bits)),
            _ => Err(Error::BadArgument),
        }
    }

    /// Opposite directions are neighbouring bits. Other bits, valid or not, stay as they are.
    pub(crate) const fn reverse_bits(bits: u32) -> u32 {
        bits & !DIRECTIONS | (bits & 0x55) << 1 | (bits & 0xAA) >> 1
    }

    /// The same steps, with the next row and the previous one swapped.
    #[inline]
    pub(crate) const fn upside_down(self) -> Self {
        let bits = self.0;
        Self(
            bits & !0xFC
                | (bits & 0x24) << 1
                | (bits & 0x48) >> 1
                | (bits & 0x10) << 3
                | (bits & 0x80) >> 3,
        )
    }

    #[inline]
    pub(crate) const fn corners(self) -> Corners {
        match self.0 & !DIRECTIONS {
            0 => Corners::Both,
            CORNERS_EITHER => Corners::Either,
            _ => Corners::Ignore,
        }
    }

    #[inline]
    pub(crate) const fn has_diagonals(self) -> bool {
        self.0 & DIRECTIONS > Self::FOUR.0
    }

    /// Whether the set has the step that changes (row, col) by `delta`.
    #[inline(always)]
    pub(crate) const fn has(self, delta: (i32, i32)) -> bool {
        let step = match delta {
            (0, 1) => Self::NEXT_COL,
            (0, -1) => Self::PREV_COL,
            (1, 0) => Self::NEXT_ROW,
            (-1, 0) => Self::PREV_ROW,
            (1, 1) => Self::NEXT_ROW_NEXT_COL,
            (-1, -1) => Self::PREV_ROW_PREV_COL,
            (1, -1) => Self::NEXT_ROW_PREV_COL,
            (-1, 1) => Self::PREV_ROW_NEXT_COL,
            _ => Self::NONE,
        };
        self.0 & step.0 != 0
    }

    #[inline]
    pub(crate) fn directions(self) -> impl Iterator<Item = Direction> {
        crate::bits::ones((self.0 & DIRECTIONS) as u8).map(|bit| Direction(bit as u8))
    }

    /// Drops the diagonals that two straight steps can always replace. What is left reaches the
    /// same cells, and most sets become one that has a fast path.
    pub(crate) fn for_reachability(self) -> Self {
        let mut kept = self;
        if self.corners() != Corners::Ignore {
            for direction in Self(self.0 & !Self::FOUR.0).directions() {
                let (rows, cols) = direction.delta();
                if self.has((rows, 0)) && self.has((0, cols)) {
                    kept.0 &= !(1 << direction.0);
                }
            }
        }
        if kept.has_diagonals() { kept } else { kept.with_corners(Corners::Both) }
    }
}

/// The directions of both sets, under the more lenient of their corner rules.
impl BitOr for Moves {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        let both = Self(self.0 | other.0);
        both.with_corners(both.corners())
    }
}

/// One of the eight directions, as the position of its bit in [`Moves`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Direction(pub u8);

impl Direction {
    /// The change in (row, col).
    #[inline(always)]
    pub const fn delta(self) -> (i32, i32) {
        const DELTAS: [(i8, i8); 8] =
            [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)];
        let (rows, cols) = DELTAS[self.0 as usize % 8];
        (rows as i32, cols as i32)
    }

    /// Whether a straight step from `from` gets nearer to `goal`.
    #[inline(always)]
    pub const fn leads_toward(self, from: Cell, goal: Cell) -> bool {
        match self.0 {
            0 => from.col < goal.col,
            1 => from.col > goal.col,
            2 => from.row < goal.row,
            _ => from.row > goal.row,
        }
    }

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}
