import pytest

from linclass.core.notation import BUILT_IN, load_notation
from linclass.core.prose import in_notation
from linclass.core.settings import NOTATIONS
from linclass.errors import LinclassError
from linclass.narrate import Narrator, Script


@pytest.fixture
def notation(tmp_path):
    def load(content):
        (tmp_path / "mine.toml").write_text(content, "utf-8")
        return load_notation(tmp_path / "mine.toml")

    return load


def speak(name, own, words=None, language=None, **values):
    script = Script(lines={"k": words or own}, language=language)
    return Narrator("none", 1, script, notation=BUILT_IN[name]).speak("k", own, values)


def test_the_settings_offer_every_built_in_notation():
    assert tuple(BUILT_IN) == tuple(NOTATIONS)


@pytest.mark.parametrize(
    ("name", "written", "shown"),
    [
        ("bishop", "yᵢ(w·xᵢ + b), Σ αᵢαⱼK(xᵢ, xⱼ)", "tₙ(wᵀxₙ + b), Σ aₙaₘk(xₙ, xₘ)"),
        ("bishop", "Alpha i counts t updates of n.", "aₙ counts τ updates of N."),
        ("bishop", "the i-th, i.e. don't; the `y` axis", "the n-th, i.e. don't; the y axis"),
        ("bishop", "tₙ, aₙ and wᵀx; 𝑦 = 1", "tₙ, aₙ and wᵀx; 𝑡 = 1"),
        ("cs229", "αᵢyᵢxᵢ, x₁, y₁, x i", "αᵢy⁽ⁱ⁾x⁽ⁱ⁾, x₁, y⁽¹⁾, x⁽ⁱ⁾"),
        ("cs229", "y·x, (w, b)·(x, 1), a dot product", "y·x, (w, b)·(x, 1), a dot product"),
        ("esl", "w dot x plus b, w·φ(x), ‖w‖²", "x transpose β plus β₀, h(x)ᵀβ, ‖β‖²"),
        ("esl", "w₀, b₀, w₁x₁, β₀, 𝒘, w's", "β⁽⁰⁾, β₀⁽⁰⁾, β₁x₁, β₀, 𝜷, β's"),
    ],
)
def test_a_sentence_changes_its_symbols_alone(name, written, shown):
    assert in_notation(written, BUILT_IN[name]) == shown
    assert in_notation(written, BUILT_IN["default"]) == written.replace("`", "")


def test_values_and_endings_are_no_symbols():
    line = speak("bishop", "y is {column}, in {k} Kante{k:|n}", column="y", k=2)
    assert line.text == "t is y, in 2 Kanten"
    narrator = Narrator("none", notation=BUILT_IN["esl"])
    assert (
        narrator.label("title", "Where b and {name} meet", {"name": "w"}) == "Where β₀ and w meet"
    )


def test_the_voice_follows_the_captions():
    line = speak("bishop", "Its price is [go] alpha, a number.")
    assert (line.text, line.spoken) == ("Its price is 𝑎, a number.", "Its price is eigh, a number.")
    assert line.cues["go"] > 0
    line = speak("esl", "The map <phi|fie>, and <φ|the lift>.")
    assert (line.text, line.spoken) == ("The map h, and h.", "The map h, and the lift.")


@pytest.mark.parametrize(
    ("own", "words", "shown"),
    [
        ("Its label is y.", "Call the label y.", "Call the label t."),
        ("Its label is y.", "Call the label t.", "Call the label t."),
        ("After t updates.", "In t steps.", "In τ steps."),
        ("A point.", "Point n has the label tₙ, or t.", "Point n has the label tₙ, or t."),
    ],
)
def test_a_script_may_be_in_either_notation(own, words, shown):
    assert speak("bishop", own, words).text == shown


@pytest.mark.parametrize(
    ("language", "name", "words", "shown"),
    [
        ("es", "bishop", "x y w, con yᵢ, y = 1 e <y|ye>", "x y w, con tₙ, t = 1 e t"),
        ("pl", "esl", "w punkcie x i b, ‖w‖, w·x", "w punkcie x i β₀, ‖β‖, xᵀβ"),
        ("pl", "bishop", "x i y", "x i t"),
        ("fr", "bishop", "y a-t-il n points ? Il n'y en a", "y a-t-il N points ? Il n'y en a"),
        ("de", "esl", "w und b", "β und β₀"),
        ("zh", "esl", "权重w和偏置b", "权重β和偏置β₀"),
    ],
)
def test_a_word_of_another_language_is_no_symbol(language, name, words, shown):
    assert speak(name, "Words.", words, language).text == shown


def test_a_file_changes_a_built_in_notation(notation):
    mine = notation('version = 1\nbase = "cs229"\nweights = "theta"\nbias = "θ₀"\nslack = "ζ"')
    assert in_notation("w·xᵢ + b, w₀, Xi and ξᵢ", mine) == "θᵀx⁽ⁱ⁾ + θ₀, θ⁽⁰⁾, Zeta and ζᵢ"
    assert in_notation("w and b", notation('weights = "b"\nbias = "w"')) == "b and w"
    assert Narrator("none", notation=mine).fingerprint != Narrator("none").fingerprint


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('label = "t"', "'label' and 'updates' are both t"),
        ('weights = "#panic()"', "'weights' must be one letter"),
        ('weights = "{n}"', "must be one letter"),
        ("weights = 3", "must be one letter"),
        ('bias = "w_1"', "would read as a coordinate"),
        ('index = "q"', "can show as a subscript"),
        ('weight = "v"', "Did you mean 'weights'?"),
        ('alpha = "a"', "Did you mean 'multiplier'?"),
        ('base = "murphy"', "must be one of default, bishop"),
        ("product = []", "must be one of dot"),
        ("version = 2", "Upgrade linclass"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(notation, content, message):
    with pytest.raises(LinclassError, match=r"mine\.toml") as caught:
        notation(content)
    assert message in str(caught.value)


def test_an_unknown_name_lists_the_known():
    with pytest.raises(LinclassError, match="default, bishop, cs229, esl or a notation file"):
        load_notation("bishops")
