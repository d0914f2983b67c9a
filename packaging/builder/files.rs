//! Writes files so that an unchanged one keeps its date, and nothing is compiled or linked again.

use std::fs::{self, File};
use std::io::Result;
use std::path::Path;
use std::process;

/// Returns whether it wrote. A build that runs beside this one never sees half a file.
pub fn write_if_changed(path: &Path, contents: &[u8]) -> Result<bool> {
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(false);
    }
    let draft = path.with_extension(format!("{}.draft", process::id()));
    fs::write(&draft, contents)?;
    fs::rename(draft, path)?;
    Ok(true)
}

/// Makes `copy` hold what the file or folder `original` holds, and no other source.
pub fn mirror(original: &Path, copy: &Path) -> Result<()> {
    if !original.is_dir() {
        if write_if_changed(copy, &fs::read(original)?)? {
            let date = original.metadata()?.modified()?;
            File::options().write(true).open(copy)?.set_modified(date)?;
        }
        return Ok(());
    }
    fs::create_dir_all(copy)?;
    for entry in fs::read_dir(copy)? {
        let entry = entry?;
        let (path, is_stale) = (entry.path(), !original.join(entry.file_name()).exists());
        if is_stale && path.is_dir() {
            fs::remove_dir_all(path)?;
        } else if is_stale && is_source(&path) {
            fs::remove_file(path)?;
        }
    }
    for entry in fs::read_dir(original)? {
        let name = entry?.file_name();
        // An editor's lock file is a link to nothing.
        if original.join(&name).exists() {
            mirror(&original.join(&name), &copy.join(&name))?;
        }
    }
    Ok(())
}

fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs")
}
