"""A stroke for meshes of many thin lines."""

from manim import CapStyleType, LineJointType

from linclass.draw.shape import Shape
from linclass.draw.style import Layer


class Hairline(Shape):
    """A stroke too thin to show round ends and corners, which are slow to draw."""

    def __init__(
        self, color: str, stroke: float, opacity: float = 1, layer: float = Layer.LINE
    ) -> None:
        super().__init__(color=color, stroke=stroke, opacity=opacity, layer=layer)
        self.cap_style, self.joint_type = CapStyleType.BUTT, LineJointType.BEVEL
