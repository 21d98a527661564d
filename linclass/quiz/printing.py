"""The printed sheet and its key. Typst is given the quiz as data, so no text is read as markup."""

from typing import Any

from linclass.core.notation import Notation
from linclass.core.theme import FONTS
from linclass.draw.text.typeset import missing_glyphs
from linclass.errors import LinclassError
from linclass.figures.documents import compile_document
from linclass.quiz.bank import Quiz
from linclass.quiz.drawing import alt_text, draw
from linclass.quiz.markup import PROSE, pieces
from linclass.quiz.question import QuizQuestion
from linclass.quiz.seed import stamp

_PAGE = """#let quiz = data
#let many = quiz.sheets.len() > 1
#let prose = prose.with(hold: it => context if measure(it).width < 5cm { box(it) } else { it })
#let letter(at) = numbering("A", at + 1)
#set document(title: quiz.title, date: none)
#set text(font: quiz.fonts, size: 10.5pt)
#set page(paper: quiz.paper, margin: (x: 2cm, y: 1.9cm))
#show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
#show heading: set block(below: 1em)
#let numbered(number, body) = block(breakable: false, above: 1.5em, grid(
  columns: (1.6em, 1fr), strong[#number.], body,
))
"""

_SHEET = """#let listing(rows) = table(
  columns: rows.first().len(), align: right + horizon, inset: (x: 0.55em, y: 0.33em),
  stroke: (x, y) => if y == 0 { (bottom: 0.5pt) },
  table.header(..rows.first().map(prose)), ..rows.slice(1).join().map(prose),
)
#let choices(options) = grid(
  columns: 2, column-gutter: 0.5em, row-gutter: 0.8em, align: horizon,
  ..options.enumerate().map(((at, option)) => ([(#letter(at))], prose(option))).join(),
)
#for (variant, sheet) in quiz.sheets.enumerate(start: 1) {
  pagebreak(weak: true, to: "odd")
  set page(footer: context align(center, text(9pt)[
    Quiz #quiz.code#if many [, variant #variant], page #counter(page).display()
  ]))
  counter(page).update(1)
  heading(quiz.title)
  [Name: #box(width: 8cm, stroke: (bottom: 0.5pt)) #h(1fr) #if many [Variant #variant]]
  par[Circle one answer to each question.]
  for (number, question) in sheet.enumerate(start: 1) {
    numbered(number, {
      par(prose(question.text))
      grid(
        columns: (1fr, auto), column-gutter: 1em,
        { if question.table != () { listing(question.table) }; choices(question.options) },
        image(bytes(question.svg), format: "svg", alt: question.alt),
      )
    })
  }
}
"""

_KEY = """#set document(keywords: quiz.stamp)
#set page(numbering: "1")
#heading[#quiz.title: answers]
For the sheets marked “Quiz #quiz.code”, which were drawn with seed #quiz.seed. Keep it to
yourself: with it, anyone can make this key.
#table(
  columns: quiz.sheets.first().len() + 1, align: center, stroke: 0.5pt,
  table.header([Variant], ..range(quiz.sheets.first().len()).map(at => [#(at + 1)])),
  ..quiz.sheets.enumerate(start: 1).map(((variant, sheet)) => (
    [#variant], ..sheet.map(question => letter(question.right)),
  )).join(),
)
#for (variant, sheet) in quiz.sheets.enumerate(start: 1) {
  if many { heading(level: 2)[Variant #variant] }
  for (number, question) in sheet.enumerate(start: 1) {
    numbered(number, {
      par[*#question.name: (#letter(question.right))* #prose(question.options.at(question.right))]
      par(prose(question.solution))
      set text(9.5pt)
      for (at, slip) in question.slips.enumerate() {
        if at != question.right {
          block(above: 0.8em)[(#letter(at)) #prose(question.options.at(at)): #prose(slip)]
        }
      }
    })
  }
}
"""


def _posed(question: QuizQuestion, notation: Notation) -> dict[str, Any]:
    return {
        "text": pieces(question.text, notation),
        "table": [[pieces(cell, notation) for cell in row] for row in question.diagram.table],
        "options": [pieces(each.text, notation) for each in question.options],
        "svg": draw(question.diagram, notation, "svg").decode(),
        "alt": alt_text(question.diagram, notation),
    }


def _solved(name: str, question: QuizQuestion, notation: Notation) -> dict[str, Any]:
    return {
        "name": name,
        "right": question.right,
        "options": [pieces(each.text, notation) for each in question.options],
        "slips": [pieces(each.slip, notation) for each in question.options],
        "solution": pieces(question.solution, notation),
    }


def _pdf(body: str, quiz: Quiz, sheets: list[list[dict[str, Any]]], paper: str) -> bytes:
    size = {"a4": "a4", "letter": "us-letter"}[paper]
    about = {"title": quiz.title, "code": quiz.code, "seed": quiz.seed, "stamp": stamp(quiz.seed)}
    data = {**about, "fonts": FONTS, "paper": size, "sheets": sheets}
    return compile_document(PROSE + _PAGE + body, data, font_folders=())


def to_pdfs(quiz: Quiz, paper: str) -> tuple[bytes, bytes]:
    """Return the sheets, each starting on a new leaf, and the key to them all."""
    if missing := missing_glyphs(quiz.title):
        raise LinclassError(
            f"No font can draw {missing} in the title.", "Install one, or change --title.", "title"
        )
    posed = [[_posed(each, quiz.notation) for each in sheet] for sheet in quiz.sheets]
    solved = [
        [_solved(*pair, quiz.notation) for pair in zip(quiz.questions, sheet, strict=True)]
        for sheet in quiz.sheets
    ]
    return _pdf(_SHEET, quiz, posed, paper), _pdf(_KEY, quiz, solved, paper)
