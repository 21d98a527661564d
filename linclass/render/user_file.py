"""Run a user's Python file, and report its faults by their lines."""

import importlib.util
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import gettempdir
from types import ModuleType

from manim import Scene, config

from linclass.errors import LinclassError, is_full, suggest


def load_scene_class(path: str | Path, name: str | None) -> type[Scene]:
    """Run a file and return its scene of this name, or its only scene if the name is None.

    Call it inside a `session`, since the file may change Manim's configuration.
    """
    path = Path(path)
    if not path.is_file() or path.suffix.lower() != ".py":
        raise LinclassError(f"There is no Python file {path}. Give the path of a Manim scene file.")
    with reporting(path):
        module = _run(path.resolve())
    scenes = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type)
        and issubclass(value, Scene)
        and (key == name or value.__module__ == module.__name__)
    }
    if not scenes:
        raise LinclassError(f"{path} has no scene. Define a subclass of manim.Scene in it.")
    if name is None and len(scenes) > 1:
        raise LinclassError(f"{path} has several scenes. Name one of: {', '.join(scenes)}.")
    if name is not None and name not in scenes:
        raise LinclassError(f"{path} has no scene '{name}'. {suggest(name, scenes)}")
    return scenes[name or next(iter(scenes))]


def _run(path: Path) -> ModuleType:
    name = f"linclass_user_{path.stem}"
    spec = importlib.util.spec_from_loader(name, loader=None, origin=str(path))
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    module.__file__ = config.input_file = str(path)
    if str(path.parent) not in sys.path:
        sys.path.insert(0, str(path.parent))
    # Cached bytecode, of this or of what it imports, misses a second edit within a second.
    sys.dont_write_bytecode = True
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


@contextmanager
def reporting(path: str | Path) -> Iterator[None]:
    """Turn an exception in a user's code into a short error with its file and line."""
    try:
        yield
    except LinclassError:
        raise
    except SyntaxError as error:
        place = f"{error.filename or path}" + (f", line {error.lineno}" if error.lineno else "")
        raise LinclassError(f"{place}: {type(error).__name__}: {error.msg}") from error
    except Exception as error:
        if isinstance(error, OSError) and is_full(error):
            raise LinclassError(
                f"A disk is full ({error.filename or gettempdir()}). Make room, and run again."
            ) from error
        place = _place(error, Path(path))
        raise LinclassError(f"{place}: {type(error).__name__}: {error}") from error


def _place(error: Exception, path: Path) -> str:
    """Name the innermost line that is in the file, or in another of the user's beside it."""
    folder = path.resolve().parent
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        if file.is_relative_to(folder) and "site-packages" not in file.relative_to(folder).parts:
            return f"{path.parent / file.relative_to(folder)}, line {frame.lineno}"
    return str(path)
