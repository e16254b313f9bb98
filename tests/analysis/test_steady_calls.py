import numpy as np
import pandas as pd
import pytest

from explorer import InputError, call
from explorer.analysis.biclusters import _occupied
from explorer.analysis.calls import call_summary
from explorer.analysis.metrics import correlation, score
from tests.helpers import band_of


def test_measured_calls_do_not_depend_on_the_model(workspace):
    far, near = (call(workspace.study("epha4-simulated", "chr1:76-78Mb", reach=reach)) for reach in (None, "500kb"))
    pd.testing.assert_frame_equal(far["measured"].pairs, near["measured"].pairs)
    np.testing.assert_array_equal(far["measured"].domains, near["measured"].domains)


def test_counts_without_a_real_depth_are_not_tested(workspace):
    fine, coarse = (call(workspace.study("pappa-simulated-b", "PAPPA", resolution=size)) for size in ("5kb", "25kb"))
    assert fine["predicted"].pairs.p.isna().all()
    counts = [call_summary(calls)["predicted interactions"] for calls in (fine, coarse)]
    assert 0 < max(counts) < 3 * min(counts)


def test_a_handful_of_pairs_has_no_correlation():
    assert np.isnan(correlation(np.arange(4.0), np.arange(4.0)))
    with pytest.raises(InputError, match="at least 10"):
        score(*[band_of(np.ones((5, 5)))] * 2)


def test_a_factor_without_pairs_is_no_cluster():
    u, v = _occupied(np.array([[0.1, 0.6, 0.3], [0.2, 0.1, 0.7], [0.3, 0.2, 0.5]]), np.full((3, 4), 1 / 3))
    assert (u.argmax(axis=1).tolist(), v.shape) == ([1, 0, 0], (2, 4))


def test_no_two_clusters_share_a_name(workspace):
    found = workspace.study("epha4-simulated", "chr1:75-79Mb", resolution="50kb").biclusters(10, feature_pairs=False)
    assert len({frozenset(name.split(" + ")) for name in found.names}) == len(set(found.pair_cluster)) == len(found.v)
