"""The narrator: from a line's key, template and values to timed speech."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from linclass.core import prose
from linclass.core.digest import digest
from linclass.core.notation import DEFAULT, LOWERED, Notation
from linclass.errors import LinclassError, concerning
from linclass.narrate import captions, pace
from linclass.narrate.filling import Filled, Symbols, fill, fill_label
from linclass.narrate.lexicon import Lexicon, Word, sentences
from linclass.narrate.numerals import family, is_english
from linclass.narrate.recordings import Recordings
from linclass.narrate.script import Script
from linclass.narrate.speech import Speech, Take
from linclass.narrate.store import code_digest
from linclass.narrate.synthesis import Synthesizer
from linclass.narrate.template import TemplateError
from linclass.narrate.texts import list_texts

_LONG_PAUSE = 1.0  # seconds of silence that no caption spans


class Narrator:
    """Speaks lines in a synthetic voice, from recordings, or, for "none", not at all."""

    def __init__(
        self,
        voice: str,
        rate: float = 1,
        script: Script | None = None,
        threads: int | None = None,
        notation: Notation = DEFAULT,
    ) -> None:
        self.voice, self.rate, self.threads = voice, float(rate), threads
        self.script, self.notation = script or Script(), notation
        self._faults: list[str] | None = None

    @cached_property
    @concerning("voice")
    def _speaker(self) -> Synthesizer | Recordings | None:
        if self.voice.lower() == "none":
            return None
        if self.voice and (folder := Path(self.voice).expanduser()).is_dir():
            return Recordings(folder, self.rate, getattr(self.script.lecture, "__name__", ""))
        return Synthesizer(self.voice, self.rate, self.threads)

    @cached_property
    def _keys(self) -> set[str]:
        texts = list_texts(self.script.lecture).values() if self.script.lecture else ()
        return {text.key for text in texts if text.kind == "line"}.union(self.script.added)

    @property
    def recorded(self) -> bool:
        """Whether the voice is a folder of recordings, which makes a rehearsal worth its time."""
        return isinstance(self._speaker, Recordings)

    @cached_property
    def language(self) -> str:
        """The language of the narration, as a tag such as 'en' or 'pt-BR'."""
        written = self.script.language
        if not isinstance(self._speaker, Synthesizer):
            return written or "en"
        spoken = self._speaker.files.language
        if written and family(written) != family(spoken):
            raise LinclassError(
                f"{self.script.path} is in '{written}', but the voice {self.voice} speaks "
                f"'{spoken}'. Give --voice a voice for '{written}', or use --voice none."
            )
        return written or spoken

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self.language, self.script.decimal_mark, self.script.pronunciations)

    @property
    def fingerprint(self) -> str:
        """Changes with anything that decides sound or captions, but for the lecture and data."""
        speaker = self._speaker.fingerprint if self._speaker else None
        return digest(
            speaker, self.rate, self.script.fingerprint, self.notation.style, code_digest()
        )

    @property
    def _silent(self) -> tuple[str, ...]:
        """The lines newer than the script that its recordings lack, or its voice would garble."""
        newer = self.script.newer
        if newer and isinstance(speaker := self._speaker, Recordings):
            return tuple(key for key in newer if not speaker.has(key))
        return () if not newer or is_english(self.language) else newer

    @property
    def notices(self) -> list[str]:
        """What the author of the script should know, though nothing stops for it."""
        script, notices = self.script, []
        if self._silent:
            notices.append(
                f"{script.path} is older than these lines, which have no "
                f"{'recording' if self.recorded else 'translation'}, so they are silent: "
                f"{', '.join(self._silent)}. `linclass script` lists their words."
            )
        if script.unchecked:
            notices.append(
                f"The lecture has no source, so a mistyped key among these in {script.path} "
                f"would do nothing: {', '.join(script.unchecked)}. Put the class in a file."
            )
        return notices

    @concerning("voice")
    def check(self) -> None:
        """Fetch the voice if need be, and raise now what would stop it from speaking."""
        _ = self.language

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Let lines go by without their recordings, then report all that are missing or stale."""
        faults: list[str] = []
        self._faults = faults
        try:
            yield
        finally:
            self._faults = None
        if faults:
            raise LinclassError("\n".join(dict.fromkeys(faults)), setting="voice")

    def label(self, key: str, template: str, values: Mapping[str, Any]) -> str:
        """Return a title or label as it is to be shown."""
        with _blaming(key):
            words = self.script.label(key, template)
            return fill_label(words, values, self.script.numerals, self._symbols(words, template))

    def speak(self, key: str, template: str, values: Mapping[str, Any]) -> Speech:
        """Return a line, timed. It has every cue of `template`, however the script rewords it."""
        with _blaming(key):
            said = "" if key in self._silent else self.script.line(key, template)
            own = "" if key in self.script.added else template
            original, line = (
                fill(words, values, self.script.numerals, self._symbols(words, own))
                for words in (template, said)
            )
        words = self._lexicon.words(line)
        if not words:
            return Speech(key, line.text, "", 0.0, dict.fromkeys(original.cues, 0.0), (), None)
        take = self._take(key, line.text, words)
        places = [place for word in words for place in (word.start, word.stop - 1e-6)]
        knots = np.maximum.accumulate(places), np.maximum.accumulate(np.ravel(take.times))
        time_at = partial(_time_at, *knots)
        cues = _place_cues(line, original, words)
        return Speech(
            key=key,
            text=line.text,
            spoken=" ".join(word.said for word in words),
            seconds=take.seconds,
            cues={name: min(round(time_at(at), 3), take.seconds) for name, at in cues.items()},
            captions=captions.compose(line.text, _cuts(line, words, take), time_at, take.seconds),
            audio=take.audio,
        )

    def _symbols(self, words: str, own: str) -> Symbols:
        """Return how to read the symbols in `words`, which stand in for the lecture's `own`.

        Bishop's t is a label, and the default's counts updates. A script means Bishop's where the
        lecture's line would have it too, or where it writes Bishop's subscripts.
        """
        notation = self.notation
        if words == own or notation == DEFAULT:
            return Symbols(notation)
        keep = prose.symbols_in(prose.in_notation(own, notation)) - prose.symbols_in(own)
        if "i" in notation.changes and LOWERED[notation.changes["i"].letter] in words:
            keep |= {symbol.letter for symbol in notation.changes.values()}
        return Symbols(notation, family(self.language), frozenset(keep))

    def _take(self, key: str, text: str, words: list[Word]) -> Take:
        speaker = self._speaker
        if not isinstance(speaker, Recordings):
            return speaker.take(words) if speaker else pace.estimate(words, self.rate)
        try:
            return speaker.take(key, text, words, self._keys)
        except LinclassError as error:
            if self._faults is None:
                raise
            self._faults.append(str(error))
            return pace.estimate(words, self.rate)


@contextmanager
def _blaming(key: str) -> Iterator[None]:
    try:
        yield
    except TemplateError as error:
        raise LinclassError(f"{key}: {error}") from None


def _time_at(places: np.ndarray, times: np.ndarray, place: float) -> float:
    return float(np.interp(place, places, times))


def _place_cues(line: Filled, original: Filled, words: list[Word]) -> dict[str, float]:
    """Put each cue at the start of a word.

    One that a script dropped keeps its relative place between the cues on each side of it.
    """
    kept = sorted((at, line.cues[name]) for name, at in original.cues.items() if name in line.cues)
    old, new = zip((0, 0), *kept, (len(original.text), len(line.text)), strict=True)
    starts = [word.start for word in words] + [len(line.text)]
    places = {
        name: min(starts, key=lambda start: abs(start - np.interp(at, old, new)))
        for name, at in original.cues.items()
    }
    for name, at in line.cues.items():
        places[name] = next((max(word.start, at) for word in words if word.stop > at), starts[-1])
    return places


def _cuts(line: Filled, words: list[Word], take: Take) -> Iterator[int]:
    """Yield the places that no caption may cross: the ends of sentences, and long pauses."""
    ends = {sentence[-1] for sentence in sentences(words)}
    for (word, said), (following, next_said) in pairwise(zip(words, take.times, strict=True)):
        if word in ends or next_said[0] - said[1] > _LONG_PAUSE:
            space = line.text.rfind(" ", int(word.stop), int(following.start))
            if space > 0:
                yield space
