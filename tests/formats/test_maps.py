import json

import cooler
import hictkpy
import numpy as np
import pandas as pd
import pytest

from explorer.errors import InputError
from explorer.formats.map_readers import open_map
from explorer.formats.map_writers import write_bands
from explorer.genome.region import Assembly, Region
from explorer.samples.assemblies import load_assembly
from explorer.samples.maps import LocalMap
from explorer.samples.remote import RemoteMap
from tests.helpers import assert_same_map, band_of, random_square
from tests.servers import serving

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


@pytest.mark.parametrize("suffix", [".cool", ".mcool", ".hic"])
def test_float_counts_survive_writing_and_reading(tmp_path, suffix):
    band, path = band_of(COUNTS + 0.9), tmp_path / f"out{suffix}"
    write_bands(path, TOY, 10_000, [band], {"sample": "toy"})
    np.testing.assert_allclose(opened(path).band(WHOLE, None).values[:, 1:], band.values[:, 1:], rtol=1e-6)
    if suffix == ".hic":
        assert json.loads(path.with_suffix(".hic.json").read_text()) == {"sample": "toy"}
    else:
        assert cooler.Cooler(f"{path}{'::resolutions/20000' * (suffix == '.mcool')}").info["metadata"] == {
            "sample": "toy"
        }
    assert not list(tmp_path.glob(".*"))


def test_an_mcools_resolution_is_chosen_or_asked_for(tmp_path):
    write_bands(tmp_path / "a.mcool", TOY, 10_000, [band_of(COUNTS + 0.5)], {})
    assert [opened(tmp_path / "a.mcool").band(WHOLE, size).bin_size for size in (None, 40_000, 30_000, 25_000)] == [
        10_000,
        40_000,
        30_000,
        10_000,
    ]


def test_a_failed_write_keeps_the_old_file(tmp_path):
    def bands():
        yield band_of(COUNTS)
        raise InputError("stop")

    (tmp_path / "a.cool").write_text("old")
    with pytest.raises(InputError):
        write_bands(tmp_path / "a.cool", TOY, 10_000, bands(), {})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("form", ["shuffled", "flipped", "both triangles", "hic-reg"])
def test_text_contacts_in_any_order_equal_the_cooler(tmp_path, form):
    rows = pd.DataFrame({0: LEFT * 10_000, 1: RIGHT * 10_000, 2: COUNTS[LEFT, RIGHT]})
    flipped = rows.rename(columns={0: 1, 1: 0})[[0, 1, 2]]
    named = rows.apply(lambda column: column if column.name == 2 else column.map(lambda at: f"chr1_{at}_{at + 10_000}"))
    forms = {
        "shuffled": rows.sample(frac=1, random_state=0),
        "flipped": flipped,
        "both triangles": pd.concat([rows, flipped]),
        "hic-reg": named,
    }
    forms[form].to_csv(tmp_path / "chr1.txt", sep="\t", header=False, index=False)
    assert_same_map(
        opened(tmp_path / "chr1.txt").band(WHOLE, None), opened(make_cooler(tmp_path / "a.cool")).band(WHOLE, None)
    )


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "0\t10000\t5\n", "which chromosome"),
        ("chr1.txt", "0\t10000\t5\n10000\t0\t6\n", "twice, with different counts"),
        ("chr1.txt", "0\t90000000\t5\n0\t10000\t5\n", "is not on toy"),
        ("a.cool", "text", "as a cooler"),
        ("a.hic", "text", r"as a \.hic"),
    ],
)
def test_a_bad_map_names_its_cause(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=cause):
        opened(tmp_path / name)


def test_a_map_of_another_assembly_names_both_lengths(tmp_path):
    with pytest.raises(InputError, match="1,195,000 bp long, and hg19's is 249,250,621"):
        opened(make_cooler(tmp_path / "a.cool"), assembly=load_assembly("hg19"))


def test_bins_without_reads_are_masked_and_absent_pairs_are_zero(tmp_path):
    counts = COUNTS + 0.5
    counts[40:45] = counts[:, 40:45] = counts[3, 90] = 0
    dense = opened(make_cooler(tmp_path / "a.cool", counts)).band(WHOLE, None).dense()
    assert np.flatnonzero(np.isnan(dense).all(axis=0)).tolist() == [40, 41, 42, 43, 44]
    assert dense[3, 90] == 0


def test_random_queries_agree_with_cooler(mirrored):
    path = mirrored("cooler_test_file.mcool")
    reference = cooler.Cooler(f"{path}::resolutions/100000")
    ours = opened(path, assembly=Assembly("dm6", reference.chromsizes.to_dict()))
    random = np.random.default_rng(0)
    for chrom in random.choice(["chr2L", "chr3R", "chrX"], 15):
        start = int(random.integers(170)) * 100_000
        dense = ours.band(Region(chrom, start, start + 4_000_000), None).dense()
        expected = reference.matrix().fetch((chrom, start, start + 4_000_000))
        assert np.isfinite(dense).sum() > 0.8 * np.isfinite(expected).sum()
        assert_proportional(dense, np.where(np.isnan(dense), np.nan, expected))


def test_hic_pixels_and_weights_agree_with_hictkpy(mirrored):
    path = mirrored("test.hic")
    file, reference = open_map(path, load_assembly("hg19")), hictkpy.File(path, 2_500_000)
    for number in np.random.default_rng(0).integers(1, 23, 6):
        pixels, weights = (file.pixels(f"chr{number}", 2_500_000), file.weights(f"chr{number}", 2_500_000)["KR"])
        expected = reference.fetch(str(number), normalization="KR").to_numpy()[pixels.left, pixels.right]
        np.testing.assert_allclose(pixels.count * weights[pixels.left] * weights[pixels.right], expected, rtol=1e-5)


@pytest.mark.parametrize(
    ("name", "assembly", "cause"),
    [
        ("cooler_variable_bins_test_file.cool", "hg19", "variable size"),
        ("test.hic", "hg19", "too coarse"),
        ("test_hic_no_norms.hic", "hg38", "too coarse"),
        ("hic2cool_0.7.0_multi_res.mcool", "hg19", "too coarse|is not on hg19"),
        ("hg19.GM12878-MboI.matrix.2000kb.cool", "hg19", "too coarse"),
    ],
)
def test_the_mirrors_unusable_maps_say_why(mirrored, name, assembly, cause):
    with pytest.raises(InputError, match=cause):
        opened(mirrored(name), assembly=load_assembly(assembly))


def test_a_hic_reg_contact_list_opens(mirrored):
    found = opened(mirrored("Gm12878_chr17_5kb_SQRTVC_counts_pairs_100.tab"), assembly=load_assembly("hg19"))
    assert found.band(Region("chr17", 0, 100_000), None).at(0, 1) == pytest.approx(485.3207854)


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
