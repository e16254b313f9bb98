import numpy as np
import pytest

from explorer.genome.band import pairs_within
from explorer.genome.curve import DistanceCurve
from explorer.genome.tracks import Signal
from explorer.plots import raster
from tests.helpers import band_of, random_square


def test_a_band_gives_back_its_square():
    square = random_square(30)
    np.testing.assert_array_equal(band_of(square).dense(), square)
    np.testing.assert_array_equal(band_of(square, first=7).window(range(12, 27)).dense(), square[5:20, 5:20])


def test_pairs_beyond_the_band_are_unknown_not_zero():
    dense = band_of(random_square(30), width=5).dense()
    assert np.array_equal(np.isnan(dense), abs(np.subtract.outer(range(30), range(30))) >= 5)


@pytest.mark.parametrize("factor", [2, 5])
def test_coarsening_sums_blocks(factor):
    square = random_square(40)
    sums = np.triu(square).reshape(40 // factor, factor, -1, factor).sum(axis=(1, 3))
    np.testing.assert_allclose(np.triu(band_of(square).coarsened(10_000 * factor).dense()), sums, rtol=1e-6)


def test_pairs_within_lists_each_pair_once():
    expected = [(left, right) for left in range(3, 8) for right in range(left + 1, min(left + 4, 9))]
    assert list(zip(*pairs_within(range(3, 8), 9, 3), strict=True)) == expected


def test_the_distance_curve_scales_with_bin_area():
    left, right = np.indices((200, 200))
    curve = DistanceCurve.of(band_of(1000 / np.maximum(abs(left - right), 1)))
    np.testing.assert_allclose(curve.at(np.array([5000, 500_000]), 5000), [500, 5], rtol=0.01)


def test_binning_a_track_equals_averaging_its_bases():
    signal = Signal(np.array([3, 18, 20]), np.array([12, 47, 25]), np.array([1.0, 2.0, 4.0]))
    bases = np.zeros(50)
    for start, end, value in zip(signal.start, signal.end, signal.value, strict=True):
        bases[start:end] += value
    np.testing.assert_allclose(signal.binned(range(1, 5), 10), bases.reshape(5, 10).mean(axis=1)[1:])


def test_a_long_band_is_rasterised_to_block_means_with_gaps_kept():
    square = np.full((1500, 1500), 2.0)
    square[600:], square[:, 600:] = 6, 6
    square[900:960], square[:, 900:960] = np.nan, np.nan
    image = raster.square(band_of(square, width=90))
    assert image.values.shape == (500, 500)
    assert (image.values[50, 60], image.values[400, 410]) == (2, 6)
    assert np.isnan(image.values[310]).all()
    assert np.isnan(image.values[50, 200])


def test_a_triangle_puts_a_pair_above_its_midpoint():
    square = np.zeros((20, 20))
    square[4, 10] = 1
    image = raster.triangle(band_of(square), 100_000)
    assert np.argwhere(image.values == 1).tolist() == [[6, 14], [6, 15]]


def test_far_pairs_act_as_part_of_a_band_that_is_too_narrow_for_them():
    wide = band_of(random_square(40), first=10)
    narrow = type(wide).summed("chr1", wide.bin_size, wide.bins, 10, [wide.pairs()])
    assert narrow.values.shape == (40, 10)
    np.testing.assert_array_equal(narrow.pairs(), wide.pairs())
    np.testing.assert_array_equal(narrow.at(*np.indices((60, 60))), wide.at(*np.indices((60, 60))))
    np.testing.assert_array_equal(narrow.window(range(15, 45)).dense(), wide.window(range(15, 45)).dense())
    np.testing.assert_allclose(narrow.coarsened(50_000).at(2, 9), wide.coarsened(50_000).at(2, 9))
