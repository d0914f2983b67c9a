//! Counts for targets with no vectors, where a band gains nothing: each cell adds the count on its
//! left to the one above, a row at a time. This takes a fraction of the flash and the stack.

use crate::bits::{WORD_BITS, Word};
use crate::grid::Window;
use crate::scratch::{self, Arena};
use crate::{Cell, Error, Grid};
use core::mem::MaybeUninit;

/// The last cell's count, modulo `modulus`.
#[inline]
pub(super) fn modular(
    grid: &Grid,
    start: Cell,
    modulus: u32,
    mut arena: Arena,
) -> Result<u32, Error> {
    let counts = arena.take_filled((grid.cols() - start.col) as usize, 0)?;
    let mut left = u32::from(modulus > 1);
    for row in start.row..grid.rows() {
        let (mut open, mut any) = (0, 0);
        for (col, count) in counts.iter_mut().enumerate() {
            // Comparing with the room that is left needs no 33rd bit.
            let room = modulus - left;
            let sum = if *count < room { *count + left } else { *count - room };
            if col.is_multiple_of(WORD_BITS) {
                open = read_word(grid, row, start.col as usize + col);
            }
            left = if open & 1 != 0 { sum } else { 0 };
            open >>= 1;
            *count = left;
            any |= left;
        }
        if any == 0 {
            break;
        }
        left = 0;
    }
    Ok(counts.last().copied().unwrap_or(0))
}

/// The last cell's count, if it fits.
#[inline]
#[allow(clippy::useless_conversion, reason = "a word may be 32 bits")]
pub(super) fn short(grid: &Grid, start: Cell, mut arena: Arena) -> Result<u64, Error> {
    match *long(grid, start, 64 / WORD_BITS + 1, &mut arena)? {
        [ref limbs @ .., 0] => Ok(limbs
            .iter()
            .rfold(0, |count: u64, &limb| count.unbounded_shl(Word::BITS) | u64::from(limb))),
        _ => Err(Error::Overflow),
    }
}

/// The last cell's count in `limbs` words, least significant first. If it needs more, the last of
/// them is not zero, and the rest mean nothing.
pub(super) fn long<'s>(
    grid: &Grid,
    start: Cell,
    limbs: usize,
    arena: &mut Arena<'s>,
) -> Result<&'s mut [Word], Error> {
    // The column before the start is all zeros, so that the first has a left neighbour too.
    let cols = (grid.cols() - start.col) as usize;
    let counts = arena.take::<Word>((cols + 1) * limbs)?;
    // The limbs past `used` are zero in every count, and those past `ready` are not yet written.
    let (mut used, mut ready) = (1, 0);
    for row in start.row..grid.rows() {
        // A row sums fewer counts than a limb can number, so it needs at most one more limb.
        while ready < limbs.min(used + 1) {
            let mut at = ready;
            while let Some(limb) = counts.get_mut(at) {
                // The one path is in the first limb above the start.
                limb.write(Word::from(at == limbs));
                at += limbs;
            }
            ready += 1;
        }
        let mut any = 0;
        for word in 0..cols.div_ceil(WORD_BITS) {
            let col = word * WORD_BITS;
            let open = read_word(grid, row, start.col as usize + col);
            let counts = counts.get_mut(col * limbs..).unwrap_or_default();
            // SAFETY: `used` stays within `ready` for this row.
            any |= unsafe { add_along(counts, limbs, open, &mut used) };
        }
        if any == 0 {
            break;
        }
    }
    let last = counts.get_mut(cols * limbs..).unwrap_or_default();
    scratch::fill(last.get_mut(ready..).unwrap_or_default(), 0);
    // SAFETY: the limbs below `ready` were written before, and the rest just now.
    Ok(unsafe { scratch::assume_init_mut(last) })
}

/// Moves on a word's worth of the `counts` after the first. Gives zero if they all are.
///
/// # Safety
/// The first `used` limbs of each count must be initialised, and so must any that it grows by.
#[inline(never)]
unsafe fn add_along(
    mut counts: &mut [MaybeUninit<Word>],
    limbs: usize,
    open: Word,
    used: &mut usize,
) -> Word {
    let (mut any, mut cell) = (0, 1);
    let mut left = counts.split_off_mut(..limbs).unwrap_or_default();
    while let (1.., Some(count)) = (cell, counts.split_off_mut(..limbs)) {
        let keep = Word::from(open & cell != 0).wrapping_neg();
        let mut carry = 0;
        for (limb, left) in count.iter_mut().zip(&*left).take(*used) {
            // SAFETY: these limbs are in use.
            let (limb, left) = unsafe { (limb.assume_init_mut(), left.assume_init_ref()) };
            let (sum, first) = limb.overflowing_add(*left);
            let (sum, second) = sum.overflowing_add(carry);
            (*limb, carry) = (sum & keep, Word::from(first | second));
            any |= *limb;
        }
        if carry & keep != 0 {
            any = 1;
            *used = limbs.min(*used + 1);
            if let Some(top) = count.get_mut(*used - 1) {
                // SAFETY: so is this one, now.
                *unsafe { top.assume_init_mut() } |= 1;
            }
        }
        (left, cell) = (count, cell << 1);
    }
    any
}

#[inline(never)]
fn read_word(grid: &Grid, row: u32, first_col: usize) -> Word {
    let window = Window { first_row: row as usize, first_col, rows: 1, cols: WORD_BITS };
    grid.read(window, &mut [MaybeUninit::uninit()]).first().copied().unwrap_or(0)
}
