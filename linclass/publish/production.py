"""Make every file of one render, in the cache."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np

from linclass.core.cache import Store
from linclass.publish import companions
from linclass.publish.manifest import Manifest, Video
from linclass.publish.webm import to_vp9
from linclass.render.encoder import Segment
from linclass.render.job import Job
from linclass.render.mux import Soundtrack, write_movie
from linclass.render.plan import Plan, RenderedChapter
from linclass.render.schedule import plan_lecture, render_chapters
from linclass.render.workers import Report, WorkerPool


def gif_task(report: Report, job: Job, store: Store) -> tuple[str, list[RenderedChapter]]:
    from linclass.publish.key_moment import film_gif
    from linclass.render.prepared import prepared_lecture

    with prepared_lecture(job, store) as prepared:
        return film_gif(prepared)


@dataclass
class Production:
    """`files` gives the published name of each file, and `made` its name in the store."""

    job: Job
    store: Store
    pool: WorkerPool
    workers: int
    files: dict[str, str]
    progress: Callable[[str, float], None]
    made: dict[str, str] = field(default_factory=dict)
    depends: dict[str, str] = field(default_factory=dict)

    def run(self) -> None:
        self.progress("Checking the lecture", 0)
        gif = "gif" in self.files
        plan = plan_lecture(self.job, self.store, self.pool, 1 if gif else self.workers)
        manifest = self._gif(plan) if gif else self._movie(plan)
        self._keep_text("json", json.dumps(manifest, ensure_ascii=False, allow_nan=False) + "\n")

    def _describe(self, plan: Plan, films: list[RenderedChapter]) -> Manifest:
        for part in (plan, *films):
            self.depends |= part["depends"]
        self.pool.loaded |= self.depends
        return companions.describe(self.job, plan, films, self.files)

    def _gif(self, plan: Plan) -> Manifest:
        self.progress("Drawing the loop", 0.2)
        self.pool.submit(None, self.store.folder, gif_task, self.job, self.store)
        self.made["gif"], films = self.pool.next().value
        return self._describe(plan, films)

    def _movie(self, plan: Plan) -> Manifest:
        kind, fps = "webm" if "webm" in self.files else "mp4", self.job.picture[2]
        sound = Soundtrack(kind, self.job.sample_rate, fps)
        films = self._film(plan, sound, 0.6 if kind == "webm" else 0.95)
        manifest, segments = self._describe(plan, films), _segments(films, self.store)
        if kind == "webm":
            segments = to_vp9(
                segments, fps, self.store, self.workers,
                lambda share: self.progress("Encoding VP9", 0.6 + 0.35 * share),
            )  # fmt: skip
        self.progress("Writing the files", 0.95)
        path = self.store.scratch(f".{kind}")
        marks = [(c["title"], c["start_frame"], c["end_frame"]) for c in manifest["chapters"]]
        write_movie(path, segments, sound, manifest["title"], marks)
        self.made[kind] = self.store.keep(path)
        self.made["png"] = _poster(plan, films)
        for suffix, text in companions.texts(manifest).items():
            self._keep_text(suffix, text)
        if "pptx" in self.files:
            self._deck(manifest)
        return manifest

    def _film(self, plan: Plan, sound: Soundtrack, share: float) -> list[RenderedChapter]:
        """Draw the chapters, and encode the sound of each while later ones are being drawn."""

        def progress(doing: str, done: float) -> None:
            self.progress(doing, share * done)

        def encode(film: RenderedChapter) -> None:
            pcm = self.store.path(film["sound"]).read_bytes() if film["sound"] else b""
            sound.add(np.frombuffer(pcm, np.int16), film["frames"])

        films, encoded = [], []
        with ThreadPoolExecutor(1) as thread:
            for film in render_chapters(
                self.job, self.store, self.pool, self.workers, plan, progress
            ):
                films.append(film)
                encoded.append(thread.submit(encode, film))
        for future in encoded:
            future.result()
        return films

    def _deck(self, manifest: Manifest) -> None:
        from linclass.publish.slides import write_deck

        self.progress("Cutting the slides", 0.97)
        stored = manifest.copy()
        stored["files"] = dict(self.made)
        path = self.store.scratch(".pptx")
        write_deck(Video(self.store.path(self.made["mp4"]), stored), path)
        self.made["pptx"] = self.store.keep(path)

    def _keep_text(self, suffix: str, text: str) -> None:
        path = self.store.scratch(f".{suffix}")
        path.write_bytes(text.encode(errors="replace"))
        self.made[suffix] = self.store.keep(path)


def _segments(films: list[RenderedChapter], store: Store) -> list[Segment]:
    shots = [store.get(key) for film in films for key in film["shots"]]
    return [Segment(store.path(name), frames) for name, frames in shots]


def _poster(plan: Plan, films: list[RenderedChapter]) -> str:
    said = (film for film in films if any(line["key"] == plan["poster"] for line in film["lines"]))
    spoken = [film for film in films if film["lines"]] or films
    return next(said, spoken[len(spoken) // 2])["still"]
