"""The same experiments on separable classes: optional passages, which a script can ask for.

Each takes the place of what is `staged`, and then gives it back.
"""

from typing import Any

from manim import Animation, linear

from linclass.draw import Draw, Parameter, Pulse, Show, Swap, View
from linclass.lecture import END, Lecture
from linclass.lessons.experiments.chart import Learners, Section, SweepSection, scale
from linclass.lessons.experiments.exhibits import (
    chart_of,
    learner_section,
    sample_slides,
    size_slides,
    strip_slides,
)
from linclass.lessons.experiments.facts import (
    DIMENSIONS,
    GAPS,
    REPEATS,
    RIVALS,
    SIZES,
    Facts,
    Results,
)
from linclass.lessons.experiments.findings import verdict
from linclass.lessons.experiments.views import Slides
from linclass.narrated_scene import SpokenLine


def widen_the_gap(lecture: Lecture, facts: Facts, staged: View) -> None:
    results = facts.run("separable", gap=GAPS)
    captions = [lecture.label("gap-caption", "gap = {gap:.1f}", gap=gap) for gap in GAPS]
    slides = Slides.of(results, captions)
    aside, sweep = _sweeping(lecture, results, "gap", lecture.label("gap", "gap"), slides)
    with lecture.say(
        "ask",
        "Here is one sample of separable classes, [lines] with the lines from all {repeats} "
        "trials. [best] The best boundary has a risk of zero.",
        repeats=REPEATS,
    ).optional():
        lecture.play(Swap(staged, aside))
        lecture.play(Draw(slides.pictures[0].fan), at="lines")
        lecture.play(Draw(slides.pictures[0].best.line), at="best")
    with lecture.say("widen", "Widen the gap, and chart their average risk.").optional():
        lecture.play(sweep, until=END)
    easier = lecture.say("easier", "With more room, the risk falls.").optional()
    with _if_true(lecture, easier, results, -1):
        lecture.play(Swap(aside, staged), at=END)


def add_points(lecture: Lecture, facts: Facts, staged: View) -> None:
    results, name = facts.run("separable", n=SIZES), lecture.label("axis", "training points")
    aside, sweep = _sweeping(lecture, results, "n", name, size_slides(lecture, results))
    with lecture.say(
        "grow", "On separable classes, we double the sample, again and again."
    ).optional():
        lecture.play(Swap(staged, aside))
        lecture.play(sweep, until=END)
    closes = lecture.say(
        "closes", "The lines close in on the best boundary, and the risk falls."
    ).optional()
    with _if_true(lecture, closes, results, -1):
        lecture.play(Swap(aside, staged), at=END)


def add_noise(lecture: Lecture, facts: Facts, staged: View) -> None:
    results, name = facts.run("separable", d=DIMENSIONS), lecture.label("axis", "features")
    aside, sweep = _sweeping(lecture, results, "d", name, strip_slides(lecture, results))
    with lecture.say("clean", "Are separable classes safe from useless features?").optional():
        lecture.play(Swap(staged, aside))
        lecture.play(sweep)
    unsafe = lecture.say("unsafe", "No. Their risk climbs.").optional()
    with _if_true(lecture, unsafe, results, 1):
        lecture.play(Swap(aside, staged), at=END)


def race_learners(lecture: Lecture, facts: Facts, staged: View) -> None:
    results = facts.separable_rivals
    section = learner_section(lecture, results, results.highest)
    slides = sample_slides(lecture, results)
    aside = _stage(lecture, slides, section)
    with lecture.say(
        "same",
        "Give the same separable samples, of {n} points, [perceptron] to the perceptron, "
        "[hard-svm] the hard margin, [svm] and the soft margin.",
        n=results.rows[0].n,
    ).optional():
        lecture.play(Swap(staged, aside))
        compare(lecture, section, slides)
    safer = lecture.say(
        "safer", "The hard margin keeps away from both classes, and beats the perceptron."
    ).optional()
    even = lecture.say("even", "Here the hard margin has no clear lead over the perceptron.")
    with safer.when(facts.hard_wins) or even.optional():
        lecture.play(Pulse(section.columns[1], size=1.08))
        lecture.play(Swap(View(aside, *section.columns), staged), at=END)


def compare(lecture: Lecture, section: Learners, slides: Slides[Any]) -> None:
    """Show each learner's lines and risk, at the cue that bears its name."""
    slides.following(step := Parameter(0))
    for k, model in enumerate(RIVALS):
        lecture.play(step.to(k, 0.7), Show(section.columns[k]), at=model)


def _stage(lecture: Lecture, slides: Slides[Any], section: Section) -> View:
    axis = lecture.label("separable", "error on separable classes")
    return View(slides, chart_of(lecture, axis, section))


def _sweeping(
    lecture: Lecture, results: Results, setting: str, name: str, slides: Slides[Any]
) -> tuple[View, Animation]:
    """Return an aside's stage, and the animation that runs through its steps."""
    step, section = Parameter(0), SweepSection(scale(results.highest), setting, (name, ""), results)
    section.curves[0].following(step)
    return _stage(lecture, slides.following(step), section), step.to(section.last, 5, linear)


def _if_true(lecture: Lecture, line: SpokenLine, results: Results, trend: int) -> SpokenLine:
    """Return an optional line or, if a script asks for it and it is false, what is true."""
    false = lecture.narrator.script.gives(line.key) and results.trend != trend
    return verdict(lecture, results) if false else line
