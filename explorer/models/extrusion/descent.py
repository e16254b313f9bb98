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
from explorer.models.extrusion.optimiser import Optimiser
from explorer.models.extrusion.surrogate import Surrogate, usual_spread
from explorer.models.extrusion.weights import WITHOUT, for_marks, initial_weights
from explorer.models.features import Weights
from explorer.progress import tracked

SETTINGS = {
    "decay_bases": 250e6,  # weight decay is this over the length of the maps, so that little data is trusted less
    "most_decay": 3,
    "surrogate_decay": 0.7,  # at least; trees cannot follow a network that rests on small differences between features
    "lacking_scale": 0.4,  # the changes for missing inputs add up, so each moves more slowly
    "lacking_decay": 0.3,
    "share_of_mean_ignored": 0.85,  # the rest keeps a diagonal's level the same whatever the inputs
    "agreement": 16,  # how much more a shallow list of sites must agree with the whole list than with the map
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
    first = [views[0] for views in islice(batches, max(min(effort.steps // 15, 100), 4))]
    surrogate = Surrogate.for_features_like(
        np.hstack([_traced_matrix(for_marks(own, pairs.inputs.kept), pairs) for pairs in first]),
        np.array([feature.sign for feature in examples.features.features]),
        np.concatenate([(logs := pairs.log_ratio) - group_means(logs, pairs.right - pairs.left) for pairs in first]),
    )
    initial = {**own, **surrogate.initial_weights(random)}
    optimiser = Optimiser(initial, effort, _decays(initial, examples.length), SETTINGS["lacking_decay"])
    adapts = np.concatenate(
        [np.full(places.size, design.flexible and name in own) for name, places in optimiser.places.items()]
    )

    def predict(values: np.ndarray, pairs: PairBatch) -> np.ndarray:
        weights = {
            name: pick(values, places) for name, places in for_marks(optimiser.places, pairs.inputs.kept).items()
        }
        output = surrogate.predict(weights, _traced_matrix(weights, pairs), pairs.distance)
        return output + end_effect(weights, pairs.tracks, pairs.bin_size, pairs.left, pairs.right)

    for _, views in zip(tracked("Fitting the simulation", range(effort.steps)), batches, strict=False):
        lacking = SETTINGS["lacking_scale"] * np.array([pairs.inputs.lacking for pairs in views])
        values = optimiser.values[0] + lacking @ optimiser.values[1:]
        backwards, predicted = zip(*map(make_vjp(predict), values, views), strict=True)
        errors = _errors(np.array(predicted), views[0])
        gradients = np.array([backward(error) for backward, error in zip(backwards, errors, strict=True)])
        gradients /= max(2 * np.linalg.norm(gradients.sum(axis=0)), 1)
        optimiser.step(np.vstack([gradients.sum(axis=0), lacking.T @ gradients * adapts]))
    fitted = {name: optimiser.average[0, places] for name, places in optimiser.places.items()}
    weights = {name: fitted.pop(name) for name in own}
    if design.flexible:
        weights |= {
            name + WITHOUT: SETTINGS["lacking_scale"] * optimiser.average[1:].T[optimiser.places[name]] for name in own
        }
    return Calibration(surrogate, fitted, weights)


def _decays(weights: Weights, length: int) -> dict[str, float]:
    """Of the networks' matrices, for maps of this length. Other weights do not decay."""
    decay = min(SETTINGS["decay_bases"] / length, SETTINGS["most_decay"])
    first_layer = dict.fromkeys(("surrogate_in", "surrogate_direct"), max(decay, SETTINGS["surrogate_decay"]))
    return {name: decay for name in weights if name.endswith(("_in", "_out"))} | first_layer


def _errors(predicted: np.ndarray, pairs: PairBatch) -> np.ndarray:
    """The gradient of the loss, for views × pairs."""
    errors = predicted - pairs.log_ratio
    errors -= SETTINGS["share_of_mean_ignored"] * np.array(
        [group_means(one, pairs.right - pairs.left) for one in errors]
    )
    errors += SETTINGS["agreement"] * (predicted - predicted.mean(axis=0))
    return (errors / usual_spread(pairs.distance) ** 2 / errors.size).astype(np.float32)


def stretches(examples: Examples, dropout: float, random: np.random.Generator) -> Iterator[list[PairBatch]]:
    """Pairs from a random part of a random map, seen with some of its inputs.

    Where the list of sites was cut short, a second view of the same pairs has the whole list.
    """
    totals = np.array([batch.weight.sum() for batch in examples.batches])
    while True:
        batch = examples.batches[random.choice(len(totals), p=totals / totals.sum())]
        half = int(SETTINGS["stretch_bins"]) // 2
        start, stop = np.searchsorted(batch.left, random.choice(batch.left) + np.array([-half, half]))
        through, count = np.cumsum(batch.weight[start:stop]), min(int(SETTINGS["pairs_a_step"]), stop - start)
        chosen = np.searchsorted(through, (np.arange(count) + random.random(count)) / count * through[-1])
        fewer, pairs = batch.inputs.fewer(dropout, random), batch[start + chosen]
        views = (replace(fewer, site_depth=depth) for depth in sorted({fewer.site_depth, batch.inputs.site_depth}))
        yield [replace(pairs, tracks=inputs.shown(batch.tracks), inputs=inputs) for inputs in views]


def _traced_matrix(weights: Weights, batch: PairBatch) -> np.ndarray:
    """`FeatureSet.matrix` in one piece and one thread, so that autograd can follow it."""
    features = extrusion_features(batch.inputs.narrowed, weights)
    frame = features.frame_around(batch.tracks, batch.bin_size, batch.left, batch.right)
    pairs = frame.pairs(batch.left, batch.right)
    return anp.concatenate([feature.column(frame)(pairs) for feature in features.features]).reshape(-1, len(batch.left))
