"""The base of every lecture: chapters, narration, and one clock that counts whole frames."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, TypeVar

from manim import Animation, Camera, ManimColor, Mobject, Scene, config, linear

from linclass.core.notation import load_notation
from linclass.core.options import settings_from_environment
from linclass.core.settings import Settings, flag
from linclass.core.theme import load_theme
from linclass.draw.motion import Hide, Show, Tween
from linclass.draw.style import themed
from linclass.draw.text import cards
from linclass.errors import LinclassError, suggest
from linclass.learn.data import Dataset
from linclass.narrate import Narrator, Script, Speech
from linclass.render import clock

END = "end of the line"
"""Give this as `until` to fill the rest of the spoken line."""
BREATH = 0.5
"""Seconds between one line and the next."""

Method = TypeVar("Method", bound=Callable[..., None])


@dataclass(frozen=True)
class Chapter:
    name: str
    title: str
    method: str


@dataclass(frozen=True)
class TimedLine:
    """A line as it was performed. Its speech starts at `start_frame`."""

    key: str
    chapter: str
    start_frame: int
    end_frame: int
    speech: Speech


class Director(Protocol):
    """Follows a performance. A shot runs from the start of a chapter or a line to the next."""

    def begin_shot(self, lecture: "Lecture", fingerprint: str | None) -> None:
        """Shots of one lecture with one fingerprint are the same. None matches no other shot."""

    def end_line(self, lecture: "Lecture", line: TimedLine) -> None: ...


def chapter(title: str) -> Callable[[Method], Method]:
    """Mark a method as a chapter. Chapters run in the order written, each on an empty frame."""

    def mark(method: Method) -> Method:
        vars(method)["chapter"] = Chapter(method.__name__.replace("_", "-"), title, method.__name__)
        return method

    return mark


class Lecture(Scene):
    """A narrated scene. Fit models in `prepare`, and show them in methods marked with `@chapter`.

    `defaults` holds the data and model settings that the lecture honours; any other is refused.
    `key_moment` names the lines of its GIF, and `poster` the line that ends on its poster.
    """

    title: ClassVar[str] = "Untitled lecture"
    summary: ClassVar[str] = ""
    defaults: ClassVar[dict[str, Any]] = {}
    key_moment: ClassVar[tuple[str, ...]] = ()
    poster: ClassVar[str] = ""

    data: Dataset

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        director: Director | None = None,
        narrator: Narrator | None = None,
        **scene: Any,
    ) -> None:
        self.settings = self.resolve(settings or settings_from_environment())
        self.theme = load_theme(self.settings.theme)
        self.notation = load_notation(self.settings.notation)
        self.director = director
        self.narrator = narrator or Narrator(
            self.settings.voice,
            self.settings.rate,
            Script.load(self.settings.script, type(self)),
            notation=self.notation,
        )
        if director is None:
            config.disable_caching = True  # its key misses changes, and a hit loses the sound
        super().__init__(**scene)
        if not isinstance(self.camera, Camera):
            raise LinclassError("Lectures need Manim's Cairo renderer. Leave out --renderer.")
        self.camera.background_color = ManimColor(self.theme.colors["background"])
        self.fps = config.frame_rate
        self.frame = 0
        self.records: dict[str, Any] = {}
        self.timeline: list[TimedLine] = []
        self._cues: dict[str, int] = {}
        self._captions = cards.CaptionStrip()

    @classmethod
    def chapters(cls) -> list[Chapter]:
        members = {name: each for base in cls.__mro__[::-1] for name, each in vars(base).items()}
        marks = (getattr(member, "chapter", None) for member in members.values())
        return [mark for mark in marks if isinstance(mark, Chapter)]

    @classmethod
    def chosen(cls, settings: Settings) -> list[Chapter]:
        """Return the chapters that the settings ask for, in the lecture's order."""
        names = [each.name for each in cls.chapters()]
        for name in (*settings.chapter, *settings.skip):
            if name not in names:
                raise LinclassError(
                    f"'{cls.title}' has no chapter '{name}'. {suggest(name, names)}"
                )
        wanted = set(settings.chapter or names) - set(settings.skip)
        if not wanted:
            remedy = "Skip fewer." if names else "Mark a method with @chapter."
            raise LinclassError(f"'{cls.title}' has no chapter to show. {remedy}")
        return [each for each in cls.chapters() if each.name in wanted]

    @classmethod
    def resolve(cls, settings: Settings) -> Settings:
        """Refuse settings that the lecture cannot honour, and fill in its defaults."""
        for name in settings.given("data", "model"):
            if name not in cls.defaults:
                taken = ", ".join(map(flag, cls.defaults)) or "no data or model options"
                raise LinclassError(f"'{cls.title}' cannot use {flag(name)}. It takes {taken}.")
        cls.chosen(settings)
        return settings.over(cls.defaults_for(settings))

    @classmethod
    def defaults_for(cls, settings: Settings) -> dict[str, Any]:
        """Return the defaults that apply, given what the user chose."""
        return cls.defaults

    def prepare(self) -> None:
        """Load `self.data`, fit `self.records`, and raise `LinclassError` if they do not suit."""

    def construct(self) -> None:
        self.prepare()
        self.narrator.check()
        for each in self.chosen(self.settings):
            self.perform(each)

    def perform(self, chapter: Chapter) -> None:
        """Play one chapter, from an empty frame to an empty frame."""
        self._chapter, self._shots, self._repeatable = chapter, 0, True
        opens = chapter == self.chosen(self.settings)[0] and (
            not self.settings.chapter or chapter == self.chapters()[0]
        )
        with themed(self.theme, self.notation):
            self._cut("title card" if opens else "heading")
            if opens:
                card = cards.title_card(self.narrator.label("title", self.title, {}))
                self.add(card)
                self.wait(1.8)
                self.play(Hide(card))
            title = self.narrator.label(f"{chapter.name}.title", chapter.title, {})
            self.heading = cards.heading(title)
            self.play(Show(self.heading, run_time=0.3))
            self._captions = cards.CaptionStrip()  # in this theme's colours
            getattr(self, chapter.method)()
            self.wait(0.5)
            self.play(Show(cards.veil(), run_time=0.35))
        self.clear()

    @contextmanager
    def say(self, key: str, words: str, /, **values: Any) -> Iterator[None]:
        """Speak a line while the block runs. The block lasts until the line is over."""
        speech = self.narrator.speak(f"{self._chapter.name}.{key}", words, values)
        start = self.frame
        timing = {name: round(at * self.fps) for name, at in speech.cues.items()}
        timing[END] = math.ceil(speech.seconds * self.fps)
        self._cues = {name: start + frames for name, frames in timing.items()}
        self._cut(timing, self.settings.burn_captions and speech.captions)
        self._sound(speech)
        yield
        self._hold(max(self._cues[END] + round(BREATH * self.fps) - self.frame, 2))
        self._cues = {}
        line = TimedLine(speech.key, self._chapter.name, start, self.frame, speech)
        self.timeline.append(line)
        if self.director:
            self.director.end_line(self, line)

    def label(self, key: str, words: str, /, **values: Any) -> str:
        """Return text for the screen, in the script's words if it has its own."""
        return self.narrator.label(f"{self._chapter.name}.{key}", words, values)

    def cue(self, name: str) -> None:
        """Wait until the voice reaches `[name]` in the current line."""
        self._hold(self._frames_until(name))

    def play(
        self, *animations: Any, until: str | None = None, run_time: float = 0, **options: Any
    ) -> None:
        """Play animations together: for their own time, for `run_time`, or `until` a cue.

        `until` stretches them as far as it takes, but squeezes them to no less than half.
        """
        compiled = self.compile_animations(*animations, **options)
        frames = round((run_time or self.get_run_time(compiled)) * self.fps)
        if until is not None:
            frames = max(self._frames_until(until), frames // 2)
        frames = max(frames, 2)
        clock.fit_to_frames(compiled, frames, self.fps)
        self._run(frames, *compiled, *self._caption_track(frames))

    def wait(self, duration: float = 1) -> None:  # type: ignore[override]
        self._hold(round(duration * self.fps))

    def pause(self, duration: float = 1) -> None:
        self.wait(duration)

    def get_moving_mobjects(self, *animations: Animation) -> list[Mobject]:
        return clock.moving_layers(self, animations)

    def _frames_until(self, cue: str) -> int:
        if cue not in self._cues:
            raise LinclassError(
                f"The line being said has no cue [{cue}]. {suggest(cue, self._cues)}"
            )
        return self._cues[cue] - self.frame

    def _hold(self, frames: int) -> None:
        end = self.frame + frames
        while self.frame < end:
            stop = self._captions.next_change(self.frame, end)
            self._captions.show(self.frame)
            self._run(stop - self.frame, clock.exact_wait(self, stop - self.frame, self.fps))

    def _run(self, frames: int, *animations: Animation) -> None:
        self._repeatable = self._repeatable and not clock.runs_on_time(self)
        super().play(*animations)
        self.frame += frames

    def _cut(self, *timing: object) -> None:
        self._shots += 1
        if self.director:
            fingerprint = repr((self._chapter.name, self._shots, *timing))
            self.director.begin_shot(self, fingerprint if self._repeatable else None)

    def _sound(self, speech: Speech) -> None:
        """Place a line's captions and, where no director will do it later, its sound."""
        if self.settings.burn_captions:
            frames = [(c.start * self.fps, c.end * self.fps, c.text) for c in speech.captions]
            self._captions.load(
                [(self.frame + int(a), self.frame + int(b), t) for a, b, t in frames]
            )
            self.add(self._captions)
        if self.director is None:
            for caption in speech.captions:
                self.add_subcaption(caption.text, caption.end - caption.start, caption.start)
            if speech.audio:
                self.add_sound(str(speech.audio))

    def _caption_track(self, frames: int) -> list[Animation]:
        strip, first = self._captions, self.frame
        if not strip.spans:
            return []
        track = Tween(lambda t: strip.show(first + round(t * frames)), strip, rate_func=linear)
        clock.fit_to_frames([track], frames, self.fps)
        return [track]
