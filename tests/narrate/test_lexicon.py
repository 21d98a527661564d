"""What the voice is given to say, checked on the phonemes that Piper makes of it."""

import pickle
import re

import pytest
from piper.phonemize_espeak import EspeakPhonemizer

from linclass.narrate import Name, Narrator, Script


@pytest.fixture(scope="module")
def sounds():
    phonemizer = EspeakPhonemizer()

    def phonemes(text, voice="en"):
        said = "".join(map("".join, phonemizer.phonemize(voice, text)))
        return re.sub(r"[ˈˌʲ ,.]", "", said)

    return phonemes


@pytest.mark.parametrize("voice", ["en", "en-us"])
@pytest.mark.parametrize(
    ("written", "heard"),
    [
        ("1e-3", "ten to the minus three"),
        ("2.5E+4", "two point five times ten to the four"),
        ("1.2 × 10⁻⁵", "one point two times ten to the minus five"),
        ("-0.05", "minus zero point zero five"),
        ("+1 or −1", "plus one or minus one"),
        ("12.5%", "twelve point five percent"),
        ("10,000", "ten thousand"),
        ("in 1958", "in nineteen fifty eight"),
        ("3–5", "three to five"),
        ("3 - 5", "three minus five"),
        ("¼ + ½Φ(−m)", "one quarter plus one half fie of minus em"),
        ("x₁, x², w₀", "ex one, ex squared, double-you zero"),
        ("½‖w‖²", "one half the norm of double-you squared"),
        ("2/‖w‖", "two over the norm of double-you"),
        ("‖w‖‖u‖", "the norm of double-you the norm of U"),
        ("the length ‖w‖", "the length of double-you"),
        ("y w·x ≤ 0", "why double-you dot ex is at most zero"),
        ("y(w·x + b) ≥ 1", "why times double-you dot ex plus bee is at least one"),
        ("w = Σ αᵢyᵢxᵢ", "double-you equals the sum of alpha eye why eye ex eye"),
        ("yᵢK(x, xᵢ)", "why eye kay of ex, ex eye"),
        ("R√t, tγ", "R root tee, tee gamma"),
        ("C = ∞", "sea equals infinity"),
        ("0 < C", "zero is less than sea"),
        ('"≥ 1"', "at least one"),
        ("the ε-tube", "the epsilon tube"),
        ("a λ, μ", "a lambda, mew"),
        ("m, d, b", "em, dee, bee"),
        ("a 3-D plot, e.g. this", "a three dee plot, for example this"),
        ("KKT, SVR", "kay kay tee, ess vee R"),
        ("tₙ(wᵀxₙ + b)", "tee en times double-you transpose ex en plus bee"),
        ("Σₙ aₙtₙ", "the sum over en of eigh en tee en"),
        ("xᵀβ + β₀", "ex transpose beta plus beta zero"),
        ("y⁽ⁱ⁾(θᵀx⁽ⁱ⁾)", "why eye times theta transpose ex eye"),
        ("k(x, x′), h(x)", "kay of ex, ex prime, aitch of ex"),
        ("y(x), tₙy(xₙ)", "why of ex, tee en why of ex en"),
        ("K(K − 1)", "kay times kay minus one"),
        ("ζ, η, N, γ̂", "zeta, eta, en, gamma hat"),
        ("ηyx", "eta why ex"),
        ("y = ax + b", "why equals eigh ex plus bee"),
        ("ax + by, by an ax", "eigh ex plus bee why, by an axe"),
        ("Let a be a slope", "Let eigh be a slope"),
        ("2/3, −1/2, 3/2", "two thirds, minus one half, three halves"),
        ("7/25, 1/2.5", "seven over twenty five, one over two point five"),
        ("the 1950s", "the nineteen fifties"),
        ("Vapnik, 1995", "vahpnick, nineteen ninety five"),
        ("$40, $1, 5 €", "forty dollars, one dollar, five euros"),
        ("£3.50, $0.01", "three pounds and fifty pence, one cent"),
        ("$1.5 million, $50K", "one point five million dollars, fifty thousand dollars"),
        ("Fig. 3, Eq. (2)", "figure three, equation two"),
        ("RBF, XOR, SMO", "R B F, ex or, ess em oh"),
        ("w (the weights) turns", "double-you the weights, turns"),
    ],
)
def test_mathematics_sounds_as_a_lecturer_says_it(say, sounds, written, heard, voice):
    assert sounds(say(written).spoken, voice) == sounds(heard, voice)


@pytest.mark.parametrize(
    ("written", "phonemes"),
    [
        ("xi", "zaɪ"),
        ("ξᵢ", "zaɪaɪ"),
        ("Lagrange", "laɡɹɑːndʒ"),
        ("Lagrangian", "laɡɹɑːndʒiən"),
        ("Gaussian", "ɡaʊsiən"),
        ("Novikoff's", "nɒvɪkɒfs"),
        ("Bayes", "beɪz"),
        ("Cortes", "kɔːtɛz"),
        ("Mercer", "mɜːsə"),
        ("hyperparameter", "haɪpəpəɹamɪtə"),
        ("Wolfe", "wʊlf"),
        ("Karush-Kuhn-Tucker", "kaɹuːʃkuːntʌkə"),
        ("SVM", "ɛsviːɛm"),
        ("SVMs.", "ɛsviːɛmz"),
        ("perceptron", "pəsɛptɹɒn"),
        ("Rosenblatt", "ɹəʊzənblat"),
        ("Vapnik", "vɑːpnɪk"),
        ("ε", "ɛpsɪlɒn"),
        ("separable", "sɛpəɹəbəl"),
        ("Adelie", "ɐdeɪli"),
        ("Gentoo", "dʒɛntuː"),
        ("the i-th", "ðɪaɪθ"),
        ("<a|ay>", "eɪ"),
        ("(a·b)²", "eɪdɒtbiːskweəd"),
        ("a bee", "ɐbiː"),
    ],
)
def test_names_and_terms(say, sounds, written, phonemes):
    assert sounds(say(written).spoken) == phonemes


@pytest.mark.parametrize(
    ("name", "spoken"),
    [
        ("bill_depth_mm", "bill depth in millimetres"),
        ("Body Mass (g)", "Body Mass in grams"),
        ("Petal.Width", "Petal Width"),
        ("flipperLength", "flipper Length"),
        ("St. Louis", "St Louis"),
        ("Type II", "Type 2"),
        ("A", "eigh"),
        ("-1", "minus 1"),
        ("-4/9", "minus 4 ninths"),
        ("Größe", "Größe"),
        ("Δt", "delta t"),
        ("身長", "this one"),
        ("<=50K", "at most 50K"),
        ("<i>[[hi]]</i>", "i hi i"),
    ],
)
def test_names_from_the_data(say, name, spoken):
    speech = say("See {name} here.", name=name)
    assert (speech.text, speech.spoken) == (f"See {name} here.", f"See {spoken} here.")


@pytest.mark.parametrize(
    ("language", "name", "spoken"),
    [
        ("en", "cat", "See class cat."),
        ("en", "猫", "See the positive class."),
        ("en", "Вес тела", "See the positive class."),
        ("en", "βάρος", "See the positive class."),
        ("en", "犬", "See class dog."),
        ("ru", "Вес тела", "See class Вес тела."),
        ("ru", "猫", "See the positive class."),
        ("ja", "猫データ", "See class 猫データ."),
    ],
)
def test_a_name_that_the_voice_cannot_read_is_shown_and_spoken_of(language, name, spoken):
    narrator = Narrator("none", 1, Script(language=language, pronunciations={"犬": "dog"}))
    value = pickle.loads(pickle.dumps(Name(name, "the positive class")))
    speech = narrator.speak("k", "See class {name}.", {"name": value})
    assert (speech.text, speech.spoken) == (f"See class {name}.", spoken)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "See Fig. 3 and Eq. 2 today.|They follow Cortes et al. in every step."),
        ("en", "Cortes et al. (1995) did.|See Tab. 4.2, p. 12.|Mr. Platt agrees."),
        ("en", "F. Rosenblatt joined the U.S. Navy.|Ask V.\xa0Vapnik."),
        ("en", "We add b.|w turns.|αᵢ is 3.|Then C.|Novikoff knew.|It is 5 mm.|Use SVMs.|Go."),
        ("en", "It is done.|{n} are left.|{name} wins.|yᵢ is one.|w·x is not."),
        ("de", "Im 3. Schritt genügt eine Gerade bzw. Ebene.|Es sind 3.|Der {n}. Punkt fehlt."),
        ("de", "Das gilt u. a. hier, vgl. Abb. 2.|Ja."),
        ("fr", "Voir p. ex. la fig. 3 ici.|Puis w."),
        ("pl", "W 3. kroku jest np. Polska.|Tak."),
        ("ru", "См. рис. 3 и т. д. тут.|Да."),
    ],
)
def test_a_sentence_ends_at_no_abbreviation_or_ordinal(language, text):
    narrator, values = Narrator("none", 1, Script(language=language)), {"n": 5, "name": "setosa"}
    speech = narrator.speak("k", text.replace("|", " "), values)
    shown = [caption.text.replace("\n", " ") for caption in speech.captions]
    assert shown == text.format(**values).split("|")
    assert len(EspeakPhonemizer().phonemize(language, speech.spoken)) <= len(shown)


def test_a_german_ordinal_is_heard_as_one(sounds):
    speech = Narrator("none", 1, Script(language="de")).speak("k", "Der 3. Schritt.", {})
    assert sounds(speech.spoken, "de") == sounds("Der dritte Schritt", "de")


def test_a_scripts_pronunciations_come_first_and_leave_captions_alone():
    script = Script(pronunciations={"xi": "sigh", "C": "cost", "body_mass_g": "weight", "≤": "le"})
    speech = Narrator("none", 1, script).speak("k", "Xi, taxi, C ≤ c, {v}.", {"v": "body_mass_g"})
    assert speech.spoken == "sigh, taxi, cost le c, weight."
    assert speech.text == "Xi, taxi, C ≤ c, body_mass_g."


def test_another_language_keeps_its_own_numbers_and_symbols(sounds):
    narrator = Narrator("none", 1, Script(language="de", decimal_mark=","))
    speech = narrator.speak("k", "α = {a}, {n} + {tiny}", {"a": -1.5, "n": 10_000, "tiny": 2e-5})
    assert speech.text == "α = −1,5, 10\xa0000 + 2\xa0×\xa010⁻⁵"
    assert speech.spoken == "α = −1,5, 10000 + 0,00002"
    assert "miːnʊsaɪnskɔmɑːfʏnftseːntaʊzəntplʊs" in sounds(speech.spoken, "de")
    assert len(narrator.speak("k", "Das ist z. B. gut. Ja, so ist es.", {}).captions) == 2


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("language", ["de", "it", "ru", "sv", "hi", "ko", "sw"])
def test_a_decimal_is_never_heard_as_thousands(sounds, language, mark):
    narrator = Narrator("none", 1, Script(language=language, decimal_mark=mark))
    spoken = narrator.speak("k", "{x:.3f}", {"x": 1.234}).spoken
    assert sounds(spoken, language) != sounds("1234", language)


def test_english_with_a_decimal_comma_still_says_point():
    speech = Narrator("none", 1, Script(decimal_mark=",")).speak("k", "{x}", {"x": -1.25})
    assert (speech.text, speech.spoken) == ("−1,25", "minus 1 point 2 5")


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("569 rows", "5 hundred and 69 rows"),
        ("1,797, or 100.", "1 thousand 7 hundred and 97, or 1 hundred."),
        ("16,000,005", "16 million 5"),
        ("−250.5", "minus 2 hundred and 50 point 5"),
        ("120/121", "1 hundred and 20 over 1 hundred and 21"),
        ("the 100th, 007, x100", "the 100th, 007, x100"),
    ],
)
def test_hundreds_are_words_of_their_own_so_that_the_voice_does_not_slur_them(written, said):
    assert Narrator("none").speak("k", written, {}).spoken == said
