"""The base of lectures that show a data set: how it is loaded, and what is said about it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Protocol

import numpy as np
from manim import Animation, Mobject

from linclass.core.settings import SPECS, Settings
from linclass.draw.motion import Draw, Fade, Hide, Pulse, Show
from linclass.draw.plot.data_plot import DataAxes, readable
from linclass.draw.plot.points import Legend
from linclass.draw.plot.remarks import Scatter, cast_shadows, notice, spread
from linclass.draw.style import Box
from linclass.errors import LinclassError
from linclass.learn import Dataset, Line, SVMRecord, load_data, needs_standardizing, source_settings
from linclass.learn.data import Scaling
from linclass.learn.geometry import line_of, widest_street
from linclass.lecture import END, Lecture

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

    @classmethod
    def defaults_for(cls, settings: Settings) -> dict[str, Any]:
        """The defaults that shape a sample are dropped for data that they do not fit."""
        source = cls.defaults["data"] if settings.data is None else settings.data
        unfit = {"n", "d", "gap", "mean"} - set(source_settings(source))
        return {name: value for name, value in cls.defaults.items() if name not in unfit}

    def load(self, features: int | None = 2, *, regression: bool = False) -> Dataset:
        """Set `self.data` to the first so many features, or to all of them for None.

        Columns of unlike scale, or far from the origin, are standardized unless the user said no.
        If there are too few, nameless columns of zeros fill the gap, which changes no linear model.
        """
        data = load_data(self.settings, regression=regression)
        if data.n > MOST_POINTS:
            raise LinclassError(
                f"A lecture can show {MOST_POINTS:,} points, and {data.source} has {data.n:,}. "
                "Give it a sample of the rows."
            )
        self.all_features = data.features
        data = data.take(range(min(features or data.d, data.d)))
        if self.settings.standardize is None and needs_standardizing(data):
            data = data.standardized()
        self.data = _padded(data, features or data.d)
        return self.data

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
        return [readable(name) for name in self.data.features if name]

    def name_classes(self, plot: Labeled) -> None:
        """Say which marker is which class, and bring in the legend."""
        negative, positive = self.data.classes or ("", "")
        if self.data.generated or (negative.replace("-", "−"), positive.lstrip("+")) == ("−1", "1"):
            line = self.say(
                "labels",
                "The circles have the label plus one, [minus] and the triangles minus one.",
            )
        else:
            line = self.say(
                "classes",
                "Circles are class {positive}, labeled plus one. "
                "[minus] Triangles are class {negative}, minus one.",
                positive=positive,
                negative=negative,
            )
        with line:
            self.play(Show(plot.legend.positive), plot.dots.swell(plot.data.y > 0))
            self.cue("minus")
            self.play(Show(plot.legend.negative), plot.dots.swell(plot.data.y < 0))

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
        if unused := [readable(name) for name in self.all_features[len(self.drawn_features) :]]:
            with self.say(
                "left-out",
                "We leave out {unused:# more feature|# more features}.",
                unused=len(unused),
            ):
                self._post(post(self.label("unused", "left out: {names}", names=", ".join(unused))))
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
