//! Random choices that lean towards the cases most likely to be wrong.

use fastrand::Rng;
use gridpath::Cell;

use super::maps::{self, Map};
use super::plain;

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[below(rng, choices.len())]
}

/// Unlike `Rng::usize`, gives the same sequence on 32- and 64-bit targets.
pub fn below(rng: &mut Rng, limit: usize) -> usize {
    rng.u32(..limit as u32) as usize
}

/// A length up to `limit`, often next to a multiple of a word, a block or a vector.
fn side(rng: &mut Rng, limit: usize) -> usize {
    let edge = pick(rng, &[8, 16, 32, 48, 64, 96, 128, 192, 256, 512, 1024]) + below(rng, 3) - 1;
    if edge <= limit && rng.u32(..4) != 0 { edge } else { 1 + below(rng, limit.min(200)) }
}

/// A map of at most `max_cells`, square or thin.
pub fn map(rng: &mut Rng, max_cells: usize) -> Map {
    let long = side(rng, max_cells);
    let other = side(rng, max_cells / long);
    let map = map_of_size(rng, other, long);
    if rng.bool() { map } else { map.transposed() }
}

pub fn map_of_size(rng: &mut Rng, rows: usize, cols: usize) -> Map {
    let mut map = match rng.u32(..16) {
        0 => maps::open(rows, cols),
        1 => maps::checkerboard(rows, cols),
        2 => maps::dots(rows, cols),
        3 => maps::serpentine(rows, cols),
        4 => maps::spiral(rows, cols),
        5 => maps::h_tree(rows, cols),
        6 | 7 => maps::maze(rows, cols, rng),
        8 | 9 => maps::rooms(rows, cols, 2 + below(rng, 20), rng),
        _ => maps::random(rows, cols, pick(rng, &[1, 3, 10, 20, 30, 38, 45, 58, 100]), rng),
    };
    for _ in 0..pick(rng, &[0, 0, 1, 3, rows * cols / 32]) {
        map.open[below(rng, rows * cols)] ^= true;
    }
    if rng.bool() { map } else { map.turned() }
}

/// Mostly an open cell, and often one on an edge.
pub fn cell(rng: &mut Rng, map: &Map) -> Cell {
    let mut index = 0;
    for _ in 0..4 {
        let [row, col] = [map.rows, map.cols].map(|len| {
            let any = below(rng, len);
            pick(rng, &[0, len - 1, any, any, any])
        });
        index = row * map.cols + col;
        if map.open[index] {
            break;
        }
    }
    map.cell(index)
}

pub fn cells(rng: &mut Rng, map: &Map) -> Vec<Cell> {
    (0..pick(rng, &[0, 1, 1, 1, 1, 1, 2, 3, 9, 70])).map(|_| cell(rng, map)).collect()
}

pub fn moves(rng: &mut Rng) -> u32 {
    let any = rng.u32(..256);
    let directions = pick(rng, &[plain::FOUR, plain::FOUR, plain::EIGHT, plain::FORWARD, any, any]);
    directions | pick(rng, &plain::CORNER_RULES) | pick(rng, &[0, plain::BACKWARD])
}

/// An entry of a table of walls, which bars something one time in `one_in`.
pub fn walls(rng: &mut Rng, one_in: u32) -> u8 {
    let (one_bit, any) = (1 << rng.u32(..8), rng.u8(..));
    let walls = pick(rng, &[0x21, 0x12, 0x84, 0x48, 0xa5, one_bit, one_bit, one_bit, any]);
    if rng.u32(..one_in) == 0 { walls } else { 0 }
}

/// The same cells, with random walls between them.
pub fn with_walls(map: &Map, rng: &mut Rng) -> Map {
    let one_in = pick(rng, &[2, 4, 10, 100]);
    Map { walls: map.open.iter().map(|_| walls(rng, one_in)).collect(), ..map.clone() }
}

pub fn max_steps(rng: &mut Rng) -> u32 {
    let (near, edge) = (rng.u32(..40), rng.u32(253..=256));
    pick(rng, &[u32::MAX, u32::MAX, u32::MAX - 1, near, near, edge])
}

pub const EDGE_MODULI: [u32; 9] =
    [1, 2, 3, 1 << 16, 1_000_000_007, (1 << 31) - 1, 1 << 31, (1 << 31) + 1, u32::MAX];

pub fn modulus(rng: &mut Rng) -> u32 {
    if rng.bool() { pick(rng, &EDGE_MODULI) } else { (rng.u32(..) >> rng.u32(..24)).max(1) }
}
