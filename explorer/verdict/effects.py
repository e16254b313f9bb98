"""What edits do to each gene: to its copies, to its body, and to its contact with enhancers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from explorer.genome.contacts import Stretch
from explorer.genome.haplotype import Haplotype
from explorer.genome.tracks import Genes
from explorer.genome.variants import Variant
from explorer.models.predictor import Predictor
from explorer.verdict.contact import enhancer_contact

# A promoter does a little by itself. Without that, a gene with one faint enhancer would show a vast change.
BASAL_CONTACT = 0.1
SHARES = ("deleted_share", "broken_share", "extra_share", "lost", "adopted", "turned_down", "turned_up")
_LEAST_SHARE = 1e-9


class OnHaplotype(NamedTuple):
    haplotype: Haplotype
    lost: csr_array  # genes × enhancers
    adopted: csr_array


@dataclass(frozen=True, eq=False)
class Effects:
    """`columns` have a row for each gene. The `SHARES` run from 0 to 1, on the homologue where they are larger."""

    columns: dict[str, np.ndarray]
    haplotypes: list[OnHaplotype]


def gene_effects(predictor: Predictor, edits: Sequence[Variant], density: float) -> Effects:
    """For the genes within the model's reach of any change, and those that change in copy number."""
    wild_type, edited = predictor.contacts([]), predictor.contacts([], edits)
    genotype, reference = edited.genotype, [one.tracks for one in predictor.by_chrom.values()]
    genes = Genes.join([tracks.genes for tracks in reference])
    chroms = np.repeat([tracks.chrom for tracks in reference], [len(tracks.genes) for tracks in reference])
    every_name, near = pd.Index(genes.name, dtype=object), np.zeros(len(genes), bool)
    for region in {region for haplotype in genotype.haplotypes for region in haplotype.changed}:
        away = np.maximum(region.start - genes.promoter, genes.promoter - region.end)
        near |= (chroms == region.chrom) & (away < predictor.model.reach)
    first = ~every_name.duplicated()
    genes, chroms, near, every_name = genes[first], chroms[first], near[first], every_name[first]

    paths = [[path for path in edited.paths if path.haplotype is one] for one in genotype.haplotypes]
    normal = _copies(wild_type.paths, genes, every_name)
    counted = [_copies(own, genes, every_name) / np.maximum(normal, _LEAST_SHARE) for own in paths]
    held = [np.isin(chroms, list(haplotype.reference)) for haplotype in genotype.haplotypes]
    listed = near | np.any([own & (abs(count[0] - 1) > 0.01) for own, count in zip(held, counted, strict=True)], axis=0)
    names, far = every_name[listed], ~near[listed]

    # A far gene keeps its surroundings, so only its copies count.
    asked = pd.Index(np.where(far, np.arange(len(names)), names.to_numpy()), dtype=object)
    old = enhancer_contact(predictor, wild_type.paths, asked, density)
    before, weight = old.by_enhancer.sum(axis=1) + BASAL_CONTACT, np.array(list(map(genotype.weight, chroms[listed])))
    totals, shares, haplotypes = np.zeros((4, len(names))), np.zeros((len(SHARES), len(names))), []
    for haplotype, own, count, holds in zip(genotype.haplotypes, paths, counted, held, strict=True):
        new = enhancer_contact(predictor, own, asked, density) if haplotype.changed else old
        copies, working, transcribed = count[:, listed]
        level = np.maximum(transcribed, _LEAST_SHARE) / np.maximum(copies, _LEAST_SHARE)
        contacts = np.array([new.by_enhancer.sum(axis=1), new.by_distance, new.with_reference_activity])
        totals += holds[listed] * weight * np.vstack([copies, contacts + BASAL_CONTACT * copies])
        # A second copy that lacks some enhancers has lost nothing, and one that keeps them has adopted none.
        lost = (old.by_enhancer.multiply(np.minimum(copies, 1)[:, None]) - new.by_enhancer).maximum(0)
        adopted = (new.by_enhancer - old.by_enhancer.multiply(copies[:, None])).maximum(0)
        gained = adopted.sum(axis=1) * np.minimum(working / np.maximum(copies, _LEAST_SHARE), 1)
        own_shares = [
            1 - copies,
            np.minimum(copies, 1) - working,
            1 - 1 / np.maximum(working, 1),
            lost.sum(axis=1) / before,
            gained / (before + gained),
            1 - level,
            1 - 1 / level,
        ]
        shares = np.maximum(shares, holds[listed] * np.array(own_shares))
        haplotypes.append(OnHaplotype(haplotype, csr_array(lost), csr_array(adopted)))
    columns = {"gene": names.to_numpy(), "chrom": chroms[listed], "promoter": genes.promoter[listed]}
    columns |= _changes(before, old.by_distance + BASAL_CONTACT, totals, far) | dict(zip(SHARES, shares, strict=True))
    return Effects(columns | {"expression": genes.expression[listed]}, haplotypes)


def _copies(paths: Sequence[Stretch], reference: Genes, names: pd.Index) -> np.ndarray:
    """Each gene's number of promoters: plain, then weighted by how whole it is, then by any edit of its expression."""
    genes = Genes.join([reference[:0], *(path.pieces.tracks.genes for path in paths)])
    rows = names.get_indexer(pd.Index(genes.name, dtype=object))
    length = (genes.end - genes.start) / np.maximum(reference.end - reference.start, 1)[rows]
    # Exons are not known. A gene that is a tenth too long or too short is a third broken, and half of one is ruined.
    whole = np.minimum(length, 1 / np.maximum(length, _LEAST_SHARE)) ** 4
    level = np.nan_to_num((genes.expression + _LEAST_SHARE) / (reference.expression[rows] + _LEAST_SHARE), nan=1)
    return np.array([np.bincount(rows, genes.intact * share, len(names)) for share in (1, whole, level)])


def _changes(before: np.ndarray, by_distance: np.ndarray, totals: np.ndarray, far: np.ndarray) -> dict[str, np.ndarray]:
    """`log2_change` is the sum of the four columns after it."""
    gone = totals[0] < 0.01
    copies, after, usual, with_reference_activity = np.where(gone, np.nan, totals)
    change, shown = np.log2(after / before), np.where(far, np.nan, 1)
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
