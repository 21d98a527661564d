"""Warnings on standard error, for the commands that make lectures."""

import logging
from collections.abc import Iterable
from typing import Any

from linclass.core.settings import Settings


def announce(uses: Iterable[tuple[Any, Settings]]) -> None:
    """Say what these lectures leave out of the user's files."""
    from linclass.learn.loading import announce_left_out

    # Importing Manim would send this and every later warning to standard output.
    logger = logging.getLogger("linclass")
    if not logger.handlers:
        logger.addHandler(logging.StreamHandler())
        logger.propagate = False
    announce_left_out(uses)
