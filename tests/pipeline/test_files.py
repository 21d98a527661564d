"""The files of a render, decoded: with the real voice, on two workers."""

import json
import re

import av
import numpy as np
import pyloudnorm
import pytest
from PIL import Image, ImageSequence
from pipeline.studio import EVERY_LINE, contents, frames_of, psnr, sound_of
from scipy.signal import correlate

from linclass import LinclassError, Settings, Video
from linclass.narrate import Narrator
from linclass.narrate.audio import read_clip, resample
from linclass.publish.clips import cut_clip, save_still

FPS = 15
SPOKEN = {"voice": Settings().voice, "fps": FPS, "jobs": 2, "C": "inf"}


@pytest.fixture(scope="module")
def video(studio):
    (studio.folder / "points.csv").write_text("a,b,kind\n1,2,x\n3,4,y\n5,7,y\n")
    SPOKEN["data"] = studio.folder / "points.csv"
    video = studio.render(**SPOKEN)
    assert studio.drawn() == EVERY_LINE  # each once, though two workers shared them
    return video


def lateness(path, line, offset=0):
    """Find a line's own speech in a file's sound, and return how late it is in seconds."""
    sound, rate = sound_of(path)
    speech = Narrator(SPOKEN["voice"]).speak(line["key"], line["text"], {})
    clip = resample(*read_clip(speech.audio), rate)
    return np.argmax(correlate(sound, clip, "valid")) / rate - (line["start"] - offset)


def test_the_mp4_is_ready_to_stream(video):
    data = video.path.read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    with av.open(video.path) as movie:
        picture, sound = movie.streams.video[0], movie.streams.audio[0]
        assert (picture.codec_context.name, sound.codec_context.name) == ("h264", "aac")
        assert picture.codec_context.colorspace == picture.codec_context.color_primaries == 1
        for stream in (picture, sound):
            assert stream.duration * stream.time_base == pytest.approx(video.seconds, abs=0.002)
        marks = [(c["metadata"]["title"], c["start"] * c["time_base"]) for c in movie.chapters()]
    chapters = video.manifest["chapters"]
    assert marks == [(c["title"], pytest.approx(c["start"], abs=0.002)) for c in chapters]
    assert pyloudnorm.Meter(22050).integrated_loudness(sound_of(video.path)[0]) == pytest.approx(
        -19, abs=1
    )


def test_sound_and_picture_start_together_to_the_end(video):
    lines, frames = video.manifest["lines"], frames_of(video.path, FPS)
    assert len(frames) == video.manifest["frames"]
    assert all(abs(lateness(video.path, line)) < 0.002 for line in lines)
    for line in (lines[0], lines[-1]):  # each puts a square in the middle as it starts
        before, first = (frames[line["start_frame"] + step][240, 427, 0] for step in (-1, 0))
        assert before < 60 and first > 240


def test_captions_and_transcript_follow_the_lines(video):
    lines = video.manifest["lines"]
    assert lines[0]["text"] == "Here is a square, and 3 points."
    for kind in ("vtt", "srt"):
        stamps = re.findall(r"(\d\d):(\d\d)[.,](\d+) -->", video.files[kind].read_text())
        starts = [60 * int(m) + int(s) + int(ms) / 1000 for m, s, ms in stamps]
        assert starts == pytest.approx([line["start"] for line in lines], abs=0.2)
    transcript = video.files["txt"].read_text("utf-8").splitlines()
    assert transcript[0] == "Tiny <b>& small"
    assert {line["text"] for line in lines} < set(transcript)


def test_the_poster_is_the_lossless_end_of_its_line(video):
    poster = Image.open(video.files["png"])
    assert poster.getpixel((427 + 180, 240)) == (255, 64, 0)
    end = video.manifest["lines"][1]["end_frame"]
    assert psnr(poster, frames_of(video.path, FPS)[end - 1]) > 35


def test_the_manifest_is_strict_json_and_names_no_folder(video, studio):
    text = video.files["json"].read_text("utf-8")
    assert json.loads(text, parse_constant=pytest.fail) == video.manifest
    assert studio.folder.name not in text
    settings = video.manifest["settings"]
    assert (settings["data"], settings["C"], settings["seed"]) == ("points.csv", "inf", 0)
    assert Video.load(video.path) == video
    assert sorted(contents(studio.out)) == sorted(video.manifest["files"].values())


def test_a_chapter_is_a_clip_beside_the_lecture(video, studio):
    whole = contents(studio.out)
    clip = studio.render(chapter="second", **SPOKEN)
    assert clip.path.name == "Tiny-second.mp4" and studio.drawn() == []
    assert whole.items() < contents(studio.out).items()
    (line,) = clip.manifest["lines"]
    assert line["start"] < 1 and abs(lateness(clip.path, line)) < 0.002


def test_a_cut_keeps_its_frames_and_its_sound(video, tmp_path):
    _, move, back, _ = video.manifest["lines"]
    start, end = move["start_frame"], video.manifest["chapters"][0]["end_frame"]
    cut_clip(video, start, end, tmp_path / "cut.mp4")
    frames = frames_of(video.path, FPS)
    assert np.array_equal(frames_of(tmp_path / "cut.mp4", FPS), frames[start:end])
    assert abs(lateness(tmp_path / "cut.mp4", back, move["start"])) < 0.002
    save_still(video, back["start_frame"] + 7, tmp_path / "still.png")
    assert np.array_equal(Image.open(tmp_path / "still.png"), frames[back["start_frame"] + 7])
    for bounds in ((start + 1, end), (start, end - 3)):
        with pytest.raises(LinclassError, match="no line starts there"):
            cut_clip(video, *bounds, tmp_path / "bad.mp4")


def test_webm_has_the_same_frames_and_timing(video, studio, tmp_path):
    webm = studio.render(tmp_path, format="webm", **SPOKEN)
    with av.open(webm.path) as movie:
        assert [stream.codec_context.name for stream in movie.streams] == ["vp9", "opus"]
        assert movie.streams.video[0].codec_context.colorspace == 1
        assert len(movie.chapters()) == 2
    pairs = list(zip(frames_of(webm.path, FPS), frames_of(video.path, FPS), strict=True))
    assert min(psnr(*pair) for pair in pairs[::9]) > 36
    assert abs(lateness(webm.path, webm.manifest["lines"][-1])) < 0.003


def test_slides_come_with_the_video(video, studio, tmp_path):
    from pptx import Presentation

    deck = studio.render(tmp_path, format="pptx", **SPOKEN)
    assert "That is all" in Presentation(deck.path).slides[-1].notes_slide.notes_text_frame.text
    assert deck.files["mp4"].read_bytes() == video.path.read_bytes()


def test_the_gif_is_the_key_moment_with_short_holds_and_needs_no_voice(video, studio):
    studio.drawn()
    gif = studio.render(format="gif", voice="xx_XX-nobody-low", fps=30)
    assert studio.drawn() == ["back", "move"]
    assert [line["key"] for line in gif.manifest["lines"]] == ["first.move", "first.back"]
    assert Video.load(video.path) == video
    with Image.open(gif.path) as image:
        assert image.info["loop"] == 0
        frames = [(f.info["duration"], f.convert("RGB")) for f in ImageSequence.Iterator(image)]
    delays = [delay for delay, _ in frames]
    assert min(delays) == 40 and sorted(delays)[-2] <= 1200 and len(delays) > 50
    assert sum(delays) == round(gif.seconds * 1000)
    assert frames[0][1].getpixel((427, 240)) == pytest.approx((255, 64, 0), abs=2)
    assert psnr(frames[0][1], frames[-1][1]) > psnr(frames[0][1], frames[-5][1]) + 10


def test_the_gif_of_a_chapter_opens_on_its_picture(video, studio):
    gif = studio.render(format="gif", chapter="second")
    assert gif.path.name == "Tiny-second.gif"
    with Image.open(gif.path) as image:
        assert image.convert("RGB").getpixel((427, 240)) == pytest.approx((255, 64, 0), abs=2)


def test_without_a_voice_there_are_captions_over_a_silent_track(video, studio, tmp_path):
    quiet = studio.render(tmp_path, burn_captions=True)
    assert not quiet.manifest["sound"] and not sound_of(quiet.path)[0].any()
    assert "That is all there is." in quiet.files["vtt"].read_text()
    strip = frames_of(quiet.path, 5)[quiet.manifest["lines"][-1]["start_frame"] + 2][425:]
    assert np.ptp(strip) > 150
