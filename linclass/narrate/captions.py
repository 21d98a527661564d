"""Break a line into captions, and write captions as WebVTT or SRT."""

import html
import math
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from linclass.narrate.lexicon import BREATHS, STOPS
from linclass.narrate.speech import Caption

WIDTH = 42
_LINGER = 0.2  # seconds for which a caption outlasts its last word

_OPENS_A_PHRASE = re.compile(
    r"(and|but|or|so|because|which|that|when|where|while|if|unless|until|then|than|as|who|what|how|why"
    r"|with|without|from|for|in|into|on|at|by|to|through|between|after|before|is|are)\b"
)
_LEANS_FORWARD = re.compile(
    r"(?i)(a|an|the|this|these|its|their|our|your|each|every|no|of|to|in|on|at|by|for|with"
    r"|from|and|or|but|so|if|we|than|as|one|two|[\d.,−]*\d)"
)
_OPERATORS = "=+−×·/<>≤≥≠≈"

Stretch = tuple[int, int]


def _pieces(text: str, start: int, stop: int) -> list[Stretch]:
    """Return the words of a stretch. One too long for a line is cut."""
    words = re.compile(rf"[^ ，、]{{1,{WIDTH - 1}}}[，、]|[^ ]{{1,{WIDTH}}}")
    return [found.span() for found in words.finditer(text, start, stop)]


def _awkwardness(text: str, left: Stretch, right: Stretch) -> float:
    """Rate a break between two words: nothing at punctuation, and most inside a formula."""
    before, after = text[slice(*left)], text[slice(*right)]
    brackets = text.rfind("(", 0, right[0]) > text.rfind(")", 0, right[0])
    if before in _OPERATORS or after in _OPERATORS or brackets:
        return 9
    if before[-1] == ".":  # within a sentence, so an abbreviation or an ordinal
        return 8
    if before[-1] in STOPS + BREATHS + "—–":
        return 0
    if _LEANS_FORWARD.fullmatch(before):
        return 8
    return 2 if _OPENS_A_PHRASE.match(after) else 4


def _lay_out(text: str, words: list[Stretch], breaks: list[float]) -> tuple[float, str]:
    """Return the cost and the text of the best caption for these words."""
    start, stop = words[0][0], words[-1][1]
    if stop - start <= WIDTH:
        return max(0, 16 - (stop - start)) / 2, text[start:stop]
    options = [(math.inf, "")]
    for (left, right), cost in zip(pairwise(words), breaks, strict=True):
        top, bottom = text[start : left[1]], text[right[0] : stop]
        if max(len(top), len(bottom)) <= WIDTH:
            options.append((cost + abs(len(top) - len(bottom)) / 10, f"{top}\n{bottom}"))
    return min(options)


def _split(text: str, start: int, stop: int) -> list[tuple[Stretch, str]]:
    """Choose the captions of a sentence, with the least awkward breaks overall."""
    words = _pieces(text, start, stop)
    breaks = [_awkwardness(text, *pair) for pair in pairwise(words)]
    best: list[tuple[float, int, str]] = [(0, 0, "")]
    for end in range(1, len(words) + 1):
        options = []
        for first in reversed(range(end)):
            if words[end - 1][1] - words[first][0] > 2 * WIDTH + 1:
                break
            cost, shown = _lay_out(text, words[first:end], breaks[first : end - 1])
            cost += 4 + 2 * breaks[first - 1] if first else 0
            options.append((best[first][0] + cost, first, shown))
        best.append(min(options))
    chosen, end = [], len(words)
    while end:
        _, first, shown = best[end]
        chosen.append(((words[first][0], words[end - 1][1]), shown))
        end = first
    return chosen[::-1]


def compose(
    text: str, cuts: Iterable[int], time_at: Callable[[int], float], seconds: float
) -> tuple[Caption, ...]:
    """Caption a line. No caption crosses a cut, and `time_at` gives the time of a place in it."""
    edges = sorted({0, *cuts, len(text)})
    parts = [part for start, stop in pairwise(edges) for part in _split(text, start, stop)]
    starts = [time_at(start) for (start, _), _ in parts] + [seconds]
    return tuple(
        Caption(round(start, 3), round(min(time_at(stop) + _LINGER, following), 3), shown)
        for ((_, stop), shown), (start, following) in zip(parts, pairwise(starts), strict=True)
    )


def _stamp(milliseconds: int, mark: str) -> str:
    seconds, rest = divmod(milliseconds, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{mark}{rest:03}"


def _blocks(captions: Iterable[Caption], mark: str) -> Iterator[tuple[str, str]]:
    """Yield each caption's timing line and text. Rounding never makes two overlap."""
    end = 0
    for caption in captions:
        start = max(round(caption.start * 1000), end)
        end = max(round(caption.end * 1000), start + 1)
        yield f"{_stamp(start, mark)} --> {_stamp(end, mark)}", caption.text


def vtt(captions: Iterable[Caption]) -> str:
    """Return a WebVTT file."""
    blocks = (f"\n{when}\n{html.escape(text, False)}\n" for when, text in _blocks(captions, "."))
    return "WEBVTT\n" + "".join(blocks)


def srt(captions: Iterable[Caption]) -> str:
    """Return a SubRip file.

    SubRip has no escapes, so an invisible word joiner breaks up what a player would take for a
    tag, an entity, a style or a timing line.
    """
    markup = re.compile(r"<(?=/?\w)|\{(?=\\|\w:)|\\(?=[Nnh])|&(?=#?\w+;)|--(?=>)")
    return "".join(
        f"{number}\n{when}\n" + markup.sub("\\g<0>\u2060", text) + "\n\n"
        for number, (when, text) in enumerate(_blocks(captions, ","), 1)
    )
