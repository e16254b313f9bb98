"""The informed model: which maps it reads, and how they travel through edits."""

import numpy as np
import pytest

from explorer import Workspace, evaluate, screen
from explorer.analysis.metrics import score
from explorer.errors import InputError
from explorer.genome.band import Band
from explorer.models.anchor import Anchor
from explorer.models.informed import Evidence, log_enrichment, shipped_blend
from explorer.models.lenders import BIN_SIZE, lenders
from tests.helpers import assert_same_map, band_of, random_square

SAMPLE, REGION, ENHANCER = "epha4-simulated", "chr1:75-79Mb", 75_803_000


@pytest.fixture(scope="module")
def informed(workspace):
    return lambda *edits, region=REGION, **more: workspace.study(SAMPLE, region, model="informed", edits=edits, **more)


def names(samples):
    return {sample.name for sample in samples}


def test_it_beats_the_default_and_names_what_it_read(informed, simulated):
    study = informed()
    assert score(study.measured, study.predicted).auc > score(simulated.measured, simulated.predicted).auc + 0.02
    assert study.record()["informed_by"] == ["epha4-simulated-b chr1 (10 kb bins)"]
    assert any("epha4-simulated-b chr1" in note for note in study.notes())
    assert "informed_by" not in simulated.record()


def test_it_does_not_depend_on_the_window_or_the_reach(informed):
    part = informed("DelBs", region="chr1:76-78.5Mb").predicted
    assert_same_map(informed("DelBs").predicted.like(part), part, 1e-5)
    near = informed(reach="500kb").predicted
    assert_same_map(informed().predicted.like(near), near, 1e-5)


def test_a_site_edit_keeps_the_factor_that_the_default_gives_it(workspace, informed, simulated):
    edit = simulated.scan((ENHANCER, "Epha4")).nsmallest(1, "effect").edit.iloc[0]
    plain = workspace.study(SAMPLE, REGION, edits=[edit]).predicted.at(7580, 7751) / simulated.predicted.at(7580, 7751)
    assert informed(edit).predicted.at(7580, 7751) / informed().predicted.at(7580, 7751) == pytest.approx(plain, 1e-4)


@pytest.mark.parametrize("edit", ["del:chr1:76,503,000-76,503,050", "inv:chr1:76,503,000-76,503,050"])
def test_a_tiny_edit_keeps_what_the_other_maps_say(informed, edit):
    change = np.log(informed(edit).predicted.like(informed().predicted).values / informed().predicted.values)
    assert np.nanquantile(abs(change), 0.95) < 0.02


@pytest.mark.parametrize("anchor", [False, True])
def test_it_is_explained_as_its_map_is(informed, anchor):
    study = informed("DelBs", anchor=anchor)
    found = study.explain(ENHANCER, "Pax3")
    assert found.predicted == pytest.approx(study.predicted.at(7580, 7819), rel=1e-5)
    assert found.table.contribution["other_maps"] != 0
    assert ("anchoring" in found.table.index) == anchor


def test_insulation_travels_with_its_dna(simulated):
    left, apart = np.indices((400, 100))
    crosses = (left < 200) & (left + apart >= 200)
    error = Band("chr1", 10_000, 7500, np.where((apart > 0) & (left + apart < 400), -1.0 * crosses, np.nan))
    anchor = Anchor.of(error, error.with_values(np.ones((400, 100))))

    def factor(edit, one, other):
        (pieces,) = (path.pieces for path in simulated.predictor.contacts([], [edit]).paths)
        return anchor.factor(pieces, *(np.flatnonzero(pieces.origin == end) for end in (one, other)), np.ones(1))[0]

    kept, lost = (simulated.catalog.edit(simulated.sample, f"del:chr1:{span}Mb") for span in ("76-76.8", "76.3-77.3"))
    assert factor(kept, 7590, 7720) < 0.6
    assert factor(lost, 7610, 7750) == pytest.approx(1, abs=0.15)
    assert factor(kept, 7000, 7030) == 1


def test_a_map_counts_for_less_when_it_is_shallow_and_for_nothing_where_it_is_masked():
    square, flat = random_square(200), 900 / (abs(np.subtract(*np.indices((200, 200)))) + 1)
    predicted, middles = band_of(flat, BIN_SIZE, 40), (np.arange(200) + 0.5) * BIN_SIZE
    own = log_enrichment(predicted)

    def correction(counts):
        measured = band_of(counts, BIN_SIZE, 40).without(range(100, 103))
        return shipped_blend().correction(own, [Evidence.of(measured, predicted, middles, own)])

    deep, shallow = correction(square), correction(np.random.default_rng(0).binomial(square.astype(int), 0.001))
    assert np.isnan(deep.at(101, 110))
    assert deep.at(45, 55) > deep.at(55, 65) + 0.2
    assert np.nanstd(shallow.values) < np.nanstd(deep.values)


def test_no_form_of_a_sample_reads_its_own_cells(mirror, file):
    workspace = Workspace()
    own = workspace.sample("k562", ctcf=file("chr22\t1000\t1200\n"), contacts=file("0\t25000\t1\n", "map.txt"))
    for sample in (own, *map(workspace.sample, ("k562", "k562-hg38", "k562-remote"))):
        assert names(lenders(workspace.catalog, sample, "chr22")) == {"gm12878", "nhek", "imr90"}
    assert own.name not in names(lenders(workspace.catalog, workspace.sample("nhek"), "chr22"))
    assert not lenders(workspace.catalog, workspace.sample("limb"), "chr1")


def test_without_another_map_it_is_the_default(workspace, mirror):
    one, other = (workspace.study("limb", REGION, model=model, edits=["DelB"]) for model in ("default", "informed"))
    assert_same_map(one.predicted, other.predicted, 0)
    assert any("No other sample has a map of chr1" in note for note in other.notes())


def test_outside_the_other_maps_it_is_the_default(workspace, informed):
    study = informed(region="chr1:20-22Mb")
    assert_same_map(study.predicted, workspace.study(SAMPLE, "chr1:20-22Mb").predicted, 0)
    assert any("do not cover this window" in note for note in study.notes())


def test_a_screen_and_a_verdict_use_it(workspace, informed, file):
    table = screen(workspace, SAMPLE, file("name\tedit\nDelB\tDelB\n", "variants.tsv"), model="informed")
    assert any("epha4-simulated-b chr1" in note for note in table.attrs["notes"])
    assert table.score[0] == pytest.approx(informed("DelB").verdict.score)
    aided, plain = (
        study.gene_changes().set_index("gene").log2_change["Pax3"]
        for study in (informed("DelB"), workspace.study(SAMPLE, REGION, edits=["DelB"]))
    )
    assert plain != pytest.approx(aided, abs=1e-3)


def test_it_has_no_leaky_split(informed):
    with pytest.raises(InputError, match="informed model cannot be trained"):
        evaluate(informed(), split="bins")
