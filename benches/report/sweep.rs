//! The sweep, in full for the terminal and as its losses for the docs.

use super::{OVER_BASELINE, geometric_mean, markdown, over_baseline, times, worst};
use crate::harness::{Outcome, every_call};
use crate::suites::sweep::Group;

/// A call that is done sooner than this loses to the cost of checking its arguments.
const NOTICEABLE_SECONDS: f64 = 1e-6;
const LOSSES_SHOWN: usize = 8;

/// For each group, the mean and the least ratio of each way of calling gridpath.
fn summary<'a>(title: &str, groups: impl Iterator<Item = (String, Vec<&'a Outcome>)>) -> String {
    let mut groups: Vec<_> = groups.filter(|(_, outcomes)| !outcomes.is_empty()).collect();
    let least = |outcomes: &[&Outcome], way| worst(outcomes.iter().copied(), way).ratio(way);
    groups.sort_by(|a, b| least(&a.1, Outcome::C).total_cmp(&least(&b.1, Outcome::C)));
    let ways = &groups[0].1[0].gridpath;
    let mut header = vec![title];
    header.extend(ways.iter().map(|time| time.label.as_str()));
    let has_baseline =
        groups.iter().any(|group| !over_baseline(group.1.iter().copied()).is_empty());
    header.extend(has_baseline.then_some(OVER_BASELINE));
    header.push("Least gain through C, and its time");
    let line = |(name, outcomes): &(String, Vec<&Outcome>)| {
        let mut line = vec![name.clone()];
        line.extend((0..ways.len()).map(|way| {
            let mean = geometric_mean(outcomes.iter().map(|outcome| outcome.ratio(way)));
            format!("{} ({})", times(mean), times(least(outcomes, way)))
        }));
        line.extend(has_baseline.then(|| over_baseline(outcomes.iter().copied())));
        let Outcome { name, gridpath, .. } = worst(outcomes.iter().copied(), Outcome::C);
        line.push(format!("{name}, {} µs", gridpath[Outcome::C].micros()));
        line
    };
    markdown(&header, groups.iter().map(line).collect())
}

pub fn in_full(groups: &[Group]) -> String {
    if groups.is_empty() {
        return String::new();
    }
    let by_call = every_call().map(|call| {
        let cases = groups.iter().flat_map(|group| &group.outcomes).filter(|case| case.0 == call);
        (format!("{call:?}"), cases.map(|case| &case.1).collect())
    });
    let by_group = groups
        .iter()
        .map(|group| (group.name.clone(), group.outcomes.iter().map(|case| &case.1).collect()));
    format!(
        "Geometric means, with the least ratio in brackets. Columns named after CPU levels go \
         through C.\n\n{}\n{}",
        summary("Call", by_call),
        summary("Size, layout or moves", by_group),
    )
}

pub fn losses(groups: &[Group]) -> String {
    let ratio = |outcome: &Outcome| outcome.ratio(Outcome::C);
    let mut cases: Vec<_> = groups.iter().flat_map(|group| &group.outcomes).collect();
    cases.sort_by(|a, b| ratio(&a.1).total_cmp(&ratio(&b.1)));
    let lost: Vec<_> = cases.iter().filter(|case| ratio(&case.1) < 1.0).collect();
    let (mut calls, mut lines) = (vec![], vec![]);
    for (call, outcome) in &lost {
        let ours = &outcome.gridpath[Outcome::C];
        if ours.seconds > NOTICEABLE_SECONDS && !calls.contains(call) && lines.len() < LOSSES_SHOWN
        {
            calls.push(*call);
            lines.push(vec![outcome.name.clone(), times(ratio(outcome)), ours.micros() + " µs"]);
        }
    }
    format!(
        "Through C, the geometric mean of {} cases is {}, and gridpath is the slower in {}.\n\
         These are the worst that take over a microsecond, one for each call:\n\n{}",
        cases.len(),
        times(geometric_mean(cases.iter().map(|case| ratio(&case.1)))),
        lost.len(),
        markdown(&["Call, layout or moves, and input", "Ratio", "gridpath's time"], lines),
    )
}
