"""Drawings for the panel: Rosenblatt's machine, the perceptron as one neuron, and a network."""

import math
from itertools import pairwise, product
from typing import Self

import numpy as np

from linclass.draw import (
    BODY,
    PANEL,
    SMALL,
    Formula,
    Layer,
    Number,
    Readout,
    Shape,
    View,
    Words,
    blend,
    class_color,
    outline,
    phase,
)
from linclass.draw.plot.points import MARKERS
from linclass.learn import Line, PerceptronRecord
from linclass.lessons.perceptron.facts import CELLS, printed_score

_WIRED = CELLS * np.array([15, 12, 10, 7, 4]) + [10, 14, 15, 14, 14]
"""The photocells whose knobs are drawn, from the top down."""


def _circles(centers: np.ndarray, radius: float) -> tuple[Shape, Shape]:
    """Return discs that hide the wires behind them, and their rims."""
    discs = outline.stamped(outline.CIRCLE, centers, radius)
    return (Shape(discs, "background", layer=Layer.POINT), Shape(discs, stroke=3, layer=Layer.MARK))


class RosenblattMachine(View):
    """An `eye` of photocells, wired through `knobs` to a lamp, at work on a run of pictures.

    The lamp shows the answer to each picture, with the mistake mark until the knobs mend it.
    """

    def __init__(self, run: PerceptronRecord, title: str, names: tuple[str, str]) -> None:
        self.run, (x, y, _) = run, PANEL.at(0.25, 0.5)
        self.cells = outline.in_space(np.mgrid[:CELLS, :CELLS].reshape(2, -1).T[:, ::-1] * 0.135)
        self.cells += np.array([x, y, 0]) - self.cells.mean(axis=0)
        self.hubs = np.array([PANEL.at(0.66, down) for down in np.linspace(0.24, 0.76, 5)])
        self.bulb = PANEL.at(0.92, 0.5)
        dark = Shape(outline.stamped(outline.CIRCLE, self.cells, 0.04), "muted", opacity=0.3)
        self.lit, self.lamp = Shape(layer=Layer.POINT), Shape(layer=Layer.MARK)
        backing, self.rim = _circles(self.bulb, 0.42)
        self.pointers = Shape(color="weight", stroke=6, layer=Layer.MARK)
        starts = np.vstack([self.cells[_WIRED], self.hubs])
        ends = np.vstack([self.hubs, np.tile(self.bulb, (len(_WIRED), 1))])
        eye, knobs = (
            Words(name, SMALL, "muted", limit=2.4).at(PANEL.at(across, 0.88))
            for name, across in zip(names, (0.25, 0.7), strict=True)
        )
        self.title = Words(title, BODY - 4, limit=PANEL.width).at(PANEL.at(0.5, 0.07))
        self.eye = View(dark, self.lit, eye)
        self.knobs = View(
            Shape(outline.segments(starts, ends), "muted", stroke=2),
            *(*_circles(self.hubs, 0.28), self.pointers, knobs),
            *(backing, self.rim, self.lamp),
        )
        super().__init__(self.title, self.eye, self.knobs)
        self.show(0)

    def show(self, t: float) -> Self:
        run, done = self.run, max(math.ceil(t) - 1, 0)
        row, turned = run.indices[done], phase(t - done, 0.35, 0.9)
        self.lit.points = outline.stamped(outline.CIRCLE, self.cells[run.X[row] > 0], 0.058)
        angles = 0.9 * blend(run.weights[done], run.weights[done + 1], turned)[_WIRED]
        tips = self.hubs + 0.24 * outline.in_space(np.c_[np.sin(angles), np.cos(angles)])
        self.pointers.points = outline.segments(self.hubs, tips)
        wrong = row in run.wrong(done + (turned > 0.5))
        answer = class_color(-run.y[row] if wrong else run.y[row])
        self.rim.paint("mistake" if wrong else "ink")
        self.lamp.paint(answer).points = outline.stamped(MARKERS[answer], self.bulb, 0.22)
        return self


class Neuron(View):
    """A rule's `inputs`, its `weights` on their wires, their `total`, and the `output`."""

    def __init__(self, rule: Line, bias: bool) -> None:
        self.rule, middle, out = rule, PANEL.at(0.62, 0.5), PANEL.at(0.92, 0.5)
        terms = [("x_1", "w_1", rule.w[0]), ("x_2", "w_2", rule.w[1]), ("1", "b", rule.b)]
        terms, form = terms[: 2 + bias], "{:z.2f}" if 0.1 < abs(rule.w).max() < 100 else "{:z.2g}"
        nodes = np.array([PANEL.at(0.08, down) for down in np.linspace(0.2, 0.8, len(terms))])
        self.inputs, self.weights = View(*_circles(nodes, 0.42)), View()
        for node, (name, weight, value) in zip(nodes, terms, strict=True):
            color, below = "bias" if weight == "b" else "weight", node[1] < middle[1] - 0.1
            figure = Readout(f"{weight} =", value, form=form, color=color, size=SMALL)
            self.inputs.add(Formula(name, size=BODY).at(node))
            self.weights.add(
                Shape(outline.segments(node, middle), color, stroke=4),
                figure.at(node + np.array([0.55, -0.2 if below else 0.27, 0]), align=0),
            )
        self.form = form
        self.values = [Number(0, size=SMALL - 4, color="muted") for _ in rule.w]
        self.inputs.add(*self.values)
        self.under_inputs = nodes - np.array([0, 0.7, 0])
        self.score = Number(0, form=form, size=SMALL + 2)
        self.beneath = middle - np.array([0, 1.05, 0])
        self.body = View(*_circles(middle, 0.7))
        self.total = View(self.body, Formula("Sigma").at(middle), self.score)
        self.glow = Shape(
            outline.stamped(outline.CIRCLE, out, 0.45), opacity=0.25, layer=Layer.MARK
        )
        self.answer = Number(1, form="{:+.0f}", size=BODY - 4).at(out)
        ends = middle + np.array([0.7, 0, 0]), out - np.array([0.47, 0, 0])
        self.output = View(Shape(outline.arrow(*ends, 0.04)), self.glow, self.answer)
        super().__init__(self.inputs, self.weights, self.total, self.output)

    def show(self, x: np.ndarray) -> Self:
        score = printed_score(self.rule, x, self.form)
        for value, coordinate, place in zip(self.values, x, self.under_inputs, strict=False):
            value.show(coordinate).at(place)
        sign = 1 if score > 0 else -1
        self.score.show(score).at(self.beneath).digits.paint(class_color(sign))
        self.answer.show(sign).digits.paint(class_color(sign))
        self.glow.paint(class_color(sign))
        return self


def _wires(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Return the outline of a wire from each start to each end."""
    return outline.segments(*np.array(list(product(starts, ends))).swapaxes(0, 1))


class Network(View):
    """A sketch of a neural network: its inputs with `one` neuron, and then all its `layers`."""

    def __init__(self) -> None:
        columns = [
            np.array([PANEL.at(across, 0.5 + 0.21 * (k - (count - 1) / 2)) for k in range(count)])
            for across, count in zip(np.linspace(0.08, 0.92, 4), (2, 4, 3, 1), strict=True)
        ]
        inputs, (first, others) = columns[0], np.split(columns[1], [1])
        self.one = View(
            Shape(_wires(inputs, first), "weight", stroke=4, layer=Layer.LINE + 0.1),
            *_circles(inputs, 0.36),
            *(Formula(f"x_{k + 1}", size=SMALL + 2).at(node) for k, node in enumerate(inputs)),
            self._neurons(first),
        )
        self.layers = [
            View(Shape(_wires(before, after), "muted", stroke=2), self._neurons(after))
            for before, after in ((inputs, others), *pairwise(columns[1:]))
        ]
        super().__init__(self.one, *self.layers)

    @staticmethod
    def _neurons(nodes: np.ndarray) -> View:
        sums = (Formula("Sigma", size=SMALL + 2).at(node) for node in nodes)
        return View(*_circles(nodes, 0.36), *sums)
