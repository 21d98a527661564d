"""A course's notes, each lecture's and the bound set. What is cached needs no Manim."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from linclass.core import cache
from linclass.core.code import code_digest
from linclass.core.digest import digest, file_digest
from linclass.errors import warn
from linclass.notes.prose import lesson_prose
from linclass.publish.course import Course, CourseEntry
from linclass.render.job import Job
from linclass.render.lecture_ref import lecture_ref

if TYPE_CHECKING:
    from linclass.notes.handout import Handout

BOUND = "notes.pdf"
_CACHE = cache.Cache("notes", 256 << 20, grace=3600)
_HANDOUTS = cache.Cache("handouts", 256 << 20)  # apart, as they are made under a PDF's lock


def lecture_notes(course: Course, entry: CourseEntry) -> Path:
    """Return a lecture's PDF, in the cache."""

    def make() -> bytes:
        from linclass.notes.document import FONT_REMEDY, single_pdf, undrawable

        handout = _handout(course, entry)
        if missing := undrawable(handout, entry.settings):  # the site's pages can still show them
            warn([f"The notes of {entry.name} lack {missing}, which no font has. {FONT_REMEDY}"])
        return single_pdf(handout)

    return _pdf(digest("single", _version(course, entry)), make)


def bound_notes(course: Course, entries: Sequence[CourseEntry]) -> Path:
    """Return the PDF that holds the notes of all these lectures, in the cache."""
    cover = course.title, course.author, course.description

    def make() -> bytes:
        from linclass.notes.document import bound_pdf

        return bound_pdf(*cover, [_handout(course, entry) for entry in entries])

    return _pdf(digest(cover, [_version(course, entry) for entry in entries]), make)


def _pdf(key: str, make: Callable[[], bytes]) -> Path:
    kept = _CACHE.entry(key, lambda: cache.Entry(None, [_CACHE.keep(make(), ".pdf")]))
    return _CACHE.folder / kept.files[0]


def _handout(course: Course, entry: CourseEntry) -> "Handout":
    from linclass.notes.handout import Handout, make_handout

    def make() -> dict[str, object]:
        return asdict(make_handout(lecture_ref(entry.lecture).load(), entry.settings))

    own = Handout(**_HANDOUTS.value(_inputs(entry), make))
    return replace(
        own,
        title=entry.title or own.title,
        summary=entry.summary or own.summary,
        course=own.course or course.title,
        byline=own.byline or course.author,
    )


def _version(course: Course, entry: CourseEntry) -> str:
    return digest(_inputs(entry), entry.title, entry.summary, course.title, course.author)


def _inputs(entry: CourseEntry) -> str:
    """Identify all that decides a lecture's notes: a silent video's inputs, and their own."""
    silent = Job.of(lecture_ref(entry.lecture), replace(entry.settings, voice="none"), (0, 0, 0))
    prose = lesson_prose(entry.lecture)
    written = file_digest(prose) if prose.exists() else None
    return digest(silent.whole, written, code_digest("linclass.notes.document"))
