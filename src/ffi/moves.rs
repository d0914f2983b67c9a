//! Move sets. cbindgen copies only literals, so an assertion ties them to [`Moves`].

use crate::{Corners, Moves, Walls};

/// Any GP_MOVE_ values or-ed together, with any of the flags and at most one GP_CORNERS_ value.
/// With none, a diagonal step needs both of the cells beside it to be open.
pub type gp_moves = u32;

/// To (row, col + 1).
pub const GP_MOVE_NEXT_COL: gp_moves = 0x01;
/// To (row, col - 1).
pub const GP_MOVE_PREV_COL: gp_moves = 0x02;
/// To (row + 1, col).
pub const GP_MOVE_NEXT_ROW: gp_moves = 0x04;
/// To (row - 1, col).
pub const GP_MOVE_PREV_ROW: gp_moves = 0x08;
/// To (row + 1, col + 1).
pub const GP_MOVE_NEXT_ROW_NEXT_COL: gp_moves = 0x10;
/// To (row - 1, col - 1).
pub const GP_MOVE_PREV_ROW_PREV_COL: gp_moves = 0x20;
/// To (row + 1, col - 1).
pub const GP_MOVE_NEXT_ROW_PREV_COL: gp_moves = 0x40;
/// To (row - 1, col + 1).
pub const GP_MOVE_PREV_ROW_NEXT_COL: gp_moves = 0x80;
/// Along rows and columns, both ways.
pub const GP_MOVES_FOUR: gp_moves = 0x0F;
/// In every direction.
pub const GP_MOVES_EIGHT: gp_moves = 0xFF;
/// Sideways or to the next row, as the top count goes.
pub const GP_MOVES_FORWARD: gp_moves = 0x07;
/// To the next column or row, as the path counts go.
pub const GP_MOVES_RIGHT_DOWN: gp_moves = 0x05;
/// A flag that only gp_moves_reversed need set.
pub const GP_MOVES_BACKWARD: gp_moves = 0x400;
/// A diagonal step needs only one open cell beside it.
pub const GP_CORNERS_EITHER: gp_moves = 0x100;
/// A diagonal step slips past blocked cells and thin walls.
pub const GP_CORNERS_IGNORE: gp_moves = 0x200;
/// A flag: starts, goal and targets count as open.
pub const GP_ENDS_OPEN: gp_moves = 0x800;

/// Bars crossing that side of a tile, either way.
pub const GP_WALL_NEXT_COL: u8 = 0x21;
/// Likewise.
pub const GP_WALL_PREV_COL: u8 = 0x12;
/// Likewise.
pub const GP_WALL_NEXT_ROW: u8 = 0x84;
/// Likewise.
pub const GP_WALL_PREV_ROW: u8 = 0x48;

const _: () = assert!(
    GP_MOVE_NEXT_COL == Moves::NEXT_COL.bits()
        && GP_MOVE_PREV_COL == Moves::PREV_COL.bits()
        && GP_MOVE_NEXT_ROW == Moves::NEXT_ROW.bits()
        && GP_MOVE_PREV_ROW == Moves::PREV_ROW.bits()
        && GP_MOVE_NEXT_ROW_NEXT_COL == Moves::NEXT_ROW_NEXT_COL.bits()
        && GP_MOVE_PREV_ROW_PREV_COL == Moves::PREV_ROW_PREV_COL.bits()
        && GP_MOVE_NEXT_ROW_PREV_COL == Moves::NEXT_ROW_PREV_COL.bits()
        && GP_MOVE_PREV_ROW_NEXT_COL == Moves::PREV_ROW_NEXT_COL.bits()
        && GP_MOVES_FOUR == Moves::FOUR.bits()
        && GP_MOVES_EIGHT == Moves::EIGHT.bits()
        && GP_MOVES_FORWARD == Moves::FORWARD.bits()
        && GP_MOVES_RIGHT_DOWN == Moves::RIGHT_DOWN.bits()
        && GP_CORNERS_EITHER == Moves::NONE.with_corners(Corners::Either).bits()
        && GP_CORNERS_IGNORE == Moves::NONE.with_corners(Corners::Ignore).bits()
        && GP_MOVES_BACKWARD == Moves::BACKWARD.bits()
        && GP_ENDS_OPEN == Moves::ENDS_OPEN.bits()
        && GP_WALL_NEXT_COL == Walls::NEXT_COL.bits()
        && GP_WALL_PREV_COL == Walls::PREV_COL.bits()
        && GP_WALL_NEXT_ROW == Walls::NEXT_ROW.bits()
        && GP_WALL_PREV_ROW == Walls::PREV_ROW.bits()
);

/// Every step turned round, with GP_MOVES_BACKWARD toggled. Searching with it finds the cells that can
/// reach a start.
#[unsafe(no_mangle)]
pub extern "C" fn gp_moves_reversed(moves: gp_moves) -> gp_moves {
    Moves::reverse_bits(moves)
}
