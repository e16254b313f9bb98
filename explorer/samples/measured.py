"""A sample's measured maps: which one suits a view, and its distance curves."""

import threading
from collections.abc import Iterator

import numpy as np

from explorer.errors import AbsentError
from explorer.genome.curve import DistanceCurve
from explorer.genome.region import Region, format_length
from explorer.memory_cache import cached
from explorer.samples.curves import stored_curve, typical_curve
from explorer.samples.download import needs_the_network
from explorer.samples.maps import ContactMap
from explorer.samples.registry import ALL_CHROMOSOMES, SampleEntry
from explorer.samples.sources import SampleFiles

_MOST_BINS_FOR_A_FINER_MAP = 1000
_LEAST_SHARE_COVERED = 0.75
_DISTANCES_FOR_DEPTH = np.arange(100_000, 1_000_000, 50_000)


class MeasuredMaps:
    """Each chromosome has a main map, which the registry lists first, and may have finer and coarser ones."""

    def __init__(self, entry: SampleEntry, files: SampleFiles) -> None:
        self._entry, self._files = entry, files
        self._absent: set[str] = set()
        self._own: dict[str, ContactMap] = {}
        self._opening = threading.Lock()
        self.cache_key = object()

    def listed(self, chrom: str) -> list[str]:
        maps = self._entry.maps
        named = (name for name in maps if name != ALL_CHROMOSOMES and self._files.assembly.whole(name).chrom == chrom)
        return maps.get(next(named, ALL_CHROMOSOMES), [])

    def _covers(self, file: str, region: Region) -> bool:
        written = self._files.source(file).region
        if not (written and (held := self._files.assembly.parse(written))):
            return True
        return min(held.end, region.end) - max(held.start, region.start) >= _LEAST_SHARE_COVERED * region.length

    def _ranked(self, region: Region, bin_size: int | None) -> list[str]:
        """The maps of a region, the best first."""
        files = [file for file in self.listed(region.chrom) if self._covers(file, region)]
        sizes = {file: self._files.source(file).bin_size or 1 for file in files}
        if bin_size:
            return sorted(files, key=lambda file: bin_size % sizes[file] != 0)
        suiting = [file for file in files[1:] if region.length <= _MOST_BINS_FOR_A_FINER_MAP * sizes[file]]
        finest_first = sorted(files[:1] + suiting, key=lambda file: sizes[file])
        return finest_first + [file for file in files if file not in finest_first]

    def _can_be_had(self, file: str) -> bool:
        return file not in self._absent and self._files.within_reach(file)

    def _open(self, file: str, chrom: str) -> ContactMap | None:
        """None for a public file that its source lacks. A failed download is an error."""
        source = self._files.source(file)
        if source.study and not self._can_be_had(file):
            self._absent.add(file)
            return None
        named = None if file in self._entry.maps.get(ALL_CHROMOSOMES, ()) else chrom
        try:
            found = self._open_public(file, named) if source.checksum and named else self._open_own(file, named)
        except AbsentError:
            if not source.study:
                raise
            self._absent.add(file)
            return None
        return found if chrom in found.chroms else None

    @cached
    def _open_public(self, file: str, chrom: str) -> ContactMap:
        """These reopen quickly, and a genome of them is too much to keep in memory."""
        return self._files.contact_map(file, chrom)

    def _open_own(self, file: str, chrom: str | None) -> ContactMap:
        with self._opening:
            if file not in self._own:
                self._own[file] = self._files.contact_map(file, chrom)
            return self._own[file]

    def _best(self, region: Region, bin_size: int | None) -> tuple[str, ContactMap] | None:
        opened = ((file, self._open(file, region.chrom)) for file in self._ranked(region, bin_size))
        return next(((file, found) for file, found in opened if found), None)

    def best(self, region: Region, bin_size: int | None = None) -> ContactMap | None:
        return found[1] if (found := self._best(region, bin_size)) else None

    def depth_factor(self, region: Region, bin_size: int | None) -> float:
        """What brings the best map to the depth of predictions, which is that of the chromosome's known curve."""
        if not ((found := self._best(region, bin_size)) and (known := self._known_curve(region.chrom))):
            return 1.0
        if stored_curve(self._files.source(found[0])) or not (own := found[1].curve(region.chrom)):
            return 1.0
        return float(known.at(_DISTANCES_FOR_DEPTH, 1).sum() / own.at(_DISTANCES_FOR_DEPTH, 1).sum())

    def mutant(self, name: str, chrom: str) -> ContactMap | None:
        return self._open(file, chrom) if (file := self._entry.mutants.get(name)) else None

    def awaited_bin_size(self, region: Region, bin_size: int | None) -> int | None:
        """The bin size of the best map, if that has yet to be downloaded and a prediction can do without it."""
        file = next(filter(self._can_be_had, self._ranked(region, bin_size)), None)
        if file and needs_the_network(source := self._files.source(file)) and self._known_curve(region.chrom):
            return source.bin_size
        return None

    def _whole(self, chrom: str) -> list[str]:
        return [file for file in self.listed(chrom) if not self._files.source(file).region]

    def _has(self, chrom: str, file: str) -> bool:
        """Whether a file of the whole genome holds this chromosome."""
        return file not in self._entry.maps.get(ALL_CHROMOSOMES, ()) or self._open(file, chrom) is not None

    @property
    def chroms(self) -> list[str]:
        """The chromosomes whose map can be had."""
        return list(self._mapped())

    def _mapped(self) -> Iterator[str]:
        for chrom in self._files.assembly.lengths if self._entry.maps else ():
            if any(self._can_be_had(file) and self._has(chrom, file) for file in self._whole(chrom)):
                yield chrom

    @property
    def training_chroms(self) -> list[str]:
        """Those that a recipe may learn from. What is downloaded or within reach plays no part."""
        assembly = self._files.assembly
        if self._entry.training is not None:
            return [assembly.whole(chrom).chrom for chrom in self._entry.training]
        return [chrom for chrom in assembly.lengths if any(self._has(chrom, file) for file in self._whole(chrom))]

    def _known_curve(self, chrom: str) -> DistanceCurve | None:
        """The curve that ships for this chromosome's public map, else for a typical one of the sample's."""
        sources = [self._files.source(file) for file in self._whole(chrom)]
        if self._entry.balance != "auto" or not all(source.checksum for source in sources):
            return None
        others = (self._files.source(files[0]) for files in self._entry.maps.values() if files)
        return next(filter(None, map(stored_curve, sources)), None) or typical_curve(others)

    def curve(self, chrom: str) -> DistanceCurve | None:
        """A known curve, else that of this chromosome's map, else that of the first chromosome with a map."""

        def measured(name: str) -> DistanceCurve | None:
            found = self.best(self._files.assembly.whole(name))
            return found.curve(name) if found else None

        return self._known_curve(chrom) or measured(chrom) or next(filter(None, map(measured, self._mapped())), None)

    def notes(self, region: Region, bin_size: int | None) -> list[str]:
        """Which map is shown, and which better ones are unavailable."""
        notes: list[str] = []
        for file in self._ranked(region, bin_size):
            source = self._files.source(file)
            if found := self._open(file, region.chrom):
                name = "" if self._entry.simulated else f" from {source.study.partition(' (')[0] or source.name}"
                how = found.normalisation(region.chrom, bin_size)
                if (factor := self.depth_factor(region, bin_size)) != 1:
                    how += f", and multiplied by {factor:.2g} to match the sample's depth"
                notes.insert(0, f"Measured map: {format_length(found.stored_size(bin_size))} bins{name}, {how}.")
                break
            if file in self._absent:
                size = f" at {format_length(source.bin_size)}" if source.bin_size else ""
                notes.append(f"The measured {region.chrom} map{size} ({source.name}) is unavailable.")
        return notes
