//! Maps and questions with the structure that accelerators look for, and that makes them decline.
//! Noise alone has neither.

use fastrand::Rng;
use gridpath::Cell;
use libfuzzer_sys::arbitrary::{Result, Unstructured};

use crate::support::c::expect::Query;
use crate::support::maps::{self, Map};
use crate::support::{plain, sample};

/// Enough for a side past 16 bits, and for more regions than that.
pub const MAX_CELLS: usize = 140_000;

/// One pattern, with rectangles of others drawn over it.
pub fn map(input: &mut Unstructured, rng: &mut Rng) -> Result<Map> {
    let sizes = [100, 300, 300, 1200, 1200, 1200, 5000, 5000, 20_000, 40_000, MAX_CELLS];
    let cells = *input.choose(&sizes)?;
    let any = 1 + input.choose_index(cells.isqrt())?;
    let one = *input.choose(&[cells.isqrt() - any / 2, any, any.min(1 + any % 17)])?;
    let other = cells / one - input.choose_index(1 + cells / one / 2)?;
    let (rows, cols) = if input.arbitrary()? { (one, other) } else { (other, one) };
    let mut map = pattern(rows, cols, input, rng)?;
    for _ in 0..*input.choose(&[0, 0, 1, 1, 2, 3, 7])? {
        let (top, left) = (input.choose_index(rows)?, input.choose_index(cols)?);
        let (height, width) = (input.choose_index(rows - top)?, input.choose_index(cols - left)?);
        let part = pattern(1 + height, 1 + width, input, rng)?;
        for (row, cells) in (top..).zip(part.open.chunks(part.cols)) {
            map.open[row * cols + left..][..part.cols].copy_from_slice(cells);
        }
    }
    Ok(map)
}

fn pattern(rows: usize, cols: usize, input: &mut Unstructured, rng: &mut Rng) -> Result<Map> {
    let (kind, is_transposed) = (input.int_in_range(0..=10)?, input.arbitrary()?);
    let (rows, cols) = if is_transposed { (cols, rows) } else { (rows, cols) };
    let scale = input.int_in_range(1..=64)?;
    let map = match kind {
        0 => maps::open(rows, cols),
        1 => maps::blocked(rows, cols),
        2 => maps::random(rows, cols, scale as u32, rng),
        3 => maps::rooms(rows, cols, scale, rng),
        4 => maps::shafts(rows, cols, 1 + scale, rng),
        5 => maps::maze(rows, cols, rng),
        6 => maps::checkerboard(rows, cols),
        7 => corridors(rows, cols, scale),
        8 => zigzags(rows, cols, scale, input.int_in_range(1..=3)?),
        9 => maps::random(rows, cols, scale as u32 / 8, rng),
        _ => sample::map_of_size(rng, rows, cols),
    };
    Ok(if is_transposed { map.transposed() } else { map })
}

/// A serpentine whose lanes are `width` wide.
fn corridors(rows: usize, cols: usize, width: usize) -> Map {
    Map::from_fn(rows, cols, |row, col| {
        let gap = if (row / (width + 1)).is_multiple_of(2) { cols - 1 } else { 0 };
        row % (width + 1) < width || col == gap
    })
}

/// Diagonal lanes of `width` that turn every `leg` columns.
fn zigzags(rows: usize, cols: usize, leg: usize, width: usize) -> Map {
    Map::from_fn(rows, cols, |row, col| (row + leg.abs_diff(col % (2 * leg))) % (width + 2) < width)
}

/// It may wall in an end of the question.
pub fn query(map: &mut Map, input: &mut Unstructured, rng: &mut Rng) -> Result<Query> {
    let mut query = Query::random(map, rng);
    let any = input.arbitrary::<u8>()?.into();
    query.moves = *input.choose(&[plain::FOUR, plain::EIGHT, plain::FORWARD, any])?
        | *input.choose(&plain::CORNER_RULES)?
        | *input.choose(&[0, plain::BACKWARD])?
        | *input.choose(&[0, plain::ENDS_OPEN])?;
    match input.int_in_range(0..=3)? {
        0 => (query.start, query.goal) = (map.cell(0), map.cell(map.open.len() - 1)),
        1 => query.goal = near(map, query.start, input)?,
        _ => {}
    }
    match input.int_in_range(0..=3)? {
        0 => query.starts = vec![query.start],
        1 => {
            let pitch = input.int_in_range(1..=250)?;
            query.starts = (0..map.open.len()).step_by(pitch).map(|i| map.cell(i)).collect();
        }
        _ => {}
    }
    for end in [query.start, query.goal] {
        match input.int_in_range(0..=7)? {
            0 => map.wall_in(end, input.int_in_range(0..=70)?),
            1 => {}
            _ => map.set(end.row as usize, end.col as usize, true),
        }
    }
    if input.ratio(1, 3)? {
        // On most maps, a goal that is drawn blindly has no route.
        let reached = plain::reachable(map, query.moves, &[query.start]);
        query.goal = *input.choose(&reached).unwrap_or(&query.goal);
    }
    Ok(query)
}

fn near(map: &Map, cell: Cell, input: &mut Unstructured) -> Result<Cell> {
    let mut shifted = |at: u32, len: usize| {
        Ok(at.saturating_add_signed(input.int_in_range(-12..=12)?).min(len as u32 - 1))
    };
    Ok(Cell::new(shifted(cell.row, map.rows)?, shifted(cell.col, map.cols)?))
}
