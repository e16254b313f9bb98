import gzip

import numpy as np
import pandas as pd
import pybigtools
import pytest

from explorer.errors import InputError
from explorer.formats.bed import read_pairs, read_peaks, read_signal
from explorer.formats.expression import read_expression
from explorer.formats.genes import read_genes
from explorer.formats.table_writers import table_text
from tests.helpers import PEAKS

GENES = pd.DataFrame({"name": ["Abc", "Def", "Ghi"], "id": ["ENSG01", "ENSG02", "ENSG03"]})


@pytest.mark.parametrize(
    "text",
    [
        'track name="x y" description="a,b;c"\nbrowser position chr1:1-2\n# note\n' + PEAKS,
        "My peaks, 2024\nchrom\tstart\tend\tname\tscore\tstrand\tsignalValue\tp\tq\tpeak\n" + PEAKS,
        "\ufeff" + PEAKS.replace("\n", "\r\n"),
        "\n" + PEAKS.replace("\n", "\n\n") + "\t\t\t\n",
        PEAKS.replace("\t", " "),
        PEAKS.replace("\t", ","),
        PEAKS.replace("\t", ";").replace("12.5", "12,5").replace("40.25", "40,25"),
        PEAKS.replace("5000", "5,000").replace("1000", "1e+03"),
        PEAKS.replace("\n", "\t\n"),
        PEAKS.replace("5000", "5.000").replace("5300", "5.300"),
    ],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(file, text):
    assert read_peaks(file(text)).to_numpy().tolist() == read_peaks(file(PEAKS)).to_numpy().tolist()


def test_narrowpeak_signal_is_read_through_gzip(file):
    assert read_peaks(file(gzip.compress(PEAKS.encode()), "peaks.narrowPeak.gz")).value.tolist() == [12.5, 40.25, 3]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no rows"),
        (PEAKS.replace("5300", "oops"), "line 2, column 3"),
        (PEAKS.replace("5300", "300"), "ends before"),
        (PEAKS.replace("40.25", "1,250"), "line 2, column 7"),
        (PEAKS.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(file, content, cause):
    with pytest.raises(InputError, match=cause):
        read_peaks(file(content))


def test_bigwig_and_bedgraph_give_the_same_track(file, tmp_path):
    rows = [("chr1", 1000, 2000, 2.0), ("chr1", 7000, 8000, 5.0)]
    pybigtools.open(str(tmp_path / "a.bw"), "w").write({"chr1": 20_500}, rows)
    bedgraph = file("".join("\t".join(map(str, row)) + "\n" for row in rows), "a.bg")
    assert read_signal(tmp_path / "a.bw").to_numpy().tolist() == read_signal(bedgraph).to_numpy().tolist()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.gtf", 'chr1\tx\tgene\t101\t900\t.\t-\t.\tgene_id "ENSG01.4"; gene_name "Abc";\n'),
        (
            "b.gtf",
            'chr1\tx\texon\t101\t200\t.\t-\t.\tgene_id "ENSG01"; gene_name "Abc";\n'
            'chr1\tx\texon\t801\t900\t.\t-\t.\tgene_id "ENSG01"; gene_name "Abc";\n',
        ),
        ("a.gff3", "##gff-version 3\nchr1\tx\tgene\t101\t900\t.\t-\t.\tID=gene:ENSG01;Name=Abc\n"),
        ("a.bed", "chr1\t100\t500\tAbc\t0\t-\nchr1\t300\t900\tAbc\t0\t-\n"),
    ],
)
def test_every_gene_format_gives_one_zero_based_gene(file, name, text):
    assert read_genes(file(text, name))[["start", "end", "strand", "name"]].to_numpy().tolist() == [
        [100, 900, -1, "Abc"]
    ]


@pytest.mark.parametrize(
    "text",
    [
        "ABC\t1.5\ndef\t20\n",
        "TPM,gene\n1.5,Abc\n20,Def\n",
        "gene,length,TPM,FPKM\nENSG01.7,900,1.5,9\nENSG02.1,800,20,9\n",
        "id;fpkm\nENSG01;1,5\nENSG02;20\n",
        '"liver"\n"Abc"\t1.5\n"Def"\t20\n',
    ],
)
def test_expression_is_matched_by_symbol_or_id(file, text):
    np.testing.assert_array_equal(read_expression(file(text), GENES), [1.5, 20, np.nan])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X\t1\nY\t2\n", "Only 0 of the 2 rows"),
        ("g\ta\tb\nAbc\t1\t2\n", "`expression_columns`"),
        ("Abc\t-1\n", "not logarithms"),
    ],
)
def test_unusable_expression_is_refused(file, text, cause):
    with pytest.raises(InputError, match=cause):
        read_expression(file(text), GENES)


def test_pairs_are_put_left_end_first(file):
    assert read_pairs(file("chr1\t90\t99\tchr1\t10\t19\nchr1\t1\t2\tchr2\t1\t2\n")).to_numpy().tolist() == [
        ["chr1", 10, 19, 90, 99]
    ]


def test_a_name_like_a_formula_is_exported_as_text():
    text = table_text(pd.DataFrame({"gene": ["=1+1", "@x", "-", "ok"], "change": -1.5}), {"sample": "a,=1+1"}, ".csv")
    assert text.splitlines() == ['# {"sample": "a=1+1"}', "gene,change", "'=1+1,-1.5", "'@x,-1.5", "-,-1.5", "ok,-1.5"]


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("bigwig_chr9_*", read_signal),
        ("bedgraph_chr9_*", read_signal),
        ("bed_chr9_*", read_genes),
        ("gtf_chr9_*", read_genes),
    ],
)
def test_the_mirrors_track_samples_open(mirrored, name, read):
    assert read(mirrored(name)).query("chrom == 'chr9' and 4e6 < start < 6e6").shape[0] > 10


@pytest.mark.parametrize(
    ("text", "signal"),
    [
        ("chr1\t1\t9\t1\nchr1\t11\t19\t2\nchr1\t21\t29\t3\n", [1, 1, 1]),
        ("seqnames\tstart\tend\twidth\tstrand\nchr1\t1\t9\t8\t*\nchr1\t11\t15\t4\t*\n", [1, 1]),
        ("#chrom\tstart\tend\tsignal\tqvalue\nchr1\t1\t9\t50\t0.001\nchr1\t11\t19\t2\t0.04\n", [50, 2]),
        ("chr1\t1\t9\t0\nchr1\t11\t19\t0\n", [0, 0]),
    ],
)
def test_only_a_real_signal_is_taken_for_one(file, text, signal):
    assert read_signal(file(text)).value.tolist() == signal
