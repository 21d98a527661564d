"""`plot`: a still figure of one fit, or of several side by side."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from linclass.errors import LinclassError
from linclass.figures.picture import Picture
from linclass.figures.projection import project
from linclass.figures.request import Request
from linclass.figures.states import state_of
from linclass.figures.subjects import differences, gather, take_lists
from linclass.figures.wording import describe_figure
from linclass.learn.data import Dataset

if TYPE_CHECKING:
    from linclass.figures.panels import Panel
    from linclass.figures.sheet import Sheet

MOST_NUMBERED = 150


class Figure(Picture):
    """A panel for each of the `records` on some `data`, or the data alone. `alt` describes it."""

    formats: ClassVar[dict[str, str]] = {
        "png": "image/png",
        "pdf": "application/pdf",
        "svg": "image/svg+xml",
    }

    def __init__(
        self,
        data: Dataset,
        records: Sequence[Any],
        request: Request,
        numbered: np.ndarray,
        columns: int = 0,
    ) -> None:
        self.data, self.records, self.numbered, self.columns = data, records, numbered, columns
        self.states = [state_of(record, data) for record in records]
        self.views = [project(data, state) for state in self.states or [None]]
        alt = describe_figure(self.views[0], records, self.states, request.layers, request.notation)
        super().__init__(request, alt)

    @cached_property
    def sheet(self) -> "Sheet":
        """Everything that is drawn, as one mobject."""
        from linclass.draw.style import themed
        from linclass.figures.key import entries
        from linclass.figures.sheet import Sheet, heading

        request, varied = self.request, differences(self.records)
        headed = any(varied) and "heading" in request.layers
        with themed(request.theme, request.notation):
            legend, count = entries(self.views[0], self.states), len(self.views)
            sheet = Sheet(
                request, self.views[0], legend, count, columns=self.columns, headed=headed
            )
            for at, box in enumerate(sheet.boxes):
                sheet.add(panel := self._panel(at, box))
                if headed and varied[at]:
                    area = panel.plot.area
                    place = area.center[0], sheet.headings[at].center[1]
                    sheet.add(heading(varied[at]).fit(area.width).at(place))
        return sheet

    def _panel(self, at: int, box: Any) -> "Panel":
        from linclass.figures.panels import make_panel

        own = self.states[at : at + 1]
        held = [*self.states, *own] if self.data.regression else own  # so that tubes share a scale
        panel = make_panel(self.views[at], box, self.request.layers, held)
        panel.number(self.numbered)
        return panel

    def draw(self, format: str) -> bytes:
        from linclass.figures.canvas import WRITERS

        background = self.request.theme.colors["background"]
        return WRITERS[format](self.sheet, background, self.sheet.page, self.alt)


def plot(subject: Any, data: Any = None, *, rows: Any = None, **settings: Any) -> Figure:
    """Return a figure of a record, a `Line`, a list of those, a `Dataset`, or a model by name.

    `data` gives the points their names and units, and is what a named model is fitted on. `rows`
    are the rows to number, counted from 0. The settings are those of `linclass plot`.
    """
    lists = take_lists(settings)
    request = Request.of("plot", settings)
    points, records = gather(subject, data, request.settings, lists)
    counts = [len(values) for values in lists.values() if len(values) > 1]
    columns = counts[-1] if len(counts) > 1 and np.prod(counts) == len(records) else 0
    return Figure(points, records, request, numbered_rows(points, request, rows), columns)


def numbered_rows(data: Dataset, request: Request, rows: Any = None) -> np.ndarray:
    """Return the rows that get a number: those given, or all if that layer is shown."""
    every = np.arange(data.n)
    try:
        chosen = (
            every[: data.n * ("numbers" in request.layers)] if rows is None else every[list(rows)]
        )
    except (IndexError, TypeError):
        raise LinclassError(f"rows= must be a list of rows from 0 to {data.n - 1}.") from None
    if len(chosen) > MOST_NUMBERED:
        raise LinclassError(
            f"A figure has room to number {MOST_NUMBERED} points, not {len(chosen):,}.",
            "Give it fewer, or leave the numbers out.",
            "show",
        )
    return chosen
