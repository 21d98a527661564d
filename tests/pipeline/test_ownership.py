"""A render replaces its own files, whatever became of their neighbours, and nobody else's."""

import errno
import json
import shutil
from itertools import permutations
from pathlib import Path

import pytest
from pipeline.studio import contents
from pptx import Presentation

from linclass import LinclassError
from linclass.publish.outputs import LEDGER, check_targets, install

SUFFIXES = ("mp4", "vtt", "srt", "txt", "png", "json")


@pytest.fixture
def forget(monkeypatch, tmp_path_factory):
    """Move to an empty cache, as on another computer."""
    return lambda: monkeypatch.setenv("LINCLASS_CACHE", str(tmp_path_factory.mktemp("empty")))


def refused(studio, out, names, **settings):
    before = contents(out)
    with pytest.raises(LinclassError, match=f"your own work in .*: {names}. Move"):
        studio.render(out, **settings)
    assert contents(out) == before


@pytest.mark.parametrize("kept", SUFFIXES)
def test_a_file_is_known_without_its_neighbours_or_the_cache(studio, tmp_path, forget, kept):
    files = studio.render(tmp_path).files
    for suffix in {*files} - {kept}:
        files[suffix].unlink()
    forget()
    check_targets(list(files.values()), [])


def test_formats_follow_each_other_in_any_order(studio, tmp_path):
    for pair in permutations(("mp4", "webm", "gif", "pptx"), 2):
        for format in pair:
            assert studio.render(tmp_path, format=format).path.suffix == f".{format}"


def test_a_video_that_was_copied_alone_is_known(studio, tmp_path):
    shutil.copy(studio.render().path, tmp_path)
    assert studio.render(tmp_path, fps=4).manifest["fps"] == 4


def test_captions_edited_in_a_copy_without_the_ledger_are_kept(studio, tmp_path, forget):
    studio.render(tmp_path).files["srt"].write_text("corrected")
    (tmp_path / LEDGER).unlink()
    refused(studio, tmp_path, "Tiny.srt", fps=4)
    forget()
    refused(studio, tmp_path, ", ".join(f"Tiny.{suffix}" for suffix in SUFFIXES), fps=4)


def test_the_ledger_does_not_grow_with_each_render(studio, tmp_path):
    for fps in (4, 5):
        studio.render(tmp_path, fps=fps)
    made = json.loads((tmp_path / LEDGER).read_text())
    assert [len(digests) for digests in made.values()] == [1] * len(SUFFIXES)


def test_an_edited_storyboard_is_kept(tmp_path):
    (page := tmp_path / "a.storyboard.html").write_text("with my remarks")
    with pytest.raises(LinclassError, match="your own work"):
        check_targets([page], [])


@pytest.mark.parametrize("held", SUFFIXES)
def test_a_file_held_open_leaves_the_earlier_set_whole(studio, tmp_path, monkeypatch, held):
    files = studio.render(tmp_path).files
    files["vtt" if held == "srt" else "srt"].unlink()
    before, replace = contents(tmp_path), Path.replace
    (script := studio.folder / "other.toml").write_text(
        'title = "Other"\nfirst.hello = "Some other words, which take much longer to say."'
    )

    def as_on_windows(source, target):
        if files[held] in (source, target):
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(LinclassError, match=f"Tiny.{held}.*Close"):
        patch.setattr(Path, "replace", as_on_windows)
        studio.render(tmp_path, script=script, quality="m")
    assert contents(tmp_path) == before
    assert studio.render(tmp_path, script=script, quality="m").title == "Other"


def test_files_are_known_after_a_stop_between_two_renames(studio, tmp_path, monkeypatch, forget):
    studio.render(tmp_path)
    replace = type(tmp_path).replace

    def stop_at_captions(source, target):
        if target == tmp_path / "Tiny.mp4":
            raise KeyboardInterrupt
        return replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(type(tmp_path), "replace", stop_at_captions)
        studio.render(tmp_path, fps=4)
    forget()
    check_targets([tmp_path / f"Tiny.{suffix}" for suffix in SUFFIXES], [])


@pytest.mark.parametrize("damaged", [b"\xff 12ab", b'{"a.txt": ["12', b'{"a.txt": 1}', b""])
def test_a_damaged_ledger_takes_further_notes(tmp_path, damaged):
    (tmp_path / LEDGER).write_bytes(damaged)
    (tmp_path / "source").write_text("ours")
    install({tmp_path / "a.txt": tmp_path / "source"})
    check_targets([tmp_path / "a.txt"], [])


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_file_that_was_edited_or_swapped_is_kept(studio, tmp_path, suffix):
    with studio.render(tmp_path).files[suffix].open("ab") as file:
        file.write(b"corrected")
    refused(studio, tmp_path, f"Tiny.{suffix}")


def test_a_teachers_own_recording_and_captions_are_kept(studio, tmp_path):
    (tmp_path / "Tiny.mp4").write_text("mine")
    (tmp_path / "Tiny.vtt").write_text("WEBVTT\n")
    (tmp_path / "Tiny.gif").write_text("mine")
    refused(studio, tmp_path, "Tiny.mp4, Tiny.vtt")
    refused(studio, tmp_path, "Tiny.gif", format="gif")


def test_an_input_is_never_replaced(studio, tmp_path):
    (data := tmp_path / "Tiny.txt").write_text("1 2 a\n3 4 b\n")
    with pytest.raises(LinclassError, match="one of the inputs"):
        studio.render(tmp_path, data=data)
    assert contents(tmp_path) == {"Tiny.txt": b"1 2 a\n3 4 b\n"}


def test_a_deck_is_replaced_until_someone_edits_it(studio, tmp_path):
    path = studio.render(tmp_path, format="pptx").path
    assert studio.render(tmp_path, format="pptx").reused
    deck = Presentation(path)
    deck.core_properties.last_modified_by = "A teacher"
    deck.save(path)
    refused(studio, tmp_path, "Tiny.pptx", format="pptx")
    (tmp_path / LEDGER).unlink()
    refused(studio, tmp_path, "Tiny.pptx", format="pptx")


def test_a_plain_scene_replaces_only_its_own_files(run_linclass, tmp_path):
    (file := tmp_path / "intro.py").write_text(
        "from manim import *\n"
        "class Intro(Scene):\n"
        "    def construct(self):\n"
        "        self.play(Create(Square()), subcaption='A square')\n"
    )
    command = ("render", file, "-q", "l", "-o", tmp_path)
    video, captions = run_linclass(*command, "--fps", 2).stdout.splitlines()
    assert (video, captions) == (str(tmp_path / "Intro.mp4"), str(tmp_path / "Intro.srt"))
    (tmp_path / "Intro.srt").write_text("corrected")
    before = contents(tmp_path)
    assert ": Intro.srt. Move" in run_linclass(*command, "--fps", 3, status=2).stderr
    assert contents(tmp_path) == before
