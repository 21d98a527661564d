import av
import numpy as np
import pyloudnorm
import pytest

from linclass.errors import LinclassError
from linclass.narrate import Narrator, Script, audio

RATE = 48_000
LINE = "First we wait, [go] then we go a long way on. [end] Done at {n}."
CODECS = {"wav": "pcm_s24le", "mp3": "mp3", "m4a": "aac", "FLAC": "flac", "ogg": "libopus"}


def phrases(*seconds, pitch=220):
    """Return quiet sound over noise, with silence and tone by turns and a click at the start."""
    sound = np.concatenate([np.full(round(s * RATE), i % 2) for i, s in enumerate(seconds)])
    sound = 0.03 * sound * np.sin(2 * np.pi * pitch * np.arange(len(sound)) / RATE)
    sound[2000:2100] = 0.5
    return sound + np.random.default_rng(0).normal(0, 3e-4, len(sound))


def record(path, sound):
    with av.open(str(path), "w") as file:
        stream = file.add_stream(CODECS[path.suffix[1:]], RATE, layout="stereo")
        frame = av.AudioFrame.from_ndarray(np.float32([sound, sound]), "fltp", "stereo")
        frame.sample_rate = RATE
        file.mux(stream.encode(frame) + stream.encode(None))


TAKE = phrases(1, 1.2, 0.3, 0.6, 0.2, 0.9, 1.5, 0.8, 1)


def speak(folder, n=3, rate=1):
    return Narrator(str(folder), rate).speak("a.b", LINE, {"n": n})


@pytest.mark.parametrize("suffix", CODECS)
def test_a_recording_is_trimmed_levelled_and_timed_by_its_pauses(tmp_path, suffix):
    record(tmp_path / f"A.b.{suffix}", TAKE)
    speech = speak(tmp_path)
    assert speech.seconds == pytest.approx(5.65, abs=0.06)
    assert speech.cues == pytest.approx({"go": 1.55, "end": 4.75}, abs=0.04)
    assert speech.captions[0].end < 3.5 and speech.captions[1].start == speech.cues["end"]
    samples, rate = audio.read_clip(speech.audio)
    assert pyloudnorm.Meter(rate).integrated_loudness(samples) == pytest.approx(-19, abs=0.2)


def test_cues_in_real_speech_are_found(tmp_path):
    line = "Take the point. [a] Is it wrong? [b] Then add it to w. [c] The line turns."
    said = Narrator("en_US-john-medium", threads=1).speak("a.b", line, {})
    (tmp_path / "a.b.wav").write_bytes(said.audio.read_bytes())
    heard = Narrator(str(tmp_path)).speak("a.b", line, {})
    assert heard.cues == pytest.approx(said.cues, abs=0.15)


@pytest.mark.parametrize("words", ["Yes.", "One two three four five six seven eight."])
@pytest.mark.parametrize("count", [1, 60])
def test_any_number_of_pauses_suits_any_line(tmp_path, words, count):
    record(tmp_path / "k.wav", phrases(*[0.2] * 2 * count))
    speech = Narrator(str(tmp_path)).speak("k", words, {})
    assert " ".join(caption.text for caption in speech.captions) == words
    assert speech.captions[-1].end == pytest.approx(speech.seconds, abs=0.01)


def test_the_rate_applies_to_recordings(tmp_path):
    record(tmp_path / "a.b.wav", TAKE)
    assert speak(tmp_path, rate=1.25).cues["end"] == pytest.approx(0.05 + 4.7 / 1.25, abs=0.08)


def test_a_changed_line_is_reported_and_the_folder_is_left_alone(tmp_path, monkeypatch):
    (folder := tmp_path / "voice").mkdir()
    record(folder / "a.b.wav", TAKE)
    speak(folder)
    assert [path.name for path in folder.iterdir()] == ["a.b.wav"]

    monkeypatch.setenv("LINCLASS_CACHE", str(tmp_path / "fresh"))
    folder = folder.rename(tmp_path / "moved")
    for _ in range(2):
        with pytest.raises(LinclassError, match=r'a\.b\.wav says ".* 3\.", but .* now ".* −3\."'):
            speak(folder, n=-3)
    Narrator(str(folder)).speak("a.b", LINE.lower().replace(",", ";"), {"n": 3})

    before = Narrator(str(folder)).fingerprint
    record(folder / "a.b.wav", phrases(1, 2, 1, pitch=300))
    assert speak(folder, n=-3).seconds < 3
    assert Narrator(str(folder)).fingerprint != before


def test_a_text_file_says_what_was_recorded(tmp_path):
    record(tmp_path / "a.b.wav", TAKE)
    words = "First we wait, then we go a long way on.\r\nDone at -4.\r\n"
    (tmp_path / "a.b.txt").write_bytes(words.encode("utf-16"))
    with pytest.raises(LinclassError, match="Record it again"):
        speak(tmp_path)
    assert speak(tmp_path, n=-4).audio


def test_a_rehearsal_reports_everything_at_once(tmp_path):
    for name in ("a.count.wav", "a.helo.wav", "a.two.wav", "a.two.mp3"):
        record(tmp_path / name, phrases(0.2, 0.5))
    record(tmp_path / "a.mute.wav", np.zeros(RATE))
    (tmp_path / "a.bad.m4a").write_text("not sound")
    narrator = Narrator(str(tmp_path))
    with pytest.raises(LinclassError) as caught, narrator.rehearsal():
        for n in (1, 2, 1):
            narrator.speak("a.count", "Step {n}.", {"n": n})
        for key in ("hello", "two", "mute", "bad"):
            narrator.speak(f"a.{key}", "Hello.", {})
    expected = ['a.count.2.wav is missing. Record: "Step 2."', "misnamed 'a.helo'?"]
    expected += ["Keep one", "is silent", "no sound that can be read"]
    faults = str(caught.value).splitlines()
    assert all(part in fault for part, fault in zip(expected, faults, strict=True))


def test_recordings_of_an_old_script_need_none_of_the_newer_lines(tmp_path):
    record(tmp_path / "a.added.wav", phrases(0.2, 0.5))
    narrator = Narrator(str(tmp_path), 1, Script(newer=("a.added", "a.lacking"), path="old.toml"))
    assert narrator.speak("a.added", "Hello.", {}).audio
    assert narrator.speak("a.lacking", "Hello.", {}).text == ""
    assert "no recording, so they are silent: a.lacking." in narrator.notices[0]
    with pytest.raises(LinclassError, match="is missing"):
        narrator.speak("a.old", "Hello.", {})


def test_without_a_rehearsal_the_first_missing_line_stops_the_lecture(tmp_path, demo):
    record(tmp_path / "the-update.done.wav", phrases(0.2, 0.5))  # another line's, so no misnomer
    narrator = Narrator(str(tmp_path), 1, Script.load(None, demo))
    with pytest.raises(LinclassError, match=r'update\.bye\.wav is missing\. Record: "Goodbye\."$'):
        narrator.speak("the-update.bye", "Goodbye.", {})
