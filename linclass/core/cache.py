"""The cache of all that linclass can make again: shots, speech, experiments and the rest.

An entry is a small JSON note that names the files it needs. Files are named by their content, and
notes carry a checksum, so anything damaged is a miss. Everything arrives by rename, so a killed
process leaves nothing half written.

`Cache` is one bounded folder of entries. `Store` is a render's view of the video folder: it links
what it uses into a folder of its own, where another render's eviction cannot reach it.
"""

import json
import math
import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from uuid import uuid4

from filelock import FileLock, Timeout

from linclass.core.digest import bytes_digest, digest, read_digest, unchanged
from linclass.core.folders import cache_error, cache_folder
from linclass.errors import LinclassError

DEFAULT_LIMIT_MB = 2000
_BLOCK = 4096  # bytes that the smallest file takes up


@dataclass(frozen=True)
class Entry:
    """A value for JSON, the kept files it needs, and the digests of outside files it rests on."""

    value: Any
    files: list[str] = field(default_factory=list)
    depends: dict[str, str] = field(default_factory=dict)


class Cache:
    """One part of the cache. Beyond `limit` bytes, what was used longest ago is dropped.

    Nothing that was used within the last `grace` seconds is, since someone may still need it.
    """

    def __init__(self, part: str, limit: float, grace: float = 0) -> None:
        self.part, self.limit, self.grace = part, limit, grace
        self._unchecked = math.inf  # bytes written since the last eviction

    @property
    def folder(self) -> Path:
        return cache_folder(self.part).absolute()

    def value(self, key: str, make: Callable[[], Any], *, reuse: bool = True) -> Any:
        """Return `make()` as JSON gives it back. A cache that cannot be written costs only time."""
        made: list[Entry] = []

        def make_entry() -> Entry:
            made.append(Entry(json.loads(json.dumps(make()))))
            return made[0]

        try:
            return self.entry(key, make_entry, reuse=reuse).value
        except OSError:
            return (made[0] if made else make_entry()).value

    def entry(self, key: str, make: Callable[[], Entry], *, reuse: bool = True) -> Entry:
        """Return an entry, making it if need be. Of two processes that race, one makes it."""
        folder = self.folder
        if reuse and (entry := _read_entry(folder, key)):
            return entry
        with FileLock(cache_folder(f"locks/{self.part}") / digest(key)[:2]):
            if reuse and (entry := _read_entry(folder, key)):
                return entry
            entry = make()
            self._write(f"{key}.note", _note(key, entry))
        if self._unchecked > self.limit / 20:
            self.evict()
        return entry

    def keep(self, data: bytes, suffix: str) -> str:
        """Write a file for the entry that is being made, and return its name in `folder`."""
        name = bytes_digest(data) + suffix
        self._write(name, data)
        return name

    def evict(self) -> None:
        """Delete the files that were used longest ago, until the rest fit."""
        found = []
        with suppress(OSError):
            for file in os.scandir(self.folder):
                with suppress(OSError):
                    status = file.stat()
                    found.append((status.st_mtime, max(status.st_size, _BLOCK), file.path))
        self._unchecked = total = 0
        in_use_since = time.time() - self.grace if self.grace else math.inf
        for used, size, path in sorted(found, reverse=True):
            total += size
            if total > self.limit and used < in_use_since:
                with suppress(OSError):
                    Path(path).unlink()

    def _write(self, name: str, data: bytes) -> None:
        draft = self.folder / f"new-{uuid4().hex}"
        try:
            self._unchecked += max(draft.write_bytes(data), _BLOCK)
            _rename(draft, draft.with_name(name))
        finally:
            draft.unlink(missing_ok=True)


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
        path = self.scratch()
        path.write_bytes(_note(key, Entry(value, list(files), dict(depends or {}))))
        self._share(path, f"{key}.note")

    def get(self, key: str) -> Any:
        """Return a value and secure its files, or return None if it is absent, stale or damaged."""
        if not self.path(f"{key}.note").exists() and not (self.reuse and self._fetch(key)):
            return None
        return _read_note(self.folder, key).value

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
        if (entry := _read_entry(self.entries, key)) is None:
            return False
        try:
            for name in entry.files:
                if not self.path(name).exists():
                    _rename(self._linked(self.entries / name), self.path(name))
        except FileNotFoundError:  # another render has just evicted it
            return False
        (path := self.scratch()).write_bytes(_note(key, entry))
        _rename(path, self.path(f"{key}.note"))
        return True

    def _linked(self, source: Path) -> Path:
        """Give a file a second name in this render's folder."""
        link = self.scratch()
        try:
            link.hardlink_to(source)
        except OSError:  # FAT and some network drives have no links
            shutil.copyfile(source, link)
        return link


def _note(key: str, entry: Entry) -> bytes:
    text = json.dumps(vars(entry))
    return f"{digest(key, text)}\n{text}".encode()


def _read_note(folder: Path, key: str) -> Entry:
    checksum, text = (folder / f"{key}.note").read_bytes().decode().split("\n", 1)
    if checksum != digest(key, text):
        raise ValueError(f"The note of {key} is damaged")
    return Entry(**json.loads(text))


def _read_entry(folder: Path, key: str) -> Entry | None:
    """Return an entry and mark it as used, unless it is absent, stale or damaged."""
    try:
        entry = _read_note(folder, key)
        if not unchanged(entry.depends):
            return None
        if any(read_digest(folder / name) != Path(name).stem for name in entry.files):
            return None
    except (OSError, ValueError):
        return None
    with suppress(OSError):
        for name in (*entry.files, f"{key}.note"):
            os.utime(folder / name)
    return entry


def _rename(source: Path, target: Path) -> None:
    try:
        source.replace(target)
    except PermissionError:  # on Windows, another process has the same entry open
        if not target.exists():
            raise


@contextmanager
def open_store(reuse: bool = True) -> Iterator[Store]:
    """Open the cache for one render. Afterwards, clear up and bring it back within its limit."""
    video = Cache("video", _limit())
    try:
        entries, runs = video.folder, cache_folder("running").absolute()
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
        video.evict()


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
