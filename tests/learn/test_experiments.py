import numpy as np
import pytest

from linclass import learn
from linclass.core.settings import GENERATORS


@pytest.mark.parametrize("name", GENERATORS)
def test_the_bayes_rule_has_the_bayes_risk(name):
    source = learn.distribution(name, d=3)
    assert source.risk(source.bayes_decision, 100_000) == pytest.approx(
        source.bayes_risk, abs=0.003
    )


def test_known_risks():
    gaussian = learn.distribution("gaussian")
    found = [gaussian.bayes_risk, gaussian.no_bias_risk, learn.distribution("unequal").bayes_risk]
    np.testing.assert_allclose(found, [0.1587, 0.2614, 0.2638], atol=5e-5)
    sampled = gaussian.risk(lambda X: X @ [1, 2] - 3, 100_000)
    assert gaussian.linear_risk([1, 2], -3) == pytest.approx(sampled, abs=0.004)


@pytest.mark.parametrize(("data", "bias"), [("gaussian", True), ("separable", False)])
def test_every_trial_matches_a_single_fit(data, bias):
    options = {"bias": bias, "max_epochs": 15}
    record = learn.run_experiment(data=data, n=[6, 40], d=[1, 3], repeats=3, **options)
    for row in record.rows:
        for number, risk in enumerate(row.risks):
            (X, y), (fresh, labels) = row.trial(number)
            if row.model == "hard-svm" and not learn.is_separable(X, y):
                assert np.isnan(risk)
                continue
            if "svm" in row.model:
                rule = learn.fit_svm(X, y, C=row.C or np.inf)
            else:
                rule = learn.fit_perceptron(X, y, **options)
                rule = getattr(rule, row.model, rule)
            assert risk == learn.error_rate(rule.decide(fresh), labels)
    assert any(row.not_separable for row in record.rows) == (data == "gaussian")
