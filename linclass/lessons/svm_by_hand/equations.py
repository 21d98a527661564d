"""Square systems of linear equations, and the steps that solve them by elimination."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from linclass.learn.rationals import Matrix, Vector
from linclass.lessons.shared.arithmetic import ORDINALS, combination, factor

NAMES = ("I", "II", "III", "IV", "V", "VI", "VII")
_WIDEST = 36
"""About how many characters fit across the sheet, beside the notes."""


@dataclass(frozen=True)
class Elimination:
    """Row `pivot` clears the unknown in `column` from the others. `notes` say how."""

    pivot: int
    column: int
    notes: tuple[str, ...]
    rows: Matrix


@dataclass(frozen=True)
class System:
    """Equations with one solution. A row has a coefficient for each unknown, and its right side."""

    unknowns: tuple[str, ...]
    rows: Matrix

    def terms(self, row: Vector) -> list[str]:
        """Write an equation, with a term for each unknown and one for the right side."""
        return [*combination(row[:-1], self.unknowns), f"= {row[-1]}"]

    def spoken(self, step: Elimination) -> dict[str, object]:
        """Return the values with which a line names a step's unknown and its equation."""
        letter, _, number = self.unknowns[step.column].partition("_")
        return {
            "bias": letter == "b",
            "weight": letter == "w",
            "nth": ORDINALS[int(number or 1) - 1],
            "place": ORDINALS[step.pivot],
            "first": step is self.steps[0],
            "alone": is_solved(step.rows[step.pivot]),
            "others": any(note for r, note in enumerate(step.notes) if r != step.pivot),
        }

    @cached_property
    def _elimination(self) -> list[Elimination]:
        rows, steps = self.rows, list[Elimination]()
        free_rows, free_columns = list(range(len(rows))), list(range(len(rows)))[::-1]
        while free_rows:
            r, k = _easiest_pivot(rows, free_rows, free_columns)
            free_rows.remove(r)
            free_columns.remove(k)
            if (step := _eliminate(rows, r, k)).rows != rows:
                steps.append(step)
            rows = step.rows
        return steps

    @property
    def solved(self) -> Matrix:
        return self._elimination[-1].rows if self._elimination else self.rows

    @cached_property
    def steps(self) -> list[Elimination]:
        """The steps to show: none, if their numbers grow too long for the sheet."""
        rows = [row for step in self._elimination for row in step.rows]
        digits = (
            max(len(str(abs(part))) for each in column for part in each.as_integer_ratio())
            for column in zip(*self.rows, *rows, strict=True)
        )
        return self._elimination if sum(count + 4 for count in digits) <= _WIDEST else []


def is_solved(row: Vector) -> bool:
    """Whether an equation has come down to the value of one unknown."""
    return [each for each in row[:-1] if each] == [1]


def _easiest_pivot(rows: Matrix, free_rows: list[int], free_columns: list[int]) -> tuple[int, int]:
    """Choose as one would by hand: a short equation, and a coefficient of 1 if there is one."""
    choices = ((r, k) for k in free_columns for r in free_rows if rows[r][k])
    return min(
        choices, key=lambda at: (abs(rows[at[0]][at[1]]) != 1, sum(map(bool, rows[at[0]][:-1])))
    )


def _eliminate(rows: Matrix, r: int, k: int) -> Elimination:
    pivot, made, notes = rows[r], [], []
    for i, row in enumerate(rows):
        name, times = f'"{NAMES[i]}"', row[k] / pivot[k]
        if i == r:
            made.append(tuple(each / pivot[k] for each in row))
            notes.append(f"{name} div {factor(pivot[k])}" * (pivot[k] != 1))
        else:
            made.append(tuple(each - times * p for each, p in zip(row, pivot, strict=True)))
            terms = combination((Fraction(1), -times), (name, f'thin "{NAMES[r]}"'))
            notes.append(" ".join(terms) * bool(times))
    return Elimination(r, k, tuple(notes), tuple(made))
