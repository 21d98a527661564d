import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from linclass.core import code
from linclass.learn import run_experiment, to_json
from linclass.lessons.shared import stored
from linclass.lessons.shared.stored import stored_experiment

SMALL = {"model": ("pocket", "hard-svm"), "n": (4, 30), "repeats": 3, "test_points": 100}


@pytest.fixture
def runs(tmp_path, monkeypatch):
    """An empty cache, and a list of the experiments that were really run."""
    done = []

    def counted(**settings):
        done.append(settings)
        return run_experiment(**settings)

    monkeypatch.setenv("LINCLASS_CACHE", str(tmp_path))
    monkeypatch.setattr(stored, "run_experiment", counted)
    return done


def test_workers_that_race_run_it_once_and_agree(runs):
    with ThreadPoolExecutor(4) as pool:
        records = list(pool.map(lambda _: stored_experiment(**SMALL), range(4)))
    fresh = run_experiment(**SMALL)
    assert fresh.rows[-1].not_separable
    assert [to_json(record) for record in records] == [to_json(fresh)] * 4
    assert len(runs) == 1
    stored_experiment(reuse=False, **SMALL)
    stored_experiment(seed=1, **SMALL)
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
    whole = to_json(stored_experiment(**SMALL))
    (entry,) = (tmp_path / "results").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [to_json(stored_experiment(**SMALL)) for _ in range(2)] == [whole, whole]
    assert len(runs) == 2


def test_other_code_or_libraries_give_another_key(runs, tmp_path, monkeypatch):
    package = shutil.copytree(code.PACKAGE, tmp_path / "copy", ignore=lambda *_: ["__pycache__"])
    monkeypatch.setattr(code, "PACKAGE", package)
    stored_experiment(**SMALL)
    (package / "draw/shape.py").write_text("changed")
    stored_experiment(**SMALL)
    (package / "learn/solver/solve.py").write_text("changed")
    stored_experiment(**SMALL)
    monkeypatch.setattr(stored, "library_versions", lambda: ["numpy-99"])
    stored_experiment(**SMALL)
    assert len(runs) == 3


def test_the_folder_stays_within_its_limit(runs, tmp_path, monkeypatch):
    monkeypatch.setattr(stored, "LIMIT", 10_000)
    for seed in range(8):
        stored_experiment(seed=seed, **SMALL)
    kept = list((tmp_path / "results").iterdir())
    assert 0 < len(kept) < 8 and sum(path.stat().st_size for path in kept) <= 10_000


def test_a_cache_that_cannot_be_written_costs_only_time(runs, tmp_path):
    (tmp_path / "results").write_text("a file is in the way")
    assert to_json(stored_experiment(**SMALL)) == to_json(run_experiment(**SMALL))
