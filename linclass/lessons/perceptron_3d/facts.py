"""The numbers and claims of the lecture on the perceptron in three dimensions and more."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import comb
from typing import Self

import numpy as np

from linclass.core.settings import Settings
from linclass.errors import LinclassError
from linclass.learn import Dataset, Line, PerceptronRecord, fit_perceptron, generate
from linclass.learn.data import Floats
from linclass.learn.mistakes import Mask, misclassified
from linclass.learn.projections import looks_mixed, signed_distances
from linclass.learn.rounding import as_shown
from linclass.learn.ties import first_max

EXPLAINED = 3
"""So many updates are shown in full, before the lecture speeds up."""
MANY = 10
"""The features of the sample that stands in for data that has no more than three."""


@dataclass(frozen=True)
class Facts:
    """A `run` on the `data` of three features, and a `high` one on `many`, which has more.

    Those are the user's `own`, if there are more than three, and otherwise a sample's.
    """

    data: Dataset
    run: PerceptronRecord
    many: Dataset
    high: PerceptronRecord
    own: bool

    @classmethod
    def of(cls, data: Dataset, whole: Dataset, columns: tuple[int, ...], chosen: Settings) -> Self:
        """Train on `data`, which is these `columns` of the `whole`, and then on more features."""
        if chosen.w0 is not None and len(chosen.w0) != whole.d:
            raise LinclassError(f"--w0 needs one number for each feature: {whole.d}.")
        usual = chosen.data != "separable" or bool(chosen.b0)
        bias, seed = usual if chosen.bias is None else chosen.bias, chosen.seed or 0
        rate, w0 = chosen.learning_rate or 1, np.array(chosen.w0 or [0.0] * whole.d)

        def train(points: Dataset, start: Floats) -> PerceptronRecord:
            return fit_perceptron(
                points.X,
                points.y,
                bias=bias,
                w0=start.tolist(),
                b0=chosen.b0 or 0,
                learning_rate=rate,
                max_epochs=chosen.max_epochs or 200,
                shuffle=bool(chosen.shuffle),
                seed=seed,
            )

        run = train(data, np.pad(w0[list(columns)], (0, 3 - len(columns))))
        if whole.d > 3:
            return cls(data, run, whole, train(whole, w0), own=True)
        many = slanted_sample(80, MANY, seed)
        high = fit_perceptron(many.X, many.y, bias=bias, learning_rate=rate)
        return cls(data, run, many, high, own=False)

    @property
    def total(self) -> int:
        return len(self.run.indices)

    @property
    def explained(self) -> int:
        return min(EXPLAINED, self.total)

    @property
    def pairs(self) -> int:
        """How many pairs of the many features there are."""
        return comb(self.many.d, 2)

    @cached_property
    def apart(self) -> Floats:
        """The positive class's mean, less the negative's."""
        X, y = self.data.X, self.data.y
        return X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)

    @cached_property
    def hidden_axis(self) -> int:
        """The feature that the first view hides: that in which the class means differ most."""
        spreads = np.maximum(self.data.X.std(axis=0), 1e-300)
        return first_max(np.abs(self.apart) / spreads) if self.data.features[2] else 2

    @property
    def mixed_when_flat(self) -> bool:
        """Whether it is certain that no line separates the classes in the first view."""
        return looks_mixed(self.data, np.delete(range(3), self.hidden_axis))

    def flat_line(self, swing: float) -> Line:
        """Return a line in the first view, that faces from one class's mean to the other's.

        As `swing` runs from 0 to 1, it turns both ways about the data's middle, and back.
        """
        across, up = np.delete(self.apart, self.hidden_axis)
        angle = np.arctan2(up, across) + 1.2 * np.sin(2 * np.pi * swing)
        w = np.insert([np.cos(angle), np.sin(angle)], self.hidden_axis, 0)
        return Line(w, -float(w @ self.data.X.mean(axis=0)))

    @property
    def highest(self) -> int:
        return first_max(self.data.X[:, 2])

    @cached_property
    def example(self) -> Line:
        """Slanting weights, about as long as a typical point, with no bias."""
        return Line(np.array([0.78, 0.05, 0.42]) * (float(np.abs(self.data.X).max()) or 1.0), 0.0)

    @property
    def extent(self) -> Floats:
        """The weights that the box should hold: the example's, and the first few if near."""
        early = self.run.weights[: EXPLAINED + 1]
        near = np.abs(early).max(axis=1) <= 1.4 * np.abs(self.data.X).max()
        return np.vstack([self.example.w, early[near]])

    def posed(self, factor: float = 1, tilt: float = 0, slide: float = 0) -> Line:
        """Return the example times a factor, part of the way round a tilt and along a slide.

        Each of those two runs from 0 to 1, and ends where it began.
        """
        w = self.example.w
        turned = w + 0.5 * np.sin(np.pi * tilt) * round_about(w, 360 * tilt)
        turned *= factor * np.linalg.norm(w) / np.linalg.norm(turned)
        return Line(turned, -0.6 * (w @ w) * np.sin(2 * np.pi * slide) * (slide < 1))

    def wrong(self, line: Line) -> Mask:
        return misclassified(line.decide(self.data.X), self.data.y)

    def turns(self, t: int) -> bool:
        """Whether the update after t others tilts the plane, by a tenth of a degree or more."""
        old, new = self.run.weights[t : t + 2]
        most = np.linalg.norm(old) * np.linalg.norm(new)
        return bool(np.linalg.norm(np.cross(old, new)) > np.radians(0.1) * most)

    def farthest(self, t: int) -> "Distance":
        """Return the point with the greatest signed distance after t updates."""
        line, X = self.run.line(t), self.run.X
        row = first_max(signed_distances(line, X))
        return Distance(row, float(line.decide(X)[row]), float(np.linalg.norm(line.w)))


@dataclass(frozen=True)
class Distance:
    """The `score` of one `row`, and the `length` of w."""

    row: int
    score: float
    length: float

    @property
    def value(self) -> float:
        return as_shown(self.score / self.length)

    @property
    def adds_up(self) -> bool:
        """Whether the rounded figures give the rounded result."""
        return as_shown(as_shown(self.score) / (as_shown(self.length) or 1)) == self.value


def printed_step(old: Floats, step: Floats) -> tuple[Floats, bool]:
    """Return a step's figures, and whether they lead from the printed old weights to the new.

    Each is rounded up or down, whichever adds up. Only tiny or huge numbers may fail to.
    """

    def shown(values: Floats) -> Floats:
        return np.array([as_shown(value) for value in values])

    needed = shown(old + step) - shown(old)
    figures = shown(np.where(np.abs(needed - step) <= 0.01, needed.round(2), step))
    figures = np.where(np.abs(step) < 0.005, shown(step), figures)
    return figures, bool(np.allclose(figures, needed, rtol=1e-9, atol=1e-12))


def distance_reach(run: PerceptronRecord, *, ended: bool) -> float:
    """Return a distance from the boundary within which the points end and, before, mostly stay."""
    total = len(run.indices)
    steps = [total] if ended else np.r_[: min(4, total), np.linspace(0, total, 60)].astype(int)
    reaches = [np.abs(signed_distances(run.line(t), run.X)).max() for t in np.unique(steps)]
    usual = min(max(reaches), 2 * np.linalg.norm(run.X, axis=1).max())
    return float(max(reaches[-1], usual)) or 1.0


def slanted_sample(n: int, d: int, seed: int) -> Dataset:
    """Return separable points, mirrored so that every feature has an equal share in the gap."""
    data = generate("separable", n, d, seed, gap=0.25)
    mirror = np.eye(d)[0] - np.resize([1, -1, 1], d) / np.sqrt(d)
    return replace(data, X=data.X - 2 * np.outer(data.X @ mirror, mirror) / (mirror @ mirror))


def round_about(axle: Floats, degrees: float) -> Floats:
    """Return a vector as long as an axle and at a right angle to it: level at 0 degrees."""
    level = np.array([axle[1], -axle[0], 0]) / np.hypot(*axle[:2])
    angle = np.radians(degrees)
    return np.cos(angle) * np.linalg.norm(axle) * level + np.sin(angle) * np.cross(axle, level)
