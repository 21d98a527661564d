"""Numbers beside the points of a plot, so that a table or the voice can say which is which."""

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw.plot.points import Points
from linclass.draw.shape import View
from linclass.draw.style import SMALL
from linclass.draw.text.words import Words


class PointNumbers(View):
    """The number of each point, or of some given by indices or a mask. Row 0 is point 1.

    `tags` has each row's label, which follows the view. Points that coincide share one. The labels
    keep a `gap` from their points, and stay clear of the places of the frame in `avoid`.
    """

    def __init__(
        self,
        points: Points,
        which: ArrayLike | None = None,
        *,
        size: float = SMALL,
        gap: float = 0.24,
        avoid: ArrayLike = (),
    ) -> None:
        super().__init__()
        rows = range(len(points.X)) if which is None else np.flatnonzero(points.mask(which))
        sharing: dict[tuple[float, ...], list[int]] = {}
        for row in rows:
            sharing.setdefault(tuple(points.X[row]), []).append(int(row))
        self.tags: dict[int, Words] = {}
        for place, together in sharing.items():
            tag = Words(", ".join(str(row + 1) for row in together), size, limit=2, halo=True)
            self.add(points.plot.beside(tag, place, gap=gap, avoid=avoid, clear_of=self))
            self.tags |= dict.fromkeys(together, tag)
