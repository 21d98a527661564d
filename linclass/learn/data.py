"""A data set: points, their labels or targets, and where they came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linclass.learn.left_out import LeftOut

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


def read_only(array: np.ndarray) -> np.ndarray:
    array.flags.writeable = False
    return array


class Frozen:
    """Base of frozen dataclasses that hold arrays: it keeps read-only copies of them."""

    def __post_init__(self) -> None:
        for each in fields(self):  # type: ignore[arg-type]
            value = getattr(self, each.name)
            if isinstance(value, np.ndarray) and (value.flags.writeable or value.base is not None):
                object.__setattr__(self, each.name, read_only(value.copy()))

    def __deepcopy__(self, memo: Any) -> Self:
        return self


@dataclass(frozen=True, eq=False)
class Scaling(Frozen):
    """How columns were standardized: value = (original − mean) / scale."""

    mean: Floats
    scale: Floats

    def apply(self, original: ArrayLike) -> Floats:
        """Return the standardized form of points in the original units."""
        return (np.asarray(original, dtype=float) - self.mean) / self.scale

    def undo(self, points: ArrayLike) -> Floats:
        """Return standardized points in the original units."""
        return np.asarray(points, dtype=float) * self.scale + self.mean


@dataclass(frozen=True, eq=False)
class Dataset(Frozen):
    """Points `X` (n, d) with `y`, which is ±1, or real targets if `classes` is None.

    `classes` names the negative class and then the positive one. `source` is a generator's name
    or a file's name without its folder. `skipped` counts the rows left out for a missing value.
    If there is a `scaling`, `X` holds the standardized values. `left_out` names the rows and
    columns of the source that are not here; it is never written to JSON. `credit` says whose
    data it is, and is shown wherever the points are.
    """

    X: Floats
    y: Floats
    features: tuple[str, ...] = ()
    label: str = "y"
    classes: tuple[str, ...] | None = ("−1", "+1")
    source: str = "data"
    generated: bool = False
    skipped: int = 0
    scaling: Scaling | None = None
    left_out: LeftOut = field(default=LeftOut(), metadata={"private": True})
    credit: str = ""

    def __post_init__(self) -> None:
        X = np.asarray(self.X, dtype=float)
        object.__setattr__(self, "X", X[:, None] if X.ndim == 1 else X)
        object.__setattr__(self, "y", np.asarray(self.y, dtype=float))
        names = tuple(self.features) or tuple(f"x{column + 1}" for column in range(self.d))
        object.__setattr__(self, "features", names)
        super().__post_init__()

    @property
    def n(self) -> int:
        return int(self.X.shape[0])

    @property
    def d(self) -> int:
        return int(self.X.shape[1])

    @property
    def regression(self) -> bool:
        return self.classes is None

    @property
    def original(self) -> Floats:
        """The points in the units of their source."""
        return self.X if self.scaling is None else self.scaling.undo(self.X)

    def standardized(self) -> Self:
        """Give each column mean 0 and standard deviation 1. A constant column becomes 0."""
        if self.scaling is not None:
            return self
        constant = np.ptp(self.X, axis=0) == 0
        mean = np.where(constant, self.X[0], self.X.mean(axis=0))
        reach = np.where(constant, 1.0, np.abs(self.X - mean).max(axis=0))
        scale = np.where(constant, 1.0, reach * ((self.X - mean) / reach).std(axis=0))
        scaling = Scaling(mean, scale)
        return replace(self, X=scaling.apply(self.X), scaling=scaling)

    def take(self, columns: Sequence[int]) -> Self:
        """Keep only these columns, counted from 0."""
        kept = list(columns)
        scaling = self.scaling and Scaling(self.scaling.mean[kept], self.scaling.scale[kept])
        names = tuple(self.features[column] for column in kept)
        return replace(self, X=self.X[:, kept], features=names, scaling=scaling)

    def subset(self, rows: ArrayLike | slice) -> Self:
        """Keep only these rows: indices, a mask or a slice."""
        kept = rows if isinstance(rows, slice) else np.asarray(rows)
        return replace(self, X=self.X[kept], y=self.y[kept])

    def with_point(self, point: ArrayLike, y: float) -> Self:
        """Add one point, in the units of `X`, as the last row."""
        return replace(self, X=np.vstack([self.X, np.asarray(point)]), y=np.append(self.y, y))

    def moved(self, index: int, point: ArrayLike) -> Self:
        """Move one point, to a place in the units of `X`."""
        X = self.X.copy()
        X[index] = point
        return replace(self, X=X)


@dataclass(frozen=True, eq=False)
class MulticlassData(Dataset):
    """Points of three or more `classes`. `y` is each one's place among those, counted from 0.

    Only code that asks for `many` classes is given one.
    """

    classes: tuple[str, ...] = ()

    @property
    def codes(self) -> Ints:
        """`y` as whole numbers, which can index `classes`."""
        return self.y.astype(np.int64)

    def binary(self, positive: int, negative: int | None = None) -> Dataset:
        """Return one class against another, or against the rest, as two-class data."""
        kept = self if negative is None else self.subset(np.isin(self.y, (positive, negative)))
        names = ("rest" if negative is None else self.classes[negative], self.classes[positive])
        values = {each.name: getattr(kept, each.name) for each in fields(self)}
        return replace(Dataset(**values), y=np.where(kept.y == positive, 1.0, -1.0), classes=names)


def needs_standardizing(data: Dataset) -> bool:
    """Say whether the columns are of unlike scale, or lie far from the origin for their spread.

    A few points with small coordinates are a textbook example, and are left as they are.
    """
    if data.scaling is not None or data.generated:
        return False
    spread, reach = np.ptp(data.X, axis=0), np.abs(data.X).max(axis=0)
    if not spread.any() or (data.n <= 20 and reach.max() <= 20 and spread.max() >= 0.5):
        return False
    unlike = spread.max() > 4 * spread[spread > 0].min()
    far = np.abs(data.X.mean(axis=0)).max() > 1.5 * spread.max()
    extreme = not 0.1 <= spread.max() <= 100
    return bool(unlike or far or extreme)
