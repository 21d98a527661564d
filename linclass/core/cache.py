"""The store of finished shots and chapters.

An entry is a small JSON note that names the files it needs. Files are named by their content, and
notes carry a checksum, so anything damaged is a miss. Everything arrives by rename, so a killed
process leaves nothing half written. A render links what it uses into a folder of its own, where
another render's eviction cannot reach it.
"""

import json
import math
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

from filelock import FileLock, Timeout

from linclass.core.digest import digest, read_digest, unchanged
from linclass.core.folders import cache_error, cache_folder
from linclass.errors import LinclassError

DEFAULT_LIMIT_MB = 2000
_BLOCK = 4096


@dataclass(frozen=True)
class Store:
    """One render's view of the cache. It can be sent to a worker."""

    entries: Path
    folder: Path
    reuse: bool = True

    def scratch(self, suffix: str = "") -> Path:
        """Return an unused path, which lasts as long as this render."""
        return self.folder / f"new-{uuid4().hex}{suffix}"

    def keep(self, path: Path) -> str:
        """Take over a scratch file, and return its name in the cache."""
        name = read_digest(path) + path.suffix
        self._share(path, name)
        return name

    def path(self, name: str) -> Path:
        """Return where to read a file that was kept, or that came with an entry."""
        return self.folder / name

    def put(
        self,
        key: str,
        value: Any,
        files: Iterable[str] = (),
        depends: Mapping[str, str] | None = None,
    ) -> None:
        """Note a value, the kept files it needs, and the digests of outside files it rests on."""
        note = json.dumps({"value": value, "files": list(files), "depends": depends or {}})
        path = self.scratch()
        path.write_text(f"{digest(key, note)}\n{note}", encoding="utf-8")
        self._share(path, f"{key}.note")

    def get(self, key: str) -> Any:
        """Return a value and secure its files, or return None if it is absent, stale or damaged."""
        path = self.path(f"{key}.note")
        if not path.exists() and not (self.reuse and self._fetch(key)):
            return None
        return _read_note(path, key)["value"]

    def claim(self, key: str) -> bool:
        """Return True to the first worker of this render that asks for this key."""
        try:
            (self.folder / f"{key}.claim").touch(exist_ok=False)
        except FileExistsError:
            return False
        return True

    def is_claimed(self, key: str) -> bool:
        return (self.folder / f"{key}.claim").exists()

    def _share(self, path: Path, name: str) -> None:
        _rename(self._linked(path), self.entries / name)
        _rename(path, self.path(name))

    def _fetch(self, key: str) -> bool:
        """Bring a sound entry into this render's folder, its note last."""
        try:
            path = self._linked(self.entries / f"{key}.note")
            note = _read_note(path, key)
            if not unchanged(note["depends"]):
                return False
            for name in (name for name in note["files"] if not self.path(name).exists()):
                file = self._linked(self.entries / name)
                if read_digest(file) != Path(name).stem:
                    return False
                _rename(file, self.path(name))
            _rename(path, self.path(f"{key}.note"))
        except (OSError, ValueError):
            return False
        return True

    def _linked(self, source: Path) -> Path:
        """Give a file a second name in this render's folder, and mark it as just used."""
        os.utime(source)
        link = self.scratch()
        try:
            link.hardlink_to(source)
        except OSError:  # FAT and some network drives have no links
            shutil.copyfile(source, link)
        return link


def _read_note(path: Path, key: str) -> dict[str, Any]:
    checksum, text = path.read_text(encoding="utf-8").split("\n", 1)
    if checksum != digest(key, text):
        raise ValueError(f"{path} is damaged")
    return json.loads(text)


def _rename(source: Path, target: Path) -> None:
    try:
        source.replace(target)
    except PermissionError:  # on Windows, another process has the same entry open
        if not target.exists():
            raise


@contextmanager
def open_store(reuse: bool = True) -> Iterator[Store]:
    """Open the cache for one render. Afterwards, clear up and bring it back within its limit."""
    limit = _limit()
    try:
        entries, runs = cache_folder("video").absolute(), cache_folder("running").absolute()
        folder = runs / uuid4().hex
        alive = FileLock(folder.with_suffix(".lock"))
        with FileLock(runs / "sweeping"):
            _sweep(runs)
            alive.acquire()
            folder.mkdir()
    except OSError as error:
        raise cache_error(error) from error
    try:
        yield Store(entries, folder, reuse)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        alive.release()
        with suppress(OSError):
            Path(alive.lock_file).unlink()
        _evict(entries, limit)


def _limit() -> float:
    text = os.environ.get("LINCLASS_CACHE_MB") or DEFAULT_LIMIT_MB
    try:
        megabytes = float(text)
    except ValueError:
        megabytes = math.nan
    if not megabytes >= 0:
        raise LinclassError(f"LINCLASS_CACHE_MB must be a number of megabytes, not '{text}'.")
    return megabytes * 1e6


def _sweep(runs: Path) -> None:
    """Remove what killed renders left. A live render holds the lock beside its folder."""
    for name in {path.stem for path in runs.glob("?" * 32 + "*")}:
        lock = runs / f"{name}.lock"
        with suppress(Timeout, OSError):
            with FileLock(lock, blocking=False):
                shutil.rmtree(runs / name, ignore_errors=True)
            lock.unlink()


def _evict(entries: Path, limit: float) -> None:
    """Delete the files that were used longest ago, until the rest fit."""
    found = []
    with suppress(OSError):
        for entry in os.scandir(entries):
            with suppress(OSError):
                status = entry.stat()
                found.append((status.st_mtime, max(status.st_size, _BLOCK), entry.name))
    total = 0
    for _, size, name in sorted(found, reverse=True):
        total += size
        if total > limit:
            with suppress(OSError):
                (entries / name).unlink()
