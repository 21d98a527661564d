"""Round numbers, for values that are shown and said."""

import math


def rounded(value: float, digits: int = 3) -> float:
    """Return a number with so many significant digits, as it is shown and said."""
    return float(f"{value:.{digits}g}")


def power_of_ten(value: float) -> float:
    """Return the power of ten that is nearest in ratio."""
    return float(f"1e{round(math.log10(value))}")


def as_shown(value: float) -> float:
    """Round a number as the screen does: to two decimals or, if tiny or huge, two digits."""
    plain = 0.005 <= abs(value) < 1e6 or abs(value) < 1e-11
    return float(format(value, "z.2f" if plain else ".1e"))
