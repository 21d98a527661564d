import math
from fractions import Fraction

import pytest
from lecture_checks import blobs, check_teaching, perform
from worked_checks import OR, Tuple, check, random_table, sheet, textbook, value_of

from linclass.errors import LinclassError
from linclass.learn import Kernel, fit_svm
from linclass.learn.exact_svm import exact_svm
from linclass.lecture import Lecture
from linclass.lessons.shared.worksheet import drawn, figure_of
from linclass.lessons.svm_by_hand.equation_marks import MultiplierTags, StepArrows, marks_for
from linclass.lessons.svm_by_hand.equations import NAMES
from linclass.lessons.svm_by_hand.facts import EXERCISE, Facts, margin_of
from linclass.lessons.svm_by_hand.views import Equations, margin_span, strips_on

NAME = "svm-by-hand"
QUADRATIC = {"kernel": "poly", "coef0": 1}


def kernel(svm, a, b):
    return (svm.kernel.gamma * (Tuple(a) * Tuple(b)) + svm.kernel.coef0) ** svm.kernel.degree


def score(svm, x):
    rows = zip(svm.alpha, svm.y, svm.X, strict=True)
    return sum(alpha * y * kernel(svm, point, x) for alpha, y, point in rows) + svm.b


def failing(svm):
    """The rows that break a KKT condition."""
    C, margins = svm.C or math.inf, [y * score(svm, x) for x, y in zip(svm.X, svm.y, strict=True)]
    return {
        i
        for i, (alpha, margin) in enumerate(zip(svm.alpha, margins, strict=True))
        if not 0 <= alpha <= C or (margin < 1 and alpha < C) or (margin > 1 and alpha > 0)
    }


def check_system(system, symbols):
    """Every equation holds, every note makes its row, and each unknown ends up alone."""
    before = system.rows
    for step in system.steps:
        old = dict(zip(NAMES, map(Tuple, before), strict=False))
        for name, note, row in zip(old, step.notes, step.rows, strict=True):
            assert value_of([note or f'"{name}"'], **old) == row
        assert [row[step.column] for row in step.rows] == [
            name == NAMES[step.pivot] for name in old
        ]
        before = step.rows
    for rows in (system.rows, *(step.rows for step in system.steps), system.solved):
        assert all(value_of(system.terms(row), **symbols) is True for row in rows)
    assert sorted("".join(system.terms(row)[:-1]) for row in system.solved) == sorted(
        system.unknowns
    )


def check_arithmetic(facts):
    svm = facts.svm
    symbols = {f"alpha_{i + 1}": alpha for i, alpha in enumerate(svm.alpha)} | {"b": svm.b}
    symbols |= {f"w_{k + 1}": weight for k, weight in enumerate(svm.w or ())}
    assert not failing(svm)
    if facts.free:
        check_system(facts.system, symbols)
    if facts.pinned:
        check_system(facts.alpha_system, symbols)
    for i, x in enumerate(svm.X):
        check(margin_of(svm, i), svm.y[i] * score(svm, x))
        if not facts.linear and facts.expansion:
            features = {f"x_{k + 1}": value for k, value in enumerate(x)}
            assert value_of(facts.expansion.terms, **features) == score(svm, x)
    if facts.linear:
        assert value_of(facts.expansion.terms) is True
    points = [svm.X[i] for i in svm.support]
    gram = tuple(tuple(kernel(svm, a, b) for b in points) for a in points)
    assert facts.gram in (None, gram)
    check(facts.gram_entry, gram[0][1])
    check(facts.balance, 0)
    check(facts.verdict, score(svm, facts.newcomer))
    assert value_of(facts.bias_range.terms, b=svm.b) is True
    if facts.slack:
        check(facts.slack[1], max(1 - y * score(svm, x) for x, y in zip(svm.X, svm.y, strict=True)))
    if facts.margin:
        beta = Tuple(svm.beta[i] for i in svm.support)
        squared = beta * Tuple(beta * Tuple(row) for row in gram)
        for side in " ".join(facts.margin.terms).split("="):
            assert value_of([side], sqrt=math.sqrt) == pytest.approx(squared**-0.5, rel=1e-12)
    if svm.other_alpha:
        other = {f"alpha_{i + 1}": alpha for i, alpha in enumerate(svm.other_alpha)}
        assert all(value_of([term], **other) for term in facts.other_alpha.terms)
    for guess in facts.wrong_guesses:
        assert set(guess.failing) == failing(guess.svm) != set() and sum(guess.svm.beta) == 0
        assert value_of(guess.evidence.terms) is True


def test_every_line_of_random_exercises():
    seen = set()
    for seed in range(90):
        data, C = random_table(seed), [1, 0.25, math.inf, 2, math.inf][seed % 5]
        shape = Kernel("poly", 1, 2, 1) if seed % 4 == 0 else Kernel()
        try:
            facts = Facts(svm := exact_svm(data.X, data.y, C=C, kernel=shape))
        except LinclassError:
            continue
        check_arithmetic(facts)
        rounded = fit_svm(data.X, data.y, C=C, kernel=shape)
        assert rounded.decision == pytest.approx(list(map(float, svm.decision)), abs=1e-7)
        kinds = {"pinned": facts.pinned, "spare": facts.spare, "many α": svm.other_alpha}
        kinds |= {"many b": not svm.b_unique, "slack": facts.slack, "kernel": not facts.linear}
        seen |= {name for name, found in kinds.items() if found}
    assert seen == {"pinned", "spare", "many α", "many b", "slack", "kernel"}


@pytest.mark.parametrize(
    "name",
    ["lihang_7_1", "lihang_exercise_7_2", "lfd_8_2", "islr_9_3", "burges_square", "four_on_margin"],
)
def test_every_line_of_a_textbook_exercise(name):
    data = textbook(name)
    check_arithmetic(Facts(exact_svm(data.X, data.y, C=math.inf)))


def test_a_row_operation_is_on_screen_only_beside_the_rows_that_it_cites(monkeypatch):
    written, seen = [], set()
    write, play = Equations.notes, Lecture.play

    def recording(equations, notes):
        view = write(equations, notes)
        for step in equations.system.steps:
            if notes is step.notes:
                written.append((view, equations, step))
        return view

    def checking(lecture, *animations, **options):
        on_screen = set(lecture.get_mobject_family_members())
        for view, equations, step in written:
            if on_screen & set(view):
                seen.add(step)
                rows = dict(zip(NAMES, map(Tuple, equations.shown), strict=False))
                for note, row in zip(step.notes, step.rows, strict=True):
                    assert not note or value_of([note], **rows) == row
        play(lecture, *animations, **options)

    monkeypatch.setattr(Equations, "notes", recording)
    monkeypatch.setattr(Lecture, "play", checking)
    facts = perform(NAME).lecture.facts
    assert seen == {*facts.system.steps, *facts.alpha_system.steps} != set()


def pinned_exercises():
    for seed in range(60):
        data = random_table(seed)
        if data.d <= 2:
            facts = Facts(exact_svm(data.X, data.y, C=2))
            if facts.pinned and facts.system.steps:
                yield figure_of(data), facts


def test_the_score_changes_along_each_arrow_by_the_right_side_of_its_equation():
    exercises = list(pinned_exercises())
    assert len(exercises) >= 5
    for plot, facts in exercises:
        marks, X = marks_for(plot, facts, facts.system), plot.dots.X
        w = drawn(plot, facts.svm.w)
        assert isinstance(marks, StepArrows) and len(marks.arrows) == len(facts.svm.w)
        for r, arrow in marks.arrows.items():
            assert arrow.tail == pytest.approx(X[facts.free[marks.first.pivot]])
            assert arrow.tip == pytest.approx(X[facts.free[r]])
        for step in facts.system.steps:
            for motion in marks.follow(step.rows):
                motion.skip()
            for r, arrow in marks.arrows.items():
                assert w @ (arrow.tip - arrow.tail) == pytest.approx(float(step.rows[r][-1]))
        for arrow in marks.arrows.values():
            assert sorted(arrow.tip - arrow.tail) == pytest.approx([0, 1])


def test_a_multiplier_is_written_by_its_point_once_an_equation_gives_it():
    plot, facts = figure_of(EXERCISE), Facts(exact_svm(EXERCISE.X, EXERCISE.y, C=math.inf))
    marks = marks_for(plot, facts, facts.alpha_system)
    assert isinstance(marks, MultiplierTags)
    values = [value for _, value in marks]
    shown = [
        [values.index(swap.entering[0]) for swap in marks.follow(step.rows)]
        for step in facts.alpha_system.steps
    ]
    assert shown == [[], [1], [0, 2]]
    for tag, row in zip(marks, facts.free, strict=True):
        assert ((plot.crowd() - tag.get_center()) ** 2).sum(axis=1).argmin() == row


def test_the_default_exercise():
    show = perform(NAME)
    check_teaching(show, "support vectors", "margin", "KKT conditions")
    check_arithmetic(show.lecture.facts)
    spoken = {line.key: line.speech.spoken for line in show.lecture.timeline}
    assert "2 root 5 over 5" in spoken["solve.margin"] and "one eighth" in spoken["solve.alphas"]
    assert show.lecture.facts.svm.w == (1, Fraction(1, 2))
    assert {"wrong-guess.intruder", "wrong-guess.multiplier"} <= set(show.said)


@pytest.mark.parametrize(
    ("settings", "key", "words"),
    [
        ({"data": sheet("third")}, "solve.margin", "3√2/4"),
        (
            {"data": sheet("and"), "notation": "bishop"},
            "solve.reveal",
            "(2, 2), and the bias is −3",
        ),
        ({"notation": "bishop"}, "solve.eliminate", "Next, the first multiplier"),
        ({"data": OR, "C": 1}, "check.slack", "first point falls short"),
        ({"data": sheet("xor"), "C": 1}, "solve.no-equations", "b is not unique"),
        ({"data": textbook("haykin_xor"), **QUADRATIC}, "guess.gram", "Gram matrix"),
        ({"data": textbook("zaki_hard")}, "check.other", "α is not unique"),
        ({"data": random_table(1, 8, 3)}, "check.proved", "optimal"),
    ],
)
def test_exercises_from_sheets(settings, key, words):
    show = perform(NAME, **settings)
    check_arithmetic(show.lecture.facts)
    assert words in show.said[key] and show.seconds <= 360
    assert sum(bool(line.answers) for line in show.lecture.timeline) >= 2


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"data": blobs(15, 3)}, "at most 14 rows.*max-margin"),
        ({"data": sheet("xor")}, "not separable.*--kernel poly"),
        ({"kernel": "rbf"}, "not fractions"),
        ({"degree": 3}, "does not apply"),
    ],
)
def test_what_cannot_be_worked_by_hand_is_refused(settings, why):
    with pytest.raises(LinclassError, match=why):
        perform(NAME, **settings)


def test_the_margin_is_measured_from_the_boundary_square_on_to_a_score_of_one():
    lecture = perform(NAME, chapter="exercise").lecture
    span, value = margin_span(figure_of(lecture.data), lecture.facts.svm)
    assert span.ends @ (1, 0.5) - 4 == pytest.approx([0, 1])
    assert math.dist(*span.ends) == pytest.approx(2 / math.sqrt(5))
    assert value.content == "2√5/5"


@pytest.mark.parametrize("name", ["lihang_7_1", "lfd_8_2", "islr_9_3", "burges_square"])
def test_the_strip_stays_empty_as_it_turns_and_is_widest_at_the_solution(name):
    data = textbook(name)
    svm = exact_svm(data.X, data.y, C=math.inf)
    strips = strips_on(figure_of(data), svm)
    assert strips.at(0).decide(data.X) == pytest.approx(list(map(float, svm.decision)))
    for turn in (strips.reach(-1), strips.reach(1) / 2, strips.reach(1)):
        assert min(data.y * strips.at(turn).decide(data.X)) == pytest.approx(1)
        assert 0 < strips.width(turn) < strips.width(0)
