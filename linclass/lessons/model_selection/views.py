"""The columns' spreads, the grid of settings, the test rows' scores and the confusion matrix."""

from collections.abc import Callable, Iterable, Sequence
from typing import Self

import numpy as np

from linclass.draw import (
    BODY,
    SMALL,
    STAGE,
    TINY,
    Axes,
    Axis,
    Box,
    Formula,
    Layer,
    Number,
    Shape,
    View,
    Words,
    class_color,
    outline,
)
from linclass.draw.plot.data_plot import readable
from linclass.draw.shape import set_presence
from linclass.learn.cross_validation import CrossValidation
from linclass.learn.data import Floats
from linclass.lessons.model_selection.facts import Cell, Facts, Outcome
from linclass.lessons.model_selection.rows import Rows, dealt

BESIDE = Box(2.5, 6.75, -2.9, 2.9)
"""The room to the right of the grid, and of the confusion matrix."""
_LANES, _PER_LANE = 7, 90


class Spreads(View):
    """Some columns, from the widest to the narrowest, as rows' markers on one shared ruler.

    `show` takes how far they are standardized, from 0 to 1. `shares` are beside them.
    """

    def __init__(self, facts: Facts, share: str) -> None:
        self.facts, data = facts, facts.working
        lanes = np.arange(min(data.d, _LANES))
        ranks = np.maximum(lanes, np.geomspace(1, data.d, len(lanes)).round().astype(int) - 1)
        self.columns = facts.by_spread[ranks]
        self.drawn = np.linspace(0, data.n - 1, min(data.n, _PER_LANE)).astype(int)
        self.area = area = Box(-3.3, 4.7, -1.95, 2.55)
        self.heights = np.array([lane.center[1] for lane in area.rows(len(ranks))])
        jitter = (np.arange(len(self.drawn)) * 0.618 % 1 - 0.5) * 0.55 * area.height / len(ranks)
        self.ups = (self.heights[:, None] + jitter).ravel()
        self.markers = Rows(np.tile(data.y[self.drawn], len(ranks)), np.zeros((len(self.ups), 3)))
        self.names = [
            Words(readable(data.features[column]), TINY + 3, limit=3.2).at((area.left - 0.2, y), 1)
            for column, y in zip(self.columns, self.heights, strict=True)
        ]
        self.figures = [Number(0, form="{:.1%}", size=SMALL) for _ in ranks]
        title = Words(share, TINY, "muted", limit=4.5).at((STAGE.right, area.top + 0.27), 1)
        self.shares = View(title, *self.figures)
        self.ticks = [Number(0, form="{}", size=TINY, color="muted") for _ in range(3)]
        middle = outline.segments(area.at(0.5, 0), area.at(0.5, 1))
        ruler = Shape(np.vstack([outline.polygon(area.corners), middle]), "grid", stroke=2)
        self.picture = View(ruler, self.markers, *self.names, *self.ticks)
        super().__init__(self.picture, self.shares)

    def show(self, scaled: float) -> Self:
        values = self.facts.deviations(scaled)[np.ix_(self.drawn, self.columns)].T.ravel()
        reach, area = 1.05 * np.abs(values).max() or 1, self.area
        across = area.center[0] + values / reach * area.width / 2
        self.markers.show(np.c_[across, self.ups, np.full(len(values), 0.05)])
        for side, tick in zip((-1, 0, 1), self.ticks, strict=True):
            text = f"{float(f'{side * reach:.3g}'):,g}"
            tick.show(text).at((area.at((1 + side) / 2, 1)[0], area.bottom - 0.25))
        shares = self.facts.shares(scaled)[self.columns]
        for figure, share, y in zip(self.figures, shares, self.heights, strict=True):
            figure.show(share).at((STAGE.right - 0.3, y), align=1)
        return self

    def caption(self, text: str) -> Words:
        return Words(text, SMALL, "muted", limit=10).at((self.area.center[0], -2.7))


class ErrorGrid(View):
    """The error of each setting, in a square that reddens with it. `show` fills in a share."""

    area = Box(-5.0, 2.0, -2.15, 2.95)

    def __init__(self, grid: CrossValidation) -> None:
        self.boxes = [line.columns(len(grid.prices)) for line in self.area.rows(len(grid.kernels))]
        self.boxes.reverse()
        errors = np.log(grid.errors + 0.01)
        shades = 0.04 + 0.42 * (errors - errors.min()) / (np.ptp(errors) or 1)
        self.cells = {
            cell: View(
                Shape(self._square(cell), "mistake", opacity=shades[cell], layer=Layer.BAND),
                Number(error, form="{:.1%}", size=TINY).at(self.box(cell).center),
            )
            for cell, error in np.ndenumerate(grid.errors)
        }
        squares = Shape(outline.joined(map(self._square, self.cells)), "grid", stroke=1.5)
        left, bottom = self.area.left, self.area.bottom
        self.prices = View(
            Formula("C", size=BODY).at((self.area.center[0], bottom - 0.66)),
            *(
                _power(C).at((box.center[0], bottom - 0.27))
                for C, box in zip(grid.prices, self.boxes[0], strict=True)
            ),
        )
        self.gammas = View(
            Formula("gamma", size=BODY).at((left - 1.35, self.area.center[1])),
            *(
                _power(kernel.gamma).at((left - 0.85, line[0].center[1]), align=0)
                for kernel, line in zip(grid.kernels, self.boxes, strict=True)
            ),
        )
        super().__init__(squares, self.prices, self.gammas, *self.cells.values())

    def box(self, cell: Sequence[int]) -> Box:
        return self.boxes[cell[0]][cell[1]]

    def _square(self, cell: Sequence[int]) -> np.ndarray:
        return outline.rounded(self.box(cell).grown(-0.03), 0.06)

    def show(self, share: float, known: Cell) -> Self:
        """Fill in the squares in order. One is `known` from the start."""
        for place, (cell, view) in enumerate(self.cells.items()):
            due = np.clip(share * len(self.cells) - place, 0, 1)
            set_presence(view, 1 if cell == known else float(due))
        return self

    def frames(self, cells: Iterable[Cell], color: str = "ink", stroke: float = 5) -> Shape:
        return Shape(
            outline.joined(map(self._square, cells)), color, stroke=stroke, layer=Layer.MARK
        )


def _power(value: float) -> Formula:
    exponent = round(np.log10(value))
    source = f"{value:g}" if abs(exponent) < 3 else f"10^({exponent})"
    return Formula(source, size=TINY + 3, color="muted")


def notes(*texts: str, size: float = SMALL + 2) -> list[Words]:
    """Return lines of words to stand beside the grid or the matrix."""
    return [Words(text, size, wrap=BESIDE.width) for text in texts]


class ScoreAxes(Axes):
    """Axes for points whose first coordinate is their score. `layout` puts markers on them."""

    def __init__(self, points: Floats, across: str, up: str) -> None:
        wide, tall = 1.12 * np.maximum(np.abs(points).max(axis=0), (1.1, 1e-9))
        box = STAGE.inset(0, 0, 0, 0.1)
        super().__init__(box, Axis(-wide, wide, across), Axis(-tall, tall, up, ticks=()))
        self.layout = self.to_frame(points) + np.array([0, 0, 0.085])


class ConfusionMatrix(View):
    """Rows' markers in four boxes: by their true class down, and by the rule's answer across."""

    area = Box(-4.6, 2.1, -2.95, 2.1)

    def __init__(self, first: float, name: Callable[[float], str], truth: str, answer: str) -> None:
        labels, area = (first, -first), self.area
        self.boxes = {
            (label, said): box
            for label, line in zip(labels, area.rows(2, gap=0.1), strict=True)
            for said, box in zip(labels, line.columns(2, gap=0.1), strict=True)
        }
        self.heads = View(
            Words(answer, TINY, "muted", limit=6).at((area.center[0], area.top + 0.78)),
            Words(truth, TINY, "muted", limit=1.9).at((area.left - 1.1, area.top - 0.15)),
        )
        for label in labels:
            x, y, _ = self.boxes[label, label].center
            for width, place in ((3.2, (x, area.top + 0.3)), (1.95, (area.left - 1.1, y))):
                self.heads.add(Words(name(label), SMALL, class_color(label), limit=width).at(place))
        self.frames = {
            cell: Shape(outline.rounded(box), self._color(cell), stroke=2)
            for cell, box in self.boxes.items()
        }
        super().__init__(self.heads, *self.frames.values())

    @staticmethod
    def _color(cell: tuple[float, float]) -> str:
        return "muted" if cell[0] == cell[1] else "mistake"

    def layout(self, outcome: Outcome) -> Floats:
        groups = [(outcome.y == label) & (outcome.predicted == said) for label, said in self.boxes]
        return dealt(outcome.y, groups, [box.inset(0, 0, 0, 0.5) for box in self.boxes.values()])

    def counts(self, outcome: Outcome) -> View:
        return View(
            *(
                Words(str(outcome.count(*cell)), BODY, self._color(cell)).at(box.at(0.5, 0.14))
                for cell, box in self.boxes.items()
            )
        )

    def band(self, label: float) -> Shape:
        """Return a tint behind all the rows of one class."""
        edges = (outline.rounded(self.boxes[label, said]) for said in (-1, 1))
        return Shape(outline.joined(edges), class_color(label), opacity=0.14, layer=Layer.BAND)
