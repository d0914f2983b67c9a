//! Every call against the plain algorithm, varying the size, the layout and the moves in turn.

use std::cell::LazyCell;

use fastrand::Rng;
use gridpath::{Corners, Moves};

use super::levels::Level;
use super::shapes;
use crate::harness::{Call, Case, Layout, Mode, Outcome, Runner, every_call};
use crate::support::maps::{self, Map};

/// The cases that share one size, layout or move set.
pub struct Group {
    pub name: String,
    pub outcomes: Vec<(Call, Outcome)>,
}

/// A layout, a move set and a name for the pair.
type Variant = (&'static str, Layout, Moves);

const BYTES: Variant = ("bytes", Layout::Bytes, Moves::FOUR);

fn variants() -> [Variant; 13] {
    let layout = |name, layout| (name, layout, Moves::FOUR);
    let moves = |name, moves| (name, Layout::Bytes, moves);
    [
        layout("bits-lsb", Layout::BitsLsb),
        layout("bits-msb", Layout::BitsMsb),
        layout("ids16", Layout::Ids16),
        layout("ids32", Layout::Ids32),
        layout("field", Layout::Field),
        layout("by-column", Layout::ByColumn),
        layout("thin-walls", Layout::Walled),
        ("thin-walls-eight", Layout::Walled, Moves::EIGHT),
        moves("eight", Moves::EIGHT),
        moves("eight-either", Moves::EIGHT.with_corners(Corners::Either)),
        moves("eight-ignore", Moves::EIGHT.with_corners(Corners::Ignore)),
        moves("forward", Moves::FORWARD),
        moves("right-down", Moves::RIGHT_DOWN),
    ]
}

/// Symmetric sets that few programs use, and that region labels still have to take in their stride.
fn odd_variants() -> [Variant; 9] {
    let (along_rows, along_cols) =
        (Moves::NEXT_COL | Moves::PREV_COL, Moves::NEXT_ROW | Moves::PREV_ROW);
    let one_diagonal = Moves::NEXT_ROW_PREV_COL | Moves::PREV_ROW_NEXT_COL;
    let diagonals = one_diagonal | Moves::NEXT_ROW_NEXT_COL | Moves::PREV_ROW_PREV_COL;
    let slipping = |moves: Moves| moves.with_corners(Corners::Ignore);
    [
        ("no-moves", Moves::NONE),
        ("along-rows", along_rows),
        ("along-cols", along_cols),
        ("diagonals", diagonals),
        ("diagonals-ignore", slipping(diagonals)),
        ("one-diagonal", one_diagonal),
        ("one-diagonal-ignore", slipping(one_diagonal)),
        ("cols-and-one-diagonal", along_cols | one_diagonal),
        ("hex", slipping(Moves::FOUR | one_diagonal)),
    ]
    .map(|(name, moves)| (name, Layout::Bytes, moves))
}

fn applies(call: Call, (_, layout, moves): Variant) -> bool {
    match call {
        Call::FromBarriers => layout == Layout::Bytes && moves == Moves::FOUR,
        _ if call.builds_grid() && layout == Layout::Walled => false,
        _ if !call.takes_moves() => moves == Moves::FOUR,
        _ if call.finds_regions() => moves.is_symmetric(),
        _ => true,
    }
}

/// A closed 24×24 room in the middle of a large square.
fn closed_room(side: usize, seed: u64) -> Level {
    let corner = side / 2 - 12;
    let room = Level::beatable(24, 24, 10, seed);
    let map = Map::from_fn(side, side, |row, col| {
        let is_near = |at| (corner - 1..=corner + 24).contains(&at);
        !(is_near(row) && is_near(col))
            || room.map.is_open(row.wrapping_sub(corner), col.wrapping_sub(corner))
    });
    let inside = corner as u32..corner as u32 + 24;
    Level { map, window: (inside.clone(), inside), ..room }
}

/// A 2000×500 level whose fifth row is all wall, asked about from its first rows.
fn blocked_early(seed: u64) -> Level {
    let mut head = Level::beatable(4, 500, 20, seed);
    let rest = maps::random(1995, 500, 20, &mut Rng::with_seed(seed));
    head.map.open.extend([false; 500].iter().chain(&rest.open));
    head.map.rows = 2000;
    head
}

pub fn run(runner: &Runner, seed: u64) -> Vec<Group> {
    let mut groups: Vec<Group> = vec![];
    let mut add = |group: &str,
                   input: &str,
                   variant: Variant,
                   wanted: &dyn Fn(Call) -> bool,
                   make: &dyn Fn() -> Level| {
        let level = LazyCell::new(make);
        let (variant_name, layout, moves) = variant;
        let run = |call: Call| {
            let case = || Case { layout, moves, ..level.case(call) };
            Some((call, runner.run(format!("{call:?}/{variant_name}/{input}"), case)?))
        };
        let calls = every_call().filter(|&call| applies(call, variant) && wanted(call));
        let outcomes = calls.filter_map(run).collect();
        match groups.last_mut() {
            Some(last) if last.name == group => last.outcomes.extend::<Vec<_>>(outcomes),
            _ => groups.push(Group { name: group.into(), outcomes }),
        }
    };

    let max_side = if runner.mode == Mode::Full { 8192 } else { 512 };
    for side in [8, 32, 128, 512, 2048, 8192].into_iter().filter(|&side| side <= max_side) {
        // An exact count's time grows with the cube of the side, and 16-bit labels run out.
        let fits = |call| {
            side <= 2048 || !matches!(call, Call::PathsLimbs | Call::PathsDecimal | Call::Labels16)
        };
        let name = format!("{side}x{side}");
        add(&name, &name, BYTES, &fits, &|| Level::beatable(side, side, 20, seed));
    }
    for (rows, cols) in [(1, 100_000), (100_000, 1)] {
        let name = format!("{rows}x{cols}");
        add(&name, &name, BYTES, &|_| true, &|| Level::beatable(rows, cols, 0, seed));
    }
    let has_start = |call: Call| !call.finds_regions() && !call.builds_grid();
    add("blocked-early", "blocked-early", BYTES, &has_start, &|| blocked_early(seed));
    let is_local = |call| {
        has_start(call)
            && !matches!(
                call,
                Call::ReachableMask | Call::Distances32 | Call::Distances16 | Call::Distances8
            )
    };
    let side = if runner.mode == Mode::Check { 1024 } else { 4096 };
    add("closed-room", "closed-room", BYTES, &is_local, &|| closed_room(side, seed));

    for variant in variants() {
        for side in [16, 256] {
            add(variant.0, &format!("{side}x{side}"), variant, &|_| true, &|| {
                let mut level = Level::beatable(side, side, 20, seed);
                if variant.1 == Layout::Walled {
                    level.map = shapes::with_thin_walls(&level.map, &mut Rng::with_seed(!seed));
                }
                level
            });
        }
    }
    for variant in odd_variants() {
        for (side, walls) in [(16, 20), (256, 0), (256, 20)] {
            let (input, labels) =
                (format!("{side}x{side}-walls{walls}"), |call| call == Call::Labels32);
            add("odd-moves", &input, variant, &labels, &|| {
                Level::beatable(side, side, walls, seed)
            });
        }
    }
    groups.retain(|group| !group.outcomes.is_empty());
    groups
}
