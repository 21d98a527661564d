"""Digests of values, files and code: what tells the cache that something has changed."""

import hashlib
import json
import os
import sys
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parents[1]
MISSING = "missing"


def digest(*values: Any) -> str:
    """Return the digest of plain values, paths, arrays and dataclasses of these."""
    text = json.dumps(values, sort_keys=True, default=_plain)
    return bytes_digest(text.encode())


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in fields(value)}
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, bytes):
        return hashlib.sha256(value).hexdigest()
    return [value.shape, str(value.dtype), value.tobytes()]


def bytes_digest(data: bytes) -> str:
    """Return the digest that a file of these bytes has."""
    return hashlib.sha256(data).hexdigest()[:32]


def read_digest(path: Path) -> str:
    """Read a file and return the digest of its bytes."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def file_digest(path: str | Path) -> str:
    """Return the digest of a file, or `MISSING`. An untouched large file is read only once."""
    path = Path(path)
    try:
        if not path.is_file():
            return MISSING
        status = path.stat()
        if status.st_size < 2**20:
            return read_digest(path)
        return _remembered(path, status.st_ino, status.st_mtime_ns, status.st_ctime_ns)
    except OSError:
        return MISSING


@lru_cache(maxsize=64)
def _remembered(path: Path, *stamp: int) -> str:
    return read_digest(path)


def unchanged(files: Mapping[str, str]) -> bool:
    """Tell whether each of these files still has this digest."""
    return all(file_digest(path) == known for path, known in files.items())


def library_versions() -> list[str]:
    """Identify Python, Cairo, every installed distribution, and the user's settings for Manim."""
    import cairo

    installed = {
        path.name
        for folder in sys.path
        if Path(folder).name in ("site-packages", "dist-packages")
        for path in Path(folder).glob("*-info")
    }
    homes = (".", "~/.config/manim", "~/AppData/Roaming/Manim")
    manim = [file_digest(Path(home, "manim.cfg").expanduser()) for home in homes]
    return [sys.version, cairo.cairo_version_string(), *sorted(installed), *manim]
