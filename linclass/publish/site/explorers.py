"""The two interactive pages, which solve in the browser, and the data that they start from."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from linclass.core.datasets import DATASETS
from linclass.core.notation import ROLES, load_notation
from linclass.core.prose import in_notation
from linclass.core.theme import BUILT_IN, load_theme
from linclass.learn import Dataset, distribution
from linclass.publish.course import Course
from linclass.publish.site.pages import fill

MOST_POINTS = 200
DECIMALS = 4
REACH = 1000  # of a coordinate. With DECIMALS, it keeps the perceptron's sums exact
TEST_POINTS = 2000


@dataclass(frozen=True)
class Sample:
    """One entry of the Data menu. With no generator, it starts empty."""

    title: str
    generator: str = ""
    n: int = 0
    seed: int = 0
    parameters: dict[str, Any] | None = None
    regression: bool = False

    def describe(self, tested: bool) -> dict[str, Any]:
        """Return its rows and, if it is `tested`, those of fresh points from the same source."""
        found = {"title": self.title, "regression": self.regression, "points": [], "test": []}
        if self.generator:
            source = distribution(self.generator, **self.parameters or {})
            found["points"] = _rows(source.sample(self.n, self.seed))
            if tested:
                found["test"] = _rows(source.test_sample(TEST_POINTS, self.seed))
        return found


@dataclass(frozen=True)
class Explorer:
    """`settings` are what its address may hold: each a `start`, and `choices` or a `range`."""

    name: str
    title: str
    summary: str
    samples: dict[str, Sample]
    settings: dict[str, dict[str, Any]]


PERCEPTRON = Explorer(
    "perceptron",
    "Step through the perceptron",
    "Each mistake turns the boundary. Follow the updates one at a time, and move the points.",
    {
        "gap": Sample("A clear gap", "separable", 20, 28, {"gap": 0.15}),
        "narrow": Sample("A narrow gap", "separable", 30, 124, {"gap": 0.03}),
        "off-center": Sample("Off center", "gaussian", 20, 7, {"mean": 5}),
        "overlap": Sample("Overlapping", "gaussian", 24, 4, {"mean": 2}),
        "own": Sample("Other points"),
    },
    {
        "bias": {"start": "no", "choices": ["no", "yes"]},
        "step": {"start": 0, "range": [0, 1000], "whole": True},
    },
)
SVM = Explorer(
    "svm",
    "Explore the SVM",
    "Move the points, choose a kernel, drag the sliders, and see which points set the boundary.",
    {
        "clouds": Sample("Two clouds", "gaussian", 40, 570, {"mean": 2.5}),
        "gap": Sample("A clear gap", "separable", 30, 371, {"gap": 0.2}),
        "moons": Sample("Two moons", "moons", 44, 469),
        "rings": Sample("Rings", "circles", 40, 30),
        "corners": Sample("Four corners", "xor", 40, 177),
        "own": Sample("Other points"),
        "wave": Sample("Regression", "wave", 30, 236, regression=True),
        "own-regression": Sample("Other points, regression", regression=True),
    },
    {
        "kernel": {"start": "linear", "choices": ["linear", "poly", "rbf", "exponential"]},
        "C": {"start": 1, "range": [1e-4, 1e9]},
        "gamma": {"start": 1, "range": [1e-6, 1e3]},
        "epsilon": {"start": 0.2, "range": [0, REACH]},
        "degree": {"start": 2, "range": [1, 9], "whole": True},
        "coef0": {"start": 1, "range": [0, 1000]},
    },
)
EXPLORERS = (PERCEPTRON, SVM)
COLORS = "assets/colours.css"
FILES = (COLORS, *(f"explore/{explorer.name}.html" for explorer in EXPLORERS))


def explorer_files(course: Course) -> dict[str, str]:
    """Return the pages and their colors, by their place in the site."""
    settings = course.entries[0].settings
    written = partial(in_notation, notation=load_notation(settings.notation))
    symbols = {symbol: written(symbol) for symbol in (*ROLES.values(), "x·z")}
    files = {
        f"explore/{each.name}.html": fill(
            f"{each.name}.html",
            course=course,
            explorer=each,
            data=_page_data(each) | {"symbols": symbols},
            written=written,
            root="../",
        )
        for each in EXPLORERS
    }
    # The built-in themes follow the reader's setting. A theme file has one set of colors for both.
    theme = settings.theme
    colors = {name: load_theme(name if theme in BUILT_IN else theme).colors for name in BUILT_IN}
    return files | {COLORS: fill("colours.css", **colors)}


def _page_data(explorer: Explorer) -> dict[str, Any]:
    names = list(explorer.samples)
    return {
        "samples": {name: explorer.samples[name].describe(explorer is SVM) for name in names},
        "settings": {
            "data": {"start": names[0], "choices": names},
            **explorer.settings,
            "source": {"start": "none", "choices": ["none", *DATASETS]},
        },
        "credits": {name: each.citation for name, each in DATASETS.items()},
        "limits": {"points": MOST_POINTS, "decimals": DECIMALS, "reach": REACH},
    }


def _rows(data: Dataset) -> list[list[float]]:
    """Two decimals let a student check each sum by hand."""
    return (np.column_stack([data.X, data.y]).round(2) + 0.0).tolist()
