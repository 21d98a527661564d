"""The pictures of an SVM exercise: a solution on the figure, equations, and tables of checks."""

from collections.abc import Sequence

import numpy as np
from manim import Animation, AnimationGroup

from linclass.draw import (
    BODY,
    SMALL,
    TINY,
    BoundaryNotice,
    Box,
    Formula,
    Plot,
    Shape,
    Show,
    Street,
    Table,
    View,
    Words,
    bounds,
    class_color,
    outline,
    quoted,
    stack,
)
from linclass.draw.field import Field
from linclass.draw.placing import ink_of
from linclass.draw.plot.linear import Span, level_line
from linclass.draw.style import Layer
from linclass.draw.text.words import Lettering
from linclass.learn import Kernel
from linclass.learn.exact_svm import ExactSVM
from linclass.learn.rationals import Matrix, Vector
from linclass.lessons.shared.arithmetic import plain, source
from linclass.lessons.shared.worksheet import SHEET, Figure, cell, drawn, numbers_on
from linclass.lessons.svm_by_hand.equations import NAMES, System, is_solved
from linclass.lessons.svm_by_hand.facts import Facts
from linclass.lessons.svm_by_hand.strips import Strips

TOP, BELOW = SHEET.rows(1.35, 4.5, gap=0.15)
CONDITIONS, WORK, CHECKS = SHEET.rows(1.1, 1.5, 3.2, gap=0.1)
_GAP = 0.16


class DrawnSVM(View):
    """An SVM's `surface` on the figure, and the marks on the points that it gets `wrong`.

    In space a linear one is its plane alone, and a curved one has only the marks.
    Unless it is `marked`, they wait to be shown.
    """

    def __init__(self, plot: Figure, svm: ExactSVM, *, marked: bool = True) -> None:
        wrong = [i for i, margin in enumerate(svm.functional_margins) if margin <= 0]
        self.wrong = plot.dots.rings(wrong, "mistake")
        self.marks = View(*[self.wrong] * marked)
        self.surface: View = View()
        if svm.w is not None:
            line = drawn(plot, svm.w), float(svm.b)
            self.surface = Street(plot, *line) if isinstance(plot, Plot) else plot.plane.show(*line)
            if isinstance(plot, Plot):
                self.marks.add(BoundaryNotice(plot, *line))
        elif isinstance(plot, Plot):
            shape = svm.kernel
            kernel = Kernel("poly", float(shape.gamma), shape.degree, float(shape.coef0))
            beta, b = np.array(svm.beta, dtype=float), float(svm.b)
            self.surface = Field(plot, lambda X: kernel(X, plot.data.X) @ beta + b, margins=True)
        super().__init__(self.surface, self.marks)

    def appear(self) -> Animation:
        if isinstance(self.surface, Street):
            return AnimationGroup(self.surface.widen(2.5), Show(self.marks), lag_ratio=0.3)
        return Show(self, run_time=2)


def strips_on(plot: Figure, svm: ExactSVM) -> Strips | None:
    """Return the strips to try, if the solution is an empty strip on a flat figure."""
    if not isinstance(plot, Plot) or svm.w is None or svm.bound:
        return None
    return Strips(plot.data, drawn(plot, svm.w))


def margin_span(plot: Figure, svm: ExactSVM) -> View:
    """Return the margin, measured from the boundary to a score of one, where there is most room.

    It is empty unless the margin is a distance on a flat figure, and fits in view.
    """
    if not isinstance(plot, Plot) or svm.w is None or svm.margin is None:
        return View()
    w = drawn(plot, svm.w)
    if not len(ends := level_line(plot, w, float(svm.b))):
        return View()
    feet = np.linspace(ends[0], ends[1], 41)
    spans = np.stack([feet, feet + w / (w @ w)], axis=1)
    places = plot.to_frame(spans)
    apart = np.linalg.norm(places[:, :, None] - plot.crowd(), axis=-1).min(axis=(1, 2))
    room = np.minimum(apart, [min(map(plot.area.depth, pair)) for pair in places])
    if room.max() <= 0:
        return View()
    foot, tip = spans[np.argmax(room)]
    span = Span(plot, foot, tip)
    value = Words(plain(svm.margin), SMALL + 2, "margin", limit=2, halo=True)
    edge = ink_of([Street(plot, w, float(svm.b)).upper])
    plot.beside(value, tip, gap=0.15, avoid=edge, clear_of=[*numbers_on(plot), span])
    return View(span, value)


def support_rings(plot: Figure, rows: Sequence[int]) -> View:
    """Return rings on some points, wide enough to hold the mistake mark where the figure allows."""
    wider = {"size": 1.3} if isinstance(plot, Plot) else {}
    return View(plot.dots.rings(list(rows), **wider))  # type: ignore[arg-type]


def new_point(plot: Figure, point: Vector, score: float | None = None) -> Shape:
    """Return a diamond at a point, in the color of the class that a score gives it."""
    corners = 0.16 * outline.in_space([(1, 0), (0, 1), (-1, 0), (0, -1)])
    shape = outline.polygon(plot.to_frame(drawn(plot, point)) + corners)
    return Shape(shape, class_color(score) if score else "ink", halo=3, layer=Layer.ARROW)


def classifier(svm: ExactSVM) -> Formula:
    """Return b with its value, after w if the kernel is linear."""
    w = [f"w = {source(svm.w, 'weight')} quad"] if svm.w else []
    return Formula(*w, f"b = {source(svm.b, 'bias')}", size=BODY).fit(SHEET.width)


def statement(facts: Facts, score: str) -> list[Formula]:
    """Return the score, the objective, the constraints, C and the kernel. Set out what applies."""
    C = facts.svm.C
    sources = (
        f"{quoted(score)} = f(x) = w dot {'x' if facts.linear else 'phi.alt(x)'} + b",
        "min quad 1/2 norm(w)^2" + " + C sum xi_i" * bool(C),
        "y_i f(x_i) >= 1" + " - xi_i, quad xi_i >= 0" * bool(C),
        f"C = {C or 0}",
        f"K(x_i, x_j) = {facts.kernel_of('x_i dot x_j')}",
    )
    *always, price, kernel = lines = [Formula(each, size=BODY + 6) for each in sources]
    stack(SHEET, *always, *[price] * bool(C), *[kernel] * (not facts.linear))
    return lines


def margin_rule(facts: Facts) -> View:
    """Return the equation that each point on the margin gives."""
    pair = "x_j dot x_i" if facts.linear else "K(x_j, x_i)"
    score = "w dot x_i" if facts.pinned else f"sum_j alpha_j y_j {pair}"
    return stack(TOP, Formula(f"{score} + b = y_i", size=BODY))


def weight_sum(linear: bool) -> Formula:
    return Formula("w = sum alpha_i y_i", "x_i" if linear else "phi.alt(x_i)", size=BODY + 6)


def kernel_score() -> Formula:
    return Formula("f(x) = sum alpha_i y_i K(x_i, x) + b", size=BODY)


def conditions(svm: ExactSVM) -> View:
    """Return the KKT conditions on a point, in a frame: α's range, and what each α demands."""
    pairs = [("alpha = 0", ">="), ("0 < alpha < C" if svm.C else "alpha > 0", "=")]
    pairs += [("alpha = C", "<=")] * bool(svm.C)
    rules = [["0 <= alpha <= C" if svm.C else "alpha >= 0"]]
    rules += [[alpha, f"=> y f(x) {sign} 1"] for alpha, sign in pairs]
    boxes = CONDITIONS.grown(-0.1).columns(len(rules), gap=0.15)
    columns = (
        stack(box, *(Formula(line, size=SMALL - 2) for line in rule), gap=0.18)
        for rule, box in zip(rules, boxes, strict=True)
    )
    return View(Shape(outline.rounded(CONDITIONS), "muted", stroke=2), *columns)


class Equations:
    """A system as it is solved. An unknown keeps its column until it stands alone."""

    def __init__(self, system: System, box: Box = BELOW) -> None:
        self.system, count = system, len(system.rows)
        stages = [system.rows, *(step.rows for step in system.steps), system.solved]
        written = [system.terms(row) for rows in stages for row in rows]
        widths = np.array([_widest(column) for column in zip(*written, strict=True)])
        notes = max(_widest([note for step in system.steps for note in step.notes]) * 0.85, 1.4)
        room = box.width - 1.1 - _GAP * count
        pitch = min(1.05, box.height / count)
        scale = min(1, room / (widths.sum() + notes), pitch / 0.85)
        self.size, spare = max(BODY * scale, TINY - 3), room - scale * (widths.sum() + notes)
        self.rights = box.left + spare / 2 + 0.8 + np.cumsum(scale * widths + _GAP) - _GAP
        self.heights = (
            box.top - 0.1 * (box.height - pitch * count) - pitch * (np.arange(count) + 0.5)
        )
        self.names = [
            Formula(quoted(name), size=SMALL - 4, color="muted").at((box.left + spare / 2, y), 0)
            for name, y in zip(NAMES, self.heights, strict=False)
        ]
        self.shown = system.rows
        self.rows = [self._row(r, row) for r, row in enumerate(self.shown)]

    def _terms(self, row: Vector) -> dict[int, str]:
        return {column: term for column, term in enumerate(self.system.terms(row)) if term}

    def _row(self, r: int, row: Vector) -> Formula:
        terms = self._terms(row)
        formula = Formula(*terms.values(), size=self.size).at((0, self.heights[r]))
        for k, term in zip(terms, formula, strict=True):
            last = k == len(row) - 1
            goal = self.rights[k - 1] + _GAP if last else self.rights[-2 if is_solved(row) else k]
            term.shift(np.array([goal - (bounds(term).left if last else bounds(term).right), 0, 0]))
        return formula

    def notes(self, notes: Sequence[str]) -> View:
        """Return a note beside each row that has one."""
        size, left = max(0.85 * self.size, TINY - 3), self.rights[-1] + 0.3
        pairs = zip(notes, self.heights, strict=False)
        return View(
            *(Formula(note, size=size, color="muted").at((left, y), 0) for note, y in pairs if note)
        )

    def become(self, rows: Matrix) -> Animation:
        """Rewrite the rows that change. Each term turns into the new one of its column."""
        changes = []
        for r, row in enumerate(rows):
            if row != self.shown[r]:
                before, after = (list(self._terms(each)) for each in (self.shown[r], row))
                pairs = {j: before.index(k) for j, k in enumerate(after) if k in before}
                changes.append(self.rows[r].morph(new := self._row(r, row), pairs))
                self.rows[r] = new
        self.shown = rows
        return AnimationGroup(*changes, lag_ratio=0.25)


def _widest(terms: Sequence[str]) -> float:
    """The width of the widest term, with the space that follows a sign between two terms."""
    longest = sorted(set(filter(None, terms)), key=lambda term: (-len(term), term))[:6]
    return max(
        (bounds(Formula("zws", term, size=BODY)[1]).width + 0.1 for term in longest), default=0
    )


def gram_table(rows: Sequence[int], gram: Matrix) -> Table:
    """Return a Gram matrix, with the points' numbers along its top and side."""
    size = BODY if len(rows) < 5 else SMALL
    head = [Formula("K", size=size), *(cell(str(i + 1), "muted", size) for i in rows)]
    body = [
        [cell(str(i + 1), "muted", size), *(cell(plain(each), size=size) for each in line)]
        for i, line in zip(rows, gram, strict=True)
    ]
    return Table(BELOW, [head, *body], pitch=0.72)


class Checks(View):
    """Each point's number, α, y f(x) and verdict, as `rows`. A long table is in two halves."""

    def __init__(self, svm: ExactSVM, point: str, failing: Sequence[int] = ()) -> None:
        halves = 1 if len(svm.y) <= 7 else 2
        size = SMALL if halves == 1 else TINY - 1

        def head() -> list[Lettering]:
            first = Words(point, size, "muted") if halves == 1 else Formula("i", size=size)
            return [first, Formula("alpha", size=size), Formula("y f(x)", size=size), cell("")]

        lines = [
            [
                cell(str(i + 1), size=size),
                cell(plain(alpha), "multiplier" if alpha else "muted", size),
                cell(plain(margin), size=size),
                Formula("@mistake[times]@" if i in failing else "checkmark", size=size),
            ]
            for i, (alpha, margin) in enumerate(zip(svm.alpha, svm.functional_margins, strict=True))
        ]
        share = -(-len(lines) // halves)
        self.heads, self.rows = View(), list[View]()
        for k, box in enumerate(CHECKS.columns(halves, gap=0.3)):
            part = lines[k * share :][:share]
            height = min(0.56, box.height / (share + 1)) * (len(part) + 1)
            table = Table(box.inset(0, 0, box.height - height, 0), [head(), *part], gap=0.8)
            self.heads.add(table.head)
            self.rows += table.rows
        super().__init__(self.heads, *self.rows)

    def columns(self, start: int, stop: int) -> list[View]:
        return [View(*row[start:stop]) for row in self.rows]
