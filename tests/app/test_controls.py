import gc
import re
import weakref

import pytest

from explorer.app.server_state import ServerState
from explorer.app.stories import known_edits, locus_in_view, story
from explorer.app.tabs import edit
from explorer.plots.lanes import sites_to_edit
from explorer.plots.view import View
from tests.app.visitor import Visitor

EPHA4 = View(sample="epha4-simulated", region="chr1:76-78.5Mb", resolution=20_000)
PEAKS = "chr1\t76500000\t76500200\tp\t5\t+\nchr1\t77900000\t77900200\tp\t7\t-\n"


@pytest.fixture
def server(workspace):
    return ServerState(workspace)


@pytest.fixture
def visitor(server):
    return Visitor(server, EPHA4)


@pytest.mark.parametrize("locus", ["hba1", "pappa", "epha4"])
def test_a_locus_opens_on_its_pair_and_offers_edits_that_apply(server, locus):
    visitor = Visitor(server, server.opening(View(locus=locus, sample=f"{locus}-simulated", resolution=50_000)))
    scene = visitor.session.scene
    assert "The ring marks" in story(scene)
    assert scene.study.explain(*scene.view.pair).predicted > 0
    assert len(known_edits(scene)) >= 2
    for text in known_edits(scene):
        view = visitor.do("named", value=text)
        assert (view.edits, view.tab, visitor.session.error) == ((text,), "edit", "")


def test_a_link_with_edits_opens_on_the_edit_tab_unless_it_names_another():
    assert View.from_link("?locus=epha4&edits=DelB").tab == "edit"
    assert View.from_link(View(edits=["DelB"], tab="pair").query()).tab == "pair"


def test_the_locus_menu_follows_the_window(visitor):
    assert locus_in_view(visitor.session.scene) == "epha4"
    visitor.do("search", value="chr1:10-11Mb")
    assert locus_in_view(visitor.session.scene) is None


@pytest.mark.parametrize(("action", "values"), [("reset", {}), ("search", {"value": "chr17:31-32Mb"})])
def test_what_only_makes_sense_with_edits_goes_with_them(server, action, values):
    view = Visitor(server, EPHA4.but(edits=["DelBs"], anchor=True, left="change", frame="edited")).do(action, **values)
    assert (view.anchor, view.left, view.frame) == (False, "auto", "reference")


def test_a_named_edit_is_applied_once_however_it_is_typed(visitor):
    assert visitor.send("typed", value="delbs").do("typed", value="DELBS").edits == ("DelBs",)
    assert not visitor.session.error


def test_a_typed_pair_is_brought_into_view(visitor):
    visitor.do("pair", one="chr1:75,000,000", other="chr1:76,200,000")
    assert visitor.session.scene.study.predicted.at(75_000_000 // 20_000, 76_200_000 // 20_000) > 0


def test_settings_outlast_a_change_of_sample(server):
    view = EPHA4.but(model="distance", overlays=["domains"], edits=["DelBs"])
    after = Visitor(server, view).do("sample", value="epha4-simulated-b")
    assert after == view.but(sample="epha4-simulated-b", region=after.region)


def test_exports_and_uploads_wait_their_turn(visitor):
    visitor.send("export", value="view").send("export", value="pair").do("export", value="genes")
    assert [name.split(".", 1)[1] for name in visitor.downloads] == ["json", "genes.tsv"]
    visitor.upload("track", "limb_DNase.bed", PEAKS).upload("track", "ENCFF038DDS.bed", PEAKS, assay="H3K4me3").settle()
    assert visitor.session.scene.study.sample.marks == ("H3K27ac", "DNase", "H3K4me3")
    assert (visitor.session.view.mark, visitor.session.view.resolution) == ("H3K4me3", 20_000)


def test_a_track_under_an_accession_is_asked_about(visitor):
    assert visitor.upload("track", "ENCFF038DDS.bed", PEAKS).settle().sample == EPHA4.sample
    assert visitor.session.error.startswith("Which assay is ENCFF038DDS.bed?")


def test_edits_outlast_a_restart_that_loses_the_uploads(workspace, visitor):
    visitor.upload("track", "DNase.bed", PEAKS).settle()
    view = visitor.do("edit", text="DelBs")
    back = Visitor(ServerState(workspace), view).session
    assert (back.view.sample, back.view.active_edits) == (EPHA4.sample, ["DelBs"])
    assert "Upload the files again" in back.error


def test_a_first_view_whose_edit_fails_keeps_it_switched_off(server):
    session = Visitor(server, EPHA4.but(edits=["gene:Nothing=0"])).session
    assert (session.view.edits, session.view.off) == (("gene:Nothing=0",), (0,))


def test_ranked_variants_belong_to_their_sample_and_outlast_a_reload(server, visitor):
    visitor.upload("variants", "v.bed", "chr1\t77800000\t77900000\tv\tDEL\n").settle()
    assert list(Visitor(server, EPHA4).session.uploads.screened) == [EPHA4.sample]
    visitor.do("sample", value="epha4-simulated-b")
    assert visitor.do("variant", index=0).edits == ()


@pytest.mark.parametrize(
    ("action", "values", "message"),
    [
        ("set", {"name": "clusters", "value": "many"}, "The view: clusters must be a whole number, not 'many'."),
        ("set", {"name": "tree", "value": "-1"}, "The view: tree must be at least 0."),
        ("zoom", {}, "factor is missing."),
        ("figure", {"value": "png", "size": "7"}, "The figure: size: must be two numbers, as in 7x4 or 1-300."),
    ],
)
def test_bad_values_are_refused_in_plain_words(visitor, action, values, message):
    visitor.do(action, **values)
    assert visitor.session.error == message


def test_typing_a_gene_or_a_site_selects_it_as_a_click_does(visitor):
    visitor.do("typed", value="pax3")
    assert (visitor.session.selection.kind, visitor.session.selection.name) == ("gene", "Pax3")
    visitor.do("typed", value="chr1:77,516,000")
    assert (visitor.session.selection.kind, visitor.session.selection.name) == ("site", "pointing left")


def test_a_scan_is_ranked_and_each_bar_has_a_tip(server):
    session = Visitor(server, EPHA4.but(profile="scan-pair", pair=(77_950_000, 78_420_000))).session
    rows = session.scene.scan().dropna()
    first = re.search(r'Largest effects.*?data-text="(.*?)"', edit.content(session.scene, None).above, re.S)[1]
    assert first == rows.edit[rows.effect.abs().idxmax()]
    assert set(rows.edit) <= {tip.partition(": ")[0] for tip in session.drawings[1].lanes().layers["markers"]["tip"]}


def test_a_missing_mutant_map_is_mentioned_only_with_its_edit(workspace, mirror):
    study = workspace.study("limb", "chr1:75-76Mb", edits=["InvF"], resolution="100kb")
    assert any("InvF" in note for note in study.notes()) == (study.mutant is None)
    assert not any("InvF" in note for note in study.wild_type.notes())


def test_an_enhancer_that_is_deleted_is_ringed_in_the_reference(server):
    visitor = Visitor(server, EPHA4.but(edits=["DelB"], frame="edited"))
    view = visitor.do("ring", one="chr1:78,190,000", other="chr1:77,000,000", lost="true")
    assert (view.frame, view.pair) == ("reference", (77_000_000, 78_190_000))


def drag(visitor, way, at, *places):
    for index, (x, y) in enumerate(places):
        visitor.do("drag", way=way, at=at, x=x, y=y, first=index == 0, final=index == len(places) - 1)
        yield visitor.session.scene


def test_a_drag_shows_drafts_and_ends_on_the_last_step_that_could_be_drawn(server):
    edits = ("del:chr1:76-76.5Mb", "inv:chr1:77.4-77.6Mb")
    visitor = Visitor(server, EPHA4.but(region="chr1:74-79Mb", edits=edits, resolution=10_000))
    crossed, draft, final = drag(visitor, "x", 76.5, (75, 0), (77.0004, 0), (78, 0))
    assert crossed.view.edits[0] == "del:chr1:76,000,000-76,010,000"
    assert draft.view.edits == final.view.edits == ("del:chr1:76,000,000-77,000,000", edits[1])
    assert (draft.study.bin_size, final.study.bin_size) == (20_000, 10_000)
    assert visitor.session.error
    assert visitor.do("undo").edits == edits


def test_dragging_a_site_again_changes_the_same_edit(visitor):
    at = sites_to_edit(visitor.session.scene).position[-1] / 1e6
    for height, percentile in ((0, 0), (99, 100)):
        *_, scene = drag(visitor, "y", at, (at, 9), (at, height))
        assert scene.view.edits == (f"ctcf-set:chr1:{at * 1e6:,.0f}={percentile}",)


def test_an_edit_s_maps_are_freed_without_waiting_for_a_collection(server):
    edit.content(server.render(EPHA4.but(edits=["DelBs"]))[0], None)  # compiling and importing make cycles of their own
    gc.disable()
    try:
        scene, _ = server.render(EPHA4.but(edits=["DelB"]))
        edit.content(scene, None)
        values = weakref.ref(scene.study.predicted.values)
        del scene, _
        assert values() is None
    finally:
        gc.enable()
