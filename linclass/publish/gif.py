"""A looping GIF from lossless frames, with a palette fitted to them."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from linclass.core.settings import Settings
from linclass.render.sink import Pixels, Rect

BUDGET = 2_000_000
LONGEST_HOLD, FIRST_HOLD, LAST_HOLD, DISSOLVE = 1.2, 0.6, 2.0, 0.2  # seconds

# A GIF counts time in hundredths of a second, and browsers slow down any delay below two.
_RATES = (50, 25, 20, 10, 5, 4, 2)
_SIZES = {"l": (854, 480), "m": (854, 480), "h": (960, 540), "k": (1920, 1080)}
# Colours, and how many frames of motion make one: tried in turn until the file fits its budget.
_ECONOMIES = ((128, 1), (64, 1), (32, 1), (32, 2), (32, 3), (16, 4), (16, 8))
_TICK = Fraction(1, 100)


def gif_picture(settings: Settings) -> tuple[int, int, int]:
    """Return the width, height and frame rate at which a GIF is drawn."""
    wanted = settings.fps or 25
    return *_SIZES[settings.quality], next(rate for rate in _RATES if rate <= wanted)


@dataclass(frozen=True)
class Held:
    """A compressed RGBA picture, and how many frames it is shown for."""

    data: bytes
    count: int


class Reel:
    """A frame sink that keeps each distinct picture, and cuts a hold after `longest` frames."""

    def __init__(self, width: int, height: int, fps: int, *, cut_holds: bool = True) -> None:
        self.width, self.height, self.fps = width, height, fps
        self.pictures: list[Held] = []
        self.frames = self._uncut = 0
        self._longest = round(LONGEST_HOLD * fps) if cut_holds else 2**31

    def write(self, pixels: Pixels, changed: Sequence[Rect], count: int) -> None:
        data = zlib.compress(pixels.tobytes(), 1)
        if self.pictures and self.pictures[-1].data == data:
            self.frames -= self.pictures.pop().count
            count += self._uncut
        self._uncut = count
        count = min(count, self._longest)
        count = max(count, 0 if self.pictures else round(FIRST_HOLD * self.fps))
        self.pictures.append(Held(data, count))
        self.frames += count

    def close_loop(self) -> None:
        """Rest on the last picture, and then dissolve into the first."""
        first, last = self.pictures[0], self.pictures[-1]
        if first.data == last.data:
            return
        rest = max(last.count, round(LAST_HOLD * self.fps))
        self.pictures[-1] = replace(last, count=rest)
        self.frames += rest - last.count
        steps = int(DISSOLVE * self.fps)
        start, end = self.pixels(last).astype(float), self.pixels(first)
        for step in range(1, steps):
            self.write((start + (end - start) * step / steps).round().astype(np.uint8), (), 1)

    def pixels(self, picture: Held) -> Pixels:
        flat = np.frombuffer(zlib.decompress(picture.data), np.uint8)
        return flat.reshape(self.height, self.width, 4)


def write_gif(reel: Reel, path: Path, budget: float) -> None:
    """Write the reel, with fewer colours and then fewer frames if it is over `budget` bytes."""
    for colours, stride in _ECONOMIES:
        _encode(reel, _thin(reel.pictures, stride), colours, path)
        if path.stat().st_size <= budget:
            return


def _thin(pictures: Sequence[Held], stride: int) -> list[Held]:
    """Drop pictures from motion, and give their time to the one before. Holds are all kept."""
    kept = [pictures[0]]
    for picture in pictures[1:]:
        if kept[-1].count < stride and picture.count == 1:
            kept[-1] = replace(kept[-1], count=kept[-1].count + 1)
        else:
            kept.append(picture)
    return kept


def _frames(reel: Reel, pictures: Iterable[Held]) -> Iterator[av.VideoFrame]:
    shown = 0
    for picture in pictures:
        frame = av.VideoFrame.from_ndarray(reel.pixels(picture), "rgba")
        frame.pts, frame.time_base = shown * 100 // reel.fps, _TICK
        shown += picture.count
        yield frame


def _palette(reel: Reel, pictures: Sequence[Held], colours: int) -> av.VideoFrame:
    """Fit the palette to the pictures that are held, and to a sample of the motion."""
    every = len(pictures) // 24 + 1
    sample = [each for at, each in enumerate(pictures) if each.count > 4 or at % every == 0]
    graph = av.filter.Graph()
    source = graph.add_buffer(None, reel.width, reel.height, av.VideoFormat("rgba"), None, _TICK)
    graph.link_nodes(source, graph.add("palettegen", f"{colours}"), graph.add("buffersink"))
    graph.configure()
    for frame in (*_frames(reel, sample[:: len(sample) // 64 + 1]), None):
        graph.vpush(frame)
    return graph.vpull()


def _encode(reel: Reel, pictures: Sequence[Held], colours: int, path: Path) -> None:
    palette = _palette(reel, pictures, colours)
    graph = av.filter.Graph()
    frames = graph.add_buffer(None, reel.width, reel.height, av.VideoFormat("rgba"), None, _TICK)
    fitted = graph.add_buffer(None, palette.width, palette.height, palette.format, None, _TICK)
    mapper = graph.add("paletteuse", "dither=none:diff_mode=rectangle")
    frames.link_to(mapper, 0, 0)
    fitted.link_to(mapper, 0, 1)
    mapper.link_to(graph.add("buffersink"))
    graph.configure()
    palette.pts = 0
    fitted.push(palette)
    fitted.push(None)
    options = {"final_delay": str(pictures[-1].count * 100 // reel.fps)}
    with av.open(str(path), "w", "gif", container_options=options) as gif:
        stream = gif.add_stream("gif", 100)
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height, stream.pix_fmt = reel.width, reel.height, "pal8"
        for frame in _frames(reel, pictures):
            frames.push(frame)
            gif.mux([packet for mapped in _drain(graph) for packet in stream.encode(mapped)])
        frames.push(None)
        gif.mux([packet for mapped in (*_drain(graph), None) for packet in stream.encode(mapped)])


def _drain(graph: av.filter.Graph) -> Iterator[av.VideoFrame]:
    try:
        while True:
            yield graph.vpull()
    except (av.BlockingIOError, av.EOFError):
        return
