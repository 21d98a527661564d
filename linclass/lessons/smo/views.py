"""The pictures of the lecture on sequential minimal optimization."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from linclass.draw import (
    PANEL,
    SMALL,
    Axes,
    Axis,
    BoundaryNotice,
    Box,
    Formula,
    Layer,
    Marker,
    Points,
    Readout,
    Series,
    Shape,
    Span,
    Street,
    SupportRings,
    View,
    Words,
    outline,
    stack,
)
from linclass.draw.charts.meters import brief, digits
from linclass.draw.field import Field
from linclass.draw.text.typeset import quoted
from linclass.learn import Iterate, Line, SVMRecord, misclassified
from linclass.learn.data import Ints
from linclass.lessons.smo.facts import Facts, PairStep

_FEW_STEPS = 60
UPPER, LOWER = PANEL.rows(3.1, 2.7, gap=0.15)
_SQUARE, _FIGURES = UPPER.columns(3.45, 2.2, gap=0.15)


class CurveNotice(BoundaryNotice):
    """The notice for a kernel's `field`, whose w is 0 only while it scores every place alike."""

    def __init__(self, field: Field, flat: str, away: str) -> None:
        self.field = field
        super().__init__(field.plot, (0, 0), flat=flat, away=away)

    def show(self, *_: object) -> Self:
        return super().show((np.ptp(self.field.values), 0))

    @property
    def in_view(self) -> bool:
        return self.field.in_view


class DrawnIterate(View):
    """An iterate on the data's plot: its boundary and margins, its `rings`, and its mistakes.

    While every α is 0, no mistake is marked. `flat` and `away` are for `BoundaryNotice`.
    """

    def __init__(self, dots: Points, state: Iterate, flat: str, away: str) -> None:
        plot = dots.plot
        self.drawn: list[View] = (
            [Street(plot), BoundaryNotice(plot, (0, 0), flat=flat, away=away)]
            if isinstance(state.function, Line)
            else [field := Field(plot, margins=True), CurveNotice(field, flat, away)]
        )
        self.rings, self.wrong = SupportRings(dots, state), dots.mistakes(state.function)
        self.y = dots.y
        super().__init__(*self.drawn, self.rings, self.wrong)
        self.show(state)

    def show(self, state: Iterate) -> Self:
        for each in self.drawn:
            each.show(state.function)
        self.rings.show(state)
        self.wrong.show(misclassified(state.decision, self.y) & state.alpha.any())
        return self


def dashed_boundary(plot: Axes, svm: SVMRecord) -> Shape:
    """Return a boundary in dashes that are long enough for a line beneath to show between them."""
    return Field(plot, svm, sides=False, color="ink", stroke=6, dashed=True, dash=0.6).line


class PairLights(View):
    """A spotlight on each point of a working set."""

    def __init__(self, dots: Points, pair: Ints) -> None:
        self.X, self.lights = dots.X, [dots.spotlight(row) for row in pair]
        super().__init__(*self.lights)

    def show(self, pair: Ints) -> Self:
        for light, row in zip(self.lights, pair, strict=True):
            light.show(self.X[row])
        return self


class KernelMatrix(View):
    """A square with a row and a column for each point, under a `title`. `show` lights some rows."""

    def __init__(self, box: Box, count: int, title: str) -> None:
        self.count, side = count, min(box.width, box.height - 0.6)
        left, bottom = box.center[0] - side / 2, box.center[1] - side / 2 - 0.3
        square = self.square = Box(left, left + side, bottom, bottom + side)
        cuts = np.linspace(0, 1, count + 1 if count <= 40 else 2)
        starts = [*(square.at(0, cut) for cut in cuts), *(square.at(cut, 0) for cut in cuts)]
        ends = [*(square.at(1, cut) for cut in cuts), *(square.at(cut, 1) for cut in cuts)]
        self.grid = Shape(outline.segments(starts, ends), "muted", stroke=1.2, opacity=0.7)
        self.lit = Shape(color="multiplier", opacity=0.6, layer=Layer.BAND)
        self.title = Words(title, SMALL, limit=box.width).at((box.center[0], square.top + 0.35))
        sheet = Shape(outline.polygon(square.corners), "muted", opacity=0.15, layer=Layer.SHADE)
        super().__init__(sheet, self.grid, self.lit, self.title)

    def show(self, rows: Ints) -> Self:
        square, height = self.square, self.square.height / self.count
        tops = square.top - height * np.asarray(rows)
        bands = (Box(square.left, square.right, top - max(height, 0.008), top) for top in tops)
        self.lit.points = outline.joined(outline.polygon(band.corners) for band in bands)
        return self


class PairBox(View):
    """A step's two multipliers: their `box`, the `line` that they keep to, and their `place`."""

    def __init__(self, step: PairStep) -> None:
        C, self.step = step.run.svm.C, step
        side = min(C, 3 * max(*step.start, *step.multipliers(step.length)))
        peak = np.clip(step.multipliers(step.parabola.peak), -0.4 * side, 1.4 * side)
        low, high = min(0, *peak) - 0.12 * side, max(side, *peak) + 0.12 * side
        ticks = (0, C) if high >= C else (0,)
        names = [Formula(f"alpha_({row + 1})", size=SMALL + 2).fit(0.75) for row in step.pair]
        x, y = (Axis(low, high, name, ticks=ticks) for name in names)
        axes = Axes(_SQUARE, x, y, compact=True)
        walls = Box(0, min(C, 2 * high), 0, min(C, 2 * high)).corners
        edge = Shape(axes.path([*walls, walls[0]]), "parameter", stroke=3.5)
        self.box = View(axes, axes.patch(walls, "parameter", 0.12), edge)
        ends = [step.multipliers(way * 2 * (high - low)) for way in (-1, 1)]
        self.line = Shape(axes.path(ends), "ink", stroke=3.5)
        self.place = Marker(axes, step.start[0], step.start[1], "multiplier")
        across, up = step.multipliers(step.parabola.peak)
        self.peak = Marker(axes, across, up, "ink", 0.07)
        super().__init__(self.box, self.line, self.place, self.peak)

    def show(self, delta: float) -> Self:
        self.place.show(*self.step.multipliers(delta))
        return self


class PairFigures(View):
    """A step's two multipliers, and the dual objective, in figures."""

    def __init__(self, step: PairStep) -> None:
        self.step, last = step, step.multipliers(step.length)
        self.alphas = [
            Readout(f"alpha_({row + 1}) =", digits(most), form="{}", color="multiplier", size=SMALL)
            for row, most in zip(step.pair, np.maximum(last, step.start), strict=True)
        ]
        self.dual = Readout("D =", digits(step.dual(step.length)), form="{}", size=SMALL)
        cap = Readout("C =", brief(step.run.svm.C), form="{}", color="parameter", size=SMALL)
        super().__init__(*stack(_FIGURES, cap, *self.alphas, self.dual, align=0, gap=0.3, down=0.3))

    def show(self, delta: float) -> Self:
        for readout, alpha in zip(self.alphas, self.step.multipliers(delta), strict=True):
            readout.show(digits(alpha if alpha > 1e-9 * delta else 0))
        self.dual.show(digits(self.step.dual(delta)))
        return self


class DualParabola(View):
    """The dual along a step's line: its `curve`, its `peak`, the box's `wall`, and the `place`.

    The `tangent` shows its slope at the start, and `stop` is where the step ends.
    """

    def __init__(self, step: PairStep, outside: str) -> None:
        parabola = self.parabola = step.parabola
        far = min(2 * parabola.peak, 6 * step.room)
        deltas = np.linspace(0, far, 61)
        gains = np.asarray(parabola.gain(deltas))
        x = Axis(-0.04 * far, far, Formula("delta", size=SMALL + 2))
        y = Axis(-0.1 * gains.max(), 1.35 * gains.max(), Formula("D", size=SMALL), ticks=())
        axes = self.axes = Axes(LOWER, x, y, compact=True)
        self.curve = axes.curve(deltas, gains, "multiplier")
        self.peak = Marker(axes, parabola.peak, parabola.height, "ink", 0.07)
        self.place = Marker(axes, 0, 0, "multiplier")
        self.stop = step.length, float(parabola.gain(step.length))
        self.tangent = axes.curve((0, far), (0, parabola.slope * far), "ink", dashed=True, stroke=3)
        self.wall = View()
        if step.room < far:
            beyond = Box(step.room, far, y.low, y.high).corners
            edge = Shape(axes.path(beyond[[0, 3]]), "parameter", stroke=3.5)
            self.wall.add(axes.patch(beyond, "muted", 0.15), edge)
        if step.room < 0.55 * far:
            words = Words(outside, SMALL - 4, "muted", limit=0.4 * axes.area.width)
            self.wall.add(words.at(axes.to_frame(((step.room + far) / 2, 0.08 * y.high))))
        super().__init__(axes, self.curve, self.peak, self.wall, self.place)

    def show(self, delta: float) -> Self:
        self.place.show(delta, float(self.parabola.gain(delta)))
        return self


def peak_working(step: PairStep, slope: str, curvature: str) -> View:
    """Return the error, the slope, the curvature and the peak, in the place of the box."""
    rise, bend = (quoted(f"{each:.8g}") for each in step.ratio)
    slope, curvature = quoted(slope), f"abs({quoted(curvature)})"
    peak = quoted(digits(step.parabola.peak))
    lines = (
        "E_i = f(x_i) - y_i",
        f"{slope} = E_j - E_i = {rise}",
        f"{curvature} = K_(i i) + K_(j j) - 2 K_(i j) = {bend}",
        f"delta = {slope} / {curvature} approx {peak}",
    )
    return stack(UPPER.grown(-0.1), *(Formula(line, size=SMALL + 2) for line in lines), gap=0.3)


class DualityGapChart(View):
    """The `dual` and the `primal` against the step, with the `gap` between, and all in figures.

    `optimum` is the level of the certified solution.
    """

    def __init__(self, facts: Facts, names: Sequence[str], step: str, solver: str) -> None:
        run, best, self.facts = facts.run, facts.run.svm.dual, facts
        form = f"{{:z,.{facts.decimals}f}}"
        colors, widest = ("weight", "multiplier", "ink"), 100 * best
        self.figures = [
            Readout.named(name, widest, color, form)
            for name, color in zip(names, colors, strict=True)
        ]
        top, rest = PANEL.rows(1.75, 4.1, gap=0.1)
        stack(top.inset(0.8, 0, 0, 0), *self.figures, align=0, gap=0.18)
        log, steps = run.steps > _FEW_STEPS, np.arange(run.steps + 1)
        if log:
            steps = np.unique(np.geomspace(1, run.steps, 2 * _FEW_STEPS).round().astype(int))
        x = Axis(steps[0], steps[-1], step, log=log, whole=True)
        axes = self.axes = Axes(rest, x, Axis(0, facts.ceiling))
        self.dual = Series(axes, steps, run.duals[steps], "multiplier")
        self.primal = Series(axes, steps, run.primals[steps].clip(max=9 * facts.ceiling), "weight")
        self.gap = Span(axes, (1, 0), (1, 0))
        level = axes.curve((x.low, x.high), (best, best), "ink", dashed=True, stroke=2)
        name = Words(solver, SMALL, limit=2, halo=True)
        name.at(axes.to_frame((x.high, best)) + np.array([-0.15, -0.3, 0]), align=1)
        self.optimum = View(level, name)
        super().__init__(*self.figures, self.dual, self.primal, self.gap)

    @property
    def gap_middle(self) -> np.ndarray:
        """The middle of as much of the gap as is on the chart."""
        return np.minimum([self.dual.tip, self.primal.tip], [np.inf, self.axes.y.high]).mean(axis=0)

    def show(self, t: float) -> Self:
        for readout, value in zip(self.figures, self.facts.objectives(t), strict=True):
            readout.show(value)
        self.gap.show(self.dual.show(t).tip, self.primal.show(t).tip)
        return self
