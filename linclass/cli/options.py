"""Command-line options, made from the declarations in `linclass.core.settings`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from linclass.core.options import with_options

Command = Callable[..., Any]


def settings_options(*groups: str) -> Callable[[Command], Command]:
    """Give a command the settings in these groups, or of these names, as keyword arguments."""
    return lambda command: with_options(command, *groups)


def out_option(default: str) -> Callable[[Command], Command]:
    """Give a command its output folder, as `out`."""
    return click.option(
        "-o", "--out", type=click.Path(readable=False, path_type=Path), default=default,
        callback=lambda context, parameter, path: path.expanduser(),
        metavar="DIR", help=f"The output folder (default: {default}).",
    )  # fmt: skip
