"""What all voices do with a sentence: say it, and find when each word is said. Slow to import."""

from abc import ABC, abstractmethod
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnxruntime

from linclass.core.cache import Cache, Entry
from linclass.core.digest import digest
from linclass.errors import LinclassError
from linclass.narrate import audio
from linclass.narrate.lexicon import BREATHS
from linclass.narrate.numerals import is_english
from linclass.narrate.store import Clip, code_digest
from linclass.narrate.voices import REMEDIES, cannot_load

NOISE_INPUT = "linclass_noise"  # where an edited Piper model takes its random numbers
_MODELS = Cache("speech/models", limit=500e6, grace=3600)  # room for Kokoro and two Piper voices
_UNSAID = set(" .,;:!?")
_QUIET = 0.012  # of the loudest tick
_BREATH = 0.2  # seconds between the halves of a longer sentence


def session_options(threads: int | None) -> onnxruntime.SessionOptions:
    """Return the options to run a model with. Without `threads`, it has all the cores."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads or 0, 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Optimizing the graph triples the time to load it, and makes speech no faster.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4
    return options


def damaged(path: Path, error: Exception) -> LinclassError:
    return LinclassError(
        f"{path} is damaged, or is no part of a voice ({type(error).__name__}).",
        f"Delete it and fetch it again. {REMEDIES}",
        "voice",
    )


def edited_model(path: Path, kind: str) -> Path:
    """Return the cache's copy of a model of the kind 'piper' or 'kokoro', ready to be run."""

    def edit() -> Entry:
        try:
            from linclass.narrate.onnx_edits import edited
        except ImportError as error:
            raise cannot_load(error) from None
        return edited(path, kind, _MODELS)

    status = path.stat()
    key = digest(path.resolve(), status.st_size, status.st_mtime_ns, code_digest("onnx_edits"))
    return _MODELS.folder / _MODELS.entry(key, edit).value


class Engine(ABC):
    """A loaded voice. The same words at the same rate always sound the same."""

    hertz: int
    language: str
    most_phonemes: int  # in one go, since memory grows with the sound's length

    @staticmethod  # noqa: B027
    def release() -> None:
        """Let go of what is kept from one engine to the next, if anything is."""

    @abstractmethod
    def phonemes(self, text: str) -> list[str]:
        """Return the phonemes of plain text."""

    @abstractmethod
    def _run(self, phonemes: list[str], rate: float) -> tuple[np.ndarray, np.ndarray]:
        """Return the sound, and the times at which each phoneme starts and the last ends."""

    def say(self, words: list[str], rate: float) -> Clip:
        """Return a sentence, trimmed and levelled, noting each word's start and end."""
        hertz, phonemes = self.hertz, self.phonemes(" ".join(words))
        if set(phonemes) <= _UNSAID:
            return Clip(np.zeros(hertz // 10, np.float32), hertz, [(0, 0.1)] * len(words))
        if len(phonemes) > self.most_phonemes * min(rate, 1):
            return self._say_in_halves(words, rate)
        alone = [self.phonemes(word) for word in words]
        if is_english(self.language):
            phonemes = without_intrusive_r(words, alone, phonemes)
        samples, edges = self._run(phonemes, rate)
        loud = audio.envelope(samples, hertz)
        heard = np.flatnonzero(loud >= _QUIET * loud.max()) * audio.TICK
        start = max(heard[0] - 0.02, 0)
        samples = audio.level(audio.cut(samples, hertz, start, heard[-1] + 0.05), hertz)
        times = np.clip(edges[find_words(alone, phonemes)] - start, 0, len(samples) / hertz)
        times[0, 0], times[-1, 1] = 0, len(samples) / hertz
        return Clip(samples, hertz, times.round(3).tolist())

    def _say_in_halves(self, words: list[str], rate: float) -> Clip:
        first, second = (self.say(half, rate) for half in halves(words))
        pause = np.zeros(round(_BREATH / rate * first.rate), np.float32)
        samples = np.concatenate([first.samples, pause, second.samples])
        later = np.add(second.notes, (len(first.samples) + len(pause)) / first.rate)
        times = [*first.notes, *later.round(3).tolist()]
        if len(words) == 1:
            times = [(times[0][0], times[-1][1])]
        return Clip(samples, first.rate, times)


def halves(words: list[str]) -> tuple[list[str], list[str]]:
    """Divide a sentence near its middle: at a comma if one is near, and in a word only if alone."""
    if len(words) == 1:
        middle = len(words[0]) // 2
        return [words[0][:middle]], [words[0][middle:]]
    shares = np.cumsum([len(word) for word in words]) / sum(map(len, words))
    costs = abs(shares - 0.5) + [0.3 * (word[-1] not in BREATHS) for word in words]
    cut = int(costs[:-1].argmin()) + 1
    return words[:cut], words[cut:]


def without_intrusive_r(words: list[str], alone: list[list[str]], sentence: list[str]) -> list[str]:
    """British rules link 'alpha i' with an r, which makes it 'alpha rye'."""
    stops = find_words(alone, sentence)[:, 1]
    ends = {
        stop for word, stop in zip(words, stops, strict=True) if word.lower().endswith(("a", "aw"))
    }
    return [
        phoneme
        for index, (phoneme, following) in enumerate(pairwise([*sentence, ""]))
        if not (phoneme == "ɹ" and following == " " and {index, index + 1} & ends)
    ]


def find_words(words: list[list[str]], sentence: list[str]) -> np.ndarray:
    """Return where each word starts and stops among a sentence's phonemes.

    In a sentence words run together and change their stress, so the phonemes that each has when
    said alone are matched against those of the whole.
    """
    kept = [index for index, phoneme in enumerate(sentence) if phoneme not in _UNSAID]
    alone = [[phoneme for phoneme in word if phoneme not in _UNSAID] for word in words]
    matcher = SequenceMatcher(
        None, [each for word in alone for each in word], [sentence[i] for i in kept], False
    )
    knots = np.array([(0, 0)] + [(i, j) for _, _, i, _, j in matcher.get_opcodes()])
    edges = np.interp(np.cumsum([0, *map(len, alone)]), knots[:, 0], knots[:, 1])
    edges = edges.round().astype(int)
    starts = np.array([*kept, kept[-1] + 1])[edges[:-1]]
    stops = np.array([kept[0] - 1, *kept])[edges[1:]] + 1
    return np.c_[starts, np.maximum(starts, stops)]
