"""The simulation behind the default recipe, its gradients, and their descent."""

from dataclasses import replace

import numpy as np
import pytest
from autograd import grad

from explorer.genome.band import pairs_within
from explorer.genome.curve import DistanceCurve
from explorer.models.arithmetic import Shares, distribute, pick, rectify, rows, smooth
from explorer.models.card import Design, Effort
from explorer.models.examples import Examples, PairBatch
from explorer.models.extrusion import loops
from explorer.models.extrusion.descent import calibrate
from explorer.models.extrusion.optimiser import Optimiser
from explorer.models.extrusion.recipe import Extrusion
from explorer.models.inputs import Inputs
from tests.helpers import random_tracks

RANDOM = np.random.default_rng(0)
BIN = 25_000


def test_occupancy_is_the_steady_state_of_the_master_equation():
    left, right, release = *RANDOM.uniform(0.1, 1, (2, 8)).astype(np.float32), 0.2
    states = [(i, j) for i in range(8) for j in range(i, 8)]
    flow = np.diag([left[i] + right[j] + release for i, j in states])
    for state, (i, j) in enumerate(states):
        for target, rate in (((i - 1, j), left[i]), ((i, j + 1), right[j])):
            if target in states:
                flow[states.index(target), state] -= rate
    steady = np.linalg.solve(flow, [float(i == j) for i, j in states])
    free = [2 ** (j - i) / (2 + release) ** (j - i + 1) for i, j in states]
    density = loops.occupancy(np.array([left, right]), release, 8)
    np.testing.assert_allclose([density[j - i, i] for i, j in states], steady / free, rtol=1e-5)


def test_blurring_and_enclosing_equal_their_sums_over_the_square():
    density, weights = RANDOM.random((20, 60)).astype(np.float32), np.array([0.2, 0.6, 0.2], np.float32)
    i, j = 25, 33
    around = sum(
        weights[a + 1] * weights[b + 1] * density[j + b - i - a, i + a] for a in (-1, 0, 1) for b in (-1, 0, 1)
    )
    inside = sum(0.3**2 * 0.7 ** (a - i + j - b) * density[b - a, a] for a in range(i, j + 1) for b in range(a, j + 1))
    assert loops.blurred(density, weights)[j - i, i] == pytest.approx(around, rel=1e-5)
    assert loops.enclosed(density, 0.7)[j - i, i] == pytest.approx(inside, rel=1e-5)


INDEX, POINTS = RANDOM.integers(0, 60, 40), Shares.of_points(RANDOM.integers(0, 900, 12), range(1, 8), 100)
OPERATIONS = {
    "occupancy": (lambda speeds: loops.occupancy(speeds, 0.1, 9), (2, 12)),
    "blurred": (lambda density: loops.blurred(density, np.array([0.1, 0.2, 0.4, 0.2, 0.1])), (6, 12)),
    "enclosed": (lambda density: loops.enclosed(density, 0.7), (6, 12)),
    "pick": (lambda values: pick(values, INDEX), (5, 12)),
    "rows": (lambda values: rows(values, np.array([2, 0])), (3, 12)),
    "smooth": (lambda values: smooth(values, np.array([0.1, 0.3, 0.6])), (2, 12)),
    "rectify": (lambda values: rectify(4 * values - 3), (2, 12)),
    "distribute": (lambda values: distribute(values, POINTS, 7), (3, 12)),
}


@pytest.mark.parametrize("name", OPERATIONS)
def test_each_gradient_equals_finite_differences(name):
    operation, shape = OPERATIONS[name]
    random = np.random.default_rng(1)
    point = random.uniform(0.4, 1, shape)
    weights = random.normal(size=operation(point).shape)

    def total(values):
        return (operation(values) * weights).sum()

    steps = 0.003 * np.eye(point.size).reshape(-1, *shape)
    differences = [(total(point + step) - total(point - step)) / 0.006 for step in steps]
    np.testing.assert_allclose(grad(total)(point).ravel(), differences, rtol=0.01, atol=0.003)


def test_a_mirrored_chromosome_has_the_same_features():
    design = Design(recipe="extrusion", reach=1_000_000, tracks=("H3K27ac", "RAD21"))
    tracks, features = random_tracks(), Extrusion().features(design)
    tracks = replace(tracks, marks={**tracks.marks, "RAD21": random_tracks(1).marks["H3K27ac"]})
    turned = tracks.moved(-1, tracks.length - 1)
    left, last = np.arange(0, 280, 7), tracks.length // BIN - 1
    forward = features.matrix(tracks, BIN, left, left + 25)
    backward = features.matrix(turned, BIN, last - left[::-1] - 25, last - left[::-1])
    np.testing.assert_allclose(backward[:, ::-1], forward, atol=0.01)


def test_descent_finds_out_which_sites_really_hold():
    """In the planted maps only the sites with a good motif make loops, whatever the height of their peak."""
    design = Design(recipe="extrusion", reach=1_000_000, orientation=True)
    features, curve = Extrusion().features(design), DistanceCurve(BIN, (1.0,), (1.0,))
    left, right = pairs_within(range(800), 800, 30)
    row = features.names.index("loop_short")

    def planted(tracks):
        motif = np.maximum(tracks.sites.forward_motif, tracks.sites.reverse_motif)
        truth = replace(tracks, sites=replace(tracks.sites, strength=np.where(motif > 0.5, 0.95, 0)))
        return features.matrix(truth, BIN, left, right)[row]

    taught, unseen = (random_tracks(seed, 20_000_000) for seed in (1, 2))
    inputs, ones = Inputs(design, {}, True, False, False, True, 1.0), np.ones(len(left))
    batch = PairBatch(taught, inputs, BIN, left, right, np.exp(planted(taught) / 2), ones, ones)
    weights = calibrate(design, Examples(features, [batch], curve, 10**9), Effort(steps=80)).weights
    fitted = replace(features, weights=weights)
    before, after = (
        np.corrcoef(one.matrix(unseen, BIN, left, right)[row], planted(unseen))[0, 1] for one in (features, fitted)
    )
    assert before < 0.8 < after


def test_the_optimiser_tells_nearly_equal_inputs_apart():
    """The target is their small difference, which plain Adam needs thousands of steps to find."""
    shared, own = np.random.default_rng(0).normal(size=(1, 500)), np.random.default_rng(1).normal(size=(4, 500))
    inputs, truth = shared + 0.03 * own, np.array([[1.0, -1, 0.5, -0.5]])
    optimiser = Optimiser({"slopes": 0 * truth}, Effort(steps=300, rate=0.03, decorrelated=True), {}, 0)
    for _ in range(300):
        optimiser.step((optimiser.values - truth) @ inputs @ inputs.T / 500)
    np.testing.assert_allclose(optimiser.average[:1], truth, atol=0.02)
