"""The exports, read back by readers that are not ours, and the command that writes them."""

import base64
import html
import io
import re
import unicodedata
import zipfile
from dataclasses import replace
from urllib.parse import unquote
from xml.etree import ElementTree

import lxml.html
import pypdfium2
import pytest
from click.testing import CliRunner
from moodle_xml_parser.parser import parse_bytes
from PIL import Image
from pyslet.qtiv1.xml import QTIDocument

from linclass.cli.quiz import command
from linclass.core.notation import BUILT_IN, DEFAULT
from linclass.errors import LinclassError
from linclass.publish.course_folder import OutputFolder, open_folder
from linclass.quiz.bank import KINDS, Quiz, draw_questions, variants
from linclass.quiz.diagrams import PointPlot
from linclass.quiz.drawing import draw
from linclass.quiz.markup import for_web, to_html
from linclass.quiz.moodle import to_moodle
from linclass.quiz.printing import to_pdfs
from linclass.quiz.qti import to_qti

TITLE = '<b>R&D</b> "1/2" #pagebreak() $x$ ]]>'
QUIZ = Quiz("soft-margin", TITLE, DEFAULT, 7, draw_questions("soft-margin", 2, 7))
QUESTIONS = [each for group in QUIZ.questions.values() for each in group]


def pages(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


def letters(text):
    return "".join(unicodedata.normalize("NFKC", text).split())


def right_text(question):
    return f"<p>{to_html(question.options[question.right].text, DEFAULT)}</p>"


def quiz(*arguments):
    return CliRunner().invoke(command, [*map(str, arguments)], catch_exceptions=False)


@pytest.fixture(scope="module")
def package():
    return zipfile.ZipFile(io.BytesIO(to_qti(QUIZ)))


def test_pyslet_reads_the_qti_and_finds_the_right_answers(package):
    (name,) = (each for each in package.namelist() if each.endswith(f"{QUIZ.code}.xml"))
    document = QTIDocument()
    document.read(src=package.read(name))
    test = document.root.Assessment
    items = [
        item for group in test.SectionMixin[0].SectionItemMixin for item in group.SectionItemMixin
    ]
    assert test.title == TITLE

    def inside(parent, name):
        return list(parent.find_children_depth_first(document.get_element_class(name)))

    for item, question in zip(items, QUESTIONS, strict=True):
        (marking,) = (each for each in inside(item, "respcondition") if inside(each, "setvar"))
        chosen = inside(marking, "varequal")[0].get_value()
        (label,) = (each for each in inside(item, "response_label") if each.ident == chosen)
        assert inside(label, "mattext")[0].get_value() == right_text(question)
        shown = {each.linkRefID for each in inside(item, "displayfeedback")}
        assert shown == {each.ident for each in inside(item, "itemfeedback")} and len(shown) == 5


def test_the_package_lists_its_files_and_picks_one_variant_of_each_question(package):
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    listed = [each.get("href") for each in manifest.iterfind(".//{*}file")]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(package.namelist())
    root = ElementTree.fromstring(package.read(listed[0]))
    groups = root.findall("{*}assessment/{*}section/{*}section")
    picks = [(g.findtext(".//{*}selection_number"), len(g.findall("{*}item"))) for g in groups]
    assert picks == [("1", 2)] * 5
    for text in root.iterfind(".//{*}presentation/{*}material/{*}mattext"):
        (image,) = lxml.html.fromstring(text.text).iter("img")
        path = unquote(image.get("src")).removeprefix("$IMS-CC-FILEBASE$/")
        assert Image.open(package.open(path)).info["Description"] == image.get("alt")


def test_a_moodle_reader_finds_the_right_answers_and_their_feedback():
    content = to_moodle(QUIZ)
    for found, question in zip(parse_bytes(content)["multichoice"], QUESTIONS, strict=True):
        marks = [100 * (at == question.right) for at in range(4)]
        assert found.single and [each.score_fraction for each in found.options] == marks
        assert found.options[question.right].answer == html.unescape(right_text(question))
        assert all(each.feedback for each in found.options)
    root = ElementTree.fromstring(content)
    path = re.split("(?<!/)/(?!/)", root.findtext("question/category/text"))
    assert [each.replace("//", "/") for each in path[2:]] == [TITLE, "1. One point's slack"]
    for text in root.iterfind("question/questiontext"):
        assert f'src="@@PLUGINFILE@@/{text.find("file").get("name")}"' in text.findtext("text")
        Image.open(io.BytesIO(base64.b64decode(text.findtext("file")))).verify()


def test_the_sheet_has_no_answers_and_the_key_has_them_all():
    sheet, key = (pages(each) for each in to_pdfs(QUIZ, "a4"))
    starts = [at for at, page in enumerate(sheet) if "Name:" in page]
    assert len(starts) == 2 and not any(at % 2 for at in starts)
    assert all(letters(TITLE) in letters(each[0]) and QUIZ.code in each[0] for each in (sheet, key))
    for number, questions in enumerate(QUIZ.sheets, 1):
        assert f"{number} {' '.join('ABCD'[each.right] for each in questions)}" in key[0]
    for telling in ("Slack is measured from", "seed 7"):
        assert telling in " ".join(key) and telling not in " ".join(sheet)


def test_every_kind_can_be_drawn_and_set_in_another_notation():
    kinds = dict.fromkeys(kind for each in KINDS.values() for kind in each)
    every = {kind.__doc__: [next(variants(kind, "set"))] for kind in kinds}
    sheet, key = to_pdfs(Quiz("all", "All", BUILT_IN["bishop"], 0, every), "letter")
    for (question,) in every.values():
        web = ElementTree.fromstring(f"<p>{to_html(question.solution, DEFAULT)}</p>")
        assert len(web.findall("{*}math")) >= question.solution.count("$") // 2
    text = " ".join(pages(sheet) + pages(key))
    assert "⊤" in text and not {*"𝛼𝑦𝐾$"} & {*text}
    assert pypdfium2.PdfDocument(sheet)[0].get_size() == (612, 792)


def test_formulas_on_the_web_are_mathml_in_the_notation():
    page = lxml.html.fromstring(f"<p>{to_html('<i> $y_i (w dot x_i + b) < 1$', BUILT_IN['esl'])}")
    assert page.text == "<i> " and letters(page.find("math").text_content()) == "yi(xi⊤β+β0)<1"
    web = for_web(QUESTIONS[0], BUILT_IN["bishop"], "figure.png")
    assert [letters(each.text_content()) for each in lxml.html.fromstring(web.text).iter("th")] == [
        "Point", "x1", "x2", "t",
    ]  # fmt: skip


def test_a_figure_does_not_tell_which_side_is_which_or_what_is_wrong():
    diagram = PointPlot([(0, 0), (1, 2), (3, 1)], [1, -1, 1], ((1, 0), -2))
    flipped = replace(diagram, line=((-1, 0), 2))
    first, second = (Image.open(io.BytesIO(draw(d, DEFAULT, "png"))) for d in (diagram, flipped))
    assert first.tobytes() == second.tobytes() and diagram.alt == flipped.alt


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ((), ["svr.quiz.pdf", "svr.answers.pdf"]),
        (("--format", "qti"), ["svr.qti.zip"]),
        (("--format", "moodle"), ["svr.moodle.xml"]),
    ],
)
def test_the_same_command_writes_the_same_files(tmp_path, options, names):
    contents = []
    for seed in (3, 3, 4):
        done = quiz("svr", "-o", tmp_path, "--seed", seed, *options)
        assert done.output.split("\n")[:-1] == [str(tmp_path / name) for name in names]
        contents.append([(tmp_path / name).read_bytes() for name in names])
    assert contents[0] == contents[1] != contents[2]


@pytest.mark.parametrize("name", ["week.pdf", "week.zip", "week.xml"])
def test_a_new_quiz_has_a_fresh_seed_and_writing_it_again_loses_no_key(tmp_path, name):
    def written(folder, *options):
        output = quiz("svr", "-o", tmp_path / folder / name, *options).output
        return re.findall(r"Seed: (\d+)", output), (tmp_path / folder / name).read_bytes()

    (seed,), content = written("lecturer")
    (guess,), other = written("student")
    assert guess != seed and other != content
    assert written("lecturer") == ([seed], content)
    assert written("student", "--seed", seed) == ([], content)
    assert (seed.encode() in content) == (name != "week.pdf")
    with pytest.raises(LinclassError, match="answers to a quiz"), open_folder(tmp_path):
        pass


def test_the_real_command_takes_the_format_from_the_name(tmp_path, run_linclass):
    run_linclass("quiz", "smo", "-o", tmp_path / "week.xml", "--title", "Week\x01 9")
    assert "/Week 9/" in ElementTree.parse(tmp_path / "week.xml").findtext(".//category/text")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("smoo",), "Did you mean 'smo'"),
        (("smo", "--variants", 0), "from 1 to 100"),
        (("smo", "--variants", 101), "from 1 to 100"),
        (("smo", "--format", "qti", "-o", "a.pdf"), "cannot be written to a.pdf"),
        (("smo", "--format", "qti", "--paper", "a4"), "only for --format pdf"),
        (("smo", "--notation", "bishp"), "no notation"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(LinclassError, match=message):
        quiz(*arguments)
    assert not list(tmp_path.iterdir())


def test_a_lecturers_own_key_is_kept_and_no_sheet_is_written(tmp_path):
    (own := tmp_path / "week.answers.pdf").write_text("mine")
    with pytest.raises(LinclassError, match="your own work"):
        quiz("smo", "-o", tmp_path / "week.pdf")
    assert own.read_text() == "mine" and not (tmp_path / "week.pdf").exists()


def test_no_quiz_is_written_into_a_built_site(tmp_path):
    OutputFolder(tmp_path).put({"index.html": "course"})
    with pytest.raises(LinclassError, match="built course site"):
        quiz("smo", "-o", tmp_path / "files" / "week 9")
    assert not (tmp_path / "files").exists()
