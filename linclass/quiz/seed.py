"""A quiz's seed. Whoever has it can make the key, so there is no default that others know."""

import re
import secrets
from pathlib import Path

_STAMP = "linclass-seed="


def stamp(seed: int) -> str:
    """Return the words by which a file of answers tells its seed. They must not be compressed."""
    return f"{_STAMP}{seed}"


def choose_seed(answers: Path) -> int:
    """Return a fresh seed or, lest the key to a quiz that was handed out be lost, the file's."""
    found = answers.is_file() and re.search(rf"{_STAMP}(\d+)".encode(), answers.read_bytes())
    return int(found[1]) if found else secrets.randbits(32)
