"""Handouts to PDF: one alone, or a course's bound together behind a page of contents."""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from pathlib import Path

from typst import TypstError

from linclass.core.settings import Settings
from linclass.core.theme import load_theme
from linclass.draw.style import themed
from linclass.draw.text.typeset import missing_glyphs, quoted
from linclass.errors import LinclassError
from linclass.figures.documents import compile_document
from linclass.lecture import Lecture
from linclass.notes.handout import Handout, make_handout
from linclass.publish.outputs import check_targets, write_files

FONT_REMEDY = "Install a font that has them, or name one as `font` in a theme file."


def write_notes(
    kind: type[Lecture], settings: Settings, path: Path, prose: Path | None = None
) -> None:
    """Write a lecture's notes. They replace only what linclass made."""
    check_targets([path], [])
    handout = make_handout(kind, settings, prose)
    if missing := undrawable(handout, settings):
        raise LinclassError(f"No font can draw {missing} in the notes.", FONT_REMEDY)
    write_files({path: single_pdf(handout)}, [])


def undrawable(handout: Handout, settings: Settings) -> str:
    """Name the characters that no font has. Typst would leave them out, and say nothing."""
    words = handout.title, handout.summary, handout.course, handout.byline, handout.body
    with themed(load_theme(settings.theme)):
        return missing_glyphs("".join(words))


def single_pdf(handout: Handout) -> bytes:
    above = [handout.course or "Lecture notes", handout.byline]
    return _pdf(handout.title, [handout], [_lecture(handout, above)])


def bound_pdf(title: str, author: str, description: str, handouts: Sequence[Handout]) -> bytes:
    cover = f"#cover({quoted(title)}, {quoted(author)}, {quoted(description)})"
    lectures = (_lecture(each, [f"Lecture {number}"]) for number, each in enumerate(handouts, 1))
    return _pdf(title, handouts, [cover, *lectures])


def _lecture(handout: Handout, above: list[str]) -> str:
    words = map(quoted, (handout.title, handout.summary, " · ".join(filter(None, above))))
    return f"#lecture({', '.join(words)}, {_array(handout.fonts)})[\n{handout.body}\n]"


def _array(texts: Iterable[str]) -> str:
    return f"({', '.join(map(quoted, texts))},)"


def _pdf(title: str, handouts: Sequence[Handout], parts: list[str]) -> bytes:
    layout = files(__package__).joinpath("layout.typ").read_text(encoding="utf-8")
    pages = f"#show: pages.with({quoted(title)}, {_array(handouts[0].fonts)})"
    folders = sorted({folder for each in handouts for folder in each.font_folders})
    try:
        return compile_document("\n".join([layout, pages, *parts]), font_folders=tuple(folders))
    except TypstError as error:
        remedy = "Check the formulas in the prose, which are in Typst, not LaTeX."
        raise LinclassError(f"Cannot typeset the notes: {error.message}.", remedy) from None
