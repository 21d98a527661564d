"""Speed and memory of the mathematics. Run `python benchmarks/learning.py` on an idle machine."""

import os
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from operator import mul
from typing import Any

import numpy as np
from sklearn.linear_model import Perceptron
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from linclass import Settings, learn
from linclass.learn.cross_validation import cross_validate

COMMANDS = [
    "perceptron --data gaussian -n 100",
    "svm --data gaussian -n 100",
    "svm --data moons -n 100 --kernel rbf",
    "svm --data gaussian -n 5000",
    "svm --data gaussian -n 5000 --kernel rbf",
    "svm --data gaussian -n 5000 -d 10 --kernel rbf",
    "svr --data wave -n 5000",
    "svr --data wave -n 5000 --kernel rbf",
]
GRID = {"n": [20, 50, 100, 200], "d": [2, 10], "mean": [0.5, 1, 2, 3], "max_epochs": 100}


def timed(work: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[float, Any]:
    start = time.process_time()
    result = work(*arguments, **options)
    return time.process_time() - start, result


def whole_processes() -> None:
    for command in COMMANDS:
        start = time.perf_counter()
        arguments = [sys.executable, "-m", "linclass", "fit", *command.split(), "--json"]
        child = subprocess.Popen(arguments, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        assert status == 0
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
        print(f"fit {command}: {wall:.2f} s ({cpu:.2f} s CPU), {megabytes:.0f} MB")


def sweeps() -> None:
    for n in (30, 300):
        data = learn.generate("moons", n)
        record = learn.fit_svm(data.X, data.y, kernel="rbf")
        for make in (learn.sweep_C, learn.sweep_gamma):
            seconds, _ = timed(list, map(make(record), np.geomspace(0.1, 10, 240)))
            print(f"{make.__name__}, {n} points: {seconds / 0.24:.1f} ms a frame")


def plain_loop(X: np.ndarray, y: np.ndarray, fresh: np.ndarray, labels: np.ndarray) -> float:
    rows, w, b = list(zip(X.tolist(), y.tolist(), strict=True)), [0.0] * X.shape[1], 0.0
    for _ in range(100):
        clean = True
        for x, label in rows:
            if label * (sum(map(mul, w, x)) + b) <= 0:
                w = [weight + label * value for weight, value in zip(w, x, strict=True)]
                b, clean = b + label, False
        if clean:
            break
    tests = zip(fresh.tolist(), labels.tolist(), strict=True)
    return sum(label * (sum(map(mul, w, x)) + b) <= 0 for x, label in tests) / len(labels)


def scikit_learn(X: np.ndarray, y: np.ndarray, fresh: np.ndarray, labels: np.ndarray) -> float:
    model = Perceptron(max_iter=100, tol=None, shuffle=False).fit(X, y)
    return float(np.mean(model.predict(fresh) != labels))


def each_trial(record: learn.ExperimentRecord, risk: Callable[..., float]) -> list[float]:
    trials = (row.trial(number) for row in record.rows for number in range(row.repeats))
    return [risk(*training, *test) for training, test in trials]


def experiments() -> None:
    learn.run_experiment("perceptron", repeats=1)
    ours, record = timed(learn.run_experiment, "perceptron", **GRID)
    risks = [risk for row in record.rows for risk in row.risks]
    print(f"{len(risks)} perceptron trials: {ours:.2f} s CPU")
    for other in (plain_loop, scikit_learn):
        seconds, theirs = timed(each_trial, record, other)
        same = "identical" if theirs == risks else "DIFFERENT"
        print(f"  {other.__name__}: {seconds:.2f} s, {seconds / ours:.1f}x as long, {same} risks")


def grid() -> None:
    data = learn.load_data(Settings(data="breast-cancer"))
    gammas, prices = np.geomspace(1e-5, 10, 7), np.geomspace(0.01, 1e4, 7)
    ours, found = timed(cross_validate, data, [learn.Kernel("rbf", g) for g in gammas], prices)
    model, settings = (
        make_pipeline(StandardScaler(), SVC()),
        {"svc__C": prices, "svc__gamma": gammas},
    )
    search = GridSearchCV(model, settings, cv=PredefinedSplit(found.folds), refit=False)
    theirs, _ = timed(search.fit, data.X, data.y)
    errors = 1 - search.cv_results_["mean_test_score"].reshape(7, 7).T
    apart = np.abs(errors - found.fold_errors.mean(axis=2)).max()
    print(f"5 folds of 7 × 7 settings: {ours:.2f} s CPU; GridSearchCV: {theirs:.2f} s")
    print(f"  {theirs / ours:.2f}x as long, with errors that differ by at most {apart:.1g}")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for part in (whole_processes, sweeps, experiments, grid):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
