"""A story's frames, which open on the data, rest on the result and dissolve back."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby

import numpy as np
from manim import Camera, Mobject

from linclass.draw.shape import Shape, View, parts
from linclass.draw.style import theme
from linclass.figures.counter import Counter
from linclass.figures.pacing import eased, split
from linclass.figures.panel import FitPanel
from linclass.figures.projection import SpaceView
from linclass.figures.request import FigureRequest
from linclass.figures.sheet import Sheet, make_panel
from linclass.figures.sizes import PageSize
from linclass.figures.space_panel import SpacePanel
from linclass.figures.stories import Act, CounterReading, Moment
from linclass.figures.subplots import Subplot
from linclass.render.display import DrawingReader
from linclass.render.painter import Backdrop, Painter
from linclass.render.sink import Pixels, Rect

_OPENING, _DISSOLVE, _REST = (0.07, 1.0), (0.02, 0.25), (0.2, 3.0)  # a share, and the most seconds
_AFTER = 0.3  # of an act's frames
_FEWEST = 6  # frames, below which a problem shows its result alone
_SAMPLES = 12

Shot = tuple[Pixels, int]
"""A frame, and how many frames it stays for. It is drawn over when the next is asked for."""


class _Take:
    """One act in so many frames. Of these, a problem rests on its result, and 3-D turns."""

    def __init__(self, act: Act, frames: int) -> None:
        self.story, self.solid = act.story, isinstance(act.view, SpaceView)
        self.after = int(_AFTER * frames) if self.solid or act.problem else 0
        if act.problem and frames < _FEWEST:
            self.after = frames
        self.cues = self.story.cues(frames - self.after) if frames > self.after else []
        sample = dict.fromkeys(self.cues[:: max(len(self.cues) // _SAMPLES, 4)])
        self.moments = [*map(self.story.at, sample), self.story.end]
        self.subplot = Subplot(act.view, [each.state for each in self.moments], act.problem)
        self.label = (
            [CounterReading(f"{act.problem.name}:", "", symbols=False)] if act.problem else []
        )

    def set_up(self, sheet: Sheet, layers: Collection[str], numbered: np.ndarray) -> None:
        self.panel: FitPanel | SpacePanel
        if self.solid:
            self.panel = SpacePanel(self.subplot, sheet.boxes[0], layers)
        else:
            self.panel = make_panel(self.subplot, sheet.boxes[0], layers)
            self.panel.number(numbered[: 0 if self.subplot.problem else None])
        samples = [[*self.label, *each.readings] for each in self.moments]
        self.counter = Counter(sheet.headings[0], samples)
        self.whole = View(sheet, self.panel, *[self.counter] * ("heading" in layers))

    def show(self, moment: Moment, turned: float = 0) -> Mobject:
        if isinstance(self.panel, SpacePanel):
            self.panel.show(moment.state, turned)
        else:
            self.panel.show(moment.state)
        self.counter.show([*self.label, *moment.readings])
        return self.whole

    def pictures(self) -> Iterator[tuple[Mobject, int]]:
        for cue, same in groupby(self.cues):
            yield self.show(self.story.at(cue)), len(list(same))
        for frame in range(self.after):
            yield self.show(self.story.end, eased(frame / self.after)), 1


class Film:
    """Some acts, drawn at so many frames a second. The last of several is only rested on."""

    def __init__(
        self, acts: Sequence[Act], request: FigureRequest, numbered: np.ndarray, fps: int
    ) -> None:
        self.fps, seconds, layers = fps, request.own.seconds, request.layers
        opening, self.dissolve, rest = (
            int(fps * min(share * seconds, most)) for share, most in (_OPENING, _DISSOLVE, _REST)
        )
        self.opening, self.rest = max(opening, 1), max(rest, 1)
        motion = round(fps * seconds) - self.opening - 2 * self.dissolve - self.rest
        shares = split(motion, max(len(acts) - 1, 1))
        self.takes = [_Take(act, frames) for act, frames in zip(acts, [*shares, 0], strict=False)]

        subplots, data = [each.subplot for each in self.takes], acts[-1].story.data
        self.sheet = Sheet(request, data, subplots, headed="heading" in layers)
        for take in self.takes:
            take.set_up(self.sheet, layers, numbered)
        lettering = parts(self.sheet, *(take.counter for take in self.takes))
        self.colors = sorted(
            {each.get_fill_color().to_hex() for each in lettering if isinstance(each, Shape)}
        )
        self._paint = _painter(self.sheet.page)
        self.height, self.width = self._paint(View()).shape[:2]

    def shots(self) -> Iterator[Shot]:
        """Yield the whole loop."""
        start, end = self.takes[0], self.takes[-1]
        end.show(end.story.end)
        first = self._paint(View(self.sheet, end.panel.given)).copy()
        yield first, self.opening
        yield from self._dissolving(first, self._paint(start.show(start.moments[0])))
        for take in self.takes:
            for picture, count in take.pictures():
                yield self._paint(picture), count
        last = self._paint(end.show(end.story.end, 1))
        yield last, self.rest
        yield from self._dissolving(last, first)

    def _dissolving(self, start: Pixels, end: Pixels) -> Iterator[Shot]:
        change = end.astype(np.int16) - start
        for step in range(1, self.dissolve + 1):
            yield (start + change * step // (self.dissolve + 1)).astype(np.uint8), 1


def _painter(page: PageSize) -> Callable[[Mobject], Pixels]:
    """Return a function that draws a picture, and redraws only what has changed since the last."""
    width, height = (side - side % 2 for side in page.pixels)  # as video needs
    camera = Camera(
        pixel_width=width,
        pixel_height=height,
        frame_width=width / page.dots,
        frame_height=height / page.dots,
        background_color=theme().colors["background"],
    )
    reader, backdrop = DrawingReader(), Backdrop(camera.pixel_array)
    painter = Painter(Rect(0, 0, width, height))

    def paint(picture: Mobject) -> Pixels:
        painter.paint(backdrop, reader.read(camera, [picture]))
        return painter.pixels

    return paint
