"""The lecture's pictures and the sections of its chart, lettered in the script's words."""

from manim import VMobject

from linclass.draw import STAGE, Legend, Swap, View
from linclass.draw.plot.axis import Axis
from linclass.draw.staging import select
from linclass.lecture import Lecture
from linclass.lessons.experiments.chart import (
    FindingsChart,
    FirstTrial,
    Learners,
    Section,
    SweepSection,
    Trials,
    scale,
)
from linclass.lessons.experiments.facts import DIMENSIONS, REPEATS, RIVALS, SIZES, Facts, Results
from linclass.lessons.experiments.views import DistanceStrips, SampleGrid, Slides, TrialPicture


def name_of(lecture: Lecture, key: str) -> str:
    return {
        "perceptron": lecture.label("perceptron", "perceptron"),
        "averaged": lecture.label("averaged", "averaged"),
        "hard-svm": lecture.label("hard", "hard margin"),
        "svm": lecture.label("soft", "soft margin"),
        "bayes": lecture.label("bayes", "Bayes risk"),
        "training": lecture.label("training", "training"),
        "test": lecture.label("test", "test"),
    }[key]


def chart_of(lecture: Lecture, axis: str, *sections: Section) -> FindingsChart:
    key = [name_of(lecture, each) for each in ("training", "test", "bayes")]
    return FindingsChart([axis, *key], *sections)


def clouds_chart(lecture: Lecture, *sections: Section) -> FindingsChart:
    return chart_of(lecture, lecture.label("gaussian", "error on the clouds"), *sections)


def first_trials(lecture: Lecture, facts: Facts) -> TrialPicture:
    """Return the lines of the trials that every experiment starts from, on the whole stage."""
    text = lecture.label("home", "{k} trials of {n:,} points", k=REPEATS, n=facts.row.n)
    return TrialPicture(text, facts.row, facts.base.lines[0], facts.example).wide()


def open_at_home(lecture: Lecture, facts: Facts) -> TrialPicture:
    """Open a chapter on those lines."""
    lecture.add(home := first_trials(lecture, facts), Legend(facts.sample))
    return home


def on_stage(lecture: Lecture) -> View:
    """Return all that is now between the heading and the captions."""
    drawn = (each for each in lecture.mobjects if isinstance(each, VMobject))
    return View(*select(drawn, set(), STAGE.grown(0.15).contains))


def go_home(lecture: Lecture, facts: Facts) -> Swap:
    """Clear an experiment away, and bring back the picture that the next one opens on."""
    return Swap(on_stage(lecture), first_trials(lecture, facts))


def first_errors(lecture: Lecture, facts: Facts) -> FirstTrial:
    names = lecture.label("own", "training error"), lecture.label("fresh-name", "test error")
    return FirstTrial(scale(facts.worst_trial), facts.base, facts.example, names)


def trial_slides(lecture: Lecture, facts: Facts) -> Slides[TrialPicture]:
    """Return each trial's sample, with the lines of all the trials so far."""
    row, lines, order = facts.row, facts.base.lines[0], facts.order
    captions = [lecture.label("caption", "trial {k}", k=k + 1) for k in range(REPEATS)]
    return Slides(
        [
            TrialPicture(text, row, lines, order[k], fanned=order[: k + 1])
            for k, text in enumerate(captions)
        ]
    )


def mean_section(lecture: Lecture, facts: Facts) -> SweepSection:
    name = lecture.label("mean", "distance between centers, 𝑚")
    return SweepSection(scale(facts.means.highest), "mean", (name, ""), facts.means)


def size_section(lecture: Lecture, facts: Facts, y: Axis | None = None) -> SweepSection:
    """Return both learners' risks. Their own scale starts just under the floor."""
    names = lecture.label("size-axis", "training points"), lecture.label("size-name", "more data")
    y = y or scale(max(each.highest for each in facts.sizes), facts.row.bayes_risk)
    section = SweepSection(y, "n", names, *facts.sizes)
    section.name_curves(name_of(lecture, "perceptron"), name_of(lecture, "averaged"))
    return section


def dimension_section(lecture: Lecture, facts: Facts, y: Axis | None = None) -> SweepSection:
    names = lecture.label("dimension-axis", "features"), lecture.label("noisy", "more features")
    return SweepSection(y or scale(facts.dimensions.highest), "d", names, facts.dimensions)


def summary(lecture: Lecture, facts: Facts) -> FindingsChart:
    """Return the four findings side by side, on one scale."""
    y = scale(facts.highest)
    trials = Trials(y, facts.base, facts.order, lecture.label("trial-axis", "many trials"))
    sizes, dimensions = size_section(lecture, facts, y), dimension_section(lecture, facts, y)
    learners = learner_section(lecture, facts.rivals, facts.highest)
    return clouds_chart(
        lecture,
        trials.add(trials.red, trials.means, trials.bands),
        sizes.add(sizes.name_end(lecture.label("points", "{n} points", n=SIZES[-1]))),
        dimensions.add(
            dimensions.name_end(lecture.label("features", "{d} features", d=DIMENSIONS[-1]))
        ),
        learners.add(*learners.columns),
    )


def learner_section(lecture: Lecture, results: Results, highest: float) -> Learners:
    excuses = [
        lecture.label("fails", "no line in {k} of {of} trials", k=row.not_separable, of=REPEATS)
        for row in results.rows
    ]
    name = lecture.label("risk", "risk, from {n} points", n=results.rows[0].n)
    names = name, lecture.label("learner-axis", "another learner")
    ticks = [name_of(lecture, model) for model in RIVALS]
    return Learners(scale(highest), results, ticks, names, excuses)


def sample_slides(lecture: Lecture, results: Results) -> Slides[TrialPicture]:
    """Return each step's sample and lines, under the learner's name and the sample's size."""
    captions = [
        lecture.label("sample", "{name}: {n} points", name=name_of(lecture, row.model), n=row.n)
        for row in results.rows
    ]
    return Slides.of(results, captions)


def size_slides(lecture: Lecture, results: Results) -> Slides[TrialPicture]:
    name = name_of(lecture, results.rows[0].model)
    captions = [
        lecture.label("caption", "{name}: {n} points", name=name, n=row.n) for row in results.rows
    ]
    return Slides.of(results, captions)


def strip_slides(lecture: Lecture, results: Results) -> Slides[DistanceStrips]:
    names = lecture.label("own", "its training points"), lecture.label("fresh", "fresh points")
    return Slides(
        [
            DistanceStrips(lecture.label("caption", "one trial: {d} features", d=row.d), row, names)
            for row in results.rows
        ]
    )


def gallery(lecture: Lecture, facts: Facts, model: str, n: int) -> SampleGrid:
    trials = facts.streets(n, facts.settings.C if model == "svm" else None)
    text = lecture.label(
        "caption",
        "{name}, {n} points: {k} of {of} solved",
        name=name_of(lecture, model),
        n=n,
        k=sum(line is not None for _, line in trials),
        of=REPEATS,
    )
    return SampleGrid(text, facts.row, trials)
