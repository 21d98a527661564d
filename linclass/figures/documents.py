"""Whole documents from Typst: a figure's PDF, the notes, and a quiz's sheets and formulas."""

import json
from functools import cache
from typing import Any, Literal

import typst

_PRELUDE = """#let data = json(bytes(sys.inputs.data))
#let ink(term, meaning, body) = body // a formula has its colors only on the stage
"""


def compile_document(
    source: str,
    data: Any = None,
    *,
    format: Literal["pdf", "html"] = "pdf",
    font_folders: tuple[str, ...] | None = None,
) -> bytes:
    """Compile Typst, which finds `data` under that name and never reads it as markup.

    With `font_folders`, even none, it has this machine's fonts too. Otherwise it has only its own.
    """
    text, inputs = (_PRELUDE + source).encode(errors="replace"), {"data": json.dumps(data)}
    document = _compiler(font_folders).compile(input=text, format=format, sys_inputs=inputs)
    assert isinstance(document, bytes)
    return document


@cache
def _compiler(font_folders: tuple[str, ...] | None) -> typst.Compiler:
    folders = list(font_folders or ())
    return typst.Compiler(font_paths=folders, ignore_system_fonts=font_folders is None)
