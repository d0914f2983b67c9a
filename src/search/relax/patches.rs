//! The patches, which are read from the grid when first offered a distance, and their queue.

use super::folds::{Openings, Quarters, equal, open_ends};
use super::patch::{Cells, FAR, SIDE, cut_off};
use crate::grid::Terrain;
use crate::moves::Direction;
use crate::simd::{Cpu, is_zero};
use crate::store::{Arena, Keyed, List, Output, Table};
use crate::{Cell, Error};
use core::mem::MaybeUninit;
use fearless_simd::prelude::*;

const NOT_QUEUED: u32 = u32::MAX;

/// What a patch keeps beside its cells. Those lie apart, as they are aligned for vectors.
pub(super) struct Record {
    /// Whether the output may have any of its distances that its edges have not been offered.
    pub is_in_output: bool,
    /// The distance that 1 stands for in the edges.
    key: u32,
    queued_under: u32,
}

#[derive(Clone, Copy)]
struct Waiting {
    key: u32,
    at: Cell,
}

impl Keyed for Waiting {
    #[inline(always)]
    fn key(&self) -> u64 {
        self.key.into()
    }
}

pub(super) struct Patches<'p, 's, S: Simd> {
    simd: S,
    terrain: &'p Terrain<'p>,
    /// The cells from one patch to the next. With diagonals, neighbours share a line, so that every
    /// step lies within one of them.
    pitch: u32,
    extent: Cell,
    cells: Table<'s, Cells<S>>,
    records: Table<'s, Record>,
    /// A patch that is queued again leaves its old entry behind.
    waiting: List<'s, Waiting>,
}

impl<'p, 's, S: Simd> Patches<'p, 's, S> {
    #[inline(always)]
    pub fn new(simd: S, terrain: &'p Terrain, arena: &mut Arena<'s>) -> Result<Self, Error> {
        let shared = u32::from(terrain.moves.has_diagonals());
        let count = |cells: u32| cells.saturating_sub(shared + 1) / (SIDE as u32 - shared) + 1;
        let extent = Cell::new(count(terrain.rows), count(terrain.cols));
        let len = (extent.row * extent.col) as usize;
        let (cells, records) = (Table::new(len, arena)?, Table::new(len, arena)?);
        let waiting = List::new(arena.room_for::<Waiting>(), arena)?;
        Ok(Self { simd, terrain, pitch: SIDE as u32 - shared, extent, cells, records, waiting })
    }

    #[inline(always)]
    pub fn first_cell(&self, at: Cell) -> Cell {
        Cell::new(at.row * self.pitch, at.col * self.pitch)
    }

    #[inline(always)]
    fn index_of(&self, at: Cell) -> usize {
        (at.row * self.extent.col + at.col) as usize
    }

    /// Notes that the output has a distance of 0 for `cell`. Gives none if the queue is full.
    #[inline(always)]
    pub fn start_at(&mut self, cell: Cell) -> Option<()> {
        let patch = |at: u32, count: u32| {
            (if self.pitch == SIDE as u32 { at / 32 } else { at / 31 }).min(count - 1)
        };
        let at = Cell::new(patch(cell.row, self.extent.row), patch(cell.col, self.extent.col));
        self.under_key(at, 0)?.0.is_in_output = true;
        self.queue(at, 0)
    }

    /// Queues a patch under `key`, unless it waits under a lesser one. Gives none if there is no room.
    #[inline(always)]
    pub fn queue(&mut self, at: Cell, key: u32) -> Option<()> {
        let record = known!(self.records.get_mut(self.index_of(at)));
        if key < record.queued_under {
            record.queued_under = key;
            (self.waiting.room() > 0).then(|| self.waiting.push_keyed(Waiting { key, at }))?;
        }
        Some(())
    }

    /// Takes a patch with the least key, and gives that key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Cell, u32)> {
        loop {
            let Waiting { key, at } = self.waiting.pop_least()?;
            let record = known!(self.records.get_mut(self.index_of(at)));
            if key == record.queued_under {
                return Some((at, core::mem::replace(&mut record.queued_under, NOT_QUEUED)));
            }
        }
    }

    /// Makes `offers`, up to the value `most`, to the patch beside one. Tells whether a greater one would
    /// have been taken, or gives none if the queue is full.
    #[inline(always)]
    pub fn offer(
        &mut self,
        from: Cell,
        direction: Direction,
        offers: Quarters<S>,
        key: u32,
        most: u8,
    ) -> Option<bool> {
        let at = from.offset(direction.delta());
        if at.row >= self.extent.row || at.col >= self.extent.col || is_zero(!offers) {
            return Some(false);
        }
        let edges = &mut self.under_key(at, key)?.1.edges[direction.index() / 2 % 2];
        let gains = offers | equal(offers.min(*edges), *edges);
        if is_zero(!gains) {
            return Some(false);
        }
        let (is_cut_off, gains) = (!is_zero(equal(gains, most + 1)), cut_off(gains, most));
        *edges = (*edges).min(gains);
        match gains.reduce_min() {
            FAR => Some(is_cut_off),
            least => self.queue(at, key + u32::from(least) - 1).map(|()| is_cut_off),
        }
    }

    /// A patch of the grid, with 1 standing for `key` in its edges. Keys only grow.
    #[inline(always)]
    pub fn under_key(&mut self, at: Cell, key: u32) -> Option<(&mut Record, &mut Cells<S>)> {
        if !self.records.has(self.index_of(at)) {
            self.read(Cell::new(at.row, at.col & !1));
        }
        let index = self.index_of(at);
        let (record, cells) = known!(self.records.get_mut(index).zip(self.cells.get_mut(index)));
        let passed = (key - core::mem::replace(&mut record.key, key)).min(FAR.into()) as u8;
        for edges in &mut cells.edges {
            *edges = edges.saturating_sub(passed) | equal(*edges, FAR);
        }
        Some((record, cells))
    }

    /// Reads the two patches that lie in one word.
    #[inline(always)]
    fn read(&mut self, first: Cell) {
        let (simd, slots) = (self.simd, &mut [MaybeUninit::uninit(); SIDE]);
        let rows =
            known!(self.terrain.read(self.first_cell(first), Output::uninit(slots)).first_chunk());
        simd.enter(
            #[inline(always)]
            || {
                for second in 0..2.min(self.extent.col - first.col) {
                    let openings = Openings::new(simd, rows, second * self.pitch);
                    // Open cells are far, and walls closed.
                    let cells = Cells {
                        edges: [openings.columns(0), open_ends(simd, rows, second * self.pitch)],
                        openings,
                    };
                    let record = Record { is_in_output: false, key: 0, queued_under: NOT_QUEUED };
                    let index = self.index_of(first) + second as usize;
                    self.cells.insert(index, cells);
                    self.records.insert(index, record);
                }
            },
        );
    }
}
