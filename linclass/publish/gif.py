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
# Colors, and how many frames of motion make one: tried in turn until the file fits its budget.
_ECONOMIES = ((128, 1), (64, 1), (32, 1), (32, 2), (32, 3), (16, 4), (16, 8))
_COLOR_COST = 0.3  # size grows no faster than this power of the colors, so a try can be skipped
_TICK = Fraction(1, 100)
_STAGE_ROWS = (0.115, 0.875)  # between the heading and the captions, as shares of the height
_JUMP, _SPECK = 48, 1e-4  # a change of level too quick for a fade; a share too small to see


def gif_picture(settings: Settings) -> tuple[int, int, int]:
    """Return the width, height and frame rate at which a GIF is drawn."""
    return *_SIZES[settings.quality], gif_rate(settings.fps or 25)


def gif_rate(wanted: int) -> int:
    """Return the highest frame rate that a GIF can keep, up to the one that is wanted."""
    return next(rate for rate in _RATES if rate <= wanted)


@dataclass(frozen=True)
class Held:
    """A compressed RGBA picture, and how many frames it is shown for.

    `ink` is its mean contrast with the background, from 0 to 1. It has `moved` if something
    has left the place where it last rested, and an edge has jumped since the picture before. So
    appearing and fading are not motion. Headings and captions do not count.
    """

    data: bytes
    count: int
    ink: float
    moved: bool


class Reel:
    """A frame sink that keeps each distinct picture, and cuts a hold after `longest` frames.

    Unless it is `measured`, which takes time, no picture has any ink or has moved.
    """

    def __init__(
        self, width: int, height: int, fps: int, *, cut_holds: bool = True, measured: bool = True
    ) -> None:
        self.width, self.height, self.fps = width, height, fps
        self.measured = measured
        self.pictures: list[Held] = []
        self.frames = self._uncut = 0
        self._longest = round(LONGEST_HOLD * fps) if cut_holds else 2**31
        self._latest = self._rested = np.zeros((), np.int16)  # the contrast of each pixel

    def write(self, pixels: Pixels, changed: Sequence[Rect], count: int) -> None:
        data = zlib.compress(pixels.tobytes(), 1)
        if self.pictures and self.pictures[-1].data == data:
            picture = self.pictures.pop()
            self.frames -= picture.count
            self._uncut += count
        else:
            picture = self._measured(data, pixels) if self.measured else Held(data, 0, 0, False)
            self._uncut = count
        self.pictures.append(replace(picture, count=min(self._uncut, self._longest)))
        self.frames += self.pictures[-1].count
        if self._uncut > 1 or len(self.pictures) == 1:
            self._rested = self._latest

    def _measured(self, data: bytes, pixels: Pixels) -> Held:
        from scipy.ndimage import maximum_filter  # late, so that a repeat render stays quick

        top, bottom = (round(share * self.height) for share in _STAGE_ROWS)
        stage = abs(pixels[top:bottom:2, ::2].astype(np.int16) - pixels[0, 0])
        contrast = np.maximum(np.maximum(stage[..., 0], stage[..., 1]), stage[..., 2])
        # What is only drawn over, as by a ring, leaves ink nearby.
        vacated = self._rested - 2 * maximum_filter(contrast, 5)
        moved = all(
            (change > _JUMP).mean() > _SPECK for change in (vacated, abs(self._latest - contrast))
        )
        self._latest = contrast
        return Held(data, 0, float(contrast.mean()) / 255, moved)

    def motion(self) -> float:
        """Return the seconds for which something is moving."""
        return sum(picture.moved for picture in self.pictures) / self.fps

    def between(self, start: int, end: int) -> "Reel":
        """Return a reel of these frames alone."""
        part, at = Reel(self.width, self.height, self.fps), 0
        for picture in self.pictures:
            if (count := min(at + picture.count, end) - max(at, start)) > 0:
                part.pictures.append(replace(picture, count=count))
                part.frames += count
            at += picture.count
        return part

    def lengthen(self, index: int, seconds: float) -> int:
        """Show one picture for at least this long, and return the frames that were added."""
        picture = self.pictures[index]
        added = max(round(seconds * self.fps) - picture.count, 0)
        self.pictures[index] = replace(picture, count=picture.count + added)
        self.frames += added
        return added

    def close_loop(self) -> None:
        """Rest on the last picture, and then dissolve into the first."""
        first, last = self.pictures[0], self.pictures[-1]
        if first.data == last.data:
            return
        self.lengthen(-1, LAST_HOLD)
        steps = int(DISSOLVE * self.fps)
        start, end = self.pixels(last).astype(float), self.pixels(first)
        for step in range(1, steps):
            self.write((start + (end - start) * step / steps).round().astype(np.uint8), (), 1)

    def pixels(self, picture: Held) -> Pixels:
        flat = np.frombuffer(zlib.decompress(picture.data), np.uint8)
        return flat.reshape(self.height, self.width, 4)


def write_gif(reel: Reel, path: Path, budget: float, accents: Sequence[str] = ()) -> None:
    """Write the reel, with fewer colors and then fewer frames if it is over `budget` bytes.

    `accents` are hex colors that stay in the palette, however few pixels have them.
    """
    rate = 0.0  # bytes for each unit of weight, once one try has shown it
    for colors, stride in _ECONOMIES:
        pictures = _thin(reel.pictures, stride)
        weight = len(pictures) * colors**_COLOR_COST
        if rate * weight > budget and (colors, stride) != _ECONOMIES[-1]:
            continue
        _encode(reel, pictures, _palette(reel, pictures, colors, accents), path)
        if (size := path.stat().st_size) <= budget:
            return
        rate = size / weight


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


def _palette(
    reel: Reel, pictures: Sequence[Held], colors: int, accents: Sequence[str]
) -> av.VideoFrame:
    """Fit the palette to the pictures that are held, and to a sample of the motion."""
    every = len(pictures) // 24 + 1
    sample = [each for at, each in enumerate(pictures) if each.count > 4 or at % every == 0]
    graph = av.filter.Graph()
    source = graph.add_buffer(None, reel.width, reel.height, av.VideoFormat("rgba"), None, _TICK)
    graph.link_nodes(source, graph.add("palettegen", f"{colors}"), graph.add("buffersink"))
    graph.configure()
    frames = list(_frames(reel, sample[:: len(sample) // 64 + 1]))
    if accents:
        levels = np.array([[*bytes.fromhex(code[1:]), 255] for code in accents], np.uint8)
        swatch = np.resize(levels, (reel.height, reel.width, 4))
        frames.append(av.VideoFrame.from_ndarray(swatch, "rgba"))
    for frame in (*frames, None):
        graph.vpush(frame)
    return graph.vpull()


def _encode(reel: Reel, pictures: Sequence[Held], palette: av.VideoFrame, path: Path) -> None:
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
