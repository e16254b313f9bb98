"""Try one small edit after another, and measure how much each matters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.analysis.explain import copies_within_reach
from explorer.errors import InputError
from explorer.genome.band import Pairs
from explorer.genome.contacts import Contacts, Stretch
from explorer.genome.genotype import Genotype
from explorer.genome.region import Region, format_length, parse_length
from explorer.genome.variants import Rearrangement, SiteChange, Variant
from explorer.maps import Maps
from explorer.memory_cache import cached
from explorer.models.predictor import Predictor
from explorer.progress import tracked
from explorer.threads import in_parallel

MAX_CANDIDATES = 5000
_LATTICE_PAIRS = 5000
_BATCH = 16
Found = tuple[Stretch, np.ndarray, np.ndarray, np.ndarray]  # pairs of a path's pieces, and the cell of each


def site_removals(genotype: Genotype, region: Region) -> list[Variant]:
    """One for each copy of each site that the edits have left."""
    found = set[tuple[int, int]]()
    for haplotype in genotype.haplotypes:
        sources = {segment.source for path in haplotype.paths for segment in path if segment.chrom == region.chrom}
        for at in {at for source in sources for at in source.sites.within(region.start, region.end).position.tolist()}:
            repeats = haplotype.repeats(Region(region.chrom, at, at + 1))
            found |= {
                (at, number)
                for number, (place,) in enumerate(repeats, 1)
                if at in haplotype.segment_at(place).source.sites.position
            }
    return [SiteChange("ctcf-del", Region(region.chrom, at, at + 1), repeat=number) for at, number in sorted(found)]


def tiled_deletions(region: Region, size: int, bin_size: int) -> list[Variant]:
    if size < bin_size:
        raise InputError(f"Tiles must be at least one bin long, which is {format_length(bin_size)}.")
    starts = range(region.start // bin_size * bin_size, region.end, size)
    return [Rearrangement("del", Region(region.chrom, start, min(start + size, region.end))) for start in starts]


def lattice(bins: range, reach: int) -> np.ndarray:
    """Every n-th bin, with n as small as keeps their pairs under about 5,000."""
    width = min(reach, len(bins))
    step = min(max(int(np.ceil(np.sqrt((len(bins) - width / 2) * width / _LATTICE_PAIRS))), 1), max(width // 8, 1))
    return np.array(bins[step // 2 :: step])


@cached
def scan_window(
    study: Maps, pair: tuple[Region, Region] | None, tile: str | int | None, every_pair: bool
) -> pd.DataFrame:
    if tile:
        candidates = tiled_deletions(study.region, parse_length(tile), study.bin_size)
    else:
        candidates = site_removals(study.contacts.genotype, study.region)
    return scan(study.predictor, study.region, candidates, study.edits, pair, every_pair)


def scan(
    predictor: Predictor,
    region: Region,
    candidates: Sequence[Variant],
    edits: Sequence[Variant] = (),
    pair: tuple[Region, Region] | None = None,
    every_pair: bool = False,
) -> pd.DataFrame:
    """The effect of adding each candidate to `edits`.

    For a `pair` of bases it is the log2 change of that contact. For the map it is the root mean square log2 change,
    over an even lattice of about 5,000 pairs unless `every_pair` is set. Both sum over copies, as the map does.
    """
    if len(candidates) > MAX_CANDIDATES:
        raise InputError(
            f"{len(candidates):,} edits to try are over the limit of {MAX_CANDIDATES:,}. Scan a smaller region."
        )
    start, bins = predictor.contacts([region], edits), region.bins(predictor.bin_size)
    if pair:
        copies_within_reach(start, *pair)
        nodes = [(point.chrom, np.array([point.start // predictor.bin_size])) for point in pair]
    else:
        nodes = [(region.chrom, np.array(bins) if every_pair else lattice(bins, predictor.reach))]
    probe = _Probe(predictor, start, nodes)

    def effect(candidate: Variant) -> float:
        if not len(change := probe.log2_changes(candidate)):
            return np.nan
        return float(change[0] if pair else np.sqrt(np.mean(change**2)))

    batches = [candidates[at : at + _BATCH] for at in range(0, len(candidates), _BATCH)]
    each = map if pair else in_parallel  # one pair is too little arithmetic to share between threads
    effects = [value for batch in tracked("Scanning", batches) for value in each(effect, batch)]
    rows = [
        (*vars(edit.regions[0]).values(), value, str(edit)) for edit, value in zip(candidates, effects, strict=True)
    ]
    return pd.DataFrame(rows, columns=["chrom", "start", "end", "effect", "edit"])


class _Probe:
    """The contacts among some reference bins, predicted again only where one more edit can reach them."""

    def __init__(self, predictor: Predictor, start: Contacts, nodes: Sequence[tuple[str, np.ndarray]]) -> None:
        self._predictor, self._start, self._nodes = predictor, start, nodes
        self._pairs = [list(self._pairs_on(whole)) for whole in start.paths]
        found = [(whole, *part) for whole, parts in zip(start.paths, self._pairs, strict=True) for part in parts]
        self._keys = np.unique(np.concatenate([np.empty(0, int), *(part[-1] for part in found)]))
        self._pairs = [[self._in_cells(*part) for part in parts] for parts in self._pairs]
        self._before = self._summed(self._on(start.genotype), np.ones(len(self._keys), bool))
        self._copies_before = self._copies(self._on(start.genotype))

    def _pairs_on(self, whole: Stretch) -> Iterator[Pairs]:
        """Pairs of pieces, each with a key that is the same for all copies of two nodes."""
        node, first = np.full(len(whole.pieces), -1), 0
        for chrom, bins in self._nodes:
            origin = whole.pieces.origin_on(chrom)
            held = np.isin(origin, bins)
            node[held], first = first + np.searchsorted(bins, origin[held]), first + len(bins)
        for left, right in self._start.pairs_among(whole, np.flatnonzero(node >= 0)):
            low, high = np.minimum(node[left], node[right]), np.maximum(node[left], node[right])
            yield left[low < high], right[low < high], (low * first + high)[low < high]

    def _in_cells(self, left: np.ndarray, right: np.ndarray, keys: np.ndarray) -> Pairs:
        known = np.isin(keys, self._keys)
        return left[known], right[known], np.searchsorted(self._keys, keys[known])

    def _on(self, genotype: Genotype) -> list[Found]:
        """Stretches with their pairs and cells. A change of tracks alone leaves the pairs as they were."""
        paths = [(haplotype, path) for haplotype in genotype.haplotypes for path in haplotype.paths]
        if len(paths) == len(self._start.paths):
            same = [whole.retraced(*path) for whole, path in zip(self._start.paths, paths, strict=True)]
            if all(same):
                return [
                    (whole, *part) for whole, parts in zip(same, self._pairs, strict=True) for part in parts if whole
                ]
        moved = replace(self._start, genotype=genotype).paths
        return [(whole, *self._in_cells(*part)) for whole in moved for part in self._pairs_on(whole)]

    def _summed(self, found: list[Found], wanted: np.ndarray) -> np.ndarray:
        total = np.zeros(len(wanted))
        for whole, left, right, cell in found:
            left, right, cell = left[wanted[cell]], right[wanted[cell]], cell[wanted[cell]]
            total += np.bincount(cell, self._predictor.at(whole, left, right) * whole.weights(left, right), len(total))
        return total

    def _copies(self, found: list[Found]) -> np.ndarray:
        return np.bincount(np.concatenate([np.empty(0, int), *(cell for *_, cell in found)]), minlength=len(self._keys))

    def log2_changes(self, candidate: Variant) -> np.ndarray:
        """Of the pairs that it leaves."""
        genotype = self._start.genotype.after(candidate)
        earlier = zip(genotype.haplotypes, self._start.genotype.haplotypes, strict=True)
        changed = [region for now, then in earlier for region in now.changed[len(then.changed) :]]
        copies = self._copies(found := self._on(genotype))
        stale = copies != self._copies_before
        for whole, left, right, cell in found:
            stale[cell[whole.pieces.near(changed, left, right, self._predictor.model.flank)]] = True
        return np.log2(np.where(stale, self._summed(found, stale) / self._before, 1)[copies > 0])
