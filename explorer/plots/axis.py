"""What runs along the bottom of the maps: a window of the reference, or of one edited chromosome."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Self, cast

import numpy as np

from explorer.genome.band import Band
from explorer.genome.contacts import Contacts, Stretch
from explorer.genome.path import Path, Segment
from explorer.genome.region import Region
from explorer.genome.tracks import Tracks
from explorer.lazy import lazy


def derivative_name(stretch: Stretch) -> str:
    """As cytogeneticists write it, a chromosome with DNA from another is der(3)."""
    path = stretch.pieces.path
    return f"der({path.chrom.removeprefix('chr')})" if len(path.chroms) > 1 else f"edited {path.chrom}"


def derivatives(contacts: Contacts) -> list[Stretch]:
    """The runs of edited chromosomes that hold the window's DNA, each with what a junction joins to it."""
    own = contacts.with_partners().stretches
    own = [one for one in own if one.pieces.holding(contacts.windows[:1])[one.rows.start : one.rows.stop].any()]
    changed = [one for one in own if one.haplotype.changed] or own
    return sorted(changed, key=lambda one: (one.pieces.path.chrom != contacts.windows[0].chrom, -len(one.rows)))


def looked_up(bands: Sequence[Band], stretch: Stretch, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """What maps of the reference hold for the loci of each pair of pieces."""
    pieces, values = stretch.pieces, np.full(len(left), np.nan, np.float32)
    for band in bands:
        origin = pieces.origin_on(band.chrom)
        origin = np.where(origin < 0, -1, (origin * pieces.bin_size + pieces.bin_size // 2) // band.bin_size)
        found = band.at(origin[left], origin[right]) * (pieces.bin_size / band.bin_size) ** 2
        values = np.where(np.isnan(values), found, values)
    # Two copies of repeated DNA are no pair of the reference. They would show its diagonal a second time.
    repeated = pieces.repeated
    nearer = abs(pieces.origin[right] - pieces.origin[left]) < pieces.apart(left, right) - 1
    return np.where(nearer & (repeated[left] | repeated[right]), np.nan, values)


@dataclass(frozen=True, eq=False)
class Axis:
    """Positions are offsets along `path`. In the reference that is one whole chromosome, so they are its own."""

    path: Path
    span: Region
    stretch: Stretch | None = None  # along an edited chromosome
    homologue: int | None = None  # which of two different copies that is

    @classmethod
    def of_reference(cls, tracks: Tracks, region: Region) -> Self:
        return cls(Path((Segment(tracks, 0, tracks.length),)), region)

    @property
    def name(self) -> str:
        return derivative_name(self.stretch) if self.stretch else self.span.chrom

    @property
    def cache_key(self) -> Hashable:
        """Among the axes of one study."""
        return self.span, self.homologue, *(segment.region for segment in self.path)

    def band_of(self, contacts: Contacts) -> Band:
        """Along an edited chromosome."""
        return contacts.along(cast(Stretch, self.stretch), self.span.bins(contacts.bin_size))

    @lazy
    def shown(self) -> Path:
        return self.path.between(self.span.start, self.span.end)

    def spans(self, region: Region) -> list[range]:
        """Everywhere that a region's DNA is drawn."""
        return [offsets for _, offsets in self.path.holding(region)]

    def copies(self, positions: np.ndarray, chrom: str) -> np.ndarray:
        """Segments × positions: where each is drawn, or NaN where a segment does not hold it."""
        positions = np.asarray(positions, int)
        held = ((one.chrom == chrom) & (positions >= one.start) & (positions < one.end) for one in self.path)
        return np.array([np.where(own, self.path.to_path(index, positions), np.nan) for index, own in enumerate(held)])

    def place(self, positions: np.ndarray, chrom: str) -> np.ndarray:
        """Each at its copy nearest to the middle of the view, or NaN if it has none."""
        copies = self.copies(positions, chrom)
        nearest = np.nan_to_num(abs(copies - self.span.middle), nan=np.inf).argmin(axis=0)
        return np.take_along_axis(copies, nearest[None], axis=0)[0]

    def place_pair(self, one: Region, other: Region) -> np.ndarray:
        """The closest copies of two bases."""
        ends = np.reshape(np.meshgrid(*(self.copies(np.array([at.start]), at.chrom) for at in (one, other))), (2, -1))
        return ends[:, np.nan_to_num(abs(ends[1] - ends[0]), nan=np.inf).argmin()]

    def base_at(self, position: float) -> Region:
        """The reference base that is drawn there."""
        offset = min(max(round(position), 0), self.path.length - 1)
        at = int(self.path.to_reference(offset))
        return Region(self.path.segments[self.path.index_at(offset)].chrom, at, at + 1)

    def target(self, start: float, end: float, directed: bool = False) -> tuple[Region, str]:
        """The region and suffixes with which an edit acts on exactly the DNA drawn there.

        Reference coordinates outlast a change to the earlier edits, so they are used wherever they can say it.
        """
        start = min(max(round(start), 0), self.path.length - 1)
        drawn = replace(self.span, start=start, end=min(max(round(end), start + 1), self.path.length))
        if not self.stretch:
            return drawn, ""
        haplotype, (segment, *more) = self.stretch.haplotype, self.path.between(drawn.start, drawn.end)
        if more or segment.chrom not in haplotype.reference or (directed and segment.strand < 0):
            region, suffix = drawn, "@edited"
            repeat = [path for path in haplotype.paths if path.chrom == self.path.chrom].index(self.path)
        else:
            region, suffix, own = segment.region, "", (haplotype.paths.index(self.path), self.path.index_at(start))
            repeat = [own in [place[:2] for place in places] for places in haplotype.repeats(region)].index(True)
        suffix += f"@copy{repeat + 1}" if repeat else ""
        return region, suffix + {None: "", 1: "@het", 2: "@het2"}[self.homologue]
