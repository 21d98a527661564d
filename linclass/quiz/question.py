"""A question with one right answer. Its texts are prose, with Typst mathematics between `$`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from linclass.quiz.diagrams import Diagram
from linclass.quiz.writing import formula

WRONG_OPTIONS = 3
Slip = tuple[Any, str]
"""What a student gets by a common slip, and a sentence that names the slip."""


class Unsuitable(Exception):
    """These numbers make a poor question, so others must be drawn."""


def need(condition: object) -> None:
    if not condition:
        raise Unsuitable


class Option(NamedTuple):
    """One choice. The right one has no `slip`."""

    value: Any
    text: str
    slip: str = ""


@dataclass(frozen=True)
class QuizQuestion:
    """`given` has, by name, the numbers that the text states.

    Options that are `places`, such as point 1 to point 4, are shown in their own order.
    """

    text: str
    diagram: Diagram
    options: tuple[Option, ...]
    solution: str
    given: Mapping[str, Any]
    places: bool

    @property
    def stated(self) -> str:
        """All that a student is told."""
        return f"{self.text} {self.diagram.alt} {self.diagram.table}"

    @property
    def right(self) -> int:
        """The place of the right option."""
        return [option.slip for option in self.options].index("")


def ask(
    text: str,
    diagram: Diagram,
    answer: Any,
    solution: str,
    slips: Iterable[Slip],
    show: Callable[[Any], str] = formula,
    **given: Any,
) -> QuizQuestion:
    """Return a question whose wrong options are the first slips that differ from one another.

    Numbers with which a slip leads to the right answer are unsuitable: they would hide the slip.
    """
    options = [Option(answer, show(answer))]
    for value, why in slips:
        text_of_slip = show(value)
        same = [each for each in options if each.value == value or each.text == text_of_slip]
        need(options[0] not in same)
        if not same:
            options.append(Option(value, text_of_slip, why))
    need(len(options) > WRONG_OPTIONS)
    places = isinstance(answer, int) and show is not formula
    return QuizQuestion(text, diagram, tuple(options[: 1 + WRONG_OPTIONS]), solution, given, places)
