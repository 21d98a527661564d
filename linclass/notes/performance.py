"""A silent performance for paper: which lines are reached, with what values, and their pictures."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from linclass.core.settings import Settings
from linclass.core.theme import LIGHT, Theme, contrast
from linclass.lecture import Lecture, Line, TimedLine
from linclass.notes.drawing import PAPER, Drawing, draw_stage
from linclass.render.renderer import FastRenderer
from linclass.render.session import session


def whole_and_silent(settings: Settings) -> Settings:
    """Return the settings that notes are made with. They cover every chapter."""
    unused = {"voice": "none", "chapter": (), "skip": (), "burn_captions": False}
    return Settings.of(vars(settings) | unused)


class Performance:
    """Performs a lecture, and draws the `wanted` parts of the picture as each of those lines ends.

    `values` has an entry for each line that is reached, even one that the script leaves out.
    A chapter's name stands for its last line. Each question's picture is drawn unasked.
    """

    def __init__(
        self, kind: type[Lecture], settings: Settings, wanted: Iterable[tuple[str, str]]
    ) -> None:
        self.values: dict[str, dict[str, Any]] = {}
        self.drawings: dict[tuple[str, str], Drawing | None] = {}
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
        """The lecture keeps its own timeline."""

    @contextmanager
    def _line(self, line: Line) -> Iterator[None]:
        self.values[line.key] = line.values
        with self._perform_line(line):
            yield
            for key in (line.key, line.key.partition(".")[0]):
                for part in self._wanted[key] | ({"stage"} if line.asks else set()):
                    self.drawings[key, part] = draw_stage(self.lecture, part)


def _for_paper(theme: Theme) -> Theme:
    """Keep the font, and the colors too if they were chosen for a light background."""
    colors = theme.colors if contrast(theme.colors["background"], PAPER) < 2 else LIGHT.colors
    return replace(theme, colors={**colors, "background": PAPER})
