"""Run a lecture without drawing its motion, keeping a still of each line and its faults."""

from dataclasses import dataclass
from typing import Any

from manim import Camera, Scene
from PIL import Image

from linclass.core.settings import Settings
from linclass.draw.faults import layout_faults
from linclass.draw.text.typeset import showing_missing
from linclass.errors import warn
from linclass.lecture import Lecture, TimedLine
from linclass.render.renderer import FastRenderer
from linclass.render.session import session


@dataclass(frozen=True)
class Still:
    """A line, the picture as it ends, and what was wrong whenever the picture came to rest."""

    line: TimedLine
    picture: Image.Image | None
    faults: tuple[str, ...]


class _Inspector(FastRenderer):
    def __init__(self, draw: bool) -> None:
        super().__init__()
        self.draw = draw
        self.faults: dict[str, None] = {}
        self.stills: list[Still] = []

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        super().play(scene, *args, **kwargs)
        self.faults |= dict.fromkeys(layout_faults(scene.mobjects))

    def begin_shot(self, lecture: Lecture, fingerprint: str | None) -> None:
        """Every shot is passed over alike."""

    def end_line(self, lecture: Lecture, line: TimedLine) -> None:
        picture = None
        if self.draw:
            camera = Camera(background_color=lecture.theme.colors["background"])
            camera.capture_mobjects(lecture.mobjects)
            picture = camera.get_image().convert("RGB")
        self.stills.append(Still(line, picture, tuple(self.faults)))
        self.faults = {}


def take_stills(
    kind: type[Lecture], settings: Settings, size: tuple[int, int] | None = (960, 540)
) -> tuple[Lecture, list[Still]]:
    """Perform a lecture silently. With no `size`, only the words and the faults are kept."""
    with session(*(size or (32, 18)), fps=30):
        inspector = _Inspector(draw=size is not None)
        silent = Settings.of({**vars(settings), "voice": "none"})
        lecture = kind(silent, director=inspector, renderer=inspector)
        with showing_missing():
            lecture.construct()
    warn(lecture.narrator.notices)
    return lecture, inspector.stills
