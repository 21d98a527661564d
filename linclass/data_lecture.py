"""The base of lectures that show a data set: how it is loaded, and what is said about it."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Protocol

import numpy as np
from manim import Animation, Mobject
from numpy.typing import ArrayLike

from linclass.core.settings import SPECS, Settings
from linclass.draw.motion import Draw, Fade, Hide, Pulse, Show, Swap
from linclass.draw.plot.data_plot import DataAxes, Plot, readable
from linclass.draw.plot.legend import Legend, are_signs
from linclass.draw.plot.remarks import Scatter, cast_shadows, notice, spread
from linclass.draw.shape import View
from linclass.draw.space.data_space import DataStage
from linclass.draw.style import STAGE, Box
from linclass.errors import LinclassError
from linclass.learn import Dataset, Line, SVMRecord, load_data, needs_standardizing, source_settings
from linclass.learn.data import Scaling
from linclass.learn.geometry import line_of, widest_street
from linclass.learn.projections import best_columns, feature_gain
from linclass.learn.screening import Columns
from linclass.lecture import END, Lecture
from linclass.narrate.names import Name

MOST_POINTS = 20_000


class Swelling(Protocol):
    def swell(self, which: Any, /) -> Animation: ...


class Labeled(Protocol):
    """A picture of two classes, in any number of dimensions."""

    @property
    def data(self) -> Dataset: ...
    @property
    def dots(self) -> Swelling: ...
    @property
    def legend(self) -> Legend: ...


class DataLecture(Lecture):
    """A lecture on a generator's sample or on the user's file."""

    defaults: ClassVar[dict[str, Any]] = dict.fromkeys(
        name for name, spec in SPECS.items() if spec.group == "data" and name != "d"
    )

    many_classes: ClassVar[bool] = False
    """Whether `load` allows three or more classes, and then gives a `MulticlassData`."""

    @classmethod
    def defaults_for(cls, settings: Settings) -> dict[str, Any]:
        """The defaults that shape a sample are dropped for data that they do not fit."""
        source = cls.defaults["data"] if settings.data is None else settings.data
        unfit = {"n", "d", "gap", "mean"} - set(source_settings(source))
        return {name: value for name, value in cls.defaults.items() if name not in unfit}

    def load(
        self,
        features: int | None = 2,
        *,
        regression: bool = False,
        curved: bool = False,
        prefer: Callable[[Dataset], Columns | None] = lambda _: None,
    ) -> Dataset:
        """Set `self.data` to so many features, or to all of them for None.

        Unless the user chose, they are those that show the classes best to a line or, for a
        `curved` boundary, to any rule. Columns of unlike scale, or far from the origin, are
        standardized unless the user said no. If there are too few, nameless columns of zeros
        fill the gap, which changes no linear model. `prefer` may choose for data that it knows.
        """
        data = load_data(self.settings, regression=regression, many=self.many_classes)
        self.all_columns = data
        if data.n > MOST_POINTS:
            raise LinclassError(
                f"A lecture can show {MOST_POINTS:,} points, and {data.source} has {data.n:,}.",
                "Give it a sample of the rows.",
                setting="n" if data.generated else "data",
            )
        self.columns, self._curved = tuple(range(min(features or data.d, data.d))), curved
        self._picked = bool(features) and not data.generated and not self.settings.features
        if self._picked and (preferred := prefer(data)):
            self.columns, self._picked = preferred, False
        elif features and self._picked:
            self.columns = best_columns(data, features, straight=not curved)
        data = data.take(self.columns)
        if self.settings.standardize is None and needs_standardizing(data):
            data = data.standardized()
        self.data = _padded(data, features or data.d)
        return self.data

    def make_plot(self) -> DataAxes | DataStage:
        return self.plot_of(self.data)

    def plot_of(
        self, data: Dataset, box: Box = STAGE, *, include: ArrayLike = (), kind: type[Plot] = Plot
    ) -> Plot:
        """Return a plot whose legend says, in the script's words, if the data is standardized."""
        return kind(data, box, include=include, note=self.standardized_note())

    def standardized_note(self) -> str:
        return self.label("standardized-note", "the model sees standardized features")

    @property
    def seed(self) -> int:
        return self.settings.seed or 0

    def fit_street(self, otherwise: str = "soft-margin") -> tuple[SVMRecord, Line]:
        """Load the data and return its widest street, or say which lecture would suit it."""
        if (svm := widest_street(self.load())) is None:
            raise LinclassError(
                f"No line separates the classes by {' and '.join(self.drawn_features)}, and this "
                f"lecture needs one. The lecture for overlapping classes is {otherwise}. "
                "Or choose other --features."
            )
        self.records["svm"] = svm
        return svm, line_of(svm)

    def first_weights(self) -> list[float] | None:
        """Return --w0 for the loaded data, with a zero for each column that fills a gap."""
        given, drawn = self.settings.w0, len(self.drawn_features)
        if given is not None and len(given) != drawn:
            raise LinclassError(f"--w0 needs one number for each feature drawn: {drawn}.")
        return None if given is None else [*given, *[0.0] * (self.data.d - drawn)]

    @property
    def drawn_features(self) -> list[str]:
        """The names of the features on the axes, each with words for a voice that cannot say it."""
        names = (readable(name) for name in self.data.features if name)
        spoken = (f"the {place} feature" for place in ("first", "second", "third"))
        return [Name(name, next(spoken, "another feature")) for name in names]

    @property
    def drawn_target(self) -> str:
        """The name of a regression's target, with words for a voice that cannot say it."""
        return Name(readable(self.data.label), "the number to predict")

    def class_name(self, place: int) -> str:
        """Return one of the data's `classes` for a line, where a bare number would mislead."""
        name = (self.data.classes or ())[place]
        if not any(map(str.isalpha, name)):
            return self.label("class", "class {name}", name=name)
        return Name(name, f"class {place + 1}")

    def name_classes(self, plot: Labeled) -> None:
        """Say which marker is which class. Where they are just ±1, the legend is enough."""
        negative, positive = self.data.classes or ("", "")
        signs = are_signs((negative, positive))
        named = self.say(
            "classes",
            "Circles are {positive}, or plus one. [minus] Triangles are {negative}, or minus one.",
            positive=Name(positive, "the positive class"),
            negative=Name(negative, "the negative class"),
        )
        gone = {self.heading, plot.legend.positive}.isdisjoint(self.get_mobject_family_members())
        if gone and not self.data.generated:
            headline = View(*self._staging.in_heading())  # which has taken the legend's room
            self.play(Swap(headline, View(self.heading, plot.legend), run_time=0.5))
        with self.labels_line() if self.data.generated or signs else named:
            self.play(Pulse(plot.legend.positive, size=1.08), plot.dots.swell(plot.data.y > 0))
            self.cue("minus")
            self.play(Pulse(plot.legend.negative, size=1.08), plot.dots.swell(plot.data.y < 0))

    def labels_line(self) -> AbstractContextManager[None]:
        """Return the line for classes that are just ±1. It is said only if a script asks."""
        return self.say(
            "labels", "The circles have the label plus one, [minus] and the triangles minus one."
        ).optional()

    def describe_data(self, plot: DataAxes) -> None:
        """Say what is particular to the user's data: its names, and all that was done to it."""
        if not self.data.generated:
            self._name_axes(plot)
            self.describe_changes(plot, plot.area, spread(plot), plot.ticks)

    def describe_changes(
        self, plot: Scatter, area: Box, bars: Mobject, units: Iterable[Mobject]
    ) -> None:
        """Say what was left out or standardized, with notices in an `area` of the frame.

        `bars` show the spread, and `units` are the numbers on the axes.
        """
        data, post = self.data, partial(notice, plot, area)
        if len(self.columns) < self.all_columns.d:
            self._name_unused(post)
        if rows := data.skipped:
            with self.say(
                "skipped", "We skip {rows:# row|# rows} with a missing value.", rows=rows
            ):
                kept = self.label("kept", "{n} of {rows} rows kept", n=data.n, rows=data.n + rows)
                self._post(post(kept))
        if data.scaling is not None:
            with self.say(
                "standardized",
                "The model sees standardized features. [units] The axes keep their units.",
            ):
                card = post(self.label("spread", "mean ± 1 standard deviation"))
                self.play(Draw(bars), Show(card), Fade(plot.dots, to=0.4))
                self.cue("units")
                self.play(*(Pulse(unit, size=1.35) for unit in units), Fade(plot.dots, to=1))
                self.play(Hide(bars, card))

    def _name_unused(self, post: Callable[[str], Mobject]) -> None:
        whole = self.all_columns
        unused = [readable(name) for i, name in enumerate(whole.features) if i not in self.columns]
        with self.say(
            "left-out",
            "{picked?This view shows the data best, so we|We} leave out "
            "{unused:# more feature|# more features}.",
            unused=len(unused),
            picked=self._picked,
        ):
            self._post(post(self.label("unused", "left out: {names}", names=", ".join(unused))))
        if gain := feature_gain(whole, self.columns, "rbf" if self._curved else "linear"):
            figures = {"rows": gain.rows, "chosen": gain.chosen, "every": gain.every}
            counts = self.label(
                "gain",
                "mistakes in {rows:,} rows: {chosen} with these, {every} with all",
                **figures,
            )
            with self.say(
                "gain",
                "With every feature, an SVM would make {every:# mistake|# mistakes}, not {chosen}.",
                **figures,
            ).when(gain.clear) or self.say("no-gain", "The rest would not clearly help."):
                self._post(post(counts))

    def _name_axes(self, plot: DataAxes) -> None:
        names = self.drawn_features
        if len(names) == 1 and not self.data.regression:
            with self.say("one-feature", "The only feature is {x}.", x=names[0]):
                self.play(cast_shadows(plot, 0), until=END)
        elif len(names) == 2:
            with self.say("axes", "We plot {x} across, [up] and {y} up.", x=names[0], y=names[1]):
                self.play(cast_shadows(plot, 0), until="up")
                self.play(cast_shadows(plot, 1), until=END)

    def _post(self, card: Mobject) -> None:
        """Show a notice for the rest of the line."""
        self.play(Show(card, run_time=0.4))
        self.cue(END)
        self.play(Hide(card))


def _padded(data: Dataset, columns: int) -> Dataset:
    if not (missing := columns - data.d):
        return data
    old = data.scaling
    scaling = old and Scaling(np.r_[old.mean, [0] * missing], np.r_[old.scale, [1] * missing])
    X = np.pad(data.X, [(0, 0), (0, missing)])
    return replace(data, X=X, features=(*data.features, *[""] * missing), scaling=scaling)
