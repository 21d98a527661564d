"""Too many points to mark: a sample is drawn large and takes the marks, before all the rest."""

from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw.motion import Tween
from linclass.draw.outline import joined
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.points import Points, marker_radius
from linclass.draw.style import Layer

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

    def __init__(self, plot: Axes, X: ArrayLike, y: ArrayLike | None) -> None:
        self._rank = _ranks(np.asarray(X, dtype=float))
        count = len(self._rank)
        self.sample = self._rank < (SAMPLE if count > CROWD else count)
        if count <= CROWD:
            super().__init__(plot, X, y)
            return
        size = 0.75 if plot.bare else 1
        self.rest = Points(plot, X, y, size * marker_radius(count), opacity=0.45, rimmed=False)
        super().__init__(plot, X, y, size * 0.072, rimmed=True, counted=False)
        self.add(self.rest.set_z_index(Layer.GRID + 0.5))

    def among(self, which: ArrayLike) -> np.ndarray:
        """Return the rows to mark, of those given by indices or a mask.

        They are those in the sample. If it has too few of them, others make up the number.
        """
        rows = super().among(which)
        turn = np.where(self.sample[rows], -1, self._rank[rows])
        first = np.argsort(turn, kind="stable")[: max(FEWEST, int(self.sample[rows].sum()))]
        return np.sort(rows[first])

    def redraw(self) -> None:
        if not self.sample.all():
            self.rest.show(self.X, ~self.sample * np.asarray(self.scales))
        self._draw(self.sample * np.asarray(self.scales))

    def marks(self, sizes: np.ndarray, size: float = 1, *, filled: bool = False) -> np.ndarray:
        """Only some of a crowd get rings. The markers of the others take the colour."""
        ringed = self.mask(self.among(sizes > 0))
        large = super().marks(sizes * ringed, size, filled=filled)
        if filled or self.sample.all():
            return large
        places = self.plot.to_frame(self.X)
        radii = self.rest.radius * np.minimum(sizes, 1) * ~ringed * self.in_view(places)
        return joined([large, self.markers(places, radii)])

    def swell(self, which: ArrayLike, run_time: float = 0.9) -> Tween:
        growth = self.mask(self.among(which)) * np.where(self.sample, 2.2, 5)
        start = np.asarray(self.scales)
        return Tween(
            lambda t: self._draw(start * (self.sample + t * (1 - t) * growth)),
            self,
            run_time=run_time,
        )

    def admit(self, *rows: int) -> None:
        """Take more points into the sample. Do so before anything marks them."""
        self.sample[list(rows)] = True
        self.show(self.X)


class CrowdPlot(Plot):
    """A plot of two classes whose points are a `Crowd`."""

    dots: Crowd
    points_type: ClassVar[type[Points]] = Crowd
