"""The SVM's multipliers: what follows from them, and how SMO finds them."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from linclass.learn.exact_svm import ExactSVM
from linclass.learn.rationals import dot
from linclass.quiz.diagrams import PointPlot
from linclass.quiz.kinds import numbers as draw
from linclass.quiz.kinds.numbers import HALF, combined, easy_svm, moved, scaled
from linclass.quiz.question import QuizQuestion, ask, need
from linclass.quiz.writing import (
    added,
    each_of,
    factor,
    point,
    points,
    products,
    squares,
    weights,
    worked_score,
    written,
)

SOLVED = "The table gives the multipliers of the hard-margin SVM."
BALANCE = "$sum_i alpha_i y_i = 0$"


def _with_multipliers(svm: ExactSVM) -> PointPlot:
    return PointPlot(svm.X, svm.y, columns={"$alpha$": svm.alpha})


def _worked_weights(svm: ExactSVM) -> str:
    terms = products((svm.beta[i] for i in svm.support), (svm.X[i] for i in svm.support))
    return f"$w = sum_i alpha_i y_i x_i = {terms} = {written(svm.w)}$"


def weights_from_multipliers(random: Random) -> QuizQuestion:
    """The weights from the multipliers"""
    svm, (w, _) = easy_svm(random)
    signs = [y * bool(alpha) for y, alpha in zip(svm.y, svm.alpha, strict=True)]
    return ask(
        f"{SOLVED} What is $w$?",
        _with_multipliers(svm),
        w,
        f"Only the support vectors count: {_worked_weights(svm)}.",
        [
            (combined(svm.alpha, svm.X), "This leaves out the labels."),
            (combined(signs, svm.X), "This leaves out the multipliers."),
            (scaled(-1, w), "This has the signs of the labels the wrong way."),
        ],
    )


def bias(random: Random) -> QuizQuestion:
    """The bias from a support vector"""
    svm, (w, b) = easy_svm(random)
    row, idle = random.choice(svm.support), svm.alpha.index(Fraction(0))
    y, product = svm.y[row], dot(w, svm.X[row])
    return ask(
        f"{SOLVED} They give $w = {written(w)}$. What is $b$?",
        _with_multipliers(svm),
        b,
        f"A point with $alpha > 0$ lies on the margin. At {point(row)}, $w dot x = "
        f"{worked_score(w, 0, svm.X[row])}$, so $b = y - w dot x = {y} - {factor(product)} = {b}$.",
        [
            (svm.y[idle] - dot(w, svm.X[idle]), f"This uses {point(idle)}, which has $alpha = 0$."),
            (-b, "This is $w dot x - y$."),
            (-product, "A support vector's score is its label, and not $0$."),
        ],
    )


def missing_multiplier(random: Random) -> QuizQuestion:
    """The missing multiplier"""
    svm, _ = easy_svm(random)
    need(len(svm.support) == 3)
    row = random.choice(svm.support)
    alpha, others = svm.alpha[row], [i for i in svm.support if i != row]
    need(svm.y[others[0]] != svm.y[others[1]])
    shown = ['"?"' if i == row else each for i, each in enumerate(svm.alpha)]
    return ask(
        f"{SOLVED} One is missing. What is $alpha_{row + 1}$?",
        PointPlot(svm.X, svm.y, columns={"$alpha$": shown}),
        alpha,
        f"The multipliers keep {BALANCE}. The others give ${added(svm.beta[i] for i in others)} = "
        f"{-svm.beta[row]}$, and $y_{row + 1} = {svm.y[row]}$, so $alpha_{row + 1} = {alpha}$.",
        [
            (-alpha, "A multiplier is never negative."),
            (sum(svm.alpha) - alpha, "This adds the others, whatever their labels."),
            (1 - sum(svm.alpha) + alpha, "The multipliers need not add up to $1$."),
        ],
        row=row,
    )


def dual_value(random: Random) -> QuizQuestion:
    """The value of the dual"""
    svm, (w, _) = easy_svm(random)
    total, square = sum(svm.alpha), svm.norm_squared
    return ask(
        f"{SOLVED} They give $w = {written(w)}$. What is the value of the dual objective?",
        _with_multipliers(svm),
        svm.dual,
        f"It is $sum_i alpha_i - 1/2 norm(w)^2 = {total} - 1/2 times {square} = {svm.dual}$. That "
        "equals the primal's $1/2 norm(w)^2$, as strong duality says.",
        [
            (total, "This is $sum_i alpha_i$ alone."),
            (total - square, "This leaves out the half before $norm(w)^2$."),
            (total + square / 2, "The quadratic term is subtracted."),
        ],
    )


def solve_multipliers(random: Random) -> QuizQuestion:
    """Solve for the multipliers"""
    svm, rule = easy_svm(random, 4)
    need(len(svm.support) == 2)
    negative, positive = sorted(svm.support, key=svm.y.__getitem__)
    apart, alpha = moved(svm.X[positive], -1, svm.X[negative]), svm.alpha[positive]
    return ask(
        f"The hard-margin SVM has {weights(rule)}, and its support vectors are "
        f"{points(svm.support)}. What is $alpha_{positive + 1}$?",
        PointPlot(svm.X, svm.y, rule),
        alpha,
        f"Since {BALANCE}, the two multipliers are equal. Then $w = alpha (x_({positive + 1}) - "
        f"x_({negative + 1})) = alpha {written(apart)}$, so $alpha = {alpha}$.",
        [
            (2 * alpha, "This is the sum of the two multipliers."),
            (alpha / 2, "This makes the two scores differ by $1$. They differ by $2$."),
            (HALF, "The multipliers need not add up to $1$."),
            (1 / alpha, "This is the ratio upside down."),
        ],
        row=positive,
    )


def new_score(random: Random) -> QuizQuestion:
    """Classify a new point"""
    svm, (w, b) = easy_svm(random)
    x = draw.new_point(random, svm.X)
    score = svm.decide(x)
    return ask(
        f"{SOLVED} Its bias is $b = {b}$. What is the score $f(x)$ of the new point "
        f"$x = {written(x)}$?",
        replace(_with_multipliers(svm), probe=x),
        score,
        f"First, {_worked_weights(svm)}. Then $f(x) = {worked_score(w, b, x)}$.",
        [
            (score - b, "This leaves out $b$."),
            (dot(combined(svm.alpha, svm.X), x) + b, "This leaves out the labels."),
            (score - 2 * b, "This subtracts $b$."),
        ],
    )


def kinds_of_point(random: Random, soft: bool = True) -> QuizQuestion:
    """Three kinds of point"""
    svm, rule = easy_svm(random, 5, soft)
    row = random.randrange(5)
    margin, top = svm.functional_margins[row], "C" if soft else "oo"
    kinds = {
        "$alpha = 0$": ("beyond the margin", "> 1"),
        "$0 < alpha < C$" if soft else "$alpha > 0$": ("on the margin", "= 1"),
        f"$alpha = {top}$": ("inside the margin, or misclassified", "< 1"),
    }
    answer = list(kinds)[(row in svm.support) + (row in svm.bound)]
    slips = {
        kind: f"That is for a point {where}, with $y (w dot x + b) {test}$."
        for kind, (where, test) in kinds.items()
        if kind != answer
    }
    if not soft:
        slips["$alpha = oo$"] = "Every constraint can be met, so every multiplier is finite."
    return ask(
        f"The {f'SVM with $C = {svm.C}$' if soft else 'hard-margin SVM'} has {weights(rule)}. "
        f"Which is true of the multiplier of {point(row)}?",
        PointPlot(svm.X, svm.y),
        answer,
        f"Its score is ${worked_score(*rule, svm.X[row])}$, so $y (w dot x + b) = {margin}$. It "
        f"is {kinds[answer][0]}, and has $alpha = {svm.alpha[row]}$.",
        [*slips.items(), ("$alpha < 0$", "A multiplier is never negative, whatever the label.")],
        str,
        C=svm.C, row=row,
    )  # fmt: skip


def complementary_slackness(random: Random) -> QuizQuestion:
    """Complementary slackness"""
    return kinds_of_point(random, soft=False)


def _midway(random: Random) -> tuple[PointPlot, list[int], int, int, int]:
    """Return points with multipliers that keep the dual's constraints, those, C, and a pair."""
    X, y = draw.some_points(random, 4), draw.some_labels(random, 4)
    C = random.randint(4, 8)
    alpha = [random.randint(0, C) for _ in X]
    need(any(alpha) and dot(alpha, y) == 0)
    i, j = random.sample(range(4), 2)
    return PointPlot(X, y, columns={"$alpha$": alpha}), alpha, C, i, j


def partner(random: Random) -> QuizQuestion:
    """The other multiplier of the pair"""
    diagram, alpha, C, i, j = _midway(random)
    change, sign = draw.nonzero(random, 2), diagram.y[i] * diagram.y[j]
    new, answer = alpha[i] + change, alpha[j] - sign * change
    need(all(0 <= each <= C for each in (new, answer, alpha[j] + sign * change)))
    return ask(
        f"The table shows SMO part of the way, with $C = {C}$. It picks {points((i, j))}, and "
        f"sets $alpha_{i + 1}$ to ${new}$. What must $alpha_{j + 1}$ become?",
        diagram,
        answer,
        f"The step keeps {BALANCE}. The labels {'agree' if sign > 0 else 'differ'}, so the two "
        f"move {'in opposite directions' if sign > 0 else 'together'}: $alpha_{j + 1} = "
        f"{added([alpha[j], -sign * change])} = {answer}$.",
        [
            (alpha[j] + sign * change, "This moves it the wrong way for these labels."),
            (alpha[j], f"One multiplier cannot move alone and keep {BALANCE}."),
            (new, "The two change by the same amount, but need not be equal."),
        ],
        pair=(i, j), new=new,
    )  # fmt: skip


def box_limits(random: Random) -> QuizQuestion:
    """The pair's line in the box"""
    diagram, alpha, C, i, j = _midway(random)
    total, ahead = alpha[i] + alpha[j], alpha[j] - alpha[i]
    alike, unlike = (max(0, total - C), min(C, total)), (max(0, ahead), min(C, C + ahead))
    same = diagram.y[i] == diagram.y[j]
    answer = alike if same else unlike
    need(answer[0] < answer[1])
    low, high = (total - C, total) if same else (ahead, C + ahead)
    kept = f"+ alpha_{i + 1} = {total}" if same else f"- alpha_{i + 1} = {ahead}"
    return ask(
        f"The table shows SMO part of the way, with $C = {C}$. It picks {points((i, j))}. Over "
        f"exactly what range can $alpha_{j + 1}$ move, with every constraint kept?",
        diagram,
        answer,
        f"The labels {'agree' if same else 'differ'}, so $alpha_{j + 1} {kept}$ throughout. Both "
        f"must stay between $0$ and ${C}$, which leaves ${answer[0]}$ to ${answer[1]}$.",
        [
            ((0, C), f"$alpha_{i + 1}$ moves too, and must also stay in the box."),
            (unlike if same else alike, "This is the range for the other case of the labels."),
            ((low, high), f"This lets $alpha_{j + 1}$ itself leave the box."),
        ],
        lambda ends: f"from ${ends[0]}$ to ${ends[1]}$",
        C=C, pair=(i, j),
    )  # fmt: skip


def _pair(random: Random) -> tuple[PointPlot, int, int, draw.Point]:
    X, y = draw.some_points(random, 4, reach=2), draw.some_labels(random, 4)
    i, j = sorted((y.index(1), y.index(-1)))
    return PointPlot(X, y), i, j, moved(X[i], -1, X[j])


def curvature(random: Random) -> QuizQuestion:
    """The curvature along a pair"""
    diagram, i, j, apart = _pair(random)
    p, q = diagram.X[i], diagram.X[j]
    own, cross, answer = dot(p, p) + dot(q, q), dot(p, q), dot(apart, apart)
    return ask(
        f"SMO picks {points((i, j))}, with the linear kernel. As one multiplier of the pair moves, "
        "the dual follows a parabola. What is the size of its second derivative?",
        diagram,
        answer,
        f"It is $K(x_({i + 1}), x_({i + 1})) + K(x_({j + 1}), x_({j + 1})) - 2 K(x_({i + 1}), "
        f"x_({j + 1})) = {dot(p, p)} + {dot(q, q)} - 2 times {factor(cross)} = {answer}$, which is "
        "the squared distance between the points.",
        [
            (own + 2 * cross, "The cross term is subtracted, whatever the labels."),
            (own - cross, "The cross term counts twice."),
            (own, "This leaves out the cross term."),
        ],
        pair=(i, j),
    )


def first_step(random: Random) -> QuizQuestion:
    """One step of SMO"""
    diagram, i, j, apart = _pair(random)
    square, C = dot(apart, apart), Fraction(1, random.choice((1, 2, 3, 4, 5, 10)))
    peak = 2 / square
    need(peak != C)
    answer, clipped = min(peak, C), peak > C
    return ask(
        f"SMO starts with every $alpha = 0$, the linear kernel and $C = {C}$. Its first step "
        f"optimizes {points((i, j))}. What is $alpha_{i + 1}$ after the step?",
        diagram,
        answer,
        f"The labels differ, so both multipliers take one value $alpha$. The points' squared "
        f"distance is ${squares(apart)} = {square}$, so the dual is $2 alpha - 1/2 times {square} "
        f"alpha^2$. Its peak is at ${peak}$, which is "
        + (f"clipped to $C = {C}$." if clipped else "inside the box."),
        [
            (peak, "This is the peak, which is outside the box.")
            if clipped
            else (C, "The peak comes before the wall of the box."),
            (peak / 2, "Both multipliers rise, so the slope is $2$, and not $1$."),
            (square / 2, "Divide the slope by the curvature, and not the reverse."),
            (0, "Both can rise together, which keeps the balance."),
        ],
        C=C, pair=(i, j),
    )  # fmt: skip


def violator(random: Random) -> QuizQuestion:
    """Which point breaks the KKT conditions"""
    X, y = draw.some_points(random, 4, reach=2), draw.some_labels(random, 4)
    C = random.choice((1, 2))
    alpha = [C * HALF * random.randint(0, 2) for _ in X]
    need(any(alpha) and dot(alpha, y) == 0)
    w = combined([each * label for each, label in zip(alpha, y, strict=True)], X)
    rule = w, random.randint(-2, 2)
    found = draw.margins(rule, X, y)
    pairs = enumerate(zip(alpha, found, strict=True))
    broken = [i for i, (a, margin) in pairs if (margin < 1 and a < C) or (margin > 1 and a > 0)]
    need(len(broken) == 1 and any(w))
    row = broken[0]
    asks = [f"$y f(x) {'>=' if a == 0 else '<=' if a == C else '='} 1$" for a in alpha]
    return ask(
        f"A solver with $C = {C}$ holds the multipliers in the table, and $b = {rule[1]}$. They "
        "give the scores $f(x)$ beside them. Which point breaks the KKT conditions?",
        PointPlot(X, y, columns={"$alpha$": alpha, "$f(x)$": draw.scores(rule, X)}),
        row,
        f"The values of $y f(x)$ are {each_of(found)}. With $alpha = {alpha[row]}$, {point(row)} "
        f"needs {asks[row]}.",
        [
            (i, f"With $alpha = {alpha[i]}$ it needs {asks[i]}, and it has ${found[i]}$.")
            for i in range(4)
            if i != row
        ],
        point,
        C=C,
        b=rule[1],
    )
