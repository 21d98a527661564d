import json
import re
import shutil
import zipfile
from dataclasses import replace
from urllib.parse import unquote

import pytest

from linclass.errors import LinclassError
from linclass.learn import from_json
from linclass.publish import course_build
from linclass.publish.course import load_course
from linclass.publish.course_build import build_course

BIRDS = "oiseaux-été"


@pytest.fixture
def course(built):
    return load_course(built.file, jobs=1)


@pytest.fixture
def site(built, tmp_path):
    return shutil.copytree(built.site, tmp_path / "site")


def stamps(site):
    files = (path for path in site.rglob("*") if path.is_file() and path.name != "lock")
    return {path: path.stat().st_mtime_ns for path in files}


def failing(monkeypatch, failed, error):
    real = course_build.render_lecture

    def render(*arguments, name, **options):
        if name == failed:
            raise error
        return real(*arguments, name=name, **options)

    monkeypatch.setattr(course_build, "render_lecture", render)


def test_the_command_prints_the_index_and_nothing_else(built):
    assert (built.done.stdout, built.done.stderr) == (f"{built.site / 'index.html'}\n", "")


def test_every_link_is_relative_and_leads_to_a_file(built):
    links = [
        (page.parent / unquote(link)).resolve()
        for page in built.site.rglob("*.html")
        for link in re.findall(r' (?:href|src|poster)="([^#"]+)[^"]*"', page.read_text("utf-8"))
    ]
    assert all(link.is_file() and link.is_relative_to(built.site) for link in links)
    assert {".mp4", ".gif", ".pptx", ".csv", ".json", ".vtt"} <= {link.suffix for link in links}


def test_nothing_private_is_published(built, session_cache):
    secrets = (built.home.name, str(built.site.parent), str(session_cache), "student1")
    secrets += ("birds.csv", '"who"')
    for path in stamps(built.site):
        contents = [path.read_bytes()]
        if path.suffix == ".pptx":
            with zipfile.ZipFile(path) as deck:
                contents = [deck.read(name) for name in deck.namelist()]
        assert not [text for text in secrets for each in contents if text.encode() in each], path


def test_rows_from_a_file_are_never_in_the_site_unless_downloads_names_them(course, site):
    def watch(*_):
        assert not [path for path in site.rglob(f"{BIRDS}.*") if path.suffix in (".csv", ".json")
                    and path.parent.name != "pages"]  # fmt: skip

    default = replace(course, downloads=None)
    build_course(default, site)
    assert build_course(default, site, watch).failed == {}
    assert {path.suffix for path in site.glob("perceptron/perceptron.*")} >= {".csv", ".json"}
    assert (site / BIRDS / f"{BIRDS}.gif").exists()
    assert not re.search(r"\.(csv|json)", (site / BIRDS / "index.html").read_text("utf-8"))
    assert not [path for path in stamps(site) if b"-2.73" in path.read_bytes()
                and path.parent.name != "explore"]  # fmt: skip


def test_a_published_record_can_be_read_and_names_no_file(built):
    record = json.loads((built.site / BIRDS / f"{BIRDS}.json").read_bytes())
    assert from_json(record["data"]).source == record["settings"]["data"] == "file"
    assert built.manifest["data"]["source"] == "separable"


def test_one_lecture_twice_has_its_own_data_each_time(built):
    lines = (built.site / BIRDS / f"{BIRDS}.csv").read_text("utf-8-sig").splitlines()
    assert lines[:2] == ['"bill","\'=mass","kind"', '-2.73,-0.46,"\'=1+1"']
    assert len(built.manifest["data"]["y"]) != len(lines) - 1


def test_a_retitled_lecture_has_its_new_title_in_its_transcript(built, course):
    titles = [
        (built.site / name / f"{name}.txt").read_text("utf-8").splitlines()[0]
        for name in ("perceptron", BIRDS)
    ]
    assert titles == [built.manifest["title"], course.entries[1].title]


def test_a_page_stored_by_the_release_outlives_a_failed_lecture(course, site, monkeypatch):
    stored = site / ".linclass/pages/perceptron.json"
    page = json.loads(stored.read_bytes())
    later = ("credit", "terms", "questions", "backdrop", "lettering")
    stored.write_text(json.dumps({key: page[key] for key in page if key not in later}))
    failing(monkeypatch, "perceptron", ZeroDivisionError())
    build_course(replace(course, downloads=()), site)
    assert "perceptron/index.html#t=" in (site / "search.html").read_text("utf-8")


def test_an_unchanged_rebuild_touches_no_file(course, site):
    before = stamps(site)
    result = build_course(course, site)
    assert (result.rendered, result.unchanged) == ([], ["perceptron", BIRDS])
    assert stamps(site) == before


def test_only_the_changed_lecture_is_rendered(course, site):
    first, second = course.entries
    entries = replace(first, settings=replace(first.settings, fps=4)), second
    result = build_course(replace(course, entries=entries, downloads=("record",)), site)
    assert (result.rendered, result.unchanged) == (["perceptron"], [BIRDS])
    assert json.loads((site / "perceptron/perceptron.json").read_bytes())["fps"] == 4


def test_what_leaves_the_course_leaves_the_site_but_the_users_files_stay(course, site):
    (site / BIRDS / "notes.txt").write_text("mine")
    (site / BIRDS / f"{BIRDS}.vtt").write_text("edited")
    smaller = replace(course, entries=course.entries[:1], downloads=(), explorers=False)
    assert build_course(smaller, site).edited == [f"{BIRDS}/{BIRDS}.vtt"]
    assert sorted(path.read_text() for path in (site / BIRDS).iterdir()) == ["edited", "mine"]
    assert not [*site.glob("explore"), *site.glob("*/*.csv"), *site.glob("perceptron/*.json")]
    assert "oiseaux" not in (site / "perceptron/index.html").read_text("utf-8")


def test_an_edited_file_is_kept_and_named(built, site, run_linclass):
    (site / "assets/site.css").write_text("mine")
    assert "Kept assets/site.css" in run_linclass("build", built.file, "-o", site, "-j", 1).stderr
    assert (site / "assets/site.css").read_text() == "mine"


def test_an_edit_that_blocks_an_update_fails_the_command(built, site, run_linclass):
    (site / "index.html").write_text("mine")
    renamed = built.home / "renamed.toml"
    renamed.write_bytes(built.file.read_bytes().replace(b"maths", b"physics"))
    done = run_linclass("build", renamed, "-o", site, "-j", 1, status=2)
    assert "index.html is out of date" in done.stderr
    assert (site / "index.html").read_text() == "mine"
    assert "physics" in (site / "perceptron/index.html").read_text("utf-8")


def test_a_bad_option_is_not_blamed_on_the_file(built, site):
    with pytest.raises(LinclassError, match=r"^There is no theme 'nope'"):
        build_course(load_course(built.file, theme="nope"), site)


def test_a_file_in_the_way_stops_the_build(course, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(LinclassError, match=r"did not make.*index\.html"):
        build_course(course, tmp_path)
    assert [path.read_text() for path in stamps(tmp_path)] == ["mine"]


def test_a_failed_lecture_keeps_its_page_and_costs_no_other(course, site, monkeypatch):
    (site / BIRDS / f"{BIRDS}.mp4").unlink()
    failing(monkeypatch, "perceptron", ZeroDivisionError("oh"))
    result = build_course(replace(course, title="Renamed"), site)
    assert result.failed == {"perceptron": "ZeroDivisionError: oh"}
    assert (site / BIRDS / f"{BIRDS}.mp4").exists()
    assert (site / "perceptron/perceptron.mp4").exists()
    assert "Renamed" in (site / "perceptron/index.html").read_text("utf-8")
    assert 'href="perceptron/index.html"' in (site / "index.html").read_text("utf-8")


def test_an_interrupted_build_leaves_a_site_and_resumes(built, course, tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        failing(patch, BIRDS, KeyboardInterrupt())
        build_course(course, tmp_path)
    index = (tmp_path / "index.html").read_text("utf-8")
    assert "perceptron/index.html" in index
    assert "oiseaux" not in index
    build_course(course, tmp_path)
    for path in stamps(built.site):
        assert (tmp_path / path.relative_to(built.site)).read_bytes() == path.read_bytes()


def test_every_lecture_is_checked_before_any_is_rendered(built, tmp_path, run_linclass):
    shutil.copy(built.home / "data/birds.csv", tmp_path)
    (tmp_path / "look.toml").write_text('[colors]\nwieght = "#fff"')
    (tmp_path / "course.toml").write_text("""
        voice = "none"
        lectures = [
          {lecture = "perceptron"},
          {lecture = "perceptron", data = "birds.csv", features = "bill,-n"},
          {lecture = "perceptron", seed = 1, epsilon = 0.1},
          {lecture = "perceptron", seed = 1, skip = "nothing"},
          {lecture = "perceptron", seed = 1, theme = "look.toml"},
          {lecture = "perceptron", script = "look.toml"},
          {lecture = "perceptron", notation = "look.toml"},
          {lecture = "perceptron", data = "birds.csv", gap = 0.1},
          {lecture = "perceptron", data = "wave"},
        ]""")
    done = run_linclass("build", "course.toml", "-o", "site", status=2, cwd=tmp_path)
    found = dict(re.findall(r"course\.toml, lecture (\d) \(.*?\): (.*)", done.stderr))
    assert list(found) == list("23456789") and done.stderr.count("an option is a key") == 1
    assert "no column '-n'" in found["2"]
    assert found["3"].startswith("key 'epsilon'") and "no chapter 'nothing'" in found["4"]
    keys = ("features", "theme", "script", "notation", "gap", "data")
    assert [found[number].partition(":")[0] for number in "256789"] == [f"key '{k}'" for k in keys]
    assert not (tmp_path / "site").exists()
