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
  --write       puts the results into docs/performance.md and draws its chart";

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
    let (mode, default_suite) = match (args.contains("--check"), args.contains("--quick")) {
        (true, _) => (Mode::Check, "all"),
        (_, true) => (Mode::Quick, "table"),
        _ => (Mode::Full, "table"),
    };
    let write = args.contains("--write");
    let suite: Option<String> = args.opt_value_from_str("--suite")?;
    let suite = suite.as_deref().unwrap_or(default_suite);
    let half: Option<String> = args.opt_value_from_str("--maps")?;
    let seed = args.opt_value_from_str("--seed")?.unwrap_or(1);
    let cpu = args.opt_value_from_fn("--cpu", parse_cpu)?;
    let every_level = args.contains("--levels") || mode == Mode::Check;
    let baseline: Option<PathBuf> = args.opt_value_from_str("--baseline")?;
    let words = args.finish().into_iter();
    let words: Vec<String> = words.map(|word| word.display().to_string()).collect();

    if !["table", "sweep", "growth", "all"].contains(&suite)
        || words.iter().any(|word| word.starts_with("--"))
    {
        return Err(USAGE.into());
    }
    if write && (mode == Mode::Check || !words.is_empty()) {
        return Err("--write needs a timed run of whole suites".into());
    }
    let cpu = cpu.unwrap_or(CpuLevel::current());
    cpu.select().map_err(|_| "this CPU lacks that level")?;
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    let maps = levels::maps(half.as_deref(), seed)?;
    let native = Native::build(baseline.as_deref())?;
    let others = CpuLevel::ALL.iter().rev().copied();
    let others =
        others.filter(|&level| every_level && level != cpu && native.archive.select(level));
    let runner = Runner::new(native, mode, [cpu].into_iter().chain(others).collect(), words);

    let wanted = |name| suite == name || suite == "all";
    let mut sections = vec![("setup", report::setup(&runner)?)];
    if wanted("table") {
        let rows = table::run(&runner, &maps, seed);
        sections.push(("table", report::table(&rows, maps.len())));
        if write {
            std::fs::write("docs/performance.svg", report::chart(&rows))?;
        }
    }
    if wanted("sweep") {
        sections.push(("sweep", report::sweep(&sweep::run(&runner, seed))));
    }
    if wanted("growth") {
        sections.push(("growth", report::growth(&growth::run(&runner, seed))));
    }

    if runner.cases_run() == 0 {
        return Err("no case has such a name".into());
    }
    if mode != Mode::Check {
        sections.iter().for_each(|(_, text)| println!("\n{text}"));
    }
    println!("The answers agree in all {} cases.", runner.cases_run());
    if write {
        report::write_sections("docs/performance.md", &sections)?;
    }
    Ok(())
}

fn main() {
    if let Err(error) = run() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}
