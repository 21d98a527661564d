"""How large a picture is: on paper or in pixels, and in the units that the kit draws in."""

import math
import re
from dataclasses import dataclass

from linclass.errors import LinclassError

_POINTS = {"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72.0, "pt": 1.0}
_DOTS = 300 / 72  # pixels to a point, for a size on paper
_SCREEN = 96 / 72  # and for a size in pixels
_PAPER = {"column": "8.5cm", "page": "17cm"}
_STILL = {**_PAPER, "wide": "1920x1080", "square": "1200x1200", "small": "640x400"}
_MOVING = {**_PAPER, "wide": "800x450", "square": "600x600", "small": "480x300"}
_FORM = re.compile(r"(\d+\.?\d*) *(?:(cm|mm|in|pt|px)? *[x×] *(\d+\.?\d*))? *(cm|mm|in|pt|px)?")
_PIXELS = {True: (160, 8000), False: (160, 2160)}
_USUAL_UNIT = 36.0  # points: ticks are then 9-point type
_SMALLEST_UNIT = {True: 29.0, False: 33.0}  # ticks of 7 points on paper, or of 11 pixels


@dataclass(frozen=True)
class PageSize:
    """A picture's `width` and `height` in the kit's units, and the size of one such unit."""

    width: float
    height: float
    points: float
    dots: float

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.width * self.dots), round(self.height * self.dots)


@dataclass(frozen=True)
class Size:
    """A width and height in points. One that is None is left to the content."""

    width: float | None = None
    height: float | None = None
    on_paper: bool = True

    def unit(self, width: float, height: float) -> float:
        """Return the points in a unit, for content that would like to be so many units large.

        A small picture gets fewer units rather than smaller text, for as long as that leaves room.
        """
        if self.width is None:
            return _USUAL_UNIT
        tall = self.height or self.width * height / width
        liked = math.sqrt(self.width * tall / (width * height))
        largest = min(self.width / 5, (self.height or math.inf) / 4.5)
        return min(max(liked, _SMALLEST_UNIT[self.on_paper]), largest)

    def page(self, unit: float, width: float, height: float) -> PageSize:
        """Return the page, with the content's own width or height where none was asked for."""
        across = self.width / unit if self.width else width
        up = self.height / unit if self.height else height
        return PageSize(across, up, unit, unit * (_DOTS if self.on_paper else _SCREEN))


def video_size(text: str | None) -> Size:
    """Read the size of an MP4 or WebM, in which a name stands for more pixels than in a GIF."""
    name = (text or "wide").strip().lower()
    return parse_size(_STILL.get(name, name), still=False)


def parse_size(text: str | None, still: bool = True) -> Size:
    """Read a name, or a width with or without a height. A loop's sizes are all on a screen."""
    if text is None:
        return Size()
    named = _STILL if still else _MOVING
    found = _FORM.fullmatch(named.get(text.strip().lower(), text.strip().lower()))
    if not found or found[2] not in (None, found[4]):
        raise LinclassError(
            f"--size cannot be '{text}'.",
            f"Give {', '.join(named)}, pixels such as 1600x900, or a length such as 8cm or 5x3in.",
            "size",
        )
    unit = _POINTS.get(found[4], 1 / _SCREEN)
    width, height = (float(side) * unit if side else None for side in (found[1], found[3]))
    on_paper = still and found[4] in _POINTS
    (low, high), dots = _PIXELS[still], _DOTS if on_paper else _SCREEN
    sides = [round(side * dots) for side in (width, height) if side is not None]
    if min(sides) < low or max(sides) > high or max(sides) > 4 * min(sides):
        raise LinclassError(
            f"--size {text} is {' by '.join(f'{side:,}' for side in sides)} pixels.",
            f"Each side must be from {low} to {high:,}, and at most four times the other.",
            "size",
        )
    return Size(width, height, on_paper)
