//! Steps down distances that were measured on the terrain, among units that block it now.

use fastrand::Rng;
use gridpath::{Cell, Moves};

use crate::ORIGIN;
use crate::support::maps::Map;
use crate::support::{plain, sample};

#[test]
fn a_unit_waits_behind_another() {
    let step = |now: &str, moves, steps: &[u8], from| {
        Map::parse(now).grid().next_step(moves, steps, from).unwrap()
    };
    assert_eq!(step(".#.", Moves::FOUR, &[0, 1, 2], Cell::new(0, 2)), None);
    assert_eq!(step("..#", Moves::FOUR, &[0, 1, 2], Cell::new(0, 2)), Some(Cell::new(0, 1)));
    assert_eq!(step(".# ..", Moves::EIGHT, &[0, 1, 1, 1], Cell::new(1, 1)), None);
    assert_eq!(step(".. .#", Moves::EIGHT, &[0, 1, 1, 1], Cell::new(1, 1)), Some(ORIGIN));
}

#[test]
fn a_step_is_taken_exactly_when_one_is_free() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..300 {
        let terrain = sample::map(rng, 400);
        let (moves, target) = (sample::moves(rng), sample::cell(rng, &terrain));
        let steps = plain::distances(&terrain, moves, &[target]);
        let mut now = terrain.clone();
        now.open.iter_mut().for_each(|open| *open &= rng.u32(..4) != 0);
        for from in (0..steps.len()).map(|index| now.cell(index)) {
            let next = now.grid().next_step(Moves::from_bits(moves).unwrap(), &steps, from);
            let mut vacated = now.clone();
            vacated.open[now.index(from)] = true;
            let free = plain::downhill(&vacated, moves, &steps, from);
            let is_right = next.unwrap().map_or(free.is_empty(), |to| free.contains(&to));
            assert!(is_right, "{next:?} from {from:?} by {moves:#x} on {now:?}");
        }
    }
}
