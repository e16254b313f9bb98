import threading
from queue import Queue

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.app import codes
from explorer.app.controls import dispatch
from explorer.app.server_state import ServerState
from explorer.app.session import Session
from explorer.app.walkthroughs.walkthrough import Claim, Walkthrough
from explorer.app.worker import Worker
from explorer.errors import InputError
from explorer.plots.lanes import placed_genes
from explorer.plots.scene import KINDS, ColourScale, Scene
from explorer.plots.shapes import COUNT_COLOURS
from explorer.plots.view import View

WORDS = st.text(min_size=1, max_size=20)


@given(
    st.lists(WORDS, max_size=3),
    WORDS,
    st.none() | st.tuples(st.integers(0, 10**9), st.integers(0, 10**9)),
    st.booleans(),
)
def test_a_view_survives_a_link(edits, region, pair, anchor):
    view = View(edits=edits, region=region, pair=pair, anchor=anchor, off=(0,), share=0.25)
    assert View.from_link(view.query()) == view


def test_a_number_in_a_link_stays_text_and_keeps_what_follows():
    view = View.from_link("?region=17&sample=k562&utm_source=mail")
    assert (view.region, view.sample) == ("17", "k562")


def test_a_view_can_never_name_a_file(workspace, simulated, tmp_path):
    simulated.model.save(tmp_path / "model")
    with pytest.raises(InputError, match="Unknown model"):
        Scene.of(workspace, View(sample="epha4-simulated", region="Pax3", model=str(tmp_path / "model")))


@pytest.mark.parametrize("frame", ["reference", "edited"])
def test_every_kind_of_map_can_be_shown(workspace, frame):
    scene = Scene.of(
        workspace,
        View(sample="epha4-simulated", region="chr1:75-79Mb", edits=("DelB",), feature="loop_near", frame=frame),
    )
    for picture in map(scene.picture, list(KINDS)[1:]):
        assert picture.title.startswith("Simulated")
        assert len(picture.shown.values) == (400 if frame == "reference" else 233), picture.absent


def test_gene_names_never_collide(workspace):
    scene = Scene.of(workspace, View(sample="hba1-simulated", region="chr16:0-6Mb"))
    named = pd.DataFrame(vars(placed_genes(scene, scene.study.predictor.tracks, 400))).query("labelled")
    assert "HBA1" in set(named.name)
    for _, row in named.sort_values("middle").groupby("y"):
        centre, half = row.middle.to_numpy() / 6e6 * 400, row.name.str.len().to_numpy() * 3.2
        assert ((centre - half)[1:] >= (centre + half)[:-1]).all()


def test_a_slow_result_never_overwrites_a_newer_one():
    callbacks, shown, started, release = Queue(), [], threading.Event(), threading.Event()
    worker = Worker(callbacks.put, lambda _: None)
    worker.submit(lambda: started.set() or (release.wait() and "old"), shown.append, shown.append)
    started.wait()
    worker.submit(lambda: "new", shown.append, shown.append)
    release.set()
    while worker.busy:
        callbacks.get(timeout=30)()
    assert shown == ["new"]


def test_a_claim_follows_the_data():
    claim = Claim(when="gain > 1.5", say="Up {gain} times.", otherwise="Only {gain%}.", missing="Not measured.")
    assert [claim.text(facts) for facts in ({"gain": 3.14}, {"gain": 0.5}, {})] == [
        "Up 3.1 times.",
        "Only 50%.",
        "Not measured.",
    ]


def test_a_walkthrough_that_quotes_an_unknown_fact_is_refused(tmp_path):
    (tmp_path / "a.yaml").write_text("{format: 1, name: a, title: A, steps: [{title: B, text: ['{oops}']}]}")
    with pytest.raises(InputError, match="oops"):
        Walkthrough.load(tmp_path / "a.yaml")


@pytest.fixture
def page(workspace):
    """Sends several actions before any of them is drawn, as a quick hand does, and then lets the page settle."""
    callbacks = Queue()
    session = Session(ServerState(workspace), "visitor", callbacks.put)

    def act(*actions):
        for action, values in actions:
            dispatch(session, print, {"action": action, "values": values})
        while any(session.worker(job).busy for job in ("scene", "sample")):
            callbacks.get(timeout=60)()
        return session.scene.view

    session.go(View(sample="epha4-simulated", region="chr1:75-79Mb"))
    act()
    return act


def test_quick_edits_are_neither_lost_nor_confused(page):
    one, two, three = edits = [f"del:chr1:{at}-{at}.1Mb" for at in (76, 77, 78)]
    assert page(*(("edit", {"text": text}) for text in [*edits, "ctcf-del:chr1:1-2"])).edits == (one, two, three)
    assert page(("remove", {"index": 0, "text": one}), ("remove", {"index": 1, "text": two})).edits == (three,)
    view = page(("sample", {"value": "epha4-simulated-b"}), ("edit", {"text": one}))
    assert (view.sample, view.edits) == ("epha4-simulated-b", (three, one))


def test_a_zoom_meant_for_the_last_locus_is_ignored(page):
    assert page(("locus", {"value": "hba1"}), ("zoom", {"factor": 0.5})).region == "chr16:0-2,000,000"


def test_colour_codes_keep_unknown_and_zero_apart_and_span_the_scale():
    scale = ColourScale("contacts", COUNT_COLOURS, 2, 500)
    unknown, zero, low, high = codes.encode(np.array([np.nan, 0, 2, 500], np.float32), scale).tolist()
    assert (unknown, zero, high) == (codes.UNKNOWN, codes.ZERO, codes.HIGH)
    assert (low - zero) / (high - zero) == 0.75


def test_another_sample_is_predicted_to_the_same_reach(workspace):
    view = View(sample="epha4-simulated", region="chr1:75-79Mb", reach=500_000, left="other-predicted")
    other, own = Scene.of(workspace, view).pictures
    assert other.band.width == own.band.width == 51
