"""VP9 versions of the shots, made on every core and cached like the shots themselves."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from pathlib import Path
from threading import Event

import av
from av.video.frame import PictureType

from linclass.core.cache import Store
from linclass.core.digest import digest
from linclass.render.encoder import Segment

_OPTIONS = {
    "deadline": "realtime",
    "cpu-used": "8",
    "crf": "34",
    "b": "0",
    "lag-in-frames": "0",
    "tune-content": "screen",
    "static-thresh": "1",
}


def to_vp9(
    segments: Sequence[Segment], fps: int, store: Store, jobs: int, done: Callable[[float], None]
) -> list[Segment]:
    """Return the same frames, at the same times, as VP9. `done` hears the share finished."""
    stopped = Event()

    def convert(segment: Segment) -> Segment:
        key = digest(segment.path.name, _OPTIONS, av.__version__)
        if (name := store.get(key)) is None:
            path = store.scratch(".mp4")
            transcode(segment.path, path, fps, stopped)
            name = store.keep(path)
            store.put(key, name, [name])
        return Segment(store.path(name), segment.frames)

    converted = []
    with ThreadPoolExecutor(jobs) as threads:
        try:
            for segment in threads.map(convert, segments):
                converted.append(segment)
                done(len(converted) / len(segments))
        finally:
            stopped.set()
    return converted


def transcode(source: Path, target: Path, fps: int, stopped: Event) -> None:
    """Write one H.264 segment as VP9, unless `stopped` is set first."""
    with av.open(str(source)) as shot, av.open(str(target), "w", "mp4") as converted:
        original = shot.streams.video[0].codec_context
        stream = converted.add_stream("libvpx-vp9", fps, dict(_OPTIONS))
        assert isinstance(stream, av.VideoStream)
        codec = stream.codec_context
        for name in ("width", "height", "colorspace", "color_primaries", "color_trc"):
            setattr(codec, name, getattr(original, name))
        codec.color_range = original.color_range
        codec.thread_count = original.thread_count = 1
        keyframe = 0.0
        codec.gop_size = 2**20
        for frame in shot.decode(video=0):
            if stopped.is_set():
                raise CancelledError
            due = frame.time >= keyframe
            keyframe += 10 * due
            frame.pict_type = PictureType.I if due else PictureType.NONE
            converted.mux(stream.encode(frame))
        converted.mux(stream.encode())
