"""The base of every lecture: its settings, and how its chapters open and close."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from manim import Camera, ManimColor, Mobject, config

from linclass.core.notation import load_notation
from linclass.core.options import settings_from_environment
from linclass.core.settings import Settings, flag
from linclass.core.theme import load_theme
from linclass.draw.motion import Hide, Show, Tween
from linclass.draw.panel import Panel
from linclass.draw.plot.data_plot import DataAxes
from linclass.draw.space.data_space import DataStage
from linclass.draw.style import themed
from linclass.draw.text import cards
from linclass.errors import LinclassError, suggest, warn
from linclass.learn.data import Dataset
from linclass.narrate import Narrator, Script
from linclass.narrated_scene import END as END
from linclass.narrated_scene import Chapter, Director, NarratedScene

Method = TypeVar("Method", bound=Callable[..., None])


def chapter(
    title: str, *, on_plot: bool = False, panel: bool = False
) -> Callable[[Method], Method]:
    """Mark a method as a chapter. Chapters run in the order written, and share no mobjects.

    One `on_plot` opens with the lecture's plot on screen, and hands it on if the next does too.
    The plot fills the stage or, with `panel`, has made room for the panel already.
    """

    def mark(method: Method) -> Method:
        name = method.__name__
        vars(method)["chapter"] = Chapter(name.replace("_", "-"), title, name, on_plot, panel)
        return method

    return mark


class Lecture(NarratedScene):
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
        narrator = narrator or Narrator(
            self.settings.voice,
            self.settings.rate,
            Script.load(self.settings.script, type(self)),
            notation=self.notation,
        )
        if director is None:
            config.disable_caching = True  # its key misses changes, and a hit loses the sound
        super().__init__(self.settings, narrator, director, **scene)
        if not isinstance(self.camera, Camera):
            raise LinclassError("Lectures need Manim's Cairo renderer. Leave out --renderer.")
        self.camera.background_color = ManimColor(self.theme.colors["background"])
        self.records: dict[str, Any] = {}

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
                setting = "chapter" if name in settings.chapter else "skip"
                cause = f"'{cls.title}' has no chapter '{name}'."
                raise LinclassError(cause, suggest(name, names), setting)
        wanted = set(settings.chapter or names) - set(settings.skip)
        if not wanted:
            remedy = "Skip fewer." if names else "Mark a method with @chapter."
            raise LinclassError(f"'{cls.title}' has no chapter to show.", remedy, "skip")
        return [each for each in cls.chapters() if each.name in wanted]

    @classmethod
    def resolve(cls, settings: Settings) -> Settings:
        """Refuse settings that the lecture cannot honour, and fill in its defaults."""
        for name in settings.given("data", "model"):
            if name not in cls.defaults:
                taken = ", ".join(map(flag, cls.defaults)) or "no data or model options"
                cause = f"'{cls.title}' cannot use {flag(name)}."
                raise LinclassError(cause, f"It takes {taken}.", name)
        cls.chosen(settings)
        return settings.over(cls.defaults_for(settings))

    @classmethod
    def defaults_for(cls, settings: Settings) -> dict[str, Any]:
        """Return the defaults that apply, given what the user chose."""
        return cls.defaults

    def prepare(self) -> None:
        """Load `self.data`, fit `self.records`, and raise `LinclassError` if they do not suit."""

    def make_plot(self) -> DataAxes | DataStage:
        """Return what `self.plot` is to be in each chapter, in the box `STAGE`."""
        raise LinclassError(f"'{self.title}' has no plot. Give it a make_plot method.")

    @cached_property
    def plot(self) -> Any:
        """The lecture's plot. It fills the stage, and makes room when the panel is used."""
        self._staging.plot = self.make_plot()
        return self._staging.plot

    @cached_property
    def panel(self) -> Panel:
        return self._staging.panel

    def construct(self) -> None:
        self.prepare()
        self.narrator.check()
        for each in self.chosen(self.settings):
            self.perform(each)
        warn(self.narrator.notices)

    def perform(self, chapter: Chapter) -> None:
        """Play one chapter, and leave the scene empty."""
        self._chapter, self._shots, self._question = chapter, 0, ""
        chapters, clip = self.chapters(), bool(self.settings.chapter)
        following = chapters[chapters.index(chapter) + 1 :][:1]
        carded = self.settings.title_card
        if carded is None:
            carded = not clip or chapter == chapters[0]
        with themed(self.theme, self.notation):
            self._restart()
            if carded and chapter == self.chosen(self.settings)[0]:
                self._show_title()
            self._open(chapter)
            getattr(self, chapter.method)()
            self.wait(0.4)
            if not following:
                self.play(Show(cards.veil(), run_time=0.5))
            elif chapter.on_plot and following[0].on_plot and self._staging.plot:
                spared = [self.heading, self._captions]
                for animations in self._staging.handing_on(spared, following[0].panel):
                    self.play(*animations)
                self.wait(0.15)
        self.clear()
        if self._staging.plot is not None:
            del self.plot
        self._staging.reset()

    def _show_title(self) -> None:
        self._cut("title card", counted=False)
        card = cards.title_card(self.narrator.label("title", self.title, {}))
        self.add(card)
        self.wait(1.8)
        self.play(Hide(card))

    def _open(self, chapter: Chapter) -> None:
        self._before_next_frame = lambda: self._cut("opening", counted=False)
        title = self.narrator.label(f"{chapter.name}.title", chapter.title, {})
        self.heading = cards.heading(title)
        self.add(self.heading)
        if chapter.on_plot:
            self.open_on(self.plot, panel=chapter.panel)

    def open_on(self, plot: DataAxes | DataStage, *, panel: bool = False) -> None:
        """Put a plot on screen at once, as `self.plot` for this chapter. Make it in `STAGE`."""
        self.plot = self._staging.plot = plot
        if panel:
            self._staging.narrow()
        self.add(plot, plot.dots, plot.legend)

    def headline(self, text: str) -> Tween:
        """Return the animation that puts a question or an idea in the heading's place."""
        return self._staging.headline(text)

    def keep(self, *mobjects: Mobject) -> None:
        """Leave these on the plot as the chapter ends. The next should `add` the like at once."""
        self._staging.kept += mobjects
