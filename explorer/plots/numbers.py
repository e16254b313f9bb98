"""Numbers as a reader expects to see them."""

import numpy as np

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def format_number(value: float, digits: int = 3) -> str:
    """At least this many significant digits, with a power of ten only for what is tiny."""
    if not np.isfinite(value):
        return "–"
    if abs(value) >= 10 ** (digits - 1):
        return f"{value:,.0f}"
    if 0 < abs(value) < 1e-4:
        mantissa, power = f"{value:.0e}".split("e")
        return f"{mantissa}×10{str(int(power)).translate(_SUPERSCRIPTS)}"
    return np.format_float_positional(value + 0.0, digits, fractional=False, trim="-")
