"""A table of words, formulas or numbers."""

from collections.abc import Sequence

import numpy as np

from linclass.draw.outline import segments
from linclass.draw.shape import Shape, View, bounds
from linclass.draw.style import Box
from linclass.draw.text.words import Lettering


class Table(View):
    """Cells in columns, centered in a box, with a rule under the first row, or under row `rule`.

    `head` is the first row with its rule, `rows` are the others, and `cells[r][c]` counts from the
    head. `align` has 0 (left), 0.5 or 1 (right) for each column. A table too wide shrinks.
    """

    def __init__(
        self,
        box: Box,
        cells: Sequence[Sequence[Lettering]],
        *,
        align: Sequence[float] | float = 0.5,
        pitch: float = 0.66,
        gap: float = 0.55,
        rule: int = 1,
    ) -> None:
        self.cells = cells
        widths = np.max([[bounds(cell).width for cell in line] for line in cells], axis=0)
        gap = float(np.clip((box.width - widths.sum()) / max(len(widths) - 1, 1), 0.25, gap))
        shrink = min(1, (box.width - gap * (len(widths) - 1)) / widths.sum())
        widths, pitch = widths * shrink, min(pitch, box.height / len(cells))
        whole = widths.sum() + gap * (len(widths) - 1)
        lefts = box.center[0] - whole / 2 + np.cumsum(widths + gap) - widths - gap
        top = box.center[1] + pitch * (len(cells) - 1) / 2
        sides = np.broadcast_to(align, len(widths))
        for r, line in enumerate(cells):
            for cell, left, width, side in zip(line, lefts, widths, sides, strict=True):
                cell.fit(bounds(cell).width * shrink).at(
                    (left + side * width, top - r * pitch), side
                )
        height = top - pitch * (rule - 0.5)
        ends = [(lefts[0] - 0.1, height), (lefts[0] + whole + 0.1, height)]
        self.head = View(*cells[0], Shape(segments(*ends), "muted", stroke=1.5))
        self.rows = [View(*line) for line in cells[1:]]
        super().__init__(self.head, *self.rows)

    def column(self, index: int) -> list[Lettering]:
        """Return the cells of one column, from its head down."""
        return [line[index] for line in self.cells]
