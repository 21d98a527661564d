"""What a question's figure holds. Its alt text is made from that alone, so it tells no more."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from linclass.figures.wording import listed
from linclass.quiz.writing import formula, signed

Table = list[list[str]]
"""Rows of text. The first has the headings."""


@dataclass(frozen=True)
class PointPlot:
    """Points with labels ±1, with places among some `classes`, or with `real` targets.

    `line` is a (w, b) to draw, and `probe` is a new point. Unless they are only a `sample`, the
    points are listed in a table too, with any further `columns`.
    """

    X: Sequence[tuple[Any, ...]]
    y: Sequence[Any]
    line: tuple[Any, Any] | None = None
    probe: tuple[Any, ...] | None = None
    columns: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    classes: tuple[str, ...] = ()
    real: bool = False
    sample: bool = False

    @property
    def table(self) -> Table:
        if self.sample:
            return []
        d = len(self.X[0])
        features = ["$𝑥$"] if d == 1 else [f"$x_{k + 1}$" for k in range(d)]
        labels = [formula(y if self.real else signed(y)) for y in self.y]
        further = [map(formula, column) for column in self.columns.values()]
        rows = enumerate(zip(self.X, labels, *further, strict=True), 1)
        body = [[str(number), *map(formula, x), *rest] for number, (x, *rest) in rows]
        return [["Point", *features, "$y$", *self.columns], *body]

    @property
    def alt(self) -> str:
        names = self.classes or ("+1", "−1")
        kind = "with their targets" if self.real else f"of classes {listed(names)}"
        which = f"a sample of {len(self.X)} points" if self.sample else "the points in the table,"
        line = f" The {'plane' if len(self.X[0]) == 3 else 'line'} is drawn." if self.line else ""
        probe = " A question mark stands at the new point." if self.probe else ""
        return f"A plot of {which} {kind}.{line}{probe}"


@dataclass(frozen=True)
class Grid:
    """Shaded cells with their numbers, such as an image or a matrix. All names are plain text."""

    title: str
    cells: Sequence[Sequence[Any]]
    rows: Sequence[str] = ()
    columns: Sequence[str] = ()

    @property
    def alt(self) -> str:
        names = self.rows or [f"row {k + 1}" for k in range(len(self.cells))]
        rows = zip(names, self.cells, strict=True)
        columns = f"Columns: {', '.join(self.columns)}. " if self.columns else ""
        cells = "; ".join(f"{name}: {', '.join(map(str, row))}" for name, row in rows)
        return f"{self.title}. {columns}{cells.replace('-', '−')}."


@dataclass(frozen=True)
class Grids:
    """Grids side by side."""

    grids: Sequence[Grid]

    @property
    def table(self) -> Table:
        return []

    @property
    def alt(self) -> str:
        return " ".join(grid.alt for grid in self.grids)


Diagram = PointPlot | Grids
