"""Fixtures for every test: a cache of the session's own, and the real command."""

import os
import subprocess
import sys

import pytest

# Each core runs a test. More threads for the linear algebra would only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(scope="session", autouse=True)
def session_cache(tmp_path_factory):
    """Keep the tests out of the user's cache and state folders. Voices stay where they are."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LINCLASS_CACHE", str(folder))
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield folder


@pytest.fixture(scope="session")
def run_linclass(session_cache):
    """Run the command and return the finished process. `status=None` accepts any exit status."""

    def run(*arguments, status=0, env=None, **options):
        done = subprocess.run(
            [sys.executable, "-m", "linclass", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, **(env or {})},
            timeout=600,
            **options,
        )
        assert status in (None, done.returncode), done.stderr
        return done

    return run
