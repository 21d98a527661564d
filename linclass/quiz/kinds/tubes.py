"""Support vector regression: residuals, the tube and its loss."""

from fractions import Fraction
from random import Random
from typing import NamedTuple

from linclass.quiz.diagrams import PointPlot
from linclass.quiz.kinds import numbers as draw
from linclass.quiz.kinds.numbers import HALF
from linclass.quiz.question import QuizQuestion, ask, need
from linclass.quiz.writing import added, each_of, point, points


class _Fit(NamedTuple):
    """Targets around a line. Some are inside its tube, and some outside it on either side."""

    diagram: PointPlot
    slope: Fraction
    epsilon: Fraction
    residuals: list[Fraction]
    text: str

    @property
    def losses(self) -> list[Fraction]:
        return [max(Fraction(0), abs(each) - self.epsilon) for each in self.residuals]

    @property
    def worked(self) -> str:
        return f"The residuals $y - f(𝑥)$ are {each_of(self.residuals)}."


def _fit(random: Random) -> _Fit:
    slope, b = random.choice((HALF, -HALF, Fraction(2), Fraction(-2))), random.randint(1, 4)
    X = [(x,) for x in sorted(random.sample(range(7), 5))]
    epsilon, f = HALF * random.randint(1, 3), draw.scores(((slope,), b), X)
    y = [round(each) + random.randint(-3, 3) for each in f]
    residuals = [target - each for target, each in zip(y, f, strict=True)]
    sizes = [abs(each) for each in residuals]
    need(min(residuals) < -epsilon and min(sizes) < epsilon < max(residuals))
    need(epsilon not in sizes)
    diagram = PointPlot(X, y, ((slope,), b), real=True)
    return _Fit(diagram, slope, epsilon, residuals, f"The line is $f(𝑥) = {slope} 𝑥 + {b}$")


def tube_loss(random: Random) -> QuizQuestion:
    """One point's loss"""
    fit = _fit(random)
    row = random.choice([i for i, loss in enumerate(fit.losses) if loss])
    size, target = abs(fit.residuals[row]), fit.diagram.y[row]
    return ask(
        f"{fit.text}, with $epsilon = {fit.epsilon}$. What is the $epsilon$-insensitive loss of "
        f"{point(row)}?",
        fit.diagram,
        fit.losses[row],
        f"The line predicts ${target - fit.residuals[row]}$, and the target is ${target}$. The "
        f"loss is $max(0, abs(y - f(𝑥)) - epsilon) = {size} - {fit.epsilon} = {fit.losses[row]}$.",
        [
            (size, "The loss is measured from the tube's wall, and not from the line."),
            (size - fit.epsilon / 2, "$epsilon$ is half of the tube's width, and not all of it."),
            (size**2, "This is the squared error."),
        ],
        epsilon=fit.epsilon, row=row,
    )  # fmt: skip


def total_tube_loss(random: Random) -> QuizQuestion:
    """The total loss"""
    fit = _fit(random)
    sizes = [abs(each) for each in fit.residuals]
    return ask(
        f"{fit.text}, with $epsilon = {fit.epsilon}$. What is the sum of the "
        "$epsilon$-insensitive losses?",
        fit.diagram,
        sum(fit.losses),
        f"{fit.worked} Each pays for what its size has beyond $epsilon$: ${added(fit.losses)} = "
        f"{sum(fit.losses)}$.",
        [
            (sum(sizes), "This is the absolute error, with no tube."),
            (
                sum(r - fit.epsilon for r in fit.residuals if r > fit.epsilon),
                "Points below the tube pay too.",
            ),
            (sum(sizes) - 5 * fit.epsilon, "A point inside the tube earns no credit."),
        ],
        epsilon=fit.epsilon,
    )


def outside_tube(random: Random) -> QuizQuestion:
    """Which points need slack"""
    fit = _fit(random)
    outside = frozenset(i for i, loss in enumerate(fit.losses) if loss)
    return ask(
        f"{fit.text}, with $epsilon = {fit.epsilon}$. Which points need slack?",
        fit.diagram,
        outside,
        f"{fit.worked} Those larger in size than $epsilon$ are outside the tube: "
        f"{points(outside)}.",
        [
            (frozenset(range(5)) - outside, "These are inside the tube, and cost nothing."),
            (frozenset(i for i in outside if fit.residuals[i] > 0), "There is slack below too."),
            (frozenset(i for i in range(5) if fit.residuals[i]), "Small errors need no slack."),
        ],
        points,
        epsilon=fit.epsilon,
    )


def narrowest_tube(random: Random) -> QuizQuestion:
    """The narrowest tube"""
    fit = _fit(random)
    sizes = [abs(each) for each in fit.residuals]
    return ask(
        f"{fit.text}. What is the least $epsilon$ for which the tube around this line holds every "
        "point?",
        fit.diagram,
        max(sizes),
        f"{fit.worked} The tube reaches $epsilon$ to each side, so it needs the largest size, "
        f"${max(sizes)}$.",
        [
            (2 * max(sizes), "This is the tube's full width, $2 epsilon$."),
            (min(max(fit.residuals), -min(fit.residuals)), "This holds one side's points only."),
            (sum(sizes) / Fraction(5), "The mean error leaves some points outside."),
        ],
    )


def tube_objective(random: Random) -> QuizQuestion:
    """The regression's objective"""
    fit, C = _fit(random), random.choice((2, 3, 4))
    half, total = fit.slope**2 / 2, sum(fit.losses)
    return ask(
        f"{fit.text}, with $epsilon = {fit.epsilon}$ and $C = {C}$. What is the objective of "
        "support vector regression for this line?",
        fit.diagram,
        half + C * total,
        f"{fit.worked} Their slack beyond $epsilon$ adds up to ${total}$. With $1/2 norm(w)^2 = "
        f"{half}$, the objective is ${half} + {C} times {total} = {half + C * total}$.",
        [
            (half + C * sum(map(abs, fit.residuals)), "This also charges for errors in the tube."),
            (C * half + total, "$C$ is the price of slack, and not of $norm(w)^2$."),
            (C * total, "This leaves out $1/2 norm(w)^2$."),
        ],
        epsilon=fit.epsilon, C=C,
    )  # fmt: skip
