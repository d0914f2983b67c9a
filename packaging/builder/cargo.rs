//! Has cargo build the crate as a static library.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::files::{mirror, write_if_changed};
use crate::{Result, Target};

const SIMD128: &str = "-Ctarget-feature=+simd128";

pub struct Cargo<'a> {
    pub program: &'a str,
    pub flags: &'a [String],
    pub target_dir: &'a Path,
}

impl Cargo<'_> {
    /// Returns the path of rustc's library.
    pub fn build_library(&self, target: &Target) -> Result<PathBuf> {
        let mut cargo = Command::new(self.program);
        cargo.args(self.flags);
        cargo.args(["--locked", "--lib", "--crate-type=staticlib", "--features=ffi,panic-handler"]);
        cargo.args(["--profile", target.profile(), "--target", target.argument]);
        cargo.arg("--target-dir").arg(self.target_dir);
        cargo.arg("--manifest-path").arg(self.copy_crate()?);
        if target.has_simd128 {
            enable_simd128(&mut cargo, target);
        }
        let status = cargo.status().map_err(|e| format!("cannot run {}: {e}", self.program))?;
        if !status.success() {
            return Err(self.explain_failure(target).into());
        }
        Ok(self.target_dir.join(target.name).join(target.profile()).join(target.library_name()))
    }

    /// Cargo refuses a crate that lies inside a workspace that does not list it, and ignores the
    /// profiles of one that is listed. So it builds a copy that is its own workspace.
    fn copy_crate(&self) -> Result<PathBuf> {
        let copy = self.target_dir.join("gridpath-source");
        fs::create_dir_all(&copy)?;
        for part in ["Cargo.lock", "build.rs", "src"] {
            mirror(Path::new(part), &copy.join(part))?;
        }
        let (manifest, text) = (copy.join("Cargo.toml"), fs::read_to_string("Cargo.toml")?);
        write_if_changed(&manifest, format!("{text}\n[workspace]\n").as_bytes())?;
        Ok(manifest)
    }

    fn explain_failure(&self, target: &Target) -> String {
        let name = target.argument;
        if self.flags.iter().any(|flag| flag.contains("build-std")) || has_core(target) {
            return format!("cargo could not build for {name}");
        }
        format!(
            "Rust has no `core` for {name}. Run `rustup target add {name}`. If rustup has none, \
             use a nightly Rust with rust-src, and put -Zbuild-std=core in CARGO_FLAGS (make) or \
             GRIDPATH_CARGO_FLAGS (CMake). If that is the wrong target, name the right one in \
             TARGET (make) or GRIDPATH_RUST_TARGET (CMake)."
        )
    }
}

fn has_core(target: &Target) -> bool {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let printed = rustc.args(["--print", "target-libdir", "--target", target.argument]).output();
    printed.is_ok_and(|folder| Path::new(String::from_utf8_lossy(&folder.stdout).trim()).is_dir())
}

/// Cargo takes its flags for rustc from one place only, so this adds to each that is in use.
fn enable_simd128(cargo: &mut Command, target: &Target) {
    cargo.arg(format!("--config=target.'{}'.rustflags=['{SIMD128}']", target.name));
    for (variable, separator) in [("RUSTFLAGS", " "), ("CARGO_ENCODED_RUSTFLAGS", "\x1F")] {
        if let Ok(flags) = env::var(variable) {
            let separator = if flags.is_empty() { "" } else { separator };
            cargo.env(variable, format!("{flags}{separator}{SIMD128}"));
        }
    }
}
