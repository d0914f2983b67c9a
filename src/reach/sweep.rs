//! Flooding one block, by sweeps down and up that stop where they gain nothing.

use crate::Moves;
use crate::bits::{self, WORD_BITS, Word};
use crate::simd::{HAS_VECTORS, Simd};

/// Where a visit may have gained cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Gains {
    pub rows: Word,
    pub cols: Word,
}

/// Takes every step that stays inside a block, starting from its `seeded` rows.
#[inline(always)]
pub(super) fn flood_block<S: Simd>(
    open: &[Word],
    reached: &mut [Word],
    seeded: Word,
    moves: Moves,
) -> Gains {
    // Firmware folds the commonest set here alone, which is where it pays for its flash.
    if !HAS_VECTORS && moves == Moves::FOUR {
        sweep_to_and_fro::<S, true>(open, reached, seeded, moves)
    } else {
        sweep_to_and_fro::<S, false>(open, reached, seeded, moves)
    }
}

#[cfg_attr(vectors, inline(always))]
#[cfg_attr(not(vectors), inline(never))]
fn sweep_to_and_fro<S: Simd, const IS_FOUR: bool>(
    open: &[Word],
    reached: &mut [Word],
    mut seeded: Word,
    moves: Moves,
) -> Gains {
    let moves = if IS_FOUR { Moves::FOUR } else { moves };
    let mut gains = Gains::default();
    let (mut ahead, mut moves, mut turned) = (1, moves, moves.upside_down());
    while seeded != 0 {
        seeded = sweep::<S>(open, reached, seeded, ahead, moves, &mut gains);
        if HAS_VECTORS {
            seeded = sweep::<S>(open, reached, seeded, -ahead, turned, &mut gains);
        } else {
            // One copy of the sweep serves both ways.
            (ahead, moves, turned) = (-ahead, turned, moves);
        }
    }
    gains
}

/// From each seeded row, goes on by `ahead` while rows gain cells. Steps the other way seed rows,
/// which are returned. In `moves`, the next row is the one ahead.
#[inline(always)]
fn sweep<S: Simd>(
    open: &[Word],
    reached: &mut [Word],
    mut seeded: Word,
    ahead: i32,
    moves: Moves,
    gains: &mut Gains,
) -> Word {
    let height = open.len().min(reached.len()).min(WORD_BITS);
    let (open, reached) = (&open[..height], &mut reached[..height]);
    let mut seeded_behind = 0;
    while seeded != 0 {
        let first = if ahead > 0 { seeded.trailing_zeros() } else { seeded.ilog2() } as usize;
        let mut row = first;
        if row >= height {
            break;
        }
        let behind = row.wrapping_add_signed(-ahead as isize);
        let (mut open_behind, mut left_behind) =
            if behind < height { (open[behind], open[behind] & !reached[behind]) } else { (0, 0) };
        let (mut open_here, mut left) = (open[row], open[row] & !reached[row]);
        let mut patience = PATIENCE;
        loop {
            let mut cells = open_here ^ left;
            if HAS_VECTORS && patience > 0
                || (beside(moves, cells) & left
                    | step(moves, -1, cells, open_here, open_behind) & left_behind)
                    != 0
            {
                let filled = fill_row::<S>(moves, open_here, left);
                patience =
                    core::hint::select_unpredictable(filled != cells, PATIENCE, patience - 1);
                cells = filled;
                let seeds = step(moves, -1, cells, open_here, open_behind) & left_behind;
                let behind = row.wrapping_add_signed(-ahead as isize);
                if (HAS_VECTORS || seeds != 0) && behind < height {
                    reached[behind] |= seeds;
                    seeded_behind |= Word::from(seeds != 0) << behind;
                }
            }
            if let Some(reached) = reached.get_mut(row) {
                *reached = cells;
            }
            gains.cols |= cells;
            let is_between_groups = row % GROUP == if ahead > 0 { GROUP - 1 } else { 0 };
            if HAS_VECTORS
                && is_between_groups
                && (open_here ^ cells | left_behind) == 0
                && moves.has((0, 1))
                && moves.has((0, -1))
                && moves.has((1, 0))
            {
                let skipped_to = take_whole_rows(open, reached, row, ahead);
                if skipped_to != row {
                    (row, cells, gains.cols) =
                        (skipped_to, *open.get(skipped_to).unwrap_or(&0), Word::MAX);
                    open_here = cells;
                }
            }
            (open_behind, left_behind) = (open_here, open_here ^ cells);

            let next = row.wrapping_add_signed(ahead as isize);
            if next >= height {
                break;
            }
            let before = open[next] & !reached[next];
            left = before & !step(moves, 1, cells, open_here, open[next]);
            if left == before {
                break;
            }
            (row, open_here) = (next, open[next]);
        }
        let (low, high) = if ahead > 0 { (first, row) } else { (row, first) };
        let swept = Word::wrapping_sub(2 << high, 1 << low);
        gains.rows |= swept;
        seeded &= !swept;
    }
    seeded_behind
}

/// After a `row` that is reached throughout, takes groups of rows whose every run touches the row
/// before. No row waits for another, so this vectorises. Returns the last row taken.
#[inline(always)]
fn take_whole_rows(open: &[Word], reached: &mut [Word], mut row: usize, ahead: i32) -> usize {
    loop {
        let (first, before) = if ahead > 0 {
            (row + 1, row)
        } else {
            (row.wrapping_sub(GROUP), row.wrapping_sub(GROUP - 1))
        };
        let group = |first: usize| open.get(first..)?.first_chunk::<GROUP>();
        let (Some(open), Some(before), Some(reached)) = (
            group(first),
            group(before),
            reached.get_mut(first..).and_then(|rows| rows.first_chunk_mut::<GROUP>()),
        ) else {
            return row;
        };
        let mut unseeded = 0;
        for i in 0..GROUP {
            unseeded |= bits::unseeded_runs(open[i], open[i] & !before[i]);
        }
        if unseeded != 0 {
            return row;
        }
        *reached = *open;
        row = row.wrapping_add_signed(ahead as isize * GROUP as isize);
    }
}

const GROUP: usize = 4;
const PATIENCE: i32 = 8;

/// The cells that are one sideways step from `cells`.
#[inline(always)]
fn beside(moves: Moves, cells: Word) -> Word {
    // This only decides whether a row is worth filling, so firmware need not be exact.
    let only_if = |delta, cells| if !HAS_VECTORS || moves.has(delta) { cells } else { 0 };
    only_if((0, 1), cells << 1) | only_if((0, -1), cells >> 1)
}

/// Every cell of a row that is reached from those `open` cells that are not `left`.
#[inline(always)]
fn fill_row<S: Simd>(moves: Moves, open: Word, left: Word) -> Word {
    if !HAS_VECTORS && moves == Moves::FOUR {
        // Filling downward is the dear half, and often has nothing to add.
        let cells = bits::fill_up(open, open ^ left);
        if cells >> 1 & open & !cells == 0 { cells } else { bits::fill_down(open, cells) }
    } else {
        fill_row_any_way::<S>(moves, open, left)
    }
}

#[cfg_attr(vectors, inline(always))]
#[cfg_attr(not(vectors), inline(never))]
fn fill_row_any_way<S: Simd>(moves: Moves, open: Word, left: Word) -> Word {
    match (moves.has((0, -1)), moves.has((0, 1))) {
        (true, true) => S::fill_runs(open, left),
        (true, false) => bits::fill_down(open, open ^ left),
        (false, true) => bits::fill_up(open, open ^ left),
        (false, false) => open ^ left,
    }
}

/// Where `cells` land when they step by `rows`, from a row `open_here` to a row `open_there`.
#[inline(always)]
fn step(moves: Moves, rows: i32, cells: Word, open_here: Word, open_there: Word) -> Word {
    if !HAS_VECTORS && moves == Moves::FOUR {
        cells
    } else {
        step_any_way(
            if rows > 0 { moves } else { moves.upside_down() },
            cells,
            open_here,
            open_there,
        )
    }
}

/// As [`step`], to the next row.
#[cfg_attr(vectors, inline(always))]
#[cfg_attr(not(vectors), inline(never))]
fn step_any_way(moves: Moves, cells: Word, open_here: Word, open_there: Word) -> Word {
    let straight = if moves.has((1, 0)) { cells } else { 0 };
    if !moves.has_diagonals() {
        return straight;
    }
    let landed = |cols| {
        let allowed = moves.corners().allow(open_here, bits::shift(open_there, cols));
        if moves.has((1, cols)) { bits::shift(cells, cols) & allowed } else { 0 }
    };
    straight | landed(-1) | landed(1)
}
