"""Which marker is which class."""

from collections.abc import Sequence

import numpy as np

from linclass.draw.outline import rounded, stamped
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.markers import CLASS_MARKERS, class_colors
from linclass.draw.shape import Shape, View, bounds
from linclass.draw.style import HEADING, PLOT, SMALL, SMALLEST, STAGE, TINY, Layer
from linclass.draw.text.formula import Formula
from linclass.draw.text.words import Lettering, Words, row, stack
from linclass.learn.data import Dataset, MulticlassData

_WIDTH = HEADING.width / 2 - 0.2
_GAP = 0.25  # between the keys of many classes


class Legend(View):
    """The classes' markers and names, over any `note` and the data's credit, at the top right.

    `keys` has one for each class, in the data's order; two are also `negative` and `positive`.
    That of a `plot` which stands elsewhere than in the usual place lies in the plot's own corner.
    """

    def __init__(self, data: Dataset, note: str = "", plot: Axes | None = None) -> None:
        credit = data.credit and f"data: {data.credit}"
        note = " · ".join(filter(None, (note, credit)))
        self.note = Words(note, TINY, "muted", limit=_WIDTH) if note else View()
        cornered = plot is not None and plot.box not in (PLOT, STAGE)
        self.positive, self.negative = View(), View()
        if isinstance(data, MulticlassData):
            rows = [class_keys(data, TINY)] if cornered else _rows_of_keys(data)
            self.keys, gap = [key for keys in rows for key in keys], _GAP
        else:
            if data.classes:
                names = ("", "") if are_signs(data.classes) else data.classes
                self.negative = _key("negative", names[0], "−1")
                self.positive = _key("positive", names[1], "+1")
            self.keys = [self.negative, self.positive] if data.classes else []
            rows, gap = [[self.positive, self.negative]], 0.45
        super().__init__(*(key for keys in rows for key in keys))
        if plot is not None and cornered:
            self._in_corner(plot, credit)
        else:
            self._in_heading(rows, gap, bool(note))

    def _in_heading(self, rows: list[list[View]], gap: float, noted: bool) -> None:
        downs = {1: (0.5,), 2: (0.17, 0.85), 3: (0.06, 0.52, 0.95)}[len(rows) + noted]
        for keys, down in zip(rows, downs, strict=False):
            line = row(*keys, gap=gap)
            for key in filter(len, keys):  # onto one baseline, whatever letters each has
                key.shift(np.array([0, _baseline(keys[0]) - _baseline(key), 0]))
            line.shift(HEADING.at(1, down) - [bounds(line).right, 0, 0])
        if noted:
            self.add(self.note.at(HEADING.at(1, downs[-1]), align=1))

    def _in_corner(self, plot: Axes, credit: str) -> None:
        if credit:
            self.add(Words(credit, TINY, "muted"))
        keys = stack(plot.area, *self.submobjects, align=0, gap=0.12)
        card = rounded(bounds(keys).grown(0.1))
        self.add(Shape(card, "background", opacity=0.85, layer=Layer.ARROW))
        keys.set_z_index(Layer.TEXT)

        def redraw() -> None:
            self.shift(plot.area.at(1, 0) - bounds(self).at(1, 0) - np.array([0.06, 0.06, 0]))

        plot.attach(self, redraw)
        redraw()


def _baseline(key: View) -> float:
    return next(float(part.origin[1]) for part in key if isinstance(part, Lettering))


def are_signs(classes: Sequence[str]) -> bool:
    """Whether the names of two classes are just −1 and +1, in that order."""
    return [name.replace("-", "−").lstrip("+") for name in classes] == ["−1", "1"]


def _key(color: str, name: str, sign: str) -> View:
    marker = class_marker(color)
    if not name:
        return row(marker, Formula(f"y = {sign}", size=SMALL, color=color), gap=0.14)
    return row(
        marker, Words(name, SMALL, color, limit=2), Words(f"({sign})", SMALL, color), gap=0.14
    )


def class_marker(color: str, radius: float = 0.095) -> Shape:
    """Return the marker of the class that has this color, to stand in a line of text."""
    return Shape(stamped(CLASS_MARKERS[color], (0, 0), radius), color, layer=Layer.POINT)


def class_keys(data: MulticlassData, size: float = SMALL, limit: float = 2) -> list[View]:
    """Return each class's marker and name, the name being no wider than `limit`."""
    return [
        row(class_marker(c, 0.095 * size / SMALL), Words(name, size, c, limit=limit), gap=0.1)
        for c, name in zip(class_colors(data), data.classes, strict=True)
    ]


def _rows_of_keys(data: MulticlassData) -> list[list[View]]:
    """Return the keys in one row if they fit the heading, or else in two, with long names cut."""
    for size in (SMALL, TINY):
        keys = class_keys(data, size, _WIDTH)
        if sum(bounds(key).width + _GAP for key in keys) <= _WIDTH + _GAP:
            return [keys]
    across = (len(keys) + 1) // 2
    keys = class_keys(data, SMALLEST, (_WIDTH + _GAP) / across - _GAP - 0.28)
    return [keys[:across], keys[across:]]
