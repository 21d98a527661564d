"""Templates of prose to Typst. Only a template's own $ and * are markup: no value's ever is."""

import re
from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import Any

from linclass.draw.text import spelling
from linclass.draw.text.symbols import rewrite
from linclass.draw.text.typeset import quoted
from linclass.lecture import Lecture
from linclass.narrate.filling import Filled, Insert, Symbols, fill
from linclass.narrate.names import Name
from linclass.narrate.template import TemplateError

_MARKUP = re.compile(r"\\(?P<escaped>[$*])|\$(?P<formula>[^$]+)\$|\*\*|\*")
_NEW_ROW = re.compile(r"\\\s+")
_PATH = re.compile(r"(?<=\{)[A-Za-z]\w*(?:\.[A-Za-z]\w*)+")
_VALUE = re.compile(r"\{[A-Za-z][\w.]*(?::[^{}|]*)?\}")


class _Markup(Name):
    """A formula or a star that passes through a template as a value, and is known again after."""


def plain(text: str) -> str:
    """Return Typst that shows any text as it is."""
    return f"#{quoted(text)};" if text else ""


def attribute(lecture: Lecture, path: str) -> Any:
    try:
        return attrgetter(path)(lecture)
    except AttributeError:
        raise TemplateError(f"the lecture has no '{path}'") from None


def typeset(template: str, values: Mapping[str, Any], lecture: Lecture) -> str:
    """Fill a template. A placeholder with dots, such as {facts.svm.b}, is read from the lecture."""
    known = dict(values)

    def held(value: Any) -> str:
        known[name := f"_{len(known)}"] = value
        return name

    def filled(text: str) -> Filled:
        numerals = lecture.narrator.script.numerals
        text = _PATH.sub(lambda path: held(attribute(lecture, path[0])), text)
        return fill(text, known, numerals, Symbols(lecture.notation))

    def formula(source: str) -> str:
        spelling.refuse_latex((_VALUE.sub("0", source),))
        numbers = _VALUE.sub(lambda found: _in_formula(filled(found[0]).text), source)
        flowing = numbers.strip().replace("\n", " ")  # Typst would keep a break within quotes
        rows = (rewrite((row,), lecture.notation)[0] for row in _NEW_ROW.split(flowing))
        body = " \\ ".join(rows)
        return f"$ {body} $" if source[0].isspace() else f"${body}$"

    def marked(found: re.Match[str]) -> str:
        if found["escaped"]:
            return found["escaped"]
        source = formula(found["formula"]) if found["formula"] else found[0]
        return f"{{{held(_Markup(source))}}}"

    line = filled(_MARKUP.sub(marked, template).replace("'", "’"))
    marks = [span for span in line.spans if isinstance(span.source, _Markup)]
    return "".join(_pieces(line.text, marks))


def _in_formula(value: str) -> str:
    """Return a value as a string, but for the root in one such as 2√5/5."""
    return re.sub(r"√(\d+)", r'"sqrt(\1)"', quoted(value))


def _pieces(text: str, marks: list[Insert]) -> Iterator[str]:
    at = 0
    opened: list[str] = []
    for mark in marks:
        yield plain(text[at : mark.start])
        at, source = mark.stop, str(mark.source)
        if source.startswith("$"):
            at += source.startswith("$ ") and text[at : at + 1] == " "  # which would indent
            yield source
        elif opened[-1:] == [source]:
            opened.pop()
            yield "];"
        else:
            opened.append(source)
            yield "#strong[" if source == "**" else "#emph["
    if opened:
        raise TemplateError(f"a {opened[-1]} is not closed. For a star itself, write \\*")
    yield plain(text[at:])
