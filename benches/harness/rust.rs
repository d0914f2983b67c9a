//! The contenders written in Rust: gridpath's own API, and the `pathfinding` crate.

use std::hint::black_box;
use std::mem::MaybeUninit;

use gridpath::{Cell, Error, Grid, TopStream};
use pathfinding::prelude::{astar, bfs_reach};

use super::task::{Contender, MODULUS, Plain, Query, Task, range_lists, view};
use super::{Call, layout};
use crate::support::maps::Map;

pub struct Api<'a> {
    task: &'a Task<'a>,
    /// The grid, and the task's second one.
    grids: [Grid<'a>; 2],
    /// For streaming: each row as a grid.
    rows: Vec<Grid<'a>>,
    scratch: Vec<MaybeUninit<u8>>,
}

fn store<T: Plain>(items: impl IntoIterator<Item = T>, output: &mut [u32]) -> u64 {
    let slots = view(output);
    items.into_iter().fold(0, |count, item| {
        slots[count] = item;
        count + 1
    }) as u64
}

impl<'a> Api<'a> {
    pub fn new(task: &'a Task) -> Api<'a> {
        let grid = task.grid();
        let streamed = if task.call == Call::TopStream { grid.rows() } else { 0 };
        let row = |row| {
            let cells = &task.view.cells[row as usize * task.view.row_stride..];
            layout::band(&task.view, cells, 1).unwrap()
        };
        let second = match task.second.rows {
            0 => grid,
            rows => layout::band(&task.second, task.second_cells(), rows).unwrap(),
        };
        Api {
            task,
            grids: [grid, second],
            rows: (0..streamed).map(row).collect(),
            scratch: task.scratch(),
        }
    }

    fn answer(&mut self, query: &Query, output: &mut [u32]) -> Result<u64, Error> {
        let Query { start, goal, .. } = *query;
        let (task, [grid, second], scratch) = (self.task, &self.grids, &mut self.scratch[..]);
        let (moves, limit, starts) = (task.moves, task.max_steps, task.starts(query));
        Ok(match task.call {
            Call::TopCount => grid.top_count(start, scratch)?.into(),
            Call::TopStream => {
                let mut stream = TopStream::new(grid.cols(), start.col, scratch)?;
                let mut count = 0;
                for row in &self.rows[start.row as usize..] {
                    count = stream.feed(row)?;
                    if count == 0 {
                        break;
                    }
                }
                count.into()
            }
            Call::ReachableCount => grid.reachable(moves, starts, scratch)?.count() as u64,
            Call::ReachableCells => store(grid.reachable(moves, starts, scratch)?.cells(), output),
            Call::ReachableMask => {
                let reached = grid.reachable(moves, starts, scratch)?;
                reached.write_mask(view(output))?;
                reached.count() as u64
            }
            Call::IsReachable => grid.is_reachable(moves, start, goal, scratch)?.into(),
            Call::Paths => match grid.count_paths(start, scratch) {
                Err(Error::Overflow) => u64::MAX,
                count => count?,
            },
            Call::PathsMod => grid.count_paths_mod(start, MODULUS, scratch)?.into(),
            Call::PathsLimbs => {
                let count = grid.count_paths_exact(start, scratch)?;
                output[..count.limbs().len()].copy_from_slice(count.limbs());
                count.limbs().len() as u64
            }
            Call::PathsDecimal => {
                store(grid.count_paths_exact(start, scratch)?.into_decimal().bytes(), output)
            }
            Call::RegionCount => grid.region_count(moves, scratch)?.into(),
            Call::Regions => store(grid.regions(moves, scratch)?, output),
            Call::Labels32 => grid.label_regions(moves, scratch, output)?.into(),
            Call::Labels16 => grid.label_regions(moves, scratch, view::<u16>(output))?.into(),
            Call::Distances32 => {
                grid.distances(moves, starts, limit, scratch, output).map(|()| 0)?
            }
            Call::Distances16 => {
                grid.distances(moves, starts, limit, scratch, view::<u16>(output)).map(|()| 0)?
            }
            Call::Distances8 => {
                grid.distances(moves, starts, limit, scratch, view::<u8>(output)).map(|()| 0)?
            }
            Call::DistanceBetween => grid
                .distance_between(moves, start, goal, limit, scratch)?
                .unwrap_or(u32::MAX)
                .into(),
            Call::NextStep => {
                let next = grid.next_step(moves, &task.steps, goal)?.unwrap_or(goal);
                task.steps[next.row as usize * task.map.cols + next.col as usize].into()
            }
            Call::ShortestPath => store(grid.shortest_path(moves, start, goal, scratch)?, output),
            Call::Nearest => {
                let (cell, steps) = grid.nearest(moves, start, second, limit, scratch)?.unzip();
                store(cell, output);
                steps.unwrap_or(u32::MAX).into()
            }
            Call::Closest => store(grid.closest_reachable(moves, start, goal, scratch)?, output),
            Call::CellsWithin => {
                let ((cells, steps), mut count) = (range_lists(output), 0);
                grid.cells_within(moves, starts, limit, scratch, |cell, level| {
                    (cells[count], steps[count]) = (cell, level);
                    count += 1;
                })?;
                count as u64
            }
            Call::Chokepoints => store(grid.chokepoints(moves, start, goal, scratch)?, output),
            Call::FromBarriers => {
                Grid::from_barriers(grid.rows(), grid.cols(), &task.barriers, view(output))
                    .map(|_| 0)?
            }
            Call::FromLayers => Grid::from_layers(&self.grids, view(output)).map(|_| 0)?,
            Call::ForFootprint => {
                let anchor = Cell::new((second.rows() - 1) / 2, (second.cols() - 1) / 2);
                grid.for_footprint(second, anchor, view(output)).map(|_| 0)?
            }
        })
    }
}

impl Contender for Api<'_> {
    fn run(&mut self, queries: &[Query], output: &mut [u32]) -> u64 {
        queries.iter().fold(0, |_, query| black_box(self.answer(query, output).unwrap()))
    }
}

/// Four-way `ReachableCount` and `ShortestPath`.
pub struct Pathfinding<'a> {
    map: &'a Map,
    call: Call,
}

impl<'a> Pathfinding<'a> {
    pub fn new(task: &Task<'a>) -> Pathfinding<'a> {
        Pathfinding { map: task.map, call: task.call }
    }

    fn answer(&self, Query { start, goal, .. }: Query) -> usize {
        let neighbours = |&Cell { row, col }: &Cell| {
            [(row, col + 1), (row, col.wrapping_sub(1)), (row + 1, col), (row.wrapping_sub(1), col)]
                .into_iter()
                .filter(|&(row, col)| self.map.is_open(row as usize, col as usize))
                .map(|(row, col)| Cell::new(row, col))
        };
        if self.call == Call::ReachableCount {
            return bfs_reach(start, neighbours).count();
        }
        let route = astar(
            &start,
            |cell| neighbours(cell).map(|next| (next, 1)),
            |cell| cell.row.abs_diff(goal.row) + cell.col.abs_diff(goal.col),
            |&cell| cell == goal,
        );
        route.map_or(0, |(cells, _)| cells.len())
    }
}

impl Contender for Pathfinding<'_> {
    fn run(&mut self, queries: &[Query], _: &mut [u32]) -> u64 {
        queries.iter().fold(0, |_, &query| black_box(self.answer(query)) as u64)
    }
}
