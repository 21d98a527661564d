"""Slips in users' files, and disks that cannot be written."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from linclass.cli import script
from linclass.core import code, digest
from linclass.core.folders import cache_error, cache_folder
from linclass.core.settings import Settings
from linclass.core.theme import LIGHT, load_theme
from linclass.core.tomlfile import read_toml
from linclass.errors import LinclassError
from linclass.render.workers import _portable

FULL = OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("version", ["1", '"1"', "1.0", '"1.0"'])
def test_a_version_is_read_however_it_is_typed(tmp_path, version):
    (tmp_path / "theme.toml").write_text(f'version = {version}\nbase = "Light"')
    assert load_theme(tmp_path / "theme.toml").colors == LIGHT.colors


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 2", "Upgrade linclass"),
        ("version = true", "Write version = 1"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 2_000_001, "limit of 2 MB"),
        ("\ufeff\n", "is empty"),
        ("version =\u00a01", "in place of the no-break space"),
        ("version = 1\ntitle = “Week 3”", "line 2.*left double quotation mark"),
        ("```toml\nversion = 1\n```", "Remove the line of backticks"),
        (r'data = "data\iris.csv"', r"\\\\ for a backslash"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, text, message):
    (tmp_path / "a.toml").write_text(text, "utf-8")
    with pytest.raises(LinclassError, match=message):
        read_toml(tmp_path / "a.toml", 1)


def test_a_number_too_large_for_a_float_is_refused():
    with pytest.raises(LinclassError, match="--seed must be a whole number"):
        Settings(seed=10**400)


def test_fit_names_the_columns_left_out_but_keeps_them_from_the_record(run_linclass, tmp_path):
    (tmp_path / "a.csv").write_text("ID,surname,x,kind\n7,Ann,1,a\n3,Bo,2,a\n9,Cy,5,b\n")
    done = run_linclass("fit", "perceptron", "--data", tmp_path / "a.csv", "--json")
    assert "not numbers: 'surname'.\na.csv: Left out as row IDs: 'ID'.\n" in done.stderr
    assert json.loads(done.stdout)["data"]["features"] == ["x"] and "surname" not in done.stdout


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["list"], ["fit", "perceptron", "-n", "4"]])
def test_standard_output_on_a_full_disk_is_a_short_error(arguments):
    command = [sys.executable, "-m", "linclass", *arguments]
    env = {**os.environ, "PYTHONUNBUFFERED": ""}
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, env=env)
    assert done.returncode == 2 and done.stderr.count("\n") == 1
    assert "No space left on device. Make room" in done.stderr


def test_a_script_that_does_not_fit_leaves_no_file(tmp_path, monkeypatch):
    def fail(*args, **kwargs):
        raise FULL

    monkeypatch.setattr(Path, "write_text", fail)
    with pytest.raises(LinclassError, match="No space left"):
        script._save("version = 1", tmp_path / "mine.toml")
    assert not list(tmp_path.iterdir())


def test_a_full_cache_is_not_blamed_on_the_scene(session_cache):
    blamed = LinclassError("mine.py, line 4: OSError")
    blamed.__cause__ = FULL
    assert f"at {session_cache}: No space left on device. Make room" in str(
        cache_error(_portable(blamed))
    )
    assert "room" not in str(cache_error(PermissionError(errno.EACCES, "Permission denied")))


def test_the_cache_may_be_under_a_tilde(tmp_path, monkeypatch):
    for name, value in {"HOME": tmp_path, "USERPROFILE": tmp_path, "LINCLASS_CACHE": "~/c"}.items():
        monkeypatch.setenv(name, str(value))
    assert cache_folder("video") == tmp_path / "c/video"


def test_the_package_is_read_again_only_when_it_is_touched(tmp_path, monkeypatch):
    (tmp_path / "draw").mkdir()
    (tmp_path / "draw/plot.py").write_text("a")
    reads, real = [], digest.read_digest
    monkeypatch.setattr(code, "PACKAGE", tmp_path)
    monkeypatch.setattr(code, "_COARSEST_CLOCK", -(10**12))
    monkeypatch.setattr(digest, "read_digest", lambda path: reads.append(path) or real(path))
    first = code.package_files()
    assert code.package_files() == first and len(reads) == 1
    (tmp_path / "draw/plot.py").write_text("bb")
    assert code.package_files()["draw/plot.py"] != first["draw/plot.py"]
