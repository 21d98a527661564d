"""Open a file, and hand it to the reader for what it holds, whatever its name says."""

import difflib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from linclass.core.datasets import DATASETS
from linclass.core.settings import GENERATORS
from linclass.core.textfile import decode
from linclass.errors import LinclassError
from linclass.learn.files import scientific
from linclass.learn.files.delimited import delimited_rows
from linclass.learn.files.layout import find_table
from linclass.learn.files.numbers import is_word
from linclass.learn.files.request import Request
from linclass.learn.files.table import MAX_BYTES, CellTable, Row, check_size, empty, filled, spelt
from linclass.learn.files.workbook import is_workbook, only_table, read_sheets


def read_table(path: Path, request: Request, count: int | None = None) -> CellTable:
    """Read the table in a file. With a `count` of points, it may be a bare list of their labels."""
    path, part = _split_part(path)
    content, source = _read_bytes(path), path.name
    if scientific.holds_arrays(content):
        return scientific.arrays_table(content, source, part)
    if is_workbook(content):
        sheets = read_sheets(content, source, part)
        rows = [row for sheet in sheets.values() for row in sheet]
        return _bare_list(rows, source, count) or only_table(sheets, source, request)
    if part is not None:
        raise LinclassError(f"{source} is not a workbook.", f"Leave out '#{part}'.")
    text = _text(content, source)
    if scientific.is_arff(text):
        return scientific.arff_table(text, source)
    if scientific.is_libsvm(lines := text.split("\n")):
        return scientific.libsvm_table(lines, source)
    rows, separator = delimited_rows(lines, source)
    return _bare_list(rows, source, count) or find_table(rows, source, request, separator)


def read_labels(path: Path, points: CellTable, request: Request) -> CellTable:
    """Read a file with one label for each row of `points`, in the same order."""
    count = len(points.rows)
    table = read_table(path, replace(request, features=None, labels=None), count)
    if len(table.rows) != count:
        raise LinclassError(
            f"{points.source} has {count:,} rows of data, but {table.source} has "
            f"{len(table.rows):,} labels.",
            "Give one label for each row, and write NA where one is missing.",
        )
    for heading in sorted({*table.headings} & {*points.headings} - {""}):
        ours, theirs = (each.columns[each.headings.index(heading)] for each in (table, points))
        if list(map(spelt, ours)) != list(map(spelt, theirs)):
            raise LinclassError(
                f"Column '{heading}' differs between {points.source} and {table.source}.",
                "Rows are paired by position, so sort both files alike, or rename that column.",
            )
    return table


def _bare_list(rows: list[Row], source: str, count: int | None) -> CellTable | None:
    """Read one column or one row of labels. A word that is one too many is their heading."""
    if count is None:
        return None
    rows = [(number, cells) for number, cells in rows if filled(cells)]
    if len(rows) > 1 and any(len(filled(cells)) > 1 for _, cells in rows):
        return None
    numbers = [number for number, cells in rows for _ in filled(cells)]
    labels = [cell for _, cells in rows for cell in filled(cells)]
    named = len(labels) == count + 1 and is_word(labels[0]) and labels[0] not in labels[1:]
    return CellTable(source, [spelt(labels[0]) if named else ""], [labels[named:]], numbers[named:])


def _text(content: bytes, source: str) -> str:
    text = decode(content, source).rstrip("\x1a")
    if not text:
        raise empty(source)
    if "\0" in text or text.lstrip().startswith(("{", "<?xml", "<!", "<html", "%PDF")):
        raise LinclassError(
            f"{source} is not a table that linclass can read.",
            "Save it as CSV (UTF-8) or xlsx, uncompressed.",
        )
    check_size(source, text.count("\n") - 1, 0)
    return text


def _split_part(path: Path) -> tuple[Path, str | None]:
    """Expand ~, and part `book.xlsx#Sheet`, unless a file has that very name."""
    with suppress(OSError, RuntimeError):
        if not path.exists():
            path = path.expanduser()
        if not path.exists():
            for at in (at for at, letter in enumerate(path.name) if letter == "#"):
                if (book := path.parent / path.name[:at]).is_file():
                    return book, path.name[at + 1 :]
    return path, None


def _read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise LinclassError(f"{path} is a folder.", "Give the data file in it.")
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise LinclassError(f"There is no file {path}.", _nearest(path)) from None
    except OSError as error:
        raise LinclassError(
            f"Cannot read {path}: {error.strerror}.", "Check the path and your right to read it."
        ) from None
    if len(content) > MAX_BYTES:
        raise LinclassError(
            f"{path.name} is over the limit of {MAX_BYTES // 10**6} MB.",
            "Use a sample of its rows.",
        )
    return content


def _nearest(path: Path) -> str:
    names = [*DATASETS, *GENERATORS] if path == Path(path.name) else []
    with suppress(OSError):
        names += [entry.name for entry in path.parent.iterdir()]
    if near := difflib.get_close_matches(path.name, names, n=1, cutoff=0.7):
        return f"Did you mean {path.parent / near[0]}?"
    return f"Check the path, or give one of: {', '.join([*DATASETS, *GENERATORS])}."
