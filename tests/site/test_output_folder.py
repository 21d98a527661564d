import json
import random
import threading
from pathlib import Path

import pytest

from linclass.errors import LinclassError
from linclass.publish.course_folder import open_folder


def build(root, files):
    with open_folder(root) as folder:
        folder.put(files)
        folder.prune(files)
    return folder.kept


@pytest.mark.parametrize("seed", range(10))
def test_the_users_files_survive_any_run_of_builds_and_edits(tmp_path, seed):
    chance, names, users = random.Random(seed), ["a", "b", "x/c", "x/d"], {}
    for step in range(20):
        name = chance.choice(names)
        if chance.random() < 0.3:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            users[name] = f"mine {step}"
            (tmp_path / name).write_text(users[name])
        elif chance.random() < 0.3:
            (tmp_path / name).unlink(missing_ok=True)
            users.pop(name, None)
        files = {name: chance.choice("12") for name in chance.sample(names, chance.randrange(5))}
        build(tmp_path, files)
        found = {
            name: (tmp_path / name).read_text() for name in names if (tmp_path / name).exists()
        }
        assert found == files | users


@pytest.mark.parametrize("name", ["svr.answers.pdf", "quizzes/svr.qti.zip", "svr.moodle.xml"])
def test_a_folder_with_the_key_to_a_quiz_is_refused(tmp_path, name):
    (tmp_path / "quizzes").mkdir()
    (tmp_path / name).write_text("the answers")
    with pytest.raises(LinclassError, match="answers to a quiz"):
        build(tmp_path, {"a": "1"})


def test_an_edit_is_outdated_only_when_there_is_a_newer_version(tmp_path):
    build(tmp_path, {"a": "1"})
    (tmp_path / "a").write_text("mine")
    assert build(tmp_path, {"a": "1"}) == {"a": False}
    assert build(tmp_path, {"a": "2"}) == {"a": True}


@pytest.mark.parametrize("name", ["taken", "taken/index.html", "link/index.html"])
def test_a_place_that_is_taken_is_refused(tmp_path, name):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/taken").write_text("mine")
    (tmp_path / "site/link").symlink_to(tmp_path, target_is_directory=True)
    with open_folder(tmp_path / "site") as folder, pytest.raises(LinclassError, match=name):
        folder.claim([name])


def test_a_ledger_cannot_reach_outside(tmp_path):
    build(tmp_path / "site", {"a": "1"})
    (tmp_path / "outside").write_text("1")
    ledger = tmp_path / "site/.linclass/made.json"
    digests = json.loads(ledger.read_text())["a"]
    ledger.write_text(json.dumps({"../outside": digests, str(tmp_path / "outside"): digests}))
    build(tmp_path / "site", {})
    assert (tmp_path / "outside").read_text() == "1"


def test_files_are_still_ours_after_an_interruption_between_two_of_them(tmp_path, monkeypatch):
    build(tmp_path, {"a": "1", "b": "1"})
    real = Path.replace

    def replace(source, target):
        if target.name == "b":
            raise KeyboardInterrupt
        real(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", replace)
        build(tmp_path, {"a": "2", "b": "2"})
    assert build(tmp_path, {"a": "3", "b": "3"}) == {}
    assert (tmp_path / "a").read_text() + (tmp_path / "b").read_text() == "33"


def test_a_failure_to_write_changes_nothing(tmp_path):
    build(tmp_path, {"a": "1"})
    with pytest.raises(LinclassError, match="Could not write"):
        build(tmp_path, {"a": "2", "b": tmp_path / "missing"})
    assert (tmp_path / "a").read_text() == "1"


def test_a_second_build_waits_for_the_first(tmp_path):
    waiting, events = threading.Event(), []

    def second():
        with open_folder(tmp_path, waiting.set):
            events.append("second")

    with open_folder(tmp_path):
        thread = threading.Thread(target=second)
        thread.start()
        assert waiting.wait(30)
        events.append("first")
    thread.join()
    assert events == ["first", "second"]
