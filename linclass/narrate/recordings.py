"""A lecturer's own voice: a folder with an audio file for each line. It is only ever read."""

import contextlib
import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from platformdirs import user_state_path

from linclass.core.digest import digest, read_digest
from linclass.core.textfile import read_text
from linclass.errors import LinclassError
from linclass.narrate import audio, pauses
from linclass.narrate.lexicon import Word
from linclass.narrate.speech import Take
from linclass.narrate.store import Clip, SpeechStore, code_digest

if TYPE_CHECKING:
    from av.filter import Graph

FORMATS = re.compile(r"(?i)\.(wav|flac|mp3|m4a|aac|og[ga]|opus|aiff?|caf|wma|webm|mp4)")
_THIS_FILE_ONLY = {"protocol_whitelist": "none"}  # a playlist could name other files or hosts
_RATE = 48_000
_LONGEST = 300  # seconds for one line
_BEFORE, _AFTER = 0.05, 0.1  # seconds kept round the speech, for soft consonants


class Recordings:
    """Finds, checks and levels the recording of each line of one lecture."""

    def __init__(self, folder: Path, rate: float, lecture: str) -> None:
        self.folder, self.rate, self.lecture = folder, rate, lecture
        self._files: dict[str, list[Path]] = defaultdict(list)
        self._said: dict[str, list[str]] = defaultdict(list)
        try:
            paths = [path for path in sorted(folder.iterdir()) if path.is_file()]
        except OSError as error:
            raise LinclassError(f"Cannot read the folder {folder}: {error.strerror}.") from None
        for path in paths:
            if FORMATS.fullmatch(path.suffix):
                self._files[_plain(path.stem)].append(path)
        used = [path for path in paths if _plain(path.stem) in self._files]
        stamps = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in used]
        self.fingerprint = digest(str(folder.resolve()), stamps)

    def has(self, key: str) -> bool:
        return _plain(key) in self._files

    def take(self, key: str, text: str, words: list[Word], keys: set[str]) -> Take:
        """Return the recording of a line. `keys` are the lecture's, to spot a misnamed file."""
        path = self._find(self._name(key, text), text, keys)
        try:
            sound = read_digest(path)
        except OSError as error:
            raise LinclassError(f"Cannot read {path}: {error.strerror}.") from None
        code = code_digest("recordings", "pauses", "audio", "store")
        entry = SpeechStore("lines").get(
            digest(sound, self.rate, code), partial(_clip, path, self.rate)
        )
        self._check_words(path, sound, text)
        return Take(entry.seconds, pauses.time_words(words, entry.notes), entry.path)

    def _name(self, key: str, text: str) -> str:
        """A line that is said again in other words is recorded again, as KEY.2, KEY.3 and so on."""
        said = self._said[key]
        if text not in said:
            said.append(text)
        return f"{key}.{said.index(text) + 1}" if said.index(text) else key

    def _find(self, name: str, text: str, keys: set[str]) -> Path:
        paths = self._files.get(_plain(name), [])
        if len(paths) > 1:
            raise LinclassError(f"{paths[0]} and {paths[1].name} are the same line. Keep one.")
        if paths:
            return paths[0]
        known = set(map(_plain, keys))
        spare = [stem for stem in self._files if re.sub(r"\.\d+$", "", stem) not in known]
        near = difflib.get_close_matches(_plain(name), spare, n=1, cutoff=0.5)
        hint = f" Is it misnamed '{near[0]}'?" if near else ""
        raise LinclassError(f'{self.folder / name}.wav is missing. Record: "{text}"{hint}')

    def _check_words(self, path: Path, sound: str, text: str) -> None:
        transcript = path.with_suffix(".txt")
        if transcript.is_file():
            recorded = " ".join(read_text(transcript).split())
        else:
            recorded = self._first_use(path, sound, text)
        if _gist(recorded) != _gist(text):
            raise LinclassError(
                f'{path} says "{recorded}", but the line is now "{text}". Record it again, or, '
                f"if it still suits, save the new words in {transcript.name} beside it."
            )

    def _first_use(self, path: Path, sound: str, text: str) -> str:
        """Return the words for which this sound was first used, noting them if that is now.

        The notes cannot be made again, so they are kept apart from the cache. One goes by the
        file's place and one by its date, so either may change.
        """
        folder = user_state_path("linclass") / "recordings"
        marks = (str(self.folder.resolve()), path.stat().st_mtime_ns)
        notes = [folder / digest(sound, self.lecture, _plain(path.stem), mark) for mark in marks]
        first = next(filter(None, map(_read_note, notes)), text)
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            for note in notes:
                if not _read_note(note):
                    note.write_text(first, "utf-8")
        return first


def _read_note(note: Path) -> str:
    try:
        return note.read_text("utf-8")
    except (OSError, ValueError):
        return ""


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _gist(text: str) -> list[str]:
    """Return what a listener would hear of a line: its words, numbers and signs."""
    text = re.sub(r"(?<!\w)-(?=\d)", "−", unicodedata.normalize("NFKC", text).casefold())
    return re.findall(r"\d+(?:[.,]\d+)*|\w+|[^\w\s.,;:!?'’‘\"“”()—–-]", text)


def _decode(path: Path, rate: float) -> Iterator[np.ndarray]:
    import av

    with path.open("rb") as file, av.open(file, "r", options=_THIS_FILE_ONLY) as container:
        graph = av.filter.Graph()
        steps = [graph.add("atempo", str(rate))] if rate != 1 else []
        source = graph.add_abuffer(format="flt", sample_rate=_RATE, layout="mono")
        graph.link_nodes(source, *steps, graph.add("abuffersink")).configure()
        resampler = av.AudioResampler("flt", "mono", _RATE)
        for frame in container.decode(audio=0):
            for part in resampler.resample(frame):
                part.pts = None
                graph.push(part)
            yield from _drain(graph)
        graph.push(None)
        yield from _drain(graph)


def _drain(graph: "Graph") -> Iterator[np.ndarray]:
    with contextlib.suppress(BlockingIOError, EOFError):
        while True:
            yield graph.pull().to_ndarray()[0]


def _samples(path: Path, rate: float) -> np.ndarray:
    import av

    parts, length = [np.zeros(1, np.float32)], 0
    try:
        for part in _decode(path, rate):
            parts.append(part)
            if (length := length + len(part)) > _LONGEST * _RATE:
                raise LinclassError(f"{path} is over five minutes long. A file holds one line.")
    except (av.FFmpegError, IndexError, ValueError, OSError):
        raise LinclassError(f"{path} has no sound that can be read. Export it again.") from None
    samples = np.nan_to_num(np.concatenate(parts), posinf=0, neginf=0)
    return samples - samples.mean()


def _clip(path: Path, rate: float) -> Clip:
    """Return a recording, trimmed and levelled, noting where its phrases are."""
    samples = _samples(path, rate)
    if not (phrases := pauses.find_phrases(samples, _RATE)):
        raise LinclassError(f"{path} is silent. Record it again.")
    start = max(phrases[0][0] - _BEFORE, 0)
    samples = audio.level(audio.cut(samples, _RATE, start, phrases[-1][1] + _AFTER), _RATE)
    return Clip(
        samples, _RATE, np.minimum(np.array(phrases) - start, len(samples) / _RATE).tolist()
    )
