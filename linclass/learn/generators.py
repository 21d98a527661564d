"""Distributions to draw data from, each with the best rule that any learner could find."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from linclass.core.settings import flag, parse_setting
from linclass.errors import LinclassError, suggest
from linclass.learn.data import Dataset, Floats
from linclass.learn.mistakes import error_rate

MOST_NUMBERS = 20_000_000


def normal_cdf(z: float) -> float:
    """Return Φ(z)."""
    return 0.5 * math.erfc(-z / math.sqrt(2))


@dataclass(frozen=True)
class Distribution(ABC):
    """A source of labelled points in `d` dimensions. The two classes are equally likely."""

    d: int = 2
    name: ClassVar[str]
    least_d: ClassVar[int] = 1
    regression: ClassVar[bool] = False

    @abstractmethod
    def points(self, y: Floats, random: Generator) -> Floats:
        """Draw one point for each label."""

    @abstractmethod
    def bayes_decision(self, X: Floats) -> Floats:
        """Return the best rule's value at each point: positive where it predicts +1."""

    @property
    def bayes_risk(self) -> float:
        """The least risk that any rule can have."""
        return 0.0

    def draw(self, n: int, random: Generator) -> tuple[Floats, Floats]:
        """Return points and labels: half in each class, in random order."""
        y = random.choice([-1.0, 1.0]) * (1 - 2 * (random.permutation(n) & 1))
        return self.points(y, random), y

    def sample(self, n: int = 100, seed: int = 0) -> Dataset:
        """Return a training set."""
        return self._dataset(n, np.random.default_rng(parse_setting("seed", seed)))

    def test_sample(self, n: int = 10_000, seed: int = 0) -> Dataset:
        """Return fresh points, independent of every training set."""
        return self._dataset(n, np.random.default_rng([parse_setting("seed", seed), 0, 1]))

    def risk(self, decide: Callable[[Floats], Floats], n: int = 10_000, seed: int = 0) -> float:
        """Estimate a rule's error rate (for regression, mean squared error) on fresh points."""
        test = self.test_sample(n, seed)
        if self.regression:
            return float(np.mean((decide(test.X) - test.y) ** 2))
        return error_rate(decide(test.X), test.y)

    def _dataset(self, n: int, random: Generator) -> Dataset:
        n = parse_setting("n", n)
        if n * self.d > MOST_NUMBERS:
            raise LinclassError(
                f"{n:,} points with {self.d:,} features is over the limit of "
                f"{MOST_NUMBERS:,} numbers.",
                "Lower -n or -d.",
                "n",
            )
        classes = None if self.regression else ("−1", "+1")
        return Dataset(*self.draw(n, random), classes=classes, source=self.name, generated=True)


@dataclass(frozen=True)
class Separable(Distribution):
    """y·x₁ is uniform on [gap, 1], and the other coordinates on [−1, 1]."""

    gap: float = 0.1
    name = "separable"

    def points(self, y: Floats, random: Generator) -> Floats:
        X = random.uniform(-1, 1, (len(y), self.d))
        X[:, 0] = y * (1 - (1 - self.gap) * (1 + X[:, 0]) / 2)
        return X

    def bayes_decision(self, X: Floats) -> Floats:
        return X[:, 0]


@dataclass(frozen=True)
class Gaussian(Distribution):
    """Class −1 is N(0, I), and class +1 is N((mean, 0, …, 0), I)."""

    mean: float = 2.0
    name = "gaussian"

    def points(self, y: Floats, random: Generator) -> Floats:
        X = random.standard_normal((len(y), self.d))
        X[:, 0] += self.mean * (y > 0)
        return X

    def bayes_decision(self, X: Floats) -> Floats:
        return X[:, 0] - self.mean / 2

    @property
    def bayes_risk(self) -> float:
        return normal_cdf(-self.mean / 2)

    @property
    def no_bias_risk(self) -> float:
        """The least risk of a boundary through the origin."""
        return 0.25 + normal_cdf(-self.mean) / 2

    def linear_errors(self, w: ArrayLike, b: float = 0.0) -> tuple[float, float]:
        """Return the exact shares of class −1 and of class +1 that sign(w·x + b) gets wrong."""
        w = np.asarray(w, dtype=float)
        if not (length := math.hypot(*w)):
            return float(b > 0), float(b <= 0)
        return normal_cdf(b / length), normal_cdf(-(w[0] * self.mean + b) / length)

    def linear_risk(self, w: ArrayLike, b: float = 0.0) -> float:
        """Return the exact risk of sign(w·x + b)."""
        return sum(self.linear_errors(w, b)) / 2


@dataclass(frozen=True)
class Unequal(Distribution):
    """Class −1 is N(0, I), and class +1 is N(0, 4I)."""

    name = "unequal"

    def points(self, y: Floats, random: Generator) -> Floats:
        return random.standard_normal((len(y), self.d)) * np.where(y > 0, 2, 1)[:, None]

    @property
    def radius(self) -> float:
        """The radius of the Bayes boundary, where the two densities are equal."""
        return math.sqrt(8 / 3 * self.d * math.log(2))

    def bayes_decision(self, X: Floats) -> Floats:
        return np.linalg.norm(X, axis=1) - self.radius

    @property
    def bayes_risk(self) -> float:
        from scipy.special import chdtr, chdtrc

        return float(chdtrc(self.d, self.radius**2) + chdtr(self.d, self.radius**2 / 4)) / 2


@dataclass(frozen=True)
class Circles(Distribution):
    """‖x‖ is uniform on [0.2, 0.6] for class −1, and on [0.9, 1.3] for class +1."""

    name = "circles"

    def points(self, y: Floats, random: Generator) -> Floats:
        X = random.standard_normal((len(y), self.d))
        radius = 0.75 + 0.35 * y + random.uniform(-0.2, 0.2, len(y))
        return X * (radius / np.linalg.norm(X, axis=1))[:, None]

    def bayes_decision(self, X: Floats) -> Floats:
        return np.linalg.norm(X, axis=1) - 0.75


@dataclass(frozen=True)
class Moons(Distribution):
    """Two interlocking half circles of radius 1, with Gaussian noise on every coordinate."""

    name = "moons"
    least_d = 2
    noise: ClassVar[float] = 0.2

    @staticmethod
    def arc(angle: Floats) -> Floats:
        """Return points of the arc of class +1. That of class −1 is its negative."""
        return np.column_stack([0.5 - np.cos(angle), 0.25 - np.sin(angle)])

    @classmethod
    def log_density(cls, X: Floats) -> Floats:
        """Return the log density of class +1 in the plane, by Gauss–Legendre quadrature."""
        nodes, weights = np.polynomial.legendre.leggauss(40)
        total = np.full(len(X), -np.inf)
        for center, weight in zip(cls.arc((nodes + 1) * np.pi / 2), weights / 2, strict=True):
            exponent = -((X[:, :2] - center) ** 2).sum(axis=1) / (2 * cls.noise**2)
            total = np.logaddexp(total, exponent + math.log(weight))
        return total - math.log(2 * math.pi * cls.noise**2)

    def points(self, y: Floats, random: Generator) -> Floats:
        X = self.noise * random.standard_normal((len(y), self.d))
        X[:, :2] += y[:, None] * self.arc(random.uniform(0, np.pi, len(y)))
        return X

    def bayes_decision(self, X: Floats) -> Floats:
        return self.log_density(X) - self.log_density(-X)

    @property
    def bayes_risk(self) -> float:
        return _moons_overlap() / 2


@cache
def _moons_overlap() -> float:
    across, step = np.linspace(-2, 2, 321, retstep=True)
    grid = np.stack(np.meshgrid(across, across), axis=-1).reshape(-1, 2)
    density = np.exp(Moons.log_density(grid))
    return float(np.minimum(density, density[::-1]).sum() * step**2)


@dataclass(frozen=True)
class Xor(Distribution):
    """Gaussian clusters at (±1, ±1). The label is the product of the center's coordinates."""

    name = "xor"
    least_d = 2
    noise: ClassVar[float] = 0.35

    def points(self, y: Floats, random: Generator) -> Floats:
        X = self.noise * random.standard_normal((len(y), self.d))
        side = random.choice([-1.0, 1.0], len(y))
        X[:, :2] += np.column_stack([side, side * y])
        return X

    def bayes_decision(self, X: Floats) -> Floats:
        return X[:, 0] * X[:, 1]

    @property
    def bayes_risk(self) -> float:
        crossed = normal_cdf(-1 / self.noise)
        return 2 * crossed * (1 - crossed)


@dataclass(frozen=True)
class Wave(Distribution):
    """For regression: x is uniform on [−3, 3], and y = 0.4x₁ + 0.6 sin 2x₁ + Gaussian noise."""

    d: int = 1
    name = "wave"
    regression = True
    noise: ClassVar[float] = 0.2

    def points(self, y: Floats, random: Generator) -> Floats:
        return random.uniform(-3, 3, (len(y), self.d))

    def draw(self, n: int, random: Generator) -> tuple[Floats, Floats]:
        noise = self.noise * random.standard_normal(n)
        X = self.points(noise, random)
        return X, self.bayes_decision(X) + noise

    def bayes_decision(self, X: Floats) -> Floats:
        return 0.4 * X[:, 0] + 0.6 * np.sin(2 * X[:, 0])

    @property
    def bayes_risk(self) -> float:
        return self.noise**2


DISTRIBUTIONS: dict[str, type[Distribution]] = {
    kind.name: kind for kind in (Separable, Gaussian, Unequal, Circles, Moons, Xor, Wave)
}


def parameters(name: str) -> tuple[str, ...]:
    """Return the names of the settings that shape a generator's distribution."""
    if name not in DISTRIBUTIONS:
        raise LinclassError(
            f"There is no generator '{name}'.", suggest(name, DISTRIBUTIONS), "data"
        )
    return tuple(each.name for each in fields(DISTRIBUTIONS[name]))


def distribution(
    name: str, d: int | None = None, gap: float | None = None, mean: float | None = None
) -> Distribution:
    """Return a generator's distribution. A value of None stands for its default."""
    known = parameters(name)
    given: dict[str, Any] = {"d": d, "gap": gap, "mean": mean}
    given = {key: parse_setting(key, value) for key, value in given.items() if value is not None}
    for key in sorted(given.keys() - known):
        raise LinclassError(f"{flag(key)} does not apply to '{name}' data.", "Leave it out.", key)
    source = DISTRIBUTIONS[name](**given)
    if source.d < source.least_d:
        raise LinclassError(f"'{name}' data needs -d {source.least_d} or more.", setting="d")
    return source


def generate(
    name: str,
    n: int | None = None,
    d: int | None = None,
    seed: int | None = None,
    gap: float | None = None,
    mean: float | None = None,
) -> Dataset:
    """Draw a training set, of 100 points unless `n` is given."""
    return distribution(name, d, gap, mean).sample(100 if n is None else n, seed or 0)
