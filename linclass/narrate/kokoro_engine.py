"""Run the Kokoro model. Slow to import.

A sentence takes over half a gigabyte. So workers take turns, each with all the cores, and none
keeps the model between sentences: its weights are mapped from a file, which takes no time.
"""

import json
import re
import unicodedata
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import onnxruntime
from filelock import FileLock
from piper.phonemize_espeak import EspeakPhonemizer

from linclass.core.folders import cache_folder
from linclass.narrate.engine import Engine, damaged, edited_model, session_options
from linclass.narrate.voices import KOKORO_RATE, KokoroFiles

_LEAD = 3  # frames by which a sound comes before its token

# Kokoro was taught one symbol for each diphthong and affricate, where espeak writes two.
_PAIRS = {"aɪ": "I", "aʊ": "W", "eɪ": "A", "ɔɪ": "Y", "oʊ": "O", "əʊ": "Q", "dʒ": "ʤ", "tʃ": "ʧ"}
_ENGLISH = _PAIRS | {"ɚɹ": "əɹ", "ɚ": "əɹ", "ʲ": "", "n\u0329": "ᵊn", "r": "ɹ", "x": "k", "ɬ": "l"}
_AMERICAN = {"ɜːɹ": "ɜɹ", "ɜː": "ɜɹ", "ː": "", "ɪə": "iə", "o": "ɔ", "ɾ": "T", "ʔ": "t"}
_SPELLINGS = {
    "en-US": _ENGLISH | _AMERICAN,
    "en-GB": _ENGLISH | {"eə": "ɛː", "iə": "ɪə"},
    "it": _PAIRS | {"ts": "ʦ", "dz": "ʣ"},
}
_ESPEAK_VOICES = {"en-GB": "en", "fr-FR": "fr"}  # where they are not the language's tag


class KokoroEngine(Engine):
    hertz = KOKORO_RATE
    most_phonemes = 150  # about ten seconds. The model takes 510, but memory grows with each

    def __init__(self, files: KokoroFiles) -> None:
        self.files, self.language = files, files.language
        self._espeak = EspeakPhonemizer()
        try:
            self._ids = json.loads(files.tokenizer.read_bytes())["model"]["vocab"]
        except (OSError, ValueError, KeyError) as error:
            raise damaged(files.tokenizer, error) from None

    def phonemes(self, text: str) -> list[str]:
        voice = _ESPEAK_VOICES.get(self.language, self.language.lower())
        parts = self._espeak.phonemize(voice, unicodedata.normalize("NFC", text))
        spelling = _SPELLINGS.get(self.language, _PAIRS)
        pattern = "|".join(sorted(spelling, key=len, reverse=True))
        spelled = re.sub(pattern, lambda found: spelling[found[0]], " ".join(map("".join, parts)))
        return [phoneme for phoneme in spelled.strip() if phoneme in self._ids]

    def _run(self, phonemes: list[str], rate: float) -> tuple[np.ndarray, np.ndarray]:
        inputs = {
            "input_ids": np.array([[0, *(self._ids[each] for each in phonemes), 0]], np.int64),
            "style": self.files.styles[len(phonemes) - 1][None],
            "speed": np.array([rate], np.float32),
        }
        options = session_options(threads=None)
        options.add_session_config_entry("session.disable_prepacking", "1")  # which copies weights
        load = partial(onnxruntime.InferenceSession, self._model, options, ["CPUExecutionProvider"])
        with FileLock(cache_folder("locks") / "kokoro"):
            samples, frames = (each.ravel() for each in load().run(None, inputs))
        edges = np.maximum(np.cumsum(frames)[:-1] - _LEAD, 0)
        return samples, edges * len(samples) / frames.sum() / self.hertz

    @cached_property
    def _model(self) -> Path:
        return edited_model(self.files.model, "kokoro")
