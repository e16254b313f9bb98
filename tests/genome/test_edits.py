import numpy as np
import pytest

from explorer.errors import InputError
from explorer.genome.edited import apply_edits
from explorer.genome.edits import MAX_EDITS, parse_edit
from explorer.genome.region import Assembly, Region
from explorer.genome.tracks import Genes, Signal, Sites, Tracks

GENOME = Assembly("toy", {"chr1": 1_000_000, "chr2": 1_000_000})
TRACKS = Tracks(
    "chr1",
    1_000_000,
    Sites(
        np.array([102_000, 305_000, 700_000]),
        np.array([1, 1, -1]),
        np.array([0.2, 0.5, 0.8]),
        np.array([0.9, 0.4, 0]),
        np.array([0, 0, 0.3]),
    ),
    Genes(np.array([150_000]), np.array([550_000]), np.array([1]), np.array(["Abc"], object), np.array([5.0])),
    {"DNase": Signal(np.array([0]), np.array([1_000_000]), np.array([1.0]))},
)


def parse(text):
    return parse_edit(text, lambda place: GENOME.parse(place) or Region("chr1", 150_000, 550_000))


def edited(*texts):
    return apply_edits(TRACKS, [parse(text) for text in texts], 10_000)


@pytest.mark.parametrize(
    "text",
    [
        "del:chr1:1,000-2,000",
        "ctcf-flip:chr1:5-6",
        "ctcf-set:chr1:5-6=25",
        "ctcf-add:chr1:5,000:-=90",
        "gene:Abc=0",
        "track:DNase:chr1:1-2=0.5",
    ],
)
def test_an_edit_is_written_as_it_is_read(text):
    assert str(parse(text)) == text


def test_a_deletion_shortens_distances_and_the_gene_across_it():
    tracks = edited("del:chr1:200-400kb").tracks
    assert tracks.sites.position.tolist() == [102_000, 500_000]
    assert (tracks.genes.start[0], tracks.genes.end[0]) == (150_000, 350_000)


def test_an_inversion_mirrors_positions_and_flips_motifs():
    sites = edited("inv:chr1:300-600kb").tracks.sites
    assert (sites.position[1], sites.strand[1], sites.reverse_motif[1], sites.strength[1]) == (594_999, -1, 0.4, 0.5)


def test_a_duplication_copies_sites_in_tandem():
    assert edited("dup:chr1:300-400kb").tracks.sites.position.tolist() == [102_000, 305_000, 405_000, 800_000]


def test_an_edit_smaller_than_a_bin_changes_its_site_and_moves_nothing():
    assert edited("del:chr1:304-306kb").tracks.sites.position.tolist() == [102_000, 700_000]
    flipped = edited("inv:chr1:101-104kb").tracks.sites
    assert (flipped.position // 10_000).tolist() == [10, 30, 70]
    assert flipped.strand.tolist() == [-1, 1, -1]


def test_overlapping_deletions_remove_their_union():
    assert (
        edited("del:chr1:200-400kb", "del:chr1:300-500kb").layout.segments
        == edited("del:chr1:200-500kb").layout.segments
    )


def test_site_gene_and_track_edits_change_only_their_target():
    tracks = edited(
        "ctcf-set:chr1:305,000=10", "ctcf-add:chr1:900,000:-", "gene:abc=0", "track:DNase:chr1:0-500kb=0.5"
    ).tracks
    assert tracks.sites.strength.tolist() == [0.2, 0.1, 0.8, 0.9]
    assert tracks.genes.expression.tolist() == [0]
    assert tracks.marks["DNase"].binned(range(2), 500_000).tolist() == [0.5, 1]


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["del:chr2:1-2kb"], "only changes its own chromosome"),
        (["inv:chr1:100-300kb", "inv:chr1:200-400kb"], "ambiguous"),
        (["del:chr1:100-300kb", "dup:chr1:150-200kb"], "has deleted that span"),
        (["del:chr1"], "delete all"),
        (["ctcf-del:chr1:1-2kb"], "nearest is at 102,000"),
        (["ctcf-set:chr1:305,000=101"], "percentile"),
        (["gene:Abc=-1"], "Write it like"),
        (["ctcf-add:chr1:5,000"], "Write it like"),
        (["delete:chr1:1-2kb"], "Did you mean del"),
        (["dup:chr1:100-300kb"] * 30, "pieces"),
    ],
)
def test_an_impossible_edit_says_why(texts, cause):
    with pytest.raises(InputError, match=cause):
        edited(*texts)


def test_too_many_edits_are_refused(workspace):
    with pytest.raises(InputError, match="limit"):
        workspace.study("epha4-simulated", "Pax3", edits=["ctcf-flip:chr1"] * (MAX_EDITS + 1))
