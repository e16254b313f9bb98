"""Whether significant interactions favour facing CTCF sites, or pairs found by other assays."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from explorer.analysis.interactions import significant
from explorer.genome.band import Band
from explorer.genome.pair_lists import pair_mask
from explorer.genome.tracks import Sites

_ORIENTATIONS = {
    "CTCF facing (+ −)": (1, -1),
    "CTCF both right (+ +)": (1, 1),
    "CTCF both left (− −)": (-1, -1),
    "CTCF apart (− +)": (-1, 1),
}


def enrichment(calls: pd.DataFrame, band: Band, sites: Sites, published: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Fold enrichment and hypergeometric p-value. Orientations are compared among pairs with motifs at both ends."""
    from scipy.stats import hypergeom

    left, right, chosen = calls.left.to_numpy(), calls.right.to_numpy(), calls.index.isin(significant(calls).index)
    bins = {strand: sites.position[sites.strand == strand] // band.bin_size for strand in (1, -1)}
    kinds = {
        name: np.isin(left, bins[one]) & np.isin(right, bins[other]) for name, (one, other) in _ORIENTATIONS.items()
    }
    with_motifs = np.any(list(kinds.values()), axis=0)
    tests = [(name, members, with_motifs) for name, members in kinds.items()]
    for name, pairs in published.items():
        tests.append((name, pair_mask(band, pairs)[left - band.first, right - left], np.ones(len(left), bool)))
    rows = []
    for name, members, universe in tests:
        hits, drawn, present, total = (
            int(mask.sum()) for mask in (members & chosen, universe & chosen, members, universe)
        )
        testable = drawn and present
        fold = hits * total / (drawn * present) if testable else np.nan
        rows.append((name, present, hits, fold, hypergeom.sf(hits - 1, total, present, drawn) if testable else np.nan))
    return pd.DataFrame(rows, columns=["evidence", "pairs", "significant", "fold", "p"])
