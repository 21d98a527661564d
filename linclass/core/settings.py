"""Every setting, declared once for the command line, the course file and Python.

A data or model setting that is None was not given: the lecture or command chooses its own.
"""

import math
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from typing import Any, Self

from linclass.core.datasets import DATASETS
from linclass.errors import LinclassError, suggest

GENERATORS = ("separable", "gaussian", "unequal", "circles", "moons", "xor", "wave")
KERNELS = ("linear", "poly", "rbf", "exponential")
THEMES = ("dark", "light")
NOTATIONS = ("default", "bishop", "cs229", "esl")
QUALITIES = {
    "l": (854, 480, 15),
    "m": (1280, 720, 30),
    "h": (1920, 1080, 60),
    "k": (3840, 2160, 60),
}

Parser = Callable[[Any], Any]


@dataclass(frozen=True)
class Spec:
    """How one setting is spelt, explained and checked. `parse` takes text or a Python value."""

    group: str
    flag: str
    metavar: str
    help: str
    parse: Parser
    choices: tuple[str, ...] = ()


def _as_float(value: Any) -> float:
    """Read a number, or a fraction such as 1/2."""
    return float(Fraction(value) if isinstance(value, str) and "/" in value else value)


def _number(low: float, high: float, *, above: bool = False, whole: bool = False) -> Parser:
    kind = "a whole number" if whole else "a number"
    start = f"above {low:g}" if above else f"of at least {low:g}"
    limit = f" and at most {high:,.0f}" if high < 1e15 else ""
    wanted = f"{kind} {start}{limit}" if low > -1e15 else "a finite number"

    def parse(value: Any) -> float:
        try:
            number = math.nan if isinstance(value, bool) else _as_float(value)
        except (TypeError, ValueError, ArithmeticError):
            number = math.nan
        inside = (low < number if above else low <= number) and number <= high
        if not inside or (whole and not number.is_integer()):
            raise ValueError(wanted)
        return int(number) if whole else number

    return parse


def _builtin(value: Any) -> Any:
    """Turn NumPy's numbers and arrays into Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def switch(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false")
    return value


def _text(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | os.PathLike):
        raise ValueError("text")
    return str(value)


def _class(value: Any) -> str:
    """Accept a label as an array may hold it: as text, a number, or true or false."""
    return str(value) if isinstance(value, bool | float) else _text(value)


def _list(item: Parser) -> Parser:
    def parse(value: Any) -> tuple[Any, ...]:
        if isinstance(value, str):
            value = [part.strip() for part in value.split(",")]
        elif type(value) in (int, float):
            value = [value]
        if not isinstance(value, Iterable):
            raise ValueError("a list")
        return tuple(item(_builtin(part)) for part in value)

    return parse


def _data(value: Any) -> Any:
    """Accept a name, a path, or a `Dataset` made in Python. A path is never taken for a name."""
    if isinstance(value, os.PathLike) and str(value) in (*DATASETS, *GENERATORS):
        return f"./{value}"
    return value if hasattr(value, "X") else _text(value)


def _setting(
    group: str, flag: str, metavar: str, parse: Parser, help: str, default: Any = None
) -> Any:
    return field(default=default, metadata={"spec": Spec(group, flag, metavar, help, parse)})


def _choice(group: str, flag: str, choices: Iterable[str], help: str, default: Any = None) -> Any:
    known = tuple(choices)

    def parse(value: Any) -> str:
        if value not in known:
            raise ValueError(f"one of {', '.join(known)}")
        return str(value)

    spec = Spec(group, flag, "|".join(known), help, parse, known)
    return field(default=default, metadata={"spec": spec})


_BIG = 1e300
_FINITE = _number(-_BIG, _BIG)


@dataclass(frozen=True)
class Settings:
    """What to learn from, which model to fit, and how the result looks and sounds."""

    data: Any = _setting(
        "data", "--data", "FILE|NAME", _data,
        f"A data file, or one of: {', '.join([*DATASETS, *GENERATORS])}.",
    )  # fmt: skip
    n: int | None = _setting(
        "data", "-n", "N", _number(2, 100_000, whole=True), "How many points to generate."
    )
    d: int | None = _setting(
        "data", "-d", "D", _number(1, 1_000, whole=True), "How many features to generate."
    )
    gap: float | None = _setting(
        "data", "--gap", "G", _number(0, 1), "Half the empty strip between 'separable' classes."
    )
    mean: float | None = _setting(
        "data", "--mean", "M", _number(0, 1_000), "Distance between the 'gaussian' class means."
    )
    seed: int | None = _setting(
        "data", "--seed", "S", _number(0, 2**32, whole=True), "Seed for everything random."
    )
    features: tuple[str, ...] | None = _setting(
        "data", "--features", "A,B", _list(_text), "Feature columns, by name or number from 1."
    )
    label: str | None = _setting(
        "data", "--label", "COLUMN", _text, "The column to predict (default: the last)."
    )
    labels: str | None = _setting(
        "data", "--labels", "FILE", _text, "A second file, with the label of each row."
    )
    classes: tuple[str, ...] | None = _setting(
        "data", "--classes", "NEG,POS", _list(_class),
        "The classes to use; one may be 'rest' (default: sorted order).",
    )  # fmt: skip
    standardize: bool | None = _setting(
        "data", "--standardize/--no-standardize", "", switch,
        "Give each feature mean 0 and standard deviation 1.",
    )  # fmt: skip

    C: float | None = _setting(
        "model", "-C", "C", _number(0, math.inf, above=True),
        "The price of slack; inf is the hard margin.",
    )  # fmt: skip
    kernel: str | None = _choice("model", "--kernel", KERNELS, "The kernel.")
    gamma: float | None = _setting(
        "model", "--gamma", "G", _number(0, _BIG, above=True), "The kernel's scale."
    )
    degree: int | None = _setting(
        "model", "--degree", "P", _number(1, 10, whole=True), "The degree of 'poly'."
    )
    coef0: float | None = _setting("model", "--coef0", "R", _FINITE, "The constant in 'poly'.")
    epsilon: float | None = _setting(
        "model", "--epsilon", "E", _number(0, _BIG), "Half the width of the regression tube."
    )
    bias: bool | None = _setting(
        "model", "--bias/--no-bias", "", switch, "Let the perceptron learn a bias b."
    )
    max_epochs: int | None = _setting(
        "model", "--max-epochs", "N", _number(1, 100_000_000, whole=True),
        "Stop the perceptron after this many passes.",
    )  # fmt: skip
    w0: tuple[float, ...] | None = _setting(
        "model", "--w0", "A,B", _list(_FINITE), "The perceptron's first weights (default: zero)."
    )
    b0: float | None = _setting(
        "model", "--b0", "B", _FINITE, "The perceptron's first bias (default: zero)."
    )
    learning_rate: float | None = _setting(
        "model", "--learning-rate", "ETA", _number(1e-9, 1e9),
        "The size of the perceptron's steps, such as 1/2 (default: 1).",
    )  # fmt: skip
    shuffle: bool | None = _setting(
        "model", "--shuffle/--no-shuffle", "", switch, "Visit points in a new order each pass."
    )
    multiclass: str | None = _choice(
        "model", "--multiclass", ("ovr", "ovo"),
        "For three or more classes: one-versus-rest (default), or one-versus-one.",
    )  # fmt: skip

    theme: str = _setting("look", "--theme", "dark|light|FILE", _text, "Colours and font.", "dark")
    notation: str = _setting(
        "look", "--notation", "NAME|FILE", _text,
        f"The symbols of a textbook: {', '.join(NOTATIONS)}, or a file.", "default",
    )  # fmt: skip
    script: str | None = _setting("look", "--script", "FILE", _text, "Your own words, as TOML.")
    title_card: bool | None = _setting(
        "look", "--title-card/--no-title-card", "", switch,
        "Open on the title and byline (default: a lecture does, a clip does not).",
    )  # fmt: skip
    chapter: tuple[str, ...] = _setting(
        "look", "--chapter", "A,B", _list(_text), "Only these chapters.", ()
    )
    skip: tuple[str, ...] = _setting(
        "look", "--skip", "A,B", _list(_text), "Leave these chapters out.", ()
    )

    voice: str = _setting(
        "sound", "--voice", "NAME|PATH|none", _text,
        "A Piper or Kokoro voice, a folder of your recordings, or none.", "en_US-john-medium",
    )  # fmt: skip
    rate: float = _setting(
        "sound", "--rate", "R", _number(0.5, 2), "Speaking rate; 1.1 is a tenth faster.", 1.0
    )

    quality: str = _choice(
        "video", "-q/--quality", QUALITIES, "480p15, 720p30, 1080p60 (default) or 2160p60.", "h"
    )
    fps: int | None = _setting(
        "video", "--fps", "N", _number(2, 120, whole=True), "Frames a second, if not the quality's."
    )
    format: str = _choice("video", "--format", ("mp4", "webm", "gif", "pptx"), "File type.", "mp4")
    burn_captions: bool = _setting(
        "video", "--burn-captions", "", switch, "Draw the captions into the picture.", False
    )
    constant_frame_rate: bool = _setting(
        "video", "--constant-frame-rate", "", switch,
        "Store every held frame, for video editors.", False,
    )  # fmt: skip

    jobs: int | None = _setting(
        "work", "-j/--jobs", "N", _number(1, 256, whole=True), "Workers (default: one a core)."
    )
    cache: bool = _setting(
        "work", "--cache/--no-cache", "", switch,
        "With --no-cache, draw everything again; speech is still reused.", True,
    )  # fmt: skip

    def __post_init__(self) -> None:
        _parse_fields(self)

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """Make settings from names and values, naming the nearest match of an unknown name."""
        for name in sorted(values.keys() - SPECS.keys()):
            raise LinclassError(f"There is no setting '{name}'.", suggest(name, SPECS))
        return cls(**{name: value for name, value in values.items() if value is not None})

    def given(self, *groups: str) -> dict[str, Any]:
        """Return the settings in these groups that have a value."""
        values = {name: getattr(self, name) for name in SPECS if SPECS[name].group in groups}
        return {name: value for name, value in values.items() if value is not None}

    def over(self, defaults: Mapping[str, Any]) -> Self:
        """Return these settings, with `defaults` for those that were not given."""
        return replace(self, **{k: v for k, v in defaults.items() if getattr(self, k) is None})

    @property
    def picture(self) -> tuple[int, int, int]:
        """Width and height in pixels, and frames a second."""
        width, height, fps = QUALITIES[self.quality]
        return width, height, self.fps or fps


@dataclass(frozen=True)
class FigureSettings:
    """What `plot` and `animate` take besides. No lecture or course has these."""

    size: str | None = _setting(
        "figure", "--size", "SIZE", _text,
        "column, page, wide, square, small, or a size such as 1600x900, 8cm or 5x3in.",
    )  # fmt: skip
    show: tuple[str, ...] = _setting(
        "figure", "--show", "A,B", _list(_text), "Add layers: numbers, weights.", ()
    )
    hide: tuple[str, ...] = _setting(
        "figure", "--hide", "A,B", _list(_text),
        "Leave out layers: points, boundary, regions, margins, support, slack, mistakes, grid, "
        "legend, heading.", (),
    )  # fmt: skip
    title: str | None = _setting("figure", "--title", "TEXT", _text, "Words above the picture.")
    solution: bool = _setting(
        "still", "--solution/--no-solution", "", switch,
        "With --no-solution, draw the points alone, on the same axes.", True,
    )  # fmt: skip
    seconds: float = _setting(
        "loop", "--seconds", "S", _number(1, 120), "The length of the loop (default: 10).", 10.0
    )
    sweep: str | None = _setting(
        "loop", "--sweep", "NAME=A:B", _text, "Vary C, gamma or epsilon, as in C=0.01:100."
    )
    smo: bool = _setting(
        "loop", "--smo", "", switch, "Play the steps of sequential minimal optimization.", False
    )

    def __post_init__(self) -> None:
        _parse_fields(self)


def _specs(kind: type) -> dict[str, Spec]:
    return {each.name: each.metadata["spec"] for each in fields(kind)}


SPECS, FIGURE_SPECS = _specs(Settings), _specs(FigureSettings)
ALL_SPECS = SPECS | FIGURE_SPECS


def _parse_fields(settings: Settings | FigureSettings) -> None:
    for each in fields(settings):
        if (value := getattr(settings, each.name)) is not None:
            object.__setattr__(settings, each.name, parse_setting(each.name, value))


def flag(name: str) -> str:
    """Return the command-line spelling of a setting, for messages."""
    return ALL_SPECS[name].flag.split("/")[0]


def parse_setting(name: str, value: Any) -> Any:
    """Check one value of a setting, and return it in its proper type."""
    try:
        return ALL_SPECS[name].parse(_builtin(value))
    except ValueError as error:
        raise LinclassError(f"{flag(name)} must be {error}, not {value!r}.", setting=name) from None
