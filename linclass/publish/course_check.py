"""The pre-flight of a course: every lecture's own checks, reported in the course file's terms."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from linclass.core.settings import SPECS, flag
from linclass.errors import LinclassError, refuse
from linclass.publish.course import Course, Entry
from linclass.publish.video import check_lecture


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
                problems.setdefault(str(error), _placed(entry, str(error)))
    refuse(problems.values())


def _placed(entry: Entry, message: str) -> str:
    """Put the file and the key before a message, and spell its options as the file does."""
    key = _blamed(entry, message)
    if key is None:
        return f"{entry.where}: {message}"
    if not entry.origins[key]:
        return message
    for name in SPECS:
        message = _flag_pattern(name).sub(name, message)
    inherited = "" if entry.origins[key] == entry.where else f", for {entry.name}"
    return f"{entry.origins[key]}: key '{key}'{inherited}: {message}"


def _flag_pattern(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'/\\-]){flag(name)}(?![\w-])")


def _blamed(entry: Entry, message: str) -> str | None:
    """Return the key that the message quotes or names first. Failing that, it is the data's."""
    found = []
    for key in entry.origins:
        value = getattr(entry.settings, key)
        for part in value if isinstance(value, tuple) else (value,):
            if isinstance(part, str) and f"'{part}'" in message:
                found.append((0, message.index(f"'{part}'"), key))
            elif isinstance(part, str) and Path(part).is_absolute() and Path(part).name in message:
                found.append((2, message.index(Path(part).name), key))
        if named := _flag_pattern(key).search(message):
            found.append(
                (1 if named.start() < f"{message}. ".index(". ") else 3, named.start(), key)
            )
    return min(found)[2] if found else "data" if "data" in entry.origins else None
