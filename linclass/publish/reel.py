"""The lossless frames of a loop, kept in memory, with a measure of their ink and motion."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linclass.render.sink import Pixels, Rect

LONGEST_HOLD, FIRST_HOLD, LAST_HOLD, DISSOLVE = 1.2, 0.6, 2.0, 0.2  # seconds
_STAGE_ROWS = (0.115, 0.875)  # between the heading and the captions, as shares of the height
_JUMP, _SPECK = 48, 1e-4  # a change of level too quick for a fade; a share too small to see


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
