"""The output folder: files arrive there whole and together, and never in place of an input."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from filelock import FileLock

from linclass.core.cache import open_store
from linclass.core.digest import file_digest
from linclass.core.folders import cache_folder
from linclass.errors import LinclassError, is_full
from linclass.publish.ledger import Ledger

LEDGER = ".linclass-made"


def check_targets(targets: Sequence[Path], inputs: Iterable[Path]) -> None:
    """Refuse, before any work, to write files that could not or should not be written."""
    folder = targets[0].parent
    with writing_in(folder):
        check_writable(folder)
        present = [target for target in targets if target.exists()]
        own = _not_ours([target for target in present if target.is_file()])
    sources = [path for path in inputs if path.exists()]
    for target in present:
        if any(target.samefile(path) for path in sources):
            cause = "is one of the inputs"
        elif target.is_dir():
            cause = "is a folder"
        else:
            continue
        raise LinclassError(
            f"{target} {cause}, and the output would replace it.",
            "Move it, or choose another folder with -o.",
        )
    if own:
        raise LinclassError(
            f"The output would replace what looks like your own work in {folder.absolute()}: "
            f"{', '.join(own)}.",
            "Move or delete that, or choose another folder with -o.",
        )


def install(sources: Mapping[Path, Path]) -> None:
    """Copy each target's source to it, in one folder: all or none. Equal files are not touched."""
    folder = next(iter(sources)).parent
    with writing_in(folder), _ledger(folder) as ledger:
        digests = {target: file_digest(source) for target, source in sources.items()}
        changed = [t for t in sources if not t.is_file() or file_digest(t) != digests[t]]
        ledger.write({target.name: sources[target] for target in changed})
        ledger.record({target.name: [digest] for target, digest in digests.items()})


def write_files(contents: Mapping[Path, bytes], inputs: Iterable[Path]) -> None:
    """Write files in one folder. They are checked again, as one may have come during the work."""
    with TemporaryDirectory(prefix="linclass-") as folder:
        drafts = {target: Path(folder, str(at)) for at, target in enumerate(contents)}
        for target, draft in drafts.items():
            draft.write_bytes(contents[target])
        check_targets(list(drafts), inputs)
        install(drafts)


def check_writable(folder: Path) -> None:
    """Try to make a file where the folder is, or will be."""
    existing = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    if not existing.is_dir():
        raise LinclassError(f"{existing} is a file, not a folder.", "Choose another with -o.")
    # Not `tempfile`, which on Windows takes a refusal for a name in use, and tries for hours.
    probe = existing / f".linclass-{uuid4().hex}"
    probe.touch(exist_ok=False)
    probe.unlink()


def _not_ours(files: Sequence[Path]) -> list[str]:
    """Name the files, all in one folder, that could not be replaced without a loss of work."""
    if not files:
        return []
    with _ledger(files[0].parent) as ledger:
        digests = {file: file_digest(file) for file in files if file.stat().st_size}
        unknown = [file for file in digests if not ledger.proves(file.name, digests[file])]
    if not unknown:
        return []
    # The cache names files by their digests, so it knows one that was copied without the ledger.
    with open_store() as store:
        return [f.name for f in unknown if not (store.entries / (digests[f] + f.suffix)).exists()]


@contextmanager
def _ledger(folder: Path) -> Iterator[Ledger]:
    with FileLock(cache_folder("running") / "installing"):
        yield Ledger(folder, LEDGER)


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Explain a failure to write in an output folder."""
    try:
        yield
    except OSError as error:
        remedy = "Make room there, or choose" if is_full(error) else "Choose"
        raise LinclassError(
            f"Could not write in {folder}: {error.strerror or error}.",
            f"{remedy} another folder with -o.",
        ) from error
