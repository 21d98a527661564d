"""Numbers beside the points of a plot, so that a table or the voice can say which is which."""

from collections.abc import Iterable

import numpy as np
from manim import Mobject
from numpy.typing import ArrayLike

from linclass.draw.outline import NOTHING, segments
from linclass.draw.placing import free_place, ink_of
from linclass.draw.plot.points import Points
from linclass.draw.shape import Shape, View, bounds, parts
from linclass.draw.style import SMALL, Box
from linclass.draw.text.words import Words


class PointNumbers(View):
    """The number of each point, or of some given by indices or a mask. Row 0 is point 1.

    `tags` has each row's label, which follows the view. Points that coincide share one. The labels
    keep a `gap` from their points, and stay clear of the lines and arrows in `avoid`.
    A label that might be taken for another point's moves away, or has a thin line to its own.
    """

    def __init__(
        self,
        points: Points,
        which: ArrayLike | None = None,
        *,
        size: float = SMALL,
        gap: float = 0.24,
        avoid: Iterable[Mobject] = (),
    ) -> None:
        super().__init__()
        rows = range(len(points.X)) if which is None else np.flatnonzero(points.mask(which))
        sharing: dict[tuple[float, ...], list[int]] = {}
        for row in rows:
            sharing.setdefault(tuple(points.X[row]), []).append(int(row))
        plot, marked = points.plot, points.among(np.arange(len(points.X)))
        crowd = np.vstack([plot.to_frame(points.X[marked]), ink_of(parts(*avoid))])
        self.tags: dict[int, Words] = {}
        for place, together in sharing.items():
            tag = Words(", ".join(str(row + 1) for row in together), size, limit=2, halo=True)
            anchor, box = Box.around(plot.to_frame(place)), bounds(tag)
            center, _ = free_place(box, anchor, plot.area, crowd, map(bounds, self), gap)
            if len(others := _rivals(points, place, center)):
                taken = [*map(bounds, self), *(Box.around(each).grown(gap) for each in others[:8])]
                clearer, _ = free_place(box, anchor, plot.area, crowd, taken, gap)
                center = center if len(_rivals(points, place, clearer)) else clearer
            self.add(plot.pin(tag.shift(center - box.center), place))
            self.tags |= dict.fromkeys(together, tag)
        for place, together in sharing.items():
            tag = self.tags[together[0]]
            if len(_rivals(points, place, bounds(tag).center)):
                self.add(_leader(points, tag, place))


def _rivals(points: Points, point: ArrayLike, label: np.ndarray) -> np.ndarray:
    """Return the places of the other points to which a label at this place might seem to belong."""
    places = points.plot.to_frame(np.vstack([point, points.X]))
    apart = np.linalg.norm(places - label, axis=1)
    return places[1:][(apart[1:] < 1.4 * apart[0]) & np.not_equal(points.X, point).any(axis=1)]


def _leader(points: Points, tag: Mobject, point: ArrayLike) -> Shape:
    plot = points.plot

    def trace() -> np.ndarray:
        place = plot.to_frame(point)[:2]
        end = np.clip(place, *bounds(tag).grown(0.04).corners[[0, 2]])
        return segments(place, end) if plot.area.holds(place) else NOTHING

    return plot.shape(trace, "ink", stroke=1.8)
