//! The plain count, for any grid: each cell adds the count on its left to the one above, a row at a time.

use super::{DIGIT_BITS, PathCount};
use crate::bits::{WORD_BITS, Word};
use crate::moves::Direction;
use crate::store::{Arena, List, bytes_of};
use crate::{Cell, Error, Grid, Moves};

/// The limbs of a 64-bit count, and one more that shows an overflow.
const SHORT_LIMBS: usize = 64 / WORD_BITS + 1;

const fn limbs_for(digits: usize) -> usize {
    (digits * DIGIT_BITS as usize).div_ceil(WORD_BITS)
}

/// The scratch for a 64-bit or modular count, and for an exact one.
pub(super) const fn bytes(cols: u32, digits: u32) -> [u64; 2] {
    let places = cols as u64 + 1;
    [
        bytes_of::<Word>(places * SHORT_LIMBS as u64),
        bytes_of::<Word>(places * limbs_for(digits as usize) as u64),
    ]
}

/// A word of cells, by the steps that can enter each.
#[derive(Clone, Copy)]
struct Entries {
    from_left: Word,
    from_above: Word,
}

impl Entries {
    /// The start takes its one path from above, whatever its walls.
    #[inline(never)]
    fn read(grid: &Grid, start: Cell, first: Cell) -> Self {
        let open = grid.read_word(first);
        let mut entries = Self { from_left: open, from_above: open };
        if grid.has_walls() {
            let (along, down) = (Direction::NEXT_COL, Direction::NEXT_ROW);
            let walls = grid.read_wall_words(first);
            let is_first_barred =
                grid.walls_at(first.offset((0, -1)), Moves::NONE).bars(along, crate::Walls::NONE);
            entries.from_left &=
                !(walls.no_entry(along) | walls.no_exit(along) << 1 | Word::from(is_first_barred));
            if first.row != start.row {
                entries.from_above &= !walls.no_entry(down);
                entries.from_above &= !grid.read_wall_words(first.offset((-1, 0))).no_exit(down);
            }
        }
        entries
    }

    /// Moves on a cell. Gives all bits or none, for each way into the one passed.
    #[inline(always)]
    fn next(&mut self) -> (Word, Word) {
        let masks = ((self.from_left & 1).wrapping_neg(), (self.from_above & 1).wrapping_neg());
        (self.from_left, self.from_above) = (self.from_left >> 1, self.from_above >> 1);
        masks
    }
}

/// Hands `add` each word of each row from `start` on, with its place in the row. It stops after a
/// row for which `add` has said that every count is zero.
#[inline(always)]
fn for_words(grid: &Grid, start: Cell, mut add: impl FnMut(usize, Entries) -> bool) {
    for row in start.row..grid.rows() {
        let mut any = false;
        for word in 0..(grid.cols() - start.col).div_ceil(Word::BITS) {
            let first = Cell::new(row, start.col + word * Word::BITS);
            any |= add(word as usize * WORD_BITS, Entries::read(grid, start, first));
        }
        if !any {
            return;
        }
    }
}

/// The last cell's count, modulo `modulus`.
#[allow(clippy::unnecessary_cast, reason = "a word may be 32 bits")]
pub(super) fn modular(
    grid: &Grid,
    start: Cell,
    modulus: u32,
    arena: &mut Arena,
) -> Result<u32, Error> {
    let (counts, mut left) = (arena.take_filled((grid.cols() - start.col) as usize, 0)?, 0);
    *counts.first_mut().ok_or(Error::OutOfBounds)? = u32::from(modulus > 1);
    for_words(grid, start, |first, mut entries| {
        let mut any = 0;
        left &= u32::from(first != 0).wrapping_neg();
        for count in known!(counts.get_mut(first..)).iter_mut().take(WORD_BITS) {
            let (from_left, from_above) = entries.next();
            let (beside, above) = (left & from_left as u32, *count & from_above as u32);
            // Comparing with the room that is left needs no 33rd bit.
            let room = modulus - above;
            left = if beside < room { beside + above } else { beside - room };
            *count = left;
            any |= left;
        }
        any != 0
    });
    Ok(counts.last().copied().unwrap_or(0))
}

/// The last cell's count, if it fits.
#[allow(clippy::useless_conversion, reason = "a word may be 32 bits")]
pub(super) fn short(grid: &Grid, start: Cell, arena: &mut Arena) -> Result<u64, Error> {
    let (mut count, mut fits) = (0, true);
    long(grid, start, SHORT_LIMBS, arena, |limb, word| {
        count |= u64::from(word).unbounded_shl((limb * WORD_BITS) as u32);
        fits &= limb + 1 < SHORT_LIMBS || word == 0;
    })?;
    if fits { Ok(count) } else { Err(Error::Overflow) }
}

#[allow(clippy::useless_conversion, reason = "a word may be 32 bits")]
pub(super) fn exact(
    grid: &Grid,
    start: Cell,
    digits: usize,
    count: &mut PathCount,
    arena: &mut Arena,
) -> Result<(), Error> {
    long(grid, start, limbs_for(digits), arena, |limb, word| {
        count.set_bits(limb * WORD_BITS, word.into())
    })
}

/// Hands over the last cell's count a limb at a time, leaving out some that are zero. If it needs more
/// than `limbs`, the last of them is not zero, and the rest mean nothing.
#[inline(always)]
fn long(
    grid: &Grid,
    start: Cell,
    limbs: usize,
    arena: &mut Arena,
    mut take: impl FnMut(usize, Word),
) -> Result<(), Error> {
    // Each limb has a row, which is added when a count first reaches it. The place before the start
    // is always zero, so that the first has a left neighbour too.
    let places = (grid.cols() - start.col) as usize + 1;
    let mut counts = List::new(places * limbs, arena)?;
    counts.grow_by(places, 0);
    *counts.get_mut(1).ok_or(Error::OutOfBounds)? = 1;
    for_words(grid, start, |first, entries| {
        let (mut row, mut carries, mut any) = (0, 0, 0);
        while row < counts.len() || carries != 0 && counts.room() > 0 {
            if row == counts.len() {
                counts.grow_by(places, 0);
            }
            let is_last = row + places == places * limbs;
            any |= add_along(
                known!(counts.get_mut(row + first..row + places)),
                entries,
                &mut carries,
                is_last,
            );
            row += places;
        }
        any != 0
    });
    let (mut limb, mut last) = (0, places - 1);
    while let Some(&word) = counts.get(last) {
        take(limb, word);
        (limb, last) = (limb + 1, last + places);
    }
    Ok(())
}

/// Moves on one limb of a word's worth of the `counts` after the first, with a bit of `carries` into
/// each, and then out. The last limb keeps its own. Gives zero if they all are.
#[inline(never)]
fn add_along(counts: &mut [Word], mut entries: Entries, carries: &mut Word, is_last: bool) -> Word {
    let (&mut mut left, counts) = known!(counts.split_first_mut());
    let (carries_in, mut any) = (core::mem::take(carries), 0);
    for (col, count) in counts.iter_mut().take(WORD_BITS).enumerate() {
        let (from_left, from_above) = entries.next();
        let (sum, first) = (*count & from_above).overflowing_add(carries_in >> col & 1);
        let (sum, second) = sum.overflowing_add(left & from_left);
        let carry = Word::from(first | second);
        left = if is_last { sum | carry } else { sum };
        *carries |= carry << col;
        *count = left;
        any |= left;
    }
    any
}
