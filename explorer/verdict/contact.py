"""How much enhancer contact each gene has, on the chromosomes of one haplotype.

The unit is what a promoter would have if the sample's enhancers were spread evenly and nothing folded.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count, repeat
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from explorer.analysis.enhancers import distal_activity, share_held
from explorer.genome.contacts import Stretch
from explorer.genome.region import Region
from explorer.genome.tracks import Table, Tracks
from explorer.models.predictor import Predictor

TILE = 5000  # the marks within one tile of the reference are one enhancer
_TILES_A_CHROMOSOME = 1 << 20
_NEAREST = 25_000  # the maps that models learn from say nothing of what is nearer


@dataclass(frozen=True, eq=False)
class _Enhancers(Table):
    column: np.ndarray  # which tile of which chromosome
    offset: np.ndarray
    piece: np.ndarray
    activity: np.ndarray
    reference_activity: np.ndarray  # before any edit of a track


class EnhancerContact(NamedTuple):
    """Each has a row for each gene, summed over the gene's copies."""

    by_enhancer: csr_array
    by_distance: np.ndarray  # if every pair had the contact that is usual at its distance
    with_reference_activity: np.ndarray  # and if no track had been edited either


def enhancer_in(column: int, chroms: Sequence[str]) -> Region:
    chrom, tile = divmod(column, _TILES_A_CHROMOSOME)
    return Region(chroms[chrom], tile * TILE, (tile + 1) * TILE)


def rows_of(names: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Where each name is, or -1."""
    row = dict(zip(among.tolist(), count()))
    return np.fromiter(map(row.get, names.tolist(), repeat(-1)), int, len(names))


def enhancer_contact(
    predictor: Predictor, paths: Sequence[Stretch], names: np.ndarray, density: float
) -> EnhancerContact:
    """`density` is the enhancers' mean activity along the genome."""
    chroms, reach = list(predictor.by_chrom), predictor.reach * predictor.bin_size
    unit = 2 * density * _usual_contact(predictor, np.arange(TILE // 2, reach, TILE)).sum()
    gene, column, contact, *usual = np.hstack([np.empty((5, 0)), *(_pairs(predictor, one, names) for one in paths)])
    gene, column, shape = gene.astype(int), column.astype(int), (len(names), len(chroms) * _TILES_A_CHROMOSOME)
    return EnhancerContact(
        csr_array((contact / unit, (gene, column)), shape),
        *(np.bincount(gene, one, len(names)) / unit for one in usual),
    )


def _pairs(predictor: Predictor, path: Stretch, names: np.ndarray) -> np.ndarray:
    """For each promoter and enhancer within reach: the gene's row, the enhancer's column and the three contacts."""
    genes, reach = path.pieces.tracks.genes, predictor.reach * predictor.bin_size
    rows = rows_of(genes.name, names)
    genes, rows = genes[rows >= 0], rows[rows >= 0]
    if not len(genes):
        return np.empty((5, 0))
    promoters = genes.promoter
    span = range(promoters.min() - reach, promoters.max() + reach)
    enhancers = _enhancers(path, span, {chrom: one.tracks for chrom, one in predictor.by_chrom.items()})
    first, stop = np.searchsorted(enhancers.offset, [promoters - reach, promoters + reach])
    gene = np.repeat(np.arange(len(genes)), stop - first)
    near = enhancers[np.arange(len(gene)) + (stop - np.cumsum(stop - first))[gene]]
    usual = _usual_contact(predictor, abs(near.offset - promoters[gene])) * genes.intact[gene]
    enrichment = _observed_over_expected(predictor, path, path.pieces.at(promoters)[gene], near.piece)
    contacts = usual * near.activity * enrichment, usual * near.activity, usual * near.reference_activity
    return np.array([rows[gene], near.column, *contacts])


def _enhancers(path: Stretch, span: range, reference: Mapping[str, Tracks]) -> _Enhancers:
    """Those along a span of the path, in order."""
    pieces, parts = path.pieces, [_Enhancers(*np.empty((5, 0), int))]
    for index, segment in enumerate(pieces.path):
        start = pieces.path.offsets[index]
        part = segment.part(max(span.start - start, 0), min(span.stop - start, segment.length))
        if part.length <= 0 or segment.chrom not in reference:
            continue
        tracks, bins = reference[segment.chrom], part.region.bins(TILE)
        original = distal_activity(tracks, bins, TILE)
        edited = original if segment.source.marks is tracks.marks else distal_activity(segment.source, bins, TILE)
        active = np.flatnonzero(original)
        tiles = active + bins.start
        weight, middles = share_held(segment, tracks, tiles, TILE), tiles * TILE + TILE // 2
        parts.append(
            _Enhancers(
                tiles + list(reference).index(segment.chrom) * _TILES_A_CHROMOSOME,
                pieces.path.to_path(index, middles),
                pieces.at(pieces.path.to_path(index, middles.clip(segment.start, segment.end - 1))),
                edited[active] * weight,
                original[active] * weight,
            )
        )
    found = _Enhancers.join(parts)
    return found[np.argsort(found.offset, kind="stable")]


def _usual_contact(predictor: Predictor, distance: np.ndarray) -> np.ndarray:
    """What is left at the model's reach is taken off, so that leaving the reach is no sudden loss."""
    size, curve = predictor.bin_size, predictor.curve
    farthest = curve.at(np.array(predictor.reach * size), size)
    return np.maximum(curve.at(np.maximum(distance, _NEAREST), size) - farthest, 0)


def _observed_over_expected(predictor: Predictor, path: Stretch, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    pieces = path.pieces
    pairs, rows = np.unique(np.minimum(one, other) * len(pieces) + np.maximum(one, other), return_inverse=True)
    left, right = np.divmod(pairs, len(pieces))
    apart, ratio = abs(pieces.edge[right] - pieces.edge[left]) / pieces.bin_size, np.ones(len(pairs))
    known = (apart > 0) & (apart < predictor.reach + 0.5)
    left, right = left[known], right[known]
    ratio[known] = predictor.at(path, left, right) / predictor.expected_at(path, left, right)
    # Nothing is predicted within a bin, so the ratio fades out as an edit moves the two into one.
    return (ratio ** np.minimum(apart, 1))[rows]
