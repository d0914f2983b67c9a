//! How the time for a cell changes with the size of the grid.

use super::markdown;
use crate::harness::{Call, every_call};
use crate::suites::growth::Series;

/// For each call, the input that costs it most at the largest size, and its steepest step on any.
pub fn steepest(all: &[Series]) -> String {
    let Some(first) = all.first() else {
        return String::new();
    };
    let last = |series: &Series| series.points.last().unwrap().1;
    let rise = |series: &Series| {
        series.points.windows(2).map(|pair| pair[1].1 / pair[0].1).fold(0.0, f64::max)
    };
    let line = |call: Call| {
        let most = |measure: &dyn Fn(&Series) -> f64| {
            let series = all.iter().filter(|series| series.call == call);
            series.max_by(|a, b| measure(a).total_cmp(&measure(b)))
        };
        let (dearest, steepest) = (most(&last)?, most(&rise)?);
        let mut line = vec![format!("{call:?}"), dearest.input.clone()];
        line.extend(dearest.points.iter().map(|(_, nanos)| format!("{nanos:.3}")));
        line.push(format!("{:.2}× on {}", rise(steepest), steepest.input));
        Some(line)
    };
    let mut header = vec!["Call".to_string(), "Slowest input".into()];
    header.extend(first.points.iter().map(|(side, _)| format!("ns a cell, {side}²")));
    header.push("Steepest rise in one step".into());
    markdown(&header, every_call().filter_map(line).collect())
}
