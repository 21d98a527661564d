"""The layout of a whole picture: a title, panels under their headings, and one legend."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from linclass.draw.shape import View, bounds
from linclass.draw.style import BODY, SMALL, Box
from linclass.draw.text.formula import Formula
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import Lettering, Words
from linclass.errors import LinclassError
from linclass.figures import key
from linclass.figures.class_panels import ClassPanel, ManyClassPanel
from linclass.figures.panel import FitPanel
from linclass.figures.request import FigureRequest
from linclass.figures.subplots import Subplot
from linclass.figures.tube_panel import TubePanel
from linclass.figures.wording import KERNEL_NAMES, counted, setting_value
from linclass.learn.data import Dataset, MulticlassData

_ALONE, _AMONG = 8.4, 5.9  # the width that a panel would like
_EDGE, _BETWEEN, _LINE = 0.16, 0.3, 0.55
_LEAST = (2.6, 2.0)  # the smallest box in which axes can be read
_SYMBOLS = {"C", "gamma", "epsilon"}


class Sheet(View):
    """A `page` about the origin, with its title and legend, and boxes for `count` panels.

    `boxes` are for the panels, and `headings` for a line above each if they are `headed`. The
    legend has the same room whichever of its lines are shown, so hiding a layer moves nothing.
    """

    def __init__(
        self,
        request: FigureRequest,
        data: Dataset,
        subplots: Sequence[Subplot],
        count: int = 1,
        *,
        columns: int = 0,
        headed: bool = False,
    ) -> None:
        super().__init__()
        size, title = request.size, request.own.title
        view = subplots[-1].view
        entries = key.entries(data, subplots) if "legend" in request.layers else []
        wide = _ALONE if count == 1 else _AMONG
        tall = (wide - 1.3) * view.aspect + (0.7 if view.flat.generated else 1.2) + _LINE * headed
        columns = columns or (count if count <= 3 else 2 if count == 4 else 3 if count <= 9 else 4)
        unit = size.unit(columns * wide, math.ceil(count / columns) * 0.9 * wide + 0.8)
        page = size.page(unit, columns * wide, 0)
        if size.height:
            columns = _best_columns(count, page.width, page.height, columns)
        elif page.width < 0.75 * columns * wide:
            columns = max(1, int(page.width / (0.75 * wide)))
        rows, inner = math.ceil(count / columns), page.width - 2 * _EDGE
        lines = key.in_rows(entries, inner)
        notes = key.in_rows(key.notes(view, request.layers), inner)
        tall *= min(1, (inner / columns / wide) ** 0.7)
        height = (
            rows * tall + len(lines + notes) * key.PITCH + _LINE * bool(title) + 2 * _EDGE + 0.1
        )
        self.page = page = size.page(unit, page.width, height)

        room = Box(-page.width / 2, page.width / 2, -page.height / 2, page.height / 2).grown(-_EDGE)
        if title:
            self.add(Words(title, BODY, limit=room.width).at((0, room.top - 0.22)))
            room = room.inset(0, 0, 0, _LINE)
        foot = replace(room, top=room.bottom + len(notes) * key.PITCH)
        self.add(key.place(notes, foot, ["note"], align=0.5))
        room = replace(room, bottom=foot.top)
        room = self._add_legend(
            entries, lines, room, request, beside=count == 1 and bool(size.height)
        )
        strips = room.inset(0, 0.12, 0, 0).rows(*[1] * rows, gap=_BETWEEN / 2)
        cells = [cell for strip in strips for cell in strip.columns(*[1] * columns, gap=_BETWEEN)]
        self.boxes = [cell.inset(0.08, 0, 0, _LINE * headed) for cell in cells[:count]]
        if self.boxes[0].width < _LEAST[0] or self.boxes[0].height < _LEAST[1]:
            raise LinclassError(
                f"At this size there is too little room for {counted(count, 'panel')}.",
                "Give a larger --size, or --hide legend.",
                "size",
            )
        self.headings = [Box(b.left, b.right, b.top, b.top + _LINE) for b in self.boxes]

    def _add_legend(
        self,
        entries: Sequence[key.Entry],
        lines: Sequence[Sequence[key.Entry]],
        room: Box,
        request: FigureRequest,
        beside: bool,
    ) -> Box:
        """Put the legend beside a wide picture or below any other, and return the room left."""
        if not entries:
            return room
        widest, tall = max(bounds(item).width for _, item in entries), len(entries) * key.PITCH
        if beside and room.width - widest > 1.15 * room.height and tall < room.height:
            top = room.center[1] + tall / 2 + 0.1
            side = Box(room.right - widest, room.right, top - tall, top)
            self.add(key.place([[each] for each in entries], side, request.layers, align=0))
            return room.inset(0, widest + 0.2, 0, 0)
        tall = len(lines) * key.PITCH
        below = Box(room.left, room.right, room.bottom, room.bottom + tall)
        self.add(key.place(lines, below, request.layers, align=0.5))
        return room.inset(0, 0, tall + 0.1, 0)


def _best_columns(count: int, width: float, height: float, liked: int) -> int:
    """Return the number of columns that gives the largest panels, or `liked` if that is near."""

    def side(columns: int) -> float:
        room = min(width / columns, height / math.ceil(count / columns))
        return 1.1 * room if columns == liked else room

    return max(range(1, count + 1), key=side)


def make_panel(subplot: Subplot, box: Box, layers: Collection[str]) -> FitPanel:
    data = subplot.view.data
    classes = ManyClassPanel if isinstance(data, MulticlassData) else ClassPanel
    return (TubePanel if data.regression else classes)(subplot, box, layers)


def heading(title: str | Mapping[str, Any], width: float) -> Lettering:
    """Return some words, or a line of settings such as "RBF kernel, C = 10"."""
    if isinstance(title, str):
        return Words(title, SMALL + 4, limit=width)
    terms = [
        quoted(f"{KERNEL_NAMES[value]} kernel")
        if name == "kernel"
        else f"{name if name in _SYMBOLS else quoted(name)} = {quoted(setting_value(value))}"
        for name, value in title.items()
    ]
    return Formula(", thick ".join(terms), size=SMALL + 4).fit(width)
