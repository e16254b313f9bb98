"""How much one variant changes the folding around it."""

import numpy as np

from explorer.genome.band import Band
from explorer.genome.contacts import Batch, Contacts
from explorer.genome.region import Region
from explorer.genome.variants import Variant
from explorer.models.predictor import Predictor

MARGIN = 1_000_000
_BETWEEN_CHROMOSOMES = 100_000_000  # loci on two chromosomes touch about as rarely as loci this far apart


def disruption(predictor: Predictor, variant: Variant) -> dict[str, float]:
    """Root mean square log2 changes of the pairs within 1 Mb of the variant's ends.

    `disruption` is the change of contact and `folding_change` that of observed/expected, which leaves out mere
    closeness. Loci that were beyond the model's reach of each other start from the distance curve.
    """
    ends = [(one.chrom, at) for one in variant.regions for at in (one.start, one.end)]
    lengths = {chrom: one.tracks.length for chrom, one in predictor.by_chrom.items()}
    windows = [Region(chrom, max(at - MARGIN, 0), min(at + MARGIN, lengths[chrom])) for chrom, at in ends]
    before, after = predictor.contacts(windows), predictor.contacts(windows, [variant])
    wild_type = _bands(before)
    changes = [
        _changes(predictor, wild_type, Batch(stretch, *pairs, predictor.at(stretch, *pairs)))
        for stretch in after.stretches
        if stretch.haplotype.changed
        for pairs in after.pairs_among(stretch, np.intersect1d(stretch.rows, stretch.pieces.holding(windows).nonzero()))
    ]
    weights, *both = np.hstack([np.empty((3, 0)), *changes])
    contact, folding = (round(float(np.sqrt(weights @ one**2 / (weights.sum() or 1))), 5) for one in both)
    return {"disruption": contact, "folding_change": folding}


def _bands(wild_type: Contacts) -> list[Band]:
    """Without edits, a piece is a bin."""
    return [
        Band.from_pairs(stretch.pieces.path.chrom, wild_type.bin_size, stretch.rows, left, right, values)
        for stretch, left, right, values in wild_type.batches()
    ]


def _changes(predictor: Predictor, wild_type: list[Band], batch: Batch) -> np.ndarray:
    """For each pair: its weight, and the log2 changes of contact and of observed/expected."""
    stretch, size = batch.stretch, predictor.bin_size
    usual = np.full(len(batch.left), predictor.curve.at(np.array(_BETWEEN_CHROMOSOMES), size))
    was = np.full(len(batch.left), np.nan)
    for chrom, own in predictor.by_chrom.items():
        low, high = batch.origins(chrom)
        usual = np.where(low >= 0, own.curve.at(np.maximum(high - low, 1) * size, size), usual)
        was = np.fmax.reduce([was, *(band.at(low, high) for band in wild_type if band.chrom == chrom)])
    contact = batch.values / np.where(np.isnan(was), usual, was)
    folding = contact * usual / predictor.expected_at(stretch, batch.left, batch.right)
    # On one copy of two, a variant changes half of the mean.
    carried, share = stretch.copy_weight[batch.left], stretch.pieces.share
    return np.array(
        [share[batch.left] * share[batch.right], *np.log2(1 + carried * (np.array([contact, folding]) - 1))]
    )
