"""Spoken lines: their cues, terms and questions, and the animations that are timed to them."""

import math
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self

from manim import Mobject, linear
from numpy.typing import ArrayLike

from linclass.core.settings import Settings
from linclass.draw.clock import ClockedScene
from linclass.draw.motion import Hide, Swap, Tween, nested
from linclass.draw.plot.axes import Axes
from linclass.draw.prompts import Define, Prompt, Term
from linclass.draw.shape import View
from linclass.draw.space.data_space import DataStage
from linclass.draw.stage import Overlay
from linclass.draw.staging import Staging
from linclass.errors import LinclassError, suggest
from linclass.narrate import Narrator, Speech
from linclass.narrate.texts import AFTER_SUFFIX

END = "end of the line"
"""Give this as `until` to fill the rest of the spoken line."""
BREATH = 0.5
"""Seconds between one line and the next."""
THINKING = 3.5
"""Seconds for the student to answer a question."""
READING = 2.2
"""The least number of seconds for which a term is shown."""


@dataclass(frozen=True)
class Chapter:
    name: str
    title: str
    method: str
    on_plot: bool = False
    panel: bool = False


@dataclass(frozen=True)
class TimedLine:
    """A line as it was performed. Its speech starts at `start_frame`.

    `terms` are those that it defines, each with its frame. `answers` is the key of a question.
    """

    key: str
    chapter: str
    start_frame: int
    end_frame: int
    speech: Speech
    terms: tuple[tuple[str, int], ...] = ()
    answers: str = ""


class Director(Protocol):
    """Follows a performance. A shot runs from the start of a chapter or a line to the next."""

    def begin_shot(self, lecture: Any, fingerprint: str | None) -> None:
        """Shots of one lecture with one fingerprint are the same. None matches no other shot."""

    def end_line(self, lecture: Any, line: TimedLine) -> None: ...


@dataclass
class SpokenLine:
    """Words to be spoken while a `with` block runs."""

    lecture: "NarratedScene"
    key: str
    words: str
    values: dict[str, Any]
    asks: bool = False
    on_request: bool = False

    def when(self, condition: object) -> Self | None:
        """Choose words by a fact: `with self.say(…).when(fact) or self.say(…):`."""
        return self if condition else None

    def optional(self) -> Self:
        """Leave the line out, with its animation, unless a script has an entry for it."""
        return replace(self, on_request=True)

    def __enter__(self) -> None:
        self._speaking = self.lecture._line(self)
        self._speaking.__enter__()

    def __exit__(self, *error: Any) -> None:
        self._speaking.__exit__(*error)


class NarratedScene(ClockedScene):
    """Speaks the lines of the chapter that is being performed, and keeps their `timeline`."""

    _chapter: Chapter

    def __init__(
        self, settings: Settings, narrator: Narrator, director: Director | None, **scene: Any
    ) -> None:
        super().__init__(**scene)
        self.settings, self.narrator, self.director = settings, narrator, director
        self.timeline: list[TimedLine] = []
        self._staging = Staging(self)
        self._shots, self._question = 0, ""
        self._cues: dict[str, int] = {}
        self._terms: list[tuple[Define, int]] = []

    def say(self, key: str, words: str, /, **values: Any) -> SpokenLine:
        """Speak a line while the block runs. The block lasts until the line is over."""
        return SpokenLine(self, f"{self._chapter.name}.{key}", words, values)

    def ask(self, key: str, words: str, /, **values: Any) -> SpokenLine:
        """Say a line that ends in a question, show it, and wait. The next line is its answer."""
        return replace(self.say(key, words, **values), asks=True)

    def label(self, key: str, words: str, /, **values: Any) -> str:
        """Return text for the screen, in the script's words if it has its own."""
        return self.narrator.label(f"{self._chapter.name}.{key}", words, values)

    def define(
        self,
        key: str,
        words: str,
        /,
        beside: Mobject | ArrayLike,
        color: str = "ink",
        *,
        stay: bool = False,
        on: Axes | None = None,
    ) -> Define:
        """Return the animation that shows a term beside a mobject, or beside points of the plot.

        Play it as the voice says the term. It goes when the line ends, unless it is to `stay`.
        For a subject on other axes than the lecture's plot, name those as `on`.
        """
        term = Term(self.label(key, words), color)
        plot = self._staging.plot if on is None else on
        if isinstance(plot, DataStage):
            if isinstance(beside, Mobject) and beside in plot.contents.get_family():
                Overlay(plot, term)
            plot = None
        return Define(term, beside, plot, stay)

    def cue(self, name: str) -> None:
        """Wait until the voice reaches `[name]` in the current line."""
        self._hold(self._frames_until(name))

    def play(
        self,
        *animations: Any,
        at: str | None = None,
        until: str | None = None,
        run_time: float = 0,
        **options: Any,
    ) -> None:
        """Play animations together, now or `at` a cue: for their own time, or for `run_time`.

        `until` stretches them as far as a cue, but squeezes them to no less than half.
        """
        compiled = self.compile_animations(*animations, **options)
        if room := self._staging.making_room(compiled):
            frames = round(room.run_time * self.fps)
            self._hold(self._frames_until(at) - frames if at else 0)
            self._play_frames([room], frames)
        if at is not None:
            self.cue(at)
        frames = round((run_time or self.get_run_time(compiled)) * self.fps)
        if until is not None:
            frames = max(self._frames_until(until), frames // 2)
        self._terms += [(each, self.frame) for each in nested(compiled) if isinstance(each, Define)]
        self._play_frames(compiled, frames)

    def _hold(self, frames: int) -> None:
        self._staging.making_room([])
        super()._hold(frames)

    def _frames_until(self, cue: str) -> int:
        if self._skipping:
            return 0
        if cue not in self._cues:
            raise LinclassError(
                f"The line being said has no cue [{cue}]. {suggest(cue, self._cues)}"
            )
        return self._cues[cue] - self.frame

    def _line(self, line: SpokenLine) -> AbstractContextManager[None]:
        script = self.narrator.script
        if script.drops(line.key) or (line.on_request and not script.gives(line.key)):
            return self._skipped()
        return self._spoken(line)

    @contextmanager
    def _skipped(self) -> Iterator[None]:
        """Take the block's animations straight to their ends."""
        self._shots, self._question, self._terms = self._shots + 1, "", []
        self._skipping = True
        yield
        self._hide_terms()
        self._skipping = False
        self._before_next_frame = lambda: self._cut("skipped", counted=False)

    @contextmanager
    def _spoken(self, line: SpokenLine) -> Iterator[None]:
        speech = self.narrator.speak(line.key, line.words, line.values)
        added = self.narrator.script.after(line.key)
        question = _question_in(speech.text) if line.asks else ""
        answers, self._question = self._question, line.key if question else ""
        start, self._terms = self._begin(speech, question, bool(added)), []
        if question:
            prompt, covered = Prompt(question), View(*self._staging.in_heading())
            self.play(Swap(covered, prompt, run_time=0.4))
        yield
        rests = [frame + round(READING * self.fps) for _, frame in self._terms]
        self._hold_until(max([self._cues[END] + round(BREATH * self.fps), *rests]))
        if question:
            timer = Tween(lambda t: prompt.show(1 - t), prompt, rate_func=linear)
            self.play(timer, run_time=THINKING)
        terms = tuple((each.term.text, frame) for each, frame in self._terms)
        self._end(speech, start, terms, answers)
        if question:
            self.play(Swap(prompt, covered, run_time=0.4))
        self._hide_terms()
        if added:
            speech = self.narrator.speak(line.key + AFTER_SUFFIX, added, line.values)
            start = self._begin(speech, "after", counted=False)
            self._hold_until(self._cues[END] + round(BREATH * self.fps))
            self._end(speech, start)

    def _begin(self, speech: Speech, *shown: object, counted: bool = True) -> int:
        """Start a line's shot, sound and captions, and return its first frame."""
        timing = {name: round(at * self.fps) for name, at in speech.cues.items()}
        timing[END] = math.ceil(speech.seconds * self.fps)
        self._cues = {name: self.frame + frames for name, frames in timing.items()}
        burned = self.settings.burn_captions and speech.captions
        self._cut(timing, burned, *shown, counted=counted)
        if burned:
            self._burn_captions([(each.start, each.end, each.text) for each in burned])
        if self.director is None:  # who would otherwise join the sound to the picture later
            for caption in speech.captions:
                self.add_subcaption(caption.text, caption.end - caption.start, caption.start)
            if speech.audio:
                self.add_sound(str(speech.audio))
        return self.frame

    def _hold_until(self, frame: int) -> None:
        self._hold(max(frame - self.frame, 2))

    def _end(self, speech: Speech, start: int, *marks: Any) -> None:
        self._cues = {}
        line = TimedLine(speech.key, self._chapter.name, start, self.frame, speech, *marks)
        self.timeline.append(line)
        if self.director:
            self.director.end_line(self, line)

    def _hide_terms(self) -> None:
        if passing := [each.term for each, _ in self._terms if not each.stay]:
            self.play(Hide(*passing, run_time=0.25))

    def _cut(self, *timing: object, counted: bool = True) -> None:
        self._before_next_frame = None
        self._shots += counted
        if self.director:
            fingerprint = repr((self._chapter.name, self._shots, *timing))
            self.director.begin_shot(self, fingerprint if self._repeatable else None)


def _question_in(text: str) -> str:
    """Return the last sentence that asks something or, failing that, all of the text."""
    sentences = re.split(r"(?<=[.!?。？])\s+", text)
    return next((each for each in reversed(sentences) if each.endswith(("?", "？"))), text)
