"""A learning rule on two lines: the test for a mistake, and the update."""

from linclass.draw.shape import View, bounds
from linclass.draw.style import BODY, PANEL, SMALL, Box
from linclass.draw.text.formula import Formula
from linclass.draw.text.words import Words, row, stack


def rule_card(test: tuple[str, str], update: tuple[str, str], box: Box = PANEL) -> View:
    """Return the two lines, as one row for the panel. Each is a word, and a formula's source."""
    lines = []
    for text, source in (test, update):
        word = Words(text, SMALL + 2, "muted", limit=1.6)
        formula = Formula(source, size=BODY + 4).fit(box.width - bounds(word).width - 0.85)
        lines.append(row(word, formula, gap=0.3))
    return stack(box, *lines, gap=0.35)
