"""From stored pixels to a masked, balanced band."""

import numpy as np
from scipy.sparse import coo_array

from explorer.formats.map_readers import Pixels
from explorer.genome.band import Band, both_ends
from explorer.samples.own_files import Balance

MAX_DISTANCE = 6_000_000
_IGNORED_DIAGONALS = 2


def balanced_band(
    chrom: str, bin_size: int, bins: int, pixels: Pixels, stored: dict[str, np.ndarray], method: Balance
) -> tuple[Band, str]:
    """The chromosome's band, on the scale of its raw counts, and a statement of how it was normalised."""
    near = (pixels.right - pixels.left <= MAX_DISTANCE // bin_size) & (pixels.count > 0)
    left, right, count = pixels.left[near], pixels.right[near], pixels.count[near]
    usable = mappable(left, right, bins)
    weights, statement = _weights(pixels, usable, stored, method)
    usable &= np.isfinite(weights) & (weights > 0)
    weights = np.where(usable, weights, np.nan)
    balanced = count * weights[left] * weights[right]
    depth = count[np.isfinite(balanced)].sum() / (np.nansum(balanced) or 1)
    width = int((right - left).max(initial=0)) + 1
    values = np.where(both_ends(usable, width), np.float32(0), np.float32(np.nan))
    values[left, right - left] = balanced * depth
    return Band(chrom, bin_size, 0, values), statement


def mappable(left: np.ndarray, right: np.ndarray, bins: int) -> np.ndarray:
    """The bins with over a quarter of the median number of partners."""
    partners = np.bincount(left, minlength=bins) + np.bincount(right, minlength=bins)
    return partners > (np.median(partners[partners > 0]) / 4 if len(left) else 0)


def _weights(
    pixels: Pixels, usable: np.ndarray, stored: dict[str, np.ndarray], method: Balance
) -> tuple[np.ndarray, str]:
    if method == "auto":
        for name, weights in stored.items():
            if usable.any() and np.isfinite(weights[usable]).mean() > 0.5:
                return weights, "as stored" if (
                    weights[np.isfinite(weights)] == 1
                ).all() else f"balanced with the file's {name}"
        if not _are_read_counts(pixels.count):
            return np.ones(len(usable)), "already balanced"
    if method == "none" or not usable.any():
        return np.ones(len(usable)), "not balanced"
    return coverage_weights(pixels, usable, method)


def _are_read_counts(count: np.ndarray) -> bool:
    """Whole numbers, or whole numbers times one factor, as scaling to a depth leaves them."""
    if (count % 1 == 0).all():
        return True
    values, times = (part[:100] for part in np.unique(count[count > 0], return_counts=True))
    step = np.diff(values, prepend=0).min()
    # Rounding to a few decimals also makes even steps, but does not make one step the commonest value.
    rounded = np.isclose(np.log10(step), np.round(np.log10(step)), atol=1e-3)
    if rounded and not (np.isclose(values[0], step, rtol=0.01) and times.argmax() == 0):
        return False
    return (
        len(values) > 2
        and bool(values[-1] < 1e4 * step)
        and np.allclose(values / step, np.round(values / step), 0, 0.05)
    )


def coverage_weights(pixels: Pixels, usable: np.ndarray, method: Balance) -> tuple[np.ndarray, str]:
    """SQRTVC divides by the root of each bin's coverage once, and ICE goes on until the coverage is even."""
    kept = usable[pixels.left] & usable[pixels.right] & (pixels.right - pixels.left >= _IGNORED_DIAGONALS)
    upper = coo_array((pixels.count[kept], (pixels.left[kept], pixels.right[kept])), (len(usable),) * 2).tocsr()
    weights = np.ones(len(usable))
    for _ in range(1 if method == "sqrtvc" else 300):
        coverage = weights * (upper @ weights + weights @ upper)
        covered = coverage > 0
        if not covered.any():
            return np.ones(len(usable)), "not balanced"
        coverage /= coverage[covered].mean()
        weights[covered] /= np.sqrt(coverage[covered])
        if coverage[covered].var() < 1e-6:
            break
    return np.where(covered, weights, np.nan), f"raw counts balanced by {'SQRTVC' if method == 'sqrtvc' else 'ICE'}"
