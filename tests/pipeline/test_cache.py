"""The store by itself."""

import errno
import os

import pytest

from linclass import LinclassError
from linclass.core.cache import Cache, Entry, open_store
from linclass.core.digest import file_digest
from linclass.core.source import chapter_code


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LINCLASS_CACHE", str(tmp_path))
    return tmp_path


def put(key, size=100_000, **options):
    with open_store() as store:
        path = store.scratch(".bin")
        path.write_bytes(os.urandom(size))
        name = store.keep(path)
        store.put(key, name, [name], **options)


def has(key):
    with open_store() as store:
        return store.get(key) is not None


def test_the_least_recently_used_go_first(cache, monkeypatch):
    monkeypatch.setenv("LINCLASS_CACHE_MB", "0.35")
    for key in "abc":
        put(key)
        for path in (cache / "video").iterdir():
            os.utime(path, (0, path.stat().st_mtime - 10))
    assert has("a")
    put("d")
    assert [has(key) for key in "abcd"] == [True, False, True, True]
    assert sum(path.stat().st_size for path in (cache / "video").iterdir()) < 350_000


def test_an_entry_in_use_outlasts_its_eviction(cache, monkeypatch):
    put("a")
    with open_store() as store:
        name = store.get("a")
        monkeypatch.setenv("LINCLASS_CACHE_MB", "0")
        put("b")
        assert not has("a")
        assert store.get("a") == name and store.path(name).stat().st_size == 100_000


def test_an_entry_goes_stale_with_a_file_that_it_rests_on(cache):
    (file := cache / "helper.py").write_text("one")
    put("a", depends={str(file): file_digest(file)})
    assert has("a")
    file.write_text("two")
    assert not has("a")


def test_a_note_does_not_answer_to_another_key(cache):
    put("a")
    (cache / "video/a.note").rename(cache / "video/b.note")
    assert not has("b")


def test_it_works_where_files_cannot_be_linked(monkeypatch):
    def refuse(*arguments):
        raise OSError("no links here")

    monkeypatch.setattr("pathlib.Path.hardlink_to", refuse)
    put("a")
    assert has("a")


def test_a_damaged_file_is_made_again_with_its_entry():
    clips, made = Cache("clips", 1e6), []

    def make():
        made.append(clips.keep(b"sound", ".wav"))
        return Entry("notes", made[-1:])

    assert clips.entry("a", make) == clips.entry("a", make) and len(made) == 1
    (clips.folder / made[0]).write_bytes(b"noise")
    assert (clips.folder / clips.entry("a", make).files[0]).read_bytes() == b"sound"


def test_on_a_full_disk_a_value_is_made_once_and_leaves_nothing(cache, monkeypatch):
    def fill_up(path, data):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    made = []
    monkeypatch.setattr("pathlib.Path.write_bytes", fill_up)
    assert Cache("sums", 1e6).value("a", lambda: made.append(1) or (1, 2)) == [1, 2]
    assert made == [1] and not list((cache / "sums").iterdir())


@pytest.mark.parametrize("limit", ["lots", "-1", "nan"])
def test_a_bad_limit_is_named(monkeypatch, limit):
    monkeypatch.setenv("LINCLASS_CACHE_MB", limit)
    with pytest.raises(LinclassError, match="LINCLASS_CACHE_MB"):
        has("a")


SOURCE = b"""
class L:
    @chapter("One")
    def one(self):
        self.say("k", "words")  # note
        self.ask("q", "which?")
        self.label("k", "label")
        self.two()
    @chapter("Two")
    def two(self): return 2
    @chapter("Three")
    def three(self): return 3
    def helper(self): return 4
"""


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        (b"# note", b"", [False, False]),
        (b"return 3", b"return 0", [False, False]),
        (b'"words"', b'"other"', [True, False]),
        (b"which?", b"what?", [True, False]),
        (b'"label"', b'"other"', [True, True]),
        (b"return 2", b"return 0", [True, True]),
        (b"return 4", b"return 0", [True, True]),
    ],
)
def test_a_chapters_code_is_what_it_can_run(old, new, changes):
    texts = SOURCE, SOURCE.replace(old, new)
    before, after = (chapter_code([text], ["one"])["one"] for text in texts)
    assert [a != b for a, b in zip(before, after, strict=True)] == changes
