"""One-dimensional summaries of a map."""

import numpy as np

from explorer.genome.band import Band

INSULATION_WINDOW = 250_000


def insulation(band: Band, window: int = INSULATION_WINDOW) -> np.ndarray:
    """cooltools' score: log2 of the mean contact across each bin, relative to the median. Boundaries are low."""
    size, count = max(window // band.bin_size, 2), len(band.values)
    total, known, possible = np.zeros(count), np.zeros(count), 0
    for apart in range(2, min(2 * size - 1, band.width)):
        # The pairs of this diagonal that span a bin start from `nearest` to `farthest` bins before it.
        nearest, farthest = max(apart - size + 1, 0), min(apart, size - 1)
        spanning = (np.arange(farthest + 1) >= nearest).astype(float)
        total += np.convolve(np.nan_to_num(band.values[:, apart]), spanning)[:count]
        known += np.convolve(np.isfinite(band.values[:, apart]), spanning)[:count]
        possible += int(spanning.sum())
    mean = np.where((known > 0.66 * possible) & (total > 0), total, np.nan) / np.maximum(known, 1)
    return np.log2(mean / np.nanmedian(mean)) if np.isfinite(mean).any() else mean


def virtual_4c(band: Band, viewpoint: int) -> np.ndarray:
    """The contact of the bin at a position with every other bin of the band."""
    others = np.array(band.bins)
    return np.where(others == viewpoint // band.bin_size, np.nan, band.at(viewpoint // band.bin_size, others))
