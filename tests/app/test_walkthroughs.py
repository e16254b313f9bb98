import pytest

from explorer import Workspace
from explorer.app.server_state import ServerState
from explorer.app.tabs import accuracy, edit, pair
from explorer.app.walkthroughs.walkthrough import built_in

TABS = {"pair": pair.content, "edit": lambda scene: edit.content(scene, None), "accuracy": accuracy.content}


@pytest.mark.parametrize(
    ("tour", "simulated"),
    [
        pytest.param(tour, simulated, id=f"{name}-{'simulated' if simulated else 'real'}")
        for name, tour in built_in().items()
        for simulated in ([False] if name == "patient" else [False, True])  # no simulation stands in for a patient
    ],
)
def test_every_step_is_drawn_and_told_with_its_numbers(request, monkeypatch, cache_without_downloads, tour, simulated):
    monkeypatch.setenv("CONTACT_EXPLORER_EFFORT", "2")  # one step trains seven models, and no score is checked here
    if simulated:
        monkeypatch.setenv("CONTACT_EXPLORER_CACHE", cache_without_downloads())
        monkeypatch.setenv("CONTACT_EXPLORER_MIRROR", "")
    else:
        request.getfixturevalue("mirror")
    server = ServerState(Workspace() if simulated else request.getfixturevalue("workspace"))
    for number, step in enumerate(tour.steps, 1):
        scene, drawings = server.render(tour.view_at(number))
        certain = [claim for claim in step.claims if not claim.when or claim.otherwise]
        assert scene.study.sample.simulated == (simulated or scene.view.sample == "blank-simulated")
        assert drawings[1].image, step.title
        assert all(drawing.lanes().layers["lines"]["xs"] for drawing in drawings), step.title
        assert len(step.paragraphs(scene)) >= max(len(certain), 1), step.title
        assert TABS[scene.view.tab](scene).above
