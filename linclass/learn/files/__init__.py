"""Data sets from users' files and arrays.

Each reader makes a `CellTable` of cells as they were written. `build` then chooses the columns and
classes, so every source follows the same rules, which docs/data.md states.
"""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from linclass.core.datasets import DATASETS, is_known
from linclass.errors import concerning
from linclass.learn.data import Dataset
from linclass.learn.files.arrays import array_table
from linclass.learn.files.build import build
from linclass.learn.files.formats import read_labels, read_table
from linclass.learn.files.known import known_table
from linclass.learn.files.request import Request

__all__ = ["dataset_from_arrays", "read_dataset"]


def read_dataset(
    path: str | os.PathLike[str],
    *,
    features: Iterable[str | int] | None = None,
    label: str | int | None = None,
    labels: str | os.PathLike[str] | None = None,
    classes: Iterable[Any] | None = None,
    regression: bool = False,
    many: bool = False,
    quiet: bool = False,
) -> Dataset:
    """Read delimited text, a workbook, or an ARFF, LIBSVM, MATLAB or NumPy file.

    Columns are given by name or by number from 1. The label is the last column unless given, of
    the file `labels` if there is one. The features are the other columns of numbers, less any ID.
    `classes` is the negative class and then the positive one, and either may be "rest".
    With `many`, three or more classes are allowed, and give a `MulticlassData`.
    `path` may also name a well-known data set, such as "iris".
    What is left out is in `Dataset.left_out`, and is logged as a warning unless `quiet`.
    """
    request = Request.of(features, label, classes, regression, labels, many)
    name = str(path)
    with concerning("data"):
        if known := is_known(path):
            table, request = known_table(name, request)
        else:
            table = read_table(Path(path), request)
        targets = table
        if labels is not None:
            with concerning("labels"):
                targets = read_labels(Path(labels), table, request)
        data = build(table, targets, request)
    if known:
        data = replace(data, credit=DATASETS[name].credit)
    elif name in DATASETS:
        data = replace(data, left_out=replace(data.left_out, namesake=True))
    if not quiet:
        data.left_out.announce(data.source)
    return data


def dataset_from_arrays(
    X: Any,
    y: Any = None,
    *,
    features: Iterable[str | int] | None = None,
    label: str | int | None = None,
    classes: Iterable[Any] | None = None,
    regression: bool = False,
    many: bool = False,
) -> Dataset:
    """Make a data set from an array, a list of rows, a dict of columns or a data frame.

    `y` holds the labels or names their column; without it, they are in the last column. If `X`
    has no column names, `features` may supply one for each column, and `label` may name the
    values in `y`. All else is as in `read_dataset`.
    """
    with concerning("data"):
        request = Request.of(features, label, classes, regression, many=many)
        table, request = array_table(X, y, request)
        data = build(table, table, request)
    data.left_out.announce(data.source)
    return data
