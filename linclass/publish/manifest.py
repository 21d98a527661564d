"""The JSON file beside each video, and the `Video` that a render returns.

Times are in seconds from the start of the video. A manifest may be passed on, so it names files
without their folders. docs/rendering.md describes every field.
"""

import base64
import html
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NotRequired, Self, TypedDict

from linclass.errors import LinclassError

FORMAT = 1


class CaptionEntry(TypedDict):
    start: float
    end: float
    text: str


class TimeSpan(TypedDict):
    """The frames from `start_frame` up to, but without, `end_frame`."""

    start: float
    end: float
    start_frame: int
    end_frame: int


class ChapterEntry(TimeSpan):
    name: str
    title: str


class LineEntry(TimeSpan):
    key: str
    chapter: str
    text: str
    spoken: str
    captions: list[CaptionEntry]


class TermEntry(TypedDict):
    term: str
    time: float  # when it appears
    line: str  # the key of the line that defines it
    text: str  # and that line's words


class QuestionEntry(TypedDict):
    key: str
    text: str
    answer: str
    time: float  # when it is asked
    answered: float


class Manifest(TypedDict):
    format: int
    generator: str
    lecture: str
    title: str
    summary: str
    width: int
    height: int
    fps: int
    frames: int
    seconds: float
    sound: bool
    files: dict[str, str]  # by suffix: mp4, webm, gif, pptx, vtt, srt, txt, png, json
    settings: dict[str, Any]
    chapters: list[ChapterEntry]
    lines: list[LineEntry]
    terms: NotRequired[list[TermEntry]]
    questions: NotRequired[list[QuestionEntry]]
    data: dict[str, Any] | None  # as `linclass.learn.to_json` writes it, and so is each record
    records: dict[str, Any]


@dataclass(frozen=True)
class Video:
    """A finished render. `path` is the file in the format that was asked for."""

    path: Path
    manifest: Manifest = field(repr=False)
    reused: bool = False  # nothing had changed, so nothing was drawn or encoded

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Open an earlier render, given the path of its video."""
        path = Path(path)
        source = path.with_name(manifest_name(path.stem, path.suffix[1:]))
        manifest = _read_manifest(source)
        if manifest is None or manifest["format"] != FORMAT:
            raise LinclassError(f"{source} is not a manifest of format {FORMAT}. Render it again.")
        if path.name not in manifest["files"].values():
            raise LinclassError(f"{source} describes a later render than {path.name}.")
        return cls(path, manifest)

    @property
    def files(self) -> dict[str, Path]:
        """Every file of the render, by suffix: `video.files["vtt"]`."""
        return {kind: self.path.with_name(name) for kind, name in self.manifest["files"].items()}

    @property
    def title(self) -> str:
        return self.manifest["title"]

    @property
    def seconds(self) -> float:
        return self.manifest["seconds"]

    def __fspath__(self) -> str:
        return str(self.path)

    def _repr_html_(self) -> str:
        """Play in a notebook. The files are embedded, so it plays wherever the notebook goes."""
        files, title = self.files, html.escape(self.title)
        size = f'width="{min(self.manifest["width"], 854)}" style="max-width: 100%"'
        if "gif" in files:
            return f'<img src="{_embedded(files["gif"], "image/gif")}" alt="{title}" {size}>'
        kind = "webm" if "webm" in files else "mp4"
        shown = "" if self.manifest["settings"]["burn_captions"] else " default"
        return (
            f'<video controls {size} aria-label="{title}" '
            f'poster="{_embedded(files["png"], "image/png")}" '
            f'src="{_embedded(files[kind], f"video/{kind}")}">'
            f'<track kind="captions" label="Captions" src="{_embedded(files["vtt"], "text/vtt")}"'
            f"{shown}></video>"
        )


def _embedded(path: Path, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"


def _read_manifest(path: Path) -> Manifest | None:
    """Return a manifest of any format, or None if the file is missing or is something else."""
    try:
        manifest = json.loads(path.read_bytes())
        return manifest if manifest["format"] and "linclass" in manifest["generator"] else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def clock(seconds: float) -> str:
    """Write a time as 4:07 or 1:04:07."""
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def manifest_name(stem: str, format: str) -> str:
    """Name the manifest. A GIF has a timeline of its own, so it does not share the video's."""
    return f"{stem}.gif.json" if format == "gif" else f"{stem}.json"
