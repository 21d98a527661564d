"""What workers tell their parent, and the cache remembers: plain data that JSON can hold."""

from typing import Any, TypedDict


class ChapterPlan(TypedDict):
    name: str
    title: str
    lines: int  # how many its source holds, as a measure of its length
    look: str  # with a shot's fingerprint, the key of that shot
    key: str


class Plan(TypedDict):
    """A lecture that has passed its checks. `depends` is as in `Store.put`."""

    title: str
    summary: str
    language: str
    settings: dict[str, Any]
    data: dict[str, Any] | None
    records: dict[str, Any]
    poster: str
    notices: list[str]
    chapters: list[ChapterPlan]
    depends: dict[str, str]


class RenderedLine(TypedDict):
    """A line on its chapter's clock. A caption is a start and an end, from the line's, and text."""

    key: str
    start_frame: int
    end_frame: int
    text: str
    spoken: str
    captions: list[tuple[float, float, str]]
    terms: list[tuple[str, int]]  # each with the frames from the line's start to its appearance
    answers: str  # the key of the question, if this line is its answer


class RenderedChapter(TypedDict):
    """A performed chapter. It keeps its own sound, which therefore always fits its timing."""

    name: str
    frames: int
    lines: list[RenderedLine]
    shots: list[str]  # their keys
    sound: str | None  # a kept file of 16-bit samples
    still: str  # a kept PNG file
    depends: dict[str, str]


class StoredStill(TypedDict):
    """A line of a storyboard, on its chapter's clock."""

    key: str
    start_frame: int
    text: str
    picture: str  # a kept JPEG file
    labels: dict[str, str]
    faults: list[str]


class ChapterStills(TypedDict):
    """A chapter of a storyboard. Its own `faults` are those that came after its last line."""

    frames: int
    stills: list[StoredStill]
    faults: list[str]
    depends: dict[str, str]
