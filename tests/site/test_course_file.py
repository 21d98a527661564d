import math
import re
from pathlib import Path

import pytest

from linclass.core.catalog import LECTURES
from linclass.errors import LinclassError
from linclass.learn import Dataset
from linclass.publish.course import load_course

ONE = '[[lectures]]\nlecture = "perceptron"\n'


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8", **overrides):
        (tmp_path / "course.toml").write_bytes(text.encode(encoding))
        return load_course(tmp_path / "course.toml", **overrides)

    return load


def test_the_default_course_is_every_lecture_in_order(load):
    for course in (load_course(), load('title = "Mine"')):
        assert [entry.name for entry in course.entries] == list(LECTURES)


def test_the_default_course_is_in_parts():
    parts = {entry.name: entry.part for entry in load_course().entries}
    assert [parts[name] for name in ("perceptron-3d", "duality", "smo", "svr")] == [
        "The perceptron",
        "Support vector machines",
        "Support vector machines",
        "Kernels",
    ]


def test_a_part_lasts_until_another_is_named(load):
    course = load(f'{ONE}{ONE}part = "Week 1"\n{ONE}{ONE}part = "Week 2"\n{ONE}part = ""')
    assert [entry.part for entry in course.entries] == ["", "Week 1", "Week 1", "Week 2", ""]


def test_a_lecture_overrides_the_course_and_the_command_line_overrides_both(load):
    text = f'quality = "m"\nseed = 1\nrate = 1.2\n{ONE}{ONE}quality = "k"\nseed = 2\nC = inf'
    first, second = (entry.settings for entry in load(text, quality="l", rate=None).entries)
    assert (first.quality, first.seed, first.rate, first.C) == ("l", 1, 1.2, None)
    assert (second.quality, second.seed, second.rate, second.C) == ("l", 2, 1.2, math.inf)


def test_a_repeated_lecture_gets_a_name_of_its_own(load):
    course = load('lectures = ["svr", "svr", {lecture = "duality", name = "SVR-2"}]')
    assert [entry.name for entry in course.entries] == ["svr", "svr-3", "SVR-2"]


def test_paths_start_from_the_file_and_names_stay_names(load, tmp_path):
    for name in ("a.csv", "look.toml", "words.toml", "moons"):
        (tmp_path / name).touch()
    (tmp_path / "takes").mkdir()
    files = 'data = "a.csv"\ntheme = "look.toml"\nscript = "words.toml"\nvoice = "takes"\n'
    names = 'data = "moons"\ntheme = "light"\nvoice = "de_DE-thorsten-medium"'
    first, second = (entry.settings for entry in load(f"{ONE}{files}{ONE}{names}").entries)
    assert [Path(each) for each in (first.data, first.theme, first.script, first.voice)] == [
        tmp_path / name for name in ("a.csv", "look.toml", "words.toml", "takes")
    ]
    assert (second.data, second.theme, second.voice) == ("moons", "light", "de_DE-thorsten-medium")


@pytest.mark.parametrize("key", ["labels", "notation"])
def test_labels_and_notation_are_found_beside_the_file(load, tmp_path, key):
    (tmp_path / "mine.txt").touch()
    (entry,) = load(f'{ONE}{key} = "mine.txt"').entries
    assert Path(getattr(entry.settings, key)) == tmp_path / "mine.txt"


def test_names_of_notations_and_voices_are_not_paths(load):
    (entry,) = load(f'notation = "cs229"\nvoice = "af_heart"\n{ONE}').entries
    assert (entry.settings.notation, entry.settings.voice) == ("cs229", "af_heart")


def test_only_built_in_data_is_offered_unasked(load, tmp_path):
    (tmp_path / "moons").touch()
    course = load(f'{ONE}{ONE}data = "moons"\n{ONE}data = "./moons"')
    assert ["data" in course.downloads_of(each) for each in course.entries] == [True, True, False]
    course = load(ONE, data=Dataset([[0], [1]], [-1, 1]))
    assert course.downloads_of(course.entries[0]) == ("notes", "gif")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_from_windows_editors(load, encoding):
    assert load('title = "Séance – 3"\r\nlectures = ["svr"]\r\n', encoding).title == "Séance – 3"


@pytest.mark.parametrize("url", ["https://a.edu/ml", "https://a.edu/ml/index.html"])
def test_the_address_names_a_folder(load, url):
    assert load(f'url = "{url}"').url == "https://a.edu/ml/"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 2", "'version' is 2"),
        ("title = ", "not valid TOML"),
        ('titel = "x"', "unknown key 'titel'. Did you mean 'title'?"),
        ("title = 3", "key 'title' must be"),
        ("lectures = []", "key 'lectures' must be"),
        ('[lectures]\nlecture = "svr"', "[[lectures]], not a table"),
        ('lectures = ["svr", "duallity"]', "lecture 2: key 'lecture': There is no lecture"),
        ("[[lectures]]\nseed = 1", "lecture 1: key 'lecture' is missing"),
        (f"{ONE}max-epochs = 3", "Did you mean 'max_epochs'?"),
        (f"{ONE}n = 1.5", "lecture 1: key 'n' must be a whole number"),
        (f"{ONE}kernel = [1]", "key 'kernel' must be one of"),
        (f'{ONE}author = "x"', "belongs at the top"),
        (f'{ONE}data = "gone.csv"', "key 'data': There is no"),
        (f'{ONE}data = "moon"', "Did you mean 'moons'?"),
        (f'{ONE}notation = "cs299"', "Did you mean 'cs229'?"),
        (f'{ONE}labels = "gone.txt"', "key 'labels': There is no"),
        (f'{ONE}name = "A"\n{ONE}name = "a"', "lecture 2: key 'name': 'a' is in use"),
        (f"{ONE}part = 1", "key 'part' must be text"),
        ('part = "Week 1"', "belongs in a lecture's table"),
        ('format = "gif"', "downloads"),
        ('downloads = ["pdf"]', "key 'downloads' must be"),
        ('url = "javascript:alert(1)"', "key 'url' must be"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_key(load, text, message):
    with pytest.raises(LinclassError, match=rf"course\.toml.*{re.escape(message)}"):
        load(text)


@pytest.mark.parametrize(
    "name", ["..", "../x", "/x", "a/b", "a\\b", "C:x", ".linclass", "", "NUL", "Assets", "x" * 49]
)
def test_a_name_cannot_leave_its_folder(load, name):
    with pytest.raises(LinclassError, match="key 'name' must be"):
        load(f"{ONE}name = '{name}'")


def test_all_mistakes_are_reported_at_once(load):
    with pytest.raises(LinclassError) as caught:
        load(f'quality = "x"\n{ONE}n = 0\n{ONE}sed = 1')
    assert re.findall(r"key '(\w+)'", str(caught.value)) == ["quality", "n", "sed"]


def test_the_example_in_the_manual(load, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/publishing.md").read_text(encoding="utf-8")
    (tmp_path / "data").mkdir()
    (tmp_path / "data/birds.csv").touch()
    course = load(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert [entry.name for entry in course.entries] == ["perceptron", "max-margin", "birds"]
