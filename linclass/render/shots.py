"""In a worker: render a chapter shot by shot, skipping those that are cached or taken.

Several workers may perform one chapter at once. Each draws the shots that it reaches first and
fast-forwards through the others, so cores finish together however uneven the chapters are.
"""

from typing import cast

from PIL import Image

from linclass.core.digest import digest
from linclass.lecture import Lecture
from linclass.narrate import mix
from linclass.narrate.audio import to_pcm
from linclass.narrated_scene import TimedLine
from linclass.render.encoder import H264Sink
from linclass.render.plan import ChapterPlan, RenderedChapter, RenderedLine
from linclass.render.prepared import PreparedLecture
from linclass.render.renderer import FastRenderer
from linclass.render.workers import Report


class StopChapter(BaseException):
    """Ends a performance early. A scene's own `except Exception` does not catch it."""


def renderer_of(lecture: Lecture) -> FastRenderer:
    return cast(FastRenderer, lecture.renderer)


def _snapshot(lecture: Lecture) -> Image.Image:
    renderer = renderer_of(lecture)
    renderer.update_frame(lecture)
    return Image.fromarray(renderer.get_frame())


def plain_line(line: TimedLine) -> RenderedLine:
    speech = line.speech
    return RenderedLine(
        key=line.key,
        start_frame=line.start_frame,
        end_frame=line.end_frame,
        text=speech.text,
        spoken=speech.spoken,
        captions=[(caption.start, caption.end, caption.text) for caption in speech.captions],
        terms=[(term, frame - line.start_frame) for term, frame in line.terms],
        answers=line.answers,
    )


def render_chapter(
    prepared: PreparedLecture, chapter: ChapterPlan, report: Report
) -> RenderedChapter | None:
    """Return the chapter, or None if another worker is the one to finish it.

    At each cut it reports the number of the shot, and whether this worker is drawing it.
    """
    director = _ShotRecorder(prepared, chapter, report)
    try:
        lecture = prepared.perform(chapter["name"], director)
        finishes = prepared.store.claim(f"{chapter['key']}-end")
        director.end_shot(lecture)
    except StopChapter:
        return None
    finally:
        director.sink.abort()
    return _store_chapter(prepared, chapter, lecture, director) if finishes else None


def _store_chapter(
    prepared: PreparedLecture, chapter: ChapterPlan, lecture: Lecture, director: "_ShotRecorder"
) -> RenderedChapter:
    store, fps = prepared.store, prepared.job.picture[2]
    sound = None
    placed = [(line.start_frame / fps, line.speech.audio) for line in lecture.timeline]
    if any(audio for _, audio in placed):
        path = store.scratch(".pcm")
        path.write_bytes(to_pcm(mix(placed, lecture.frame / fps, prepared.job.sample_rate)))
        sound = store.keep(path)
    path = store.scratch(".png")
    (director.still or _snapshot(lecture)).convert("RGB").save(path, compress_level=3)
    still = store.keep(path)
    rendered = RenderedChapter(
        name=chapter["name"],
        frames=lecture.frame,
        lines=[plain_line(line) for line in lecture.timeline],
        shots=director.shots,
        sound=sound,
        still=still,
        depends=prepared.depends(),
    )
    store.put(chapter["key"], rendered, filter(None, (sound, still)), rendered["depends"])
    return rendered


class _ShotRecorder:
    def __init__(self, prepared: PreparedLecture, chapter: ChapterPlan, report: Report) -> None:
        self.prepared, self.store, self.chapter, self.report = (
            prepared,
            prepared.store,
            chapter,
            report,
        )
        steady = prepared.job.settings.constant_frame_rate
        self.sink = H264Sink(*prepared.job.picture, constant_frame_rate=steady)
        self.shots: list[str] = []
        self.still: Image.Image | None = None
        self._alone = self._has_poster = False

    def begin_shot(self, lecture: Lecture, fingerprint: str | None) -> None:
        self.end_shot(lecture)
        if self.store.is_claimed(f"{self.chapter['key']}-end"):
            raise StopChapter
        if fingerprint is None:
            # The rest depends on all that came before, so it is reused only as a whole chapter.
            self._alone = self._alone or self.store.claim(f"{self.chapter['key']}-rest")
            if not self._alone:
                raise StopChapter
            fingerprint = f"{self.store.folder.name} {self.chapter['name']} {len(self.shots)}"
        key = digest(self.chapter["look"], fingerprint)
        drawing = self.store.claim(key) and self.store.get(key) is None
        self.shots.append(key)
        self.report((len(self.shots), drawing))
        if drawing:
            self._start = lecture.frame
            self.sink.begin(self.store.scratch(".mp4"))
            renderer_of(lecture).sink = self.sink

    def end_shot(self, lecture: Lecture) -> None:
        if renderer_of(lecture).sink is None:
            return
        renderer_of(lecture).sink = None
        segment = self.sink.end()
        if segment.frames != lecture.frame - self._start:
            raise RuntimeError(
                f"Shot {len(self.shots)} of '{self.chapter['name']}' has {segment.frames} frames, "
                f"but its sound has {lecture.frame - self._start}. Use only play, wait and cue."
            )
        name = self.store.keep(segment.path)
        self.store.put(self.shots[-1], (name, segment.frames), [name], self.prepared.depends())

    def end_line(self, lecture: Lecture, line: TimedLine) -> None:
        """Keep the poster line's last frame or, failing that, a middle line's."""
        if self._has_poster:
            return
        self._has_poster = line.key == lecture.poster
        if self._has_poster or len(lecture.timeline) in (1, self.chapter["lines"] // 2 + 1):
            self.still = _snapshot(lecture)
