"""Reading the TOML files that users write: scripts, themes and courses."""

import re
import tomllib
from pathlib import Path
from typing import Any

from linclass.errors import LinclassError
from linclass.textfile import read_text


def read_toml(path: Path, version: int) -> dict[str, Any]:
    """Return a file's table without its `version`, which may be left out but not be newer."""
    try:
        table = tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise LinclassError(
            f'{path} is not valid TOML: {error}. Write each entry once, and text as key = "words" '
            'in straight quotes, with \\" for a quote and \\\\ for a backslash.'
        ) from None
    found = str(table.pop("version", version)).strip().removesuffix(".0")
    if found != str(version):
        newer = re.fullmatch(r"[0-9]{1,9}", found) and int(found) > version
        remedy = "Upgrade linclass" if newer else f"Write version = {version}"
        raise LinclassError(
            f"{path}: 'version' is {found or 'empty'}, and this linclass reads version {version} "
            f"of the file's format. {remedy}."
        )
    return table
