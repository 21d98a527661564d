"""`plot`: a still figure of one fit, or of several side by side."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from linclass.errors import LinclassError
from linclass.figures.illustration import Illustration
from linclass.figures.request import FigureRequest
from linclass.figures.states import state_of
from linclass.figures.subjects import MOST_PANELS, gather, take_lists
from linclass.figures.subplots import Subplot, TwoClassProblem, problems_of
from linclass.figures.wording import describe_figure, differences
from linclass.learn.data import Dataset
from linclass.learn.multiclass import MulticlassRecord

if TYPE_CHECKING:
    from linclass.figures.sheet import Sheet

MOST_NUMBERED = 150


class Figure(Illustration):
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
        request: FigureRequest,
        numbered: np.ndarray,
        columns: int = 0,
    ) -> None:
        self.data, self.records, self.numbered, self.columns = data, records, numbered, columns
        states = [state_of(record, data) for record in records]
        self.subplots = [Subplot.of(data, state) for state in states] or [Subplot.of(data, None)]
        if data.regression:  # so that the tubes share a scale
            self.subplots = [
                replace(each, states=[*states, *each.states]) for each in self.subplots
            ]
        if problems := self._problems():
            self.subplots = [Subplot.of(p.data, state_of(p.record, p.data), p) for p in problems]
        alt = describe_figure(data, self.subplots[0].view, records, states, request, bool(problems))
        super().__init__(request, alt)

    def _problems(self) -> list[TwoClassProblem]:
        """Many classes with many features have no exact view, but each two-class problem has."""
        record, *others = self.records or [None]
        if others or not isinstance(record, MulticlassRecord) or len(self.numbered):
            return []
        fits = self.data.d > 2 and len(record.records) <= MOST_PANELS
        return problems_of(record, self.data) if fits else []

    @cached_property
    def sheet(self) -> "Sheet":
        """Everything that is drawn, as one mobject."""
        from linclass.draw.style import themed
        from linclass.figures.sheet import Sheet, heading, make_panel

        request, subplots = self.request, self.subplots
        problems = [each.problem.name for each in subplots if each.problem]
        titles = problems or differences(self.records)
        headed = any(titles) and "heading" in request.layers
        with themed(request.theme, request.notation):
            sheet = Sheet(
                request, self.data, subplots, len(subplots), columns=self.columns, headed=headed
            )
            for at, box in enumerate(sheet.boxes):
                sheet.add(panel := make_panel(subplots[at], box, request.layers))
                panel.number(self.numbered)
                if headed and titles[at]:
                    area = panel.plot.area
                    place = area.center[0], sheet.headings[at].center[1]
                    sheet.add(heading(titles[at], area.width).at(place))
        return sheet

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
    request = FigureRequest.of("plot", settings)
    points, records = gather(subject, data, request.settings, lists)
    check_weights(request, points, records, most=2)
    if not request.own.solution and points.d > 2 - points.regression:
        records = []  # placed by their scores, the points would give the fit away
    counts = [len(values) for values in lists.values() if len(values) > 1]
    columns = counts[-1] if len(counts) > 1 and np.prod(counts) == len(records) else 0
    return Figure(points, records, request, numbered_rows(points, request, rows), columns)


def check_weights(request: FigureRequest, data: Dataset, records: Sequence[Any], most: int) -> None:
    """Refuse to be asked for an arrow that cannot be drawn."""
    linear = any(getattr(each, "w", None) is not None for each in records)
    if "weights" in request.layers and (data.regression or data.d > most or not linear):
        raise LinclassError(
            f"The layer 'weights' is for a linear rule of two classes and up to {most} features.",
            "Leave it out.",
            "show",
        )


def numbered_rows(data: Dataset, request: FigureRequest, rows: Any = None) -> np.ndarray:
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
