import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_rand_score

from explorer import Workspace
from explorer.analysis.assays import group_lasso
from explorer.analysis.biclusters import factorise
from explorer.analysis.pair_table import PairTable
from explorer.errors import InputError


def test_planted_biclusters_are_recovered():
    random = np.random.default_rng(0)
    rows, columns = random.integers(5, size=400), random.integers(5, size=120)
    u, v = factorise(csr_array(random.poisson(0.2 + 4 * (rows[:, None] == columns)).astype(np.float32)), 5, seed=0)
    assert adjusted_rand_score(rows, u.argmax(axis=1)) == adjusted_rand_score(columns, v.argmax(axis=0)) == 1
    np.testing.assert_allclose([*u.sum(axis=1), *v.sum(axis=0)], 1, rtol=1e-5)


def test_biclusters_are_seeded_and_take_the_best_predicted_pairs():
    study, twin = (Workspace().study("epha4-simulated", "chr1:76.5-78.5Mb") for _ in range(2))
    found, again = study.biclusters(), twin.biclusters()
    assert found.u is not again.u
    np.testing.assert_array_equal(found.u, again.u)
    assert not np.array_equal(found.u, study.biclusters(seed=1).u)
    error = study.predicted.with_values(
        abs(np.log1p(study.predicted.values) - np.log1p(study.measured.like(study.predicted).values))
    )
    assert error.at(found.pairs.left, found.pairs.right).max() <= np.nanquantile(error.values, 0.06)
    assert 0 <= found.follows_distance <= 1
    assert len(set(found.names)) > 1


def test_of_many_pairs_only_a_random_sample_is_predicted(simulated):
    whole, some = (PairTable.of(simulated, most, np.random.default_rng(0)) for most in (np.inf, 2000))
    assert (whole.is_sampled, some.is_sampled) == (False, True)
    assert len(some.low) == pytest.approx(2000, rel=0.1)
    assert np.median(some.high - some.low) == pytest.approx(np.median(whole.high - whole.low), rel=0.1)
    np.testing.assert_allclose(some.predicted, simulated.predicted.at(some.low, some.high), rtol=1e-4)


def test_without_a_map_the_strongest_pairs_are_taken_and_that_is_said(workspace):
    found = workspace.study("pappa-simulated-b", "chr9:117-120Mb").biclusters(3, feature_pairs=False)
    assert "no measured map" in found.chosen
    assert found.v.shape[0] == 3


def test_too_few_pairs_are_refused(workspace):
    with pytest.raises(InputError, match="too few"):
        workspace.study("epha4-simulated", "chr1:75-75.1Mb").biclusters()


def test_importance_is_given_by_shuffling_and_by_usage(simulated):
    table = simulated.importance()
    assert table.held_out.iloc[0] > 0.001
    assert table.usage.sum() == pytest.approx(6 * len(simulated.model.regressor), rel=0.1)


def test_the_group_lasso_keeps_what_all_tasks_need():
    random = np.random.default_rng(0)
    matrices = random.normal(size=(3, 7, 2000))
    tasks = [
        (matrix, matrix[0] + sign * matrix[3] + random.normal(size=2000) / 2)
        for matrix, sign in zip(matrices, (1, -1, 1), strict=True)
    ]
    assert (group_lasso(tasks, np.array([-1, 0, 0, 1, 1, 2, 2]), 0.1) > 0).tolist() == [False, True, False]
