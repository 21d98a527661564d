"""A file of prose, read into blocks. docs/notes.md describes the format."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from linclass.core.digest import PACKAGE
from linclass.core.textfile import read_text

_KEYS = r"[\w.|!-]+"
_HEAD = re.compile(
    rf"""(?P<heading>\#+)\ +
    | (?P<kind>figure|table|question|answer)\ (?P<key>{_KEYS})(?:\ (?P<part>stage|plot|panel))?:
    | term\ (?P<term>[^:\n]+):""",
    re.VERBOSE,
)
_NEXT_BLOCK = re.compile(
    rf"\n\s*\n|\n(?=\#+ |(?:figure|table|question|answer) {_KEYS}[ a-z]*:|term .+:)"
)
_CONDITION = re.compile(rf"^@((?:{_KEYS} *)*):", re.MULTILINE)


@dataclass(frozen=True)
class Passage:
    """A template, and the lines that the lecture must reach for it to be true.

    Each of `conditions` is a key, some keys joined by |, or ! and a key that must not be reached.
    """

    conditions: tuple[str, ...]
    template: str


@dataclass(frozen=True)
class Block:
    """A "heading", "paragraph", "figure", "table", "term", "question" or "answer".

    `key` is a term itself, the attribute with a table's rows, or else names a line. `part` is what
    to draw of that line's picture.
    """

    kind: str
    passages: tuple[Passage, ...]
    key: str = ""
    part: str = ""

    @property
    def keys(self) -> list[str]:
        """Every line that the block names."""
        named = [each for passage in self.passages for each in passage.conditions]
        named += [] if self.kind in ("term", "table") else [self.key]
        return re.findall(r"[\w.-]+", " ".join(named))


def read_prose(path: Path) -> list[Block]:
    pieces = _NEXT_BLOCK.split(read_text(path).strip())
    return [_block(piece.strip()) for piece in pieces if piece.strip()]


def _block(text: str) -> Block:
    if not (head := _HEAD.match(text)):
        return Block("paragraph", tuple(_passages(text)))
    kind = head["kind"] or ("heading" if head["heading"] else "term")
    passages = tuple(_passages(text[head.end() :].strip()))
    return Block(kind, passages, head["key"] or head["term"] or "", head["part"] or "")


def _passages(text: str) -> Iterator[Passage]:
    pieces = ["", *_CONDITION.split(text)]
    for conditions, template in zip(pieces[::2], pieces[1::2], strict=True):
        if template.strip():
            yield Passage(tuple(conditions.split()), template.strip())


def find_prose(lecture: type) -> Path | None:
    """Return the prose of a lecture or, failing that, of one that it is built on."""
    return next((path for path in map(prose_path, lecture.__mro__) if path.is_file()), None)


def prose_path(lecture: type) -> Path:
    """Return where a class keeps its prose: in its lesson, or beside the user's file."""
    package, _, name = lecture.__module__.rpartition(".")
    if package == "linclass.scenes":
        return lesson_prose(name)
    file = getattr(inspect.getmodule(lecture), "__file__", None)
    return Path(file or "").parent / f"{lecture.__name__}.notes.md"


def lesson_prose(name: str) -> Path:
    return PACKAGE / "lessons" / name.replace("-", "_") / "notes.md"
