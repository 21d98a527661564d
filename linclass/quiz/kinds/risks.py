"""Risk, and how a learner is measured: errors, folds and confusion matrices."""

from fractions import Fraction
from random import Random
from statistics import NormalDist

from linclass.figures.wording import listed
from linclass.learn.generators import normal_cdf
from linclass.learn.rationals import Root, dot
from linclass.quiz.diagrams import Grid, Grids, PointPlot
from linclass.quiz.kinds import numbers as draw
from linclass.quiz.kinds.numbers import HALF
from linclass.quiz.question import QuizQuestion, ask, need
from linclass.quiz.writing import added, each_of, factor, percent, points, squares, weights

PHI = "$Phi$ is the standard normal distribution function."


def _clouds(random: Random) -> tuple[PointPlot, int, int, int, str]:
    """Return a sample of two Gaussian classes, their means and spread, and a text on them."""
    low, spread = random.randint(-6, 6), random.randint(2, 4)
    high = low + random.randint(spread, 4 * spread)
    noise = NormalDist(0, spread).samples(120, seed=random.getrandbits(32))
    X = [(noise[i] + (high if i % 2 else low), noise[60 + i]) for i in range(60)]
    text = (
        f"Two classes are equally likely. Class $-1$ is Gaussian about $({low}, 0)$, and class "
        f"$+1$ about $({high}, 0)$. The coordinates are independent, each with standard deviation "
        f"${spread}$."
    )
    return PointPlot(X, [-1, 1] * 30, sample=True), low, high, spread, text


def _tails(ends: tuple[Fraction, ...]) -> str:
    """Write the mean of the normal distribution function at one place or two."""
    share = "1/2 " * (len(ends) - 1)
    return f"${' + '.join(f'{share}Phi({end})' for end in ends)}$"


def bayes_risk(random: Random) -> QuizQuestion:
    """The Bayes risk"""
    diagram, low, high, spread, text = _clouds(random)
    z = Fraction(high - low, 2 * spread)
    return ask(
        f"{text} What is the Bayes risk? {PHI}",
        diagram,
        (-z,),
        f"The best boundary is midway, ${HALF * (high - low)}$ from each mean, which is ${z}$ in "
        f"standard deviations. Each class crosses it with probability $Phi({-z}) approx "
        f"{normal_cdf(float(-z)):.3f}$.",
        [
            ((-2 * z,), "The boundary is only half of the way to the other mean."),
            ((z,), "This is the chance of being right."),
            ((-z * spread,), "Measure the distance in standard deviations."),
        ],
        _tails,
        means=(low, high), spread=spread,
    )  # fmt: skip


def bayes_boundary(random: Random) -> QuizQuestion:
    """The Bayes classifier"""
    diagram, low, high, spread, text = _clouds(random)
    middle = HALF * (low + high)
    return ask(
        f"{text} Where does the Bayes classifier say $+1$?",
        diagram,
        (middle, ">"),
        "It picks the class whose density is larger. The spreads are equal, so that is the class "
        f"with the nearer mean, and the boundary is at $({added((low, high))})/2 = {middle}$.",
        [
            ((HALF * (high - low), ">"), "This is half of the distance, and not the midpoint."),
            ((middle, "<"), "This is the side of class $-1$."),
            ((high, ">"), "This would miss half of class $+1$."),
        ],
        lambda rule: f"$x_1 {rule[1]} {rule[0]}$",
        means=(low, high), spread=spread,
    )  # fmt: skip


def threshold_risk(random: Random) -> QuizQuestion:
    """The risk of a threshold"""
    diagram, low, high, spread, text = _clouds(random)
    at = random.randint(low + 1, high - 1)
    left, right = Fraction(low - at, spread), Fraction(at - high, spread)
    need(left != right)
    return ask(
        f"{text} A rule says $+1$ when $x_1 > {at}$. What is its risk? {PHI}",
        PointPlot(diagram.X, diagram.y, ((1, 0), -at), sample=True),
        (left, right),
        f"In standard deviations, the threshold is ${-left}$ from the mean of class $-1$, and "
        f"${-right}$ from that of class $+1$. Each tail beyond it counts for half.",
        [
            ((left,), "This is the error on class $-1$ alone."),
            (((left + right) / 2,), "This is the Bayes risk, which needs the midpoint."),
            ((left, -right), "The second term is the share of class $+1$ that is right."),
        ],
        _tails,
        means=(low, high), spread=spread, at=at,
    )  # fmt: skip


def empirical_risk(random: Random) -> QuizQuestion:
    """The empirical risk"""
    rule, count = draw.some_rule(random), random.randint(6, 8)
    X, y = draw.labelled(random, rule, count, wrong=random.randint(2, 3))
    wrong = [i for i, each in enumerate(draw.margins(rule, X, y)) if each < 0]
    risk = Fraction(len(wrong), count)
    return ask(
        f"The line has {weights(rule)}. What is its empirical risk on these points, under the "
        "zero-one loss?",
        PointPlot(X, y, rule),
        risk,
        f"It misclassifies {points(wrong)}, where $y (w dot x + b) < 0$. That is {len(wrong)} of "
        f"{count}.",
        [
            (1 - risk, "This is the accuracy."),
            (Fraction(sum(y[i] > 0 for i in wrong), count), "Both classes' mistakes count."),
            (risk / (1 - risk), "Divide by all the points, and not only the correct ones."),
        ],
        rule=rule,
    )


def least_risk(random: Random) -> QuizQuestion:
    """Empirical risk minimization"""
    X = [(x, random.randint(0, 4)) for x in sorted(random.sample(range(10), 8))]
    y = [1 if x + random.gauss(0, 3) > 4.5 else -1 for x, _ in X]
    places = [X[i][0] + HALF for i in sorted(random.sample(range(7), 4))]
    errors = {at: sum(m < 0 for m in draw.margins(((1, 0), -at), X, y)) for at in places}
    best, second, *_ = sorted(places, key=errors.__getitem__)
    need(0 < errors[best] < errors[second] and len({*y}) == 2 and len({x[1] for x in X}) > 2)
    return ask(
        "Each of these rules says $+1$ where its inequality holds. Which does empirical risk "
        "minimization choose among them?",
        PointPlot(X, y),
        best,
        f"The thresholds {each_of(places)} make {each_of(errors.values())} mistakes. It takes the "
        "fewest.",
        [(at, f"This makes {errors[at]} mistakes.") for at in places if at != best],
        lambda at: f"$x_1 > {at}$",
    )


def standard_error(random: Random) -> QuizQuestion:
    """The standard error of a mean"""
    errors = [random.randint(8, 24) for _ in range(4)]
    mean = Fraction(sum(errors), 4)
    need(mean.denominator == 1 and len({*errors}) > 1)
    apart = [each - mean for each in errors]
    total = dot(apart, apart)
    deviation = Root.of(total / 3)
    need(deviation.radicand == 1)
    return ask(
        "The figure gives a learner's test error in four independent trials. What is the standard "
        "error of their mean, in percentage points? Use the sample variance, which divides by 3.",
        Grids([Grid("Test error (%)", [errors], columns=[f"trial {k}" for k in range(1, 5)])]),
        Root.of(total / 12),
        f"The mean is ${mean}$, and the variance is $({squares(apart)})/3 = {total / 3}$. Divide "
        f"its root by $sqrt(4)$, which gives ${Root.of(total / 12)}$.",
        [
            (deviation, "This is the standard deviation of one trial."),
            (Root.of(total / 48), "Divide by the root of the number of trials."),
            (Root.of((total / 12) ** 2), "This is the variance of the mean. Take its root."),
        ],
    )


def more_trials(random: Random) -> QuizQuestion:
    """How many trials are needed"""
    trials, times = random.choice((5, 10, 20, 25)), random.randint(3, 5)
    wanted = random.randint(1, 4)
    cells = [[random.randint(12, 30), wanted * times / 10]]
    return ask(
        f"The figure sums up {trials} independent trials. About how many trials in all would bring "
        f"the standard error down to {wanted / 10} percentage points?",
        Grids([Grid("Test error (%)", cells, columns=["mean", "standard error"])]),
        trials * times**2,
        f"The standard error falls with the root of the number of trials. To divide it by {times} "
        f"takes ${times}^2 times {trials} = {trials * times**2}$.",
        [
            (trials * times, "The standard error falls only with the root of the number."),
            (round(trials * times**0.5), "The number grows with the square, and not the root."),
            (trials * (times**2 - 1), "This is how many more are needed."),
        ],
        trials=trials, wanted=Fraction(wanted, 10),
    )  # fmt: skip


def _learning_curve(random: Random, name: str) -> tuple[Grids, list[str], list[int], list[int]]:
    """Return the errors of four settings, of which the later ones overfit."""
    settings = ["0.1", "1", "10", "100"]
    training = sorted(random.sample(range(22), 4), reverse=True)
    gaps = sorted(random.sample(range(1, 24), 4))
    validation = [error + gap for error, gap in zip(training, gaps, strict=True)]
    need(len({*validation}) == 4 and min(validation) in validation[1:3])
    grid = Grid("Error (%)", [training, validation], ["training", "validation"],
                [f"{name} = {each}" for each in settings])  # fmt: skip
    return Grids([grid]), settings, training, validation


def choose_setting(random: Random) -> QuizQuestion:
    """Choose a setting"""
    name, symbol = random.choice((("C", "C"), ("γ", "gamma")))
    diagram, settings, _, validation = _learning_curve(random, name)
    best = validation.index(min(validation))
    slips = {
        0: "This has the smallest gap, but it underfits: both of its errors are high.",
        3: "This has the least training error, but it overfits.",
        3 - best: f"Its validation error is {validation[3 - best]}%, which is not the least.",
    }
    return ask(
        f"The figure gives the errors of an SVM with an RBF kernel, for four values of "
        f"${symbol}$. Which should be chosen?",
        diagram,
        best,
        f"Choose by the points that training did not see. The least validation error is "
        f"{validation[best]}%, at ${symbol} = {settings[best]}$.",
        slips.items(),
        lambda k: f"${symbol} = {settings[k]}$",
    )


def generalization(random: Random) -> QuizQuestion:
    """The error to expect"""
    wrong, sizes = sorted(random.sample(range(1, 16), 2)), (200, random.choice((50, 100)))
    training, test = (Fraction(k, size) for k, size in zip(wrong, sizes, strict=True))
    cells = [[size - k, k] for k, size in zip(wrong, sizes, strict=True)]
    return ask(
        "A classifier is trained once, and then tried on test points that played no part in it. "
        "Which is the unbiased estimate of its error on new points?",
        Grids([Grid("Points", cells, ["training", "test"], ["right", "wrong"])]),
        test,
        f"Only the test points are new to it. It gets {wrong[1]} of {sizes[1]} wrong, which is "
        f"{percent(test)}.",
        [
            (training, "The training error flatters the classifier that was fitted to it."),
            (Fraction(sum(wrong), sum(sizes)), "Pooling lets the training points flatter it."),
            (test - training, "This is the generalization gap."),
        ],
        percent,
    )


def cross_validation(random: Random) -> QuizQuestion:
    """Cross-validation"""
    cells = [[random.randint(2, 14) for _ in range(3)] for _ in range(4)]
    settings, totals = ["0.1", "1", "10", "100"], [sum(row) for row in cells]
    best, lucky = totals.index(min(totals)), cells.index(min(cells, key=min))
    need(totals.count(min(totals)) == 1 and min(cells[lucky]) < min(cells[best]))
    grid = Grid("Validation mistakes", cells, [f"C = {each}" for each in settings],
                [f"fold {k}" for k in (1, 2, 3)])  # fmt: skip
    slips = {k: f"Its folds have {totals[k]} mistakes in all." for k in range(4) if k != best}
    slips[lucky] = f"It has the best single fold, but {totals[lucky]} mistakes in all."
    return ask(
        "The figure gives the mistakes on three folds of equal size. Which $C$ does "
        "cross-validation choose?",
        Grids([grid]),
        best,
        f"The rows add up to {listed(map(str, totals))}. The least mean error is at "
        f"$C = {settings[best]}$.",
        slips.items(),
        lambda k: f"$C = {settings[k]}$",
    )


def scaling(random: Random) -> QuizQuestion:
    """Scaling inside a fold"""
    mean, spread, held = random.randint(10, 40), random.randint(2, 6), random.randint(5, 50)
    training = random.sample([mean - spread, mean + spread] * 2, 4)
    need((held - mean) % 5 == 0 and held != mean)
    answer = Fraction(held - mean, spread)
    return ask(
        "One feature is standardized inside a fold of cross-validation. What does the validation "
        "point's value become? Use the variance that divides by the number of points.",
        Grids([Grid("Training", [training]), Grid("Validation", [[held]])]),
        answer,
        f"The scaling is fitted on the training points alone. Their mean is ${mean}$, and their "
        f"standard deviation is ${spread}$. So $({held} - {mean})/{factor(spread)} = {answer}$.",
        [
            (answer * Fraction(4, 5), "This lets the validation point into the mean."),
            (answer / spread, "This divides by the variance."),
            (0, "This centers the validation point on its own mean."),
        ],
    )


def _confusion(random: Random) -> tuple[Grids, int, int, int, int]:
    """Return a confusion matrix of 100 points with a rare positive class, and its four counts."""
    found, missed, alarms = random.randint(2, 15), random.randint(1, 10), random.randint(1, 12)
    rest = 100 - found - missed - alarms
    grid = Grid("Test points", [[found, missed], [alarms, rest]], ["truly +1", "truly −1"],
                ["called +1", "called −1"])  # fmt: skip
    return Grids([grid]), found, missed, alarms, rest


def recall(random: Random) -> QuizQuestion:
    """Read a confusion matrix"""
    diagram, found, missed, alarms, rest = _confusion(random)
    answer = Fraction(found, found + missed)
    return ask(
        "The figure is a confusion matrix. What share of the points of class $+1$ does the "
        "classifier find? This is its recall.",
        diagram,
        answer,
        f"Class $+1$ has ${found} + {missed} = {found + missed}$ points, and {found} are found.",
        [
            (Fraction(found, found + alarms), "This is the precision, which reads down a column."),
            (Fraction(found + rest, 100), "This is the accuracy."),
            (Fraction(found, 100), "Divide by the size of the class, and not by all the points."),
        ],
    )


def baseline(random: Random) -> QuizQuestion:
    """Accuracy with a rare class"""
    diagram, found, missed, alarms, rest = _confusion(random)
    return ask(
        "The figure is a classifier's confusion matrix. What accuracy would a rule that always "
        "says $-1$ have on the same points?",
        diagram,
        Fraction(alarms + rest, 100),
        f"It is right on all of class $-1$: ${alarms} + {rest} = {alarms + rest}$ of 100 points, "
        "though it finds none of class $+1$.",
        [
            (Fraction(found + rest, 100), "This is the accuracy of the classifier itself."),
            (Fraction(missed + rest, 100), "This is the share that the classifier calls $-1$."),
            (HALF, "That needs classes of equal size."),
        ],
        percent,
    )
