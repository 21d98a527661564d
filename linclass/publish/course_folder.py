"""An output folder that is shared with the user's own files.

A ledger holds the digest of each file that a build wrote. A file is replaced or removed only while
it still has that digest, so one that the user added or edited is never touched.
"""

import os
import shutil
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout

from linclass.errors import LinclassError
from linclass.publish.ledger import Content, Ledger, digest_of
from linclass.publish.outputs import LEDGER, check_writable, writing_in

_QUIZ_KEYS = ("*.answers.pdf", "*.qti.zip", "*.moodle.xml")
PRIVATE = ".linclass"


class OutputFolder:
    """Files are named by relative paths with forward slashes. Get one from `open_folder`."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.kept: dict[str, bool] = {}  # the user's files: would the build have changed them?
        # Not the ledger of single renders, whose files a build must not prune.
        self._ledger = Ledger(root, f"{PRIVATE}/made.json")

    def claim(self, names: Iterable[str]) -> None:
        """Refuse, before any work is done, if something of the user's is in the way."""
        if taken := sorted(name for name in names if self._foreign(name)):
            more = f" and {len(taken) - 5} more" if len(taken) > 5 else ""
            raise LinclassError(
                f"{self.root} holds files that linclass did not make, where the course would go: "
                f"{', '.join(taken[:5])}{more}.",
                "Move them, or choose another folder with -o.",
            )

    def put(self, files: Mapping[str, Content]) -> None:
        """Write the files that differ, all together, but for those that the user has edited."""
        changed = {}
        for name, content in files.items():
            wanted, found = digest_of(content), self._found(name)
            if found == wanted:
                continue
            if found is None or self._ledger.proves(name, found):
                changed[name] = content
            else:
                self.kept[name] = not self._ledger.proves(name, wanted)
        self._ledger.write(changed)

    def prune(self, wanted: Container[str]) -> None:
        """Remove our files that are no longer wanted, and the folders that this leaves empty."""
        gone = []
        for name in [name for name in self._ledger.made if name and name not in wanted]:
            found = self._found(name)
            if found and self._ledger.proves(name, found):
                (self.root / name).unlink()
                for folder in PurePosixPath(name).parents[:-1]:
                    with suppress(OSError):
                        (self.root / folder).rmdir()
            elif found is not None:
                self.kept[name] = False
                continue
            gone.append(name)
        self._ledger.record({name: [] for name in gone})

    def _inside(self, name: str) -> bool:
        """Say whether the name reaches its place without a link or a step upwards."""
        path = self.root.resolve() / name
        return path.is_relative_to(self.root.resolve()) and Path(os.path.realpath(path)) == path

    def _foreign(self, name: str) -> bool:
        blocked = any((self.root / part).is_file() for part in PurePosixPath(name).parents)
        occupied = (self.root / name).exists() or not self._inside(name)
        return blocked or (occupied and name not in self._ledger.made)

    def _found(self, name: str) -> str | None:
        """Return the digest of what is there, None for nothing, or "" for a link or a folder."""
        path = self.root / name
        if not self._inside(name) or path.is_dir():
            return ""
        return digest_of(path) if path.exists() else None


@contextmanager
def open_folder(root: Path, waiting: Callable[[], None] = lambda: None) -> Iterator[OutputFolder]:
    """Hold the folder for one build. If another build has it, call `waiting` and wait."""
    for key in _quiz_keys(root):
        raise LinclassError(
            f"{key} holds the answers to a quiz, and would be uploaded with the site.",
            "Move it out of the site's folder.",
        )
    with writing_in(root):
        check_writable(root / PRIVATE)  # on Windows, a lock that is refused looks like one in use
        (root / PRIVATE).mkdir(parents=True, exist_ok=True)
        with _locked(root / PRIVATE / "lock", waiting):
            # Release 0.1.0 rendered here, so a build that was killed may have left private rows.
            shutil.rmtree(root / PRIVATE / "scratch", ignore_errors=True)
            yield OutputFolder(root)


def _quiz_keys(root: Path) -> Iterator[Path]:
    """Yield files by their usual names, and any ZIP or XML of ours, which can only be a quiz."""
    for pattern in _QUIZ_KEYS:
        yield from root.rglob(pattern)
    for ledger in root.rglob(LEDGER):
        for path in map(ledger.parent.joinpath, Ledger(ledger.parent, LEDGER).made):
            if path.suffix.lower() in (".zip", ".xml") and path.is_file():
                yield path


@contextmanager
def _locked(path: Path, waiting: Callable[[], None]) -> Iterator[None]:
    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        waiting()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
