"""The real Kokoro model, with a voice from its makers' npm package."""

import shutil
import subprocess
import tarfile

import numpy as np
import pyloudnorm
import pytest

from linclass.errors import LinclassError
from linclass.narrate import Narrator, Script, audio
from linclass.narrate.kokoro_engine import KokoroEngine
from linclass.narrate.voices import locate, sample_rate

LINE = "Is it {x}? [stop] Stop, [back] back up."


@pytest.fixture(scope="module")
def voice(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kokoro")
    if not (npm := shutil.which("npm")):
        pytest.skip("npm is not installed, and the Kokoro voice comes from it")
    command = [npm, "pack", "kokoro-js@1.2.1", "--prefer-offline", "--fetch-retries=0"]
    try:
        subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=120)
    except subprocess.SubprocessError as error:
        pytest.skip(f"npm cannot fetch kokoro-js: {error}")
    path = folder / "af_heart.bin"
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        path.write_bytes(package.extractfile("package/voices/af_heart.bin").read())
    assert sample_rate(str(path)) == sample_rate("af_heart") == 24_000
    try:
        locate(str(path))
    except LinclassError as error:
        if "Cannot download" not in error.cause:
            raise
        pytest.skip(error.cause)
    return path


@pytest.fixture(scope="module")
def speech(voice):
    return Narrator(str(voice)).speak("k", LINE, {"x": 2})


def test_a_line_is_levelled_at_the_models_own_rate(speech):
    samples, rate = audio.read_clip(speech.audio)
    assert (rate, len(samples) / rate) == (24_000, speech.seconds)
    assert pyloudnorm.Meter(rate).integrated_loudness(samples) == pytest.approx(-19, abs=0.3)


def test_cues_and_captions_fall_where_the_words_start(speech):
    loud = audio.envelope(*audio.read_clip(speech.audio))
    stop, back = (round(speech.cues[name] / audio.TICK) for name in ("stop", "back"))
    assert loud[stop - 50 : stop - 1].max() == 0 < loud[stop : stop + 10].max()
    assert loud[back - 3 : back + 4].min() < 0.1 * loud[back : back + 12].max(), "the lips close"
    assert [each.text for each in speech.captions] == ["Is it 2?", "Stop, back up."]


def test_the_rate_is_the_rate(voice, speech):
    faster = Narrator(str(voice), 1.5).speak("k", LINE, {"x": 2})
    assert speech.seconds / faster.seconds == pytest.approx(1.5, rel=0.12)


def test_the_cache_knows_a_voice_by_its_content(voice, speech, tmp_path):
    narrator = Narrator(shutil.copy(voice, str(tmp_path / "mine.bin")))
    assert narrator.speak("k", LINE, {"x": 2}) == speech
    assert "engine" not in vars(narrator._speaker)
    (np.fromfile(voice, "<f4") / 2).tofile(tmp_path / "other.bin")
    assert Narrator(str(tmp_path / "other.bin")).fingerprint != narrator.fingerprint


@pytest.mark.parametrize(
    ("name", "text", "phonemes"),
    [
        ("af_x", "Why go to church later?", "wˌI ɡˌO tə ʧˈɜɹʧ lˈATəɹ?"),
        ("bf_x", "Why go there?", "wˌI ɡˌQ ðˈɛː?"),
        ("ef_x", "mucho", "mˈuʧo"),
        ("ff_x", "bon", "bˈɔ̃"),
        ("hf_x", "नाम", "nˈaːm"),
        ("if_x", "grazie", "ɡɾˈaʦje"),
        ("pf_x", "dia", "ʤˈiʲɐ"),
    ],
)
def test_phonemes_are_spelled_as_kokoro_was_taught(voice, tmp_path, name, text, phonemes):
    engine = KokoroEngine(locate(shutil.copy(voice, str(tmp_path / f"{name}.bin"))))
    assert "".join(engine.phonemes(text)) == phonemes


def test_a_long_sentence_stays_within_the_models_limit(voice, monkeypatch):
    engine, given = KokoroEngine(locate(str(voice))), []

    def hum(phonemes, rate):
        given.append(phonemes)
        return np.sin(np.arange(240 * len(phonemes)) / 9), np.arange(len(phonemes) + 1) / 100

    monkeypatch.setattr(engine, "_run", hum)
    assert len(engine.say(["margin"] * 120, 2).notes) == 120
    assert max(map(len, given)) <= 510 and sum(each.count("m") for each in given) == 120


def test_a_script_in_another_language_is_refused(voice):
    with pytest.raises(LinclassError, match="speaks 'en-US'"):
        Narrator(str(voice), 1, Script(language="de")).check()


@pytest.mark.parametrize(
    "content", [b"", bytes(4096), b"text" * 510 * 256, bytes(1 << 21)], ids=len
)
def test_a_file_that_is_no_voice_is_refused(tmp_path, content):
    (tmp_path / "v.bin").write_bytes(content)
    with pytest.raises(LinclassError, match="not a whole Kokoro voice"):
        locate(str(tmp_path / "v.bin"))


def test_voices_that_need_other_phonemes_are_refused():
    with pytest.raises(LinclassError, match="Japanese and Chinese"):
        locate("jf_alpha")
