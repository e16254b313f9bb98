"""A window's predicted pairs as rows, for analyses that choose some and follow them through the model."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from explorer.genome.contacts import Batch, Quantity
from explorer.maps import Maps
from explorer.progress import report


@dataclass(frozen=True, eq=False)
class PairTable:
    batches: list[Batch]
    low: np.ndarray  # reference bins
    high: np.ndarray
    predicted: np.ndarray
    measured: np.ndarray  # zero without a map
    is_sampled: bool

    @classmethod
    def of(cls, study: Maps, most: float, random: np.random.Generator) -> Self:
        """The pairs whose bins are mostly there, and both of the window's chromosome. With a map, those with reads.

        Of more than about `most`, a random share is taken, and only that is predicted.
        """
        chrom, predictor, truth = study.region.chrom, study.predictor, study.truth
        contacts = predictor.contacts([study.region], study.edits)
        contacts.check_fits_in_memory()
        with_reads = np.count_nonzero(truth.values[:, 1 : predictor.reach + 1] > 0) if truth else 0
        taken, batches = min(most / (with_reads or contacts.pair_count or 1), 1), []
        for stretch in contacts.stretches:
            for left, right in contacts.pairs_among(stretch, np.array(stretch.rows)):
                report("Choosing pairs", (left[:1].sum() - stretch.rows.start) / len(stretch.rows))
                drawn = random.random(len(left), np.float32) < taken
                left, right, share = left[drawn], right[drawn], stretch.pieces.share
                low, high = Batch(stretch, left, right, left).origins(chrom)
                kept = (low >= 0) & (np.minimum(share[left], share[right]) > 0.5)
                if truth and with_reads:
                    kept &= truth.at(low, high) > 0
                batches.append(Batch(stretch, left[kept], right[kept], predictor.at(stretch, left[kept], right[kept])))
        low, high = np.hstack([batch.origins(chrom) for batch in batches])
        measured = truth.at(low, high) if truth and with_reads else np.zeros(len(low))
        return cls(batches, low, high, np.concatenate([batch.values for batch in batches]), measured, taken < 1)

    def compute(self, quantity: Quantity, rows: np.ndarray) -> np.ndarray:
        """A quantity of some sorted rows."""
        starts = np.cumsum([0, *(len(batch.left) for batch in self.batches)])
        parts = []
        for one, at, own in zip(
            self.batches, starts, np.split(rows, np.searchsorted(rows, starts[1:-1])), strict=False
        ):
            report("Following the chosen pairs", at / (starts[-1] or 1))
            parts.append(quantity(one.stretch, one.left[own - at], one.right[own - at]))
        return np.concatenate(parts, -1)
