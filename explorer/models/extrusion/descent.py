"""Fit the weights of the default recipe's features to contact maps, by gradient descent through the simulation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import autograd.numpy as anp
import numpy as np
from autograd import make_vjp

from explorer.models.arithmetic import pick
from explorer.models.card import Design, Effort
from explorer.models.examples import Examples, PairBatch, group_means
from explorer.models.extrusion.ends import end_effect
from explorer.models.extrusion.features import extrusion_features
from explorer.models.extrusion.surrogate import Surrogate, usual_spread
from explorer.models.extrusion.weights import WITHOUT, for_marks, initial_weights
from explorer.models.features import Weights
from explorer.models.inputs import LACKS
from explorer.progress import tracked

SETTINGS = {
    "decay_bases": 250e6,  # weight decay is this over the length of the maps, so that little data is trusted less
    "most_decay": 3,
    "lacking_scale": 0.4,  # the changes for missing inputs add up, so each moves more slowly
    "lacking_decay": 0.3,
    "share_of_mean_ignored": 0.85,  # the rest keeps a diagonal's level the same whatever the inputs
    "stretch_bins": 3000,  # a step's cost is mostly Python's, so wide steps are nearly free
    "pairs_a_step": 8000,
}


@dataclass(frozen=True, eq=False)
class Calibration:
    surrogate: Surrogate
    surrogate_weights: Weights
    weights: Weights  # of the features

    def predict(self, matrix: np.ndarray) -> np.ndarray:
        return self.surrogate.predict(self.surrogate_weights, matrix, matrix[0])


def calibrate(design: Design, examples: Examples, effort: Effort) -> Calibration:
    """Each step lowers the squared error within the diagonals of one stretch of one map."""
    random, own = np.random.default_rng(effort.seed), initial_weights(len(design.marks), effort.seed)
    batches = stretches(examples, effort.dropout, random)
    first = list(islice(batches, max(min(effort.steps // 15, 100), 4)))
    surrogate = Surrogate.for_features_like(
        np.hstack([_traced_matrix(for_marks(own, pairs.inputs.kept), pairs) for pairs in first]),
        np.array([feature.sign for feature in examples.features.features]),
        np.concatenate([(logs := pairs.log_ratio) - group_means(logs, pairs.right - pairs.left) for pairs in first]),
    )
    decay = min(SETTINGS["decay_bases"] / examples.length, SETTINGS["most_decay"])
    adam = _Adam({**own, **surrogate.initial_weights(random)}, effort, decay)
    adapts = np.concatenate(
        [np.full(places.size, design.flexible and name in own) for name, places in adam.places.items()]
    )

    def predict(values: np.ndarray, pairs: PairBatch) -> np.ndarray:
        weights = {name: pick(values, places) for name, places in for_marks(adam.places, pairs.inputs.kept).items()}
        output = surrogate.predict(weights, _traced_matrix(weights, pairs), pairs.distance)
        return output + end_effect(weights, pairs.tracks, pairs.bin_size, pairs.left, pairs.right)

    for _, pairs in zip(tracked("Fitting the simulation", range(effort.steps)), batches, strict=False):
        lacking = SETTINGS["lacking_scale"] * pairs.inputs.lacking
        backwards, predicted = make_vjp(predict)(np.r_[1, lacking] @ adam.values, pairs)
        error = predicted - pairs.log_ratio
        error = (
            error - SETTINGS["share_of_mean_ignored"] * group_means(error, pairs.right - pairs.left)
        ) / usual_spread(pairs.distance) ** 2
        gradient = backwards((error / len(error)).astype(np.float32))
        gradient /= max(2 * np.linalg.norm(gradient), 1)
        adam.step(np.vstack([gradient, np.outer(lacking, gradient * adapts)]))
    fitted = {name: adam.average[0, places] for name, places in adam.places.items()}
    weights = {name: fitted.pop(name) for name in own}
    if design.flexible:
        weights |= {name + WITHOUT: SETTINGS["lacking_scale"] * adam.average[1:].T[adam.places[name]] for name in own}
    return Calibration(surrogate, fitted, weights)


def stretches(examples: Examples, dropout: float, random: np.random.Generator) -> Iterator[PairBatch]:
    """Pairs from a random part of a random map, seen with some of its inputs."""
    totals = np.array([batch.weight.sum() for batch in examples.batches])
    while True:
        batch = examples.batches[random.choice(len(totals), p=totals / totals.sum())]
        half = int(SETTINGS["stretch_bins"]) // 2
        start, stop = np.searchsorted(batch.left, random.choice(batch.left) + np.array([-half, half]))
        through, count = np.cumsum(batch.weight[start:stop]), min(int(SETTINGS["pairs_a_step"]), stop - start)
        chosen = np.searchsorted(through, (np.arange(count) + random.random(count)) / count * through[-1])
        inputs = batch.inputs.fewer(dropout, random)
        yield replace(batch[start + chosen], tracks=inputs.shown(batch.tracks), inputs=inputs)


def _traced_matrix(weights: Weights, batch: PairBatch) -> np.ndarray:
    """`FeatureSet.matrix` in one piece and one thread, so that autograd can follow it."""
    features = extrusion_features(batch.inputs.narrowed, weights)
    frame = features.frame_around(batch.tracks, batch.bin_size, batch.left, batch.right)
    pairs = frame.pairs(batch.left, batch.right)
    return anp.concatenate([feature.column(frame)(pairs) for feature in features.features]).reshape(-1, len(batch.left))


class _Adam:
    """With weight decay, a rate that rises and falls, and a running average of the last values.

    The first row of `values` holds all the weights. Each other row holds their change for one of the `LACKS`.
    """

    def __init__(self, weights: Weights, effort: Effort, decay: float) -> None:
        starts = np.cumsum([0, *(array.size for array in weights.values())])
        self.places = {
            name: start + np.arange(array.size).reshape(array.shape)
            for (name, array), start in zip(weights.items(), starts, strict=False)
        }
        self.values = np.zeros((1 + len(LACKS), starts[-1]))
        self._decay = np.full(self.values.shape, SETTINGS["lacking_decay"])
        for name, places in self.places.items():
            self.values[0, places], self._decay[0, places] = weights[name], decay * name.endswith(("_in", "_out"))
        self._mean, self._square, self.average = 0 * self.values, 0 * self.values, self.values
        self._done, self._effort = 0, effort

    def step(self, gradient: np.ndarray) -> None:
        self._done += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.02 * (gradient**2 - self._square)
        direction = self._mean / (1 - 0.9**self._done) / (np.sqrt(self._square / (1 - 0.98**self._done)) + 1e-5)
        share_done = self._done / self._effort.steps
        rate = self._effort.rate * min(10 * share_done, 1.05 - share_done)
        self.values = self.values - rate * (direction + self._decay * self.values)
        self.average = self.average + (self.values - self.average) * min(8 / self._effort.steps, 1)
