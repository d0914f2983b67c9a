//! A top count fed in pieces is, after each piece, the top count of the rows so far.

use fastrand::Rng;
use gridpath::{Cell, Error, Grid, TopStream, size};

use crate::support::maps::{self, Map};
use crate::support::{plain, sample};
use crate::{at_every_level, scratch};

fn rows_of(map: &Map, first: usize, end: usize) -> Grid<'_> {
    Grid::new(&map.open[first * map.cols..end * map.cols], (end - first) as u32, map.cols as u32)
        .unwrap()
}

#[test]
fn pieces_of_any_size() {
    let rng = &mut Rng::with_seed(4);
    for _ in 0..150 {
        let map = sample::map(rng, 12_000);
        let start = Cell::new(0, sample::cell(rng, &map).col);
        let mut counts = vec![0; map.rows];
        for cell in plain::reachable(&map, plain::FORWARD, &[start]) {
            counts[cell.row as usize] += 1;
        }
        let scratch = &mut scratch(size::top_count_scratch(map.cols as u32));
        at_every_level(|| {
            let mut stream = TopStream::new(map.cols as u32, start.col, scratch).unwrap();
            let mut fed = 0;
            while fed < map.rows {
                let end = map.rows.min(fed + sample::pick(rng, &[0, 1, 1, 1, 2, 7, 70]));
                let expected = end.checked_sub(1).map_or(0, |last| counts[last]);
                assert_eq!(
                    stream.feed(&rows_of(&map, fed, end)),
                    Ok(expected),
                    "rows {fed}..{end} of {map:?}"
                );
                fed = end;
            }
        });
    }
}

#[test]
fn the_level_may_change_between_pieces() {
    let map = maps::serpentine(41, 700);
    let scratch = &mut scratch(size::top_count_scratch(700));
    let mut stream = TopStream::new(700, 0, scratch).unwrap();
    let mut row = 0;
    for _ in 0..8 {
        at_every_level(|| {
            assert_eq!(
                stream.feed(&rows_of(&map, row, row + 1)),
                Ok(if row % 2 == 0 { 700 } else { 1 })
            );
            row += 1;
        });
    }
}

#[test]
fn a_piece_of_the_wrong_width_is_refused_and_forgotten() {
    let scratch = &mut scratch(size::top_count_scratch(4));
    let mut stream = TopStream::new(4, 1, scratch).unwrap();
    assert_eq!(stream.feed(&Map::parse("..#.").grid()), Ok(2));
    for wrong in ["###", "#####"] {
        assert_eq!(stream.feed(&Map::parse(wrong).grid()), Err(Error::BadArgument));
    }
    assert_eq!(stream.feed(&Map::parse("#...").grid()), Ok(3));
}

#[test]
fn a_stream_that_is_cut_off_stays_so() {
    let scratch = &mut scratch(size::top_count_scratch(3));
    for first in ["#..", "... ###"] {
        let mut stream = TopStream::new(3, 0, scratch).unwrap();
        assert_eq!(stream.feed(&Map::parse(first).grid()), Ok(0));
        assert_eq!(stream.feed(&Map::parse("...").grid()), Ok(0));
    }
}
