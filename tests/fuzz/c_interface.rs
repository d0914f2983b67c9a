//! Drives one call of the C interface with arbitrary arguments and holds it to the plain algorithms.
//!
//! Arbitrary bytes rarely make a valid grid, so each input builds a valid call and then overwrites
//! any of its parts.

#![no_main]

#[path = "../support/mod.rs"]
#[allow(dead_code)]
mod support;

use fastrand::Rng;
use gridpath::{Cell, ffi};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

use support::c::call::{self, Call};
use support::c::check::{Scene, Sizes};
use support::c::drawn::{check_for_footprint, check_from_barriers, check_from_layers};
use support::c::expect::Query;
use support::c::memory::{Place, Side};
use support::c::view::{FORMATS, ORDERS, RULES, View};
use support::maps::Map;
use support::{plain, sample};

const MAX_CELLS: usize = 20_000;
const MAX_SCRATCH: usize = 1 << 20;

libfuzzer_sys::fuzz_target!(
    |data: &[u8]| run(&mut Unstructured::new(data)).expect("input reads as zeros past its end")
);

fn run(input: &mut Unstructured) -> Result<()> {
    let call = *input.choose(&call::all())?;
    if ffi::gp_set_cpu_level(input.int_in_range(0..=4)?) != ffi::GP_OK {
        assert_eq!(ffi::gp_set_cpu_level(ffi::GP_CPU_PORTABLE), ffi::GP_OK);
    }
    let side = *input.choose(&[Side::Heap, Side::BeforeGuard, Side::AfterGuard])?;
    let place = Place { side, gap: input.int_in_range(0..=127usize)?.saturating_sub(64) };
    let rng = &mut Rng::with_seed(input.arbitrary::<u32>()?.into());

    let map = map(input, rng)?;
    let mut view = View::new(
        &map,
        *input.choose(&FORMATS)?,
        *input.choose(&RULES)?,
        *input.choose(&ORDERS)?,
        rng,
    );
    let mut query = Query::random(&map, rng);
    query.moves = input.int_in_range(0..=0x2ff)?;
    if call::REGIONS.contains(&call) {
        query.moves |= plain::reversed(query.moves);
    }
    let (mut more_scratch, mut more_output) = (0, 0);
    for _ in 0..*input.choose(&[0, 0, 0, 1, 1, 2, 3, 8])? {
        match input.int_in_range(0..=2)? {
            0 => overwrite_view(&mut view, input)?,
            1 => overwrite_query(&mut query, input)?,
            _ => (more_scratch, more_output) = input.arbitrary::<(i8, i8)>()?,
        }
    }

    // A padded buffer read as bits can be a valid grid too large for the plain algorithms.
    let (rows, cols) = (view.rows, view.cols);
    let is_small = u64::from(rows.max(1)) * u64::from(cols.max(1)) <= MAX_CELLS as u64;
    if !is_small && view.span() <= view.cells.len() as u128 {
        return Ok(());
    }
    if is_small && call == Call::ReachableCells {
        let len = ffi::gp_mask_bytes(rows, cols).saturating_add_signed(more_output.into());
        check_from_barriers(rows, cols, &query.starts, len, place);
    }
    let scene = Scene::new(view, query, place);
    let case = scene.case(call);
    let scratch = case.exact.scratch.saturating_add_signed(more_scratch.into()).min(MAX_SCRATCH);
    let capacity = case.exact.capacity.saturating_add_signed(more_output.into());
    case.check(Sizes { scratch, capacity }, rng);
    if call == Call::Distances32 {
        scene.check_next_step();
    }
    Ok(())
}

/// A generated map with some rectangles of the fuzzer's own drawn on it.
fn map(input: &mut Unstructured, rng: &mut Rng) -> Result<Map> {
    let max_cells = *input.choose(&[100, 300, 300, 1200, 1200, 1200, 5000, MAX_CELLS])?;
    let one = input.int_in_range(1..=max_cells.isqrt())?;
    let other = input.int_in_range(1..=max_cells / one)?;
    let (rows, cols) = if input.arbitrary()? { (one, other) } else { (other, one) };
    let mut map = sample::map_of_size(rng, rows, cols);
    for _ in 0..input.int_in_range(0..=15)? {
        let (top, left) = (input.choose_index(rows)?, input.choose_index(cols)?);
        let (bottom, right) =
            (input.int_in_range(top..=rows - 1)?, input.int_in_range(left..=cols - 1)?);
        let is_open = input.arbitrary()?;
        for row in top..=bottom {
            map.open[row * cols..][left..=right].fill(is_open);
        }
    }
    Ok(map)
}

/// Any number, but most often a small one or one just short of all ones.
fn number(input: &mut Unstructured) -> Result<usize> {
    Ok(match input.int_in_range(0..=3)? {
        0 => input.arbitrary::<i8>()? as usize,
        1 => input.arbitrary::<u16>()?.into(),
        2 => (1usize << input.int_in_range(0..=usize::BITS - 1)?)
            .wrapping_add_signed(input.int_in_range(-1..=1)?),
        _ => input.arbitrary()?,
    })
}

fn overwrite_view(view: &mut View, input: &mut Unstructured) -> Result<()> {
    let (field, number) = (input.int_in_range(0..=10)?, number(input)?);
    match field {
        0 => view.rows = number as u32,
        1 => view.cols = number as u32,
        2 => view.row_stride = number,
        3 => view.cell_stride = number,
        4 => view.format = number as u32,
        5 => view.open_when = number as u32,
        6 => view.value = number as u32,
        7 => view.mask = number as u32,
        8 => view.set.resize(number % 70_000, input.arbitrary()?),
        9 => view.cells.truncate(view.cells.len().saturating_sub(number)),
        _ => view
            .cells
            .iter_mut()
            .skip(number)
            .zip(input.arbitrary::<[u8; 8]>()?)
            .for_each(|(old, new)| *old = new),
    }
    Ok(())
}

fn overwrite_query(query: &mut Query, input: &mut Unstructured) -> Result<()> {
    let (field, number, other) =
        (input.int_in_range(0..=5)?, number(input)? as u32, number(input)? as u32);
    match field {
        0 => query.moves = number,
        1 => query.max_steps = number,
        2 => query.modulus = number,
        3 => query.start = Cell::new(number, other),
        4 => query.goal = Cell::new(number, other),
        _ => query.starts.push(Cell::new(number, other)),
    }
    Ok(())
}
