"""A film's frames to GIF, MP4 and WebM."""

from pathlib import Path
from threading import Event

from linclass.figures.film import Film
from linclass.publish.gif import write_gif
from linclass.publish.reel import Reel
from linclass.publish.webm import transcode
from linclass.render.encoder import H264Sink, Segment, add_video_stream, join
from linclass.render.mux import open_movie
from linclass.render.sink import Rect

_BYTES = 0.27  # that a GIF may take for each pixel and second: under 1 MB for the usual loop
_LEAST_BUDGET = 970_000
_FOREVER = b"NETSCAPE2.0\x03\x01\0\0\0"


def encode_gif(film: Film, path: Path, alt: str) -> None:
    """Write a GIF whose comment is the alt text."""
    reel = Reel(film.width, film.height, film.fps, cut_holds=False, measured=False)
    for pixels, count in film.shots():
        reel.write(pixels, (), count)
    budget = _BYTES * film.width * film.height * reel.frames / film.fps
    write_gif(reel, path, max(budget, _LEAST_BUDGET), film.colors)
    text = alt.encode()
    blocks = (text[at : at + 255] for at in range(0, len(text), 255))
    comment = b"\x21\xfe" + b"".join(bytes([len(each)]) + each for each in blocks) + b"\0"
    # Readers look for the comment before the first frame, and for the loop block before that.
    path.write_bytes(path.read_bytes().replace(_FOREVER, _FOREVER + comment, 1))


def encode_video(film: Film, path: Path, alt: str) -> None:
    """Write a silent MP4 or WebM, by the path's suffix, whose title is the alt text."""
    kind, sink = path.suffix[1:], H264Sink(film.width, film.height, film.fps, threads=2)
    sink.begin(path.with_name("h264.mp4"))
    try:
        for pixels, count in film.shots():
            sink.write(pixels, [Rect.around(pixels)], count)
        segment = sink.end()
    finally:
        sink.abort()
    if kind == "webm":
        transcode(segment.path, converted := path.with_name("vp9.mp4"), film.fps, Event())
        segment = Segment(converted, segment.frames)
    with open_movie(path, kind, alt) as movie:
        join(movie, add_video_stream(movie, [segment]), [segment], film.fps, [])
