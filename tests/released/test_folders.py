"""Output folders of the release are still known by their ledgers."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from linclass import LinclassError, make_video
from linclass.publish.course import load_course
from linclass.publish.course_build import build_course

HERE = Path(__file__).parent
QUICK = {"quality": "l", "fps": 2, "voice": "none", "jobs": 1}


def test_a_render_replaces_the_releases_files_but_not_an_edit(tmp_path):
    out = shutil.copytree(HERE / "render", tmp_path / "out")
    captions = out / "perceptron-question.srt"
    captions.write_text("corrected")
    with pytest.raises(LinclassError, match=r": perceptron-question\.srt\. Move"):
        make_video("perceptron", out, chapter="question", **QUICK)
    shutil.copy(HERE / "render" / captions.name, out)
    make_video("perceptron", out, chapter="question", **QUICK)
    assert "tern" not in captions.read_text("utf-8")


def test_a_build_withdraws_the_rows_that_the_release_published_and_keeps_an_edit(tmp_path):
    site = shutil.copytree(HERE / "site", tmp_path / "site")
    (site / "birds/birds.srt").write_text("corrected")
    course = replace(load_course(HERE / "course/course.toml", quality="l"), downloads=None)
    build = build_course(course, site)
    assert (build.failed, build.edited + build.outdated) == ({}, ["birds/birds.srt"])
    assert not [*site.glob("birds/*.csv"), *site.glob("birds/*.json")]
