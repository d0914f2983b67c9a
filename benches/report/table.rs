//! The jobs against their peers, and by CPU level.

use gridpath::CpuLevel;

use super::{OVER_BASELINE, geometric_mean, markdown, over_baseline, times, worst};
use crate::harness::{Outcome, level_name};
use crate::suites::table::{Row, Shown, Summary};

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

    fn titles(&self) -> Vec<String> {
        vec![self.job.into(), self.against.replace('*', "\\*")]
    }

    fn worst_case(&self) -> String {
        let least = worst(&self.outcomes, Outcome::C);
        format!("{} on {}", times(least.ratio(Outcome::C)), least.name.split_once('/').unwrap().1)
    }
}

fn notes(rows: &[Row]) -> String {
    rows.iter().flat_map(|row| &row.note).map(|note| format!("\n{note}\n")).collect()
}

pub fn against_peers(rows: &[Row]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let has_baseline = rows.iter().any(|row| !over_baseline(&row.outcomes).is_empty());
    let target = |target: Option<f64>| target.map_or(String::new(), |ratio| format!("{ratio}×"));
    let line = |row: &Row| {
        let floor = row.worst_must_reach.map_or(String::new(), |ratio| format!("; worst {ratio}×"));
        let mut line = row.titles();
        line.extend([Outcome::C, Outcome::RUST].map(|way| times(row.ratio(way))));
        line.extend(has_baseline.then(|| over_baseline(&row.outcomes)));
        line.extend([
            row.worst_case(),
            target(row.must_reach) + &floor + if row.falls_short() { " (missed)" } else { "" },
            target(row.aim),
        ]);
        line
    };
    let mut header = vec!["Job", "Against", "C", "Rust"];
    header.extend(has_baseline.then_some(OVER_BASELINE));
    header.extend(["Worst case", "Must reach", "Aim"]);
    markdown(&header, rows.iter().map(line).collect()) + &notes(rows)
}

/// Through C and Rust at the best level, and through C at the others that have vectors.
pub fn for_docs(rows: &[Row]) -> String {
    let times_taken = &rows[0].outcomes[0].gridpath;
    let ways =
        || (0..times_taken.len()).filter(|&way| times_taken[way].level != Some(CpuLevel::Portable));
    let line = |row: &Row| {
        let figures = ways().map(|way| times(row.ratio(way)));
        row.titles().into_iter().chain(figures).chain([row.worst_case()]).collect()
    };
    let mut header = vec!["Job", "Against"];
    header.extend(ways().map(|way| times_taken[way].label.as_str()).chain(["Worst case"]));
    let listed = rows.iter().filter(|row| row.shown >= Shown::InDocs);
    markdown(&header, listed.map(line).collect()) + &notes(rows)
}

pub fn for_readme(rows: &[Row], level: CpuLevel) -> String {
    let line = |row: &Row| [row.titles(), vec![times(row.ratio(Outcome::C))]].concat();
    let headlines = rows.iter().filter(|row| row.shown == Shown::InReadme);
    let speed = format!("Speed, with {}", level_name(level));
    markdown(&["Job", "Against", &speed], headlines.map(line).collect())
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
