//! Path counts on vectors, a band of rows at a time. They decline walls, and CPUs without vectors.

mod edge;
mod long;
mod modular;
mod short;
mod shortcuts;
mod wavefront;

use super::PathCount;
use crate::simd::{Token, dispatch};
use crate::store::Arena;
use crate::{Cell, Error, Grid};

/// The scratch for a 64-bit or modular count, and for an exact one.
pub(super) const fn bytes(cols: u32, digits: u32) -> [u64; 2] {
    [edge::bytes(cols, 2), edge::bytes(cols, digits) + long::bytes(digits)]
}

/// The widest vectors, if they suit the grid.
fn vectors_for(grid: &Grid) -> Option<Token> {
    Some(Token::current()).filter(|token| token.bytes() > 0 && !grid.has_walls())
}

#[inline]
pub(super) fn try_modular(
    grid: &Grid,
    start: Cell,
    modulus: u32,
    arena: &mut Arena,
) -> Result<Option<u32>, Error> {
    let Some(token) = vectors_for(grid) else { return Ok(None) };
    match grid.only_path(start) {
        Some(exists) => Ok(Some((exists && modulus > 1).into())),
        None => modular::count(token, grid, start, modulus, arena),
    }
}

#[inline]
pub(super) fn try_short(grid: &Grid, start: Cell, arena: &mut Arena) -> Result<Option<u64>, Error> {
    let Some(token) = vectors_for(grid) else { return Ok(None) };
    match try_few(token, grid, start, arena)? {
        None => short::count(token, grid, start, arena),
        few => Ok(few),
    }
}

/// Returns whether it has set `count`. `digits` must be enough for any count in the grid.
#[inline]
pub(super) fn try_exact(
    grid: &Grid,
    start: Cell,
    digits: usize,
    count: &mut PathCount,
    arena: &mut Arena,
) -> Result<bool, Error> {
    let Some(token) = vectors_for(grid) else { return Ok(false) };
    if let Some(few) = try_few(token, grid, start, arena)? {
        count.set_bits(0, few);
        return Ok(true);
    }
    dispatch!(token, simd => long::count(simd, grid, start, digits, count, arena).map(|()| true), else Ok(false))
}

/// The count, if it is sure to fit the modular form, which has the most lanes.
#[inline]
fn try_few(
    token: Token,
    grid: &Grid,
    start: Cell,
    arena: &mut Arena,
) -> Result<Option<u64>, Error> {
    Ok(match grid.only_path(start) {
        None if grid.has_few_paths(start) => {
            modular::count(token, grid, start, u32::MAX, arena)?.map(u64::from)
        }
        only => only.map(u64::from),
    })
}
