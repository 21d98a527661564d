"""What a figure or a loop is asked to be: its settings, its look and its layers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from linclass.core.notation import Notation, load_notation
from linclass.core.settings import ALL_SPECS, FIGURE_SPECS, FigureSettings, Settings
from linclass.core.theme import LIGHT, Theme, load_theme
from linclass.errors import LinclassError, suggest
from linclass.figures.sizes import Size, parse_size
from linclass.learn.loading import refuse_others

SOLUTION = ("boundary", "regions", "margins", "support", "slack", "mistakes", "weights")
LAYERS = ("points", *SOLUTION, "numbers", "grid", "legend", "heading")
ROOM_FOR_WEIGHTS = "origin"
"""Among the layers if the axes must hold the origin: in an answer with w, and in its question."""
_OPTIONAL = {"numbers", "weights"}
PAPER = replace(LIGHT, colors={**LIGHT.colors, "background": "#ffffff"})
"""The light theme, on a background that takes no ink."""

_SHARED = ("data", "model", "theme", "notation", "figure")
TAKES = {"plot": (*_SHARED, "still"), "animate": (*_SHARED, "loop", "fps")}
"""The groups and names of the settings that each command takes."""


@dataclass(frozen=True)
class FigureRequest:
    """Checked settings, with what they name."""

    settings: Settings
    own: FigureSettings
    theme: Theme
    notation: Notation
    size: Size
    layers: frozenset[str]

    @classmethod
    def of(cls, command: str, values: Mapping[str, Any]) -> Self:
        """Check the settings of "plot" or "animate". Those that are None were not given."""
        given = {name: value for name, value in values.items() if value is not None}
        taken = [name for name, spec in ALL_SPECS.items() if {name, spec.group} & {*TAKES[command]}]
        for name in given.keys() - ALL_SPECS.keys():
            raise LinclassError(f"There is no setting '{name}'.", suggest(name, taken))
        refuse_others(given, taken, command)
        own = FigureSettings(**{name: given.pop(name) for name in FIGURE_SPECS if name in given})
        still = command == "plot"
        settings = Settings.of({"theme": "light" if still else "dark", **given})
        theme = PAPER if still and settings.theme == "light" else load_theme(settings.theme)
        size = parse_size(own.size or (None if still else "wide"), still)
        return cls(settings, own, theme, load_notation(settings.notation), size, _layers(own))

    @property
    def inputs(self) -> list[Path]:
        """The files that may have been read, which no output may replace."""
        names = (self.settings.data, self.settings.labels, self.settings.notation)
        return [*(Path(n).expanduser() for n in names if isinstance(n, str)), *self.theme.files]


def _layers(own: FigureSettings) -> frozenset[str]:
    for setting, names in (("show", own.show), ("hide", own.hide)):
        for name in names:
            if name not in LAYERS:
                raise LinclassError(f"There is no layer '{name}'.", suggest(name, LAYERS), setting)
    for name in sorted({*own.hide} & {*own.show}):
        raise LinclassError(f"--show adds '{name}', and --hide leaves it out.", "Give one.", "show")
    shown = {*LAYERS} - _OPTIONAL - {*own.hide} | {*own.show}
    if "weights" in shown:
        shown.add(ROOM_FOR_WEIGHTS)
    return frozenset(shown if own.solution else shown - {*SOLUTION})
