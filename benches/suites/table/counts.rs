//! Top counts and path counts, which pass once down the rows.

use gridpath::CpuLevel;

use super::Summary::Worst;
use super::{Level, Row, each, row, thorough};
use crate::harness::Peer::{Native, Yardstick};
use crate::harness::{Call, Runner};

pub fn top(runner: &Runner, seed: u64) -> Vec<Row> {
    let levels = [0, 10, 20, 30, 35].map(|walls| Level::beatable(2000, 500, walls, seed));
    let top = |key, peers| each(runner, key, &levels, thorough(Call::TopCount, peers));
    let sweep = top("top", &[Native("row_sweep")]);
    let scan = top("top-memchr", &[Yardstick("memchr_scan")]);
    let must_reach = Some(if runner.levels[0] == CpuLevel::Avx512 { 40.0 } else { 15.0 });
    let job = "Top count, 2000×500";
    vec![
        Row { must_reach, ..row(job, "branch-free row sweep", Worst, sweep).headline() },
        Row { aim: Some(0.8), ..row(job, "memchr over the grid", Worst, scan).unlisted() },
    ]
}

pub fn paths(runner: &Runner, seed: u64) -> Vec<Row> {
    let level = |(rows, cols, walls)| Level::beatable(rows, cols, walls, seed);
    let tall = [(2000, 500, 0), (2000, 500, 5), (2000, 500, 15)].map(level);
    let square =
        [(34, 34, 0), (34, 34, 15), (64, 64, 25), (100, 100, 30), (256, 256, 15)].map(level);
    let row_dp = &[Native("row_dp")];
    let modular = each(runner, "paths-mod", &tall, thorough(Call::PathsMod, row_dp));
    let narrow =
        each(runner, "paths-64", square.iter().chain(&tall), thorough(Call::Paths, row_dp));
    let exact = each(runner, "paths-exact", &tall, thorough(Call::PathsLimbs, &[Native("gmp_dp")]));
    vec![
        row("Path count, modular, 2000×500", "branch-free row DP", Worst, modular)
            .targets(10.0, 40.0)
            .headline(),
        row("Path count, 64-bit, from 34×34", "saturating row DP", Worst, narrow).targets(2.0, 8.0),
        row("Path count, exact, 2000×500", "row DP on GMP", Worst, exact).targets(6.0, 20.0),
    ]
}
