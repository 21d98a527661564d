"""The lecture's pictures and the sections of its chart, lettered in the script's words."""

from linclass.draw import Legend, View
from linclass.lecture import Lecture
from linclass.lessons.experiments.chart import Chart, Learners, Section, Sweep, Trials, scale
from linclass.lessons.experiments.facts import REPEATS, RIVALS, Facts, Results
from linclass.lessons.experiments.views import Gallery, Slides, Strips, TrialPicture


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


def chart_of(lecture: Lecture, axis: str, section: Section) -> Chart:
    key = [name_of(lecture, each) for each in ("training", "test", "bayes")]
    return Chart([axis, *key], section)


def first_trials(lecture: Lecture, facts: Facts) -> TrialPicture:
    """Return the lines of the trials that every experiment starts from."""
    text = lecture.label("home", "{k} trials of {n:,} points", k=REPEATS, n=facts.row.n)
    return TrialPicture(text, facts.row, facts.base.lines[0], facts.example)


def open_on(lecture: Lecture, facts: Facts, picture: View, section: Section) -> Chart:
    """Open a chapter on a picture, beside the chart of the latest experiment."""
    chart = chart_of(lecture, lecture.label("gaussian", "error on the clouds"), section)
    lecture.add(picture, chart, Legend(facts.sample))
    return chart


def trial_section(lecture: Lecture, facts: Facts) -> Trials:
    section = Trials(scale(facts.highest), facts.base, lecture.label("trial-axis", "trial"))
    return section.add(section.means, section.bands)


def mean_section(lecture: Lecture, facts: Facts) -> Sweep:
    name = lecture.label("mean", "distance between centers, 𝑚")
    return Sweep(scale(facts.highest), "mean", (name, ""), facts.means)


def size_section(lecture: Lecture, facts: Facts) -> Sweep:
    names = lecture.label("size-axis", "training points"), lecture.label("size-name", "points")
    section = Sweep(scale(facts.highest), "n", names, *facts.sizes)
    section.name_curves(name_of(lecture, "perceptron"), name_of(lecture, "averaged"))
    return section


def dimension_section(lecture: Lecture, facts: Facts) -> Sweep:
    name = lecture.label("dimension-axis", "features")
    return Sweep(scale(facts.highest), "d", (name, name), facts.dimensions)


def learner_section(lecture: Lecture, results: Results, highest: float) -> Learners:
    excuses = [
        lecture.label("fails", "no line in {k} of {of} trials", k=row.not_separable, of=REPEATS)
        for row in results.rows
    ]
    name = lecture.label("risk", "risk, from {n} points", n=results.rows[0].n)
    names = name, lecture.label("learner-axis", "learner")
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


def strip_names(lecture: Lecture) -> tuple[str, str]:
    return lecture.label("own", "its training points"), lecture.label("fresh", "fresh points")


def strip_slides(lecture: Lecture, results: Results) -> Slides[Strips]:
    names = strip_names(lecture)
    return Slides(
        [
            Strips(lecture.label("caption", "one trial: {d} features", d=row.d), row, names)
            for row in results.rows
        ]
    )


def gallery(lecture: Lecture, facts: Facts, model: str, n: int) -> Gallery:
    trials = facts.streets(n, facts.settings.C if model == "svm" else None)
    text = lecture.label(
        "caption",
        "{name}, {n} points: {k} of {of} solved",
        name=name_of(lecture, model),
        n=n,
        k=sum(line is not None for _, line in trials),
        of=REPEATS,
    )
    return Gallery(text, facts.row, trials)
