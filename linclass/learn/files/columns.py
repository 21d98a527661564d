"""Which columns are the label and the features."""

import logging
import re
from collections.abc import Callable, Sequence

import numpy as np

from linclass.errors import LinclassError, suggest
from linclass.learn.files.numbers import Numbers, is_missing
from linclass.learn.files.table import Table, folded, quoted

_ID = re.compile(r"(?i:(.*[\W_])?id|id[\W_].*|unnamed: \d+)|.*[a-z]I[dD]")
_COUNTER = re.compile(
    r"(?i)#|((row|sample|case|record|obs|serial|s)[\W_]*)?(index|idx|number|num|no|nr|names|#)?\.?"
)
_DATE = re.compile(
    r"(?i:(?<![^\W_])(date|datetime|timestamp|dob|datum|fecha))(?![a-z])|[a-z]Date\b"
)
_EARLIEST_DATE = 10_000  # a spreadsheet's number for a day in 1927
_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", folded(name))


def matches(table: Table, wanted: str) -> list[int]:
    """Return the columns that a name or number fits, under the strictest rule that finds any."""
    wanted = wanted.strip()
    width = len(table.headings)
    if exact := table.columns_by_name.get(wanted):
        return exact
    if wanted.isdecimal():
        return [int(wanted) - 1] if 1 <= float(wanted) <= width else []
    names = [table.name(column) for column in range(width)]
    rules: tuple[Callable[[str], bool], ...] = (
        lambda name: folded(name) == folded(wanted),
        lambda name: _letters(name) == _letters(wanted) != "",
        lambda name: _letters(_BRACKETS.sub("", folded(name))) == _letters(wanted) != "",
    )
    found = ([column for column in range(width) if rule(names[column])] for rule in rules)
    return next(filter(None, found), [])


def find_column(table: Table, wanted: str) -> int:
    found = matches(table, wanted)
    if len(found) == 1:
        return found[0]
    if found:
        numbers = " or ".join(str(column + 1) for column in found)
        raise LinclassError(
            f"{len(found)} columns of {table.source} are called '{wanted}'. "
            f"Give the number of the one you mean: {numbers}."
        )
    remedy = f"Give a number from 1 to {len(table.headings)}."
    if not wanted.strip().isdecimal():
        names = [heading for heading in table.headings if heading]
        remedy = suggest(wanted, names) if names else f"Its columns have no names. {remedy}"
    raise LinclassError(f"There is no column '{wanted}' in {table.source}. {remedy}")


def label_column(table: Table, wanted: str | None) -> int:
    """Return the column that was asked for, or else the last that is not empty."""
    if wanted is not None:
        return find_column(table, wanted)
    last = len(table.columns) - 1
    backwards = range(last, -1, -1)
    # A named column with no values may be a label that is yet to be filled in.
    return next(
        (c for c in backwards if table.headings[c] or not all(map(is_missing, table.columns[c]))),
        last,
    )


def named_features(table: Table, wanted: Sequence[str], label: int) -> list[int]:
    columns = [find_column(table, name) for name in rejoin(wanted, lambda n: matches(table, n))]
    if not columns:
        raise LinclassError("--features is empty. Name at least one column.")
    if label in columns:
        raise LinclassError(
            f"The label, {table.title(label)}, cannot be a feature too. "
            "Take it out of --features, or choose another with --label."
        )
    if len(set(columns)) < len(columns):
        twice = next(column for column in columns if columns.count(column) > 1)
        raise LinclassError(f"--features has {table.title(twice)} twice. Name each column once.")
    return columns


def rejoin(parts: Sequence[str], known: Callable[[str], object]) -> list[str]:
    """Put together again a name that the command line split at a comma of its own."""
    names, start = [], 0
    while start < len(parts):
        ends = range(start + 1, min(start + 4, len(parts)) + 1)
        end = next((end for end in ends if known(", ".join(parts[start:end]))), start + 1)
        names.append(", ".join(parts[start:end]))
        start = end
    return names


def default_features(numbers: Numbers, label: int) -> list[int]:
    """Return every column of numbers but the label, dates and those that only identify a row."""
    table = numbers.table
    others = [column for column in range(len(table.columns)) if column != label]
    numeric = list(filter(numbers.numeric, others))
    dates = [column for column in numeric if _is_date(numbers, column)]
    ids = [column for column in numeric if column not in dates and _is_identifier(numbers, column)]
    if columns := sorted({*numeric} - {*dates, *ids}):
        filled = [column for column in others if not all(map(is_missing, table.columns[column]))]
        _announce(table, sorted({*filled} - {*numeric}), "not numbers")
        _announce(table, dates, "dates")
        _announce(table, ids, "row IDs")
        return columns
    if numeric:
        kinds = " and ".join(kind for kind, found in (("row IDs", ids), ("dates", dates)) if found)
        raise LinclassError(
            f"The only numbers beside the label in {table.source} look like {kinds} "
            f"({quoted(map(table.name, numeric))}). To use them, name them with --features."
        )
    raise LinclassError(
        f"There is no column of numbers in {table.source} besides the label, "
        f"{table.title(label)}. Add a feature, or choose another label with --label."
    )


def _announce(table: Table, columns: list[int], reason: str) -> None:
    """Log what was left out. It stays out of the data set, which a course publishes."""
    if columns:
        names = quoted(table.headings[column] or f"column {column + 1}" for column in columns)
        logging.getLogger(__name__).debug("Left out as %s: %s.", reason, names)


def _is_date(numbers: Numbers, column: int) -> bool:
    """Know a date that lost its format: a spreadsheet's count of days, or 20240301 and the like."""
    if not _DATE.search(numbers.table.headings[column]):
        return False
    reading = numbers.reading(column)
    grouped = [max(number.values.values()) for number in reading.doubtful.values()]  # 46,023
    values = np.append(reading.values[np.isfinite(reading.values)], grouped)
    return bool(values.size and np.median(values) >= _EARLIEST_DATE)


def _is_identifier(numbers: Numbers, column: int) -> bool:
    headings = numbers.table.headings
    heading, values = headings[column], numbers.reading(column).values
    values = values[np.isfinite(values)]
    if (values != values.round()).any():
        return False
    if not heading:
        index = column == 0 and len(headings) > 2 and all(headings[1:-1])
        return index and len(np.unique(values)) > len(values) / 3
    if _ID.fullmatch(heading):
        return True
    steps = np.diff(np.unique(values))
    counts_rows = len(steps) >= len(values) / 3 and 2 * (steps == 1).sum() > len(steps)
    return bool(_COUNTER.fullmatch(heading) and counts_rows)
