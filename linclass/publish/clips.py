"""Parts of a finished MP4: clips and stills."""

import heapq
from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.video.stream import VideoStream

from linclass.errors import LinclassError
from linclass.publish.manifest import Video
from linclass.render.encoder import decoded_at, writing
from linclass.render.mux import Samples, Soundtrack, open_movie


def cut_clip(video: Video, start_frame: int, end_frame: int, path: Path) -> None:
    """Write these frames of the MP4, with their sound, without encoding the picture again.

    Each bound is the `start_frame` of a line or chapter, or the `end_frame` of a chapter.
    """
    fps = video.manifest["fps"]
    with av.open(str(video.files["mp4"])) as source:
        sound = Soundtrack("mp4", source.streams.audio[0].rate, fps)
        sound.add(_samples(source, start_frame / fps, end_frame / fps), end_frame - start_frame)
        with writing(path), open_movie(path, "mp4", video.title) as clip:
            stream = clip.add_stream_from_template(source.streams.video[0])
            picture = _packets(source, stream, start_frame, end_frame, fps)
            for packet in heapq.merge(picture, sound.finish(clip), key=decoded_at):
                clip.mux(packet)


def save_still(video: Video, frame: int, path: Path) -> None:
    """Write one frame of the MP4 as an image, in the format that the suffix of `path` names."""
    moment = (frame + 0.5) / video.manifest["fps"]
    with av.open(str(video.files["mp4"])) as source:
        _seek(source, source.streams.video[0], moment)
        frames = source.decode(video=0)
        shown = next(frames)
        for later in frames:
            if later.time > moment:
                break
            shown = later
        with writing(path):
            shown.to_image().save(path)


def _seek(source: InputContainer, stream: av.stream.Stream, seconds: float) -> None:
    assert stream.time_base
    source.seek(int(seconds / stream.time_base), stream=stream)


def _samples(source: InputContainer, start: float, end: float) -> Samples:
    stream = source.streams.audio[0]
    _seek(source, stream, max(0, start - 0.25))  # the decoder needs a run-up
    first = round(start * stream.rate)
    samples = np.zeros(round(end * stream.rate) - first)
    for frame in source.decode(stream):
        at = round((frame.time or 0) * stream.rate) - first
        if at >= len(samples):
            break
        part = frame.to_ndarray()[0, max(0, -at) : len(samples) - at]
        samples[max(0, at) :][: len(part)] = part
    return (samples.clip(-1, 1) * 32767).astype(np.int16)


def _packets(
    source: InputContainer, stream: VideoStream, start: int, end: int, fps: int
) -> Iterator[av.Packet]:
    original = source.streams.video[0]
    assert original.time_base
    ticks = 1 / (fps * original.time_base)
    first, last = round(start * ticks), round(end * ticks)
    _seek(source, original, (start + 0.5) / fps)
    for number, packet in enumerate(source.demux(original)):
        if packet.pts is None or packet.dts is None:
            break
        if number == 0 or packet.pts >= last:
            frame, due = (end, last) if number else (start, first)
            if packet.pts != due or not packet.is_keyframe:
                raise LinclassError(f"Cannot cut at frame {frame}: no line starts there.")
        if packet.pts >= last:
            break
        packet.stream, packet.pts, packet.dts = stream, packet.pts - first, packet.dts - first
        yield packet
