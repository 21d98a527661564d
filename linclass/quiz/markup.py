"""A question's texts in the course's notation: as Typst's input, or as HTML with MathML."""

import html
import io
import re
from functools import cache
from typing import NamedTuple

from PIL import Image

from linclass.core.notation import Notation
from linclass.draw.text.symbols import rewrite
from linclass.figures.documents import compile_document
from linclass.quiz.diagrams import Table
from linclass.quiz.drawing import alt_text, draw
from linclass.quiz.question import QuizQuestion

PROSE = """#let prose(pieces, hold: it => it) = for (at, piece) in pieces.enumerate() {
  if calc.even(at) { piece } else { hold(eval("$" + piece + "$", scope: (ink: ink))) }
}
"""
"""A Typst function that sets the `pieces` of a text. Its prose is never read as markup."""
_MATH = '<math xmlns="http://www.w3.org/1998/Math/MathML" displaystyle="true">'
_LONGEST = 50  # characters of a formula that is left whole: a browser cannot wrap one


def pieces(text: str, notation: Notation) -> list[str]:
    """Split a text into prose and Typst mathematics, by turns."""
    parts = enumerate(text.split("$"))
    return [rewrite((part,), notation)[0] if at % 2 else part for at, part in parts]


@cache
def _mathml(source: str) -> str:
    page = compile_document(PROSE + "#prose(data)", ["", source], format="html")
    (found,) = re.findall(r"<math>.*</math>", page.decode(), re.DOTALL)
    return found.replace("<math>", _MATH)


def to_html(text: str, notation: Notation) -> str:
    broken = (
        part.replace(" = ", " =$ $") if at % 2 and len(part) > _LONGEST else part
        for at, part in enumerate(text.split("$"))
    )
    parts = enumerate(pieces("$".join(broken), notation))
    return "".join(_mathml(part) if at % 2 else html.escape(part) for at, part in parts)


def _paragraph(text: str, notation: Notation) -> str:
    return f"<p>{to_html(text, notation)}</p>"


def _table(table: Table, notation: Notation) -> str:
    if not table:
        return ""
    style = 'style="padding: 0.1em 0.8em; text-align: right"'
    head = "".join(f'<th scope="col" {style}>{to_html(c, notation)}</th>' for c in table[0])
    rows = ("".join(f"<td {style}>{to_html(c, notation)}</td>" for c in row) for row in table[1:])
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


class WebQuestion(NamedTuple):
    """A question in HTML. Each option has its text and its feedback."""

    text: str
    picture: bytes
    options: list[tuple[str, str]]
    solution: str


def for_web(question: QuizQuestion, notation: Notation, address: str) -> WebQuestion:
    """Return a question in HTML, whose picture is to be found at an address."""
    picture = draw(question.diagram, notation, "png")
    alt = html.escape(alt_text(question.diagram, notation))
    width = Image.open(io.BytesIO(picture)).width // 2
    image = f'<img src="{address}" alt="{alt}" width="{width}" style="max-width: 100%">'
    table = _table(question.diagram.table, notation)
    options = [
        (_paragraph(each.text, notation), _paragraph(each.slip or "Right.", notation))
        for each in question.options
    ]
    text = f"{_paragraph(question.text, notation)}{table}<p>{image}</p>"
    return WebQuestion(text, picture, options, _paragraph(question.solution, notation))
