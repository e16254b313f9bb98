"""How gradients move the weights: by Adam, or by SOAP (Vyas et al. 2024).

Marks, spans and features are strongly correlated, and Adam hardly learns what tells them apart. SOAP does, because it
runs Adam along the principal axes of each matrix's gradients.
"""

from collections.abc import Mapping

import numpy as np

from explorer.models.card import Effort
from explorer.models.features import Weights
from explorer.models.inputs import LACKS

_MEAN_RATE, _SQUARE_RATE, _COVARIANCE_RATE = 0.1, 0.02, 0.01  # of the running averages
_STEPS_BETWEEN_AXES = 10


class Optimiser:
    """With weight decay, a rate that rises and falls, and a running average of the last values.

    The first row of `values` holds all the weights. Each other row holds their change for one of the `LACKS`.
    """

    def __init__(self, weights: Weights, effort: Effort, decays: Mapping[str, float], lacking_decay: float) -> None:
        starts = np.cumsum([0, *(array.size for array in weights.values())])
        self.places = {
            name: start + np.arange(array.size).reshape(array.shape)
            for (name, array), start in zip(weights.items(), starts, strict=False)
        }
        self.values = np.zeros((1 + len(LACKS), starts[-1]))
        self._decay = np.full(self.values.shape, lacking_decay)
        for name, places in self.places.items():
            self.values[0, places], self._decay[0, places] = weights[name], decays.get(name, 0)
        self._moments = [_Moments(np.atleast_2d(places)) for places in self.places.values()]
        self.average, self._done, self._effort = self.values, 0, effort

    def step(self, gradient: np.ndarray) -> None:
        self._done += 1
        if self._effort.decorrelated:
            for moments in self._moments:
                moments.follow_axes(gradient, self._done)
        direction = np.hstack([moments.direction(gradient, self._done) for moments in self._moments])
        share_done = self._done / self._effort.steps
        rate = self._effort.rate * min(10 * share_done, 1.05 - share_done)
        self.values = self.values - rate * (direction + self._decay * self.values)
        self.average = self.average + (self.values - self.average) * min(8 / self._effort.steps, 1)


class _Moments:
    """Of the gradients of one matrix of weights. Its changes for the `LACKS` share its axes."""

    def __init__(self, places: np.ndarray) -> None:
        self._places = places
        self._mean, self._square = np.zeros((2, 1 + len(LACKS), *places.shape))
        self._covariances = [np.zeros((size, size)) for size in places.shape]
        self._axes = [np.eye(size) for size in places.shape]

    def follow_axes(self, all_gradients: np.ndarray, step: int) -> None:
        gradient = all_gradients[0, self._places]
        for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
            covariance += _COVARIANCE_RATE * (side @ side.T - covariance)
        if step % _STEPS_BETWEEN_AXES == 0:
            self._axes = [np.linalg.eigh(covariance).eigenvectors for covariance in self._covariances]

    def direction(self, all_gradients: np.ndarray, step: int) -> np.ndarray:
        gradients, (outputs, inputs) = all_gradients.take(self._places, axis=1), self._axes
        self._mean += _MEAN_RATE * (gradients - self._mean)
        self._square += _SQUARE_RATE * ((outputs.T @ gradients @ inputs) ** 2 - self._square)
        mean = outputs.T @ self._mean @ inputs / (1 - (1 - _MEAN_RATE) ** step)
        size = np.sqrt(self._square / (1 - (1 - _SQUARE_RATE) ** step))
        return (outputs @ (mean / (size + 1e-5)) @ inputs.T).reshape(len(gradients), -1)
