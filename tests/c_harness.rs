//! Compiles the C harness, links it with the archive that `make` builds, and runs it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Runs a command that must succeed, and returns what it printed.
fn run(command: &mut Command) -> String {
    let output = command.output().expect("the command starts");
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}\n{printed}{errors}");
    printed
}

fn c_files(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).expect("the folder exists");
    entries
        .map(|entry| entry.expect("the entry is readable").path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "c"))
}

#[test]
fn c_harness_passes() {
    run(&mut Command::new("make"));

    let host = run(Command::new("rustc").args(["--print", "host-tuple"]));
    let harness = Path::new(env!("CARGO_TARGET_TMPDIR")).join("harness");
    let compiler = cc::Build::new()
        .cargo_metadata(false)
        .host(host.trim())
        .target(host.trim())
        .opt_level(2)
        .debug(true)
        .std("c11")
        .warnings_into_errors(true)
        .include("include")
        .get_compiler();
    run(compiler
        .to_command()
        .args(c_files("c-tests/harness").chain(c_files("c-tests/common")))
        .args(["c-tests/boards/hosted.c", "build/libgridpath.a", "-o"])
        .arg(&harness));

    let report = run(&mut Command::new(harness));
    print!("{report}");
    assert!(report.ends_with(" passed, 0 failed\n"));
}
