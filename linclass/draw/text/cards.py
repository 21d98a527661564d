"""What frames every lecture: the title card, chapter headings, burned-in captions and the veil."""

from collections.abc import Sequence

import numpy as np
from manim import Group, ImageMobject, Mobject
from PIL import Image, ImageOps

from linclass.draw.outline import NOTHING, polygon, segments
from linclass.draw.shape import Shape, bounds
from linclass.draw.style import BODY, CAPTIONS, FRAME, HEADING, SMALL, STAGE, TITLE, Layer, theme
from linclass.draw.text.words import Words, stack


def title_card(title: str) -> Group:
    """The lecture's title, with the theme's logo, course name and byline."""
    look, width = theme(), STAGE.width - 1
    lines: list[Mobject] = [
        Words(title, TITLE if len(title) < 50 else 0.7 * TITLE, wrap=width),
        Shape(segments((-1.2, 0), (1.2, 0)), "weight", stroke=4),
    ]
    if look.course:
        lines.insert(0, Words(look.course, BODY, "muted", limit=width))
    if look.byline:
        lines.append(Words(look.byline, SMALL, "muted", limit=width))
    card = Group(stack(STAGE, *lines, gap=0.42, down=0.65 if look.logo else 0.45))
    if look.logo:
        with Image.open(look.logo) as source:
            image = ImageOps.contain(source.convert("RGBA"), (1080, 300))
        logo = ImageMobject(np.array(image)).set(height=image.height / 270)
        card.add(logo.move_to((0, bounds(card).top + 0.5 + logo.height / 2, 0)))
    return card


def heading(title: str) -> Words:
    return Words(title, BODY + 2, limit=HEADING.width / 2 - 0.2).at(HEADING.at(0, 0.5), align=0)


def headline(text: str) -> Words:
    """A question or an idea that takes the heading's place."""
    return Words(text, BODY, bold=True, limit=HEADING.width).at(HEADING.at(0, 0.5), align=0)


def veil() -> Shape:
    """A sheet of background over everything, to fade the whole picture."""
    return Shape(polygon(FRAME.grown(0.1).corners), "background", layer=Layer.VEIL)


class CaptionStrip(Shape):
    """Captions drawn into the strip at the bottom of the frame."""

    def __init__(self) -> None:
        super().__init__(layer=Layer.CAPTION)
        self.spans: list[tuple[int, int, np.ndarray]] = []

    def load(self, captions: Sequence[tuple[int, int, str]]) -> None:
        """Take captions, each as its first frame, the frame after its last, and its text."""
        self.spans = [(start, end, _set_caption(text)) for start, end, text in captions]

    def show(self, frame: int) -> None:
        shown = (points for start, end, points in self.spans if start <= frame < end)
        self.points = next(shown, NOTHING)

    def next_change(self, frame: int, latest: int) -> int:
        edges = (edge for span in self.spans for edge in span[:2] if frame < edge < latest)
        return min(edges, default=latest)


def _set_caption(text: str) -> np.ndarray:
    words = Words(text, SMALL + 2)
    return words[0].points + CAPTIONS.center - bounds(words).center
