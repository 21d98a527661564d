"""Too many points to mark: a sample is drawn large and takes the marks, before all the rest."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw.motion import Tween
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.points import Points, marker_radius
from linclass.draw.shape import parts, set_visibility
from linclass.draw.style import PLOT, Box, Layer
from linclass.learn import Dataset

CROWD = 200
"""More points than this are a crowd."""
SAMPLE, FEWEST = 36, 10
"""The size of a crowd's sample, and how many points of a kind are marked, if there are so many."""


def _ranks(X: np.ndarray) -> np.ndarray:
    """Return each point's turn to be marked: of `CROWD` random points, the loneliest go first."""
    order = np.random.default_rng(0).permutation(len(X))
    if len(X) > CROWD:
        pool = X[order[:CROWD]] / np.where(np.ptp(X, axis=0), np.ptp(X, axis=0), 1)
        room, turns = np.full(CROWD, np.inf), []
        for _ in range(CROWD):
            turns.append(next_up := room.argmax())
            room = np.minimum(room, np.linalg.norm(pool - pool[next_up], axis=1))
            room[next_up] = -1
        order[:CROWD] = order[turns]
    return np.argsort(order, kind="stable")


class Crowd(Points):
    """Points of which only a `sample` is drawn large, and the `rest` faintly, beneath all else.

    The sample is spread out, and fixed by the data. Up to `CROWD` points, it is all of them.
    """

    def __init__(self, plot: Axes, X: ArrayLike, y: ArrayLike | None, size: float = 1) -> None:
        self._rank = _ranks(np.asarray(X, dtype=float))
        count = len(self._rank)
        self.sample = self._rank < (SAMPLE if count > CROWD else count)
        self.rest = Points(plot, X, y, size * marker_radius(count), opacity=0.45)
        super().__init__(plot, X, y, size * (0.072 if count > CROWD else marker_radius(count)))
        if count > CROWD:
            self.rimmed = True
            for shape in parts(self):
                vars(shape)["opacity"] = 1
            set_visibility(self.show(X), 1)
            self.add(self.rest.set_z_index(Layer.GRID + 0.5))

    def among(self, which: ArrayLike) -> np.ndarray:
        """Return the rows to mark, of those given by indices or a mask.

        They are those in the sample. If it has too few of them, others make up the number.
        """
        chosen = np.asarray(which)
        rows = np.flatnonzero(chosen) if chosen.dtype == bool else chosen.astype(int)
        turn = np.where(self.sample[rows], -1, self._rank[rows])
        return np.sort(
            rows[np.argsort(turn, kind="stable")[: max(FEWEST, int(self.sample[rows].sum()))]]
        )

    def show(self, X: ArrayLike, scale: ArrayLike = 1.0) -> Self:
        if not self.sample.all():
            self.rest.show(X, ~self.sample * np.asarray(scale))
        return super().show(X, self.sample * np.asarray(scale))

    def swell(self, which: ArrayLike, run_time: float = 0.9) -> Tween:
        growth = np.zeros(len(self.X))
        rows = self.among(which)
        growth[rows] = np.where(self.sample[rows], 2.2, 5)

        def step(t: float) -> None:
            Points.show(self, self.X, self.sample + t * (1 - t) * growth)

        return Tween(step, self, run_time=run_time)

    def admit(self, *rows: int) -> None:
        """Take more points into the sample. Do so before anything marks them."""
        self.sample[list(rows)] = True
        self.show(self.X)


class CrowdPlot(Plot):
    """A plot of two classes whose points are a `Crowd`."""

    dots: Crowd

    def __init__(
        self, data: Dataset, box: Box = PLOT, *, include: ArrayLike = (), bare: bool = False
    ) -> None:
        super().__init__(data, box, include=include, bare=bare)
        self.dots = Crowd(self, self.dots.X, data.y, 0.75 if bare and data.n > CROWD else 1)
