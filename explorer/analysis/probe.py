"""The contacts among a few reference bins, predicted again for one trial edit after another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from explorer.errors import InputError
from explorer.genome.band import Rows, rows_where
from explorer.genome.contacts import Contacts, Stretch
from explorer.genome.genotype import Genotype
from explorer.genome.region import Region, format_length
from explorer.genome.variants import Variant
from explorer.models.predictor import Predictor

Nodes = Sequence[tuple[str, np.ndarray]]  # sorted reference bins, by chromosome
_GOLDEN_SHARE = 0.382  # of a lattice's period, by which each row is shifted against the last
_PAIRS_AT_ONCE, _MOST_AT_ONCE = 24_000, 16


def copies_within_reach(contacts: Contacts, one: Region, other: Region) -> list[tuple[Stretch, np.ndarray, np.ndarray]]:
    """The pairs of pieces whose contacts add up to that of two reference bases, or an error that says why none do."""
    size, reach = contacts.bin_size, contacts.reach
    if (one.chrom, one.start // size) == (other.chrom, other.start // size):
        raise InputError(
            f"Both positions are in one bin of {format_length(size)}. Choose a finer resolution or another pair."
        )
    if not (copies := contacts.copies_of(one, other)):
        raise InputError("The edits delete one of the two positions, or leave them on different chromosomes.")
    apart = [stretch.pieces.apart(left, right) for stretch, left, right in copies]
    if (closest := min(map(min, apart))) >= reach + 0.5:
        raise InputError(
            f"The two positions are {format_length(closest * size)} apart, beyond the model's reach of "
            f"{format_length(reach * size)}."
        )
    near = (distances < reach + 0.5 for distances in apart)
    return [
        (stretch, left[kept], right[kept])
        for (stretch, left, right), kept in zip(copies, near, strict=True)
        if kept.any()
    ]


class _Pairs(NamedTuple):
    """Pairs of one path's pieces."""

    path: int
    left: np.ndarray
    right: np.ndarray
    weight: np.ndarray
    cell: np.ndarray  # the same for all copies of two nodes

    def where(self, chosen: np.ndarray) -> "_Pairs":
        rows = rows_where(chosen)
        return _Pairs(self.path, *(column[rows] for column in self[1:]))


class _Trial(NamedTuple):
    """The paths after one more edit, and their pairs that must be predicted again."""

    paths: list[Stretch]
    pairs: list[_Pairs]
    stale: np.ndarray  # which cells those are
    remaining: Rows  # the cells that it has not deleted


class Probe:
    """Only the pairs that a trial edit can reach are predicted again. Copies are summed, as in the map."""

    def __init__(self, predictor: Predictor, start: Contacts, nodes: Nodes, one_in: int = 1) -> None:
        """With a prime as `one_in`, it keeps that share of the pairs, evenly over every node and every distance."""
        self._predictor, self._start, self._nodes, self._one_in = predictor, start, nodes, one_in
        keyed = list(self._keyed(start.paths))
        keys = np.sort(np.concatenate([np.empty(0, int), *(pairs.cell for pairs in keyed)]))
        self._keys = keys[np.diff(keys, prepend=-1) > 0]
        self._pairs = list(map(self._in_cells, keyed))
        self._copies_before = self._copies(self._pairs)
        (self._before,) = self._summed([_Trial(start.paths, self._pairs, self._copies_before > 0, np.s_[:])])

    @classmethod
    def of_pair(cls, predictor: Predictor, start: Contacts, pair: tuple[Region, Region]) -> Self:
        copies_within_reach(start, *pair)
        return cls(predictor, start, [(point.chrom, np.array([point.start // start.bin_size])) for point in pair])

    @property
    def at_once(self) -> int:
        """How many candidates are best tried together."""
        return int(np.clip(_PAIRS_AT_ONCE // max(len(self._keys), 1), 1, _MOST_AT_ONCE))

    def log2_changes(self, candidates: Sequence[Variant]) -> list[np.ndarray]:
        """For each candidate alone, of the pairs of nodes that it leaves."""
        trials = list(map(self._trial, candidates))
        return [
            np.log2(np.where(trial.stale, after / self._before, 1)[trial.remaining])
            for trial, after in zip(trials, self._summed(trials), strict=True)
        ]

    def _trial(self, candidate: Variant) -> _Trial:
        genotype = self._start.genotype.after(candidate)
        earlier = zip(genotype.haplotypes, self._start.genotype.haplotypes, strict=True)
        changed = [region for now, then in earlier for region in now.changed[len(then.changed) :]]
        paths, found = self._on(genotype)
        copies = self._copies_before if found is self._pairs else self._copies(found)
        stale = copies != self._copies_before
        for path, left, right, _, cell in found:
            stale[cell[paths[path].pieces.near(changed, left, right, self._predictor.model.flank)]] = True
        return _Trial(paths, [pairs.where(stale[pairs.cell]) for pairs in found], stale, rows_where(copies > 0))

    def _keyed(self, paths: Sequence[Stretch]) -> Iterator[_Pairs]:
        """With a key for their two nodes in place of a cell."""
        for path, whole in enumerate(paths):
            node, first = np.full(len(whole.pieces), -1), 0
            for chrom, bins in self._nodes:
                origin = whole.pieces.origin_on(chrom)
                held = np.isin(origin, bins)
                node[held], first = first + np.searchsorted(bins, origin[held]), first + len(bins)
            for left, right in self._start.pairs_among(whole, np.flatnonzero(node >= 0)):
                low, high = np.minimum(node[left], node[right]), np.maximum(node[left], node[right])
                kept = (low < high) & ((low * round(_GOLDEN_SHARE * self._one_in) + high) % self._one_in == 0)
                yield _Pairs(path, left, right, whole.weights(left, right), low * first + high).where(kept)

    def _in_cells(self, pairs: _Pairs) -> _Pairs:
        cell = np.searchsorted(self._keys, pairs.cell)
        return pairs._replace(cell=cell).where(np.r_[self._keys, -1][cell] == pairs.cell)

    def _on(self, genotype: Genotype) -> tuple[list[Stretch], list[_Pairs]]:
        """A genotype's paths and their pairs. A change of tracks alone leaves the pairs as they were."""
        paths = [(haplotype, path) for haplotype in genotype.haplotypes for path in haplotype.paths]
        same = list(
            filter(None, (whole.retraced(*path) for whole, path in zip(self._start.paths, paths, strict=False)))
        )
        if len(same) == len(paths) == len(self._start.paths):
            return same, self._pairs
        moved = replace(self._start, genotype=genotype).paths
        return moved, list(map(self._in_cells, self._keyed(moved)))

    def _summed(self, trials: Sequence[_Trial]) -> np.ndarray:
        """Trials × cells."""
        totals = np.zeros((len(trials), len(self._keys)))
        parts = [
            (total, trial.paths[pairs.path], pairs)
            for total, trial in zip(totals, trials, strict=True)
            for pairs in trial.pairs
            if len(pairs.cell)
        ]
        predicted = self._predictor.at_each([(path, pairs.left, pairs.right) for _, path, pairs in parts])
        for (total, _, pairs), values in zip(parts, predicted, strict=True):
            total += np.bincount(pairs.cell, values * pairs.weight, len(total))
        return totals

    def _copies(self, found: list[_Pairs]) -> np.ndarray:
        return np.bincount(np.concatenate([np.empty(0, int), *(one.cell for one in found)]), minlength=len(self._keys))
