"""The site's HTML, made from templates. Everything that users wrote is escaped."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from linclass.core.datasets import citation
from linclass.publish.course import Course
from linclass.publish.manifest import (
    CaptionEntry,
    ChapterEntry,
    LineEntry,
    Manifest,
    QuestionEntry,
    TermEntry,
    TimeSpan,
    clock,
)
from linclass.publish.site import exports
from linclass.publish.site.passages import glossary, passages

COURSE_PAGES = ("index.html", "search.html", "glossary.html")
PLACEHOLDER_ADDRESS = "https://YOUR-SITE/"
DOWNLOADS = {
    "mp4": "Video",
    "notes.pdf": "Lecture notes",
    "gif": "Key moment, as a loop",
    "pptx": "Slides",
    "txt": "Transcript",
    "vtt": "Captions",
    "srt": "Captions, for video editors",
    "csv": "Data",
    "json": "Record of the run",
}

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters["clock"] = clock
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}


@dataclass(frozen=True)
class LecturePage:
    """All that the site shows of one finished lecture. It survives a trip through JSON."""

    name: str
    title: str
    summary: str
    width: int
    height: int
    fps: int
    seconds: float
    burned: bool
    chapters: list[ChapterEntry]
    lines: list[LineEntry]
    sizes: dict[str, int]  # of its files in bytes, by suffix
    credit: str = ""  # for the data
    explorer: dict[str, str] | None = None  # the link to its points in an explorer
    terms: list[TermEntry] = field(default_factory=list)
    questions: list[QuestionEntry] = field(default_factory=list)
    backdrop: str = "#000"  # the video's background, which the captions' strip continues
    lettering: str = "#fff"

    @classmethod
    def of(cls, name: str, manifest: Manifest, media: Mapping[str, Path], **changes: Any) -> Self:
        shared: Any = {key: value for key, value in manifest.items() if key in cls.__annotations__}
        sizes = {suffix: path.stat().st_size for suffix, path in media.items()}
        credit = citation((manifest["data"] or {}).get("credit", ""))
        return cls(name=name, sizes=sizes, credit=credit, **shared | changes)

    @property
    def captions(self) -> list[CaptionEntry]:
        return [caption for line in self.lines for caption in line["captions"]]

    @property
    def has_notes(self) -> bool:
        return "notes.pdf" in self.sizes

    def link(self, suffix: str) -> str:
        return quote(f"{self.name}.{suffix}")

    def time_of(self, span: TimeSpan) -> str:
        """Return a time inside the span's first frame, which rounding cannot push out of it."""
        return f"{(span['start_frame'] + 0.25) / self.fps:.4f}"


def assets() -> dict[str, str]:
    """Return the styles and scripts, by their place in the site."""
    folder = files(__package__) / "assets"
    return {f"assets/{each.name}": each.read_text(encoding="utf-8") for each in folder.iterdir()}


def fill(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)


def course_pages(
    course: Course, pages: Sequence[LecturePage], explorers: Sequence[Any], only: str | None = None
) -> dict[str, str]:
    """Return the course's pages and each lecture's, or `only` one's, by their place in the site."""
    numbers = {entry.name: number for number, entry in enumerate(course.entries, 1)}
    site = course.url or PLACEHOLDER_ADDRESS
    made = {}
    for at, page in enumerate(pages):
        if only not in (None, page.name):
            continue
        values = {"course": course, "page": page, "root": "../"}
        made[f"{page.name}/embed.html"] = fill("embed.html", **values)
        made[f"{page.name}/index.html"] = fill(
            "lecture.html",
            **values,
            numbers=numbers,
            previous=pages[at - 1] if at else None,
            next=pages[at + 1] if at + 1 < len(pages) else None,
            downloads=DOWNLOADS,
            site=site,
            embed=exports.embed_snippet(f"{site}{quote(page.name)}/embed.html", page.title),
            youtube=exports.youtube_chapters(page.chapters),
        )
    part_of = {entry.name: entry.part for entry in course.entries}
    parts = [(part, list(run)) for part, run in groupby(pages, lambda page: part_of[page.name])]
    shared = {"course": course, "root": ""}
    made["index.html"] = fill(
        "index.html", **shared, pages=pages, parts=parts, numbers=numbers, explorers=explorers
    )
    lectures = [{"title": page.title, "passages": list(passages(page))} for page in pages]
    made["search.html"] = fill("search.html", **shared, lectures=lectures)
    made["glossary.html"] = fill("glossary.html", **shared, terms=glossary(pages))
    return made
