"""The sheet of a perceptron exercise: the rule, one visit's working, and the trace table."""

from collections.abc import Sequence

import numpy as np
from manim import Mobject

from linclass.draw import (
    BODY,
    SMALL,
    TINY,
    Box,
    Formula,
    Shape,
    Table,
    Tween,
    View,
    Words,
    bounds,
    class_color,
    phase,
    quoted,
    set_visibility,
)
from linclass.draw.outline import segments
from linclass.draw.style import SMALLEST
from linclass.draw.text.words import Lettering
from linclass.lessons.perceptron_by_hand.facts import Facts, State
from linclass.lessons.shared.arithmetic import plain, signed, source
from linclass.lessons.shared.worksheet import SHEET, Written, cell

TRACE, WORK = SHEET.rows(2.55, 3.25, gap=0.2)
ANSWER, RESULTS = SHEET.rows(1, 6)
_ROWS, _GAP = 5, 0.22


def weights(facts: Facts, state: State, name: str = "", size: float = BODY) -> Formula:
    """Return w and any b with their values, after a name."""
    w, b = state
    terms = [f"w = {source(w, 'weight')}", f"quad b = {source(b, 'bias')}"][: 1 + facts.run.bias]
    return Formula(*[f"{quoted(name)} quad"] * bool(name), *terms, size=size).fit(SHEET.width)


def rule(facts: Facts, score: str) -> tuple[Formula, Formula, Formula]:
    """Return the score, the test for a mistake, and the update."""
    steps = ["w <- w + eta y x", "quad b <- b + eta y"][: 1 + facts.run.bias]
    return (
        Formula(f"{quoted(score)} =", facts.score_name, size=BODY),
        Formula(f"y ({facts.score_name}) <= 0", size=BODY),
        Formula(*steps, size=BODY),
    )


def _flush_left(box: Box, *rows: Mobject, gap: float) -> View:
    """Set rows down from the top of a box, at its left edge. The gaps close up if need be."""
    heights = [max(bounds(row).height, 0.45) for row in rows]
    top = box.top
    gap = min(gap, max((box.height - sum(heights)) / max(len(rows) - 1, 1), 0.04))
    for row, height in zip(rows, heights, strict=True):
        row.shift(np.array([box.left, top - height / 2, 0]) - bounds(row).at(0, 0.5))
        top -= height + gap
    return View(*rows)


class VisitWork(View):
    """One visit written out: its `score`, its `test`, and the `changes` that any update makes."""

    def __init__(self, facts: Facts, t: int) -> None:
        lines = [Written(each, size=SMALL + 2) for each in facts.working(t)]
        self.score, self.test, *self.changes = lines
        super().__init__(*_flush_left(WORK, *lines, gap=0.2))


class TraceTable(View):
    """The table of visits, which scrolls. It opens with those before visit `start`.

    Each row has three parts: the point, its score, and the weights after the visit.
    """

    def __init__(self, facts: Facts, start: int, epoch: str, point: str, score: str) -> None:
        self.facts, self.pitch = facts, TRACE.height / (_ROWS + 1)
        self.size = size = TINY + 5
        heads: list[Lettering] = [Words(each, size, "muted") for each in (epoch, point, score)]
        heads[2:2] = [Formula(each, size=size) for each in "xy"]
        heads += [Formula(each, size=size) for each in "wb"]
        shown = [-1, *(t for t, pace in enumerate(facts.paces) if pace != "skipped")]
        columns = zip(*map(self._texts, shown), strict=True)
        longest = [cell(max(column, key=len), size=size) for column in columns]
        widths = np.max([[bounds(each).width for each in row] for row in (heads, longest)], axis=0)
        self.columns = list(range(6 + facts.run.bias))
        for spare in (2, 3):  # x, and then y, which the working has too
            if widths[self.columns].sum() * SMALLEST / size + 6 * _GAP > TRACE.width:
                self.columns.remove(spare)
        widths = widths[self.columns]
        self.size *= (shrink := min(1, (TRACE.width - _GAP * (len(widths) - 1)) / widths.sum()))
        gap = (TRACE.width - shrink * widths.sum()) / (len(widths) - 1)
        self.centers = TRACE.left + np.cumsum(shrink * widths + gap) - gap - shrink * widths / 2
        kept = [heads[k].fit(bounds(heads[k]).width * shrink) for k in self.columns]
        height = TRACE.top - self.pitch
        rule = Shape(segments((TRACE.left, height), (TRACE.right, height)), "muted", stroke=1.5)
        self.head = View(*self._placed(kept, -1), rule)
        self.rows = [self._row(t, k) for k, t in enumerate(range(-1, start)[-_ROWS:])]
        super().__init__(self.head, *self.rows)

    def _texts(self, t: int) -> list[str]:
        run = self.facts.run
        w, b = run.before(t + 1)
        after = plain(w), plain(b)
        if t < 0:
            return [*[""] * 5, *after]
        visit, i = run.trace[t], run.trace[t].index
        point = str(visit.epoch), str(i + 1), plain(run.X[i]), signed(run.y[i])
        return [*point, plain(visit.score), *after]

    def _placed(self, cells: Sequence[Lettering], place: int) -> list[Lettering]:
        height = TRACE.top - self.pitch * (place + 1.5)
        return [each.at((x, height)) for each, x in zip(cells, self.centers, strict=True)]

    def _row(self, t: int, place: int) -> View:
        run, texts = self.facts.run, self._texts(t)
        new = ["mistake", "weight", "bias"] if t < 0 or run.trace[t].update else None
        colors = ["muted", "ink", "ink", class_color(run.y[run.trace[t].index])]
        colors += new or ["ink", "muted", "muted"]
        cells = self._placed([cell(texts[k], colors[k], self.size) for k in self.columns], place)
        score = self.columns.index(4)
        return View(View(*cells[:score]), cells[score], View(*cells[score + 1 :]))

    def begin_row(self, t: int, run_time: float = 0.4) -> Tween:
        """Make room, and write the point of a visit. The rest of `rows[-1]` waits to be shown."""
        gone, staying = self.rows[: 1 - _ROWS], self.rows[1 - _ROWS :]
        self.rows = [*staying, new := self._row(t, len(staying))]
        tops = [bounds(row).top for row in staying]

        def step(part: float) -> None:
            for row, top in zip(staying, tops, strict=True):
                rise = top + part * self.pitch * len(gone) - bounds(row).top
                row.shift(np.array([0, rise, 0]))
            set_visibility(View(*gone), 1 - phase(part, 0, 0.4))
            set_visibility(new[0], phase(part, 0.5, 1))

        moving = *gone, *staying, new[0]
        return Tween(step, *moving, run_time=run_time, entering=[new[0]], leaving=gone)

    def emptied(self) -> list[View]:
        """Return the rows, to be hidden, and begin again at the top."""
        gone, self.rows = self.rows, []
        return gone


def update_table(facts: Facts, update: str) -> Table:
    """Return the weights at the start, and after each update that is replayed."""
    heads = [Words(update, SMALL, "muted"), *(Formula(each, size=SMALL) for each in "wb")]
    rows = [
        [cell(str(count)), cell(plain(w), "weight"), cell(plain(b), "bias")]
        for count, (w, b) in facts.milestones.items()
    ]
    return Table(RESULTS, [row[: 2 + facts.run.bias] for row in (heads, *rows)], gap=0.9)


def final_scores(facts: Facts, point: str) -> Table:
    """Return each point's label times its score under the last weights."""
    run = facts.run
    size = SMALL if facts.n <= 8 else TINY - 2
    heads = "y", facts.score_name, f"y ({facts.score_name})"
    rows = [[Words(point, size, "muted"), *(Formula(each, size=size) for each in heads)]]
    for i, (label, score) in enumerate(zip(run.y, run.decision, strict=True)):
        texts = str(i + 1), signed(label), plain(score), plain(label * score)
        colors = "ink", class_color(label), "ink", "mistake" if i in facts.wrong else "ink"
        rows.append([cell(*pair, size) for pair in zip(texts, colors, strict=True)])
    return Table(RESULTS, rows)
