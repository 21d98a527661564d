"""What the lectures on kernel classifiers say alike: the kernel's name, and how data is split."""

from linclass.data_lecture import DataLecture
from linclass.draw import Fade, Hide, Plot, Points, Show
from linclass.draw.plot.remarks import notice
from linclass.lecture import END, Lecture
from linclass.lessons.shared.split import Split


def kernel_name(lecture: Lecture, name: str) -> str:
    return {
        "linear": lecture.label("linear-kernel", "linear"),
        "poly": lecture.label("poly-kernel", "polynomial"),
        "rbf": lecture.label("rbf-kernel", "RBF"),
        "exponential": lecture.label("exponential-kernel", "exponential"),
    }[name]


def split_plot(lecture: DataLecture, split: Split) -> Plot:
    """Return a plot of the training points, with room for any rows that are held out."""
    return lecture.plot_of(split.train, include=split.held.X if split.held else ())


def describe_split(lecture: DataLecture, split: Split) -> None:
    """Name the classes and the features, set rows aside, and say if the rest is sampled."""
    plot = lecture.plot
    lecture.name_classes(plot)
    lecture.describe_data(plot)
    if held := split.held:
        dots = Points(plot, held.X, held.y, plot.dots.base_radius)
        with lecture.say(
            "held-out",
            "We set aside [away] {held} rows at random, to judge the results on, "
            "and learn from the other {n}.",
            held=held.n,
            n=split.available,
        ):
            lecture.play(Fade(plot.dots, to=0.25), Show(dots), until="away")
            lecture.play(dots.swell(range(held.n), 1.5))
            lecture.play(dots.keep_only([], 2), Fade(plot.dots, to=1, run_time=2))
        lecture.remove(dots)
    if split.sampled:
        counts = {"n": split.train.n, "rows": split.available}
        card = notice(plot, plot.area, lecture.label("share", "{n:,} of {rows:,} points", **counts))
        with lecture.say("subset", "We use a random sample: {n} of the {rows} points.", **counts):
            lecture.play(Show(card))
            lecture.play(Hide(card), at=END)
