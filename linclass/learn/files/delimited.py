"""Text whose cells are parted by commas, semicolons, tabs, bars or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from linclass.errors import LinclassError
from linclass.learn.files.numbers import parse
from linclass.learn.files.table import MAX_CELLS, Row, check_size

_SAMPLE_LINES = 100
_SAMPLE_CELLS = 50
_PHRASE = re.compile(r"[^\W\d][.,]? \w|\w [^\W\d]")


def delimited_rows(lines: list[str], source: str) -> tuple[list[Row], str]:
    """Return the numbered rows, and the separator."""
    if declared := re.fullmatch(r'"?sep=([^"])"?[,;\t ]*', lines[0]):
        separator, lines = declared[1], ["", *lines[1:]]
    else:
        separator = _find_separator(lines)
    _check_cell_count(lines, separator, source)
    rows: list[Row] = []
    number = 1
    reader = _reader(lines, separator, strict=True)
    try:
        for row in reader:
            rows.append((number, list(map(_unquoted, row))))
            number = reader.line_num + 1  # type: ignore[attr-defined]
    except csv.Error:
        raise LinclassError(
            f"Row {number} of {source} has a quotation mark that is not closed at the end of its "
            "cell, or a cell that is far too long.",
            "Correct that row.",
        ) from None
    return rows, separator


def _unquoted(cell: str) -> str:
    """Strip spaces, and the single quotes that MATLAB and Python put round text."""
    cell = cell.strip()
    return cell[1:-1].strip() if cell[:1] == "'" == cell[1:][-1:] else cell


def _check_cell_count(lines: Sequence[str], separator: str, source: str) -> None:
    counts = (len(line.split(separator.strip(" ") or None, MAX_CELLS)) for line in lines if line)
    for total in accumulate(counts):
        check_size(source, 0, total)


def _reader(lines: Sequence[str], separator: str, *, strict: bool) -> Iterator[list[str]]:
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    tidy = (line.rstrip(" ") + "\n" for line in lines)
    return csv.reader(tidy, delimiter=separator, skipinitialspace=True, strict=strict)


def _find_separator(lines: Sequence[str]) -> str:
    """Choose the separator that gives even rows and the most whole numbers.

    `csv.Sniffer` cannot do this: it is misled by a title, and by decimal commas.
    """
    filled = (line[:10_000] for line in lines if line.strip(" \t,;|"))
    sample = list(islice(filled, 10 * _SAMPLE_LINES))[-_SAMPLE_LINES:]
    return max("\t;|, ", key=lambda separator: _fit(sample, separator))


def _has_phrases_between_tabs(sample: Sequence[str]) -> bool:
    """Say whether most lines have tabs, and a cell such as '3 May' whose space parts nothing."""
    tabbed = (line for line in sample if "\t" in line.strip())
    return 2 * sum(bool(_PHRASE.search(line)) for line in tabbed) > len(sample)


def _fit(sample: Sequence[str], separator: str) -> tuple[int, int]:
    """Count the characters in numbers, and then the rows, among rows of the usual width."""
    try:
        rows = [row[:_SAMPLE_CELLS] for row in _reader(sample, separator, strict=False)]
    except csv.Error:
        return 0, 0
    scores: Counter[int] = Counter()
    if separator == " " and _has_phrases_between_tabs(sample):
        return 0, 0
    for row in (row for row in rows if len(row) > 1):
        numbers = [cell for cell in map(_unquoted, row) if parse(cell)]
        # Spaces part the cells only if no other separator is left over.
        words = "".join(set(row).difference(numbers))
        if separator != " " or not re.search("[,;|]", words):
            scores[len(row)] += sum(len(cell.replace(" ", "")) for cell in numbers)
    width, score = scores.most_common(1)[0] if scores else (0, 0)
    if separator == " " and not score:
        return 0, 0
    return score, sum(len(row) == width for row in rows)
