"""Tabulates the small jobs' races. As a program, it does so for .ci/wasm-speed."""

import argparse
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from tables import Row, table, times, write_section

JOB_TITLES = {
    "distances-four": "Distances, four ways",
    "distances-eight": "Distances, eight ways",
    "range": "Distances to 5 steps",
    "route-four": "Route, four ways",
    "route-eight": "Route, eight ways",
}


@dataclass
class Race:
    """What one query costs on average, in instructions or in nanoseconds."""

    job: str
    input: str
    side: int
    cost: int
    peer_cost: int

    @property
    def ratio(self) -> float:
        return self.peer_cost / self.cost


def parse_race(line: str) -> Race:
    _, job, input_name, side, cost, peer_cost = line.split()
    return Race(job, input_name, int(side), int(cost), int(peer_cost))


def read_races(target: str) -> list[Race]:
    return [parse_race(line) for line in Path(f"build/{target}/small-jobs.txt").read_text().splitlines()]


def summary_row(title: str, columns: Iterable[list[Race]]) -> Row:
    """The mean and the least ratio of each column, and where the least of them all was."""
    row: Row = [title]
    worsts = []
    for races in columns:
        worsts.append(min(races, key=lambda race: race.ratio))
        row.append(f"{times(geometric_mean(race.ratio for race in races))} ({times(worsts[-1].ratio)})")
    worst = min(worsts, key=lambda race: race.ratio)
    return [*row, f"{worst.side}² {worst.input}"]


def job_rows(titles: dict[str, str], columns: Iterable[list[Race]]) -> list[Row]:
    return [
        summary_row(title, ([race for race in races if race.job == job] for races in columns))
        for job, title in titles.items()
    ]


def summary_rows(columns: Iterable[list[Race]]) -> list[Row]:
    return [*job_rows(JOB_TITLES, columns), summary_row("**All five**", columns)]


def detail_table(columns: dict[str, list[Race]]) -> str:
    def row(races: tuple[Race, ...]) -> Row:
        cells: Row = [races[0].job, races[0].input, races[0].side]
        for race in races:
            cells += [race.cost, race.peer_cost, times(race.ratio)]
        return cells

    heads = [head for name in columns for head in (name, "Plain C", "Ratio")]
    lines = sorted(zip(*columns.values()), key=lambda races: races[0].job)
    return table(["Job", "Input", "Side", *heads], [row(races) for races in lines])


def parse_options(program: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog=program)
    parser.add_argument("--detail", action="store_true")
    exclusive = parser.add_mutually_exclusive_group()
    exclusive.add_argument("--write", action="store_true")
    exclusive.add_argument("--seed", type=int)
    return parser.parse_args()


def main() -> None:
    options = parse_options(".ci/wasm-speed")
    columns = {"With SIMD": read_races("wasm-speed-simd"), "Without": read_races("wasm-speed-scalar")}
    if options.detail:
        print(f"Nanoseconds a query:\n{detail_table(columns)}")
    node = subprocess.check_output(["node", "--version"], text=True).strip()
    cpu = Path("/proc/cpuinfo").read_text().partition("model name")[2].splitlines()[0].strip("\t: ")
    text = table(["Job", *columns, "Worst on"], summary_rows(columns.values()))
    text += f"\nTimed under node {node}, on {cpu}.\n"
    print(text, end="")
    if options.write:
        write_section("wasm", text)


if __name__ == "__main__":
    main()
