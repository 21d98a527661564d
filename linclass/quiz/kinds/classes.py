"""Three or more classes, and images as vectors."""

from fractions import Fraction
from itertools import combinations
from random import Random

from linclass.figures.wording import listed
from linclass.learn.exact_perceptron import exact_perceptron
from linclass.learn.multiclass import pairs_of
from linclass.learn.rationals import dot
from linclass.quiz.diagrams import Grid, Grids, PointPlot
from linclass.quiz.kinds import numbers as draw
from linclass.quiz.kinds.numbers import Point
from linclass.quiz.question import QuizQuestion, ask, need
from linclass.quiz.writing import added, each_of, weights, written

NAMES = ("oak", "elm", "ash", "fir", "yew")
_STROKES = {"0": "111101111", "1": "010010010", "4": "101111001", "7": "111001001"}


def _against_rest(random: Random) -> tuple[list[draw.Rule], PointPlot, str]:
    """Return a rule for each of three classes, points that they get right, and a text on them."""
    rules = [draw.some_rule(random) for _ in range(3)]
    places = draw.some_points(random, 24)
    claims = {x: [k for k in range(3) if draw.scores(rules[k], [x])[0] >= 0] for x in places}
    X = [x for x in places if len(claims[x]) == 1]
    y = [claims[x][0] for x in X]
    need(min(map(y.count, range(3))) >= 2)
    each = "; ".join(f"{NAMES[k]} has {weights(rule)}" for k, rule in enumerate(rules))
    text = f"Each class has a classifier against the rest: {each}."
    return rules, PointPlot(X, y, classes=NAMES[:3], sample=True), text


def largest_score(random: Random) -> QuizQuestion:
    """One-versus-rest"""
    rules, diagram, text = _against_rest(random)
    x = draw.new_point(random, diagram.X)
    f = [draw.scores(rule, [x])[0] for rule in rules]
    claims, best = sum(each > 0 for each in f), f.index(max(f))
    need(all(f) and len({*f}) == 3 and claims != 1)
    return ask(
        f"{text} Which class does one-versus-rest give the new point $x = {written(x)}$?",
        PointPlot(diagram.X, diagram.y, probe=x, classes=diagram.classes, sample=True),
        NAMES[best],
        f"The scores are {each_of(f)}. {'Several' if claims else 'None'} of the classifiers claim "
        f"the point, and the largest score settles it: {NAMES[best]}.",
        [
            *(
                (NAMES[k], f"Its score, ${f[k]}$, is not the largest.")
                for k in range(3)
                if k != best
            ),
            ("none", "The largest score decides, however many of them are positive."),
        ],
        str,
        rules=rules,
    )


def unclaimed(random: Random) -> QuizQuestion:
    """The region that nobody claims"""
    rules, diagram, text = _against_rest(random)
    f = {x: [draw.scores(rule, [x])[0] for rule in rules] for x in draw.some_points(random, 12)}
    free = [x for x in f if max(f[x]) < 0]
    claimed = [x for x in f if max(f[x]) > 0 and x not in diagram.X]
    need(free)
    return ask(
        f"{text} Which of these places does none of the three claim?",
        diagram,
        free[0],
        f"At ${written(free[0])}$ the scores are {each_of(f[free[0]])}. All are negative.",
        [(x, f"Its scores are {each_of(f[x])}, and a positive one is a claim.") for x in claimed],
        rules=rules,
    )


def vote(random: Random) -> QuizQuestion:
    """One-versus-one"""
    pairs = list(combinations(range(4), 2))
    f = [draw.nonzero(random, 5) for _ in pairs]
    winners = [pair[score < 0] for pair, score in zip(pairs, f, strict=True)]
    votes = [winners.count(k) for k in range(4)]
    best, loudest = votes.index(max(votes)), winners[f.index(max(f, key=abs))]
    need(votes.count(max(votes)) == 1 and loudest != best)
    slips = {k: f"It wins {votes[k]} of its 3 contests." for k in range(4) if k != best}
    slips[loudest] = "It has the score of greatest size, but each contest is one vote."
    rows = [f"{NAMES[a]} against {NAMES[b]}" for a, b in pairs]
    return ask(
        "The figure gives the scores of six one-versus-one classifiers at a new point. A positive "
        "score favors the class named first. Which class wins the vote?",
        Grids([Grid("Score", [[each] for each in f], rows)]),
        best,
        f"The contests go to {listed(NAMES[k] for k in winners)}. So {NAMES[best]} has the most "
        f"votes, {votes[best]}.",
        slips.items(),
        NAMES.__getitem__,
    )


def cost(random: Random) -> QuizQuestion:
    """The cost of one-versus-one"""
    count = random.randint(4, 5)
    sizes = [10 * random.randint(1, 9) for _ in range(count)]
    pairs, total = pairs_of(count, "ovo"), sum(sizes)
    rows = (count - 1) * total
    return ask(
        "The figure gives the size of each class. How many classifiers does one-versus-one train, "
        "and how many points do their training sets hold, added together?",
        Grids([Grid("Training points", [sizes], columns=NAMES[:count])]),
        (len(pairs), rows),
        f"There is one for each pair: $({count} times {count - 1})/2 = {len(pairs)}$. Each point "
        f"is in {count - 1} of them, which makes ${count - 1} times {total} = {rows}$.",
        [
            ((count, count * total), "This is one-versus-rest."),
            ((2 * len(pairs), 2 * rows), "This counts each pair twice."),
            ((len(pairs), len(pairs) * total), "Each classifier sees only its own two classes."),
        ],
        lambda pair: f"{pair[0]} classifiers, {pair[1]} points",
    )


def confusions(random: Random, names: tuple[str, ...] = NAMES[:3]) -> QuizQuestion:
    """A confusion matrix of three classes"""
    cells = [
        [random.randint(*((10, 20) if i == j else (0, 5))) for j in range(3)] for i in range(3)
    ]
    k = random.randrange(3)
    right, size, called = cells[k][k], sum(cells[k]), sum(row[k] for row in cells)
    answer = Fraction(size - right, size)
    grid = Grid("Test points", cells, [f"truly {each}" for each in names],
                [f"called {each}" for each in names])  # fmt: skip
    return ask(
        f"The figure is a confusion matrix. What share of class {names[k]} is misclassified?",
        Grids([grid]),
        answer,
        f"Its row has ${added(cells[k])} = {size}$ points, with {size - right} off the diagonal.",
        [
            (Fraction(called - right, called), "This reads down the column."),
            (1 - answer, "This is the share that is right."),
            (Fraction(size - right, sum(map(sum, cells))), "Divide by the size of the class."),
        ],
        row=k,
    )


def digit_confusions(random: Random) -> QuizQuestion:
    """Which digits are misread"""
    return confusions(random, random.choice((("3", "5", "8"), ("4", "7", "9"), ("1", "2", "7"))))


def _image(random: Random, digit: str) -> Point:
    """Return the nine pixels of a digit, in ink of uneven strength."""
    return tuple(int(on) * random.randint(1, 2) for on in _STROKES[digit])


def _square(title: str, pixels: Point) -> Grid:
    return Grid(title, [pixels[:3], pixels[3:6], pixels[6:]])


def _reader(random: Random) -> tuple[Point, Point, Grids]:
    w = tuple(random.randint(-2, 2) for _ in range(9))
    x = _image(random, random.choice(list(_STROKES)))
    return w, x, Grids([_square("Weights", w), _square("Image", x)])


def image_score(random: Random) -> QuizQuestion:
    """The score of an image"""
    (w, x, diagram), b = _reader(random), draw.nonzero(random)
    terms = [weight * pixel for weight, pixel in zip(w, x, strict=True) if pixel]
    return ask(
        f"A tiny image $x$ and the weights $w$ are shown pixel by pixel, and $b = {b}$. What is "
        "the score $w dot x + b$?",
        diagram,
        sum(terms) + b,
        f"Multiply each inked pixel by its weight, and add $b$: ${added([*terms, b])} = "
        f"{sum(terms) + b}$.",
        [
            (sum(terms), "This leaves out $b$."),
            (dot(w, map(bool, x)) + b, "A darker pixel counts for more."),
            (sum(map(abs, terms)) + b, "Ink on a negative weight lowers the score."),
        ],
        b=b,
    )


def image_update(random: Random) -> QuizQuestion:
    """An update adds an image"""
    w, x, diagram = _reader(random)
    score = dot(w, x)
    need(score)
    y = -1 if score > 0 else 1
    new = exact_perceptron([x, (0,) * 9], [y, -y], w0=w, bias=False, max_epochs=1).trace[0].w
    return ask(
        f"A perceptron with no bias and $eta = 1$ misreads this image, whose label is $y = {y}$. "
        "What is the top row of the weights after the update?",
        diagram,
        new[:3],
        f"The update {'adds' if y > 0 else 'subtracts'} the image, pixel by pixel: "
        f"${written(w[:3])} {'+' if y > 0 else '-'} {written(x[:3])} = {written(new[:3])}$.",
        [
            (draw.moved(w, -y, x)[:3], "This steps the wrong way: add $y x$."),
            (draw.moved(w, y, [1] * 9)[:3], "Each weight moves by its own pixel's value."),
            (draw.scaled(y, x)[:3], "The update is added to the old weights."),
        ],
        y=y,
    )


def image_distance(random: Random) -> QuizQuestion:
    """A kernel between two images"""
    first, second = (_image(random, digit) for digit in random.sample(list(_STROKES), 2))
    apart = [each for each in draw.moved(first, -1, second) if each]
    square, gamma = dot(apart, apart), Fraction(1, random.choice((2, 4, 10)))
    return ask(
        f"With $K(x, x') = exp(-gamma norm(x - x')^2)$ and $gamma = {gamma}$, what is the kernel's "
        "value for these two images?",
        Grids([_square("First image", first), _square("Second image", second)]),
        gamma * square,
        f"The squared differences of the pixels add up to ${added(e * e for e in apart)} = "
        f"{square}$. Times $gamma$, that is ${gamma * square}$.",
        [
            (gamma * sum(map(abs, apart)), "Each difference is squared."),
            (gamma * dot(first, second), "This uses the inner product, and not the distance."),
            (square / gamma, "This divides by $gamma$, as if it were a width."),
        ],
        lambda exponent: f"$exp({-exponent})$",
        gamma=gamma,
    )


def nearest_image(random: Random) -> QuizQuestion:
    """The image nearest the boundary"""
    w = tuple(random.randint(-1, 1) for _ in range(9))
    images = [_image(random, digit) for digit in random.choices("17", k=4)]
    f = [dot(w, x) for x in images]
    sizes = [abs(each) for each in f]
    best = sizes.index(min(sizes))
    need(sizes.count(min(sizes)) == 1 and min(f) < f[best] < max(f))
    grids = [_square(f"Image {k + 1}", x) for k, x in enumerate(images)]
    return ask(
        "A linear classifier has these weights and $b = 0$. Which image is nearest its boundary?",
        Grids([_square("Weights", w), *grids]),
        best,
        f"The scores are {each_of(f)}. The distance is the size of the score over $norm(w)$, so "
        f"image {best + 1} is nearest.",
        [(k, f"Its score, ${f[k]}$, is farther from $0$.") for k in range(4) if k != best],
        lambda k: f"image {k + 1}",
    )
