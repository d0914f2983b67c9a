//! Compiles gridpath to the one object file that the Makefile and CMakeLists.txt archive.
//!
//! rustc's own static library also holds its copies of libm and libgcc, which would replace the C
//! program's. Fat LTO leaves all that gridpath needs in one member, and this takes it out.

use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs, str};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: build_object OBJECT TARGET_DIR TARGET CARGO rustc [FLAG...]";

/// These two passes spend flash and registers on loops, and save a Cortex-M next to no time.
const SMALLER_LOOPS: &[&str] =
    &["--", "-Cllvm-args=-disable-lsr", "-Cllvm-args=-disable-machine-licm"];

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let Err(error) = build(&arguments) {
        eprintln!("gridpath: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn build(arguments: &[String]) -> Result<()> {
    let [object_path, target_dir, target, cargo, cargo_arguments @ ..] = arguments else {
        return Err(USAGE.into());
    };
    let bare_metal = target.contains("-none");
    let profile = if bare_metal { "firmware" } else { "archive" };
    let status = Command::new(cargo)
        .args(cargo_arguments)
        .args(["--locked", "--lib", "--crate-type=staticlib"])
        .args(["--features=ffi,panic-handler", "--profile", profile])
        .args(["--target", target, "--target-dir", target_dir])
        .args(if bare_metal { SMALLER_LOOPS } else { &[] })
        .status()
        .map_err(|error| format!("cannot run {cargo}: {error}"))?;
    if !status.success() {
        return Err(format!("cargo could not build for {target}").into());
    }

    let msvc = target.ends_with("-msvc");
    let name = if msvc { "gridpath.lib" } else { "libgridpath.a" };
    let library = fs::read(Path::new(target_dir).join(target).join(profile).join(name))?;
    let [object] = own_members(&library).ok_or("rustc's library is not an ar archive")?[..] else {
        return Err("rustc's library should hold one gridpath object; is LTO turned off?".into());
    };
    // An unchanged object keeps its date, so that nothing is linked again.
    if !fs::read(object_path).is_ok_and(|old| old == object) {
        fs::write(object_path, object)?;
    }
    Ok(())
}

/// The members of an `ar` archive whose names start with "gridpath".
fn own_members(archive: &[u8]) -> Option<Vec<&[u8]>> {
    let mut rest = archive.strip_prefix(b"!<arch>\n")?;
    let mut long_names: &[u8] = &[];
    let mut members = Vec::new();
    while let Some((header, after)) = rest.split_at_checked(60) {
        let size = decimal(&header[48..58])?;
        let body = after.get(..size)?;
        rest = after.get(size.next_multiple_of(2)..)?;
        let (name, contents) = match &header[..16] {
            [b'/', b'/', ..] => {
                long_names = body;
                continue;
            }
            // GNU and Windows keep long names in a table; Apple puts each before its contents.
            [b'/', b'0'..=b'9', ..] => (long_names.get(decimal(&header[1..16])?..)?, body),
            [b'#', b'1', b'/', length @ ..] => body.split_at_checked(decimal(length)?)?,
            name => (name, body),
        };
        if name.starts_with(b"gridpath") {
            members.push(contents);
        }
    }
    Some(members)
}

fn decimal(field: &[u8]) -> Option<usize> {
    str::from_utf8(field).ok()?.trim_end().parse().ok()
}
