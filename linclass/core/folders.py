"""Where linclass keeps what it can make again."""

import os
from pathlib import Path

from platformdirs import user_cache_path

from linclass.errors import LinclassError, is_full


def cache_folder(part: str) -> Path:
    """Return, and create, one part of the cache. `LINCLASS_CACHE` moves all of it."""
    folder = _root() / part
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def cache_error(error: OSError) -> LinclassError:
    """Explain a failure to write in the cache."""
    remedy = "Make room there, or set" if is_full(error) else "Set"
    root, place = _root().absolute(), Path(error.filename or _root()).absolute()
    return LinclassError(
        f"Could not write to the cache at {root if place.is_relative_to(root) else place}: "
        f"{error.strerror or error}. {remedy} LINCLASS_CACHE to another folder."
    )


def _root() -> Path:
    return Path(os.environ.get("LINCLASS_CACHE") or user_cache_path("linclass")).expanduser()
