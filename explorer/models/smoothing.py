"""A mean filter for bands."""

import numpy as np

from explorer.genome.band import Band
from explorer.models.extrusion.loops import blurred


def smoothed(band: Band, radius: int) -> Band:
    """The mean of the known pairs in the square of this radius around each known pair."""
    values, box = band.values.T, np.ones(2 * radius + 1)
    total, known = (
        blurred(np.ascontiguousarray(part, np.float32), box).T for part in (np.nan_to_num(values), np.isfinite(values))
    )
    return band.with_values(total / np.where(np.isfinite(band.values), known, np.nan))
