"""The error that users see without a traceback, and the one that brings a worker's with it."""

import difflib
import errno
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class LinclassError(Exception):
    """Something the user can put right. The message is the `cause` and then the `remedy`.

    `setting` names the setting that is at fault, such as "features", if there is one.
    """

    def __init__(self, cause: str = "", remedy: str = "", setting: str | None = None) -> None:
        super().__init__(cause, remedy, setting)
        self.cause, self.remedy, self.setting = cause, remedy, setting

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}".strip()


class WorkerError(RuntimeError):
    """An unexpected exception in a worker. The message is its traceback."""


@contextmanager
def concerning(setting: str) -> Iterator[None]:
    """Blame this setting for any error of a block, or of a decorated function, that names none."""
    try:
        yield
    except LinclassError as error:
        error.setting = error.setting or setting
        raise


def refuse(problems: Iterable[str], remedy: str = "", most: int = 12) -> None:
    """Raise one error for all these problems, if there are any, with a line for each."""
    if distinct := list(dict.fromkeys(problems)):
        more = [f"… and {len(distinct) - most} more."] if len(distinct) > most else []
        raise LinclassError("\n".join([*distinct[:most], *more, remedy]).rstrip())


def warn(notices: Iterable[str]) -> None:
    """Log sentences as warnings, which Python prints on standard error by default."""
    for notice in notices:
        logging.getLogger("linclass").warning("%s", notice)


def is_full(error: BaseException | None) -> bool:
    """Tell whether an error comes of a full disk or a spent quota."""
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def is_unwritable(error: BaseException | None) -> bool:
    """Tell whether an error comes of a disk that is full or read-only."""
    return is_full(error) or (isinstance(error, OSError) and error.errno == errno.EROFS)


def suggest(word: str, choices: Iterable[str]) -> str:
    """Return a sentence that offers the choice nearest to a mistyped word, or lists the choices."""
    known = {choice.casefold(): choice for choice in choices}
    if near := difflib.get_close_matches(word.casefold(), known, n=1, cutoff=0.5):
        return f"Did you mean '{known[near[0]]}'?"
    if not known:
        return "There are none to choose from."
    shown = list(known.values())
    return f"Choose from: {', '.join(shown[:16])}{', …' if len(shown) > 16 else ''}."
