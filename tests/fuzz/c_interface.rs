//! Drives one call of the C interface with arbitrary arguments and holds it to the plain algorithms.
//!
//! Arbitrary bytes rarely make a valid grid, so each input builds a valid call and then overwrites
//! any of its parts.

#![no_main]

mod levels;
mod spoil;
#[path = "../support/mod.rs"]
#[allow(dead_code)]
mod support;

use fastrand::Rng;
use gridpath::{Cell, CpuLevel, ffi};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

use support::c::call::{self, Call};
use support::c::check::{Scene, Sizes};
use support::c::drawn::{check_for_footprint, check_from_barriers, check_from_layers};
use support::c::expect::Query;
use support::c::memory::{Place, Side};
use support::c::stream::{check_stream, pieces};
use support::c::view::{FORMATS, ORDERS, RULES, View};
use support::maps::Map;
use support::{plain, sample};

const MAX_SCRATCH: usize = 1 << 24;

libfuzzer_sys::fuzz_target!(
    |data: &[u8]| run(&mut Unstructured::new(data)).expect("input reads as zeros past its end")
);

fn run(input: &mut Unstructured) -> Result<()> {
    // Searches have the most methods, so they get the most turns.
    let calls = [&call::all(), call::SEARCHES, &[Call::ShortestPath; 2]].concat();
    let choice = input.choose_index(calls.len() + 4)?;
    let levels = Vec::from_iter(CpuLevel::ALL.iter().filter(|level| level.select().is_ok()));
    input.choose(&levels)?.select().unwrap();
    let side = *input.choose(&[Side::Heap, Side::BeforeGuard, Side::AfterGuard])?;
    let place = Place { side, gap: input.int_in_range(0..=127usize)?.saturating_sub(64) };
    let rng = &mut Rng::with_seed(input.arbitrary::<u32>()?.into());

    // The map has bytes of its own, so that changing it leaves the question alone.
    let mut map = levels::map(&mut Unstructured::new(input.bytes(input.len().min(96))?), rng)?;
    let query = levels::query(&mut map, input, rng)?;
    match choice.checked_sub(calls.len()) {
        None => ask(calls[choice], &map, query, place, input, rng)?,
        Some(0) => check_stream(&pieces(&map, rng), query.start.col, place, rng),
        Some(1) => draw_barriers(&map, query, place, input)?,
        Some(2) => draw_layers(&map, place, input, rng)?,
        Some(_) => draw_for_footprint(&map, place, input, rng)?,
    }
    Ok(())
}

fn layout(map: &Map, input: &mut Unstructured, rng: &mut Rng) -> Result<View> {
    let (format, rule) = (*input.choose(&FORMATS)?, *input.choose(&RULES)?);
    Ok(View::new(map, format, rule, *input.choose(&ORDERS)?, rng))
}

/// A padded buffer read as bits can be a valid grid too large for the plain algorithms.
fn is_too_large(view: &View) -> bool {
    u64::from(view.rows.max(1)) * u64::from(view.cols.max(1)) > levels::MAX_CELLS as u64
        && view.span() <= view.cells.len() as u128
}

fn ask(
    call: Call,
    map: &Map,
    mut query: Query,
    place: Place,
    input: &mut Unstructured,
    rng: &mut Rng,
) -> Result<()> {
    let mut view = match input.int_in_range(0..=8)? {
        0..=2 => View::bytes(map),
        3..=5 => layout(map, input, rng)?,
        6 => layout(map, input, rng)?.with_walls(rng),
        7 => View::tiles(&sample::with_walls(map, rng)),
        _ => View::walls_alone(&sample::with_walls(map, rng)),
    };
    if call.finds_regions() {
        query.moves |= plain::reversed(query.moves) & plain::EIGHT;
    }
    if call::COUNTS.contains(&call) && input.arbitrary()? {
        // Only counts from near the first corner grow large.
        query.start = Cell::new(0, 0);
    }
    let (mut more_scratch, mut more_output) = (0, 0);
    for _ in 0..*input.choose(&[0, 0, 0, 0, 0, 1, 1, 2, 3, 8])? {
        match input.int_in_range(0..=2)? {
            0 => spoil::view(&mut view, input)?,
            1 => spoil::query(&mut query, input)?,
            _ => (more_scratch, more_output) = input.arbitrary::<(i8, i8)>()?,
        }
    }
    if is_too_large(&view) {
        return Ok(());
    }
    let scene = Scene::new(view, query, place);
    scene.check_is_open(scene.query.goal);
    if scene.suits(call) {
        let case = scene.case(call);
        let scratch = case.exact.scratch.saturating_add_signed(more_scratch.into());
        let capacity = case.exact.capacity.saturating_add_signed(more_output.into());
        case.check(Sizes { scratch: scratch.min(MAX_SCRATCH), capacity }, rng);
    }
    if call == Call::Distances32 {
        scene.check_next_step();
    }
    Ok(())
}

/// Either spoils one of `views`, or gives a length of storage that may be wrong. Gives none if the
/// result would take too long.
fn storage_len(views: &mut [View], input: &mut Unstructured) -> Result<Option<usize>> {
    let mut more = 0;
    match input.int_in_range(0..=3)? {
        0 | 1 => {}
        2 => more = input.arbitrary::<i8>()?,
        _ => spoil::view(&mut views[input.choose_index(views.len())?], input)?,
    }
    let len = ffi::gp_mask_bytes(views[0].rows, views[0].cols).saturating_add_signed(more.into());
    Ok((!views.iter().any(is_too_large)).then_some(len.min(levels::MAX_CELLS)))
}

fn draw_barriers(
    map: &Map,
    mut query: Query,
    place: Place,
    input: &mut Unstructured,
) -> Result<()> {
    let (rows, cols) = (map.rows as u32, map.cols as u32);
    let mut len = ffi::gp_mask_bytes(rows, cols);
    query.starts.truncate(20);
    if input.arbitrary()? {
        spoil::query(&mut query, input)?;
    } else {
        len = len.saturating_add_signed(input.arbitrary::<i8>()?.into());
    }
    check_from_barriers(rows, cols, &query.starts, len, place);
    Ok(())
}

fn draw_layers(map: &Map, place: Place, input: &mut Unstructured, rng: &mut Rng) -> Result<()> {
    let mut layers = vec![layout(map, input, rng)?];
    for _ in 0..input.int_in_range(0..=2)? {
        layers.push(layout(&sample::map_of_size(rng, map.rows, map.cols), input, rng)?);
    }
    if let Some(len) = storage_len(&mut layers, input)? {
        check_from_layers(&layers, len, place);
    }
    Ok(())
}

fn draw_for_footprint(
    map: &Map,
    place: Place,
    input: &mut Unstructured,
    rng: &mut Rng,
) -> Result<()> {
    // The plain algorithm lays each cell of the footprint on each of the map.
    let most = (2_000_000 / map.open.len()).min(400);
    let rows = input.int_in_range(1..=most.min(80))?;
    let unit = sample::map_of_size(rng, rows, input.int_in_range(1..=most / rows)?);
    let anchor = Cell::new(
        input.int_in_range(0..=unit.rows as u32)?,
        input.int_in_range(0..=unit.cols as u32)?,
    );
    let mut views = [layout(map, input, rng)?, layout(&unit, input, rng)?];
    if let Some(len) = storage_len(&mut views, input)? {
        check_for_footprint(&views, anchor, len, place);
    }
    Ok(())
}
