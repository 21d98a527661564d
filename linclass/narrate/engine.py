"""Run a Piper model on one sentence, and find when each word is said. Slow to import."""

import unicodedata
import zlib
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from piper import PiperConfig, PiperVoice
from piper.patch_voice_with_alignment import add_alignment_output

from linclass.errors import LinclassError
from linclass.narrate import audio
from linclass.narrate.lexicon import BREATHS
from linclass.narrate.numerals import is_english
from linclass.narrate.store import Clip
from linclass.narrate.voices import REMEDIES, VoiceFiles

# Factors on the voice's own settings: steadier than a story read aloud, and heard more clearly.
NOISE, RHYTHM_NOISE = 0.75, 0.6

_NOISE_INPUT = "linclass_noise"
_UNSAID = set(" .,;:!?")
_FIXED_SHARE = 0.22  # of the time, which comes of rounding each sound up and does not scale
_QUIET = 0.012  # of the loudest tick
_ROOMY_PHONEMES = 110  # after more than these, the memory that they took is given back
_MOST_PHONEMES = 220  # in one go: about 12 seconds, since memory grows with the sound's length
_BREATH = 0.2  # seconds between the halves of a longer sentence


def _feed_noise(graph: onnx.GraphProto) -> None:
    """Make the model draw its random numbers from an input, so that we can seed them."""
    make = onnx.helper.make_node
    nodes = []
    for node in graph.node:
        if node.op_type != "RandomNormalLike":
            nodes.append(node)
            continue
        like, out = node.input[0], node.output[0]
        nodes += [
            make("Constant", [], [f"{out}/0"], value_int=0),
            make("Constant", [], [f"{out}/1"], value_int=1),
            make("Size", [like], [f"{out}/size"]),
            make("Size", [_NOISE_INPUT], [f"{out}/pool"]),
            make("Range", [f"{out}/0", f"{out}/size", f"{out}/1"], [f"{out}/range"]),
            make("Mod", [f"{out}/range", f"{out}/pool"], [f"{out}/index"]),
            make("Gather", [_NOISE_INPUT, f"{out}/index"], [f"{out}/flat"]),
            make("Shape", [like], [f"{out}/shape"]),
            make("Reshape", [f"{out}/flat", f"{out}/shape"], [out]),
        ]
    graph.ClearField("node")
    graph.node.extend(nodes)
    graph.input.append(onnx.helper.make_tensor_value_info(_NOISE_INPUT, 1, ["pool"]))


def _patched(path: Path) -> bytes:
    model = onnx.load(path, format="protobuf", load_external_data=False)
    if len(model.graph.output) == 1:
        add_alignment_output(model)
    _feed_noise(model.graph)
    return model.SerializeToString()


@lru_cache(maxsize=1)
def _session(path: Path, identity: str, threads: int | None) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads or 0, 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Optimising the graph triples the time to load it, and makes speech no faster.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4
    session = onnxruntime.InferenceSession(_patched(path), options, ["CPUExecutionProvider"])
    session._model_bytes = None  # a second copy of the model, kept only for a change of provider
    return session


class Engine:
    """A loaded voice. The same words at the same rate always sound the same."""

    def __init__(self, files: VoiceFiles, threads: int | None) -> None:
        try:
            config = PiperConfig.from_dict(files.config)
            self.voice = PiperVoice(_session(files.model, files.identity, threads), config)
        except Exception as error:  # protobuf and onnxruntime share no narrower base class
            raise LinclassError(
                f"{files.model} is damaged, or is no Piper voice ({type(error).__name__}). "
                f"Delete it and fetch it again. {REMEDIES}"
            ) from None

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
            raise LinclassError(f"This voice cannot read text: {error}. {REMEDIES}") from None
        joined = [phoneme for part in parts for phoneme in (*part, " ")][:-1]
        return [phoneme for phoneme in joined if phoneme in self.voice.config.phoneme_id_map]

    def say(self, words: list[str], rate: float) -> Clip:
        """Return a sentence, trimmed and levelled, noting each word's start and end."""
        hertz, phonemes = self.voice.config.sample_rate, self.phonemes(" ".join(words))
        if set(phonemes) <= _UNSAID:
            return Clip(np.zeros(hertz // 10, np.float32), hertz, [(0, 0.1)] * len(words))
        if len(phonemes) > _MOST_PHONEMES * min(rate, 1):
            return self._say_in_halves(words, rate)
        alone = [self.phonemes(word) for word in words]
        if is_english(self.voice.config.espeak_voice):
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

    def _run(self, phonemes: list[str], rate: float) -> tuple[np.ndarray, np.ndarray]:
        """Return the sound, and the times at which each phoneme starts and the last ends."""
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
            _NOISE_INPUT: random.standard_normal(262_139, np.float32),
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
