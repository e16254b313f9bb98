"""Pairs with significantly more contact than their distance explains."""

from itertools import product
from typing import Literal

import numpy as np
import pandas as pd

from explorer.genome.band import Band

Method = Literal["fithic", "binomial"]
FALSE_DISCOVERY_RATE = 0.05
_NEAREST_DIAGONAL = 2
TESTED_DISTANCE = 3_000_000
PEAK_FOLD, PEAK_RADIUS = 1.5, 50_000
_OCCUPANCY_BINS = 100


def call_interactions(band: Band, method: Method = "fithic") -> pd.DataFrame:
    """Every known pair with its count, expected count, p-value and Benjamini-Hochberg q-value."""
    from scipy.stats import false_discovery_control

    left, right, count = _tested_pairs(band)
    reads, apart = count.astype(np.int64), right - left
    p, expected = np.ones(len(reads)), np.zeros(len(reads))
    if reads.any():
        p, expected = _spline_test(reads, apart) if method == "fithic" else _binomial_test(reads, apart)
    q = false_discovery_control(p) if len(p) else p
    return pd.DataFrame({"left": left, "right": right, "count": count, "expected": expected, "p": p, "q": q})


def call_peaks(band: Band) -> pd.DataFrame:
    """The same table for a map without a real depth, where a p-value would only reflect an arbitrary scale.

    `peak` marks the pairs that are `PEAK_FOLD` times the mean at their distance, and the highest within `PEAK_RADIUS`.
    """
    left, right, count = _tested_pairs(band)
    fold, expected = band.over_expected(), band.diagonal_means()[right - left]
    rows = np.flatnonzero(count >= PEAK_FOLD * expected)
    radius = max(PEAK_RADIUS // band.bin_size, 1)
    for across, along in product(range(-radius, radius + 1), repeat=2):
        rows = rows[~(fold.at(left[rows] + across, right[rows] + along) > fold.at(left[rows], right[rows]))]
    table = pd.DataFrame({"left": left, "right": right, "count": count, "expected": expected, "p": np.nan, "q": np.nan})
    return table.assign(peak=table.index.isin(rows))


def _tested_pairs(band: Band) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    left, right, count = band.pairs()
    tested = (right - left >= _NEAREST_DIAGONAL) & (right - left <= TESTED_DISTANCE // band.bin_size)
    return left[tested], right[tested], count[tested]


def significant(calls: pd.DataFrame, rate: float = FALSE_DISCOVERY_RATE) -> pd.DataFrame:
    return calls[calls.peak if "peak" in calls else calls.q < rate]


def as_bedpe(calls: pd.DataFrame, band: Band, length: int) -> pd.DataFrame:
    ends: dict[str, object] = {}
    for number, bins in enumerate((calls.left, calls.right), 1):
        ends |= {f"chrom{number}": band.chrom, f"start{number}": bins * band.bin_size}
        ends[f"end{number}"] = np.minimum((bins + 1) * band.bin_size, length)
    standard = {"name": ".", "score": calls["count"], "strand1": ".", "strand2": "."}
    return pd.DataFrame(ends | standard).join(calls[["expected", "p", "q"]])


def _tail(reads: np.ndarray, total: np.ndarray | int, chance: np.ndarray) -> np.ndarray:
    """The binomial probability of at least this many reads."""
    from scipy.special import betainc

    return np.where(reads > 0, betainc(np.maximum(reads, 1), np.maximum(total - reads + 1, 1), chance), 1)


def _binomial_test(reads: np.ndarray, apart: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Duan et al. 2010: the reads of one distance fall evenly on its pairs that have any."""
    total, chance = np.bincount(apart, reads)[apart], 1 / np.maximum(np.bincount(apart, reads > 0)[apart], 1)
    return _tail(reads, total, chance), total * chance


def _spline_test(reads: np.ndarray, apart: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Fit-Hi-C's two passes: the second fits the decay again without the outliers of the first."""
    ordinary = np.ones(len(reads), bool)
    for _ in range(2):
        total = int(reads[ordinary].sum())
        chance = _decay(reads[ordinary], apart[ordinary], int(apart.max()))[apart]
        p = _tail(reads, total, chance)
        ordinary = p >= 1 / len(p)
        if not reads[ordinary].any():
            break
    return p, total * chance


def _decay(reads: np.ndarray, apart: np.ndarray, farthest: int) -> np.ndarray:
    """By diagonal, the chance that a read falls on one pair: a falling spline through bins of equal reads."""
    from scipy.interpolate import UnivariateSpline
    from scipy.optimize import isotonic_regression

    by_diagonal, total = np.bincount(apart, reads), reads.sum()
    group, number, held, remaining = np.zeros(len(by_diagonal), int), 0, 0, total
    for diagonal, here in enumerate(by_diagonal):
        group[diagonal], held = number, held + here
        if held >= remaining / max(_OCCUPANCY_BINS - number, 1) > 0:
            number, remaining, held = number + 1, remaining - held, 0
    pairs = np.bincount(group[apart])
    x, y = (np.bincount(group[apart], values)[pairs > 0] / pairs[pairs > 0] for values in (apart, reads / total))
    diagonals = np.clip(np.arange(farthest + 1), x[0], x[-1])
    fitted = UnivariateSpline(x, y, s=y.min() ** 2)(diagonals) if len(x) > 3 else np.interp(diagonals, x, y)
    return isotonic_regression(fitted, increasing=False).x.clip(1e-300, 1)
