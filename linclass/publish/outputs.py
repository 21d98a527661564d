"""The output folder: files arrive there whole and together, and never in place of an input."""

import filecmp
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from filelock import FileLock

from linclass.core.folders import cache_folder
from linclass.errors import LinclassError, is_full
from linclass.publish.ownership import is_ours, note


def check_targets(targets: Sequence[Path], inputs: Iterable[Path]) -> None:
    """Refuse, before any work, to write files that could not or should not be written."""
    folder = targets[0].parent
    with _writing_in(folder):
        existing = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        if not existing.is_dir():
            raise LinclassError(f"{existing} is a file, not a folder. Choose another with -o.")
        TemporaryFile(dir=existing).close()
        present = [target for target in targets if target.exists()]
        own = [target.name for target in present if target.is_file() and not is_ours(target)]
    sources = [path for path in inputs if path.exists()]
    for target in present:
        if any(target.samefile(path) for path in sources):
            cause = "is one of this lecture's inputs"
        elif target.is_dir():
            cause = "is a folder"
        else:
            continue
        raise LinclassError(
            f"{target} {cause}, and the render would replace it. "
            "Move it, or choose another folder with -o."
        )
    if own:
        raise LinclassError(
            f"The render would replace what looks like your own work in {folder.absolute()}: "
            f"{', '.join(own)}. Move or delete that, or choose another folder with -o."
        )


def install(sources: Mapping[Path, Path]) -> None:
    """Copy each target's source to it, in one folder, leaving equal files untouched.

    All are copied under hidden names before the first is renamed, so a full disk or an interrupt
    leaves the earlier set as it was.
    """
    folder = next(iter(sources)).parent
    parts = {target: folder / f".{target.name}.part" for target in sources}
    with FileLock(cache_folder("running") / "installing"), _writing_in(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            changed = [target for target, source in sources.items() if not _same(source, target)]
            for target in changed:
                parts[target].unlink(missing_ok=True)
                shutil.copyfile(sources[target], parts[target])
            note(folder, sources.values())
            with _uninterrupted():
                for target in changed:
                    parts[target].replace(target)
        finally:
            for part in parts.values():
                with suppress(OSError):
                    part.unlink()


def _same(source: Path, target: Path) -> bool:
    return target.is_file() and filecmp.cmp(source, target, shallow=False)


@contextmanager
def _writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = "Make room there, or choose" if is_full(error) else "Choose"
        raise LinclassError(
            f"Could not write in {folder}: {error.strerror or error}. "
            f"{remedy} another folder with -o."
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
