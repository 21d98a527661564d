"""Reading the TOML files that users write: scripts, themes and courses."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from linclass.core.textfile import read_text
from linclass.errors import LinclassError


def read_toml(path: Path, version: int) -> dict[str, Any]:
    """Return a file's table without its `version`, which may be left out but not be newer."""
    return read_versioned(path, version)[0]


def read_versioned(path: Path, version: int) -> tuple[dict[str, Any], int]:
    """Return the table, and the format that it is in: from 1, if it does not say, to `version`."""
    if not (text := read_text(path)).strip():
        raise LinclassError(f"{path} is empty. Check that it was saved, or give another file.")
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise LinclassError(f"{path} is not valid TOML: {error}. {_remedy(text, error)}") from None
    found = str(table.pop("version", 1)).strip().removesuffix(".0")
    if found not in map(str, range(1, version + 1)):
        newer = re.fullmatch(r"[0-9]{1,9}", found) and int(found) > version
        remedy = "Upgrade linclass" if newer else f"Write version = {version}"
        raise LinclassError(
            f"{path}: 'version' is {found or 'empty'}, and this linclass reads version {version} "
            f"of the file's format. {remedy}."
        )
    return table, int(found)


def _remedy(text: str, error: Exception) -> str:
    """Name the character at which the parser stopped, if it came with text that was pasted."""
    if place := re.search(r"at line (\d+), column (\d+)", str(error)):
        character = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        if character == "`":
            return "Remove the line of backticks."
        if not character.isascii() and not character.isalnum():
            name = unicodedata.name(character, "control character").lower()
            return f"Type a plain space, quote or sign in place of the {name} there."
    return (
        'Write each entry once, and text as key = "words" in straight quotes, '
        'with \\" for a quote and \\\\ for a backslash.'
    )
