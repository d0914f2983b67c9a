//! The jobs against their peers, and by CPU level.

use super::{OVER_BASELINE, geometric_mean, markdown, over_baseline, times, worst};
use crate::harness::{Outcome, level_name};
use crate::suites::table::{Row, Summary};

impl Row {
    pub(super) fn ratio(&self, way: usize) -> f64 {
        match self.summary {
            Summary::Mean => geometric_mean(self.outcomes.iter().map(|outcome| outcome.ratio(way))),
            Summary::Worst => worst(&self.outcomes, way).ratio(way),
        }
    }

    pub(super) fn falls_short(&self) -> bool {
        let least = worst(&self.outcomes, Outcome::C).ratio(Outcome::C);
        self.must_reach.is_some_and(|target| self.ratio(Outcome::C) < target)
            || self.worst_must_reach.is_some_and(|target| least < target)
    }
}

pub fn against_peers(rows: &[Row]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let has_baseline = rows.iter().any(|row| !over_baseline(&row.outcomes).is_empty());
    let target = |target: Option<f64>| target.map_or(String::new(), |ratio| format!("{ratio}×"));
    let line = |row: &Row| {
        let least = worst(&row.outcomes, Outcome::C);
        let input = least.name.split_once('/').unwrap().1;
        let floor = row.worst_must_reach.map_or(String::new(), |ratio| format!("; worst {ratio}×"));
        let mut line = vec![row.job.into(), row.against.replace('*', "\\*")];
        line.extend([Outcome::C, Outcome::RUST].map(|way| times(row.ratio(way))));
        line.extend(has_baseline.then(|| over_baseline(&row.outcomes)));
        line.extend([
            format!("{} on {input}", times(least.ratio(Outcome::C))),
            target(row.must_reach) + &floor + if row.falls_short() { " (missed)" } else { "" },
            target(row.aim),
        ]);
        line
    };
    let mut header = vec!["Job", "Against", "C", "Rust"];
    header.extend(has_baseline.then_some(OVER_BASELINE));
    header.extend(["Worst case", "Must reach", "Aim"]);
    let notes = rows.iter().flat_map(|row| &row.note).map(|note| format!("\n{note}\n"));
    markdown(&header, rows.iter().map(line).collect()) + &notes.collect::<String>()
}

/// The rows that have a ratio to reach, through C at each level that was timed.
pub fn by_level(rows: &[Row]) -> String {
    let rows: Vec<&Row> = rows.iter().filter(|row| row.must_reach.is_some()).collect();
    let Some(times_taken) = rows.first().map(|row| &row.outcomes[0].gridpath) else {
        return String::new();
    };
    let ways = || (0..times_taken.len()).filter(|&way| way != Outcome::RUST);
    let line = |row: &&Row| {
        let figure = |way| match (row.summary, worst(&row.outcomes, way).ratio(way)) {
            (Summary::Mean, least) => format!("{} ({})", times(row.ratio(way)), times(least)),
            (Summary::Worst, least) => times(least),
        };
        [row.job.into()].into_iter().chain(ways().map(figure)).collect()
    };
    let mut header = vec!["Job"];
    header.extend(ways().flat_map(|way| times_taken[way].level.map(level_name)));
    markdown(&header, rows.iter().map(line).collect())
}
