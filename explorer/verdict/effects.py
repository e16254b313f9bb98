"""What edits do to each gene: to its copies, to its body, and to its contact with enhancers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from explorer.genome.contacts import Stretch
from explorer.genome.haplotype import Haplotype
from explorer.genome.region import Region
from explorer.genome.tracks import Table, Tracks
from explorer.genome.variants import Variant
from explorer.models.predictor import Predictor
from explorer.verdict.contact import EnhancerContact, enhancer_contact, rows_of

# A promoter does a little by itself. Without that, a gene with one faint enhancer would show a vast change.
BASAL_CONTACT = 0.1
SHARES = ("deleted_share", "broken_share", "extra_share", "lost", "adopted", "turned_down", "turned_up")
_LEAST_COPY, _TINY = 0.01, 1e-9


class OnHaplotype(NamedTuple):
    haplotype: Haplotype
    lost: csr_array  # genes × enhancers
    adopted: csr_array


@dataclass(frozen=True, eq=False)
class Effects:
    """`columns` have a row for each gene. The `SHARES` run from 0 to 1, on the homologue where they are larger."""

    columns: dict[str, np.ndarray]
    haplotypes: list[OnHaplotype]


@dataclass(frozen=True, eq=False)
class _Candidates(Table):
    """The genes of the edited chromosomes, once for each name."""

    name: np.ndarray
    chrom: np.ndarray
    promoter: np.ndarray
    length: np.ndarray
    expression: np.ndarray

    @classmethod
    def on(cls, reference: Iterable[Tracks]) -> Self:
        every = cls.join(
            [
                cls(genes.name, np.array(one.chrom), genes.promoter, genes.end - genes.start, genes.expression)
                for one in reference
                for genes in [one.genes]
            ]
        )
        return every[~pd.Index(every.name, dtype=object).duplicated()]

    def near(self, regions: Iterable[Region], reach: int) -> np.ndarray:
        near = np.zeros(len(self), bool)
        for region in regions:
            away = np.maximum(region.start - self.promoter, self.promoter - region.end)
            near |= (self.chrom == region.chrom) & (away < reach)
        return near

    def copies_on(self, paths: Sequence[Stretch]) -> np.ndarray:
        """Each gene's number of promoters: plain, weighted by how whole it is, and by any edit of its expression."""
        counts = np.zeros((3, len(self)))
        for genes in (path.pieces.tracks.genes for path in paths):
            rows = rows_of(genes.name, self.name)
            length = np.maximum(genes.end - genes.start, 1) / np.maximum(self.length[rows], 1)
            # Exons are not known. A gene a tenth too long or short is a third broken, and half of one is ruined.
            whole = np.minimum(length, 1 / length) ** 4
            level = np.nan_to_num((genes.expression + _TINY) / (self.expression[rows] + _TINY), nan=1)
            counts += [np.bincount(rows, genes.intact * share, len(self)) for share in (1, whole, level)]
        return counts


def gene_effects(predictor: Predictor, edits: Sequence[Variant], density: float) -> Effects:
    """For the genes within the model's reach of any change, and those that change in copy number."""
    wild_type, edited = predictor.contacts([]), predictor.contacts([], edits)
    haplotypes, genes = edited.genotype.haplotypes, _Candidates.on(one.tracks for one in predictor.by_chrom.values())
    near = genes.near({region for one in haplotypes for region in one.changed}, predictor.model.reach)
    paths = [[path for path in edited.paths if path.haplotype is one] for one in haplotypes]
    counts = np.array([genes.copies_on(own) for own in paths]) / np.maximum(genes.copies_on(wild_type.paths), _TINY)
    held = np.array([np.isin(genes.chrom, list(one.reference)) for one in haplotypes])  # X may be on one alone
    listed = near | (held & (abs(counts[:, 0] - 1) > _LEAST_COPY)).any(axis=0)
    genes, near, counts, held = genes[listed], near[listed], counts[..., listed], held[:, listed]

    # A far gene keeps its surroundings, so only its copies count.
    contact = partial(enhancer_contact, predictor, names=np.where(near, genes.name, ""), density=density)
    old, weight = contact(wild_type.paths), np.array([edited.genotype.weight(chrom) for chrom in genes.chrom])
    totals, shares, exchanges = np.zeros((4, len(genes))), np.zeros((len(SHARES), len(genes))), []
    for haplotype, own, count, holds in zip(haplotypes, paths, counts, held, strict=True):
        new, copies = contact(own) if haplotype.changed else old, count[0]
        contacts = np.array([new.by_enhancer.sum(axis=1), new.by_distance, new.with_reference_activity])
        totals += holds * weight * np.vstack([copies, contacts + BASAL_CONTACT * copies])
        exchanges.append(_exchange(haplotype, old.by_enhancer, new.by_enhancer, copies))
        shares = np.maximum(shares, holds * _shares(exchanges[-1], _total(old), *count))
    columns = {"gene": genes.name, "chrom": genes.chrom, "promoter": genes.promoter, "expression": genes.expression}
    return Effects(columns | _changes(old, totals, near) | dict(zip(SHARES, shares, strict=True)), exchanges)


def _total(contact: EnhancerContact) -> np.ndarray:
    return contact.by_enhancer.sum(axis=1) + BASAL_CONTACT


def _exchange(haplotype: Haplotype, old: csr_array, new: csr_array, copies: np.ndarray) -> OnHaplotype:
    """A second copy that lacks some enhancers has lost nothing, and one that keeps them has adopted none."""
    lost, adopted = old.multiply(np.minimum(copies, 1)[:, None]) - new, new - old.multiply(copies[:, None])
    return OnHaplotype(haplotype, csr_array(lost.maximum(0)), csr_array(adopted.maximum(0)))


def _shares(
    exchange: OnHaplotype, before: np.ndarray, copies: np.ndarray, whole: np.ndarray, transcribed: np.ndarray
) -> np.ndarray:
    """The `SHARES` on one haplotype. One that does not apply is below zero."""
    gained = exchange.adopted.sum(axis=1) * np.minimum(whole / np.maximum(copies, _TINY), 1)
    level = np.maximum(transcribed, _TINY) / np.maximum(copies, _TINY)
    of_copies = 1 - copies, np.minimum(copies, 1) - whole, 1 - 1 / np.maximum(whole, 1)
    of_enhancers = exchange.lost.sum(axis=1) / before, gained / (before + gained)
    return np.array([*of_copies, *of_enhancers, 1 - level, 1 - 1 / level])


def _changes(old: EnhancerContact, totals: np.ndarray, near: np.ndarray) -> dict[str, np.ndarray]:
    """`log2_change` is the sum of the four columns after it."""
    before, by_distance, gone = _total(old), old.by_distance + BASAL_CONTACT, totals[0] < _LEAST_COPY
    copies, after, usual, with_reference_activity = np.where(gone, np.nan, totals)
    change, shown = np.log2(after / before), np.where(near, 1, np.nan)
    return {
        "before": before * shown,
        "after": after * shown,
        "gain": (after - before) * shown,
        "log2_change": change,
        "copy_number": np.log2(copies),
        "activity": np.log2(usual / with_reference_activity),
        "closeness": np.log2(with_reference_activity / by_distance / copies),
        "folding": change - np.log2(usual / by_distance),
        "deleted": gone,
    }
