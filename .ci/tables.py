"""Markdown tables, and their places in the firmware page."""

import re
import sys
from pathlib import Path

PAGE = Path("docs/firmware.md")

Row = list[str | int]


def table(heads: list[str], rows: list[Row]) -> str:
    rule = ["---:" if isinstance(cell, int) else "---" for cell in rows[0]]
    lines = [heads, rule, *([f"{cell:,}" if isinstance(cell, int) else cell for cell in row] for row in rows)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def times(ratio: float) -> str:
    """Rounds down, so that a near miss never reads as a target reached."""
    return f"{int(ratio * 100) / 100:.2f}×"


def write_section(name: str, text: str) -> None:
    """Replaces what stands between `<!-- name -->` and `<!-- /name -->`."""
    place = re.compile(rf"(?<=<!-- {name} -->\n).*(?=<!-- /{name} -->)", re.DOTALL)
    page, count = place.subn(lambda _: f"\n{text}\n", PAGE.read_text())
    if count != 1:
        sys.exit(f"{PAGE} has no place for {name}")
    PAGE.write_text(page)
