"""Lecture notes, read back from the PDF by an independent reader."""

import io
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from pypdf import PdfReader
from sklearn.svm import SVC

from linclass.core import catalog, code
from linclass.core.settings import Settings
from linclass.errors import LinclassError
from linclass.narrate.texts import list_texts
from linclass.notes import handout
from linclass.notes.document import single_pdf, write_notes
from linclass.notes.prose import find_prose, read_prose
from linclass.publish.course import Course, CourseEntry
from linclass.publish.course_notes import bound_notes, lecture_notes

ROOT = Path(__file__).parents[2]
POINTS = np.array([[0, 0], [1, 0.5], [0.5, 2], [4, 1], [3, 3], [5, 4]])
MARKUP = "#panic() *$x$* ]_{n}"


def pages(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def words(pdf):
    text = " ".join(page.extract_text() for page in pages(pdf))
    return " ".join(unicodedata.normalize("NFKC", re.sub("[-\xad]\n", "", text)).split())


def tight(text):
    return "".join(text.split())


def notes(name, prose=None, **settings):
    return single_pdf(handout.make_handout(catalog.find(name), Settings.of(settings), prose))


@pytest.fixture(scope="module")
def birds(tmp_path_factory):
    path = tmp_path_factory.mktemp("private") / "secret-birds.csv"
    kinds = ["gull"] * 3 + [MARKUP] * 3
    rows = [f"pupil{i},{x},{y},{kinds[i]}" for i, (x, y) in enumerate(POINTS)]
    path.write_text("\n".join(["roll_id,bill,#mass,kind", *rows]))
    return {"data": str(path), "label": "kind", "standardize": False}


@pytest.mark.parametrize("name", catalog.LECTURES)
def test_each_lecture_has_prose_and_vector_figures_on_a_few_pages(name, tmp_path):
    write_notes(catalog.find(name), Settings(), path := tmp_path / "notes.pdf")
    pdf = path.read_bytes()
    text = words(pdf)
    assert 2 <= len(pages(pdf)) <= 4
    assert not any(page.images for page in pages(pdf))
    assert re.search("Figure 1.*Figure 2.*Terms.*Questions.*Answers", text)
    assert not re.search(r"[}$@\\]|\*\*", text)


@pytest.mark.parametrize("name", catalog.LECTURES)
def test_passages_that_only_other_data_reaches_have_their_values(name):
    kind = catalog.find(name)
    texts = list_texts(kind)
    for block in read_prose(find_prose(kind)):
        for passage in block.passages if block.kind != "table" else ():
            given = {"about_data"}
            for either in (*passage.conditions, block.key):
                if lines := [texts[key] for key in either.split("|") if key in texts]:
                    given |= set.intersection(*(set(line.values) for line in lines))
            assert set(re.findall(r"\{(\w+)[:?}]", passage.template)) <= given, passage


def test_numbers_are_the_users_and_names_stay_text_and_the_file_is_private(birds):
    pdf = notes("max-margin", **birds)
    text = words(pdf)
    oracle = SVC(kernel="linear", C=1e8, tol=1e-9).fit(POINTS, [0, 0, 0, 1, 1, 1])
    assert f"≈{2 / np.linalg.norm(oracle.coef_):.3f}" in tight(text)
    assert tight(MARKUP) in tight(text) and "#mass" in text
    assert not re.search("secret|pupil|roll", text + str(PdfReader(io.BytesIO(pdf)).metadata))


def test_formulas_are_text_in_the_chosen_notation():
    text = tight(words(notes("max-margin", notation="esl")))
    assert "x⊤β+β0" in text and "w⋅x" not in text


def test_a_formula_flows_over_the_lines_of_its_source(tmp_path):
    (tmp_path / "prose.md").write_text('So $x "quite\nplainly"$ holds.')
    assert "quite plainly" in pages(notes("svm-by-hand", tmp_path / "prose.md"))[0].extract_text()


def test_prose_can_hold_dollars_stars_and_deeper_headings(tmp_path):
    (tmp_path / "prose.md").write_text("Up.\n## Prices\n\nFrom \\$5 to \\$6, or *about* 2 \\* 3.")
    text = words(notes("svm-by-hand", tmp_path / "prose.md"))
    assert "Up. Prices From $5 to $6, or about 2 * 3." in text


def test_a_character_that_no_font_has_is_not_dropped_in_silence(tmp_path):
    (prose := tmp_path / "prose.md").write_text("Here \U00050000 is.", "utf-8")
    with pytest.raises(LinclassError, match=r"No font can draw U\+50000"):
        write_notes(catalog.find("svm-by-hand"), Settings(), tmp_path / "notes.pdf", prose)
    assert not (tmp_path / "notes.pdf").exists()


def test_claims_follow_the_record():
    text = words(notes("perceptron", data="gaussian", mean=0.5, max_epochs=3))
    assert "Its classes are not separable" in text and "It never settles" in text
    assert "every point is on its own side" not in text


def test_a_script_gives_the_title_and_questions_and_a_theme_the_font(tmp_path):
    script, theme = tmp_path / "script.toml", tmp_path / "theme.toml"
    script.write_text(
        'title = "Wide #roads"\n[scale]\ndouble = "Twice the weights: what then?"\n'
        "[support]\nfar = false\nharmless = false\n"
    )
    theme.write_text('font = "Libertinus Serif"\n[card]\ncourse = "ML 101"\n')
    pdf = notes("max-margin", script=str(script), theme=str(theme))
    text = words(pdf)
    assert text.startswith("ML 101 Wide #roads") and "Twice the weights: what then?" in text
    assert "If we double" not in text and "lies far from it" not in text
    assert b"LibertinusSerif" in pdf


@pytest.mark.parametrize(
    ("prose", "cause"),
    [
        ("@support.nmae: Words.", "no line 'support.nmae'.*support.name"),
        ("It is {facts.nothing}.", "the lecture has no 'facts.nothing'"),
        (r"So $\frac{1}{2}$.", "not LaTeX"),
    ],
)
def test_a_slip_in_prose_is_named(tmp_path, prose, cause):
    (path := tmp_path / "mine.md").write_text(prose)
    with pytest.raises(LinclassError, match=f"mine.md.*{cause}"):
        notes("max-margin", path, n=6)


def test_a_users_lecture_gets_an_outline_and_then_the_manuals_prose(tmp_path, run_linclass):
    def example(page, language):
        manual = (ROOT / "docs" / page).read_text("utf-8")
        return re.search(f"```{language}\n(.*?)```", manual, re.DOTALL)[1]

    (scene := tmp_path / "nearest_mean.py").write_text(example("new-scenes.md", "python"))
    done = run_linclass("notes", scene, "-o", tmp_path)
    pdf = tmp_path / "NearestMean.notes.pdf"
    assert done.stdout == f"{pdf}\n" and "NearestMean.notes.md" in done.stderr
    assert re.search("Halfway between.*decision boundary.*cut across it", words(pdf.read_bytes()))
    (tmp_path / "NearestMean.notes.md").write_text(example("notes.md", "text"))
    assert run_linclass("notes", scene, "-o", tmp_path).stderr == ""
    assert "only the means of the 40 points" in words(pdf.read_bytes())


def test_a_course_binds_its_notes_and_makes_them_only_once(birds, monkeypatch):
    first = CourseEntry("max-margin", "one", Settings.of(birds), title="Birds")
    entries = (first, replace(first, name="two", title="More birds"))
    course = Course(entries, title="Week #3", author="Maths")
    single = lecture_notes(course, first)
    monkeypatch.setattr(handout, "make_handout", None)
    bound = bound_notes(course, entries)
    length = len(pages(single.read_bytes()))
    contents = tight(pages(bound.read_bytes())[0].extract_text()).replace(".", "")
    assert contents.startswith("Week#3") and f"ContentsBirds2Morebirds{2 + length}" in contents
    assert not re.search("secret|pupil|roll", words(bound.read_bytes()))
    monkeypatch.setattr("linclass.notes.document._pdf", None)
    assert (lecture_notes(course, first), bound_notes(course, entries)) == (single, bound)


def test_a_course_says_which_characters_of_a_title_its_notes_lack(birds, caplog):
    entry = CourseEntry("max-margin", "one", Settings.of(birds), title="Birds \U00050000")
    assert lecture_notes(Course((entry,)), entry).is_file()
    assert "The notes of one lack U+50000" in caplog.text


def test_prose_is_no_part_of_a_videos_cache_key():
    files = code.package_files()
    assert "lessons/svr/facts.py" in files and "lessons/svr/notes.md" not in files
