import numpy as np
import pytest

from explorer import View, ectopic_agreement
from explorer.app.tabs import pair
from explorer.app.walkthroughs.facts import Contact
from explorer.plots.drawing import draw
from explorer.plots.extrusion import extrusion_tracks
from explorer.plots.lanes import placed_genes, tracks_under
from explorer.plots.overlays import calls_of, legend
from explorer.plots.profile_lane import CAPTION_HEIGHT, PROFILE_LANE
from explorer.plots.scene import Scene

EPHA4 = View(sample="epha4-simulated", region="chr1:75-79Mb", resolution=50_000)
BLANK = View(sample="blank-simulated", region="chr1:10-12Mb", resolution=20_000, left="predicted", right="edited")


@pytest.fixture
def scene(workspace):
    return lambda view, **changes: Scene.of(workspace, view.but(**changes))


def test_another_sample_keeps_its_own_counts_calls_tracks_and_loops(scene, mirror):
    view = View(locus="hba1", region="chr16:0-1Mb", overlays=["published-loops", "published-5C"])
    beside, alone = scene(view, left="other-measured", other="nhek"), scene(view, sample="nhek")
    np.testing.assert_array_equal(beside.pictures[0].shown.values, alone.pictures[0].shown.values)
    assert calls_of(beside, "other-measured").q.tolist() == calls_of(alone, "measured").q.tolist()
    theirs, own = draw(beside)[0], draw(alone)[0]
    assert theirs.overlays.layers["markers"] == own.overlays.layers["markers"]
    assert tracks_under(beside, theirs.picture).sample == "nhek"
    assert len({symbol.marker for symbol in legend(beside).values()}) == 2


def test_a_coarse_map_gets_a_finer_prediction_but_is_scored_on_its_own_bins(scene, mirror):
    shown = scene(View(locus="pappa", region="chr9:118-119.5Mb", pair=(118_355_000, 118_916_100)))
    assert [picture.shown.bin_size for picture in shown.pictures] == [100_000, 10_000]
    assert shown.picture("error").band.bin_size == shown.matched.study.bin_size == 100_000
    assert scene(shown.view, resolution=100_000).study.bin_size == 100_000
    told = Contact(kind="contact", map="measured", over="expected", between=("chr9:118,355,000", "PAPPA")).of(shown)
    assert f"×{told:.2f} the usual" in pair.content(shown).above


def test_a_title_credits_only_the_files_that_its_map_is_made_from(workspace, scene, simulated, file):
    peaks = file("chr1\t76500000\t76500200\tp\t5\t+\n", "peaks.bed")
    sample = workspace.sample("epha4-simulated", ctcf=peaks, tracks={"GATA1": file(peaks.read_text(), "unread.bed")})
    measured, predicted = (picture.title for picture in scene(EPHA4, sample=sample.name).pictures)
    assert (".bed" in measured, "peaks.bed" in predicted, "unread.bed" in predicted) == (False, True, False)


def test_the_diagonal_is_drawn_except_where_dna_is_deleted(scene):
    shown = scene(EPHA4, edits=["DelB"]).pictures[1].shown
    assert shown.at(1510, 1510) > shown.at(1510, 1511)
    assert np.isnan(shown.at(1545, 1545))
    measured = [scene(EPHA4, edits=["DelB"], frame=frame).pictures[0].shown for frame in ("reference", "edited")]
    assert measured[0].at(1510, 1510) == measured[1].at(1510, 1510) > 0


def test_a_blank_chromosome_is_as_expected_at_every_distance(scene):
    values = scene(BLANK, scale="ratio").pictures[0].shown.values
    np.testing.assert_allclose(values[np.isfinite(values)], 1, rtol=0.01)


def test_a_triangle_is_tall_enough_for_new_contacts(scene):
    shown = scene(EPHA4, edits=["DelB"], layout="triangles")
    left, right, _ = shown.study.predicted.pairs()
    assert draw(shown)[1].image.place[3] * 1e6 >= (right - left).max() * 50_000 > shown.study.model.reach


def test_an_anchor_without_a_measured_map_leaves_the_prediction(scene):
    assert scene(EPHA4, region="chr1:20-21Mb", edits=["del:chr1:20.4-20.5Mb"], anchor=True).pictures[1].band


@pytest.mark.parametrize("changes", [{}, {"right": "change"}, {"scale": "ratio"}, {"region": "chr1:75-77Mb"}])
def test_virtual_4c_has_a_scale_a_hover_and_no_flat_top(scene, changes):
    lanes = draw(scene(EPHA4, edits=["DelBs"], profile="4c", viewpoint="Pax3", **changes))[1].lanes()
    heights = lanes.layers["lines"]["ys"][-1]
    assert np.isfinite(heights).sum() > 20
    assert (heights == np.nanmax(heights)).sum() == 1
    assert sum(PROFILE_LANE[0] < height < CAPTION_HEIGHT for height in lanes.ticks) >= 2
    assert sum(tip.endswith(" Mb") for tip in lanes.layers["markers"]["tip"]) > 20


def test_a_searched_gene_is_always_named(scene):
    crowded = scene(View(sample="hba1-simulated", region="chr16:0-6Mb", resolution=100_000))
    genes = placed_genes(crowded, crowded.study.predictor.tracks, 250)
    name = genes.name[~genes.labelled][-1]
    genes = placed_genes(scene(crowded.view, gene=name.upper()), crowded.study.predictor.tracks, 250)
    assert name in genes.name[genes.labelled]


def test_a_wide_view_says_that_its_pixels_are_means(scene):
    (drawing, _) = draw(scene(BLANK, region="chr1:0-70Mb", resolution=100_000, reach=300_000))
    assert drawing.image.describe() == "mean of 100 kb bins over 200 kb"


def test_cohesin_stalls_at_an_added_site_only_from_the_side_that_it_faces(scene):
    sides = extrusion_tracks(scene(BLANK, edits=["ctcf-add:chr1:11,010,000:+=99"]))
    at = sides["right"]["places"].index(11.01)
    leftwards, rightwards = np.array(sides["right"]["kinds"][1]["speeds"])[:, at]
    assert leftwards < rightwards / 5
    assert np.min(sides["left"]["kinds"][1]["speeds"]) == 1


def test_agreement_with_a_mutant_depends_on_neither_window_nor_reach(workspace):
    def found(region, reach=None):
        return ectopic_agreement(workspace.study(EPHA4.sample, region, edits=["DelB"], resolution="50kb", reach=reach))

    assert found("chr1:75-79Mb") == found("chr1:76-78.4Mb")
    assert found("chr1:75-79Mb", "1Mb")["model"].measured == found("chr1:75-79Mb")["model"].measured > 0


@pytest.mark.parametrize(
    ("edit", "start", "is_ringed"),
    [
        ("DelB", 75_803_000, False),
        ("DelB@het", 75_803_000, True),
        ("InvF", 75_803_000, True),
        ("DelB", 75_000_000, True),
    ],
)
def test_a_locus_s_own_pair_loses_its_ring_with_its_dna(scene, edit, start, is_ringed):
    markers = draw(scene(EPHA4, edits=[edit], pair=(start, 77_515_000)))[1].overlays.layers["markers"]
    assert bool(markers["x"]) == is_ringed
