//! Turns results into Markdown, for the terminal and for the docs.

mod chart;

use std::fs;
use std::process::Command;

use crate::harness::{Call, Outcome, Runner, every_call, level_name};
use crate::suites::growth::Series;
use crate::suites::sweep::Group;
use crate::suites::table::{Row, Summary};
pub use chart::chart;

const OVER_BASELINE: &str = "Over baseline (least)";

fn markdown(header: &[impl ToString], mut lines: Vec<Vec<String>>) -> String {
    lines.insert(0, header.iter().map(ToString::to_string).collect());
    let width =
        |column: usize| lines.iter().map(|line| line[column].chars().count()).fold(3, usize::max);
    let widths: Vec<usize> = (0..header.len()).map(width).collect();
    lines.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let mut text = String::new();
    for line in lines {
        for (cell, width) in line.iter().zip(&widths) {
            text += &format!("| {cell:width$} ");
        }
        text += "|\n";
    }
    text
}

/// Rounds down, so that a near miss never reads as a target reached.
fn times(ratio: f64) -> String {
    let decimals = [0.1, 1.0, 100.0].into_iter().filter(|&bound| ratio < bound).count();
    let scale = 10f64.powi(decimals as i32);
    format!("{:.decimals$}×", (ratio * scale).floor() / scale)
}

fn geometric_mean(ratios: impl Iterator<Item = f64>) -> f64 {
    let logs: Vec<f64> = ratios.map(f64::ln).collect();
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}

fn worst<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>, way: usize) -> &'a Outcome {
    outcomes.into_iter().min_by(|a, b| a.ratio(way).total_cmp(&b.ratio(way))).unwrap()
}

impl Row {
    fn ratio(&self, way: usize) -> f64 {
        match self.summary {
            Summary::Mean => geometric_mean(self.outcomes.iter().map(|outcome| outcome.ratio(way))),
            Summary::Worst => worst(&self.outcomes, way).ratio(way),
        }
    }

    fn falls_short(&self) -> bool {
        let least = worst(&self.outcomes, Outcome::C).ratio(Outcome::C);
        self.must_reach.is_some_and(|target| self.ratio(Outcome::C) < target)
            || self.worst_must_reach.is_some_and(|target| least < target)
    }
}

/// The mean and the least of the archive's speed over the baseline's, if one was timed.
fn over_baseline<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> Option<String> {
    let gains: Vec<f64> = outcomes.into_iter().map(Outcome::gain).collect::<Option<_>>()?;
    let least = gains.iter().copied().fold(f64::INFINITY, f64::min);
    Some(format!("{:.2}× ({least:.2}×)", geometric_mean(gains.into_iter())))
}

fn first_line_of(program: &str, args: &[&str]) -> crate::Result<String> {
    let output = String::from_utf8(Command::new(program).args(args).output()?.stdout)?;
    Ok(output.lines().next().unwrap_or("unknown").into())
}

pub fn setup(runner: &Runner) -> crate::Result<String> {
    let cpuinfo = fs::read_to_string("/proc/cpuinfo")?;
    let field = |name| {
        let line = cpuinfo.lines().find(|line| line.starts_with(name));
        line.and_then(|line| line.split(": ").nth(1)).unwrap_or("unknown")
    };
    let package = first_line_of(env!("CARGO"), &["pkgid", "pathfinding"])?;
    Ok(format!(
        "- CPU: {} (family {}, model {}), at level {}\n- {}, {}, pathfinding {}\n",
        field("model name"),
        field("cpu family"),
        field("model\t"),
        level_name(runner.levels[0]),
        first_line_of("rustc", &["--version"])?,
        runner.native.versions(),
        package.rsplit('@').next().unwrap(),
    ))
}

pub fn table(rows: &[Row], map_count: usize) -> String {
    let Some(first) = rows.first().map(|row| &row.outcomes[0]) else {
        return String::new();
    };
    let target = |target: Option<f64>| target.map_or(String::new(), |ratio| format!("{ratio}×"));
    let line = |row: &Row| {
        let least = worst(&row.outcomes, Outcome::C);
        let floor = row.worst_must_reach.map_or(String::new(), |ratio| format!("; worst {ratio}×"));
        let mut line = vec![row.job.into(), row.against.replace('*', "\\*")];
        line.extend((0..first.gridpath.len()).map(|way| times(row.ratio(way))));
        line.extend(over_baseline(&row.outcomes));
        line.extend([
            target(row.must_reach) + &floor + if row.falls_short() { " (missed)" } else { "" },
            target(row.aim),
            format!(
                "{} on {}",
                times(least.ratio(Outcome::C)),
                least.name.split_once('/').unwrap().1
            ),
        ]);
        line
    };
    let mut header = vec!["Job", "Against"];
    header.extend(first.gridpath.iter().map(|time| time.label.as_str()));
    header.extend(first.gain().map(|_| OVER_BASELINE));
    header.extend(["Must reach", "Aim", "Least gain"]);
    let notes: String =
        rows.iter().flat_map(|row| &row.note).map(|note| format!("{note}\n")).collect();
    format!(
        "{}\nThe run used {map_count} maps.\n{notes}",
        markdown(&header, rows.iter().map(line).collect())
    )
}

/// For each group, the mean and the least ratio of each way of calling gridpath.
fn summary<'a>(title: &str, groups: impl Iterator<Item = (String, Vec<&'a Outcome>)>) -> String {
    let mut groups: Vec<_> = groups.filter(|(_, outcomes)| !outcomes.is_empty()).collect();
    let least = |outcomes: &[&Outcome], way| worst(outcomes.iter().copied(), way).ratio(way);
    groups.sort_by(|a, b| least(&a.1, Outcome::C).total_cmp(&least(&b.1, Outcome::C)));
    let ways = &groups[0].1[0].gridpath;
    let mut header = vec![title];
    header.extend(ways.iter().map(|time| time.label.as_str()));
    header.extend(groups[0].1[0].gain().map(|_| OVER_BASELINE));
    header.push("Least gain through C, and its time");
    let line = |(name, outcomes): &(String, Vec<&Outcome>)| {
        let mut line = vec![name.clone()];
        line.extend((0..ways.len()).map(|way| {
            let mean = geometric_mean(outcomes.iter().map(|outcome| outcome.ratio(way)));
            format!("{} ({})", times(mean), times(least(outcomes, way)))
        }));
        line.extend(over_baseline(outcomes.iter().copied()));
        let Outcome { name, gridpath, .. } = worst(outcomes.iter().copied(), Outcome::C);
        line.push(format!("{name}, {} µs", gridpath[Outcome::C].micros()));
        line
    };
    markdown(&header, groups.iter().map(line).collect())
}

pub fn sweep(groups: &[Group]) -> String {
    let cases = || groups.iter().flat_map(|group| &group.outcomes);
    if groups.is_empty() {
        return String::new();
    }
    let by_call = every_call().map(|call| {
        let outcomes = cases().filter(|case| case.0 == call).map(|case| &case.1);
        (format!("{call:?}"), outcomes.collect())
    });
    let by_group = groups
        .iter()
        .map(|group| (group.name.clone(), group.outcomes.iter().map(|case| &case.1).collect()));
    format!(
        "Through C, gridpath is slower than the plain algorithm in {} of {} cases. The tables give \
         geometric means, with the\nleast ratio in brackets, worst first. The columns named after \
         CPU levels go through C.\n\n{}\n{}",
        cases().filter(|case| case.1.ratio(Outcome::C) < 1.0).count(),
        cases().count(),
        summary("Call", by_call),
        summary("Size, layout or moves", by_group),
    )
}

/// For each call, the input that costs it most at the largest size, and its steepest step on any.
pub fn growth(all: &[Series]) -> String {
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
        let mut line = vec![format!("{call:?}"), dearest.input.into()];
        line.extend(dearest.points.iter().map(|(_, nanos)| format!("{nanos:.3}")));
        line.push(format!("{:.2}× on {}", rise(steepest), steepest.input));
        Some(line)
    };
    let mut header = vec!["Call".to_string(), "Slowest input".into()];
    header.extend(first.points.iter().map(|(side, _)| format!("ns a cell, {side}²")));
    header.push("Steepest rise in one step".into());
    markdown(&header, every_call().filter_map(line).collect())
}

/// Replaces what stands between `<!-- name -->` and `<!-- /name -->`.
pub fn write_sections(path: &str, sections: &[(&str, String)]) -> crate::Result<()> {
    let flags: Vec<String> = std::env::args().skip(1).filter(|flag| flag != "--bench").collect();
    let command = format!("Written by `make bench ARGS=\"{}\"`.\n\n", flags.join(" "));
    let mut page = fs::read_to_string(path)?;
    for (name, text) in sections {
        let open = format!("<!-- {name} -->\n");
        let bounds = page.find(&open).zip(page.find(&format!("<!-- /{name} -->")));
        let (begin, end) = bounds.ok_or(format!("{path} has no place for the {name}"))?;
        let source = if *name == "setup" { "" } else { &command };
        page.replace_range(begin + open.len()..end, &format!("\n{text}\n{source}"));
    }
    Ok(fs::write(path, page)?)
}
