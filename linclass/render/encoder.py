"""H.264 segments that decode alone, and their joining without encoding again."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.container import OutputContainer
from av.video.frame import PictureType
from av.video.reformatter import ColorRange
from av.video.stream import VideoStream

from linclass.errors import LinclassError
from linclass.render.sink import Pixels, Rect
from linclass.render.yuv import Patch, YuvFrame

KEYFRAME_SECONDS = 10
# Frame types are ours to choose, and every segment must have the same headers.
_COMMON = "stitchable=1:keyint=infinite:scenecut=0:b-adapt=0"
_MOTION_QUANTIZER = 25  # at 60 frames a second
_HOLD_QUANTIZER = 18
_HOLD_SECONDS = 0.25  # a picture that stays this long is looked at
_BT709 = 1
# x264 pushes all else out of the processor's caches, so drawing and encoding take long turns.
_TURN_FRAMES, _TURN_BYTES = 24, 8_000_000
_LOOK_AHEAD_BYTES = 80_000_000
_REORDERING = 2  # a B-frame is decoded at most this many places after its turn


class X264Settings(NamedTuple):
    """`options` are FFmpeg's and `params` x264's own. A hold may have a quantizer of its own."""

    options: dict[str, str]
    params: str
    hold_quantizer: int | None = None


Tuning = Callable[[float], X264Settings]


def _for_diagrams(fps: float) -> X264Settings:
    motion = round(_MOTION_QUANTIZER - 2.4 * math.log2(60 / min(fps, 60)))
    hold = min(_HOLD_QUANTIZER, motion - 3)
    # x264 stores no frame more finely than a keyframe, so those get the quantizer of a hold.
    params = (
        f"{_COMMON}:ipratio={2 ** ((motion - hold) / 6):.2f}:bframes=9:pbratio=3.1:weightb=1"
        ":deadzone-inter=17:chroma-qp-offset=-2:me=hex:subme=2:cabac=1:deblock=1:8x8dct=1"
        ":partitions=p8x8,i8x8,i4x4"
    )
    return X264Settings({"preset": "ultrafast", "qp": str(motion)}, params, hold)


def _for_anything(fps: float) -> X264Settings:
    """A rate factor itself spends more on what is shown for longer."""
    params = (
        f"{_COMMON}:bframes=3:mbtree=1:rc-lookahead=30:weightp=0:psy=0:aq-strength=0.6"
        ":subme=2:partitions=p8x8,i8x8,i4x4"
    )
    return X264Settings({"preset": "superfast", "crf": "24.7"}, params)


DIAGRAMS: Tuning = _for_diagrams
"""For lectures: lines and flat colors. It skips x264's look-ahead, and has fixed quantizers."""
ANYTHING: Tuning = _for_anything
"""For scenes that may show photographs, where `DIAGRAMS` would make a large file."""


@dataclass(frozen=True)
class Segment:
    """An MP4 file and its length. One of no frames has no file."""

    path: Path
    frames: int


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report a failure of the encoder or the disk as an error that names the file."""
    try:
        yield
    except (av.FFmpegError, OSError) as error:
        raise LinclassError(
            f"Could not write {path}: {error.strerror or error}. "
            "Check that its folder can be written to and that the disk has room."
        ) from error


class H264Sink:
    """Writes the frames between `begin` and `end` as one segment.

    A frame that is held is stored again only twice a second, unless the rate is to be constant.
    Frames are encoded in turns, so a failure may be raised by a later call. With more than one
    thread, drawing goes on during a turn.

    A coarse quantizer leaves a trace of what has faded, so a tuning may store the first frame of a
    hold more finely. x264 takes the list of such frames only as it starts, so the first turn waits
    for the whole segment, as far as memory allows. A hold that comes later gets a keyframe.
    """

    def __init__(
        self,
        width: int,
        height: int,
        fps: int | Fraction,
        *,
        constant_frame_rate: bool = False,
        threads: int = 1,
        tuning: Tuning = DIAGRAMS,
    ) -> None:
        self.width, self.height, self.fps = width, height, fps
        self._gap = 1 if constant_frame_rate else max(1, int(fps / 2))
        self._shortest_hold = max(2, round(_HOLD_SECONDS * fps))
        self._settings, self._threads = tuning(float(fps)), threads
        self._picture = YuvFrame(width, height)
        self._file: _File | None = None
        self._waiting: list[tuple[int, Patch]] = []
        self._thread = ThreadPoolExecutor(1) if threads > 1 else None
        self._turn: Future[None] | None = None

    def begin(self, path: Path) -> None:
        """Start a segment."""
        self.abort()
        self._path, self._frames = path, 0
        self._due = self._next_keyframe = self._waiting_bytes = 0
        self._holds: dict[int, int] = {}  # for each that x264 knows of, its place in the stream
        self._looking_ahead = self._settings.hold_quantizer is not None

    def write(self, pixels: Pixels, changed: Sequence[Rect], count: int) -> None:
        """Take a frame that is shown for `count` frames."""
        if count < 1:
            return
        if pixels.shape != (self.height, self.width, 4) or pixels.dtype != np.uint8:
            raise LinclassError(
                f"A frame is {pixels.shape[1]}x{pixels.shape[0]} {pixels.dtype}, but the video is "
                f"{self.width}x{self.height} RGBA. Set the size before the scene starts."
            )
        rects = changed if self._frames else [Rect.around(pixels)]
        if patch := self._picture.changes(pixels, rects):
            self._waiting.append((self._frames, patch))
            self._waiting_bytes += patch.nbytes
        self._frames += count
        if self._looking_ahead:
            full = self._waiting_bytes > _LOOK_AHEAD_BYTES
        else:
            full = len(self._waiting) >= _TURN_FRAMES or self._waiting_bytes > _TURN_BYTES
        if full:
            self._take_turn(self._thread)

    def end(self) -> Segment:
        """Finish the segment."""
        self._take_turn(None)
        if self._frames > self._due:
            self._store_until(self._frames - 1)
            self._store_until(self._frames)  # players stop at the time of the last stored frame
        if self._file is not None:
            with writing(self._path):
                self._file.close()
            self._file = None
        return Segment(self._path, self._frames)

    def abort(self) -> None:
        """Drop an unfinished segment and its file. Does nothing after `end`."""
        if self._turn is not None:
            wait([self._turn])
        if self._turn is not None or self._waiting:
            self._picture.forget()
        self._turn, self._waiting = None, []
        if self._file is not None:
            with suppress(av.FFmpegError, OSError):
                self._file.container.close()
            self._file = None
            with suppress(OSError):
                self._path.unlink()

    def _take_turn(self, thread: ThreadPoolExecutor | None) -> None:
        """Encode the frames that wait, after those of the last turn."""
        if self._turn is not None:
            self._turn.result()
            self._turn = None
        if self._looking_ahead:
            self._holds, self._looking_ahead = self._find_holds(), False
        if thread is None:
            self._encode(self._waiting)
        else:
            self._turn = thread.submit(self._encode, self._waiting)
        self._waiting, self._waiting_bytes = [], 0

    def _find_holds(self) -> dict[int, int]:
        holds, stored = {}, 0
        changes = sorted({0, *(number for number, _ in self._waiting), self._frames})
        for start, stop in pairwise(changes):
            if stop - start >= self._shortest_hold:
                holds[start] = stored
            stored += len(range(start, stop, self._gap))
        return holds

    def _encode(self, patches: list[tuple[int, Patch]]) -> None:
        for number, patch in patches:
            self._store_until(number)
            self._picture.apply(patch)

    def _store_until(self, stop: int) -> None:
        """Store the present picture, now that it is known how long it lasts."""
        refine = (
            self._settings.hold_quantizer is not None and stop - self._due >= self._shortest_hold
        )
        for number in range(self._due, stop, self._gap):
            unforeseen = refine and number == self._due and number not in self._holds
            if unforeseen or number + self._gap > self._next_keyframe:
                self._next_keyframe = number + int(KEYFRAME_SECONDS * self.fps)
                self._store(number, PictureType.I)
            elif number in self._holds or min(self._gap, stop - number) > 1:
                self._store(number, PictureType.P)  # B-frames are coarser, and decoded out of order
            else:
                self._store(number, PictureType.NONE)
        self._due = stop

    def _store(self, number: int, kind: PictureType) -> None:
        frame = av.VideoFrame.from_numpy_buffer(self._picture.planes, "nv12")
        frame.pts, frame.pict_type = number, kind
        with writing(self._path):
            if self._file is None:
                self._file = _File(self._path, self._picture, self.fps, self._options())
            self._file.encode(frame)

    def _options(self) -> dict[str, str]:
        options, params, quantizer = self._settings
        if zones := [f"{place},{place},q={quantizer}" for place in self._holds.values()]:
            params += f":zones={'/'.join(zones)}"
        return {**options, "x264-params": params, "forced-idr": "1", "threads": str(self._threads)}


class _File:
    """An MP4 with one open x264. It copies each frame before `encode` returns."""

    def __init__(
        self, path: Path, picture: YuvFrame, fps: int | Fraction, options: dict[str, str]
    ) -> None:
        self.container = open_mp4(path)
        self._stream = self.container.add_stream("libx264", fps, options)
        codec = self._stream.codec_context
        codec.width, codec.height, codec.pix_fmt = picture.width, picture.height, "nv12"
        codec.thread_type = "FRAME"
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = ColorRange.MPEG

    def encode(self, frame: av.VideoFrame | None) -> None:
        for packet in self._stream.encode(frame):
            packet.duration = 1
            self.container.mux(packet)

    def close(self) -> None:
        self.encode(None)
        self.container.close()


def open_mp4(path: Path, **options: str) -> OutputContainer:
    """Open a file for writing. The path is made absolute, or FFmpeg reads 'a:b' as a protocol."""
    return av.open(str(path.absolute()), "w", format="mp4", options=options)


def add_video_stream(container: OutputContainer, segments: Sequence[Segment]) -> VideoStream:
    """Add the stream that `join` fills. Add any other streams after it, and before joining."""
    with av.open(str(next(each.path.absolute() for each in segments if each.frames))) as first:
        return container.add_stream_from_template(first.streams.video[0])


def join(
    container: OutputContainer,
    stream: VideoStream,
    segments: Sequence[Segment],
    fps: int | Fraction,
    others: Iterable[av.Packet] = (),
) -> None:
    """Copy the segments end to end, interleaved with the packets of other streams."""
    for packet in heapq.merge(_packets(stream, segments, fps), others, key=decoded_at):
        container.mux(packet)


def decoded_at(packet: av.Packet) -> float:
    """Return a packet's place in its file, in seconds."""
    return (packet.dts or 0) * float(packet.time_base)


def _packets(
    stream: VideoStream, segments: Sequence[Segment], fps: int | Fraction
) -> Iterator[av.Packet]:
    start, tick = 0, 1 / Fraction(fps)
    for segment in (each for each in segments if each.frames):
        # Otherwise FFmpeg decodes a picture as it opens the file, which takes ten times as long.
        with av.open(str(segment.path.absolute()), options={"skip_frame": "all"}) as source:
            packets = [packet for packet in source.demux(video=0) if packet.size]
        ticks = float(packets[0].time_base / tick)
        shown = [round((packet.pts or 0) * ticks) for packet in packets]
        slots = [*sorted(shown), segment.frames]
        for index, packet in enumerate(packets):
            packet.stream, packet.time_base = stream, tick
            packet.pts = start + shown[index]
            packet.dts = start + slots[index] - _REORDERING
            packet.duration = slots[index + 1] - slots[index]
            yield packet
        start += segment.frames
