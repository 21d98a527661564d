"""What stands beside the plot: the classes, their answers, scores and votes, and their mistakes."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.core.theme import CLASS_COLORS
from linclass.draw import (
    BODY,
    LARGE,
    SMALL,
    TINY,
    Box,
    Highlight,
    Layer,
    Number,
    Shape,
    Table,
    View,
    Words,
    bounds,
    outline,
)
from linclass.draw.plot.legend import class_keys, class_marker
from linclass.draw.shape import set_presence
from linclass.learn import MulticlassData, MulticlassRecord
from linclass.lessons.multiclass.facts import Comparison

_MOST_NAMED = 4  # classes in a diagram of votes; more are known by their markers


def _flower(parts: np.ndarray, color: str) -> View:
    """Return an iris from above, given the length and width of a sepal and of a petal."""
    along = np.linspace(0, 1, 25)
    edge = along + 0.5j * np.sin(np.pi * along**1.5) ** 0.75
    leaf, flower = np.r_[edge, edge[::-1].conj()], View()
    for (length, width), start, opacity in zip(parts, (-90, 90), (0.4, 1), strict=True):
        ways = np.exp(1j * np.radians(start + 120 * np.arange(3)))
        leaves = np.outer(ways, length * leaf.real + 1j * width * leaf.imag)
        edges = outline.joined(outline.polygon(np.c_[each.real, each.imag]) for each in leaves)
        flower.add(Shape(edges, color, opacity=opacity))
    return flower


def roster(box: Box, data: MulticlassData, flowers: np.ndarray | None) -> View:
    """Return a row for each class: its marker or its average flower, its name and its size."""
    rows, lanes = View(), box.inset(0, 0, 0, 0.65).rows(len(data.classes))  # under a term
    radius, size = 0.5 * lanes[0].height, BODY if len(lanes) <= 6 else SMALL
    for own, (name, color, lane) in enumerate(zip(data.classes, CLASS_COLORS, lanes, strict=False)):
        if flowers is None:
            picture: View | Shape = class_marker(color, 0.55 * radius)
        else:
            picture = _flower(radius * flowers[own] / flowers.max(), color)
        count = Number(int((data.y == own).sum()), form="{:,}", size=size, color="muted")
        rows.add(
            View(
                picture.shift(lane.at(0.2, 0.5)),
                Words(name, size, color, limit=2.3).at(lane.at(0.42, 0.5), align=0),
                count.at(lane.at(0.98, 0.5), align=1),
            )
        )
    return rows


def mistake_table(
    box: Box, data: MulticlassData, head: Sequence[str], counts: Sequence[int]
) -> Table:
    """Return a table with each class's name, and the mistakes of its own line."""
    size = SMALL if len(counts) > 6 else BODY
    cells: list[list[Words | Number]] = [[Words(text, SMALL, "muted") for text in head]]
    for name, color, count in zip(data.classes, CLASS_COLORS, counts, strict=False):
        figure = Number(count, form="{:,}", size=size, color="mistake" if count else "ink")
        cells.append([Words(name, size, color, limit=2.8), figure])
    table = Table(box.inset(0.3, 0, 0, 0.9), cells, align=(0, 1), pitch=1)  # under its term
    for row, color in zip(table.rows, CLASS_COLORS, strict=False):
        row.add(
            class_marker(color).shift(np.array([bounds(row).left - 0.25, bounds(row).center[1], 0]))
        )
    return table


class ClassRows(View):
    """The `keys` of the classes, one under another at their `heights`, to judge a point by."""

    def __init__(self, box: Box, data: MulticlassData, record: MulticlassRecord) -> None:
        count, self.record = len(data.classes), record
        self.box, self.pitch = box, min(1.15, box.height / count)
        self.size, self.colors = SMALL + 4 if count <= 6 else TINY, CLASS_COLORS[:count]
        self.heights = box.center[1] + self.pitch * ((count - 1) / 2 - np.arange(count))
        self.keys = class_keys(data, self.size, limit=1.8)
        for key, height in zip(self.keys, self.heights, strict=True):
            key.shift(np.array([box.left + 0.1, height, 0]))
        super().__init__()

    def band(self, own: int) -> np.ndarray:
        """Return the outline of a light behind one row."""
        y, half = self.heights[own], 0.45 * self.pitch
        return outline.rounded(Box(self.box.left, self.box.right, y - half, y + half))


class Answers(ClassRows):
    """Whether each class's own line says yes or no to a point."""

    def __init__(
        self, box: Box, data: MulticlassData, record: MulticlassRecord, yes: str, no: str
    ) -> None:
        super().__init__(box, data, record)
        self.yeses, self.noes = [], []
        for own, color in enumerate(self.colors):
            place = box.at(0.75, 0)[0], self.heights[own]
            light = Shape(self.band(own), color, opacity=0.18, layer=Layer.BAND)
            self.yeses.append(View(light, Words(yes, self.size + 10, color, bold=True).at(place)))
            self.noes.append(Words(no, self.size + 10, "muted").at(place))
        self.replies = View(*self.yeses, *self.noes)
        self.add(*self.keys, self.replies)

    def show(self, point: ArrayLike) -> Self:
        for yes, no, score in zip(self.yeses, self.noes, self.record.scores(point)[0], strict=True):
            set_presence(yes, float(score > 0))
            set_presence(no, float(score <= 0))
        return self


class ScoreBars(ClassRows):
    """Each class's score at a point, as a bar from 0. `lead` lights the row that wins."""

    def __init__(
        self, box: Box, data: MulticlassData, record: MulticlassRecord, span: tuple[float, float]
    ) -> None:
        super().__init__(box.inset(0, 0, 0.6, 0), data, record)  # leaves room for a term
        self.values = [
            Number(span[0], form="{:z.1f}", size=self.size, color=color) for color in self.colors
        ]
        left, right = bounds(*self.keys).right + 0.25, box.right - bounds(*self.values).width - 0.3
        self.unit = (right - left) / (span[1] - span[0])
        self.zero = left - span[0] * self.unit
        ends = self.heights[0] + self.pitch / 2, self.heights[-1] - self.pitch / 2
        axis = Shape(outline.segments(*((self.zero, y) for y in ends)), "muted", stroke=2)
        self.bars = [Shape(color=color, opacity=0.8) for color in self.colors]
        self.lead = Shape(opacity=0.14, layer=Layer.BAND)
        self.rows = View(*self.keys, *self.bars, *self.values, axis)
        self.add(self.rows, self.lead)

    def show(self, point: ArrayLike) -> Self:
        half, box = 0.24 * self.pitch, self.box
        rows = zip(self.bars, self.values, self.heights, self.record.scores(point)[0], strict=True)
        for bar, value, y, score in rows:
            end = self.zero + score * self.unit
            bar.points = outline.polygon(Box(self.zero, end, y - half, y + half).corners)
            value.show(score).at((box.right - 0.1, y), align=1)
        self.lead.points = self.band(self.record.predict(point)[0])
        return self


class Votes(View):
    """The classes in a circle, with one of the `links` for each pair.

    At a point, each of the `arrows` runs to its pair's winner, and the `tally` counts them.
    """

    def __init__(
        self,
        box: Box,
        data: MulticlassData,
        record: MulticlassRecord,
        pairs: Sequence[tuple[int, int]],
    ) -> None:
        count, self.record, self.pairs = len(data.classes), record, pairs
        colors, named = CLASS_COLORS[:count], count <= _MOST_NAMED
        turns = 2 * np.pi * (np.arange(count) + 0.5 * (count == 4)) / count
        ways = np.c_[-np.sin(turns), np.cos(turns), np.zeros(count)]
        self.places = ways * (min(box.width, box.height) / 2 - 0.75)
        self.places += box.center - Box.around(self.places).center
        self.nodes = View(
            *(class_marker(c, 0.16).shift(p) for c, p in zip(colors, self.places, strict=True))
        )
        self.figures = [Number(0, form="{}", color=color) for color in colors]
        self.tally = View(*self.figures)
        self.spots = self.places + 0.55 * ways
        if named:
            outward = np.outer(np.sign(ways[:, 1]), (0, 0.55, 0))
            self.spots = self.places + np.outer(np.where(ways[:, 0] < -0.1, -1, 1), (0.55, 0, 0))
            for name, color, place in zip(data.classes, colors, self.places + outward, strict=True):
                self.nodes.add(Words(name, SMALL, color, limit=2).at(place))
        self.thickness = 0.06 if count <= 5 else 0.028
        ends = (self._ends(*pair) for pair in pairs)
        self.links = [Shape(outline.segments(*each), "muted", stroke=2) for each in ends]
        lowest = min((bounds(link).center for link in self.links), key=lambda at: round(at[1], 6))
        self.middle = Shape(outline.stamped(outline.CIRCLE, lowest, 0.02))
        """The middle of the lowest link, which is not drawn."""
        self.arrows = View(*(Shape(color=color) for color in colors))
        super().__init__(self.nodes, *self.links, self.arrows, self.tally)

    def _ends(self, start: int, end: int) -> tuple[np.ndarray, np.ndarray]:
        step = self.places[end] - self.places[start]
        step *= 0.33 / np.linalg.norm(step)
        return self.places[start] + step, self.places[end] - step

    def show(self, point: ArrayLike) -> Self:
        scores = self.record.scores(point)
        votes, leaders = self.record.votes(scores)[0], self.record.leaders(scores)[0]
        wins = [p if s > 0 else p[::-1] for p, s in zip(self.pairs, scores[0], strict=True) if s]
        for own, (arrows, figure) in enumerate(zip(self.arrows, self.figures, strict=True)):
            ends = (self._ends(loser, own) for winner, loser in wins if winner == own)
            arrows.points = outline.joined(outline.arrow(*each, self.thickness) for each in ends)
            figure.show(votes[own]).at(self.spots[own])
            set_presence(arrows, 1 if leaders[own] else 0.55)
        return self


class Totals(View):
    """The total score of each class that leads the vote at a point. `lead` lights the winner."""

    def __init__(
        self, box: Box, data: MulticlassData, record: MulticlassRecord, point: ArrayLike, name: str
    ) -> None:
        scores = record.scores(point)
        leaders, totals = np.flatnonzero(record.leaders(scores)[0]), record.totals(scores)[0]
        size = SMALL if len(leaders) > 6 else BODY
        cells: list[list[Words | Number]] = [[Words(text, SMALL, "muted") for text in ("", name)]]
        for own in leaders:
            figure = Number(totals[own], form="{:+z.3f}", size=size)
            cells.append([Words(data.classes[own], size, CLASS_COLORS[own], limit=2.8), figure])
        table = Table(box, cells, align=(0, 1), pitch=1)
        self.lead = Highlight(table.rows[list(leaders).index(record.predict(point)[0])])
        super().__init__(table)


def comparison_table(
    box: Box, schemes: Sequence[str], head: Sequence[str], found: Comparison
) -> Table:
    """Return a row for each scheme, with its mistakes on the drawn features and on all of them."""
    columns = [found.drawn, found.every] if found.every else [found.drawn]
    cells: list[list[Words | Number]] = [
        [Words(text, SMALL, "muted") for text in ("", *head[: len(columns)])]
    ]
    for scheme, counts in zip(schemes, zip(*columns, strict=True), strict=True):
        figures = (Number(count, form="{:,}", size=LARGE, color="mistake") for count in counts)
        cells.append([Words(scheme, SMALL + 4), *figures])
    return Table(box, cells, align=(0, *[0.5] * len(columns)), pitch=1.1)
