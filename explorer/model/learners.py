"""Fit each recipe's trees with its library, and flatten them."""

import os
from typing import Any

import numpy as np

from explorer.model.stand_in import usual_spread
from explorer.model.threads import CORES
from explorer.model.trees import Trees
from explorer.progress import report, tracked


def fit_shallow(matrix: np.ndarray, target: np.ndarray, count: int) -> Trees:
    """The default recipe's trees. Their depth and their few thresholds suit the fast kernel."""
    settings = {"learning_rate": 0.16, "max_depth": 6, "num_leaves": 64, "min_data_in_leaf": 100, "lambda_l2": 50}
    settings |= {"max_bin": 64, "bagging_fraction": 0.3, "bagging_freq": 1}
    return _boost(matrix, target, count, settings, (0.6 / usual_spread(matrix[0])) ** 2)


def fit_three_d_predictor(matrix: np.ndarray, target: np.ndarray) -> Trees:
    settings = {"learning_rate": 0.1, "max_depth": 9, "num_leaves": 512, "bagging_fraction": 0.7, "bagging_freq": 1}
    return _boost(matrix, target, 100, settings | {"min_data_in_leaf": 1, "lambda_l2": 1, "max_bin": 63})


def _boost(
    matrix: np.ndarray, target: np.ndarray, rounds: int, settings: dict[str, Any], weight: np.ndarray | None = None
) -> Trees:
    # OpenMP's idle threads spin by default, which makes training tens of times slower on a busy machine.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    import lightgbm

    fixed = {
        "verbose": -1,
        "seed": 0,
        "deterministic": True,
        "force_row_wise": True,
        "num_threads": CORES,
        "use_missing": False,
    }
    booster = lightgbm.train(
        settings | fixed,
        lightgbm.Dataset(matrix.T, target, weight=weight),
        rounds,
        callbacks=[lambda state: report("Growing trees", (state.iteration + 1) / rounds)],
    )
    return from_lightgbm(booster)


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


def fit_forest(matrix: np.ndarray, target: np.ndarray, count: int = 20, seed: int = 0) -> tuple[Trees, np.ndarray]:
    """HiC-Reg's forest, and each feature's out-of-bag importance: the rise in squared error when it is shuffled."""
    from sklearn.ensemble import RandomForestRegressor

    forest = RandomForestRegressor(
        max_features=1 / 3, min_samples_split=11, warm_start=True, n_jobs=CORES, random_state=seed
    )
    rows = np.ascontiguousarray(matrix.T)
    for grown in tracked("Growing trees", range(0, count, CORES)):
        forest.set_params(n_estimators=min(grown + CORES, count)).fit(rows, target)
    trees = [from_scikit_learn(tree) for tree in forest.estimators_]
    random, rises = np.random.default_rng(seed), []
    for tree, drawn in zip(trees, forest.estimators_samples_, strict=True):
        left_out = random.permutation(np.flatnonzero(np.bincount(drawn, minlength=len(target)) == 0))[:2000]
        rises.append(permutation_importance(tree, matrix[:, left_out], target[left_out], random))
    return Trees.join(trees).scaled(1 / count), np.mean(rises, axis=0)


def from_scikit_learn(estimator: Any) -> Trees:
    tree = estimator.tree_
    return Trees.single(
        tree.feature, tree.threshold, np.column_stack([tree.children_left, tree.children_right]), tree.value.ravel()
    )


def permutation_importance(
    trees: Trees, matrix: np.ndarray, target: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    def error(features: np.ndarray) -> float:
        return float(np.mean((trees.predict(features) - target) ** 2))

    shuffled, errors = np.array(matrix, order="C"), []
    for row, values in zip(shuffled, matrix, strict=True):
        row[:] = random.permutation(values)
        errors.append(error(shuffled))
        row[:] = values
    return np.array(errors) - error(matrix)


def fit_linear(matrix: np.ndarray, target: np.ndarray) -> Trees:
    """Least squares, with distance as its logarithm. Each term becomes a staircase of 256 steps in one tree."""
    terms = np.vstack([np.log(matrix[0]), matrix[1:]]).astype(float)
    terms -= terms.mean(axis=1, keepdims=True)
    slopes = np.linalg.lstsq(terms.T, target - target.mean(), rcond=None)[0]
    stairs = [_staircase(column, matrix[column], slope * terms[column]) for column, slope in enumerate(slopes)]
    return Trees.join([constant(float(target.mean())), *stairs])


def constant(value: float) -> Trees:
    return Trees.single([-1], [0], [(0, 0)], [value])


def identity(column: int, low: float, high: float) -> Trees:
    """One tree that returns a feature's own value, to the nearest of its steps."""
    values = np.linspace(low, high, 2**14, dtype=np.float32)
    return _staircase(column, values, values, levels=12)


def _staircase(column: int, values: np.ndarray, term: np.ndarray, levels: int = 8) -> Trees:
    order = np.argsort(values)
    values, term = values[order], term[order]
    spans, feature, threshold, children = [(0, len(values), 0)], [], [], []
    for start, stop, depth in spans:
        splits = depth < levels and values[start] < values[stop - 1]
        # Halving the range rather than the count follows the long tail of a signal.
        middle = min((values[start] + values[stop - 1]) / 2, np.nextafter(values[stop - 1], np.float32(-np.inf)))
        feature.append(column if splits else -1)
        threshold.append(middle)
        children.append((len(spans), len(spans) + 1))
        if splits:
            cut = int(np.searchsorted(values, middle, "right"))
            spans += [(start, cut, depth + 1), (cut, stop, depth + 1)]
    return Trees.single(feature, threshold, children, [term[start:stop].mean() for start, stop, _ in spans])
