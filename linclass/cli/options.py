"""Command-line options, made from the declarations in `linclass.core.settings`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from linclass.core.settings import SPECS, Settings, Spec
from linclass.errors import LinclassError

Command = Callable[..., Any]

_ADDING = ("features", "chapter", "skip")  # each use adds to the list


def _option(name: str, spec: Spec) -> Callable[[Command], Command]:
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


def settings_options(*groups: str) -> Callable[[Command], Command]:
    """Give a command the settings in these groups, or of these names, as keyword arguments."""

    def decorate(command: Command) -> Command:
        for name, spec in reversed(SPECS.items()):
            if spec.group in groups or name in groups:
                command = _option(name, spec)(command)
        return command

    return decorate


def out_option(default: str) -> Callable[[Command], Command]:
    """Give a command its output folder, as `out`."""
    return click.option(
        "-o", "--out", type=click.Path(readable=False, path_type=Path), default=default,
        callback=lambda context, parameter, path: path.expanduser(),
        metavar="DIR", help=f"The output folder (default: {default}).",
    )  # fmt: skip


def parse_options(words: list[str]) -> Settings:
    """Return the settings that words of a command line spell, all but size and format."""
    read = settings_options("data", "model", "look", "sound", "burn_captions")(lambda **_: None)
    try:
        return Settings.of(click.command()(read).make_context("LINCLASS_OPTIONS", words).params)
    except click.ClickException as error:
        raise LinclassError(f"LINCLASS_OPTIONS: {error.format_message()}") from None
