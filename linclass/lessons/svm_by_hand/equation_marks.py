"""What the equations mean on the figure, kept up to date as they are solved."""

import numpy as np
from manim import Animation

from linclass.draw import SMALL, Arrow, Formula, Plot, Street, Swap, View, bounds, quoted
from linclass.draw.placing import ink_of
from linclass.learn.rationals import Matrix, Vector
from linclass.lessons.shared.arithmetic import plain
from linclass.lessons.shared.worksheet import Figure, card_for, drawn
from linclass.lessons.svm_by_hand.equations import NAMES, Elimination, System, is_solved
from linclass.lessons.svm_by_hand.facts import Facts, multiplier

_MOST_TAGS = 4


class EquationMarks(View):
    """Marks for a system of equations. This kind has none, for a figure without room for them.

    They take the place of the points' numbers, and those that are there from the start are `early`.
    """

    def __init__(self, *marks: View) -> None:
        super().__init__(*marks)
        self.early = View()

    def light(self, step: Elimination) -> View:
        """Return a light on the point that a step is about, if there is one."""
        return View()

    def follow(self, rows: Matrix) -> list[Animation]:
        """Return the animations that bring the marks up to date with these equations."""
        return []


class StepArrows(EquationMarks):
    """An equation in w alone, w·v = c, as the step v, along which the score changes by c.

    The first elimination takes one support vector's equation from the others, which removes b.
    So the steps start at that point.
    """

    def __init__(self, plot: Plot, facts: Facts) -> None:
        self.plot, self.first = plot, facts.system.steps[0]
        self.origin = facts.free[self.first.pivot]
        self.tail = plot.dots.X[self.origin]
        self.arrows = {
            r: Arrow(plot, self.tail, self._tip(row), "ink", quoted(NAMES[r]), thickness=0.04)
            for r, row in enumerate(self.first.rows)
            if r != self.first.pivot
        }
        super().__init__(*(arrow.tagged(1).clear_of(plot.dots) for arrow in self.arrows.values()))

    def _tip(self, row: Vector) -> np.ndarray:
        return self.tail + drawn(self.plot, row[:-2])

    def light(self, step: Elimination) -> View:
        return View(*[self.plot.dots.spotlight(self.origin)] * (step is self.first))

    def follow(self, rows: Matrix) -> list[Animation]:
        if rows == self.first.rows:
            return []
        return [arrow.go_to(self.tail, self._tip(rows[r])) for r, arrow in self.arrows.items()]


class MultiplierTags(EquationMarks):
    """Each support vector's α, written beside it: a question mark, until an equation gives it."""

    def __init__(self, plot: Plot, facts: Facts) -> None:
        super().__init__()
        self.plot, self.rows, svm = plot, facts.free, facts.svm
        street = Street(plot, drawn(plot, svm.w or ()), float(svm.b))
        lines = ink_of([street.line, *street.edges] if facts.pinned else [])
        rings = [plot.dots.rings([row]) for row in range(len(svm.y))]
        self.waiting: dict[int, Swap] = {}
        for column, row in enumerate(self.rows):
            known, unknown = (
                Formula(f"{multiplier(row)} = {quoted(value)}", size=SMALL)
                for value in (plain(svm.alpha[row]), "?")
            )
            plot.beside(known, plot.dots.X[row], gap=0.42, avoid=lines, clear_of=[*rings, *self])
            card = card_for(plot, known)
            self.add(View(card, known))
            self.early.add(card, unknown.at(bounds(known).center))
            self.waiting[column] = Swap(unknown, known)

    def light(self, step: Elimination) -> View:
        return View(*map(self.plot.dots.spotlight, self.rows[step.column : step.column + 1]))

    def follow(self, rows: Matrix) -> list[Animation]:
        known = (row.index(1) for row in rows if is_solved(row))
        return [self.waiting.pop(column) for column in known if column in self.waiting]


def marks_for(plot: Figure, facts: Facts, system: System) -> EquationMarks:
    """Return the marks that suit a system: one in w and b, or one in the multipliers."""
    if not isinstance(plot, Plot) or system.rows == system.solved:
        return EquationMarks()
    if facts.pinned and system is facts.system:
        return StepArrows(plot, facts) if system.steps else EquationMarks()
    return MultiplierTags(plot, facts) if len(facts.free) <= _MOST_TAGS else EquationMarks()
