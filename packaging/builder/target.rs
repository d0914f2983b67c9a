//! What a target's name says about its build.

use std::fs;
use std::path::Path;

use crate::Result;

pub struct Target<'a> {
    /// What `--target` takes: a name that rustc knows, or the path of a custom target's file.
    pub argument: &'a str,
    /// What cargo calls it, in its folders and its settings.
    pub name: &'a str,
    pub is_bare_metal: bool,
    pub has_simd128: bool,
}

impl<'a> Target<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let argument = text.strip_suffix("+simd128").unwrap_or(text);
        let (name, is_bare_metal) = if argument.ends_with(".json") {
            let json =
                fs::read_to_string(argument).map_err(|error| format!("{argument}: {error}"))?;
            let json: String = json.split_whitespace().collect();
            let stem = Path::new(argument).file_stem().and_then(|stem| stem.to_str());
            (
                stem.unwrap_or(argument),
                !json.contains(r#""os":"#) || json.contains(r#""os":"none""#),
            )
        } else {
            (argument, argument.contains("-none"))
        };
        Ok(Self { argument, name, is_bare_metal, has_simd128: argument != text })
    }

    pub fn profile(&self) -> &'static str {
        if self.is_bare_metal { "firmware" } else { "archive" }
    }

    pub fn library_name(&self) -> &'static str {
        if self.name.ends_with("-msvc") { "gridpath.lib" } else { "libgridpath.a" }
    }
}
