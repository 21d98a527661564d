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
    Where a label might be taken for another point's, a thin line leads to its own.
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
            self.add(plot.pin(tag.shift(center - box.center), place))
            self.tags |= dict.fromkeys(together, tag)
        for place, together in sharing.items():
            tag = self.tags[together[0]]
            places = plot.to_frame(np.vstack([place, points.X]))
            apart = np.linalg.norm(places - bounds(tag).center, axis=1)
            if np.count_nonzero(apart[1:] < 1.4 * apart[0]) > len(together):
                self.add(_leader(points, tag, place))


def _leader(points: Points, tag: Mobject, point: ArrayLike) -> Shape:
    plot = points.plot

    def trace() -> np.ndarray:
        place = plot.to_frame(point)[:2]
        end = np.clip(place, *bounds(tag).grown(0.04).corners[[0, 2]])
        return segments(place, end) if plot.area.holds(place) else NOTHING

    return plot.shape(trace, "ink", stroke=1.8)
