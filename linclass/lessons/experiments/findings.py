"""The words for each finding, and for a result that does not support it."""

from linclass.lecture import Lecture
from linclass.lessons.experiments.facts import Facts, Results
from linclass.narrated_scene import SpokenLine


def flattery_claim(lecture: Lecture, facts: Facts) -> str:
    if facts.flatters:
        return lecture.label("flatters", "Training error flatters")
    return lecture.label("fair", "Here, training error is not clearly lower")


def size_claim(lecture: Lecture, facts: Facts) -> str:
    if facts.data_helps:
        return lecture.label("helps", "More data helps a steady learner")
    return lecture.label("no-help", "On the clouds, more data brings no clear gain")


def dimension_claim(lecture: Lecture, facts: Facts) -> str:
    if facts.noise_hurts:
        return lecture.label("hurts", "Useless features raise the risk")
    return lecture.label("no-harm", "On the clouds, useless features do no clear harm")


def overlap_claim(lecture: Lecture, facts: Facts) -> str:
    if facts.soft_wins:
        return lecture.label("wins", "On the clouds, a soft margin beats the perceptron")
    return lecture.label("no-lead", "On the clouds, a soft margin has no clear lead")


def verdict(lecture: Lecture, results: Results) -> SpokenLine:
    """Return the plain words for a trend, for when the expected ones are not true."""
    return {
        0: lecture.say("level", "From first to last, the risk shows no clear change."),
        1: lecture.say("climbs", "Here the risk climbs."),
        -1: lecture.say("falls", "Here the risk falls."),
    }[results.trend]


def number_finding(lecture: Lecture, k: int, claim: str) -> None:
    with lecture.say(
        "finding", "That is finding number {k}. [claim] {claim}.", k=k, claim=claim
    ).optional():
        lecture.play(lecture.headline(claim), at="claim")
