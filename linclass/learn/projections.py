"""Ways to look at points that have more features than a picture has axes."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from linclass.learn.data import Dataset, Floats
from linclass.learn.generators import generate
from linclass.learn.perceptron import Line, PerceptronRecord
from linclass.learn.separability import is_separable
from linclass.learn.solver.solve import BeyondPrecision


def signed_distances(line: Line, X: ArrayLike) -> Floats:
    """Return (w·x + b)/‖w‖ for each point. With w = 0 there is no boundary, and all get 0."""
    return line.decide(X) / (np.linalg.norm(line.w) or np.inf)


def distance_reach(run: PerceptronRecord) -> float:
    """Return a distance from the boundary within which the points end, and mostly stay."""
    steps = np.unique(np.r_[:4, np.linspace(0, len(run.indices), 60)].astype(int))
    reaches = [
        np.abs(signed_distances(run.line(t), run.X)).max() for t in steps[steps <= len(run.indices)]
    ]
    usual = min(max(reaches), 2 * np.linalg.norm(run.X, axis=1).max())
    return float(max(reaches[-1], usual)) or 1.0


def telling_axis(data: Dataset) -> int:
    """Return the feature along which the class means lie farthest apart, for its spread."""
    apart = data.X[data.y > 0].mean(axis=0) - data.X[data.y < 0].mean(axis=0)
    return int(np.argmax(np.abs(apart) / np.maximum(data.X.std(axis=0), 1e-300)))


def looks_mixed(data: Dataset, columns: ArrayLike) -> bool:
    """Say whether it is certain that no line separates the classes by these features alone."""
    try:
        return not is_separable(data.X[:, np.asarray(columns)], data.y)
    except BeyondPrecision:
        return False


def slanted_sample(n: int, d: int, seed: int) -> Dataset:
    """Return separable points, mirrored so that every feature has an equal share in the gap."""
    data = generate("separable", n, d, seed, gap=0.25)
    mirror = np.eye(d)[0] - np.resize([1, -1, 1], d) / np.sqrt(d)
    return replace(data, X=data.X - 2 * np.outer(data.X @ mirror, mirror) / (mirror @ mirror))


def sample_rule(data: Dataset) -> Floats:
    """Return slanting weights in three dimensions, about as long as a typical point."""
    return np.array([0.78, 0.05, 0.42]) * (float(np.abs(data.X).max()) or 1.0)


def round_about(axle: Floats, degrees: float) -> Floats:
    """Return a vector as long as an axle and at a right angle to it: level at 0 degrees."""
    level = np.array([axle[1], -axle[0], 0]) / np.hypot(*axle[:2])
    angle = np.radians(degrees)
    return np.cos(angle) * np.linalg.norm(axle) * level + np.sin(angle) * np.cross(axle, level)


def as_shown(value: float) -> float:
    """Round a number as the screen does: to two decimals or, if tiny or huge, two digits."""
    plain = 0.005 <= abs(value) < 1e6 or abs(value) < 1e-11
    return float(format(value, "z.2f" if plain else ".1e"))
