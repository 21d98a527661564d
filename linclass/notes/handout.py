"""One lecture's notes as Typst: its prose and figures, then its terms, questions and answers."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from linclass.core import prose as symbols
from linclass.core.notation import plain as unstyled
from linclass.core.settings import Settings
from linclass.core.theme import FONTS
from linclass.draw.text.typeset import quoted
from linclass.errors import LinclassError, refuse, suggest, warn
from linclass.lecture import Lecture
from linclass.narrate.numerals import is_english
from linclass.narrate.template import TemplateError
from linclass.narrate.texts import list_texts
from linclass.narrated_scene import TimedLine
from linclass.notes.drawing import StageDrawing
from linclass.notes.example import about_data, small_print
from linclass.notes.markup import attribute, plain, typeset
from linclass.notes.performance import Performance, ReachedLine
from linclass.notes.prose import Block, find_prose, prose_path, read_prose


@dataclass(frozen=True)
class Handout:
    """`body` calls the functions of layout.typ. All of it survives a trip through JSON."""

    title: str
    summary: str
    body: str
    fonts: list[str]
    font_folders: list[str]
    course: str
    byline: str


def make_handout(kind: type[Lecture], settings: Settings, prose: Path | None = None) -> Handout:
    """Perform a lecture, and fill its own prose or the file given. With neither, outline it."""
    path = prose or find_prose(kind)
    blocks = read_prose(path) if path else []
    refuse(f"{path}: {fault}" for fault in _unknown_lines(kind, blocks))
    wanted = [
        (key, block.part or "stage")
        for block in blocks
        if block.kind == "figure" or block.part
        for key in block.key.split("|")
    ]
    outline = [(each.name, "stage") for each in kind.chapters()]
    writer = _HandoutWriter(Performance(kind, settings, wanted if path else outline), blocks, path)
    narrator, theme = writer.lecture.narrator, writer.lecture.theme
    if not path:
        warn([
            f"{kind.__name__} has no prose, so its notes hold only a figure for each chapter, the "
            f"terms and the questions. Write the prose in {prose_path(kind)}."
        ])  # fmt: skip
    elif not prose and not is_english(narrator.language) and path.name == "notes.md":
        warn([f"The notes' prose is in English. Translate {path}, and give it as --prose."])
    review = "\n".join([*writer.terms(), *writer.questions()])
    body = [*(writer.prose() if path else writer.outline()), f"#review[{review}]"]
    if (data := vars(writer.lecture).get("data")) and (remarks := " ".join(small_print(data))):
        body.insert(0, f"#small-print[{plain(remarks)}]")
    return Handout(
        narrator.label("title", kind.title, {}),
        narrator.label("summary", kind.summary, {}),
        "\n\n".join(body),
        [theme.font, *FONTS],
        list(theme.font_folders),
        theme.course,
        theme.byline,
    )


def _unknown_lines(kind: type[Lecture], blocks: list[Block]) -> Iterator[str]:
    if named := [key for block in blocks for key in block.keys]:
        lines = [key for key, text in list_texts(kind).items() if text.kind == "line"]
        known = {*lines, *(each.name for each in kind.chapters())}
        yield from (f"there is no line '{k}'. {suggest(k, lines)}" for k in named if k not in known)


class _HandoutWriter:
    def __init__(self, performance: Performance, blocks: list[Block], path: Path | None) -> None:
        self.lecture, self.blocks, self.path = performance.lecture, blocks, path
        self.reached, self.said = performance.reached, performance.said

    def prose(self) -> Iterator[str]:
        for block in self.blocks:
            if block.kind == "figure":
                moment = self._moment(block.key) or ReachedLine()
                if drawing := moment.drawings.get(block.part or "stage"):
                    yield _picture("illustration", drawing, self._text(block, moment.values))
            elif block.kind == "table":
                yield self._table(block)
            elif block.kind in ("heading", "paragraph") and (text := self._text(block, {})):
                yield f"#heading(depth: 1)[{text}]" if block.kind == "heading" else text

    def _table(self, block: Block) -> str:
        """The first line has the columns' heads, and the second is filled for each row."""
        with self._explaining(block.key):
            lines = [line for each in block.passages for line in each.template.splitlines()]
            if len(lines) != 2:
                raise TemplateError("a table needs a line of heads and a line of cells")
            heads, cells = (line.split(" | ") for line in lines)
            rows: list[tuple[list[str], Mapping[str, Any]]] = [(heads, {})]
            rows += ((cells, row) for row in attribute(self.lecture, block.key))
            filled = (typeset(cell, values, self.lecture) for row, values in rows for cell in row)
            return f"#rows({len(heads)}, {''.join(f'[{cell}],' for cell in filled)})"

    def outline(self) -> Iterator[str]:
        for each in self.lecture.chapters():
            if drawing := self.reached.get(each.name, ReachedLine()).drawings.get("stage"):
                title = self.lecture.narrator.label(f"{each.name}.title", each.title, {})
                yield _picture("illustration", drawing, plain(title))

    def terms(self) -> Iterator[str]:
        """A term for which the prose has no entry is explained by the line that defines it."""
        entries = {
            _term_key(symbols.in_notation(block.key, self.lecture.notation)): self._text(block, {})
            for block in self.blocks
            if block.kind == "term"
        }
        rows: dict[str, str] = {}
        for line in self.lecture.timeline:
            for term, _ in line.terms:
                meaning = entries.get(_term_key(term)) or plain(line.speech.text)
                rows.setdefault(_term_key(term), f"([{plain(term)}], [{meaning}]),")
        if rows:
            yield f"#glossary({''.join(rows.values())})"

    def questions(self) -> Iterator[str]:
        own = [each for each in self.said if each[0].key in self.reached]  # not added by a script
        pairs = [(asked, answer) for asked, answer in pairwise(own) if answer[0].answers]
        if not pairs:
            return
        yield "#closing[Questions]"
        for (line, moment), _ in pairs:
            text, block = self._spoken("question", line, moment)
            drawing = moment.drawings.get(block.part if block else "stage")
            yield _picture("question", drawing, text) if drawing else f"#question(none)[{text}]"
        answers = (f"[{self._spoken('answer', *answer)[0]}]," for _, answer in pairs)
        yield f"#answers({''.join(answers)})"

    def _spoken(self, kind: str, line: TimedLine, moment: ReachedLine) -> tuple[str, Block | None]:
        """Return a line's words for paper, and their block. The words of a script come first."""
        own = (b for b in self.blocks if b.kind == kind and line.key in b.key.split("|"))
        block = None if line.key in self.lecture.narrator.script.lines else next(own, None)
        return (block and self._text(block, moment.values)) or plain(line.speech.text), block

    def _moment(self, keys: str) -> ReachedLine | None:
        return next((self.reached[key] for key in keys.split("|") if key in self.reached), None)

    def _text(self, block: Block, given: Mapping[str, Any]) -> str:
        """Return the passages that are true of this performance, with their lines' values."""
        texts = []
        for passage in block.passages:
            moments = {each: self._moment(each.lstrip("!")) for each in passage.conditions}
            if any(bool(moment) == each.startswith("!") for each, moment in moments.items()):
                continue
            values = dict(given)
            for moment in filter(None, moments.values()):
                values |= moment.values
            if "{about_data}" in passage.template:
                values["about_data"] = about_data(self.lecture.data)
            with self._explaining(passage.template):
                texts.append(typeset(passage.template, values, self.lecture))
        return " ".join(texts)

    @contextmanager
    def _explaining(self, words: str) -> Iterator[None]:
        try:
            yield
        except (TemplateError, LinclassError) as error:
            start = " ".join(words.split()[:8])
            raise LinclassError(f"{self.path}, at “{start}”: {error}") from None


def _picture(function: str, drawing: StageDrawing, words: str) -> str:
    picture = f"(svg: {quoted(drawing.svg())}, narrow: {str(drawing.narrow).lower()})"
    return f"#{function}({picture})[{words}]"


def _term_key(term: str) -> str:
    return unstyled(term).casefold().replace("’", "'").removeprefix("the ")
