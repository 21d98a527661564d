"""The reference is current, and its pictures show any change to the look of the kit.

After a change that is meant, run `python docs/reference/write.py`, and look at the pictures.
"""

import inspect
import runpy
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

from linclass import draw

FOLDER = Path(__file__).parents[2] / "docs" / "reference"
WRITER = runpy.run_path(str(FOLDER / "write.py"))
EXAMPLES = {function.__name__: function for _, _, function in WRITER["EXAMPLES"]}


def test_every_piece_has_an_example_and_the_page_is_current():
    shown = {piece for _, pieces, _ in WRITER["EXAMPLES"] for piece in pieces}
    pieces = {each for _, each in inspect.getmembers(draw, callable)}
    assert pieces - shown == {draw.Layer}
    assert (FOLDER.parent / "reference.md").read_text("utf-8") == WRITER["page"]()


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_example_draws_its_picture(name):
    picture, faults = WRITER["picture_of"](EXAMPLES[name])
    assert not faults
    with Image.open(FOLDER / f"{name}.png") as stored:
        now, then = (
            np.asarray(each.convert("RGB").filter(ImageFilter.BoxBlur(1)), int)
            for each in (picture, stored)
        )
    assert np.ptp(now) > 50
    assert np.abs(now - then).max() < 40
