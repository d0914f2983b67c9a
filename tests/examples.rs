//! Runs the C example, built by make, as a user would.
#![cfg(unix)]

use std::io::Write;
use std::process::{Command, Output};
use std::sync::Once;

const LEVEL: &str = include_str!("../examples/level.txt");
/// Top count, reachable cells and path count, from a plain search and a row sum.
const LEVEL_ANSWERS: [&str; 3] = ["16", "633", "105577505526600"];
const FROM_STDIN: &str = "/dev/stdin 0,0 #";
const WALLS_ARE_ONES: &str = "/dev/stdin 0,0 1";
/// Unbeatable, unless its commas are taken for floor.
const NUMBERS: &str = "0,0,1,0\n1,1,1,1\n0,0,0,1\n";

fn run(args: &str, input: &[u8]) -> Output {
    static BUILD: Once = Once::new();
    BUILD.call_once(|| {
        let make = Command::new("make").arg("build/check_level").output();
        let make = make.expect("make should be installed");
        assert!(make.status.success(), "{}", make.stderr.escape_ascii());
    });
    // Every input here fits in the pipe, so it can be written before the example starts.
    let (stdin, mut pipe) = std::io::pipe().unwrap();
    pipe.write_all(input).unwrap();
    drop(pipe);
    Command::new("build/check_level").args(args.split_whitespace()).stdin(stdin).output().unwrap()
}

fn report(args: &str, input: &str) -> String {
    let output = run(args, input.as_bytes());
    assert!(output.status.success(), "{}", output.stderr.escape_ascii());
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_refused(args: &str, input: impl AsRef<[u8]>, cause: &str) {
    let output = run(args, input.as_ref());
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{cause}");
    assert!(output.stdout.is_empty(), "{cause}");
    assert!(message.contains(cause), "{cause:?} is not in {message:?}");
}

fn value<'a>(report: &'a str, name: &str) -> &'a str {
    let (_, rest) = report.split_once(&format!("\n{name}:")).expect(name);
    rest.split_whitespace().next().unwrap()
}

fn answers(report: &str) -> [&str; 3] {
    ["top count", "reachable cells", "path count"].map(|name| value(report, name))
}

fn picture(report: &str) -> &str {
    report.split_once("\n\n").unwrap().0
}

fn moving_ai_map(height: u32, width: u32) -> String {
    format!("type octile\nheight {height}\nwidth {width}\nmap\n{LEVEL}")
}

#[test]
fn checks_the_shipped_level() {
    let report = report("", "");
    assert_eq!(answers(&report), LEVEL_ANSWERS);
    assert_eq!(picture(&report).matches(['~', 'S']).count(), 633);
    assert_eq!(picture(&report).replace(['~', 'S'], "."), LEVEL.trim_end());
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let clean = report(FROM_STDIN, LEVEL);
    assert_eq!(answers(&clean), LEVEL_ANSWERS);
    for text in [LEVEL, &moving_ai_map(21, 64)] {
        for variant in [
            text.to_owned(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replacen('\n', "\r\n", 7),
            text.replace('\n', " \n"),
            text.trim_end().to_owned(),
            format!("\u{feff}{text}"),
            format!("{text}\n\r\n  \n"),
            text.replace('\n', "\t\n"),
        ] {
            assert_eq!(report(FROM_STDIN, &variant), clean, "{variant:?}");
        }
    }
}

#[test]
fn numbers_are_read_however_they_are_listed() {
    let clean = report(WALLS_ARE_ONES, NUMBERS);
    assert_eq!(picture(&clean), "S~#.\n####\n...#");
    assert_eq!(answers(&clean), ["0", "2", "0"]);
    assert!(clean.contains("3 rows, 4 columns, walls \"1\", open \"0\""));
    let separated =
        [",", ";", " ", "\t", ", ", " ; ", ",\t", "   "].map(|s| NUMBERS.replace(',', s));
    let others = [
        &NUMBERS.replace('\n', ",\n"),
        &NUMBERS.replacen('\n', ",\n", 2),
        &NUMBERS.replace('\n', "\n\n"),
        &NUMBERS.replace('\n', "\n,,,\n"),
        &NUMBERS.replace('1', "1.0"),
        &NUMBERS.replace('1', "01"),
        &NUMBERS.replace('1', "\"1\""),
        "[[0,0,1,0],[1,1,1,1],[0,0,0,1]]",
        "[[0, 0, 1, 0],\n [1, 1, 1, 1],\n [0, 0, 0, 1],\n]",
        "[\n[\n0,\n0,\n1,\n0\n],\n[\n1,\n1,\n1,\n1\n],\n[\n0,\n0,\n0,\n1\n]\n]",
        "[0,0,1,0]\n[1,1,1,1]\n[0,0,0,1]",
        "[[0. 0. 1. 0.]\n [1. 1. 1. 1.]\n [0. 0. 0. 1.]]",
        "grid = [[0,0,1,0],[1,1,1,1],[0,0,0,1]]",
        "int map[3][4] = {\n\t{0,0,1,0},\n\t{1,1,1,1},\n\t{0,0,0,1},\n};",
    ];
    for text in separated.iter().map(String::as_str).chain(others) {
        let saved = format!("\u{feff}\n{text}\n").replace('\n', "\r\n");
        for variant in [text, &saved, &format!("Level 1\n{text}")] {
            assert_eq!(report(WALLS_ARE_ONES, variant), clean, "{variant:?}");
        }
    }
    for above in ["3 4", "4,3", "Level 1,,,", "sep=,"] {
        assert_eq!(report(WALLS_ARE_ONES, &format!("{above}\n{NUMBERS}")), clean, "{above:?}");
    }
}

#[test]
fn a_wall_is_a_whole_number() {
    let tiled = "-1,1,12\n-1,21,2\n-1,-1,-2147483647\n";
    let two_walls = report("/dev/stdin 0,0 1,2", tiled);
    assert_eq!(picture(&two_walls), "S#.\n~~#\n~~~");
    assert!(two_walls.contains("open \"-1,12,21,-2147483647\""));
    assert_eq!(picture(&report("/dev/stdin 0,1 -1", tiled)), "#S~\n#~~\n##~");

    let many: String = (0..300).map(|id| format!("{id},{}\n", id + 1000)).collect();
    let many = report("/dev/stdin 0,0 1299", &format!("Many tiles here\n{many}"));
    assert_eq!(value(&many, "reachable cells"), "599");
    assert!(many.contains(",...\"\n"));
}

#[test]
fn characters_may_be_listed_too() {
    for text in [
        "[['O','X'],['O','O']]",
        "[[\"O\", \"X\"],\n [\"O\", \"O\"]]",
        "O,X\nO,O",
        "O\tX\nO\tO",
        "[[' ','X'],[',',']']]",
    ] {
        assert_eq!(picture(&report("/dev/stdin 0,0 #X", text)), "S#\n~~", "{text:?}");
    }
}

#[test]
fn a_caption_is_not_a_row() {
    let clean = report(FROM_STDIN, LEVEL);
    for above in
        ["Level 1", "; 1", "21 64", "64,21", "21", "# The caves\nBy Ann Other\n", "", "```"]
    {
        assert_eq!(report(FROM_STDIN, &format!("{above}\n{LEVEL}")), clean, "{above:?}");
    }
    assert_eq!(report(FROM_STDIN, &format!("{LEVEL}\nAuthor: Ann\n")), clean);

    let note = run(FROM_STDIN, b"Level 1\n..\n").stderr;
    let note = String::from_utf8(note).unwrap();
    assert!(note.contains(":1: skipped as a caption") && note.contains("\"Level 1\""), "{note}");
}

#[test]
fn a_row_is_not_a_caption_or_a_list() {
    for (text, rows) in [
        ("S.G\n...", "S~~\n~~~"),
        ("OOOO\nXXXX", "S~~~\n####"),
        ("0010\n1111", "S~#.\n####"),
        ("0 0\n0 1", "S~\n~#"),
        (",,,X\n,XX,", "S~~#\n~##."),
        ("[]-X\n[]--", "S~~#\n~~~~"),
    ] {
        assert_eq!(picture(&report("/dev/stdin 0,0 X1", text)), rows, "{text:?}");
    }
    assert_eq!(picture(&report("/dev/stdin 0,0 1 --drawn", "0 1\n1 0")), "S~#\n#~~");
}

#[test]
fn names_what_is_wrong_with_a_list() {
    for (text, cause) in [
        ("0,0,1\n0,1\n", ":2: this row has more or fewer cells"),
        ("1\n0,0\n0,1\n", ":1: the first row: \"1\""),
        ("0,0,1\n0,,1\n", ":2: an empty cell"),
        ("0,0,1\n,0,1\n", ":2: an empty cell"),
        ("0\t\t1\t0\n0\t\t1\t0\n", ":1: an empty cell"),
        ("0,0,1\n0,1x,1\n", ":2: a cell that is not a number"),
        ("#REF!,0,1\n0,1,1\n", ":1: a caption or a faulty row"),
        ("about 0,0,1\n0,1,1\n", ":1: a caption or a faulty row"),
        ("[[true,false]]", ":1: a cell that is not a number"),
        ("[\"0010\",\"1111\"]", ":1: a cell that is not a number"),
        ("[0 1; 1 0]", "two kinds of separator"),
        ("[[0,1],\n[1,0]", "ends before its last bracket"),
        ("[0,1]]", "never opened"),
        ("[[[0,1]]]", "give one layer"),
        ("[[],[]]", "no rows"),
        ("3 4\n0,0,1\n0,1,1\n", "nor the size of the level below it"),
        ("2 2\n0 1\n1 0\n", "a row or the level's size?"),
        ("Level 1\n.......\n", "\"Level 1\""),
        (". . #\n# . .\n", "cells or separators"),
    ] {
        assert_refused(WALLS_ARE_ONES, text, cause);
    }
}

#[test]
fn short_rows_end_in_walls() {
    let report = report("/dev/stdin 0,1 #T", "  T .\n#\n  @ $\n\n");
    assert_eq!(picture(&report), "~S#..\n#####\n.....");
    assert_eq!(answers(&report), ["0", "2", "0"]);
    assert!(report.contains("3 rows, 5 columns, walls \"#T\", open \" $.@\""));
    assert_eq!(value(&report, "short rows filled out with walls"), "1");
}

#[test]
fn trailing_spaces_are_cells_only_where_they_complete_a_rectangle() {
    assert_eq!(answers(&report(FROM_STDIN, "  #\n   \n")), ["3", "5", "2"]);
    assert_eq!(answers(&report(FROM_STDIN, ".  \n.# \n")), ["2", "5", "1"]);

    let strays = " .\n... \n";
    assert_eq!(picture(&report(FROM_STDIN, strays)), "S~#\n~~~");
    let warning = String::from_utf8(run(FROM_STDIN, strays.as_bytes()).stderr).unwrap();
    assert!(warning.contains(":2: trailing spaces are not read as cells"));
}

#[test]
fn counts_paths_past_64_bits() {
    let open = format!("{}\n", ".".repeat(35)).repeat(35);
    let expected = ["35", "1225", "28453041475240576740"];
    assert_eq!(answers(&report(FROM_STDIN, &open)), expected);
}

#[test]
fn a_start_on_a_wall_reaches_nothing() {
    let report = report(FROM_STDIN, "#.\n..\n");
    assert_eq!(picture(&report), "#.\n..");
    assert_eq!(answers(&report), ["0", "0", "0"]);
    assert!(report.contains("a wall, so nothing is reached"));
}

#[test]
fn draws_regions() {
    let report = report("/dev/stdin 0,0 # --regions", ".#..\n.##.\n#.#.\n");
    assert_eq!(picture(&report), "a#bb\na##b\n#c#b");
    assert_eq!(value(&report, "regions"), "3");
    assert!(report.contains("b: size 4, from 0,2 to 2,3"));
}

#[test]
fn draws_a_route_or_says_there_is_none() {
    let level = ".#..#.\n...###\n";
    let found = report("/dev/stdin 0,0 # --route 0,2", level);
    assert_eq!(picture(&found), "S#G~#.\n***###");
    assert_eq!(value(&found, "route steps"), "4");

    let none = report("/dev/stdin 0,0 # --route 0,5", level);
    assert_eq!(picture(&none), "S#~~#G\n~~~###");
    assert!(none.contains("no route"));

    assert_eq!(value(&report("--route 20,63", ""), "route steps"), "83");
}

#[test]
fn names_what_is_wrong_with_a_file() {
    assert_refused(FROM_STDIN, b"\xFF\xFE.\0#\0", "UTF-16");
    assert_refused(FROM_STDIN, b".\0#\0", "UTF-16");
    for (text, cause) in [
        ("...\r\n..\t..\r\n", ":2: a tab"),
        ("..█\n", ":1:3: a multi-byte"),
        ("..\n\x1A", ":2:1: a control character"),
        ("..\n\n..\n", ":2: a blank line"),
        ("\n. ##\n", ":1: a blank line"),
        ("", "no rows"),
        (" \n\n", "no rows"),
        (&moving_ai_map(22, 64), "height 22, but there are 21 rows"),
        (&moving_ai_map(20, 64), "height 20, but there are 21 rows"),
        (&moving_ai_map(21, 63), ":5: the header says width 63"),
        ("type octile\nwidth 1\nheight 1\nmap\n.\n", "four lines"),
        ("title\ntype octile\nheight 1\nwidth 1\nmap\n.", "four lines"),
        ("type octile", "four lines"),
    ] {
        assert_refused(FROM_STDIN, text, cause);
    }
}

#[test]
fn names_what_is_wrong_with_the_arguments() {
    for (args, cause) in [
        ("examples/missing.txt 0,0 #", "examples/missing.txt: "),
        ("examples/level.txt 0,0", "needs a start and wall"),
        ("examples/level.txt 21,0 #", "start 21,0 is outside"),
        ("examples/level.txt -1,0 #", "not a cell"),
        ("examples/level.txt 4294967296,0 #", "not a cell"),
        ("examples/level.txt 0,0 █", "wall characters must be ASCII"),
        ("--route 0,64", "goal 0,64 is outside"),
        ("--route", "needs a goal"),
        ("--regions --route 0,0", "unexpected argument \"--route\""),
    ] {
        assert_refused(args, "", cause);
    }
}
