"""The shape of a table, and which of its rows is the header."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from linclass.errors import LinclassError
from linclass.learn.files.numbers import is_missing, is_word, looks_numeric, mostly_numbers, parse
from linclass.learn.files.request import Request
from linclass.learn.files.table import Cell, Row, extent, filled, folded, spelt

_UNIT = re.compile(r"[(\[].*[)\]]|[-%$€£¥]|°.?|[kcmμn]?[gmsl]|units?")


def _usual(counts: Sequence[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count] * count, count), default=0)


class TableShape:
    """What a file's first rows show: how many cells a row has and fills, and which are numbers."""

    def __init__(self, rows: Sequence[Row], source: str, separator: str) -> None:
        self.rows, self.source, self.separator = rows, source, separator
        numbered = [cells for _, cells in rows if any(map(looks_numeric, cells))]
        self.width = min(_usual(list(map(len, numbered))), max(map(extent, numbered), default=0))
        self.fill = _usual([len(filled(cells)) for cells in numbered])
        full = [cells for cells in numbered if len(filled(cells)) >= self.fill - (self.fill > 2)]
        columns = zip_longest(*full, fillvalue="")
        self.numeric = [index for index, cells in enumerate(columns) if mostly_numbers(cells)]

    def measures(self, cells: Sequence[Cell]) -> list[Cell]:
        """Return a row's cells in the columns of numbers."""
        return [cells[column] for column in self.numeric if column < len(cells)]

    def is_wide(self, cells: Sequence[Cell]) -> bool:
        return len(filled(cells)) >= max(self.fill - 1, min(self.fill, 2))

    def is_point(self, cells: Sequence[Cell]) -> bool:
        """Say whether a row has numbers, and no words, in the columns of numbers."""
        measures = self.measures(cells)
        return self.is_wide(cells) and any(map(parse, measures)) and not any(map(is_word, measures))

    def below(self, row: Row, column: int) -> list[Cell]:
        lower = (cells for number, cells in self.rows if number > row[0] and cells != row[1])
        return [c[column] for c in lower if column < len(c) and not is_missing(c[column])]

    def recurs(self, row: Row) -> bool:
        """Say whether one of a row's words comes again lower in its column, as a class does."""
        words = ((column, cell) for column, cell in enumerate(row[1]) if is_word(cell))
        return any(folded(cell) in map(folded, self.below(row, column)) for column, cell in words)


def find_header(shape: TableShape, request: Request) -> tuple[list[Cell], list[int], int]:
    """Return the headings, the numbers of the rows that gave them, and that of the first datum."""
    first = next((row for row in shape.rows if shape.is_point(row[1])), shape.rows[0])
    above = [row for row in shape.rows if row[0] < first[0]]
    worded = [row for row in above if _is_row_of_words(shape, row)]
    # A heading may be the name of a class too, but only where nothing else could be the header.
    names = [row for row in worded if not shape.recurs(row)]
    names = names or [row for row in worded[:1] if len(filled(shape.measures(row[1]))) > 1]
    header, used = _join(shape, names) if names else ([], [])
    lower = [row for row in above if row[0] > max(used, default=0)]
    start = next((row for row in lower if _is_damaged_point(shape, row)), first)
    if not header and _is_header_of_numbers(shape, start, request):
        return start[1], [start[0]], start[0] + 1
    if header and len(header) < shape.width:
        header = ["", *header]
    return header, used, start[0]


def _is_row_of_words(shape: TableShape, row: Row) -> bool:
    cells, measures = row[1], shape.measures(row[1])
    if not shape.is_wide(cells) or not any(map(is_word, measures)):
        return False
    if len(cells) < shape.width:
        return len(cells) == shape.width - 1 and _rows_are_named(shape, row)
    # A heading such as 2019 or "1st" may stand among words, but a point starts with its numbers.
    return not any(map(looks_numeric, measures)) or (
        is_word(measures[0]) and sum(map(is_word, measures)) > 1 and not shape.recurs(row)
    )


def _rows_are_named(shape: TableShape, row: Row) -> bool:
    """Say whether the first column holds R's row names, which have no heading."""
    names = [spelt(cell) for cell in shape.below(row, 0)]
    if any(map(looks_numeric, row[1])) or len(set(names)) < len(names):
        return False
    # Before a comma, 1, 2, 3 may be the whole parts of 1,5 and 2,5 and 3,5.
    numbered = all(map(str.isdecimal, names)) and shape.separator != ","
    return all(map(is_word, names)) or (numbered and _counts(list(map(float, names))))


def _counts(values: Sequence[float]) -> bool:
    return all(a + 1 == b for a, b in pairwise(values))


def _is_damaged_point(shape: TableShape, row: Row) -> bool:
    """Tell a row with gaps or typing errors from a title or a row of units."""
    cells, measures = row[1], shape.measures(row[1])
    if len(cells) < shape.width:
        return False
    if any(map(is_word, measures)) and len(filled(cells)) < shape.fill:
        return False
    labeled = not any(map(is_word, measures)) and any(map(looks_numeric, cells))
    return labeled or any(map(looks_numeric, measures)) or shape.recurs(row)


def _join(shape: TableShape, rows: list[Row]) -> tuple[list[Cell], list[int]]:
    """Of the rows of words just above the data, take the one that names the most columns."""

    def names(row: Row) -> int:
        measures = filled(shape.measures(row[1]))
        units = all(_UNIT.fullmatch(folded(cell)) for cell in measures)
        return 0 if units else len(set(filter(is_word, row[1])))

    block = rows[-1:]
    for row in reversed(rows[:-1]):
        if row[0] + 1 == block[-1][0] or not names(block[-1]):
            block.append(row)
    number, best = lowest = max(block, key=names)
    rivals = [row[0] for row in block if names(row) == names(lowest) > 0]
    if len(rivals) > 1 and shape.separator != " " and len(set(best)) == len(best):
        raise LinclassError(
            f"Rows {rivals[1]} and {rivals[0]} of {shape.source} could each be the header.",
            "Delete the other, or put # before it.",
        )
    upper = next((cells for at, cells in shape.rows if at == number - 1), [])
    repeats = len(set(filled(best))) < len(filled(best))
    if len(upper) != len(best) or len(filled(upper)) < 2 or not (repeats or "" in best):
        return best, [number]
    joined: list[Cell] = []
    group: Cell = ""
    for top, bottom in zip(upper, best, strict=True):
        group = top or group
        joined.append(f"{spelt(group)} {spelt(bottom)}".strip() if repeats else bottom or top)
    return joined, [number - 1, number]


def _is_header_of_numbers(shape: TableShape, row: Row, request: Request) -> bool:
    """Decide on a first row of numbers such as years or pandas's 0, 1, 2, or else ask."""
    number, cells = row
    if len(cells) < shape.width:
        return False
    found = {column: each for column, cell in enumerate(cells) if (each := parse(cell))}
    values = [min(each.values.values()) for each in found.values()]
    below = {c: list(filter(None, map(parse, shape.below(row, c)))) for c in found}
    columns = [[min(each.values.values()) for each in below[column]] for column in found]
    years = all(value.is_integer() and 1900 <= value <= 2100 for value in values)
    if not values or not (years or all(a < b for a, b in pairwise(values))) or shape.recurs(row):
        return False
    words = sum(map(is_word, shape.measures(cells)))
    unlike = [found[c].unit not in {each.unit for each in below[c]} for c in found if below[c]]
    # "1st" above plain numbers is as good as a word.
    if (len(unlike) > 1 and (all(unlike) or words > 1)) or (years and words and is_word(cells[0])):
        return True
    counting = len(values) > 1 and _counts(values) and all(map(float.is_integer, values))
    decimals = sum(len(c) > 2 and not any(map(float.is_integer, c)) for c in columns) > 1
    far = all(map(_is_far, values, columns))
    pandas = counting and values[0] == 0 and len(values) > 2
    if not (far or pandas or years or (counting and (decimals or (words and values[0] == 1)))):
        return False
    ends = [] if request.regression else [extent(cells) - 1, 0]
    labels = [(folded(cells[end]), list(map(folded, shape.below(row, end)))) for end in ends]
    classes = [(top, set(lower)) for top, lower in labels if 2 <= len(set(lower)) <= len(lower) / 2]
    if (pandas and decimals) or any(top not in lower for top, lower in classes[:1]):
        return True
    if classes or (len(values) < 2 and not words) or (pandas and not far):
        return False
    headings = set(map(spelt, cells)) - set(map(str, range(1, len(cells) + 1)))
    if request.columns:
        return bool(headings.intersection(request.columns))
    option = "--label" if request.labels is None else "--features"
    example = f", or name a column by it, as in {option} {max(headings)}" if headings else ""
    raise LinclassError(
        f"Row {number} of {shape.source} could be a header or a point.",
        f"If it is a header, start each heading with a letter{example}. "
        f"If it is a point, give {option} as a column's number from 1.",
    )


def _is_far(value: float, column: list[float]) -> bool:
    """Say whether a value is farther from a column's values than ten times their range."""
    if len(set(column)) < 2:
        return False
    low, high = min(column), max(column)
    return max(low - value, value - high) > 10 * (high - low)
