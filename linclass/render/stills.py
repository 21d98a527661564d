"""Run a lecture without drawing its motion, keeping a still of each line and its faults."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import Any

from manim import Mobject, Scene, Wait
from PIL import Image

from linclass.core.cache import Store
from linclass.draw.faults import MotionCheck, layout_faults
from linclass.draw.shape import is_seen, parts
from linclass.draw.text.typeset import showing_missing
from linclass.lecture import Lecture
from linclass.narrate import Narrator
from linclass.narrated_scene import TimedLine
from linclass.render.plan import ChapterStills, StoredStill
from linclass.render.prepared import PreparedLecture
from linclass.render.renderer import FastRenderer


@dataclass(frozen=True)
class Still:
    """A line, the picture as it ends, and what was wrong whenever the picture came to rest.

    `labels` holds, by key, those in the picture, and those of this line that no still shows.
    """

    line: TimedLine
    picture: Image.Image | None
    faults: tuple[str, ...]
    labels: dict[str, str]


class Inspector(FastRenderer):
    """A lecture's renderer and its director. `faults` are those since the last line ended."""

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

    @contextmanager
    def watching(self, narrator: Narrator) -> Iterator[None]:
        """Perform the lecture within this, to note its labels and to draw any missing character."""
        fill = narrator.label

        def label(key: str, template: str, values: Mapping[str, Any]) -> str:
            text = fill(key, template, values)
            if key.split(".")[-1] != "title":
                self._labels.setdefault((key, text), len(self.stills))
            return text

        narrator.label = label  # type: ignore[method-assign]
        with showing_missing():
            yield
        self._place_unseen_labels()

    def _place_unseen_labels(self) -> None:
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


def chapter_stills(prepared: PreparedLecture, name: str) -> ChapterStills:
    """Perform a chapter, and keep its stills in the store."""
    inspector, narrator = Inspector(draw=True), copy(prepared.narrator)
    with inspector.watching(narrator):
        lecture = prepared.perform(name, inspector, narrator, inspector)
    return ChapterStills(
        frames=lecture.frame,
        stills=[_stored(still, prepared.store) for still in inspector.stills],
        faults=list(inspector.faults),
        depends=prepared.depends(),
    )


def _stored(still: Still, store: Store) -> StoredStill:
    assert still.picture is not None
    still.picture.save(path := store.scratch(".jpg"), quality=88, subsampling=0)
    return StoredStill(
        key=still.line.key,
        start_frame=still.line.start_frame,
        text=still.line.speech.text,
        picture=store.keep(path),
        labels=still.labels,
        faults=list(still.faults),
    )
