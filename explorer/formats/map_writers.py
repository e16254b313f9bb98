"""Write contact maps as .cool, .mcool and .hic."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.formats.files import atomic, write_text
from explorer.formats.map_readers import Pixels
from explorer.genome.band import Band, Pairs
from explorer.genome.region import Assembly

MAP_SUFFIXES = (".cool", ".mcool", ".hic")
_ZOOM_FACTORS = (1, 2, 4, 8, 20, 40, 100)
_BINS = ["bin1_id", "bin2_id"]
_FAST_GZIP = {"compression": "gzip", "compression_opts": 1, "shuffle": True}

Chunks = Iterable[tuple[str, Pixels]]
Trans = Mapping[tuple[str, str], Pairs]  # by the chromosomes of their two ends
_NO_TRANS: Trans = {}


def check_map_name(path: Path) -> None:
    if path.suffix not in MAP_SUFFIXES:
        raise InputError(f"Cannot tell the format of {path}. End the name in {', '.join(MAP_SUFFIXES)}.")


def write_bands(
    path: Path,
    assembly: Assembly,
    bin_size: int,
    bands: Iterable[Band],
    record: Mapping[str, object],
    trans: Trans = _NO_TRANS,
) -> None:
    """Write the off-diagonal pairs of successive bands, the `trans` pairs, and a `record` of how they were made."""
    check_map_name(path)
    chunks = ((band.chrom, _off_diagonal(band)) for band in bands)
    with atomic(path) as scratch, TemporaryDirectory(dir=path.parent, prefix=".") as folder:
        if path.suffix == ".hic":
            _write_hic(scratch, assembly, bin_size, chunks, Path(folder), trans)
            # hictkpy cannot add attributes to a .hic header.
            write_text(path.with_name(f"{path.name}.json"), json.dumps(record, indent=1))
            return
        base = scratch if path.suffix == ".cool" else Path(folder, "base.cool")
        write_cooler(base, assembly, bin_size, chunks, record, trans)
        if path.suffix == ".mcool":
            _zoom(base, scratch, assembly, bin_size, record)
        _add_unit_weights(scratch)


def _off_diagonal(band: Band) -> Pixels:
    left, right, count = band.pairs()
    return Pixels(*(column[left < right] for column in (left, right, count)))


def write_cooler(
    path: Path,
    assembly: Assembly,
    bin_size: int,
    chunks: Chunks,
    record: Mapping[str, object] | None = None,
    trans: Trans = _NO_TRANS,
) -> None:
    import cooler

    cooler.create_cooler(
        str(path),
        cooler.binnify(pd.Series(assembly.lengths), bin_size),
        _tables(assembly, bin_size, chunks, trans),
        dtypes={"count": np.float32},
        metadata=dict(record or {}),
        assembly=assembly.name,
        ordered=True,
        dupcheck=False,
        triucheck=False,
        h5opts=_FAST_GZIP,
    )


def _tables(assembly: Assembly, bin_size: int, chunks: Chunks, trans: Trans) -> Iterator[pd.DataFrame]:
    """Pixels in the order of the genome's bins."""
    counts = (-(-length // bin_size) for length in assembly.lengths.values())
    offsets = dict(zip(assembly.lengths, accumulate(counts, initial=0), strict=False))

    def table(one: np.ndarray, other: np.ndarray, count: np.ndarray) -> pd.DataFrame:
        return pd.DataFrame({"bin1_id": one, "bin2_id": other, "count": count}, copy=False)

    waiting = table(np.empty(0, int), np.empty(0, int), np.empty(0, np.float32))
    for (chrom, partner), (own, theirs, count) in trans.items():
        ends = own + offsets[chrom], theirs + offsets[partner]
        waiting = pd.concat([waiting, table(np.minimum(*ends), np.maximum(*ends), count)])
    # Where both chromosomes are written, each has given the pairs between them.
    waiting = waiting.drop_duplicates(_BINS).sort_values(_BINS)
    for chrom, pixels in chunks:
        rows = table(pixels.left + offsets[chrom], pixels.right + offsets[chrom], pixels.count)
        if (due := waiting.bin1_id <= rows.bin1_id.max()).any():
            rows, waiting = pd.concat([rows, waiting[due]]).sort_values(_BINS, ignore_index=True), waiting[~due]
        yield rows
    if len(waiting):
        yield waiting.reset_index(drop=True)


def _zoom(base: Path, target: Path, assembly: Assembly, bin_size: int, record: Mapping[str, object]) -> None:
    import cooler

    sizes = [bin_size * factor for factor in _ZOOM_FACTORS]
    cooler.zoomify_cooler(str(base), str(target), sizes, chunksize=5_000_000, dtypes={"count": np.float32})
    for size in sizes:
        with cooler.Cooler(f"{target}::resolutions/{size}").open("r+") as group:
            group.attrs.update({"metadata": json.dumps(record), "genome-assembly": assembly.name})


def _add_unit_weights(path: Path) -> None:
    """cooltools and HiGlass look for a weight column: 1 where a bin has values, NaN where it has none."""
    import cooler

    for name in cooler.fileops.list_coolers(str(path)):
        with cooler.Cooler(f"{path}::{name}").open("r+") as group:
            filled = np.diff(group["indexes/bin1_offset"][:]) > 0
            partners = group["pixels/bin2_id"]
            for start in range(0, len(partners), 5_000_000):
                filled[partners[start : start + 5_000_000]] = True
            group["bins"].create_dataset("weight", data=np.where(filled, 1.0, np.nan), **_FAST_GZIP)


def _write_hic(path: Path, assembly: Assembly, bin_size: int, chunks: Chunks, folder: Path, trans: Trans) -> None:
    from explorer.formats.hictk import hictkpy

    sizes = [bin_size * factor for factor in _ZOOM_FACTORS]
    writer = hictkpy.hic.FileWriter(
        path, dict(assembly.lengths), sizes, assembly.name, tmpdir=folder, compression_lvl=3
    )
    for table in _tables(assembly, bin_size, chunks, trans):
        writer.add_pixels(table)
    writer.finalize()
