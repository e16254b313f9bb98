"""A chromosome after edits, as a path of stranded segments of any DNA."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any, Self

import numpy as np

from explorer.genome.region import Region
from explorer.genome.tracks import Tracks
from explorer.lazy import lazy

NEW_DNA = ""  # the chromosome of DNA that is not in the reference


@dataclass(frozen=True)
class Segment:
    """A span of `source`, which is a reference chromosome's tracks with any local changes made to this copy."""

    source: Tracks
    start: int
    end: int
    strand: int = 1

    @classmethod
    def of_new_dna(cls, length: int, like: Tracks) -> Self:
        """It holds nothing, in the same tracks as `like`."""
        marks = {name: signal[:0] for name, signal in like.marks.items()}
        empty = replace(like, chrom=NEW_DNA, sites=like.sites[:0], genes=like.genes[:0], marks=marks)
        return cls(replace(empty, length=2**40, centromere=None), 0, length)

    @property
    def chrom(self) -> str:
        return self.source.chrom

    @property
    def region(self) -> Region:
        return Region(self.chrom, self.start, self.end)

    @property
    def length(self) -> int:
        return self.end - self.start

    @property
    def has_centromere(self) -> bool:
        return self.source.centromere is not None and self.start <= self.source.centromere < self.end

    def part(self, first: int, stop: int) -> Self:
        """Between two distances from the end at which the path enters it."""
        if self.strand > 0:
            return replace(self, start=self.start + first, end=self.start + stop)
        return replace(self, start=self.end - stop, end=self.end - first)

    def runs_into(self, other: "Segment") -> bool:
        """Whether the two are neighbours in the reference as well, so that they make no junction."""
        meet = self.end == other.start if self.strand > 0 else self.start == other.end
        return meet and (self.chrom, self.strand) == (other.chrom, other.strand)


@dataclass(frozen=True, eq=False)
class Path:
    """Positions along a path are offsets from its start, in base pairs."""

    segments: tuple[Segment, ...]

    @classmethod
    def of(cls, *parts: Iterable[Segment]) -> Self:
        merged: list[Segment] = []
        for segment in (segment for part in parts for segment in part if segment.length):
            if merged and merged[-1].source is segment.source and merged[-1].runs_into(segment):
                last = merged.pop()
                segment = replace(segment, start=min(last.start, segment.start), end=max(last.end, segment.end))
            merged.append(segment)
        return cls(tuple(merged))

    def __iter__(self) -> Iterator[Segment]:
        return iter(self.segments)

    @lazy
    def offsets(self) -> list[int]:
        """Where each segment starts, and then the path's length."""
        return [0, *accumulate(segment.length for segment in self)]

    @property
    def length(self) -> int:
        return self.offsets[-1]

    @lazy
    def junctions(self) -> list[int]:
        neighbours = zip(self.offsets[1:], pairwise(self), strict=False)
        return [offset for offset, (one, other) in neighbours if not one.runs_into(other)]

    @lazy
    def _defining(self) -> Segment:
        return max(self, key=lambda segment: (segment.has_centromere, segment.chrom != NEW_DNA, segment.length))

    @property
    def chrom(self) -> str:
        """The chromosome that it is named after: the one whose centromere it keeps, or else most of."""
        return self._defining.chrom

    @property
    def chroms(self) -> list[str]:
        """Those of the reference that it has DNA of."""
        return list(dict.fromkeys(segment.chrom for segment in self if segment.chrom != NEW_DNA))

    @property
    def centromere(self) -> int:
        segment = self._defining
        at = min(max(segment.source.centromere or 0, segment.start), segment.end - 1)
        return self.to_path(self.segments.index(segment), at)

    def oriented(self) -> Self:
        """Read in the direction of the chromosome that it is named after."""
        return self if self._defining.strand > 0 else self.reversed()

    def reversed(self) -> Self:
        return type(self)(tuple(replace(segment, strand=-segment.strand) for segment in self.segments[::-1]))

    def between(self, start: int, end: int | None = None) -> Self:
        end = self.length if end is None else end
        return type(self)(
            tuple(
                segment.part(max(start - offset, 0), min(end - offset, segment.length))
                for segment, offset in zip(self, self.offsets, strict=False)
                if max(offset, start) < min(offset + segment.length, end)
            )
        )

    def placement(self, index: int) -> tuple[int, int]:
        """The strand and shift that take a position p of a segment's DNA to `strand * p + shift` along the path."""
        segment, offset = self.segments[index], self.offsets[index]
        return (1, offset - segment.start) if segment.strand > 0 else (-1, offset + segment.end - 1)

    def to_path(self, index: int, position: Any) -> Any:
        strand, shift = self.placement(index)
        return strand * position + shift

    def index_at(self, offset: Any) -> Any:
        """The segment that holds an offset, or the nearest one."""
        return np.searchsorted(self.offsets[1:-1], offset, "right")

    def to_reference(self, offset: Any, chrom: str | None = None) -> Any:
        """The position behind an offset. With `chrom` it is -1 on any other chromosome."""
        index = self.index_at(offset)
        strand, shift = np.array([self.placement(one) for one in range(len(self.segments))]).T
        wanted = np.array([chrom in (None, segment.chrom) for segment in self])
        return np.where(wanted[index], strand[index] * (offset - shift[index]), -1)

    def holding(self, region: Region) -> list[tuple[int, range]]:
        """Each segment with DNA of the region, and the offsets at which that DNA lies."""
        found = []
        for index, segment in enumerate(self):
            start, end = max(segment.start, region.start), min(segment.end, region.end)
            if segment.chrom == region.chrom and start < end:
                first = min(self.to_path(index, start), self.to_path(index, end - 1))
                found.append((index, range(first, first + end - start)))
        return found
