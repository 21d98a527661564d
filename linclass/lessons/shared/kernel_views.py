"""Pieces that the kernel lectures share: a kernel's formula, and the shading of its bumps."""

import numpy as np

from linclass.draw.field import Field
from linclass.draw.plot.data_plot import Plot
from linclass.draw.text.formula import number
from linclass.draw.text.typeset import quoted
from linclass.learn.expansion import Bumps
from linclass.learn.kernels import Kernel


def kernel_source(kernel: Kernel, point: str = "x_i") -> str:
    """Return the right-hand side of K(x, `point`), as the source of a formula's term."""
    if kernel.name == "poly":
        constant = f' {"+" if kernel.coef0 > 0 else "-"} "{abs(kernel.coef0):g}"'
        return f"(gamma thin x dot {point}{constant if kernel.coef0 else ''})^{kernel.degree}"
    distance = f"norm(x - {point})" + "^2" * (kernel.name == "rbf")
    return f"exp(-gamma {distance})" if kernel.radial else f"x dot {point}"


def rounded(value: float) -> str:
    """Return a parameter to three figures, as the source of a formula's term."""
    return quoted(f"{value:.3g}") if 1e-3 <= value < 1e3 else number(value, 0)


def shading(plot: Plot, bumps: Bumps) -> Field:
    """Return the field of some bumps, shaded to suit their own height."""
    field = Field(plot, bumps)
    field.reach = 0.7 * np.abs(field.values).max()
    return field.show(bumps)
