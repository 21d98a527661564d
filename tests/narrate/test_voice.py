"""The real Piper voice, and the cache in front of it."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyloudnorm
import pytest

from linclass.errors import LinclassError
from linclass.narrate import Narrator, Script, audio, mix
from linclass.narrate.engine import halves, without_intrusive_r
from linclass.narrate.piper_engine import PiperEngine
from linclass.narrate.store import Clip, SpeechStore
from linclass.narrate.voices import locate

VOICE = "en_US-john-medium"
LINE = "Is it {x}? [stop] Stop. It is in the way, [turn] turn it."
CHILD = f"""
import json, sys
from linclass.narrate import Narrator, mix
narrator = Narrator({VOICE!r}, threads=1)
narrator.check()
speech = narrator.speak("k", sys.argv[1], dict(x=1.5))
mix([(0, speech.audio)], 1, 48000)
print(json.dumps([repr(speech), str(speech.audio), narrator.fingerprint, list(sys.modules)]))
"""


def start(code, *arguments, **env):
    command = [sys.executable, "-c", code, *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, env={**os.environ, **env}, text=True, **pipes)


def result(child):
    out, errors = child.communicate(timeout=300)
    assert child.returncode == 0, errors
    return json.loads(out)


@pytest.fixture(scope="module")
def narrator():
    return Narrator(VOICE, threads=1)


@pytest.fixture(scope="module")
def speech(narrator):
    return narrator.speak("k", LINE, {"x": 1.5})


def loudest(speech, start, end):
    samples, rate = audio.read_clip(speech.audio)
    return audio.envelope(samples[round(start * rate) : round(end * rate)], rate).max()


def test_a_clip_is_trimmed_levelled_and_unclipped(speech):
    samples, rate = audio.read_clip(speech.audio)
    assert len(samples) / rate == speech.seconds
    assert loudest(speech, 0, 0.15) > 0.005 < loudest(speech, speech.seconds - 0.2, speech.seconds)
    track = mix([(1, speech.audio), (8, speech.audio)], 16, 48_000)
    meter = pyloudnorm.Meter(48_000, "DeMan")  # the standard's own filter, not an approximation
    assert meter.integrated_loudness(track) == pytest.approx(-19, abs=0.3)
    assert np.abs(track).max() < 0.9


def test_cues_and_captions_fall_where_the_words_start(speech):
    stop, turn = speech.cues["stop"], speech.cues["turn"]
    assert loudest(speech, stop - 0.55, stop - 0.01) == 0
    assert loudest(speech, stop, stop + 0.2) > 0.02
    assert loudest(speech, turn - 0.1, turn - 0.04) < 0.1 * loudest(speech, turn, turn + 0.2)
    assert [each.text for each in speech.captions][:2] == ["Is it 1.5?", "Stop."]
    assert speech.captions[1].start == stop


def test_the_rate_is_the_rate(speech):
    faster = Narrator(VOICE, 1.5, threads=1).speak("k", LINE, {"x": 1.5})
    assert speech.seconds / faster.seconds == pytest.approx(1.5, rel=0.08)


def test_the_estimate_is_near_the_voice(speech, say):
    assert say(LINE, x=1.5).seconds == pytest.approx(speech.seconds, rel=0.2)


def test_piper_finds_no_markup_and_adds_no_r(narrator):
    phonemes = narrator._speaker.engine.phonemes
    assert phonemes("[[hello]] there") == phonemes("hello there")
    assert "bɹˈeɪk" in "".join(phonemes('<break time="9s"/>'))
    words = ["gamma", "is", "far", "away"]
    said = without_intrusive_r(words, list(map(phonemes, words)), phonemes(" ".join(words)))
    assert "".join(said) == "ɡˈamə ɪz fˈɑːɹ ɐwˈeɪ"


def test_a_cached_line_needs_no_model_and_no_network(narrator, speech):
    shown, _, fingerprint, modules = result(start(CHILD, LINE))
    assert (shown, fingerprint) == (repr(speech), narrator.fingerprint)
    heavy = {"piper", "onnxruntime", "onnx", "scipy.signal", "manim", "httpx", "httpx2", "requests"}
    assert not heavy & set(modules)


def test_a_new_sentence_does_not_edit_the_model_again(speech):
    modules = set(result(start(CHILD, "Nobody has said this."))[3])
    assert "onnxruntime" in modules and not {"onnx", "scipy.signal"} & modules


def test_a_new_line_reuses_the_sentences_it_shares(speech):
    narrator = Narrator(VOICE)
    assert narrator.speak("other", "Stop. Stop.", {}).audio.is_file()
    assert "engine" not in vars(narrator._speaker)


def test_two_processes_at_once_get_the_clip_that_any_cache_would(narrator, tmp_path):
    children = [start(CHILD, "Both say it.", LINCLASS_CACHE=str(tmp_path)) for _ in range(2)]
    first, second = map(result, children)
    assert first[0] == second[0]
    assert sum("piper" in each[3] for each in (first, second)) == 1
    here = narrator.speak("k", "Both say it.", {})
    assert Path(first[1]).read_bytes() == here.audio.read_bytes()


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:999], lambda b: b[:9000] + b"oops" + b[9004:]]
)
def test_a_damaged_entry_is_made_again(narrator, speech, damage):
    whole = speech.audio.read_bytes()
    speech.audio.write_bytes(damage(whole))
    assert narrator.speak("k", LINE, {"x": 1.5}) == speech
    assert speech.audio.read_bytes() == whole


def test_the_cache_drops_what_was_used_longest_ago():
    store = SpeechStore("bounded", limit=25_000)

    def get(key):
        return store.get(key, lambda: Clip(np.full(1000, int(key[1]) / 10), 8000, None)).path

    paths = [get(f"k{index}") for index in range(5)]
    assert all(path.exists() for path in paths), "a running render may need them"
    for age, path in enumerate(paths):
        for file in (path, path.with_name(f"k{age}.note")):
            os.utime(file, (age, age))
    get("k0")
    get("k5")
    assert [path.exists() for path in paths] == [True, False, False, False, True]


def test_mixing_places_a_clip_to_the_sample():
    click = np.zeros(2205)
    click[441] = 0.5
    path = SpeechStore("clicks").get("click", lambda: Clip(click, 22_050, None)).path
    track = mix([(0.5, path), (0.7, None), (0.99, path), (5, path)], 1, 48_000)
    assert (len(track), track.argmax()) == (48_000, 24_960)


def test_a_voice_by_path_and_its_language(tmp_path):
    files = locate(VOICE)
    assert locate(f"{files.model}.json").identity == files.identity
    (tmp_path / "v.onnx").write_bytes(files.model.read_bytes()[:5000])
    german = files.config | {"language": {"code": "de_DE"}}
    (tmp_path / "v.onnx.json").write_text(json.dumps(german))
    narrator = Narrator(str(tmp_path / "v.onnx"))
    assert narrator.language == "de-DE"
    assert narrator.fingerprint != Narrator(VOICE).fingerprint != Narrator(VOICE, 1.1).fingerprint
    with pytest.raises(LinclassError, match="is damaged"):
        narrator.speak("k", "Hallo.", {})
    with pytest.raises(LinclassError, match="voice for 'de'"):
        Narrator(VOICE, 1, Script(language="de")).check()


@pytest.mark.parametrize("voice", ["john", "", "missing/voice.onnx", __file__])
def test_what_is_no_voice_is_refused_with_the_remedies(voice):
    with pytest.raises(LinclassError, match="--voice none"):
        Narrator(voice).check()


@pytest.mark.parametrize(
    ("kind", "module", "extra"),
    [("pinyin", "unicode_rbnf", "zh"), ("japanese", "pyopenjtalk", "ja"), ("thai", "tltk", "th")],
)
def test_a_voice_that_needs_an_extra_names_it(monkeypatch, kind, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    files = locate(VOICE)
    engine = PiperEngine(replace(files, config=files.config | {"phoneme_type": kind}), 1)
    with pytest.raises(LinclassError, match=rf'pip install "piper-tts\[{extra}\]"'):
        engine.say(["猫"], 1)


def test_a_missing_windows_runtime_is_named(tmp_path):
    fault = "DLL load failed while importing onnxruntime_pybind11_state"
    (tmp_path / "onnxruntime.py").write_text(
        f"import sys\nsys.platform = 'win32'\nraise ImportError({fault!r})"
    )
    code = f"import sys\nsys.path.insert(0, {str(tmp_path)!r}){CHILD}"
    last = start(code, "Never said before.").communicate(timeout=300)[1].splitlines()[-1]
    assert "LinclassError" in last and fault in last and "Visual C++" in last


def test_a_sentence_is_halved_at_a_comma_if_one_is_near_its_middle():
    assert halves(["aa", "bb,", "cc", "dd", "ee", "ff"])[0] == ["aa", "bb,"]
    assert len(halves(["a,", *["bb"] * 19])[0]) == 10
    assert halves(["abcd"]) == (["ab"], ["cd"])


@pytest.mark.parametrize(("rate", "most"), [(1, 220), (0.5, 110)])
def test_the_model_never_gets_a_long_sentence_and_no_word_is_lost(monkeypatch, rate, most):
    engine, given = PiperEngine(locate(VOICE), 1), []

    def hum(phonemes, rate):
        given.append(phonemes)
        return np.sin(np.arange(220 * len(phonemes)) / 9), np.arange(len(phonemes) + 1) / 100

    monkeypatch.setattr(engine, "_run", hum)
    words = [*["margin"] * 70, "-".join(["margin"] * 64), "margin."]
    clip = engine.say(words, rate)
    assert max(map(len, given)) <= most and sum(each.count("m") for each in given) == 135
    starts, ends = np.transpose(clip.notes)
    assert len(starts) == len(words) and (starts[1:] >= ends[:-1]).all()
    assert ends[-1] == pytest.approx(len(clip.samples) / clip.rate, abs=0.01)


def test_a_very_long_line_frees_the_model_and_keeps_its_level():
    narrator = Narrator(VOICE, threads=1)
    speech = narrator.speak("k", "The street is now as wide as it can be. " * 30, {})
    assert speech.seconds > 60 and "engine" not in vars(narrator._speaker)
    samples, rate = audio.read_clip(speech.audio)
    assert pyloudnorm.Meter(rate).integrated_loudness(samples) == pytest.approx(-19, abs=1)
