"""The constraints that points impose on the weights, and the wedge of solutions that is left."""

import numpy as np

from linclass.draw import Box, Layer, Plot, Shape, View, outline
from linclass.draw.plot.linear import level_line
from linclass.lessons.convergence.facts import Facts, few
from linclass.lessons.shared.weight_space import RING, weight_plot


def allowed(plot: Plot, points: np.ndarray) -> np.ndarray:
    """Return the outline of the weights that get these folded points right."""
    corners = plot.limits.corners
    for point in points:
        corners = outline.clip_polygon(corners, point, 0)
    return plot.region(corners)


def forbidden_side(plot: Plot, point: np.ndarray) -> View:
    """Return the weights that get one folded point wrong, shaded, with the cut that bounds them."""
    return View(
        Shape(allowed(plot, -point[None]), "mistake", opacity=0.13, layer=Layer.SHADE),
        Shape(plot.path(level_line(plot, point, 0)), "mistake", stroke=3),
    )


def cuts(plot: Plot, points: np.ndarray) -> Shape:
    """Return the line that each of a few folded points cuts through the weights."""
    lines = (plot.path(level_line(plot, point, 0)) for point in points[few(len(points))])
    return Shape(outline.joined(lines), "mistake", stroke=1.3, opacity=0.45)


def solutions(plot: Plot, binding: np.ndarray) -> View:
    """Return the weights that get these folded points right, shaded and outlined."""
    region = allowed(plot, binding)
    return View(
        Shape(region, "weight", opacity=0.2, layer=Layer.BAND), Shape(region, "weight", stroke=2)
    )


def weight_space(facts: Facts, box: Box) -> tuple[Plot, np.ndarray]:
    """Return a plane that holds the run's weights, and a solution that can turn freely in it."""
    run, reach = facts.run, 0.45 * np.linalg.norm(facts.run.w)
    plot = weight_plot(box, run.weights, 1.15 * run.w, 0.6 * reach * RING, bare=False)
    return plot, reach * facts.terms.u
