"""Choosing rows at random: some to validate on, or a sample of data that is too large."""

from dataclasses import replace

import numpy as np

from linclass.errors import LinclassError
from linclass.learn.data import Dataset, Ints, MulticlassData
from linclass.learn.generators import Distribution

LEAST_TO_SPLIT = 20


def _shuffled_classes(data: Dataset, seed: int) -> list[Ints]:
    """Return the rows of each class in random order. For regression, all rows are one group."""
    random = np.random.default_rng([seed, 0, 7])
    groups = [np.ones(data.n, bool)] if data.regression else [data.y < 0, data.y > 0]
    if isinstance(data, MulticlassData):
        groups = [data.y == place for place in range(len(data.classes))]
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
    return scaled_by_training(data.subset(~held), data.subset(held), data.scaling is not None)


def stratified_folds(data: Dataset, folds: int, seed: int) -> Ints:
    """Return each row's fold, from 0. Folds are as alike as can be, in size and in their classes.

    There are fewer if that is needed for each to hold every class.
    """
    if folds < 2:
        raise LinclassError(f"Cross-validation needs at least two folds, not {folds}.")
    groups = _shuffled_classes(data, seed)
    if (rarest := min(map(len, groups))) < 2:
        raise LinclassError(
            f"Cross-validation needs two rows of each class, and the rarer class of "
            f"{data.source} has {rarest}.",
            "Add rows of that class.",
            "data",
        )
    places = np.empty(data.n, np.int64)
    places[np.concatenate(groups)] = np.arange(data.n) % min(folds, rarest)
    return places


def scaled_by_training(
    train: Dataset, other: Dataset, standardize: bool
) -> tuple[Dataset, Dataset]:
    """Return both in their original units, or standardized by the training rows alone."""
    train, other = (replace(each, X=each.original, scaling=None) for each in (train, other))
    train = train.standardized() if standardize else train
    return train, _in_units_of(train, other)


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
    kept, left = np.zeros(data.n, bool), data.n
    for later, rows in zip(range(len(groups))[::-1], groups, strict=True):
        count = int(np.clip(round(most * len(rows) / max(left, 1)), 1, most - later))
        kept[rows[:count]] = True
        most, left = most - count, left - len(rows)
    return data.subset(kept)
