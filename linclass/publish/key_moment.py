"""In a worker: perform the lines or chapters that make a GIF."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from linclass.lecture import Lecture
from linclass.narrate import Narrator, Speech
from linclass.narrated_scene import TimedLine
from linclass.publish.footage import Footage
from linclass.publish.gif import BUDGET, write_gif
from linclass.publish.reel import Reel
from linclass.render.plan import RenderedChapter, RenderedLine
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
        self.lines: list[RenderedLine] = []

    def record(self, chapters: list[str]) -> Footage:
        starts = {}
        with suppress(StopChapter):
            for name in chapters:
                self.prompter.coming = None
                starts[name] = self.reel.frames
                self.prepared.perform(name, self, self.prompter)
        return Footage(self.reel, starts, self.lines)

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
            timed["start_frame"], timed["end_frame"] = self._start, self.reel.frames
            timed["captions"] = []
            self.lines.append(timed)


def record_loop(prepared: PreparedLecture) -> tuple[Reel, list[RenderedChapter]]:
    """Return the loop's lossless frames, and its chapters, timed as they are in the loop."""
    takes = _candidates(prepared)
    best = next(takes)
    if not best.builds:
        while not best.moves and (take := next(takes, None)):
            best = take if take.reel.motion() > best.reel.motion() else best
    best.reel.close_loop()
    chapters = best.chapters()
    chapters[-1]["depends"] = prepared.depends()
    return best.reel, chapters


def _candidates(prepared: PreparedLecture) -> Iterator[Footage]:
    """Yield what was asked for and then, in case it stands still, the best of each chapter."""
    settings, keys = prepared.job.settings, prepared.kind.key_moment
    names = [chapter.name for chapter in prepared.kind.chosen(settings)]
    if settings.chapter:
        yield _Recorder(prepared, ()).record(names).spoken().trimmed()
        return
    homes = [name for name in names if any(key.startswith(f"{name}.") for key in keys)]
    if (take := _Recorder(prepared, keys).record(homes)).lines:
        yield take.spoken().trimmed()
    center = names.index(homes[0]) if homes else len(names) // 2
    for name in sorted(names, key=lambda name: abs(names.index(name) - center)):
        take = _Recorder(prepared, ()).record([name]).spoken().trimmed()
        yield take.liveliest().trimmed() if keys else take


def film_gif(prepared: PreparedLecture) -> tuple[str, list[RenderedChapter]]:
    """Return the GIF's name in the store, and its chapters."""
    reel, films = record_loop(prepared)
    settings, path = prepared.job.settings, prepared.store.scratch(".gif")
    write_gif(reel, path, math.inf if settings.chapter or settings.quality == "k" else BUDGET)
    return prepared.store.keep(path), films
