"""Numbers, sentences and tables, as the terminal shows them."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

MOST_ROWS = 30
MOST_ITEMS = 12
"""A longer vector, or list of names, is cut short."""


def text(value: Any) -> str:
    """Write a value for a cell. A tuple holds exact numbers, and is written whole."""
    if isinstance(value, tuple):
        return f"({', '.join(map(str, value))})"
    if isinstance(value, np.ndarray):
        return f"({listed(value)})"
    if isinstance(value, float):
        return f"{value + 0.0:.{10 if abs(value) >= 1e4 else 6}g}"
    return "-" if value is None else printable(str(value))


def listed(values: Sequence[Any] | np.ndarray) -> str:
    return ", ".join(map(text, values[:MOST_ITEMS])) + ", ..." * (len(values) > MOST_ITEMS)


def counted(number: int, noun: str, plural: str = "s") -> str:
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def printable(words: str) -> str:
    """Put spaces for any control characters in users' names."""
    return "".join(each if each.isprintable() else " " for each in words)


def show(words: str = "") -> None:
    """Print, even if the terminal lacks some of the characters."""
    encoding = sys.stdout.encoding or "utf-8"
    print(words.encode(encoding, "replace").decode(encoding))


def show_table(rows: Iterable[Sequence[Any]], header: Sequence[str] = ()) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*map(text, header), box=None, pad_edge=False, show_header=bool(header))
    for row in rows:
        table.add_row(*map(text, row))
    console = Console(markup=False, emoji=False, highlight=False, width=100_000)
    with console.capture() as captured:
        console.print(table)
    show("\n".join(line.rstrip() for line in captured.get().splitlines()))


def show_columns(noun: str, columns: dict[str, Any], most: int = MOST_ROWS) -> None:
    """Print columns under their headings. Of over `most` rows, print the first and the last."""
    if not (count := len(next(iter(columns.values())))):
        return
    half = MOST_ROWS // 2
    shown = range(count) if count <= most else [*range(half), None, *range(-half, 0)]
    show()
    rows = [["..." if i is None else column[i] for column in columns.values()] for i in shown]
    show_table(rows, list(columns))
    if count > most:
        show(f"{MOST_ROWS} of {count:,} {noun} are shown. --json gives them all.")
