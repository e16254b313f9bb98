"""A measured map, read as bands."""

from typing import Protocol

from explorer.errors import InputError
from explorer.formats.map_readers import MapFile
from explorer.genome.band import Band
from explorer.genome.curve import DistanceCurve
from explorer.genome.region import LARGEST_BIN, SMALLEST_BIN, Assembly, Region, format_length
from explorer.memory_cache import cached
from explorer.samples.balance import balanced_band
from explorer.samples.own_files import Balance

PREFERRED_BIN = 10_000


class ContactMap(Protocol):
    bin_size: int
    chroms: dict[str, str]

    def band(self, region: Region, bin_size: int | None) -> Band: ...

    def curve(self, chrom: str) -> DistanceCurve | None: ...

    def normalisation(self, chrom: str, bin_size: int | None) -> str: ...

    def stored_size(self, bin_size: int | None) -> int:
        """The size of the file's own bins from which this bin size is made."""


def default_bin_size(stored: list[int], file: object) -> int:
    """The stored size nearest 10 kb that the models can use, or the smallest multiple of a finer one."""
    if stored[0] > LARGEST_BIN:
        raise InputError(
            f"{file} is too coarse: its finest bins are {format_length(stored[0])}, and domains need "
            f"{format_length(LARGEST_BIN)} or less. Use a map with smaller bins."
        )
    usable = [size * -(-SMALLEST_BIN // size) for size in stored if size <= LARGEST_BIN]
    return min(usable, key=lambda size: max(size / PREFERRED_BIN, PREFERRED_BIN / size))


def choose_level(stored: list[int], wanted: int | None, default: int) -> tuple[int, int]:
    """The stored bin size to read, and the size to sum it into."""
    if not (wanted and any(wanted % size == 0 for size in stored)):
        wanted = default
    return max(size for size in stored if wanted % size == 0), wanted


class LocalMap:
    def __init__(self, file: MapFile, name: str, assembly: Assembly, balance: Balance) -> None:
        self._file, self._assembly, self._balance = file, assembly, balance
        self.bin_size = default_bin_size(file.bin_sizes, name)
        self.chroms = file.chroms
        self.cache_key = object()

    @cached
    def _whole(self, chrom: str, level: int, bin_size: int) -> tuple[Band, str]:
        if level != bin_size:
            band, statement = self._whole(chrom, level, level)
            return band.coarsened(bin_size), statement
        bins = len(self._assembly.whole(chrom).bins(level))
        pixels, weights = self._file.pixels(chrom, level), self._file.weights(chrom, level)
        return balanced_band(chrom, level, bins, pixels, weights, self._balance)

    def _chromosome(self, chrom: str, bin_size: int | None) -> tuple[Band, str]:
        return self._whole(chrom, *choose_level(self._file.bin_sizes, bin_size, self.bin_size))

    @cached
    def curve(self, chrom: str) -> DistanceCurve | None:
        return DistanceCurve.of(self._chromosome(chrom, None)[0])

    def band(self, region: Region, bin_size: int | None) -> Band:
        whole = self._chromosome(region.chrom, bin_size)[0]
        return whole.window(region.bins(whole.bin_size))

    def normalisation(self, chrom: str, bin_size: int | None) -> str:
        return self._chromosome(chrom, bin_size)[1]

    def stored_size(self, bin_size: int | None) -> int:
        return choose_level(self._file.bin_sizes, bin_size, self.bin_size)[0]
