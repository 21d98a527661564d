"""The charts of Novikoff's proof: the race of its two bounds, and the cost of a narrow gap."""

from typing import Self

import numpy as np

from linclass.draw.axes import Axes, Axis
from linclass.draw.chart import Series
from linclass.draw.formula import Formula, Readout
from linclass.draw.outline import polyline
from linclass.draw.shape import Shape, View, bounds
from linclass.draw.style import BODY, SMALL, Box, Layer
from linclass.draw.text import Words, stack
from linclass.draw.trap import GAMMA, U
from linclass.learn.race import Squeeze
from linclass.learn.separability import Novikoff


class RaceChart(View):
    """A run's `shadow` and `length`, the `floor` tγ and the `ceiling` R√t, up to update `last`.

    Nothing is on screen until it is shown. `keys` holds a name for each of the four.
    """

    def __init__(
        self, box: Box, terms: Novikoff, weights: np.ndarray, last: float, top: float, name: str
    ) -> None:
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
        """Return the updates past the bound, shaded, and a faint copy of the two bounds."""
        axes, bound = self.axes, self.terms.bound
        corners = Box(bound, axes.x.high, 0, axes.y.high).corners
        return View(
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


class GapChart(View):
    """The bound (`limit`) and the `real` updates as the classes close in, under the margin.

    `words` names the axis across, the axis up, and those two series.
    """

    def __init__(self, box: Box, squeeze: Squeeze, words: tuple[str, str, str, str]) -> None:
        gammas, (top, rest) = squeeze.gammas, box.rows(0.8, 5.1)
        self.widest, self.ratios = gammas[0], gammas[0] / gammas
        limits = [squeeze.bound(gamma) for gamma in gammas]
        across = Axis(1, self.ratios[-1] * 1.1, words[0], log=True, ticks=(1, 3, 10, 30))
        axes = Axes(rest, across, Axis(0.8, limits[-1] * 2, words[1], log=True))
        self.limit = Series(axes, self.ratios, limits, "ink", dashed=True)
        self.real = Series(axes, self.ratios, squeeze.counts, "weight", dots=True)
        keys = Words(words[2], SMALL, limit=2), Words(words[3], SMALL, "weight", limit=2)
        stack(axes.area.grown(-0.2), *keys, align=0, gap=0.2, down=0)
        self.margin = Readout(f"{GAMMA} =", gammas[0], form="{:#.2g}", color="margin")
        stack(top, self.margin)
        self.moving = View(self.limit, self.real, self.margin)
        super().__init__(axes, *keys, self.moving)

    def show(self, t: float) -> Self:
        """Go a fraction of the way from the widest `gamma` to the narrowest."""
        ratio = self.ratios[-1] ** t
        self.gamma = self.widest / ratio
        self.margin.show(self.gamma)
        self.limit.show(ratio)
        self.real.show(ratio)
        return self
