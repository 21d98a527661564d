"""Find the table among a file's rows, and keep the numbers of the rows that are not in it."""

import re
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from linclass.errors import LinclassError
from linclass.learn.files.header import TableShape, find_header
from linclass.learn.files.numbers import is_missing, is_word, looks_numeric, parse, read_column
from linclass.learn.files.request import Request
from linclass.learn.files.table import (
    Cell,
    CellTable,
    Row,
    check_size,
    empty,
    extent,
    filled,
    spelt,
)

_SAMPLE = 500
_MOST_FOOTERS = 20
_SHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A")


def find_table(
    rows: Sequence[Row], source: str, request: Request, separator: str = ""
) -> CellTable:
    """Make a table of numbered rows. They come from a sheet if there is no `separator`."""
    every = [row for row in rows if any(cell != "" for cell in row[1])]
    rows = _without_comments(every, source, separator)
    shape = TableShape(rows[:_SAMPLE], source, separator)
    if not shape.numeric and len(rows) < 2:
        raise empty(source)
    if not shape.numeric:
        raise LinclassError(
            f"{source} has no column of numbers.",
            "It needs one row for each point, with its features and its label in separate cells.",
        )
    header, used, start = find_header(shape, request)
    if not header and (above := [row for row in every if row[0] < start]):
        header = _header_above(above[-1], start, shape)
        used = [above[-1][0]] if header else []
    body = [row for row in rows if row[0] >= start and row[1] != header]
    if not (body := _without_footer(body, shape)):
        raise empty(source)
    width = max(len(header), shape.width)
    least = width if separator == " " else min(width, shape.numeric[-1] + 1)
    for row in body:  # Cells that have slipped into the wrong columns must not pass.
        if len(row[1]) < least or (len(row[1]) > width and extent(row[1]) > width):
            raise _uneven(row, width, shape)
    check_size(source, len(body), len(body) * width)
    columns = list(zip_longest(header, *(cells for _, cells in body), fillvalue=""))
    full = [index for index, cells in enumerate(columns) if any(cell != "" for cell in cells)]
    columns, numbers = columns[full[0] : full[-1] + 1], [number for number, _ in body]
    return CellTable(
        source,
        [spelt(cells[0]) for cells in columns],
        [cells[1:] for cells in columns],
        numbers,
        notes=sorted({number for number, _ in every}.difference(used, numbers)),
        plain_points=separator in (",", " ", "|"),
    )


def _has_hash(cells: Sequence[Cell]) -> bool:
    return str(cells[0]).startswith("#") and not _SHEET_ERROR.fullmatch(str(cells[0]))


def _without_comments(rows: list[Row], source: str, separator: str) -> list[Row]:
    """Drop the rows that start with #, unless the # is part of a name in a whole point."""
    plain = [row for row in rows if not _has_hash(row[1])]
    if len(plain) == len(rows):
        return rows
    shape = TableShape((plain if len(plain) > 2 else rows)[:_SAMPLE], source, separator)

    def is_tagged_point(row: Row) -> bool:
        number, (first, *rest) = row
        whole = extent(row[1]) <= shape.width <= len(row[1]) and shape.is_wide(row[1])
        if not (whole and any(map(parse, shape.measures(["", *rest])))):
            return False
        if 0 in shape.numeric:
            doubtful = str(first)[1:].isdecimal()
        elif not (doubtful := str(first).startswith("# ")):
            return first != "#" or separator != " "
        if doubtful:
            raise LinclassError(
                f"Row {number} of {source} starts with #, and could be a point or a comment.",
                "Delete the # to use the row, or else delete the row.",
            )
        return False

    return [row for row in rows if not _has_hash(row[1]) or is_tagged_point(row)]


def _header_above(row: Row, start: int, shape: TableShape) -> list[Cell]:
    """Take names from the comment just above the data, where NumPy and gnuplot put them."""
    number, (first, *rest) = row
    if _has_hash([first]):
        bare = str(first).lstrip("# ")
        names = rest if not bare and shape.separator == " " else [bare or first, *rest]
        fits = len(names) == shape.width and len(filled(names)) >= shape.fill
        return names if fits and not any(map(parse, names)) else []
    # A short header shows that cells were split in two, so it must not pass as a title.
    least = max(2, shape.width - 1) if shape.separator == " " else 2
    if number + 1 == start and least <= len(row[1]) < shape.width and all(map(is_word, row[1])):
        raise _uneven(row, shape.width, shape)
    return []


def _without_footer(rows: list[Row], shape: TableShape) -> list[Row]:
    """Drop notes and totals from the end. Each starts with a word that is new to its column."""
    end = len(rows)
    while end > max(1, len(rows) - _MOST_FOOTERS) and _is_new(rows[end - 1][1], rows[: end - 1]):
        end -= 1
    tail = rows[end:]
    while tail and shape.fill > 1 and not any(map(looks_numeric, shape.measures(tail[-1][1]))):
        if len(filled(tail[-1][1])) >= shape.fill and any(map(is_missing, tail[-1][1])):
            break
        tail.pop()
    rows = rows[:end] + tail
    for total in range(max(2, end), len(rows)):
        if _sums_up(rows[total][1], rows[:total], shape):
            for number, cells in rows[total:]:
                if shape.is_point(cells) and len(filled(cells)) >= shape.fill:
                    raise LinclassError(
                        f"Row {number} of {shape.source} could be a point or a summary: row "
                        f"{rows[total][0]} holds the sum or the mean of each column above it.",
                        "Delete the summary. If these are points, move them up.",
                    )
            return rows[:total]
    return rows


def _is_new(cells: list[Cell], above: list[Row]) -> bool:
    """Say whether a row starts with a word, and has none that a row above has in its column."""
    words = [(column, cell) for column, cell in enumerate(cells) if is_word(cell)]
    return is_word(filled(cells)[0]) and not any(
        other[column : column + 1] == [cell] for column, cell in words for _, other in above
    )


def _sums_up(cells: list[Cell], above: list[Row], shape: TableShape) -> bool:
    """Say whether a row's numbers are the sums or the means of the columns above."""

    def fits(column: int) -> bool:
        own = read_column([cells[column]])
        upper = read_column([row[column] for _, row in above if column < len(row)])
        for mark in ".,":
            value, values = own.under(mark)[0], upper.under(mark)
            total, count = np.nansum(values), max(1, np.isfinite(values).sum())
            places = max(1, len(f"{value:.10g}".partition(".")[2]))
            if min(abs(value - total), abs(value - total / count)) <= 0.51 / 10**places:
                return True
        return False

    columns = [column for column in shape.numeric if column < len(cells) and parse(cells[column])]
    with np.errstate(all="ignore"):
        return bool(columns) and all(map(fits, columns))


def _uneven(row: Row, width: int, shape: TableShape) -> LinclassError:
    remedy = {
        " ": "Put quotes round text that has spaces in it, and write NA for a missing value.",
        ",": "Put quotes round a cell that has a comma in it, such as a decimal comma, and keep "
        "the comma of an empty cell.",
    }.get(shape.separator, "Give every row the same columns.")
    cells = f"{len(row[1])} cell{'s' * (len(row[1]) != 1)}"
    return LinclassError(
        f"Row {row[0]} of {shape.source} has {cells}, but other rows have {width}.", remedy
    )
