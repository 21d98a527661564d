"""Mono sound as arrays: decode, trim, level and mix."""

import wave
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from linclass.errors import LinclassError

if TYPE_CHECKING:
    from av import AudioFrame

LOUDNESS = -19.0  # LUFS, the usual level for mono speech
CEILING = 10 ** (-2 / 20)  # leaves room for the overshoot of resampling and of AAC
TICK = 0.01  # seconds
_SILENCE = -70.0  # LUFS: the meter counts nothing quieter


def to_pcm(samples: np.ndarray) -> bytes:
    return np.round(np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def read_clip(path: Path) -> tuple[np.ndarray, int]:
    """Return the samples and the sample rate of a clip that we wrote."""
    with wave.open(str(path)) as clip:
        pcm = np.frombuffer(clip.readframes(clip.getnframes()), "<i2")
        return pcm.astype(np.float32) / 32767, clip.getframerate()


def resample(samples: np.ndarray, old: int, new: int) -> np.ndarray:
    if old == new or not len(samples):
        return samples
    import av

    resampler = av.AudioResampler("flt", "mono", new)
    parts = resampler.resample(_frame(samples, old)) + resampler.resample(None)
    return np.concatenate([part.to_ndarray()[0] for part in parts])


def mix(placed: Iterable[tuple[float, Path | None]], seconds: float, rate: int) -> np.ndarray:
    """Return `seconds` of mono float32 sound at `rate` Hz, with each clip starting at its time."""
    track = np.zeros(round(seconds * rate), np.float32)
    for start, path in placed:
        if path is None:
            continue
        try:
            clip = resample(*read_clip(path), rate)
        except (OSError, EOFError, wave.Error):
            raise LinclassError(f"The speech in {path} is gone. Render again.") from None
        first = round(start * rate)
        clip, first = clip[max(-first, 0) :], max(first, 0)
        room = track[first : first + len(clip)]
        room += clip[: len(room)]
    return np.clip(track, -1, 1, out=track)


def envelope(samples: np.ndarray, rate: int) -> np.ndarray:
    """Return the root mean square of each tick."""
    edges = np.arange(0, len(samples), rate * TICK).astype(int)
    return np.sqrt(np.add.reduceat(samples**2, edges) / np.diff(np.r_[edges, len(samples)]))


def cut(samples: np.ndarray, rate: int, start: float, end: float) -> np.ndarray:
    """Return the sound between two times, faded at each end so that it does not click."""
    kept = samples[round(start * rate) : round(end * rate)].copy()
    fade = np.linspace(0, 1, min(round(rate * TICK), len(kept) // 2), dtype=np.float32)
    kept[: len(fade)] *= fade
    kept[len(kept) - len(fade) :] *= fade[::-1]
    return kept


def level(samples: np.ndarray, rate: int) -> np.ndarray:
    """Bring speech to the standard loudness, easing down the peaks that would pass the ceiling."""
    samples = samples / max(np.abs(samples).max(), 1e-6)
    for _ in range(4):
        loudness = _loudness(np.resize(samples, max(len(samples), rate // 2)), rate)
        if loudness <= _SILENCE:
            break
        samples = samples * 10 ** ((LOUDNESS - loudness) / 20)
        if np.abs(samples).max() <= CEILING:
            break
        samples = _limit(samples, rate)
    return samples.astype(np.float32)


def _loudness(samples: np.ndarray, rate: int) -> float:
    """Return the integrated loudness of EBU R 128, in LUFS."""
    import av

    graph = av.filter.Graph()
    source = graph.add_abuffer(sample_rate=rate, format="flt", layout="mono")
    graph.link_nodes(source, graph.add("ebur128", "metadata=1"), graph.add("abuffersink"))
    graph.push(_frame(np.pad(samples, (0, rate // 20)), rate))  # to the nearest tenth of a second
    loudness = _SILENCE
    with suppress(BlockingIOError):  # which says that no whole tenth of a second is left
        while True:
            loudness = float(graph.pull().metadata["lavfi.r128.I"])
    return loudness


def _frame(samples: np.ndarray, rate: int) -> "AudioFrame":
    from av import AudioFrame

    frame = AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
    frame.sample_rate = rate
    return frame


def _limit(samples: np.ndarray, rate: int) -> np.ndarray:
    from scipy.ndimage import minimum_filter1d, uniform_filter1d

    width = 2 * round(rate * TICK) + 1
    allowed = CEILING / np.maximum(np.abs(samples), CEILING)
    return samples * uniform_filter1d(minimum_filter1d(allowed, width), width)
