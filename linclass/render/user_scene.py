"""A user's own Manim scene, as an MP4."""

import math
import os
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

import av
import numpy as np
import srt
from av.container import OutputContainer
from manim import RendererType, Scene, config
from manim._config.video_encoder import to_av_frame_rate
from manim.renderer.cairo_renderer import CairoRenderer

from linclass.core.settings import Settings
from linclass.errors import LinclassError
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

if TYPE_CHECKING:
    from pydub import AudioSegment

_SAMPLE_RATE = 48_000
_MOST_THREADS = 6  # x264's; each holds frames of its own, and drawing cannot keep more busy


def render_scene(scene_class: type[Scene], folder: Path, settings: Settings) -> list[Path]:
    """Render a scene class, inside a `session`. Return its MP4, and an SRT of any subcaptions."""
    scene, video = _construct(scene_class), folder / "whole.mp4"
    fps = to_av_frame_rate(scene.renderer.camera.frame_rate)
    segment = _record(scene, folder / "picture.mp4", fps, settings)
    writer = scene.renderer.file_writer
    with writing(video):
        _assemble(video, segment, fps, writer.audio_segment if writer.includes_sound else None)
        if not writer.subcaptions:
            return [video]
        video.with_suffix(".srt").write_text(srt.compose(writer.subcaptions), encoding="utf-8")
    return [video, video.with_suffix(".srt")]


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
