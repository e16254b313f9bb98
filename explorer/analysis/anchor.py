"""Sharpen an edited prediction with the measured wild-type map. This is opt-in: it is no longer from tracks alone."""

from dataclasses import replace

import numpy as np

from explorer.analysis.smoothing import smoothed
from explorer.genome.band import Band
from explorer.model.predict import Prediction, Predictor

_KNOT_SPAN = 50_000
_RIDGE = 30.0
_SMOOTHING = 25_000


class Anchor:
    """What the model gets wrong in the wild type, in a form that can cross a new junction.

    The error is fitted as a term for each end of a pair plus extra insulation at each place between them.
    Pairs that stay in one segment also keep what is left of their own smoothed error.
    """

    def __init__(self, predictor: Predictor, measured: Band, predicted: Band) -> None:
        radius = max(_SMOOTHING // predicted.bin_size, 1)
        measured = measured.like(predicted).where_known(predicted)
        ratio = smoothed(measured.with_values(measured.values / predicted.values), radius)
        error = ratio.with_values(np.log(np.clip(ratio.values, 0.05, 20)))
        self._predictor, self._bins = predictor, predicted.bins
        self._step = max(_KNOT_SPAN // predicted.bin_size, len(self._bins) // 200, 1)
        self._knots = len(self._bins) // self._step + 1
        left, right, values = error.pairs()
        chosen = slice(None, None, max(len(values) // 20_000, 1))
        origin = np.arange(self._bins.stop)
        terms = self._terms(origin, left[chosen], right[chosen], predicted.at(left[chosen], right[chosen]))
        self._weights = np.linalg.solve(terms.T @ terms + _RIDGE * np.eye(terms.shape[1]), terms.T @ values[chosen])
        rest = values - self._fitted(origin, left, right, predicted.at(left, right))
        self._rest = Band.from_pairs(error.chrom, error.bin_size, error.bins, left, right, rest)

    def _terms(self, origin: np.ndarray, left: np.ndarray, right: np.ndarray, contacts: np.ndarray) -> np.ndarray:
        """Pairs × (a term for each knot as an end, one for each knot in the window, and a few for the whole map)."""
        first, stop = int(left.min(initial=len(origin))), int(right.max(initial=0)) + 1
        place = (origin[first:stop, None] - self._bins.start) // self._step
        is_at = (place == np.arange(self._knots)).astype(np.float32)
        passed = (np.cumsum(is_at, axis=0) - is_at / 2) / self._step
        one, other = left - first, right - first
        log_ratio = np.log(contacts / self._predictor.expected[right - left])
        far = np.log((right - left) * self._predictor.bin_size / 500_000)
        # A barrier matters less to pairs that are already far apart or already insulated.
        exposure = np.exp(0.5 * np.minimum(log_ratio, 1) - 0.5 * np.maximum(far, 0))[:, None]
        overall = 10 * np.column_stack([np.ones(len(left)), far, far**2, log_ratio])
        return np.hstack(
            [is_at[one] + is_at[other], (passed[other] - passed[one]) * exposure, overall], dtype=np.float32
        )

    def _fitted(self, origin: np.ndarray, left: np.ndarray, right: np.ndarray, contacts: np.ndarray) -> np.ndarray:
        parts = [slice(start, start + 10_000) for start in range(0, len(left), 10_000)]
        return np.concatenate(
            [
                np.empty(0),
                *(self._terms(origin, left[part], right[part], contacts[part]) @ self._weights for part in parts),
            ]
        )

    def apply(self, prediction: Prediction) -> Prediction:
        layout, left, right = prediction.genome.layout, prediction.left, prediction.right
        unbroken = layout.segment_of_bin[left] == layout.segment_of_bin[right]
        correction = self._fitted(layout.origin, left, right, prediction.values) + unbroken * np.nan_to_num(
            self._rest.at(*prediction.origins)
        )
        return replace(prediction, values=(prediction.values * np.exp(correction)).astype(np.float32))
