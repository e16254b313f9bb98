"""Write contact maps as .cool, .mcool and .hic."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.formats.files import atomic, write_text
from explorer.formats.map_readers import Pixels
from explorer.genome.band import Band, Pairs, summed_pairs
from explorer.genome.region import Assembly

MAP_SUFFIXES = (".cool", ".mcool", ".hic")
_ZOOM_FACTORS = (1, 2, 4, 8, 20, 40, 100)
_PAIRS_A_WRITE = 500_000
_ALL_LISTED_IN_HIC, _MOST_CONTIGS_IN_HIC = 100, 1000

Chunks = Iterable[tuple[str, Pixels]]
Trans = Mapping[tuple[str, str], Pairs]  # by the chromosomes of their two ends
_NO_TRANS: Trans = {}


def check_map_name(path: Path) -> None:
    if path.suffix not in MAP_SUFFIXES:
        raise InputError(f"Cannot tell the format of {path}. End the name in {', '.join(MAP_SUFFIXES)}.")


def listed_assembly(path: Path, assembly: Assembly, filled: Collection[str]) -> Assembly:
    """What a map of the `filled` contigs lists. hictkpy visits every pair of contigs, so .hic cannot have many."""
    if path.suffix != ".hic" or len(assembly.lengths) <= _ALL_LISTED_IN_HIC:
        return assembly
    if len(filled) > _MOST_CONTIGS_IN_HIC:
        raise InputError(
            f"{path} would hold {len(filled):,} contigs, and the limit for .hic is {_MOST_CONTIGS_IN_HIC:,}. "
            "Write .cool or .mcool, or choose a `region`."
        )
    return replace(assembly, lengths={chrom: length for chrom, length in assembly.lengths.items() if chrom in filled})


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
    sizes, pixels = [bin_size * factor for factor in _ZOOM_FACTORS], _on_genome(assembly, bin_size, chunks, trans)
    with atomic(path) as scratch:
        if path.suffix == ".hic":
            _write_hic(scratch, assembly, sizes, pixels)
            # hictkpy cannot add attributes to a .hic header.
            write_text(path.with_name(f"{path.name}.json"), json.dumps(record, indent=1))
            return
        from explorer.formats import cool

        with _plain_failures():
            if path.suffix == ".cool":
                cool.write_cool(scratch, assembly, bin_size, pixels, record, unit_weights=True)
            else:
                cool.write_mcool(scratch, assembly, sizes, pixels, record)


def write_cooler(path: Path, assembly: Assembly, bin_size: int, chunks: Chunks) -> None:
    """Raw counts, with no weights."""
    from explorer.formats import cool

    with _plain_failures():
        cool.write_cool(path, assembly, bin_size, _on_genome(assembly, bin_size, chunks, _NO_TRANS), {})


@contextmanager
def _plain_failures() -> Iterator[None]:
    """HDF5 and hictkpy report a full disk as either kind of error, in several lines about their own insides."""
    try:
        yield
    except (OSError, RuntimeError) as error:
        raise OSError("the write stopped partway, as it does when the disk is full") from error


def _off_diagonal(band: Band) -> Pixels:
    left, right, count = band.pairs()
    return Pixels(*(column[left < right] for column in (left, right, count)))


def _on_genome(assembly: Assembly, bin_size: int, chunks: Chunks, trans: Trans) -> Iterator[Pairs]:
    """Sorted pairs of the genome's bins, in batches that are worth a write however short the contigs are."""
    counts = (-(-length // bin_size) for length in assembly.lengths.values())
    offsets = dict(zip(assembly.lengths, accumulate(counts, initial=0), strict=False))
    between = [(np.empty(0, int), np.empty(0, int), np.empty(0, np.float32))]
    for (chrom, partner), (own, theirs, count) in trans.items():
        ends = own + offsets[chrom], theirs + offsets[partner]
        between.append((np.minimum(*ends), np.maximum(*ends), count))
    # Where both chromosomes are written, each has given the pairs between them.
    left, right, count = _joined(between)
    once = np.unique(np.column_stack([left, right]), axis=0, return_index=True)[1]
    waiting, held, size = (left[once], right[once], count[once]), [], 0
    for chrom, pixels in chunks:
        if not len(pixels.left):
            continue
        rows = pixels.left + offsets[chrom], pixels.right + offsets[chrom], pixels.count
        if due := int(np.searchsorted(waiting[0], rows[0][-1], "right")):
            rows = summed_pairs([rows, (waiting[0][:due], waiting[1][:due], waiting[2][:due])])
            waiting = waiting[0][due:], waiting[1][due:], waiting[2][due:]
        held.append(rows)
        if (size := size + len(rows[0])) >= _PAIRS_A_WRITE:
            yield _joined(held)
            held, size = [], 0
    yield _joined([*held, waiting])


def _joined(parts: Iterable[Pairs]) -> Pairs:
    left, right, count = map(np.concatenate, zip(*parts, strict=True))
    return left, right, count


def _write_hic(path: Path, assembly: Assembly, sizes: list[int], pixels: Iterable[Pairs]) -> None:
    from explorer.formats.hictk import hictkpy

    with _plain_failures():
        writer = hictkpy.hic.FileWriter(
            path, dict(assembly.lengths), sizes, assembly.name, tmpdir=path.parent, compression_lvl=3
        )
        for left, right, count in pixels:
            writer.add_pixels(pd.DataFrame({"bin1_id": left, "bin2_id": right, "count": count}, copy=False))
        writer.finalize()
