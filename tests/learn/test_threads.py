"""Small problems run on one BLAS thread, and the user's own count comes back."""

import math

import pytest
from threadpoolctl import ThreadpoolController

from linclass import learn
from linclass.learn.solver.solve import Solver
from linclass.learn.threads import MOST_ON_ONE_THREAD, threads_for


@pytest.fixture
def threads():
    """Give the BLAS libraries two threads, and yield a function that gets the most any has."""
    import cvxopt  # noqa: F401
    import scipy.linalg  # noqa: F401

    blas = ThreadpoolController().select(user_api="blas")

    def most():
        return max((each["num_threads"] for each in blas.info()), default=1)

    with blas.limit(limits=2):
        if most() < 2:
            pytest.skip("The threads of this BLAS cannot be set.")
        yield most


@pytest.mark.parametrize(("n", "expected"), [(50, 1), (MOST_ON_ONE_THREAD + 1, 2)])
def test_only_a_small_solve_is_kept_to_one_thread(threads, monkeypatch, n, expected):
    seen, attempt = set(), Solver._attempt
    monkeypatch.setattr(Solver, "_attempt", lambda *given: seen.add(threads()) or attempt(*given))
    learn.fit("svm", "gaussian", n=n)
    assert seen == {expected} and threads() == 2


def test_the_count_comes_back_after_an_error(threads):
    with pytest.raises(learn.NotSeparable):
        learn.fit("svm", "xor", C=math.inf)
    assert threads() == 2


def test_the_count_comes_back_after_blocks_that_overlap(threads):
    first, second = threads_for(10), threads_for(10)
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    second.__exit__(None, None, None)
    assert threads() == 2
