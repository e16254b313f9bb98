"""One copy of each chromosome, and what each variant does to it. Variants apply in the order given."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from explorer.errors import InputError
from explorer.genome.junctions import End, rejoined
from explorer.genome.path import Path, Segment
from explorer.genome.region import Region
from explorer.genome.tracks import PROMOTER_RADIUS, Tracks
from explorer.genome.variants import Insertion, Junctions, LocalChange, Rearrangement, Translocation, Variant

_MAX_SEGMENTS, _MAX_LENGTH = 2000, 2_000_000_000


class Place(NamedTuple):
    """Some offsets of one segment of one path."""

    path: int
    segment: int
    offsets: range


@dataclass(frozen=True, eq=False)
class Haplotype:
    reference: Mapping[str, Tracks]
    paths: tuple[Path, ...]
    unmoved: Mapping[str, Tracks]  # the reference with every local change, to draw in its own coordinates
    changed: tuple[
        Region, ...
    ] = ()  # the reference DNA whose tracks or neighbours the variants changed, in their order

    @classmethod
    def of(cls, reference: Mapping[str, Tracks]) -> Self:
        return cls(
            reference, tuple(Path((Segment(tracks, 0, tracks.length),)) for tracks in reference.values()), reference
        )

    def after(self, variant: Variant) -> Self:
        if isinstance(variant, LocalChange):
            return self._changed(variant)
        match variant:
            case Rearrangement():
                paths = self._rearranged(variant)
            case Insertion():
                paths = self._inserted(variant)
            case Translocation():
                paths = self._exchanged(variant)
            case Junctions():
                paths = self._rejoined(variant)
        if sum(len(path.segments) for path in paths) > _MAX_SEGMENTS:
            raise InputError(f"{variant} cuts the genome into over {_MAX_SEGMENTS:,} pieces. Use fewer edits.")
        if max(path.length for path in paths) > _MAX_LENGTH:
            raise InputError(f"{variant} makes a chromosome over {_MAX_LENGTH // 10**9} Gb long, which is the limit.")
        paths = [path for path in paths if path.length]
        ends = {end for joint in _joints(paths) ^ _joints(self.paths) for end in joint if end[0] in self.reference}
        disturbed = (region for end in sorted(ends) for region in self._around_a_cut(*end))
        return replace(self, paths=tuple(paths), changed=(*self.changed, *disturbed))

    def _around_a_cut(self, chrom: str, at: int) -> list[Region]:
        """A cut gene may lose its promoter, and with it the activity of its whole body."""
        cut = self.reference[chrom].genes.overlapping(at - PROMOTER_RADIUS, at + PROMOTER_RADIUS)
        return [Region(chrom, *span) for span in [(at - 1, at + 1), *zip(cut.start, cut.end, strict=True)]]

    # Finding DNA

    def repeats(self, region: Region) -> list[list[Place]]:
        """Each copy of a region's DNA that is left, along its own chromosome first."""
        order = sorted(range(len(self.paths)), key=lambda index: self.paths[index].chrom != region.chrom)
        places = [Place(index, *held) for index in order for held in self.paths[index].holding(region)]
        found = []
        while len(places) > 1:
            # A copy is the shortest run of places that holds all of the DNA which they hold together.
            starts, ends = np.array([(part.start, part.end) for part in map(self.segment_at, places)]).T
            cuts = np.unique([starts, ends])[:, None]
            holds = (starts <= cuts) & (cuts < ends)
            holds = holds[holds.any(axis=1)]
            stop = holds.argmax(axis=1).max() + 1
            first = stop - 1 - holds[:, :stop][:, ::-1].argmax(axis=1).max()
            found.append(places[first:stop])
            del places[first:stop]
        return [*found, places] if places else found

    def segment_at(self, place: Place) -> Segment:
        path = self.paths[place.path]
        offset = path.offsets[place.segment]
        return path.segments[place.segment].part(place.offsets.start - offset, place.offsets.stop - offset)

    def _places(self, variant: Variant, region: Region) -> list[Place]:
        if variant.along_edited:
            return self._along(variant, region)
        repeats = self.repeats(region)
        if variant.repeat > max(len(repeats), 1):
            raise InputError(f"{variant}: the earlier edits leave no copy {variant.repeat} of {region}.")
        return repeats[variant.repeat - 1] if repeats else []

    def _along(self, variant: Variant, region: Region) -> list[Place]:
        named = [index for index, path in enumerate(self.paths) if path.chrom == region.chrom]
        if len(named) < variant.repeat or region.start >= (path := self.paths[named[variant.repeat - 1]]).length:
            raise InputError(f"{variant}: after the earlier edits, {region.chrom} does not reach that far.")
        spans = (range(max(region.start, start), min(region.end, end)) for start, end in pairwise(path.offsets))
        return [Place(named[variant.repeat - 1], index, span) for index, span in enumerate(spans) if span]

    def _end(self, variant: Variant, chrom: str, position: int, side: int) -> End:
        """Where a path leaves the DNA on one `side` of a cut in front of `position`."""
        base = position - (side > 0)
        if not (places := self._places(variant, Region(chrom, base, base + 1))):
            raise InputError(
                f"{variant}: there is no DNA at {chrom}:{position:,}. An earlier edit may have deleted it."
            )
        heading = side if variant.along_edited else side * self.segment_at(places[0]).strand
        return End(places[0].path, places[0].offsets.start + (heading > 0), heading)

    # Changing it

    def _replacing(self, changed: Mapping[int, Path]) -> list[Path]:
        return [changed.get(index, path) for index, path in enumerate(self.paths)]

    def _rearranged(self, variant: Rearrangement) -> list[Path]:
        """A deletion takes exactly the DNA named. The others take the shortest stretch that holds all of it."""
        places, paths = self._places(variant, variant.region), list(self.paths)
        if variant.kind == "del":
            for index, _, offsets in places[::-1]:
                paths[index] = Path.of(paths[index].between(0, offsets.start), paths[index].between(offsets.stop))
            return paths
        if not places:
            raise InputError(f"{variant}: an earlier edit has deleted that span. Remove one of the two.")
        if places[0].path != places[-1].path:
            raise InputError(f"{variant}: earlier edits have put that span on two chromosomes. Edit each part alone.")
        path, start, end = paths[places[0].path], places[0].offsets.start, places[-1].offsets.stop
        stretch = path.between(start, end)
        middle = [stretch] * variant.copies if variant.kind == "dup" else [stretch.reversed()]
        return self._replacing({places[0].path: Path.of(path.between(0, start), *middle, path.between(end))})

    def _inserted(self, variant: Insertion) -> list[Path]:
        index, offset, heading = self._end(variant, variant.region.chrom, variant.region.start, -1)
        path, source = self.paths[index], variant.source
        if isinstance(source, int):
            segment = Segment.of_new_dna(source, path.segments[0].source)
        else:
            segment = Segment(self.reference[source.chrom], source.start, source.end, variant.strand * -heading)
        return self._replacing({index: Path.of(path.between(0, offset), [segment], path.between(offset))})

    def _exchanged(self, variant: Translocation) -> list[Path]:
        halves = {}
        for point in variant.regions:
            if (centromere := self.reference[point.chrom].centromere) is None:
                raise InputError(
                    f"{variant}: the centromere of {point.chrom} is not known. Give its junctions as bnd:."
                )
            index, offset, _ = self._end(variant, point.chrom, point.start, 1 if centromere < point.start else -1)
            left, right = self.paths[index].between(0, offset), self.paths[index].between(offset)
            # Each is read outwards from the centromere.
            halves[index] = (
                (left, right) if self.paths[index].centromere < offset else (right.reversed(), left.reversed())
            )
        if len(halves) < 2:
            raise InputError(f"{variant}: both points are on one chromosome. Use inv:, del: or bnd:.")
        swapped = zip(halves.items(), reversed(halves.values()), strict=True)
        return self._replacing({index: Path.of(kept, given).oriented() for (index, (kept, _)), (_, given) in swapped})

    def _rejoined(self, variant: Junctions) -> list[Path]:
        joints = [
            (self._end(variant, *astuple(one)), self._end(variant, *astuple(other)) if other else None)
            for one, other in variant.junctions
        ]
        ends = [end for joint in joints for end in joint if end]
        if len(set(ends)) < len(ends):
            raise InputError(f"{variant} joins one end twice. Give each junction once.")
        if not (paths := rejoined(self.paths, joints)):
            raise InputError(f"{variant}: some of the junctions lie on DNA that the others cut out. Check their sides.")
        return paths

    def _changed(self, variant: LocalChange) -> Self:
        """Each segment has its own tracks, so a change can keep to one copy of repeated DNA."""
        segments, changes, refusals = [list(path) for path in self.paths], [], []
        results: dict[tuple[LocalChange, Tracks], Tracks] = {}

        def applied(change: LocalChange, tracks: Tracks) -> Tracks:
            if (change, tracks) not in results:
                results[change, tracks] = change.apply(tracks)
            return results[change, tracks]

        for place in self._places(variant, variant.regions[0]):
            part, whole = self.segment_at(place), segments[place.path][place.segment]
            change = variant.placed(part.region, part.strand) if variant.along_edited else variant
            try:
                segments[place.path][place.segment] = replace(whole, source=applied(change, whole.source))
                changes.append(change)
            except InputError as refusal:
                refusals.append(refusal)
        if refusals and not changes:
            raise refusals[0]
        unmoved, changes = dict(self.unmoved), list(dict.fromkeys(changes)) or [variant]
        for change in changes:
            # Another copy's site may be gone already, and new DNA is not drawn in reference coordinates.
            with suppress(InputError, KeyError):
                unmoved[change.region.chrom] = applied(change, unmoved[change.region.chrom])
        changed = (*self.changed, *(change.reach for change in changes))
        return replace(self, paths=tuple(Path(tuple(path)) for path in segments), unmoved=unmoved, changed=changed)


def _joints(paths: Sequence[Path]) -> set[tuple[tuple[str, int], ...]]:
    """The ends of each path alone, and those that meet along it two by two."""
    joints = set[tuple[tuple[str, int], ...]]()
    for path in paths:
        ends = [(one.chrom, at) for one in path for at in (one.start, one.end)[:: one.strand]]
        joints |= {(ends[0],), (ends[-1],), *zip(ends[1::2], ends[2::2], strict=False)}
    return joints
