"""Along an edited chromosome, the lanes, the gestures and the maps all mean the same DNA."""

from types import SimpleNamespace

import numpy as np
import pytest

from explorer import View
from explorer.app.gestures import Gestures
from explorer.app.tabs import edit
from explorer.plots.diagram import diagram
from explorer.plots.drawing import draw
from explorer.plots.scene import Scene

DUP, TRA = "dup:chr1:75.6-76.1Mb", "tra:chr1:76,500,000:chr17:34,000,000"


@pytest.fixture
def scene(workspace):
    view = View(sample="epha4-simulated", region="chr1:74-78Mb", frame="edited", tab="edit", resolution=20_000)
    return lambda *edits, **fields: Scene.of(workspace, view.but(edits=edits, **fields))


def selected(scene, gesture, *arguments):
    session = SimpleNamespace(pixels=420, scene=scene, view=scene.view)
    session.param = SimpleNamespace(update=vars(session).update)
    getattr(Gestures(session), gesture)(*arguments)
    return session.selection


def test_each_copy_has_its_enhancers_and_its_own_sites(scene):
    markers = draw(scene(DUP))[1].lanes().layers["markers"]
    assert sum(tip.startswith("Enhancer") for tip in markers["tip"]) == 6
    site = selected(scene(DUP), "tapped_tracks", 1, 76_150_000, 9.6)
    assert (site.kind, site.region.start, site.suffix) == ("site", 75_650_000, "@copy2")


def test_an_inverted_site_is_named_and_added_as_it_is_drawn(scene):
    inverted = scene("inv:chr1:75.5-76.5Mb")
    assert selected(inverted, "tapped_tracks", 1, 76_350_000, 9.6).name == "pointing left"
    spot = selected(inverted, "tapped_tracks", 1, 75_900_000, 9)
    after = scene("inv:chr1:75.5-76.5Mb", f"ctcf-add:chr1:{spot.region.start}:+{spot.suffix}")
    assert after.axis.stretch.pieces.tracks.sites.within(75_900_000, 75_900_001).strand.tolist() == [1]


@pytest.mark.parametrize("earlier", ["InvF", DUP, f"{DUP}@het", TRA, "ins:chr1:74.8Mb=50kb"])
@pytest.mark.parametrize("start", [74_700_000, 76_000_000, 76_200_000, 76_600_000])
def test_a_drag_acts_on_exactly_the_dna_under_it(scene, earlier, start):
    before = scene(earlier)
    span = selected(before, "dragged", start, start + 200_000)
    path, after = before.axis.path, scene(earlier, f"del:{span.region}{span.suffix}").study.contacts.genotype
    expected = type(path).of(path.between(0, start), path.between(start + 200_000))
    (found,) = (one for one in after.haplotypes[0].paths if one.chrom == path.chrom)
    assert [(one.region, one.strand) for one in found] == [(one.region, one.strand) for one in expected]


def test_zooming_on_a_junction_shows_the_junction(scene, workspace):
    zoomed = Scene.of(workspace, scene(DUP).showing(75_900_000, 76_300_000))
    assert (zoomed.span.start, zoomed.span.end) == (75_900_000, 76_300_000)
    assert zoomed.pictures[1].band.region == zoomed.span


def test_the_wild_type_has_one_diagonal_along_a_duplication(scene):
    wild_type = scene(DUP).picture("predicted").band
    assert np.nanmax(wild_type.values[:, 20:30]) < np.nanmedian(wild_type.values[:, 2])


def test_each_derivative_is_shown_with_both_partners_tracks(scene):
    rows = diagram(scene(TRA).study.contacts)
    assert [(row.name, row.shown_by) for row in rows] == [("der(1)", [0]), ("der(17)", [1])]
    for index, row in enumerate(rows):
        shown = scene(TRA, derivative=index)
        before, after = draw(shown)
        names = " ".join(after.lanes().layers["labels"]["text"])
        assert shown.axis.name == row.name
        assert "Sim17g" in names
        assert ("Sim1g", "Epha4")[index] in names
        junction = shown.axis.path.junctions[0] // 20_000
        assert after.picture.band.at(junction - 5, junction + 5) > 0
        assert np.isnan(before.picture.band.at(junction - 5, junction + 5))
        assert before.picture.band.at(junction + 5, junction + 15) > 0
        assert row.name in edit.content(shown, None).above
