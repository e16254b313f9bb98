import threading
from queue import Queue

import numpy as np
import pytest

from explorer.app import codes
from explorer.app.controls import dispatch
from explorer.app.heavy_queue import HeavyQueue
from explorer.app.server_state import ServerState
from explorer.app.session import Session
from explorer.app.walkthroughs.walkthrough import Claim, Walkthrough
from explorer.app.worker import Worker
from explorer.errors import InputError
from explorer.genome.band import Band
from explorer.plots import raster
from explorer.plots.colour_scale import ColourScale
from explorer.plots.shapes import COUNT_COLOURS
from explorer.plots.view import View


def test_a_slow_result_never_overwrites_a_newer_one():
    callbacks, shown, started, release = Queue(), [], threading.Event(), threading.Event()
    worker = Worker(callbacks.put, lambda _: None, HeavyQueue())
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
        "Up 3.14 times.",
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
    assert (unknown, zero, low) == (codes.UNKNOWN, codes.ZERO, codes.LOW)
    assert high - low == codes.COLOURS * codes.STEPS_A_COLOUR


def test_only_known_pairs_are_sent_and_after_that_only_those_that_change():
    scale, sender = ColourScale("contacts", COUNT_COLOURS, 2, 500), codes.Sender()
    values, words_of_bits = np.full((40, 10), 5, np.float32), 40 * 40 // 16
    first = sender.patches(raster.square(Band("chr1", 1000, 0, values.copy())), scale)
    assert len(first["base"]) == words_of_bits + 40 * 10 - 45
    values[3, :2] = np.nan, 2
    (name, change), *others = sender.patches(raster.square(Band("chr1", 1000, 0, values)), scale).items()
    assert (name, others, change[words_of_bits:].tolist()) == ("change", [], [codes.UNKNOWN, codes.LOW])
