"""All ten digits: a template for each pair, the vote, the kernel, and the sorted test set."""

import numpy as np

from linclass.draw import (
    BODY,
    SMALL,
    STAGE,
    TINY,
    Box,
    Formula,
    Number,
    Shape,
    Tween,
    View,
    Words,
    outline,
)
from linclass.learn.data import Floats
from linclass.lessons.digits.facts import Facts
from linclass.lessons.digits.images import Images, SignedImages, frames, lattice
from linclass.lessons.digits.views import above
from linclass.lessons.shared.packing import packed

_PITCH = 0.625
_ACROSS, _DOWN = -5.95 + _PITCH * np.arange(10), 3.38 - _PITCH * np.arange(10)
_BINS = STAGE.inset(0, 0, 0, 0.55).columns(10, gap=0.1)


class Templates(View):
    """The w of each pair of digits: the positive one down, and the negative one across."""

    def __init__(self, facts: Facts) -> None:
        self.facts, (later, earlier) = facts, facts.duels.T
        self.layout = np.c_[_ACROSS[earlier], _DOWN[later], np.full(len(later), 0.92 * _PITCH)]
        self.images = SignedImages(facts.templates, self.layout, shades=8)
        self.heads = View(
            *(Words(str(d), SMALL, "positive").at((-6.55, _DOWN[d])) for d in range(1, 10)),
            *(Words(str(d), SMALL, "negative").at((_ACROSS[d], -2.8)) for d in range(9)),
        )
        super().__init__(self.images, self.heads)

    def frame(self, positive: int, negative: int) -> Shape:
        return frames(self.layout[self._duel(positive, negative)], "ink", 4)

    def enlarged(self, positive: int, negative: int, name: str) -> View:
        place, chosen = np.array([3.7, -0.25, 4.9]), self._duel(positive, negative)
        image = SignedImages(self.facts.templates[chosen], place)
        return View(image, lattice(place), above(place, name))

    def _duel(self, positive: int, negative: int) -> np.ndarray:
        return (self.facts.duels == (positive, negative)).all(axis=1)

    def voters(self, row: int, digit: int) -> Shape:
        return frames(self.layout[self.facts.winners(row) == digit], "ink")


class Ballot(View):
    """A test `digit`, and the `bars` of the votes that each class gets."""

    def __init__(self, facts: Facts, row: int) -> None:
        place, votes = np.array([-1.3, 1.65, 2.6]), facts.votes(row)
        self.digit = View(Images(facts.test.X[row], place), lattice(place))
        self.bars = []
        for digit, box in enumerate(Box(0.9, 6.7, -2.5, 2.4).columns(10, gap=0.12)):
            color, x = "ink" if votes[digit] == votes.max() else "muted", box.center[0]
            bar = Box(box.left, box.right, box.bottom, box.at(0, 1 - votes[digit] / 9)[1] + 0.02)
            self.bars.append(
                View(
                    Shape(
                        outline.polygon(bar.corners), color, opacity=0.4 + 0.6 * (color == "ink")
                    ),
                    Words(str(digit), SMALL, color, bold=True).at((x, -2.8)),
                    Words(str(votes[digit]), TINY, color).at((x, bar.top + 0.22)),
                )
            )
        super().__init__(self.digit, *self.bars)


class Sorter(View):
    """The test digits, in a bin for each answer. Those that either model misreads can move."""

    def __init__(self, facts: Facts, model: str) -> None:
        self.facts, X = facts, facts.test.X
        self.hard = np.isin(np.arange(len(X)), [*facts.misread("linear"), *facts.misread("kernel")])
        layout = self.sorted_by(model)
        self.easy = Images(X[~self.hard], layout[~self.hard], shades=3)
        self.doubtful = Images(X[self.hard], layout[self.hard], shades=8)
        self.bins = View(
            Shape(outline.joined(outline.rounded(box) for box in _BINS), "grid", stroke=2),
            *(
                Words(str(digit), BODY, bold=True).at((box.center[0], box.top + 0.28))
                for digit, box in enumerate(_BINS)
            ),
        )
        super().__init__(self.bins, self.easy, self.doubtful)

    def sorted_by(self, model: str) -> Floats:
        layout, read = np.zeros((len(self.hard), 3)), self.facts.read(model)
        for digit, box in enumerate(_BINS):
            rows = np.flatnonzero(read == digit)
            wrong = self.facts.test.y[rows] != digit
            rows = rows[np.argsort(self.hard[rows] * 1 + wrong, kind="stable")]
            layout[rows] = packed(len(rows), box.grown(-0.02), 0.3, down=0) * (1, 1, 0.88)
        return layout

    def pour(self, run_time: float = 4) -> list[Tween]:
        """Return the animations in which the digits leave one pile, in order, for their bins."""
        pile = packed(len(self.hard), STAGE) * (1, 1, 0.85)
        groups = (self.easy, ~self.hard), (self.doubtful, self.hard)
        goals = [images.layout for images, _ in groups]
        return [
            images.show(pile[rows]).move(goal, run_time, lag=0.6)
            for (images, rows), goal in zip(groups, goals, strict=True)
        ]

    def resort(self, model: str) -> Tween:
        return self.doubtful.move(self.sorted_by(model)[self.hard], 3.5, lag=0.6)

    def marks(self, model: str) -> Shape:
        return frames(self.sorted_by(model)[self.facts.misread(model)], "mistake", 3, 0.015)


class Likeness(View):
    """A test `digit`, other `styles` of it, and some `support` vectors with their kernel `bars`."""

    def __init__(self, facts: Facts, row: int, name: str) -> None:
        place, (pixels, values) = np.array([-5.15, 0.2, 3.1]), facts.neighbors(row)
        layout = packed(len(values), Box(-3.1, 6.75, -2.3, -1.0)) * (1, 1, 0.88)
        self.digit = View(Images(facts.test.X[row], place), lattice(place))
        styles = facts.styles(facts.test.codes[row], 10)
        self.styles = Images(styles, packed(10, Box(-2.8, 6.75, -2.2, 2.6)) * (1, 1, 0.85))
        self.formula = Formula("K(x_i, x) = exp(-gamma norm(x_i - x)^2)", size=BODY).at((3.3, 2.6))
        self.support = View(
            Images(pixels, layout),
            frames(layout, "multiplier"),
            Words(name, SMALL, "multiplier", limit=9).at((1.8, -2.65)),
        )
        self.bars = []
        for (x, *_), value in zip(layout, values, strict=True):
            bar = Box(x - 0.3, x + 0.3, -0.95, -0.95 + 2.5 * value)
            figure = Number(value, size=SMALL).at((x, bar.top + 0.25))
            self.bars.append(View(Shape(outline.polygon(bar.corners), "muted"), figure))
        super().__init__(self.digit, self.support)

    @staticmethod
    def answers(wrong: str, right: str) -> View:
        """Return what the templates and the kernel read, to stand under the digit."""
        return View(
            Words(wrong, SMALL + 2, "mistake", limit=3.2).at((-5.15, -1.8)),
            Words(right, SMALL + 2, bold=True, limit=3.2).at((-5.15, -2.4)),
        )


class Misreadings:
    """A `layout` of the sorter's doubtful digits in which the kernel's mistakes stand large."""

    def __init__(self, sorter: Sorter) -> None:
        facts, self.hard = sorter.facts, sorter.hard
        self.rows = rows = facts.misread("kernel")
        self.truth, self.read = facts.test.codes[rows], facts.read("kernel")[rows]
        self.places = packed(len(rows), STAGE, 1.92) * (1, 1, 0.62) + (0, 0.2, 0)
        self.small = sorter.sorted_by("kernel") * (1, 1, 0)

    def layout(self) -> Floats:
        layout = self.small.copy()
        layout[self.rows] = self.places
        return layout[self.hard]

    def frames_of(self, digit: int) -> Shape:
        return frames(self.places[self.truth == digit], "ink", 3, 0.04)

    def captions(self) -> list[View]:
        """Return, for under each, the digit that was meant and the one that was read."""
        return [
            View(
                Words(f"{truth} →", SMALL).at((x + 0.15, y), align=1),
                Words(str(read), SMALL, "mistake", bold=True).at((x + 0.27, y), align=0),
            )
            for truth, read, (x, y) in zip(
                self.truth, self.read, self.places[:, :2] - (0, 0.85), strict=True
            )
        ]
