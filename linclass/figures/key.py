"""A figure's legend: the classes, and what each mark means."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
from manim import Mobject

from linclass.core.prose import in_notation
from linclass.draw import outline
from linclass.draw.plot.data_plot import STANDARDIZED
from linclass.draw.plot.legend import class_marker
from linclass.draw.plot.markers import class_colors
from linclass.draw.shape import Shape, View, bounds
from linclass.draw.style import SMALLEST, TINY, Box, Layer, notation
from linclass.draw.text.formula import Formula
from linclass.draw.text.words import Words, row
from linclass.figures.marks import crosses, holes
from linclass.figures.projection import Projection, SpreadView
from linclass.figures.subplots import Subplot
from linclass.learn.data import Dataset
from linclass.learn.mistakes import overshoots

PITCH, _GAP = 0.4, 0.3
_HERE, _ENDS = np.zeros((1, 3)), np.array([[-0.18, 0, 0], [0.18, 0, 0]])

Entry = tuple[str, Mobject]
"""A layer's name, and its line of the legend."""


def entries(data: Dataset, subplots: Sequence[Subplot]) -> list[Entry]:
    """Return a line for each class, and for each kind of mark that these subplots have."""
    marks = ((layer, _line(mark, _words(name))) for layer, mark, name in _marks(data, subplots))
    return [*(("points", _line(*each)) for each in _classes(data)), *marks]


def _classes(data: Dataset) -> Iterator[tuple[Mobject, Mobject]]:
    """Yield each class's marker and name. Of two, the positive is first, and both have a sign."""
    named = list(zip(class_colors(data), data.classes or (), strict=True))
    signs = ["+1", "−1"] if len(named) == 2 else [""] * len(named)
    plain = [name.replace("-", "−").lstrip("+") for _, name in named] == ["−1", "1"]
    for (color, name), sign in zip(named[::-1] if len(named) == 2 else named, signs, strict=True):
        marker = View(shape := class_marker(color, 0.08))
        if color == "negative":
            marker.add(Shape(holes(shape.points), "background", layer=Layer.MARK))
        if plain:
            yield marker, row(Formula(f"y = {sign}", size=TINY, color=color))
        else:
            suffix = [Words(f"({sign})", TINY, color)] if sign else []
            yield marker, row(Words(name, TINY, color, limit=2.6), *suffix, gap=0.1)


def notes(view: Projection, layers: Collection[str]) -> list[Entry]:
    """Return what was done to the data, and its credit, which stays even without a legend."""
    data = view.data
    done = [view.note, STANDARDIZED if data.scaling else ""] if "legend" in layers else []
    texts = filter(None, [*done, data.credit and f"data: {data.credit}"])
    return [("note", row(Words(text, SMALLEST, "muted"))) for text in texts]


def _words(text: str) -> View:
    return row(Words(in_notation(text, notation()), TINY))


def _line(mark: Mobject, name: Mobject) -> View:
    """Set a mark and its name on the line y = 0. All marks take the same room, so names align."""
    room = Shape(outline.polyline(_ENDS), opacity=0)
    mark.shift(np.array([-bounds(mark).center[0], 0, 0]))
    return View(room, mark, name.shift(np.array([_ENDS[1, 0] + 0.1 - bounds(name).left, 0, 0])))


def _marks(data: Dataset, subplots: Sequence[Subplot]) -> Iterator[tuple[str, Mobject, str]]:
    """Yield the layer, a sample and the name of each kind of mark."""
    states = [state for each in subplots for state in each.states]
    regression, solved = data.regression, [each for each in states if each.svm is not None]
    dashed = not any(each.bending for each in subplots)
    if any(each.states and not isinstance(each.view, SpreadView) for each in subplots):
        line = Shape(outline.polyline(_ENDS), "weight", stroke=4.5)
        yield "boundary", line, "fit" if regression else "boundary"
    if solved:
        edge = Shape((outline.dashes if dashed else outline.polyline)(_ENDS), "margin", stroke=2.2)
        yield "margins", edge, "tube, ±𝜀" if regression else "margin"
    alpha, free = "|𝛼|" if regression else "𝛼", any(len(each.svm.free) for each in solved)
    if free:
        yield "support", _ring("multiplier"), "support vector"
        small, large = (Shape(outline.rings(_HERE, r, 2), "multiplier") for r in (0.06, 0.1))
        yield "support", View(small, large.shift(np.array([0.19, 0, 0]))), f"small, large {alpha}"
    if any(len(each.svm.bound) for each in solved):
        name = f"{alpha} = 𝐶" if free else f"support vector, {alpha} = 𝐶"
        yield "support", _ring("multiplier", 0.25), name
    if any(map(_has_slack, subplots)):
        yield "slack", Shape(outline.polyline(0.6 * _ENDS), "slack", stroke=3), "slack"
    if not regression and any(each.wrong.any() for each in states):
        yield "mistakes", Shape(crosses(_HERE, 0.12), "mistake", stroke=2.5), "misclassified"
    if any(each.spots for each in states):
        yield "legend", _ring("ink", 0.2), "pair that moves" if solved else "causes update"


def _has_slack(subplot: Subplot) -> bool:
    data, solved = subplot.view.data, [each for each in subplot.states if each.svm is not None]
    if data.regression:
        return any(overshoots(data.y, each.scores, each.svm.epsilon).any() for each in solved)
    bounded = [each for each in solved if subplot.straight and subplot.view.rule(each).w.any()]
    return any((data.y * each.scores).min() < 1 - 1e-6 for each in bounded)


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
