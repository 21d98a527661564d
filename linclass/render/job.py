"""One render's inputs, and the digests under which its work is cached. No Manim is imported."""

import ast
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from linclass.core.code import code_digest, imported_names, package_files
from linclass.core.digest import digest, file_digest, library_versions
from linclass.core.notation import load_notation
from linclass.core.settings import Settings, flag
from linclass.core.theme import load_theme
from linclass.errors import LinclassError
from linclass.narrate import Narrator
from linclass.narrate.voices import sample_rate
from linclass.render.lecture_ref import LectureRef

_PATHS = ("data", "labels", "theme", "notation", "script", "voice")
_RENDERER = "linclass.render.shots"  # what it imports draws and encodes every lecture
_DRAW_NOTHING = ("cli/", "notes/", "publish/", "scenes/")


@dataclass(frozen=True)
class Job:
    """A lecture with its settings. `picture` is width, height and frames a second."""

    ref: LectureRef
    settings: Settings
    picture: tuple[int, int, int]
    inputs: tuple[Path, ...]
    code: str  # the whole package and the libraries: a worker that loaded others is not reused
    look: str  # what decides the pixels of a shot, but for the lecture's code, labels and timing
    voice: str
    whole: str  # all that decides the chapters, their pictures and their sound

    @classmethod
    def of(cls, ref: LectureRef, settings: Settings, picture: tuple[int, int, int]) -> Self:
        """Take the digests. This checks the theme, notation and voice, and fetches the voice."""
        data, script = _input(settings, "data"), _input(settings, "script")
        theme = load_theme(settings.theme).files
        notation = load_notation(settings.notation).files
        labels = _input(settings, "labels")
        libraries, package = library_versions(), package_files()
        shown = published(settings)
        look = digest(
            libraries,
            _drawing_code(ref, package),
            {name: shown[name] for name in settings.given("data", "model")},
            file_digest(data) if data else settings.data,
            labels and file_digest(labels),
            [shown["theme"], *map(file_digest, theme)],
            [shown["notation"], *map(file_digest, notation)],
            (picture, settings.burn_captions, settings.constant_frame_rate),
        )
        voice = Narrator(settings.voice, settings.rate).fingerprint
        words = script and (script.name, file_digest(script))
        chosen = settings.chapter, settings.skip, settings.title_card
        whole = digest(look, voice, shown["voice"], words, chosen, ref.version())
        inputs = tuple(
            path for path in (data, labels, script, *theme, *notation, *ref.files) if path
        )
        return cls(ref, settings, picture, inputs, digest(libraries, package), look, voice, whole)

    @property
    def sample_rate(self) -> int:
        return sample_rate(self.settings.voice)

    def is_current(self) -> bool:
        """Tell whether the inputs are still as they were when the digests were taken."""
        return Job.of(self.ref, self.settings, self.picture).whole == self.whole


def _drawing_code(ref: LectureRef, package: dict[str, str]) -> str:
    """Identify the code that can draw a lecture, but for its own file, which counts by chapter."""
    if not ref.ours:  # it may import any of ours, through files that only running it reveals
        return digest(
            {path: package[path] for path in package if not path.startswith(_DRAW_NOTHING)}
        )
    (scene,) = ref.files
    imported = imported_names(ast.parse(scene.read_bytes()), "linclass.scenes")
    lesson = {path: package[path] for path in package if path.startswith(f"lessons/{scene.stem}/")}
    return digest(lesson, code_digest(_RENDERER, *sorted(name for _, name in imported)))


def _input(settings: Settings, name: str) -> Path | None:
    value = getattr(settings, name)
    if not isinstance(value, str):
        return None
    path = Path(value).expanduser()
    try:
        stream = path.is_fifo() or path.is_char_device() or value == "/dev/stdin"
    except OSError as error:
        raise LinclassError(f"Cannot read {value}: {error.strerror}.") from error
    if stream:
        raise LinclassError(f"{flag(name)} {value} can be read only once. Save it as a file first.")
    return path if path.is_file() else None


def published(settings: Settings) -> dict[str, Any]:
    """Return the settings that shape a video, as JSON can hold them and without any folders."""
    values = settings.given("data", "model", "look", "sound", "video")
    for name, value in values.items():
        if name in _PATHS:
            values[name] = Path(value).absolute().name if isinstance(value, str) else value.source
        elif value == math.inf:
            values[name] = "inf"
    return values
