"""Try one small edit after another, and measure how much each matters."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.genome.band import pairs_within
from explorer.genome.edited import EditedChromosome
from explorer.genome.edits import Edit, Rearrangement, SiteChange
from explorer.genome.region import Region, format_length, parse_length
from explorer.maps import Maps
from explorer.memory_cache import cached
from explorer.models.predictor import Predictor
from explorer.progress import tracked
from explorer.threads import in_parallel

MAX_CANDIDATES = 5000
_LATTICE_PAIRS = 5000
_BATCH = 16


def site_removals(genome: EditedChromosome, region: Region) -> list[Edit]:
    sites = genome.unmoved.sites.within(region.start, region.end)
    present = [
        at
        for at in np.unique(sites.position).tolist()
        if any(part.start <= at < part.end for part in genome.layout.segments)
    ]
    return [SiteChange("ctcf-del", Region(region.chrom, at, at + 1)) for at in present]


def tiled_deletions(region: Region, size: int, bin_size: int) -> list[Edit]:
    if size < bin_size:
        raise InputError(f"Tiles must be at least one bin long, which is {format_length(bin_size)}.")
    starts = range(region.start // bin_size * bin_size, region.end, size)
    return [Rearrangement("del", Region(region.chrom, start, min(start + size, region.end))) for start in starts]


def lattice(bins: range, reach: int, most: int | None = _LATTICE_PAIRS) -> tuple[np.ndarray, np.ndarray]:
    """The pairs among every n-th bin, with n as small as keeps them under `most`."""
    width = min(reach, len(bins))
    step = min(max(int(np.ceil(np.sqrt((len(bins) - width / 2) * width / most))), 1), max(width // 8, 1)) if most else 1
    nodes = np.array(bins[step // 2 :: step])
    left, right = pairs_within(range(len(nodes)), len(nodes), reach // step)
    return nodes[left], nodes[right]


@cached
def scan_window(study: Maps, pair: tuple[int, int] | None, tile: str | int | None, every_pair: bool) -> pd.DataFrame:
    if tile:
        candidates = tiled_deletions(study.region, parse_length(tile), study.bin_size)
    else:
        candidates = site_removals(study.predictor.edited(study.edits), study.region)
    return scan(study.predictor, study.region, candidates, study.edits, pair, every_pair)


def scan(
    predictor: Predictor,
    region: Region,
    candidates: Sequence[Edit],
    edits: Sequence[Edit] = (),
    pair: tuple[int, int] | None = None,
    every_pair: bool = False,
) -> pd.DataFrame:
    """The effect of adding each candidate to `edits`.

    For a `pair` of positions it is the log2 change of that contact. For the map it is the root mean square
    log2 change, over an even lattice of about 5,000 pairs unless `every_pair` is set.
    """
    if len(candidates) > MAX_CANDIDATES:
        raise InputError(
            f"{len(candidates):,} edits to try are over the limit of {MAX_CANDIDATES:,}. Scan a smaller region."
        )
    start = predictor.edited(edits)
    if pair:
        left, right = (ends[:1] for ends in start.layout.pairs_of(*(at // predictor.bin_size for at in pair)))
        if not (len(left) and right[0] - left[0] <= predictor.reach):
            raise InputError("The pair to scan is deleted, within one bin, or beyond the model's reach.")
    else:
        runs = start.layout.stretches([region.bins(predictor.bin_size)], predictor.reach) or [range(0)]
        left, right = lattice(max(runs, key=len), predictor.reach, None if every_pair else _LATTICE_PAIRS)
    before = predictor.at(start, left, right)

    def effect(candidate: Edit) -> float:
        # A candidate only ever removes, so the remaining bins keep their order.
        genome = predictor.edited([*edits, candidate])
        kept = (
            np.isin(start.layout.origin, genome.layout.origin)
            if isinstance(candidate, Rearrangement)
            else np.ones(len(start.layout.origin), bool)
        )
        moved, alive = np.cumsum(kept) - 1, kept[left] & kept[right]
        stale = alive & predictor.reads(genome.bins_changed_by([candidate])[start.layout.origin], left, right)
        change = np.log2(predictor.at(genome, moved[left[stale]], moved[right[stale]]) / before[stale])
        if not alive.any():
            return np.nan
        return float(change.sum() if pair else np.sqrt((change**2).sum() / alive.sum()))

    batches = [candidates[at : at + _BATCH] for at in range(0, len(candidates), _BATCH)]
    effects = [value for batch in tracked("Scanning", batches) for value in in_parallel(effect, batch)]
    rows = [
        (edit.region.chrom, edit.region.start, edit.region.end, value, str(edit))
        for edit, value in zip(candidates, effects, strict=True)
    ]
    return pd.DataFrame(rows, columns=["chrom", "start", "end", "effect", "edit"])
