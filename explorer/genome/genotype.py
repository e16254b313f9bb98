"""Both copies of a genome."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Self

import numpy as np

from explorer.errors import InputError
from explorer.genome.band import Band, both_ends
from explorer.genome.haplotype import Haplotype
from explorer.genome.tracks import Tracks
from explorer.genome.variants import Variant


@dataclass(frozen=True, eq=False)
class Genotype:
    """A map is the mean over the copies. Where they are alike, one haplotype stands for both."""

    haplotypes: tuple[Haplotype, ...]
    single: Collection[str]  # the chromosomes with one copy, which the first haplotype holds

    @classmethod
    def of(cls, reference: Mapping[str, Tracks], variants: Sequence[Variant], single: Collection[str] = ()) -> Self:
        paired = {chrom: tracks for chrom, tracks in reference.items() if chrom not in single}
        genotype = cls((Haplotype.of(reference),), single)
        if paired and any(map(genotype._carrier, variants)):
            genotype = cls((*genotype.haplotypes, Haplotype.of(paired)), single)
        return reduce(cls.after, variants, genotype)

    def _carrier(self, variant: Variant) -> int | None:
        return 1 if any(region.chrom in self.single for region in variant.regions) else variant.homologue

    def after(self, variant: Variant) -> Self:
        """A variant of both copies need only make sense on one, as when the other has lost that DNA."""
        haplotypes, refusals = list(self.haplotypes), []
        carriers = [index for index in range(len(haplotypes)) if self._carrier(variant) in (None, index + 1)]
        for index in carriers:
            try:
                haplotypes[index] = haplotypes[index].after(variant)
            except InputError as refusal:
                refusals.append(refusal)
        if len(refusals) == len(carriers):
            raise refusals[0]
        return replace(self, haplotypes=tuple(haplotypes))

    @property
    def unmoved(self) -> Mapping[str, Tracks]:
        """The tracks to draw in reference coordinates: those of the copy with more changes."""
        return {**self.haplotypes[0].unmoved, **max(self.haplotypes, key=lambda one: len(one.changed)).unmoved}

    def undisturbed(self, band: Band) -> np.ndarray:
        """Which cells of a band in reference coordinates are off the diagonal, and still one unbroken pair."""
        middles = (np.array(band.bins) + 0.5) * band.bin_size
        kept = np.broadcast_to(np.arange(band.width) > 0, band.values.shape)
        for haplotype in (one for one in self.haplotypes if band.chrom in one.reference):
            copies, unbroken = np.zeros(len(middles), int), np.zeros(band.values.shape, bool)
            for segment in (one for path in haplotype.paths for one in path if one.chrom == band.chrom):
                held = (middles >= segment.start) & (middles < segment.end)
                copies, unbroken = copies + held, unbroken | both_ends(held, band.width)
            kept = kept & unbroken & both_ends(copies == 1, band.width)
        return kept

    def weight(self, chrom: str) -> float:
        """What one haplotype's DNA of this chromosome counts for."""
        return 1 if chrom in self.single else 1 / len(self.haplotypes)
