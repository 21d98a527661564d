"""Loops: their pace, the truth of each moment, and their files."""

import io

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from linclass import LinclassError, animate, fit
from linclass.figures.pacing import Beat, pace
from linclass.learn import fit_smo, generate

QUICK = {"seconds": 2, "fps": 10, "size": "320x200"}


def decoded(loop):
    content = loop.to_bytes("gif")
    assert len(content) < 1_000_000
    gif = Image.open(io.BytesIO(content))
    assert gif.info["loop"] == 0 and gif.info["comment"].decode() == loop.alt
    frames = [
        (np.asarray(f.convert("RGB"), int), f.info["duration"]) for f in ImageSequence.Iterator(gif)
    ]
    return zip(*frames, strict=True)


def story_of(loop):
    return loop.acts[0].story


def readings(moment):
    return {each.name: each.text for each in moment.readings}


@pytest.mark.parametrize("frames", [1, 2, 3, 4, 7, 20, 138, 500])
def test_the_pace_fills_the_frames_and_skips_no_step_that_has_room(frames):
    for steps in (*range(1, 160), 499, 500, 501, 30_000):
        beats = pace(steps, frames)
        shown = list(dict.fromkeys(each.done for each in beats))
        assert len(beats) == frames and beats == sorted(beats) and beats[0] == Beat(0)
        assert shown == list(range(steps)) if steps <= frames else shown[-1] < steps
        assert shown[-1] == steps - 1 or frames < 7


@pytest.mark.parametrize("model", ["perceptron", "kernel-perceptron"])
def test_each_update_spotlights_a_mistake_and_counts_the_others(model):
    run = fit(model, "moons", n=20, max_epochs=4)
    story = story_of(animate(run))
    for t, row in enumerate(run.indices):
        moment = story.at(Beat(t))
        assert moment.state.spots == (row,) and moment.state.wrong[row]
        assert np.array_equal(np.flatnonzero(moment.state.wrong), run.wrong(t))
        assert readings(moment)["updates"] == str(t)
        half = story.at(Beat(t, 0.5)).state.scores
        assert half == pytest.approx((run.decide(run.X, t) + run.decide(run.X, t + 1)) / 2)
    assert readings(story.end)["mistakes"] == str(run.mistakes[-1]) and not story.end.state.spots


def test_a_hard_margin_touches_no_point_until_it_rests():
    svm = fit("svm", n=20, C="inf")
    story = story_of(animate(svm))
    assert readings(story.at(0.7))["points reached"] == "0"
    assert readings(story.end)["points reached"] == str(len(svm.support))
    assert float(readings(story.end)["width"]) == pytest.approx(svm.width, rel=5e-3)


@pytest.mark.parametrize(
    ("model", "name", "ends"),
    [("svm", "C", "0.1:10"), ("svm", "gamma", "8:1/2"), ("svr", "epsilon", "0:0.5")],
)
def test_a_sweep_shows_real_solutions(model, name, ends):
    story = story_of(animate(model, n=20, kernel="rbf", sweep=f"{name}={ends}"))
    for value in story.cues(4):
        fresh = fit(model, n=20, kernel="rbf", **{name: value})
        assert story.at(value).state.scores == pytest.approx(fresh.decision, abs=1e-5)


def test_smo_plays_its_record_to_the_solution():
    data = generate("gaussian", 16)
    run = fit_smo(data.X, data.y)
    for loop in (animate(run), animate("svm", data, smo=True)):
        assert story_of(loop).at(Beat(2)).state.spots == tuple(run.pairs[2])
        assert story_of(loop).end.state.scores == pytest.approx(run.svm.decision, abs=1e-4)
        assert f"after {run.steps} steps" in loop.alt


def test_many_classes_end_on_the_joint_answer_at_the_end_of_a_sweep():
    loop = animate("svm", "iris", features="1,2", sweep="C=0.001:10")
    last = fit("svm", "iris", features="1,2", C=10)
    assert len(loop.acts) == 4
    assert np.array_equal(loop.acts[-1].story.end.state.wrong, last.wrong)


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        ("perceptron", {"n": 4, "show": "weights,numbers"}),
        ("perceptron", {"data": "gaussian", "n": 200}),
        ("perceptron", {"n": 20, "d": 3}),
        ("perceptron", {"n": 20, "d": 5}),
        ("perceptron", {"n": 6, "w0": "1,0"}),
        ("kernel-perceptron", {"data": "circles", "n": 20}),
        ("svm", {"data": "moons", "n": 20, "kernel": "rbf", "smo": True}),
        ("svm", {"data": ([[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, 0, 0])}),
        ("svm", {"data": "iris", "multiclass": "ovo", "hide": "legend"}),
        ("svr", {"n": 20, "sweep": "epsilon=0.1:1"}),
    ],
)
def test_a_gif_lasts_as_asked_and_rests_on_its_result(model, settings):
    frames, delays = decoded(animate(model, **QUICK, **settings))
    assert sum(delays) == 2000 and frames[0].shape == (200, 320, 3)
    assert delays[-1] >= 400 and np.abs(frames[-1] - frames[0]).max() > 50


def test_the_usual_gif_is_small_and_dissolves_into_its_start():
    loop = animate("svm", "moons", kernel="rbf", sweep="C=0.1:1000")
    frames, delays = decoded(loop)
    assert sum(delays) == 10_000
    result = frames[delays.index(max(delays))]
    assert np.abs(frames[-1] - frames[0]).mean() < 0.7 * np.abs(result - frames[0]).mean()
    mistake = (255, 100, 119)
    assert np.abs(result - mistake).max(axis=2).min() < 25


@pytest.mark.parametrize(("format", "codec"), [("mp4", "h264"), ("webm", "vp9")])
def test_a_video_is_silent_and_has_its_alt_text(format, codec):
    loop = animate("perceptron", n=10, **QUICK | {"size": "321x201"})
    with av.open(io.BytesIO(loop.to_bytes(format))) as movie:
        (stream,) = movie.streams
        assert (stream.codec_context.name, movie.metadata["title"]) == (codec, loop.alt)
        assert movie.duration / av.time_base == pytest.approx(2, abs=0.01)
        assert {(each.width, each.height) for each in movie.decode(stream)} == {(320, 200)}


@pytest.mark.parametrize(
    ("model", "settings", "message"),
    [
        ("svm", {"sweep": "C=1"}, "as in C=0.01:100"),
        ("svm", {"sweep": "C=0:1"}, "above 0"),
        ("svm", {"sweep": "C=1:inf"}, "finite"),
        ("svm", {"sweep": "C=1:2", "C": 3}, "Leave out -C"),
        ("svm", {"sweep": "gamma=1:2"}, "no gamma"),
        ("svm", {"sweep": "epsilon=1:2"}, "Only svr"),
        ("svm", {"sweep": "C=1:2", "smo": True}, "Give one"),
        ("perceptron", {"sweep": "C=1:2"}, "is for svm and svr"),
        ("svr", {"smo": True}, "is for svm"),
        ("svm", {"C": "1,2"}, "-C must be"),
        ("svm", {"seconds": 0}, "--seconds must be"),
        ("svm", {"seconds": 1, "fps": 2}, "at least 10 frames"),
        ("svm", {"d": 4, "show": "numbers"}, "cannot be numbered"),
    ],
)
def test_a_bad_request_is_named(model, settings, message):
    with pytest.raises(LinclassError, match=message):
        animate(model, **settings).to_bytes("gif")
