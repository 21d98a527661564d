"""Speech in the cache: a WAV file for each clip, with its length and its timings."""

import io
import json
import wave
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from linclass.core.cache import Cache, Entry
from linclass.core.digest import digest
from linclass.core.folders import cache_error
from linclass.narrate.audio import to_pcm

LIMIT = 1 << 30  # bytes: about three hours of narration
_IN_USE = 3600  # seconds after its last use in which a running render may still need a clip


class Clip(NamedTuple):
    """Sound to be stored, with notes about it that JSON can hold."""

    samples: np.ndarray
    rate: int
    notes: Any


class StoredClip(NamedTuple):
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


class SpeechStore:
    """Clips of one kind, by key."""

    def __init__(self, kind: str, limit: int = LIMIT // 2) -> None:
        self._cache = Cache(f"speech/{kind}", limit, _IN_USE)

    def get(self, key: str, make: Callable[[], Clip]) -> StoredClip:
        """Return a clip, making it if need be. Of two processes that race, one makes it."""
        try:
            entry = self._cache.entry(key, lambda: self._keep(make()))
            return StoredClip(self._cache.folder / entry.files[0], *entry.value)
        except OSError as error:
            raise cache_error(error) from None

    def _keep(self, clip: Clip) -> Entry:
        buffer = io.BytesIO()
        with wave.open(buffer, "wb") as file:
            file.setparams((1, 2, clip.rate, 0, "NONE", ""))
            file.writeframes(to_pcm(clip.samples))
        value = [len(clip.samples) / clip.rate, json.loads(json.dumps(clip.notes))]
        return Entry(value, [self._cache.keep(buffer.getvalue(), ".wav")])
