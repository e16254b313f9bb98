"""Files of variants, as the standards define them and as callers write them."""

from pathlib import Path

import pytest

from explorer.errors import InputError
from explorer.formats.calls import Rules
from explorer.formats.variants import read_calls

FILES = Path(__file__).with_name("files")
DELETION = "del:chr1:76400000-78060000"


def outcomes(path, sample=None, **rules):
    calls = read_calls(path, Rules(**rules), sample).calls
    return {call.name: str(call.variant).replace(",", "") if call.variant else call.not_modelled for call in calls}


@pytest.fixture
def vcf(file):
    """Rows of CHROM, POS, REF, ALT, INFO and any genotype columns, named a, b, c…"""

    def write(*rows, version="4.2"):
        split = [row.split() for row in rows]
        lines = [[*row[:2], name, *row[2:4], ".", "PASS", *row[4:]] for name, row in zip("abcdef", split, strict=False)]
        header = ["#CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO", "FORMAT", "S"][: len(lines[0])]
        return file("\n".join([f"##fileformat=VCFv{version}", *map("\t".join, [header, *lines])]), "a.vcf")

    return write


def test_every_kind_of_record_has_its_outcome():
    dispersed = "it is a dispersed duplication, and the file does not say where the copy lands"
    assert outcomes(FILES / "kinds.vcf") == {
        **dict.fromkeys(["control", "dragen_loss", "bnd_del_a", "bnd44"], f"{DELETION}@het"),
        "homref": "it is not carried (genotype 0/0)",
        "nocall": "it was not called (genotype ./.)",
        "failed": "it failed the filter LowQual",
        "cnv_cn0": DELETION,
        **dict.fromkeys(["gcnv_dup", "tandem"], "dup:chr1:76400000-78060000@het"),
        **dict.fromkeys(["multi_short_first", "multi44"], "del:chr1:76400000-76405000@het"),
        "del_no_end": "it has no END or SVLEN, so its length is unknown",
        "del_me": "del:chr1:76400000-76406000@het",
        **dict.fromkeys(["dispersed", "dispersed44"], dispersed),
        "snv2:1": "chr1:g.76400000A>G@het",
        "snv2:2": "chr1:g.76400000A>T@het2",
        "indel": "del:chr1:76400000-76400001@het",
        "indel_mid": "del:chr1:76404999-76405001@het",
        "=1+1": "inv:chr1:76400000-78060000@het",
    }
    assert outcomes(FILES / "kinds.vcf", ignore_filter=True)["failed"] == f"{DELETION}@het"


@pytest.mark.parametrize(
    ("row", "outcome"),
    [
        # Genotypes and copy numbers
        ("1 100 N <DEL> END=900 GT 0|1", "del:1:100-900@het2"),
        ("1 100 N <DEL> END=900 GT 1|0", "del:1:100-900@het"),
        ("1 100 N <DEL> END=900 GT 1/1", "del:1:100-900"),
        ("X 100 N <DEL> END=900 GT 1", "del:X:100-900"),
        ("1 100 N <DEL> END=900 GT:FT 0/1:MinGQ", "it failed the filter MinGQ"),
        ("1 100 N <DEL> END=900", "del:1:100-900"),
        ("1 100 N <DEL> END=900;SOMATIC PR 3,4", "del:1:100-900@het"),
        ("1 100 N <DUP> END=900 GT:CN ./1:5", "dup:1:100-900=4@het"),
        ("1 100 N <DUP> END=900 GT:CN 1/1:6", "dup:1:100-900=3"),
        ("X 100 N <DUP> END=900 GT:CN 1:2", "dup:X:100-900"),
        ("1 100 N <DEL>,<DUP> END=900 GT:CN 1:1", "del:1:100-900@het"),
        ("1 100 N <DEL>,<DUP> END=900 GT:CN ./.:3", "dup:1:100-900@het"),
        ("1 100 N <DEL>,<DUP> END=900 CN 0", "del:1:100-900"),
        ("1 100 N <DEL> END=900 GT:CN 0/1:0", "del:1:100-900@het"),
        ("1 100 N <CNV> END=900 GT:CN ./.:2", "its copy number is the normal one"),
        ("1 100 N <CNV> END=900", "it gives no copy number, so it may be a loss or a gain"),
        ("1 100 N <CN0>,<CN3> END=900 GT 0|2", "dup:1:100-900=3@het2"),
        ("1 100 N . END=900 GT:CN ./.:2", "it is no variant (ALT .)"),
        ("1 100 N <DEL> END=900 GT 0/2", "its genotype names allele 2, which ALT does not have"),
        # Bases
        ("1 100 R G .", "1:g.100N>G"),
        ("1 100 N <DEL> END=1e30", "END is 1e30, which is more than any chromosome holds"),
        ("1 100 A ACG .", "1:g.100_101insCG"),
        ("1 100 ACGT ATTT .", "1:g.101_102delCGinsTT"),
        (f"1 100 N {'AC' * 50} SVTYPE=INS", "ins:1:100=99"),
        (f"1 100 {'A' * 61} {'T' * 61} .", "inv:1:99-160"),
        # Manta, Delly, Sniffles and GRIDSS
        ("1 100 A <INS> LEFT_SVINSSEQ=ACG;RIGHT_SVINSSEQ=TT", "ins:1:100=5"),
        ("1 100 A <INS:ME:ALU> SVLEN=280", "ins:1:100=280"),
        ("1 100 A <TRA> CHR2=2;END=500;CT=3to5", "bnd:1:100:+:2:499:-"),
        ("1 100 N <TRA> CHR2=2;END=500;STRANDS=--:12", "bnd:1:99:-:2:499:-"),
        ("1 100 A ATT]2:500] . GT .", "bnd:1:100:+:2:500:+"),
        ("1 900 A A[1:101[ .", "dup:1:100-900"),
        ("1 100 A .TTA .", "bnd:1:99:-"),
        ("1 100 A ATT. .", "bnd:1:100:+"),
        # gnomAD
        ("1 100 N <CTX> CHR2=2;END=101;END2=500;CPX_TYPE=CTX_PP/QQ", "tra:1:100:2:500"),
        ("1 100 N <BND> CHR2=2;END=101;POS2=500", "it does not say which sides of its two breaks are joined"),
        ("1 100 N <INS> SVLEN=-1", "it is an insertion of unknown length"),
        ("1 100 N <INS> SVLEN=400;SOURCE=INS_2:500-900", "ins:1:100=2:500-900"),
        ("1 100 N <CPX> CPX_TYPE=dDUP;CPX_INTERVALS=DUP_2:500-900,INV_2:500-900", "ins:1:100=2:500-900:-"),
        (
            "1 100 N <CPX> CPX_TYPE=delINV;CPX_INTERVALS=DEL_1:100-200,INV_1:200-900",
            "bnd:1:100:+:1:900:+/1:200:-:1:900:-",
        ),
    ],
)
def test_a_record_means_what_its_caller_meant(vcf, row, outcome):
    assert outcomes(vcf(row)) == {"a": outcome}


def test_where_one_copy_is_lost_the_other_has_all_the_copies(vcf):
    path = vcf("1 100 N <DEL>,<DUP> END=900 GT:CN 1/2:3")
    assert outcomes(path) == {"a:1": "del:1:100-900@het", "a:2": "dup:1:100-900=3@het2"}


def test_genotypes_are_never_missed_for_want_of_a_tidy_header(file):
    text = (FILES / "kinds.vcf").read_text()
    untidy = f"My calls\n\n{text.replace('#CHROM', '#chrom')}Total\t21\n"
    assert outcomes(file(untidy, "a.vcf")) == outcomes(FILES / "kinds.vcf")
    with pytest.raises(InputError, match="does not name its samples"):
        outcomes(file(text.split("\n", 2)[2], "a.vcf"))


@pytest.mark.parametrize("name", ["kinds.vcf", "family.bcf", "sv.bedpe"])
def test_a_file_over_the_limit_is_refused(name):
    with pytest.raises(InputError, match="has over 2 variants"):
        outcomes(FILES / name, limit=2)


def test_in_version_4_4_a_copy_number_belongs_to_an_allele(vcf):
    path = vcf("1 100 N <CNV>,<CNV> SVLEN=800,800;CN=0,3 GT:CN 1|2:3", version="4.4")
    assert outcomes(path) == {"a:1": "del:1:100-900@het", "a:2": "dup:1:100-900=3@het2"}


@pytest.mark.parametrize(
    ("rows", "outcome"),
    [
        (["1 100 A A[2:501[ .", "2 501 A ]1:100]A ."], "bnd:1:100:+:2:500:-"),
        (["1 100 A A[2:501[ MATEID=b", "2 503 A ]1:102]A MATEID=a"], "bnd:1:100:+:2:500:-"),
        (["1 100 A A[2:501[ .", "1 111 A ]2:490]A ."], "bnd:1:100:+:2:500:-/1:110:-:2:490:+"),
        (["1 100 A <INV> END=900;CT=3to3", "1 100 A <INV> END=900;CT=5to5"], "inv:1:100-900"),
        (["1 100 A A]1:900] .", "1 101 A [1:901[A .", "1 900 A A]1:100] ."], "inv:1:100-900"),
        (["1 100 A A[2:501[ EVENT=e", "2 90000 A <DEL> END=95000;EVENT=e"], "bnd:1:100:+:2:500:-/2:90000:+:2:95000:-"),
    ],
)
def test_the_records_of_one_event_are_one_call(vcf, rows, outcome):
    assert outcomes(vcf(*rows)) == {"a": outcome}
    assert sorted(read_calls(vcf(*rows), Rules()).calls[0].records) == list("abc"[: len(rows)])


def test_junctions_far_apart_or_on_different_copies_stay_apart(vcf):
    assert len(outcomes(vcf("1 100 A A[2:501[ .", "1 90000 A ]2:490]A ."))) == 2
    assert len(outcomes(vcf("1 100 A A[2:501[ . GT 0|1", "1 111 A ]2:490]A . GT 1|0"))) == 2


def test_bcf_reads_as_its_vcf_does_for_each_sample():
    for sample in ("mother", "child", None):
        binary, text = (outcomes(FILES / name, sample) for name in ("family.bcf", "family.vcf"))
        assert list(binary.values()) == list(text.values())
    assert list(outcomes(FILES / "family.bcf", "child").values()) == [
        *("del:chr1:1000-5000@het2", "inv:chr1:10000-50000@het", "dup:chr1:60000-70000=3@het"),
        *("it failed the filter LowQual", "chr1:g.90000A>G"),
    ]
    assert "the first, mother, was read" in read_calls(FILES / "family.bcf", Rules()).notes[0]
    with pytest.raises(InputError, match="Did you mean child"):
        outcomes(FILES / "family.vcf", "chld")


def test_a_bedpe_gives_a_deletion_an_inversion_and_a_duplication(file):
    expected = [DELETION, "inv:chr1:74786262-75902133", "dup:chr1:77000100-78300100"]
    assert list(outcomes(FILES / "sv.bedpe").values()) == expected
    without_kinds = "\n".join(line.rpartition("\t")[0] for line in (FILES / "sv.bedpe").read_text().splitlines())
    assert list(outcomes(file(without_kinds, "sv.txt")).values()) == expected


def test_a_bedpe_may_have_a_header_genotypes_and_unknown_ends(file):
    rows = [
        "#chrom1 start1 end1 chrom2 start2 end2 name score strand1 strand2 type filter genotype",
        "1 99 100 2 500 501 a . + - BND PASS 0/1",
        "1 99 100 . -1 -1 b . + . BND PASS hom",
        "1 100 101 2 500 501 c . . . TRA PASS 0|1",
        "1 99 100 1 500 501 d . + - DEL LowQual 0/1",
    ]
    assert list(outcomes(file("\n".join(rows).replace(" ", "\t"), "a.bedpe")).values()) == [
        *("bnd:1:100:+:2:500:-@het", "bnd:1:100:+", "tra:1:100:2:500@het2", "it failed the filter LowQual")
    ]


def test_an_unreadable_row_is_reported_and_a_totals_row_is_no_variant(file, vcf):
    bed = file("chr1\t100\t900\ta\tDEL\nchr1\t1O0\t900\tb\tDUP\nchr1\t100\t900\tc\tgain\nTotal\t200\t2700\n")
    assert outcomes(bed, zygosity="het") == {
        "a": "del:chr1:100-900@het",
        "b": "line 2, column 2: '1O0' is not a position in base pairs",
        "c": "dup:chr1:100-900@het",
    }
    read = outcomes(vcf("1 x N <DEL> END=9", "1 100 N <DEL> END=x", "1 100", "1 100 N <DEL> END=900"))
    assert [outcome[:19] for outcome in read.values()] == [
        *("it is not a VCF rec", "END is 'x', which i", "it is not a VCF rec", "del:1:100-900")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "name\tedit\na\tdel:chr1:1,000-2,000\nb\tDelB\n",
        "My patients\r\n\r\nName,Edit\r\na,del:chr1:1,000-2,000\r\n,\r\nb,DelB\r\nTotal,2\r\n",
        'edit;note;name\n"del:chr1:1,000-2,000";"x;\ny";a\nDelB;;b',
    ],
)
def test_a_table_of_edits_is_read_as_spreadsheets_save_it(file, text):
    calls = read_calls(file(text, "a.csv"), Rules()).calls
    assert [(call.name, call.edit) for call in calls] == [("a", "del:chr1:1,000-2,000"), ("b", "DelB")]


@pytest.mark.parametrize("content", [b"not a BCF", (FILES / "family.bcf").read_bytes()[:-80]])
def test_a_broken_bcf_is_refused(file, content):
    with pytest.raises(InputError, match="Cannot read"):
        outcomes(file(content, "a.bcf"))
