"""The rows of a data set as markers, which move between the sets that they are dealt into."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from manim import linear

from linclass.draw import SMALL, TINY, Box, Layer, Number, Shape, Tween, View, Words, blend, outline
from linclass.draw.plot.points import MARKERS
from linclass.draw.shape import set_presence
from linclass.draw.style import class_color
from linclass.draw.text.words import stack
from linclass.learn.data import Dataset, Floats
from linclass.learn.mistakes import Mask
from linclass.lessons.model_selection.facts import Facts
from linclass.lessons.shared.packing import packed, pitch_for, staggered

WORKING, TEST = Box(-6.7, 3.3, -1.45, 2.5), Box(3.7, 6.7, -1.45, 2.5)
FOOT = Box(-6.7, 6.7, -2.95, -2.25)
_RADIUS, _PADDING = 0.3, 0.1  # the first is a share of the distance between markers


def dealt(y: Floats, groups: Sequence[Mask], boxes: Sequence[Box], mixed: bool = False) -> Floats:
    """Return each row's x, y and radius, with each group in its box: by class unless `mixed`."""
    boxes, layout = [box.grown(-_PADDING) for box in boxes], np.zeros((len(y), 3))
    pitch = min(0.6, *(pitch_for(g.sum(), box) for g, box in zip(groups, boxes, strict=True)))
    for group, box in zip(groups, boxes, strict=True):
        rows = np.flatnonzero(group)
        rows = rows if mixed else rows[np.argsort(-y[rows], kind="stable")]
        layout[rows] = packed(len(rows), box, pitch) * (1, 1, _RADIUS)
    return layout


class Rows(View):
    """A marker for each row, where a `layout` of x, y and radius says. Some are `marked` wrong."""

    def __init__(self, y: Floats, layout: Floats) -> None:
        self.y, self.marked = y, np.zeros(len(y))
        self.classes = {s: Shape(color=class_color(s), layer=Layer.POINT) for s in (-1, 1)}
        self.rings = Shape(color="mistake", layer=Layer.MARK)
        super().__init__(*self.classes.values(), self.rings)
        self.show(layout)

    def show(self, layout: Floats) -> Self:
        self.layout = layout
        for label, shape in self.classes.items():
            own = layout[self.y == label]
            shape.points = outline.stamped(MARKERS[class_color(label)], own, own[:, 2])
        return self.ring(self.marked)

    def ring(self, marked: np.ndarray) -> Self:
        self.marked, ringed = marked * 1.0, marked > 0
        places = self.layout[ringed]
        self.rings.points = outline.rings(places, 1.65 * places[:, 2] * marked[ringed], 3.2)
        return self

    def move(self, layout: Floats, run_time: float = 2) -> Tween:
        way = staggered(self.layout, layout)
        return Tween(lambda t: self.show(way(t)), self, run_time=run_time, rate_func=linear)

    def mark(self, wrong: Mask, run_time: float = 0.6) -> Tween:
        start = self.marked
        return Tween(lambda t: self.ring(blend(start, wrong, t)), self.rings, run_time=run_time)

    def swell(self, label: float) -> Tween:
        start, growth = self.layout, np.outer(self.y == label, (0, 0, 1.6))
        return Tween(lambda t: self.show(start * (1 + growth * t * (1 - t))), self)


class Tray(View):
    """A frame round a set of rows, with its `title` above. A `lit` one stands out."""

    def __init__(self, box: Box, title: str, lit: bool = False, size: float = SMALL) -> None:
        self.box, color = box, "ink" if lit else "muted"
        self.title = Words(title, size, color, limit=box.width + 0.1)
        self.title.at((box.center[0], box.top + 0.28))
        edge = outline.rounded(box)
        super().__init__(Shape(edge, color, stroke=4.5 if lit else 1.5), self.title)
        if lit:
            self.add(Shape(edge, opacity=0.09, layer=Layer.BAND))

    def caption(self, text: str, size: float = SMALL, color: str = "mistake") -> Words:
        """Return words to stand below, such as a count of mistakes."""
        words = Words(text, size, color, limit=self.box.width + 0.1)
        return words.at((self.box.center[0], self.box.bottom - 0.32))


class Lock(View):
    """A cover over the test set, with a padlock."""

    def __init__(self) -> None:
        x, y, _ = TEST.center
        layer, body = Layer.MARK + 0.5, Box(x - 0.5, x + 0.5, y - 0.6, y + 0.15)
        bow = (x + 1j * (y + 0.35)) + 0.3 * np.exp(1j * np.linspace(0, np.pi, 17))
        shackle = [(x + 0.3, y), *zip(bow.real, bow.imag, strict=True), (x - 0.3, y)]
        super().__init__(
            Shape(outline.rounded(TEST.grown(-0.04)), "background", opacity=0.8, layer=layer),
            Shape(outline.polyline(shackle), "muted", stroke=11, layer=layer),
            Shape(outline.rounded(body), "muted", layer=layer),
            Shape(outline.stamped(outline.CIRCLE, body.center, 0.1), "background", layer=layer),
        )


class Layouts:
    """Where the rows stand at each step of the splitting."""

    def __init__(self, facts: Facts) -> None:
        y, test = facts.data.y, facts.in_test
        self.fold = np.full(len(y), -1)
        self.fold[~test] = facts.grid.folds
        self.fold_boxes = WORKING.columns(facts.folds, gap=0.14)
        self.validation, self.training = WORKING.columns(1.15, facts.folds - 1, gap=0.25)
        folds = [self.fold == each for each in range(facts.folds)]
        self.whole = dealt(y, [np.ones_like(test)], [WORKING], mixed=True)
        self.split = dealt(y, [~test, test], [WORKING, TEST], mixed=True)
        self.folds = dealt(y, [*folds, test], [*self.fold_boxes, TEST])
        self.held = dealt(
            y, [folds[0], self.fold > 0, test], [self.validation, self.training, TEST], mixed=True
        )
        for layout in (self.folds, self.held):
            layout[test] = self.split[test]

    def among_all(self, wrong: Mask, last: float = np.inf) -> Mask:
        """Return a mask of the working rows as one of all rows, as far as the `last` fold."""
        spread = np.zeros(len(self.fold), bool)
        spread[self.fold >= 0] = wrong
        return spread & (self.fold <= last)

    def first_try(self, training: Mask, validation: Mask | bool = False) -> Mask:
        """Return the mistakes outside the first fold, and in it, as a mask of all rows."""
        spread = np.zeros(len(self.fold), bool)
        spread[self.fold > 0], spread[self.fold == 0] = training, validation
        return spread


class Turns(View):
    """The folds' trays, of which one is held out. `show` takes its number, or one on the way."""

    def __init__(self, boxes: Sequence[Box], training: str, validation: str) -> None:
        self.resting = [Tray(box, training, size=TINY + 3) for box in boxes]
        self.held = [Tray(box, validation, True, TINY + 3) for box in boxes]
        super().__init__(*self.resting, *self.held)

    def show(self, turn: float) -> Self:
        for fold, (resting, held) in enumerate(zip(self.resting, self.held, strict=True)):
            near = max(0, 1 - abs(turn - fold))
            set_presence(held, near)
            set_presence(held.title, max(0, 2 * near - 1))
            set_presence(resting.title, max(0, 1 - 2 * near))
        return self


class Statistic(View):
    """Words at the foot of the stage, and a figure after them that changes."""

    def __init__(self, words: str) -> None:
        name = Words(words, SMALL, "muted", limit=10).at(FOOT.at(0, 0.5), align=0)
        self.start = (name.get_right()[0] + 0.2, FOOT.center[1])
        self.figure = Number(0, form="{:,.5g}", size=SMALL + 4)
        super().__init__(name, self.figure)

    def show(self, value: float) -> Self:
        self.figure.show(value).at(self.start, align=0)
        return self


def footnote(text: str, color: str = "ink") -> Words:
    return Words(text, SMALL + 4, color, limit=FOOT.width).at(FOOT.center)


def row_card(data: Dataset, names: Sequence[str], more: str, place: Floats) -> View:
    """Return the last row's first few features, with a line from its marker at a `place`."""
    lines = [
        stack(
            TEST,
            Words(name, TINY, "muted", limit=TEST.width - 0.3),
            Number(value, form="{:,.6g}", size=SMALL),
            gap=0.1,
        )
        for name, value in zip(names, data.X[-1], strict=False)
    ]
    box = Box(TEST.left, TEST.right, TEST.bottom - 0.5, TEST.top + 0.3)
    rest = [Words(more, TINY, "muted", limit=box.width - 0.2)] * (len(names) < data.d)
    start = (place[0], place[1] - 1.7 * place[2])
    leader = [start, (start[0], box.bottom + 0.25), (box.left, box.bottom + 0.25)]
    return View(
        Shape(outline.rings(place, 1.7 * place[2], 3), layer=Layer.MARK),
        Shape(np.vstack([outline.polyline(leader), outline.rounded(box)]), stroke=2),
        stack(box.grown(-0.2), *lines, *rest, gap=0.3),
    )
