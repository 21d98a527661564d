"""A silent performance for paper: which lines are reached, with what values, and their pictures."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from linclass.core.settings import Settings
from linclass.core.theme import LIGHT, Theme, contrast
from linclass.lecture import Lecture
from linclass.narrated_scene import SpokenLine, TimedLine
from linclass.notes.drawing import PAPER, StageDrawing, draw_stage
from linclass.render.renderer import FastRenderer
from linclass.render.session import session


def whole_and_silent(settings: Settings) -> Settings:
    """Return the settings that notes are made with. They cover every chapter."""
    unused = {"voice": "none", "chapter": (), "skip": (), "burn_captions": False}
    return Settings.of(vars(settings) | unused)


@dataclass(frozen=True)
class ReachedLine:
    """The values that a line was given, and some parts of the picture as it ended."""

    values: dict[str, Any] = field(default_factory=dict)
    drawings: dict[str, StageDrawing | None] = field(default_factory=dict)


class Performance:
    """Performs a lecture, and draws the `wanted` parts of those lines, and each question's stage.

    `reached` has each line's first moment, even if the script leaves it out, and each chapter's
    last. `said` has the lines that are spoken, in order.
    """

    def __init__(
        self, kind: type[Lecture], settings: Settings, wanted: Iterable[tuple[str, str]]
    ) -> None:
        self.reached: dict[str, ReachedLine] = {}
        self.said: list[tuple[TimedLine, ReachedLine]] = []
        self._wanted = defaultdict(set)
        for key, part in wanted:
            self._wanted[key].add(part)
        with session(32, 18, fps=30):
            self.lecture = kind(whole_and_silent(settings), director=self, renderer=FastRenderer())
            self.lecture.theme = _for_paper(self.lecture.theme)
            self._perform_line = self.lecture._line
            self.lecture._line = self._line  # type: ignore[method-assign]
            self.lecture.construct()

    def begin_shot(self, lecture: Lecture, fingerprint: str | None) -> None:
        """Every shot is passed over alike."""

    def end_line(self, lecture: Lecture, line: TimedLine) -> None:
        self.said.append((line, self._moment))

    @contextmanager
    def _line(self, line: SpokenLine) -> Iterator[None]:
        chapter = line.key.partition(".")[0]
        with self._perform_line(line):
            yield
            parts = self._wanted[line.key] | self._wanted[chapter]
            parts |= {"stage"} if line.asks else set()
            drawings = {part: draw_stage(self.lecture, part) for part in parts}
            self._moment = self.reached[chapter] = ReachedLine(line.values, drawings)
            self.reached.setdefault(line.key, self._moment)


def _for_paper(theme: Theme) -> Theme:
    """Keep the font, and the colors too if they were chosen for a light background."""
    colors = theme.colors if contrast(theme.colors["background"], PAPER) < 2 else LIGHT.colors
    return replace(theme, colors={**colors, "background": PAPER})
