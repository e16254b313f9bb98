"""The weights behind the default recipe's features: their first values, and their form for fewer inputs.

A flexible model keeps, for each weight, how it should change when a sample lacks each kind of input.
"""

import numpy as np

from explorer.genome.levels import SPANS
from explorer.models.extrusion import attraction, strengths
from explorer.models.extrusion.network import new_network
from explorer.models.extrusion.profiles import STATES, UNIT_SPANS
from explorer.models.features import Weights
from explorer.models.inputs import LACKS, Inputs

WITHOUT = "_without"
# The arrays whose last axis ends in one entry for each mark, and how many times that axis repeats.
_BY_MARK = dict.fromkeys(("site_in", "site_slopes", "anchor_in", "anchor_slopes", "attraction"), 1)
_BY_MARK["state_in"] = len(SPANS)


def initial_weights(marks: int, seed: int = 0) -> Weights:
    random = np.random.default_rng(seed)
    inputs = len(SPANS) * (strengths.ACTIVITIES + 2 + marks)
    return {
        **new_network("state", inputs, len(UNIT_SPANS), np.zeros(len(STATES)), random),
        **strengths.initial_weights(marks, random),
        **attraction.initial_weights(marks, random),
        "ends": np.zeros(2),
    }


def for_marks(weights: Weights, kept: np.ndarray) -> Weights:
    """Without the entries of the marks that are not `kept`."""

    def cut(array: np.ndarray, repeats: int) -> np.ndarray:
        others = np.ones(array.shape[-1] // repeats - len(kept), bool)
        return array[..., np.tile(np.r_[others, kept], repeats)]

    return {name: cut(array, _BY_MARK[name]) if name in _BY_MARK else array for name, array in weights.items()}


def narrowed(weights: Weights, inputs: Inputs) -> Weights:
    shared = (name for name in weights if not name.endswith(WITHOUT))
    return for_marks({name: weights[name] + weights[name + WITHOUT] @ inputs.lacking for name in shared}, inputs.kept)


def widened(arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Before format 5, two networks had half as many hidden units. Each unit becomes two that share its output."""

    def doubled(name: str, array: np.ndarray) -> np.ndarray:
        if (part := name.removesuffix(WITHOUT)) in ("state_out", "gene_out"):
            return array.repeat(2, axis=1) / 2
        return array.repeat(2, axis=0) if part.removesuffix("_bias") in ("state_in", "gene_in") else array

    return {name: doubled(name, array) for name, array in arrays.items()}


def extended(arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """A model of format 3 gains the weights of the features that it does not read, as zeros."""
    marks = arrays["site_in"].shape[-1] - strengths.SITE_TRAITS
    added = {name: 0 * array for name, array in initial_weights(marks).items()}
    return added | arrays


def for_every_lack(arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """A flexible model of format 4 knew fewer of the `LACKS`. The others change none of its weights."""
    changes = {name: array for name, array in arrays.items() if name.endswith(WITHOUT)}
    return arrays | {name: array @ np.eye(array.shape[-1], len(LACKS)) for name, array in changes.items()}
