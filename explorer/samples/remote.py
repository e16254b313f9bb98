"""A `.hic` file on a web server, read a window at a time by HTTP range."""

from dataclasses import replace

import numpy as np

from explorer.errors import AbsentError, DownloadError, InputError
from explorer.formats.chromosomes import check_lengths
from explorer.formats.map_readers import Pixels
from explorer.genome.band import Band
from explorer.genome.curve import DistanceCurve
from explorer.genome.region import Assembly, Region
from explorer.memory_cache import cached
from explorer.samples.balance import MAX_DISTANCE, balanced_band, coverage_weights, mappable
from explorer.samples.download import TIMEOUT, first_cause, offline, session
from explorer.samples.maps import choose_level, default_bin_size

_CURVE_SPAN = 10_000_000


class RemoteMap:
    def __init__(self, address: str, assembly: Assembly) -> None:
        try:
            import hicstraw
        except ImportError:
            raise InputError(f"Reading {address} needs the remote extra: pip install '.[remote]'.") from None
        # hic-straw ends the process on some network errors, so the address is tried first.
        _check_address(address)
        self._file, self._assembly = hicstraw.HiCFile(address), assembly
        self._stored = sorted(self._file.getResolutions())
        self.bin_size = default_bin_size(self._stored, address)
        self.chroms = check_lengths(
            {chrom.name: chrom.length for chrom in self._file.getChromosomes()}, assembly, address
        )
        self.cache_key = object()

    @cached
    def _window(self, region: Region, level: int) -> Band:
        """Square-root coverage is the one normalisation that a window can have without the whole chromosome."""
        name, bins = self.chroms[region.chrom], region.bins(level)
        matrix = self._file.getMatrixZoomData(name, name, "observed", "NONE", "BP", level)
        reach = MAX_DISTANCE // level
        first, stop = max(bins.start - reach // 6, 0), bins.stop + reach // 6
        contacts = [
            (record.binX // level, record.binY // level, record.counts)
            for start in range(first, stop, reach)
            for record in matrix.getRecords(
                start * level,
                min(start + reach, stop) * level - 1,
                start * level,
                min(start + 2 * reach, stop) * level - 1,
            )
            if start <= record.binX // level < start + reach
        ]
        left, right, count = np.array(contacts, float).reshape(-1, 3).T
        left, right = left.astype(int) - first, right.astype(int) - first
        local = right - left <= reach // 6
        inside, usable = right < stop - first, mappable(left[local], right[local], stop - first + reach)
        weights, _ = coverage_weights(Pixels(left[local], right[local], count[local]), usable, "sqrtvc")
        pixels, stored = Pixels(left[inside], right[inside], count[inside]), {"weight": weights[: stop - first]}
        band, _ = balanced_band(region.chrom, level, stop - first, pixels, stored, "auto")
        return replace(band, first=first).window(bins)

    def _curve_region(self, chrom: str) -> Region:
        """Three quarters of the way along, which is clear of the centromere in humans and mice."""
        middle = self._assembly.lengths[chrom] * 3 // 4
        return self._assembly.around(Region(chrom, middle, middle), _CURVE_SPAN // 2)

    def band(self, region: Region, bin_size: int | None) -> Band:
        level, bin_size = choose_level(self._stored, bin_size, self.bin_size)
        return self._window(region, level).coarsened(bin_size)

    def curve(self, chrom: str) -> DistanceCurve | None:
        return DistanceCurve.of(self.band(self._curve_region(chrom), None))

    def normalisation(self, chrom: str, bin_size: int | None) -> str:
        return "raw counts balanced by SQRTVC over the contacts within 1 Mb"

    def stored_size(self, bin_size: int | None) -> int:
        return choose_level(self._stored, bin_size, self.bin_size)[0]


def _check_address(address: str) -> None:
    from requests import RequestException

    if offline():
        raise AbsentError(f"{address} is unavailable while CONTACT_EXPLORER_OFFLINE is set.")
    try:
        with session() as web, web.get(address, headers={"Range": "bytes=0-2"}, stream=True, timeout=TIMEOUT) as answer:
            answer.raise_for_status()
            status, magic = answer.status_code, next(answer.iter_content(3), b"")
    except RequestException as error:
        raise DownloadError(
            f"{address} is unavailable: {first_cause(error)}. Check the address and the network."
        ) from None
    if magic != b"HIC":
        raise InputError(f"{address} is not a .hic file. Download other formats first.")
    if status != 206:
        raise InputError(f"The server of {address} does not answer range requests. Download the file first.")
