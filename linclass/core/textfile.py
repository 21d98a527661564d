"""Text as users' editors and spreadsheets save it."""

import codecs
import re
from pathlib import Path

from linclass.errors import LinclassError

LARGEST = 2_000_000


def decode(content: bytes) -> str:
    """Return the text of UTF-8, UTF-16 or Windows-1252 bytes, with plain line ends."""
    from bs4.dammit import UnicodeDammit

    if not content.strip(codecs.BOM_UTF8 + codecs.BOM_UTF16):
        return ""
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return re.sub(r"\r\r?\n|\r", "\n", text)


def read_text(path: Path) -> str:
    """Return the text of a small file."""
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(LARGEST + 1)
    except OSError as error:
        raise LinclassError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > LARGEST:
        raise LinclassError(f"{path} is over the limit of 2 MB. Check that it is the right file.")
    return decode(content)
