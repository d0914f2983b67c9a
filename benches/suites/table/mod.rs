//! Each job against its strongest peers, with the ratios it has to reach.
//!
//! To add a row, return it from one of the modules below, or from a new one named in [`run`]. A new
//! peer is a constructor exported from benches/native, which [`Peer::Native`] names.

mod counts;
mod floods;
mod libraries;
mod narrow;
mod robot;
mod sealed;
mod searches;
mod turns;

use super::levels::Level;
use crate::harness::{Call, Case, Effort, Outcome, Peer, Runner};

#[derive(Clone, Copy, PartialEq)]
pub enum Summary {
    Mean,
    Worst,
}

/// Where a row stands beside the benchmark's own output. The README's are in the docs too.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Shown {
    Nowhere,
    InDocs,
    InReadme,
}

pub struct Row {
    pub job: &'static str,
    pub against: &'static str,
    pub summary: Summary,
    pub shown: Shown,
    pub must_reach: Option<f64>,
    pub worst_must_reach: Option<f64>,
    pub aim: Option<f64>,
    /// A sentence to stand under the table.
    pub note: Option<String>,
    pub outcomes: Vec<Outcome>,
}

fn row(job: &'static str, against: &'static str, summary: Summary, outcomes: Vec<Outcome>) -> Row {
    let (must_reach, worst_must_reach, aim, note) = (None, None, None, None);
    Row {
        job,
        against,
        summary,
        shown: Shown::InDocs,
        must_reach,
        worst_must_reach,
        aim,
        note,
        outcomes,
    }
}

impl Row {
    fn targets(self, must_reach: f64, aim: f64) -> Row {
        Row { must_reach: Some(must_reach), aim: Some(aim), ..self }
    }

    fn headline(self) -> Row {
        Row { shown: Shown::InReadme, ..self }
    }

    fn unlisted(self) -> Row {
        Row { shown: Shown::Nowhere, ..self }
    }

    fn at_worst(self, must_reach: f64) -> Row {
        Row { worst_must_reach: Some(must_reach), ..self }
    }
}

const PADDED_BFS: &[Peer] = &[Peer::Native("padded_bfs"), Peer::Native("branch_free_bfs")];

/// Runs `case` on each level, under the name `key/level`.
fn each<'a>(
    runner: &Runner,
    key: &str,
    levels: impl IntoIterator<Item = &'a Level>,
    mut case: impl FnMut(&'a Level) -> Case<'a>,
) -> Vec<Outcome> {
    let run = |level: &'a Level| runner.run(format!("{key}/{}", level.name), || case(level));
    levels.into_iter().filter_map(run).collect()
}

fn thorough<'a>(call: Call, peers: &'a [Peer]) -> impl Fn(&'a Level) -> Case<'a> + Copy {
    move |level| Case { peers, effort: Effort::THOROUGH, ..level.case(call) }
}

pub fn run(runner: &Runner, maps: &[Level], seed: u64) -> Vec<Row> {
    let rows = [
        counts::top(runner, seed),
        counts::paths(runner, seed),
        floods::masks(runner, maps, seed),
        floods::regions(runner, maps),
        searches::four_ways(runner, maps),
        searches::eight_ways(runner, maps),
        narrow::many_starts(runner, maps, seed),
        narrow::shafts(runner, seed),
        narrow::corridors(runner, seed),
        sealed::routes(runner, seed),
        floods::among_walls(runner, maps, seed),
        turns::nearby(runner, maps),
        turns::whole_map(runner, maps),
        robot::grids(runner, seed),
        libraries::familiar(runner, maps),
    ];
    rows.into_iter().flatten().filter(|row| !row.outcomes.is_empty()).collect()
}
