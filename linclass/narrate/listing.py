"""Write out a lecture's words as a script file, ready to edit."""

import re
from collections.abc import Iterator
from itertools import groupby

from linclass.core.source import Text
from linclass.narrate.script_file import VERSION
from linclass.narrate.texts import list_texts

_HEADER = f"""\
# Edit these words, then render with --script FILE. Any entry may be left out.
# Some are used only for some data: `linclass storyboard` shows the lines said for yours.
#
#   {{name}} {{name:.2f}}      a value from the data; the comment above an entry lists them
#   {{n:# point|# points}}   singular or plural, with # for the number
#   {{wider?grows|shrinks}}  the first if the value is true, or else the second
#   [cue]                  the animation waits for the word that follows
#   <caption|spoken>       one form to show and another to say
#   {{{{ }}}} [[ ]] << >>      the plain characters
#
#   KEY = false            drops a spoken line, with its animation
#   KEY-after = "Words."   adds a sentence after it

version = {VERSION}
# language = "de"      # for a translation; choose a --voice that speaks it
# decimal_mark = ","
"""
_FOOTER = """
[pronunciations]
# A word or symbol as it is written, then as it should sound. Captions do not change.
# Vapnik = "vahp-nick"
"""
_ESCAPES = {'"': r"\"", "\\": r"\\", "\n": r"\n", "\t": r"\t"}


def _escape(found: re.Match[str]) -> str:
    code = ord(found[0])
    return _ESCAPES.get(found[0]) or (rf"\u{code:04x}" if code < 0x10000 else rf"\U{code:08x}")


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\\x00-\x1f\x7f]', _escape, text) + '"'


def _key(name: str) -> str:
    return name if re.fullmatch(r"[\w-]+", name, re.ASCII) else _quoted(name)


def _entry(text: Text) -> Iterator[str]:
    notes = ["On screen."] * (text.kind == "label")
    if text.optional:
        notes.append("Left out, with its animation, unless you remove the # below.")
    if text.values:
        notes.append("Values: " + " ".join(f"{{{name}}}" for name in text.values))
    if text.kind != "title":
        yield ""
    if notes:
        yield "# " + " ".join(notes)
    entry = f"{_key(text.key.split('.', 1)[-1])} = {_quoted(text.template)}"
    yield f"# {entry}" if text.optional else entry


def listing(lecture: type, *, ascii_only: bool = False) -> str:
    """Return every title, line and label of a lecture as TOML, in order and by chapter."""
    rows = [_HEADER]
    texts = list_texts(lecture).values()
    for chapter, group in groupby(texts, lambda text: text.key[: max(text.key.find("."), 0)]):
        rows += ["", "", f"[{_key(chapter)}]"] if chapter else []
        rows += [row for text in group for row in _entry(text)]
    toml = "\n".join([*rows, "", _FOOTER])
    return re.sub(r"[^\x00-\x7f]", _escape, toml) if ascii_only else toml
