"""Turns the measurements of .ci/budgets into tables, and holds them to the budgets."""

import argparse
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

STACK_BUDGETS = {"M0": 512, "M4": 512, "the desktop": 8 << 10}
FLASH_BUDGETS = {
    "gp_reachable_top_count": ("top count alone", 3 << 10),
    "one-each": ("top count, a barrier grid, its reachable cells and the 64-bit path count", 10 << 10),
    "core": ("those three jobs in all their forms: nine functions", 10 << 10),
    "everything": ("every function", 24 << 10),
}
ORDINARY_MAP = "25%-walls"
PAGE = Path("docs/firmware.md")


@dataclass
class Run:
    call: str
    map: str
    instructions: int


@dataclass
class Race:
    call: str
    map: str
    side: int
    instructions: int
    peer_instructions: int

    @property
    def ratio(self) -> float:
        return self.peer_instructions / self.instructions


class Core:
    def __init__(self, name: str, target: str) -> None:
        self.name = name
        self.flash: dict[str, int] = {}
        self.stack: dict[str, int] = {}
        self.runs: list[Run] = []
        self.races: list[Race] = []
        for line in Path(f"build/{target}/budgets.txt").read_text().splitlines():
            match line.split():
                case ["flash", program, size]:
                    self.flash[program] = int(size)
                case ["stack", call, size]:
                    self.stack[call] = max(int(size), self.stack.get(call, 0))
                case ["run", call, kind, instructions]:
                    self.runs.append(Run(call, kind, int(instructions)))
                case ["race", call, kind, *numbers]:
                    self.races.append(Race(call, kind, *map(int, numbers)))
                case _:
                    sys.exit(f"{target}: {line}")


def table(heads: list[str], rows: list[list[str | int]]) -> str:
    rule = ["---:" if isinstance(cell, int) else "---" for cell in rows[0]]
    lines = [heads, rule, *([f"{cell:,}" if isinstance(cell, int) else cell for cell in row] for row in rows)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def flash_table(m0: Core, m4: Core) -> str:
    return table(
        ["A program that calls", "M0", "M4", "Budget on M4"],
        [[title, m0.flash[name], m4.flash[name], budget] for name, (title, budget) in FLASH_BUDGETS.items()],
    )


def call_table(core: Core) -> str:
    rows: list[list[str | int]] = []
    for call, stack in core.stack.items():
        runs = [run for run in core.runs if run.call == call]
        ordinary = next(run for run in runs if run.map == ORDINARY_MAP)
        worst = max(runs, key=lambda run: run.instructions)
        rows.append([f"`{call}`", core.flash[call], stack, ordinary.instructions, worst.instructions, worst.map])
    return table(["Call", "Flash", "Stack", "Ordinary", "Worst", "Worst map"], rows)


def race_table(cores: list[Core]) -> str:
    sides = sorted({race.side for race in cores[0].races})
    rows: list[list[str | int]] = []
    for core in cores:
        for call in dict.fromkeys(race.call for race in core.races):
            races = [race for race in core.races if race.call == call]
            groups = [[race for race in races if race.side == side] for side in sides] + [races]
            means = [f"{geometric_mean(race.ratio for race in group):.2f}×" for group in groups]
            worst = min(races, key=lambda race: race.ratio)
            rows.append([f"`{call}`", core.name, *means, f"{worst.ratio:.2f}×, {worst.side}² {worst.map}"])
    return table(["Call", "Core", *(f"{side}²" for side in sides), "All", "Worst"], rows)


def detail_table(m0: Core, m4: Core) -> str:
    def cells(race: Race) -> list[str | int]:
        return [race.instructions, race.peer_instructions, f"{race.ratio:.2f}×"]

    return table(
        ["Call", "Map", "Side", "M0", "BFS", "Ratio", "M4", "BFS", "Ratio"],
        [[a.call, a.map, a.side, *cells(a), *cells(b)] for a, b in zip(m0.races, m4.races)],
    )


def overruns(m0: Core, m4: Core, desktop: Core) -> list[str]:
    spent = [(f"flash on M4 for {title}", m4.flash[name], budget) for name, (title, budget) in FLASH_BUDGETS.items()]
    for core in m0, m4, desktop:
        budget = STACK_BUDGETS[core.name]
        spent += [(f"stack on {core.name} for {call}", size, budget) for call, size in core.stack.items()]
    return [f"over budget: {what} is {size} B, not {budget}" for what, size, budget in spent if size > budget]


def main() -> None:
    parser = argparse.ArgumentParser(prog=".ci/budgets")
    parser.add_argument("--write", action="store_true", help=f"put the tables in {PAGE}")
    parser.add_argument("--detail", action="store_true", help="print the instructions on each map")
    options = parser.parse_args()

    m0, m4, desktop = Core("M0", "cortex-m0"), Core("M4", "cortex-m4"), Core("the desktop", "native")
    tables = {"flash": flash_table(m0, m4), "m0": call_table(m0), "m4": call_table(m4), "bfs": race_table([m0, m4])}
    if options.detail:
        print(detail_table(m0, m4))
    for name, text in tables.items():
        print(f"{name}\n{text}")
        if options.write:
            PAGE.write_text(re.sub(rf"(?<=<!-- {name} -->\n)(\|.*\n)*", text, PAGE.read_text()))
    print(f"The most stack that a call takes on this machine is {max(desktop.stack.values()):,} B.")
    sys.exit("\n".join(overruns(m0, m4, desktop)) or None)


if __name__ == "__main__":
    main()
