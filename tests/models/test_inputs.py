"""The shipped model reads whichever tracks a sample has, whatever their depth, caller or name."""

import numpy as np
import pandas as pd
import pytest

from explorer.analysis.metrics import score
from explorer.errors import InputError
from explorer.genome.assays import assay_named
from tests.helpers import assert_same_map

REGION = "chr20:44-50Mb"


@pytest.fixture(scope="module")
def k562(workspace, mirror):
    """Finds its files by their names in the registry."""
    return lambda name: workspace.sample("k562").files.path(f"k562-{name}")


def predicted(workspace, **files):
    return workspace.study(workspace.sample(assembly="hg19", **files), REGION, resolution="25kb").predicted


def gap(one, other):
    return np.sqrt(np.nanmean(np.log(one.values / other.values) ** 2))


def written(rows, path):
    rows.to_csv(path, sep="\t", header=False, index=False)
    return path


@pytest.mark.parametrize(
    ("name", "assay"),
    [
        ("ATAC-seq", "accessibility"),
        ("DNaseSeq", "accessibility"),
        ("limb_h3k27ac", "H3K27ac"),
        ("SMC3", "cohesin"),
        ("H3K4me1", "H3K4me1"),
        ("GATA1", None),
        ("H3K27ac@nhek", None),
    ],
)
def test_a_track_is_known_by_its_assay(name, assay):
    assert assay_named(name) == assay


def test_each_kind_of_input_improves_the_map_and_accessibility_is_enough(workspace, k562):
    full = workspace.study("k562", REGION)
    alone = workspace.study(workspace.sample(assembly="hg19", accessibility=k562("dnase")), REGION, resolution="25kb")
    maps = predicted(workspace, ctcf=k562("ctcf")), alone.predicted, full.predicted
    ctcf, accessibility, everything = (score(full.measured, band).auc for band in maps)
    assert 0.5 < min(ctcf, accessibility) < max(ctcf, accessibility) + 0.03 < everything
    assert any("stand in for its sites" in note for note in alone.notes())
    assert (alone.predictor.tracks.sites.strand != 0).mean() > 0.98


def test_accessibility_without_motifs_is_refused(workspace, file):
    sample = workspace.sample(assembly=file("chrA\t900000\n", "a.sizes"), accessibility=file("chrA\t100\t300\n"))
    with pytest.raises(InputError, match="No CTCF motif"):
        _ = workspace.study(sample, "chrA").predicted


@pytest.mark.parametrize(("role", "name"), [("ctcf", "ctcf"), ("accessibility", "dnase")])
def test_peaks_of_another_assembly_are_refused(workspace, k562, tmp_path, role, name):
    peaks = pd.read_csv(k562(name), sep="\t", header=None).iloc[::10]
    peaks[[1, 2]] -= 7000
    with pytest.raises(InputError, match=r"hold one of the motifs .* on hg19"):
        predicted(workspace, **{role: written(peaks[peaks[1] > 0], tmp_path / "moved.narrowPeak")})


def test_a_mark_counts_alike_under_any_name_and_as_coverage_and_an_unknown_one_is_named(workspace, k562, tmp_path):
    peaks = pd.read_csv(k562("h3k27ac"), sep="\t", header=None)
    peaks = peaks[peaks[0] == "chr20"]
    ctcf = pd.read_csv(k562("ctcf"), sep="\t", header=None)
    ctcf = written(ctcf[ctcf[0] == "chr20"], tmp_path / "ctcf.narrowPeak")
    called = written(peaks, tmp_path / "called.broadPeak")
    height = np.random.default_rng(0).gamma(8, 1 / 8, 63_000)
    for start, end, signal in zip(peaks[1] // 1000, peaks[2] // 1000 + 1, peaks[6], strict=True):
        height[start:end] += signal
    steps = np.arange(len(height)) * 1000
    coverage = written(pd.DataFrame({0: "chr20", 1: steps, 2: steps + 1000, 3: height}), tmp_path / "pileup.bedgraph")
    without, plain = predicted(workspace, ctcf=ctcf), predicted(workspace, ctcf=ctcf, tracks={"H3K27ac": called})
    assert gap(plain, without) > 0.15
    assert_same_map(predicted(workspace, ctcf=ctcf, tracks={"k562_h3k27ac": called}), plain)
    assert gap(predicted(workspace, ctcf=ctcf, tracks={"H3K27ac": coverage}), plain) < gap(plain, without) / 2
    unknown = workspace.sample(assembly="hg19", ctcf=ctcf, tracks={"GATA1": called})
    study = workspace.study(unknown, REGION, resolution="25kb")
    assert_same_map(study.predicted, without)
    assert any("does not read GATA1" in note for note in study.notes())


def test_as_many_weak_peaks_again_change_little(workspace, k562, tmp_path):
    peaks = pd.read_csv(k562("ctcf"), sep="\t", header=None)
    random = np.random.default_rng(0)
    weak, shift = peaks.copy(), random.integers(2000, 50_000, len(peaks))
    weak[1], weak[2], weak[6] = weak[1] - shift, weak[2] - shift, peaks[6].min() * random.random(len(peaks))
    lenient = written(pd.concat([peaks, weak[weak[1] > 0]]), tmp_path / "lenient.narrowPeak")
    assert gap(predicted(workspace, ctcf=lenient), predicted(workspace, ctcf=k562("ctcf"))) < 0.05


def test_the_strongest_two_fifths_of_the_peaks_give_nearly_the_same_map(workspace, k562, tmp_path):
    peaks = pd.read_csv(k562("ctcf"), sep="\t", header=None)
    shallow = written(peaks.nlargest(2 * len(peaks) // 5, 6), tmp_path / "shallow.narrowPeak")
    assert gap(predicted(workspace, ctcf=shallow), predicted(workspace, ctcf=k562("ctcf"))) < 0.1


def test_without_expression_the_places_of_genes_still_improve_the_map(workspace, k562, file):
    measured = workspace.study("k562", REGION).measured
    elsewhere = file("chr1\t1000\t9000\tElsewhere\t0\t+\n", "genes.bed")
    without, known = (predicted(workspace, ctcf=k562("ctcf"), **genes) for genes in ({"genes": elsewhere}, {}))
    assert score(measured, without).auc + 0.01 < score(measured, known).auc
