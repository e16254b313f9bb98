"""Contacts that a rearrangement creates or destroys, by the method of Bianco et al. 2018 as 3DPredictor uses it."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.metrics import DISTANCE, MODEL
from explorer.errors import InputError
from explorer.genome.band import Band
from explorer.genome.genotype import Genotype
from explorer.genome.region import format_length
from explorer.maps import Maps
from explorer.memory_cache import cached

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


def ectopic_contacts(wild_type: Band, mutant: Band, genotype: Genotype) -> Band:
    """+1 or -1 where the difference is beyond three standard deviations of its diagonal, else 0."""
    change = mutant.at_depth_of(wild_type, genotype.undisturbed(wild_type)).like(wild_type).values - wild_type.values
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


@cached
def ectopic_agreement(study: Maps) -> dict[str, Agreement]:
    """How well the model, and distance alone, find the measured mutant's ectopic contacts."""
    mutant = study.truth
    if not (study.edits and mutant):
        raise InputError(f"No mutant with these edits was measured at {format_length(study.bin_size)}.")
    after, before = study.contacts, study.unedited.contacts
    shared = (
        before.in_reference.where_known(after.in_reference)
        .where_known(mutant)
        .where_known(study.comparable("Ectopic calling"))
    )

    def calls(wild_type: Band, edited: Band) -> Band:
        return ectopic_contacts(wild_type.like(shared).where_known(shared), edited, after.genotype)

    seen = calls(study.comparable("Ectopic calling"), mutant)
    flat = [one.of(study.predictor.expected_at).in_reference for one in (before, after)]
    return {
        MODEL: agreement(seen, calls(before.in_reference, after.in_reference)),
        DISTANCE: agreement(seen, calls(*flat)),
    }
