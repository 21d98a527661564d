"""Settings as command-line options: for the commands, and for `LINCLASS_OPTIONS`."""

import os
import re
import shlex
from typing import Any

import click

from linclass.core.settings import ALL_SPECS, Settings, Spec
from linclass.errors import LinclassError

VARIABLE = "LINCLASS_OPTIONS"
_ADDING = ("features", "chapter", "skip", "show", "hide")  # each use adds to the list


def with_options(command: Any, *groups: str) -> Any:
    """Give a click command the settings in these groups, or of these names."""
    for name, spec in reversed(ALL_SPECS.items()):
        if spec.group in groups or name in groups:
            command = _option(name, spec)(command)
    return command


def settings_from_environment() -> Settings:
    """Read `LINCLASS_OPTIONS`: stock Manim passes a scene no arguments, and sets size itself."""
    command = with_options(
        click.Command(VARIABLE), "data", "model", "look", "sound", "burn_captions"
    )
    command.add_help_option = False
    try:
        words = _split(os.environ.get(VARIABLE, ""))
        return Settings.of(command.make_context(VARIABLE, words).params)
    except click.ClickException as error:
        raise LinclassError(f"{VARIABLE}: {error.format_message()}") from None


def _split(line: str) -> list[str]:
    """Split as a shell does, but keep the backslashes of Windows paths."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt" or not re.search(r"""\\[ '"]""", line):
        words.escape = ""
    try:
        return list(words)
    except ValueError:
        raise LinclassError(
            f"{VARIABLE} opens a quote and never closes it.",
            "Put double quotes around a path that has a space or an apostrophe.",
        ) from None


def _option(name: str, spec: Spec) -> Any:
    if not spec.metavar:
        return click.option(spec.flag, name, is_flag=True, default=None, help=spec.help)
    kind = click.Choice(spec.choices) if spec.choices else click.Path(readable=False)
    adds = name in _ADDING
    return click.option(
        *spec.flag.split("/"), name, type=kind, metavar=spec.metavar, help=spec.help,
        multiple=adds, callback=_joined if adds else None,
    )  # fmt: skip


def _joined(context: click.Context, option: click.Parameter, uses: tuple[str, ...]) -> str | None:
    return ",".join(uses) if uses else None
