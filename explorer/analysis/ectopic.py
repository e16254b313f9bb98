"""Contacts that a rearrangement creates or destroys, by the method of Bianco et al. 2018 as 3DPredictor uses it."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from explorer.analysis.interactions import TESTED_DISTANCE
from explorer.analysis.metrics import DISTANCE, MODEL
from explorer.errors import InputError
from explorer.genome.band import Band
from explorer.genome.genotype import Genotype
from explorer.genome.region import Region, format_length
from explorer.maps import Maps
from explorer.memory_cache import cached
from explorer.models.store import DEFAULT

_SHUFFLES = 2000
_SURROUNDINGS = 4_000_000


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
    """How well the model, and distance alone, find the measured mutant's ectopic contacts.

    They are sought all around the edit, whatever the study's window. Those beyond a model's reach count as missed.
    """
    places = [region for edit in study.edits for region in edit.regions if region.chrom == study.region.chrom]
    if places:
        edited = Region(study.region.chrom, min(one.start for one in places), max(one.end for one in places))
        study = study.varied(region=study.sample.assembly.around(edited, _SURROUNDINGS))
    if not (places and (mutant := study.truth)):
        raise InputError(f"No mutant with these edits was measured at {format_length(study.bin_size)}.")
    covered = (np.flatnonzero(np.isfinite(mutant.values).any(axis=1)) + mutant.first) * study.bin_size
    window = study.sample.assembly.clamp(study.region.chrom, int(covered[0]), int(covered[-1]) + study.bin_size)
    return _agreement_within(study.varied(region=window))


@cached
def _agreement_within(study: Maps) -> dict[str, Agreement]:
    measured, mutant = study.comparable("Ectopic calling"), cast(Band, study.truth)
    measured = measured.window(measured.bins, min(measured.width, TESTED_DISTANCE // study.bin_size + 1))
    measured = measured.with_values(np.where(np.arange(measured.width) > 0, measured.values, np.nan)).where_known(
        mutant
    )

    def calls(wild_type: Band, edited: Band) -> Band:
        known = wild_type.like(measured).where_known(measured).where_known(edited)
        found = ectopic_contacts(known, edited, study.contacts.genotype)
        return found.with_values(np.nan_to_num(found.values)).where_known(measured)

    seen = calls(measured, mutant)
    plain = study.varied(model=study.store.model(DEFAULT, study.sample, study.region.chrom), anchored=False)
    flat = [one.contacts.of(plain.predictor.expected_at).in_reference for one in (plain.wild_type, plain)]
    return {
        MODEL: agreement(seen, calls(study.unedited.predicted, study.predicted)),
        DISTANCE: agreement(seen, calls(*flat)),
    }
