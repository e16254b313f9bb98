"""Several maps of a chromosome, downloaded when they are wanted."""

import hashlib
from contextlib import contextmanager

import numpy as np
import pytest
import yaml

from explorer.errors import DownloadError
from explorer.genome.region import Region
from explorer.models.shipped import HELD_OUT
from explorer.samples import download
from explorer.samples.prefetch import prefetch
from explorer.workspace import Workspace
from tests.helpers import assert_same_map, random_square
from tests.servers import serving

REGION = Region("chr1", 0, 1_000_000)


def dump(bin_size, length):
    square = random_square(length // bin_size) + 1
    pairs = zip(*np.triu_indices(len(square)), strict=True)
    return "".join(f"{a * bin_size}\t{b * bin_size}\t{square[a, b]}\n" for a, b in pairs).encode()


SIZES = {"main": 25_000, "fine": 10_000, "coarse": 100_000}
FILES = {name: dump(size, 1_000_000 if name == "fine" else 3_000_000) for name, size in SIZES.items()}


@pytest.fixture
def lab(file, monkeypatch, cache_without_downloads):
    """Serves some of three maps of chr1. K562's chr21, which is never served, gives the sample a known curve."""
    sources = {
        name: {"path": name, "sha256": hashlib.sha256(FILES[name]).hexdigest(), "bin_size": size, "study": name}
        for name, size in SIZES.items()
    }
    sources["fine"]["region"] = "chr1:0-1Mb"
    file(
        "".join(f"chr1\t{at}\t{at + 200}\tp\t{at % 17}\t{'+-'[at % 7 > 3]}\n" for at in range(9000, 3_000_000, 61_000)),
        "a.bed",
    )
    sample = {"assembly": "hg19", "ctcf": "a.bed", "contacts": {"chr1": list(SIZES), "chr21": "k562-contacts-chr21"}}
    locus = {"label": "Here", "sample": "lab", "region": str(REGION)}
    content = {"format": 1, "sources": sources, "samples": {"lab": sample}, "loci": {"here": locus}}
    registry = file(yaml.safe_dump(content), "lab.yaml")
    monkeypatch.setenv("CONTACT_EXPLORER_CACHE", cache_without_downloads())
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("CONTACT_EXPLORER_OFFLINE")
    monkeypatch.setattr(download, "_SECONDS_BEFORE_A_RETRY", 0)

    @contextmanager
    def opened(*names, **trouble):
        with serving({name: FILES[name] for name in names}, **trouble) as (address, sent):
            monkeypatch.setenv("CONTACT_EXPLORER_MIRROR", address)
            yield Workspace([registry]), sent

    return opened


def test_the_finest_map_that_suits_the_view_is_used_and_named(lab):
    with lab(*SIZES) as (workspace, _):
        close, wide = workspace.study("lab", REGION), workspace.study("lab", "chr1:0-3Mb")
        assert (close.measured.bin_size, wide.measured.bin_size) == (10_000, 25_000)
        assert "10 kb bins from fine" in close.notes()[0]
        assert "25 kb bins from main" in workspace.study("lab", REGION, resolution="50kb").notes()[0]
        assert np.nanmean(wide.measured.values[:, 4:30]) == pytest.approx(
            np.nanmean(wide.predicted.values[:, 4:30]), 0.3
        )


def test_a_map_that_the_mirror_lacks_gives_way_to_a_coarser_one(lab):
    with lab("coarse") as (workspace, _):
        study = workspace.study("lab", "chr1:0-3Mb")
        assert study.measured.bin_size == 100_000
        assert "The measured chr1 map at 25 kb (main) is unavailable." in study.notes()


def test_a_prediction_needs_no_map_and_does_not_change_when_it_arrives(lab):
    with lab(*SIZES) as (workspace, sent):
        early = workspace.study(workspace.sample("lab").at_hand(REGION, None), REGION)
        assert (early.predicted.bin_size, early.measured, sent) == (10_000, None, [])
        assert_same_map(workspace.study("lab", REGION).predicted, early.predicted)
        assert workspace.sample("lab").at_hand(REGION, None) is workspace.sample("lab")


def test_a_busy_server_is_asked_again(lab):
    with lab(*SIZES, busy={"fine": 2}) as (workspace, _):
        assert workspace.study("lab", REGION).measured.bin_size == 10_000


def test_a_failed_download_is_an_error_and_is_not_remembered(lab):
    with lab(*SIZES, busy={"fine": 4}) as (workspace, _):
        with pytest.raises(DownloadError, match="503"):
            workspace.study("lab", REGION)
        assert workspace.study("lab", REGION).measured.bin_size == 10_000


def test_damaged_files_in_the_cache_are_made_again(lab, tmp_path):
    with lab(*SIZES) as (workspace, _):
        before = workspace.study("lab", REGION).measured
    for folder in ("downloads", "converted"):
        for path in (download.cache_folder() / folder).iterdir():
            path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with lab(*SIZES) as (workspace, _):
        assert_same_map(workspace.study("lab", REGION).measured, before)
        prefetch(workspace.catalog, ["here"], tmp_path / "copy")
    assert (tmp_path / "copy" / "fine").read_bytes() == FILES["fine"]


def test_recipes_train_on_the_same_chromosomes_with_or_without_a_network(workspace, monkeypatch):
    def chroms():
        return {name: Workspace().sample(name).maps.training_chroms for name in ("k562", "gm12878", "imr90", "limb")}

    offline = chroms()
    monkeypatch.setenv("CONTACT_EXPLORER_MIRROR", "")
    monkeypatch.delenv("CONTACT_EXPLORER_OFFLINE")  # nothing is opened, so nothing is fetched
    assert chroms() == offline
    assert offline["limb"] == []
    assert not {*HELD_OUT, "chr3"} & {chrom for listed in offline.values() for chrom in listed}


def test_a_shipped_curve_is_that_of_its_map(workspace, mirror):
    sample = workspace.sample("k562")
    shipped, measured = sample.distance_curve("chr20"), sample.contact_map("chr20").curve("chr20")
    np.testing.assert_allclose(shipped.contacts, measured.contacts, rtol=1e-4)
    assert shipped.covered == measured.covered


def test_foxp1_has_a_map_of_5_kb_bins(workspace, mirror):
    locus = workspace.catalog.locus("foxp1")
    measured = workspace.study(locus.sample, locus.region).measured
    assert measured.bin_size == 5000
    assert measured.over_expected().at(*(at // 5000 for at in locus.pair)) > 3


def test_the_edits_on_offer_at_foxp1_weaken_its_loop(workspace, mirror):
    locus = workspace.catalog.locus("foxp1")
    loops = [
        workspace.study(locus.sample, locus.region, resolution="25kb", edits=edits).explain(*locus.pair).predicted
        for edits in ([], *locus.edits.values())
    ]
    assert max(loops[1:]) < loops[0]
