"""What an SVM's solution adds to its street: support vectors, slack, and w and b in figures."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.plot.linear import Weighted, weights_of
from linclass.draw.plot.points import Points
from linclass.draw.shape import Shape, View, set_presence
from linclass.draw.style import PANEL, Layer
from linclass.draw.text.formula import Readout
from linclass.draw.text.words import stack
from linclass.learn.smo import Iterate
from linclass.learn.svm import SupportRecord

_MOST_SEGMENTS = 120
_TOUCHING = 1e-6  # of slack, below which a point only rests on the margin


class SupportRings(View):
    """Rings on the support vectors, larger for a larger |α|: `free`, and `bound` at the cap.

    The bound ones are filled, and wide enough to hold the mistake mark.
    """

    def __init__(self, points: Points, record: SupportRecord | Iterate) -> None:
        self.plot, self.marked = points.plot, lambda: points
        self.free, self.rim = (Shape(color="multiplier", layer=Layer.MARK) for _ in range(2))
        self.fill = Shape(color="multiplier", opacity=0.25, layer=Layer.LINE + 0.2)
        self.bound = View(self.rim, self.fill)
        super().__init__(self.free, self.bound)
        self.plot.attach(self)
        self.show(record)

    def show(self, record: SupportRecord | Iterate) -> Self:
        self.record = record
        self.redraw()
        return self

    def redraw(self) -> None:
        dots, force = self.marked(), np.abs(self.record.alpha)
        sizes = 0.85 + 0.47 * force / (force.max() or 1)
        free, bound = (
            sizes * dots.mask(dots.among(rows)) for rows in (self.record.free, self.record.bound)
        )
        self.free.points, self.rim.points = dots.marks(free), dots.marks(bound)
        self.fill.points = dots.marks(bound, filled=True)
        set_presence(self.fill, float(np.interp(np.count_nonzero(bound), (20, 80), (1, 0.3))))


def some_segments(points: Points, which: ArrayLike) -> np.ndarray:
    """Return the rows whose slack is drawn, of those that have some: of many, an even sample."""
    rows = points.among(which)
    return rows[rows % (1 + len(rows) // _MOST_SEGMENTS) == 0]


class Slack(Shape):
    """A segment from each point with slack, square on, to its own class's edge of the street.

    Of very many, an even sample is drawn. `part` draws only so much of each segment.
    """

    side = 1
    """With −1, a subclass draws the points that are clear of the street."""

    def __init__(self, points: Points, w: Weighted | ArrayLike, b: float = 0) -> None:
        super().__init__(color="slack", stroke=min(4, 50 * points.radius), layer=Layer.LINE + 0.5)
        self.plot, self.marked = points.plot, lambda: points
        self.plot.attach(self)
        self.show(w, b)

    def show(self, w: Weighted | ArrayLike, b: float = 0, part: float = 1) -> Self:
        (self.w, self.b), self.part = weights_of(w, b), part
        self.redraw()
        return self

    def redraw(self) -> None:
        dots, w, plot = self.marked(), self.w, self.plot
        short = dots.y - dots.X @ w - self.b
        rows = some_segments(dots, (self.side * dots.y * short > _TOUCHING) & w.any())
        ends = dots.X[rows] + self.part * np.outer(short[rows] / (w @ w or 1), w)
        pieces = outline.clip_segments(plot.to_frame(dots.X[rows]), plot.to_frame(ends), plot.area)
        self.points = outline.segments(*pieces)


class Weights(View):
    """Readouts of w and b, one over the other. Their form suits the values that are first given."""

    def __init__(self, w: Weighted | ArrayLike, b: float = 0) -> None:
        w, b = weights_of(w, b)
        spec = "{:z.2f}" if 0.1 <= np.abs(w).max() < 1000 or not w.any() else "{:z.3g}"
        self.w = Readout("w =", *w, form=f"({', '.join([spec] * len(w))})", color="weight")
        self.forms = [*[spec] * len(w), "{:z.2f}"]
        self.b = Readout("b =", b, form=self.forms[-1], color="bias")
        super().__init__(*stack(PANEL, self.w, self.b, gap=0.3))

    def printed(self, w: np.ndarray, b: float) -> np.ndarray:
        """Return some weights and then a bias, rounded as these readouts would show them."""
        return np.array([*map(str.format, self.forms, (*w, b))], dtype=float)

    def show(self, w: Weighted | ArrayLike, b: float = 0) -> Self:
        w, b = weights_of(w, b)
        self.w.show(*w)
        self.b.show(b)
        return self
