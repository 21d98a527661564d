"""The storyboard: a still and the words for every line of a lecture, on one page."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib.resources import files
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment

from linclass.core.cache import Store
from linclass.core.code import code_digest
from linclass.core.digest import digest
from linclass.core.settings import Settings
from linclass.core.theme import load_theme
from linclass.publish.manifest import clock
from linclass.publish.outputs import check_targets, write_files
from linclass.render.job import Job
from linclass.render.lecture_ref import lecture_ref
from linclass.render.plan import ChapterStills, Plan
from linclass.render.schedule import plan_lecture, working_on
from linclass.render.workers import Report, WorkerPool, available_cores

if TYPE_CHECKING:
    from linclass.lecture import Lecture

WIDTH, HEIGHT, FPS = 960, 540, 30


@dataclass(frozen=True)
class Storyboard:
    """The page that was written, and each fault of layout with the key of its line."""

    path: Path
    faults: tuple[str, ...]


def write_storyboard(lecture: "str | type[Lecture]", settings: Settings, path: Path) -> Storyboard:
    """Write the page, which needs no other file. Chapters that have not changed are not drawn."""
    job = Job.of(lecture_ref(lecture), replace(settings, voice="none"), (WIDTH, HEIGHT, FPS))
    check_targets([path], job.inputs)
    workers = settings.jobs or available_cores()
    with working_on(job) as (store, pool):
        plan = plan_lecture(job, store, pool, workers)
        chapters = _draw(job, store, pool, workers, plan)
        write_files({path: _page(job, store, plan, chapters).encode()}, job.inputs)
    return Storyboard(path, tuple(_faults(chapters)))


def stills_task(report: Report, job: Job, store: Store, name: str) -> ChapterStills:
    from linclass.render.prepared import prepared_lecture
    from linclass.render.stills import chapter_stills

    with prepared_lecture(job, store) as prepared:
        return chapter_stills(prepared, name)


def _draw(
    job: Job, store: Store, pool: WorkerPool, workers: int, plan: Plan
) -> dict[str, ChapterStills]:
    """Return the chapters in order. Workers draw those that are not cached, the longest first."""
    code = code_digest("linclass.render.stills")
    keys = {each["name"]: digest("stills", code, each["key"]) for each in plan["chapters"]}
    chapters = {name: store.get(key) for name, key in keys.items()}
    by_length = sorted(plan["chapters"], key=lambda each: each["lines"])
    waiting = [each["name"] for each in by_length if not chapters[each["name"]]]
    while not all(chapters.values()):
        while waiting and pool.busy < workers:
            name = waiting.pop()
            pool.submit(name, store.folder, stills_task, job, store, name)
        if (event := pool.next()).tag is not None:
            drawn = chapters[event.tag] = event.value
            pool.loaded |= drawn["depends"]
            pictures = [still["picture"] for still in drawn["stills"]]
            store.put(keys[event.tag], drawn, pictures, drawn["depends"])
    return chapters


def _page(job: Job, store: Store, plan: Plan, chapters: dict[str, ChapterStills]) -> str:
    *starts, frames = accumulate((each["frames"] for each in chapters.values()), initial=0)
    template = files(__package__).joinpath("storyboard.html").read_text(encoding="utf-8")
    page = Environment(autoescape=True).from_string(template)
    return page.render(
        plan=plan,
        colors=load_theme(job.settings.theme).colors,
        chapters=list(zip(plan["chapters"], starts, chapters.values(), strict=True)),
        lines=sum(len(each["stills"]) for each in chapters.values()),
        frames=frames,
        encoded=lambda name: base64.b64encode(store.path(name).read_bytes()).decode(),
        clock=lambda frame: clock(frame / FPS),
    )


def _faults(chapters: dict[str, ChapterStills]) -> Iterator[str]:
    for name, chapter in chapters.items():
        for still in chapter["stills"]:
            yield from (f"{still['key']}: {fault}" for fault in still["faults"])
        yield from (f"{name}, after its last line: {fault}" for fault in chapter["faults"])
