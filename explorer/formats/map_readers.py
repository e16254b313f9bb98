"""Readers for contact files. Each gives a chromosome's stored pixels and any stored weights."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.formats.chromosomes import check_lengths
from explorer.formats.contact_lists import read_contacts
from explorer.genome.region import Assembly

# In order of preference. All but `weight` are Juicer's, and divide the counts.
_WEIGHTS = ("weight", "KR", "SCALE", "VC_SQRT")


@dataclass(frozen=True, eq=False)
class Pixels:
    """The upper triangle of one chromosome, in bins."""

    left: np.ndarray
    right: np.ndarray
    count: np.ndarray


class MapFile(Protocol):
    bin_sizes: list[int]
    chroms: dict[str, str]  # the assembly's name -> the file's

    def pixels(self, chrom: str, bin_size: int) -> Pixels: ...

    def weights(self, chrom: str, bin_size: int) -> dict[str, np.ndarray]:
        """Stored weights by name, all multiplicative."""


def open_map(path: Path, assembly: Assembly, chrom: str | None = None) -> MapFile:
    if not path.is_file():
        raise InputError(f"Cannot read {path}: no such file.")
    if path.suffix.lower() in (".cool", ".mcool"):
        return CoolerFile(path, assembly)
    if path.suffix.lower() == ".hic":
        return HicFile(path, assembly)
    return PixelTable(*read_contacts(path, assembly, chrom))


class CoolerFile:
    def __init__(self, path: Path, assembly: Assembly) -> None:
        import cooler

        try:
            # cooler's own listing misses files from before it wrote a format attribute.
            with cooler.util.open_hdf5(str(path)) as file:
                # Old .mcool files number their levels at the top.
                names = ["/", *file, *(f"resolutions/{size}" for size in file.get("resolutions", ()))]
                groups = [name for name in names if f"{name}/pixels" in file]
            coolers = [cooler.Cooler(f"{path}::{group}") for group in groups]
        except (OSError, KeyError, ValueError) as error:
            raise InputError(f"Cannot read {path} as a cooler: {error}. It may be truncated.") from None
        if not coolers:
            raise InputError(f"{path} holds no contact map.")
        self._coolers = {int(level.binsize): level for level in coolers if level.binsize}
        if not self._coolers:
            raise InputError(f"{path} has bins of variable size. Rebuild it with bins of one size.")
        self.bin_sizes = sorted(self._coolers)
        self.chroms = check_lengths(coolers[0].chromsizes.to_dict(), assembly, path)

    @contextmanager
    def _opened(self, bin_size: int) -> Iterator[Any]:
        level = self._coolers[bin_size]
        try:
            with level.open("r") as group:
                yield group
        except (OSError, KeyError) as error:
            raise InputError(f"{level.filename} is damaged: {error}. Copy or make it again.") from None

    def pixels(self, chrom: str, bin_size: int) -> Pixels:
        level = self._coolers[bin_size]
        with self._opened(bin_size) as group:
            first, stop = level.extent(self.chroms[chrom])
            rows = slice(*group["indexes/bin1_offset"][[first, stop]])
            left, right, count = (group[f"pixels/{name}"][rows] for name in ("bin1_id", "bin2_id", "count"))
        upper = (right < stop) & (right >= left)
        return Pixels(left[upper] - first, right[upper] - first, count[upper].astype(float))

    def weights(self, chrom: str, bin_size: int) -> dict[str, np.ndarray]:
        level, found = self._coolers[bin_size], {}
        with self._opened(bin_size) as group, np.errstate(divide="ignore"):
            for name in (name for name in _WEIGHTS if name in group["bins"]):
                column = group["bins"][name]
                values = column[slice(*level.extent(self.chroms[chrom]))]
                found[name] = 1 / values if column.attrs.get("divisive_weights", name != "weight") else values
        return found


class HicFile:
    def __init__(self, path: Path, assembly: Assembly) -> None:
        from explorer.formats.hictk import hictkpy

        try:
            self._file = hictkpy.MultiResFile(path)
        except RuntimeError as error:
            raise InputError(f"Cannot read {path} as a .hic file: {error}") from None
        self._path = path
        self.bin_sizes = sorted(map(int, self._file.resolutions()))
        self.chroms = check_lengths(self._file.chromosomes(), assembly, path)

    def _extent(self, chrom: str, bin_size: int) -> slice:
        lengths = self._file.chromosomes()
        counts = [-(-length // bin_size) for length in lengths.values()]
        index = list(lengths).index(self.chroms[chrom])
        return slice(sum(counts[:index]), sum(counts[: index + 1]))

    def pixels(self, chrom: str, bin_size: int) -> Pixels:
        try:
            matrix = self._file[bin_size].fetch(self.chroms[chrom], count_type="float").to_coo("upper_triangle")
        except RuntimeError as error:
            raise InputError(f"Cannot read {chrom} of {self._path}: {error}. It may be truncated.") from None
        return Pixels(matrix.row.astype(np.int64), matrix.col.astype(np.int64), matrix.data)

    def weights(self, chrom: str, bin_size: int) -> dict[str, np.ndarray]:
        level, extent = self._file[bin_size], self._extent(chrom, bin_size)
        with np.errstate(divide="ignore"):
            return {
                name: 1 / np.asarray(level.weights(name))[extent] for name in _WEIGHTS if level.has_normalization(name)
            }


class PixelTable:
    """A map held in memory, as rows of chrom, left bin, right bin and count."""

    def __init__(self, rows: pd.DataFrame, bin_size: int) -> None:
        self._rows, self.bin_sizes = rows, [bin_size]
        self.chroms = {name: name for name in rows.chrom.unique()}

    def pixels(self, chrom: str, bin_size: int) -> Pixels:
        rows = self._rows[self._rows.chrom == chrom]
        return Pixels(rows.left.to_numpy(np.int64), rows.right.to_numpy(np.int64), rows["count"].to_numpy(float))

    def weights(self, chrom: str, bin_size: int) -> dict[str, np.ndarray]:
        return {}
