"""How well a predicted map matches a measured one."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis.profiles import insulation
from explorer.errors import InputError
from explorer.genome.band import Band
from explorer.models.smoothing import smoothed

SCORED_DISTANCE = 1_000_000
MODEL, DISTANCE = "model", "distance alone"
LABELS = {
    "auc": "AUC",
    "scc": "SCC",
    "pearson": "Pearson",
    "mse": "MSE",
    "mae": "MAE",
    "mre": "MRE",
    "insulation": "Insulation r",
    "auc_with_empty": "AUC with empty pairs",
}
_NEAREST_DIAGONAL = 2
_SCC_RADIUS = 2
_SPARSE = 0.2
_FEWEST_VALUES = 10  # a correlation of fewer is mostly chance


@dataclass(frozen=True, eq=False)
class Scores:
    auc: float
    scc: float
    pearson: float
    mse: float
    mae: float
    mre: float
    insulation: float
    auc_with_empty: float
    empty: float  # the share of the unmasked pairs that have no reads
    pairs: int
    curve: pd.Series  # Pearson correlation by distance

    def summary(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in (*LABELS, "pairs")}

    @property
    def caveat(self) -> str:
        if self.empty < _SPARSE:
            return ""
        return (
            f"{self.empty:.0%} of the pairs have no reads. Among the rest, AUC largely measures the balancing "
            "weights, so go by SCC and by AUC with empty pairs, or take larger bins."
        )


def correlation(one: np.ndarray, other: np.ndarray) -> float:
    """Pearson's, over what both know. A constant prediction scores 0, and too few values score NaN."""
    both = np.isfinite(one) & np.isfinite(other)
    one, other = one[both].astype(float), other[both].astype(float)
    if len(one) < _FEWEST_VALUES:
        return np.nan
    varies = all(values.std() > 1e-6 * max(abs(values.mean()), 1e-3) for values in (one, other))
    return float(np.corrcoef(one, other)[0, 1]) if varies else 0.0


def score(measured: Band, predicted: Band, only: np.ndarray | None = None) -> Scores:
    """Over the pairs with reads, from two bins apart to 1 Mb. `only` is a mask in the shape of `measured`."""
    width = min(SCORED_DISTANCE // measured.bin_size + 1, measured.width)
    measured = measured.window(measured.bins, width).where_known(predicted)
    predicted = predicted.like(measured).where_known(measured)
    known = (predicted.values > 0) & (np.arange(width) >= _NEAREST_DIAGONAL)
    if only is not None:
        known &= only[:, :width]
    scored = known & (measured.values > 0)
    if not scored.any():
        raise InputError(f"There are no measured pairs to score in {measured.region}.")
    if scored.sum() < _FEWEST_VALUES:
        raise InputError(
            f"Scores need at least {_FEWEST_VALUES} measured pairs, and {measured.region} has {scored.sum()}. "
            "Take a larger region."
        )
    curve = _by_distance(measured, predicted, scored)
    plus_a_read = measured.with_values(measured.values + 2 * measured.half_a_read)
    truth, guess = measured.values[scored].astype(float), predicted.values[scored].astype(float)
    error = np.log1p(guess) - np.log1p(truth)
    return Scores(
        auc=_area(curve),
        scc=stratum_adjusted_correlation(measured, predicted, None if only is None else scored),
        pearson=correlation(np.log1p(truth), np.log1p(guess)),
        mse=float(np.mean(error**2)),
        mae=float(np.mean(abs(error))),
        mre=float(np.mean(abs(guess - truth) / truth)),
        insulation=correlation(*(insulation(band.over_expected()) for band in (measured, predicted)))
        if only is None
        else np.nan,
        auc_with_empty=_area(_by_distance(plus_a_read, predicted, known)),
        empty=float(1 - scored.sum() / known.sum()),
        pairs=len(truth),
        curve=curve,
    )


def _by_distance(measured: Band, predicted: Band, where: np.ndarray) -> pd.Series:
    one, other = (np.log(np.where(where, band.values, np.nan)) for band in (measured, predicted))
    return pd.Series(
        {d * measured.bin_size: correlation(one[:, d], other[:, d]) for d in range(measured.width)}
    ).dropna()


def _area(curve: pd.Series) -> float:
    return float(np.trapezoid(curve) / (len(curve) - 1) if len(curve) > 1 else curve.mean())


def stratum_adjusted_correlation(measured: Band, predicted: Band, only: np.ndarray | None = None) -> float:
    """HiCRep's SCC with h = 2.

    Smoothing is done on observed/expected and skips masked bins. Otherwise the gaps that both maps share
    would count as agreement, and distance alone would score well above 0.
    """
    one, other = (smoothed(band.over_expected(), _SCC_RADIUS).values for band in (measured, predicted))
    if only is not None:
        one = np.where(only, one, np.nan)
    strata = np.array([correlation(one[:, d], other[:, d]) for d in range(1, measured.width)])
    weights = (np.isfinite(one[:, 1:]).sum(axis=0) + 1) * np.isfinite(strata)
    return float(np.nansum(strata * weights) / weights.sum()) if weights.any() else np.nan


def distance_only(like: Band, expected: np.ndarray) -> Band:
    """A map with the same contact everywhere on a diagonal."""
    values = np.broadcast_to(
        expected[: like.width].astype(np.float32), (len(like.values), min(like.width, len(expected)))
    )
    return like.with_values(values).like(like)
