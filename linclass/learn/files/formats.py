"""Open a file, and hand it to the reader for what it holds, whatever its name says."""

import difflib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from linclass.core.settings import GENERATORS
from linclass.core.textfile import decode
from linclass.errors import LinclassError
from linclass.learn.files.delimited import delimited_table
from linclass.learn.files.libsvm import is_libsvm, libsvm_table
from linclass.learn.files.table import MAX_BYTES, Table, check_size, empty
from linclass.learn.files.workbook import is_workbook, workbook_table


def read_table(path: Path, wanted: Sequence[str]) -> Table:
    """Read the table in a file. In a workbook, the `wanted` columns help to find the sheet."""
    path, sheet = _split_sheet(path)
    content = _read_bytes(path)
    if is_workbook(content):
        return workbook_table(content, path.name, sheet, wanted)
    if sheet is not None:
        raise LinclassError(f"{path.name} is not a workbook, so leave out '#{sheet}'.")
    if not (text := decode(content).rstrip("\x1a")):
        raise empty(path.name)
    if "\0" in text or text.lstrip().startswith(("{", "<?xml", "<!", "<html", "%PDF")):
        raise LinclassError(
            f"{path.name} is not a table that linclass can read. "
            "Save it as CSV (UTF-8), xlsx or LIBSVM text, uncompressed."
        )
    check_size(path.name, text.count("\n") - 1, 0)
    lines = text.split("\n")
    return (libsvm_table if is_libsvm(lines) else delimited_table)(lines, path.name)


def _split_sheet(path: Path) -> tuple[Path, str | None]:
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
            raise LinclassError(f"{path} is a folder. Give the data file in it.")
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise LinclassError(f"There is no file {path}. {_nearest(path)}") from None
    except OSError as error:
        raise LinclassError(
            f"Cannot read {path}: {error.strerror}. Check the path and your right to read it."
        ) from None
    if len(content) > MAX_BYTES:
        raise LinclassError(
            f"{path.name} is over the limit of {MAX_BYTES // 10**6} MB. Use a sample of its rows."
        )
    return content


def _nearest(path: Path) -> str:
    names = list(GENERATORS) if path == Path(path.name) else []
    with suppress(OSError):
        names += [entry.name for entry in path.parent.iterdir()]
    if near := difflib.get_close_matches(path.name, names, n=1, cutoff=0.7):
        return f"Did you mean {path.parent / near[0]}?"
    return f"Check the path, or name a generator: {', '.join(GENERATORS)}."
