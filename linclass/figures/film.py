"""A story's frames, which open on the data, rest on the result and dissolve back."""

from collections.abc import Callable, Iterator
from itertools import groupby

import numpy as np
from manim import Camera, Mobject

from linclass.draw.shape import Shape, View, parts
from linclass.draw.style import theme
from linclass.figures.counter import Counter
from linclass.figures.key import entries
from linclass.figures.pacing import eased
from linclass.figures.panels import Panel, make_panel
from linclass.figures.projection import Projection, SpaceView
from linclass.figures.request import Request
from linclass.figures.sheet import Sheet
from linclass.figures.sizes import Page
from linclass.figures.space_panel import SpacePanel
from linclass.figures.stories import Moment, Story
from linclass.learn.perceptron import Line
from linclass.render.display import DrawingReader
from linclass.render.painter import Backdrop, Painter
from linclass.render.sink import Pixels, Rect

_OPENING, _DISSOLVE, _REST = (0.07, 1.0), (0.02, 0.25), (0.2, 3.0)  # a share, and the most seconds
_TURN = 0.3  # of the motion, in three dimensions
_SAMPLES = 12

Shot = tuple[Pixels, int]
"""A frame, and how many frames it stays for. It is drawn over when the next is asked for."""


class Film:
    """A story, drawn in a view of its data at some frames a second."""

    def __init__(
        self, story: Story, view: Projection, request: Request, numbered: np.ndarray, fps: int
    ) -> None:
        self.story, self.fps, seconds = story, fps, request.own.seconds
        self.opening, self.dissolve, self.rest = (
            int(fps * min(share * seconds, most)) for share, most in (_OPENING, _DISSOLVE, _REST)
        )
        self.opening, self.rest = max(self.opening, 1), max(self.rest, 1)
        motion = round(fps * seconds) - self.opening - 2 * self.dissolve - self.rest
        self.turn = int(_TURN * motion) if isinstance(view, SpaceView) else 0
        self.cues = story.cues(motion - self.turn)
        sample = dict.fromkeys(self.cues[:: len(self.cues) // _SAMPLES + 1])
        moments = [*map(story.at, sample), story.end]
        states, layers = [each.state for each in moments], request.layers

        headed = "heading" in layers
        bending = not view.data.regression and not isinstance(view.rule(states[-1]), Line)
        dashed = not bending or states[0].rule is states[-1].rule
        self.sheet = Sheet(request, view, entries(view, states, dashed), headed=headed)
        box = self.sheet.boxes[0]
        self.panel: Panel | SpacePanel
        if isinstance(view, SpaceView):
            self.panel = SpacePanel(view.data, box, layers, states)
        else:
            self.panel = make_panel(view, box, layers, states, dashed)
            self.panel.number(numbered)
        self.counter = Counter(self.sheet.headings[0], [each.readings for each in moments])
        self.whole = View(self.sheet, self.panel, *[self.counter] * headed)
        shapes = (each for each in parts(self.sheet, self.counter) if isinstance(each, Shape))
        self.colors = sorted({each.get_fill_color().to_hex() for each in shapes})
        self._paint = _painter(self.sheet.page)
        self.height, self.width = self._paint(View()).shape[:2]

    def _draw(self, moment: Moment, turned: float = 0) -> Pixels:
        if isinstance(self.panel, SpacePanel):
            self.panel.show(moment.state, turned)
        else:
            self.panel.show(moment.state)
        self.counter.show(moment.readings)
        return self._paint(self.whole)

    def shots(self) -> Iterator[Shot]:
        """Yield the whole loop."""
        story = self.story
        self.panel.show(story.end.state)
        first = self._paint(View(self.sheet, self.panel.given)).copy()
        yield first, self.opening
        yield from self._dissolving(first, self._draw(story.at(self.cues[0])))
        for cue, same in groupby(self.cues):
            yield self._draw(story.at(cue)), len(list(same))
        for frame in range(self.turn):
            yield self._draw(story.end, eased(frame / self.turn)), 1
        last = self._draw(story.end, 1)
        yield last, self.rest
        yield from self._dissolving(last, first)

    def _dissolving(self, start: Pixels, end: Pixels) -> Iterator[Shot]:
        change = end.astype(np.int16) - start
        for step in range(1, self.dissolve + 1):
            yield (start + change * step // (self.dissolve + 1)).astype(np.uint8), 1


def _painter(page: Page) -> Callable[[Mobject], Pixels]:
    """Return a function that draws a picture, and redraws only what has changed since the last."""
    width, height = (side - side % 2 for side in page.pixels)  # as video needs
    camera = Camera(
        pixel_width=width,
        pixel_height=height,
        frame_width=width / page.dots,
        frame_height=height / page.dots,
        background_color=theme().colors["background"],
    )
    reader, backdrop = DrawingReader(), Backdrop(camera.background)
    painter = Painter(Rect(0, 0, width, height))

    def paint(picture: Mobject) -> Pixels:
        painter.paint(backdrop, reader.read(camera, [picture]))
        return painter.pixels

    return paint
