"""Which columns are the label and the features."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from linclass.errors import LinclassError, suggest
from linclass.learn.data import Floats
from linclass.learn.files.numbers import Numbers, is_missing
from linclass.learn.files.table import CellTable, folded, quoted

_ID = re.compile(r"(?i:(.*[\W_])?id|id[\W_].*|unnamed: \d+)|.*[a-z]I[dD]")
_COUNTER = re.compile(
    r"(?i)((row|sample|case|record|obs|serial|s)[\W_]*)?(index|idx|number|num|no|nr|names|#)?\.?"
)
_DATE = re.compile(r"(?i:(?<![^\W_])(dat(e|um|etime)|timestamp|dob))(?![a-z])|[a-z]Date\b")
_EARLIEST_DATE = 10_000  # a spreadsheet's number for a day in 1927
_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]")
_SLASHED = re.compile(r"(\d+)/(\d+)")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", folded(name))


def matches(table: CellTable, wanted: str) -> list[int]:
    """Return the columns that a name or number fits, under the strictest rule that finds any."""
    wanted = wanted.strip()
    width = len(table.headings)
    if wanted and (exact := table.columns_by_heading.get(wanted)):
        return exact
    if wanted.isdecimal():
        return [int(wanted) - 1] if 1 <= float(wanted) <= width else []
    rules: tuple[Callable[[str], bool], ...] = (
        lambda name: folded(name) == folded(wanted) != "",
        lambda name: _letters(name) == _letters(wanted) != "",
        lambda name: _letters(_BRACKETS.sub("", folded(name))) == _letters(wanted) != "",
    )
    found = (
        [column for column, name in enumerate(names) if rule(name)]
        for names in (table.headings, list(map(table.name, range(width))))
        for rule in rules
    )
    return next(filter(None, found), [])


def find_column(table: CellTable, wanted: str) -> int:
    found = matches(table, wanted)
    if len(found) == 1:
        return found[0]
    if found:
        raise LinclassError(
            f"{len(found)} columns of {table.source} are called '{wanted}'.",
            f"Give the number of the one you mean: {' or '.join(str(c + 1) for c in found)}.",
        )
    remedy = f"Give a number from 1 to {len(table.headings)}."
    if not wanted.strip().isdecimal():
        names = [heading for heading in table.headings if heading]
        remedy = suggest(wanted, names) if names else f"Its columns have no names. {remedy}"
    raise LinclassError(f"There is no column '{wanted}' in {table.source}.", remedy)


def label_column(table: CellTable, wanted: str | None) -> int:
    """Return the column that was asked for, or else the last that has a name or a value."""
    if wanted is not None:
        return find_column(table, wanted)
    backwards = range(len(table.columns))[::-1]
    return next((c for c in backwards if table.headings[c] or _is_filled(table, c)), backwards[0])


def _is_filled(table: CellTable, column: int) -> bool:
    return not all(map(is_missing, table.columns[column]))


def rejoin(parts: Sequence[str], known: Callable[[str], object]) -> list[str]:
    """Put together again a name that the command line split at a comma of its own."""
    names, start = [], 0
    while start < len(parts):
        ends = range(start + 1, min(start + 4, len(parts)) + 1)
        end = next((end for end in ends if known(", ".join(parts[start:end]))), start + 1)
        names.append(", ".join(parts[start:end]))
        start = end
    return names


def sort_columns(
    numbers: Numbers, label: int | None, wanted: Sequence[str] | None
) -> dict[str, list[int]]:
    """Return the "features", and the columns for each field of `LeftOut`."""
    table = numbers.table
    kinds: dict[str, list[int]] = defaultdict(list)
    if wanted is not None:
        kinds["features"] = _named_features(table, wanted, label)
        return kinds
    for column in range(len(table.columns)):
        if column != label and _is_filled(table, column):
            kinds["features" if table.matrix else _kind(numbers, column)].append(column)
    if not (features := kinds["features"]):
        raise _no_features(table, kinds)
    for column in () if table.matrix else features:
        if len(features) > 1 and _may_be_id(numbers.whole(column), column):
            raise _doubt(table, column, features, "a measurement or an ID")
        if pairs := _slashed(table, column):
            if not all(str(int(a)) == a and np.gcd(int(a), int(b)) == 1 for a, b in pairs):
                raise _doubt(table, column, features, "fractions, or dates or other pairs")
            if all(min(int(a), int(b)) <= 12 for a, b in pairs):
                kinds["fractions"].append(column)
    return kinds


def _named_features(table: CellTable, wanted: Sequence[str], label: int | None) -> list[int]:
    columns = [find_column(table, name) for name in rejoin(wanted, lambda n: matches(table, n))]
    if not columns:
        raise LinclassError("--features is empty.", "Name at least one column.")
    if label is not None and label in columns:
        raise LinclassError(
            f"The label, {table.title(label)}, cannot be a feature too.",
            "Take it out of --features, or choose another with --label.",
        )
    if len(set(columns)) < len(columns):
        twice = next(column for column in columns if columns.count(column) > 1)
        raise LinclassError(f"--features has {table.title(twice)} twice.", "Name each column once.")
    return columns


def _kind(numbers: Numbers, column: int) -> str:
    """Know text by its cells, and dates and IDs by their heading and their values together."""
    if not numbers.numeric(column):
        return "text"
    headings, whole = numbers.table.headings, numbers.whole(column)
    heading = headings[column]
    if _DATE.search(heading):
        readings = [numbers.reading(column).under(mark) for mark in ".,"]
        return "dates" if np.nanmedian(np.fmax(*readings)) >= _EARLIEST_DATE else "features"
    if whole is None:
        return "features"
    steps = np.diff(np.unique(whole))
    varied = len(steps) >= len(whole) / 3
    if heading:
        counts_rows = varied and 2 * (steps == 1).sum() > len(steps)
        is_id = _ID.fullmatch(heading) or (_COUNTER.fullmatch(heading) and counts_rows)
    else:
        is_id = varied and column == 0 and len(headings) > 2 and all(headings[1:-1])
    return "ids" if is_id else "features"


def _may_be_id(whole: Floats | None, column: int) -> bool:
    """Suspect whole numbers that hardly repeat, and count the rows or are long and not round."""
    if whole is None or len(np.unique(whole)) < max(4, 0.9 * len(whole)) or whole.min() < 0:
        return False
    steps = np.diff(whole)
    rising = (steps == 1).all() or ((steps > 0).all() and whole[0] >= 1000)
    exact = (whole % 10 != 0).mean() > 0.5
    if column == 0 and ((rising and len(whole) >= 10) or (exact and np.median(whole) >= 10_000)):
        return True
    digits = {len(f"{value:.0f}") for value in (whole.min(), whole.max())}
    return bool(exact and len(digits) == 1 and whole.min() >= 1_000_000)


def _slashed(table: CellTable, column: int) -> list[tuple[str, str]]:
    """Return the two parts of each value, if the whole column is written like 3/4."""
    pairs = []
    for cell in table.columns[column]:
        if parts := _SLASHED.fullmatch(str(cell)[:18]):
            pairs.append((parts[1], parts[2]))
        elif not is_missing(cell):
            return []
    return pairs


def _doubt(table: CellTable, column: int, features: list[int], readings: str) -> LinclassError:
    others = [str(each + 1) for each in features if each != column]
    listed = ",".join(others if len(others) <= 40 else [*others[:3], "…"])
    example = f" To leave it out: --features {listed}" if others else ""
    return LinclassError(
        f"In {table.source}, {table.title(column)} ({quoted(table.columns[column][:4], 3)}) "
        f"could hold {readings}.",
        f"Name the columns to use with --features.{example}",
    )


def _no_features(table: CellTable, kinds: dict[str, list[int]]) -> LinclassError:
    if unused := kinds["ids"] + kinds["dates"]:
        what = " and ".join(w for k, w in (("ids", "row IDs"), ("dates", "dates")) if kinds[k])
        return LinclassError(
            f"The only numbers beside the label in {table.source} look like {what} "
            f"({quoted(map(table.name, unused))}).",
            "To use them, name them with --features.",
        )
    return LinclassError(
        f"There is no column of numbers in {table.source} besides the label.",
        "Add a feature, choose another label with --label, or give a file of them with --labels.",
    )
