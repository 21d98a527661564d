"""A user's own Manim scene, from its file to an MP4."""

import errno
import importlib.util
import math
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from types import ModuleType
from typing import TYPE_CHECKING, Any

import av
import numpy as np
import srt
from av.container import OutputContainer
from manim import RendererType, Scene, config
from manim._config.video_encoder import to_av_frame_rate
from manim.renderer.cairo_renderer import CairoRenderer

from linclass.core.settings import Settings
from linclass.errors import LinclassError, suggest
from linclass.render.encoder import (
    ANYTHING,
    H264Sink,
    Segment,
    add_video_stream,
    join,
    open_mp4,
    writing,
)
from linclass.render.renderer import FastRenderer
from linclass.render.session import session

if TYPE_CHECKING:
    from pydub import AudioSegment

_SAMPLE_RATE = 48_000
_MOST_THREADS = 6  # x264's; each holds frames of its own, and drawing cannot keep more busy


def load_scene_class(path: str | Path, name: str | None) -> type[Scene]:
    """Run a file and return its scene of this name, or its only scene if the name is None.

    Call it inside a `session`, since the file may change Manim's configuration.
    """
    path = Path(path)
    if not path.is_file() or path.suffix.lower() != ".py":
        raise LinclassError(f"There is no Python file {path}. Give the path of a Manim scene file.")
    with reporting(path):
        module = _run(path.resolve())
    scenes = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type)
        and issubclass(value, Scene)
        and (key == name or value.__module__ == module.__name__)
    }
    if not scenes:
        raise LinclassError(f"{path} has no scene. Define a subclass of manim.Scene in it.")
    if name is None and len(scenes) > 1:
        raise LinclassError(f"{path} has several scenes. Name one of: {', '.join(scenes)}.")
    if name is not None and name not in scenes:
        raise LinclassError(f"{path} has no scene '{name}'. {suggest(name, scenes)}")
    return scenes[name or next(iter(scenes))]


def _run(path: Path) -> ModuleType:
    name = f"linclass_user_{path.stem}"
    spec = importlib.util.spec_from_loader(name, loader=None, origin=str(path))
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    module.__file__ = config.input_file = str(path)
    if str(path.parent) not in sys.path:
        sys.path.insert(0, str(path.parent))
    # Compiled afresh: cached bytecode misses an edit made within a second of the last one.
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


@contextmanager
def reporting(path: str | Path) -> Iterator[None]:
    """Turn an exception in a user's code into a short error with its file and line."""
    try:
        yield
    except LinclassError:
        raise
    except SyntaxError as error:
        place = f"{error.filename or path}" + (f", line {error.lineno}" if error.lineno else "")
        raise LinclassError(f"{place}: {type(error).__name__}: {error.msg}") from error
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise LinclassError(
                f"A disk is full ({error.filename or gettempdir()}). Make room, and run again."
            ) from error
        place = _place(error, Path(path))
        raise LinclassError(f"{place}: {type(error).__name__}: {error}") from error


def _place(error: Exception, path: Path) -> str:
    """Name the innermost line that is in the file, or in another of the user's beside it."""
    folder = path.resolve().parent
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        if file.is_relative_to(folder) and "site-packages" not in file.relative_to(folder).parts:
            return f"{path.parent / file.relative_to(folder)}, line {frame.lineno}"
    return str(path)


def render_scene_file(
    path: str | Path, scene_name: str | None, out_dir: str | Path, settings: Settings
) -> Path:
    """Render a scene of a file to SCENE.mp4 in `out_dir`, with SCENE.srt if it has subcaptions."""
    with session(*settings.picture):
        scene_class = load_scene_class(path, scene_name)
        with reporting(path):
            return render_scene(scene_class, Path(out_dir), settings)


def render_scene(scene_class: type[Scene], out_dir: Path, settings: Settings) -> Path:
    """Render a scene class, inside a `session`. The files appear only when they are complete."""
    target = out_dir / f"{scene_class.__name__}.mp4"
    with writing(target):
        out_dir.mkdir(parents=True, exist_ok=True)
        scratch = TemporaryDirectory(prefix=".linclass-", dir=out_dir)
    with scratch as folder:
        scene = _construct(scene_class)
        fps = to_av_frame_rate(scene.renderer.camera.frame_rate)
        segment = _record(scene, Path(folder, "picture.mp4"), fps, settings)
        writer = scene.renderer.file_writer
        sound = writer.audio_segment if writer.includes_sound else None
        with writing(target):
            _assemble(Path(folder, "whole.mp4"), segment, fps, sound)
            if writer.subcaptions:
                Path(folder, "srt").write_text(srt.compose(writer.subcaptions), encoding="utf-8")
                Path(folder, "srt").replace(target.with_suffix(".srt"))
            Path(folder, "whole.mp4").replace(target)
    return target


def _construct(scene_class: type[Scene]) -> Scene:
    if config.renderer != RendererType.CAIRO:
        raise LinclassError("This scene asks for OpenGL. Render it with manim itself.")
    if config.transparent:
        raise LinclassError("An MP4 cannot be transparent. Render this scene with manim itself.")
    config.format = "auto"
    config.preview = config.show_in_file_browser = False
    scene = scene_class()
    if type(scene.renderer) not in (CairoRenderer, FastRenderer):
        raise LinclassError(
            f"{scene_class.__name__} brings a renderer of its own. Render it with manim itself."
        )
    return scene


def _record(scene: Scene, path: Path, fps: Fraction, settings: Settings) -> Segment:
    height, width = scene.renderer.camera.pixel_array.shape[:2]  # type: ignore[union-attr]
    sink = H264Sink(
        width,
        height,
        fps,
        constant_frame_rate=settings.constant_frame_rate,
        threads=min(settings.jobs or (os.cpu_count() or 1) + 1, _MOST_THREADS),
        tuning=ANYTHING,
    )
    renderer = FastRenderer.take_over(scene, sink)
    _place_sounds_in_video(renderer)
    sink.begin(path)
    try:
        scene.render()
        if not renderer.frames:  # nothing was played, so show the picture for a second
            renderer.skip_animations = False
            renderer.update_frame(scene)
            renderer.add_frame(renderer.get_frame(), math.ceil(fps))
        return sink.end()
    finally:
        sink.abort()


def _place_sounds_in_video(renderer: FastRenderer) -> None:
    """A scene's clock runs on through skipped sections, which the video leaves out."""
    add_sound = renderer.file_writer.add_sound

    def add(file: str, time: float | None = None, *args: Any, **kwargs: Any) -> None:
        if time is not None and time >= 0:
            time = max(0.0, time - renderer.skipped_seconds)
        add_sound(file, time, *args, **kwargs)

    renderer.file_writer.add_sound = add


def _assemble(path: Path, segment: Segment, fps: Fraction, sound: "AudioSegment | None") -> None:
    with open_mp4(path, movflags="+faststart") as container:
        stream = add_video_stream(container, [segment])
        packets = [] if sound is None else _encode(container, sound, float(segment.frames / fps))
        join(container, stream, [segment], fps, packets)


def _encode(container: OutputContainer, sound: "AudioSegment", seconds: float) -> list[av.Packet]:
    """Return the sound as AAC, cut off where the picture ends."""
    sound = sound[: round(seconds * 1000)].set_sample_width(2)
    samples = np.frombuffer(sound.raw_data, np.int16).reshape(1, -1)
    frame = av.AudioFrame.from_ndarray(samples, "s16", f"{sound.channels}c")
    frame.sample_rate, frame.pts = sound.frame_rate, 0
    stream = container.add_stream("aac", _SAMPLE_RATE, layout="stereo")
    return [*stream.encode(frame), *stream.encode(None)]
