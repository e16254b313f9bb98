"""A window's predicted pairs as rows, for analyses that choose some and follow them through the model."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from explorer.genome.contacts import Batch, Quantity
from explorer.maps import Maps


@dataclass(frozen=True, eq=False)
class PairTable:
    batches: list[Batch]
    low: np.ndarray  # reference bins
    high: np.ndarray
    predicted: np.ndarray
    measured: np.ndarray  # zero without a map

    @classmethod
    def of(cls, study: Maps) -> Self:
        """The pairs whose bins are mostly there, and both of the window's chromosome."""
        chrom, batches = study.region.chrom, []
        for batch in study.contacts.batches():
            share = batch.stretch.pieces.share
            kept = (batch.origins(chrom)[0] >= 0) & (np.minimum(share[batch.left], share[batch.right]) > 0.5)
            batches.append(Batch(batch.stretch, batch.left[kept], batch.right[kept], batch.values[kept]))
        low, high = np.hstack([batch.origins(chrom) for batch in batches])
        measured = study.truth.at(low, high) if study.truth else np.zeros(len(low))
        return cls(batches, low, high, np.concatenate([batch.values for batch in batches]), measured)

    def compute(self, quantity: Quantity, rows: np.ndarray) -> np.ndarray:
        """A quantity of some sorted rows."""
        starts = np.cumsum([0, *(len(batch.left) for batch in self.batches)])
        parts = zip(self.batches, starts, np.split(rows, np.searchsorted(rows, starts[1:-1])), strict=False)
        return np.concatenate(
            [quantity(one.stretch, one.left[own - at], one.right[own - at]) for one, at, own in parts], -1
        )
