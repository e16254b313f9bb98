import json
import subprocess
import sys

import cooler
import numpy as np
import pandas as pd
import pytest

from explorer.errors import InputError
from explorer.formats.hictk import hictkpy
from explorer.formats.map_readers import open_map
from explorer.formats.map_writers import write_bands
from explorer.genome.region import Assembly, Region
from explorer.samples.assemblies import load_assembly
from tests.helpers import assert_same_map, band_of
from tests.toy_maps import COUNTS, LEFT, RIGHT, TOY, WHOLE, assert_proportional, make_cooler, opened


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


def test_no_core_is_kept_busy_once_hictkpy_is_loaded():
    program = "import time, explorer.formats.hictk; at = time.process_time(); time.sleep(0.5)\n"
    program += "print(time.process_time() - at)"
    assert float(subprocess.check_output([sys.executable, "-c", program])) < 0.05
