"""The perceptron's sums with the data's own numbers, its arrows, and the number line."""

import math
from typing import Self

import numpy as np

from linclass.draw import (
    BODY,
    ORIGIN,
    PANEL,
    SMALL,
    Arrow,
    Boundary,
    Box,
    Formula,
    Layer,
    Learner,
    Note,
    Plot,
    Readout,
    Table,
    Tween,
    View,
    arrow_scale,
    blend,
    class_color,
    number,
    quoted,
    row,
    stack,
    vector,
)
from linclass.learn import Dataset, Line, PerceptronRecord
from linclass.lessons.perceptron.facts import LIFTED, ROW, WorkedUpdate
from linclass.lessons.shared.run_panel import weight_figures
from linclass.lessons.shared.weight_space import Shadow


class RuleFormulas:
    """The sources of a run's formulas. They have b and η only if the run does."""

    def __init__(self, run: PerceptronRecord, rated: bool = False) -> None:
        self.bias, self.rated = run.bias, rated or run.learning_rate != 1
        self.eta = "eta thin " * self.rated
        self.step = f"{self.eta}y x"
        self.product = "y thin (w dot x + b)" if run.bias else "y thin (w dot x)"
        self.update = f"w <- w + {self.step}" + f", quad b <- b + {self.eta}y" * run.bias

    def expansion(self) -> tuple[Formula, Formula, Formula]:
        """Return the product after an update: as it is, multiplied out, and simplified."""
        grown, one = f"(w + {self.step}) dot x", " + 1" * self.bias
        grown = f"({grown} + b + {self.eta}y)" if self.bias else grown
        length = f"norm(x)^2{one}"
        extra = f"eta thin ({length})" if self.rated and self.bias else self.eta + length
        return (
            Formula(f"y thin {grown}", size=BODY + 6),
            Formula("=", self.product, "+", "y^2", f"{self.eta}(x dot x{one})", size=BODY + 6),
            Formula("=", self.product, "+", extra, size=BODY + 6),
        )

    def column_sum(self, update: WorkedUpdate) -> Table:
        """Return one update as columns of addition."""
        old, new, size = update.old, update.new, BODY - 8 * self.bias
        cells = [
            ["w", vector(old.w, color="weight")],
            [f"+ thin {self.step}", vector(new.w - old.w)],
            [_equals(old.w, new.w), vector(new.w, color="weight")],
        ]
        if self.bias:
            cells[0] += ["b", number(old.b, color="bias")]
            cells[1] += [f"+ thin {self.eta}y", number(new.b - old.b)]
            cells[2] += [_equals(old.b, new.b), number(new.b, color="bias")]
        formulas = [[Formula(cell, size=size) for cell in line] for line in cells]
        return Table(PANEL, formulas, align=1, rule=2)


def _equals(old: np.ndarray | float, new: np.ndarray | float) -> str:
    """Return the sign that is true of a sum whose terms are printed to two places."""
    printed = np.round(old, 2) + np.round(new - old, 2)
    return "=" if np.allclose(printed, np.round(new, 2), rtol=0) else "approx"


def gain_sum(update: WorkedUpdate) -> Formula:
    """Return what an update adds to its point's product, worked out."""
    before, after = update.before, update.after
    terms = number(before), "+", number(after - before), _equals(before, after), number(after)
    return Formula(*terms, size=BODY + 6)


def signed_score(y: float, score: float) -> Formula:
    """Return a label times a score, worked out."""
    label = f"(@{class_color(y)}[{y:+.0f}]@)"
    product = number(y * score, color=None if y * score > 0 else "mistake")
    return Formula(label, "times", f"({number(score)})", "=", product, size=BODY + 6)


def failed_test(update: WorkedUpdate, verdict: str) -> View:
    """Return the product that called for an update, over a word for it."""
    test = signed_score(update.y, update.y * update.before).fit(PANEL.width)
    return View(test, Note(test, verdict, "mistake"))


def example_table(data: Dataset) -> Table:
    """Return the points and their labels, as the list that a learner reads."""
    rows = [
        [Formula(vector(x), size=BODY), Formula(f"{y:+.0f}", size=BODY, color=class_color(y))]
        for x, y in zip(data.X, data.y, strict=True)
    ]
    return Table(PANEL, [[Formula("x"), Formula("y")], *rows], pitch=0.75)


def fitted_learner(plot: Plot, run: PerceptronRecord, t: int, last: int) -> Learner:
    """Return the run after t updates, with an arrow that is plain and fits until the `last`."""
    boost = 10 ** max(0, round(-math.log10(run.learning_rate)))
    learner = Learner(plot, run, t, boost * arrow_scale(plot, boost * run.weights[t : last + 1]))
    learner.arrow.clear_of(plot.dots)
    return learner


def scale_of(learner: Learner) -> float:
    """Return how many times as long w is as its arrow."""
    return round(1 / learner.zoom) if learner.zoom <= 1 else 1 / learner.zoom


def close_view(plot: Plot, *places: np.ndarray) -> list[Tween]:
    """Return the move that fills the plot with the data and these places, if that gains much."""
    window = Box.around(np.vstack([plot.data.X, *places]))
    sides = [max(box.width, box.height) for box in (plot.home, window)]
    return [plot.move(window=window)] if sides[0] > 1.3 * sides[1] else []


class ScoredPoint(View):
    """A point x as an `arrow`, its `shadow` along w, and its `score`, in the predicted colour."""

    def __init__(self, plot: Plot, w: np.ndarray, name: str) -> None:
        self.w, self.shadow = w, Shadow(plot, w / np.linalg.norm(w))
        self.arrow = Arrow(plot, ORIGIN, ORIGIN, "ink", "x", thickness=0.04).clear_of(plot.dots)
        self.score = Readout(quoted(name), 0)
        super().__init__(self.arrow, self.shadow, self.score)

    def show(self, x: np.ndarray) -> Self:
        score = float(self.w @ x)
        color = class_color(score) if abs(score) > 1e-9 * (self.w @ self.w) else "ink"
        self.arrow.show(ORIGIN, x)
        self.shadow.show(x).paint(color)
        self.score.show(score).number.digits.paint(color)
        return self


class TwoRates:
    """Beside a learner, the `arrow` of a run at `half` its rate, and the `figures` of both."""

    def __init__(self, learner: Learner, half: PerceptronRecord, scale: str) -> None:
        slow = Learner(learner.plot, half, zoom=learner.zoom)
        self.arrow = Arrow(learner.plot, ORIGIN, ORIGIN, "ink", thickness=0.075)
        self.figures = [
            stack(PANEL, Formula(rate, size=BODY, color=color), figures, gap=0.2)
            for rate, color, figures in (
                ("eta = 1", "weight", weight_figures(learner)),
                ("eta = 1 slash 2", "ink", weight_figures(slow, scale, color="ink")),
            )
        ]
        self.arrow.set_z_index(Layer.ARROW + 0.1)

        def follow(t: float) -> None:
            slow.show(math.floor(t), math.ceil(t), t % 1)
            self.arrow.show(ORIGIN, slow.arrow.tip)

        learner.progress.watch(follow, self.arrow, slow.progress)


class NumberLine(View):
    """A `plot` of points on a line, with a boundary that is `stuck` at zero.

    They need another `cut`, and are lifted to a `shelf` at height one. There a `learner` finds
    it, with its weights in `figures`.
    """

    def __init__(self, run: PerceptronRecord) -> None:
        self.plot = plot = Plot(ROW, include=[(-0.5, -0.6), (3.2, 1.9)])
        ends, middle = plot.limits.corners[:2, 0], ROW.X[2:4, 0].mean()
        upright = Line(np.array([1.0, 0.0]), 0)
        self.stuck = View(Boundary(plot, upright), plot.dots.mistakes(upright))
        self.cut = plot.curve((middle, middle), (-0.4, 0.4), "bayes", dashed=True)
        one = Formula("1", size=SMALL, color="muted", halo=True).at(plot.to_frame((-0.5, 1.15)))
        self.shelf = View(plot.curve(ends, (1, 1), "muted", dashed=True, stroke=2.5), one)
        origin = Arrow(plot, ORIGIN, ORIGIN, "ink", thickness=0.08)
        floor = plot.curve(ends, (0, 0), "muted", stroke=2.5)
        self.learner = learner = Learner(plot, run, 1)
        w = Readout("w =", form="{:+z.1f}", color="weight")
        b = Readout("b =", form="{:+z.1f}", color="bias")
        self.figures = row(w, b, gap=0.7)
        w.following(learner.progress, lambda _: learner.line.w[0])
        b.following(learner.progress, lambda _: learner.line.w[1])
        super().__init__(plot, floor, origin, plot.dots, plot.legend)

    def lift(self) -> Tween:
        """The points rise to the shelf."""
        dots = self.plot.dots

        def step(t: float) -> None:
            dots.show(blend(ROW.X, LIFTED, t))
            self.learner.wrong.redraw()

        return Tween(step, dots, run_time=1.5)
