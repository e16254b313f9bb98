"""One experiment, in the forms that different programs write."""

import gzip
import tracemalloc
from pathlib import Path

import cooler
import numpy as np
import pandas as pd
import pybigtools
import pytest

from explorer.errors import InputError
from explorer.formats.bed import read_motifs, read_pairs, read_peaks, read_signal
from explorer.formats.expression import read_expression
from explorer.formats.genes import read_genes
from explorer.formats.map_readers import open_map
from explorer.formats.table_writers import write_table
from explorer.genome.region import Assembly
from explorer.samples.maps import LocalMap

FILES = Path(__file__).with_name("files")
SUMMITS = [["chr1", 1090, 12.5], ["chr1", 5020, 1113.0]]
NARROW = ["chr1\t1000\t1200\ta\t500\t.\t12.5\t-1\t3\t90", "chr1\t5000\t5300\tb\t900\t.\t1113\t-1\t3\t20"]
TOY = Assembly("toy", {"chr1": 295_000, "chr2": 100_000})


def summits(path):
    peaks = read_peaks(path)
    return peaks.assign(start=(peaks.start + peaks.end) // 2)[["chrom", "start", "value"]].to_numpy().tolist()


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("a.narrowPeak", NARROW),
        ("encode.bed", NARROW),
        ("grouped.narrowPeak", [line.replace("1113", "1,113.0") for line in NARROW]),
        ("german.narrowPeak", [line.replace("1113", "1.113,0").replace("12.5", "12,5") for line in NARROW]),
        (
            "a.gappedPeak",
            [
                "chr1\t590\t1590\ta\t5\t.\t0\t0\t0\t2\t1,1\t0,999\t12.5\t3\t2",
                "chr1\t4020\t6020\tb\t9\t.\t0\t0\t0\t3\t1,9,1\t0,50,1999\t1113\t3\t2",
            ],
        ),
        ("summits.bed", ["chr1\t1090\t1091\ta\t12.5", "chr1\t5020\t5021\tb\t1113"]),
        ("ucsc.txt", [f"585\t{line}" for line in NARROW]),
        (
            "macs.xls",
            [
                "# MACS",
                "chr\tstart\tend\tlength\tabs_summit\tpileup\t-log10(pvalue)\tfold_enrichment\tname",
                "chr1\t1001\t1200\t200\t1090\t9\t5\t12.5\ta",
                "chr1\t5001\t5300\t300\t5020\t8\t6\t1113\tb",
            ],
        ),
        (
            "homer.txt",
            [
                "#PeakID\tchr\tstart\tend\tstrand\tNormalized Tag Count\tfocus ratio",
                "p1\tchr1\t991\t1190\t+\t12.5\t0.8",
                "p2\tchr1\t4921\t5120\t+\t1113\t0.7",
            ],
        ),
        (
            "units.csv",
            ["chr,start,end,summit,signal", ",bp,bp,bp,", "chr1,1000,1200,90,12.5", "chr1,5000,5300,20,1113"],
        ),
        ("r.txt", ["seqnames start end signalValue peak", "1 chr1 1000 1200 12.5 90", "2 chr1 5000 5300 1113 20"]),
        ("any_order.csv", [",Signal,End,Summit,Chr,Start", "0,12.5,1200,90,chr1,1000", "1,1113,5300,20,chr1,5000"]),
    ],
)
def test_each_peak_caller_gives_the_same_summits_and_signal(file, name, lines):
    assert summits(file("\n".join(lines), name)) == SUMMITS


def test_a_bigbed_reads_as_its_text(tmp_path):
    rows = [(chrom, int(start), int(end), rest) for chrom, start, end, rest in (row.split("\t", 3) for row in NARROW)]
    pybigtools.open(str(tmp_path / "a.bb"), "w").write({"chr1": 10_000}, rows)
    assert summits(tmp_path / "a.bb") == SUMMITS


def test_only_a_guess_is_reported(file):
    assert read_peaks(file("\n".join(NARROW), "a.narrowPeak")).attrs["notes"] == []
    assert read_peaks(file("\n".join(NARROW), "a.txt")).attrs["notes"] == [
        "Column 7 of a.txt was taken for the signal."
    ]


@pytest.mark.parametrize("name", ["pileup.bedgraph", "pileup.bw"])
@pytest.mark.parametrize("unit", [1, 0.003])
def test_the_peaks_of_coverage_are_found_in_any_unit(tmp_path, name, unit):
    start, centres, heights = np.arange(0, 400_000, 20), [50_010, 51_000, 300_000], [40, 15, 90]
    bells = sum(
        height * np.exp(-(((start + 10 - at) / 90) ** 2) / 2) for at, height in zip(centres, heights, strict=True)
    )
    value = unit * (bells + np.random.default_rng(0).poisson(1, len(start)))
    rows = pd.DataFrame({"chrom": "chr1", "start": start, "end": start + 20, "value": value})
    if name.endswith(".bw"):
        pybigtools.open(str(tmp_path / name), "w").write({"chr1": 2_000_000}, rows.itertuples(index=False, name=None))
    else:
        rows.to_csv(tmp_path / name, sep="\t", header=False, index=False)
    peaks = read_peaks(tmp_path / name)
    np.testing.assert_allclose(peaks.start, centres, atol=50)
    np.testing.assert_allclose(peaks.value / unit, heights, rtol=0.2)


def test_strands_of_one_sign_say_nothing():
    assert not read_peaks(FILES / "homer_mm39.bed").strand.any()


def test_jaspars_strand_is_in_the_seventh_column():
    assert read_motifs(FILES / "jaspar.tsv")[["strand", "score"]].to_numpy().tolist() == [[1, 830], [-1, 900]]


def test_a_bedgraph_keeps_values_that_look_like_row_numbers():
    assert read_signal(FILES / "small.bedgraph").value.tolist() == [0, 1, 2]


def test_a_pair_with_an_unknown_end_is_skipped_and_counted():
    pairs = read_pairs(FILES / "unknown.bedpe")
    assert pairs.to_numpy().tolist() == [["chr1", 100, 200, 5000, 5100]]
    assert "Skipped 1 of the 2" in pairs.attrs["notes"][0]


@pytest.mark.parametrize(
    ("name", "genes"),
    [
        ("refGene.gtf", [("OR4F29", 367_658), ("OR4F29", 621_095), ("RNU1-1", 16_840_616), ("RNU1-1", 147_509_999)]),
        ("appended.gtf", [("A", 99), ("B", 4999)]),
        ("mrna.gff3", [("A", 99)]),
        ("escapes.gff3", [("B", 999), ("Su(var),1", 99)]),
    ],
)
def test_every_gene_of_an_annotation_is_read_once(name, genes):
    assert sorted(read_genes(FILES / name)[["name", "start"]].itertuples(index=False, name=None)) == genes


def test_a_gtf_takes_less_memory_than_its_size(file):
    exon = 'chr1\tx\texon\t101\t200\t.\t+\t.\tgene_id "A"; transcript_id "A1"; note "' + "x" * 400 + '";\n'
    path = file(exon * 10_000, "a.gtf")
    tracemalloc.start()
    genes, peak = read_genes(path), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(genes) == 1
    assert peak < path.stat().st_size / 4


def test_a_gct_file_is_an_expression_table():
    genes = pd.DataFrame({"name": ["A", "B"], "id": ["ENSG1", "ENSG2"]})
    assert read_expression(FILES / "gtex.gct", genes, ["Lung"]).tolist() == [6, 2]


@pytest.mark.parametrize("form", ["hic-pro", "fit-hi-c", "fit-hi-c output", "cooler dump"])
def test_each_list_of_contacts_gives_the_same_pixels(tmp_path, form):
    left, right = np.triu_indices(30)
    bins = cooler.binnify(pd.Series(TOY.lengths), 10_000)
    count, middle = left + 2.5 * right, ((bins.start + bins.end) // 2).to_numpy()
    fit_hi_c = {"chr1": "chr1", "fragmentMid1": middle[left], "chr2": "chr1", "fragmentMid2": middle[right]}
    joined = {f"{name}{end}": bins[name].to_numpy()[at] for end, at in ((1, left), (2, right)) for name in bins.columns}
    columns = {
        "hic-pro": {"a": left + 1, "b": right + 1, "count": count},
        "fit-hi-c": fit_hi_c | {"count": count},
        "fit-hi-c output": fit_hi_c | {"contactCount": count, "p-value": 0.5, "q-value": 1, "bias1": 1},
        "cooler dump": joined | {"count": count, "balanced": 0.1},
    }[form]
    path = tmp_path / ("a_10000_iced.matrix" if form == "hic-pro" else "a.txt")
    pd.DataFrame(columns).to_csv(path, sep="\t", header=form == "fit-hi-c output", index=False)
    if form == "hic-pro":
        with pytest.raises(InputError, match=r"a_10000_abs\.bed"):
            open_map(path, TOY)
        bins.assign(number=bins.index + 1).to_csv(tmp_path / "a_10000_abs.bed", sep="\t", header=False, index=False)
    opened = open_map(path, TOY)
    assert opened.bin_sizes == [10_000]
    assert sorted(zip(*vars(opened.pixels("chr1", 10_000)).values(), strict=True)) == list(
        zip(left, right, count, strict=True)
    )


def test_scaled_raw_counts_are_balanced_and_rounded_balanced_ones_are_not(tmp_path):
    genome = Assembly("toy", cooler.Cooler(str(FILES / "scaled.cool")).chromsizes.to_dict())
    assert "ICE" in LocalMap(open_map(FILES / "scaled.cool", genome), "", genome, "auto").normalisation("chrA", None)
    left, right = np.triu_indices(30)
    count = np.random.default_rng(0).lognormal(1, 1, len(left)).round(1)
    pd.DataFrame({0: left * 10_000, 1: right * 10_000, 2: count}).to_csv(
        tmp_path / "chr1.csv", header=False, index=False
    )
    assert (
        LocalMap(open_map(tmp_path / "chr1.csv", TOY), "", TOY, "auto").normalisation("chr1", None)
        == "already balanced"
    )


def test_an_mcool_with_numbered_levels_opens():
    level = cooler.Cooler(f"{FILES / 'legacy.mcool'}::0")
    assert open_map(FILES / "legacy.mcool", Assembly("toy", level.chromsizes.to_dict())).bin_sizes == [level.binsize]


def test_a_table_named_gz_is_compressed(tmp_path):
    write_table(tmp_path / "a.csv.gz", pd.DataFrame({"a": [1], "b": [2]}), {})
    assert gzip.decompress((tmp_path / "a.csv.gz").read_bytes()).endswith(b"a,b\n1,2\n")


def test_a_bedgraph_is_as_the_ucsc_browser_needs_it(tmp_path):
    rows = pd.DataFrame(
        {"chrom": "chr1", "start": [50, 0, 90], "end": [80, 60, 99], "effect": [1, 2, np.nan], "x": "y"}
    )
    write_table(tmp_path / "a.bedgraph", rows, {})
    track, *lines = (line for line in (tmp_path / "a.bedgraph").read_text().splitlines() if line[0] != "#")
    assert track.startswith("track type=bedGraph ")
    assert lines == ["chr1\t0\t50\t2", "chr1\t50\t80\t1"]
