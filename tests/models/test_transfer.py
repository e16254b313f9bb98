"""TransferCount as a model."""

import numpy as np
import pytest

from explorer import Model, compare_samples, evaluate
from explorer.analysis.metrics import score
from explorer.errors import InputError

REGION = "chr16:0-5Mb"


@pytest.fixture(scope="module")
def copied(workspace):
    return workspace.study("hba1-simulated", REGION, model="transfer")


def test_it_scores_as_the_other_map_does_and_says_what_it_is(copied):
    scores = evaluate(copied)
    assert scores["model"].auc == pytest.approx(scores["hba1-simulated-b's measured map"].auc, abs=0.03)
    assert "copying the measured map of hba1-simulated-b chr16" in copied.record()["model"]
    assert not copied.held_out
    assert any("copy of a measured map" in note for note in copied.notes())


@pytest.mark.parametrize("factor", [1, 2])
def test_it_equals_the_other_map_at_each_distance(workspace, copied, factor):
    size = factor * copied.bin_size
    other = workspace.study("hba1-simulated-b", REGION, resolution=size).measured
    predicted = workspace.study("hba1-simulated", REGION, model="transfer", resolution=size).predicted
    assert score(other, predicted).auc > 0.98


def test_after_a_deletion_a_pair_keeps_its_enrichment(workspace, copied):
    edited = workspace.study("hba1-simulated", REGION, model="transfer", edits=["del:chr16:1-1.5Mb"])
    left, right, gone = (at // copied.bin_size for at in (900_000, 1_700_000, 500_000))
    expected = copied.predictor.expected
    assert edited.predicted.at(left, right) / expected[right - left - gone] == pytest.approx(
        copied.predicted.at(left, right) / expected[right - left], rel=1e-5
    )


def test_train_writes_it_for_the_chromosomes_asked_for(run, workspace, copied):
    run("train --sample hba1-simulated-b --chroms chr16 --recipe transfer -o copy.npz")
    model = Model.load("copy.npz")
    np.testing.assert_array_equal(
        workspace.study("hba1-simulated", REGION, model=model).predicted.values, copied.predicted.values
    )
    refusal = run("predict --sample hba1-simulated --region chr17:0-2Mb --model copy.npz -o out.cool", status=2)
    assert "holds no map of chr17" in refusal.err


def test_it_is_refused_where_it_means_nothing(workspace, copied):
    with pytest.raises(InputError, match="No other sample"):
        workspace.study("blank-simulated", "chr1:10-12Mb", model="transfer")
    with pytest.raises(InputError, match="no split"):
        evaluate(copied, split="pairs")
    with pytest.raises(InputError, match="two samples apart"):
        compare_samples(copied, workspace.sample("hba1-simulated-b"))
    with pytest.raises(InputError, match="on hg19"):
        _ = workspace.study("epha4-simulated", REGION, model=copied.model).predicted


def test_a_sample_with_other_peaks_never_borrows_its_own_map(workspace, mirror, tmp_path):
    (tmp_path / "peaks.bed").write_text("chr22\t30000000\t30000200\n")
    sample = workspace.sample("gm12878", ctcf=tmp_path / "peaks.bed")
    assert workspace.store.plan("transfer", sample, "chr22")[1][0].sample.name == "k562"


def test_no_site_matters_to_a_copied_map(copied):
    assert (copied.scan().effect.abs() < 1e-6).all()
