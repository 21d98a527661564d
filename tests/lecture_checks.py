"""What every lecture's tests share: a silent performance, and data that is awkward to show."""

from dataclasses import dataclass, replace

import numpy as np

from linclass.core import catalog
from linclass.core.settings import Settings
from linclass.learn import Dataset
from linclass.lecture import Lecture
from linclass.render.session import session
from linclass.render.stills import Inspector


@dataclass
class Performance:
    """`said` maps each line's key to its words, the last time it was said."""

    lecture: Lecture
    said: dict[str, str]
    seconds: float


def take_stills(kind, settings, size=(960, 540)):
    """Perform a whole lecture silently, here. With no `size`, only words and faults are kept."""
    with session(*(size or (32, 18)), fps=30):
        inspector = Inspector(draw=size is not None)
        lecture = kind(replace(settings, voice="none"), director=inspector, renderer=inspector)
        with inspector.watching(lecture.narrator):
            lecture.construct()
    assert not inspector.faults
    return lecture, inspector.stills


def perform(name, **settings):
    """Run a lecture without drawing it. Fail on a fault of layout or a broken number."""
    lecture, stills = take_stills(catalog.find(name), Settings(**settings), size=None)
    faults = [f"{still.line.key}: {fault}" for still in stills for fault in still.faults]
    assert not faults, "\n".join(faults)
    said = {still.line.key: still.line.speech.text for still in stills}
    assert not [text for text in said.values() if {"nan", "inf"} & set(text.strip(".").split())]
    return Performance(lecture, said, lecture.frame / lecture.fps)


def check_teaching(show, *terms):
    """Each of these terms is shown in a line that says it, and two questions are answered."""
    lines = show.lecture.timeline
    shown = [
        (term.casefold(), line.speech.text.casefold()) for line in lines for term, _ in line.terms
    ]
    for term in map(str.casefold, terms):
        assert any(term in card and term in said for card, said in shown), term
    assert sum(bool(line.answers) for line in lines) >= 2
    assert 180 <= show.seconds <= 360


def blobs(n, apart, *, share=0.5, d=2, seed=0, stretch=1.0, shift=0.0, **names):
    """Two uniform boxes of side 2 whose centres lie `apart`, so over 2 means separable."""
    random = np.random.default_rng(seed)
    y = np.where(np.arange(n) < max(1, round(share * n)), 1.0, -1.0)[random.permutation(n)]
    X = random.uniform(-1, 1, (n, d))
    X[:, 0] += y * apart / 2
    X[:, -1] += 0.4 * X[:, 0] * (d > 1)
    return Dataset(X * stretch + shift, y, **names)


MARKUP = {
    "features": ('cost_in_$ #1 <b>&{x} "q" \\ ' + "very long " * 9, "Größe_é [cm] *a*"),
    "classes": ("Adélie $x$ #eval <i> & {n} [cue] " + "long " * 12, "_b_ @ref // `c`"),
}

SEPARABLE = {
    "two points": Dataset(np.array([[0.0, 0], [1, 1]]), np.array([-1, 1])),
    "textbook": Dataset(np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1, 1, -1])),
    "all on the margin": Dataset(
        np.array([[1.0, 1], [-1, 1], [-1, -1], [1, -1]]), np.array([1, -1, -1, 1])
    ),
    "one feature": blobs(12, 2.5, d=1, shift=3),
    "five features": blobs(40, 2.6, d=5, skipped=2),
    "markup and units": blobs(60, 2.4, stretch=(0.002, 9e4), shift=(0, 2e6), **MARKUP),
    "95 to 5": blobs(100, 2.3, share=0.05),
    "5,000 points": blobs(5000, 2.2),
}

OVERLAPPING = {
    "xor": Dataset(np.array([[1.0, 1], [-1, 1], [-1, -1], [1, -1]]), np.array([1, -1, 1, -1])),
    "one point in both": Dataset(np.array([[1.0, 2], [1, 2], [3, 1]]), np.array([-1, 1, 1])),
    "one feature, mixed": blobs(30, 1.2, d=1),
    "95 to 5, mixed": blobs(100, 0.5, share=0.05, **MARKUP),
    "5,000 points, mixed": blobs(5000, 1.6),
}
