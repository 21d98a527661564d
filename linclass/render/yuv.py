"""A BT.709 copy of the frame, kept up to date by converting only the blocks that changed."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from linclass.render.sink import Pixels, Rect

_WIDE, _TALL = 16, 8  # a block's size in pixels; it is less tall if the frame's height needs it
# Blocks are converted side by side. Counts come in steps, and swscale stays set up for each.
_STEP, _MOST = 64, 512


class Patch(NamedTuple):
    """Converted blocks: the number of each, and which column of luma and color `rows` it shows."""

    blocks: NDArray[np.intp]
    rows: NDArray[np.void]
    columns: NDArray[np.intp]

    @property
    def nbytes(self) -> int:
        return self.blocks.nbytes + self.rows.nbytes + self.columns.nbytes


class YuvFrame:
    """NV12 planes. An odd last row or column is left out, since H.264 needs even sizes.

    Each color sample is the mean of its own four pixels, so blocks join without a seam.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width - width % 2, height - height % 2
        tall, across = math.gcd(self.height, _TALL), -(-self.width // _WIDE)
        self._tall = tall
        self._words = np.zeros((self.height, across * _WIDE), np.uint32)
        self._planes = np.zeros((self.height * 3 // 2, across * _WIDE), np.uint8)
        self._stale = np.ones((self.height // tall, across), bool)
        down, along = np.divmod(np.arange(self._stale.size), across)
        self._luma_starts = down * tall * across + along
        self._color_starts = (self.height + down * tall // 2) * across + along
        self._row_steps = across * np.arange(tall)[:, None]
        self._reformatters: dict[int, VideoReformatter] = defaultdict(VideoReformatter)

    def changes(self, pixels: Pixels, changed: Sequence[Rect]) -> Patch | None:
        """Return what is new since the last RGBA frame, if any pixel in fact is.

        `planes` shows it once this patch, and all before it, are applied.
        """
        words = np.ascontiguousarray(pixels).view(np.uint32)[: self.height, : self.width, 0]
        for rect in changed:
            self._compare(words, rect.within(Rect(0, 0, self.width, self.height)))
        if not len(blocks := np.flatnonzero(self._stale)):
            return None
        self._stale[:] = False
        rgba = _runs(self._words).take(self._luma_starts[blocks] + self._row_steps)
        if len(blocks) <= _MOST:
            return Patch(blocks, self._convert(rgba), np.arange(len(blocks)))
        distinct, which = _distinct(rgba)
        batches = np.split(distinct, range(_MOST, len(distinct), _MOST))
        converted = np.hstack([self._convert(rgba.take(batch, axis=1)) for batch in batches])
        return Patch(blocks, converted, which)

    def apply(self, patch: Patch) -> None:
        """Write a patch into `planes`."""
        runs, half = _runs(self._planes), self._tall // 2
        rows = patch.rows.take(patch.columns, axis=1)
        runs.put(self._luma_starts[patch.blocks] + self._row_steps, rows[: self._tall])
        runs.put(self._color_starts[patch.blocks] + self._row_steps[:half], rows[_TALL:][:half])

    def forget(self) -> None:
        """Make the next patch cover the whole frame, since earlier ones may not be applied."""
        self._stale[:] = True

    @property
    def planes(self) -> Pixels:
        """The luma rows, followed by half as many rows of interleaved color."""
        return self._planes[:, : self.width]

    def _compare(self, words: NDArray[np.uint32], rect: Rect) -> None:
        if not rect.area:
            return
        rows = slice(rect.top // self._tall, -(-rect.bottom // self._tall))
        columns = slice(rect.left // _WIDE, -(-rect.right // _WIDE))
        down = slice(rows.start * self._tall, rows.stop * self._tall)
        new = words[down, columns.start * _WIDE : columns.stop * _WIDE]
        kept = self._words[down, columns.start * _WIDE : columns.stop * _WIDE]
        if new.shape != kept.shape:
            new = np.pad(new, ((0, 0), (0, kept.shape[1] - new.shape[1])), mode="edge")
        pairs = new.view(np.uint64) != kept.view(np.uint64)  # so a block's row is one word of flags
        flags = pairs.view(np.uint64).reshape(rows.stop - rows.start, self._tall, -1)
        differs = np.bitwise_or.reduce(flags, axis=1) != 0
        if len(bands := np.flatnonzero(differs.any(axis=1))):
            self._stale[rows, columns] |= differs
            span = slice(bands[0] * self._tall, (bands[-1] + 1) * self._tall)
            kept[span] = new[span]

    def _convert(self, blocks: NDArray[np.void]) -> NDArray[np.void]:
        tall, count = blocks.shape
        room = -(-count // _STEP) * _STEP
        padded = np.zeros((_TALL, room), blocks.dtype)  # swscale averages no fewer rows
        padded[:tall, :count] = blocks
        frame = self._reformatters[room].reformat(
            av.VideoFrame.from_numpy_buffer(padded.view(np.uint8).reshape(_TALL, -1, 4), "rgba"),
            format="nv12",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=Interpolation.AREA,
            threads=1,
        )
        planes: list[Any] = [*frame.planes]
        rows = [np.frombuffer(each, f"V{_WIDE}").reshape(each.height, -1) for each in planes]
        return np.concatenate([each[:, :count] for each in rows])


def _runs(plane: NDArray[Any]) -> NDArray[np.void]:
    """Viewport each row of each block as one element, which numpy moves in one go."""
    return plane.view(f"V{_WIDE * plane.itemsize}")


def _distinct(blocks: NDArray[np.void]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Choose blocks to convert, one of each run of like flat ones, and map each to its own."""
    pairs = blocks.view(np.uint64)
    colors = blocks[0].view(np.uint32)[::_WIDE]
    even = np.repeat(colors.astype(np.uint64) * np.uint64(2**32 + 1), _WIDE // 2)
    varied = np.bitwise_or.reduce((pairs != even).view(np.uint64), axis=0) != 0
    fresh = varied.copy()
    fresh[0] = True
    fresh[1:] |= varied[:-1] | (colors[1:] != colors[:-1])
    return np.flatnonzero(fresh), np.cumsum(fresh) - 1
