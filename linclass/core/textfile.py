"""Text as users' editors and spreadsheets save it."""

import codecs
import re
from pathlib import Path

from linclass.errors import LinclassError

LARGEST = 2_000_000
# No Western word is made of accented letters alone; Cyrillic, Greek or Chinese read as one is.
_FOREIGN_WORD = re.compile(rb"(?<![A-Za-z\x80-\xff])[\xa1-\xff]{3}")


def decode(content: bytes, source: object) -> str:
    """Return the text of UTF-8, UTF-16 or Windows-1252 bytes, with plain line ends."""
    from bs4.dammit import UnicodeDammit

    if not content.strip(codecs.BOM_UTF8 + codecs.BOM_UTF16):
        return ""
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    is_unicode = (decoded.original_encoding or "").startswith("utf")
    if not is_unicode and "\0" not in text and _FOREIGN_WORD.search(content):
        raise LinclassError(
            f"{source} is in an encoding other than UTF-8 or Windows-1252, so its words would be "
            "garbled.",
            'Save it again as UTF-8 (in Excel, "CSV UTF-8").',
        )
    return re.sub(r"\r\r?\n|\r", "\n", text)


def read_text(path: Path) -> str:
    """Return the text of a small file."""
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(LARGEST + 1)
    except OSError as error:
        raise LinclassError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > LARGEST:
        raise LinclassError(
            f"{path} is over the limit of 2 MB.", "Check that it is the right file."
        )
    return decode(content, path)
