import json
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.rebuild_model import taught_map
from explorer import Model, Workspace, evaluate
from explorer.analysis.metrics import score
from explorer.errors import InputError
from explorer.models import shipped
from explorer.models.card import Effort, Origin
from explorer.models.examples import TrainingMap
from explorer.models.hicreg import hicreg_features
from explorer.models.matching import mean_ratios
from explorer.models.store import ON_DEMAND
from explorer.models.three_d_predictor import three_d_predictor_features
from explorer.models.training import choose_design, train
from explorer.samples.sample import Sample
from tests.helpers import assert_same_map, random_tracks


def test_the_shipped_model_is_small_and_neither_it_nor_its_teachers_saw_a_held_out_chromosome():
    card = shipped.shipped_model().card
    assert shipped.SHIPPED.stat().st_size < 2e6
    assert card.teachers
    for origin in (origin for one in (card, *card.teachers) for origin in one.trained_on):
        assert origin.species == "human"
        assert not {*origin.chroms, *origin.taught} & {"chr3", "chr9", "chr14", "chr16", "chr18", "chr20"}


def test_a_model_file_gives_the_same_predictions(workspace, simulated, tmp_path):
    simulated.model.save(tmp_path / "model")
    assert_same_map(
        workspace.study(simulated.sample, simulated.region, model=tmp_path / "model").predicted, simulated.predicted
    )


def test_a_bad_model_file_is_refused_with_its_cause(simulated, tmp_path):
    model, path = simulated.model, tmp_path / "model.npz"
    replace(model, regressor=replace(model.regressor, children=model.regressor.children * 2)).save(path)
    with pytest.raises(InputError, match="damaged"):
        Model.load(path)
    replace(model, weights=model.weights | {"site_in": model.weights["site_in"][:, :2]}).save(path)
    with pytest.raises(InputError, match="damaged"):
        Model.load(path)
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(InputError, match="not a whole model"):
        Model.load(path)
    np.savez(path, card=json.dumps({"format": 99}))
    with pytest.raises(InputError, match="newer version"):
        Model.load(path)


def test_features_match_a_direct_reading_of_the_tracks():
    tracks, size, left, right = random_tracks(), 25_000, 100, 130

    def values(features):
        return dict(
            zip(features.names, features.matrix(tracks, size, np.array([left]), np.array([right]))[:, 0], strict=True)
        )

    found = values(three_d_predictor_features(True)) | values(hicreg_features(["H3K27ac"], True))
    window, middle = tracks.sites.within((left + 1) * size, right * size), left * size + size // 2
    strands = window.strand[window.strand != 0]
    genes = tracks.genes[(tracks.genes.promoter >= (left + 1) * size) & (tracks.genes.promoter < right * size)]
    expected = {
        "distance": 750_000,
        "ctcf_forward_sites_window": (window.strand > 0).sum(),
        "ctcf_signal_window": tracks.ctcf_signal(window).sum(),
        "convergent_neighbours": ((strands[:-1] > 0) & (strands[1:] < 0)).sum(),
        "left_ctcf_outside_2_distance": middle - tracks.sites.within(0, middle).position[-2],
        "genes_expression_window": genes.expression.sum(),
        "H3K27ac_window": tracks.marks["H3K27ac"].binned(range(left + 1, right), size).mean(),
        "H3K27ac_right": tracks.marks["H3K27ac"].binned(range(right, right + 1), size)[0],
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("name", [name for name in ON_DEMAND if name != "transfer"])
def test_every_recipe_trains_without_the_viewed_chromosome(name, monkeypatch, tmp_path):
    workspace, read, measured = Workspace(), set(), Sample.measured
    workspace.sample("hba1-simulated"), workspace.sample("hba1-simulated-b")
    with monkeypatch.context() as patch:
        patch.setenv("CONTACT_EXPLORER_CACHE", str(tmp_path))
        patch.setattr(Sample, "measured", lambda *given: read.add(given[1].chrom) or measured(*given))
        study = workspace.study("hba1-simulated", "chr16:0-5Mb", model=name, reach="400kb")
    assert read == {"chr17", "chr19"}
    assert study.held_out
    assert study.model.reach == 400_000
    scores = score(study.measured, study.predicted)
    assert scores.pearson > 0.6
    assert scores.auc == 0 if name == "distance" else scores.auc > (0.5 if name == "extrusion" else 0)


def test_odd_chromosomes_are_predicted_from_even_ones_and_never_from_held_out_ones(workspace, mirror):
    sample = workspace.sample("k562")
    assert [source.chrom for source in workspace.store.plan("hicreg", sample, "chr3", parity=True)[1]] == ["chr22"]
    assert [source.chrom for source in workspace.store.plan("hicreg", sample, "chr17")[1]] == [
        "chr19",
        "chr21",
        "chr22",
    ]


def test_multi_cell_leaves_out_the_block_of_a_line_that_it_does_not_train_on(workspace, mirror):
    design, _ = workspace.store.plan("hicreg-multi-cell", workspace.sample("hmec"), "chr9")
    assert {track.partition("@")[2] for track in design.tracks} == {"k562", "nhek", "gm12878"}
    with pytest.raises(InputError, match="none on mm10"):
        workspace.store.plan("hicreg-multi-cell", workspace.sample("limb"), "chr1")


def test_a_model_names_the_track_that_a_sample_lacks(workspace, simulated):
    model = workspace.train([simulated.sample], ["chr17"], "linear")
    bare = workspace.sample(assembly="mm10", ctcf=simulated.sample.entry.ctcf)
    with pytest.raises(InputError, match="H3K27ac"):
        _ = workspace.study(bare, "chr1:75-76Mb", model=model).predicted


def test_a_model_that_saw_the_chromosome_says_so(workspace, simulated):
    study = workspace.study(
        simulated.sample, simulated.region, model=workspace.train([simulated.sample], ["chr1"], "linear")
    )
    assert not study.record()["held_out"]
    assert any("trained on chr1" in note for note in study.notes())


def test_the_shipped_model_is_as_accurate_as_documented_on_held_out_chromosomes(workspace, mirror):
    studies = (workspace.study(name, "chr20") for name in ("k562", "nhek", "gm12878"))
    assert np.mean([score(study.measured, study.predicted).auc for study in studies]) >= 0.765


def test_scores_stand_beside_three_kinds_of_baseline(workspace):
    scores = evaluate(workspace.study("hba1-simulated", "chr16:0-5Mb", model="extrusion"))
    assert list(scores) == ["model", "distance alone", "linear regression", "hba1-simulated-b's measured map"]
    assert scores["model"].auc > 0.4 > scores["distance alone"].auc == 0


def test_the_prediction_has_the_measured_distance_curve(workspace, mirror):
    for study in (workspace.study("limb", "chr1:73-79Mb"), workspace.study("k562", "chr20")):
        apart = np.array([100_000, 500_000, 1_500_000]) // study.bin_size
        predicted = study.predicted.where_known(study.measured).diagonal_means()[apart]
        np.testing.assert_allclose(predicted, study.measured.diagonal_means()[apart], rtol=0.08)


def test_peaks_of_one_locus_do_not_make_the_rest_of_the_map_a_desert(simulated):
    predictor = simulated.predictor
    few = replace(predictor.tracks, sites=predictor.tracks.sites.within(76_000_000, 77_000_000))
    assert (predictor.mean_ratios != 1).any()
    assert (mean_ratios(predictor.model, few, predictor.curve.covered) == 1).all()


def test_a_taught_map_is_the_teachers_map_and_counts_as_no_measurement(workspace):
    sample = workspace.sample("hba1-simulated")
    teacher = workspace.train([sample], ["chr17"], "linear")
    source = taught_map([teacher], sample, "chr16")
    assert (
        score(source.predicted, workspace.study(sample, "chr16:0-5Mb", model=teacher, resolution="25kb").predicted).auc
        > 0.999
    )
    pupil = train(
        choose_design("extrusion", [sample]), [TrainingMap(sample, "chr17"), source], effort=Effort(4000, 2, 2)
    )
    assert [(origin.chroms, origin.taught) for origin in pupil.card.trained_on] == [(("chr17",), ("chr16",))]


def test_a_shorter_reach_changes_no_value_within_it(workspace, simulated):
    short = workspace.study(simulated.sample, simulated.region, reach="700kb").predicted
    assert_same_map(short, simulated.predicted.like(short))


def test_a_chromosome_that_teachers_labelled_is_named_as_such(simulated):
    origin = Origin(sample="k562", species="mouse", assembly="mm10", chroms=(), taught=("chr1",), simulated=True)
    model = replace(simulated.model, card=simulated.model.card.model_copy(update={"trained_on": (origin,)}))
    assert any("other models' predictions of chr1" in note for note in simulated.varied(model=model).notes())
    assert not any("other models'" in note for note in simulated.notes())


def test_a_linear_model_explains_by_contributions_and_says_that_it_has_no_trees(workspace, simulated, tmp_path):
    workspace.train([simulated.sample], ["chr17"], "linear").save(tmp_path / "linear.npz")
    study = workspace.study(simulated.sample, simulated.region, model=tmp_path / "linear.npz")
    found = study.explain(76_000_000, 76_500_000)
    assert found.table.contribution.abs().max() > 0.1
    assert found.predicted == pytest.approx(study.predicted.at(7600, 7650))
    assert found.as_json()["paths"] == []
    assert study.importance().feature[0] == "distance"
    with pytest.raises(InputError, match="no trees"):
        study.biclusters()
