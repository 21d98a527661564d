"""Points that lie on top of each other, as they do where the features are whole numbers."""

from collections.abc import Mapping

import numpy as np

from linclass.draw.outline import NOTHING, joined
from linclass.draw.shape import Shape, View
from linclass.draw.style import PIXEL, SMALLEST, Box, Layer
from linclass.draw.text.typeset import set_text

_MOST_COUNTED = 60
"""With more stacks than this, their sizes alone tell how many points they hold."""
_APART = 1.25  # how far each class moves aside where two share a place, in marker radii
_PAIR = 9  # the room that two large stacks need side by side, in marker radii
_SINGLE = 3  # and that one needs
_ROOM_TO_COUNT = 0.6  # places of a grid that are closer than this, in the frame, show no counts


def _pitch(sites: np.ndarray) -> float:
    """Return the usual distance from a place to the nearest other, if there are only a few."""
    if not 1 < len(sites) <= 400:
        return np.inf
    return float(np.median(np.sort(np.linalg.norm(sites[:, None] - sites, axis=2))[:, 1]))


def _sides(place: np.ndarray) -> np.ndarray:
    """Return which way each stack moves: those that share a place stand round it, from the left.

    `place` numbers the stacks' places, in rising order.
    """
    sharing = np.bincount(place)[place]
    turn = (np.arange(len(place)) - np.searchsorted(place, place)) / sharing
    way = -np.exp(-2j * np.pi * turn) * (sharing > 1) / np.sin(np.pi / np.maximum(sharing, 2))
    return np.c_[way.real, way.imag].round(9)


class Stacks(View):
    """The count beside each stack of points of one class, and where its one marker goes.

    A stack's marker grows with its count. Where classes share a place, they stand side by
    side. On a tight grid, markers shrink to stay apart, and counts wait for a closer view.
    Points are drawn singly while they are away from the places that they were given.
    """

    def __init__(
        self, X: np.ndarray, y: np.ndarray, colors: Mapping[float, str], counted: bool = True
    ) -> None:
        _, first, self._stack, counts = np.unique(
            np.c_[X, y], axis=0, return_index=True, return_inverse=True, return_counts=True
        )
        self._home, self._first, self._counts = X, first, counts
        self.merged = len(X) - len(first)
        sites, place = np.unique(X[first], axis=0, return_inverse=True)
        self._pitch = _pitch(sites) if self.merged > len(X) / 5 else np.inf
        self._side = _sides(place)
        # Many shapes must be large enough to tell apart, even if a few stacks then touch.
        sparse = len(np.unique(y)) > 2 and self._side.any(axis=1).mean() < 0.1
        self._needed = _SINGLE if sparse else _PAIR
        self._plain = not self.merged and not self._side.any()
        # A few repeats among many distinct points would only be clutter.
        many = counts > 1
        counted &= many.sum() <= _MOST_COUNTED and (len(first) <= 30 or self.merged > len(X) / 5)
        self._counted, self._labels = np.flatnonzero(many & counted), y[first]
        self.figures = {
            label: Shape(color=colors[label], halo=4, layer=Layer.MARK)
            for label in np.unique(y[first][self._counted])
        }
        super().__init__(*self.figures.values())

    def _shrink(self, room: float, radius: float) -> float:
        return float(np.clip(room / (self._needed * radius), 0.55, 1))

    def _room(self, X: np.ndarray, places: np.ndarray) -> float:
        """Return how far apart neighbors on a grid are in the frame. Infinite off a grid."""
        if np.isinf(self._pitch):
            return np.inf
        return float(self._pitch * np.ptp(places, axis=0).max() / (np.ptp(X, axis=0).max() or 1))

    def _gathered(
        self, X: np.ndarray, places: np.ndarray, sizes: np.ndarray, radius: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Give each stack's first point the largest size in the stack, and the others none."""
        home, shrink = (self._home == X).all(axis=1), self._shrink(self._room(X, places), radius)
        largest = np.zeros(len(self._first))
        np.maximum.at(largest, self._stack[home], sizes[home])
        rows = np.flatnonzero(home)
        stacks, leaders = np.unique(self._stack[rows], return_index=True)
        places, sizes, leaders = places.copy(), np.where(home, 0.0, sizes), rows[leaders]
        growth = np.minimum(self._counts[stacks] ** 0.25, 1.6) * shrink
        sizes[leaders] = largest[stacks] * growth
        places[leaders, :2] += _APART * radius * growth[:, None] * self._side[stacks]
        return places, sizes

    def arrange(
        self, X: np.ndarray, places: np.ndarray, radii: np.ndarray, radius: float, area: Box
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return where to draw markers and how large, and write the counts beside them."""
        if self._plain or X.shape != self._home.shape:
            return places, radii
        room = self._room(X, places)
        places, radii = self._gathered(X, places, radii, radius)
        radius *= self._shrink(room, radius)
        for label, shape in self.figures.items():
            stacks = [int(k) for k in self._counted if self._labels[k] == label]
            stacks = stacks if room > _ROOM_TO_COUNT else []
            shape.points = joined(self._figure(k, places, radii, radius, area) for k in stacks)
        return places, radii

    def arrange_marks(
        self, X: np.ndarray, places: np.ndarray, sizes: np.ndarray, radius: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return where to draw rings and how large: one on each stack that has any."""
        if self._plain or X.shape != self._home.shape:
            return places, sizes
        return self._gathered(X, places, sizes, radius)

    def _figure(
        self, stack: int, places: np.ndarray, radii: np.ndarray, radius: float, area: Box
    ) -> np.ndarray:
        row, em = self._first[stack], SMALLEST * PIXEL
        text = set_text(f"{self._counts[stack]:,}", bold=True)
        way, width = np.sign(self._side[stack, 0]) or 1, text.advance * em
        corner = places[row] + np.array([way * (1.5 * radii[row] + width / 2) - width / 2, 0, 0])
        corner[1] = min(corner[1] + 1.1 * radii[row], area.top - 1.05 * em)
        if radii[row] < 0.9 * radius or area.depth(corner + np.array([width, em, 0]) / 2) < em / 2:
            return NOTHING
        return corner + joined(text.outlines.values()) * em
