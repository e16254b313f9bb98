"""What a whole sample says of the scale of its tracks, so that models can read any sample alike."""

import numpy as np
import pandas as pd

from explorer.formats.coverage import is_coverage
from explorer.genome.levels import SITE_WIDTH, SPANS, MarkScale, mark_quantiles
from explorer.genome.tracks import RANKS, Signal

_USUAL_BASES_A_SITE, _LONGEST_GAP = 62_000, 3_000_000
_SHARE_IN_ANY_LIST = 0.35
_SHARE_ENRICHED = 0.05


def site_depth(sites: pd.DataFrame, genome_length: int) -> float:
    """How many sites were called, as a multiple of the usual number.

    Without a signal the weak ones cannot be told, and a part of the genome may be rich in sites or poor.
    """
    covered = sites.groupby("chrom").position.diff().clip(upper=_LONGEST_GAP).sum()
    is_telling = covered > genome_length / 2 and sites.signal.nunique() > 1
    return float(len(sites) * _USUAL_BASES_A_SITE / covered) if is_telling else 1.0


def strongest(sites: pd.DataFrame, depth: float) -> pd.DataFrame:
    """The sites that a shallow experiment finds as well as a deep one."""
    return sites[sites.strength >= min(1 - _SHARE_IN_ANY_LIST / depth, sites.strength.max())]


def motif_ranks(sites: pd.DataFrame) -> np.ndarray:
    """What each of the `RANKS` of a motif's score becomes among these sites."""
    best = np.sort(np.maximum(sites.forward_motif, sites.reverse_motif)[sites.strand != 0])
    below = np.searchsorted(best, RANKS) + np.searchsorted(best, RANKS, "right")
    return (below / 2 + RANKS) / (len(best) + 1)


def scale_table(mark: pd.DataFrame, sites: pd.DataFrame) -> pd.DataFrame:
    """A `MarkScale` in the form that the disk cache keeps."""
    background, unit = _background(mark) if is_coverage(mark) else (0.0, 1.0)
    at_sites, profiles, positions = [np.empty(0)], [], dict(iter(sites.groupby("chrom").position))
    for chrom, rows in mark[mark.value > background].groupby("chrom"):
        signal = Signal(rows.start.to_numpy(), rows.end.to_numpy(), rows.value.to_numpy()).above(background, unit)
        profiles.append(signal.saturated.binned(range(signal.end.max() // SPANS[0] + 1), SPANS[0]))
        if chrom in positions:
            at_sites.append(signal.means(positions[chrom].to_numpy() - SITE_WIDTH // 2, SITE_WIDTH))
    quantiles = mark_quantiles(np.concatenate(at_sites), profiles)
    return pd.DataFrame({"quantiles": list(quantiles), "background": background, "unit": unit})


def mark_scale(table: pd.DataFrame) -> MarkScale:
    return MarkScale(np.vstack(table.quantiles), float(table.background[0]), float(table.unit[0]))


def _background(coverage: pd.DataFrame) -> tuple[float, float]:
    """The level that only the enriched part of the genome exceeds, and by how much that does on average."""
    value, bases = coverage.value.to_numpy(), (coverage.end - coverage.start).to_numpy()
    spans = coverage.groupby("chrom").end.max() - coverage.groupby("chrom").start.min()
    share_below = 1 - _SHARE_ENRICHED * spans.sum() / bases.sum()  # a file may leave out its zeros
    if share_below <= 0:
        return 0.0, 1.0
    background = float(np.quantile(value, share_below, weights=bases, method="inverted_cdf"))
    high = value > background
    return (background, float(np.average(value[high], weights=bases[high])) - background) if high.any() else (0.0, 1.0)
