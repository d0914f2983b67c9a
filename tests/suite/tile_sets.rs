//! Sets of tile ids, at every size around those where the lookup changes its method.

use gridpath::{Cell, Element, Grid, Moves, Open, size};

use crate::at_every_level;

/// Every cell is a start and no step is allowed, so the mask is the grid as the kernels read it.
fn check<T: Element + Into<u32>>(ids: &[T], cols: usize, stride: usize, mask: u32, set: &[u8]) {
    let rows = ids.len() / (cols * stride);
    let (height, width) = (rows as u32, cols as u32);
    let all = Vec::from_iter((0..height * width).map(|at| Cell::new(at / width, at % width)));
    let is_in_set = |cell: &Cell| {
        let id = ids[(cell.row as usize * cols + cell.col as usize) * stride].into() & mask;
        set.get(id as usize).is_some_and(|&entry| entry != 0)
    };
    let grid = Grid::strided(ids, height, width, 0, stride).unwrap().masked(mask).unwrap();
    let mut scratch = Box::new_uninit_slice(size::reachable_scratch(height, width));
    for (open, wanted) in [(Open::InSet(set), true), (Open::NotInSet(set), false)] {
        let want = Vec::from_iter(all.iter().copied().filter(|cell| is_in_set(cell) == wanted));
        let grid = grid.open_when(open).unwrap();
        let got = Vec::from_iter(grid.reachable(Moves::NONE, &all, &mut scratch).unwrap().cells());
        assert_eq!(
            got,
            want,
            "{cols} columns, stride {stride}, mask {mask:#x}, set of {}",
            set.len()
        );
    }
}

#[test]
fn ids_are_looked_up_in_sets_of_any_size() {
    at_every_level(|| {
        let mut random = fastrand::Rng::with_seed(7);
        for len in [0, 1, 127, 128, 129, 256, 257, 1000, 1919, 1920, 1921, 2048, 2049, 70_000] {
            let set = Vec::from_iter((0..len).map(|_| random.u8(..) & random.u8(..) & 0x81));
            for (cols, stride) in [(9, 1), (31, 1), (32, 1), (100, 1), (20, 3), (70, 2)] {
                // Large ids share their low bits with small ones, which a careless narrowing confuses.
                let ids = Vec::from_iter((0..16 * cols * stride).map(|_| {
                    let high_bit = if random.u8(..4) == 0 { 1 << random.u32(8..32) } else { 0 };
                    random.u32(..len + 200) | high_bit
                }));
                for mask in [u32::MAX, 0x0FFF_FFFF, 0x3FD] {
                    check(&ids, cols, stride, mask, &set);
                    check(
                        &Vec::from_iter(ids.iter().map(|&id| id as u16)),
                        cols,
                        stride,
                        mask,
                        &set,
                    );
                    check(
                        &Vec::from_iter(ids.iter().map(|&id| id as u8)),
                        cols,
                        stride,
                        mask,
                        &set,
                    );
                }
            }
        }
    });
}
