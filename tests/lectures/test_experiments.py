import json
import math

import numpy as np
import pytest
from lecture_checks import OVERLAPPING, perform
from scipy.stats import sem

from linclass.core import catalog
from linclass.errors import LinclassError
from linclass.learn import run_experiment
from linclass.lessons.experiments.experiment_cache import cached_experiment
from linclass.narrate.texts import list_texts

OTHERWISE = {-1: "falls", 0: "level", 1: "climbs"}


def direction(first, second):
    """Return the sign of a difference that is over twice its standard error, or else 0."""
    rise, noise = second.mean() - first.mean(), math.hypot(sem(first), sem(second))
    return int(np.sign(rise)) if abs(rise) > max(2 * noise, 0.001) else 0


def check_claims(show):
    chosen, said = show.lecture.settings, show.said

    def rows(data, model="perceptron", **swept):
        shape = {"gap": chosen.gap} if data == "separable" else {"mean": chosen.mean}
        limits = {"svm": {"C": chosen.C}, "hard-svm": {}}.get(
            model, {"max_epochs": chosen.max_epochs}
        )
        given = {"n": chosen.n, "seed": chosen.seed, **shape, **limits, **swept}
        return cached_experiment(model=model, data=data, **given).rows

    sweeps = {
        "easier": (-1, rows("separable", gap=(0, 0.8))),
        "follows": (-1, rows("gaussian", mean=(0, 4))),
        "closes": (-1, rows("separable", n=(10, 320))),
        "restless": (0, rows("gaussian", n=(10, 320))),
        "gathers": (-1, rows("gaussian", "averaged", n=(10, 320))),
        "fooled": (1, rows("gaussian", d=(2, 50))),
        "unsafe": (1, rows("separable", d=(2, 50))),
    }
    keys = [line.key.split(".")[1] for line in show.lecture.timeline]
    verdicts = [key for key in keys if key in (*sweeps, *OTHERWISE.values())]
    trends = {}
    for verdict, (key, (claimed, (first, last))) in zip(verdicts, sweeps.items(), strict=True):
        trends[key] = found = direction(first.risks, last.risks)
        assert verdict == OTHERWISE[found] or (verdict, found) == (key, claimed)
    assert "dimension.fooled" not in said or sweeps["fooled"][1][-1].train_error == 0
    assert "size.restless" not in said or sweeps["restless"][1][-1].train_errors.all()

    (base,) = rows("gaussian")
    plain, hard, soft = (rows("gaussian", m, n=80)[0] for m in ("perceptron", "hard-svm", "svm"))
    findings = {
        ("repeats", "error flatters"): direction(base.train_errors, base.risks) > 0,
        ("size", "data helps"): trends["gathers"] < 0,
        ("dimension", "raise the risk"): trends["fooled"] > 0,
        ("overlap", "beats the perceptron"): direction(plain.risks, soft.risks) < 0,
    }
    recap = [line.speech.text for line in show.lecture.timeline if line.key == "idea.recap"]
    for ((chapter, words), holds), again in zip(findings.items(), recap, strict=True):
        assert (words in said[f"{chapter}.finding"]) == (words in again) == holds

    k = np.argmax(base.risks - base.train_errors)
    wrong, higher = round(base.train_errors[k] * base.n), (base.risks > base.train_errors).sum()
    assert f"gets {wrong:,} of" in said["trial.train"] if wrong else "trial.perfect" in said
    assert f"gets {base.risks[k]:.1%} of" in said["trial.exam"]
    assert not higher or f"higher in {higher} of" in said["repeats.picked"]
    assert ("repeats.too-good" in said) == (base.train_error < base.bayes_risk - 0.001)
    clean = (rows("separable", model, n=80)[0].risks for model in ("perceptron", "hard-svm"))
    assert ("margins.safer" in said) == (direction(*clean) < 0)
    left = 20 - hard.not_separable
    assert f", {left} street" in said["overlap.some"] if left else "overlap.none" in said
    assert 240 <= show.seconds <= 320
    return sum(findings.values())


def test_the_default_lecture_supports_four_findings_and_reads_out_one_percentage():
    show = perform("experiments")
    assert check_claims(show) == 4
    assert sum(line.speech.text.count("%") for line in show.lecture.timeline) == 1


def test_findings_that_the_results_do_not_support_are_not_claimed():
    show = perform("experiments", seed=1, n=2, mean=12, gap=0.9, C=0.001, max_epochs=2)
    assert check_claims(show) < 4


def test_a_script_lists_a_finding_only_where_it_is_shown():
    keys = [key for key in list_texts(catalog.find("experiments")) if key.endswith(".helps")]
    assert keys == ["size.helps", "idea.helps"]


def test_the_numbers_are_those_of_the_command(run_linclass):
    show = perform("experiments", seed=7, n=30, chapter="repeats")
    done = run_linclass("experiment", "--model", "perceptron", "-n", 30, "--seed", 7, "--json")
    (row,) = json.loads(done.stdout)
    assert (row["repeats"], row["test_points"]) == (20, 10_000)
    assert show.lecture.records["experiment"].rows[0].risks.tolist() == row["risks"]
    assert show.lecture.study.contrast("flattery")[1].error == pytest.approx(row["risk_se"])


def test_a_chapter_runs_only_its_own_experiments_and_only_once(monkeypatch):
    runs = []

    def counted(**settings):
        runs.append(settings)
        return run_experiment(**settings)

    monkeypatch.setattr("linclass.lessons.experiments.experiment_cache.run_experiment", counted)
    first, again = (perform("experiments", seed=8, chapter="separation") for _ in range(2))
    assert len(runs) == 3
    assert first.said == again.said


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
