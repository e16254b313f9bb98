"""Convert the registry's odd sources to standard formats."""

import gzip
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from explorer.formats.chain import lift
from explorer.formats.map_readers import Pixels, TextFile
from explorer.formats.map_writers import write_cooler
from explorer.formats.r_objects import read_r_object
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


def contacts_to_cooler(
    source: Path, converter: str | None, target: Path, assembly: Assembly, chrom: str, chain: Path | None
) -> None:
    if converter == "r-capture-map":
        bin_size, pixels = _capture_map(source, chrom, chain)
    elif converter == "float32-square":
        bin_size, pixels = _SQUARE_BIN, _square(source)
    else:
        text = TextFile(source, assembly, chrom)
        bin_size, pixels = text.bin_sizes[0], text.pixels(chrom, text.bin_sizes[0])
    order = np.lexsort((pixels.right, pixels.left))
    chunk = chrom, Pixels(pixels.left[order], pixels.right[order], pixels.count[order])
    write_cooler(target, Assembly(assembly.name, {chrom: assembly.lengths[chrom]}), bin_size, [chunk])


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
