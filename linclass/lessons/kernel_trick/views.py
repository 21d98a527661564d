"""Flat pictures of a lift: a line that bends, and marks on pairs and chains of points."""

from collections.abc import Sequence
from itertools import combinations
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.learner import ORIGIN
from linclass.draw.plot.linear import Arrow, Boundary
from linclass.draw.shape import Shape, View, set_visibility
from linclass.draw.signals import Parameter
from linclass.draw.style import BODY, PANEL, STAGE, Box, Layer
from linclass.draw.text.formula import Formula, Readout
from linclass.draw.text.words import Lettering, Words, stack
from linclass.learn import Line, SVMRecord
from linclass.lessons.kernel_trick.facts import (
    LETTERS,
    LIFTED_ROW,
    Chain,
    LiftedPair,
    bent_row,
    parabola_cuts,
    row_boundary,
)


class BendingLine(View):
    """A number line, the `floor`, which bends to (x, x²) as `bend` goes to 1.

    `cuts` mark where the best `line` crosses the parabola.
    The view starts close, with its axes unseen.
    """

    def __init__(self, bend: Parameter) -> None:
        self.plot, self.line = Plot(LIFTED_ROW, STAGE), row_boundary()
        self.roots = parabola_cuts(self.line)
        self.floor = Shape(color="muted", stroke=3)
        self.cuts = Shape(color="weight", stroke=7, layer=Layer.MARK)
        super().__init__(self.floor, self.cuts)
        self.plot.dots.base_radius *= 1.3
        self.plot.dots.following(bend, bent_row)
        self.plot.attach(self.following(bend))
        self.plot.move(window=Box.around(bent_row(0))).skip()
        set_visibility(self.plot, 0)

    def cut_at(self, place: Parameter) -> View:
        """Return one cut across the number line, with its mistakes."""
        cut = place.map(lambda x: Line(np.array([1.0, 0]), -x))
        wrong = self.plot.dots.mistakes(cut.value).following(cut)
        return View(Boundary(self.plot).following(cut), wrong)

    def show(self, bend: float) -> Self:
        self.bend = bend
        self.redraw()
        return self

    def redraw(self) -> None:
        plot, bend, roots = self.plot, self.bend, self.roots
        along = np.linspace(plot.limits.left, plot.limits.right, 161)
        self.floor.points = plot.path(np.c_[along, bend * along**2])
        places = plot.to_frame(np.c_[roots, bend * roots**2])
        bars = 0.2 * outline.in_space(np.c_[-2 * bend * roots, np.ones_like(roots)])
        bars /= np.hypot(1, 2 * bend * roots)[:, None]
        self.cuts.points = outline.segments(places - bars, places + bars)


def in_corner(plot: Plot, label: Lettering) -> Lettering:
    """Return a label, pinned in the top right corner of a plot."""
    corner = plot.area.grown(-0.35).at(1, 0)
    return plot.pin(label.at(corner, align=1), plot.from_frame(corner))


class OriginMark(Shape):
    """A cross on the point from which x is measured."""

    def __init__(self, plot: Plot) -> None:
        super().__init__(stroke=4, halo=4, layer=Layer.ARROW)
        self.plot = plot
        plot.attach(self.show(ORIGIN))

    def show(self, point: ArrayLike) -> Self:
        self.point = point
        self.redraw()
        return self

    def redraw(self) -> None:
        spot, arms = self.plot.to_frame(self.point), 0.16 * np.eye(3)[:2]
        seen = self.plot.area.holds(spot)
        self.points = outline.segments(spot - arms, spot + arms) if seen else outline.NOTHING


def links(plot: Plot, pairs: ArrayLike, stroke: float = 1.6, opacity: float = 0.5) -> Shape:
    """Return lines that join pairs of points, given in the shape (n, 2, 2)."""
    return plot.shape(
        lambda: outline.segments(*plot.to_frame(pairs).swapaxes(0, 1)),
        "ink",
        stroke=stroke,
        opacity=opacity,
        layer=Layer.BAND,
    )


def all_links(plot: Plot) -> Shape:
    """Return a line between every two points, of about a dozen."""
    return links(plot, list(combinations(plot.dots.X[:: -(-plot.data.n // 12)], 2)))


class CirclingPoint(View):
    """A point that circles the middle of a plot, joined to some `others`: forty at most."""

    def __init__(self, plot: Plot, others: np.ndarray) -> None:
        self.plot, self.others = plot, others[:40]
        self.lines = Shape(stroke=2, opacity=0.6, layer=Layer.BAND)
        self.dot = Shape(halo=3, layer=Layer.ARROW)
        super().__init__(self.lines, self.dot)
        plot.attach(self.show(0))

    def show(self, t: float) -> Self:
        self.angle = np.radians(40 + 250 * t)
        self.redraw()
        return self

    def redraw(self) -> None:
        place = self.plot.area.center + 1.6 * np.array([np.cos(self.angle), np.sin(self.angle), 0])
        ends = self.plot.to_frame(self.others)
        self.dot.points = outline.stamped(outline.CIRCLE, place, 0.09)
        self.lines.points = outline.segments(np.broadcast_to(place, ends.shape), ends)


def named(plot: Plot, places: ArrayLike, tags: Sequence[Lettering], avoid: ArrayLike = ()) -> View:
    """Return tags, each beside its place."""
    for i, (tag, place) in enumerate(zip(tags, np.asarray(places), strict=True)):
        plot.beside(tag, place, avoid=avoid, clear_of=tags[:i])
    return View(*tags)


class PairArrows(View):
    """The `arrows` to two points, with their `tags` x and x′."""

    def __init__(self, plot: Plot, pair: LiftedPair) -> None:
        tips = np.array([pair.a, pair.b])
        self.arrows = [Arrow(plot, ORIGIN, tip, "ink", thickness=0.04) for tip in tips]
        shafts = plot.to_frame(np.linspace(0 * tips, tips, 30).reshape(-1, 2))
        names = [Formula(name, size=BODY + 2, halo=True) for name in ("x", "x'")]
        self.tags = View(named(plot, tips, names, shafts), plot.dots.rings(pair.rows, "ink"))
        super().__init__(*self.arrows, self.tags)


class Opposites(View):
    """Arrows to x and to −x, and their `scores`, which are one row for the panel."""

    def __init__(self, plot: Plot, svm: SVMRecord) -> None:
        self.svm, names = svm, ("x", "-x")
        self.arrows = [Arrow(plot, ORIGIN, ORIGIN, "ink", name, thickness=0.04) for name in names]
        longest = -np.abs(svm.decide(plot.limits.corners)).max()
        readouts = (Readout(f"f({name}) =", longest, form="{:+z.2f}") for name in names)
        self.scores = stack(PANEL, *readouts, gap=0.3)
        super().__init__(*self.arrows, self.scores)

    def show(self, x: np.ndarray) -> Self:
        for arrow, score, place in zip(self.arrows, self.scores, (x, -x), strict=True):
            arrow.show(ORIGIN, place)
            score.show(self.svm.decide(place[None])[0])
        return self


class ChainMarks(View):
    """The lettered places of a chain, and apart from those, `near`: lines between the near ones."""

    def __init__(self, plot: Plot, chain: Chain) -> None:
        places = chain.places
        letters = [Words(letter, BODY, bold=True, halo=True) for letter in LETTERS[: len(places)]]
        radii = np.full(len(places), 0.19)
        rings = plot.shape(
            lambda: outline.rings(plot.to_frame(places), radii, 3.2), "ink", layer=Layer.MARK
        )
        self.near = links(plot, chain.near_pairs, 5, 0.9)
        along = np.linspace(chain.near_pairs[:, 0], chain.near_pairs[:, 1], 30).reshape(-1, 2)
        super().__init__(rings, named(plot, places, letters, plot.to_frame(along)))
