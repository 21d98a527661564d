"""The charts of Novikoff's proof: the race of its two bounds, and the cost of a narrow gap."""

from typing import Self

import numpy as np

from linclass.draw.charts.series import Series
from linclass.draw.outline import CIRCLE, polyline, stamped
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.learner import Learner
from linclass.draw.plot.linear import Street
from linclass.draw.shape import Shape, View, bounds
from linclass.draw.style import BODY, PANEL, SMALL, Box, Layer
from linclass.draw.text.formula import Formula, Readout, number
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import Words, stack
from linclass.lessons.convergence.facts import Facts, Squeeze, binding_points, shown_bound
from linclass.lessons.convergence.views import GAMMA, Trail, U
from linclass.lessons.convergence.wedge import allowed, solutions
from linclass.lessons.shared.weight_space import weight_plot


class RaceChart(View):
    """A run's `shadow` and `length`, the `floor` tγ and the `ceiling` R√t, up to update `last`.

    Nothing is on screen until it is shown. With `floor_only`, its scale suits the floor and shadow.
    """

    def __init__(
        self, box: Box, facts: Facts, last: float, name: str, *, floor_only: bool = False
    ) -> None:
        terms, weights = facts.terms, facts.run.weights[: int(last) + 1]
        highest = max(terms.R * last**0.5, terms.gamma * last)
        top = 1.3 * (weights[-1] @ terms.u if floor_only else highest)
        self.axes = axes = Axes(box, Axis(0, 1.03 * last, name, whole=True), Axis(0, top))
        t, updates = last * np.linspace(0, 1, 80) ** 2, np.arange(len(weights))
        self.floor = Series(axes, t, terms.gamma * t, "margin")
        self.ceiling = Series(axes, t, terms.R * np.sqrt(t), "ink")
        self.shadow = Series(axes, updates, weights @ terms.u, "bayes", dots=last < 20)
        self.length = Series(
            axes, updates, np.linalg.norm(weights, axis=1), "weight", dots=last < 20
        )
        self.terms = terms
        super().__init__(self.floor, self.ceiling, self.shadow, self.length)

    def show(self, t: float) -> Self:
        for series in (self.floor, self.ceiling, self.shadow, self.length):
            series.show(t)
        return self

    def keys(self, *names: str) -> list[View]:
        """Return keys to the series of these names, down the top left corner."""
        looks = {
            "floor": (f"t {GAMMA}", "margin"),
            "ceiling": ("R sqrt(t)", "ink"),
            "shadow": (f"w dot {U}", "bayes"),
            "length": ("norm(w)", "weight"),
        }
        words = [Formula(looks[name][0], size=SMALL + 2) for name in names]
        stack(self.axes.area.inset(0.75, 0, 0, 0.15), *words, align=0, gap=0.14, down=0)
        return [_keyed(word, looks[name][1]) for word, name in zip(words, names, strict=True)]

    def beyond(self) -> View:
        """Return the updates past the bound, shaded and named, and a faint copy of both bounds."""
        axes, bound = self.axes, self.terms.bound
        corners = Box(bound, axes.x.high, 0, axes.y.high).corners
        name = Formula("t approx", number(shown_bound(bound), 1), size=BODY, color="mistake")
        return View(
            name.at(axes.area.at(0.8, 0.88), align=1),
            Shape(axes.region(corners), "mistake", opacity=0.16, layer=Layer.SHADE),
            axes.curve((bound, bound), (0, axes.y.high), "mistake", dashed=True),
            Shape(axes.path(self.floor.rows[:, :2]), "margin", stroke=2.5, opacity=0.6),
            Shape(axes.path(self.ceiling.rows[:, :2]), "ink", stroke=2.5, opacity=0.6),
        )

    def counter(self) -> Readout:
        """Return a count of the updates, for the bottom of the chart."""
        count = Readout("t =", int(self.axes.x.high), form="{:,}", size=BODY)
        return count.at(self.axes.area.at(0.8, 0.88), align=1)


def _keyed(name: Formula, color: str) -> View:
    start = bounds(name).at(0, 0.5)
    return View(name, Shape(polyline(start - np.outer((0.15, 0.55), (1, 0, 0))), color, stroke=4))


def mistake_chart(box: Box, learner: Learner, updates: str, mistakes: str) -> View:
    """Return a chart that follows a run, from where the learner now stands."""
    ts = np.arange(int(learner.t), len(learner.run.mistakes))
    counts = learner.run.mistakes[ts]
    across = Axis(0, ts[-1] * 1.04, updates, whole=True)
    axes = Axes(box, across, Axis(0, counts.max() * 1.15 + 1, mistakes, whole=True))
    curve = Series(axes, ts, counts, "mistake", dots=len(counts) < 30)
    return View(axes, curve.following(learner.progress))


class NarrowingChart(View):
    """Axes on which the bound (`limit`) and the `real` updates can grow as the classes close in.

    `words` names the axis across, the axis up, and those two series.
    """

    def __init__(self, box: Box, squeeze: Squeeze, words: tuple[str, str, str, str]) -> None:
        ratios = squeeze.gammas[0] / squeeze.gammas
        limits = [squeeze.bound(gamma) for gamma in squeeze.gammas]
        across = Axis(1, ratios[-1] * 1.1, words[0], log=True, ticks=(1, 3, 10, 30))
        axes = Axes(box, across, Axis(0.8, limits[-1] * 2, words[1], log=True))
        self.limit = Series(axes, ratios, limits, "ink", dashed=True)
        self.real = Series(axes, ratios, squeeze.counts, "weight", dots=True)
        keys = Words(words[2], SMALL + 2, limit=2), Words(words[3], SMALL + 2, "weight", limit=2)
        stack(axes.area.grown(-0.2), *keys, align=0, gap=0.2, down=0)
        super().__init__(axes, *keys)


class Squeezing(View):
    """The classes on a `plot`, and their wedge of solutions in a `space` of weights.

    `show` moves them together. The `learner` and its `trail` then make a run at the narrowest gap.
    """

    def __init__(self, plot: Plot, squeeze: Squeeze, updates: str) -> None:
        self.squeeze, run, (top, rest) = squeeze, squeeze.typical, PANEL.rows(0.6, 5.3, gap=0.1)
        self.plot = plot
        ahead = 0.6 * squeeze.terms.R * squeeze.terms.u
        self.space = weight_plot(rest, run.weights, 1.15 * run.w, ahead, bare=False)
        self.street, self.wedge = (
            Street(self.plot, squeeze.terms.u),
            solutions(self.space, run.X[:0]),
        )
        self.margin = Readout(f"{GAMMA} =", squeeze.gammas[-1], form="{:#.2g}", color="margin")
        count = Readout(quoted(updates + ":"), len(run.indices), form="{:,}", color="weight")
        for box, readout in zip(top.columns(1, 1.3), (self.margin, count), strict=True):
            stack(box, readout)
        self.learner, self.trail = Learner(self.plot, run), Trail(self.space, run.weights)
        self.count, self.tip = count, Shape(stroke=3.5, layer=Layer.MARK)
        self.learner.progress.watch(self._follow, self.trail, self.tip, count)
        path = (self.trail.path, self.trail.stops, self.tip)
        self.running = View(self.learner.boundary, self.learner.wrong, *path, count)
        self.cut = [Shape(color="mistake", opacity=0.13, layer=Layer.SHADE) for _ in range(2)]
        gap = (self.street.band, self.street.edges)
        super().__init__(self.plot.dots, *gap, *self.cut, self.wedge, self.margin)
        self.show(0)

    def show(self, t: float) -> Self:
        """Go a fraction of the way from the widest margin to the narrowest."""
        squeeze, u = self.squeeze, self.squeeze.terms.u
        gamma = squeeze.gammas[0] ** (1 - t) * squeeze.gammas[-1] ** t
        self.plot.dots.show(X := squeeze.points(gamma))
        self.street.show(u / gamma)
        self.margin.show(gamma)
        folded = X * squeeze.data.y[:, None]
        binding = folded[binding_points(folded, u)]
        for shape in self.wedge:
            shape.points = allowed(self.space, binding)
        for cut, point in zip(self.cut, binding, strict=True):
            cut.points = allowed(self.space, -point[None])
        return self

    def _follow(self, t: float) -> None:
        self.tip.points = stamped(CIRCLE, self.space.to_frame(self.trail.show(t).w), 0.12)
        self.count.show(int(t))
