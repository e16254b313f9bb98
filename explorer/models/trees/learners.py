"""Grow trees with LightGBM or scikit-learn, and flatten them."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.errors import InputError
from explorer.models.trees.trees import Trees
from explorer.progress import report, tracked
from explorer.threads import CORES, in_parallel

FOREST_TREES = 20


def boost(
    matrix: np.ndarray, target: np.ndarray, rounds: int, settings: dict[str, Any], weight: np.ndarray | None = None
) -> Trees:
    # OpenMP's idle threads spin by default, which makes training tens of times slower on a busy machine.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    try:
        import lightgbm
    except OSError as error:
        raise InputError(
            "Training needs LightGBM, which cannot load its OpenMP library. Install that with 'brew install libomp' "
            "on macOS or 'apt install libgomp1' on Debian and Ubuntu. The default model works without it."
        ) from error

    fixed = {"verbose": -1, "seed": 0, "deterministic": True, "force_row_wise": True, "use_missing": False}
    booster = lightgbm.train(
        settings | fixed | {"num_threads": CORES},
        lightgbm.Dataset(matrix.T, target, weight=weight),
        rounds,
        callbacks=[lambda state: report("Growing trees", (state.iteration + 1) / rounds)],
    )
    return from_lightgbm(booster)


def boost_on_ranges(
    matrix: np.ndarray, target: np.ndarray, rounds: int, settings: dict[str, Any], weight: np.ndarray
) -> Trees:
    """Half of the thresholds are spread evenly over each feature's range, and half over its quantiles.

    LightGBM takes only quantiles, which lump together the rare high values that make a dot.
    """
    half, sample = settings["max_bin"] // 2 - 1, matrix[:, :: max(matrix.shape[1] // 200_000, 1)]
    quantiles = np.quantile(sample, np.r_[0.0002, np.arange(1, half + 1) / (half + 1), 0.9998], axis=1).T
    edges = np.sort(np.hstack([quantiles[:, 1:-1], np.linspace(quantiles[:, 0], quantiles[:, -1], half, axis=1)]))
    # A hair above, so that rounding never decides the side of a value that many pairs share.
    edges = (edges + 1e-4 * np.ptp(edges, axis=1, keepdims=True) + 1e-6).astype(np.float32)
    codes = np.array(
        in_parallel(lambda row: np.searchsorted(edges[row], matrix[row]).astype(np.float32), range(len(matrix)))
    )
    trees = boost(codes, target, rounds, settings, weight)
    return replace(trees, threshold=edges[trees.feature, trees.threshold.astype(int)] * (trees.feature >= 0))


def from_lightgbm(booster: Any) -> Trees:
    return Trees.join([_flatten(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]])


def _flatten(root: dict[str, Any]) -> Trees:
    nodes, children = [root], []
    for node in nodes:  # grows as it is read, so the order is breadth first
        children.append((len(nodes), len(nodes) + 1))
        if "split_feature" in node:
            nodes += [node["left_child"], node["right_child"]]
    value = [node["internal_value" if "split_feature" in node else "leaf_value"] for node in nodes]
    return Trees.single(
        [node.get("split_feature", -1) for node in nodes], [node.get("threshold", 0) for node in nodes], children, value
    )


def new_forest(trees: int = FOREST_TREES, jobs: int = CORES, seed: int = 0) -> Any:
    """With HiC-Reg's settings."""
    from sklearn.ensemble import RandomForestRegressor

    return RandomForestRegressor(trees, max_features=1 / 3, min_samples_split=11, n_jobs=jobs, random_state=seed)


def fit_forest(
    matrix: np.ndarray, target: np.ndarray, count: int = FOREST_TREES, seed: int = 0
) -> tuple[Trees, np.ndarray]:
    """HiC-Reg's forest, and each feature's out-of-bag importance: the rise in squared error when it is shuffled."""
    forest = new_forest(seed=seed).set_params(warm_start=True)
    rows = np.ascontiguousarray(matrix.T)
    for grown in tracked("Growing trees", range(0, count, CORES)):
        forest.set_params(n_estimators=min(grown + CORES, count)).fit(rows, target)
    trees = [from_scikit_learn(tree) for tree in forest.estimators_]
    random, rises = np.random.default_rng(seed), []
    for tree, drawn in zip(trees, forest.estimators_samples_, strict=True):
        left_out = random.permutation(np.flatnonzero(np.bincount(drawn, minlength=len(target)) == 0))[:2000]
        rises.append(permutation_importance(tree.predict, matrix[:, left_out], target[left_out], random))
    return Trees.mean(trees), np.mean(rises, axis=0)


def from_scikit_learn(estimator: Any) -> Trees:
    tree = estimator.tree_
    return Trees.single(
        tree.feature, tree.threshold, np.column_stack([tree.children_left, tree.children_right]), tree.value.ravel()
    )


def permutation_importance(
    predict: Callable[[np.ndarray], np.ndarray], matrix: np.ndarray, target: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    def error(features: np.ndarray) -> float:
        return float(np.mean((predict(features) - target) ** 2))

    shuffled, errors = np.array(matrix, order="C"), []
    for row, values in zip(shuffled, matrix, strict=True):
        row[:] = random.permutation(values)
        errors.append(error(shuffled))
        row[:] = values
    return np.array(errors) - error(matrix)
