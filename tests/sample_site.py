"""A made-up course site, with a video of full length and size that costs one encoded frame."""

import io
from fractions import Fraction

import av
import numpy as np
from PIL import Image

from linclass.core.settings import Settings
from linclass.publish.course import Course, CourseEntry
from linclass.publish.site.pages import LecturePage, assets, course_pages

SECONDS, FPS = 300, 30
MARKUP = "</script><img src=x onerror=alert(1)>"
SAID = {  # by the second at which each begins
    20: "How far a point goes past its edge is its slack.",
    40: "Is a point with a slack of one half misclassified?",
    50: f"No. {MARKUP}",
    110: "These are the KKT conditions, for each α.",
    210: "A smaller C means more regularization, said Émile.",
}
CAPTION = "The widest of captions has two whole lines\nand each of them has forty-two characters."


def span(start, end):
    return {"start": start, "end": end, "start_frame": start * FPS, "end_frame": end * FPS}


def line(start):
    text = SAID.get(start, f"We come to second {start}, and carry on with the lecture.")
    return span(start, start + 9) | {
        "key": f"line{start}",
        "chapter": f"chapter{start // 100}",
        "text": text,
        "spoken": text.replace("α", "alpha"),
        "captions": [{"start": start, "end": start + 9, "text": CAPTION}],
    }


def page(name, terms, **more):
    manifest = {
        "title": name.title(),
        "summary": "A summary.",
        "width": 1920,
        "height": 1080,
        "fps": FPS,
        "seconds": SECONDS,
        "data": None,
        "chapters": [
            span(100 * n, 100 * n + 100) | {"name": f"chapter{n}", "title": f"Chapter {n}"}
            for n in range(3)
        ],
        "lines": [line(start) for start in range(0, SECONDS, 10)],
    }
    if terms:  # a manifest of the release has neither terms nor questions
        manifest["terms"] = [
            {"term": term, "time": at + 3, "line": f"line{at}", "text": SAID[at]}
            for term, at in terms.items()
        ]
    return LecturePage.of(name, manifest | more, {}, burned=False)


def write_video(path, width, height):
    """Repeat a noisy frame. At full size, the file is more than a browser will read ahead."""
    picture = np.zeros((height, width, 3), np.uint8)
    picture[: height // 16] = np.random.default_rng(0).integers(0, 256, (height // 16, width, 1))
    once = io.BytesIO()
    with av.open(once, "w", "mp4") as out:
        stream = out.add_stream("libx264", 1, {"preset": "ultrafast"}, width=width, height=height)
        out.mux([*stream.encode(av.VideoFrame.from_ndarray(picture)), *stream.encode()])
    once.seek(0)
    with av.open(once, "r") as source, av.open(path, "w", options={"movflags": "faststart"}) as out:
        stream = out.add_stream_from_template(source.streams.video[0])
        frame = bytes(next(source.demux()))
        for second in range(SECONDS):
            packet = av.Packet(frame)
            packet.stream, packet.time_base, packet.is_keyframe = stream, Fraction(1), True
            packet.pts, packet.dts, packet.duration = second, second, 1
            out.mux(packet)


def write_sample_site(site):
    """Write three lectures. The first has a light video, the second a heavy one, the last none."""
    question = {"key": "line40", "text": SAID[40], "answer": SAID[50], "time": 40, "answered": 50}
    pages = [
        page("first", {"slack": 20, MARKUP: 50}, questions=[question]),
        page("second", {"Slack": 40, "KKT": 110}),
        page("released", {}),
    ]
    entries = [
        CourseEntry("svr", each.name, Settings(), part=part)
        for each, part in zip(pages, ["Basics", "Basics", MARKUP], strict=True)
    ]
    course = Course(tuple(entries), author="McDermott lab")
    for name, text in (assets() | course_pages(course, pages, ())).items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(text, encoding="utf-8")
    for each in pages:
        Image.new("RGB", (16, 9)).save(site / each.name / f"{each.name}.png")
    write_video(site / "first/first.mp4", 128, 72)
    write_video(site / "second/second.mp4", 1920, 1080)
