"""Recorded frames with their lines, and how to cut from them a loop that stands alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from linclass.publish.reel import FIRST_HOLD, Held, Reel
from linclass.render.plan import RenderedChapter, RenderedLine

BLANK, SPARSE = 0.004, 0.008
"""The ink of a few words, and of a title card."""
ENOUGH_MOTION, LONGEST_STRETCH = 1.5, 12  # seconds


@dataclass(frozen=True)
class Footage:
    """`starts` gives each chapter's first frame. The lines are timed on the reel, too."""

    reel: Reel
    starts: dict[str, int]
    lines: list[RenderedLine]

    @property
    def moves(self) -> bool:
        return self.reel.motion() >= ENOUGH_MOTION

    @property
    def builds(self) -> bool:
        """Whether much is added to the picture, which is worth a loop even if nothing moves."""
        return max(each.ink for each in self.reel.pictures) > 2 * self.reel.pictures[0].ink

    def between(self, start: int, end: int) -> Self:
        """Cut out these frames, with time to take in the first picture."""
        reel = self.reel.between(start, end)
        added = reel.lengthen(0, FIRST_HOLD)

        def moved(frame: int) -> int:
            return min(frame, end) - start + added if frame > start else 0

        lines = [line.copy() for line in self.lines]
        for line in lines:
            line["start_frame"] = moved(line["start_frame"])
            line["end_frame"] = moved(line["end_frame"])
        starts = {name: moved(frame) for name, frame in self.starts.items() if frame < end}
        return type(self)(reel, starts, [at for at in lines if at["start_frame"] < at["end_frame"]])

    def spoken(self) -> Self:
        """Cut off what follows the last line, when the chapter clears its picture away."""
        return self.between(0, self.lines[-1]["end_frame"]) if self.lines else self

    def trimmed(self) -> Self:
        """Cut off the nearly blank pictures at either end, and the fades that lead from them."""
        pictures = self.reel.pictures
        start = _frames_before(pictures, SPARSE)
        if not self.lines or start >= self.lines[0]["end_frame"]:  # then the words are the picture
            start = _frames_before(pictures, BLANK)
        tail = _frames_before(pictures[::-1], BLANK)
        return self.between(start, max(self.reel.frames - tail, start + 1))

    def liveliest(self) -> Self:
        """Return the short run of lines that has the most motion."""
        longest = LONGEST_STRETCH * self.reel.fps
        spans = [
            (first["start_frame"], last["end_frame"])
            for at, first in enumerate(self.lines)
            for last in self.lines[at:]
            if last is first or last["end_frame"] - first["start_frame"] <= longest
        ]
        takes = (self.between(*span) for span in spans)
        return max(takes, key=lambda take: (take.reel.motion(), -take.reel.frames), default=self)

    def chapters(self) -> list[RenderedChapter]:
        """Return the chapters that have any frames, each with its lines on its own clock."""
        ends, chapters = [*self.starts.values(), self.reel.frames][1:], []
        for (name, start), end in zip(self.starts.items(), ends, strict=True):
            lines = [line.copy() for line in self.lines if start <= line["start_frame"] < end]
            for line in lines:
                line["start_frame"] -= start
                line["end_frame"] -= start
            if start < end:
                chapters.append(
                    RenderedChapter(name=name, frames=end - start, lines=lines, shots=[],
                                    sound=None, still="", depends={})
                )  # fmt: skip
        return chapters


def _frames_before(pictures: Sequence[Held], ink: float) -> int:
    """Count the frames before the first picture that has this much ink, and has fully arrived."""
    enough = min(ink, max(each.ink for each in pictures) / 2)
    at = next(at for at, each in enumerate(pictures) if each.ink >= enough)
    while at and at + 1 < len(pictures) and pictures[at].count == 1:
        if pictures[at + 1].ink <= 1.002 * pictures[at].ink:
            break
        at += 1
    return sum(each.count for each in pictures[:at])
