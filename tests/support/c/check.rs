//! Makes a call on buffers of any size and place, and judges its status and every output byte.

use std::fmt;

use fastrand::Rng;
use gridpath::ffi::*;
use gridpath::{Cell, CpuLevel};

use super::call::{Args, Call};
use super::expect::{self, Answer, Query, cell_bytes, to_bytes};
use super::memory::{Buffer, Place, is_blank};
use super::view::View;
use crate::support::maps::{self, Map};
use crate::support::plain::{self, UNREACHED};

/// A view, with its buffers in place.
pub struct Placed {
    pub grid: gp_grid,
    _buffers: [Buffer; 3],
}

impl Placed {
    pub fn new(view: &View, place: Place) -> Placed {
        let [mut cells, mut set, mut walls] =
            [&view.cells, &view.set, &view.walls].map(|bytes| Buffer::input(bytes, 1, place));
        Placed {
            grid: view.to_c(cells.ptr(), set.ptr(), walls.ptr()),
            _buffers: [cells, set, walls],
        }
    }
}

/// A grid and a query, with their buffers in place.
pub struct Scene {
    pub view: View,
    pub query: Query,
    pub grid: gp_grid,
    /// The query's targets, in a layout of their own. None if the view is at fault.
    targets: Option<Placed>,
    map: Result<Map, Vec<gp_status>>,
    place: Place,
    starts: *const gp_cell,
    _inputs: (Placed, Buffer),
}

impl Scene {
    pub fn new(view: View, query: Query, place: Place) -> Scene {
        let (placed, map) = (Placed::new(&view, place), view.to_map());
        let mut starts = Buffer::input(&cell_bytes(&query.starts), 4, place);
        let targets = map.as_ref().ok().filter(|map| !map.open.is_empty()).map(|map| {
            let (mut targets, rng) =
                (maps::blocked(map.rows, map.cols), &mut Rng::with_seed(map.open.len() as u64));
            query
                .targets
                .iter()
                .filter(|&&cell| map.has(cell))
                .for_each(|&cell| targets.open[map.index(cell)] = true);
            Placed::new(&View::random(&targets, rng).with_walls(rng), place)
        });
        Scene {
            view,
            query,
            grid: placed.grid,
            targets,
            map,
            place,
            starts: starts.ptr(),
            _inputs: (placed, starts),
        }
    }

    /// Whether the plain algorithm for `call` is quick enough here.
    pub fn suits(&self, call: Call) -> bool {
        let Query { moves, start, goal, .. } = self.query;
        let (Call::Chokepoints, Ok(map)) = (call, &self.map) else { return true };
        let steps =
            plain::distance(&plain::with_ends(map, moves, &[start, goal]), moves, start, goal);
        steps.unwrap_or(0) as usize <= 100_000 / map.open.len().max(1)
    }

    pub fn case(&self, call: Call) -> Case<'_> {
        let View { rows, cols, .. } = self.view;
        let mut faults = self.query.faults(call, rows, cols);
        faults.extend(self.map.as_ref().err().into_iter().flatten());
        let answer = match &self.map {
            Ok(map) if faults.is_empty() => expect::answer(call, map, &self.query),
            _ => Answer::default(),
        };
        let is_empty = cols == 0 || rows == 0 && call != Call::TopStream;
        let scratch =
            if is_empty { 0 } else { call.scratch_len(rows, cols, !self.view.walls.is_empty()) };
        let capacity = answer.array.len().checked_div(call.element_size()).unwrap_or(0);
        Case {
            scene: self,
            call,
            faults,
            answer,
            exact: Sizes { scratch, capacity },
            place: self.place,
        }
    }

    pub fn check_is_open(&self, cell: Cell) {
        let mut out = Buffer::blank(4, 4, self.place);
        // SAFETY: each pointer is valid.
        let status = unsafe { gp_is_open(&self.grid, &to_c(cell), out.ptr()) };
        let is_right = match &self.map {
            Ok(map) if map.has(cell) => {
                status == GP_OK && out.bytes() == to_bytes([map.open[map.index(cell)]], 4)
            }
            Ok(_) => status == GP_ERR_OUT_OF_BOUNDS && is_blank(out.bytes()),
            Err(faults) => faults.contains(&status) && is_blank(out.bytes()),
        };
        assert!(is_right, "status {status} and {:?} for {cell:?}: {self:?}", out.bytes());
    }

    /// Checks `gp_next_step` in every width, from the query's goal towards its starts.
    pub fn check_next_step(&self) {
        let Query { moves, ref starts, goal: from, .. } = self.query;
        let faults = [Call::Distances32, Call::ShortestPath]
            .map(|call| self.query.faults(call, self.view.rows, self.view.cols));
        let (Ok(map), [[], []]) = (&self.map, faults.each_ref().map(Vec::as_slice)) else { return };
        if !map.has(from) {
            return;
        }
        let map = &plain::with_ends(map, moves, starts);
        let steps = plain::distances(map, moves, starts);
        let here = steps[map.index(from)];
        let allowed = if here == 0 || here == UNREACHED {
            vec![from]
        } else {
            plain::downhill(map, moves, &steps, from)
        };
        for size in [4, 2, 1] {
            let unreached = UNREACHED >> (32 - 8 * size);
            let bytes = to_bytes(steps.iter().map(|&steps| steps.min(unreached)), size);
            let mut narrow = Buffer::input(&bytes, size, self.place);
            let mut out = Buffer::blank(8, 4, self.place);
            let (grid, start, len) = (&self.grid, &to_c(from), steps.len());
            // SAFETY: each buffer has the length given.
            let status = unsafe {
                match size {
                    4 => gp_next_step(grid, moves, narrow.ptr(), len, start, out.ptr()),
                    2 => gp_next_step_u16(grid, moves, narrow.ptr(), len, start, out.ptr()),
                    _ => gp_next_step_u8(grid, moves, narrow.ptr(), len, start, out.ptr()),
                }
            };
            let allowed = if here >= unreached { &[from][..] } else { &allowed };
            let is_right = allowed.iter().any(|&cell| cell_bytes(&[cell]) == out.bytes());
            assert!(
                status == GP_OK && is_right,
                "next step of {size} bytes, status {status}: {self:?}"
            );
        }
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}\n{:?}\n{:?}\n{:?}", CpuLevel::current(), self.query, self.view, self.map)
    }
}

pub fn to_c(cell: Cell) -> gp_cell {
    gp_cell { row: cell.row, col: cell.col }
}

#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    pub scratch: usize,
    /// Elements in the output array.
    pub capacity: usize,
}

/// One call on a scene, with its right answer.
pub struct Case<'a> {
    scene: &'a Scene,
    call: Call,
    faults: Vec<gp_status>,
    answer: Answer,
    /// The least that the call accepts.
    pub exact: Sizes,
    /// Where the scratch and the outputs go.
    pub place: Place,
}

/// What a call left behind.
pub struct Outcome {
    pub status: gp_status,
    array: Buffer,
    number: Buffer,
    extra: Buffer,
}

impl Outcome {
    pub fn wrote_nothing(&mut self) -> bool {
        is_blank(self.array.bytes())
            && is_blank(self.number.bytes())
            && is_blank(self.extra.bytes())
    }
}

impl Case<'_> {
    /// Makes the call with garbage in the scratch, after `spoil` has had its way with the arguments.
    ///
    /// # Safety
    ///
    /// `spoil` leaves arguments fit for [`Call::invoke`].
    pub unsafe fn run(
        &self,
        sizes: Sizes,
        rng: &mut Rng,
        spoil: impl FnOnce(&mut Args),
    ) -> Outcome {
        let Query { moves, ref starts, start, goal, max_steps, modulus, .. } = self.scene.query;
        let (element, number) = (self.call.element_size(), self.call.number_size());
        let mut array = Buffer::blank(sizes.capacity * element, element.clamp(1, 4), self.place);
        let mut number = Buffer::blank(number, number.max(1), self.place);
        let mut extra = Buffer::blank(self.call.extra_size(sizes.capacity), 4, self.place);
        let mut scratch = Buffer::blank(sizes.scratch, 1, self.place);
        match rng.u32(..4) {
            0 => scratch.bytes().fill(0),
            1 => scratch.bytes().fill(0xff),
            _ => rng.fill(scratch.bytes()),
        }
        let ends = [to_c(start), to_c(goal)];
        let mut args = Args {
            grid: &self.scene.grid,
            moves,
            starts: self.scene.starts,
            start_count: starts.len(),
            origin: (start.row, start.col),
            start: &ends[0],
            goal: &ends[1],
            targets: self.scene.targets.as_ref().map_or(&self.scene.grid, |targets| &targets.grid),
            max_steps,
            modulus,
            scratch: scratch.ptr(),
            scratch_len: sizes.scratch,
            array: array.ptr(),
            capacity: sizes.capacity,
            number: number.ptr(),
            extra: extra.ptr(),
        };
        spoil(&mut args);
        // SAFETY: each buffer has the length given, and the caller answers for `spoil`.
        Outcome { status: unsafe { self.call.invoke(args) }, array, number, extra }
    }

    /// Panics unless the call does just what the header says. With several faults, any may be named.
    pub fn check(&self, sizes: Sizes, rng: &mut Rng) -> gp_status {
        let mut faults = self.faults.clone();
        faults.extend((sizes.scratch < self.exact.scratch).then_some(GP_ERR_SCRATCH_TOO_SMALL));
        let is_unanswerable = !faults.is_empty();
        faults.extend((sizes.capacity < self.exact.capacity).then_some(GP_ERR_OUTPUT_TOO_SMALL));
        if faults.is_empty() {
            faults.push(if self.answer.overflows { GP_ERR_OVERFLOW } else { GP_OK });
        }

        let has_extra = self.call != Call::CellsWithin || rng.u32(..4) != 0;
        let omit_extra = |args: &mut Args| {
            if !has_extra {
                args.extra = std::ptr::null_mut();
            }
        };
        // SAFETY: the steps of a range may be null.
        let mut outcome = unsafe { self.run(sizes, rng, omit_extra) };
        let status = outcome.status;
        let about = format_args!(
            "{:?} gave status {status} with {sizes:?} {:?} at {:?}",
            self.call, self.place, self.scene
        );
        assert!(faults.contains(&status), "wanted a status of {faults:?}, but {about}");
        let extra = if status == GP_OK && has_extra { &self.answer.extra[..] } else { &[] };
        let (used, spare) = outcome.extra.bytes().split_at(extra.len());
        assert!(used == extra && is_blank(spare), "wanted {extra:?} beside, not {used:?}: {about}");
        let number = |number: u64| to_bytes([number], self.call.number_size());
        match status {
            GP_OK => {
                assert_eq!(outcome.number.bytes(), number(self.answer.number), "{about}");
                let (used, spare) = outcome.array.bytes().split_at(self.answer.array.len());
                if used != self.answer.array {
                    let at = used
                        .iter()
                        .zip(&self.answer.array)
                        .take_while(|(got, want)| got == want)
                        .count();
                    let (got, want, element) =
                        (used[at], self.answer.array[at], at / self.call.element_size());
                    panic!("element {element} has the byte {got} for {want}: {about}");
                }
                assert!(is_blank(spare), "wrote past the answer: {about}");
            }
            GP_ERR_OUTPUT_TOO_SMALL if !is_unanswerable => {
                assert_eq!(outcome.number.bytes(), number(self.exact.capacity as u64), "{about}");
                assert!(is_blank(outcome.array.bytes()), "wrote on failure: {about}");
            }
            GP_ERR_OUTPUT_TOO_SMALL => {
                assert!(is_blank(outcome.array.bytes()), "wrote on failure: {about}")
            }
            GP_ERR_OVERFLOW => {
                assert!(is_blank(outcome.number.bytes()), "wrote on failure: {about}")
            }
            _ => assert!(outcome.wrote_nothing(), "wrote on failure: {about}"),
        }
        status
    }
}
