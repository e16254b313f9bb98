import numpy as np
import pandas as pd
import pytest

from explorer.samples.ctcf import oriented_sites

MOTIFS = pd.DataFrame(
    [("chr1", 10_020, 10_039, 1, 9.0), ("chr1", 10_700, 10_719, -1, 20.0), ("chr1", 30_400, 30_419, -1, 12.0)],
    columns=["chrom", "start", "end", "strand", "score"],
)


def peaks(*rows, radius=0):
    middle, value = np.array(rows).T
    return pd.DataFrame(
        {"chrom": "chr1", "start": middle - radius, "end": middle + radius + 1, "value": value, "strand": 0}
    )


def described(sites):
    return sites[["position", "width", "strand"]].to_numpy().tolist()


@pytest.mark.parametrize("radius", [0, 150, 1000])
def test_a_site_is_the_motif_near_the_summit_whatever_the_width(radius):
    sites = oriented_sites([peaks((10_000, 5), (20_000, 9), radius=radius)], MOTIFS)
    assert described(sites) == [[10_029, 19, 1], [20_000, 100, 0]]


def test_a_peak_without_a_summit_may_have_its_motif_anywhere():
    assert described(oriented_sites([peaks((30_000, 5), radius=500)], MOTIFS)) == [[30_409, 19, -1]]
    assert described(oriented_sites([peaks((30_000, 5))], MOTIFS)) == [[30_000, 100, 0]]


def test_peaks_on_one_site_are_one_site():
    once = [(10_000, 5), (20_000, 9), (40_000, 7)]
    again = [(9_950, 4), (10_110, 2), (20_060, 8)]
    pd.testing.assert_frame_equal(
        oriented_sites([peaks(*once, *again)], MOTIFS), oriented_sites([peaks(*once)], MOTIFS)
    )


def test_a_consensus_keeps_the_sites_that_a_third_of_the_sets_have():
    shared, rare = (10_000, 1), (50_000, 1)
    sets = [peaks(shared, rare), peaks(shared, (20_000, 1)), peaks((10_030, 900), (20_020, 900)), peaks(shared)]
    sites = oriented_sites(sets, MOTIFS)
    assert sites.position.tolist() == [10_029, 20_000]
    assert sites.signal[0] == pytest.approx(2 * sites.signal[1])
