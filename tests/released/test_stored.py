"""Course files, themes, records and manifests of the release open whole."""

import json
import tomllib
from pathlib import Path

import pytest

from linclass import Video, learn
from linclass.core import catalog
from linclass.core.theme import load_theme
from linclass.publish.course import load_course
from linclass.publish.course_check import check_course

HERE = Path(__file__).parent
RECORDS = sorted(HERE.glob("records/*.json"))


def assert_holds(new, old):
    """Check that all of `old` is in `new`, which may have more fields."""
    if isinstance(old, dict):
        for name in old:
            assert_holds(new[name], old[name])
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(*pair)
    else:
        assert new == (pytest.approx(old, abs=1e-9) if isinstance(old, float) else old)


def test_a_theme_with_every_key():
    path = HERE / "course/theme.toml"
    theme, colors = load_theme(path), tomllib.loads(path.read_text())["colors"]
    assert_holds(theme.colors, colors | {"grid": "#dddddd"})
    assert (theme.font, theme.logo) == ("Libertinus Serif", path.with_name("crest.png"))
    assert (theme.course, theme.byline) == ("Statistical Learning", "Week 3")


def test_a_course_with_every_key():
    path = HERE / "course/every-key.toml"
    course, table = load_course(path), tomllib.loads(path.read_text())
    for entry, own in zip(course.entries, table.pop("lectures"), strict=True):
        for key, value in (table | own).items():
            homes = (entry.settings, entry if key in own else course)
            if key != "version":
                found = next(getattr(home, key) for home in homes if hasattr(home, key))
                if str(value).endswith((".toml", ".csv")):
                    value = str(path.with_name(value))
                assert found in (value, (value,)) or list(found) == value, key
    check_course(course)


def test_a_course_that_is_a_list_of_names():
    course = load_course(HERE / "course/names.toml")
    assert [entry.name for entry in course.entries] == ["perceptron", "max-margin"]


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_record(path):
    stored, record = json.loads(path.read_bytes()), learn.from_json(path.read_bytes())
    assert_holds(learn.to_json(record), stored)
    if "decision" in stored:
        assert record.decide(stored["X"]) == pytest.approx(stored["decision"], abs=1e-9)


def test_a_manifest():
    video = Video.load(HERE / "render/perceptron-question.mp4")
    assert (video.title, video.seconds) == ("The perceptron", 55.5)
    assert video.files["srt"].is_file()
    for stored in (video.manifest["data"], *video.manifest["records"].values()):
        assert_holds(learn.to_json(learn.from_json(stored)), stored)


def test_a_course_that_sets_the_sample_of_every_lecture(tmp_path):
    (tmp_path / "course.toml").write_text("version = 1\nn = 40\nseed = 7")
    entries = load_course(tmp_path / "course.toml").entries
    assert {entry.lecture for entry in entries} >= {path.stem for path in HERE.glob("scripts/*")}
    for entry in entries:
        assert catalog.find(entry.lecture).resolve(entry.settings).n == 40
