from collections import Counter
from itertools import combinations

import lightgbm
import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestRegressor

from explorer.models.linear import Linear
from explorer.models.trees import kernels, learners
from explorer.models.trees.trees import Trees

RANDOM = np.random.default_rng(0)
MATRIX = RANDOM.normal(size=(6, 5000)).astype(np.float32)
TARGET = MATRIX[0] * MATRIX[1] + np.sin(MATRIX[2]) + RANDOM.normal(size=5000) / 10


@pytest.fixture(scope="module")
def forest():
    fitted = RandomForestRegressor(5, min_samples_split=11, random_state=0).fit(MATRIX.T, TARGET)
    return fitted, Trees.mean([learners.from_scikit_learn(tree) for tree in fitted.estimators_])


def chain(columns):
    """A tree whose only reachable path tests these features in turn."""
    steps = len(columns)
    children = [(step + 1, steps + 1 + step) for step in range(steps)] + [(0, 0)] * (steps + 1)
    return Trees.single([*columns, *[-1] * (steps + 1)], np.ones(2 * steps + 1), children, np.zeros(2 * steps + 1))


def test_a_flat_forest_predicts_as_scikit_learn_does(forest):
    np.testing.assert_allclose(forest[1].predict(MATRIX), forest[0].predict(MATRIX.T), atol=1e-5)


@pytest.mark.parametrize("depth", [2, 6, 9])
def test_flat_boosted_trees_predict_as_lightgbm_does(depth):
    settings = {
        "max_depth": depth,
        "num_leaves": 2**depth,
        "max_bin": 48,
        "verbose": -1,
        "use_missing": False,
        "num_threads": 1,
    }
    booster = lightgbm.train(settings, lightgbm.Dataset(MATRIX.T, TARGET), 30)
    trees = learners.from_lightgbm(booster)
    np.testing.assert_allclose(trees.predict(MATRIX), booster.predict(MATRIX.T), atol=1e-5)
    assert trees.baseline == pytest.approx(TARGET.mean(), abs=1e-3)


def test_the_sweep_equals_walking_each_tree(simulated):
    trees, (stretch, left, right, _) = simulated.model.regressor, next(simulated.contacts.batches())
    matrix = simulated.predictor.features(stretch, left[::7], right[::7])
    matrix[trees.feature[trees.roots[0]], ::3] = trees.threshold[trees.roots[0]]
    walked = kernels.walk(matrix, trees.roots, trees.feature, trees.threshold, trees.children, trees.value)
    np.testing.assert_array_equal(trees.predict(matrix), walked)


@pytest.mark.parametrize("pairs", [12, 512, 1100])
def test_the_sweep_takes_uneven_trees_any_number_of_pairs_and_values_that_are_not_finite(pairs):
    fitted = RandomForestRegressor(11, max_depth=6, min_samples_leaf=40, random_state=0).fit(
        MATRIX.T[:900], TARGET[:900]
    )
    trees = Trees.mean([chain([]), *map(learners.from_scikit_learn, fitted.estimators_)])
    matrix = MATRIX[:, :pairs].copy()
    matrix[:3, :3] = np.nan, np.inf, -np.inf
    walked = kernels.walk(matrix, trees.roots, trees.feature, trees.threshold, trees.children, trees.value)
    np.testing.assert_array_equal(trees.predict(matrix), walked)


def test_usage_counts_the_steps_of_scikit_learns_paths(forest):
    fitted, trees = forest
    pair_usage, usage = trees.pair_usage(MATRIX[:, :20]).toarray(), trees.usage(MATRIX[:, :20])
    for row in range(20):
        paths = [tree.tree_.feature[tree.decision_path(MATRIX.T[[row]]).indices[:-1]] for tree in fitted.estimators_]
        pairs = Counter(tuple(sorted(two)) for path in paths for two in combinations(path, 2))
        assert usage[row].tolist() == np.bincount(np.concatenate(paths), minlength=6).tolist()
        assert pair_usage[row].tolist() == [pairs[two] for two in zip(*np.triu_indices(6), strict=True)]


def test_a_painted_feature_equals_its_column(forest):
    trees = forest[1]
    np.testing.assert_allclose(trees.crediting(1, False).predict(MATRIX), trees.contributions(MATRIX)[:, 1], atol=1e-5)
    np.testing.assert_array_equal(trees.crediting(1, True).predict(MATRIX), trees.usage(MATRIX)[:, 1])


def test_usage_reproduces_the_authors_counts(mirrored):
    singles = pd.read_csv(mirrored("testset_featureanalysis_f1.txt"), sep="\t", index_col=0)
    doubles = pd.read_csv(mirrored("testset_featureanalysis_f2.txt"), sep="\t", index_col=0)
    names = [name.removesuffix("-") for name in singles.columns]
    lines = [line.split() for line in mirrored("testset_featureanalysis.txt").read_text().splitlines()]
    cells = {
        frozenset((names[one], names[other])): cell
        for cell, (one, other) in enumerate(zip(*np.triu_indices(len(names)), strict=True))
    }
    anywhere = np.zeros((len(names), 1))
    assert len(singles) == 100
    for pair in singles.index:
        trees = Trees.join(
            [chain([names.index(word) for word in line if word in names]) for line in lines if line[0] == pair]
        )
        assert trees.usage(anywhere)[0].tolist() == singles.loc[pair].tolist()
        counted = trees.pair_usage(anywhere).toarray()[0]
        assert [counted[cells[frozenset(column.split("-"))]] for column in doubles] == doubles.loc[pair].tolist()


def test_the_forest_is_as_accurate_as_the_authors_program(mirrored):
    train, test = (
        pd.read_csv(mirrored(name), sep="\t", index_col=0).to_numpy(np.float32).T
        for name in ("train0.txt", "test0.txt")
    )
    predictions = [learners.fit_forest(train[:-1], train[-1], seed=seed)[0].predict(test[:-1]) for seed in range(3)]
    assert np.mean([np.corrcoef(one, test[-1])[0, 1] for one in predictions]) == pytest.approx(0.917, abs=0.015)
    assert np.mean([(one - test[-1]) ** 2 for one in predictions]) == pytest.approx(0.121, abs=0.025)


def test_out_of_bag_importance_finds_the_features_that_matter():
    assert set(np.argsort(learners.fit_forest(MATRIX, TARGET)[1])[-3:]) == {0, 1, 2}


def test_the_linear_baseline_follows_least_squares():
    matrix = np.vstack([np.exp(MATRIX[0] / 2), MATRIX[1:3]])
    target = 3 - 2 * np.log(matrix[0]) + matrix[1] / 2
    np.testing.assert_allclose(Linear.fit(matrix, target).predict(matrix), target, atol=1e-5)
    two = [Linear.fit(matrix, target), Linear.fit(matrix[:, ::-1], target)]
    np.testing.assert_allclose(
        Linear.mean(two).predict(matrix), np.mean([one.predict(matrix) for one in two], 0), atol=1e-5
    )
