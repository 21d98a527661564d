"""Run a lecture without drawing its motion, keeping a still of each line and its faults."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from manim import Mobject, Scene, Wait
from PIL import Image

from linclass.core.settings import Settings
from linclass.draw.faults import MotionCheck, layout_faults
from linclass.draw.shape import is_seen, parts
from linclass.draw.text.typeset import showing_missing
from linclass.lecture import Lecture
from linclass.narrate import Narrator
from linclass.narrated_scene import TimedLine
from linclass.render.renderer import FastRenderer
from linclass.render.session import session


@dataclass(frozen=True)
class Still:
    """A line, the picture as it ends, and what was wrong whenever the picture came to rest.

    `labels` holds, by key, those in the picture, and those of this line that no still shows.
    """

    line: TimedLine
    picture: Image.Image | None
    faults: tuple[str, ...]
    labels: dict[str, str]


class _Inspector(FastRenderer):
    def __init__(self, draw: bool) -> None:
        super().__init__()
        self.draw = draw
        self._labels: dict[tuple[str, str], int] = {}  # the line at which each was first made
        self.faults: dict[str, None] = {}
        self.stills: list[Still] = []
        self.motions = MotionCheck()
        self._checked: list[Mobject] = []

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        self.faults |= dict.fromkeys(self.motions.faults(scene.mobjects, args))
        super().play(scene, *args, **kwargs)
        standing = [each for each in scene.mobjects if each.submobjects or len(each.points)]
        if standing != self._checked or not isinstance(args[0], Wait):
            self.faults |= dict.fromkeys(layout_faults(standing))
        self._checked = standing

    def begin_shot(self, lecture: Lecture, fingerprint: str | None) -> None:
        """Every shot is passed over alike."""

    def end_line(self, lecture: Lecture, line: TimedLine) -> None:
        picture = None
        if self.draw:
            pixels = self.still(lecture)
            picture = Image.frombytes("RGB", pixels.shape[1::-1], pixels.data, "raw", "RGBX")
        shown = _texts_shown(lecture)
        labels = {
            key: text
            for key, text in self._labels
            if text in shown and key.startswith(f"{line.chapter}.")
        }
        self.stills.append(Still(line, picture, tuple(self.faults), labels))
        self.faults = {}

    def note_labels_of(self, narrator: Narrator) -> None:
        """Keep each label that the lecture asks for from now on. Titles are not labels."""
        fill = narrator.label

        def label(key: str, template: str, values: Mapping[str, Any]) -> str:
            text = fill(key, template, values)
            if key.split(".")[-1] != "title":
                self._labels.setdefault((key, text), len(self.stills))
            return text

        narrator.label = label  # type: ignore[method-assign]

    def place_unseen_labels(self) -> None:
        """Give a label that came and went within a line, or is part of a formula, to its line."""
        seen = {key for still in self.stills for key in still.labels}
        for (key, text), index in self._labels.items():
            own = [
                still
                for still in self.stills[: index + 1]
                if key.startswith(f"{still.line.chapter}.")
            ]
            if own and key not in seen:
                own[-1].labels[key] = text


def _texts_shown(scene: Scene) -> set[str]:
    seen = (part for part in parts(*scene.mobjects) if is_seen(part))
    return {vars(part)["lettering"].content for part in seen if "lettering" in vars(part)}


def take_stills(
    kind: type[Lecture], settings: Settings, size: tuple[int, int] | None = (960, 540)
) -> tuple[Lecture, list[Still]]:
    """Perform a lecture silently. With no `size`, only the words and the faults are kept."""
    with session(*(size or (32, 18)), fps=30):
        inspector = _Inspector(draw=size is not None)
        silent = Settings.of({**vars(settings), "voice": "none"})
        lecture = kind(silent, director=inspector, renderer=inspector)
        inspector.note_labels_of(lecture.narrator)
        with showing_missing():
            lecture.construct()
    inspector.place_unseen_labels()
    return lecture, inspector.stills
