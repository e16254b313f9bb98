"""Write cooler's two formats, to its published schema.

cooler's own writer loops over the contigs, which takes minutes for a draft assembly, and crashes on a full disk.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from pathlib import Path

import h5py
import numpy as np

from explorer import __version__
from explorer.genome.band import Pairs, summed_pairs
from explorer.genome.region import Assembly
from explorer.lazy import lazy

_FAST_GZIP = {"compression": "gzip", "compression_opts": 1, "shuffle": True}
_COLUMNS = {"bin1_id": np.int64, "bin2_id": np.int64, "count": np.float32}
_PIXELS_A_CHUNK, _PIXELS_A_READ = 1 << 14, 1_000_000
# An HDF5 enum must fit in a header of 64 kB.
_MOST_ENUM_BYTES, _ENUM_BYTES_A_NAME = 60_000, 12


@dataclass(frozen=True, eq=False)
class _Bins:
    lengths: np.ndarray
    size: int

    @classmethod
    def of(cls, assembly: Assembly, size: int) -> "_Bins":
        return cls(np.fromiter(assembly.lengths.values(), np.int64), size)

    @lazy
    def offsets(self) -> np.ndarray:
        return np.r_[0, np.cumsum(-(-self.lengths // self.size))]

    @lazy
    def chrom(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.lengths), dtype=np.int32), np.diff(self.offsets))

    @lazy
    def start(self) -> np.ndarray:
        return (np.arange(len(self.chrom)) - self.offsets[self.chrom]) * self.size


def write_cool(
    path: Path,
    assembly: Assembly,
    bin_size: int,
    pixels: Iterable[Pairs],
    record: Mapping[str, object],
    unit_weights: bool = False,
) -> None:
    """`pixels` are sorted batches, on the bins of the whole genome."""
    with _created(path) as file:
        _write_level(file, assembly, bin_size, pixels, record, unit_weights)


def write_mcool(
    path: Path, assembly: Assembly, sizes: Sequence[int], pixels: Iterable[Pairs], record: Mapping[str, object]
) -> None:
    """`pixels` are at the first of the `sizes`, and each other is summed from the coarsest before it that suits."""
    with _created(path) as file:
        file.attrs.update({"format": "HDF5::MCOOL", "format-version": 2})
        for index, size in enumerate(sizes):
            if finer := max((one for one in sizes[:index] if size % one == 0), default=0):
                pixels = _summed(file[f"resolutions/{finer}"], _Bins.of(assembly, finer), _Bins.of(assembly, size))
            _write_level(file.create_group(f"resolutions/{size}"), assembly, size, pixels, record, unit_weights=True)


def _created(path: Path) -> h5py.File:
    # Without a cache of chunks a write fails at once. With one it fails as a dataset is freed, and HDF5 then crashes.
    return h5py.File(path, "w", rdcc_nbytes=0)


def _write_level(
    group: h5py.Group,
    assembly: Assembly,
    bin_size: int,
    pixels: Iterable[Pairs],
    record: Mapping[str, object],
    unit_weights: bool,
) -> None:
    bins = _Bins.of(assembly, bin_size)
    in_row, filled, total = np.zeros(len(bins.chrom), np.int64), np.zeros(len(bins.chrom), bool), 0.0
    columns = [
        group.create_dataset(f"pixels/{name}", (0,), kind, maxshape=(None,), chunks=(_PIXELS_A_CHUNK,), **_FAST_GZIP)
        for name, kind in _COLUMNS.items()
    ]
    for left, right, count in pixels:
        for column, values in zip(columns, (left, right, count), strict=True):
            column.resize(len(column) + len(values), axis=0)
            column[len(column) - len(values) :] = values
        np.add.at(in_row, left, 1)
        filled[left] = filled[right] = True
        total += count.sum(dtype=float)
    _write_bins(group, list(assembly.lengths), bins)
    group.create_dataset("indexes/bin1_offset", data=np.r_[0, np.cumsum(in_row)], **_FAST_GZIP)
    if unit_weights:  # cooltools and HiGlass look for the column
        group.create_dataset("bins/weight", data=np.where(filled, 1.0, np.nan), **_FAST_GZIP)
    group.attrs.update(
        {
            "format": "HDF5::Cooler",
            "format-version": 3,
            "format-url": "https://github.com/open2c/cooler",
            "generated-by": f"contact-explorer-{__version__}",
            "creation-date": datetime.now().isoformat(),
            "storage-mode": "symmetric-upper",
            "genome-assembly": assembly.name,
            "bin-type": "fixed",
            "bin-size": bin_size,
            "nchroms": len(bins.lengths),
            "nbins": len(bins.chrom),
            "nnz": len(columns[0]),
            "sum": total,
            "metadata": json.dumps(dict(record)),
        }
    )


def _write_bins(group: h5py.Group, chroms: list[str], bins: _Bins) -> None:
    names = np.array([chrom.encode() for chrom in chroms])
    position = np.int32 if bins.lengths.max() < 2**31 else np.int64
    as_enum = names.nbytes + _ENUM_BYTES_A_NAME * len(names) < _MOST_ENUM_BYTES
    kind = h5py.enum_dtype({chrom: index for index, chrom in enumerate(chroms)}, np.int32) if as_enum else np.int32
    column = group.create_dataset("bins/chrom", data=bins.chrom, dtype=kind, **_FAST_GZIP)
    if not as_enum:
        column.attrs["enum_path"] = "/chroms/name"
    for name, values in {
        "chroms/name": names,
        "chroms/length": bins.lengths.astype(position),
        "bins/start": bins.start.astype(position),
        "bins/end": np.minimum(bins.start + bins.size, bins.lengths[bins.chrom]).astype(position),
        "indexes/chrom_offset": bins.offsets,
    }.items():
        group.create_dataset(name, data=values, **_FAST_GZIP)


def _summed(source: h5py.Group, fine: _Bins, coarse: _Bins) -> Iterator[Pairs]:
    """A level's pixels in coarser bins, whole rows of those at a time."""
    parent = coarse.offsets[fine.chrom] + fine.start // coarse.size
    row_starts = source["indexes/bin1_offset"][:][np.r_[np.flatnonzero(fine.start % coarse.size == 0), -1]]
    cuts = row_starts[np.searchsorted(row_starts, np.arange(0, row_starts[-1], _PIXELS_A_READ))]
    for start, stop in pairwise(np.unique(np.r_[cuts, row_starts[-1]])):
        left, right, count = (source["pixels"][name][start:stop] for name in _COLUMNS)
        yield summed_pairs([(parent[left], parent[right], count)])
