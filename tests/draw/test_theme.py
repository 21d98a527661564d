import numpy as np
import pytest
from lecture_checks import take_stills
from PIL import Image

from linclass.core import catalog
from linclass.core.settings import Settings
from linclass.core.theme import BUILT_IN, contrast, load_theme
from linclass.draw import Words
from linclass.draw.faults import layout_faults
from linclass.draw.style import themed
from linclass.draw.text.cards import title_card
from linclass.errors import LinclassError


def written(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "mine.toml"
    path.write_text(text, encoding=encoding)
    return path


def test_contrast_is_that_of_the_standard():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_colour_can_be_read(name):
    colors = dict(BUILT_IN[name].colors)
    background, _ = colors.pop("background"), colors.pop("grid")
    assert min(contrast(code, background) for code in colors.values()) >= 4.5


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_editors_save_it(tmp_path, encoding):
    text = 'base = "light"\n[card]\ncourse = "Café"\n[colors]\nweight = "05A"\n'
    theme = load_theme(written(tmp_path, text, encoding))
    assert (theme.course, theme.colors["weight"]) == ("Café", "#0055aa")
    assert theme.colors["ink"] == BUILT_IN["light"].colors["ink"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[colors]\nwieght = "#fff"', "'colors.wieght'. Did you mean 'weight'"),
        ('[colors]\nweight = "green"', "'colors.weight' must be a colour"),
        ('[colors]\nbackground = "#fff"', "cannot be read on the background"),
        ('colors = "red"', "'colors' must be a table"),
        ('font = "Libertinus Serf"', "Did you mean 'Libertinus Serif'"),
        ('font = "absent.ttf"', "is missing, or is not a font"),
        ('logo = "mine.toml"', "not a PNG or JPEG"),
        ("version = 2", "reads version 1"),
        ("base = ", "not valid TOML"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(tmp_path, text, message):
    with pytest.raises(LinclassError, match=message) as error:
        load_theme(written(tmp_path, text))
    assert "mine.toml" in str(error.value)


def test_the_font_and_card_are_used(tmp_path):
    Image.new("RGBA", (2000, 300), "red").save(tmp_path / "logo.png")
    text = f'font = "dejavu sans mono"\nlogo = "logo.png"\n[card]\ncourse = "{"#$ long " * 30}"'
    theme = load_theme(written(tmp_path, text))
    narrow = Words("iiiiiiii").width
    with themed(theme):
        assert Words("iiiiiiii").width > 1.8 * narrow
        card = title_card("A title that goes on for long enough to need a second line of its own")
    assert list(layout_faults([card])) == []
    assert tmp_path / "logo.png" in theme.files


def test_the_colours_reach_the_picture(tmp_path):
    path = written(tmp_path, '[colors]\nbackground = "#102030"\npositive = "#00ffff"')
    settings = Settings(theme=path, chapter="mistakes")
    picture = np.array(take_stills(catalog.find("perceptron"), settings)[1][0].picture)
    assert tuple(picture[0, 0]) == (0x10, 0x20, 0x30)
    assert (picture == (0, 255, 255)).all(axis=2).sum() > 300
