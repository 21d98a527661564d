"""Notice the files that a user's lecture imports or opens, so that editing one is seen."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from linclass.core.digest import MISSING, PACKAGE, file_digest

_opened: set[str] = set()
_digests: dict[str, str] = {}
_ignored: list[Path] = []


def watch(inputs: Iterable[Path], cache: Path) -> None:
    """Watch for the rest of this process's life. The job's own inputs are counted elsewhere."""
    if not _ignored:
        sys.addaudithook(_on_audit_event)
        libraries = [
            sysconfig.get_path("stdlib"),
            *site.getsitepackages(),
            site.getusersitepackages(),
        ]
        _ignored.extend(
            Path(each).resolve() for each in (*libraries, str(PACKAGE), "/proc", "/sys")
        )
    _ignored.extend(path.resolve() for path in (*inputs, cache))


def _on_audit_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open":
        path, _, flags = arguments
        if not isinstance(path, int) and not flags & (os.O_WRONLY | os.O_RDWR):
            _opened.add(os.fsdecode(path))


def so_far() -> dict[str, str]:
    """Return the digest that each such file had when it was first noticed."""
    if not _ignored:
        return {}
    modules = (
        getattr(module, "__dict__", {}).get("__file__") for module in [*sys.modules.values()]
    )
    for name in {*_opened, *filter(None, modules)} - _digests.keys():
        path = Path(name).resolve()
        ignored = path.suffix == ".pyc" or any(map(path.is_relative_to, _ignored))
        _digests[name] = MISSING if ignored else file_digest(path)
    return {str(Path(name).absolute()): each for name, each in _digests.items() if each != MISSING}
