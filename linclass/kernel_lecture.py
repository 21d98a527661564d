"""The base of lectures that fit a kernel model, and test it on points that it has not seen."""

from dataclasses import replace

from manim import Animation

from linclass.data_lecture import DataLecture
from linclass.draw import Hide, Plot, Points, Question, Show, Tween
from linclass.errors import LinclassError
from linclass.learn import Dataset, Kernel, distribution_of
from linclass.learn.expansion import gamma_for, half_width, span, usual_kernel
from linclass.learn.kernels import PARAMETERS
from linclass.learn.loading import refuse_others
from linclass.learn.tuning import hold_out

NARROWEST = 1 / 150
"""The least half-width of a bump that can be drawn, as a share of the data's span."""


class KernelLecture(DataLecture):
    """Learns from `train`. `test` is fresh points, rows held out, or None if rows are too few."""

    defaults = {**DataLecture.defaults, **dict.fromkeys(("kernel", *PARAMETERS["poly"]))}

    train: Dataset
    test: Dataset | None
    kernel: Kernel

    def load_split(self, fresh: int) -> Dataset:
        """Set `train`, `test` and `kernel`. A generator gives so many `fresh` points to test on."""
        data, seed = self.load(), self.seed
        if source := distribution_of(self.settings):
            test = source.test_sample(fresh, seed)
            scaled = data.scaling.apply(test.X) if data.scaling else test.X
            self.train, self.test = data, replace(test, X=scaled)
        else:
            self.train, self.test = hold_out(data, seed)
        self.held_out = self.train.n < data.n
        self.kernel = self._chosen_kernel()
        return self.train

    def _chosen_kernel(self) -> Kernel:
        chosen, X = self.settings, self.train.X
        name = chosen.kernel or "rbf"
        given = {key: v for key in PARAMETERS["poly"] if (v := getattr(chosen, key)) is not None}
        refuse_others(given, PARAMETERS[name], f"the {name} kernel")
        kernel = replace(Kernel(name) if name == "poly" else usual_kernel(name, X), **given)
        if half_width(kernel) < NARROWEST * span(X):
            raise LinclassError(
                f"With --gamma {kernel.gamma:g}, each bump is too narrow to draw. Use a --gamma "
                f"below {0.95 * gamma_for(name, NARROWEST * span(X)):.2g}."
            )
        return kernel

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
