"""The enhancers that a gene gains or loses most, and the boundary that stood between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.genome.haplotype import Haplotype
from explorer.genome.region import Region
from explorer.verdict.contact import TILE, enhancer_in
from explorer.verdict.effects import Effects

_MOST = 3
_LEAST_SHARE = 0.01
_SAME_ENHANCER = 2  # in tiles
_BOUNDARY_RADIUS = 50_000


@dataclass(frozen=True)
class Link:
    """An enhancer whose contact with a promoter changes."""

    promoter: Region
    enhancer: Region
    name: str  # where the registry has one
    change: float  # as a share of the gene's contact with all enhancers before the edits
    boundary: Region | None  # for a gain, the strongest group of CTCF sites that no longer lies between the two

    @property
    def point(self) -> Region:
        return Region(self.enhancer.chrom, self.enhancer.middle, self.enhancer.middle + 1)

    def __str__(self) -> str:
        return self.name or f"{self.enhancer.chrom}:{self.enhancer.middle / 1e6:.3f} Mb"


def links(effects: Effects, row: int, named: Mapping[str, Region]) -> list[Link]:
    columns, chroms = effects.columns, list(effects.haplotypes[0].haplotype.reference)
    promoter = Region(str(columns["chrom"][row]), at := int(columns["promoter"][row]), at + 1)
    found = []
    for sign, way in ((1, "adopted"), (-1, "lost")):
        changes = [(one.haplotype, getattr(one, way)[[row]]) for one in effects.haplotypes]
        haplotype, change = max(changes, key=lambda one: one[1].sum())
        for column, share in _peaks(change.indices, change.data / columns["before"][row]):
            enhancer = enhancer_in(column, chroms)
            name = next((name for name, region in named.items() if _is_near(region, enhancer)), "")
            boundary = _boundary(haplotype, promoter, enhancer) if sign > 0 else None
            found.append(Link(promoter, enhancer, name, sign * share, boundary))
    return sorted(found, key=lambda link: -abs(link.change))


def _is_near(one: Region, other: Region) -> bool:
    return one.chrom == other.chrom and one.start < other.end + TILE and other.start < one.end + TILE


def _peaks(columns: np.ndarray, shares: np.ndarray) -> list[tuple[int, float]]:
    """Neighbouring tiles are named as one enhancer."""
    found: list[tuple[int, float]] = []
    while len(found) < _MOST and len(columns):
        same = abs(columns - (best := columns[shares.argmax()])) <= _SAME_ENHANCER
        found.append((int(best), float(shares[same].sum())))
        columns, shares = columns[~same], shares[~same]
    return [one for one in found if one[1] >= _LEAST_SHARE]


def _boundary(haplotype: Haplotype, promoter: Region, enhancer: Region) -> Region | None:
    if promoter.chrom != enhancer.chrom:
        return None
    sites = haplotype.reference[promoter.chrom].sites.within(*sorted((promoter.start, enhancer.middle)))
    sites = sites[~np.isin(sites.position, _still_between(haplotype, promoter, enhancer))]
    if not len(sites):
        return None
    first, stop = np.searchsorted(sites.position, sites.position + np.array([[-_BOUNDARY_RADIUS], [_BOUNDARY_RADIUS]]))
    total = np.r_[0, np.cumsum(sites.strength)]
    best = (total[stop] - total[first]).argmax()
    return Region(promoter.chrom, int(sites.start[first[best]]), int(sites.end[stop[best] - 1]))


def _still_between(haplotype: Haplotype, promoter: Region, enhancer: Region) -> Sequence[int]:
    """The positions of the sites between the closest copies of the two."""
    stretches = (
        path.between(*sorted((one.start, other.start)))
        for path in haplotype.paths
        for _, one in path.holding(promoter)
        for _, other in path.holding(enhancer)
    )
    segments = min(stretches, key=lambda path: path.length, default=())
    held = (one.source.sites.within(one.start, one.end) for one in segments if one.chrom == promoter.chrom)
    return [position for sites in held for position in sites.position.tolist()]
