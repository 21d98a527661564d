"""The two interactive pages."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from linclass.core.cache import Cache
from linclass.core.code import code_digest
from linclass.core.digest import digest, library_versions
from linclass.core.notation import ROLES, load_notation
from linclass.core.prose import in_notation
from linclass.core.theme import BUILT_IN, load_theme
from linclass.publish.course import Course
from linclass.publish.site.pages import fill


@dataclass(frozen=True)
class Explorer:
    name: str
    title: str
    summary: str


EXPLORERS = (
    Explorer(
        "perceptron",
        "Step through the perceptron",
        "Each mistake turns the boundary. Follow the updates one at a time.",
    ),
    Explorer(
        "svm",
        "Explore the SVM",
        "Choose the data and a kernel, drag the sliders, and see which points set the boundary.",
    ),
)
_CACHE_BYTES = 32 << 20
COLOURS = "assets/colours.css"
FILES = (COLOURS, *(f"explore/{explorer.name}.html" for explorer in EXPLORERS))


def explorer_files(course: Course) -> dict[str, str]:
    """Return the pages and their colours, by their place in the site."""
    data, settings = _solutions(), course.entries[0].settings
    written = partial(in_notation, notation=load_notation(settings.notation))
    symbols = {letter: written(letter) for letter in ROLES.values()}
    files = {
        f"explore/{each.name}.html": fill(
            f"{each.name}.html",
            course=course,
            explorer=each,
            data=data[each.name] | {"symbols": symbols},
            written=written,
            root="../",
        )
        for each in EXPLORERS
    }
    # The built-in themes follow the reader's setting. A theme file has one set of colours for both.
    theme = settings.theme
    colours = {name: load_theme(name if theme in BUILT_IN else theme).colors for name in BUILT_IN}
    return files | {COLOURS: fill("colours.css", **colours)}


def _solutions() -> dict[str, Any]:
    def solve() -> dict[str, Any]:
        from linclass.publish.site.solutions import perceptron_runs, svm_solutions

        return {"perceptron": perceptron_runs(), "svm": svm_solutions()}

    key = digest(code_digest("linclass.publish.site.solutions"), library_versions())
    return Cache("explorers", _CACHE_BYTES).value(key, solve)
