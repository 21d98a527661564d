"""`animate`: a short silent loop of an algorithm at work."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar

import numpy as np

from linclass.core.settings import Settings, flag
from linclass.errors import LinclassError
from linclass.figures.figure import check_weights, numbered_rows
from linclass.figures.illustration import Illustration
from linclass.figures.projection import SpaceView, project
from linclass.figures.request import FigureRequest
from linclass.figures.sizes import video_size
from linclass.figures.stories import (
    Act,
    Optimizing,
    Range,
    Story,
    Sweeping,
    Updates,
    Verdict,
    Widening,
    parse_sweep,
)
from linclass.figures.subjects import gather
from linclass.figures.subplots import problems_of
from linclass.figures.wording import points_of
from linclass.learn.data import Dataset
from linclass.learn.multiclass import MulticlassRecord
from linclass.learn.passes import Run
from linclass.learn.perceptron import PerceptronRecord
from linclass.learn.smo import SMORecord, fit_smo
from linclass.learn.svm import SupportRecord, SVMRecord

_CROWD = 1000  # more points than this are drawn at half the usual frame rate
_FEWEST_FRAMES = 10


class Loop(Illustration):
    """Some `acts`, one after another. `alt` describes it."""

    formats: ClassVar[dict[str, str]] = {
        "gif": "image/gif",
        "mp4": "video/mp4",
        "webm": "video/webm",
    }

    def __init__(self, acts: Sequence[Act], request: FigureRequest, numbered: np.ndarray) -> None:
        (story, view, _), self.acts, self.numbered = acts[-1], acts, numbered
        data = self.data = story.data
        if data.d > 2 - data.regression and len(numbered):
            raise LinclassError(
                f"With {data.d} features the points of a loop move, and cannot be numbered.",
                "Leave the numbers out.",
                "show",
            )
        told = story.tell(request.notation)
        super().__init__(request, f"Animation on {points_of(data, view)}: {told}.")

    def frame_rate(self, format: str) -> int:
        """Return the frames a second. A GIF takes the nearest lower rate that it can keep."""
        from linclass.publish.gif import gif_rate

        usual = (20 if format == "gif" else 30) // (1 + (self.data.n > _CROWD))
        wanted = self.request.settings.fps or usual
        fps = gif_rate(wanted) if format == "gif" else wanted
        if fps * self.request.own.seconds < _FEWEST_FRAMES:
            raise LinclassError(
                f"A loop needs at least {_FEWEST_FRAMES} frames.",
                "Raise --seconds or --fps.",
                "fps",
            )
        return fps

    def draw(self, format: str) -> bytes:
        fps, request = self.frame_rate(format), self.request
        from linclass.draw.style import themed
        from linclass.figures.encoding import encode_gif, encode_video
        from linclass.figures.film import Film

        if format != "gif":
            request = replace(request, size=video_size(request.own.size))
        with (
            themed(request.theme, request.notation),
            TemporaryDirectory(prefix="linclass-") as folder,
        ):
            film = Film(self.acts, request, self.numbered, fps)
            path = Path(folder, f"loop.{format}")
            (encode_gif if format == "gif" else encode_video)(film, path, self.alt)
            return path.read_bytes()


def animate(subject: Any, data: Any = None, *, rows: Any = None, **settings: Any) -> Loop:
    """Return a loop of a record, or of a model by name.

    `data` and `rows` are as for `plot`. The settings are those of `linclass animate`.
    """
    request = FigureRequest.of("animate", settings)
    span = parse_sweep(request.own.sweep) if request.own.sweep is not None else None
    chosen, steps = request.settings, subject if isinstance(subject, SMORecord) else None
    if span and (request.own.smo or steps):
        raise LinclassError("A loop shows a --sweep or the steps of --smo.", "Give one.", "sweep")
    if span and isinstance(subject, str):
        chosen = _starting(span, subject, chosen)
    points, records = gather(steps.svm if steps else subject, data, chosen, {})
    if len(records) != 1:
        raise LinclassError("A loop shows one fit.", "Give a record, or a model's name.")
    acts = _acts(steps or records[0], points, span, request.own.smo)
    check_weights(request, points, records, most=2 + isinstance(acts[0].view, SpaceView))
    return Loop(acts, request, numbered_rows(points, request, rows))


def _acts(record: Any, data: Dataset, span: Range | None, smo: bool) -> list[Act]:
    """Return the one act of a record, or one for each of its problems and then their verdict."""
    if not isinstance(record, MulticlassRecord):
        story = _story(record, data, span, smo)
        turns = data.d == 3 and isinstance(record, PerceptronRecord)
        return [Act(story, SpaceView(data) if turns else project(data, story.end.state))]
    problems = problems_of(record, data)
    stories = [_story(each.record, each.data, span, smo) for each in problems]
    return [
        Act(story, project(story.data, story.end.state), problem)
        for story, problem in zip(
            [*stories, Verdict(record, data, stories)], [*problems, None], strict=True
        )
    ]


def _starting(span: Range, model: str, settings: Settings) -> Settings:
    """Return the settings of a sweep's first fit."""
    if model in ("perceptron", "kernel-perceptron"):
        raise _not_swept()
    if getattr(settings, span.name) is not None:
        raise LinclassError(
            f"--sweep sets {span.name}.", f"Leave out {flag(span.name)}.", span.name
        )
    if span.name == "gamma" and settings.kernel in (None, "linear"):
        raise LinclassError("The linear kernel has no gamma to vary.", "Choose another --kernel.")
    if span.name == "epsilon" and model == "svm":
        raise LinclassError("Only svr has an epsilon to vary.", "Sweep C or gamma.", "sweep")
    return replace(settings, **{span.name: span.first})  # type: ignore[arg-type]


def _not_swept() -> LinclassError:
    return LinclassError("--sweep is for svm and svr.", "Leave it out.", "sweep")


def _story(record: Any, data: Dataset, span: Range | None, smo: bool) -> Story:
    if smo and isinstance(record, SVMRecord):
        record = fit_smo(record.X, record.y, C=record.C, kernel=record.kernel)
    if isinstance(record, SMORecord):
        return Optimizing(record, data)
    if smo:
        raise LinclassError("--smo is for svm.", "Leave it out.", "smo")
    if isinstance(record, SupportRecord):
        return Sweeping(record, data, span) if span else Widening(record, data)
    if span:
        raise _not_swept()
    if not isinstance(record, Run):
        raise LinclassError("A line does not move.", "Give a record, or draw it with `plot`.")
    return Updates(record, data)
