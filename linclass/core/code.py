"""Which of the package's files some code rests on, found without running it, and their digest."""

import ast
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from importlib.util import resolve_name
from pathlib import Path, PurePosixPath

from linclass.core.cache import Cache
from linclass.core.digest import PACKAGE, digest, file_digest

_COARSEST_CLOCK = 2_000_000_000  # nanoseconds between the times that FAT can give a file
_CACHE_BYTES = 4 << 20
_NO_CODE = ("__pycache__", "notes.md")  # editing a lecture's notes must not redraw its video


def code_digest(*names: str) -> str:
    """Return a digest of the `needed_files` of these dotted names."""
    files = package_files()
    # Parsing the files takes longer than all else in a render that has nothing to draw.
    return Cache("code", _CACHE_BYTES).value(
        digest(files, names), lambda: digest({path: files[path] for path in needed_files(names)})
    )


def needed_files(names: Iterable[str]) -> set[str]:
    """Return the package's files that code can reach if it imports these dotted names.

    Imports inside functions count. What an `__init__.py` only passes on counts if it is asked for.
    A file that is not Python goes with the nearest `__init__.py` above it.
    """
    files, found = package_files(), set()
    todo, seen = list(names), set(names)
    while todo:
        for path, asked in _modules_along(todo.pop(), files):
            found.add(path)
            package = ".".join(("linclass", *PurePosixPath(path).parent.parts))
            imports, used = _read(PACKAGE / path, package, files[path])
            for bound, name in imports:
                passed_on = asked is not None and (asked in ("*", bound) or bound == "*")
                if (passed_on or bound in used) and name not in seen:
                    seen.add(name)
                    todo.append(name)
    data = (path for path in files if not path.endswith(".py"))
    return found | {path for path in data if _package_of(path, files) in found}


def imported_names(tree: ast.AST, package: str) -> Iterator[tuple[str, str]]:
    """Yield the name that each import binds, even inside a function, and its full dotted name."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((each.asname or each.name.split(".")[0], each.name) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((each.asname or each.name, f"{module}.{each.name}") for each in node.names)


def _modules_along(name: str, files: dict[str, str]) -> Iterator[tuple[str, str | None]]:
    """Yield each file that importing a name runs, and the name it is asked for: "*" for all."""
    top, *parts = name.split(".")
    for depth in range(len(parts) + 1 if top == "linclass" else 0):
        stem, asked = PurePosixPath(*parts[:depth]), (*parts, "*")[depth]
        if f"{stem}.py" in files:
            yield f"{stem}.py", "*"
        elif (init := str(stem / "__init__.py")) in files:
            submodule = f"{stem / asked}.py" in files or f"{stem / asked}/__init__.py" in files
            yield init, None if submodule else asked


@lru_cache(maxsize=1024)
def _read(path: Path, package: str, version: str) -> tuple[list[tuple[str, str]], set[str]]:
    """Return a file's imports and the names that it uses. Importing a broken one reports it."""
    try:
        tree = ast.parse(path.read_bytes())
    except (OSError, SyntaxError):
        return [], set()
    nodes = ast.walk(tree) if path.name == "__init__.py" else ()
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    return list(imported_names(tree, package)), used


def _package_of(path: str, files: dict[str, str]) -> str | None:
    inits = (str(folder / "__init__.py") for folder in PurePosixPath(path).parents)
    return next((init for init in inits if init in files), None)


def package_files() -> dict[str, str]:
    """Return the digest of each file of the package, by its path inside it.

    The files are read again only if one has been touched, or is too new for its time to tell.
    """
    stamps = tuple(sorted(_stamps(str(PACKAGE))))
    settled = all(changed < time.time_ns() - _COARSEST_CLOCK for _, changed, _ in stamps)
    return dict((_digest_files if settled else _digest_files.__wrapped__)(stamps))


def _stamps(folder: str) -> Iterator[tuple[str, int, int]]:
    """Yield the path, time of last change and size of each file below a folder."""
    for entry in os.scandir(folder):
        if entry.name.startswith(".") or entry.name in _NO_CODE:
            continue
        with suppress(FileNotFoundError):  # an editor's passing file
            if entry.is_file():
                status = entry.stat()
                yield entry.path, max(status.st_mtime_ns, status.st_ctime_ns), status.st_size
            elif entry.is_dir():
                yield from _stamps(entry.path)


@lru_cache(maxsize=1)
def _digest_files(stamps: tuple[tuple[str, int, int], ...]) -> dict[str, str]:
    return {Path(path).relative_to(PACKAGE).as_posix(): file_digest(path) for path, _, _ in stamps}
