"""Both schemes fitted to the drawn features, and the places at which the lecture probes them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.ndimage import distance_transform_edt

from linclass.core.datasets import DATASETS
from linclass.errors import LinclassError
from linclass.learn import (
    Dataset,
    Line,
    MulticlassData,
    MulticlassRecord,
    fit_multiclass,
    misclassified,
    needs_standardizing,
)
from linclass.learn.data import Floats, Ints
from linclass.learn.geometry import line_of
from linclass.learn.mistakes import Mask
from linclass.learn.projections import MOST_SCREENED, MOST_SLOWLY, looks_mixed
from linclass.learn.splits import sample_rows
from linclass.learn.ties import ascending, first_max

_GRID = 140
_LEGIBLE = 0.11  # a difference of scores that shows in one decimal
_MOST_VISITED = 4
_FLOWER = tuple(
    f"{part} {side} (cm)" for part in ("sepal", "petal") for side in ("length", "width")
)


@dataclass(frozen=True)
class Spot:
    """A `point` deep inside some region, with so much `room` around it."""

    point: Floats
    room: float


@dataclass(frozen=True)
class Comparison:
    """Training mistakes on so many `rows`: of one-versus-rest, and of one-versus-one.

    `every` is with all the features, if some that vary are not `drawn`.
    """

    rows: int
    drawn: tuple[int, ...]
    every: tuple[int, ...] | None


def deepest(
    inside: Callable[[Floats], Mask], center: Floats, halves: Floats, avoid: Floats
) -> Spot | None:
    """Return the spot furthest inside a region and a box, or None if a grid finds no room.

    It keeps as far from the points to `avoid` as from the edges, unless they leave no room.
    """
    steps = np.linspace(-1, 1, _GRID)
    grid = center + halves * np.stack(np.meshgrid(steps, steps, indexing="ij"), axis=-1)
    points, cell = grid.reshape(-1, 2), 2 * halves / (_GRID - 1)
    region = inside(points).reshape(_GRID, _GRID)
    taken, _ = np.histogramdd(avoid, _GRID, list(zip(points[0], points[-1], strict=True)))
    for mask in (region & (taken == 0), region):
        rooms = distance_transform_edt(np.pad(mask, 1), sampling=cell)[1:-1, 1:-1].ravel()
        if rooms[best := first_max(rooms)] > 1.01 * cell.min():
            return Spot(points[best], float(rooms[best]))
    return None


def many_classes(data: Dataset) -> MulticlassData:
    if not isinstance(data, MulticlassData):
        raise LinclassError(
            f"This lecture needs three or more classes, and {data.source} gives two.",
            "Try --data iris, or the lecture soft-margin.",
            "data",
        )
    return data


def is_iris(data: Dataset) -> bool:
    """Say whether these are the well-known flowers, each with its own species."""
    return data.credit == DATASETS["iris"].credit and data.label == "species" and data.n == 150


def telling_columns(data: Dataset) -> tuple[int, int] | None:
    """Return the widths of petal and sepal for iris: they show every kind of ambiguous place."""
    return (3, 1) if is_iris(data) else None


def lines_needed(classes: int) -> int:
    """Return how many lines one-versus-one fits."""
    return classes * (classes - 1) // 2


@dataclass(frozen=True, eq=False)
class Facts:
    """`data` has the drawn `columns` of the `whole`. `standardize` is what the user asked for."""

    data: MulticlassData
    whole: MulticlassData
    columns: tuple[int, ...]
    C: float = 1.0
    standardize: bool | None = None

    @property
    def count(self) -> int:
        return len(self.data.classes)

    @cached_property
    def ovr(self) -> MulticlassRecord:
        return fit_multiclass(self.data, "ovr", C=self.C)

    @cached_property
    def ovo(self) -> MulticlassRecord:
        return fit_multiclass(self.data, "ovo", C=self.C)

    @cached_property
    def _view(self) -> tuple[Floats, Floats]:
        """The center and half sides of a box that is in view, whether or not there is a panel."""
        X = self.data.X
        halves = np.ptp(X, axis=0) / 2 if np.ptp(X, axis=0).any() else np.ones(2)
        return (X.min(axis=0) + X.max(axis=0)) / 2, np.maximum(halves, halves[::-1] * (1, 0.4))

    def turned(self, angle: float) -> Line:
        """Return a line through the middle of the data, at some angle."""
        w = np.array([np.cos(angle), np.sin(angle)])
        return Line(w, -float(w @ self._view[0]))

    def members(self, *classes: int) -> Mask:
        return np.isin(self.data.y, classes)

    @property
    def flowers(self) -> Floats | None:
        """For iris in its own units, each species' mean length and width of sepal, and of petal."""
        whole = self.whole
        if not is_iris(whole) or tuple(whole.features) != _FLOWER or whole.scaling:
            return None
        means = [whole.X[self.members(own)].mean(axis=0) for own in range(self.count)]
        return np.reshape(means, (-1, 2, 2))

    def all_but(self, kept: int | None) -> Floats:
        """Return 1 for each of the other classes, or for none."""
        return np.zeros(self.count) if kept is None else 1 - np.eye(self.count)[kept]

    # One against the rest

    @cached_property
    def rest_wrong(self) -> list[Mask]:
        """What each class's own line gets wrong."""
        return [misclassified(each.decision, each.y) for each in self.ovr.records]  # type: ignore[union-attr]

    @cached_property
    def rest_mistakes(self) -> list[int]:
        return [int(wrong.sum()) for wrong in self.rest_wrong]

    @cached_property
    def by_ease(self) -> list[int]:
        """The classes, from that whose line makes the fewest mistakes."""
        return ascending(self.rest_mistakes).tolist()

    @property
    def one_is_hardest(self) -> bool:
        second, most = sorted(self.rest_mistakes)[-2:]
        return most > second

    @property
    def hardest_is_mixed(self) -> bool:
        """Whether it is certain that no line parts the hardest class from the rest."""
        return looks_mixed(self.data.binary(self.by_ease[-1]), (0, 1))

    def refuses_all(self, own: int) -> bool:
        """Say whether a class's line claims none of the points."""
        return bool((self.ovr.records[own].decide(self.data.X) <= 0).all())

    def claims(self, points: Floats) -> Ints:
        """Return how many classes' lines say yes to each point."""
        return self.ovr.votes(self.ovr.scores(points)).sum(axis=1)

    def unclaimed(self, points: Floats) -> Mask:
        return self.claims(points) == 0

    def contested(self, points: Floats) -> Mask:
        return self.claims(points) > 1

    def spot_in(self, region: Callable[[Floats], Mask]) -> Spot | None:
        return deepest(region, *self._view, self.data.X)

    def is_small(self, spot: Spot) -> bool:
        return spot.room < self._view[1].max() / 16

    @cached_property
    def plain_point(self) -> Floats:
        """A point that exactly one line claims, if there is room for one."""
        spot = self.spot_in(lambda X: self.claims(X) == 1)
        return spot.point if spot else self.tour[0]

    def settled(self, share: float) -> Callable[[Floats], Ints]:
        """Return the rule that has given so much of the disputed ground to the largest score.

        It answers −1 in what is left.
        """

        def rule(points: Floats) -> Ints:
            scores = self.ovr.scores(points)
            second, best = np.sort(scores, axis=1)[:, -2:].T
            unclaimed = (best <= 0) & (best <= share * second)
            contested = (second > 0) & (second >= share * best)
            return np.where(unclaimed | contested, -1, scores.argmax(axis=1))

        return rule if share < 1 else self.ovr.predict

    def has_clear_winner(self, points: Floats) -> Mask:
        second, best = np.sort(self.ovr.scores(points), axis=1)[:, -2:].T
        return best - second > _LEGIBLE

    @cached_property
    def newcomer(self) -> Floats:
        """A new point: if there is one, in disputed ground, with a score that clearly leads."""
        for region in (self.unclaimed, self.contested):
            if spot := self.spot_in(lambda X: region(X) & self.has_clear_winner(X)):  # noqa: B023
                return spot.point
        return self.tour[0]

    @cached_property
    def tour(self) -> list[Floats]:
        """The middles of a few classes, from left to right."""
        means = np.array([self.data.X[self.members(own)].mean(axis=0) for own in range(self.count)])
        stops = np.linspace(0, self.count - 1, min(self.count, _MOST_VISITED)).round().astype(int)
        return list(means[ascending(means[:, 0])[stops]])

    @cached_property
    def crossing(self) -> Floats:
        """Where the largest score first changes hands along the tour, if it does."""
        way = np.vstack([np.linspace(*leg, 2000) for leg in pairwise(self.tour)])
        winners = self.ovr.predict(way)
        return way[first_max(winners != winners[0])]

    @property
    def score_range(self) -> tuple[float, float]:
        """The least and the greatest score on the way from the new point through the tour."""
        scores = self.ovr.scores([self.newcomer, *self.tour])
        return min(float(scores.min()), -1), max(float(scores.max()), 1)

    # One against one

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """The positive and the negative class of each line."""
        return [(positive, negative or 0) for positive, negative in self.ovo.pairs]

    def pair_wrong(self, index: int) -> Mask:
        """Return what one line gets wrong, of the points of its own two classes."""
        pair, scores = self.pairs[index], self.ovo.records[index].decide(self.data.X)
        signs = np.where(self.members(pair[0]), 1, -1)
        return self.members(*pair) & misclassified(scores, signs)

    def tied(self, points: Floats) -> Mask:
        return self.ovo.leaders(self.ovo.scores(points)).sum(axis=1) > 1

    @cached_property
    def tie(self) -> Spot | None:
        """A place where the vote is tied: in view, or else not far beyond."""
        center, halves = self._view
        wider = np.full(2, 4 * halves.max())
        return self.spot_in(self.tied) or deepest(self.tied, center, wider, self.data.X)

    def around(self, spot: Spot) -> Floats:
        """Return two corners of a view that shows a spot well: close up, or with all the data."""
        center, halves = self._view
        if (np.abs(spot.point - center) <= halves).all():
            return spot.point + np.outer(
                (-1, 1), np.minimum(halves, max(8 * spot.room, halves.max() / 6))
            )
        return np.vstack(
            [center - halves, center + halves, spot.point + np.outer((-3, 3), [spot.room] * 2)]
        )

    @cached_property
    def voter(self) -> Floats:
        """A new point at which the vote is not tied, if the tour has one."""
        return self.tour[first_max(~self.tied(np.array(self.tour)))]

    def winner(self, record: MulticlassRecord, point: Floats) -> int:
        return int(record.predict(point)[0])

    @cached_property
    def comparison(self) -> Comparison:
        """Both schemes' mistakes, on a sample if the data is large and has further features."""
        if not np.delete(np.ptp(self.whole.X, axis=0), self.columns).any():
            return Comparison(self.data.n, (self.ovr.mistakes, self.ovo.mistakes), None)
        most = MOST_SCREENED if self.whole.d <= 100 else MOST_SLOWLY
        scaled = self.standardize is None and needs_standardizing(self.whole)
        drawn = sample_rows(self.data, most)
        every = sample_rows(self.whole.standardized() if scaled else self.whole, most)
        on_drawn = (self.ovr, self.ovo) if drawn.n == self.data.n else self._both(drawn)
        counts = (tuple(each.mistakes for each in fits) for fits in (on_drawn, self._both(every)))
        return Comparison(drawn.n, *counts)

    def _both(self, data: Any) -> tuple[MulticlassRecord, ...]:
        return tuple(fit_multiclass(data, scheme, C=self.C) for scheme in ("ovr", "ovo"))


def lines_of(record: MulticlassRecord) -> list[Line]:
    return [line_of(each) for each in record.records]  # type: ignore[arg-type]
