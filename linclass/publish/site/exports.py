"""Text that leaves the site for other programs: a spreadsheet, YouTube, a learning platform."""

import csv
import html
import io
import json
import re
from collections.abc import Sequence
from typing import Any

from linclass.learn.data import Dataset
from linclass.publish.course import CourseEntry, is_own
from linclass.publish.manifest import ChapterEntry, Manifest, clock

YOUTUBE_FEWEST_CHAPTERS = 3
YOUTUBE_SHORTEST_SECONDS = 10
# All that the site tells of a user's data set. A field that is not listed here stays private.
_SHARED = ("format", "record", "X", "y", "features", "label", "classes", "generated", "skipped",
           "scaling")  # fmt: skip


def record_json(manifest: Manifest, entry: CourseEntry) -> str:
    """Write a manifest without the name of any file of the user's."""
    settings = {
        name: "file" if is_own(name, getattr(entry.settings, name)) else value
        for name, value in manifest["settings"].items()
    }
    record = {**manifest, "settings": settings}
    return json.dumps(_unsourced(record) if entry.private else record, ensure_ascii=False) + "\n"


def _unsourced(value: Any) -> Any:
    if isinstance(value, list):
        return [_unsourced(each) for each in value]
    if not isinstance(value, dict):
        return value
    if value.get("record") == "dataset":
        return {name: value[name] for name in _SHARED} | {"source": "file"}
    return {name: _unsourced(each) for name, each in value.items()}


def data_csv(data: Dataset) -> str:
    """Write the points in their original units, with the byte-order mark that Excel needs."""
    # A column with no name is zeros, added to fill out a picture of the data.
    data = data.take([column for column, name in enumerate(data.features) if name])
    text = io.StringIO()
    # Quoting all text keeps a cell whole where the spreadsheet splits at semicolons instead.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_inert(name) for name in (*data.features, data.label))
    for point, y in zip(_original_rows(data), data.y.tolist(), strict=True):
        writer.writerow([*point, _inert(data.classes[max(int(y), 0)]) if data.classes else y])
    return "\ufeff" + text.getvalue()


def _original_rows(data: Dataset) -> list[list[float]]:
    """Return the points, without the rounding errors that undoing a scaling leaves."""
    if data.scaling is None:
        return data.X.tolist()
    places = [13 - int(f"{reach:e}".split("e")[1]) for reach in abs(data.original).max(axis=0)]
    return [
        [round(value, digits) + 0.0 for value, digits in zip(row, places, strict=True)]
        for row in data.original.tolist()
    ]


def _inert(text: str) -> str:
    """Keep a spreadsheet from running text as a formula. A signed number stays a number."""
    if re.fullmatch(r"[-+−]?[0-9]+(\.[0-9]+)?", text):
        return text.replace("−", "-")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def youtube_chapters(chapters: Sequence[ChapterEntry]) -> str | None:
    """Return the list for a video's description, or None if YouTube would not accept one.

    It must start at 0:00 and have three chapters or more, each at least ten seconds long, so a
    shorter one is joined to its neighbour. A description cannot hold angle brackets.
    """
    groups: list[tuple[int, list[str]]] = []
    for chapter in chapters:
        start = int(chapter["start"]) if groups else 0
        room = min(start - groups[-1][0], int(chapters[-1]["end"]) - start) if groups else None
        if room is None or room >= YOUTUBE_SHORTEST_SECONDS:
            groups.append((start, []))
        groups[-1][1].append(" ".join(chapter["title"].split()))
    if len(groups) < YOUTUBE_FEWEST_CHAPTERS:
        return None
    lines = (f"{clock(start)} {' / '.join(titles)}" for start, titles in groups)
    return "\n".join(lines).translate(str.maketrans("<>", "＜＞"))


def embed_snippet(address: str, title: str) -> str:
    """Return HTML that shows the player at `address` inside another page."""
    return (
        f'<iframe src="{html.escape(address)}" title="{html.escape(title)}" width="800" '
        'height="500" style="width: 100%; height: auto; aspect-ratio: 16 / 10; min-height: 300px; '
        'border: 0" allowfullscreen></iframe>'
    )
