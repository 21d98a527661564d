"""What stands on a lecture's stage, cropped and without its heading, as a vector drawing."""

import copy
from dataclasses import dataclass

import numpy as np
from manim import Mobject

from linclass.draw.plot.legend import Legend
from linclass.draw.shape import bounds, is_seen, parts
from linclass.draw.style import FRAME, PLOT, STAGE, Box
from linclass.figures.canvas import to_svg
from linclass.figures.sizes import PageSize
from linclass.lecture import Lecture

PAPER = "#ffffff"
POINTS = 29.0
"""The size on paper of one unit of the frame. The smallest text is then about 7 points."""


@dataclass(frozen=True)
class StageDrawing:
    """Shapes round the origin, and the room that they take in the frame."""

    shapes: Mobject
    width: float
    height: float

    @property
    def narrow(self) -> bool:
        """Whether words fit beside it on a page."""
        return self.width < PLOT.width + 1

    def svg(self) -> str:
        page = PageSize(self.width, self.height, POINTS, POINTS)
        return to_svg(self.shapes, PAPER, page, "").decode()


def draw_stage(lecture: Lecture, part: str) -> StageDrawing | None:
    """Return the "stage", or only its "plot" or "panel". A blank one gives None."""
    seen = [each for each in dict.fromkeys(parts(*lecture.mobjects)) if is_seen(each)]
    plot = vars(lecture).get("plot")
    divided = part == "panel" or (part == "plot" and (plot is None or plot.box != STAGE))
    staged = [each for each in seen if bounds(each).bottom < STAGE.top]
    shapes = [each for each in staged if not divided or _in_panel(each) == (part == "panel")]
    if not shapes:
        return None
    box = _cropped(shapes)
    legends = (each for each in lecture.get_mobject_family_members() if isinstance(each, Legend))
    above = set(seen) - set(staged)
    if part != "panel" and (key := [each for each in parts(*legends) if each in above]):
        shapes += _moved(key, box.inset(0.3, 0, 0, -0.05).at(0, 0) - bounds(*key).at(0, 1))
        box = _cropped(shapes)
    picture = Mobject()
    picture.submobjects = _moved(shapes, -box.center)
    return StageDrawing(picture, box.width, box.height)


def _in_panel(shape: Mobject) -> bool:
    return bounds(shape).left > PLOT.right


def _cropped(shapes: list[Mobject]) -> Box:
    corners = bounds(*shapes).corners
    return Box.around(np.clip(corners, *FRAME.corners[[0, 2]])).grown(0.08)


def _moved(shapes: list[Mobject], shift: np.ndarray) -> list[Mobject]:
    """Return copies, which stay as they are while the lecture goes on."""
    copies = [copy.copy(each) for each in shapes]
    for each in copies:
        arrays = {name: old.copy() for name, old in vars(each).items() if name.endswith("rgbas")}
        vars(each).update(arrays, points=each.points + shift, submobjects=[])
    return copies
