"""How much one structural variant changes the folding around its breakpoints."""

import numpy as np

from explorer.analysis.enhancers import gene_changes
from explorer.genome.band import Band
from explorer.genome.edits import Rearrangement
from explorer.genome.region import Region
from explorer.genome.tracks import Signal
from explorer.models.predictor import Predictor

MARGIN = 1_000_000
_NOTABLE_LOG2_CHANGE = 0.25
_GENES_LISTED = 5


def disruption(predictor: Predictor, edit: Rearrangement, enhancers: Signal) -> dict[str, float | str]:
    """Root mean square log2 changes of the pairs within 1 Mb of a breakpoint, and the genes most affected.

    `disruption` is the change of contact and `folding_change` that of observed/expected, which leaves out mere
    closeness. Loci that were beyond the model's reach of each other start from the distance curve.
    """
    size, span = predictor.bin_size, edit.region
    windows = [
        Region(span.chrom, max(at - MARGIN, 0), min(at + MARGIN, predictor.tracks.length))
        for at in (span.start, span.end)
    ]
    if span.length < 2 * MARGIN + predictor.model.reach:
        windows = [Region(span.chrom, windows[0].start, windows[1].end)]
    before, after = predictor.predict_together(windows, []), predictor.predict_together(windows, [edit])
    low, high = after.origins
    near = np.all(
        [np.minimum(abs(ends * size - span.start), abs(ends * size - span.end)) <= MARGIN for ends in (low, high)],
        axis=0,
    )
    was_expected = predictor.curve.at(np.maximum(high - low, 1) * size, size)
    was = Band.from_pairs(span.chrom, size, before.bins, before.left, before.right, before.values).at(low, high)
    change = np.log2(after.values / np.where(np.isnan(was), was_expected, was))[near]
    closeness = np.log2(predictor.expected[after.right - after.left] / was_expected)[near]
    genes = gene_changes(predictor, before, after, enhancers)
    promoters = predictor.tracks.genes.promoter
    deleted = ((promoters >= span.start) & (promoters < span.end)).sum() if edit.kind == "del" else 0
    return {
        "disruption": _root_mean_square(change),
        "folding_change": _root_mean_square(change - closeness),
        "genes_gaining": " ".join(genes.gene[genes.log2_change > _NOTABLE_LOG2_CHANGE][:_GENES_LISTED]),
        "genes_losing": " ".join(genes.gene[genes.log2_change < -_NOTABLE_LOG2_CHANGE][::-1][:_GENES_LISTED]),
        "promoters_deleted": int(deleted),
    }


def _root_mean_square(values: np.ndarray) -> float:
    return round(float(np.sqrt(np.mean(values**2))), 5) if len(values) else 0.0
