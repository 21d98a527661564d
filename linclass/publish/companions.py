"""The timeline of a finished lecture, as a manifest, captions and a transcript."""

from collections.abc import Iterator
from importlib.metadata import version
from itertools import accumulate

from linclass.narrate import Caption, captions
from linclass.publish.manifest import (
    FORMAT,
    ChapterEntry,
    LineEntry,
    Manifest,
    QuestionEntry,
    TermEntry,
    TimeSpan,
    clock,
)
from linclass.render.job import Job
from linclass.render.plan import Plan, RenderedChapter, RenderedLine


def describe(job: Job, plan: Plan, films: list[RenderedChapter], files: dict[str, str]) -> Manifest:
    """Put the chapters end to end on one clock."""
    width, height, fps = job.picture
    titles = {chapter["name"]: chapter["title"] for chapter in plan["chapters"]}
    *starts, frames = accumulate((film["frames"] for film in films), initial=0)
    placed = list(zip(starts, films, strict=True))
    timed = [
        (start + line["start_frame"], line) for start, film in placed for line in film["lines"]
    ]
    return Manifest(
        format=FORMAT,
        generator=f"linclass {version('linclass')}",
        lecture=job.ref.name,
        title=plan["title"],
        summary=plan["summary"],
        width=width,
        height=height,
        fps=fps,
        frames=frames,
        seconds=round(frames / fps, 3),
        sound=any(film["sound"] for film in films),
        files=files,
        settings=plan["settings"] | job.settings.given("video"),
        chapters=[
            ChapterEntry(
                name=film["name"],
                title=titles[film["name"]],
                **_span(start, start + film["frames"], fps),
            )
            for start, film in placed
        ],
        lines=[
            _line(line, film["name"], start, fps)
            for start, film in placed
            for line in film["lines"]
        ],
        terms=list(_terms(timed, fps)),
        questions=list(_questions(timed, fps)),
        data=plan["data"],
        records=plan["records"],
    )


def _terms(timed: list[tuple[int, RenderedLine]], fps: int) -> Iterator[TermEntry]:
    for start, line in timed:
        for term, delay in line["terms"]:
            time = round((start + delay) / fps, 3)
            yield TermEntry(term=term, time=time, line=line["key"], text=line["text"])


def _questions(timed: list[tuple[int, RenderedLine]], fps: int) -> Iterator[QuestionEntry]:
    latest = {}
    for start, line in timed:
        latest[line["key"]] = start, line
        if line["answers"] in latest and line["text"]:
            asked, question = latest[line["answers"]]
            yield QuestionEntry(
                key=question["key"],
                text=question["text"],
                answer=line["text"],
                time=round(asked / fps, 3),
                answered=round(start / fps, 3),
            )


def _span(first: int, end: int, fps: int) -> TimeSpan:
    return TimeSpan(
        start=round(first / fps, 3), end=round(end / fps, 3), start_frame=first, end_frame=end
    )


def _line(line: RenderedLine, chapter: str, offset: int, fps: int) -> LineEntry:
    first = offset + line["start_frame"]
    return LineEntry(
        key=line["key"],
        chapter=chapter,
        **_span(first, offset + line["end_frame"], fps),
        text=line["text"],
        spoken=line["spoken"],
        captions=[
            {
                "start": round(first / fps + start, 3),
                "end": round(first / fps + end, 3),
                "text": text,
            }
            for start, end, text in line["captions"]
        ],
    )


def texts(manifest: Manifest) -> dict[str, str]:
    """Return the captions and the transcript, by suffix."""
    timed = [Caption(**caption) for line in manifest["lines"] for caption in line["captions"]]
    text = transcript(manifest, manifest["title"])
    return {"vtt": captions.vtt(timed), "srt": captions.srt(timed), "txt": text}


def transcript(manifest: Manifest, title: str) -> str:
    paragraphs = [title]
    for chapter in manifest["chapters"]:
        said = [line["text"] for line in manifest["lines"] if line["chapter"] == chapter["name"]]
        paragraphs += [
            f"{chapter['title']} ({clock(chapter['start'])})",
            "\n".join(filter(None, said)),
        ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"
