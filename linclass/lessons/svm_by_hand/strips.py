"""The empty strips between two classes in the plane, from which the widest is guessed."""

import numpy as np

from linclass.learn import Dataset, Line

_TURNS = np.linspace(0, np.pi / 2, 181)
_NARROW = 0.25  # of the widest strip's width


class Strips:
    """The strips that face some angle away from the widest, whose normal is `w`."""

    def __init__(self, data: Dataset, w: np.ndarray) -> None:
        self.data, self.angle = data, np.arctan2(w[1], w[0])

    def _edges(self, turn: float) -> tuple[np.ndarray, float, float]:
        normal = np.array([np.cos(self.angle + turn), np.sin(self.angle + turn)])
        heights, y = self.data.X @ normal, self.data.y
        return normal, heights[y < 0].max(), heights[y > 0].min()

    def width(self, turn: float) -> float:
        _, low, high = self._edges(turn)
        return high - low

    def at(self, turn: float) -> Line:
        """Return the rule that scores ±1 at the edges of the strip."""
        normal, low, high = self._edges(turn)
        return Line(2 * normal / (high - low), -(high + low) / (high - low))

    def reach(self, way: int) -> float:
        """Return how far the strip can turn one way, ±1, before it has all but closed."""
        least = _NARROW * self.width(0)
        return float(way * max(turn for turn in _TURNS if self.width(way * turn) >= least))
