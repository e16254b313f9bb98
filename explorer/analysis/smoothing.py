"""A mean filter for bands."""

import numpy as np

from explorer.genome.band import Band
from explorer.model.loops import blurred


def smoothed(band: Band, radius: int) -> Band:
    """The mean of the known pairs in the square of this radius around each known pair."""
    values = np.pad(band.values.T, ((0, 2 * radius + 1), (0, 0)), constant_values=np.nan)
    box = np.ones(2 * radius + 1, np.float32)
    total, known = (
        blurred(np.ascontiguousarray(part, np.float32), box, band.width).T
        for part in (np.nan_to_num(values), np.isfinite(values))
    )
    return band.with_values(total / np.where(np.isfinite(band.values), known, np.nan))
