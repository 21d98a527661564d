"""From a lecture to its finished files."""

import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from linclass.core.code import code_digest
from linclass.core.digest import digest
from linclass.core.settings import Settings
from linclass.errors import LinclassError
from linclass.learn.loading import takes_many, with_data
from linclass.publish.gif import gif_picture
from linclass.publish.manifest import Video, manifest_name
from linclass.publish.outputs import check_targets, install
from linclass.publish.production import Production
from linclass.render.job import Job
from linclass.render.lecture_ref import lecture_ref
from linclass.render.schedule import plan_lecture, working_on
from linclass.render.workers import available_cores

if TYPE_CHECKING:
    from linclass.lecture import Lecture

Progress = Callable[[str, float], None]
"""Hears what is being done, and the share of the render that is finished."""

_COMPANIONS = ("vtt", "srt", "txt", "png")
_SUFFIXES = {
    "mp4": ("mp4", *_COMPANIONS),
    "webm": ("webm", *_COMPANIONS),
    "pptx": ("pptx", "mp4", *_COMPANIONS),
    "gif": ("gif",),
}


def make_video(
    lecture: "str | type[Lecture]",
    out: str | Path = "renders",
    *,
    name: str | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> Video:
    """Render a lecture into the folder `out`. The settings are those of the command line.

    `data` may also be a `Dataset`, a data frame, a table of rows, or a pair `(X, y)`.
    """
    data = settings.pop("data", None)
    X, y = data if isinstance(data, tuple) and len(data) == 2 else (data, None)
    regression = lecture == "svr" or "epsilon" in getattr(lecture, "defaults", ())
    chosen = with_data(Settings.of(settings), X, y, regression, takes_many(lecture))
    return render_lecture(lecture, chosen, out, name=name, progress=progress)


def render_lecture(
    lecture: "str | type[Lecture]",
    settings: Settings,
    out: str | Path,
    *,
    name: str | None = None,
    progress: Progress | None = None,
) -> Video:
    """Write NAME.mp4 and its companions into `out`; NAME defaults to the lecture's.

    Workers stay alive between calls. When nothing has changed this imports neither Manim nor
    Piper, leaves equal files untouched, and returns a `Video` whose `reused` is true.
    """
    job, out = job_for(lecture, settings), Path(out).expanduser()
    files = _file_names(name or _stem(job), settings.format)
    targets = [out / file for file in files.values()]
    check_targets(targets, job.inputs)
    key = digest("files", job.whole, code_digest(__name__), settings.given("video"), files)
    with working_on(job) as (store, pool):
        finished = store.get(key)
        reused = finished is not None
        if not reused:
            workers = settings.jobs or available_cores()
            work = Production(job, store, pool, workers, files, progress or (lambda *_: None))
            work.run()
            finished = work.made, work.depends
            store.put(key, finished, work.made.values(), work.depends)
        made, depends = finished
        check_targets(targets, map(Path, depends))
        install({out / files[suffix]: store.path(made[suffix]) for suffix in files})
        manifest = json.loads(store.path(made["json"]).read_bytes())
    return Video(targets[0], manifest, reused)


def check_lecture(lecture: "str | type[Lecture]", settings: Settings) -> None:
    """Raise what a render would raise about settings, data, theme, script or voice; draw nothing.

    This is instant when the same lecture has been checked or rendered before.
    """
    job = job_for(lecture, settings)
    with working_on(job) as (store, pool):
        plan_lecture(job, store, pool, 1)


def job_for(lecture: "str | type[Lecture]", settings: Settings) -> Job:
    """Describe a render. A GIF has its own size and frame rate, and needs no voice."""
    ref = lecture_ref(lecture)
    if settings.format != "gif":
        return Job.of(ref, settings, settings.picture)
    picture = gif_picture(settings)
    return Job.of(ref, replace(settings, voice="none", fps=picture[2]), picture)


def _stem(job: Job) -> str:
    """Name a clip for its chapters, so that it does not replace the whole lecture."""
    chapters = "+".join(sorted(set(job.settings.chapter)))
    return f"{job.ref.name}-{chapters}" if chapters else job.ref.name


def _file_names(stem: str, format: str) -> dict[str, str]:
    if Path(stem).name != stem:
        raise LinclassError(f"The name '{stem}' has a folder in it. Give the folder as `out`.")
    names = {suffix: f"{stem}.{suffix}" for suffix in _SUFFIXES[format]}
    return names | {"json": manifest_name(stem, format)}
