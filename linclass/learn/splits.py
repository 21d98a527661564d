"""Choosing rows at random: some to validate on, or a sample of data that is too large."""

from dataclasses import replace

import numpy as np

from linclass.learn.data import Dataset, Ints
from linclass.learn.generators import Distribution

LEAST_TO_SPLIT = 20


def _shuffled_classes(data: Dataset, seed: int) -> list[Ints]:
    """Return the rows of each class in random order. For regression, all rows are one group."""
    random = np.random.default_rng([seed, 0, 7])
    groups = [np.ones(data.n, bool)] if data.regression else [data.y < 0, data.y > 0]
    return [random.permutation(np.flatnonzero(group)) for group in groups]


def hold_out(data: Dataset, seed: int) -> tuple[Dataset, Dataset | None]:
    """Return training rows, and a quarter of each class to validate on, unless rows are too few.

    Standardized data is standardized afresh from the training rows, so the others have no say.
    """
    if data.n < LEAST_TO_SPLIT:
        return data, None
    held = np.zeros(data.n, bool)
    for rows in _shuffled_classes(data, seed):
        held[rows[: len(rows) // 4]] = True
    train, validation = data.subset(~held), data.subset(held)
    if data.scaling is not None:
        train = replace(train, X=train.original, scaling=None).standardized()
        validation = _in_units_of(train, validation)
    return train, validation


def _in_units_of(train: Dataset, other: Dataset) -> Dataset:
    if train.scaling is None:
        return other
    return replace(other, X=train.scaling.apply(other.original), scaling=train.scaling)


def train_and_validation(
    data: Dataset, source: Distribution | None, seed: int, fresh: int = 10_000
) -> tuple[Dataset, Dataset | None]:
    """Validate on so many `fresh` points of the data's source or, with none, on rows held out."""
    if source is None:
        return hold_out(data, seed)
    return data, _in_units_of(data, source.test_sample(fresh, seed))


def sample_rows(data: Dataset, most: int, seed: int = 0) -> Dataset:
    """Return the data or, if it has more, `most` rows in their order. Classes keep their shares."""
    if data.n <= most:
        return data
    groups = _shuffled_classes(data, seed)
    first = int(np.clip(round(most * len(groups[0]) / data.n), 1, most + 1 - len(groups)))
    kept = np.zeros(data.n, bool)
    for rows, count in zip(groups, (first, most - first), strict=False):
        kept[rows[:count]] = True
    return data.subset(kept)
