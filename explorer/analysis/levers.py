"""The particular sites, promoters and marks that hold a contact up or down, each tested by the edit that removes it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from explorer.analysis.probe import Probe
from explorer.genome.assays import enhancer_marks
from explorer.genome.contacts import Stretch
from explorer.genome.path import NEW_DNA, Segment
from explorer.genome.region import Region
from explorer.genome.variants import GeneChange, LocalChange, SiteChange, TrackChange
from explorer.models.card import Design

LEAST_CHANGE = 0.01  # in ln(contact). Less is within the steps of the trees.
_SITE_RADIUS = 50_000  # beyond its bin, over which a site's hold on a locus falls by a factor of e
_PROMOTER_RADIUS = 15_000
_SITES_AT_A_LOCUS, _SITES_BETWEEN = 2, 3
_SITE_WEIGHTS = np.array([0.35, 0.5, 1])  # of one that points away, has no motif, and points at the other locus
_POINTING = {1: "pointing right", -1: "pointing left", 0: "with no motif"}
_BETWEEN = "between the loci"


class Lever(NamedTuple):
    kind: str
    label: str
    place: str
    edit: LocalChange


class _Element(NamedTuple):
    """A row of one segment's sites or genes."""

    segment: int
    row: int
    offset: int
    strand: int  # along the path
    strength: float


@dataclass(frozen=True, eq=False)
class Surroundings:
    """The DNA around a pair of pieces, from which a handful of candidates are chosen."""

    stretch: Stretch
    ends: tuple[int, int]
    design: Design

    def candidates(self) -> list[Lever]:
        return list(dict.fromkeys([*self._sites(), *self._promoters(), *self._marks()]))

    @property
    def _loci(self) -> list[tuple[str, int, int]]:
        """For each: its name, its middle along the path, and the direction of the other."""
        left, right = self.stretch.pieces.edge[list(self.ends)] + self.stretch.pieces.bin_size // 2
        return [("at the left locus", left, 1), ("at the right locus", right, -1)]

    def _beyond_its_bin(self, offset: int, middle: int) -> float:
        return max(abs(offset - middle) - self.stretch.pieces.bin_size / 2, 0)

    def _elements(self, genes: bool) -> list[_Element]:
        """The sites, or the promoters of expressed genes, between the loci and a little beyond."""
        path, (left, right), found = self.stretch.pieces.path, (locus[1] for locus in self._loci), []
        margin = self.stretch.pieces.bin_size + 3 * _SITE_RADIUS
        for index, segment in enumerate(path):
            own, sites = segment.source.genes, segment.source.sites
            position = own.promoter if genes else sites.position
            strength = np.nan_to_num(own.expression) if genes else sites.strength * sites.binding
            offset, strand = path.to_path(index, position), (own if genes else sites).strand * segment.strand
            held = (position >= segment.start) & (position < segment.end) & (segment.chrom != NEW_DNA)
            rows = np.flatnonzero(held & (strength > 0) & (offset > left - margin) & (offset < right + margin))
            found += [_Element(index, row, offset[row], strand[row], strength[row]) for row in rows.tolist()]
        return found

    def _between(self, elements: Sequence[_Element]) -> list[_Element]:
        (_, left, _), (_, right, _) = self._loci
        half = self.stretch.pieces.bin_size / 2
        return [one for one in elements if left + half < one.offset < right - half]

    def _sites(self) -> Iterator[Lever]:
        sites, chosen = self._elements(genes=False), list[_Element]()
        for _, middle, inward in self._loci:
            away = np.array([self._beyond_its_bin(one.offset, middle) for one in sites])
            hold = np.exp(-away / _SITE_RADIUS) * [
                one.strength * _SITE_WEIGHTS[one.strand * inward + 1] for one in sites
            ]
            best = np.argsort(-hold, kind="stable")[:_SITES_AT_A_LOCUS]
            chosen += [sites[row] for row in best if away[row] < 3 * _SITE_RADIUS]
        barriers = [one for one in self._between(sites) if one not in chosen]
        barriers.sort(key=lambda one: -one.strength * _SITE_WEIGHTS[abs(one.strand) + 1])
        for site in chosen + barriers[:_SITES_BETWEEN]:
            segment = self._segment(site.segment)
            point = Region(segment.chrom, at := int(segment.source.sites.position[site.row]), at + 1)
            label = f"CTCF site {_POINTING[site.strand]} at {point.chrom}:{at:,}"
            edit = self._in_this_copy(SiteChange("ctcf-del", point), site.segment)
            yield Lever("site", label, self._place(site.offset), edit)

    def _promoters(self) -> Iterator[Lever]:
        genes = self._elements(genes=True) if self.design.expression else []
        near = (
            [one for one in genes if self._beyond_its_bin(one.offset, middle) <= _PROMOTER_RADIUS]
            for _, middle, _ in self._loci
        )
        for group in filter(None, [*near, self._between(genes)]):
            gene = max(group, key=lambda one: one.strength)
            segment = self._segment(gene.segment)
            own = segment.source.genes
            name, span = (
                str(own.name[gene.row]),
                Region(segment.chrom, int(own.start[gene.row]), int(own.end[gene.row])),
            )
            edit = self._in_this_copy(GeneChange(name, span, 0), gene.segment)
            yield Lever("promoter", f"{name} promoter", self._place(gene.offset), edit)

    def _marks(self) -> Iterator[Lever]:
        """In each locus's bin: the strongest mark of enhancers, and the strongest other mark."""
        pieces = self.stretch.pieces
        for end, (place, *_) in zip(self.ends, self._loci, strict=True):
            segment, start = self._segment(index := pieces.segment[end]), int(pieces.origin[end]) * pieces.bin_size
            span = max(start, segment.start), min(start + pieces.bin_size, segment.end)
            marks = segment.source.marks
            peaks = {name: marks[name].clipped(*span) for name in self.design.marks if name in marks}
            amount = {name: total for name, one in peaks.items() if (total := one.value @ (one.end - one.start))}
            of_enhancers = enhancer_marks(amount)
            for enhancing in (True, False):
                if names := [name for name in amount if (name in of_enhancers) == enhancing]:
                    name = max(names, key=amount.__getitem__)
                    region = Region(segment.chrom, int(peaks[name].start.min()), int(peaks[name].end.max()))
                    yield Lever(
                        "mark",
                        f"{name} signal in {region}",
                        place,
                        self._in_this_copy(TrackChange(name, region, 0), index),
                    )

    def _place(self, offset: int) -> str:
        away, name = min((self._beyond_its_bin(offset, middle), name) for name, middle, _ in self._loci)
        if not away:
            return name
        (_, left, _), (_, right, _) = self._loci
        return _BETWEEN if left < offset < right and away > _SITE_RADIUS else name.replace("at", "near", 1)

    def _segment(self, index: int) -> Segment:
        return self.stretch.pieces.path.segments[index]

    def _in_this_copy(self, edit: LocalChange, segment: int) -> LocalChange:
        """Where earlier edits have repeated the DNA."""
        haplotype = self.stretch.haplotype
        here = haplotype.paths.index(self.stretch.pieces.path), segment
        repeats = enumerate(haplotype.repeats(edit.region), 1)
        return replace(edit, repeat=next((n for n, places in repeats if here in [one[:2] for one in places]), 1))


def tested_levers(probe: Probe, candidates: Sequence[Lever]) -> pd.DataFrame:
    """Those whose edit changes the contact by a `factor` that counts, the largest change first."""
    changes = probe.log2_changes([lever.edit for lever in candidates])
    rows = [(*one[:3], str(one.edit), float(2 ** change[0])) for one, change in zip(candidates, changes, strict=True)]
    rows = sorted((row for row in rows if abs(np.log(row[-1])) >= LEAST_CHANGE), key=lambda row: -abs(np.log(row[-1])))
    return pd.DataFrame(rows, columns=[*Lever._fields, "factor"]).astype({"factor": float})
