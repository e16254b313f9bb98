"""How a map travels to the browser, where `image.js` lays it out and colours it.

Each pair goes once, as a 16-bit logarithm. A code counts steps along the colour scale, and runs well past both of its
ends so that hover values stay exact. Only the pairs that differ from a base, which the browser keeps, are sent.
"""

import numpy as np

from explorer.plots.colour_scale import ColourScale
from explorer.plots.raster import Image

UNKNOWN, ZERO = 0, 1
COLOURS, STEPS_A_COLOUR = 255, 32
_SPAN = COLOURS * STEPS_A_COLOUR
LOW = ZERO + 3 * _SPAN  # the code of the scale's low end
DECODE = f"""
if (value == {UNKNOWN}) return "no data"
const [low, high] = sent.data.scale[0]
const decoded = value == {ZERO} ? 0 : low * (high / low) ** ((value - {LOW}) / {_SPAN})
return Number(decoded.toPrecision(3)).toString()
"""


def encode(values: np.ndarray, scale: ColourScale) -> np.ndarray:
    steps_a_log = np.float32(_SPAN / np.log(scale.high / scale.low))
    with np.errstate(divide="ignore"):
        codes = np.log(values / np.float32(scale.low))
    codes *= steps_a_log
    codes += np.float32(LOW + 0.5)
    return np.fmax(codes.clip(ZERO, 65535, out=codes), UNKNOWN, out=codes).astype(np.uint16)


def _patch(codes: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """A bit for each cell, sixteen to a word, and then the codes of the chosen cells."""
    bits = np.packbits(np.pad(chosen.ravel(), (0, -chosen.size % 16)), bitorder="little")
    return np.concatenate([bits.view("<u2"), codes[chosen]])


class Sender:
    """What one map in the browser needs next. Its picture is always the `base` with the latest `change` laid over it.

    A change is never against another change, so a message that a later one overtakes is not missed.
    """

    def __init__(self) -> None:
        self._base = np.empty((0, 0), np.uint16)

    def patches(self, image: Image, scale: ColourScale) -> dict[str, np.ndarray]:
        codes, cells = np.full((len(image.band.values), image.diagonals), UNKNOWN, np.uint16), image.cells
        codes[:, : cells.shape[1]] = encode(cells, scale)
        known = codes != UNKNOWN
        if codes.shape == self._base.shape:
            changed = codes != self._base
            if np.count_nonzero(changed) < np.count_nonzero(known) * 0.8:
                return {"change": _patch(codes, changed)}
        self._base = codes
        return {"base": _patch(codes, known), "change": np.empty(0, np.uint16)}
