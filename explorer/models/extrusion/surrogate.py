"""A small network that stands in for the trees while the features are fitted, since trees have no gradient."""

from dataclasses import dataclass
from typing import Self

import autograd.numpy as anp
import numpy as np

from explorer.models.arithmetic import rectify, rows
from explorer.models.features import Weights

HIDDEN = 64
_RIDGE = 0.01


def usual_spread(distance: np.ndarray) -> np.ndarray:
    """About the standard deviation of ln(observed/expected). Dividing by it makes every distance count alike."""
    return 0.6 * np.minimum(distance / 1e6, 1.5) ** 0.3


@dataclass(frozen=True, eq=False)
class Surrogate:
    """From features × pairs to ln(observed/expected), up to a term for each distance.

    A feature with a sign is only multiplied, by a positive factor that the other features decide. Edits act through
    these features. Unedited maps cannot tell what they cause from what merely goes with them, and a network would soon
    find ways around them. So each keeps at least the slope that it has in a linear fit.
    """

    signs: np.ndarray
    least_slopes: np.ndarray
    centre: np.ndarray
    scale: np.ndarray

    @classmethod
    def for_features_like(cls, matrix: np.ndarray, signs: np.ndarray, target: np.ndarray) -> Self:
        scale = 1 / np.maximum(matrix.std(axis=1, keepdims=True), 0.1)
        centre = matrix.mean(axis=1, keepdims=True)
        scores = ((matrix - centre) * scale).astype(float)
        ridge = _RIDGE * len(target) * np.eye(len(scores))
        slopes = np.linalg.solve(scores @ scores.T + ridge, scores @ (target / usual_spread(matrix[0]))) * scale[:, 0]
        least = np.maximum(slopes * signs, 0)[signs != 0, None].astype(np.float32)
        scale[0] = 0  # distance enters apart, as its logarithm
        scale[signs != 0] = 0
        return cls(signs.astype(np.float32), least, centre, scale)

    def initial_weights(self, random: np.random.Generator) -> Weights:
        count, outputs = len(self.centre), 2 + int(np.count_nonzero(self.signs))
        return {
            "surrogate_in": random.normal(0, 2 * count**-0.5, (HIDDEN, count)),
            "surrogate_bias": random.normal(0, 0.6, (HIDDEN, 3)),
            "surrogate_second_in": random.normal(0, HIDDEN**-0.5, (HIDDEN, HIDDEN)),
            "surrogate_out": random.normal(0, 0.1 * HIDDEN**-0.5, (outputs, HIDDEN)),
            "surrogate_direct": np.zeros((outputs, count)),
            "surrogate_factors": np.tile([-1.5, 0, 0], (outputs - 2, 1)),
        }

    def predict(self, weights: Weights, matrix: np.ndarray, distance: np.ndarray) -> np.ndarray:
        parts = "in", "bias", "second_in", "out", "direct", "factors"
        first, bias, second, out, direct, factors = (weights[f"surrogate_{part}"].astype(np.float32) for part in parts)
        far, signed = np.log(distance / 400_000), np.flatnonzero(self.signs)
        powers = np.array([np.ones_like(far), far / 2, far**2 / 4])
        scores = (matrix - self.centre) * self.scale
        hidden = rectify(first @ scores + bias @ powers)
        terms = out @ (hidden + rectify(second @ hidden)) + direct @ scores
        products = (rectify(2 * rows(terms, np.s_[2:]) + factors @ powers) / 2 + self.least_slopes) * rows(
            matrix, signed
        )
        total = anp.sum(rows(terms, np.s_[:2]) * powers[:2], axis=0) + self.signs[signed] @ products
        return total * usual_spread(distance)
