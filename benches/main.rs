//! Times gridpath beside its peers and checks that their answers agree. See docs/performance.md.

mod harness;
mod report;
mod suites;
#[allow(dead_code)]
#[path = "../tests/support/mod.rs"]
mod support;

use std::path::PathBuf;

use gridpath::CpuLevel;
use harness::{Mode, Native, Runner};
use suites::{growth, levels, sweep, table};

const USAGE: &str = "\
Usage: make bench ARGS=\"[FLAG]... [WORD]...\"

Runs the cases whose names contain every WORD, such as `mask-large maze`. Commas in a WORD
separate alternatives, as in `top/,paths-`.

  --suite NAME  table (the default), sweep, growth or all
  --maps NAME   all (the default), tune or confirm: the maps under GRIDPATH_MAPS, or one half;
                fresh: generated maps, which are also the default without GRIDPATH_MAPS
  --seed N      varies the starts and the generated maps
  --cpu NAME    portable, sse2, avx2, avx512 or neon, in place of the best level
  --levels      also times each other level that this CPU has, through C
  --baseline A  also times A, another build of libgridpath.a, and gives the speed over its speed
  --quick       fewer rounds, and no huge grids
  --check       only compares answers, briefly, in every suite
  --write       runs every suite and level, and rewrites the figures of docs/performance.md and the README

With CARGO_FLAGS=\"--features small\" beside ARGS, it times the build for microcontrollers.";

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn parse_cpu(name: &str) -> Result<CpuLevel> {
    let mut levels = CpuLevel::ALL.iter().copied();
    let level = levels.find(|level| format!("{level:?}").eq_ignore_ascii_case(name));
    Ok(level.ok_or("no such CPU level")?)
}

fn run() -> Result<()> {
    let mut args = pico_args::Arguments::from_env();
    // Cargo passes this to every benchmark.
    args.contains("--bench");
    if args.contains("--help") {
        println!("{USAGE}");
        return Ok(());
    }
    let mode = match (args.contains("--check"), args.contains("--quick")) {
        (true, _) => Mode::Check,
        (_, true) => Mode::Quick,
        _ => Mode::Full,
    };
    let write = args.contains("--write");
    let everything = write || mode == Mode::Check;
    let suite: Option<String> = args.opt_value_from_str("--suite")?;
    let suite = suite.as_deref().unwrap_or(if everything { "all" } else { "table" });
    let half: Option<String> = args.opt_value_from_str("--maps")?;
    let seed = args.opt_value_from_str("--seed")?.unwrap_or(1);
    let cpu = args.opt_value_from_fn("--cpu", parse_cpu)?;
    let every_level = args.contains("--levels") || everything;
    let baseline: Option<PathBuf> = args.opt_value_from_str("--baseline")?;
    let words = args.finish().into_iter();
    let words: Vec<String> = words.map(|word| word.display().to_string()).collect();

    if !["table", "sweep", "growth", "all"].contains(&suite)
        || words.iter().any(|word| word.starts_with("--"))
    {
        return Err(USAGE.into());
    }
    if write && (mode == Mode::Check || suite != "all" || !words.is_empty() || baseline.is_some()) {
        return Err("--write needs a timed run of every case, with no baseline".into());
    }
    let cpu = cpu.unwrap_or(CpuLevel::current());
    cpu.select().map_err(|_| "this CPU lacks that level")?;
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    let maps = levels::maps(half.as_deref(), seed)?;
    let native = Native::build(baseline.as_deref())?;
    let others = CpuLevel::ALL.iter().rev().copied();
    let others =
        others.filter(|&level| every_level && level != cpu && native.archive.select(level));
    let mut runner = Runner::new(native, mode, [cpu].into_iter().chain(others).collect(), words);

    let wanted = |name| suite == name || suite == "all";
    let rows = if wanted("table") { table::run(&runner, &maps, seed) } else { vec![] };
    if write {
        // Their huge grids would take far longer than all the rest.
        runner.mode = Mode::Quick;
    }
    let groups = if wanted("sweep") { sweep::run(&runner, seed) } else { vec![] };
    let series = if wanted("growth") { growth::run(&runner, seed) } else { vec![] };
    if runner.cases_run() == 0 {
        return Err("no case has such a name".into());
    }

    let setup = report::setup(&runner, maps.len())?;
    let table = report::table::against_peers(&rows);
    let by_level = if every_level { report::table::by_level(&rows) } else { String::new() };
    let growth = report::growth::steepest(&series);
    if mode != Mode::Check {
        let texts = [&setup, &table, &by_level, &report::sweep::in_full(&groups), &growth];
        texts.iter().filter(|text| !text.is_empty()).for_each(|text| print!("\n{text}"));
    }
    println!("The answers agree in all {} cases.", runner.cases_run());
    if write {
        let sections = [
            ("setup", setup),
            ("table", report::table::for_docs(&rows)),
            ("losses", report::sweep::losses(&groups)),
            ("growth", growth),
        ];
        report::write_sections("docs/performance.md", &sections)?;
        report::write_sections("README.md", &[("speed", report::table::for_readme(&rows, cpu))])?;
        std::fs::write("docs/performance.svg", report::chart(&rows))?;
    }
    Ok(())
}

fn main() {
    if let Err(error) = run() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}
