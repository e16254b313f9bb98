"""Find the peaks in a coverage track, whatever its unit."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

Means = Iterable[tuple[str, np.ndarray]]  # a chromosome, and the mean of each step along it

STEP = 50
_SMOOTHED_STEPS, _STEPS_BETWEEN_SUMMITS, _STEPS_IN_A_BLOCK = 3, 4, 2000
_FEWEST_BASES_A_ROW_OF_PEAKS = 1000
_DEVIATIONS_ABOVE_BACKGROUND = 6
# CTCF experiments give up to about this many peaks, and this many bases a peak on the densest chromosome.
_MOST_PEAKS, _FEWEST_BASES_A_PEAK = 60_000, 25_000


def is_coverage(rows: pd.DataFrame) -> bool:
    """In coverage most intervals begin where another ends, or there are far too many to be peaks."""
    first = rows[rows.chrom == rows.chrom.iloc[0]]
    is_dense = len(first) > max((first.end.max() - first.start.min()) / _FEWEST_BASES_A_ROW_OF_PEAKS, 1000)
    return rows.value.nunique() > 1 and (is_dense or np.isin(first.start, first.end).mean() > 0.5)


def step_means(rows: pd.DataFrame) -> Means:
    for chrom, part in rows.sort_values("start", kind="stable").groupby("chrom", sort=False):
        start, end = part.start.to_numpy(), part.end.to_numpy()
        area = (end - start) * part.value.to_numpy()
        total = np.cumsum(area)
        edges = np.maximum.accumulate(np.column_stack([start, end]).ravel())
        summed = np.interp(np.arange(0, edges[-1] + STEP, STEP), edges, np.column_stack([total - area, total]).ravel())
        yield str(chrom), np.diff(summed) / STEP


def call_peaks(means: Means) -> pd.DataFrame:
    """The summits that stand well above their chromosome's background, each as one base with its height."""
    found = [pd.DataFrame({"chrom": chrom, **_summits(values)}) for chrom, values in means if values.any()]
    if not found:
        return pd.DataFrame()
    return pd.concat(found, ignore_index=True).nlargest(_MOST_PEAKS, "value").sort_index()


def _summits(means: np.ndarray) -> dict[str, np.ndarray]:
    from scipy.ndimage import maximum_filter1d

    height = np.convolve(means, np.full(_SMOOTHED_STEPS, 1 / _SMOOTHED_STEPS))[1:-1]
    # Gaps, and the parts of a chromosome that the file leaves out, are not background.
    blocks = np.arange(len(means)) // _STEPS_IN_A_BLOCK
    sequenced = height[np.bincount(blocks, means != 0)[blocks] > 0]
    background = sequenced[sequenced <= np.quantile(sequenced, 0.98)]
    level = background.mean()
    is_high = height > level + _DEVIATIONS_ABOVE_BACKGROUND * background.std() + 1e-9 * abs(level)
    tops = np.flatnonzero(is_high & (height == maximum_filter1d(height, 2 * _STEPS_BETWEEN_SUMMITS + 1)))
    # A flat top is one summit, in its middle.
    first, last = tops[~np.isin(tops - 1, tops)], tops[~np.isin(tops + 1, tops)]
    kept = np.sort(np.argsort(-height[first], kind="stable")[: len(sequenced) * STEP // _FEWEST_BASES_A_PEAK + 1])
    start = (first + last + 1)[kept] * STEP // 2
    return {"start": start, "end": start + 1, "value": height[first[kept]] - level}
