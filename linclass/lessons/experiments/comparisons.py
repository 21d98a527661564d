"""Results side by side: learners on the same samples, and pairs of error rates."""

from collections.abc import Sequence

from manim import Animation, AnimationGroup

from linclass.draw.motion import Draw, Show
from linclass.draw.outline import rounded
from linclass.draw.shape import Shape, View
from linclass.draw.style import SMALL, STAGE, Layer
from linclass.draw.text.formula import Highlight
from linclass.draw.text.words import Words, stack
from linclass.learn import ExperimentRow
from linclass.learn.claims import Estimate
from linclass.lessons.experiments.columns import FLOOR_NAME, Column, Columns
from linclass.lessons.experiments.trials import Stages, model_color


class LineUp(View):
    """A plot for each row, on which `reveal` draws its lines, above a bar for its risk.

    A row with trials that have no line gets its text from `excuses`, and no bar.
    `words` are the names of the risk and of the Bayes risk.
    """

    def __init__(
        self,
        rows: Sequence[ExperimentRow],
        names: Sequence[str],
        excuses: Sequence[str],
        words: tuple[str, str],
    ) -> None:
        above, below = STAGE.rows(3.9, 2.2, gap=0.1)
        self.rows, self.panels, self.excuses, columns = rows, [], {}, []
        slots = above.columns(*[1] * len(rows), gap=0.25)
        for i, (slot, row) in enumerate(zip(slots, rows, strict=True)):
            self.panels.append(Stages.of(slot, [row], [names[i]], foot=0))
            risk = Estimate(0, 0) if row.not_separable else Estimate.of(row.risks)
            columns.append(Column(slot, "", model_color(row.model), risk))
            if row.not_separable:
                excuse = Words(excuses[i], SMALL, "mistake", limit=slot.width)
                self.excuses[i] = excuse.at((slot.center[0], below.bottom + 0.2))
        self.risks = Columns(below, columns, rows[0].bayes_risk, words[1])
        name = Words(words[0], SMALL + 2, limit=1.2).at((below.left, below.bottom + 0.2), align=0)
        plots = (View(each.plot, each.dots, each.best, each.caption) for each in self.panels)
        super().__init__(self.risks, self.risks.floor, name, *plots)

    def reveal(self, i: int) -> Animation:
        result = Show(self.excuses[i]) if i in self.excuses else self.risks.grow(i)
        return AnimationGroup(Draw(self.panels[i].lines, run_time=1.2), result)

    def stress(self, i: int) -> Animation:
        """Draw a row's lines again, and highlight its risk."""
        mark = Highlight(self.risks.bars[i], color=model_color(self.rows[i].model))
        return AnimationGroup(Draw(self.panels[i].lines, run_time=2), Show(mark))


class Recap(View):
    """A card for each of some `claims`, with two bars that `risks` can grow.

    Each of the `pairs` has, for both of its bars, a name, a color and a value.
    """

    def __init__(
        self,
        claims: Sequence[str],
        pairs: Sequence[Sequence[tuple[str, str, Estimate]]],
        bayes: float,
        name: str,
    ) -> None:
        slots = STAGE.inset(0, FLOOR_NAME, 0, 0.05).columns(*[1] * len(claims), gap=0.15)
        self.claims = [
            stack(slot.grown(-0.17), Words(claim, SMALL, wrap=slot.width - 0.34), down=0)
            for slot, claim in zip(slots, claims, strict=True)
        ]
        columns = [
            Column(half, *bar)
            for slot, pair in zip(slots, pairs, strict=True)
            for half, bar in zip(slot.columns(1, 1), pair, strict=True)
        ]
        self.risks = Columns(STAGE.inset(0, 0, 0.05, 1.6), columns, bayes, name)
        cards = (Shape(rounded(slot), "grid", opacity=0.45, layer=Layer.SHADE) for slot in slots)
        super().__init__(*cards, self.risks, self.risks.floor)
