"""A synthetic voice behind the speech cache. Its model is loaded only for a new sentence."""

from functools import cached_property, partial
from importlib.metadata import version
from typing import TYPE_CHECKING

import numpy as np

from linclass.core.digest import digest
from linclass.narrate import audio, pace
from linclass.narrate.lexicon import Word, sentences
from linclass.narrate.speech import Take
from linclass.narrate.store import Clip, SpeechStore, code_digest
from linclass.narrate.voices import KokoroFiles, cannot_load, locate

if TYPE_CHECKING:
    from linclass.narrate.engine import Engine

_LONGEST = 120  # words in one entry of the cache, so that a stopped render keeps its work
# Seconds. To save memory, a longer line keeps its sentences' own levels, and the model is unloaded.
_LONG_LINE = 60


class Synthesizer:
    """Says each sentence once, and joins sentences into lines."""

    def __init__(self, voice: str, rate: float, threads: int | None) -> None:
        self.files, self.rate, self.threads = locate(voice), rate, threads
        engines = "engine", "piper_engine", "kokoro_engine", "onnx_edits"
        code = code_digest(*engines, "audio", "store", "synthesis")
        self.fingerprint = digest(self.files.identity, rate, version("piper-tts"), code)
        self._sentences, self._lines = SpeechStore("sentences"), SpeechStore("lines")

    @cached_property
    def engine(self) -> "Engine":
        try:
            from linclass.narrate.kokoro_engine import KokoroEngine
            from linclass.narrate.piper_engine import PiperEngine
        except (ImportError, OSError) as error:
            raise cannot_load(error) from None
        if isinstance(self.files, KokoroFiles):
            return KokoroEngine(self.files)
        return PiperEngine(self.files, self.threads)

    def _unload(self) -> None:
        if "engine" in vars(self):
            self.engine.release()
            del self.engine

    def take(self, words: list[Word]) -> Take:
        parts = [
            ([word.said for word in part], pace.pause_after(part, self.rate))
            for sentence in sentences(words)
            for part in (sentence[i : i + _LONGEST] for i in range(0, len(sentence), _LONGEST))
        ]
        entry = self._lines.get(digest(self.fingerprint, parts), partial(self._join, parts))
        return Take(entry.seconds, entry.notes, entry.path)

    def _say(self, words: list[str]) -> Clip:
        return self.engine.say(words, self.rate)

    def _join(self, parts: list[tuple[list[str], float]]) -> Clip:
        sounds: list[np.ndarray] = []
        times = []
        for words, pause in parts:
            entry = self._sentences.get(digest(self.fingerprint, words), partial(self._say, words))
            samples, hertz = audio.read_clip(entry.path)
            now = sum(map(len, sounds)) / hertz
            times += [(now + start, now + end) for start, end in entry.notes]
            sounds += [samples, np.zeros(round(pause * hertz), np.float32)]
        if times[-1][1] <= _LONG_LINE:
            return Clip(audio.level(np.concatenate(sounds[:-1]), hertz), hertz, times)
        self._unload()
        return Clip(np.concatenate(sounds[:-1]), hertz, times)
