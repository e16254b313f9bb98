"""Contacts that a rearrangement creates or destroys, by the method of Bianco et al. 2018 as 3DPredictor uses it."""

from dataclasses import dataclass

import numpy as np

from explorer.genome.band import Band
from explorer.genome.layout import Layout

_SHUFFLES = 2000


@dataclass(frozen=True)
class Agreement:
    measured: int
    predicted: int
    shared: int
    shared_by_chance: float
    p: float

    @property
    def precision(self) -> float:
        return self.shared / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.shared / self.measured if self.measured else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.shared / (self.measured + self.predicted) if self.shared else 0.0


def same_segment(band: Band, layout: Layout) -> np.ndarray:
    """Which cells of a band in reference coordinates have no breakpoint between their bins."""
    cuts = np.unique([edge for segment in layout.segments for edge in (segment.first_bin, segment.stop_bin)])
    left = np.array(band.bins)[:, None]
    return np.searchsorted(cuts, left, "right") == np.searchsorted(cuts, left + np.arange(band.width), "right")


def at_wild_type_depth(mutant: Band, wild_type: Band, layout: Layout) -> Band:
    """Scale a mutant so that the pairs which cross no breakpoint have as many reads as in the wild type."""
    aligned = mutant.like(wild_type)
    untouched = same_segment(wild_type, layout) & np.isfinite(aligned.values + wild_type.values)
    untouched[:, 0] = False
    return mutant.with_values(
        mutant.values * (wild_type.values[untouched].sum() / (aligned.values[untouched].sum() or 1))
    )


def ectopic_contacts(wild_type: Band, mutant: Band, layout: Layout) -> Band:
    """+1 or -1 where the difference is beyond three standard deviations of its diagonal, else 0."""
    change = at_wild_type_depth(mutant, wild_type, layout).like(wild_type).values - wild_type.values
    change = wild_type.with_values(change).over_expected(wild_type.diagonal_means()).values
    calls = np.where(np.isfinite(change), 0.0, np.nan)
    for diagonal, called in zip(change.T, calls.T, strict=True):
        if len(known := diagonal[np.isfinite(diagonal)]):
            # A prediction is exactly unchanged far from the edit, so its spread can be mere rounding.
            limit = max(3 * known[known <= np.percentile(known, 96)].std(), 1e-3)
            called += np.sign(diagonal) * (abs(diagonal) > limit)
    return wild_type.with_values(calls)


def agreement(measured: Band, predicted: Band, seed: int = 0) -> Agreement:
    """Calls agree if they have the same sign. The shuffle test moves the predicted calls along their diagonals."""
    predicted = predicted.like(measured)
    both = np.isfinite(measured.values + predicted.values)
    seen, foreseen = np.where(both, measured.values, 0), np.where(both, predicted.values, 0)
    shared = int((seen * foreseen > 0).sum())
    random, chance = np.random.default_rng(seed), np.zeros(_SHUFFLES)
    for sign in (1, -1):
        good = (seen == sign).sum(axis=0)
        chance += random.hypergeometric(
            good, both.sum(axis=0) - good, (foreseen == sign).sum(axis=0), (_SHUFFLES, len(good))
        ).sum(axis=1)
    p = (1 + (chance >= shared).sum()) / (1 + _SHUFFLES)
    return Agreement(int(abs(seen).sum()), int(abs(foreseen).sum()), shared, float(chance.mean()), float(p))
