"""A course, and the TOML file that describes one."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from linclass.core.catalog import LECTURES, ON_FIXED_DATA, PARTS, check_name
from linclass.core.datasets import DATASETS, is_known
from linclass.core.settings import GENERATORS, NOTATIONS, SPECS, THEMES, Settings, switch
from linclass.core.tomlfile import read_toml
from linclass.errors import LinclassError, refuse, suggest

FORMAT = 1
MOST_LECTURES = 200
DOWNLOADS = ("notes", "gif", "slides", "data", "record")
DEFAULT_DESCRIPTION = (
    "From one line between two classes to kernels and regression, in short narrated lectures "
    "for anyone who knows vectors and derivatives."
)

_RESERVED = re.compile(r"assets|explore|con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
_BUILT_IN: dict[str, tuple[str, ...]] = {  # the settings that take a path, and what else they take
    "data": (*DATASETS, *GENERATORS),
    "labels": (),
    "theme": THEMES,
    "notation": NOTATIONS,
    "script": (),
    "voice": (),
}
_VOICE = re.compile(r"none|[a-z]{2,3}_[A-Z]{2}-[\w-]+|[a-z][fm]_[a-z]+")  # Piper's, Kokoro's


@dataclass(frozen=True)
class CourseEntry:
    """One lecture of a course. `name` is its folder on the site; `title` replaces its own there.

    `part` is the heading that it is under on the index, if any.
    `origins` tells where in the course file each setting was given, or has "" for an override.
    """

    lecture: str
    name: str
    settings: Settings
    title: str = ""
    summary: str = ""
    where: str = ""
    origins: Mapping[str, str] = field(default_factory=dict)
    part: str = ""

    @property
    def private(self) -> bool:
        """Whether the rows are the user's own."""
        return any(is_own(name, getattr(self.settings, name)) for name in ("data", "labels"))


@dataclass(frozen=True)
class Course:
    entries: tuple[CourseEntry, ...]
    title: str = "The perceptron and support vector machines"
    description: str = ""
    author: str = ""
    language: str = "en"
    url: str = ""
    downloads: tuple[str, ...] | None = None
    explorers: bool = True

    def downloads_of(self, entry: CourseEntry) -> tuple[str, ...]:
        """Return what a lecture's page offers. The user's own rows must be asked for by name."""
        if self.downloads is not None:
            return self.downloads
        return ("notes", "gif") if entry.private else ("notes", "gif", "data", "record")


def is_own(setting: str, value: Any) -> bool:
    """Tell whether a setting's value is a file or data of the user's, and not a built-in name."""
    if setting not in _BUILT_IN or value is None:
        return False
    if not isinstance(value, str):
        return True
    if setting == "data" and value in DATASETS:
        return not is_known(value)
    return value not in _BUILT_IN[setting] and not (setting == "voice" and _VOICE.fullmatch(value))


def load_course(path: str | Path | None = None, **overrides: Any) -> Course:
    """Read a course file, or make the default course. `overrides` are set for every lecture."""
    Settings.of(overrides)
    overrides = {name: value for name, value in overrides.items() if value is not None}
    if path is None:
        return _CourseReader(Path(), overrides).course({"description": DEFAULT_DESCRIPTION}, "")
    path = Path(path)
    return _CourseReader(path.parent, overrides).course(read_toml(path, FORMAT), str(path))


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("text in quotes")
    return unicodedata.normalize("NFC", value.strip())


def _matching(pattern: str, wanted: str) -> Callable[[Any], str]:
    def parse(value: Any) -> str:
        if not isinstance(value, str) or not re.fullmatch(pattern, _text(value), re.DOTALL):
            raise ValueError(wanted)
        return _text(value)

    return parse


def _name(value: Any) -> str:
    name = _matching(r"\w[\w-]{0,47}", "up to 48 letters, digits, hyphens and underscores")(value)
    if _RESERVED.fullmatch(name):
        raise ValueError("a name that neither the site nor Windows keeps for itself")
    return name


def _url(value: Any) -> str:
    wanted = 'the address of the site\'s folder, such as "https://example.edu/ml/"'
    address = _matching(r"https?://[^\s/?#][^\s?#]*", wanted)(value)
    return address.removesuffix("/index.html").rstrip("/") + "/"


def _downloads(value: Any) -> tuple[str, ...]:
    if not isinstance(value, list) or any(kind not in DOWNLOADS for kind in value):
        raise ValueError(f"a list of any of {', '.join(DOWNLOADS)}")
    return tuple(value)


def _lecture(value: Any) -> str:
    check_name(_text(value))
    return _text(value)


def _lectures(value: Any) -> list[dict[str, Any]]:
    sized = isinstance(value, list) and 0 < len(value) <= MOST_LECTURES
    if not sized or not all(isinstance(each, str | dict) for each in value):
        raise ValueError(f"1 to {MOST_LECTURES} names, or tables headed [[lectures]]")
    return [{"lecture": each} if isinstance(each, str) else each for each in value]


def _default_lectures(shared: Iterable[str]) -> list[dict[str, Any]]:
    """Return the whole course or, given a data setting for all, the lectures that draw a sample."""
    sampled = any(SPECS[name].group == "data" for name in shared)
    names = (name for name in LECTURES if not (sampled and name in ON_FIXED_DATA))
    return [{"lecture": name} | ({"part": PARTS[name]} if name in PARTS else {}) for name in names]


_SETTINGS = {name: spec.parse for name, spec in SPECS.items() if name != "format"}
_COURSE_KEYS: dict[str, Callable[[Any], Any]] = {
    "title": _matching(".+", "some text in quotes"),
    "description": _text,
    "author": _text,
    "language": _matching(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*", 'a tag such as "en" or "pt-BR"'),
    "url": _url,
    "downloads": _downloads,
    "explorers": switch,
    "lectures": _lectures,
}
_ENTRY_KEYS = {"lecture": _lecture, "name": _name, "title": _text, "summary": _text, "part": _text}


class _CourseReader:
    """Turns tables into a course, gathering every mistake so that one run reports them all."""

    def __init__(self, folder: Path, overrides: Mapping[str, Any]) -> None:
        self.folder, self.overrides = folder, overrides
        self.problems: list[str] = []

    def course(self, table: Mapping[str, Any], file: str) -> Course:
        own, shared = self._parse(table, _COURSE_KEYS, file)
        tables = own.pop("lectures", None) or _default_lectures([*shared, *self.overrides])
        places = [f"{file}, lecture {n}" if file else "" for n in range(1, len(tables) + 1)]
        parsed = list(map(self._parse_entry, tables, places))
        self._choose_names([keys for keys, _ in parsed], places)
        refuse(self.problems)
        entries, part = [], ""
        for (keys, given), place in zip(parsed, places, strict=True):
            part = keys.setdefault("part", part)  # a part lasts until another is named
            where = f"{place} ({keys['name']})" if file else keys["name"]
            origins = dict.fromkeys(shared, file) | dict.fromkeys(given, where)
            origins |= dict.fromkeys(self.overrides, "")
            settings = Settings.of({**shared, **given, **self.overrides})
            entries.append(CourseEntry(**keys, settings=settings, where=where, origins=origins))
        return Course(tuple(entries), **own)

    def _parse_entry(
        self, table: Mapping[str, Any], where: str
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        if "lecture" not in table:
            self.problems.append(
                f"{where}: key 'lecture' is missing. Add a line such as lecture = \"perceptron\"."
            )
        return self._parse(table, _ENTRY_KEYS, where)

    def _parse(
        self, table: Mapping[str, Any], keys: Mapping[str, Callable[[Any], Any]], where: str
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Return the checked values of these keys, and those of the settings."""
        own: dict[str, Any] = {}
        settings: dict[str, Any] = {}
        for key, value in table.items():
            try:
                if key in keys:
                    own[key] = keys[key](value)
                elif key in _SETTINGS:
                    settings[key] = self._located(key, _SETTINGS[key](value))
                else:
                    self.problems.append(f"{where}: unknown key '{key}'. {_hint(key, keys)}")
            except ValueError as wanted:
                shown = "a table" if isinstance(value, dict) else f"{value!r:.60}"
                self.problems.append(f"{where}: key '{key}' must be {wanted}, not {shown}.")
            except LinclassError as error:
                self.problems.append(f"{where}: key '{key}': {error}")
        return own, settings

    def _located(self, key: str, value: Any) -> Any:
        """Find a file that a setting names, starting from the course file's folder."""
        if key == "data" and isinstance(value, str) and value in DATASETS:
            return self._known_or_file(value)
        if not is_own(key, value):
            return value
        path = self.folder / os.path.expanduser(value)  # noqa: PTH111 (never raises)
        if not value or not os.path.exists(path):  # noqa: PTH110 (nor does this)
            names = _BUILT_IN[key]
            near = suggest(value, names) if names and value.isalnum() else ""
            remedy = near or "Paths start from the course file's folder."
            raise LinclassError(f"There is no '{path}'.", remedy, key)
        return str(path.absolute())

    def _known_or_file(self, name: str) -> str:
        """A file beside the course file comes before the data set of the same name."""
        if (self.folder / name).is_file():
            return str((self.folder / name).absolute())
        if not is_known(name):
            raise LinclassError(
                f"A file in the working folder has the name of the data set '{name}'.",
                "Give its path from the course file's folder, or work in another folder.",
            )
        return name

    def _choose_names(self, entries: list[dict[str, Any]], places: list[str]) -> None:
        """Name each unnamed entry for its lecture. Names differ even where case is ignored."""
        taken: set[str] = set()
        for keys, where in zip(entries, places, strict=True):
            if (name := keys.get("name", "").casefold()) in taken:
                self.problems.append(f"{where}: key 'name': '{name}' is in use. Choose another.")
            elif name:
                taken.add(name)
        for keys in entries:
            if "name" not in keys and "lecture" in keys:
                names = (keys["lecture"] + (f"-{n}" if n > 1 else "") for n in count(1))
                keys["name"] = next(name for name in names if name not in taken)
                taken.add(keys["name"])


def _hint(key: str, keys: Iterable[str]) -> str:
    if key in _COURSE_KEYS:
        return "It belongs at the top of the file, above the first [[lectures]]."
    if key in _ENTRY_KEYS:
        return "It belongs in a lecture's table, below [[lectures]]."
    if key == "settings":
        return "Write settings as plain keys, with no heading."
    if key == "format":
        return 'The site uses MP4. For other formats, use downloads = ["gif", "slides"].'
    return suggest(key, [*keys, *_SETTINGS])
