//! Real levels as Rust callers write them: constant grids, walls, ranges, layers and stream copies.

use gridpath::{Cell, Error, Grid, Moves, Open, TopStream, Walls, size};

use crate::support::maps::Map;
use crate::{ORIGIN, cells, scratch};

const fn valid(grid: Result<Grid<'static>, Error>) -> Grid<'static> {
    match grid {
        Ok(grid) => grid,
        Err(_) => panic!("a constant grid is refused"),
    }
}

/// A bit for a wall to the east and one for the south, below a flag that plays no part.
static MAZE: Grid = {
    const TILES: [Walls; 4] =
        [Walls::NONE, Walls::NEXT_COL, Walls::NEXT_ROW, Walls::NEXT_COL.union(Walls::NEXT_ROW)];
    let cells = valid(Grid::from_rows(&[[0x81_u8, 0, 0], [0, 0x81, 0]]));
    valid(valid(valid(cells.masked(3)).open_when(Open::Always)).with_walls(&TILES))
};

#[test]
fn a_route_through_a_constant_maze_can_be_walked_twice() {
    let scratch = &mut [std::mem::MaybeUninit::uninit(); size::scratch(2, 3)];
    let route = MAZE.shortest_path(Moves::FOUR, ORIGIN, Cell::new(1, 2), scratch).unwrap();
    let expected = cells([(0, 0), (1, 0), (1, 1), (0, 1), (0, 2), (1, 2)]);
    assert_eq!(Vec::from_iter(&route), expected);
    let mut rest = route.iter();
    rest.nth(1);
    assert_eq!(Vec::from_iter(rest.clone()), expected[2..]);
    assert_eq!((rest.len(), route.len()), (4, 6));
    assert_eq!(format!("{route:?}"), format!("{expected:?}"));
    assert_eq!(Vec::from_iter(route), expected);
}

#[test]
fn a_wall_bars_leaving_by_its_side_and_entering_by_it() {
    for (wall, way, bits) in [
        (Walls::NEXT_COL, Moves::NEXT_COL, 33),
        (Walls::PREV_COL, Moves::PREV_COL, 18),
        (Walls::NEXT_ROW, Moves::NEXT_ROW, 132),
        (Walls::PREV_ROW, Moves::PREV_ROW, 72),
    ] {
        assert_eq!(wall, Walls::no_exit(way) | Walls::no_entry(way.reversed()));
        assert_eq!((wall.bits(), Walls::from_bits(bits)), (bits, wall));
    }
    let more_than_straight = Moves::EIGHT.reversed() | Moves::ENDS_OPEN;
    assert_eq!(Walls::no_exit(more_than_straight).bits(), 0x0f);
    assert_eq!(Walls::no_entry(more_than_straight).bits(), 0xf0);
    assert_eq!(Walls::default(), Walls::NONE);
}

#[test]
fn a_range_is_signed_when_it_begins_below_zero() {
    let costs = Grid::from_rows(&[[-128_i8, -2, -1, 0, 50, 51, 127]]).unwrap();
    let shown = |first: i32, last: i32| {
        let grid = costs.open_when(Open::Between(first as u32, last as u32))?;
        Ok(Map::from_fn(1, 7, |_, col| grid.is_open(Cell::new(0, col as u32))))
    };
    assert_eq!(shown(-1, 50), Ok(Map::parse("##...##")));
    assert_eq!(shown(51, 254), Ok(Map::parse("..###..")));
    for (first, last) in [(50, 49), (-1, -2), (0, 256), (-129, 0)] {
        assert_eq!(shown(first, last), Err(Error::BadArgument));
    }
}

#[test]
fn layers_meet_in_storage_of_the_stated_size() {
    let (ground, props, storage) = (Map::parse("..# ..."), Map::parse("... #.."), &mut [0; 2]);
    let layers = [ground.grid(), props.grid()];
    let both = Grid::from_layers(&layers, storage).unwrap();
    let shown = Map::from_fn(2, 3, |row, col| both.is_open(Cell::new(row as u32, col as u32)));
    assert_eq!(shown, Map::parse("..# #.."));
    assert_eq!(
        Grid::from_layers(&layers, &mut [0]).err(),
        Some(Error::OutputTooSmall { needed: 2 })
    );
    assert_eq!(Grid::from_layers(&[layers[0], MAZE], storage).err(), Some(Error::BadArgument));
}

#[test]
fn a_generator_tries_a_row_on_a_copy_of_its_stream() {
    let [own, other] = &mut [(); 2].map(|()| scratch(size::top_count_scratch(9)));
    let mask_of = |stream: &TopStream| {
        let mut mask = [0xff; 2];
        stream.write_mask(&mut mask).map(|()| u16::from_le_bytes(mask))
    };
    let mut stream = TopStream::new(9, 8, own).unwrap();
    assert_eq!(mask_of(&stream), Ok(0));
    assert_eq!(stream.feed(&Map::parse("...#.....").grid()), Ok(5));
    assert_eq!(stream.copy_to(&mut other[1..]).err(), Some(Error::ScratchTooSmall));
    let mut trial = stream.copy_to(other).unwrap();
    assert_eq!(trial.feed(&Map::parse("....#####").grid()), Ok(0));
    assert_eq!((mask_of(&trial), mask_of(&stream)), (Ok(0), Ok(0x1f0)));
    assert_eq!(stream.write_mask(&mut [0]), Err(Error::OutputTooSmall { needed: 2 }));
}
