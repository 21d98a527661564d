"""Pacing, size and colour of a GIF, and what it opens on and shows."""

import math

import numpy as np
import pytest
from PIL import Image, ImageSequence

from linclass import Settings, make_video
from linclass.publish.footage import Footage
from linclass.publish.gif import gif_picture, write_gif
from linclass.publish.reel import Reel


def decode(path):
    with Image.open(path) as image:
        frames = ImageSequence.Iterator(image)
        return [(frame.info["duration"], np.array(frame.convert("RGBA"))) for frame in frames]


def blocks(rng, colours):
    palette = np.c_[np.random.default_rng(0).integers(0, 256, (colours, 3)), np.full(colours, 255)]
    return palette[rng.integers(0, colours, (36, 64))].astype(np.uint8)


@pytest.mark.parametrize("seed", range(5))
def test_few_colours_come_back_with_long_holds_cut(tmp_path, seed):
    rng, reel = np.random.default_rng(seed), Reel(64, 36, 25)
    counts = [20, *rng.choice([1, 1, 7, 200], 12)]
    pictures = [blocks(rng, 8) for _ in counts]
    for pixels, count in zip(pictures, counts, strict=True):
        reel.write(pixels, (), 1)
        reel.write(pixels, (), int(count) - 1)
    write_gif(reel, tmp_path / "a.gif", math.inf)
    delays, decoded = zip(*decode(tmp_path / "a.gif"), strict=True)
    assert list(delays) == [min(40 * count, 1200) for count in counts]
    assert np.abs(np.array(decoded, int) - pictures).max() <= 2


def test_a_budget_costs_frames_but_not_time(tmp_path):
    rng, reel = np.random.default_rng(0), Reel(64, 36, 25)
    for _ in range(60):
        reel.write(blocks(rng, 200), (), 1)
    write_gif(reel, tmp_path / "free.gif", math.inf)
    budget = (tmp_path / "free.gif").stat().st_size / 2
    write_gif(reel, tmp_path / "small.gif", budget)
    assert (tmp_path / "small.gif").stat().st_size <= budget
    assert sum(delay for delay, _ in decode(tmp_path / "small.gif")) == 40 * reel.frames


def test_every_frame_rate_has_a_delay_that_browsers_honour():
    for fps in range(2, 121):
        delay = 100 / gif_picture(Settings(fps=fps))[2]
        assert delay.is_integer() and delay >= max(2, 100 / fps)


def square(left=20, level=255, side=24):
    pixels = np.full((90, 160, 4), (0, 0, 0, 255), np.uint8)
    pixels[2:6, 4:60, :3] = 255  # a heading
    pixels[30 : 30 + side, left : left + side, :3] = level
    return pixels


FADE_IN = [(square(level=level), 1) for level in range(0, 255, 15)]
GROW = [(square(side=side), 1) for side in range(4, 48)]
SLIDE = [(square(left), 1) for left in range(20, 130, 2)]
REST = [(square(), 25)]


def take_of(*lines):
    reel, spans = Reel(160, 90, 25), []
    for number, pictures in enumerate(lines):
        start = reel.frames
        for pixels, count in pictures:
            reel.write(pixels, (), count)
        spans.append({"key": f"a.{number}", "start_frame": start, "end_frame": reel.frames})
    return Footage(reel, {"a": 0}, spans)


def test_a_loop_neither_opens_nor_rests_on_a_blank_or_a_fade():
    take = take_of([(square(level=0), 25)], FADE_IN + REST, SLIDE[:9] + REST + FADE_IN[::-1])
    take = take.trimmed()
    for picture in (take.reel.pictures[0], take.reel.pictures[-1]):
        assert (take.reel.pixels(picture) == square()).all()
    (chapter,) = take.chapters()
    first, second = chapter["lines"]
    assert (first["key"], first["start_frame"], first["end_frame"]) == ("a.1", 0, 25)
    assert second["end_frame"] == chapter["frames"] == sum(p.count for p in take.reel.pictures)


def test_a_take_with_nothing_in_it_is_still_a_loop():
    assert take_of([(square(level=0), 25)]).trimmed().reel.frames == 25


def test_fading_and_appearing_are_not_motion():
    assert take_of(REST + SLIDE).moves
    assert not take_of(FADE_IN + REST + FADE_IN[::-1] + FADE_IN + REST + FADE_IN[::-1]).moves
    assert not take_of(GROW).moves
    assert take_of(GROW).builds and not take_of(REST + SLIDE).builds


def test_the_liveliest_stretch_is_the_lines_that_move():
    take = take_of(FADE_IN + REST, SLIDE, [(SLIDE[-1][0], 25)]).liveliest()
    assert [line["key"] for line in take.lines] == ["a.1"]


def test_a_key_moment_that_stands_still_gives_way(tmp_path):
    from manim import RIGHT, Square

    from linclass import Lecture, chapter

    class Still(Lecture):
        key_moment = ("one.unsaid", "one.look")

        @chapter("One")
        def one(self):
            with self.say("look", "Look."):
                self.add(Square(fill_opacity=1))

        @chapter("Two")
        def two(self):
            self.add(box := Square(fill_opacity=1))
            with self.say("wait", "Wait."):
                pass
            with self.say("go", "Go."):
                self.play(box.animate.shift(4 * RIGHT), run_time=3)

    gif = make_video(Still, tmp_path, format="gif", quality="l", fps=5, jobs=1)
    assert [line["key"] for line in gif.manifest["lines"]] == ["two.go"]
    assert sum(delay for delay, _ in decode(gif.path)) == round(1000 * gif.seconds)
