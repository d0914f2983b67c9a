//! Chooses the build for the target and, with the `header` feature, writes the C header.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    choose_build();
    #[cfg(feature = "header")]
    write_header();
}

/// `small` is the build for microcontrollers. `vectors` is the other one on a target with SIMD, and
/// `avx` that on x86-64, where wider vectors are chosen at run time.
fn choose_build() {
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let has = |feature: &str| target("FEATURE").split(',').any(|enabled| enabled == feature);
    // Kernel targets leave these features out, as they must not touch vector registers.
    let has_simd = match target("ARCH").as_str() {
        "x86" | "x86_64" => has("sse2"),
        "aarch64" => has("neon") && target("ENDIAN") == "little",
        "wasm32" => has("simd128"),
        _ => false,
    };
    let is_firmware = ["none", "espidf", "nuttx"].contains(&target("OS").as_str()) && !has_simd;
    let small = cfg!(feature = "small") || is_firmware;
    let vectors = has_simd && !small;
    let avx = vectors && target("ARCH") == "x86_64" && target("POINTER_WIDTH") == "64";
    for (name, is_set) in [("small", small), ("vectors", vectors), ("avx", avx)] {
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
