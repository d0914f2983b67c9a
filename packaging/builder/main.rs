//! Compiles gridpath to one object file, and an archive of it, for the Makefile and CMakeLists.txt.
//!
//! rustc's own static library also holds its copies of libm and libgcc, which would replace the C
//! program's. Fat LTO leaves all that gridpath needs in one member, and this takes it out.

mod archive;
mod cargo;
mod files;
mod object;
mod target;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use archive::Member;
use cargo::Cargo;
use files::write_if_changed;
use target::Target;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str =
    "usage: builder OBJECT ARCHIVE EXPORTS TARGET[,TARGET] TARGET_DIR CARGO rustc [FLAG...]";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let Err(error) = build(&arguments) {
        eprintln!("gridpath: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn build(arguments: &[String]) -> Result<()> {
    let [object_path, archive_path, exports_path, targets, target_dir, program, flags @ ..] =
        arguments
    else {
        return Err(USAGE.into());
    };
    let cargo = Cargo { program, flags, target_dir: Path::new(target_dir) };
    let (mut objects, mut archives, mut exports) = (Vec::new(), Vec::new(), String::new());
    for name in targets.split(',') {
        let target = Target::new(name)?;
        let mut member = Member::take_from(&fs::read(cargo.build_library(&target)?)?)?;
        if target.is_bare_metal {
            object::drop_stack_note(&mut member.object);
        }
        exports = windows_exports(&member.symbols);
        archives.push(member.to_archive());
        objects.push(member.object);
    }
    write_if_changed(Path::new(object_path), &object::universal(&objects, &objects)?)?;
    write_if_changed(Path::new(archive_path), &object::universal(&objects, &archives)?)?;
    write_if_changed(Path::new(exports_path), exports.as_bytes())?;
    Ok(())
}

/// The module-definition file of a DLL, whose names lack the underscore that 32-bit x86 adds.
fn windows_exports(symbols: &[String]) -> String {
    let names = symbols.iter().map(|symbol| symbol.trim_start_matches('_'));
    let lines = names.filter(|name| name.starts_with("gp_")).map(|name| format!("    {name}\n"));
    format!("EXPORTS\n{}", lines.collect::<String>())
}
