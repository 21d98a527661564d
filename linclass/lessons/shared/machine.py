"""A kernel SVM on a plot, and on a card beside others."""

from typing import Self

from manim import Animation
from numpy.typing import ArrayLike

from linclass.draw.field import Field
from linclass.draw.motion import Draw, Show
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.points import Points
from linclass.draw.shape import View, bounds
from linclass.draw.style import SMALL, TINY, Box
from linclass.draw.text.formula import Formula, Readout
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import Words, row, stack
from linclass.learn import Dataset, SVMRecord
from linclass.learn.expansion import central, one_bump
from linclass.learn.mistakes import misclassified
from linclass.lessons.shared.kernel_views import kernel_source, rounded, shading
from linclass.lessons.shared.relief import Relief


class Machine(View):
    """An SVM's `field`, with its boundary and edges, and `rings` on its support vectors."""

    def __init__(self, plot: Plot, svm: SVMRecord) -> None:
        self.field = Field(plot, margins=True)
        self.rings = plot.dots.rings(size=0.85)
        super().__init__(self.field, self.rings)
        self.show(svm)

    def show(self, svm: SVMRecord) -> Self:
        self.field.show(svm)
        self.rings.show(svm.support)
        return self


class Misses(View):
    """The test points that an SVM gets wrong, as `dots` in the colour of mistakes, and a `tag`."""

    def __init__(self, plot: Plot, svm: SVMRecord, test: Dataset, name: str) -> None:
        wrong = misclassified(svm.decide(test.X), test.y)
        self.dots = Points(plot, test.X, test.y, min(0.05, plot.dots.radius))
        self.dots.members = {color: rows & wrong for color, rows in self.dots.members.items()}
        for shape in self.dots.shapes.values():
            shape.opacity = 1
            shape.paint("mistake")
        self.tag = Words(name, SMALL - 4, "mistake", limit=plot.area.width - 0.4, halo=True)
        self.tag.at(plot.area.grown(-0.22).at(0.5, 1))
        super().__init__(self.dots.show(test.X), self.tag)


class Card:
    """A column with a `plot`, whose fit can be tried on test points and scored at its `foot`."""

    plot: Plot
    foot: Box

    def cloud(self, test: Dataset) -> Points:
        """Return the test points, to be shown in place of the training points."""
        return Points(
            self.plot,
            test.X,
            test.y,
            max(0.017, 0.005 * self.plot.area.width) if test.n > 400 else self.plot.dots.radius,
        )

    def score(self, name: str, error: float) -> View:
        figure = Readout(quoted(f"{name}:"), error, form="{:.1%}", color="mistake", size=SMALL)
        return stack(self.foot, figure)


class FitCard(Card):
    """A name over a plot of the data, which also holds any points in `include`."""

    def __init__(self, box: Box, data: Dataset, name: str, include: ArrayLike = ()) -> None:
        title, middle, self.foot = box.rows(0.7, 4.7, 0.7)
        self.plot = Plot(data, middle, include=include, bare=True)
        self.start = View(stack(title, Words(name, limit=box.width)), self.plot, self.plot.dots)


class KernelCard(Card):
    """A column with a kernel's name and `formula`, the `shape` of one bump, and the SVM's fit."""

    def __init__(self, box: Box, data: Dataset, svm: SVMRecord, name: str) -> None:
        title, formula, shape, middle, self.foot = box.rows(0.5, 0.6, 1.55, 2.85, 0.6)
        self.plot = plot = Plot(data, middle, bare=True)
        plot.dots = Points(plot, data.X, data.y, 0.6 * plot.dots.radius)
        self.machine = Machine(plot, svm)
        self.machine.field.line.stroke_width = 3.5
        for edge in self.machine.field.edges:
            edge.stroke_width = 1.5
        heading = row(Words(name, SMALL + 2, limit=0.6 * box.width))
        if svm.kernel.name != "linear":
            gamma = Formula(f"gamma = {rounded(svm.kernel.gamma)}", size=TINY)
            heading = row(
                Words(name, SMALL + 2, limit=box.width - bounds(gamma).width - 0.25), gamma
            )
        heading.shift(title.center - [bounds(heading).center[0], 0, 0])
        self.start = View(heading, plot, plot.dots)
        self.formula = stack(formula, Formula(kernel_source(svm.kernel), size=SMALL))
        index = central(data.X, True) if svm.kernel.radial else data.X[:, 0].argmax()
        bump = shading(plot, one_bump(svm.kernel, data.X[index]))
        relief = Relief(shape.inset(0.15, 0.15, 0.08, 0), bump, lines=12, tall=0.5, deep=0.55)
        self.shape = View(relief.ground, relief.mesh)

    def fit(self) -> list[Animation]:
        field = self.machine.field
        return [Show(field.sides, field.edges, run_time=1.5), Draw(field.line, run_time=1.5)]
