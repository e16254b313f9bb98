import pytest

from explorer.errors import InputError
from explorer.genome.nomenclature import is_nomenclature, parse_nomenclature, stated_build
from explorer.genome.notation import parse_edit
from explorer.genome.region import Assembly

GENOME = Assembly("toy", dict.fromkeys(["chr1", "chr2", "chrX"], 10**6), accessions={"NC_000001.10": "chr1"})


def parse(text):
    return parse_nomenclature(text, GENOME) if is_nomenclature(text) else parse_edit(text, GENOME.parse)


@pytest.mark.parametrize(
    ("text", "edit"),
    [
        ("chr1:g.100A>G", "chr1:g.100A>G"),
        ("NC_000001.10:g.100a>g @het2", "chr1:g.100A>G@het2"),
        ("1:g.100del", "del:chr1:99-100"),
        ("chr1:g.100_102delACG@het", "del:chr1:99-102@het"),
        ("chr1:g.(?_101)_(900_950)del", "del:chr1:100-900"),
        ("chr1:g.101_900dup", "dup:chr1:100-900"),
        ("chr1(GRCh37):g.101_1,900inv", "inv:chr1:100-1,900"),
        ("chr1:g.100_101insACG", "chr1:g.100_101insACG"),
        ("chr1:g.100_101insN[500]", "ins:chr1:100=500"),
        ("chr1:g.100_101ins[chr2:g.501_900inv]", "ins:chr1:100=chr2:500-900:-"),
        ("chr1:g.100delinsTT", "chr1:g.100delinsTT"),
        ("chr1:g.100_101delACinsT", "chr1:g.100_101delACinsT"),
        ("chr1:g.101_900delinsTT", "del:chr1:100-898"),
        ("arr[GRCh37] 2q36.1(101_900)x1", "del:chr2:100-900@het"),
        ("46,XY.arr[hg19] 2q36.1q36.3(1,001-9,000)×4 pat", "dup:chr2:1,000-9,000=3@het2"),
        ("arr 2p25.3(50x2,101_900x0,990x2)", "del:chr2:100-900"),
        ("arr[GRCh37] Xq28(101_900)x2", "dup:chrX:100-900"),
        ("seq[GRCh37] del(2)(q36.1) chr2:g.101_900del", "del:chr2:100-900@het"),
        ("ogm[GRCh37] t(1;2)(p22;q12)(1,000;2,000)", "tra:chr1:1,000:chr2:2,000@het"),
    ],
)
def test_a_report_counts_from_one_and_its_edit_reads_back(text, edit):
    assert str(parse(text)) == edit
    assert parse(edit) == parse(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t(3;14)(p22;q12)", "base positions of its breakpoints are missing.*tra:"),
        ("46,XX,inv(2)(p21q31)", "are missing.*inv:"),
        ("arr[GRCh37] 2q36.1(101_900)x1~2", "a whole copy number"),
        ("arr[GRCh37] 2q36.1(101_900)x2", "the normal one"),
        ("NM_000518.5:c.20A>T", "genomic form"),
        ("chr1:g.100_105delAC", "span 6 bp, but it states 2"),
        ("chr1:g.100_105insAC", "two bases that it lies between"),
        ("chr1:g.900_100del", "smaller comes first"),
        ("chr1:g.2000000A>G", "Check the assembly"),
        ("chr1:g.100A>G@hetero", "nothing more"),
    ],
)
def test_what_cannot_be_used_says_what_is_missing(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


def test_places_names_and_edits_are_not_taken_for_reports():
    assert not any(
        map(is_nomenclature, ["chr1:1-2Mb", "ARRB1", "Seq1", "ARR3", "DelB", "del chr2:1-5", "gene:Pax3=0.5"])
    )
    assert [stated_build(text) for text in ("arr[hg19] 2q(1_2)x1", "NC_000001.11:g.5del", "chr1:g.5del")] == [
        *("hg19", "NC_000001.11", None)
    ]
