"""Segments, their joining, and the colours in them, checked by decoding."""

from pathlib import Path

import av
import numpy as np
import pytest

from linclass.errors import LinclassError
from linclass.render import encoder
from linclass.render.encoder import KEYFRAME_SECONDS, H264Sink, add_video_stream, join, open_mp4
from linclass.render.sink import Rect
from linclass.render.yuv import YuvFrame

FPS = 30


def flat(colour, width=96, height=54):
    return np.full((height, width, 4), (*colour, 255), np.uint8)


def film(folder, shots, **options):
    """Encode shots, each a list of (grey level, frames), and join them."""
    sink, segments = H264Sink(96, 54, FPS, **options), []
    for number, shot in enumerate(shots):
        sink.begin(folder / f"{number}.mp4")
        for level, count in shot:
            sink.write(flat([level] * 3), [Rect(0, 0, 96, 54)], count)
        segments.append(sink.end())
    with open_mp4(folder / "all.mp4") as container:
        join(container, add_video_stream(container, segments), segments, FPS)
    return folder / "all.mp4"


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("constant", [False, True])
def test_every_frame_is_shown_at_its_time(tmp_path, seed, constant):
    rng = np.random.default_rng(seed)
    counts = [1] * 12 + [2, 15, 16, 400]
    shots = [
        [(40 * int(rng.integers(6)), int(rng.choice(counts))) for _ in range(length)]
        for length in rng.permutation([0, 1, 2, 12, 25])
    ]
    expected = [level for shot in shots for level, count in shot for _ in range(count)]
    path = film(tmp_path, shots, constant_frame_rate=constant, threads=1 + seed % 2)
    with av.open(str(path)) as video:
        stream = video.streams.video[0]
        assert stream.start_time == 0
        assert abs(stream.duration * stream.time_base - len(expected) / FPS) < 0.001
        frames = list(video.decode(stream))
    ticks = [frame.pts * frame.time_base * FPS for frame in frames]
    assert all(tick.denominator == 1 for tick in ticks) and ticks[-1] == len(expected) - 1
    spans = np.diff([*map(int, ticks), len(expected)])
    assert spans.min() == 1 and spans.max() <= (1 if constant else FPS / 2)
    levels = [frame.to_ndarray(format="rgb24").mean() for frame in frames]
    errors = abs(np.repeat(levels, spans) - expected)
    assert errors.max() < 10  # levels are 40 apart, and a frame in passing may be a coarse B-frame
    assert errors[np.repeat(spans > 1, spans)].max(initial=0) < 3
    keyframes = [tick for tick, frame in zip(ticks, frames, strict=True) if frame.key_frame]
    assert np.diff([*keyframes, ticks[-1]]).max() <= KEYFRAME_SECONDS * FPS


def test_a_frame_that_is_written_again_is_stored_twice_a_second(tmp_path):
    with av.open(str(film(tmp_path, [[(80, 1)] * 90]))) as video:
        codec = video.streams.video[0].codec_context
        assert (codec.colorspace, codec.color_primaries, codec.color_trc) == (1, 1, 1)
        assert [round(f.time * FPS) for f in video.decode()] == [0, 15, 30, 45, 60, 75, 89]


@pytest.mark.parametrize("size", [(854, 480), (101, 55), (16, 2)])
def test_converting_changes_gives_the_bt709_of_the_whole_frame(size):
    rng = np.random.default_rng(0)
    pixels, picture = flat((200, 30, 90), *size), YuvFrame(*size)
    patches = [picture.changes(pixels, [Rect.around(pixels)])]
    for step in range(12):
        (left, right), (top, bottom) = (np.sort(rng.choice(n + 1, 2, False)) for n in size)
        part = pixels[(rect := Rect(left, top, right, bottom)).slices][..., :3]
        part[:] = rng.integers(0, 256, part.shape if step % 2 else 3)
        patches.append(picture.changes(pixels, [rect]))
    assert picture.changes(pixels, [Rect.around(pixels)]) is None
    for patch in filter(None, patches):
        picture.apply(patch)
    height, width = picture.height, picture.width
    rgb = pixels[:height, :width, :3] / 255
    luma = rgb @ (0.2126, 0.7152, 0.0722)
    colour = (rgb[..., [2, 0]] - luma[..., None]) / (1.8556, 1.5748)
    colour = colour.reshape(height // 2, 2, width // 2, 2, 2).mean(axis=(1, 3))
    expected = np.vstack([16 + 219 * luma, 128 + 224 * colour.reshape(height // 2, width)])
    np.testing.assert_allclose(picture.planes, expected, atol=1.01)


def test_motion_is_stored_more_finely_at_a_lower_frame_rate(tmp_path):
    pixels, errors = flat((0, 0, 0)), []
    pixels[..., :3] = np.random.default_rng(0).integers(40, 200, (54, 96, 1))
    for fps in (15, 30, 60):
        (sink := H264Sink(96, 54, fps)).begin(tmp_path / f"{fps}.mp4")
        sink.write(flat((0, 0, 0)), [], 1)
        sink.write(pixels, [Rect.around(pixels)], 1)
        with av.open(str(sink.end().path)) as video:
            shown = list(video.decode())[1].to_ndarray(format="rgb24")
        errors.append(np.std(shown.astype(int) - pixels[..., :3]))
    assert errors[0] < 0.9 * errors[1] < 0.81 * errors[2]


def trace_of_highlights(path, **options):
    """Fade three highlights out. Return the worst blotch on a held frame, and the keyframes."""
    rng, background = np.random.default_rng(0), flat((16, 20, 28), 320, 192)
    (sink := H264Sink(320, 192, 60, **options)).begin(path)
    sink.write(background, [], 40)
    for color in [(255, 214, 90), (90, 170, 255), (255, 110, 110)]:
        left, top = rng.integers(10, 80, 2)
        for opacity in 0.1 - 0.1 * np.cos(np.linspace(0, 2 * np.pi, 60)):
            pixels = background.copy()
            part = pixels[top : top + 70, left : left + 200, :3]
            part[:] = np.round(part + opacity * (np.array(color) - part))
            sink.write(pixels, [Rect.around(pixels)], 1)
        sink.write(background, [], 40)
    with av.open(str(sink.end().path)) as video:
        frames = list(video.decode())
    held = [each for each in frames if round(each.time * 60) % 100 < 40]
    planes = np.array([each.to_ndarray() for each in held], float)
    blocks = (planes - planes[0]).reshape(len(held), -1, 4, 40, 8).mean(axis=(2, 4))
    return abs(blocks).max(), sum(each.key_frame for each in frames)


@pytest.mark.parametrize("constant", [False, True])
def test_a_faded_highlight_leaves_no_blotch_on_the_held_frame(tmp_path, constant):
    def unrefined(fps):
        return encoder.DIAGRAMS(fps)._replace(hold_quantizer=None)

    blotch, keyframes = trace_of_highlights(tmp_path / "a.mp4", constant_frame_rate=constant)
    assert blotch <= 1 and keyframes == 1
    assert trace_of_highlights(tmp_path / "b.mp4", tuning=unrefined)[0] > 1


def test_a_hold_beyond_the_look_ahead_is_clean_too(tmp_path, monkeypatch):
    monkeypatch.setattr(encoder, "_LOOK_AHEAD_BYTES", 100_000)
    blotch, keyframes = trace_of_highlights(tmp_path / "a.mp4")
    assert blotch <= 1 and keyframes == 4


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("frames", [3, 60])
def test_a_segment_after_a_dropped_one_has_its_own_picture(tmp_path, frames, threads):
    sink, whole = H264Sink(96, 54, FPS, threads=threads), [Rect(0, 0, 96, 54)]
    sink.begin(tmp_path / "dropped.mp4")
    for level in [*range(frames), 200]:
        sink.write(flat([level] * 3), whole, 1)
    sink.begin(tmp_path / "kept.mp4")
    sink.write(flat([200] * 3), whole, 2)
    with av.open(str(sink.end().path)) as video:
        assert abs(next(video.decode()).to_ndarray(format="rgb24").mean() - 200) < 3
    assert not (tmp_path / "dropped.mp4").exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("threads", [1, 3])
def test_a_full_disk_is_an_error_that_leaves_no_file(tmp_path, threads):
    (path := tmp_path / "full.mp4").symlink_to("/dev/full")
    sink = H264Sink(96, 54, FPS, threads=threads)
    sink.begin(path)
    with pytest.raises(LinclassError, match="No space left"):
        sink.write(flat((1, 2, 3)), [], 200)
        sink.end()
    sink.abort()
    assert not path.is_symlink()
