"""The pictures of the kernel SVM: one bump, their sum, a vote, and kernels side by side."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np
from manim import Animation
from numpy.typing import ArrayLike

from linclass.draw import (
    BODY,
    SMALL,
    STAGE,
    TINY,
    Box,
    Draw,
    Formula,
    Layer,
    Number,
    Plot,
    Points,
    Readout,
    Shape,
    Show,
    Table,
    View,
    Words,
    bounds,
    class_color,
    outline,
    row,
    stack,
)
from linclass.draw.field import Field
from linclass.draw.shape import set_presence
from linclass.learn import SVMRecord
from linclass.learn.expansion import bumps_of, one_bump
from linclass.learn.ties import first_max
from linclass.lessons.kernel_svm.facts import Facts, central
from linclass.lessons.shared.kernel_views import kernel_source, rounded, shading
from linclass.lessons.shared.machine import FitCard, SVMField
from linclass.lessons.shared.relief import Relief
from linclass.lessons.shared.split import Split

_DIAMOND = outline.polygon([(1, 0), (0, 1), (-1, 0), (0, -1)])


class QueryPoint(View):
    """The point x, as a diamond whose name is `below` it or above, and gives way to `other`."""

    def __init__(self, plot: Plot, below: bool = False, other: Formula | None = None) -> None:
        self.plot, self.other = plot, other
        self.offset = np.array([0.26, 0.26, 0]) * (-1 if below else 1)
        self.diamond = Shape(halo=3, layer=Layer.ARROW)
        self.tag = Formula("x", size=BODY, halo=True)
        super().__init__(self.diamond, self.tag)
        plot.attach(self).show(plot.dots.X[0])

    def show(self, point: ArrayLike) -> Self:
        self.point = np.asarray(point)
        self.redraw()
        return self

    def redraw(self) -> None:
        place = self.plot.to_frame(self.point)
        self.diamond.points = outline.stamped(_DIAMOND, place, 0.13)
        low, high = outline.in_space(self.plot.area.grown(-0.2).corners[[0, 2]])
        self.tag.shift(np.clip(place + self.offset, low, high) - bounds(self.tag).center)
        if self.other is not None:
            overlap = bounds(self.tag).overlap(bounds(self.other))
            set_presence(self.tag, float(np.clip(-6 * overlap, 0, 1)))


class OneBump(View):
    """One point's bump as a `field` and as `land`, with its `value` where a `query` point stands.

    The `pin` rises to that value, and `tag` labels the point. `summit` is not drawn: it is the
    place of the land over that point.
    """

    def __init__(self, plot: Plot, box: Box, facts: Facts) -> None:
        self.bump, kernel = facts.bump, facts.svm.kernel
        middle, foot = box.rows(box.height - 0.7, 0.7)
        self.field = shading(plot, self.bump)
        self.land = Relief(middle, self.field, tall=0.3)
        peak = np.abs(self.field.values).max()
        self.value = Readout("K(x, x_i) =", -peak, form="{:z.2f}" if peak < 1e4 else "{:z.2g}")
        self.gamma = Formula(f"gamma = {rounded(kernel.gamma)}", size=BODY)
        shown = [self.value] if kernel.name == "linear" else [self.value, self.gamma]
        self.figures = stack(foot, row(*shown, gap=0.5))
        path = np.linspace(facts.approach(0), facts.approach(1), 60)
        self.tag = Formula("x_i", size=BODY, halo=True)
        plot.beside(self.tag, path[-1], gap=0.42, avoid=plot.to_frame(path))
        top = self.land.place(path[-1], self.bump(path[-1])[0])
        self.summit = Shape(outline.stamped(_DIAMOND, top, 0.03))
        self.query = QueryPoint(plot, other=self.tag)
        self.pin = View(Shape(stroke=2.5, layer=Layer.ARROW), Shape(halo=3, layer=Layer.ARROW))
        super().__init__(self.query, self.pin, self.figures)

    def show(self, point: ArrayLike) -> Self:
        score, (stalk, head) = self.bump(point)[0], self.pin
        top = self.land.place(point, score)
        stalk.points = outline.segments(self.land.place(point, 0), top)
        head.points = outline.stamped(_DIAMOND, top, 0.11)
        self.query.show(point)
        self.value.show(score)
        return self


class SumOfBumps(View):
    """So many of an SVM's bumps, and a share of its bias: a `field`, `land` and `rings`."""

    def __init__(self, plot: Plot, box: Box, facts: Facts) -> None:
        self.facts, self.field = facts, Field(plot, facts.svm)
        self.land = Relief(box, self.field, np.abs(self.field.values).max())
        whole = SVMField(plot.dots, facts.svm)
        self.rings, self.wrong = whole.rings, whole.wrong
        super().__init__(self.field, self.land, self.rings)

    def show(self, count: float, bias: float) -> Self:
        self.field.show(self.facts.partial_sum(count, bias))
        self.rings.show(self.facts.order, self.facts.grown(count))
        self.land.show()
        return self


def kinds_table(box: Box, svm: SVMRecord, head: Sequence[str]) -> Table:
    """Return how many multipliers are free, at the cap, and zero."""
    counts = {
        "0 < alpha_i < C": len(svm.free),
        "alpha_i = C": len(svm.bound),
        "alpha_i = 0": len(svm.y) - len(svm.support),
    }
    rows = [[Formula(kind, size=BODY), Number(n, form="{:,}")] for kind, n in counts.items()]
    titles = [Words(text, SMALL + 2, "muted", limit=2.5) for text in head]
    return Table(box, [titles, *rows], pitch=0.8, gap=0.9)


class Vote(View):
    """A `query` point, its `links` to the `voters`, and `bars` and a `table` of all the votes.

    A link is as thick as its term, and `wrong` marks the voters that are misclassified.
    `sides` names the positive class and the negative.
    """

    def __init__(self, plot: Plot, box: Box, facts: Facts, sides: Sequence[str]) -> None:
        svm, (start, end) = facts.svm, facts.crossing
        self.plot, self.bumps, self.drawn = plot, bumps_of(svm), bumps_of(svm, facts.voters)
        walk, self.signs = np.linspace(start, end, 41), svm.y[svm.support]
        self.thickest = np.abs([self.drawn.terms(place) for place in walk]).max(initial=0) or 1
        self.longest = np.abs([self.totals(place) for place in walk]).max() or 1
        self.voters = Points(plot, svm.X[facts.voters], svm.y[facts.voters], counted=False)
        self.wrong = self.voters.mistakes(svm)
        self.query = QueryPoint(plot, below=end[1] > start[1])
        colors = ("positive", "negative", "bias", "ink")
        self.links, self.bars = (
            View(*(Shape(color=color, opacity=0.7) for color in colors[:2])) for _ in range(2)
        )
        top, rest = box.rows(0.9, box.height - 1.1, gap=0.2)
        self.lanes = top.inset(0.4, 0.4, 0, 0).rows(2, gap=0.14)
        form = "{:+z.2f}" if self.longest < 1e4 else "{:+z.2e}"
        self.figures = [Number(-self.longest, form=form, color=color) for color in colors]
        words = (Words(text, BODY, c, limit=2.6) for text, c in zip(sides, colors, strict=False))
        names = [*words, Formula("b", size=BODY), Formula("f(x)", size=BODY)]
        cells = [list(pair) for pair in zip(names, self.figures, strict=True)]
        self.table = Table(rest, cells, align=1, pitch=0.8, rule=3)
        super().__init__(self.query, self.links, self.bars, self.table)
        plot.attach(self.links, self._draw_links)
        self.show(start)

    def totals(self, point: ArrayLike) -> list[float]:
        """Return the votes of the positive class at a point, and those of the negative."""
        terms = self.bumps.terms(point)
        return [terms[self.signs == label].sum() for label in (1, -1)]

    def show(self, point: ArrayLike) -> Self:
        totals = self.totals(point)
        parts = np.round([*totals, self.bumps.b], 2)
        for figure, value in zip(self.figures, [*parts, parts.sum()], strict=True):
            figure.show(value)
        self.figures[-1].digits.paint(class_color(sum(totals) + self.bumps.b))
        for bar, lane, total in zip(self.bars, self.lanes, totals, strict=True):
            right = lane.left + lane.width * abs(total) / self.longest
            bar.points = outline.polygon(replace(lane, right=right).corners)
            bar.paint(class_color(total))
        self.query.show(point)
        self._draw_links()
        return self

    def _draw_links(self) -> None:
        point, ways = self.query.point, self.drawn.centers - self.query.point
        shares = self.drawn.terms(point) / self.thickest
        across = ways[:, ::-1] * (-1, 1) / np.maximum(np.hypot(*ways.T), 1e-300)[:, None]
        sides = 0.085 / self.plot.unit * np.abs(shares)[:, None] * across
        bands = np.stack([ways - sides, ways + sides, sides, -sides], axis=1) + point
        for shape, sign in zip(self.links, (1, -1), strict=True):
            shape.points = outline.joined(map(self.plot.region, bands[sign * shares > 0.01]))


class KernelCard(FitCard):
    """A column that has at its `start` a kernel's name and the points.

    Its `formula`, the `land` of one bump, and the SVM's `fit` come later.
    """

    def __init__(self, box: Box, split: Split, svm: SVMRecord, name: str) -> None:
        title, formula, shape, rest = box.rows(0.5, 0.6, 1.55, 3.45)
        super().__init__(rest, split.train, split.held)
        plot, kernel = self.plot, svm.kernel
        plot.dots = Points(plot, svm.X, svm.y, 0.6 * plot.dots.radius)
        self.field, self.wrong = Field(plot, svm, stroke=3.5), plot.dots.mistakes(svm)
        gamma = Formula(f"gamma = {rounded(kernel.gamma)}", size=TINY)
        words = Words(name, SMALL + 2, limit=box.width - bounds(gamma).width - 0.25)
        heading = row(words) if kernel.name == "linear" else row(words, gamma)
        heading.shift(title.center - [bounds(heading).center[0], 0, 0])
        self.start = View(heading, plot, plot.dots)
        self.formula = stack(formula, Formula(kernel_source(kernel), size=SMALL))
        center = svm.X[central(svm.X, True) if kernel.radial else first_max(svm.X[:, 0])]
        bump = shading(plot, one_bump(kernel, center))
        self.land = Relief(shape.inset(0.15, 0.15, 0.08, 0), bump, lines=12, tall=0.5, deep=0.55)

    def fit(self) -> list[Animation]:
        return [
            Show(self.field.sides, self.wrong, run_time=1.5),
            Draw(self.field.line, run_time=1.5),
        ]


def kernel_cards(facts: Facts, names: Sequence[str]) -> dict[str, KernelCard]:
    """Return a card for each kind of kernel, side by side on the stage."""
    columns = zip(facts.fits.items(), STAGE.columns(len(names), gap=0.25), names, strict=True)
    return {kind: KernelCard(box, facts.split, svm, name) for (kind, svm), box, name in columns}
