"""Experiments kept on disk, so that a lecture's workers and later renders run each only once."""

import contextlib
import json
import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock

from linclass.core.digest import PACKAGE, digest, file_digest
from linclass.core.folders import cache_folder
from linclass.learn.experiments import ExperimentRecord, run_experiment
from linclass.learn.serial import from_json, plain, to_json

LIMIT = 16 << 20  # bytes: the experiments of hundreds of lectures
LIBRARIES = ("numpy", "scipy", "cvxopt")


@cache
def provenance() -> str:
    """Identify all that a result depends on, apart from its settings."""
    code = [*sorted((PACKAGE / "learn").rglob("*.py")), PACKAGE / "core/settings.py"]
    libraries = [version(name) for name in LIBRARIES]
    machine = platform.python_version(), platform.machine()
    return digest([file_digest(path) for path in code], libraries, machine)


def cached_experiment(*, reuse: bool = True, **settings: Any) -> ExperimentRecord:
    """Return `run_experiment(**settings)`. Of two processes that race, one runs it.

    Without `reuse` it is run again. If the cache cannot be written, it is run and not kept.
    """
    record = None
    with contextlib.suppress(OSError):
        path = cache_folder("experiments") / f"{digest(plain(settings), provenance())}.json"
        with FileLock(path.with_name(f"{path.stem[:2]}.lock")):
            if not (reuse and (record := _read(path))):
                record = run_experiment(**settings)
                _write(path, record)
                _prune(path.parent)
    return record or run_experiment(**settings)


def _read(path: Path) -> ExperimentRecord | None:
    """Return an entry and mark it as used, unless it is missing or damaged."""
    if not path.is_file():
        return None
    check, _, body = path.read_bytes().partition(b"\n")
    if check != digest(path.stem, body).encode():
        return None
    path.touch()
    return from_json(body)


def _write(path: Path, record: ExperimentRecord) -> None:
    body, draft = json.dumps(to_json(record)).encode(), path.with_suffix(".part")
    draft.write_bytes(digest(path.stem, body).encode() + b"\n" + body)
    draft.replace(path)


def _prune(folder: Path) -> None:
    """Remove the least recently used entries, and abandoned drafts, beyond the limit."""
    found = {}
    for path in (*folder.glob("*.json"), *folder.glob("*.part")):
        with contextlib.suppress(FileNotFoundError):
            found[path] = path.stat()
    kept = 0
    for path in sorted(found, key=lambda path: -found[path].st_mtime_ns):
        kept += found[path].st_size
        if kept > LIMIT:
            path.unlink(missing_ok=True)
