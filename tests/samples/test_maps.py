import cooler
import numpy as np
import pytest

from explorer.formats.map_writers import write_bands
from explorer.genome.region import Assembly, Region
from explorer.samples.remote import RemoteMap
from tests.helpers import band_of, random_square
from tests.servers import serving
from tests.toy_maps import BIAS, COUNTS, TOY, WHOLE, assert_proportional, make_cooler, opened


def test_raw_counts_are_balanced_as_cooler_does(tmp_path):
    path = make_cooler(tmp_path / "raw.cool")
    weights = cooler.balance_cooler(cooler.Cooler(str(path)), mad_max=0, tol=1e-10)[0][:120]
    assert "ICE" in opened(path).normalisation("chr1", None)
    assert_proportional(opened(path).band(WHOLE, None).dense(), COUNTS * np.outer(weights, weights), 0.01)


def test_sqrtvc_divides_by_the_root_of_coverage(tmp_path):
    coverage = (np.triu(COUNTS, 2) + np.tril(COUNTS, -2)).sum(axis=0)
    assert_proportional(
        opened(make_cooler(tmp_path / "raw.cool"), "sqrtvc").band(WHOLE, None).dense(),
        COUNTS / np.sqrt(np.outer(coverage, coverage)),
    )


@pytest.mark.parametrize(("name", "values"), [("weight", 1 / BIAS), ("KR", BIAS), ("VC_SQRT", BIAS)])
def test_stored_weights_are_applied_the_right_way_round(tmp_path, name, values):
    found = opened(make_cooler(tmp_path / "a.cool", **{name: values}))
    assert name in found.normalisation("chr1", None)
    assert_proportional(found.band(WHOLE, None).dense(), random_square(120) + 1)


def test_weights_missing_on_one_chromosome_give_way_to_the_next(tmp_path):
    assert "VC_SQRT" in opened(make_cooler(tmp_path / "a.cool", KR=BIAS * np.nan, VC_SQRT=BIAS)).normalisation(
        "chr1", None
    )


def test_an_mcools_resolution_is_chosen_or_asked_for(tmp_path):
    write_bands(tmp_path / "a.mcool", TOY, 10_000, [band_of(COUNTS + 0.5)], {})
    assert [opened(tmp_path / "a.mcool").band(WHOLE, size).bin_size for size in (None, 40_000, 30_000, 25_000)] == [
        10_000,
        40_000,
        30_000,
        10_000,
    ]


def test_bins_without_reads_are_masked_and_absent_pairs_are_zero(tmp_path):
    counts = COUNTS + 0.5
    counts[40:45] = counts[:, 40:45] = counts[3, 90] = 0
    dense = opened(make_cooler(tmp_path / "a.cool", counts)).band(WHOLE, None).dense()
    assert np.flatnonzero(np.isnan(dense).all(axis=0)).tolist() == [40, 41, 42, 43, 44]
    assert dense[3, 90] == 0


def test_a_remote_hic_is_read_by_range(tmp_path, monkeypatch):
    pytest.importorskip("hicstraw")
    import multiprocessing

    genome = Assembly("toy", {f"chr{number}": 8_000_000 for number in range(1, 9)})
    band = band_of(random_square(800) + 1, width=300)
    bands = [type(band)(chrom, 10_000, 0, band.values) for chrom in genome.lengths]
    write_bands(tmp_path / "a.hic", genome, 10_000, bands, {})
    content = (tmp_path / "a.hic").read_bytes()
    monkeypatch.delenv("CONTACT_EXPLORER_OFFLINE")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    # hic-straw holds the GIL while it waits, so the reader cannot share a process with the server.
    with serving({"a.hic": content}) as (address, sent), multiprocessing.get_context("spawn").Pool(1) as pool:
        remote = pool.apply(read_remotely, (f"{address}/a.hic", genome))
    assert sum(sent) < len(content) / 2
    local = band.window(range(300, 500))
    assert np.nanstd(np.log(remote.values[:, 2:] / local.values[:, 2:])) < 0.1


def read_remotely(address, genome):
    return RemoteMap(address, genome).band(Region("chr2", 3_000_000, 5_000_000), None)
