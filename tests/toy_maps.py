"""A small map with known biases, for the tests of reading and of balancing."""

import cooler
import numpy as np
import pandas as pd

from explorer.formats.map_readers import open_map
from explorer.genome.region import Assembly
from explorer.samples.maps import LocalMap
from tests.helpers import random_square

TOY = Assembly("toy", {"chr1": 1_195_000, "chr2": 500_000})
WHOLE = TOY.whole("chr1")
BIAS = np.random.default_rng(0).integers(1, 4, 120)
COUNTS = (random_square(120) + 1) * np.outer(BIAS, BIAS)
LEFT, RIGHT = np.triu_indices(120)


def opened(path, balance="auto", assembly=TOY, chrom=None):
    return LocalMap(open_map(path, assembly, chrom), path.name, assembly, balance)


def make_cooler(path, counts=COUNTS, **weights):
    bins = cooler.binnify(pd.Series({"1": 1_195_000, "2": 500_000}), 10_000).assign(
        **{name: np.r_[values, np.ones(50)] for name, values in weights.items()}
    )
    cooler.create_cooler(
        str(path),
        bins,
        pd.DataFrame({"bin1_id": LEFT, "bin2_id": RIGHT, "count": counts[LEFT, RIGHT]}),
        dtypes={"count": float},
    )
    return path


def assert_proportional(one, other, rtol=1e-4):
    assert np.array_equal(np.isnan(one), np.isnan(other))
    np.testing.assert_allclose(one / np.nansum(one), other / np.nansum(other), rtol=rtol)
