"""Digests of values, files and code: what tells the cache that something has changed."""

import hashlib
import json
import os
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parents[1]
MISSING = "missing"
_COARSEST_CLOCK = 2_000_000_000  # nanoseconds between the times that FAT can give a file


def digest(*values: Any) -> str:
    """Return the digest of plain values, paths, arrays and dataclasses of these."""
    text = json.dumps(values, sort_keys=True, default=_plain)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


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


def package_digests() -> dict[str, str]:
    """Return a digest for each top-level part of the package, fonts and templates included.

    The files are read again only if one has been touched, or is too new for its time to tell.
    """
    stamps = tuple(sorted(_stamps(str(PACKAGE))))
    settled = all(changed < time.time_ns() - _COARSEST_CLOCK for _, changed, _ in stamps)
    return dict((_digest_parts if settled else _digest_parts.__wrapped__)(stamps))


def _stamps(folder: str) -> Iterator[tuple[str, int, int]]:
    """Yield the path, time of last change and size of each file below a folder."""
    for entry in os.scandir(folder):
        with suppress(FileNotFoundError):  # an editor's passing file
            if entry.is_file():
                status = entry.stat()
                yield entry.path, max(status.st_mtime_ns, status.st_ctime_ns), status.st_size
            elif entry.is_dir() and entry.name != "__pycache__":
                yield from _stamps(entry.path)


@lru_cache(maxsize=1)
def _digest_parts(stamps: tuple[tuple[str, int, int], ...]) -> dict[str, str]:
    parts: dict[str, list[tuple[str, str]]] = {}
    for path, _, _ in stamps:
        inside = Path(path).relative_to(PACKAGE)
        parts.setdefault(inside.parts[0], []).append((inside.as_posix(), file_digest(path)))
    return {name: digest(files) for name, files in parts.items()}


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
