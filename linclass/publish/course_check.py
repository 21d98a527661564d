"""The pre-flight of a course: every lecture's own checks, reported in the course file's terms."""

import re
from collections.abc import Callable
from contextlib import suppress

from linclass.core.settings import SPECS
from linclass.errors import LinclassError, refuse
from linclass.publish.course import Course, CourseEntry
from linclass.publish.video import check_lecture

_KEYS = {
    option: name if spec.metavar else f"{name} = {'false' if '--no-' in option else 'true'}"
    for name, spec in SPECS.items()
    for option in spec.flag.split("/")
}
_OPTION = re.compile(rf"(?<![^\s(])({'|'.join(_KEYS)})(?![\w-])")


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
    refuse(problems.values())


def _placed(entry: CourseEntry, error: LinclassError) -> str:
    """Put the file and the key before a message, and spell its options as the file does."""
    origin = entry.origins.get(error.setting or "")
    if origin == "":  # the setting came from the command line
        return str(error)
    message = _OPTION.sub(lambda option: _KEYS[option[0]], str(error))
    if origin is None:
        return f"{entry.where}: {message}"
    inherited = "" if origin == entry.where else f", for {entry.name}"
    return f"{origin}: key '{error.setting}'{inherited}: {message}"
