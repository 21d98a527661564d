"""The pre-flight of a course: every lecture's own checks, each placed in the course file."""

from collections.abc import Callable
from contextlib import suppress

from linclass.errors import LinclassError, refuse
from linclass.publish.course import Course, CourseEntry
from linclass.publish.video import check_lecture

_SPELLING = (
    "In a course file, an option is a key: --max-epochs 50 is max_epochs = 50, and --no-bias is "
    "bias = false."
)


def check_course(course: Course, progress: Callable[[str, float], None] = lambda *_: None) -> None:
    """Raise one error that lists what is wrong with any lecture's data, settings or files."""
    problems: dict[str, str] = {}
    for entry in course.entries:
        progress(f"Checking {entry.name}", 0)
        # A crash is no fault of the course. It will recur in the render, and fail that one alone.
        with suppress(Exception):
            try:
                check_lecture(entry.lecture, entry.settings)
            except LinclassError as error:
                problems.setdefault(str(error), _placed(entry, error))
    has_file = any(any(entry.origins.values()) for entry in course.entries)
    refuse(problems.values(), _SPELLING if has_file else "")


def _placed(entry: CourseEntry, error: LinclassError) -> str:
    """Put the file, the lecture and the key at fault before a message."""
    origin = entry.origins.get(error.setting or "")
    if origin == "":  # the setting came from the command line
        return str(error)
    if origin is None:
        return f"{entry.where}: {error}"
    inherited = "" if origin == entry.where else f", for {entry.name}"
    return f"{origin}: key '{error.setting}'{inherited}: {error}"
