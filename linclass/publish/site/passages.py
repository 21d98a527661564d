"""What a student can look up, each with a link to its moment: for the search and the glossary."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypedDict
from urllib.parse import quote

from linclass.publish.manifest import TimeSpan

if TYPE_CHECKING:
    from linclass.publish.site.pages import LecturePage


class SearchPassage(TypedDict):
    link: str  # from the top of the site
    time: float
    kind: str  # "Lecture", "Chapter" or "Term", or "" for any other line
    name: str
    text: str
    spoken: str  # so that "alpha" finds α


class Definition(SearchPassage):
    lecture: str


def passages(page: "LecturePage") -> Iterator[SearchPassage]:
    """Yield the lecture itself, and then its chapters and lines in order."""

    def passage(
        span: TimeSpan, kind: str, name: str, text: str = "", spoken: str = ""
    ) -> SearchPassage:
        link = f"{quote(page.name)}/index.html#t={page.time_of(span)}"
        return SearchPassage(
            link=link, time=span["start"], kind=kind, name=name, text=text, spoken=spoken
        )

    yield passage(page.chapters[0], "Lecture", page.title, page.summary)
    for chapter in page.chapters:
        yield passage(chapter, "Chapter", chapter["title"])
        for line in (line for line in page.lines if line["chapter"] == chapter["name"]):
            terms = [
                term["term"]
                for term in page.terms
                if term["line"] == line["key"] and line["start"] <= term["time"] <= line["end"]
            ]
            for term in terms or [""]:
                yield passage(line, "Term" if term else "", term, line["text"], line["spoken"])


def glossary(pages: Sequence["LecturePage"]) -> list[list[Definition]]:
    """Return each term's different definitions, with the terms in alphabetical order."""
    terms: dict[str, dict[str, Definition]] = {}
    for page in pages:
        for each in passages(page):
            if each["kind"] == "Term":
                key = unicodedata.normalize("NFKD", each["name"]).casefold()
                definitions = terms.setdefault(key, {})
                definitions.setdefault(each["text"], Definition(**each, lecture=page.title))
    return [list(terms[key].values()) for key in sorted(terms)]
