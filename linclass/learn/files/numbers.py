"""Numbers as people write them: decimal commas, grouped thousands, units and missing values."""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from linclass.errors import LinclassError
from linclass.learn.data import Floats
from linclass.learn.files.table import Cell, CellTable, Column

MISSING = frozenset(
    {"", "na", "n/a", "#n/a", "n.a.", "nan", "<na>", "null", "none", "missing", "--", *"?.-–—"}
)

_WORDS = {"true": 1.0, "false": 0.0, "inf": math.inf, "infinity": math.inf, "∞": math.inf}
_MONEY = "$€£¥₹"
_SHAPE = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<money>[{_MONEY}]?) ?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<power>[eE][-+]?\d+)?"
    rf" ?(?P<unit>[{_MONEY}%‰]|°\w?|[^\W\d_]{{1,5}}(?:/[^\W\d_]{{1,3}})?[23]?)?"
)
_FRACTION = re.compile(r"([-+]?\d{1,18}) ?[/⁄] ?(0*[1-9]\d{0,17})")
_DOUBTFUL = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_DECIMALS = {
    ".": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?"),
    ",": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?"),
}
_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "’": "'"})
_NUMBER_START = re.compile(rf"[-+−–(<>≤≥~≈{_MONEY} ]*[.,]?\d")
_DATE_OR_TIME = re.compile(r"\d+([-/.])\w+\1\d+|\d+:\d\d|\d{4}-\w\d|\d\d?[- ][^\W\d]{3,}\.?[- ]\d")


class ParsedCell(NamedTuple):
    """A cell's value under each decimal mark that makes sense of it, and its unit."""

    values: dict[str, float]
    unit: str = ""

    @property
    def certain(self) -> float | None:
        """The value, if it does not depend on the decimal mark."""
        values = set(self.values.values())
        return values.pop() if len(values) == 1 else None


def is_missing(cell: Cell) -> bool:
    return cell.casefold() in MISSING if isinstance(cell, str) else math.isnan(cell)


def parse(cell: Cell) -> ParsedCell | None:
    """Read one cell, or return None if it is no number."""
    if not isinstance(cell, str):
        return None if math.isnan(cell) else ParsedCell(dict.fromkeys(".,", float(cell)))
    # NFKC would run an exponent into its base: 10² is not 102.
    if re.search(r"\d[²³¹⁰-⁻¼-¾]", cell):
        return None
    text = unicodedata.normalize("NFKC", cell).translate(_LOOKALIKES)
    if bracketed := re.fullmatch(r"\((.+)\)|(.*\d)-", text):
        text = f"-{bracketed[1] or bracketed[2]}"
    if (word := _WORDS.get(text.casefold().lstrip("+-"))) is not None:
        return ParsedCell(dict.fromkeys(".,", -word if text.startswith("-") else word))
    if fraction := _FRACTION.fullmatch(text):
        return ParsedCell(dict.fromkeys(".,", int(fraction[1]) / int(fraction[2])))
    if not (shape := _SHAPE.fullmatch(text)) or (shape["sign"] and shape["late_sign"]):
        return None
    sign, digits, power = shape["sign"] + shape["late_sign"], shape["digits"], shape["power"] or ""
    values = {
        mark: float(sign + re.sub(rf"[^\d{mark}]", "", digits).replace(",", ".") + power)
        for mark, form in _DECIMALS.items()
        if form.fullmatch(digits)
    }
    if power and len(values) == 2:  # Nobody groups thousands before an exponent.
        values = {mark: value for mark, value in values.items() if mark in digits} or values
    return ParsedCell(values, shape["money"] + (shape["unit"] or "")) if values else None


def looks_numeric(cell: Cell) -> bool:
    """Say whether a cell was meant for a number, even if it is mistyped."""
    if not isinstance(cell, str):
        return not math.isnan(cell)
    if _DATE_OR_TIME.match(cell) and parse(cell) is None:
        return False
    return bool(_NUMBER_START.match(cell)) or cell.casefold().lstrip("+-−") in _WORDS


def is_word(cell: Cell) -> bool:
    return not is_missing(cell) and not looks_numeric(cell)


def mostly_numbers(cells: Column) -> bool:
    """Say whether at least half of the values in a column were meant for numbers."""
    if isinstance(cells, np.ndarray):
        return not np.isnan(cells).all()
    counts = {cell: count for cell, count in Counter(cells).items() if not is_missing(cell)}
    numbers = sum(count for cell, count in counts.items() if looks_numeric(cell))
    return numbers > 0 and 2 * numbers >= sum(counts.values())


@dataclass
class ParsedColumn:
    """A column's values, NaN where there is none yet, and the rows that need a closer look."""

    values: Floats
    marks: set[str] = field(default_factory=set)
    doubtful: dict[int, ParsedCell] = field(default_factory=dict)
    text: list[int] = field(default_factory=list)
    units: dict[int, str] = field(default_factory=dict)

    def under(self, mark: str) -> Floats:
        """Return the values, with this decimal mark wherever there is doubt."""
        values = self.values.copy()
        values[list(self.doubtful)] = [number.values[mark] for number in self.doubtful.values()]
        return values


def read_column(cells: Column) -> ParsedColumn:
    return _read_plain(cells) or _read_closely(cells)


def _read_plain(cells: Column) -> ParsedColumn | None:
    """Read at once a column of bare numbers that has one decimal mark, and leaves no doubt."""
    if isinstance(cells, np.ndarray):
        return ParsedColumn(cells)
    texts = [cell for cell in cells if isinstance(cell, str)]
    joined = "".join(texts)
    marks = {mark for mark in ".," if mark in joined}
    marked = (text for text in texts if "." in text or "," in text)
    if "_" in joined or len(marks) > 1 or (marks and all(map(_DOUBTFUL.fullmatch, marked))):
        return None
    if "," in marks:
        cells = [cell.replace(",", ".") if isinstance(cell, str) else cell for cell in cells]
    try:
        return ParsedColumn(
            np.array([math.nan if c in ("", "NA") else float(c) for c in cells]), marks
        )
    except ValueError:
        return None


def _read_closely(cells: Column) -> ParsedColumn:
    reading = ParsedColumn(np.full(len(cells), np.nan))
    numbers = {cell: parse(cell) for cell in set(cells)}
    for row, cell in enumerate(cells):
        if (number := numbers.get(cell)) is None:
            reading.text += [] if is_missing(cell) else [row]
            continue
        reading.units[row] = number.unit
        if (value := number.certain) is None:
            reading.doubtful[row] = number
            continue
        reading.values[row] = value
        if len(number.values) == 1:
            reading.marks.update(number.values)
    return reading


class Numbers:
    """The numbers in a table. Whether 1.234 and 1,234 are decimals is settled by other cells."""

    def __init__(self, table: CellTable) -> None:
        self.table = table
        self._readings: dict[int, ParsedColumn] = {}

    def reading(self, column: int) -> ParsedColumn:
        if column not in self._readings:
            self._readings[column] = read_column(self.table.columns[column])
        return self._readings[column]

    def numeric(self, column: int) -> bool:
        """Say whether a column was meant to hold numbers."""
        reading = self.reading(column)
        if reading.text:
            return mostly_numbers(self.table.columns[column])
        return bool(reading.doubtful) or not np.isnan(reading.values).all()

    def whole(self, column: int) -> Floats | None:
        """Return the values that a column has, if all are whole numbers."""
        values = self.reading(column).values
        values = values[np.isfinite(values)]
        return values if values.size and (values == values.round()).all() else None

    def values(self, column: int, used: np.ndarray) -> Floats:
        """Return a column's values, NaN where missing. A fault in a `used` row is an error."""
        reading = self.reading(column)
        self._refuse_text(column, [row for row in reading.text if used[row]])
        self._refuse_mixed_units(column, {r: u for r, u in reading.units.items() if used[r]})
        values = reading.values.copy()
        for row, number in reading.doubtful.items():
            if used[row]:
                values[row] = number.values[self._mark(row, column)]
        for row in np.flatnonzero(np.isinf(values) & used).tolist():
            raise LinclassError(
                f"{self.table.place(row, column)}, which is infinite.",
                "Put a finite number there, or empty the cell to skip the row.",
            )
        return values

    @cached_property
    def _table_marks(self) -> set[str]:
        columns = filter(self.numeric, range(len(self.table.columns)))
        return {mark for column in columns for mark in self.reading(column).marks}

    def _mark(self, row: int, column: int) -> str:
        reading = self.reading(column)
        if len(marks := reading.marks or self._table_marks) == 1:
            return next(iter(marks))
        if not marks and self.table.plain_points and "." in str(self.table.columns[column][row]):
            return "."
        small, large = sorted(reading.doubtful[row].values.values(), key=abs)
        raise LinclassError(
            f"{self.table.place(row, column)}, which could be {small:g} or {large:g}.",
            "Remove any thousands separators. If it is a decimal, add a 0 at the end of it.",
        )

    def _refuse_text(self, column: int, rows: list[int]) -> None:
        if not rows:
            return
        place = self.table.place(rows[0], column)
        if not self.numeric(column):
            raise LinclassError(
                f"{place}, which is text.", "Choose a column of numbers.", "features"
            )
        more = f" (the first of {len(rows):,} such rows)" if len(rows) > 1 else ""
        raise LinclassError(
            f"{place}, which is not a number{more}.",
            "Correct it, empty the cell to skip the row, or choose other columns with --features.",
        )

    def _refuse_mixed_units(self, column: int, units: dict[int, str]) -> None:
        counts = Counter(units.values())
        if len(counts) > 1:
            usual = max(counts, key=lambda unit: (counts[unit], not unit))
            row = next(row for row, unit in units.items() if unit != usual)
            others = f"are in '{usual}'" if usual else "are plain numbers"
            raise LinclassError(
                f"{self.table.place(row, column)}, but other values there {others}.",
                "Write the whole column in one way.",
            )
