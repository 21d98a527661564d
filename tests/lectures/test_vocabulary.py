"""What a scene can write: terms, questions, optional lines, the panel, and a plot that stays."""

import av
import numpy as np
import pytest
from lecture_checks import take_stills

import linclass
from linclass import Settings, chapter
from linclass.data_lecture import DataLecture
from linclass.draw import STAGE, Parameter, Shape, Show, Street, Tween, Words, outline
from linclass.draw.style import PLOT


class Small(DataLecture):
    defaults = {**DataLecture.defaults, "data": "separable", "n": 10}

    def prepare(self):
        self.load()
        self.boxes = []

    @chapter("One", on_plot=True)
    def one(self):
        tilt = Parameter(0)
        street = Street(self.plot).following(tilt, lambda value: ((4, value), 0))
        with self.say("never", "Not this.").when(False) or self.say("show", "A [go] hyperplane."):
            self.play(Show(street), self.define("term", "hyperplane", street.line), at="go")
        self.boxes.append(self.plot.box)
        with self.ask("which", "Look at 0.5 closely. Which way does it turn?"):
            self.play(self.panel.show(Words("left or right")), self.plot.focus([0]))
        self.boxes.append(self.plot.box)
        with self.say("turn", "It turns to {side}.", side="the left"):
            self.play(tilt.to(2, 1))
        with self.say("aside", "By the way.").optional():
            self.wait(3)
        self.tilt = tilt.value
        self.keep(street)

    @chapter("Two", on_plot=True)
    def two(self):
        self.add(Street(self.plot, (4, 2)))
        with self.say("end", "The end."):
            pass


def performed(tmp_path, script=""):
    path = tmp_path / "script.toml"
    path.write_text(f"version = 2\n{script}")
    lecture, stills = take_stills(Small, Settings(script=path), size=None)
    assert not [fault for still in stills for fault in still.faults]
    return lecture, {line.key: line for line in lecture.timeline}


def test_the_plot_makes_room_only_when_the_panel_is_used(tmp_path):
    lecture, lines = performed(tmp_path)
    assert lecture.boxes == [STAGE, PLOT]
    assert list(lines) == ["one.show", "one.which", "one.turn", "two.end"]


def test_a_script_restores_adds_and_drops_lines(tmp_path):
    script = '[one]\naside = "By the way."\nturn = false\nshow-after = "Remember it."'
    lecture, lines = performed(tmp_path, script)
    assert list(lines) == ["one.show", "one.show-after", "one.which", "one.aside", "two.end"]
    assert lines["one.show-after"].speech.text == "Remember it."
    assert lecture.tilt == 2, "a dropped line still leaves its result"
    assert lines["one.aside"].start_frame - lines["one.which"].end_frame < lecture.fps
    assert not any(line.answers for line in lines.values())


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return linclass.make_video(Small, tmp_path_factory.mktemp("out"), quality="l", voice="none")


def frames_of(video):
    with av.open(video.path) as movie:
        fps = video.manifest["fps"]
        return {round(f.time * fps): f.to_ndarray(format="gray") for f in movie.decode(video=0)}


def test_the_manifest_lists_terms_and_questions(video):
    (term,), (question,) = video.manifest["terms"], video.manifest["questions"]
    show, which, turn, _ = video.manifest["lines"]
    assert term["term"] == "hyperplane" and show["start"] < term["time"] < show["end"]
    assert (question["text"], question["answer"]) == (which["text"], "It turns to the left.")
    assert (question["time"], question["answered"]) == (which["start"], turn["start"])
    assert turn["start"] - which["captions"][-1]["end"] > 3


def test_the_plot_stays_across_a_chapter_break(video):
    frames, start = frames_of(video), video.manifest["chapters"][1]["start_frame"]
    before, after = frames[max(i for i in frames if i < start)], frames[start]
    below_heading = np.abs(before.astype(int) - after)[60:]
    assert after[60:].std() > 5 and (below_heading > 40).mean() < 0.003


@pytest.mark.parametrize("card", [False, True])
def test_a_clip_opens_on_its_picture_or_on_the_title_card(video, tmp_path, card):
    settings = {"quality": "l", "voice": "none", "chapter": "two", "title_card": card or None}
    clip = linclass.make_video(Small, tmp_path, **settings)
    assert (clip.manifest["lines"][0]["start"] > 2) == card
    opening = frames_of(video)[video.manifest["chapters"][1]["start_frame"]]
    assert np.array_equal(frames_of(clip)[0], opening) != card


class Careless(Small):
    @chapter("One", on_plot=True)
    def one(self):
        hidden, loose = Words("hidden"), Shape(outline.segments((-3, 0), (-2, 0)), stroke=3)
        with self.say("tween", "Nothing to see."):
            self.play(Tween(lambda t: None, hidden))
        with self.say("parameter", "Nor here."):
            self.play(Parameter().to(1))
        with self.say("view", "Left behind."):
            self.play(Show(loose))
            self.play(self.plot.focus([0]))


def test_the_storyboard_finds_motion_that_is_lost():
    _, stills = take_stills(Careless, Settings(), size=None)
    found = [" ".join(still.faults) for still in stills]
    assert "never shown" in found[0] and "nothing on screen follows" in found[1]
    assert "not attached" in found[2]
