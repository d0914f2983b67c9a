//! Routes that do not exist, against gridpath's own quickest way to find that out.

use std::cell::LazyCell;

use fastrand::Rng;
use gridpath::Cell;

use super::Summary::Worst;
use super::{Level, Row, row};
use crate::harness::{Call, Case, Peer, Query, Runner};
use crate::suites::{EIGHT, FOUR};
use crate::support::maps;

/// How far each vault's wall is from its middle: half are a single cell, and half are rooms.
const VAULT_RADII: [u32; 4] = [1, 3, 1, 3];

/// A level with one walled-in cell in each quarter.
struct Vaults {
    level: Level,
    /// To each of those cells, from three cells past its wall.
    near: Vec<Query>,
    /// To each, from the opposite quarter.
    far: Vec<Query>,
}

fn vaults(side: u32, wall_percent: u32, seed: u64) -> Vaults {
    let rng = &mut Rng::with_seed(seed);
    let mut map = maps::random(side as usize, side as usize, wall_percent, rng);
    let mut near = vec![];
    for (quarter, radius) in (0..4).zip(VAULT_RADII) {
        let [row, col] =
            [quarter / 2, quarter % 2].map(|half| half * side / 2 + rng.u32(16..side / 2 - 16));
        // The ground is cleared round the wall too, so that no start is shut in by chance.
        let reach = radius + 3;
        for at_row in row - reach..=row + reach {
            for at_col in col - reach..=col + reach {
                let ring = at_row.abs_diff(row).max(at_col.abs_diff(col));
                map.set(at_row as usize, at_col as usize, ring != radius);
            }
        }
        near.push(Query::new(Cell::new(row, col + reach), Cell::new(row, col)));
    }
    let far = near.iter().zip(near.iter().rev()).map(|(to, from)| Query::new(from.start, to.goal));
    Vaults { level: Level::new("", map, seed), far: far.collect(), near }
}

pub fn routes(runner: &Runner, seed: u64) -> Vec<Row> {
    let (mut goals, mut starts) = (vec![], vec![]);
    for (side, walls) in [(256, 0), (256, 20), (1024, 0), (1024, 20)] {
        let vaults = LazyCell::new(|| vaults(side, walls, seed));
        for (ways, moves) in [FOUR, EIGHT] {
            for span in ["near", "far"] {
                let run = |key, ask: fn(&Query) -> Query| {
                    let name = format!("{key}/{ways}/{span}/{side}x{side}-walls{walls}");
                    runner.run(name, || {
                        let queries = if span == "near" { &vaults.near } else { &vaults.far };
                        Case {
                            queries: queries.iter().map(ask).collect(),
                            moves,
                            peers: &[Peer::Referee("goal_bfs"), Peer::Gridpath(Call::IsReachable)],
                            ..vaults.level.case(Call::ShortestPath)
                        }
                    })
                };
                goals.extend(run("sealed-goal", |&query| query));
                starts.extend(run("sealed-start", |query| Query::new(query.goal, query.start)));
            }
        }
    }
    vec![
        row("Route to a sealed goal, from 256²", "gp_is_reachable", Worst, goals)
            .targets(0.1, 0.33)
            .unlisted(),
        row("Route from a sealed start, from 256²", "gp_is_reachable", Worst, starts).unlisted(),
    ]
}
