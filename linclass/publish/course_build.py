"""From a course to a folder that can be uploaded as it is."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path

from linclass.core.cache import open_store
from linclass.core.theme import load_theme
from linclass.errors import LinclassError
from linclass.learn import from_json
from linclass.publish.companions import transcript
from linclass.publish.course import Course, CourseEntry
from linclass.publish.course_check import check_course
from linclass.publish.course_folder import PRIVATE, OutputFolder, open_folder
from linclass.publish.course_notes import BOUND, bound_notes, lecture_notes
from linclass.publish.ledger import Content
from linclass.publish.site import explorers, exports
from linclass.publish.site.explorer_link import explorer_link
from linclass.publish.site.pages import COURSE_PAGES, LecturePage, assets, course_pages
from linclass.publish.video import render_lecture

ALWAYS = ("mp4", "png", "vtt", "srt", "txt")
OPTIONAL = {"gif": "gif", "slides": "pptx", "data": "csv", "record": "json", "notes": "notes.pdf"}

CourseProgress = Callable[[str, str, float], None]
"""Hears a lecture's name (or "" for the course), what is being done, and its finished share."""


@dataclass
class Build:
    """What a build did. `failed` gives the cause for each part that could not be made."""

    index: Path
    rendered: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)
    edited: list[str] = field(default_factory=list)  # changed by the user, and left alone
    outdated: list[str] = field(default_factory=list)  # the same, but there is a newer version


def build_course(
    course: Course, out: str | Path, progress: CourseProgress = lambda *_: None
) -> Build:
    """Check the whole course, then render what has changed and write the site into `out`."""
    check_course(course, partial(progress, ""))
    waiting = partial(progress, "", f"Waiting for another build in {out}", 0)
    with open_folder(Path(out), waiting) as folder:
        return _Builder(course, folder, progress).run()


class _Builder:
    """The site is whole after each lecture, so an interruption costs only the one in hand."""

    def __init__(self, course: Course, folder: OutputFolder, progress: CourseProgress) -> None:
        self.course, self.folder, self.progress = course, folder, progress
        self.result = Build(folder.root / "index.html")
        self.suffixes = {
            entry.name: (*ALWAYS, *(OPTIONAL[kind] for kind in course.downloads_of(entry)))
            for entry in course.entries
        }
        self.explorers = explorers.EXPLORERS if course.explorers else ()
        self.notes: dict[str, Path] = {}
        earlier = (self._earlier_page(entry.name) for entry in course.entries)
        self.pages = {page.name: page for page in earlier if page}

    def run(self) -> Build:
        planned = self._planned()
        self.folder.claim(planned)
        self.folder.put(assets())
        if self.explorers:
            self.folder.put(explorers.explorer_files(self.course))
        self.notes = self._write_notes()
        for entry in self.course.entries:
            with open_store() as store:  # not in the site, where withheld rows could be served
                self._publish(entry, store.scratch())
        self.folder.put(self._html())
        self.folder.prune(planned)
        for name, outdated in sorted(self.folder.kept.items()):
            (self.result.outdated if outdated else self.result.edited).append(name)
        return self.result

    def _planned(self) -> set[str]:
        names = {*COURSE_PAGES, *assets(), *(explorers.FILES if self.explorers else ())}
        for name in (entry.name for entry in self.course.entries):
            names |= {f"{name}/index.html", f"{name}/embed.html", _page_file(name)}
            names |= {f"{name}/{name}.{suffix}" for suffix in self.suffixes[name]}
            names |= {BOUND} if "notes.pdf" in self.suffixes[name] else set()
        return names

    def _write_notes(self) -> dict[str, Path]:
        """Write the bound notes, and return each lecture's by its name."""
        notes, entries = {}, self.course.entries
        for at, entry in enumerate(entries):
            if "notes.pdf" in self.suffixes[entry.name]:
                self.progress("", "Writing the notes", at / len(entries))
                try:
                    notes[entry.name] = lecture_notes(self.course, entry)
                except Exception as error:  # which must not cost the lecture its video
                    self.result.failed[f"{entry.name}'s notes"] = _cause(error)
        if written := [entry for entry in entries if entry.name in notes]:
            self.folder.put({BOUND: bound_notes(self.course, written)})
        return notes

    def _publish(self, entry: CourseEntry, scratch: Path) -> None:
        name = entry.name
        try:
            page, media, reused = self._render(entry, scratch)
        except Exception as error:  # even a fault of ours must not cost the other lectures
            self.result.failed[name] = _cause(error)
            self.progress(name, "failed", 1)
        else:
            self.pages[name] = page
            files: dict[str, Content] = {f"{name}/{name}.{key}": media[key] for key in media}
            files[_page_file(name)] = json.dumps(asdict(page))
            self.folder.put({**files, **self._html(only=name)})
            (self.result.unchanged if reused else self.result.rendered).append(name)
            self.progress(name, "unchanged" if reused else "rendered", 1)

    def _render(
        self, entry: CourseEntry, scratch: Path
    ) -> tuple[LecturePage, dict[str, Path], bool]:
        """Return the lecture's page, its files by suffix, and whether all were reused."""
        suffixes = self.suffixes[entry.name]
        videos = {
            format: render_lecture(
                entry.lecture,
                replace(entry.settings, format=format),
                scratch / format,
                name=entry.name,
                progress=lambda doing, share: self.progress(entry.name, doing, min(share, 0.99)),
            )
            for format in ("mp4", "gif", "pptx")
            if format in suffixes
        }
        manifest = videos["mp4"].manifest
        media = videos["mp4"].files | {format: video.path for format, video in videos.items()}
        title = entry.title or manifest["title"]
        media["txt"] = scratch / "transcript.txt"
        media["txt"].write_bytes(transcript(manifest, title).encode(errors="replace"))
        media["json"] = scratch / "record.json"
        media["json"].write_bytes(exports.record_json(manifest, entry).encode(errors="replace"))
        if entry.name in self.notes:
            media["notes.pdf"] = self.notes[entry.name]
        if manifest["data"]:
            media["csv"] = scratch / "data.csv"
            media["csv"].write_bytes(exports.data_csv(from_json(manifest["data"])).encode())
        media = {suffix: path for suffix, path in media.items() if suffix in suffixes}
        colors = load_theme(entry.settings.theme).colors
        page = LecturePage.of(
            entry.name,
            manifest,
            media,
            title=title,
            summary=entry.summary or manifest["summary"],
            explorer=explorer_link(entry, manifest),
            burned=entry.settings.burn_captions,
            backdrop=colors["background"],
            lettering=colors["ink"],
        )
        return page, media, all(video.reused for video in videos.values())

    def _html(self, only: str | None = None) -> dict[str, str]:
        names = (entry.name for entry in self.course.entries)
        ready = [self.pages[name] for name in names if name in self.pages]
        return course_pages(self.course, ready, self.explorers, only)

    def _earlier_page(self, name: str) -> LecturePage | None:
        """Return the page from the last build, which stands until the lecture is made again."""
        try:
            page = LecturePage(**json.loads((self.folder.root / _page_file(name)).read_bytes()))
        except (OSError, ValueError, TypeError):
            return None
        sizes = {key: size for key, size in page.sizes.items() if key in self.suffixes[name]}
        return replace(page, sizes=sizes)


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, LinclassError) else f"{type(error).__name__}: {error}"


def _page_file(name: str) -> str:
    return f"{PRIVATE}/pages/{name}.json"
