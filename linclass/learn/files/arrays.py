"""Arrays, lists and data frames, as a table. No data frame library is imported."""

import re
from collections.abc import Mapping
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

import numpy as np

from linclass.errors import LinclassError
from linclass.learn.files.request import Request
from linclass.learn.files.table import Cell, CellTable, Column


def array_table(X: Any, y: Any, request: Request) -> tuple[CellTable, Request]:
    """Return the table of `X` and `y`, and the request as it applies to that table."""
    headings, columns = _named_columns(X)
    rows = range(len(columns[0]))
    if isinstance(y, str | Integral):
        if request.label not in (None, str(y)):
            raise LinclassError("y and label name different columns.", "Give only one of them.")
        request, y = replace(request, label=str(y)), None
    if y is not None:
        _check_aligned(X, y)
        if request.features is None and not any(headings):  # A bare matrix holds only features.
            request = replace(request, features=tuple(f"x{n + 1}" for n in range(len(columns))))
        request = replace(request, label=_label_name(y, request.label, headings))
        headings, columns = [*headings, str(request.label)], [*columns, _labels(y, len(rows))]
    if (y is not None or request.label is None) and _supplies_names(request, headings[:-1]):
        headings = [*(request.features or ()), headings[-1]]
    return CellTable("the data", headings, columns, rows), request


def _supplies_names(request: Request, headings: list[str]) -> bool:
    """Say whether `features` names columns that have no names, rather than choosing among them."""
    names = request.features or ()
    picks = any(re.fullmatch(r"x?\d+", name) for name in names)
    return len(names) == len(headings) and not any(headings) and not picks


def _label_name(y: Any, label: str | None, headings: list[str]) -> str:
    name = label or getattr(y, "name", None)
    if not (isinstance(name, str) and name):
        return next((name for name in ("y", "label") if name not in headings), "y′")
    if name in headings:
        raise LinclassError(
            f"X has a column '{name}', which is the label too.",
            "Drop it from X, or give its name as y.",
        )
    return name


def _named_columns(X: Any) -> tuple[list[str], list[Column]]:
    if isinstance(X, Mapping) or hasattr(X, "columns"):
        pairs = list(X.items()) if hasattr(X, "items") else [(name, X[name]) for name in X.columns]
        headings = [name.strip() if isinstance(name, str) else "" for name, _ in pairs]
        arrays = [_array(values) for _, values in pairs]
    else:
        matrix = _array(X.toarray() if hasattr(X, "toarray") else X)
        arrays = list(matrix.T) if matrix.ndim == 2 else [matrix]
        headings = [""] * len(arrays)
    if not arrays or any(array.ndim != 1 or array.shape != arrays[0].shape for array in arrays):
        raise _misshapen()
    return headings, list(map(as_column, arrays))


def _misshapen() -> LinclassError:
    return LinclassError(
        "X must be a table with one row for each point and one value in each cell.",
        "Give every row the same length.",
    )


def _array(values: Any) -> np.ndarray:
    if np.ma.isMaskedArray(values):
        return np.ma.filled(values.astype(object), "")
    # Lists of mixed kinds would otherwise all be turned into text.
    return np.asarray(values, dtype=object if isinstance(values, list | tuple) else None)


def _labels(y: Any, count: int) -> Column:
    labels = _array(y)
    if labels.shape not in ((count,), (count, 1)):
        raise LinclassError(
            f"X has {count:,} rows, but y has shape {labels.shape}.", "Give one label for each row."
        )
    return as_column(labels.reshape(count))


def _check_aligned(X: Any, y: Any) -> None:
    """Rows are paired by position, which is wrong for a frame and a series sorted differently."""
    index, other = getattr(X, "index", None), getattr(y, "index", None)
    if index is None or other is None or callable(index) or callable(other):
        return
    if not index.equals(other) and len(index) == len(other) and index.isin(other).all():
        raise LinclassError(
            "X and y have the same index in a different order.",
            "Pass y.loc[X.index] to pair them by index, or y.to_numpy() to pair them by position.",
        )


def as_column(array: np.ndarray) -> Column:
    if array.dtype.kind in "iuf":
        return array.astype(float)
    return [_cell(value) for value in array]


def _cell(value: Any) -> Cell:
    if isinstance(value, list | tuple | np.ndarray):
        raise _misshapen()
    if isinstance(value, Real) and not isinstance(value, bool | np.timedelta64):
        return float(value)
    if isinstance(value, bytes):
        return value.decode(errors="replace").strip()
    return "" if value is None else str(value).strip()
