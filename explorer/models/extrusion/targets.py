"""What the default recipe's trees are asked to learn, once its features are fitted.

It is the surrogate's prediction and not the measured map, whose accidents the trees would learn by heart.
"""

from dataclasses import replace

import numpy as np

from explorer.models.card import Effort
from explorer.models.examples import Examples, PairBatch, group_means
from explorer.models.extrusion.descent import Calibration, stretches
from explorer.models.extrusion.features import extrusion_features
from explorer.models.extrusion.weights import narrowed
from explorer.progress import tracked
from explorer.threads import in_parallel

_FINEST, _SHARE_REFINED = 5000, 0.15
_SHARE_EDITED = 0.25
_STEPS_A_DOUBLING = 3


def tree_targets(examples: Examples, fit: Calibration, effort: Effort) -> tuple[np.ndarray, np.ndarray]:
    """Features × pairs, and ln(observed/expected)."""
    random, batches, count = np.random.default_rng(effort.seed + 1), list[PairBatch](), 0
    for batch, *_ in stretches(examples, effort.dropout, random):
        batches.append(_refined(batch, random) if len(batches) % round(1 / _SHARE_REFINED) == 1 else batch)
        if (count := count + len(batch.left)) >= effort.pairs:
            break

    def labelled(index: int) -> tuple[np.ndarray, np.ndarray]:
        batch = batches[index]
        weights = narrowed(fit.weights, batch.inputs) if batch.inputs.design.flexible else fit.weights
        features = extrusion_features(batch.inputs.narrowed, weights)
        matrix = features.matrix(batch.tracks, batch.bin_size, batch.left, batch.right)
        _as_if_edited(matrix, fit.surrogate.signs != 0, np.random.default_rng([effort.seed, index]))
        return matrix, fit.predict(matrix)

    rounds = tracked("Building features", range(0, len(batches), 16))
    matrices, targets = zip(
        *(part for at in rounds for part in in_parallel(labelled, range(len(batches))[at : at + 16])), strict=True
    )
    matrix = np.hstack(matrices)
    return matrix, _of_mean_one(np.concatenate(targets), matrix[0])


def _refined(batch: PairBatch, random: np.random.Generator) -> PairBatch:
    """Pairs of finer bins within those of the batch's first part, so that the trees suit every resolution."""
    batch, parts = batch[np.flatnonzero(batch.left < batch.left[0] + 600)], batch.bin_size // _FINEST
    if not 1 < parts <= 5:
        return batch
    chosen = batch[random.choice(len(batch.left), 4 * len(batch.left))]
    left = chosen.left * parts + random.integers(parts, size=len(chosen.left))
    apart = (chosen.right - chosen.left) * parts - random.integers(parts, size=len(left))
    return replace(chosen, bin_size=batch.bin_size // parts, left=left, right=left + apart)[
        np.argsort(left, kind="stable")
    ]


def _as_if_edited(matrix: np.ndarray, signed: np.ndarray, random: np.random.Generator) -> None:
    """The features that edits act through go hand in hand with others, so trees must see them move alone."""
    shape = np.count_nonzero(signed), matrix.shape[1]
    matrix[signed] *= np.where(random.random(shape) < _SHARE_EDITED, random.uniform(0, 1.5, shape), 1)


def _of_mean_one(logs: np.ndarray, distance: np.ndarray) -> np.ndarray:
    """At every distance, smoothly."""
    far = np.log2(distance)
    group = np.unique((far * _STEPS_A_DOUBLING).astype(int), return_inverse=True)[1]
    first = np.unique(group, return_index=True)[1]
    return logs - np.interp(far, group_means(far, group)[first], np.log(group_means(np.exp(logs), group)[first]))
