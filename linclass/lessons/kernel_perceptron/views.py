"""A kernel perceptron's run on a plot: its field, counts and mistakes after any update."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import (
    BODY,
    PANEL,
    SMALL,
    STAGE,
    Box,
    Formula,
    Hide,
    Learner,
    Number,
    Plot,
    Points,
    Readout,
    Shape,
    Table,
    View,
    Words,
    blend,
    bounds,
    class_color,
    outline,
    quoted,
    stack,
)
from linclass.draw.field import Field
from linclass.draw.plot.learner import Replay
from linclass.draw.text.words import figure
from linclass.learn import KernelPerceptronRecord, PerceptronRecord
from linclass.learn.expansion import Bumps
from linclass.learn.kernels import squared_distances
from linclass.learn.mistakes import misclassified
from linclass.learn.ties import ascending
from linclass.lecture import Lecture
from linclass.lessons.kernel_perceptron.facts import XOR, Facts, RuleAt, latest
from linclass.lessons.shared.machine import FitCard
from linclass.lessons.shared.relief import Relief
from linclass.lessons.shared.split import Split

_MOST_TAGS = 24


class Counts(View):
    """`rings` on the points whose count is not 0, and the counts beside them: a few, if crowded.

    The counts keep clear of arrows from the origin, whose tips are the `arrows`.
    """

    def __init__(
        self, plot: Plot, run: PerceptronRecord | KernelPerceptronRecord, arrows: ArrayLike = ()
    ) -> None:
        self.rings = plot.dots.rings(size=0.8)
        self.tags: dict[int, Number] = {}
        shafts = np.linspace(0, np.reshape(arrows, (-1, 2)), 30).reshape(-1, 2)
        taken, most = plot.to_frame(shafts), run.counts
        rows = list(dict.fromkeys(run.indices.tolist()))
        roomy = len(rows) <= _MOST_TAGS and len(most) <= 3 * _MOST_TAGS
        for row in rows if roomy else rows[:3]:
            tag = Number(most[row], form="{}", size=SMALL + 2, color="multiplier", halo=True)
            plot.beside(tag, plot.dots.X[row], gap=self.rings.radius + 0.1, avoid=taken)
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


class KernelLearner(Replay):
    """The `field` of a `rule` after t updates, the `counts`, and marks on the `wrong` points.

    `peak` is the height of the first bump, which sets the least scale of the shading.
    """

    run: KernelPerceptronRecord
    stops_a_second = 2.5

    def __init__(
        self,
        plot: Plot,
        run: KernelPerceptronRecord,
        t: int = 0,
        rule: RuleAt = latest,
        color: str = "weight",
    ) -> None:
        @cache
        def state(t: int) -> tuple[Any, ...]:
            bumps = rule(run, t)
            return bumps.heights, bumps.b, bumps(run.X), run.counts_at(t)

        self.plot, self.run, self._state = plot, run, state
        self.field = Field(plot, rule(run, 1), color=color)
        self.peak = float(np.abs(self.field.values).max()) or 1.0
        self.counts, self.wrong = Counts(plot, run), plot.dots.rings(color="mistake", size=1.1)
        super().__init__(self.field, self.counts, self.wrong)
        self.show(t)

    def redraw(self, t: int, toward: int, part: float) -> None:
        pairs = zip(self._state(t), self._state(toward), strict=True)
        heights, b, self.scores, counts = (blend(old, new, part) for old, new in pairs)
        self.field.reach = 0.65 * max(self.peak, np.abs(self.scores).max())
        self.field.show(Bumps(self.run.kernel, self.run.X, heights, float(b)))
        self.counts.show(counts)
        self.wrong.show(wrong := misclassified(self.scores, self.run.y))
        self.mistakes = int(wrong.sum())

    def relief(self, box: Box) -> Relief:
        """Return the score as a landscape, which follows the run."""
        land = Relief(box, self.field, self.peak)
        self.progress.watch(lambda _: land.show(), land)
        return land


def play_update(lecture: Lecture, learner: KernelLearner, t: int, run_time: float) -> None:
    """Spotlight the mistake that follows t updates, and add its bump."""
    light = learner.plot.dots.spotlight(learner.run.indices[t])
    lecture.play(light.close_in(0.35))
    lecture.play(learner.advance(t + 1, run_time), Hide(light, run_time=run_time))


def count_step(count: int) -> Formula:
    return Formula("alpha_i:", f"space @multiplier[{count} -> {count + 1}]@", size=BODY)


def product_readout(learner: KernelLearner, index: int) -> Readout:
    """Return one point's label times its score, which is red for as long as it is a mistake."""
    readout = Readout("y_i f(x_i) =", "−0.001", form="{}")

    def redraw(_: float) -> None:
        product = learner.run.y[index] * learner.scores[index]
        readout.show(figure(product, 3)).number.digits.paint("ink" if product > 0 else "mistake")

    learner.progress.watch(redraw, readout)
    return readout


def weights_twice(learner: Learner, facts: Facts, names: Sequence[str]) -> View:
    """Return w as the perceptron keeps it, over w as it follows from the counts."""
    form, weights = "({:z.2f}, {:z.2f})", facts.counted.weights
    kept, counted = (
        Readout(quoted(name), -10, -10, form=form, color="weight", size=SMALL + 2) for name in names
    )
    figures = stack(PANEL, kept, counted, align=1, gap=0.2)
    kept.following(learner.progress, lambda t: tuple(weights[int(t)]))
    counted.following(learner.progress, lambda t: tuple(facts.from_counts(t)))
    return figures


def xor_plot() -> Plot:
    plot = Plot(XOR, include=[(-0.3, -0.3), (1.3, 1.3)])
    plot.dots = Points(plot, XOR.X, XOR.y, radius=0.14)
    return plot


def diagonals_of(plot: Plot) -> list[Shape]:
    """Return a line between the two points of each class of XOR."""
    ends = {y: XOR.X[XOR.y == y] for y in (-1, 1)}
    return [plot.curve(X[:, 0], X[:, 1], class_color(y)) for y, X in ends.items()]


def truth_table() -> Table:
    """Return the two inputs of XOR, and the label that they have."""
    head = [Formula(name, size=BODY) for name in ("x_1", "x_2", "y")]
    rows = [
        [*(Number(v, form="{:.0f}") for v in x), Number(y, form="{:+.0f}", color=class_color(y))]
        for x, y in zip(XOR.X, XOR.y, strict=True)
    ]
    return Table(PANEL, [head, *rows], gap=0.9)


def rival_cards(split: Split, names: Sequence[str]) -> tuple[list[FitCard], View]:
    """Return two cards side by side, and what they show at first: names and training points."""
    cards, start = [], View()
    for box, name in zip(STAGE.columns(2, gap=0.4), names, strict=True):
        title, rest = box.rows(0.7, box.height - 0.7)
        cards.append(card := FitCard(rest, split.train, split.held))
        start.add(stack(title, Words(name, limit=box.width)), card.plot, card.plot.dots)
    return cards, start


def nearest_to(field: Field, dots: Points, most: int = 3) -> np.ndarray:
    """Return the few points that lie nearest to a field's boundary: none, if it has none."""
    line = field.line.points[::4, :2]
    if not len(line):
        return np.zeros(0, int)
    gaps = squared_distances(dots.plot.to_frame(dots.X)[:, :2], line[:: -(-len(line) // 600)])
    return ascending(gaps.min(axis=1))[:most]
