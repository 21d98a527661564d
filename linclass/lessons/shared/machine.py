"""A kernel SVM on a plot, and a card on which a fit stands beside others."""

from typing import Self

from linclass.draw import SMALL, Box, Plot, Points, Readout, View, quoted, stack
from linclass.draw.field import Field
from linclass.draw.plot.points import Rule
from linclass.learn import Dataset, SVMRecord


class SVMField(View):
    """An SVM's `field`, `rings` on its support vectors, and marks on the `wrong` points."""

    def __init__(self, dots: Points, svm: SVMRecord, stroke: float = 4.5) -> None:
        self.field = Field(dots.plot, svm, margins=True, stroke=stroke)
        self.rings, self.wrong = dots.rings(svm.support, size=0.8), dots.mistakes(svm)
        self.wrong.size = 1.15  # to stand clear of the ring that such a point also has
        self.wrong.redraw()
        super().__init__(self.field, self.rings, self.wrong)

    def show(self, svm: SVMRecord) -> Self:
        self.field.show(svm)
        self.rings.show(svm.support)
        self.wrong.show(svm)
        return self


class FitCard:
    """A bare `plot` of the training points, with room at its `foot` for a score on others."""

    def __init__(self, box: Box, data: Dataset, held: Dataset | None) -> None:
        middle, self.foot = box.rows(box.height - 0.6, 0.6)
        self.plot = Plot(data, middle, include=held.X if held else (), bare=True)

    def cloud(self, points: Dataset, rule: Rule) -> View:
        """Return other points, with a rule's mistakes, to show in place of the training points."""
        small = max(0.017, 0.005 * self.plot.area.width)
        radius = small if points.n > 400 else self.plot.dots.base_radius
        dots = Points(self.plot, points.X, points.y, radius)
        return View(dots, dots.mistakes(rule))

    def score(self, name: str, error: float) -> View:
        figure = Readout(quoted(f"{name}:"), error, form="{:.1%}", color="mistake", size=SMALL)
        return stack(self.foot.inset(0.1, 0.1, 0, 0), figure)
