"""Command-line options, made from the declarations in `linclass.core.settings`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from linclass.core.options import with_options
from linclass.errors import LinclassError

Command = Callable[..., Any]
_FILE_SUFFIXES = (
    "png", "pdf", "svg", "gif", "mp4", "webm", "pptx", "html",
    "jpg", "jpeg", "eps", "tif", "tiff", "webp", "mov", "mkv", "avi",
)  # fmt: skip
"""Whoever ends a path in one of these means a file."""

model_argument = click.argument(
    "model", type=click.Choice(["perceptron", "kernel-perceptron", "svm", "svr"])
)


def settings_options(*groups: str) -> Callable[[Command], Command]:
    """Give a command the settings in these groups, or of these names, as keyword arguments."""
    return lambda command: with_options(command, *groups)


def out_option(default: str, suffixes: Sequence[str] = ()) -> Callable[[Command], Command]:
    """Give a command its output folder, or a file with one of these suffixes, as `out`."""
    files = f", or a file: {_listed(suffixes)}" if suffixes else ""
    return click.option(
        "-o", "--out", type=click.Path(readable=False, path_type=Path), default=default,
        callback=lambda context, parameter, path: path.expanduser(),
        metavar="DIR|FILE" if suffixes else "DIR",
        help=f"The output folder (default: {default}){files}.",
    )  # fmt: skip


def named_file(out: Path, suffixes: Sequence[str]) -> Path | None:
    """Return `out` if it names a file, or None for a folder. Refuse a file of another kind."""
    suffix = out.suffix[1:].lower()
    if suffix in suffixes:
        return out
    if suffix in _FILE_SUFFIXES and not out.is_dir():
        raise LinclassError(
            f"This command cannot write a .{suffix} file.",
            f"Give -o a folder, or a file: {_listed(suffixes)}.",
        )
    return None


def _listed(suffixes: Sequence[str]) -> str:
    return ", ".join(f".{suffix}" for suffix in suffixes)
