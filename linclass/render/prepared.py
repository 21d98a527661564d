"""In a worker: a lecture loaded and prepared once, and then performed chapter by chapter."""

import gc
import json
import os
import random
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

import numpy as np

from linclass.core.cache import Store
from linclass.core.digest import digest
from linclass.core.notation import load_notation
from linclass.core.source import chapter_code
from linclass.errors import LinclassError
from linclass.learn.serial import RECORDS, plain, to_json
from linclass.lecture import Lecture
from linclass.narrate import Narrator, Script
from linclass.narrate.texts import list_texts
from linclass.narrated_scene import Chapter, Director, TimedLine
from linclass.render import opened_files
from linclass.render.job import Job, published
from linclass.render.plan import ChapterPlan, Plan
from linclass.render.renderer import FastRenderer
from linclass.render.session import session
from linclass.render.user_file import reporting

_TYPICAL_LINES = 6


class _NoDirector:
    """Directs a rehearsal, in which nothing is drawn."""

    def begin_shot(self, lecture: Lecture, fingerprint: str | None) -> None: ...

    def end_line(self, lecture: Lecture, line: TimedLine) -> None: ...


class PreparedLecture:
    """Performs each chapter on a new scene, so that it cannot matter which ran here before."""

    def __init__(self, kind: type[Lecture], job: Job, store: Store) -> None:
        self.kind, self.job, self.store = kind, job, store
        self.script = Script.load(job.settings.script, self.kind)
        notation = load_notation(job.settings.notation)
        self.narrator = Narrator(
            job.settings.voice, job.settings.rate, self.script, threads=1, notation=notation
        )
        self.lecture = self._new(None, self.narrator, FastRenderer())
        bare = dict(vars(self.lecture))
        self.lecture.prepare()
        self._prepared = {
            name: value
            for name, value in vars(self.lecture).items()
            if name in ("records", "theme") or name not in bare or bare[name] is not value
        }
        self._settled = job.is_current()

    def depends(self) -> dict[str, str]:
        """Return the digests of files, beyond the job's inputs, that the work so far rests on."""
        # What was drawn from files in mid-edit serves this render, and can never be found again.
        return opened_files.so_far() | ({} if self._settled else {os.devnull: "never"})

    def perform(
        self,
        name: str,
        director: Director,
        narrator: Narrator | None = None,
        renderer: FastRenderer | None = None,
    ) -> Lecture:
        """Play one chapter from frame 0, and return the scene as it ended."""
        lecture = self._new(director, narrator or self.narrator, renderer or FastRenderer())
        vars(lecture).update(self._prepared)
        lecture.setup()
        lecture.perform(next(each for each in self.kind.chapters() if each.name == name))
        return lecture

    def _new(
        self, director: Director | None, narrator: Narrator, renderer: FastRenderer
    ) -> Lecture:
        lecture = self.kind(self.job.settings, director=director, narrator=narrator)
        renderer.serve(lecture)
        random.seed(0)  # every worker must build the same scene
        np.random.seed(0)
        return lecture

    def plan(self) -> Plan:
        """Describe the lecture, after the last of the checks."""
        self.narrator.check()
        lecture, chosen = self.lecture, self.kind.chosen(self.job.settings)
        if self.narrator.recorded:
            with self.narrator.rehearsal():
                for each in chosen:
                    self.perform(each.name, _NoDirector())
        data = getattr(lecture, "data", None)
        return Plan(
            title=self.narrator.label("title", lecture.title, {}),
            summary=self.narrator.label("summary", lecture.summary, {}),
            language=self.narrator.language,
            settings=published(lecture.settings),
            data=None if data is None else _as_json(data),
            records={name: _as_json(record) for name, record in lecture.records.items()},
            poster=lecture.poster,
            notices=self.narrator.notices,
            chapters=list(self._plan_chapters(chosen)),
            depends=self.depends(),
        )

    def _plan_chapters(self, chosen: list[Chapter]) -> Iterator[ChapterPlan]:
        job, lines = self.job, self._count_lines()
        sources = [path.read_bytes() for path in job.ref.files]
        code = chapter_code(sources, [chapter.method for chapter in chosen])
        for chapter in chosen:
            name, (worded, wordless) = chapter.name, code[chapter.method]
            drawn_by = job.ref.name, job.ref.origin, wordless
            look = digest(job.look, drawn_by, self.script.pictures(name))
            opening = chapter == chosen[0] and (bool(job.settings.chapter), job.settings.title_card)
            yield ChapterPlan(
                name=name,
                title=self.narrator.label(f"{name}.title", chapter.title, {}),
                lines=lines[name],
                look=look,
                key=digest(name, look, worded, self.script.sound(name), job.voice, opening),
            )

    def _count_lines(self) -> dict[str, int]:
        try:
            texts = list_texts(self.kind).values()
        except LinclassError:  # such as one key for two texts, which only a script minds
            return defaultdict(lambda: _TYPICAL_LINES)
        said = (text.key for text in texts if text.kind == "line" and not text.optional)
        return Counter(key.partition(".")[0] for key in said)


def _as_json(record: Any) -> Any:
    """A lecture may also record plain values, and lists of records."""
    if isinstance(record, list | tuple):
        return [_as_json(each) for each in record]
    if type(record) in RECORDS.values():
        return to_json(record)
    return json.loads(json.dumps(plain(record)))


_latest: list[PreparedLecture] = []
_freeze_imports = cache(gc.freeze)  # once, so that no later collection walks through Manim


@contextmanager
def prepared_lecture(job: Job, store: Store) -> Iterator[PreparedLecture]:
    """Set Manim up for a job, and yield its lecture, which is kept for the job's next task."""
    _freeze_imports()
    tempfile.tempdir = str(store.folder)  # so that a killed worker leaves nothing elsewhere
    with ExitStack() as stack:
        if not job.ref.ours:
            # Cached bytecode misses an edit that is made within a second of the last one.
            sys.dont_write_bytecode = True
            opened_files.watch(job.inputs, store.entries.parent)
            stack.enter_context(reporting(job.ref.source))
        if _latest and _latest[0].store != store:
            _latest.clear()
        # Loaded outside the session, so that what a file sets in Manim's config is kept.
        kind = _latest[0].kind if _latest else job.ref.load()
        stack.enter_context(session(*job.picture))
        if not _latest:
            _latest.append(PreparedLecture(kind, job, store))
        yield _latest[0]
