"""Lines and streets in the plane: the distances, rivals and journeys that the lectures show."""

import math

import numpy as np
from numpy.typing import ArrayLike

from linclass.learn.data import Dataset, Floats, Ints
from linclass.learn.expansion import span
from linclass.learn.perceptron import Line, fit_perceptron
from linclass.learn.separability import is_hairline
from linclass.learn.svm import NotSeparable, SupportRecord, SVMRecord, fit_svm
from linclass.learn.ties import first_max


def rotated(vector: ArrayLike, degrees: float) -> Floats:
    """Turn a vector of the plane anticlockwise."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]]) @ np.asarray(vector)


def widest_street(data: Dataset) -> SVMRecord | None:
    """Return the hard-margin SVM, or None if no line separates the classes but by a hairline."""
    try:
        svm = fit_svm(data.X, data.y, C=math.inf)
    except NotSeparable:
        return None
    sizes = np.abs(data.original).max(axis=0) / (data.scaling.scale if data.scaling else 1)
    return None if is_hairline(svm, sizes) else svm


def line_of(record: SupportRecord) -> Line:
    """Return a linear solution's w and b. A w that is only rounding error becomes 0."""
    assert record.w is not None
    matters = record.norm * span(record.X) > 1e-9 * np.ptp(record.y) > 0
    return Line(record.w * matters, record.b)


def clearances(data: Dataset, line: Line) -> Floats:
    """Return each point's distance from a line, negative on the wrong side."""
    return data.y * line.decide(data.X) / np.linalg.norm(line.w)


def canonical(data: Dataset, line: Line) -> Line:
    """Rescale a separating line, so that the nearest point has y(w·x + b) = 1."""
    least = float((data.y * line.decide(data.X)).min())
    return Line(line.w / least, line.b / least)


def between(first: Line, second: Line, t: float) -> Line:
    """Return a line part of the way from one to another. If both separate the data, so does it."""
    a, b = (np.append(line.w, line.b) / np.linalg.norm(line.w) for line in (first, second))
    state = a * (1 - t) + b * t
    return Line(state[:-1], float(state[-1]))


def foot(line: Line, point: ArrayLike, level: float = 0) -> Floats:
    """Return the nearest place to a point where w·x + b equals `level`."""
    x = np.asarray(point, dtype=float)
    return x + (level - x @ line.w - line.b) * line.w / (line.w @ line.w)


def rival_lines(data: Dataset, best: Line, seed: int, count: int = 6) -> tuple[list[Line], bool]:
    """Return different separating lines, narrowest street first, and whether perceptrons made them.

    Where shuffled perceptrons are too slow, or all agree, the best line is nudged at random.
    """
    random, lifted = np.random.default_rng(seed), np.c_[data.X, np.ones(data.n)]
    lines = []
    for attempt in range(4 * count):
        start = random.normal(size=data.d + 1) * lifted.any(axis=0) / 2
        run = fit_perceptron(
            lifted, data.y, bias=False, w0=start, shuffle=True, seed=attempt, max_epochs=60
        )
        if run.converged:
            lines.append(Line(run.w[:-1], float(run.w[-1])))
        elif attempt > 2 * len(lines) + 1:
            break
    visible = 0.13 * clearances(data, best).min()  # closer lines seem to pass through a point
    lines = [line for line in lines if clearances(data, line).min() > visible]
    lines = _most_different(data, lines, best, count)
    if learnt := len(lines) >= 3:
        return lines, learnt
    rows, state, nudged = lifted * data.y[:, None], np.append(best.w, best.b), []
    for _ in range(4 * count):
        way = random.normal(size=data.d) * data.X.any(axis=0)
        way = np.append(way, random.normal() * data.X.std() - way @ data.X.mean(axis=0))
        way *= 1 if (rows @ way).min() < 0 else -1
        moved = state + way * random.uniform(0.4, 0.9) / np.max(-(rows @ way) / (rows @ state))
        nudged.append(Line(moved[:-1], float(moved[-1])))
    return _most_different(data, nudged, best, count), learnt


def _most_different(data: Dataset, lines: list[Line], best: Line, count: int) -> list[Line]:
    """Pick lines one by one, each as far as can be from the best and those already picked."""
    if not lines:
        return []
    places = np.array([clearances(data, line) for line in lines])
    apart = np.abs(places - clearances(data, best)).max(axis=1)
    picked: list[int] = []
    while len(picked) < count and apart.max() > 0.02 * clearances(data, best).min():
        picked.append(first_max(apart))
        apart = np.minimum(apart, np.abs(places - places[picked[-1]]).max(axis=1))
    return [lines[i] for i in sorted(picked, key=lambda i: places[i].min())]


def crossing_place(
    data: Dataset, line: Line, corners: Floats, avoid: Floats | None = None
) -> Floats:
    """Return a place on a boundary, well inside a rectangle, where few points are near."""
    low, high = corners.min(axis=0), corners.max(axis=0)
    middle, size = foot(line, (low + high) / 2), float((high - low).min())
    along = rotated(line.w, 90) / np.linalg.norm(line.w)
    places = middle + np.linspace(-0.33, 0.33, 23)[:, None] * size * along
    inside = np.minimum(places - low, high - places).min(axis=1)
    room = np.linalg.norm(places[:, None] - data.X, axis=2).min(axis=1)
    if avoid is not None:
        room -= size * (np.linalg.norm(places - avoid, axis=1) < 0.25 * size)
    return places[first_max(np.minimum(room, inside) - 2 * size * (inside < 0))]


def some_of_each_class(data: Dataset, count: int) -> Ints:
    """Return the first rows of the two classes by turns, so many in all, in the data's order."""
    place = np.where(data.y > 0, np.cumsum(data.y > 0), np.cumsum(data.y < 0))
    return np.sort(np.argsort(place, kind="stable")[:count])
