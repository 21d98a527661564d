"""The figure of a perceptron exercise: the boundary of exact weights, and w as an arrow."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from manim import linear
from numpy.typing import ArrayLike

from linclass.draw import (
    Arrow,
    Boundary,
    BoundaryNotice,
    Plot,
    Tween,
    View,
    blend,
    class_color,
    phase,
    set_visibility,
)
from linclass.draw.space.data_space import Space
from linclass.learn.mistakes import misclassified
from linclass.lessons.perceptron_by_hand.facts import Facts, State
from linclass.lessons.shared.worksheet import Figure, drawn

_ORIGIN = np.zeros(2)


def _fits_arrow(plot: Plot, facts: Facts) -> bool:
    """Whether the origin and every w of the run are in view, so that w can be drawn to scale."""
    run = facts.run
    tips = [drawn(plot, w) for w in (run.w0, *(visit.w for visit in run.updates))]
    return bool(plot.limits.holds(np.array([_ORIGIN, *tips])).all())


class Separator(View):
    """The `surfaces` of some weights, marks on the points they get `wrong`, and any `arrow`, w."""

    def __init__(self, plot: Figure, facts: Facts, state: State) -> None:
        self.plot, self.facts = plot, facts
        self.wrong = plot.dots.rings(color="mistake")
        self.arrow: Arrow | None = None
        if isinstance(plot, Plot):
            self.surfaces: list[View] = [Boundary(plot), BoundaryNotice(plot, (0, 0))]
            if _fits_arrow(plot, facts):
                self.arrow = Arrow(plot, _ORIGIN, _ORIGIN, "weight", "w").tagged(1)
        else:
            self.surfaces = [plot.plane]
        super().__init__(*self.surfaces, self.wrong, self.arrow or View())
        self.show(state)

    def show(self, state: State) -> Self:
        w, b = state
        self._draw(drawn(self.plot, w), float(b), self.facts.mistakes(state))
        return self

    def _draw(self, w: np.ndarray, b: float, wrong: ArrayLike) -> None:
        for surface in self.surfaces:
            surface.show(w, b)
        self.wrong.show(wrong)
        if self.arrow:
            self.arrow.show(_ORIGIN, w)

    def through(self, states: Sequence[State], run_time: float = 1.2) -> Tween:
        """Pass from the first of some pairs (w, b) to the last, by way of the others."""
        plot, data, legs = self.plot, self.plot.data, len(states) - 1

        def step(t: float) -> None:
            leg, part = divmod(t * legs, 1)
            if not part:
                self.show(states[int(leg)])
                return
            start, end = ([*drawn(plot, w), float(b)] for w, b in states[int(leg) :][:2])
            *w, b = blend(start, end, part)
            self._draw(np.array(w), b, misclassified(data.X @ w + b, data.y))

        followers = plot.moving() if isinstance(plot, Space) else []
        return Tween(step, self, run_time=run_time, followers=followers)


class UpdateArrow(View):
    """The step ηyx of visit t, from the tip of w. It is empty unless w itself is drawn."""

    def __init__(self, separator: Separator, t: int) -> None:
        plot, run, visit = separator.plot, separator.facts.run, separator.facts.run.trace[t]
        vectors = run.X[visit.index], run.before(t)[0], visit.w
        self.x, self.old, self.new = (drawn(plot, each) for each in vectors)
        color, w = class_color(run.y[visit.index]), separator.arrow
        self.arrows = [Arrow(w.plot, self.old, self.new, color)] if w else []
        super().__init__(*self.arrows)

    def form(self) -> Tween:
        """The point's own arrow grows, is scaled by ηy, and slides to the tip of w."""

        def step(t: float) -> None:
            way = blend(self.x * phase(t, 0, 0.25), self.new - self.old, phase(t, 0.35, 0.65))
            tail = self.old * phase(t, 0.7, 1)
            for arrow in self.arrows:
                set_visibility(arrow.show(tail, tail + way), phase(t, 0, 0.1))

        return Tween(step, self, run_time=3, rate_func=linear, entering=[self])


def dashed_boundary(plot: Plot, state: State) -> Boundary:
    w, b = state
    return Boundary(plot, drawn(plot, w), float(b), color="ink", dashed=True, sides=False)
