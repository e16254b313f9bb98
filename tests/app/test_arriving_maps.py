"""Maps that come over the network while the page is in use."""

import hashlib
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml

from explorer.app.server_state import ServerState
from explorer.app.tabs import edit
from explorer.genome.curve import DistanceCurve
from explorer.plots.view import View
from explorer.samples import download, measured
from explorer.workspace import Workspace
from tests.app.visitor import Visitor
from tests.servers import serving

HOME = View(locus="epha4", region="chr1:75-78Mb", resolution=50_000)


@pytest.fixture
def lab(simulated, file, monkeypatch, cache_without_downloads):
    """The limb's peaks and maps are replaced by simulated ones, which a local server holds."""
    entry = simulated.sample.entry
    paths = {"peaks.bed": entry.ctcf, "wild-type.cool": entry.contacts["chr1"], "InvF.cool": entry.mutants["InvF"]}
    files = {name: Path(path).read_bytes() for name, path in paths.items()}
    sources = {
        name: {"path": name, "sha256": hashlib.sha256(content).hexdigest(), "bin_size": 10_000, "study": "Simulated"}
        for name, content in files.items()
    }
    limb = {"assembly": "mm10", "ctcf": "peaks.bed", "motifs": entry.motifs, "genes": entry.genes}
    limb |= {"contacts": {"chr1": "wild-type.cool"}, "mutants": {"InvF": "InvF.cool"}}
    registry = file(yaml.safe_dump({"format": 1, "sources": sources, "samples": {"limb": limb}}), "lab.yaml")
    monkeypatch.setattr(measured, "stored_curve", lambda _: DistanceCurve(10_000, (1e4, 1e6), (500.0, 5.0)))
    monkeypatch.setattr(download, "_SECONDS_BEFORE_A_RETRY", 0)
    monkeypatch.setenv("CONTACT_EXPLORER_CACHE", cache_without_downloads())
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("CONTACT_EXPLORER_OFFLINE")

    @contextmanager
    def opened(busy=()):
        with serving(files, busy=busy) as (address, _):
            monkeypatch.setenv("CONTACT_EXPLORER_MIRROR", address)
            yield ServerState(Workspace([registry]))

    return opened


def test_the_prediction_is_shown_without_a_map_that_failed_and_retry_brings_it(lab):
    with lab(busy={"wild-type.cool": 4}) as server:
        visitor = Visitor(server, HOME)
        left, right = visitor.session.scene.pictures
        assert (left.band, right.band.bin_size) == (None, 50_000)
        assert "503" in visitor.session.error
        visitor.do("retry_download")
        assert (visitor.session.scene.pictures[0].band.bin_size, visitor.session.error) == (50_000, "")


def test_one_visitors_failure_leaves_the_others_on_real_data(lab):
    with lab(busy={"peaks.bed": 4}) as server:
        assert Visitor(server, HOME, "first").session.scene.study.sample.simulated
        assert Visitor(server, HOME, "second").session.scene.study.sample.name == "limb"


def test_a_downloaded_mutant_is_quoted_and_scored(lab):
    with lab() as server:
        tour = server.walkthroughs["epha4"]
        number = next(at for at, step in enumerate(tour.steps, 1) if "InvF" in step.title)
        scene, _ = server.render(tour.view_at(number).but(resolution=50_000))
        assert "In the measured map, it touches" in " ".join(tour.steps[number - 1].paragraphs(scene))
        assert "Against the measured InvF" in edit.content(scene, None).above
