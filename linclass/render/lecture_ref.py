"""A lecture as something to send to a worker and to tell apart in the cache, without Manim."""

import io
import re
import sys
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import cloudpickle

from linclass.core import catalog
from linclass.core.digest import digest, file_digest
from linclass.core.source import wording
from linclass.errors import LinclassError

if TYPE_CHECKING:
    from linclass.lecture import Lecture


@dataclass(frozen=True)
class LectureRef:
    """One of ours, a class in a user's file, or a class from a script or notebook."""

    name: str
    files: tuple[Path, ...]  # where the class and its bases are written
    module: str | None = None
    origin: str = ""  # tells apart equal sources, which may import and open different files
    pickled: bytes | None = None

    @property
    def ours(self) -> bool:
        return self.module is None

    @property
    def source(self) -> str:
        """What an error in the class is reported against."""
        if self.pickled:
            return self.name
        file, here = self.files[0], Path.cwd()
        return str(file.relative_to(here) if file.is_relative_to(here) else file)

    def version(self) -> str:
        """Return a digest that changes with the code of the class."""
        return digest(self.name, self.origin, [file_digest(path) for path in self.files])

    def load(self) -> "type[Lecture]":
        """Return the class. This imports Manim."""
        if self.module is None:
            return catalog.find(self.name)
        if self.pickled:
            lecture, lecture.sent_wording = cloudpickle.loads(self.pickled)
            return lecture
        if _importable(self.module, self.files[0]):
            return getattr(import_module(self.module), self.name)
        from linclass.render.user_file import load_scene_class

        return load_scene_class(self.files[0], self.name)  # type: ignore[return-value]


def _importable(module: str, path: Path) -> bool:
    """Tell whether importing this name would run this file."""
    spec = find_spec(module.partition(".")[0])
    homes = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
    return any(home and path.is_relative_to(Path(home).resolve()) for home in homes)


def scene_file(name: str) -> Path | None:
    """Return the source of one of our lectures, if it is installed."""
    spec = find_spec(f"linclass.scenes.{name.replace('-', '_')}")
    return Path(spec.origin).resolve() if spec and spec.origin else None


def lecture_ref(lecture: "str | type[Lecture]") -> LectureRef:
    """Describe a lecture that is given by name or as a class."""
    if isinstance(lecture, str):
        catalog.check_name(lecture)
        if (path := scene_file(lecture)) is None:
            raise LinclassError(f"The lecture '{lecture}' is not installed. Reinstall linclass.")
        return LectureRef(lecture, (path,))
    from linclass.lecture import Lecture

    if not (isinstance(lecture, type) and issubclass(lecture, Lecture)):
        raise LinclassError(f"Give a lecture's name or a subclass of Lecture, not {lecture!r}.")
    for name, title in catalog.LECTURES.items():
        if lecture.__module__.startswith("linclass.scenes.") and lecture.__name__ == title:
            return lecture_ref(name)
    homes = [_file_of(base) for base in lecture.__mro__ if base not in Lecture.__mro__]
    files = tuple(dict.fromkeys(path for path in homes if path))
    if homes and homes[0]:
        return LectureRef(lecture.__name__, files, lecture.__module__, digest(files, Path.cwd()))
    pickled, comparable = _by_value(lecture)
    origin = digest(comparable, Path.cwd(), sys.path)
    return LectureRef(lecture.__name__, files, lecture.__module__, origin, pickled)


def _file_of(kind: type) -> Path | None:
    """Return the file from which another process can get this class by its name."""
    module = sys.modules.get(kind.__module__)
    file = getattr(module, "__file__", None)
    if not file or kind.__module__ == "__main__" or vars(module).get(kind.__name__) is not kind:
        return None
    return Path(file).resolve()


class _Anonymous(cloudpickle.Pickler):
    """Leaves out the random identity that cloudpickle gives each class, so runs can be compared."""

    def reducer_override(self, value: Any) -> Any:
        reduced = super().reducer_override(value)
        if not (isinstance(value, type) and isinstance(reduced, tuple)):
            return reduced
        maker, arguments, *rest = reduced
        kept = [
            a for a in arguments if not (isinstance(a, str) and re.fullmatch("[0-9a-f]{32}", a))
        ]
        return maker, tuple(kept), *rest


def _by_value(lecture: type) -> tuple[bytes, bytes]:
    """Pickle a class with everything of its script or notebook that it uses, and its words."""
    anonymous = io.BytesIO()
    try:
        _Anonymous(anonymous).dump(lecture)
        return cloudpickle.dumps((lecture, wording(lecture))), anonymous.getvalue()
    except Exception as error:
        raise LinclassError(
            f"{lecture.__name__} uses something that cannot be sent to a worker ({error}). "
            "Make that object inside prepare(), or move the class to a file of its own."
        ) from error
