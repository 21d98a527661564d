"""The files that linclass made in a folder, and the one way in which they are replaced."""

import hashlib
import json
import shutil
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from linclass.core.digest import read_digest
from linclass.errors import LinclassError

Content = str | Path
"""The text of a file, or a file to copy."""

_ANY_NAME = ""  # release 0.1.0 noted the files of a render as bare digests


def digest_of(content: Content) -> str:
    if isinstance(content, str):
        return hashlib.sha256(content.encode()).hexdigest()[:32]
    return read_digest(content)


class Ledger:
    """The digest of each file that was written under `root`, by its path with forward slashes.

    A file is ours only while it has that digest. Hold a lock on the folder while using a ledger.
    """

    def __init__(self, root: Path, name: str) -> None:
        self.root, self.path = root, root / name
        self.made = _read(self.path)

    def proves(self, name: str, digest: str) -> bool:
        return any(digest in self.made.get(each, ()) for each in (name, _ANY_NAME))

    def write(self, files: Mapping[str, Content]) -> None:
        """Put all of these files in place or, if one cannot be, none."""
        new = {name: [digest_of(content)] for name, content in files.items()}
        parts = {self.root / name: _hidden(self.root / name, "part") for name in files}
        try:
            for part, content in zip(parts.values(), files.values(), strict=True):
                _stage(content, part)
            # Both versions count as ours until the swap is over, in case the process is killed.
            self.record({name: sorted({*self.made.get(name, ()), *new[name]}) for name in files})
            with _uninterrupted():
                _swap(parts)
            self.record(new)
        finally:
            for target, part in parts.items():
                for leftover in (part, _hidden(target, "old")):
                    with suppress(OSError):
                        leftover.unlink()

    def record(self, digests: Mapping[str, list[str]]) -> None:
        """Set the digests of these names. A name with none is forgotten."""
        made = {name: known for name, known in {**self.made, **digests}.items() if known}
        if made != self.made:
            draft = self.path.with_name(f"{self.path.name}.part")
            _stage(json.dumps(made, indent=1, sort_keys=True), draft)
            draft.replace(self.path)
            self.made = made


def _read(path: Path) -> dict[str, list[str]]:
    """Read a ledger. One that is missing or damaged proves nothing."""
    try:
        text = path.read_text(encoding="ascii", errors="replace")
        if not text.startswith("{"):
            return {_ANY_NAME: text.split()}
        return {name: [each[:32] for each in known] for name, known in json.loads(text).items()}
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _hidden(target: Path, suffix: str) -> Path:
    return target.with_name(f".{target.name}.{suffix}")


def _stage(content: Content, part: Path) -> None:
    part.parent.mkdir(parents=True, exist_ok=True)
    part.unlink(missing_ok=True)
    if isinstance(content, str):
        part.write_bytes(content.encode())
    else:
        shutil.copyfile(content, part)


def _swap(parts: Mapping[Path, Path]) -> None:
    """Rename each part to its target. If one fails, as an open file does on Windows, undo all.

    The largest goes last, since the last needs no spare copy.
    """
    order = sorted(parts, key=lambda target: parts[target].stat().st_size)
    spares = {target: _hidden(target, "old") for target in order[:-1] if target.exists()}
    for target, spare in spares.items():
        shutil.copy2(target, spare, follow_symlinks=False)
    for done, target in enumerate(order):
        try:
            parts[target].replace(target)
        except OSError as error:
            for earlier in order[:done]:
                if earlier in spares:
                    spares[earlier].replace(earlier)
                else:
                    earlier.unlink()
            if not isinstance(error, PermissionError):
                raise
            raise LinclassError(
                f"Could not replace {target}: {error.strerror}. The earlier files are unchanged.",
                "Close any program that has it open, and run the same command again.",
            ) from error


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C and a request to terminate until the block has ended."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    heard: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, frame: heard.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if heard:
            signal.raise_signal(heard[0])
