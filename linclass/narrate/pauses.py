"""Find the pauses in a recording, and time a line's words by them."""

from itertools import pairwise

import numpy as np

from linclass.narrate import audio, pace
from linclass.narrate.lexicon import BREATHS, STOPS, Word

_PAUSE = 0.14  # seconds; a shorter silence is part of a word
_CLICK = 0.08  # seconds; a shorter sound, on its own, is a key or a mouse button
_MOST_PAUSES = 40
_MOST_SKIPPED = 3

Phrase = tuple[float, float]


def find_phrases(samples: np.ndarray, rate: int) -> list[Phrase]:
    """Return the stretches of speech: what stands clear of the room's noise."""
    loud = audio.envelope(samples, rate)
    peak = np.sort(loud)[-10:][0]  # the loudest tenth of a second, so that a click does not count
    threshold = np.clip(3 * np.percentile(loud, 5), 0.03 * peak, 0.25 * peak)
    ticks = np.flatnonzero(loud > max(threshold, 3e-4))
    return [
        (run[0] * audio.TICK, (run[-1] + 1) * audio.TICK)
        for run in np.split(ticks, np.flatnonzero(np.diff(ticks) * audio.TICK > _PAUSE) + 1)
        if len(run) and not _is_click(loud[run], peak)
    ]


def _is_click(loud: np.ndarray, peak: float) -> bool:
    """A click is over at once, whatever faint ringing follows it."""
    return (loud > min(loud.max() / 10, peak / 2)).sum() * audio.TICK <= _CLICK


def _bridged(phrases: list[Phrase]) -> list[Phrase]:
    """Keep only the longest pauses, which bounds the work of matching them."""
    gaps = [after[0] - before[1] for before, after in pairwise(phrases)]
    cuts = [0, *(np.sort(np.argsort(gaps, kind="stable")[-_MOST_PAUSES:]) + 1), len(phrases)]
    return [(phrases[first][0], phrases[last - 1][1]) for first, last in pairwise(cuts)]


def _anchors(words: list[Word], edges: np.ndarray, phrases: list[Phrase]) -> list[tuple[int, int]]:
    """Match pauses to the gaps between words, as (phrase, word) pairs that start together.

    The best match keeps an even pace between pauses and puts the long ones at punctuation.
    """
    spoken = np.cumsum([0] + [end - start for start, end in phrases])
    gaps = np.array([0] + [after[0] - before[1] for before, after in pairwise(phrases)] + [0])
    marks = [word.said[-1] for word in words]
    likely = np.array([0] + [3 if m in STOPS else 2 if m in BREATHS else 0 for m in marks])
    expected = (edges[None, :] - edges[:, None]) * spoken[-1] / edges[-1]
    cost = np.full((len(spoken), len(edges)), np.inf)
    cost[0, 0] = 0
    came_from = np.zeros((*cost.shape, 2), int)
    for end in range(1, len(spoken)):
        for start in {0, *range(max(end - 1 - _MOST_SKIPPED, 0), end)}:
            actual = spoken[end] - spoken[start]
            uneven = np.where(expected > 0, 8 * (expected - actual) ** 2 / (actual + 0.3), np.inf)
            total = cost[start][:, None] + uneven + 10 * gaps[start + 1 : end].sum()
            best = total.min(axis=0) - likely * min(gaps[end] / 0.2, 2)
            better = best < cost[end]
            cost[end, better] = best[better]
            came_from[end, better] = np.c_[np.full(len(edges), start), total.argmin(axis=0)][better]
    path = [(len(phrases), len(words))]
    while path[-1][0]:
        path.append(tuple(came_from[path[-1]]))
    return path[::-1]


def time_words(words: list[Word], phrases: list[Phrase]) -> list[tuple[float, float]]:
    """Return when each word starts and ends. Words next to a pause are timed to its edges."""
    phrases = _bridged(phrases)
    edges = np.cumsum([0] + [pace.length_of(word) for word in words])
    times: list[tuple[float, float]] = []
    for (phrase, word), (next_phrase, next_word) in pairwise(_anchors(words, edges, phrases)):
        span = phrases[phrase][0], phrases[next_phrase - 1][1]
        shares = np.interp(edges[word : next_word + 1], edges[[word, next_word]], span)
        times += pairwise(shares.tolist())
    return times
