"""Smooth a band, and read it between its bins. Unknown pairs count for nothing in either."""

import numpy as np

from explorer.genome.band import Band
from explorer.models.extrusion.loops import blurred
from explorer.models.trees.kernels import kernel


def smoothed(band: Band, radius: int, tapered: bool = False) -> Band:
    """The mean of the known pairs in the square of this radius around each known pair."""
    values, offsets = band.values.T, np.arange(-radius, radius + 1)
    weights = radius + 1 - abs(offsets) if tapered else np.ones(len(offsets))
    total, known = (
        blurred(np.ascontiguousarray(part, np.float32), weights).T
        for part in (np.nan_to_num(values), np.isfinite(values))
    )
    return band.with_values(total / np.where(np.isfinite(band.values), known, np.nan))


def interpolated(band: Band, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """At pairs of positions in base pairs, from the four pairs of bins around each. NaN where those are unknown."""
    ends = (position / band.bin_size - (band.first + 0.5) for position in (one, other))
    return _bilinear(np.ascontiguousarray(band.values), *ends)


@kernel
def _bilinear(values: np.ndarray, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    result = np.full(len(one), np.nan, np.float32)
    for pair in range(len(one)):
        total, known = 0.0, 0.0
        first, second = int(np.floor(one[pair])), int(np.floor(other[pair]))
        for i in (first, first + 1):
            for j in (second, second + 1):
                row, apart = min(i, j), abs(j - i)
                if 0 <= row < len(values) and apart < values.shape[1] and np.isfinite(values[row, apart]):
                    weight = (1 - abs(one[pair] - i)) * (1 - abs(other[pair] - j))
                    total, known = total + weight * values[row, apart], known + weight
        if known > 0.15:  # as much as is left within one bin, where the main diagonal is unknown
            result[pair] = total / known
    return result
