//! Buffers that are only written, so that one function fills both Rust's and C's.

use crate::bits::Word;
use crate::sealed::Unsigned;
use crate::{Error, SMALL};
use core::mem::MaybeUninit;

/// Room for some values. It may be uninitialised, and nothing uninitialised is ever written to it.
pub(crate) struct Output<'o, T>(&'o mut [MaybeUninit<T>]);

impl<'o, T: Copy> Output<'o, T> {
    #[inline(always)]
    pub fn new(values: &'o mut [T]) -> Self {
        // SAFETY: the layouts are the same, and an output keeps the values initialised.
        Self(unsafe { &mut *(core::ptr::from_mut(values) as *mut [MaybeUninit<T>]) })
    }

    #[inline(always)]
    pub fn uninit(slots: &'o mut [MaybeUninit<T>]) -> Self {
        Self(slots)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The same slots for a while, or none of them.
    #[cfg(feature = "ffi")]
    #[inline(always)]
    pub fn only_if(&mut self, is_wanted: bool) -> Output<'_, T> {
        Output(if is_wanted { self.0 } else { &mut [] })
    }

    /// Writes a slot, if it has that many.
    #[cfg(feature = "ffi")]
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T) {
        if let Some(slot) = self.0.get_mut(index) {
            slot.write(value);
        }
    }

    /// Its first `needed` slots.
    #[inline]
    pub fn exactly(self, needed: usize) -> Result<Self, Error> {
        self.0.get_mut(..needed).map(Self).ok_or(Error::OutputTooSmall { needed })
    }

    /// Writes all of `values` and counts them, or writes nothing if they do not fit.
    #[cfg(feature = "ffi")]
    #[inline(always)]
    pub fn copy_all(self, values: impl ExactSizeIterator<Item = T>) -> Result<usize, Error> {
        let len = values.len();
        self.exactly(len)?.extend(values);
        Ok(len)
    }

    /// Writes `values` to the next slots, of which there must be enough.
    #[inline(always)]
    pub fn extend(&mut self, values: impl Iterator<Item = T>) {
        let slots = core::mem::take(&mut self.0);
        let written = values.fold(
            0,
            #[inline(always)]
            |count, value| {
                *known!(slots.get_mut(count), else return count) = MaybeUninit::new(value);
                count + 1
            },
        );
        self.0 = known!(slots.get_mut(written..));
    }

    /// # Safety
    /// `write` must initialise every slot, and store nothing uninitialised.
    #[inline(always)]
    pub unsafe fn write_with(self, write: impl FnOnce(&mut [MaybeUninit<T>])) -> &'o mut [T] {
        write(self.0);
        // SAFETY: the caller promises as much.
        unsafe { self.0.assume_init_mut() }
    }

    #[inline]
    pub fn fill(self, value: T) -> &'o mut [T] {
        for slot in self.0.iter_mut() {
            if SMALL {
                // SAFETY: it is a reference. Being volatile keeps out newlib-nano's memset, which
                // takes a byte at a time.
                unsafe { slot.as_mut_ptr().write_volatile(value) };
            } else {
                slot.write(value);
            }
        }
        // SAFETY: every slot was just written.
        unsafe { self.0.assume_init_mut() }
    }

    /// Writes the first of `values`, and `padding` if they end first.
    #[inline(always)]
    pub fn copy_or_fill(self, values: &[T], padding: T) -> &'o mut [T] {
        let (copies, rest) = self.0.split_at_mut(values.len().min(self.0.len()));
        for (slot, value) in copies.iter_mut().zip(values) {
            // SAFETY: it is a reference. Being volatile keeps out a memcpy.
            slot.write(if SMALL { unsafe { core::ptr::read_volatile(value) } } else { *value });
        }
        Output(rest).fill(padding);
        // SAFETY: the two parts make up the whole.
        unsafe { self.0.assume_init_mut() }
    }

    /// Sets every byte of these integers, several words at a time.
    pub fn fill_bytes(self, byte: u8) -> &'o mut [T]
    where
        T: Unsigned,
    {
        let word = u32::from_ne_bytes([byte; 4]);
        if !SMALL {
            return self.fill(T::truncate(word));
        }
        // SAFETY: uninitialised integers of one width may be taken as those of another.
        let (before, words, after) = unsafe { self.0.align_to_mut() };
        Output(before).fill(T::truncate(word));
        Output(after).fill(T::truncate(word));
        fill_words(words, word);
        // SAFETY: the three parts make up the whole.
        unsafe { self.0.assume_init_mut() }
    }
}

impl<'o> Output<'o, Word> {
    #[inline(always)]
    pub fn zeros(self) -> &'o mut [Word] {
        cfg_select! {
            // SAFETY: it writes each slot.
            small => unsafe { self.write_with(|words| fill_words(words, 0)) },
            _ => self.fill(0),
        }
    }
}

#[inline(never)]
fn fill_words(words: &mut [MaybeUninit<u32>], word: u32) {
    // Were it known to be one byte over and over, this would become a call to memset.
    let word = MaybeUninit::new(core::hint::black_box(word));
    let mut rest = words;
    while rest.len() >= 16 {
        let (group, after) = rest.split_at_mut(16);
        unrolled!(at in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] => group[at] = word);
        rest = after;
    }
    rest.iter_mut().for_each(|slot| *slot = word);
}
