"""Turns the measurements of .ci/budgets into tables, and holds them to the budgets and to the record."""

import re
import sys
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

from small_jobs import Race, detail_table, job_rows, only_table, parse_options, parse_race, read_races, summary_rows
from tables import Row, table, write_section

# On a grid with walls a call's name ends in WITH_WALLS. It links the same code, so it has no flash of its own.
WITH_WALLS = "-with-walls"

# In bytes. The first pattern found in a call's name gives its budget.
FLASH_BUDGETS = {
    "top_count|top_stream": 4 << 10,
    "count_paths": 6 << 10,
    "reachable_(count|cells|mask)|is_reachable|distances": 10 << 10,
    "": 16 << 10,
}
STACK_BUDGETS = {
    f"distance|shortest_path|nearest|closest_reachable|cells_within|chokepoints|footprint|{WITH_WALLS}": 768,
    "": 512,
}
RELEASE_STACK_BUDGETS = {"": 1 << 10}
DESKTOP_STACK_BUDGETS = {"": 8 << 10}

RECORD = Path(".ci/instructions.txt")
ALLOWED_RISE = 0.03

ORDINARY_MAP = "25%-walls"
# One call for each job. Their other forms and widths cost much the same.
SHOWN_CALLS = [
    "gp_reachable_top_count",
    "gp_count_paths",
    "gp_count_paths_mod",
    "gp_reachable_count",
    "gp_reachable_cells",
    "gp_label_regions_u16",
    "gp_distances_u16",
    "gp_next_step_u16",
    "gp_shortest_path",
    "gp_nearest",
    "gp_closest_reachable",
    "gp_cells_within",
    "gp_chokepoints",
    "gp_grid_from_layers",
    "gp_grid_for_footprint",
    f"gp_reachable_count{WITH_WALLS}",
    f"gp_distances_u16{WITH_WALLS}",
]
MAZE_TITLES = {"maze-contest": "Micromouse flood, contests", "maze-generated": "Micromouse flood, generated"}
FLOOD_TITLES = {"gp_reachable_top_count": "Top count, bits", "gp_reachable_count": "Reachable count, bits"}


class Build:
    """What c-tests/budgets/measure.c found on one build of the library."""

    def __init__(self, path: str) -> None:
        self.flash: dict[str, int] = {}
        self.stack: dict[str, int] = defaultdict(int)
        self.instructions: dict[str, dict[str, int]] = defaultdict(dict)
        self.races: list[Race] = []
        for line in Path(f"build/{path}.txt").read_text().splitlines():
            match line.split():
                case ["flash", call, size]:
                    self.flash[call] = int(size)
                case ["stack", call, size]:
                    self.stack[call] = max(int(size), self.stack[call])
                case ["run", call, map_name, count]:
                    self.instructions[call][map_name] = int(count)
                case ["race", *_]:
                    self.races.append(parse_race(line))
                case _:
                    sys.exit(f"{path}: {line}")


def call_title(call: str) -> str:
    function, suffix, _ = call.partition(WITH_WALLS)
    return f"`{function}`{suffix.replace('-', ' ')}"


def call_table(calls: list[str], m0: Build, m4: Build) -> str:
    def row(call: str) -> Row:
        on_m0, on_m4 = m0.instructions[call], m4.instructions[call]
        function = call.removesuffix(WITH_WALLS)
        sizes = m0.flash[function], m4.flash[function], max(m0.stack[call], m4.stack[call])
        counts = on_m0[ORDINARY_MAP], on_m4[ORDINARY_MAP], max(on_m0.values()), max(on_m4.values())
        return [call_title(call), *sizes, *counts, max(on_m0, key=lambda name: on_m0[name])]

    heads = ["Call", "Flash, M0", "M4", "Stack", "Ordinary, M0", "M4", "Worst, M0", "M4", "Worst map on M0"]
    return table(heads, [row(call) for call in calls])


def stack_table(builds: dict[str, list[Build]]) -> str:
    def row(title: str, group: list[Build]) -> Row:
        size, call = max((size, call) for build in group for call, size in build.stack.items())
        return [title, size, call_title(call)]

    return table(["Build", "Most stack", "In"], [row(title, group) for title, group in builds.items()])


def overruns(what: str, sizes: dict[str, int], budgets: dict[str, int]) -> list[str]:
    def budget(call: str) -> int:
        return next(limit for pattern, limit in budgets.items() if re.search(pattern, call))

    over = [(call, size) for call, size in sizes.items() if size > budget(call)]
    return [f"over budget: {what} for {call} is {size} B, not {budget(call)}" for call, size in over]


def mean_instructions(build: Build, small_jobs: list[Race]) -> dict[str, int]:
    """A geometric mean, so that a slower easy map shows as much as a slower hard one."""
    counts = {call: list(by_map.values()) for call, by_map in build.instructions.items()}
    for race in small_jobs:
        # The contests' mazes are not part of the project.
        if race.job != "maze-contest":
            counts.setdefault(f"{race.job}/{race.input}", []).append(race.cost)
    return {name: round(geometric_mean(values)) for name, values in counts.items()}


def write_record(m0: dict[str, int], m4: dict[str, int]) -> None:
    head = "# Mean instructions on Cortex-M0 and M4. Written by `.ci/budgets --write`.\n"
    RECORD.write_text(head + "".join(f"{name:36}{m0[name]:10}{m4[name]:10}\n" for name in m0))


def rises(m0: dict[str, int], m4: dict[str, int]) -> list[str]:
    record = {name: counts for name, *counts in map(str.split, RECORD.read_text().splitlines()[1:])}
    faults = [f"{RECORD} lacks {name}" for name in m0 if name not in record]
    for name in filter(record.__contains__, m0):
        for core, now, before in zip(("M0", "M4"), (m0[name], m4[name]), map(int, record[name])):
            if now > before * (1 + ALLOWED_RISE):
                faults.append(f"slower: {name} on {core} takes {now:,} instructions, up from {before:,}")
    return [*faults, "If that is intended, run `.ci/budgets --write`."] if faults else []


def main() -> None:
    options = parse_options(".ci/budgets")
    cores = {"M0": "cortex-m0", "M4": "cortex-m4"}
    small = {core: read_races(target) + read_races(target, "mazes") for core, target in cores.items()}
    if options.only:
        print(only_table(options.only, small), end="")
        return
    m0, m4, desktop = Build("cortex-m0/budgets"), Build("cortex-m4/budgets"), Build("native/budgets")
    release = Build("cortex-m0/release")

    if options.detail:
        print(call_table(list(m0.instructions), m0, m4))
        print(detail_table({"M0": m0.races, "M4": m4.races}))
        print(detail_table(small))
    races = summary_rows(small.values()) + job_rows(MAZE_TITLES, small.values())
    races += job_rows(FLOOD_TITLES, [m0.races, m4.races])
    stacks = {"Cortex-M archive": [m0, m4], "Cortex-M0, `cargo build --release`": [release]}
    tables = {
        "calls": call_table(SHOWN_CALLS, m0, m4),
        "stack": stack_table({**stacks, "Desktop archive": [desktop]}),
        "races": table(["Job", *small, "Worst on"], races),
    }
    print(*tables.values(), sep="\n")

    # The record holds the small jobs of the default seed only.
    recorded = small if options.seed is None else {"M0": [], "M4": []}
    means = mean_instructions(m0, recorded["M0"]), mean_instructions(m4, recorded["M4"])
    if options.write:
        write_record(*means)
        for name, text in tables.items():
            write_section(name, text)

    faults = overruns("flash on M4", m4.flash, FLASH_BUDGETS)
    faults += overruns("stack on the desktop", desktop.stack, DESKTOP_STACK_BUDGETS)
    for core, build in ("M0", m0), ("M4", m4):
        faults += overruns(f"stack on {core}", build.stack, STACK_BUDGETS)
    faults += overruns("stack on M0 in a release build", release.stack, RELEASE_STACK_BUDGETS)
    sys.exit("\n".join(faults + rises(*means)) or None)


if __name__ == "__main__":
    main()
