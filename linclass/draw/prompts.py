"""What a lecture holds up to the student: a textbook's term, and a question to think about."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from manim import Mobject, linear
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.motion import Tween, phase
from linclass.draw.placing import free_place, ink_of
from linclass.draw.plot.axes import Axes
from linclass.draw.shape import Shape, View, bounds, parts, set_presence, set_visibility
from linclass.draw.style import BODY, HEADING, PANEL, SMALL, STAGE, TINY, Box, Layer
from linclass.draw.text.words import Words

_ANCHORS = np.array([0.5, 0.35, 0.65, 0.2, 0.8])
"""The places along a line from which its term may hang."""
_TICKS = 60  # of the timer, which looks smooth and leaves most frames as they were


class Term(View):
    """A textbook's term on a card, with a thin line to what it names."""

    def __init__(self, text: str, color: str = "ink") -> None:
        self.text = text
        words = Words(text, BODY - 4, color, bold=True, limit=PANEL.width - 0.7)
        edge = outline.rounded(bounds(words).grown(0.14), 0.12)
        self.card = View(
            Shape(edge, "background", opacity=0.92, layer=Layer.ARROW + 0.5),
            Shape(edge, color, stroke=2.5, layer=Layer.ARROW + 0.5),
            words,
        )
        self.leader = Shape(color=color, stroke=2, layer=Layer.LINE + 0.6)
        super().__init__(self.leader, self.card)

    def point_at(self, subject: Box) -> None:
        """Run the line from the card to just short of a box of the frame."""
        card = bounds(self.card)
        end = np.clip(card.center[:2], *subject.corners[[0, 2]])
        start = np.clip(end, *card.corners[[0, 2]])
        length = float(np.linalg.norm(end - start))
        stop = end + (start - end) * 0.07 / max(length, 0.07)
        self.leader.points = outline.segments(start, stop) if length > 0.12 else outline.NOTHING


class Define(Tween):
    """Brings in a `term` where there is room beside its subject: a mobject, or a point of a plot.

    A term for something on the `plot` follows the view. With `stay`, it outlasts its line.
    """

    order = 1

    def __init__(
        self, term: Term, subject: Mobject | ArrayLike, plot: Axes | None, stay: bool
    ) -> None:
        super().__init__(self._show, term, run_time=0.6, rate_func=linear, entering=[term])
        self.term, self.subject, self.plot, self.stay = term, subject, plot, stay

    def _show(self, t: float) -> None:
        set_visibility(self.term, phase(t, 0, 1))

    def begin(self) -> None:
        present = list(parts(*self.scene.mobjects)) if self.scene else []
        plot, subject, card = self.plot, self.subject, self.term.card
        if isinstance(subject, Mobject) and not _lies_on(subject, plot):
            box, plot = bounds(subject), None
            anchors, region = [box], PANEL if PANEL.grown(0.3).contains(box) else STAGE
        else:
            assert plot is not None, "A term that is given a point needs the lecture's plot."
            anchors, region = _anchors(subject, plot), plot.area
        taken = [bounds(p) for p in present if p.z_index >= Layer.ARROW + 0.5 and len(p.points)]
        taken += _frame_sides(self.scene.get_mobject_family_members() if self.scene else [])
        crowd = ink_of(p for p in present if Layer.LINE <= p.z_index < Layer.TEXT)
        dots = ink_of(p for p in present if p.z_index == Layer.POINT)
        crowd, size = np.vstack([crowd, dots, dots]), bounds(card)
        choices = [
            free_place(size, each, region, crowd, taken, 0.35, roaming=True) for each in anchors
        ]
        best = min(range(len(anchors)), key=lambda i: choices[i][1] + 0.05 * i)
        card.shift(choices[best][0] - size.center)
        self.term.point_at(anchors[best])
        if plot is not None:
            self._follow(plot, anchors[best])
        super().begin()

    def _follow(self, plot: Axes, anchor: Box) -> None:
        term, point = self.term, plot.from_frame(anchor.center)
        plot.pin(term.card, point)

        def redraw() -> None:
            place = plot.to_frame(point)
            term.point_at(Box.around(anchor.corners + (place - anchor.center)[:2]))
            set_presence(term.leader, float(plot.area.holds(place)))

        plot.attach(term.leader, redraw)


def _frame_sides(mobjects: Iterable[Mobject]) -> list[Box]:
    """Return each side of the frames of any axes among these, for a card to keep off."""
    frames = (each.area.corners for each in mobjects if isinstance(each, Axes))
    return [Box.around(corners[[i - 1, i]]) for corners in frames for i in range(4)]


def _lies_on(subject: Mobject, plot: Axes | None) -> bool:
    return plot is not None and set(parts(subject)) <= set(parts(*plot.contents))


def _anchors(subject: Mobject | ArrayLike, plot: Axes) -> list[Box]:
    """Return small boxes of the frame at which a term may point: on the subject's top part."""
    if not isinstance(subject, Mobject):
        places = plot.to_frame(np.reshape(subject, (-1, 2)))
        inside = places[plot.area.holds(places)]
        return [Box.around(place).grown(0.12) for place in (inside if len(inside) else places)[:8]]
    drawn = [part for part in parts(subject) if len(part.points)]
    top = max(drawn, key=lambda part: part.z_index, default=None)
    if top is None or top.z_index >= Layer.TEXT:
        return [bounds(top) if top else Box.around(plot.area.center)]
    along = _ANCHORS * (len(top.points) // 4)
    curves = top.points.reshape(-1, 4, 3)[along.astype(int)]
    places = curves[:, 0] + (along % 1)[:, None] * (curves[:, 3] - curves[:, 0])
    return [Box.around(place) for place in places]


class Prompt(View):
    """A question in the heading's place, with a ring that runs down while the student thinks."""

    def __init__(self, question: str) -> None:
        self.dial = HEADING.at(0, 0.45) + np.array([0.27, 0, 0])
        room, start = HEADING.width - 0.8, self.dial + np.array([0.5, 0, 0])
        words = Words(question, BODY - 2).fit(room).at(start, align=0)
        if words.size < SMALL - 4:
            words = Words(question[:220], TINY - 2, wrap=room, align="left")
            words.shift(start - bounds(words).at(0, 0.5))
        self.timer = Shape(color="ink", stroke=5, layer=Layer.MARK)
        disc = Shape(outline.stamped(outline.CIRCLE, self.dial, 0.27), opacity=0.16)
        super().__init__(disc, self.timer, Words("?", SMALL, bold=True).at(self.dial), words)
        self.show(1)

    def show(self, left: float) -> Self:
        """Show the share of the time that is left."""
        ring = outline.stamped(outline.CIRCLE[:, [1, 0, 2]] * (-1, 1, 1), self.dial, 0.27)
        self.timer.points = outline.start_of(ring, round(left * _TICKS) / _TICKS)
        return self
