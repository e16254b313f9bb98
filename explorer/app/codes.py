"""Images travel to the browser as 16-bit logarithms, which halves the traffic and spares it a logarithm a pixel.

A code counts steps along the colour scale, and runs well past both of its ends so that hover values stay exact.
"""

import numpy as np

from explorer.memory_cache import cached
from explorer.plots.colour_scale import ColourScale
from explorer.plots.shapes import palette

UNKNOWN, ZERO = 0, 1
_COLOURS, _STEPS_A_COLOUR = 255, 32
_SPAN = _COLOURS * _STEPS_A_COLOUR
_LOW = ZERO + 3 * _SPAN  # the code of the scale's low end
HIGH = _LOW + _SPAN
DECODE = f"""
if (value == {UNKNOWN}) return "no data"
const decoded = value == {ZERO} ? 0 : scale.low * (scale.high / scale.low) ** ((value - {_LOW}) / {_SPAN})
return Number(decoded.toPrecision(3)).toString()
"""


def encode(values: np.ndarray, scale: ColourScale) -> np.ndarray:
    steps_a_log = np.float32(_SPAN / np.log(scale.high / scale.low))
    with np.errstate(divide="ignore"):
        codes = np.log(values / np.float32(scale.low)) * steps_a_log + np.float32(_LOW + 0.5)
    return np.fmax(codes.clip(ZERO, 65535), UNKNOWN).astype(np.uint16)


@cached
def palette_for_codes(colours: tuple[str, ...]) -> tuple[str, ...]:
    """From `ZERO` to `HIGH`. Codes above that take the last colour anyway."""
    return colours[:1] * 3 * _COLOURS + palette(colours, _COLOURS)
