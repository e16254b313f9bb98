"""Fit the weights of the default recipe's features to contact maps, by gradient descent through the simulation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import autograd.numpy as anp
import numpy as np
from autograd import make_vjp
from autograd.misc import flatten

from explorer.models.examples import Examples, PairBatch, group_means
from explorer.models.extrusion.surrogate import Surrogate, usual_spread
from explorer.models.features import FeatureSet, Weights
from explorer.progress import tracked

_RATE = 0.012
_DECAY_BASES = 250e6  # weight decay is this over the length of the maps, so that little data is trusted less
_MOST_DECAY = 3
_STRETCH = 3000  # bins. A step's cost is mostly Python's, so wide steps are nearly free.
_PAIRS_A_STEP = 10_000


@dataclass(frozen=True, eq=False)
class Calibration:
    features: FeatureSet
    surrogate: Surrogate
    weights: Weights  # of the features and of the surrogate

    def predict(self, matrix: np.ndarray) -> np.ndarray:
        return self.surrogate.predict(self.weights, matrix, matrix[0])


def calibrate(examples: Examples, steps: int, seed: int = 0) -> Calibration:
    """Each step lowers the squared error within the diagonals of one stretch of one map."""
    features, random = examples.features, np.random.default_rng(seed)
    stretches = _stretches(examples, random)
    surrogate = Surrogate.for_features_like(np.hstack([_traced_matrix(features, next(stretches)) for _ in range(6)]))

    def predict(weights: Weights, pairs: PairBatch, mirrored: bool) -> np.ndarray:
        ordered = tuple(features.features[index] for index in features.mirror) if mirrored else features.features
        matrix = _traced_matrix(replace(features, features=ordered, weights=weights), pairs)
        return surrogate.predict(weights, matrix, pairs.distance)

    decay = min(_DECAY_BASES / examples.length, _MOST_DECAY)
    adam = _Adam({**features.weights, **surrogate.initial_weights(random)}, steps, decay)
    for step in tracked("Fitting the simulation", range(steps)):
        pairs = next(stretches)
        backwards, predicted = make_vjp(predict)(adam.weights, pairs, step % 2)
        error = predicted - np.log(pairs.count / pairs.expected)
        error = (error - group_means(error, pairs.right - pairs.left)) / usual_spread(pairs.distance) ** 2
        adam.step(backwards((error / _PAIRS_A_STEP).astype(np.float32)))
    weights = adam.average
    return Calibration(
        replace(features, weights={name: weights[name] for name in features.weights}), surrogate, weights
    )


def _stretches(examples: Examples, random: np.random.Generator) -> Iterator[PairBatch]:
    sizes = np.array([len(batch.left) for batch in examples.batches])
    while True:
        batch = examples.batches[random.choice(len(sizes), p=sizes / sizes.sum())]
        start, stop = np.searchsorted(batch.left, random.choice(batch.left) + np.array([-1, 1]) * _STRETCH // 2)
        yield batch[start + np.sort(random.choice(stop - start, min(stop - start, _PAIRS_A_STEP), replace=False))]


def _traced_matrix(features: FeatureSet, batch: PairBatch) -> np.ndarray:
    """`FeatureSet.matrix` in one piece and one thread, so that autograd can follow it."""
    frame = features.frame_around(batch.tracks, batch.bin_size, batch.left, batch.right)
    pairs = frame.pairs(batch.left, batch.right)
    return anp.concatenate([feature.column(frame)(pairs) for feature in features.features]).reshape(-1, len(batch.left))


class _Adam:
    """With clipping, weight decay, a rate that rises and falls, and a running average of the last weights."""

    def __init__(self, weights: Weights, steps: int, decay: float) -> None:
        self._values, self._unflatten = flatten(weights)
        connections = {name: np.full(one.shape, name.endswith(("_in", "_out"))) for name, one in weights.items()}
        self._decay = decay * flatten(connections)[0]
        self._mean, self._square, self._average = 0 * self._values, 0 * self._values, self._values
        self._done, self._steps = 0, steps

    @property
    def weights(self) -> Weights:
        return self._unflatten(self._values)

    @property
    def average(self) -> Weights:
        return self._unflatten(self._average)

    def step(self, gradients: Weights) -> None:
        self._done += 1
        gradient = flatten(gradients)[0]
        gradient = gradient / max(2 * np.linalg.norm(gradient), 1)
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.02 * (gradient**2 - self._square)
        direction = self._mean / (1 - 0.9**self._done) / (np.sqrt(self._square / (1 - 0.98**self._done)) + 1e-8)
        share_done = self._done / self._steps
        rate = _RATE * min(10 * share_done, 1.05 - share_done)
        self._values = self._values - rate * (direction + self._decay * self._values)
        self._average = self._average + (self._values - self._average) * min(8 / self._steps, 1)
