"""A kernel perceptron's run on a plot: its field, counts and mistakes after any update."""

from functools import cache
from typing import Any

import numpy as np

from linclass.draw.field import Field
from linclass.draw.motion import blend
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.learner import Replay
from linclass.learn import KernelPerceptronRecord
from linclass.learn.expansion import Bumps
from linclass.lessons.kernel_perceptron.facts import Rule, latest
from linclass.lessons.shared.kernel_views import Tally


class KernelLearner(Replay):
    """The `field` of a `rule` after t updates, the `tally` of counts, and rings on `wrong` points.

    Further `options` go to the field.
    """

    run: KernelPerceptronRecord
    stops_a_second = 2.5

    def __init__(
        self,
        plot: Plot,
        run: KernelPerceptronRecord,
        t: int = 0,
        rule: Rule = latest,
        **options: Any,
    ) -> None:
        self.plot, self.run = plot, run
        self.field = Field(plot, **options)
        self.tally = Tally(plot, run.indices, run.counts)
        self.wrong = plot.dots.rings(color="mistake", size=0.8)

        @cache
        def state(t: int) -> tuple[Any, ...]:
            bumps = rule(run, t)
            return bumps.heights, bumps.b, run.y * bumps(run.X), run.counts_at(t)

        self._state = state
        self.peak = float(np.abs(self.field.show(rule(run, 1)).values).max()) or 1.0
        """The height of the first bump, which sets the least scale of the shading."""
        super().__init__(self.field, self.tally, self.wrong)
        self.show(t)

    def redraw(self, t: int, toward: int, part: float) -> None:
        pairs = zip(self._state(t), self._state(toward), strict=True)
        heights, b, self.products, counts = (blend(old, new, part) for old, new in pairs)
        self.field.reach = 0.65 * max(self.peak, np.abs(self.products).max())
        self.field.show(Bumps(self.run.kernel, self.run.X, heights, b))
        self.tally.show(counts)
        self.wrong.show(self.products <= 0)
        self.mistakes = int((self.products <= 0).sum())
