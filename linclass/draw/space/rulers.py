"""Tick numbers and names along three edges of a 3-D stage."""

from collections.abc import Sequence

import numpy as np

from linclass.draw import outline
from linclass.draw.plot.axis import Axis
from linclass.draw.shape import Shape, bounds, parts
from linclass.draw.stage import Solid, Stage
from linclass.draw.style import TINY, Layer
from linclass.draw.text.words import Lettering, Words

_EDGES = np.array([(0, 4), (4, 6), (0, 1)])
"""For each axis, the corners of an edge that is on the outside from azimuth 0 to 90."""
_OUTWARD = np.array([[1, -1], [1, -1], [-1, 1]])
_TICK, _GAP = 0.07, 0.08


def ruler_marks(axis: Axis) -> list[tuple[float, str]]:
    """Return as few ticks as give a scale."""
    return next((marks for most in (3, 4, 6) if len(marks := axis.marks(most)) > 1), [])


def floor_grid(axes: Sequence[Axis]) -> np.ndarray:
    """Return lines across the floor at each tick and halfway between, shaped (n, 2, 3)."""
    (x, y, z), lines = axes, []
    for axis, other, order in ((x, y, [0, 1, 2]), (y, x, [1, 0, 2])):
        if marks := ruler_marks(axis):
            places = marks[0][0] + (marks[1][0] - marks[0][0]) * np.arange(-2, 14) / 2
            for place in places[(axis.low < places) & (places < axis.high)]:
                lines.append(
                    np.array([(place, e, z.low) for e in (other.low, other.high)])[:, order]
                )
    return np.reshape(lines, (-1, 2, 3))


def _parted(gaps: np.ndarray) -> np.ndarray:
    return np.clip(gaps / 0.05 - 0.8, 0, 1)


def _by_letter(name: Lettering) -> Lettering:
    """Cut words at the gaps between letters, so that the pieces' bounds stay tight on a slant."""
    if isinstance(name, Words) and len((whole := name[0]).points):
        curves = whole.points.reshape(-1, 4, 3)
        lefts, rights = curves[..., 0].min(axis=1), curves[..., 0].max(axis=1)
        order = np.argsort(lefts, kind="stable")
        cuts = lefts[order[1:]][lefts[order[1:]] > np.maximum.accumulate(rights[order])[:-1] + 1e-6]
        letters = np.searchsorted(cuts, lefts, side="right")
        pieces = (curves[letters == k].reshape(-1, 3) for k in range(len(cuts) + 1))
        name.remove(whole).add(*(Shape(each, "muted", layer=Layer.TEXT) for each in pieces))
    return name


class Rulers(Solid):
    """Each axis's numbers and, beyond them, its name, kept within the stage's box.

    A number fades as it nears other text, and a whole ruler as its edge is seen end on.
    """

    def __init__(
        self, stage: Stage, axes: Sequence[Axis], names: Sequence[Lettering | None]
    ) -> None:
        marks = [(k, *mark) for k, axis in enumerate(axes) for mark in ruler_marks(axis)]
        self.count = len(marks)
        self.titles = {k: _by_letter(name) for k, name in enumerate(names) if name is not None}
        self.numbers = [Words(text, TINY, "muted") for *_, text in marks]
        self.texts = [*self.numbers, *self.titles.values()]
        self.axis = np.array([*(k for k, *_ in marks), *self.titles])
        shares = [axes[k].fraction(value) for k, value, _ in marks] + [0.5] * len(self.titles)
        starts, ends = stage.corners[_EDGES[self.axis].T]
        self.anchors = np.vstack(
            [starts + np.c_[shares] * (ends - starts), stage.corners[_EDGES.ravel()]]
        )
        sizes = [bounds(text) for text in self.texts]
        self.halves = np.array([(size.width, size.height) for size in sizes]) / 2
        self.glyphs = [
            [(part, part.points - size.center) for part in parts(text) if isinstance(part, Shape)]
            for text, size in zip(self.texts, sizes, strict=True)
        ]
        self.ticks = Shape(color="muted", stroke=1.5, opacity=0.7, layer=Layer.GRID)
        super().__init__(stage, self.ticks, *self.texts)
        self.redraw()

    def redraw(self) -> None:
        count, seen = self.count, self.stage.to_frame(self.anchors)[:, :2]
        feet, ways = seen[:-6], seen[-5::2] - seen[-6::2]
        lengths = np.hypot(*ways.T) + 1e-9
        out = (ways[:, ::-1] * _OUTWARD / lengths[:, None])[self.axis]
        depths = (np.abs(out) * self.halves).sum(axis=1)
        places = feet + out * (_TICK + _GAP + depths)[:, None]
        strengths = np.clip((lengths[self.axis] - 0.9) / 0.4, 0, 1)
        marked = np.flatnonzero(strengths[:count])
        self.ticks.points = outline.segments(feet[marked], (feet + _TICK * out)[marked])
        strengths[:count] *= self._clearances(places[:count], strengths[:count])
        for i, k in enumerate(self.titles, count):
            numbers = depths[:count][self.axis[:count] == k].max(initial=0)
            place, turn = self._pose(i, feet[i] + out[i] * (_TICK + 3 * _GAP + 2 * numbers), out[i])
            strengths[i] *= np.clip((lengths[k] - 1.6 * self.halves[i, 0]) / 0.2, 0, 1)
            self._put(i, place, strengths[i], turn)
            if strengths[i]:
                back = turn[:2, :2].T
                reach = self.halves[i] + self.halves[:count] @ np.abs(back)
                gaps = (np.abs((places[:count] - place) @ back) - reach).max(axis=1)
                strengths[:count] *= _parted(gaps)
        for i in range(count):
            self._put(i, places[i], strengths[i])

    def _clearances(self, places: np.ndarray, strengths: np.ndarray) -> np.ndarray:
        """Return 0 for a number that touches an earlier one, rising to 1 as they part."""
        halves = self.halves[: self.count]
        gaps = (np.abs(places[:, None] - places) - halves[:, None] - halves).max(axis=2)
        rivals = np.tri(self.count, k=-1, dtype=bool) & (strengths > 0)
        return _parted(np.where(rivals, gaps, 1).min(axis=1, initial=1))

    def _pose(self, i: int, foot: np.ndarray, out: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return a name's place and turn. A symbol stays upright, and words run along the edge."""
        turn = np.eye(3)
        if isinstance(self.texts[i], Words):
            x, y = -out if self.axis[i] == 2 else out
            turn[:2, :2] = [[-y, x], [-x, -y]]
        place = foot + out * (np.abs(turn[:2, :2] @ out) @ self.halves[i])
        extent, (low, high) = self.halves[i] @ np.abs(turn[:2, :2]), self.stage.box.corners[[0, 2]]
        return np.clip(place, low + extent, high - extent), turn

    def _put(
        self, i: int, place: np.ndarray, strength: float, turn: np.ndarray | None = None
    ) -> None:
        for part, points in self.glyphs[i]:
            turned = points if turn is None else points @ turn
            part.points = turned + np.append(place, 0) if strength else outline.NOTHING
            if part.opacity != strength:
                part.opacity = float(strength)
                part.set_visibility(part.visibility)
