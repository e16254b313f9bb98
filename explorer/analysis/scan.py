"""Try one small edit after another, and measure how much each matters."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
import pandas as pd

from explorer.analysis.probe import Probe
from explorer.errors import InputError
from explorer.genome.contacts import Contacts
from explorer.genome.genotype import Genotype
from explorer.genome.region import Region, format_length, parse_length
from explorer.genome.variants import LocalChange, Rearrangement, SiteChange, Variant
from explorer.maps import Maps
from explorer.memory_cache import cached
from explorer.models.predictor import Predictor
from explorer.progress import tracked
from explorer.threads import in_parallel

MAX_CANDIDATES = 5000
_LATTICE_PAIRS = 5000
_GROUPS_A_BATCH = 12
Item = TypeVar("Item")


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


def _on_a_lattice(predictor: Predictor, start: Contacts, candidates: Sequence[Variant]) -> Probe:
    """About 5,000 of the window's pairs."""
    chrom, bins = start.windows[0].chrom, start.windows[0].bins(predictor.bin_size)
    width = min(predictor.reach, len(bins))
    step = min(max(int(np.ceil(np.sqrt((len(bins) - width / 2) * width / _LATTICE_PAIRS))), 1), max(width // 8, 1))
    if not all(isinstance(candidate, LocalChange) for candidate in candidates):
        # The pairs are found again after each rearrangement, which is quick among few bins.
        return Probe(predictor, start, [(chrom, np.array(bins[step // 2 :: step]))])
    # A site acts most on its own bin, so every bin must have its share of the pairs.
    prime = next(n for n in range(step**2, 0, -1) if all(n % factor for factor in range(2, n)))
    return Probe(predictor, start, [(chrom, np.array(bins))], prime)


def edits_to_try(contacts: Contacts, tile: str | int | None) -> list[Variant]:
    region = contacts.windows[0]
    contacts.check_fits_in_memory()
    if tile:
        candidates = tiled_deletions(region, parse_length(tile), contacts.bin_size)
    else:
        candidates = site_removals(contacts.genotype, region)
    if len(candidates) > MAX_CANDIDATES:
        raise InputError(
            f"{len(candidates):,} edits to try are over the limit of {MAX_CANDIDATES:,}. Scan a smaller region."
        )
    return candidates


@cached
def scan_window(
    study: Maps, pair: tuple[Region, Region] | None, tile: str | int | None, every_pair: bool
) -> pd.DataFrame:
    candidates = edits_to_try(study.contacts, tile)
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
    start, bins = predictor.contacts([region], edits), region.bins(predictor.bin_size)
    if pair:
        probe = Probe.of_pair(predictor, start, pair)
    elif every_pair:
        probe = Probe(predictor, start, [(region.chrom, np.array(bins))])
    else:
        probe = _on_a_lattice(predictor, start, candidates)

    def effect(change: np.ndarray) -> float:
        if not len(change):
            return np.nan
        return float(change[0] if pair else np.sqrt(np.mean(change**2)))

    def effects_of(group: Sequence[Variant]) -> list[float]:
        return list(map(effect, probe.log2_changes(group)))

    batches = tracked("Scanning", _in_groups(_in_groups(candidates, probe.at_once), _GROUPS_A_BATCH))
    effects = [value for batch in batches for group in in_parallel(effects_of, batch) for value in group]
    rows = [
        (*vars(edit.regions[0]).values(), value, str(edit)) for edit, value in zip(candidates, effects, strict=True)
    ]
    return pd.DataFrame(rows, columns=["chrom", "start", "end", "effect", "edit"])


def _in_groups(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[at : at + size] for at in range(0, len(items), size)]
