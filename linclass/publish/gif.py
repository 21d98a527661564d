"""A looping GIF from lossless frames, with a palette fitted to them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from linclass.core.settings import Settings
from linclass.publish.reel import Held, Reel

BUDGET = 2_000_000

# A GIF counts time in hundredths of a second, and browsers slow down any delay below two.
_RATES = (50, 25, 20, 10, 5, 4, 2)
_SIZES = {"l": (854, 480), "m": (854, 480), "h": (960, 540), "k": (1920, 1080)}
# Colors, and how many frames of motion make one: tried in turn until the file fits its budget.
_ECONOMIES = ((128, 1), (64, 1), (32, 1), (32, 2), (32, 3), (16, 4), (16, 8))
_COLOR_COST = 0.3  # size grows no faster than this power of the colors, so a try can be skipped
_TICK = Fraction(1, 100)


def gif_picture(settings: Settings) -> tuple[int, int, int]:
    """Return the width, height and frame rate at which a GIF is drawn."""
    return *_SIZES[settings.quality], gif_rate(settings.fps or 25)


def gif_rate(wanted: int) -> int:
    """Return the highest frame rate that a GIF can keep, up to the one that is wanted."""
    return next(rate for rate in _RATES if rate <= wanted)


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
