"""What a narrator hands back: plain, frozen data."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


@dataclass(frozen=True)
class Caption:
    """Up to two lines of text, and when they are shown, in seconds."""

    start: float
    end: float
    text: str

    def shifted(self, seconds: float) -> "Caption":
        return Caption(self.start + seconds, self.end + seconds, self.text)


@dataclass(frozen=True)
class Speech:
    """One line of narration. `text` is as captions show it, and times count from its start."""

    key: str
    text: str
    spoken: str
    seconds: float
    cues: dict[str, float]
    captions: tuple[Caption, ...]
    audio: Path | None


class Take(NamedTuple):
    """A voice's reading of a line: its length, when each word starts and ends, and its sound."""

    seconds: float
    times: list[tuple[float, float]]
    audio: Path | None = None
