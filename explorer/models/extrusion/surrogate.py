"""A small network that stands in for the trees while the features are fitted, since trees have no gradient."""

from dataclasses import dataclass
from typing import Self

import autograd.numpy as anp
import numpy as np

from explorer.models.arithmetic import rectify
from explorer.models.features import Weights

_HIDDEN = 24


def usual_spread(distance: np.ndarray) -> np.ndarray:
    """About the standard deviation of ln(observed/expected). Dividing by it makes every distance count alike."""
    return 0.6 * np.minimum(distance / 1e6, 1.5) ** 0.3


@dataclass(frozen=True, eq=False)
class Surrogate:
    """From features × pairs to ln(observed/expected), up to a term for each distance."""

    centre: np.ndarray
    scale: np.ndarray

    @classmethod
    def for_features_like(cls, matrix: np.ndarray) -> Self:
        scale = 1 / np.maximum(matrix.std(axis=1, keepdims=True), 0.1)
        scale[0] = 0  # distance enters apart, as its logarithm
        return cls(matrix.mean(axis=1, keepdims=True), scale)

    def initial_weights(self, random: np.random.Generator) -> Weights:
        count = len(self.centre)
        return {
            "surrogate_in": random.normal(0, 2 * count**-0.5, (_HIDDEN, count)),
            "surrogate_bias": random.normal(0, 0.6, (_HIDDEN, 3)),
            "surrogate_out": random.normal(0, 0.1 * _HIDDEN**-0.5, (2, _HIDDEN)),
            "surrogate_direct": np.zeros((2, count)),
        }

    def predict(self, weights: Weights, matrix: np.ndarray, distance: np.ndarray) -> np.ndarray:
        first, bias, out, direct = (
            weights[f"surrogate_{part}"].astype(np.float32) for part in ("in", "bias", "out", "direct")
        )
        far = np.log(distance / 400_000)
        powers = np.array([np.ones_like(far), far / 2, far**2 / 4])
        scores = (matrix - self.centre) * self.scale
        terms = out @ rectify(first @ scores + bias @ powers) + direct @ scores
        return anp.sum(terms * powers[:2], axis=0) * usual_spread(distance)

    def without(self, matrix: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The same pairs, as if they were average in the features that the mask `rows` marks."""
        return np.where(rows[:, None], self.centre, matrix)
