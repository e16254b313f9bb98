"""Whether healthy people carry the same variant."""

from dataclasses import dataclass

import numpy as np

from explorer.genome.region import Region
from explorer.genome.variants import Insertion, Rearrangement, Variant
from explorer.samples.gene_scores import common_variants
from explorer.samples.sample import Sample

_LEAST_OVERLAP = 0.5  # of both
_SAME_INSERTION = 100


@dataclass(frozen=True)
class CommonVariant:
    region: Region
    frequency: float  # in the population where it is highest


def common_match(sample: Sample, variant: Variant) -> CommonVariant | None:
    """The most frequent common variant of the same kind, in the same place."""
    if not isinstance(variant, Rearrangement | Insertion) or (rows := common_variants(sample)) is None:
        return None
    region, start, end = variant.region, rows.start.to_numpy(), rows.end.to_numpy()
    if isinstance(variant, Insertion):
        kind, same = "ins", abs(start - region.start) <= _SAME_INSERTION
    else:
        shared = np.minimum(end, region.end) - np.maximum(start, region.start)
        kind, same = variant.kind, shared >= _LEAST_OVERLAP * np.maximum(end - start, region.length)
    found = (
        [row for row in rows[same].itertuples() if (row.chrom, row.kind) == (region.chrom, kind)] if same.any() else []
    )
    matches = (CommonVariant(Region(row.chrom, row.start, row.end), row.frequency) for row in found)
    return max(matches, key=lambda match: match.frequency, default=None)
