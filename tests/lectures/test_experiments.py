import json
import math
from pathlib import Path

import numpy as np
import pytest
from lecture_checks import OVERLAPPING, check_teaching, perform
from scipy.optimize import linprog
from scipy.stats import sem

from linclass.core import catalog
from linclass.core.settings import Settings
from linclass.errors import LinclassError
from linclass.learn import run_experiment
from linclass.lessons.experiments.facts import Facts
from linclass.narrate.texts import list_texts

RELEASED = Path(__file__).parents[1] / "released" / "scripts" / "experiments.toml"
TERMS = ("generalization", "standard error", "overfitting")
ASIDES = {"separation.easier", "size.closes", "dimension.unsafe", "margins.safer"}


def direction(first, second):
    """Return the sign of a difference that is over twice its standard error, or else 0."""
    rise, noise = second.mean() - first.mean(), math.hypot(sem(first), sem(second))
    return int(np.sign(rise)) if abs(rise) > max(2 * noise, 0.001) else 0


def separable(X, y):
    rows = -y[:, None] * np.c_[X, np.ones(len(y))]
    return linprog(np.zeros(3), rows, -np.ones(len(y)), bounds=(None, None)).status == 0


def check_claims(facts):
    """Work out each claim again from the single trials, and return those that hold."""
    base, (few, *_, many) = facts.row, facts.dimensions.rows
    (small, *_, large), (first, *_, last) = (each.rows for each in facts.sizes)
    plain, _, soft = facts.rivals.rows
    worse = direction(few.risks, many.risks) > 0
    expected = {
        "flatters": direction(base.train_errors, base.risks) > 0,
        "above_floor": direction(np.full(20, base.bayes_risk), base.risks) > 0,
        "restless": direction(small.risks, large.risks) == 0
        and direction(large.risks, last.risks) < 0
        and not any(separable(*large.trial(k)[0]) for k in range(20)),
        "data_helps": direction(first.risks, last.risks) < 0,
        "noise_hurts": worse,
        "fooled": worse and many.train_errors.max() == 0,
        "overfits": worse
        and base.n < 510
        and many.train_error <= few.train_error
        and direction(many.train_errors, many.risks) > 0,
        "soft_wins": direction(plain.risks, soft.risks) < 0,
    }
    assert {name: getattr(facts, name) for name in expected} == expected
    return {name for name, holds in expected.items() if holds}


def check_words(show):
    facts, said = show.lecture.facts, show.said
    holding, base = check_claims(facts), facts.row
    lines = {
        "flatters": "repeats.real",
        "above_floor": "repeats.above",
        "restless": "size.restless",
        "data_helps": "size.gathers",
        "fooled": "dimension.fooled",
        "overfits": "dimension.overfit",
        "soft_wins": "overlap.lead",
    }
    assert {name for name, key in lines.items() if key in said} == holding - {"noise_hurts"}
    recap = [line.speech.text for line in show.lecture.timeline if line.key == "idea.recap"]
    claims = ("flatters", "data_helps", "noise_hurts", "soft_wins")
    assert ["clear" not in text for text in recap] == [name in holding for name in claims]
    k = np.argmax(base.risks - base.train_errors)
    wrong, higher = round(base.train_errors[k] * base.n), (base.risks > base.train_errors).sum()
    assert f"gets {wrong:,} of" in said["trial.train"] if wrong else "trial.perfect" in said
    assert f"gets {base.risks[k]:.1%} of" in said["trial.exam"]
    assert f" in {higher} of" in said["repeats.picked"]
    left = sum(separable(*facts.rivals.rows[0].trial(k)[0]) for k in range(20))
    assert f", {left} hard margin" in said["overlap.some"] if left else "overlap.none" in said
    check_teaching(show, *TERMS)
    return holding


def test_the_default_lecture_supports_every_claim_and_reads_out_one_percentage():
    show = perform("experiments")
    assert len(check_words(show)) == 8
    assert sum(line.speech.text.count("%") for line in show.lecture.timeline) == 1
    assert ASIDES.isdisjoint(show.said)


def test_findings_that_the_results_do_not_support_are_not_claimed():
    show = perform("experiments", seed=1, n=2, mean=0, gap=0.9, C=0.001, max_epochs=2)
    assert check_words(show).isdisjoint({"data_helps", "overfits", "soft_wins"})


@pytest.mark.parametrize(("seed", "n", "mean"), [(2, 600, 2), (3, 8, 0), (4, 60, 4)])
def test_each_claim_has_its_test(seed, n, mean):
    chosen = Settings(seed=seed, n=n, mean=mean, max_epochs=3)
    holding = check_claims(Facts(catalog.find("experiments").resolve(chosen)))
    assert ("overfits" in holding) == (mean == 4)


def test_the_replayed_updates_end_on_the_line_that_was_measured():
    facts = Facts(catalog.find("experiments").resolve(Settings(max_epochs=3)))
    measured, (*_, before, last) = facts.sizes[0].lines[-1][0], facts.last_lines
    assert [*last.w, last.b] == pytest.approx([*measured.w, measured.b])
    assert abs(last.b - before.b) == 1


def test_the_released_script_brings_back_the_separable_classes():
    assert set(perform("experiments", script=str(RELEASED), skip="trial,idea").said) >= ASIDES


def test_a_script_lists_a_finding_only_where_it_is_shown():
    keys = [key for key in list_texts(catalog.find("experiments")) if key.endswith(".helps")]
    assert keys == ["size.helps", "idea.helps"]


def test_the_numbers_are_those_of_the_command(run_linclass):
    show = perform("experiments", chapter="repeats")
    done = run_linclass("experiment", "--model", "perceptron", "-n", 20, "--json")
    (row,) = json.loads(done.stdout)
    assert (row["repeats"], row["test_points"]) == (20, 10_000)
    assert show.lecture.records["experiment"].rows[0].risks.tolist() == row["risks"]
    assert show.lecture.facts.base.risks[0].error == pytest.approx(row["risk_se"])


def test_an_experiment_is_run_only_once(monkeypatch):
    runs = []

    def counted(**settings):
        runs.append(settings)
        return run_experiment(**settings)

    monkeypatch.setattr("linclass.lessons.shared.stored.run_experiment", counted)
    settings = catalog.find("experiments").resolve(Settings(seed=8))
    first, again = (Facts(settings).row.risks.tolist() for _ in range(2))
    assert len(runs) == 1 and first == again


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"data": OVERLAPPING["xor"]}, "perceptron and soft-margin"),
        ({"C": math.inf}, "finite -C"),
        ({"max_epochs": 10_000}, "--max-epochs"),
        ({"d": 3}, "cannot use -d"),
    ],
)
def test_what_cannot_be_honoured_is_refused(settings, message):
    with pytest.raises(LinclassError, match=message):
        perform("experiments", **settings)
