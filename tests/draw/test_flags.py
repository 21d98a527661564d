from itertools import combinations

import numpy as np
from lecture_checks import blobs

from linclass.draw.plot.data_plot import Plot
from linclass.draw.shape import bounds
from linclass.learn import Line
from linclass.lessons.bayes_risk.views import flags


def test_flags_stay_in_the_plot_and_apart_wherever_their_lines_lie():
    plot, random = Plot(blobs(30, 1)), np.random.default_rng(0)
    named = flags(plot, ["last", "pocket", "averaged", "Bayes"])
    for w in [*random.normal(size=(40, 2)), np.array([0, 1.0]), np.array([1.0, 0])]:
        cards = [bounds(flag.show(Line(w, 0.3 * w[0])).card) for flag in named]
        assert all(card.width > 0.5 and plot.area.holds(card.corners).all() for card in cards)
        assert all(a.overlap(b) < 0 for a, b in combinations(cards, 2))
    assert bounds(named[0].show(Line(np.zeros(2), 0))).width == 0
