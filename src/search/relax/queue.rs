//! The patches that wait for a visit, least key first.

use crate::Error;
use crate::scratch::Arena;

const NONE: u32 = u32::MAX;

/// All keys lie within this of the least, so a ring of lists sorts them.
const KEY_RANGE: usize = 256;

#[derive(Clone, Copy)]
struct Link {
    key: u32,
    previous: u32,
    next: u32,
}

/// A patch is in at most one list, through a link of its own, so the queue cannot fill.
pub(super) struct Queue<'s> {
    heads: [u32; KEY_RANGE],
    links: &'s mut [Link],
    len: usize,
    least_key: u32,
}

impl<'s> Queue<'s> {
    #[inline(always)]
    pub fn new(patches: usize, arena: &mut Arena<'s>) -> Result<Self, Error> {
        let links = arena.take_filled(patches, Link { key: NONE, previous: NONE, next: NONE })?;
        Ok(Self { heads: [NONE; KEY_RANGE], links, len: 0, least_key: 0 })
    }

    /// Queues `patch` under `key`, unless it already waits under a lesser one.
    #[inline(always)]
    pub fn offer(&mut self, patch: u32, key: u32) {
        let Some(&link) = self.links.get(patch as usize).filter(|link| key < link.key) else {
            return;
        };
        if link.key != NONE {
            self.unlink(link);
        }
        let next = core::mem::replace(&mut self.heads[key as usize % KEY_RANGE], patch);
        self.edit(patch, |link| *link = Link { key, previous: NONE, next });
        self.edit(next, |link| link.previous = patch);
        self.len += 1;
    }

    /// Takes a patch with the least key, and gives that key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u32, u32)> {
        while self.len != 0 {
            let patch = self.heads[self.least_key as usize % KEY_RANGE];
            if let Some(&link) = self.links.get(patch as usize) {
                self.unlink(link);
                self.edit(patch, |link| link.key = NONE);
                return Some((patch, link.key));
            }
            self.least_key += 1;
        }
        None
    }

    #[inline(always)]
    fn unlink(&mut self, Link { key, previous, next }: Link) {
        match self.links.get_mut(previous as usize) {
            Some(link) => link.next = next,
            None => self.heads[key as usize % KEY_RANGE] = next,
        }
        self.edit(next, |link| link.previous = previous);
        self.len -= 1;
    }

    #[inline(always)]
    fn edit(&mut self, patch: u32, change: impl FnOnce(&mut Link)) {
        self.links.get_mut(patch as usize).map(change);
    }
}
