"""A decision field as a landscape, in which the score is the height."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.field import Field
from linclass.draw.hairline import Hairline
from linclass.draw.shape import Shape, View
from linclass.draw.style import Box, Layer

_SKEW = 0.16
"""How far the back is moved to the right, as a share of the box."""
_TALLEST = 0.78
"""The greatest height of the picture, as a share of its width."""


class Relief(View):
    """A wire `mesh` over the `ground` at height 0, with the field's boundary as its `coast`.

    What lies behind a hill is left out. As shares of the box, the ground is `deep` and a score of
    `peak` is `tall`. A greater score flattens the whole landscape as far as it takes to fit.
    Call `show` whenever the field has changed.
    """

    def __init__(
        self,
        box: Box,
        field: Field,
        peak: float = 0,
        lines: int = 24,
        tall: float = 0.24,
        deep: float = 0.7,
        color: str = "weight",
    ) -> None:
        spare = max(box.height - _TALLEST * box.width, 0) / 2
        box = box.inset(0, 0, spare, spare)
        self.box, self.peak, self.tall, self.source = box, peak, tall, lambda: field
        self.deep = deep
        self.across, self.back = np.linspace(0, 1, 2 * lines + 1), np.linspace(0, 1, 2 * lines - 7)
        self.tints = [Hairline(c, 1.7, 0.9) for c in ("negative", "positive")]
        self.level = Hairline("muted", 1.2, 0.55)
        self.mesh = View(self.level, *self.tints)
        self.coast = View(
            Shape(color=color, stroke=4, layer=Layer.POINT),
            Shape(color=color, stroke=3, opacity=0.5, layer=Layer.BAND),
        )
        self.rise = 0.0
        corners = self._project(np.array([0, 1, 1, 0]), np.array([0, 0, 1, 1]), np.zeros(4))
        self.ground = Shape(
            outline.polygon(corners), "muted", stroke=1.5, opacity=0.4, layer=Layer.GRID
        )
        super().__init__(self.ground, self.mesh, self.coast)
        self.show()

    def _project(self, across: np.ndarray, back: np.ndarray, scores: np.ndarray) -> np.ndarray:
        box, up = self.box, (1 - self.deep) / 2 + self.deep * back + self.rise * scores
        x = box.left + box.width * ((1 - _SKEW) * across + _SKEW * back)
        return np.stack(np.broadcast_arrays(x, box.bottom + box.height * up), axis=-1)

    def place(self, point: ArrayLike, score: float) -> np.ndarray:
        """Return where a point of the plot lies in the frame, when raised to a score."""
        plot, (x, y) = self.source().plot, np.asarray(point)
        return self._project(plot.x.fraction(x), plot.y.fraction(y), np.array(score))

    def show(self) -> Self:
        field = self.source()
        scores = _resampled(_resampled(field.values, self.back).T, self.across).T
        top = max(self.peak, np.abs(scores).max()) or 1.0
        room = (1 - self.deep) / 2 + self.deep * np.where(scores.T > 0, 1 - self.back, self.back).T
        self.rise = 1 / max(top / self.tall, (np.abs(scores) / room).max())
        places = self._project(self.across, self.back[:, None], scores)
        clearance = _clearance(places)
        nodes = np.dstack([places, clearance, scores / top])
        starts = np.vstack([nodes[::2, :-1].reshape(-1, 4), _columns(nodes[:-1, ::2])])
        ends = np.vstack([nodes[::2, 1:].reshape(-1, 4), _columns(nodes[1:, ::2])])
        starts, ends = _in_sight(starts, ends)
        heights = (starts[:, 3] + ends[:, 3]) / 2
        kinds = (heights < -0.015, heights > 0.015, np.abs(heights) <= 0.015)
        for shape, chosen in zip((*self.tints, self.level), kinds, strict=True):
            shape.points = outline.segments(starts[chosen], ends[chosen])
        self._trace_coast(field, clearance)
        return self

    def _trace_coast(self, field: Field, clearance: np.ndarray) -> None:
        area, line = field.plot.area, field.line.points
        across = (line[:, 0] - area.left) / area.width
        back = (line[:, 1] - area.bottom) / area.height
        rows, columns = (np.array(clearance.shape)[:, None] - 1) * [back, across]
        seen = clearance[rows[::4].round().astype(int), columns[::4].round().astype(int)] > -0.02
        places = self._project(across, back, np.zeros(len(line)))
        for shape, chosen in zip(self.coast, (seen, ~seen), strict=True):
            shape.points = outline.in_space(places[np.repeat(chosen, 4)])


def _resampled(rows: np.ndarray, shares: np.ndarray) -> np.ndarray:
    places = shares * (len(rows) - 1)
    before = np.minimum(places.astype(int), len(rows) - 2)
    return rows[before] + (places - before)[:, None] * (rows[before + 1] - rows[before])


def _columns(nodes: np.ndarray) -> np.ndarray:
    return nodes.swapaxes(0, 1).reshape(-1, nodes.shape[-1])


def _clearance(places: np.ndarray) -> np.ndarray:
    """Return how far each node stands above the skyline of all the rows in front of it."""
    clearance, skyline = np.empty(places.shape[:2]), np.full(places.shape[1], -9.0)
    shift = places[1, 0, 0] - places[0, 0, 0]
    for index, row in enumerate(places):
        xs, ys = row.T
        clearance[index] = ys - skyline
        skyline = np.interp(xs + shift, xs, np.maximum(skyline, ys), right=-9.0)
    return np.minimum(clearance + 0.004, 0.1)


def _in_sight(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Keep the parts of straight pieces where the clearance, in column 2, is not negative."""
    kept = (starts[:, 2] >= 0) | (ends[:, 2] >= 0)
    a, b = starts[kept], ends[kept]
    drop = a[:, 2:3] - b[:, 2:3]
    crossing = a + (b - a) * a[:, 2:3] / np.where(drop, drop, 1)
    return np.where(a[:, 2:3] < 0, crossing, a), np.where(b[:, 2:3] < 0, crossing, b)
