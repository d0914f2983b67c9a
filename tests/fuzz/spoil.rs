//! Overwrites any part of a valid call.

use gridpath::Cell;
use libfuzzer_sys::arbitrary::{Result, Unstructured};

use crate::support::c::expect::Query;
use crate::support::c::view::View;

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

pub fn view(view: &mut View, input: &mut Unstructured) -> Result<()> {
    let (field, number) = (input.int_in_range(0..=13)?, number(input)?);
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
        10 => view.last = number as u32,
        11 => view.walls.resize(number % 70_000, input.arbitrary()?),
        12 => view.walls.iter_mut().skip(number).take(1).for_each(|entry| *entry = !*entry),
        _ => view
            .cells
            .iter_mut()
            .skip(number)
            .zip(input.arbitrary::<[u8; 8]>()?)
            .for_each(|(old, new)| *old = new),
    }
    Ok(())
}

pub fn query(query: &mut Query, input: &mut Unstructured) -> Result<()> {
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
