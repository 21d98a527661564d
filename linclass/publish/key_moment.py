"""In a worker: perform the lines or chapters that make a GIF."""

import math
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from typing import Any

from linclass.lecture import Lecture, TimedLine
from linclass.narrate import Narrator, Speech
from linclass.publish.gif import BUDGET, Reel, write_gif
from linclass.render.plan import Line, RenderedChapter
from linclass.render.prepared import PreparedLecture
from linclass.render.shots import StopChapter, plain_line, renderer_of


class _Prompter(Narrator):
    """Remembers the line that is about to begin."""

    coming: str | None = None

    def speak(self, key: str, template: str, values: Mapping[str, Any]) -> Speech:
        self.coming = key
        return super().speak(key, template, values)


class _Recorder:
    """Directs a performance onto a reel: all of it, or the first run of lines with these keys."""

    def __init__(self, prepared: PreparedLecture, keys: tuple[str, ...]) -> None:
        settings = prepared.job.settings
        self.prepared, self.keys = prepared, keys
        self.prompter = _Prompter("none", settings.rate, prepared.script)
        self.reel = Reel(*prepared.job.picture, cut_holds=not settings.burn_captions)
        self.films: list[RenderedChapter] = []
        self._kept = self.reel

    def record(self, chapters: list[str]) -> None:
        with suppress(StopChapter):
            for name in chapters:
                self.prompter.coming = None
                self._lines: list[Line] = []
                self._opened = self.reel.frames
                self.films.append(
                    RenderedChapter(
                        name=name,
                        frames=0,
                        lines=self._lines,
                        shots=[],
                        sound=None,
                        still="",
                        depends={},
                    )
                )
                self.prepared.perform(name, self, self.prompter)
                self.films[-1]["frames"] = self.reel.frames - self._opened
        if self.keys:
            self.reel = self._kept
            self.films = [film for film in self.films if film["lines"]]

    def begin_shot(self, lecture: Lecture, fingerprint: str | None) -> None:
        key = self.prompter.coming
        if self.keys and self.reel.frames and key and key not in self.keys:
            raise StopChapter
        if not self.keys or self.reel.frames or key in self.keys:
            renderer_of(lecture).sink = self.reel
            self._start = self.reel.frames

    def end_line(self, lecture: Lecture, line: TimedLine) -> None:
        if self.reel.frames:
            timed = plain_line(line)
            timed["start_frame"] = self._start - self._opened
            timed["end_frame"] = self.reel.frames - self._opened
            timed["captions"] = []
            self._lines.append(timed)
            self._kept = copy(self.reel)
            self._kept.pictures = list(self.reel.pictures)


def record_loop(prepared: PreparedLecture) -> tuple[Reel, list[RenderedChapter]]:
    """Return the loop's lossless frames, and its chapters, timed as they are in the loop."""
    settings, keys = prepared.job.settings, prepared.kind.key_moment
    names = [chapter.name for chapter in prepared.kind.chosen(settings)]
    recorder = _Recorder(prepared, () if settings.chapter else keys)
    homes = {key.partition(".")[0] for key in keys}
    recorder.record([name for name in names if settings.chapter or name in homes])
    if not recorder.reel.frames:
        recorder = _Recorder(prepared, ())
        recorder.record([names[len(names) // 2]])
    reel, films = recorder.reel, recorder.films
    reel.close_loop()
    films[-1]["frames"] = reel.frames - sum(film["frames"] for film in films[:-1])
    films[-1]["depends"] = prepared.depends()
    return reel, films


def film_gif(prepared: PreparedLecture) -> tuple[str, list[RenderedChapter]]:
    """Return the GIF's name in the store, and its chapters."""
    reel, films = record_loop(prepared)
    settings, path = prepared.job.settings, prepared.store.scratch(".gif")
    write_gif(reel, path, math.inf if settings.chapter or settings.quality == "k" else BUDGET)
    return prepared.store.keep(path), films
