"""The editable things that an explanation names."""

import re

import pytest

from explorer.app.server_state import ServerState
from explorer.app.tabs import pair
from explorer.plots.view import View
from tests.app.visitor import Visitor

ENHANCER = 75_803_000


@pytest.mark.parametrize("edits", [[], ["inv:chr1:77.2-77.9Mb"], ["dup:chr1:75.7-77.6Mb"], ["del:chr1:76-76.5Mb@het"]])
def test_each_levers_edit_has_its_factor(workspace, simulated, edits):
    def explained(*more):
        return workspace.study(simulated.sample, simulated.region, edits=[*edits, *more]).explain(ENHANCER, "Epha4")

    found = explained()
    assert "site" in set(found.levers.kind)
    for lever in found.levers.itertuples():
        assert explained(lever.edit).predicted / found.predicted == pytest.approx(lever.factor, rel=1e-4)


def test_the_levers_hold_the_site_that_a_scan_ranks_first(simulated):
    found, scanned = simulated.explain(ENHANCER, "Epha4"), simulated.scan((ENHANCER, "Epha4"))
    strongest = scanned.edit[scanned.effect.idxmin()]
    assert strongest in set(found.levers.edit)
    assert found.levers.edit[0] in found.sentence()
    assert found.as_json()["levers"][0]["edit"] == found.levers.edit[0]


def test_a_model_that_reads_no_tracks_has_no_levers(workspace, simulated):
    found = workspace.study(simulated.sample, simulated.region, model="distance").explain(ENHANCER, "Epha4")
    assert found.levers.empty
    assert found.sentence().startswith("No single site")


def test_a_click_on_a_lever_applies_its_edit(workspace):
    view = View(sample="epha4-simulated", region="chr1:75.5-78Mb", resolution=20_000, pair=(ENHANCER, 77_515_000))
    visitor = Visitor(ServerState(workspace), view)
    text = re.search(r'data-action="edit" data-text="([^"]+)"', pair.content(visitor.session.scene).above)[1]
    assert (visitor.do("edit", text=text).edits, visitor.session.error) == ((text,), "")
