import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linclass.errors import LinclassError
from linclass.narrate import Narrator, Script


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        ("{x}", 0.158655, "0.159"),
        ("{x}", -2.0, "−2"),
        ("{x}", -0.0, "0"),
        ("{x}", 999.7, "1,000"),
        ("{x}", np.int64(16329685), "16,329,685"),
        ("{x}", np.float32(0.1), "0.1"),
        ("{x}", 1.234e-7, "1.23\xa0×\xa010⁻⁷"),
        ("{x}", 1e12, "10¹²"),
        ("{x}", -np.inf, "−∞"),
        ("{x}", np.array([1.0, -0.5]), "(1, −0.5)"),
        ("{x:.2f}", -0.001, "0.00"),
        ("{x:.0%}", 0.126, "13%"),
        ("{x:+d}", 1.0, "+1"),
        ("{x:d}", 2020, "2020"),
        ("{x:.2f}", "red", "red"),
        ("{x:# point|# points}", 1, "1 point"),
        ("{x:# point|# points}", 0, "0 points"),
        ("{x:# point|# points}", 1.0001, "1 point"),
        ("{x:is|are} #1", 2000, "are #1"),
        ("{x:<#|one>|{x:.1f} of them}", 2, "2.0 of them"),
        ("{{x}} [[0, {x}]] <<a|b>>", 1, "{x} [0, 1] <a|b>"),
        ("0 < {x} | 2 > 1", 1, "0 < 1 | 2 > 1"),
        ("  One [a] two\n three [b]", 0, "One two three"),
    ],
)
def test_values_are_shown_as_a_caption_writes_them(say, template, value, text):
    assert say(template, x=value).text == text


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{x.real}", "not a placeholder"),
        ("{x[0]}", "not a placeholder"),
        ("{x!r}", "not a placeholder"),
        ("{0}", "not a placeholder"),
        ("open {x", "Write {{"),
        ("shut }", "Write }}"),
        ("on [0, 1]", "Write [["),
        ("{x:999999999d}", "no number format"),
        ("{x:points}", "two forms"),
        ("{x:a|b|c}", "two forms"),
        ("{x:" * 500, "nested"),
        ("{xx}", "Did you mean 'x'?"),
    ],
)
def test_a_bad_template_is_named_with_its_key(say, template, message):
    with pytest.raises(LinclassError, match=r"^a\.b: ") as caught:
        say(template, x=1)
    assert message in str(caught.value)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(st.sampled_from("{}[]<>|#$_&\\ .x1-‖ξ") | st.characters(), max_size=60))
def test_any_value_stays_text(say, value):
    speech = say("Here is [it] {name} again.", name=value)
    if value.isprintable():
        assert speech.text == " ".join(f"Here is {value} again.".split())
    assert list(speech.cues) == ["it"]
    assert not set("[]") & set(speech.spoken)
    assert speech.spoken.endswith("again.")


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("{}[]<>|#: x.,1-‖(a", max_size=14))
def test_any_template_is_spoken_or_refused(say, template):
    try:
        speech = say(template, x=2)
    except LinclassError as error:
        assert str(error).startswith("a.b: ")
    else:
        assert all(0 <= at <= speech.seconds for at in speech.cues.values())


def test_a_label_keeps_its_rows_and_brackets():
    assert Narrator("none").label("k", "[Draft]\n<x|y> = {x}", {"x": -1}) == "[Draft]\nx = −1"


def test_a_dropped_cue_keeps_its_place_between_its_neighbours():
    def cues(words):
        narrator = Narrator("none", 1, Script(lines={"k": words}))
        return narrator.speak("k", "One [a] two six [b] ten red big [c] end", {}).cues

    assert cues("Uno dos tre qua cin sei fin") == cues("Uno [a] dos tre [b] qua cin sei [c] fin")
    moved = cues("Uno dos tre qua cin [b] sei fin")
    assert 0 < moved["a"] < moved["b"] < moved["c"]


def test_estimates_leave_time_to_read_and_follow_the_rate(say):
    words = "Notwithstanding — everything — straightforwardly strengthened throughout."
    assert len(words) / say(words).seconds <= 17.01
    faster = Narrator("none", 2).speak("k", words, {})
    assert faster.seconds == pytest.approx(say(words).seconds / 2)


@pytest.mark.parametrize(
    ("wider", "n", "text"),
    [(True, 1, "It grows by 1 step."), (np.True_, 2, "It grows by 2 steps."), (0, 2, "It stays.")],
)
def test_a_truth_value_chooses_words(say, wider, n, text):
    assert say("It {wider?grows by {n:# step|# steps}|stays}.", wider=wider, n=n).text == text
    assert say("{n:#|{wider?#|#}}", wider=wider, n=n).text == str(n)


def test_a_choice_needs_both_forms(say):
    with pytest.raises(LinclassError, match=r"as in \{wider\?grows\|shrinks\}"):
        say("{up?rises}", up=True)
