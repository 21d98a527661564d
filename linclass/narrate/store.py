"""The speech cache. An entry is one WAV file that carries its own timings, so they always agree."""

import contextlib
import io
import json
import os
import struct
import time
import wave
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from linclass.core.digest import digest
from linclass.core.folders import cache_error, cache_folder
from linclass.narrate.audio import to_pcm

LIMIT = 1 << 30  # bytes: about three hours of narration
_IN_USE = 3600  # seconds after its last use in which a running render may still need a clip
_HEADER = 44  # bytes before the samples


class Clip(NamedTuple):
    """Sound to be stored, with notes about it that JSON can hold."""

    samples: np.ndarray
    rate: int
    notes: Any


class Entry(NamedTuple):
    path: Path
    seconds: float
    notes: Any


@cache
def code_digest(*modules: str) -> str:
    """Identify the source of some of this package's modules, or of all."""
    files = sorted(Path(__file__).parent.glob("*.py"))
    return digest(
        *(file.read_text("utf-8") for file in files if not modules or file.stem in modules)
    )


def _pack(clip: Clip) -> bytes:
    """Return a WAV file with one more chunk, which holds the notes and then a checksum."""
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, clip.rate, 0, "NONE", ""))
        file.writeframes(to_pcm(clip.samples))
    notes = json.dumps(clip.notes).encode()
    notes += b" " * (len(notes) % 2)
    body = buffer.getvalue()[8:] + b"note" + struct.pack("<I", len(notes) + 4) + notes
    data = b"RIFF" + struct.pack("<I", len(body) + 4) + body
    return data + struct.pack("<I", zlib.crc32(data))


def _read(path: Path) -> Entry | None:
    """Return an entry and mark it as used, unless it is missing or damaged."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    if len(data) < _HEADER or data[-4:] != struct.pack("<I", zlib.crc32(data[:-4])):
        return None
    with contextlib.suppress(OSError):
        os.utime(path)
    rate, size = struct.unpack_from("<I12xI", data, 24)
    return Entry(path, size / 2 / rate, json.loads(data[_HEADER + size + 8 : -4]))


class Store:
    """Clips by key. The least recently used go when the folder outgrows `limit` bytes."""

    def __init__(self, kind: str, limit: int = LIMIT // 2) -> None:
        self.kind, self.limit = kind, limit
        self._unchecked = limit

    def get(self, key: str, make: Callable[[], Clip]) -> Entry:
        """Return an entry, making it if need be. Of two processes that race, one makes it."""
        try:
            path = cache_folder(f"speech/{self.kind}").absolute() / f"{key}.wav"
            return _read(path) or self._make(path, make)
        except OSError as error:
            raise cache_error(error) from None

    def _make(self, path: Path, make: Callable[[], Clip]) -> Entry:
        from filelock import FileLock

        with FileLock(path.with_name(f"{path.stem[:2]}.lock")):
            if entry := _read(path):
                return entry
            clip = make()
            draft = path.with_suffix(".part")
            self._unchecked += draft.write_bytes(_pack(clip))
            draft.replace(path)
        if self._unchecked > self.limit // 20:
            self._prune(path.parent)
        return Entry(path, len(clip.samples) / clip.rate, json.loads(json.dumps(clip.notes)))

    def _prune(self, folder: Path) -> None:
        self._unchecked = 0
        files = []
        for file in os.scandir(folder):
            with contextlib.suppress(OSError):
                if file.name.endswith((".wav", ".part")):
                    files.append((file.stat().st_mtime, file.stat().st_size, Path(file)))
        kept = 0
        for used, size, path in sorted(files, reverse=True):
            kept += size
            if kept > self.limit and time.time() - used > _IN_USE:
                with contextlib.suppress(OSError):
                    path.unlink()
