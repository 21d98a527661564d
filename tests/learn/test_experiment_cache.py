import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from linclass.core import code
from linclass.learn import run_experiment, to_json
from linclass.lessons.experiments import experiment_cache
from linclass.lessons.experiments.experiment_cache import cached_experiment

SMALL = {"model": ("pocket", "hard-svm"), "n": (4, 30), "repeats": 3, "test_points": 100}


@pytest.fixture
def runs(tmp_path, monkeypatch):
    """An empty cache, and a list of the experiments that were really run."""
    done = []

    def counted(**settings):
        done.append(settings)
        return run_experiment(**settings)

    monkeypatch.setenv("LINCLASS_CACHE", str(tmp_path))
    monkeypatch.setattr(experiment_cache, "run_experiment", counted)
    return done


def test_workers_that_race_run_it_once_and_agree(runs):
    with ThreadPoolExecutor(4) as pool:
        records = list(pool.map(lambda _: cached_experiment(**SMALL), range(4)))
    fresh = run_experiment(**SMALL)
    assert fresh.rows[-1].not_separable
    assert [to_json(record) for record in records] == [to_json(fresh)] * 4
    assert len(runs) == 1
    cached_experiment(reuse=False, **SMALL)
    cached_experiment(seed=1, **SMALL)
    assert len(runs) == 3


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda data: data[:-40],
        lambda data: data.replace(b"0.", b"1."),
        lambda _: b"\xff\n\xfe",
    ],
)
def test_a_damaged_entry_is_made_again(runs, tmp_path, damage):
    whole = to_json(cached_experiment(**SMALL))
    (entry,) = (tmp_path / "experiments").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [to_json(cached_experiment(**SMALL)) for _ in range(2)] == [whole, whole]
    assert len(runs) == 2


def test_other_code_or_libraries_give_another_key(runs, tmp_path, monkeypatch):
    package = shutil.copytree(code.PACKAGE, tmp_path / "copy", ignore=lambda *_: ["__pycache__"])
    monkeypatch.setattr(code, "PACKAGE", package)
    cached_experiment(**SMALL)
    (package / "draw/shape.py").write_text("changed")
    cached_experiment(**SMALL)
    (package / "learn/solver/solve.py").write_text("changed")
    cached_experiment(**SMALL)
    monkeypatch.setattr(experiment_cache, "library_versions", lambda: ["numpy-99"])
    cached_experiment(**SMALL)
    assert len(runs) == 3


def test_the_folder_stays_within_its_limit(runs, tmp_path, monkeypatch):
    monkeypatch.setattr(experiment_cache, "LIMIT", 10_000)
    for seed in range(8):
        cached_experiment(seed=seed, **SMALL)
    kept = list((tmp_path / "experiments").iterdir())
    assert 0 < len(kept) < 8 and sum(path.stat().st_size for path in kept) <= 10_000


def test_a_cache_that_cannot_be_written_costs_only_time(runs, tmp_path):
    (tmp_path / "experiments").write_text("a file is in the way")
    assert to_json(cached_experiment(**SMALL)) == to_json(run_experiment(**SMALL))
