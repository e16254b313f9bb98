import cooler
import numpy as np
import pytest

from explorer import ectopic_agreement
from explorer.analysis.explain import changed_contributions, partings
from explorer.plots.scene import Scene
from explorer.plots.view import View

ENHANCER = "chr1:75,803,000"


@pytest.fixture(scope="module", params=["epha4-simulated", "limb"])
def edited(request, workspace):
    if request.param == "limb":
        request.getfixturevalue("mirror")
    return lambda *edits, **settings: workspace.study(request.param, "chr1:73-79Mb", edits=edits, **settings)


def test_delb_gives_pax3_the_enhancers_and_more_so_than_delbs(edited):
    whole, short = (edited(name).gene_changes().set_index("gene") for name in ("DelB", "DelBs"))
    assert "Pax3" in whole.index[:2]
    assert whole.folding["Pax3"] > short.folding["Pax3"]
    assert whole.log2_change["Pax3"] == pytest.approx(whole.folding["Pax3"] + whole.closeness["Pax3"])
    assert whole.deleted["Epha4"]


def test_ectopic_contacts_are_found_better_than_by_distance_or_chance(edited):
    found = ectopic_agreement(edited("DelB"))
    assert found["model"].f1 > found["distance alone"].f1
    assert found["model"].p < 0.001


def test_anchoring_is_labelled_and_brings_the_mutant_closer(edited):
    plain, anchored = edited("DelBs"), edited("DelBs", anchor=True)
    errors = [
        np.nanstd(np.log((study.truth.like(study.predicted).values + 1) / (study.predicted.values + 1)))
        for study in (plain, anchored)
    ]
    assert errors[1] < errors[0]
    assert anchored.record()["anchored"]


def test_pairs_beyond_the_reach_are_never_drawn_as_a_loss(workspace):
    scene = Scene.of(
        workspace, View(sample="epha4-simulated", region="chr1:73-79Mb", edits=("inv:chr1:75-78.5Mb",), left="change")
    )
    change, (one, other) = scene.pictures[0].band, (7490, 7510)
    assert np.isfinite(scene.study.wild_type.predicted.at(one, other))
    assert np.isnan(change.at(one, other))


def test_duplicated_bins_are_summed(workspace, simulated):
    study = workspace.study(simulated.sample, simulated.region, edits=["dup:chr1:76.5-76.6Mb"], model="distance")
    expected = study.predictor.expected
    assert study.predicted.at(7640, 7655) == pytest.approx(expected[15] + expected[25], rel=1e-5)


@pytest.mark.parametrize("tile", [None, "500kb"])
def test_a_scan_equals_applying_each_edit(workspace, simulated, tile):
    whole, one_pair = simulated.scan(tile=tile, every_pair=True), simulated.scan((ENHANCER, "Epha4"), tile)
    for row in whole.index[::5]:
        after = workspace.study(simulated.sample, simulated.region, edits=[whole.edit[row]]).predicted
        change = simulated.predicted.with_values(
            np.log2(after.like(simulated.predicted).values / simulated.predicted.values)
        )
        assert whole.effect[row] == pytest.approx(np.sqrt(np.nanmean(change.values**2)), rel=1e-3)
        assert one_pair.effect[row] == pytest.approx(change.at(7580, 7751), abs=1e-5, nan_ok=True)


def test_the_lattice_ranks_sites_as_every_pair_does(simulated):
    assert simulated.scan().effect.corr(simulated.scan(every_pair=True).effect) > 0.99


def test_the_changes_after_an_edit_add_up(workspace, simulated):
    before = simulated.explain(ENHANCER, "Pax3")
    after = workspace.study(simulated.sample, simulated.region, edits=["DelB"]).explain(ENHANCER, "Pax3")
    changes = changed_contributions(before, after).change
    assert changes.sum() == pytest.approx(np.log(after.predicted / before.predicted))
    assert partings(before, after).change.sum() == pytest.approx(changes.drop("baseline").sum(), abs=1e-4)


def test_an_anchored_study_is_explained_and_scanned_as_its_map_is(workspace, simulated):
    def anchored(*edits):
        return workspace.study(simulated.sample, simulated.region, edits=["DelBs", *edits], anchor=True)

    found, on_the_map = anchored().explain(ENHANCER, "Pax3"), anchored().predicted.at(7580, 7819)
    assert found.predicted == pytest.approx(on_the_map, rel=1e-5)
    assert abs(found.table.contribution["anchoring"]) > 0.01
    strongest = anchored().scan((ENHANCER, "Pax3")).nlargest(1, "effect").iloc[0]
    after = anchored(strongest.edit).predicted.at(7580, 7819)
    assert strongest.effect == pytest.approx(np.log2(after / on_the_map), abs=1e-4)


@pytest.mark.parametrize("kind", ["del", "dup", "inv"])
def test_effects_are_continuous_in_an_edits_size_and_position(workspace, mirror, kind):
    def myc(start, length):
        study = workspace.study("k562", "MYC", edits=[f"{kind}:chr8:{start}-{start + length}"])
        return study.gene_changes().set_index("gene").log2_change["MYC"]

    assert max(abs(myc(start, 1)) for start in (128_745_500, 128_747_680, 128_749_999, 128_750_000)) < 0.005
    # Across half a bin and a whole one, and across a bin's edge. The trees themselves answer in steps of under 1%.
    for size, start in ((12_500, 128_900_000), (25_000, 128_900_000), (5000, 128_775_000), (5000, 128_770_000)):
        assert myc(start - 1, size - 1) == pytest.approx(myc(start + 1, size + 1), abs=0.01)


def test_deleting_a_whole_motif_removes_its_site(workspace, mirror):
    def ratio(edit):
        study = workspace.study("k562-hg38", "chr1:180.4-181.4Mb", resolution="25kb", edits=[edit])
        return np.log(study.predicted.values / study.wild_type.predicted.values)

    deleted, removed = ratio("del:chr1:180882096-180882116"), ratio("ctcf-del:chr1:180882096-180882116")
    assert np.nanmax(abs(removed)) > 0.1
    assert np.nanmean(abs(deleted - removed)) < np.nanmean(abs(removed)) / 10


def test_a_translocation_gives_a_gene_the_other_chromosomes_enhancers(workspace, tmp_path):
    study = workspace.study("epha4-simulated", "chr1:75-77Mb", edits=["tra:chr1:75,950,000:chr17:34,000,000"])
    genes = study.gene_changes()
    assert genes.gene[0].startswith("Sim17")
    own, theirs, values = study.between_chromosomes()["chr17"]
    found = study.explain(ENHANCER, "chr17:34,105,000")
    assert found.predicted == pytest.approx(values[(own == 7580) & (theirs == 3410)][0], rel=1e-5)
    assert found.distance == 250_000
    study.save(tmp_path / "a.cool")
    written = cooler.Cooler(str(tmp_path / "a.cool")).matrix(balance=False).fetch("chr1:75M-77M", "chr17:31M-37M")
    assert written[80, 310] == pytest.approx(found.predicted, rel=1e-5)
    assert written.sum() == pytest.approx(values.sum(), rel=1e-4)


def test_a_scan_sums_the_copies_as_the_map_does(workspace, simulated):
    def study(*more):
        return workspace.study(
            simulated.sample, "chr1:75.3-77.6Mb", edits=["dup:chr1:75.6-76.1Mb", *more], resolution="25kb"
        )

    rows = study().scan((ENHANCER, "Epha4")).query("75_600_000 < start < 75_660_000")
    assert [edit.partition("@")[2] for edit in rows.edit] == ["", "copy2"]
    for edit, effect in zip(rows.edit, rows.effect, strict=True):
        assert effect == pytest.approx(
            np.log2(study(edit).predicted.at(3032, 3100) / study().predicted.at(3032, 3100)), abs=1e-5
        )


def test_a_long_inversion_takes_no_more_memory_than_its_pairs(workspace):
    study = workspace.study(
        "epha4-simulated", "chr1:45-155Mb", resolution="10kb", reach="100kb", edits=["inv:chr1:50-150Mb"]
    )
    assert study.predicted.values.shape == (11_000, 11)
    assert study.predicted.at(4999, 14_999) > study.predicted.at(4995, 14_999) > 0
