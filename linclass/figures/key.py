"""A figure's legend: the classes, and what each mark means."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
from manim import Mobject

from linclass.core.prose import in_notation
from linclass.draw import outline
from linclass.draw.plot.data_plot import STANDARDIZED
from linclass.draw.plot.legend import Legend
from linclass.draw.shape import Shape, View, bounds
from linclass.draw.style import SMALL, TINY, Box, Layer, notation
from linclass.draw.text.words import Words, row
from linclass.figures.marks import crosses, holes
from linclass.figures.projection import Projection
from linclass.figures.states import State
from linclass.learn.data import Dataset
from linclass.learn.mistakes import overshoots
from linclass.learn.perceptron import Line

PITCH, _GAP = 0.4, 0.36
_HERE, _ENDS = np.zeros((1, 3)), np.array([[-0.21, 0, 0], [0.21, 0, 0]])

Entry = tuple[str, Mobject]
"""A layer's name, and its line of the legend."""


def entries(view: Projection, states: Sequence[State]) -> list[Entry]:
    """Return a line for each class, for each kind of mark that these states have, and for notes."""
    data, found = view.data, []
    if not data.regression:
        legend = Legend(data)
        legend.negative.add(Shape(holes(legend.negative[0].points), "background", layer=Layer.MARK))
        for key in (legend.positive, legend.negative):
            key.shift(np.array([0, -bounds(key[0]).center[1], 0]))
            found.append(("points", key.scale(TINY / SMALL, about_point=_HERE[0])))
    found += [
        (layer, row(mark, _words(name), gap=0.12)) for layer, mark, name in _marks(view, states)
    ]
    notes = [view.note, STANDARDIZED if data.scaling else ""]
    return [*found, *(("legend", row(_words(note, "muted"))) for note in notes if note)]


def _words(text: str, color: str = "ink") -> Words:
    return Words(in_notation(text, notation()), TINY, color)


def _marks(view: Projection, states: Sequence[State]) -> Iterator[tuple[str, Mobject, str]]:
    """Yield the layer, a sample and the name of each kind of mark."""
    regression, solved = view.data.regression, [each for each in states if each.svm is not None]
    if states:
        line = Shape(outline.polyline(_ENDS), "weight", stroke=4.5)
        yield "boundary", line, "fit" if regression else "boundary"
    if solved:
        edge = Shape(outline.dashes(_ENDS), "margin", stroke=3)
        yield "margins", edge, "tube, ±𝜀" if regression else "margin"
    alpha, free = "|𝛼|" if regression else "𝛼", any(len(each.svm.free) for each in solved)
    if free:
        yield "support", _ring("multiplier"), f"support vector, sized by {alpha}"
    if any(len(each.svm.bound) for each in solved):
        name = f"{alpha} = 𝐶" if free else f"support vector, {alpha} = 𝐶"
        yield "support", _ring("multiplier", 0.25), name
    straight = [each for each in solved if regression or isinstance(view.rule(each), Line)]
    if any(_has_slack(each, view.data) for each in straight):
        yield "slack", Shape(outline.polyline(0.6 * _ENDS), "slack", stroke=3), "slack"
    if not regression and any(each.wrong.any() for each in states):
        yield "mistakes", Shape(crosses(_HERE, 0.12), "mistake", stroke=2.5), "misclassified"
    if any(each.spots for each in states):
        yield "legend", _ring("ink", 0.2), "the pair that moves" if solved else "causes the update"


def _has_slack(state: State, data: Dataset) -> bool:
    if data.regression:
        return bool(overshoots(data.y, state.scores, state.svm.epsilon).any())
    return bool((data.y * state.scores).min() < 1 - 1e-6)


def _ring(color: str, fill: float = 0) -> View:
    disc = Shape(outline.stamped(outline.CIRCLE, _HERE, 0.1), color, opacity=fill)
    return View(disc, Shape(outline.rings(_HERE, 0.1, 2), color))


def in_rows(found: Sequence[Entry], width: float) -> list[list[Entry]]:
    """Break a legend into as few rows as fit a width, and make those even."""

    def broken(room: float) -> list[list[Entry]]:
        rows: list[list[Entry]] = []
        pen = np.inf
        for entry, size in zip(found, sizes, strict=True):
            if pen + size > room:
                rows.append([])
                pen = 0
            rows[-1].append(entry)
            pen += size + _GAP
        return rows

    sizes = [bounds(item).width for _, item in found]
    fewest = len(broken(width))
    return next(r for room in np.linspace(0, width, 30) if len(r := broken(room)) == fewest)


def place(rows: Sequence[Sequence[Entry]], box: Box, layers: Collection[str], align: float) -> View:
    """Set the lines of the chosen layers in a box, from the top down."""
    key = View()
    chosen = [[item for layer, item in each if layer in layers] for each in rows]
    for at, items in enumerate(filter(None, chosen)):
        line, pen = View(*items), 0.0
        for item in items:
            item.shift(np.array([pen - bounds(item).left, 0, 0]))
            pen = bounds(item).right + _GAP
        line.scale(min(1, box.width / bounds(line).width), about_point=np.zeros(3))
        left = box.left + align * (box.width - bounds(line).width)
        key.add(line.shift(np.array([left, box.top - (at + 0.5) * PITCH, 0])))
    return key
