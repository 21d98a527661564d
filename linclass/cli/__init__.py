"""Argument parsing and printing. Each command imports its work late, so that help is instant."""

import os
import signal
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from linclass.errors import LinclassError, WorkerError, is_unwritable, suggest

COMMANDS = (
    "list",
    "render",
    "storyboard",
    "script",
    "notes",
    "plot",
    "animate",
    "fit",
    "experiment",
    "quiz",
    "build",
)

EXAMPLES = """\b
Examples:
  linclass list
  linclass render perceptron
  linclass render max-margin --data birds.csv --label species --preview
  linclass build -o site

\b
Shell completion (for zsh or fish, put its name in place of bash):
  eval "$(_LINCLASS_COMPLETE=bash_source linclass)"
"""


class Commands(click.Group):
    """Finds each command as `command` in the module of its name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]  # `list` is the command's module, once that is imported

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"linclass.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            ctx.fail(f"There is no command '{args[0]}'. {suggest(args[0], COMMANDS)}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            print(end="", flush=True)  # a full disk must be heard of while it can be reported
            return result
        except KeyboardInterrupt:
            _leave("Interrupted.", 128 + signal.SIGINT)


@click.group(
    cls=Commands, epilog=EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="linclass")
def linclass() -> None:
    """Narrated lecture videos on the perceptron and support vector machines."""


def main() -> None:
    """Run a command. Exit 2 on an error, and 128 plus the signal's number if it is stopped."""
    signal.signal(signal.SIGTERM, lambda number, frame: _leave("Terminated.", 128 + number))
    try:
        linclass(prog_name="linclass")
    except LinclassError as error:
        _leave(str(error), 2)
    except WorkerError as error:
        sys.exit(f"{error}linclass: The work stopped on the fault above.")
    except OSError as error:
        if not (is_unwritable(error) or isinstance(error, PermissionError)):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try again as it exits
        _leave(_disk_fault(error), 2)


def _disk_fault(error: OSError) -> str:
    from tempfile import gettempdir

    if error.filename:
        return f"Cannot use {error.filename}: {error.strerror}. Put that right, and try again."
    return (
        f"Could not write: {error.strerror}. Make room where the output goes, "
        f"and in the temporary folder, {gettempdir()}."
    )


def _leave(message: str, status: int) -> NoReturn:
    click.echo(f"linclass: {message}", err=True)
    sys.exit(status)
