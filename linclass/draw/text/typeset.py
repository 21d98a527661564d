"""Typst source to glyph outlines, in memory.

Typst's fill colour carries two numbers through to the SVG: red is the index of the term that a
glyph belongs to, and green is the index of its meaning in the theme.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache
from xml.etree import ElementTree

import numpy as np
import svgelements
import typst

from linclass.core.theme import FONTS, MEANINGS
from linclass.draw.outline import in_space, joined, polygon
from linclass.draw.style import notation, theme
from linclass.draw.text import spelling
from linclass.draw.text.symbols import rewrite
from linclass.errors import LinclassError

EM = 10
_BASELINE = "#ffffff"
_PAGE = f"""#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(size: {EM}pt, font: (FONTS,), hyphenate: false, ligatures: false)
#let ink(term, meaning, body) = text(fill: rgb(term, meaning, 0), body)
#let origin = box(width: 0.001pt, height: 0.001pt, fill: rgb("{_BASELINE}"))
"""
_NO_CHARACTER = "\U0010ffff"
_showing_missing = ContextVar("showing_missing", default=False)


@dataclass(frozen=True)
class Typeset:
    """Outlines by (term, meaning), in ems from the start of the first baseline."""

    outlines: dict[tuple[int, str | None], np.ndarray]
    advance: float


def quoted(text: str) -> str:
    """Return any text as a Typst string, which is never read as markup."""
    plain = " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split(" "))
    return '"' + plain.replace("\\", "\\\\").replace('"', '\\"') + '"'


def set_text(text: str, *, bold: bool = False, wrap: float = 0, align: str = "left") -> Typeset:
    """Typeset plain text. `wrap` is the width of a line in ems, or 0 for no limit."""
    _check_fonts(text)
    lines = "#linebreak()".join(f"#{quoted(line)};" for line in text.split("\n"))
    width = f"{wrap:.3f}em" if wrap else "auto"
    weight = "bold" if bold else "regular"
    return _compile(
        f'#block(width: {width}, align({align}, text(weight: "{weight}")[#origin;{lines}]))'
    )


def set_math(terms: tuple[str, ...]) -> Typeset:
    """Typeset terms of Typst mathematics side by side, in the course's notation and colors."""
    _check_fonts(" ".join(terms))
    spelling.refuse_latex(terms)
    sources = enumerate(rewrite(terms, notation()))
    body = " ".join(f"#ink({term}, 0, ${source}$);" for term, source in sources)
    try:
        return _compile(f"#origin;#box($display({body})$)")
    except typst.TypstError as error:
        raise spelling.explained(terms, error.message) from None


def missing_glyphs(text: str) -> str:
    """Name the characters that no font on this machine can draw, or return "" if there are none."""
    unusual = (each for each in dict.fromkeys(text) if not each.isascii())
    missing = [each for each in unusual if _lacks(each, _page(), theme().font_folders)]
    named = [each if each.isprintable() else f"U+{ord(each):04X}" for each in missing]
    return " ".join(named[:12] + ["…"] * (len(named) > 12))


@contextmanager
def showing_missing() -> Iterator[None]:
    """Draw a box for a character that no font has, where it would otherwise be refused."""
    token = _showing_missing.set(True)
    try:
        yield
    finally:
        _showing_missing.reset(token)


def _check_fonts(text: str) -> None:
    if not _showing_missing.get() and (missing := missing_glyphs(text)):
        raise LinclassError(
            f"No font can draw {missing} in “{text[:48]}”.",
            "Install a font that has them, name one as `font` in a theme file, or change the text.",
        )


@cache
def _lacks(character: str, page: str, font_folders: tuple[str, ...]) -> bool:
    """Typst gives no warning, but draws the box of a non-character. An emoji has no outline."""
    glyphs, box = (
        _glyphs(_svg(f"{page}#{quoted(c)}", font_folders)) for c in (character, _NO_CHARACTER)
    )
    return bool(glyphs.keys() & box.keys()) or None in glyphs.values()


def _page() -> str:
    return _PAGE.replace("FONTS", ", ".join(map(quoted, (theme().font, *FONTS))))


def _compile(body: str) -> Typeset:
    return _outlines(_page() + body, theme().font_folders)


@cache
def _compiler(font_folders: tuple[str, ...]) -> typst.Compiler:
    return typst.Compiler(font_paths=list(font_folders))


def _svg(source: str, font_folders: tuple[str, ...]) -> ElementTree.Element:
    svg = _compiler(font_folders).compile(input=source.encode(), format="svg")
    assert isinstance(svg, bytes)
    return ElementTree.fromstring(svg)


def _glyphs(root: ElementTree.Element) -> dict[str, str | None]:
    return {f"#{each.get('id')}": each[0].get("d") for each in root.iterfind(".//{*}symbol")}


@lru_cache(maxsize=4096)
def _outlines(source: str, font_folders: tuple[str, ...]) -> Typeset:
    root = _svg(source, font_folders)
    glyphs = {name: path or "" for name, path in _glyphs(root).items()}
    found = defaultdict(list)
    for color, outline in _walk(root, svgelements.Matrix(), glyphs):
        found[color].append(outline)
    origin = found.pop(_BASELINE)[0].min(axis=0)
    outlines = {}
    for color, pieces in found.items():
        term, meaning, _ = bytes.fromhex(color[1:7])
        key = (term, MEANINGS[meaning - 1] if meaning else None)
        outlines[key] = (joined(pieces) - origin) * np.array([1, -1, 0]) / EM
    return Typeset(outlines, float(root.attrib["viewBox"].split()[2]) / EM)


def _walk(
    parent: ElementTree.Element, outer: svgelements.Matrix, glyphs: dict[str, str]
) -> Iterator[tuple[str, np.ndarray]]:
    for element in parent:
        m = svgelements.Matrix(element.get("transform", "")) * outer
        tag, color = element.tag.rpartition("}")[2], element.get("fill", "none")
        if tag == "g":
            yield from _walk(element, m, glyphs)
            continue
        if tag == "use" and color != "none":
            outline = _path(glyphs[element.attrib["{http://www.w3.org/1999/xlink}href"]])
            outline = outline + in_space([float(element.get(axis, 0)) for axis in "xy"])
        elif tag == "path" and color != "none":
            outline = _path(element.attrib["d"])
        elif tag == "path":
            color = element.attrib["stroke"]
            outline = _rule(_path(element.attrib["d"]), float(element.attrib["stroke-width"]))
        else:
            continue
        if len(outline):
            yield color, in_space(outline[:, :2] @ np.array([[m.a, m.b], [m.c, m.d]]) + [m.e, m.f])


def _rule(line: np.ndarray, thickness: float) -> np.ndarray:
    """A fraction bar or the roof of a root, as an outline to fill."""
    start, end = line[0, :2], line[-1, :2]
    side = (end - start)[::-1] * [-1, 1] * thickness / 2 / np.linalg.norm(end - start)
    return polygon([start - side, end - side, end + side, start + side])


@cache
def _path(data: str) -> np.ndarray:
    curves = []
    for piece in svgelements.Path(data):
        if isinstance(piece, svgelements.Move) or piece.start is None:
            continue
        a, d = complex(*piece.start), complex(*piece.end)
        if isinstance(piece, svgelements.CubicBezier):
            curves += [a, complex(*piece.control1), complex(*piece.control2), d]
        elif isinstance(piece, svgelements.QuadraticBezier):
            control = complex(*piece.control)
            curves += [a, (a + 2 * control) / 3, (d + 2 * control) / 3, d]
        elif abs(a - d) > 1e-6:
            curves += [a, (2 * a + d) / 3, (a + 2 * d) / 3, d]
    flat = np.array(curves, dtype=complex)
    return in_space(np.c_[flat.real, flat.imag])
