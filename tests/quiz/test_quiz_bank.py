"""Every kind of question, against an independent solve."""

import math
import re
from collections import Counter
from functools import cache
from itertools import islice

import pytest
from quiz.oracles import close, floats, verdicts

from linclass.core.catalog import LECTURES
from linclass.quiz.bank import KINDS, MOST_VARIANTS, draw_questions, variants
from linclass.quiz.diagrams import PointPlot
from linclass.quiz.question import Unsuitable, ask

EVERY = {kind.__name__: kind for kinds in KINDS.values() for kind in kinds}
each_kind = pytest.mark.parametrize("name", EVERY)


@cache
def drawn(name):
    return list(islice(variants(EVERY[name], "test"), 8))


def evaluated(formula):
    """Return the value of a formula that holds only numbers, or else None."""
    if not re.fullmatch(r"(?:[-+/^(), \d.]|times|sqrt)+", formula):
        return None
    source = re.sub(r"(\d) sqrt", r"\1 * sqrt", formula).replace("times", "*").replace("^", "**")
    source = re.sub(r"\(([^()]*,[^()]*)\)", r"vector((\1))", source)
    return eval(source, {"sqrt": math.sqrt, "vector": floats})


def test_every_lecture_has_five_different_questions():
    assert set(LECTURES) <= set(KINDS) and len(KINDS) == 18
    assert all(len({kind.__doc__ for kind in kinds}) == len(kinds) >= 5 for kinds in KINDS.values())


@each_kind
def test_only_the_right_option_is_right(name):
    for question in drawn(name):
        assert verdicts(name, question) == [at == question.right for at in range(4)], question


@each_kind
def test_options_differ_and_read_as_their_values(name):
    for question in drawn(name):
        assert len({each.text for each in question.options}) == 4
        assert sum(bool(each.slip) for each in question.options) == 3
        for each in question.options:
            value = evaluated(each.text[1:-1]) if each.text.count("$") == 2 else None
            assert value is None or close(value, each.value)


def test_sums_in_the_feedback_add_up_as_printed():
    checked = 0
    for question in (each for name in EVERY for each in drawn(name)):
        for formula in question.solution.split("$")[1::2]:
            sides = [evaluated(side.strip()) for side in formula.split(" = ")]
            values = [each for each in sides if each is not None]
            assert all(close(each, values[0]) for each in values), formula
            checked += len(values) > 1
    assert checked > 250


@each_kind
def test_numbers_are_small_enough_to_work_by_hand(name):
    for question in drawn(name):
        told = f"{question.stated} {question.options[question.right].text}"
        assert not re.search(r"\d{5}|/\d{4}", told), told


def test_the_right_letter_is_spread_evenly():
    places = Counter(question.right for name in EVERY for question in drawn(name))
    assert min(places[at] for at in range(4)) > 0.19 * places.total()


def test_a_variant_depends_on_the_seed_but_not_on_how_many_there_are():
    few, more, other = (draw_questions("svr", *each) for each in [(2, 1), (5, 1), (2, 2)])
    assert few == {name: each[:2] for name, each in more.items()}
    assert all(few[name] != other[name] for name in few)


@pytest.mark.parametrize(
    "name", [name for name, kind in EVERY.items() if kind.__module__.endswith("risks")] + ["mercer"]
)
def test_kinds_with_few_numbers_have_enough_variants(name):
    found = islice(variants(EVERY[name], "test"), MOST_VARIANTS)
    assert len({each.stated for each in found}) == MOST_VARIANTS


@pytest.mark.parametrize("slips", [(2, 3, 4, 1), (2, 2, 3)])
def test_numbers_that_hide_a_slip_or_repeat_an_option_are_not_used(slips):
    with pytest.raises(Unsuitable):
        ask("", PointPlot([(0, 0)], [1]), 1, "", [(each, "Wrong.") for each in slips])
