"""Tabulates the small jobs' races. As a program, it does so for .ci/wasm-speed."""

import argparse
import subprocess
import sys
from collections.abc import Container, Iterable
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
TURN_TITLES = {
    "within-four": "Cells within 6 steps, four ways",
    "within-eight": "Cells within 6 steps, eight ways",
    "nearest-four": "Nearest pickup, four ways",
    "nearest-eight": "Nearest pickup, eight ways",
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


def read_races(target: str, program: str = "small-jobs") -> list[Race]:
    return [parse_race(line) for line in Path(f"build/{target}/{program}.txt").read_text().splitlines()]


def summary_row(title: str, columns: Iterable[list[Race]]) -> Row:
    """The mean and the least ratio of each column, and where the least of them all was."""
    row: Row = [title]
    worsts = []
    for races in columns:
        worsts.append(min(races, key=lambda race: race.ratio))
        row.append(f"{times(geometric_mean(race.ratio for race in races))} ({times(worsts[-1].ratio)})")
    worst = min(worsts, key=lambda race: race.ratio)
    return [*row, f"{worst.side}² {worst.input}"]


def of_jobs(jobs: Container[str], columns: Iterable[list[Race]]) -> list[list[Race]]:
    return [[race for race in races if race.job in jobs] for races in columns]


def job_rows(titles: dict[str, str], columns: Iterable[list[Race]]) -> list[Row]:
    """Leaves out the jobs that were not raced."""
    by_title = {title: of_jobs({job}, columns) for job, title in titles.items()}
    return [summary_row(title, races) for title, races in by_title.items() if all(races)]


def summary_rows(columns: Iterable[list[Race]]) -> list[Row]:
    all_five = summary_row("**All five**", of_jobs(JOB_TITLES, columns))
    return [*job_rows(JOB_TITLES, columns), all_five, *job_rows(TURN_TITLES, columns)]


def detail_table(columns: dict[str, list[Race]]) -> str:
    def row(races: tuple[Race, ...]) -> Row:
        cells: Row = [races[0].job, races[0].input, races[0].side]
        for race in races:
            cells += [race.cost, race.peer_cost, times(race.ratio)]
        return cells

    heads = [head for name in columns for head in (name, "Plain C", "Ratio")]
    lines = sorted(zip(*columns.values()), key=lambda races: races[0].job)
    return table(["Job", "Input", "Side", *heads], [row(races) for races in lines])


def only_table(prefix: str, columns: dict[str, list[Race]]) -> str:
    """Each case of the jobs whose names begin so, and then each job's mean."""
    chosen = {name: [race for race in races if race.job.startswith(prefix)] for name, races in columns.items()}
    jobs = {race.job: race.job for races in chosen.values() for race in races}
    if not jobs:
        sys.exit(f"no job's name begins with {prefix}")
    return f"{detail_table(chosen)}\n{table(['Job', *chosen, 'Worst on'], job_rows(jobs, chosen.values()))}"


def parse_options(program: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog=program)
    parser.add_argument("--detail", action="store_true")
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--only", metavar="JOB")
    options = parser.parse_args()
    if options.write and (options.seed is not None or options.only):
        parser.error("--write needs every job, on the default seed")
    return options


def main() -> None:
    options = parse_options(".ci/wasm-speed")
    columns = {"With SIMD": read_races("wasm-speed-simd"), "Without": read_races("wasm-speed-scalar")}
    if options.only:
        print(f"Nanoseconds a query:\n{only_table(options.only, columns)}", end="")
        return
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
