"""The base of lectures that fit a kernel model, and test it on points that it has not seen."""

from manim import Animation

from linclass.data_lecture import DataLecture
from linclass.draw import Hide, Plot, Points, Question, Show, Tween
from linclass.learn import Dataset, Kernel
from linclass.learn.kernels import PARAMETERS
from linclass.lessons.shared.split import Split


class KernelLecture(DataLecture):
    """Learns from `train`. `test` is fresh points, rows held out, or None if rows are too few."""

    defaults = {**DataLecture.defaults, **dict.fromkeys(("kernel", *PARAMETERS["poly"]))}

    train: Dataset
    test: Dataset | None
    kernel: Kernel

    def load_split(self) -> Dataset:
        """Set `split`, and from it `train`, `test` and `kernel`."""
        data = self.load()
        split = self.split = Split.of(data, self.settings, most=data.n)
        self.train, self.test = split.train, split.validation
        self.held_out, self.kernel = split.held_out, split.kernel
        return self.train

    def data_plot(self) -> Plot:
        """The training points, in a view with room for any rows that are held out."""
        return Plot(self.train, include=self.test.X if self.test and self.held_out else ())

    def kernel_name(self, name: str) -> str:
        return {
            "linear": self.label("linear-kernel", "linear"),
            "poly": self.label("poly-kernel", "polynomial"),
            "rbf": self.label("rbf-kernel", "Gaussian"),
            "exponential": self.label("exponential-kernel", "exponential"),
        }[name]

    def introduce(self, plot: Plot, question: Question, *also: Animation) -> None:
        """Bring in the points while the opening line is said, and the question at its [ask]."""
        held = self.test if self.test and self.held_out else self.train.subset(slice(0, 1))
        self._held = Points(plot, held.X, held.y, plot.dots.radius)
        self.play(Show(plot))
        self.play(plot.dots.appear(), *[self._held.appear()] * self.held_out, until="ask")
        self.play(Show(question), *also)

    def describe_split(self, plot: Plot) -> None:
        """After `introduce`, name the classes and features, and set the held-out rows aside."""
        self.name_classes(plot)
        self.describe_data(plot)
        if self.held_out:
            held = self._held
            with self.say(
                "held-out",
                "We set aside [away] {held} rows at random, to test on later, "
                "and learn from the other {n}.",
                held=len(held.X),
                n=self.train.n,
            ):
                self.play(held.swell(range(len(held.X))), until="away")
                self.play(Tween(lambda t: held.show(held.X, 1 - t), held, run_time=2))
            self.play(Hide(held, run_time=0.1))
