"""Shapes to SVG, PDF and PNG."""

import io
from operator import attrgetter
from xml.etree import ElementTree

import cairo
from manim import Mobject, VMobject
from PIL import Image, PngImagePlugin

from linclass.draw.shape import parts
from linclass.figures.documents import compile_document
from linclass.figures.sizes import PageSize
from linclass.render.shapes import CurvePath, Viewport
from linclass.render.sink import Rect

_STROKE = 0.01  # the width, in the frame, of one unit of Manim's stroke widths
_SVG = "http://www.w3.org/2000/svg"
# Cairo can give a PDF no alt text, so Typst makes the page. The picture stays vectors.
_PDF = """#set document(title: data.alt, date: none)
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(data.svg), format: "svg", alt: data.alt, width: data.width * 1pt)
"""


def _draw(
    picture: Mobject, background: str, surface: cairo.Surface, page: PageSize, unit: float
) -> None:
    """Draw a picture whose middle is the origin, at so many of the surface's units to one."""
    context = cairo.Context(surface)
    context.set_source_rgb(*(level / 255 for level in bytes.fromhex(background[1:])))
    context.paint()
    view = Viewport(unit, -unit, unit * page.width / 2, unit * page.height / 2, Rect(0, 0, 0, 0))
    shapes = [each for each in parts(picture) if isinstance(each, VMobject) and len(each.points)]
    for shape in sorted(shapes, key=attrgetter("z_index")):
        CurvePath(shape.points, 1e-6, view).trace(context)
        context.set_line_join(cairo.LineJoin.ROUND)
        context.set_line_cap(cairo.LineCap.ROUND)
        inks = (
            (shape.background_stroke_rgbas[0], shape.background_stroke_width),
            (shape.fill_rgbas[0], None),
            (shape.stroke_rgbas[0], shape.stroke_width),
        )
        for color, width in inks:
            context.set_source_rgba(*color)
            if color[3] and width is None:
                context.fill_preserve()
            elif color[3] and width:
                context.set_line_width(width * _STROKE)
                context.stroke_preserve()
    surface.flush()


def to_svg(picture: Mobject, background: str, page: PageSize, alt: str) -> bytes:
    """Return an SVG whose `title` is the alt text."""
    file = io.BytesIO()
    with cairo.SVGSurface(file, page.width * page.points, page.height * page.points) as surface:
        surface.set_document_unit(cairo.SVGUnit.PT)
        _draw(picture, background, surface, page, page.points)
    root = ElementTree.fromstring(file.getvalue())
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    for group in root.findall("g"):
        group.attrib.pop("id", None)  # a serial number, which would make equal figures differ
    root.insert(0, title := ElementTree.Element("title"))
    title.text = alt
    root.attrib |= {"xmlns": _SVG, "role": "img"}
    return ElementTree.tostring(root, "utf-8")


def to_pdf(picture: Mobject, background: str, page: PageSize, alt: str) -> bytes:
    """Return a tagged PDF of one page."""
    svg = to_svg(picture, background, page, alt).decode()
    return compile_document(_PDF, {"svg": svg, "alt": alt, "width": page.width * page.points})


def to_png(picture: Mobject, background: str, page: PageSize, alt: str) -> bytes:
    """Return a PNG that knows its size on paper, and whose `Description` is the alt text."""
    surface = cairo.ImageSurface(cairo.FORMAT_RGB24, *page.pixels)
    _draw(picture, background, surface, page, page.dots)
    image = Image.frombytes("RGB", page.pixels, bytes(surface.get_data()), "raw", "BGRX")
    file, notes = io.BytesIO(), PngImagePlugin.PngInfo()
    notes.add_itxt("Description", alt)
    image.save(file, "PNG", pnginfo=notes, dpi=[72 * page.dots / page.points] * 2)
    return file.getvalue()


WRITERS = {"pdf": to_pdf, "svg": to_svg, "png": to_png}
