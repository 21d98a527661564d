"""Run a Piper model. Slow to import."""

import unicodedata
import zlib
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice

from linclass.errors import LinclassError
from linclass.narrate.engine import NOISE_INPUT, Engine, damaged, edited_model, session_options
from linclass.narrate.voices import REMEDIES, PiperFiles

# Factors on the voice's own settings: steadier than a story read aloud, and heard more clearly.
NOISE, RHYTHM_NOISE = 0.75, 0.6

_FIXED_SHARE = 0.22  # of the time, which comes of rounding each sound up and does not scale
_ROOMY_PHONEMES = 110  # after more than these, the memory that they took is given back
_EXTRAS = {"pinyin": "zh", "japanese": "ja", "thai": "th"}  # of piper-tts, by kind of phoneme


@lru_cache(maxsize=1)
def _session(model: Path, threads: int | None) -> onnxruntime.InferenceSession:
    return onnxruntime.InferenceSession(model, session_options(threads), ["CPUExecutionProvider"])


class PiperEngine(Engine):
    most_phonemes = 220  # about 12 seconds

    def __init__(self, files: PiperFiles, threads: int | None) -> None:
        model = edited_model(files.model, "piper")
        try:
            config = PiperConfig.from_dict(files.config)
            self.voice = PiperVoice(_session(model, threads), config)
        except Exception as error:  # Piper's errors and onnxruntime's share no narrower base class
            raise damaged(files.model, error) from None
        self.hertz, self.language = config.sample_rate, config.espeak_voice

    @staticmethod
    def release() -> None:
        """Let the model's memory go once no engine holds it."""
        _session.cache_clear()

    def phonemes(self, text: str) -> list[str]:
        """Return the phonemes of plain text, in which Piper can find no [[markup]]."""
        text = unicodedata.normalize("NFC", text).replace("[", " ").replace("]", " ")
        try:
            parts = self.voice.phonemize(text)
        except (ImportError, RuntimeError) as error:
            extra = isinstance(error, ImportError) and _EXTRAS.get(self.voice.config.phoneme_type)
            remedy = f'Add what it needs with: pip install "piper-tts[{extra}]"'
            raise LinclassError(
                f"This voice cannot read text: {error}.", remedy if extra else REMEDIES, "voice"
            ) from None
        joined = [phoneme for part in parts for phoneme in (*part, " ")][:-1]
        return [phoneme for phoneme in joined if phoneme in self.voice.config.phoneme_id_map]

    def _run(self, phonemes: list[str], rate: float) -> tuple[np.ndarray, np.ndarray]:
        config, ids = self.voice.config, self.voice.phonemes_to_ids(phonemes)
        scales = (
            config.noise_scale * NOISE,
            config.length_scale * (1 / rate - _FIXED_SHARE) / (1 - _FIXED_SHARE),
            config.noise_w_scale * RHYTHM_NOISE,
        )
        random = np.random.default_rng(zlib.crc32("".join(phonemes).encode()))
        inputs = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array(scales, np.float32),
            NOISE_INPUT: random.standard_normal(262_139, np.float32),
        }
        if config.num_speakers > 1:
            inputs["sid"] = np.array([config.default_speaker_id], np.int64)
        options = onnxruntime.RunOptions()
        if len(phonemes) > _ROOMY_PHONEMES:
            options.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
        samples, hops = (each.ravel() for each in self.voice.session.run(None, inputs, options)[:2])
        ends = np.cumsum(hops) * len(samples) / hops.sum() / config.sample_rate
        bare = len(self.voice.phonemes_to_ids([]))
        widths = (len(self.voice.phonemes_to_ids([phoneme])) - bare for phoneme in phonemes)
        return samples, ends[list(accumulate(widths, initial=bare - 2))]
