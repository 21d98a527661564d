import random
import re
from pathlib import Path

import pytest

import linclass
from linclass.core.notation import BUILT_IN
from linclass.core.theme import DARK
from linclass.draw.faults import layout_faults
from linclass.draw.style import themed
from linclass.draw.text.formula import Formula
from linclass.draw.text.symbols import rewrite
from linclass.draw.text.typeset import quoted, set_math, showing_missing
from linclass.draw.text.words import Words
from linclass.errors import LinclassError
from linclass.render.lecture_ref import scene_file


def uncolored(source):
    return re.sub(r"#ink\(\d+, \d+, \$|\$\);|\s", "", source)


@pytest.mark.parametrize(
    ("name", "written", "set_as"),
    [
        ("default", "y_i (w dot x_i + b)", "y_i(bold(w)dotbold(x)_i+b)"),
        ("bishop", "y_i (w dot x_i + b)", "t_n(bold(w)^topbold(x)_n+b)"),
        ("cs229", "y_i (w dot x_i + b)", "y^((i))(bold(w)^topbold(x)^((i))+b)"),
        ("esl", "y_i (w dot x_i + b)", "y_i(bold(x)_i^topbold(β)+β_(0))"),
        ("bishop", "sum_(i, j)^n alpha_i K(x_j) t", "sum_(n,m)^Na_nk(bold(x)_m)τ"),
        ("bishop", '"y and n" + `y`', '"yandn"+y'),
        ("bishop", "2 dot 3 + w_1 dot x_1 + (1, 2) dot x", "2dot3+w_(1)dotx_(1)+(1,2)dotbold(x)"),
        ("cs229", "x_i^2 + x_(3) + x_1", "lr((bold(x)^((i))))^2+bold(x)^((3))+x_(1)"),
        ("esl", "w_0 + b_0 + w_1", "bold(β)^((0))+β_(0)^((0))+β_(1)"),
        ("esl", "w dot phi.alt(x')", "h(bold(x)')^topbold(β)"),
    ],
)
def test_a_formula_goes_into_a_notation(name, written, set_as):
    assert uncolored(*rewrite((written,), BUILT_IN[name])) == set_as


def test_the_course_writes_the_feature_map_in_one_form():
    package, lectures = Path(linclass.__file__).parent, scene_file("kernel-trick").parent
    files = [
        *lectures.glob("*.py"),
        *package.glob("lessons/*/*.[pm][yd]"),
        *package.glob("quiz/*/*.py"),
    ]
    written = {
        form for file in files for form in re.findall(r"(phi[.\w]*)\(", file.read_text("utf-8"))
    }
    assert written == {"phi.alt"}


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_product_over_several_terms_leaves_each_its_glyphs_and_colors(name):
    terms = ("y_i", "(", "w", "dot", "x_i", "+", "b", ")", "alpha_i @margin[w dot]@", "x")
    with themed(DARK, BUILT_IN[name]):
        found = set(set_math(terms).outlines)
    colored = {(2, "weight"), (6, "bias"), (8, "multiplier"), (8, "margin")}
    assert {key for key in found if key[1]} == colored
    assert {term for term, _ in found} == set(range(len(terms)))
    assert ("dot" in "".join(rewrite(terms, BUILT_IN[name]))) == (name == "default")


@pytest.mark.parametrize(
    ("written", "hint"),
    [
        (r"\frac{1}{2} \|w\|^2", r"Write a / b for \frac. Write norm(w) for \|."),
        (r"w \cdot x", r"Write dot for \cdot."),
        ("\alpha_i \times 2", r"Write alpha for \alpha. Write times for \times."),
        (r"\aleph", r"Find a name for \aleph"),
        ("$x$", "Leave out the $."),
        ("x^{2}", "Write ^(…) for ^{…}."),
        ("loss", 'Write "loss", with the quotes'),
        ("w cdot x", "Write dot."),
        ("w_", "Check its quotes and brackets"),
        ('"w', "Check its quotes and brackets"),
    ],
)
def test_a_bad_formula_is_shown_as_written_with_a_hint(written, hint):
    with themed(DARK, BUILT_IN["esl"]), pytest.raises(LinclassError) as caught:
        set_math((written,))
    assert hint in caught.value.remedy and "#ink" not in str(caught.value)
    assert written.replace("\a", r"\a").replace("\t", r"\t") in caught.value.cause


def test_a_name_that_looks_like_latex_is_text():
    assert set_math((quoted(r"$\alpha^{2}$"), r"\( x", r"\)")).outlines


def test_a_character_that_no_font_has_is_refused_or_reported():
    text = "é β₀ ‖w‖ \u200d\U0003fffd"  # the last is in no font, as Unicode lacks it
    for make in (Words, lambda text: Formula(quoted(text))):
        with pytest.raises(LinclassError, match=r"No font can draw U\+3FFFD in"):
            make(text)
        with showing_missing():
            (fault,) = layout_faults([make(text)])
        assert fault.endswith("no font can draw: U+3FFFD")


def test_whatever_can_be_set_can_be_set_in_every_notation():
    parts = ["w", "b", "x", "y_i", "x_(2)", "alpha", "dot", "(", ")", "_0", "^2", "'", "/", ","]
    parts += ["phi.alt(x)", "K(x_i)", "@margin[w]@", '"n"', "2", "norm(w)", "xi_i^*"]
    chance, set_in_default = random.Random(0), 0
    for _ in range(150):
        terms = tuple(" ".join(chance.choices(parts, k=chance.randint(1, 4))) for _ in range(2))
        try:
            expected = {term for term, _ in set_math(terms).outlines}
        except LinclassError:
            continue
        set_in_default += 1
        for notation in BUILT_IN.values():
            with themed(DARK, notation):
                assert {term for term, _ in set_math(terms).outlines} == expected, terms
    assert set_in_default > 50
