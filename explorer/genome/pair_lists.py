"""Published loops and interactions, as cells of a map."""

import numpy as np
import pandas as pd

from explorer.genome.band import Band
from explorer.genome.region import bare_name


def pair_mask(band: Band, pairs: pd.DataFrame) -> np.ndarray:
    """Which cells of the band hold the midpoints of a table of pairs (start, end, start2, end2)."""
    pairs = pairs[pairs.chrom.isin([name for name in pairs.chrom.unique() if bare_name(name) == bare_name(band.chrom)])]
    left, right = ((pairs[f"start{end}"] + pairs[f"end{end}"]).to_numpy() // 2 // band.bin_size for end in ("", "2"))
    held = (left >= band.first) & (right < band.bins.stop) & (right >= left) & (right - left < band.width)
    mask = np.zeros(band.values.shape, bool)
    mask[left[held] - band.first, (right - left)[held]] = True
    return mask
