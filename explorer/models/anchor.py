"""Sharpen an edited prediction with the measured wild-type map. This is opt-in: it is no longer from tracks alone."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from explorer.genome.band import Band
from explorer.genome.layout import Layout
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

    bins: range
    bin_size: int
    expected: np.ndarray  # by diagonal
    weights: np.ndarray | None = None
    rest: Band | None = None

    @classmethod
    def fit(cls, measured: Band, predicted: Band, expected: np.ndarray) -> Self:
        measured, radius = measured.like(predicted).where_known(predicted), max(_SMOOTHING // predicted.bin_size, 1)
        ratio = smoothed(measured.with_values(measured.values / predicted.values), radius)
        left, right, error = ratio.with_values(np.log(np.clip(ratio.values, 0.05, 20))).pairs()
        anchor, origin = cls(predicted.bins, predicted.bin_size, expected), np.arange(predicted.bins.stop)
        chosen, contacts = np.s_[:: max(len(error) // 20_000, 1)], predicted.at(left, right)
        terms = anchor._terms(origin, left[chosen], right[chosen], contacts[chosen])
        weights = np.linalg.solve(terms.T @ terms + _RIDGE * np.eye(terms.shape[1]), terms.T @ error[chosen])
        anchor = replace(anchor, weights=weights)
        rest = error - anchor._fitted(origin, left, right, contacts)
        return replace(anchor, rest=Band.from_pairs(ratio.chrom, ratio.bin_size, ratio.bins, left, right, rest))

    def _terms(self, origin: np.ndarray, left: np.ndarray, right: np.ndarray, contacts: np.ndarray) -> np.ndarray:
        """Pairs × (a term for each knot as an end, one for each knot in the window, and a few for the whole map)."""
        step = max(_KNOT_SPAN // self.bin_size, len(self.bins) // 200, 1)
        first, stop = int(left.min(initial=len(origin))), int(right.max(initial=0)) + 1
        place = (origin[first:stop, None] - self.bins.start) // step
        is_at = (place == np.arange(len(self.bins) // step + 1)).astype(np.float32)
        passed = (np.cumsum(is_at, axis=0) - is_at / 2) / step
        one, other = left - first, right - first
        log_ratio = np.log(contacts / self.expected[right - left])
        far = np.log((right - left) * self.bin_size / 500_000)
        # A barrier matters less to pairs that are already far apart or already insulated.
        exposure = np.exp(0.5 * np.minimum(log_ratio, 1) - 0.5 * np.maximum(far, 0))[:, None]
        overall = 10 * np.column_stack([np.ones(len(left)), far, far**2, log_ratio])
        return np.hstack(
            [is_at[one] + is_at[other], (passed[other] - passed[one]) * exposure, overall], dtype=np.float32
        )

    def _fitted(self, origin: np.ndarray, left: np.ndarray, right: np.ndarray, contacts: np.ndarray) -> np.ndarray:
        parts = [slice(start, start + 10_000) for start in range(0, len(left), 10_000)]
        fitted = (self._terms(origin, left[part], right[part], contacts[part]) @ self.weights for part in parts)
        return np.concatenate([np.empty(0), *fitted])

    def apply(self, layout: Layout, left: np.ndarray, right: np.ndarray, contacts: np.ndarray) -> np.ndarray:
        own = np.nan_to_num(self.rest.at(layout.origin[left], layout.origin[right])) if self.rest else 0
        correction = self._fitted(layout.origin, left, right, contacts) + layout.unbroken(left, right) * own
        return (contacts * np.exp(correction)).astype(np.float32)
