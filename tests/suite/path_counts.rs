//! Path counts on maps built to have a chosen answer, at the edges of each number type.

use fastrand::Rng;
use gridpath::{Error, size};

use crate::support::maps::{self, Map};
use crate::support::plain;
use crate::support::sample::EDGE_MODULI;
use crate::{ORIGIN, at_every_level, scratch};

/// A staircase with a step for each bit of `count`. A 2x2 room doubles the paths so far, and for a
/// set bit a shaft from the first row adds one more.
fn with_paths(count: u128) -> Map {
    let bits = count.ilog2() as usize + 1;
    Map::from_fn(bits + 3, 4 * bits, |row, col| {
        let (step, part) = (col / 4, col % 4);
        let has_shaft = count >> (bits - 1 - step) & 1 != 0;
        row == 0
            || row == step + 3
            || row == step + 2 && part < 2
            || row < step + 3 && part == 3 && has_shaft
    })
}

/// Puts `map` at the end of a corridor that first passes a room with over 2^128 ways to get stuck.
fn behind_a_dead_end(map: &Map) -> Map {
    const ROOM: usize = 70;
    Map::from_fn(ROOM + 1 + map.rows, ROOM + 2 + map.cols, |row, col| {
        let is_corridor = row == 0 && col == ROOM || row <= ROOM + 1 && col == ROOM + 1;
        row < ROOM && col < ROOM
            || is_corridor
            || row > ROOM && col > ROOM + 1 && map.is_open(row - ROOM - 1, col - ROOM - 2)
    })
}

fn assert_count(map: &Map, count: u128) {
    let (grid, exact) = (map.grid(), &mut map.scratch(size::count_paths_exact_scratch));
    let scratch = &mut scratch(size::count_paths_scratch(map.cols as u32));
    assert_eq!(plain::count_paths(map, ORIGIN).decimal(), count.to_string());
    at_every_level(|| {
        assert_eq!(grid.count_paths(ORIGIN, scratch), count.try_into().or(Err(Error::Overflow)));
        assert_eq!(
            grid.count_paths_exact(ORIGIN, exact).unwrap().into_decimal(),
            count.to_string()
        );
        for modulus in EDGE_MODULI {
            let expected = (count % u128::from(modulus)) as u32;
            assert_eq!(
                grid.count_paths_mod(ORIGIN, modulus, scratch),
                Ok(expected),
                "{count} % {modulus}"
            );
        }
    });
}

#[test]
fn counts_at_the_edges_of_words_digits_and_powers_of_ten() {
    for edge in [
        1 << 31,
        1 << 32,
        1 << 48,
        1 << 63,
        1 << 64,
        1 << 65,
        1 << 96,
        10u128.pow(9),
        10u128.pow(27),
    ] {
        for count in [edge - 1, edge, edge + 1] {
            assert_count(&with_paths(count), count);
            assert_count(&with_paths(count).transposed(), count);
        }
    }
}

#[test]
fn a_single_path_is_reduced_like_any_other_count() {
    for (rows, cols) in [(1, 1), (1, 2), (2, 1), (3, 1), (1, 40), (40, 1)] {
        assert_count(&maps::open(rows, cols), 1);
    }
}

/// These are the largest counts for their sizes, so they fill the room that is set aside for text.
#[test]
fn every_small_open_square() {
    let mut count = 1;
    for side in 1..=60 {
        assert_count(&maps::open(side, side), count);
        count = count * (4 * side as u128 - 2) / side as u128;
    }
}

/// Up to 34 steps, a count is taken to fit 32 bits.
#[test]
fn open_grids_of_about_as_many_steps_as_fit_32_bits() {
    for steps in 33..=36 {
        let mut count = 1;
        for down in 0..=steps {
            assert_count(&maps::open(down + 1, steps - down + 1), count);
            count = count * (steps - down) as u128 / (down + 1) as u128;
        }
    }
}

/// The first rows of a wide grid are looked at ahead of the count.
#[test]
fn an_early_wall_with_one_gap_or_none() {
    for (rows, wall) in [(2, 1), (5, 4), (12, 1), (12, 6), (12, 7), (12, 8)] {
        for gap in [0, 63, 64, 127, 128, 199, 200] {
            let map = Map::from_fn(rows, 200, |row, col| row != wall || col == gap);
            assert_count(&map, plain::count_paths(&map, ORIGIN).decimal().parse().unwrap());
        }
    }
}

#[test]
fn one_corridor_through_the_first_rows_of_a_wide_grid() {
    for rows in 2..=10 {
        for shaft in [0, 1, 63, 64, 199] {
            let map = Map::from_fn(rows, 200, |row, col| {
                col == shaft || row == 0 && col < shaft || row == rows - 1 && col > shaft
            });
            assert_count(&map, 1);
        }
    }
}

/// Their low words are those of a small count, which is what a lost carry would leave.
#[test]
fn counts_just_past_a_high_power_of_two_overflow() {
    for count in (65..128).map(|bit| (1 << bit) + 5) {
        assert_count(&with_paths(count), count);
    }
}

/// Each step down this band doubles the count, so all of its low words are zero.
#[test]
fn counts_that_would_wrap_to_zero_overflow() {
    for doublings in [96, 112, 128, 129, 192] {
        let map = Map::from_fn(doublings + 1, doublings + 1, |row, col| row.abs_diff(col) <= 1);
        let scratch = &mut map.scratch(size::scratch);
        at_every_level(|| {
            assert_eq!(map.grid().count_paths(ORIGIN, scratch), Err(Error::Overflow))
        });
    }
}

#[test]
fn huge_dead_ends_do_not_overflow_a_count_that_fits() {
    for count in [1, (1 << 64) - 2, (1 << 64) - 1, 1 << 64, (1 << 64) + 1] {
        let map = behind_a_dead_end(&with_paths(count));
        for map in [map.turned(), map.transposed(), map] {
            assert_count(&map, count);
        }
    }
}

#[test]
fn a_huge_dead_end_alone_counts_zero() {
    let mut map = behind_a_dead_end(&maps::open(3, 3));
    map.set(0, 70, false);
    assert_count(&map, 0);
    assert_count(&map.turned(), 0);
}

#[test]
fn counts_of_many_limbs() {
    let rng = &mut Rng::with_seed(3);
    for (rows, cols, walls) in
        [(300, 300, 0), (257, 129, 2), (129, 513, 5), (700, 40, 1), (33, 900, 1), (400, 390, 12)]
    {
        let mut map = maps::random(rows, cols, walls, rng);
        for (row, col) in (0..25).map(|i| (i / 5, i % 5)) {
            map.set(row, col, true);
            map.set(rows - 1 - row, cols - 1 - col, true);
        }
        let count = plain::count_paths(&map, ORIGIN);
        assert!(count.0.len() > 2);
        let (grid, exact) = (map.grid(), &mut map.scratch(size::count_paths_exact_scratch));
        let scratch = &mut scratch(size::count_paths_scratch(cols as u32));
        at_every_level(|| {
            assert_eq!(grid.count_paths_exact(ORIGIN, exact).unwrap().limbs(), count.0);
            assert_eq!(grid.count_paths(ORIGIN, scratch), Err(Error::Overflow));
            for modulus in EDGE_MODULI {
                assert_eq!(
                    grid.count_paths_mod(ORIGIN, modulus, scratch),
                    Ok(count.modulo(modulus))
                );
            }
        });
    }
}
