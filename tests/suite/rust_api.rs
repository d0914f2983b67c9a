//! What only Rust callers see: typed constructors, iterators, owned lists and errors.

use std::collections::HashSet;

use fastrand::Rng;
use gridpath::{BitOrder, Cell, Corners, CpuLevel, Error, Grid, Moves, Open, size};

use crate::support::maps::{self, Map};
use crate::support::{plain, sample};
use crate::{ORIGIN, at_every_level, scratch};

/// Reads the grid both cell by cell and through a fill that starts everywhere and goes nowhere.
#[track_caller]
fn assert_shows(grid: Result<Grid, Error>, map: &Map) {
    let grid = grid.unwrap();
    let is_open = |row, col| grid.is_open(Cell::new(row as u32, col as u32));
    assert_eq!(&Map::from_fn(grid.rows() as usize, grid.cols() as usize, is_open), map);
    assert!(!is_open(map.rows, 0) && !is_open(0, map.cols));
    let everywhere: Vec<Cell> = (0..map.open.len()).map(|i| map.cell(i)).collect();
    let scratch = &mut map.scratch(size::reachable_scratch);
    let reached = grid.reachable(Moves::NONE, &everywhere, scratch).unwrap();
    assert_eq!(Vec::from_iter(reached.cells()), plain::reachable(map, 0, &everywhere));
}

#[test]
fn every_cell_type() {
    let map = maps::random(9, 70, 40, &mut Rng::with_seed(5));
    macro_rules! check {
        ($($open:expr, $blocked:expr, $rule:expr;)*) => {$(
            let cells = Vec::from_iter(map.open.iter().map(|&open| if open { $open } else { $blocked }));
            at_every_level(|| assert_shows(Grid::new(&cells, 9, 70).unwrap().open_when($rule), &map));
        )*};
    }
    check! {
        false, true, Open::Zero;
        b'.', b'#', Open::NotEqual(b'#'.into());
        -1i8, 127, Open::Equal(-1i32 as u32);
        0x100u16, 0, Open::NonZero;
        0x7fffi16, -1, Open::NotEqual(-1i32 as u32);
        2u32, 0x1_0002, Open::InSet(&[0, 0, 1]);
        -1i32, 1, Open::NotInSet(&[0, 1]);
    }
}

#[test]
fn flip_flags_are_masked_away_in_either_order() {
    let (ids, map) =
        ([[7u32, 0x8000_0007, 8], [0xa000_0008, 0xf000_0007, 0]], Map::parse("..# #.#"));
    let grid = Grid::from_rows(&ids).unwrap();
    assert_shows(grid.masked(0x0fff_ffff).unwrap().open_when(Open::Equal(7)), &map);
    assert_shows(grid.open_when(Open::Equal(7)).unwrap().masked(0x0fff_ffff), &map);
}

#[test]
fn strides_count_elements() {
    let cells: [u16; 11] = [1, 0, 1, 9, 0, 0, 1, 9, 1, 1, 0];
    let map = Map::parse(".#. ##. ..#");
    assert_shows(Grid::strided(&cells, 3, 3, 4, 0), &map);
    assert_shows(Grid::strided(&cells, 3, 3, 1, 4), &map.transposed());
    assert_shows(Grid::strided(&cells[5..], 2, 2, 4, 1), &Map::parse("#. .#"));
    assert_eq!(Grid::strided(&cells[1..], 3, 3, 4, 0).err(), Some(Error::GridTooShort));
    assert_eq!(Grid::strided(&cells, 3, 3, usize::MAX / 2 + 1, 0).err(), Some(Error::TooLarge));
}

#[test]
fn a_field_of_padded_structs() {
    #[repr(C)]
    struct Tile {
        light: u8,
        id: u16,
        is_floor: bool,
    }
    let map = maps::random(40, 67, 40, &mut Rng::with_seed(6));
    let tiles = Vec::from_iter(map.open.iter().map(|&open| Tile {
        light: u8::from(open),
        id: u16::from(open) << 8,
        is_floor: open,
    }));
    at_every_level(|| {
        assert_shows(Grid::of_field(&tiles, 40, 67, 0, 0, |tile| &tile.light), &map);
        assert_shows(Grid::of_field(&tiles, 40, 67, 0, 0, |tile| &tile.is_floor), &map);
        assert_shows(Grid::of_field(&tiles, 67, 40, 1, 67, |tile| &tile.id), &map.transposed());
    });
    assert_eq!(
        Grid::of_field(&tiles[1..], 40, 67, 0, 0, |tile| &tile.light).err(),
        Some(Error::GridTooShort)
    );
    assert_eq!(
        Grid::of_field(&tiles[1..], 40, 67, 0, 0, |tile| &tile.is_floor).err(),
        Some(Error::GridTooShort)
    );
}

/// Safe code can name a "field" that lies outside its struct, or that moves from one to the next.
#[test]
fn a_field_must_be_the_same_place_inside_every_item() {
    let pairs = [[0u8, 1], [1, 0]];
    let refused = Some(Error::BadArgument);
    assert_eq!(Grid::of_field(&pairs, 1, 2, 0, 0, |_| &0u8).err(), refused);
    assert_eq!(Grid::of_field(&pairs[..1], 1, 1, 0, 0, |_| &pairs[1][0]).err(), refused);
    assert_eq!(Grid::of_field(&pairs, 1, 2, 0, 0, |pair| &pair[pair[0] as usize]).err(), refused);
}

#[test]
fn bit_orders() {
    let bytes = [0b0000_0011, 0b0100_0001];
    assert_shows(Grid::from_bits(&bytes, 1, 10, 0, BitOrder::LsbFirst), &Map::parse("..######.#"));
    assert_shows(Grid::from_bits(&bytes, 1, 10, 0, BitOrder::MsbFirst), &Map::parse("######..#."));
}

#[test]
fn answers_match_the_plain_algorithms() {
    let rng = &mut Rng::with_seed(7);
    for _ in 0..200 {
        let map = sample::map(rng, 5000);
        let (bits, start, goal) =
            (sample::moves(rng), sample::cell(rng, &map), sample::cell(rng, &map));
        let (grid, moves) = (map.grid(), Moves::from_bits(bits).unwrap());

        let cells = plain::reachable(&map, bits, &[start]);
        let scratch = &mut map.scratch(size::reachable_scratch);
        let reached = grid.reachable(moves, &[start], scratch).unwrap();
        assert_eq!(
            (reached.count(), Vec::from_iter(reached.cells())),
            (cells.len(), cells.clone())
        );
        for row in 0..=grid.rows() {
            for cell in (0..=grid.cols()).map(|col| Cell::new(row, col)) {
                assert_eq!(reached.contains(cell), cells.binary_search(&cell).is_ok());
            }
        }
        assert!(!reached.contains(Cell::new(u32::MAX, u32::MAX)));

        let both_ways = moves | moves.reversed();
        let regions = Vec::from_iter(
            grid.regions(both_ways, &mut map.scratch(size::regions_scratch)).unwrap(),
        );
        assert_eq!(regions, plain::regions(&map, both_ways.bits()).1);

        let scratch = &mut map.scratch(size::search_scratch);
        let route = grid.shortest_path(moves, start, goal, scratch).unwrap();
        let (len, is_empty, mut cells) = (route.len(), route.is_empty(), route.into_iter());
        let route = Vec::from_iter((0..len).map(|taken| {
            assert_eq!(cells.len(), len - taken);
            cells.next().unwrap()
        }));
        assert_eq!((cells.len(), cells.next(), is_empty), (0, None, len == 0));
        plain::assert_shortest_route(&map, bits, start, goal, &route);

        let mut steps = vec![0u16; map.open.len()];
        grid.distances(moves, &[start], u32::MAX, scratch, &mut steps).unwrap();
        let walk =
            std::iter::successors(Some(goal), |&cell| grid.next_step(moves, &steps, cell).unwrap());
        let mut walk = Vec::from_iter(walk.take(len + 2));
        walk.reverse();
        if len == 0 {
            assert_eq!(walk, [goal]);
        } else {
            plain::assert_shortest_route(&map, bits, start, goal, &walk);
        }
    }
}

/// A route is retraced from its goal, where a step that the set lacks can look like a way back.
#[test]
fn routes_take_only_the_straight_steps_allowed() {
    let rng = &mut Rng::with_seed(8);
    for bits in (0..16).flat_map(|bits| [bits; 8]) {
        let (map, moves) = (maps::random(20, 20, 15, rng), Moves::from_bits(bits).unwrap());
        let (start, scratch) = (sample::cell(rng, &map), &mut map.scratch(size::search_scratch));
        for goal in plain::reachable(&map, bits, &[start]).into_iter().step_by(5) {
            let route = map.grid().shortest_path(moves, start, goal, scratch).unwrap();
            plain::assert_shortest_route(&map, bits, start, goal, &Vec::from_iter(route));
        }
    }
}

#[test]
fn owned_lists_report_the_capacity_needed() {
    let (map, scratch) = (Map::parse("... ##."), &mut scratch(1 << 16));
    let grid = map.grid();
    let too_small = |needed| Some(Error::OutputTooSmall { needed });
    let reached = grid.reachable(Moves::FOUR, &[ORIGIN], scratch).unwrap();
    assert_eq!(reached.to_vec::<3>().err(), too_small(4));
    assert_eq!(reached.write_mask(&mut [0]).err(), too_small(2));
    let cells = reached.to_vec::<4>().unwrap();
    assert_eq!(
        grid.shortest_path(Moves::FOUR, ORIGIN, map.last_cell(), scratch)
            .unwrap()
            .to_vec::<3>()
            .err(),
        too_small(4)
    );
    assert_eq!(
        grid.shortest_path(Moves::FOUR, ORIGIN, map.last_cell(), scratch).unwrap().to_vec::<4>(),
        Ok(cells)
    );
    assert_eq!(grid.label_regions(Moves::FOUR, scratch, &mut [0u16; 5]).err(), too_small(6));
    assert_eq!(grid.distances(Moves::FOUR, &[], 1, scratch, &mut [0u8; 5]).err(), too_small(6));
}

#[test]
fn move_sets() {
    for bits in (0..0x1100).chain([1 << 16, 1 << 31, u32::MAX]) {
        let (moves, is_valid) = (Moves::from_bits(bits), bits < 0x1000 && bits & 0x300 != 0x300);
        let expected =
            if is_valid { Ok((bits, plain::reversed(bits))) } else { Err(Error::BadArgument) };
        assert_eq!(moves.map(|moves| (moves.bits(), moves.reversed().bits())), expected);
    }
    assert_eq!(Moves::FOUR | Moves::FORWARD, Moves::FOUR);
    assert_eq!(Moves::RIGHT_DOWN, Moves::NEXT_COL | Moves::NEXT_ROW);
    assert_eq!(Moves::FORWARD, Moves::RIGHT_DOWN | Moves::PREV_COL);
    assert_eq!(Moves::FOUR, Moves::FORWARD | Moves::PREV_ROW);
    let (either, ignore) =
        (Moves::EIGHT.with_corners(Corners::Either), Moves::EIGHT.with_corners(Corners::Ignore));
    assert_eq!([Moves::EIGHT, either, ignore].map(Moves::bits), [0xff, 0x1ff, 0x2ff]);
    assert_eq!(ignore.with_corners(Corners::Both), Moves::EIGHT);
    assert!(Moves::from_bits((either | ignore).bits()).is_ok());
}

#[test]
fn each_error_has_its_own_message() {
    use Error::*;
    let errors = [
        BadArgument,
        OutOfBounds,
        GridTooShort,
        ScratchTooSmall,
        OutputTooSmall { needed: 1 },
        Overflow,
        TooLarge,
    ];
    let messages = errors.map(|error| Box::<dyn core::error::Error>::from(error).to_string());
    assert_eq!(HashSet::from(messages).len(), errors.len());
    assert!(OutputTooSmall { needed: 407 }.to_string().contains("407"));
}

#[test]
fn the_levels_on_offer_are_those_that_std_detects() {
    let mut levels = Vec::new();
    at_every_level(|| levels.push(CpuLevel::current()));
    let has = |level| levels.contains(&level);
    assert!(has(CpuLevel::Portable));
    if cfg!(feature = "small") {
        return assert_eq!(levels.len(), 1);
    }
    assert_eq!(has(CpuLevel::Sse2), cfg!(target_feature = "sse2"));
    assert_eq!(has(CpuLevel::Neon), cfg!(all(target_arch = "aarch64", target_feature = "neon")));
    #[cfg(target_arch = "x86_64")]
    {
        use std::is_x86_feature_detected as detected;
        assert_eq!(has(CpuLevel::Avx2), detected!("avx2") && detected!("bmi2"));
        assert_eq!(has(CpuLevel::Avx512), detected!("avx512vbmi") && detected!("gfni"));
    }
}

#[test]
fn an_empty_grid_has_no_route_between_any_cells() {
    let grid = Grid::new::<u8>(&[], 0, 0).unwrap();
    for moves in [Moves::FOUR, Moves::EIGHT] {
        let route =
            grid.shortest_path(moves, ORIGIN, Cell::new(u32::MAX, u32::MAX), &mut []).unwrap();
        assert_eq!(route.to_vec::<1>().unwrap().len(), 0);
        assert_eq!(route.into_iter().next(), None);
    }
}
