"""ARFF, LIBSVM, MATLAB and NumPy files. Libraries read them, and are imported only when needed."""

import bisect
import csv
import io
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from linclass.errors import LinclassError, suggest
from linclass.learn.files.arrays import as_column
from linclass.learn.files.table import CellTable, check_size, empty, quoted
from linclass.learn.files.workbook import check_unpacked_size

_LIBSVM_LINE = re.compile(r"[^\s,;:]+(?:\s+qid:\d+)?(?:\s+(?:0|[1-9]\d*):[^\s:,;]+)*")
_ARFF_DATA = re.compile(r"(?im)^[ \t]*@data\b.*$")
_FAULTS = (ValueError, IndexError, OverflowError, csv.Error)


def _records(lines: Sequence[str], comment: str, first: int = 1) -> dict[int, str]:
    """Return the lines that are neither empty nor comments, by their numbers."""
    texts = ((number, line.strip()) for number, line in enumerate(lines, first))
    return {number: text for number, text in texts if text and not text.startswith(comment)}


def _load(load: Callable[[list[str]], Any], records: dict[int, str], source: str, form: str) -> Any:
    """Hand lines to a library. If it refuses them, find the first that is at fault."""
    lines = list(records.values())

    def fails(count: int) -> bool:
        try:
            load(lines[: count + 1])
        except _FAULTS:
            return True
        return False

    if not lines:
        raise empty(source)
    try:
        return load(lines)
    except _FAULTS:
        at = bisect.bisect_left(range(len(lines)), True, key=fails)
        raise LinclassError(
            f"Row {list(records)[at]} of {source} cannot be read: {quoted([lines[at]])}.", form
        ) from None


def is_libsvm(lines: Sequence[str]) -> bool:
    first = [line.partition("#")[0].strip() for line in _records(lines[:1000], "#").values()]
    first = [line for line in first[:20] if len(line.split(maxsplit=1)) > 1]
    return 2 * sum(bool(_LIBSVM_LINE.fullmatch(line)) for line in first) > len(first)


def libsvm_table(lines: Sequence[str], source: str) -> CellTable:
    """Return the features, named by their indices, and then the label, which may be a word."""
    from sklearn.datasets import load_svmlight_file

    def load(records: list[str]) -> Any:
        text = "\n".join(re.sub(r"^[^\s:]+(?!\S)", "0", line) for line in records)
        return load_svmlight_file(io.BytesIO(text.encode()), zero_based=True)[0]

    check_size(source, 0, sum(line.count(":") for line in lines))
    records = _records(lines, "#")
    form = "Write a LIBSVM row as its label, and then index:number in rising order of index."
    X = _load(load, records, source, form)
    first = 0 if 0 in X.indices else 1
    check_size(source, X.shape[0], X.shape[0] * (X.shape[1] - first))
    headings = [*(f"x{index}" for index in range(first, X.shape[1])), "label"]
    labels = [line.split(maxsplit=1)[0] for line in records.values()]
    return CellTable(source, headings, [*X.toarray().T[first:], labels], list(records), matrix=True)


def is_arff(text: str) -> bool:
    return bool(re.search(r"(?im)^[ \t]*@attribute\s", text) and _ARFF_DATA.search(text))


def arff_table(text: str, source: str) -> CellTable:
    from scipy.io import arff

    def load(records: list[str]) -> Any:
        # SciPy learns how cells are quoted from the first row alone, takes only ASCII, and would
        # drop the cells that a row has too many.
        lines = (line.replace('"', "'").replace("\t", " ") for line in records)
        rows = [next(csv.reader([line], quotechar="'", skipinitialspace=True)) for line in lines]
        uniform = [",".join(f'"{cell.strip()}"' for cell in row) for row in rows]
        escaped = "\n".join([*declared, "@data", *uniform]).encode("ascii", "xmlcharrefreplace")
        data = arff.loadarff(io.StringIO(escaped.decode()))[0]
        if any(len(row) > len(data.dtype) for row in rows):
            raise ValueError
        return data

    head, body = _ARFF_DATA.split(text, maxsplit=1)
    declared = list(_records(head.split("\n"), "%").values())
    records = _records(body.split("\n"), "%", head.count("\n") + 1)
    check_size(source, len(records), len(records) * (len(declared) - 1))
    try:
        load([])
    except (*_FAULTS, arff.ArffError, NotImplementedError) as error:
        raise LinclassError(
            f"The attributes of {source} cannot be read: {str(error).strip()[:100]}.",
            "Use only numeric, nominal and date attributes, or save the data as CSV.",
        ) from None
    form = "Give it one declared value for each attribute, with commas between them."
    data = _load(load, records, source, form)
    columns = [as_column(data[name]) for name in data.dtype.names]
    columns = [c if isinstance(c, np.ndarray) else list(map(_unescape, c)) for c in columns]
    return CellTable(source, list(map(_unescape, data.dtype.names)), columns, list(records))


def _unescape(cell: Any) -> str:
    return re.sub(r"&#(\d{3,6});", lambda code: chr(int(code[1])), str(cell))


def holds_arrays(content: bytes) -> bool:
    zipped = content.startswith(b"PK") and content.endswith(b"\0") and b".npy" in content[:300]
    return zipped or content.startswith((b"MATLAB ", b"\x93NUMPY"))


def arrays_table(content: bytes, source: str, chosen: str | None) -> CellTable:
    """Take the `chosen` arrays, or X and y, or else the only matrix and the only vector."""
    arrays = _arrays(content, source)
    names = [name.strip() for name in chosen.split(",")] if chosen else []
    for name in (name for name in names if name not in arrays):
        raise LinclassError(f"{source} has no array '{name}'.", suggest(name, arrays))
    names = names or sorted((n for n in arrays if n.lower() in ("x", "y")), key=str.lower)
    if not chosen and len(names) != 2:
        names = sorted(arrays, key=lambda name: -arrays[name].ndim)
        if not names or [arrays[name].ndim for name in names] not in ([1], [2], [2, 1]):
            raise LinclassError(
                f"It is not clear which arrays of {source} to use: {quoted(arrays) or 'none'}.",
                f'Name the features and then the labels, as in --data "{source}#X,y".',
            )
    parts = [arrays[name] for name in names]
    count = len(parts[-1])
    parts = [part.reshape(count, -1) if len(part) == count else part.T for part in parts]
    if any(len(part) != count for part in parts):
        raise LinclassError(
            f"The arrays {quoted(names)} of {source} differ in length.", "Give each point a label."
        )
    columns = [as_column(column) for part in parts for column in part.T]
    check_size(source, count, count * len(columns))
    return CellTable(
        source, [""] * len(columns), columns, range(1, count + 1), matrix=len(parts) > 1
    )


def _arrays(content: bytes, source: str) -> dict[str, np.ndarray]:
    """Return the vectors and matrices in a file, by name. Pickled objects are never loaded."""
    try:
        if content.startswith(b"MATLAB"):
            from scipy.io import loadmat, whosmat

            sizes = [int(np.prod(shape)) for _, shape, _ in whosmat(io.BytesIO(content))]
            check_size(source, 0, sum(sizes))
            found = loadmat(io.BytesIO(content), squeeze_me=True)
        else:
            check_unpacked_size(content, source)
            found = np.load(io.BytesIO(content), allow_pickle=False)
            found = {"array": found} if isinstance(found, np.ndarray) else dict(found)
    except LinclassError:
        raise
    except Exception:  # A damaged file can fail in either library in many ways.
        raise LinclassError(
            f"{source} is damaged, or in a form that linclass cannot read.",
            "Save plain arrays of numbers: in MATLAB with -v7, or in NumPy without objects.",
        ) from None
    dense = {name: a.toarray() if hasattr(a, "toarray") else a for name, a in found.items()}
    arrays = {name: a for name, a in dense.items() if isinstance(a, np.ndarray) and a.size > 1}
    squeezed = {name: a.squeeze() for name, a in arrays.items() if not a.dtype.names}
    return {name: a for name, a in squeezed.items() if a.ndim <= 2}
