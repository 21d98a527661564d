"""A question's diagram as a picture, drawn with the pieces of `linclass plot`."""

from collections.abc import Sequence

import numpy as np
from manim import Mobject

from linclass.core.notation import Notation
from linclass.core.prose import in_notation
from linclass.draw import outline
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.numbering import PointNumbers
from linclass.draw.shape import Shape, View, bounds
from linclass.draw.style import BODY, SMALL, TINY, Box, Layer, notation, themed
from linclass.draw.text.words import Words, row
from linclass.figures.canvas import WRITERS
from linclass.figures.key import entries
from linclass.figures.projection import Projection
from linclass.figures.request import PAPER
from linclass.figures.sheet import make_panel
from linclass.figures.sizes import PageSize
from linclass.figures.space_panel import SpacePanel
from linclass.figures.states import state_of
from linclass.figures.subplots import Subplot
from linclass.learn.data import Dataset, MulticlassData
from linclass.learn.perceptron import Line
from linclass.quiz.diagrams import Diagram, Grid, PointPlot

_BOX = Box(-3.2, 3.2, -2.6, 2.6)
_POINTS, _DOTS = 30, 120
"""The size of one of the kit's units: on paper, and in a PNG, which is shown at half its size."""
_CELL, _GAP, _ACROSS = 0.62, 0.45, 3


def draw(diagram: Diagram, symbols: Notation, format: str) -> bytes:
    """Return an "svg" or a "png" of a diagram."""
    with themed(PAPER, symbols):
        picture = _scatter(diagram) if isinstance(diagram, PointPlot) else _grids(diagram.grids)
        box = bounds(picture).grown(0.1)
        picture.shift(-box.center)
        page = PageSize(box.width, box.height, _POINTS, _DOTS)
        alt = alt_text(diagram, symbols)
        return WRITERS[format](picture, PAPER.colors["background"], page, alt)


def alt_text(diagram: Diagram, symbols: Notation) -> str:
    return in_notation(diagram.alt, symbols)


def _dataset(diagram: PointPlot) -> Dataset:
    X, y = np.array(diagram.X, dtype=float), np.array(diagram.y, dtype=float)
    if diagram.classes:
        return MulticlassData(X, y, classes=diagram.classes)
    across, up = (in_notation(name, notation()) for name in "𝑥𝑦")
    return Dataset(X, y, (across,), up, classes=None) if diagram.real else Dataset(X, y)


def _scatter(diagram: PointPlot) -> View:
    """Draw no layer of a solution but its line: shading, rings and crosses would be answers."""
    data = _dataset(diagram)
    view, rows = Projection(data), np.arange(0 if diagram.sample else data.n)
    layers = ("points", "grid", *["boundary"] * bool(diagram.line))
    keys = [key for _, key in entries(data, [])]
    w, b = diagram.line or (np.ones(data.d), 0)  # a box in space is turned to suit some plane
    state = state_of(Line(np.array(w, dtype=float), float(b)), data)
    if data.d == 3:
        solid = SpacePanel(Subplot(view, [state]), _BOX, layers).show(state)
        places = solid.space.dots.seen(rows)[0] + np.array([0.22, 0.22, 0])
        numbers = (Words(str(i + 1), TINY, halo=True).at(places[i]) for i in rows)
        return _over(View(solid, *numbers), keys)
    panel = make_panel(Subplot(view, [state] if diagram.line else []), _BOX, layers)
    dots, probe = panel.plot.dots, _probe(panel.plot, diagram)
    avoid = [*probe, *([panel.available["boundary"]] if diagram.line else [])]
    tags = PointNumbers(dots, rows, size=TINY, gap=2.2 * dots.radius, avoid=avoid)
    return _over(View(panel, tags, *probe), keys)


def _probe(plot: Axes, diagram: PointPlot) -> list[Mobject]:
    places = [plot.to_frame(np.array(diagram.probe, dtype=float))] if diagram.probe else []
    return [Words("?", BODY, bold=True, halo=True).at(place) for place in places]


def _over(picture: View, keys: Sequence[Mobject]) -> View:
    """Set a picture over its legend."""
    if not keys:
        return picture
    legend, box = row(*keys, gap=0.4), bounds(picture)
    place = np.array([box.center[0], box.bottom - 0.25, 0])
    return View(picture, legend.shift(place - bounds(legend).center))


def _grids(grids: Sequence[Grid]) -> View:
    drawn = [_grid(each) for each in grids]
    across = 2 if len(drawn) == 4 else _ACROSS
    wide = max(bounds(each).width for each in drawn) + _GAP
    tall = max(bounds(each).height for each in drawn) + _GAP
    for at, each in enumerate(drawn):
        each.shift(np.array([wide * (at % across), -tall * (at // across), 0]))
    return View(*drawn)


def _grid(grid: Grid) -> View:
    """Draw cells from the origin, right and down. The larger a number, the darker its cell."""
    cells = np.array(grid.cells, dtype=float)
    heads, names = (
        [Words(in_notation(name, notation()), TINY) for name in each]
        for each in (grid.columns, grid.rows)
    )
    wide = max([_CELL, *(bounds(each).width + 0.25 for each in heads)])
    view = View(
        *(head.at(((k + 0.5) * wide, 0.25)) for k, head in enumerate(heads)),
        *(name.at((-0.15, -(k + 0.5) * _CELL), align=1) for k, name in enumerate(names)),
        Words(grid.title, SMALL).at((cells.shape[1] * wide / 2, 0.3 + 0.45 * bool(heads))),
    )
    for (i, j), value in np.ndenumerate(cells):
        box = Box(j * wide, (j + 1) * wide, -(i + 1) * _CELL, -i * _CELL)
        edge, shade = outline.polygon(box.corners), 0.4 * abs(value) / (np.abs(cells).max() or 1)
        view.add(
            Shape(edge, "negative" if value < 0 else "positive", opacity=shade, layer=Layer.SHADE),
            Shape(edge, "muted", stroke=1.5),
            Words(str(grid.cells[i][j]).replace("-", "−"), SMALL).at(box.center),
        )
    return view
