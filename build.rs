//! Names the back ends that the target can have and, with the `header` feature, writes the C header.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    name_back_ends();
    #[cfg(feature = "header")]
    write_header();
}

fn name_back_ends() {
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let has = |feature: &str| target("FEATURE").split(',').any(|enabled| enabled == feature);
    // Kernel targets leave these features out, as they must not touch vector registers.
    let sse2 = has("sse2");
    let avx = sse2 && target("ARCH") == "x86_64" && target("POINTER_WIDTH") == "64";
    let neon = has("neon") && target("ARCH") == "aarch64" && target("ENDIAN") == "little";
    for (name, is_set) in [("sse2", sse2), ("avx", avx), ("neon", neon), ("vectors", sse2 || neon)]
    {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if is_set {
            println!("cargo::rustc-cfg={name}");
        }
    }
}

#[cfg(feature = "header")]
fn write_header() {
    println!("cargo::rerun-if-changed=src/ffi");
    println!("cargo::rerun-if-changed=include/gridpath.h");
    let mut config =
        cbindgen::Config::from_file("src/ffi/cbindgen.toml").expect("cbindgen's configuration");
    config.header = config.header.map(|text| {
        text.replace("@MAJOR@", env!("CARGO_PKG_VERSION_MAJOR"))
            .replace("@MINOR@", env!("CARGO_PKG_VERSION_MINOR"))
            .replace("@PATCH@", env!("CARGO_PKG_VERSION_PATCH"))
    });
    let builder = cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs");
    let mut header = Vec::new();
    builder.generate().expect("the C declarations").write(&mut header);
    let header = with_c89_comments(std::str::from_utf8(&header).expect("UTF-8"));
    if std::fs::read_to_string("include/gridpath.h").ok().as_ref() != Some(&header) {
        std::fs::write("include/gridpath.h", header).expect("a writable include/gridpath.h");
    }
}

/// cbindgen's own C89 style spends three lines on every comment. This rewrites its `//` style, and
/// sets constants and fields out as tables.
#[cfg(feature = "header")]
fn with_c89_comments(header: &str) -> String {
    let (mut lines, mut comment) = (Vec::<String>::new(), Vec::new());
    let mut last_family = None;
    for line in header.lines() {
        if let Some(text) = line.trim_start().strip_prefix("// ") {
            comment.push(text);
            continue;
        }
        let text = std::mem::take(&mut comment).join("\n * ");
        if text.is_empty() {
            lines.push(line.into());
        } else if let Some(constant) = line.strip_prefix("#define GP_") {
            let family = constant.split('_').next();
            if std::mem::replace(&mut last_family, family) == family {
                lines.pop();
            }
            lines.push(format!("{line:37} /* {text} */"));
        } else if line.starts_with(' ') {
            lines.push(format!("{line:24} /* {text} */"));
        } else {
            lines.push(format!("/* {text} */\n{line}"));
        }
    }
    lines.join("\n") + "\n"
}
