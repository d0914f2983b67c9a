//! Where a level goes when it outgrows its list: a bit for each place.
//!
//! One plane holds two levels. A level is taken out in order of place, and a step goes at most a
//! row ahead, so the next level can be put in just over a row behind. The plane is a ring with that
//! much to spare.

use super::marks::{Geometry, Place};
use super::{Arena, List, bytes_of};
use crate::Error;

pub(super) struct Spill<'s> {
    /// Empty until the first spill, which has done enough work to pay for clearing it.
    ring: List<'s, u32>,
    /// How many words the ring has to spare.
    lag: u32,
    /// Where the words of the next level begin.
    next_at: usize,
    has_next: bool,
    /// The words of this level that are still to be taken.
    left: core::ops::Range<usize>,
}

impl<'s> Spill<'s> {
    const fn lag(cols: u32) -> u32 {
        Geometry::pitch(cols) / 32 + 3
    }

    const fn words(rows: u32, cols: u32) -> u32 {
        (Geometry::places(rows, cols) / 32) as u32 + 1 + Self::lag(cols)
    }

    #[inline(always)]
    pub const fn bytes(rows: u32, cols: u32) -> u64 {
        bytes_of::<u32>(Self::words(rows, cols) as u64)
    }

    #[inline(always)]
    pub fn new(rows: u32, cols: u32, arena: &mut Arena<'s>) -> Result<Self, Error> {
        let ring = List::new(Self::words(rows, cols) as usize, arena)?;
        Ok(Self { ring, lag: Self::lag(cols), next_at: 0, has_next: false, left: 0..0 })
    }

    #[inline(always)]
    pub fn is_in_use(&self) -> bool {
        self.has_next || !self.left.is_empty()
    }

    /// `at` is less than twice the ring's length.
    #[inline(always)]
    fn wrap(&self, at: usize) -> usize {
        at.checked_sub(self.ring.len()).unwrap_or(at)
    }

    /// Adds `list` to the next level.
    #[cold]
    #[inline(never)]
    pub fn put(&mut self, list: &[Place]) {
        self.ring.grow_by(self.ring.room(), 0);
        for &Place(place) in list {
            let at = self.wrap(self.next_at + place / 32);
            *known!(self.ring.get_mut(at)) |= 1 << (place % 32);
            self.has_next = true;
        }
    }

    /// Fills half of an empty `list` with the first places of this level, or if it has none, of the
    /// next. Returns whether it has moved on to that.
    #[cold]
    #[inline(never)]
    pub fn take(&mut self, list: &mut List<Place>) -> bool {
        let mut has_turned = false;
        while list.len() < list.room() {
            if self.left.is_empty() {
                if !list.is_empty() || !self.has_next {
                    break;
                }
                let words = self.ring.len() - self.lag as usize;
                (self.next_at, self.has_next, self.left) =
                    (self.wrap(self.next_at + words), false, 0..words);
                has_turned = true;
            }
            let at = self.wrap(self.wrap(self.next_at + self.lag as usize) + self.left.start);
            match known!(self.ring.get_mut(at)) {
                0 => self.left.start += 1,
                word => {
                    list.push(Place(self.left.start * 32 + word.trailing_zeros() as usize));
                    *word &= *word - 1;
                }
            }
        }
        has_turned
    }
}
