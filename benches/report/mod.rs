//! Turns results into Markdown, for the terminal and for the docs.

mod chart;
pub mod growth;
pub mod sweep;
pub mod table;

use std::fs;
use std::process::Command;

use crate::harness::{Outcome, Runner, level_name};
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

/// The mean and the least of the archive's speed over the baseline's, where one was timed.
fn over_baseline<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> String {
    let gains: Vec<f64> = outcomes.into_iter().filter_map(Outcome::gain).collect();
    if gains.is_empty() {
        return String::new();
    }
    let least = gains.iter().copied().fold(f64::INFINITY, f64::min);
    format!("{:.2}× ({least:.2}×)", geometric_mean(gains.into_iter()))
}

fn first_line_of(program: &str, args: &[&str]) -> crate::Result<String> {
    let output = String::from_utf8(Command::new(program).args(args).output()?.stdout)?;
    Ok(output.lines().next().unwrap_or("unknown").into())
}

pub fn setup(runner: &Runner, map_count: usize) -> crate::Result<String> {
    let cpuinfo = fs::read_to_string("/proc/cpuinfo")?;
    let field = |name| {
        let line = cpuinfo.lines().find(|line| line.starts_with(name));
        line.and_then(|line| line.split(": ").nth(1)).unwrap_or("unknown")
    };
    let flags: Vec<String> = std::env::args().skip(1).filter(|flag| flag != "--bench").collect();
    let package = first_line_of(env!("CARGO"), &["pkgid", "pathfinding"])?;
    Ok(format!(
        "- CPU: {} (family {}, model {}), at level {}\n- {}, {}, pathfinding {}\n\
         - {map_count} maps, by `make bench ARGS=\"{}\"`\n",
        field("model name"),
        field("cpu family"),
        field("model\t"),
        level_name(runner.levels[0]),
        first_line_of("rustc", &["--version"])?,
        runner.native.versions(),
        package.rsplit('@').next().unwrap(),
        flags.join(" "),
    ))
}

/// Replaces what stands between `<!-- name -->` and `<!-- /name -->`.
pub fn write_sections(path: &str, sections: &[(&str, String)]) -> crate::Result<()> {
    let mut page = fs::read_to_string(path)?;
    for (name, text) in sections {
        let open = format!("<!-- {name} -->\n");
        let bounds = page.find(&open).zip(page.find(&format!("<!-- /{name} -->")));
        let (begin, end) = bounds.ok_or(format!("{path} has no place for the {name}"))?;
        page.replace_range(begin + open.len()..end, &format!("\n{text}\n"));
    }
    Ok(fs::write(path, page)?)
}
