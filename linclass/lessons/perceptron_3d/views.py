"""Spokes round a normal vector, an update's sums, and signed distances in any dimension."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, islice
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.motion import Tween, blend
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.learner import LinearReplay
from linclass.draw.plot.linear import Arrow, Boundary
from linclass.draw.plot.points import Points
from linclass.draw.shape import Shape, View
from linclass.draw.space.data_space import CENTER, Space
from linclass.draw.space.solids import Vector, Wire, right_angle
from linclass.draw.stage import Stage
from linclass.draw.style import BODY, PANEL, PLOT, SMALL, STAGE, Box, Layer, class_color
from linclass.draw.text.formula import Formula, number
from linclass.draw.text.table import Table
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import Words, stack
from linclass.learn import Dataset, Line, PerceptronRecord
from linclass.learn.projections import signed_distances
from linclass.lessons.perceptron_3d.facts import distance_reach, printed_step, round_about

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MOST_SHADOWS, _MOST_DOTS = 48, 80
NOTICES = PANEL.rows(2, 1, 2)[1]
"""Where remarks on the data go. On the stage they would cover its rulers."""
_CHART, _TITLE, _BARS = PANEL.rows(3.5, 0.6, 1.7, gap=0.1)


class Spokes(View):
    """A vector x that goes round an `axle` at a right angle, and leaves spokes behind it."""

    def __init__(self, space: Space, axle: np.ndarray) -> None:
        self.space, self.axle, self.x = space, axle, Vector(space, axle, "ink", "x")
        self.spokes, self.corner = Wire(space, [], "weight", 2, 0.7), Wire(space, [], "ink", 3)
        super().__init__(self.x, self.spokes, self.corner)

    def show(self, share: float, reach: float = 0) -> Self:
        """Show x after so many turns. With a `reach` of 1, the spokes run out to the walls."""
        space, axle, angle = self.space, self.axle, 360 * share - 90
        self.x.show(CENTER, round_about(axle, angle))
        self.corner.show(space.inside(right_angle(axle, self.x.tip)))
        tips = np.array(
            [round_about(axle, each) for each in range(-90, min(int(angle), 260) + 1, 10)]
        )
        tips *= blend(1, 2 * space.radius / np.linalg.norm(axle), reach**2)
        self.spokes.show(space.inside(np.stack([0 * tips, tips], axis=1)))
        return self


def score_terms(axis: int) -> tuple[Formula, View, View]:
    """Return w·x written out, the part without one feature, and that feature's term and sign."""
    total = Formula("w dot x", "=", "w_1 x_1", "+", "w_2 x_2", "+", "w_3 x_3", size=BODY + 4)
    new = (2 + 2 * axis, min(3 + 2 * axis, 5))
    known = (term for place, term in enumerate(total) if place not in new)
    return total, View(*known), View(*(total[place] for place in new))


def update_sums(box: Box, run: PerceptronRecord, t: int, score: str) -> tuple[Formula, Table]:
    """Return the update after t others: its failed test, and w plus the step, in columns."""
    index, rate = run.indices[t], run.learning_rate
    x, y, (above, below) = run.X[index], run.y[index], box.rows(0.8, 2)
    failed = number(y * run.decide(x[None], t)[0], color="mistake")
    stack(above, test := Formula(f"y thin ({score}) =", failed, size=BODY))
    old, new = run.weights[t : t + 2]
    step, adds_up = printed_step(old, rate * y * x)
    lines = (
        ("w", old, "weight"),
        ("+ thin y x" if rate == 1 else "+ thin eta y x", step, class_color(y)),
        ("=" if adds_up else "approx", new, "weight"),
    )
    cells = [
        [Formula(term, size=BODY - 4) for term in (name, *(number(v, color=color) for v in values))]
        for name, values, color in lines
    ]
    return test, Table(below, cells, align=1, pitch=0.6, gap=0.35, rule=2)


def captioned(caption: str, formula: Formula) -> View:
    return stack(PANEL, Words(caption, SMALL, "muted"), formula, gap=0.2)


def corner_note(scale: str, zoom: float) -> View:
    """Return the note on the arrows' scale for the stage's corner. It is empty at full scale."""
    words = Words(scale, SMALL - 4, "muted", limit=3.4).at(STAGE.at(0, 0.97), align=0)
    return View() if zoom == 1 else View(words)


def last_in_view(space: Space, run: PerceptronRecord) -> int | None:
    """Return the last state of a run whose plane crosses the box, if any does."""
    return max(np.flatnonzero(space.crossings(run)).tolist(), default=None)


class DistancePlot(Axes):
    """A run's points: across by signed distance from the `boundary`, and down in list order.

    It has room for the whole run or, if `ended`, just for its end.
    """

    def __init__(self, run: PerceptronRecord, across: str, down: str, ended: bool = False) -> None:
        self.run, reach = run, 1.1 * distance_reach(run, ended=ended)
        super().__init__(PLOT, Axis(-reach, reach, across), Axis(-0.05, 1.05, down, ticks=()))
        self.heights = np.linspace(1, 0, len(run.y))
        self.dots = Points(self, self.places(run.line()), run.y)
        self.boundary = Boundary(self, (1, 0))

    def places(self, line: Line) -> np.ndarray:
        return np.c_[signed_distances(line, self.run.X), self.heights]

    def show(self, w: ArrayLike, b: float = 0) -> Self:
        """Measure from another boundary. It stays in the middle, and the points move."""
        self.dots.show(self.places(Line(np.asarray(w), b)))
        return self

    def fill_stage(self) -> Tween:
        """The plot takes the whole stage, and moves in on the points as they ended."""
        reach = 1.1 * distance_reach(self.run, ended=True)
        return self.reframe(STAGE, replace(self.x, low=-reach, high=reach))

    def normal(self, name: str) -> Arrow:
        """Return an arrow along w, whose `name` says that it shows only a direction."""
        label = f"{quoted(name)} space w"
        return Arrow(self, (0, 0.5), (0.6 * self.x.high, 0.5), name=label, thickness=0.08).tagged(1)


def line_in_square() -> Stage:
    """Return a cube with a slanting plane, seen from where they look like a square and a line."""
    cube = Stage(-np.ones(3), np.ones(3), [])
    cube.plane.show((1, 0, 0.5))
    return cube.look(cube.facing(1))


def dimension_table(head: Sequence[str], kinds: Sequence[str], equation: Formula, d: int) -> Table:
    """Return the dimensions of a boundary among 2, 3 and `d` features. The last is `equation`."""
    names = [*(Words(kind, BODY, "weight", limit=2) for kind in kinds), equation]
    rows = [
        [Words(str(count), BODY), name, Words(str(count - 1), BODY)]
        for count, name in zip((2, 3, d), names, strict=True)
    ]
    heads = [Words(name, SMALL, "muted", limit=1.8) for name in head]
    return Table(PANEL, [heads, *rows], pitch=0.75, gap=0.35)


def shadow(data: Dataset, columns: tuple[int, int]) -> Plot:
    """Return a plot of two of the features. Numbered ones keep their numbers."""
    pair = data.take(columns)
    names = tuple(
        f"𝑥{str(column + 1).translate(_LOWERED)}" if name == f"x{column + 1}" else name
        for column, name in zip(columns, pair.features, strict=True)
    )
    return Plot(replace(pair, features=names))


def glide(dots: Points, to: Points, run_time: float = 1.5) -> Tween:
    """Move points to where they lie on another plot, which has the same place in the frame."""
    start, x, y = dots.X, to.plot.x.fraction(to.X[:, 0]), to.plot.y.fraction(to.X[:, 1])
    limits = dots.plot.limits
    end = np.c_[limits.left + x * limits.width, limits.bottom + y * limits.height]
    return Tween(lambda t: dots.show(blend(start, end, t)), dots, run_time=run_time)


class Shadows(View):
    """A wall of small plots, one for each pair of features, or for as many as can be seen.

    Each of these `pairs` shows the same `n` points: a sample, if there are many.
    """

    def __init__(self, data: Dataset, box: Box = PLOT) -> None:
        pairs = np.array(list(islice(combinations(range(data.d), 2), _MOST_SHADOWS)))
        across = math.ceil(math.sqrt(len(pairs) * box.width / box.height))
        down = math.ceil(len(pairs) / across)
        side = min(box.width / across, box.height / down)
        rows, columns = np.divmod(np.arange(len(pairs)), across)
        middles = box.center[:2] + side * np.c_[columns - (across - 1) / 2, (down - 1) / 2 - rows]
        self.chosen = np.unique(np.linspace(0, data.n - 1, _MOST_DOTS).round().astype(int))
        X, self.n, self.pairs = data.X[self.chosen], len(self.chosen), len(pairs)
        X = X - (X.min(axis=0) + X.max(axis=0)) / 2
        X /= np.abs(X).max() or 1
        self.places = middles + 0.42 * side * X[:, pairs]
        square = 0.47 * side * Box(-1, 1, -1, 1).corners
        borders = outline.joined(outline.polygon(middle + square) for middle in middles)
        self.frames = Shape(borders, "muted", stroke=1.2, opacity=0.5, layer=Layer.GRID)
        wall = Axes(box, Axis(box.left, box.right), Axis(box.bottom, box.top), bare=True)
        labels = np.repeat(data.y[self.chosen], len(pairs))
        self.dots = Points(wall, self.places.reshape(-1, 2), labels, 0.02 * math.sqrt(side) + 0.004)
        super().__init__(self.frames, self.dots)

    def gather(self, dots: Points) -> Tween:
        """All the shadows of each point fly to its one place among some other dots."""
        ends = dots.plot.to_frame(dots.X[self.chosen])[:, None, :2]
        return Tween(
            lambda t: self.dots.show(blend(self.places, ends, t).reshape(-1, 2)), self.dots
        )


class WeightBars(View):
    """A vector of any length as a row of bars, up for positive. `most` fills half the box."""

    def __init__(self, box: Box, count: int, most: float) -> None:
        self.level, self.unit = box.center[1], box.height / 2 / (most or 1)
        pitch = min(box.width / count, 0.7)
        middles = box.center[0] + pitch * (np.arange(count) - (count - 1) / 2)
        self.across = middles[:, None] + 0.36 * pitch * np.array([-1, 1, 1, -1])
        self.bars = Shape(color="weight", opacity=0.8)
        base = outline.segments((box.left, self.level), (box.right, self.level))
        super().__init__(Shape(base, "muted", stroke=1.5, layer=Layer.GRID), self.bars)

    def show(self, tail: ArrayLike, tip: ArrayLike) -> Self:
        """Show the vector from the origin, `tail`, to `tip`, as an arrow would."""
        up = self.level + self.unit * np.outer(np.asarray(tip), np.array([0, 0, 1, 1]))
        corners = np.stack([self.across, up], axis=-1)
        self.bars.points = outline.segments(corners, np.roll(corners, -1, axis=1))
        return self


def over_bars(title: Words) -> Box:
    """Put a title over the bars of a `DistanceLearner`, and return the panel's room above it."""
    stack(_TITLE, title)
    return _CHART


class DistanceLearner(LinearReplay):
    """A run seen edge on. Its `arrow` is a row of bars, at the foot of the panel."""

    def __init__(self, plot: DistancePlot, run: PerceptronRecord, t: int) -> None:
        self.run = run
        self.boundary = plot
        self.arrow = WeightBars(_BARS, len(run.w), np.abs(run.weights).max())
        self.wrong = plot.dots.rings(color="mistake")
        super().__init__(plot.dots, self.wrong, self.arrow)
        self.dots, self.light, self.lit = plot.dots, plot.dots.spotlight(0), 0
        self.light.following(self.show(t).progress, lambda _: self.dots.X[self.lit])

    def spotlight(self, index: int) -> Tween:
        """The `light` closes in on a point, and follows it from then on."""
        self.lit = index
        return self.light.show(self.dots.X[index]).close_in()
