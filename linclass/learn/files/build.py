"""From a table to a data set."""

from collections.abc import Iterable

import numpy as np

from linclass.errors import LinclassError, concerning
from linclass.learn.data import Dataset, Floats, MulticlassData
from linclass.learn.files import columns
from linclass.learn.files.labels import Labels
from linclass.learn.files.numbers import Numbers
from linclass.learn.files.request import Request
from linclass.learn.files.table import CellTable
from linclass.learn.left_out import LeftOut


def build(table: CellTable, targets: CellTable, request: Request) -> Dataset:
    """Take the features from `table` and the label from `targets`, which is usually the same."""
    if len(table.rows) < 2:
        count = "only one row" if table.rows else "no rows"
        raise LinclassError(f"Found {count} of data in {table.source}.", "Give at least two.")
    numbers, own = Numbers(table), targets is table
    with concerning("label"):
        label = columns.label_column(targets, request.label)
    classes, merged = None, tuple[str, ...]()
    if request.regression:
        y = _real_targets(numbers if own else Numbers(targets), label)
    else:
        labels = Labels(
            targets, label, request.pair if request.classes is None else request.classes
        )
        y, classes = labels.places() if request.many and labels.several else labels.signs()
        merged = labels.merged
    with concerning("features"):
        kinds = columns.sort_columns(numbers, label if own else None, request.features)
    other = np.full(len(y), False) if classes is None else y == 0
    many = len(classes or ()) > 2
    used = ~other & ~np.isnan(y)
    X = np.column_stack([numbers.values(column, used) for column in kinds["features"]])
    kept = used & ~np.isnan(X).any(axis=1)

    def rows(chosen: np.ndarray) -> tuple[int, ...]:
        return tuple(table.rows[row] for row in np.flatnonzero(chosen).tolist())

    def names(chosen: Iterable[int]) -> tuple[str, ...]:
        return tuple(table.headings[column] or f"column {column + 1}" for column in chosen)

    left_out = LeftOut(
        incomplete=rows(~kept & ~other),
        notes=tuple(table.notes),
        other_classes=rows(other),
        pair=request.pair if request.pair and request.classes is None else (),
        ids=names(kinds["ids"]),
        dates=names(kinds["dates"]),
        text=names(kinds["text"]),
        fractions=names(kinds["fractions"]),
        merged=merged,
    )
    kind: type[Dataset] = MulticlassData if many else Dataset
    data = kind(
        X[kept],
        y[kept] - 1 if many else y[kept],
        features=tuple(map(table.name, kinds["features"])),
        label=targets.name(label) if targets.headings[label] else "y",
        classes=classes,
        source=table.source,
        skipped=len(left_out.incomplete),
        left_out=left_out,
    )
    titles = [*map(table.title, kinds["features"]), targets.title(label)]
    _check_remainder(data, np.isnan(np.column_stack([X, y]))[~other], titles, request)
    return data


def _real_targets(numbers: Numbers, label: int) -> Floats:
    table = numbers.table
    if not numbers.numeric(label):
        raise LinclassError(
            f"Regression predicts a number, but {table.title(label)} of {table.source} does "
            "not hold numbers.",
            "Choose another with --label.",
            "label",
        )
    return numbers.values(label, np.full(len(table.rows), True))


def _check_remainder(data: Dataset, gaps: np.ndarray, titles: list[str], request: Request) -> None:
    """Refuse if skipping leaves too little, or if features that nobody chose cost most rows."""
    labeled = int((~gaps[:, -1]).sum())
    values = range(len(data.classes)) if isinstance(data, MulticlassData) else (-1, 1)
    classes = zip(data.classes or (), values, strict=False)
    if data.n < 2 or (request.features is None and 2 * data.n < labeled):
        result = f"would leave {data.n:,} of {len(gaps):,}"
    elif lost := [name for name, value in classes if value not in data.y]:
        result = f"would leave none of class '{lost[0]}'"
    else:
        return
    counts = gaps.sum(axis=0)
    raise LinclassError(
        f"Skipping the rows of {data.source} that lack a value {result}: "
        f"{titles[counts.argmax()]} lacks {counts.max():,}.",
        "Fill them in, or choose the columns with --features and --label.",
    )
