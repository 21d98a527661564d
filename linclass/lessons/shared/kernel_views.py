"""Pieces that the kernel lectures share: a kernel's formula, a probe, and a tally of counts."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.field import Field
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.points import Points
from linclass.draw.shape import Shape, View, bounds, set_visibility
from linclass.draw.style import BODY, SMALL, Layer
from linclass.draw.text.formula import Formula, number
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import Lettering, Number
from linclass.learn.expansion import Bumps
from linclass.learn.kernels import Kernel, squared_distances
from linclass.learn.ties import ascending, descending

MOST_TAGS = 24
DIAMOND = outline.polygon([(1, 0), (0, 1), (-1, 0), (0, -1)])


def kernel_source(kernel: Kernel) -> str:
    """Return the right-hand side of K(x, xᵢ), as the source of a formula's term."""
    if kernel.name == "poly":
        constant = f' {"+" if kernel.coef0 > 0 else "-"} "{abs(kernel.coef0):g}"'
        return f"(gamma thin x dot x_i{constant if kernel.coef0 else ''})^{kernel.degree}"
    distance = "norm(x - x_i)" + "^2" * (kernel.name == "rbf")
    return f"exp(-gamma {distance})" if kernel.radial else "x dot x_i"


def rounded(value: float) -> str:
    """Return a parameter to three figures, as the source of a formula's term."""
    return quoted(f"{value:.3g}") if 1e-3 <= value < 1e3 else number(value, 0)


def shading(plot: Plot, bumps: Bumps) -> Field:
    """Return the field of some bumps, shaded to suit their own height."""
    field = Field(plot, bumps)
    field.reach = 0.7 * np.abs(field.values).max()
    return field.show(bumps)


def nearest_to(field: Field, dots: Points, most: int = 3) -> np.ndarray:
    """Return the few points that lie nearest to a field's boundary: none, if it has none."""
    line = field.line.points[::4, :2]
    if not len(line):
        return np.zeros(0, int)
    gaps = squared_distances(dots.plot.to_frame(dots.X)[:, :2], line[:: -(-len(line) // 600)])
    return ascending(gaps.min(axis=1))[:most]


class Probe(View):
    """A `mark` that roams a plot as the point x. Its `ties` to some centres are as thick as the
    terms that those add to its score, and are coloured by their signs."""

    def __init__(self, plot: Plot, point: ArrayLike, below: bool = False) -> None:
        self.plot, self.offset = plot, np.array([0.26, 0.26, 0]) * (-1 if below else 1)
        self.diamond = Shape(halo=3, layer=Layer.ARROW)
        self.tag = Formula("x", size=BODY, halo=True)
        self.ties = View(*(Shape(color=c, opacity=0.8) for c in ("positive", "negative")))
        self.mark = View(self.diamond, self.tag)
        super().__init__(self.ties, self.mark)
        self.show(point)

    def show(self, point: ArrayLike) -> Self:
        self.spot = self.plot.to_frame(point)
        self.diamond.points = outline.stamped(DIAMOND, self.spot, 0.13)
        low, high = outline.in_space(self.plot.area.grown(-0.2).corners[[0, 2]])
        self.tag.shift(np.clip(self.spot + self.offset, low, high) - bounds(self.tag).center)
        return self

    def give_way(self, label: Lettering) -> None:
        """Fade the name x as it comes near another label."""
        set_visibility(self.tag, float(np.clip(-6 * bounds(self.tag).overlap(bounds(label)), 0, 1)))

    def tie(self, centres: np.ndarray, shares: np.ndarray) -> Self:
        """`shares` run from −1 to 1. Only the strongest ties are drawn."""
        strongest = descending(np.abs(shares))[:40]
        ends, shares = self.plot.to_frame(centres[strongest]), shares[strongest]
        way = ends - self.spot
        way /= np.maximum(np.linalg.norm(way, axis=1), 1e-9)[:, None]
        side = 0.075 * np.abs(shares)[:, None] * way[:, [1, 0, 2]] * [-1, 1, 0]
        corners = np.stack([ends - side, ends + side, self.spot + side, self.spot - side], axis=1)
        for shape, sign in zip(self.ties, (1, -1), strict=True):
            chosen = corners[sign * shares > 0.005]
            shape.points = outline.segments(chosen, np.roll(chosen, -1, axis=1))
        return self


class Tally(View):
    """`rings` on the points whose count is not 0, and the counts beside them: a few, if crowded.

    `order` lists the rows as they are first counted, and `most` is each row's last count.
    """

    def __init__(self, plot: Plot, order: np.ndarray, most: np.ndarray) -> None:
        self.rings = plot.dots.rings()
        self.tags: dict[int, Number] = {}
        taken = np.zeros((0, 3))
        rows = list(dict.fromkeys(order.tolist()))
        roomy = len(rows) <= MOST_TAGS and len(most) <= 3 * MOST_TAGS
        for row in rows if roomy else rows[:3]:
            tag = Number(most[row], form="{}", size=SMALL + 2, color="multiplier", halo=True)
            plot.beside(tag, plot.dots.X[row], gap=self.rings.radius + 0.06, avoid=taken)
            box = bounds(tag)
            if all(box.overlap(bounds(other)) < -0.06 for other in self.tags.values()):
                self.tags[row] = tag
                taken = np.vstack([taken, outline.in_space(box.corners), box.center])
        super().__init__(self.rings, *self.tags.values())
        self.show(np.zeros(len(most)))

    def show(self, counts: np.ndarray) -> Self:
        """A fraction is a count on its way up."""
        self.rings.show(counts > 0, np.minimum(counts[counts > 0], 1))
        for row, tag in self.tags.items():
            tag.show(round(counts[row]) or "")
        return self
