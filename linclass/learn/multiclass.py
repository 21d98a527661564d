"""Three or more classes, from models of two: one against the rest, or one against one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linclass.core.settings import parse_setting
from linclass.errors import LinclassError
from linclass.learn.data import Floats, Frozen, Ints, MulticlassData, read_only
from linclass.learn.inputs import as_points, finite_numbers
from linclass.learn.kernel_perceptron import KernelPerceptronRecord
from linclass.learn.mistakes import Mask
from linclass.learn.perceptron import PerceptronRecord
from linclass.learn.svm import SVMRecord, fit_svm
from linclass.learn.ties import TIED

MOST_ROWS, MOST_CELLS = 500_000, 25_000_000
"""Limits on all the two-class problems together."""

Pair = tuple[int, int | None]
"""A positive class and a negative one, which is None for the rest."""


def pairs_of(count: int, scheme: str) -> list[Pair]:
    """Return the two-class problems of so many classes. Of two, the later is the positive."""
    if scheme == "ovr":
        return [(each, None) for each in range(count)]
    return [(later, earlier) for earlier, later in combinations(range(count), 2)]


@dataclass(frozen=True, eq=False)
class MulticlassRecord(Frozen):
    """The `records` of two-class models, one for each of the `pairs`, and their joint answer.

    A class is known by its place in `classes`, in `y` as in what `predict` returns.
    """

    scheme: str
    classes: tuple[str, ...]
    X: Floats
    y: Ints
    records: tuple[SVMRecord | PerceptronRecord | KernelPerceptronRecord, ...]

    @property
    def pairs(self) -> list[Pair]:
        return pairs_of(len(self.classes), self.scheme)

    @property
    def problems(self) -> list[dict[str, str | None]]:
        """The names of each record's positive and negative class. The rest is None."""
        names: dict[int | None, str] = dict(enumerate(self.classes))
        return [{"positive": names[a], "negative": names.get(b)} for a, b in self.pairs]

    def scores(self, points: ArrayLike) -> Floats:
        """Return f at new points, with a column for each record. NaN is refused."""
        points = as_points(finite_numbers(points, "points"), self.X.shape[1])
        return np.column_stack([record.decide(points) for record in self.records])

    @cached_property
    def _sides(self) -> Floats:
        """For each record, +1 at its positive class and −1 at a single negative one."""
        sides = np.zeros((len(self.records), len(self.classes)))
        for row, (positive, negative) in zip(sides, self.pairs, strict=True):
            row[positive] = 1
            if negative is not None:
                row[negative] = -1
        return sides

    def votes(self, scores: Floats) -> Ints:
        """Return how many records speak for each class. One whose score is 0 speaks for none."""
        clear, sides = _tolerance(scores), self._sides
        ayes, noes = (scores > clear) * 1.0, (scores < -clear) * 1.0
        return (ayes @ np.maximum(sides, 0) + noes @ np.maximum(-sides, 0)).astype(np.int64)

    def totals(self, scores: Floats) -> Floats:
        """Return the sum of the scores in each class's favor."""
        return scores @ self._sides

    def leaders(self, scores: Floats) -> Mask:
        """Return the classes with the largest score (ovr), or with the most votes (ovo)."""
        if self.scheme == "ovr":
            return _largest(scores, scores)
        votes = self.votes(scores)
        return votes == votes.max(axis=1, keepdims=True)

    def predict(self, points: ArrayLike) -> Ints:
        """Return each point's class. Of tied leaders the largest total wins, then the first."""
        scores = self.scores(points)
        totals = np.where(self.leaders(scores), self.totals(scores), -np.inf)
        return _largest(totals, scores).argmax(axis=1)

    @cached_property
    def predictions(self) -> Ints:
        """The class given to each training row."""
        return read_only(self.predict(self.X))

    @property
    def predicted(self) -> tuple[str, ...]:
        """The same, by name."""
        return tuple(self.classes[each] for each in self.predictions.tolist())

    @cached_property
    def ties(self) -> Ints:
        """The training rows at which several classes lead."""
        return read_only(np.flatnonzero(self.leaders(self.scores(self.X)).sum(axis=1) > 1))

    @property
    def wrong(self) -> Mask:
        return self.predictions != self.y

    @property
    def mistakes(self) -> int:
        return int(self.wrong.sum())

    @property
    def confusion(self) -> Ints:
        """How many training rows of each class (down) are given each class (across)."""
        count = len(self.classes)
        cells = np.bincount(self.y * count + self.predictions, minlength=count**2)
        return cells.reshape(count, count)


def _tolerance(scores: Floats) -> Floats:
    return TIED * np.abs(scores).max(axis=1, keepdims=True)


def _largest(values: Floats, scores: Floats) -> Mask:
    return values >= values.max(axis=1, keepdims=True) - _tolerance(scores)


def fit_multiclass(
    data: MulticlassData, scheme: str = "ovr", learn: Callable[..., Any] = fit_svm, **options: Any
) -> MulticlassRecord:
    """Call `learn(X, y, **options)` on each two-class problem of a scheme, 'ovr' or 'ovo'."""
    scheme, count = parse_setting("multiclass", scheme), len(data.classes)
    if set(data.y.tolist()) != set(range(count)):
        raise LinclassError(
            f"Each of the {count} classes needs a row, and y must number them from 0.",
            "Add rows, or leave a class out.",
        )
    pairs, members = pairs_of(count, scheme), np.bincount(data.codes).tolist()
    sizes = {(a, b): data.n if b is None else members[a] + members[b] for a, b in pairs}
    _check_size(sum(sizes.values()), data.d, len(pairs))
    records = {}
    # The largest goes first, so that a model's own limit is met at once.
    for positive, negative in sorted(pairs, key=lambda pair: -sizes[pair]):
        two = data.binary(positive, negative)
        try:
            records[positive, negative] = learn(two.X, two.y, **options)
        except LinclassError as error:
            other = "the rest" if negative is None else f"'{data.classes[negative]}'"
            error.cause = f"'{data.classes[positive]}' against {other}: {error.cause}"
            raise
    return MulticlassRecord(
        scheme, data.classes, data.X, data.codes, tuple(records[pair] for pair in pairs)
    )


def _check_size(rows: int, features: int, problems: int) -> None:
    for count, limit, unit in ((rows, MOST_ROWS, "rows"), (rows * features, MOST_CELLS, "cells")):
        if count > limit:
            raise LinclassError(
                f"The {problems} two-class problems have {count:,} {unit} in all, and the limit "
                f"is {limit:,}.",
                "Use a sample of the rows, or fewer --classes or --features.",
                "data",
            )
