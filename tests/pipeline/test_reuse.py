"""The cache redraws what a change touches, and nothing else."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from pipeline.studio import EVERY_LINE, Studio, contents, frames_of

import linclass
from linclass import Settings
from linclass.core import code
from linclass.render.job import Job
from linclass.render.lecture_ref import lecture_ref


@pytest.fixture
def before(studio):
    video = studio.render()
    studio.drawn()
    return video


def script(studio, chapter, key, words):
    path = studio.folder / "words.toml"
    path.write_text(f'version = 1\n[{chapter}]\n{key} = "{words}"\n')
    return path


def test_nothing_changed_leaves_the_files_alone(studio, before):
    stamps = [path.stat().st_mtime_ns for path in before.files.values()]
    assert studio.render().reused and studio.drawn() == []
    assert [path.stat().st_mtime_ns for path in before.files.values()] == stamps


def test_lost_and_emptied_output_is_put_back(studio, before):
    whole = contents(studio.out)
    before.path.write_bytes(b"")  # as after a power cut
    before.files["srt"].unlink()
    studio.render()
    assert contents(studio.out) == whole


def test_one_reworded_line_is_one_shot_and_equals_a_fresh_render(studio, before):
    words = script(studio, "first", "move", "Now it moves, [go] taking rather longer than before.")
    video = studio.render(script=words)
    assert studio.drawn() == ["move"] and "rather longer" in video.files["txt"].read_text()
    patched = contents(studio.out)
    studio.render(script=words, cache=False, jobs=2)
    assert studio.drawn() == EVERY_LINE and contents(studio.out) == patched


def test_a_new_heading_is_drawn(studio, before):
    old = frames_of(before.path, 5)[-5]
    video = studio.render(script=script(studio, "second", "title", "Farewell"))
    assert "bye" in studio.drawn() and video.manifest["chapters"][1]["title"] == "Farewell"
    assert not np.array_equal(frames_of(video.path, 5)[-5], old)


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9] + b"x" + data[-8:]])
@pytest.mark.parametrize("pattern", ["*.note", "*.mp4"])
def test_damaged_entries_are_made_again(studio, before, pattern, damage):
    whole = contents(studio.out)
    for path in (studio.folder / "cache/video").glob(pattern):
        path.write_bytes(damage(path.read_bytes()))
    shutil.rmtree(studio.out)
    studio.render()
    assert studio.drawn() == EVERY_LINE and contents(studio.out) == whole


def test_two_renders_at_once_survive_each_others_eviction(studio, before, monkeypatch, tmp_path):
    whole, lecture = contents(studio.out), studio.lecture()
    monkeypatch.setenv("LINCLASS_CACHE_MB", "0")

    def render(cache):
        settings = {"quality": "l", "fps": 5, "voice": "none", "jobs": 1, "cache": cache}
        linclass.make_video(lecture, tmp_path, **settings)

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(render, [False, True, True, False]))
    assert contents(tmp_path) == whole
    assert not list((studio.folder / "cache/video").iterdir())


def test_words_edited_in_the_source_are_one_shot(studio, before):
    studio.edit("And then it comes back again.", "Then, after a while, it comes all the way back.")
    assert "all the way" in studio.render().files["txt"].read_text()
    assert studio.drawn() == ["back"]


def test_an_edit_to_one_chapter_spares_the_other(studio, before):
    studio.edit("Square(1, ", "Square(3, ")
    studio.render()
    assert studio.drawn() == ["bye"]


@pytest.mark.parametrize(
    ("file", "text"), [("tiny_parts.py", "SIDE = 1\n"), ("color.dat", "#0040ff")]
)
def test_an_edit_to_a_file_that_the_scene_imports_or_reads_is_seen(studio, before, file, text):
    poster = before.files["png"].read_bytes()
    (studio.folder / file).write_text(text)
    assert studio.render().files["png"].read_bytes() != poster
    assert studio.drawn() == EVERY_LINE


def test_an_equal_scene_in_another_folder_reads_its_own_files(studio, before, tmp_path):
    copy = Studio(tmp_path)
    shutil.copy(studio.file, copy.file)
    (tmp_path / "color.dat").write_text("#00ff00")
    assert Image.open(copy.render().files["png"]).getpixel((427 + 180, 240)) == (0, 255, 0)


def test_what_runs_on_time_is_not_reused_after_a_change_of_timing(studio, before):
    studio.edit("self.add(box)", "self.add(box.add_updater(lambda box, dt: box.rotate(dt)))")
    studio.render(jobs=2)
    studio.drawn()
    studio.render(script=script(studio, "first", "hello", "Look."))
    assert studio.drawn() == ["back", "hello", "move"]


def logo(color):
    return Image.new("RGB", (9, 9), color)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content) if isinstance(content, str) else content.save(path)


def test_every_input_reaches_the_key(studio, tmp_path, monkeypatch):
    data, theme = tmp_path / "points.csv", tmp_path / "theme.toml"
    labels, ref = tmp_path / "labels.txt", lecture_ref(studio.lecture())
    base = Settings(data=data, labels=labels, theme=theme, voice="none")
    package = tmp_path / "package"
    monkeypatch.setattr(code, "PACKAGE", package)
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    versions = {
        data: ("1,a\n2,b", "1,a\n3,b"),
        labels: ("a\nb", "b\na"),
        theme: ('version = 1\nlogo = "logo.png"', 'version = 1\nbase = "light"\nlogo = "logo.png"'),
        tmp_path / "logo.png": (logo("red"), logo("blue")),
        package / "draw/plot.py": ("a", "b"),
    }
    for path, (old, _) in versions.items():
        write(path, old)

    def look(**changes):
        settings = replace(base, **changes)
        return Job.of(ref, settings, settings.picture).look

    assert look() == look(jobs=3, format="webm", chapter="first", rate=1.2)
    changes = {"seed": 1, "C": 2, "fps": 9, "quality": "l", "theme": "light"}
    changes |= {"burn_captions": True, "constant_frame_rate": True}
    looks = [look(), *(look(**{name: value}) for name, value in changes.items())]
    for path, (_, new) in versions.items():
        write(path, new)
        looks.append(look())
    (tmp_path / "site-packages/manim-0.22.1.dist-info").mkdir(parents=True)
    looks.append(look())
    assert len(set(looks)) == len(looks)
    (package / "scenes").mkdir()
    (package / "scenes/other.py").write_text("another lecture")
    assert look() == looks[-1]
