"""Sharpen an edited prediction with the measured wild-type map. This is opt-in: it is no longer from tracks alone."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from explorer.genome.band import Band
from explorer.genome.pieces import Pieces
from explorer.genome.region import Region
from explorer.models.smoothing import smoothed

_KNOT_SPAN = 50_000
_RIDGE = 30.0
_SMOOTHING = 25_000


@dataclass(frozen=True, eq=False)
class Anchor:
    """What the model gets wrong in the wild type, in a form that can cross a new junction.

    The error is fitted as a term for each end of a pair plus extra insulation at each place between them.
    Pairs that stay in one segment also keep what is left of their own smoothed error.
    """

    region: Region
    weights: np.ndarray | None = None
    rest: Band | None = None

    @classmethod
    def fit(cls, pieces: Pieces, measured: Band, predicted: Band, expected: np.ndarray) -> Self:
        """`pieces` are the wild type's, and so its bins."""
        measured, radius = measured.like(predicted).where_known(predicted), max(_SMOOTHING // predicted.bin_size, 1)
        ratio = smoothed(measured.with_values(measured.values / predicted.values), radius)
        left, right, error = ratio.with_values(np.log(np.clip(ratio.values, 0.05, 20))).pairs()
        anchor, chosen = cls(predicted.region), np.s_[:: max(len(error) // 20_000, 1)]
        enrichment = predicted.at(left, right) / expected[right - left]
        terms = anchor._terms(pieces, left[chosen], right[chosen], enrichment[chosen])
        weights = np.linalg.solve(terms.T @ terms + _RIDGE * np.eye(terms.shape[1]), terms.T @ error[chosen])
        anchor = replace(anchor, weights=weights)
        rest = error - anchor._fitted(pieces, left, right, enrichment)
        return replace(anchor, rest=Band.from_pairs(ratio.chrom, ratio.bin_size, ratio.bins, left, right, rest))

    def _terms(self, pieces: Pieces, left: np.ndarray, right: np.ndarray, enrichment: np.ndarray) -> np.ndarray:
        """Pairs × (a term for each knot as an end, one for each knot in the window, and a few for the whole map)."""
        bins, held = self.region.bins(pieces.bin_size), np.s_[left.min() : right.max() + 1]
        step, origin = max(_KNOT_SPAN // pieces.bin_size, len(bins) // 200, 1), pieces.origin_on(self.region.chrom)
        is_at = ((origin[held, None] - bins.start) // step == np.arange(len(bins) // step + 1)).astype(np.float32)
        passed = (np.cumsum(is_at * pieces.share[held, None], axis=0) - is_at / 2) / step
        one, other, log_ratio = left - held.start, right - held.start, np.log(enrichment)
        far = np.log(pieces.apart(left, right) * pieces.bin_size / 500_000)
        # A barrier matters less to pairs that are already far apart or already insulated.
        exposure = np.exp(0.5 * np.minimum(log_ratio, 1) - 0.5 * np.maximum(far, 0))[:, None]
        overall = 10 * np.column_stack([np.ones(len(left)), far, far**2, log_ratio])
        between = (passed[other] - passed[one]) * exposure
        return np.hstack([is_at[one] + is_at[other], between, overall], dtype=np.float32)

    def _fitted(self, pieces: Pieces, left: np.ndarray, right: np.ndarray, enrichment: np.ndarray) -> np.ndarray:
        parts = [slice(start, start + 10_000) for start in range(0, len(left), 10_000)]
        fitted = (self._terms(pieces, left[part], right[part], enrichment[part]) @ self.weights for part in parts)
        return np.concatenate([np.empty(0), *fitted])

    def factor(self, pieces: Pieces, left: np.ndarray, right: np.ndarray, enrichment: np.ndarray) -> np.ndarray:
        """What to multiply pairs by, given their predicted observed/expected."""
        origin = pieces.origin_on(self.region.chrom)
        own = np.nan_to_num(self.rest.at(origin[left], origin[right])) if self.rest else 0
        return np.exp(
            self._fitted(pieces, left, right, enrichment) + pieces.unbroken(left, right) * own, dtype=np.float32
        )
