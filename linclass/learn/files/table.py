"""Named columns of cells, before anything is decided about what they mean."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from linclass.errors import LinclassError
from linclass.learn.data import Floats

MAX_BYTES = 100_000_000
MAX_ROWS = 500_000
MAX_CELLS = 5_000_000

# A float is a number that its source stored as one. Text is stripped, and "" is an empty cell.
Cell = str | float
Column = Sequence[Cell] | Floats
Row = tuple[int, list[Cell]]


@dataclass(frozen=True)
class CellTable:
    """Columns with their headings ("" if there is none), and each row's number in the source.

    `notes` are the numbers of the source's other rows, but for the header. `plain_points` says
    that 1.234 is a decimal unless other numbers in the table show otherwise. In a `matrix`, the
    format itself says that every column but the label is a feature.
    """

    source: str
    headings: Sequence[str]
    columns: Sequence[Column]
    rows: Sequence[int]
    notes: Sequence[int] = ()
    plain_points: bool = True
    matrix: bool = False

    @cached_property
    def columns_by_heading(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for column, heading in enumerate(self.headings):
            found.setdefault(heading, []).append(column)
        return found

    def name(self, column: int) -> str:
        """Return a name that tells a column from the others: by default x and its number."""
        name = self.headings[column] or f"x{column + 1}"
        shared = self.columns_by_heading.get(name, [column]) != [column]
        return f"{name} ({column + 1})" if shared else name

    def title(self, column: int) -> str:
        """Return what a message calls a column."""
        return f"column '{self.name(column)}'" if self.headings[column] else f"column {column + 1}"

    def place(self, row: int, column: int) -> str:
        """Return the opening of a message about one cell."""
        cell = quoted([self.columns[column][row]])
        return f"Row {self.rows[row]} of {self.source} has {cell} in {self.title(column)}"


def extent(cells: Sequence[Cell]) -> int:
    """Count the cells up to the last one that is filled."""
    return next((n for n in range(len(cells), 0, -1) if cells[n - 1] != ""), 0)


def filled(cells: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell != ""]


def spelt(cell: Cell) -> str:
    """Return a cell as one line of text, with no needless '.0'."""
    if isinstance(cell, str):
        return " ".join(unicodedata.normalize("NFC", cell).split())
    return repr(float(cell) + 0.0).removesuffix(".0")


def folded(cell: Cell) -> str:
    """Return a form that ignores case, stray spaces and the way a letter was encoded."""
    return unicodedata.normalize("NFKC", spelt(cell)).casefold()


def quoted(cells: Iterable[Cell], most: int = 6) -> str:
    """List the first few cells for a message, each short and printable."""
    texts = [spelt(cell) for cell in cells]
    shown = [repr(text if len(text) <= 48 else f"{text[:47]}…") for text in texts[:most]]
    return ", ".join(shown + ["…"] * (len(texts) > most))


def empty(source: str) -> LinclassError:
    return LinclassError(f"{source} has no rows of data.", "Give one row for each point.")


def check_size(source: str, rows: int, cells: int) -> None:
    """Refuse a table that is past the limits."""
    for count, limit, unit in ((rows, MAX_ROWS, "rows"), (cells, MAX_CELLS, "cells")):
        if count > limit:
            raise LinclassError(
                f"{source} has too many {unit}: the limit is {limit:,}.",
                "Use a sample of the rows, or only the columns that you need.",
            )
