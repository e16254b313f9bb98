"""A network of one hidden layer, as named arrays among a model's weights."""

import numpy as np

from explorer.models.arithmetic import rectify
from explorer.models.features import Weights


def new_network(name: str, inputs: int, hidden: int, biases: np.ndarray, random: np.random.Generator) -> Weights:
    """At first its outputs stay near the `biases`."""
    return {
        f"{name}_in": random.normal(0, inputs**-0.5, (hidden, inputs)),
        f"{name}_in_bias": random.normal(0, 0.3, (hidden, 1)),
        f"{name}_out": random.normal(0, 0.3 * hidden**-0.5, (len(biases), hidden)),
        f"{name}_out_bias": np.array(biases, float)[:, None],
    }


def run_network(
    name: str, weights: Weights, inputs: np.ndarray, wired_in: np.ndarray | int = 1, wired_out: np.ndarray | int = 1
) -> np.ndarray:
    """From inputs × cases to outputs × cases. The masks say which connections exist."""
    hidden = rectify((weights[f"{name}_in"] * wired_in) @ inputs + weights[f"{name}_in_bias"]) - 0.5
    return (weights[f"{name}_out"] * wired_out) @ hidden + weights[f"{name}_out_bias"]
