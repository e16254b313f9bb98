"""Convert the registry's odd sources to standard formats."""

import gzip
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from explorer.formats.chain import lift
from explorer.formats.map_readers import Pixels, open_map
from explorer.formats.r_objects import read_r_object, read_r_table
from explorer.genome.region import Assembly

_SQUARE_BIN = 100_000


def _run_lengths(encoded: Any) -> np.ndarray:
    return np.repeat(np.asarray(encoded.values).astype(str), encoded.lengths)


def r_motifs_to_bed(source: Path, target: Path) -> None:
    motifs = read_r_object(source)
    start = motifs.ranges.start - 1
    score = motifs.elementMetadata.listData["weight"]
    columns = [
        _run_lengths(motifs.seqnames),
        start,
        start + motifs.ranges.width,
        "CTCF",
        score,
        _run_lengths(motifs.strand),
    ]
    pd.DataFrame(dict(enumerate(columns))).to_csv(target, sep="\t", header=False, index=False)


def five_c_to_bedpe(source: Path, target: Path) -> None:
    names = pd.read_csv(source, sep="\t", header=None)
    ends = [names[end].str.extract(r"(chr\w+):(\d+)-(\d+)$") for end in (0, 1)]
    pd.concat(ends, axis=1).dropna().to_csv(target, sep="\t", header=False, index=False)


def r_table_to_text(source: Path, target: Path) -> None:
    read_r_table(source).to_csv(target, sep="\t", index=False)


def r_enhancers_to_bed(source: Path, target: Path) -> None:
    """POSTRE's enhancers. Each stage has its own unit of H3K27ac, so each is scaled to the same total."""
    rows = read_r_table(source).astype({"start": int, "end": int, "acetilation": float})
    totals = (rows.acetilation * (rows.end - rows.start)).groupby(rows.source).transform("sum")
    rows = rows.assign(signal=rows.acetilation / totals * totals.mean())
    rows[["chr", "start", "end", "signal"]].to_csv(target, sep="\t", index=False)


def pixel_rows(
    source: Path, converter: str | None, assembly: Assembly, chrom: str, chain: Path | None, part: str | None
) -> pd.DataFrame:
    """One chromosome's map as rows of chrom, left bin, right bin, count and bin size."""
    if converter == "r-capture-map":
        bin_size, pixels = _capture_map(source, chrom, chain)
    elif converter == "float32-square":
        bin_size, pixels = _SQUARE_BIN, _square(source)
    elif converter == "binless":
        bin_size, pixels = _binless(source, str(part))
    else:
        text = open_map(source, assembly, chrom)
        bin_size, pixels = text.bin_sizes[0], text.pixels(chrom, text.bin_sizes[0])
    rows = pd.DataFrame(vars(pixels)).assign(chrom=chrom, bin_size=bin_size)
    return rows.astype({"left": np.int32, "right": np.int32, "count": np.float32, "chrom": "category"})


def _binless(source: Path, name: str) -> tuple[int, Pixels]:
    """One of the maps in a table of binless. Its bins are off the usual grid, and go where their midpoints are."""
    rows = pd.read_csv(source, sep=" ").query("name == @name")
    bin_size = int((rows.end1 - rows.begin1).max())
    left, right = (rows[end].to_numpy(int) // bin_size for end in ("pos1", "pos2"))
    return bin_size, Pixels(left, right, rows.observed.to_numpy())


def _square(source: Path) -> Pixels:
    values = np.frombuffer(gzip.decompress(source.read_bytes()), "<f4")
    upper = np.triu(np.nan_to_num(values.reshape(round(len(values) ** 0.5), -1)))
    left, right = np.nonzero(upper)
    return Pixels(left, right, upper[left, right])


def _capture_map(source: Path, chrom: str, chain: Path | None) -> tuple[int, Pixels]:
    """An HTCexp object. Bins are lifted by their midpoints, so a few of the new assembly's stay empty."""
    from scipy.sparse import csc_array

    experiment = read_r_object(source)
    data, ranges = experiment.intdata, experiment.xgi.ranges
    bin_size = int(ranges.width[0])
    middle = ranges.start - 1 + bin_size // 2
    midpoints = pd.DataFrame({"chrom": chrom, "start": middle, "end": middle + 1})
    if chain:
        midpoints = lift(midpoints, chain).query("chrom == @chrom")
    bins = (midpoints.start // bin_size).drop_duplicates().sort_values()
    upper = np.triu(np.nan_to_num(csc_array((data.x, data.i, data.p), shape=tuple(data.Dim)).toarray()))
    upper = np.triu(np.maximum(upper, upper.T)[np.ix_(bins.index, bins.index)])
    left, right = np.nonzero(upper)
    return bin_size, Pixels(bins.to_numpy()[left], bins.to_numpy()[right], upper[left, right])
