"""A data set of three features on a 3-D stage, and a perceptron's run among its points."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw.motion import Show
from linclass.draw.plot.axis import round_step
from linclass.draw.plot.data_plot import STANDARDIZED, feature_axis
from linclass.draw.plot.learner import LinearReplay
from linclass.draw.plot.legend import Legend
from linclass.draw.space.camera import Eye
from linclass.draw.space.rulers import Rulers, floor_grid
from linclass.draw.space.solids import Cloud, Vector, Wire
from linclass.draw.stage import Stage
from linclass.draw.style import SMALL, STAGE, Box
from linclass.draw.text.words import Lettering, Words
from linclass.learn import Dataset, PerceptronRecord

CENTER = np.zeros(3)
MOST_STICKS = 150


def axis_names(data: Dataset) -> list[Lettering | None]:
    """Return the name of each feature, set for an edge of a stage. A nameless one has None."""
    names = [feature_axis(data, column, 0, 1).name for column in range(data.d)]
    return [
        _lettered(name, limit) if isinstance(name, str) else name
        for name, limit in zip(names, (1.9, 1.9, 2.8), strict=False)
    ]


def _lettered(name: str, limit: float) -> Lettering | None:
    return Words(name, SMALL, "muted", limit=limit) if name else None


class DataStage(Stage):
    """A stage that shows a data set as `dots`, with a `legend`. It can be a lecture's plot."""

    dots: Cloud
    legend: Legend


class Space(DataStage):
    """A stage that holds the data, the origin, and any further points in `include`.

    `dots` are the points, and `rulers` name and number the axes. Standardized data keeps its
    original units there, and the `legend` has a `note` of that.
    """

    padding = (0.5, 0, 0.38, 0)

    def __init__(
        self, data: Dataset, box: Box = STAGE, *, include: ArrayLike = (), note: str = STANDARDIZED
    ) -> None:
        held = np.vstack([data.X, CENTER, np.reshape(include, (-1, 3))])
        middle, halves = (held.max(axis=0) + held.min(axis=0)) / 2, np.ptp(held, axis=0) / 2
        halves = np.maximum(halves, 0.55 * halves.max()) + (0.07 * halves.max() or 1)
        super().__init__(middle - halves, middle + halves, [], box)
        axes = [feature_axis(data, k, middle[k], halves[k]) for k in range(3)]
        self.rulers = Rulers(self, axes, axis_names(data))
        self.room.lines = floor_grid(axes)
        self.data, self.legend = data, Legend(data, note if data.scaling else "")
        self.dots = Cloud(self, data.X, data.y)
        self.sampled = data.X[:: -(-data.n // MOST_STICKS)]
        self.home = self.add(self.rulers).look(self.orbit(38)).eye

    def edge_on(self, spin: float = 0) -> Eye:
        """Points that all lie at height 0 are first seen from above."""
        return super().edge_on(spin + 90 * (not self.data.X[:, 2].any()))

    def appear(self) -> Show:
        """The box, points and legend fade in together."""
        return Show(self, self.dots, self.legend, run_time=0.8)

    def crossings(self, run: PerceptronRecord) -> np.ndarray:
        """Say, for each state of a run, whether its plane exists and crosses the box."""
        return np.abs(run.weights @ self.middle + run.biases) < np.abs(run.weights) @ self.halves

    def stalks(self) -> Wire:
        """Return a line from each point straight down to the floor; from a sample, if many."""
        feet = self.sampled * (1, 1, 0) + (0, 0, self.corners[0, 2])
        return Wire(self, np.stack([self.sampled, feet], axis=1), "muted", 1.3, 0.4)

    def sticks(self, points: np.ndarray, color: str, stroke: float, opacity: float = 1) -> Wire:
        """Return the shortest line from the plane to each of some points."""
        w, b = self.plane.w, self.plane.b
        feet = points - np.outer(points @ w + b, w) / (w @ w)
        return Wire(self, np.stack([feet, points], axis=1), color, stroke, opacity)

    def spread(self) -> Wire:
        """Return a bar along each standardized axis, one standard deviation to each side of 0."""
        ways = np.eye(3)[np.ptp(self.data.X, axis=0) > 0]
        return Wire(self, self.inside(np.stack([-ways, ways], axis=1)), "ink", 4)

    def arrow_scale(self, tips: np.ndarray) -> float:
        """Return 1, or the largest round fraction that keeps arrows from the origin in the box."""
        room = np.abs(np.where(tips > 0, self.corners[-1], self.corners[0]))
        needed = (np.abs(tips) / room).max(initial=1)
        return 1 / (np.ceil(needed) if needed < 5 else round_step(needed))


class SpaceLearner(LinearReplay):
    """A run in three dimensions, whose `boundary` is the plane of a `Space`."""

    def __init__(self, space: Space, run: PerceptronRecord, t: int = 0, zoom: float = 1) -> None:
        self.space, self.run, self.zoom = space, run, zoom
        self.boundary = space.plane
        self.arrow: Vector = Vector(space, CENTER, "weight", "w")
        self.wrong = space.dots.rings(color="mistake")
        super().__init__(self.boundary, self.wrong, self.arrow)
        space.moved_by(self.progress)
        self.show(t)

    def show(self, t: int, toward: int | None = None, part: float = 0) -> Self:
        with self.space.held():
            return super().show(t, toward, part)
