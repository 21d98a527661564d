"""Which files a render wrote, and so may replace.

The digest of each is noted twice. The note in the output folder outlasts the cache, and the note
in the cache knows a file that was copied to another folder.
"""

import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from linclass.core.digest import file_digest
from linclass.core.folders import cache_folder
from linclass.publish.manifest import DECK_MAKER, manifest_name, read_manifest

LEDGER = ".linclass-made"


def note(folder: Path, files: Iterable[Path]) -> None:
    """Note files that are about to enter the folder. Earlier versions stay noted."""
    digests = set(map(file_digest, files))
    _append(folder / LEDGER, digests)
    with suppress(OSError):
        _append(_cached_ledger(), digests)


def is_ours(path: Path) -> bool:
    """Tell whether a file can be replaced without the loss of anyone's work."""
    if path.name.endswith(".storyboard.html") or not path.stat().st_size:
        return True
    manifest = path.with_name(manifest_name(path.stem, path.suffix[1:]))
    # The ledgers are read last, since another render notes its files before it moves them in.
    own_digest, manifest_digest = file_digest(path), file_digest(manifest)
    known = _read(path.with_name(LEDGER))
    with suppress(OSError):
        known |= _read(_cached_ledger())
    return own_digest in known or (manifest_digest not in known and _is_listed(path, manifest))


def _is_listed(path: Path, source: Path) -> bool:
    """Judge a render that came here without its ledger, as from another computer."""
    if path.suffix == ".pptx":
        return _is_untouched_deck(path)
    manifest = read_manifest(source)
    return manifest is not None and path.name in manifest.get("files", {}).values()


def _is_untouched_deck(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as deck:
            return f"lastModifiedBy>{DECK_MAKER}<".encode() in deck.read("docProps/core.xml")
    except (OSError, KeyError, zipfile.BadZipFile):
        return False


def _cached_ledger() -> Path:
    return cache_folder("published") / "digests"


def _read(ledger: Path) -> set[str]:
    try:
        return set(ledger.read_text(encoding="ascii", errors="replace").split())
    except FileNotFoundError:
        return set()


def _append(ledger: Path, digests: set[str]) -> None:
    """Start on a new line, in case the last entry was cut short."""
    if new := digests - _read(ledger):
        with ledger.open("a", encoding="ascii") as file:
            file.write("\n" + " ".join(sorted(new)))
