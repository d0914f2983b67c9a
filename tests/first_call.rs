//! Threads that all make the process's first call at once, while the CPU level is still unknown.
//! This is a binary of its own so that no other test gets there first.

use std::sync::Barrier;
use std::thread;

use gridpath::{Cell, CpuLevel, Grid, Moves};

const THREADS: u32 = 8;

/// Asks one question of a 99x130 grid whose middle column is a wall but for its first cell.
fn ask(grid: &Grid, question: u32) {
    let scratch = &mut Box::new_uninit_slice(1 << 16);
    let (start, goal) = (Cell::new(0, 0), Cell::new(98, 129));
    match question % 5 {
        0 => assert_eq!(grid.top_count(start, scratch), Ok(129)),
        1 => assert_eq!(
            grid.reachable(Moves::FOUR, &[start], scratch).unwrap().count(),
            99 * 129 + 1
        ),
        2 => assert_eq!(grid.count_paths(Cell::new(97, 66), scratch), Ok(64)),
        3 => assert_eq!(grid.region_count(Moves::FOUR, scratch), Ok(1)),
        _ => assert_eq!(grid.shortest_path(Moves::FOUR, start, goal, scratch).unwrap().len(), 228),
    }
}

#[test]
fn threads_share_a_grid_from_the_very_first_call() {
    let cells = Vec::from_iter((0..99 * 130).map(|i| i < 130 || i % 130 != 65));
    let grid = Grid::new(&cells, 99, 130).unwrap();
    let barrier = Barrier::new(THREADS as usize);
    thread::scope(|scope| {
        for id in 0..THREADS {
            let (grid, barrier) = (&grid, &barrier);
            scope.spawn(move || {
                barrier.wait();
                for round in 0..100 {
                    ask(grid, id + round);
                    // Later on, one thread keeps changing the level under the others.
                    if id == 0 && round >= 20 {
                        _ = CpuLevel::ALL[round as usize % CpuLevel::ALL.len()].select();
                    }
                }
            });
        }
    });
}
