import numpy as np
import pandas as pd
import pytest

from explorer import call, compare_samples, evaluate
from explorer.analysis.calls import call_summary
from explorer.analysis.differences import differences
from explorer.analysis.domains import call_domains, jaccard
from explorer.analysis.evaluation import enhancer_promoter_pairs
from explorer.analysis.metrics import score
from explorer.analysis.splits import predict_leaky
from explorer.errors import InputError
from tests.helpers import band_of, random_square


def test_errors_are_on_logs_and_relative_to_the_measurement():
    square = random_square(60) + 1
    scores = score(band_of(square), band_of(2 * square + 1))
    assert (scores.mae, scores.mse, scores.pearson) == pytest.approx((np.log(2), np.log(2) ** 2, 1))
    assert scores.mre == pytest.approx((1 + 1 / square[np.triu_indices(60, 2)]).mean())


def test_masked_bins_are_left_out_of_scores():
    measured, noise = band_of(random_square(60) + 1).without(range(10, 15)), random_square(60) + 1
    noise[10:15] = noise[:, 10:15] = 1e6
    assert score(measured, band_of(noise)).auc == pytest.approx(1)


def test_planted_domains_are_recovered():
    planted = np.array([(start, start + 200_000) for start in range(0, 4_000_000, 200_000)])
    assert jaccard(call_domains(band_of(random_square(400), width=40)), planted) > 0.8


def test_jaccard_averages_best_matches_both_ways():
    assert jaccard(np.array([[0, 10]]), np.array([[0, 5], [20, 30]])) == (0.5 + 0.25) / 2


def test_significant_interactions_favour_facing_sites(workspace, mirror):
    calls = call(workspace.study("k562", "chr20:30-50Mb"))
    for one in calls.values():
        fold = one.enrichment.set_index("evidence").fold
        assert fold["CTCF facing (+ −)"] > 1 > fold["CTCF apart (− +)"]
    summary = call_summary(calls)
    assert summary["shared interactions"] > 1.5 * summary["shared by chance"]


def test_a_planted_boundary_and_contact_are_specific_to_one_sample():
    flat = 3000 / (abs(np.subtract.outer(range(200), range(200))) + 1.0)
    split = flat.copy()
    split[:100, 100:] /= 5
    found = differences((band_of(split), band_of(flat)), (band_of(split), band_of(flat)))
    assert len(found.boundaries) > 0
    assert found.boundaries.start.between(980_000, 1_010_000).all()
    assert found.summary()["contacts"]["followed"] == 1
    assert (
        differences((band_of(split), band_of(flat)), (band_of(flat), band_of(flat))).summary()["contacts"]["followed"]
        == 0.5
    )


def test_predictions_follow_the_differences_between_simulated_cell_types(workspace, monkeypatch):
    monkeypatch.setenv("CONTACT_EXPLORER_EFFORT", "40")
    found = compare_samples(
        workspace.study("hba1-simulated", "chr16:0-6Mb", model="extrusion"), workspace.sample("hba1-simulated-b")
    )
    assert found.summary()["contacts"]["followed"] > 0.7


def test_random_pairs_inflate_the_score(workspace):
    study = workspace.study("hba1-simulated", "chr16", model="3dpredictor", reach="400kb")
    leaky = predict_leaky(study.model.card.design, study.sample, "chr16", study.bin_size, "pairs")
    assert score(study.measured, leaky).auc > score(study.measured, study.predicted).auc + 0.1


def test_a_list_of_pairs_is_scored_alone(workspace):
    study = workspace.study("hba1-simulated", "chr16:0-5Mb")
    start = np.arange(10) * 100_000 + 500_000
    listed = pd.DataFrame(
        {"chrom": "16", "start": start, "end": start + 1, "start2": start + 80_000, "end2": start + 80_001}
    )
    assert evaluate(study, listed)["model"].pairs == 10
    assert 0 < evaluate(study, enhancer_promoter_pairs(study))["model"].pairs < evaluate(study)["model"].pairs / 10


def test_a_window_without_data_is_said_not_scored(workspace):
    study = workspace.study("hba1-simulated", "chr16:50-52Mb")
    assert any("100% of the measured map's bins" in note for note in study.notes())
    with pytest.raises(InputError, match="has none of"):
        evaluate(study)
