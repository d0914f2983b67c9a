//! The three core jobs on small cases with known answers, each in its usual input convention.

use gridpath::{Cell, Error, Grid, Moves, Open, size};

use crate::support::maps::{self, Map};
use crate::support::plain;
use crate::{ORIGIN, at_every_level, cells, scratch};

#[test]
fn top_counts() {
    for (text, (row, col), count) in [
        ("... ... .## ... ...", (0, 1), 3),
        (".#.. ##.. ..##", (0, 3), 0),
        ("##.# #... ..## #... ..#.", (1, 1), 3),
        (". . .", (0, 0), 1),
        (".... .... #### ....", (0, 1), 0),
    ] {
        let (map, start) = (Map::parse(text), Cell::new(row, col));
        let scratch = &mut scratch(size::top_count_scratch(map.cols as u32));
        assert_eq!(plain::top_count(&map, start), count);
        at_every_level(|| assert_eq!(map.grid().top_count(start, scratch), Ok(count), "{map:?}"));
    }
}

#[test]
fn reachable_cells_from_a_barrier_list() {
    let around = cells([(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 1), (2, 2)]);
    let cases: [(u32, &[Cell], &[Cell]); 5] = [
        (3, &cells([(1, 1), (2, 0)]), &around),
        (3, &cells([(1, 1), (2, 0), (1, 1)]), &around),
        (2, &cells([(0, 1), (1, 0)]), &[ORIGIN]),
        (2, &[ORIGIN], &[]),
        (2, &cells([(0, 0), (0, 1), (1, 0), (1, 1)]), &[]),
    ];
    for (side, barriers, expected) in cases {
        let map = plain::with_barriers(side, side, barriers);
        assert_eq!(plain::reachable(&map, plain::FOUR, &[ORIGIN]), expected);
        let mut storage = vec![0x5a; size::mask_bytes(side, side)];
        let grid = Grid::from_barriers(side, side, barriers, &mut storage).unwrap();
        let scratch = &mut map.scratch(size::reachable_scratch);
        at_every_level(|| {
            let reached = grid.reachable(Moves::FOUR, &[ORIGIN], scratch).unwrap();
            assert_eq!(reached.to_vec::<9>().unwrap().as_slice(), expected);
        });
    }
}

#[test]
fn reachable_cells_from_a_barrier_matrix() {
    let matrix: [[i32; 3]; 3] = [[0, 0, 0], [0, 1, 0], [1, 0, 0]];
    let grid = Grid::from_rows(&matrix).unwrap().open_when(Open::Zero).unwrap();
    let scratch = &mut scratch(size::reachable_scratch(3, 3));
    assert_eq!(grid.reachable(Moves::FOUR, &[ORIGIN], scratch).unwrap().count(), 7);
}

#[test]
fn path_counts_on_letters() {
    for (letters, side, count) in [("OOXOOOOOO", 3, 5), ("XOOO", 2, 0), ("OOOX", 2, 0), ("O", 1, 1)]
    {
        let grid = Grid::new(letters.as_bytes(), side, side).unwrap();
        let grid = grid.open_when(Open::Equal(b'O'.into())).unwrap();
        let scratch = &mut scratch(size::count_paths_scratch(side));
        at_every_level(|| assert_eq!(grid.count_paths(ORIGIN, scratch), Ok(count), "{letters}"));
    }
}

#[test]
fn path_counts_on_open_squares() {
    for (side, text) in
        [(21, "137846528820"), (34, "7219428434016265740"), (35, "28453041475240576740")]
    {
        let map = maps::open(side, side);
        assert_eq!(plain::count_paths(&map, ORIGIN).decimal(), text);
        let exact = &mut map.scratch(size::count_paths_exact_scratch);
        let scratch = &mut scratch(size::count_paths_scratch(side as u32));
        at_every_level(|| {
            assert_eq!(map.grid().count_paths_exact(ORIGIN, exact).unwrap().into_decimal(), text);
            assert_eq!(
                map.grid().count_paths(ORIGIN, scratch),
                text.parse().or(Err(Error::Overflow))
            );
        });
    }
}

#[test]
fn path_count_modulo_a_prime() {
    let (map, scratch) = (maps::open(20, 20), &mut scratch(size::count_paths_scratch(20)));
    at_every_level(|| {
        assert_eq!(map.grid().count_paths_mod(ORIGIN, 1_000_000_007, scratch), Ok(345_263_555))
    });
}

#[test]
fn one_path_beside_a_dead_end_that_overflows() {
    let map = Map::from_fn(40, 40, |row, col| row == 0 || col != 38);
    let scratch = &mut scratch(size::count_paths_scratch(40));
    at_every_level(|| assert_eq!(map.grid().count_paths(ORIGIN, scratch), Ok(1)));
}

#[test]
fn exact_path_count_at_the_usual_size() {
    let map = maps::open(2000, 500);
    let count = plain::count_paths(&map, ORIGIN);
    assert_eq!(32 * count.0.len() as u32 - count.0.last().unwrap().leading_zeros(), 1797);
    let scratch = &mut map.scratch(size::count_paths_exact_scratch);
    at_every_level(|| {
        let exact = map.grid().count_paths_exact(ORIGIN, scratch).unwrap();
        assert_eq!(exact.limbs(), count.0);
        assert_eq!(exact.into_decimal(), count.decimal());
    });
}
