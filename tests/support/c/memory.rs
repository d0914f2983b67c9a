//! Buffers placed so that a stray access faults or shows.

use std::ops::Range;
use std::{ptr, slice};

use gridpath::Scratch;
use libc::{PROT_NONE, PROT_READ, PROT_WRITE};

pub const CANARY: u8 = 0xa5;

pub fn page_size() -> usize {
    // SAFETY: sysconf has no preconditions.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

/// Zeroed pages between two guard pages. They take no memory until they are written.
pub struct Pages {
    start: *mut u8,
    len: usize,
}

impl Pages {
    pub fn new(len: usize) -> Pages {
        let len = len.next_multiple_of(page_size());
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: a new anonymous mapping overlaps nothing.
        let base =
            unsafe { libc::mmap(ptr::null_mut(), len + 2 * page_size(), PROT_NONE, flags, -1, 0) };
        assert_ne!(base, libc::MAP_FAILED);
        let mut pages = Pages { start: base.cast::<u8>().wrapping_add(page_size()), len };
        pages.protect(0..len, PROT_READ | PROT_WRITE);
        pages
    }

    pub fn protect(&mut self, range: Range<usize>, access: i32) {
        assert!(range.end <= self.len);
        if !range.is_empty() {
            // SAFETY: the range is inside the mapping, and nothing borrows it.
            let status =
                unsafe { libc::mprotect(self.start.add(range.start).cast(), range.len(), access) };
            assert_eq!(status, 0);
        }
    }

    pub fn ptr(&self) -> *mut u8 {
        self.start
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the mapping is initialised and ours; touching a protected part only faults.
        unsafe { slice::from_raw_parts_mut(self.start, self.len) }
    }

    pub fn scratch(&mut self) -> &mut Scratch {
        // SAFETY: as for `bytes`. Mapped pages hold some value whatever is stored in them.
        unsafe { slice::from_raw_parts_mut(self.start.cast(), self.len) }
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: this is the whole mapping made in `new`.
        unsafe { libc::munmap(self.start.sub(page_size()).cast(), self.len + 2 * page_size()) };
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    AfterGuard,
    BeforeGuard,
    /// Ends where its allocation does, which AddressSanitizer watches to the byte.
    Heap,
}

/// Where a buffer lies: `gap` elements away from its guard page or its allocation's start.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub side: Side,
    pub gap: usize,
}

impl Place {
    pub const GUARDED: [Place; 2] =
        [Place { side: Side::AfterGuard, gap: 0 }, Place { side: Side::BeforeGuard, gap: 0 }];
}

enum Storage {
    Pages(Pages),
    Heap(Box<[u8]>),
}

/// Bytes with canaries around them, which are checked on drop.
pub struct Buffer {
    storage: Storage,
    range: Range<usize>,
}

impl Buffer {
    /// `len` bytes of [`CANARY`], aligned to `align`.
    pub fn blank(len: usize, align: usize, place: Place) -> Buffer {
        let gap = place.gap * align;
        let (storage, start) = if place.side == Side::Heap {
            // The system allocator aligns any block of this size for every type used here.
            let start = 16 + gap;
            (Storage::Heap(vec![CANARY; start + len].into()), start)
        } else {
            let mut pages = Pages::new(gap + len);
            pages.bytes().fill(CANARY);
            let start = if place.side == Side::AfterGuard { gap } else { pages.len - gap - len };
            (Storage::Pages(pages), start)
        };
        Buffer { storage, range: start..start + len }
    }

    /// A copy of `bytes`, read-only unless it is on the heap.
    pub fn input(bytes: &[u8], align: usize, place: Place) -> Buffer {
        let mut buffer = Buffer::blank(bytes.len(), align, place);
        buffer.bytes().copy_from_slice(bytes);
        if let Storage::Pages(pages) = &mut buffer.storage {
            pages.protect(0..pages.len, PROT_READ);
        }
        buffer
    }

    fn whole(&mut self) -> &mut [u8] {
        match &mut self.storage {
            Storage::Pages(pages) => pages.bytes(),
            Storage::Heap(bytes) => bytes,
        }
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        let range = self.range.clone();
        &mut self.whole()[range]
    }

    /// Null for an empty buffer, as callers may pass.
    pub fn ptr<T>(&mut self) -> *mut T {
        if self.range.is_empty() { ptr::null_mut() } else { self.bytes().as_mut_ptr().cast() }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let Range { start, end } = self.range;
        let (before, after) = self.whole().split_at(end);
        let is_intact = is_blank(&before[start.saturating_sub(256)..start])
            && is_blank(&after[..after.len().min(256)]);
        assert!(is_intact || std::thread::panicking(), "wrote outside a buffer");
    }
}

pub fn is_blank(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == CANARY)
}
