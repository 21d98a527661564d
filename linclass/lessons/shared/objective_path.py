"""The objective ½‖w‖² + C Σξ along a path of lines that runs through the best one."""

from collections.abc import Callable

import numpy as np

from linclass.learn.data import Floats
from linclass.learn.perceptron import Line


class Valley:
    """Lines from a `short` w, at place 0, to a `long` one, at 1. `best` must lie between them.

    `lowest` is its place and `least` its total. `terms` holds the two costs at each of `lengths`.
    """

    def __init__(
        self, short: Line, best: Line, long: Line, C: float, slack: Callable[[Line], Floats]
    ) -> None:
        self._short, self._long, self.C, self._slack = short, long, C, slack
        low, middle, high = (float(np.linalg.norm(line.w)) for line in (short, best, long))
        self.lowest, self.least = (middle - low) / (high - low), sum(self.costs(best))
        places = np.union1d(np.linspace(0, 1, 61), [self.lowest])
        self.lengths = low + places * (high - low)
        self.terms = np.array([self.costs(self.line(place)) for place in places])

    def __deepcopy__(self, memo: object) -> "Valley":
        return self

    def line(self, place: float) -> Line:
        a, b = self._short, self._long
        return Line(a.w * (1 - place) + b.w * place, a.b * (1 - place) + b.b * place)

    def costs(self, line: Line) -> tuple[float, float]:
        """Return the two terms of the objective."""
        return float(line.w @ line.w) / 2, self.C * float(self._slack(line).sum())

    @property
    def ceiling(self) -> float:
        """The most that a chart need show: steep walls may leave it, but the first term may not."""
        highest = float(self.terms.sum(axis=1).max())
        return 1.08 * min(highest, max(5 * self.least, 1.5 * float(self.terms[-1, 0])))
