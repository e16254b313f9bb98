from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.errors import InputError
from explorer.genome.carrying import carried
from explorer.genome.genotype import Genotype
from explorer.genome.notation import parse_edit
from explorer.genome.region import Assembly, Region
from explorer.genome.tracks import Genes, Signal, Sites, Tracks
from explorer.genome.variants import MAX_EDITS, Breakend, Junctions

GENOME = Assembly("toy", dict.fromkeys(["chr1", "chr2", "chr3"], 1_000_000))
TRACKS = Tracks(
    "chr1",
    1_000_000,
    Sites(*map(np.array, ([102_000, 305_000, 700_000], [1, 1, -1], [0.2, 0.5, 0.8], [0.9, 0.4, 0], [0, 0, 0.3]))),
    Genes(np.array([150_000]), np.array([550_000]), np.array([1]), np.array(["Abc"], object), np.array([5.0])),
    {"DNase": Signal(np.array([0]), np.array([1_000_000]), np.array([1.0]))},
    centromere=50_000,
)
REFERENCE = {
    "chr1": TRACKS,
    "chr2": replace(TRACKS, chrom="chr2"),
    "chr3": replace(TRACKS, chrom="chr3", centromere=900_000),
}


def parse(text):
    return parse_edit(text, lambda place: GENOME.parse(place) or Region("chr1", 150_000, 550_000))


def haplotype(*edits, homologue=0):
    return Genotype.of(REFERENCE, [parse(edit) if isinstance(edit, str) else edit for edit in edits]).haplotypes[
        homologue
    ]


def tracks(*edits):
    return carried(haplotype(*edits).paths[0])


def chromosomes(*edits, homologue=0):
    """The rearranged ones, as text in kilobases."""

    def written(segment):
        ends = (segment.start / 1000, segment.end / 1000)[:: segment.strand]
        return f"{segment.chrom[3:]}:{ends[0]:g}>{ends[1]:g}" if segment.chrom else "new"

    return sorted(
        " ".join(map(written, path)) for path in haplotype(*edits, homologue=homologue).paths if path.junctions
    )


@pytest.mark.parametrize(
    "text",
    [
        *("del:chr1:1,000-2,000", "dup:chr1:1,000-2,000=4@het", "inv:chr1:5-60@edited@het2", "gene:Abc=0@copy2"),
        *("ctcf-flip:chr1:5-6", "ctcf-set:chr1:5-6=25", "ctcf-add:chr1:5,000:-=90", "track:DNase:chr1:1-2=0.5"),
        *("ins:chr1:5,000=chr2:10-2,000:-", "ins:chr1:5,000=50000", "tra:chr1:5,000:chr2:7,000", "bnd:chr1:5,000:+"),
        "bnd:chr1:5,000:+:chr2:7,000:-/chr2:9,000:+:chr1:5,000:-",
    ],
)
def test_an_edit_is_written_as_it_is_read(text):
    assert str(parse(text)) == text


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        (["del chr1:200-400kb", "del:chr1:300-500kb"], ["1:0>200 1:500>1000"]),
        (["dup:chr1:200-400kb=4"], ["1:0>400 1:200>400 1:200>400 1:200>1000"]),
        (["dup:chr1:200-400kb", "del:chr1:200-400kb"], []),
        (["dup:chr1:200-400kb", "inv:chr1:250-300kb@copy2"], ["1:0>400 1:200>250 1:300>250 1:300>1000"]),
        (["dup:chr1:200-400kb", "del:chr1:100-500kb"], ["1:0>100 1:500>1000"]),
        (["inv:chr1:100-300kb", "dup:chr1:200-400kb"], ["1:0>100 1:300>100 1:300>400 1:300>100 1:300>1000"]),
        (["dup:chr1:200-400kb", "inv:chr1:100-300kb"], ["1:0>100 1:300>100 1:300>400 1:200>1000"]),
        (["inv:chr1:200-600kb", "del:chr1:150-250kb@edited"], ["1:0>150 1:550>200 1:600>1000"]),
        (["ins:chr1:200kb=chr2:10-30kb:-"], ["1:0>200 2:30>10 1:200>1000"]),
        (["inv:chr1:100-300kb", "ins:chr1:250kb=chr2:10-30kb"], ["1:0>100 1:300>250 2:30>10 1:250>100 1:300>1000"]),
        (["ins:chr1:200kb=50kb"], ["1:0>200 new 1:200>1000"]),
        (["tra:chr1:200kb:chr2:600kb"], ["1:0>200 2:600>1000", "2:0>600 1:200>1000"]),
        (["tra:chr1:200kb:chr3:600kb"], ["1:0>200 3:600>0", "1:1000>200 3:600>1000"]),
        (["bnd:chr1:200kb:+:chr2:600kb:-/chr2:600kb:+:chr1:200kb:-"], ["1:0>200 2:600>1000", "2:0>600 1:200>1000"]),
        (
            ["bnd:chr1:200kb:+:chr2:600kb:-/chr2:600,050:+:chr1:200kb:-"],
            ["1:0>200 2:600>1000", "2:0>600.05 1:200>1000"],
        ),
        (["bnd:chr2:400kb:+:chr1:200kb:-/chr2:300kb:-:chr1:200kb:+"], ["1:0>200 2:300>400 1:200>1000"]),
        (["bnd:chr1:800kb:+:chr1:200kb:-/chr1:300kb:+:chr1:800kb:-"], ["1:0>800 1:200>300 1:800>1000"]),
        (["bnd:chr1:200kb:+:chr2:600kb:-"], ["1:0>200 2:600>1000", "2:0>600 new", "new 1:200>1000"]),
        (["bnd:chr1:200kb:+"], ["1:0>200 new", "new 1:200>1000"]),
    ],
)
def test_edits_make_these_chromosomes_in_the_order_given(edits, expected):
    assert chromosomes(*edits) == expected


@given(st.permutations(range(1, 9)), st.integers(2, 8), st.lists(st.sampled_from([1, -1]), min_size=8, max_size=8))
def test_a_shattered_chromosome_is_put_together_from_its_junctions(order, kept, strands):
    pieces = [
        (0, 100_000, 1),
        *((at * 100_000, at * 100_000 + 90_000, strand) for at, strand in zip(order[:kept], strands, strict=False)),
    ]
    pieces.append((900_000, 1_000_000, 1))
    ends = [
        Breakend("chr1", at, side) for start, end, strand in pieces for at, side in ((start, -1), (end, 1))[::strand]
    ]
    junctions = [pair for pair in zip(ends[1::2], ends[2::2], strict=False) if pair[0].position != pair[1].position]
    (path,) = (path for path in haplotype(Junctions(tuple(junctions[::-1]))).paths if path.chrom == "chr1")
    expected = np.concatenate([np.arange(start + 500, end, 1000)[::strand] for start, end, strand in pieces])
    np.testing.assert_allclose(path.to_reference(np.arange(500, path.length, 1000)), expected, atol=1)


def test_phased_variants_share_a_copy_and_the_only_x_carries_all():
    edits = "del:chr1:100-200kb@het", "del:chr1:300-400kb@het2", "del:chr1:500-600kb@het", "del:chr1:800-900kb"
    assert chromosomes(*edits) == ["1:0>100 1:200>500 1:600>800 1:900>1000"]
    assert chromosomes(*edits, homologue=1) == ["1:0>300 1:400>800 1:900>1000"]
    male = Genotype.of(REFERENCE, [parse("tra:chr1:200kb:chr2:600kb")], single=["chr1"])
    assert [[path.chroms for path in one.paths] for one in male.haplotypes][1] == [["chr2"], ["chr3"]]
    assert (male.weight("chr1"), male.weight("chr2")) == (1, 0.5)


def test_a_deletion_shortens_distances_and_the_gene_across_it():
    found = tracks("del:chr1:200,000-400,123")
    assert found.sites.position.tolist() == [102_000, 499_877]
    assert (found.genes.start[0], found.genes.end[0]) == (150_000, 349_877)


def test_a_gene_is_transcribed_across_an_insertion_and_ends_at_a_translocation():
    assert tracks("ins:chr1:200kb=50kb").genes.end.tolist() == [600_000]
    assert tracks("inv:chr1:300-900kb").genes.end.tolist() == [300_000]
    assert tracks("tra:chr1:200kb:chr2:600kb").genes.end.tolist() == [200_000]


def test_an_inversion_mirrors_positions_and_flips_motifs():
    sites = tracks("inv:chr1:300-600kb").sites
    assert (sites.position[1], sites.strand[1], sites.reverse_motif[1], sites.strength[1]) == (594_999, -1, 0.4, 0.5)


def test_a_site_edit_before_a_duplication_is_copied_and_one_after_it_is_not():
    dup, flip = "dup:chr1:300-400kb", "ctcf-flip:chr1:305,000"
    assert tracks(dup).sites.position.tolist() == [102_000, 305_000, 405_000, 800_000]
    strands = [
        tracks(*edits).sites.strand[1:3].tolist() for edits in ((flip, dup), (dup, flip), (dup, f"{flip}@copy2"))
    ]
    assert strands == [[-1, -1], [-1, 1], [1, -1]]


def test_a_site_goes_with_its_motif_and_a_gene_with_its_promoter():
    def binding(span):
        return tracks(f"del:chr1:{span}").sites.within(300_000, 310_000).binding.sum()

    assert binding("304,991-305,010") == 0
    assert binding("305,010-305,200") == 1
    assert binding("305,000-305,001") < 0.15 < 0.75 < binding("305,009-305,200") < 1
    left = [tracks(f"del:chr1:{span}").genes.intact.sum() for span in ("150,000-150,001", "140-150kb", "149-151kb")]
    assert left == pytest.approx([1, 0.5, 0], abs=0.002)


def test_site_gene_and_track_edits_change_only_their_target():
    found = tracks("ctcf-set:chr1:305,080=10", "ctcf-add:chr1:900,000:-", "gene:abc=0", "track:DNase:chr1:0-500kb=0.5")
    assert found.sites.strength.tolist() == [0.2, 0.1, 0.8, 0.9]
    assert found.genes.expression.tolist() == [0]
    assert found.marks["DNase"].binned(range(2), 500_000).tolist() == [0.5, 1]


def test_a_site_added_along_the_edited_chromosome_points_as_it_is_drawn():
    for earlier in ("inv:chr1:400-600kb", "ins:chr1:400kb=200kb"):
        added = tracks(earlier, "ctcf-add:chr1:450,000:+@edited").sites.within(400_000, 600_000)
        assert (added.position.tolist(), added.strand.tolist()) == ([450_000], [1])


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["del:chr1:100-300kb", "dup:chr1:150-200kb"], "has deleted that span"),
        (["del:chr1:100-300kb", "tra:chr1:200kb:chr2:5kb"], "no DNA at chr1:200,000"),
        (["tra:chr1:200kb:chr2:600kb", "inv:chr1:100-300kb"], "on two chromosomes"),
        (["tra:chr1:200kb:chr1:600kb"], "on one chromosome"),
        (["tra:chr1:200-300kb:chr2:600kb"], "one position is needed"),
        (["bnd:chr1:2kb:+:chr2:6kb:-/chr1:2kb:+:chr3:6kb:-"], "one end twice"),
        (["ctcf-del:chr1:305,000@copy2"], "no copy 2"),
        (["ctcf-del:chr1:1-2kb"], "nearest is at 102,000"),
        (["ctcf-set:chr1:305,000=101"], "percentile"),
        (["dup:chr1:1-2kb=1"], "2 to 100 copies"),
        (["del:chr1:1-2kb@hett"], "can end in @het"),
        (["gene:Abc=-1"], "Write it like"),
        (["ctcf-add:chr1:5,000"], "Write it like"),
        (["delete:chr1:1-2kb"], "Did you mean del"),
        (["dup:chr1:100-300kb=100", "dup:chr1:50-350kb=100"], "pieces"),
    ],
)
def test_an_impossible_edit_says_why(texts, cause):
    with pytest.raises(InputError, match=cause):
        haplotype(*texts)


def test_too_many_edits_are_refused(workspace):
    with pytest.raises(InputError, match="limit"):
        workspace.study("epha4-simulated", "Pax3", edits=["ctcf-flip:chr1"] * (MAX_EDITS + 1))
