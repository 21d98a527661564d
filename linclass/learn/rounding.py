"""Round numbers, for values that are shown and said."""

import math


def rounded(value: float, digits: int = 3) -> float:
    """Return a number with so many significant digits, as it is shown and said."""
    return float(f"{value:.{digits}g}")


def power_of_ten(value: float) -> float:
    """Return the power of ten that is nearest in ratio."""
    return float(f"1e{round(math.log10(value))}")
