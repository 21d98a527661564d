"""`linclass storyboard` draws only the chapters that have changed."""

import re

import pytest

LECTURE = """
import os
from pathlib import Path
from linclass import Lecture, chapter
from linclass.draw import Show, Words

def note(name):
    log = os.open("drawn.log", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    os.write(log, f"{name} ".encode())
    os.close(log)

class Mine(Lecture):
    @chapter("One")
    def one(self):
        note("1")
        with self.say("a", "Here is the first line."):
            self.play(Show(Words(Path("word.txt").read_text())))

    @chapter("Two")
    def two(self):
        note("2")
        with self.say("b", "Here is the second."):
            self.play(Show(Words("2")))
"""


@pytest.fixture
def board(run_linclass, tmp_path):
    (tmp_path / "word.txt").write_text("1")

    def draw(source=LECTURE, *options, status=0):
        (tmp_path / "mine.py").write_text(source)
        (log := tmp_path / "drawn.log").write_text("")
        done = run_linclass("storyboard", "mine.py", *options, cwd=tmp_path, status=status)
        page = (tmp_path / done.stdout.strip()).read_text(encoding="utf-8")
        return sorted(log.read_text().split()), page, done.stderr

    return draw


def test_an_edit_draws_only_what_it_touches(board, tmp_path):
    drawn, page, _ = board()
    assert drawn == ["1", "2"] and board()[:2] == ([], page)
    first, second = re.findall(r"<small>0:(\d\d) ·", page)
    assert 0 < int(first) < int(second)
    reworded = LECTURE.replace("the second", "the last")
    drawn, page, _ = board(reworded)
    assert drawn == ["2"] and "the last" in page
    (tmp_path / "word.txt").write_text("another")
    drawn, changed, _ = board(reworded)
    assert "1" in drawn and changed != page
    assert board(reworded, "--no-cache", "-j", "1")[:2] == (["1", "2"], changed)


def test_a_fault_after_the_last_line_is_reported_even_from_the_cache(board):
    late = LECTURE + "        self.play(Show(Words('late').at((0, 4))))\n"
    for expected in (["1", "2"], []):
        drawn, page, errors = board(late, status=1)
        assert drawn == expected and "two, after its last line: “late” leaves the frame" in errors
        assert "Fault after the last line" in page
