"""What a notation, a script's notices and a missing glyph do to a real render."""

import numpy as np
import pytest
from pipeline.studio import EVERY_LINE, Studio, frames_of

from linclass.errors import LinclassError


@pytest.fixture
def studio(tmp_path, monkeypatch):
    """Each test edits the lecture, so each has a copy of its own."""
    monkeypatch.setenv("LINCLASS_CACHE", str(tmp_path / "cache"))
    return Studio(tmp_path)


def test_an_edited_notation_file_changes_picture_and_transcript(studio):
    studio.edit('@chapter("The end")', '@chapter("The end of w")')
    studio.edit("That is all there is.", "That is all of w.")
    path, endings = studio.folder / "symbols.toml", []
    for letter in ("θ", "Ω"):
        path.write_text(f'weights = "{letter}"', "utf-8")
        video = studio.render(notation=path)
        assert studio.drawn() == EVERY_LINE
        assert f"all of {letter}." in video.files["txt"].read_text("utf-8")
        assert video.manifest["settings"]["notation"] == "symbols.toml"
        endings.append(frames_of(video.path, 5)[-5])
    assert not np.array_equal(*endings)


def test_a_character_that_no_font_has_makes_no_video(studio):
    studio.edit('@chapter("The end")', r'@chapter("The end \U0003fffd")')
    with pytest.raises(LinclassError, match=r"No font can draw U\+3FFFD"):
        studio.render()
    assert not list(studio.folder.glob("out/*.mp4"))


def test_a_scripts_notice_is_given_once(studio, caplog, monkeypatch):
    monkeypatch.syspath_prepend(studio.folder)
    names = {"__name__": "typed", "__file__": str(studio.file)}
    exec(compile(studio.file.read_text(), "<stdin>", "exec"), names)
    monkeypatch.setattr(studio, "lecture", lambda: names["Tiny"])
    (path := studio.folder / "words.toml").write_text('second.bye = "Farewell."')
    assert "Farewell." in studio.render(script=path).files["txt"].read_text()
    assert ["no source" in message for message in caplog.messages] == [True]
