"""What can differ from the reference genome. Typed edits and every variant file make these same values."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal, Self

import numpy as np

from explorer.errors import InputError, unknown
from explorer.genome.region import Region, format_length
from explorer.genome.tracks import Signal, Sites, Tracks

MAX_EDITS, MAX_COPIES = 200, 100
DEFAULT_PERCENTILE = 90.0
_MEDIAN_MOTIF = 0.5
_SLACK_AROUND_A_POINT = 1000


def check_edit_count(count: int) -> None:
    if count > MAX_EDITS:
        raise InputError(f"{count:,} edits are more than the limit of {MAX_EDITS}. Use screen for long lists.")


def _point(region: Region) -> str:
    return f"{region.chrom}:{region.middle:,}"


def _sign(strand: int) -> str:
    return "+" if strand > 0 else "-"


@dataclass(frozen=True)
class Variant(ABC):
    _: KW_ONLY
    homologue: Literal[1, 2] | None = None  # the one copy of the chromosome that carries it, or None for both
    repeat: int = 1  # which copy it acts on, where earlier edits have repeated its DNA
    along_edited: bool = False  # its positions count along the chromosome that the earlier edits made

    @property
    @abstractmethod
    def regions(self) -> tuple[Region, ...]:
        """Every place that it names."""

    @abstractmethod
    def _written(self) -> str: ...

    @abstractmethod
    def _in_words(self) -> str: ...

    def __str__(self) -> str:
        return self._written() + "".join(f"@{suffix}" for suffix in self._qualifiers())

    def describe(self) -> str:
        return ", ".join([self._in_words(), *self._qualifiers().values()])

    def _qualifiers(self) -> dict[str, str]:
        applies = {
            ("edited", "along the edited chromosome"): self.along_edited,
            (f"copy{self.repeat}", f"in repeat {self.repeat}"): self.repeat > 1,
            ("het", "on one copy"): self.homologue == 1,
            ("het2", "on the other copy"): self.homologue == 2,
        }
        return dict(qualifier for qualifier, wanted in applies.items() if wanted)


# Structural variants, which move DNA


@dataclass(frozen=True)
class Rearrangement(Variant):
    kind: Literal["del", "inv", "dup"]
    region: Region
    copies: int = 2  # in tandem, after a duplication

    def __post_init__(self) -> None:
        if not 2 <= self.copies <= MAX_COPIES:
            raise InputError(f"A duplication leaves 2 to {MAX_COPIES} copies, not {self.copies:,}.")

    @property
    def regions(self) -> tuple[Region, ...]:
        return (self.region,)

    def _written(self) -> str:
        return f"{self.kind}:{self.region}" + (f"={self.copies}" if self.copies > 2 else "")

    def _in_words(self) -> str:
        verbs = {"del": "Delete", "inv": "Invert", "dup": "Duplicate"}
        return f"Make {self.copies} copies of {self.region}" if self.copies > 2 else f"{verbs[self.kind]} {self.region}"


@dataclass(frozen=True)
class Insertion(Variant):
    region: Region  # the base that it goes in front of
    source: Region | int  # reference DNA, or a length of DNA that holds nothing
    strand: int = 1

    @property
    def regions(self) -> tuple[Region, ...]:
        return (self.region, self.source) if isinstance(self.source, Region) else (self.region,)

    def _written(self) -> str:
        return f"ins:{_point(self.region)}={self.source}" + (":-" if self.strand < 0 else "")

    def _in_words(self) -> str:
        if isinstance(self.source, int):
            return f"Insert {format_length(self.source)} of empty DNA at {_point(self.region)}"
        return f"Insert {'a reversed' if self.strand < 0 else 'a'} copy of {self.source} at {_point(self.region)}"


@dataclass(frozen=True)
class Translocation(Variant):
    """Two chromosomes exchange the parts that lie beyond these points, seen from their centromeres."""

    one: Region
    other: Region

    @property
    def regions(self) -> tuple[Region, ...]:
        return self.one, self.other

    def _written(self) -> str:
        return f"tra:{_point(self.one)}:{_point(self.other)}"

    def _in_words(self) -> str:
        return f"Translocate at {_point(self.one)} and {_point(self.other)}"


@dataclass(frozen=True, order=True)
class Breakend:
    """A cut in front of the base at `position`. As in BEDPE, +1 is the end of the DNA to its left, and -1 right."""

    chrom: str
    position: int
    side: int

    def __str__(self) -> str:
        return f"{self.chrom}:{self.position:,}:{_sign(self.side)}"

    @property
    def base(self) -> Region:
        """The last base before the junction."""
        return Region(self.chrom, at := self.position - (self.side > 0), at + 1)


Junction = tuple[Breakend, Breakend | None]  # a single breakend is joined to unknown DNA


@dataclass(frozen=True)
class Junctions(Variant):
    """Any number of junctions that arose together, as in chromothripsis."""

    junctions: tuple[Junction, ...]

    @property
    def regions(self) -> tuple[Region, ...]:
        return tuple(end.base for junction in self.junctions for end in junction if end)

    def _written(self) -> str:
        return "bnd:" + "/".join(":".join(str(end) for end in junction if end) for junction in self.junctions)

    def _in_words(self) -> str:
        (one, other), *more = self.junctions
        if more:
            return f"Make {len(self.junctions)} junctions on {', '.join(dict.fromkeys(r.chrom for r in self.regions))}"
        return f"Join {one} to {other or 'unknown DNA'}"


def joined(junctions: Sequence[Junction]) -> Variant:
    """The variant that these junctions make. One junction within a chromosome is the simplest event that has it."""
    (one, other), *more = junctions
    if more or not other or other.chrom != one.chrom or one.position == other.position:
        return Junctions(tuple(junctions))
    low, high = sorted((one, other))
    region = Region(low.chrom, low.position, high.position)
    return Rearrangement("inv" if low.side == high.side else "del" if low.side > 0 else "dup", region)


# Changes that leave the DNA where it is


class LocalChange(Variant):
    region: Region

    @property
    def regions(self) -> tuple[Region, ...]:
        return (self.region,)

    @property
    def reach(self) -> Region:
        """The DNA whose tracks it may change."""
        return Region(
            self.region.chrom, self.region.start - _SLACK_AROUND_A_POINT, self.region.end + _SLACK_AROUND_A_POINT
        )

    @abstractmethod
    def apply(self, tracks: Tracks) -> Tracks: ...

    def placed(self, region: Region, strand: int) -> Self:
        """The same change of reference DNA that an edited chromosome holds on this strand."""
        return replace(self, region=region)  # type: ignore[call-arg]


@dataclass(frozen=True)
class SiteChange(LocalChange):
    kind: Literal["ctcf-del", "ctcf-flip", "ctcf-set"]
    region: Region
    percentile: float = DEFAULT_PERCENTILE

    def _written(self) -> str:
        return f"{self.kind}:{self.region}" + (f"={self.percentile:g}" if self.kind == "ctcf-set" else "")

    def _in_words(self) -> str:
        where = f"at {self.region.start:,}" if self.region.length == 1 else f"in {self.region}"
        if self.kind == "ctcf-set":
            return f"Set CTCF {where} to percentile {self.percentile:g}"
        return f"{'Remove' if self.kind == 'ctcf-del' else 'Flip'} CTCF {where}"

    def apply(self, tracks: Tracks) -> Tracks:
        sites = tracks.sites
        chosen, away = sites.inside(self.region.start, self.region.end), abs(sites.position - self.region.middle)
        if self.region.length == 1:  # anywhere in its peak, a position means the nearest site
            chosen = away == away.min(initial=_SLACK_AROUND_A_POINT)
        if not chosen.any():
            hint = f" The nearest is at {sites.position[away.argmin()]:,}." if len(sites) else ""
            raise InputError(f"{self}: there is no CTCF site in that span.{hint}")
        if self.kind == "ctcf-del":
            return replace(tracks, sites=sites[~chosen])
        if self.kind == "ctcf-flip":
            return replace(tracks, sites=Sites.join([sites[~chosen], sites[chosen].flipped()]).sorted())
        return replace(tracks, sites=replace(sites, strength=np.where(chosen, self.percentile / 100, sites.strength)))


@dataclass(frozen=True)
class NewSite(LocalChange):
    region: Region
    strand: int
    percentile: float = DEFAULT_PERCENTILE
    binding: float = 1.0

    def _written(self) -> str:
        return f"ctcf-add:{_point(self.region)}:{_sign(self.strand)}={self.percentile:g}"

    def _in_words(self) -> str:
        return f"Add CTCF pointing {'right' if self.strand > 0 else 'left'} at {self.region.middle:,}"

    def placed(self, region: Region, strand: int) -> Self:
        return replace(self, region=region, strand=self.strand * strand)

    def apply(self, tracks: Tracks) -> Tracks:
        columns = self.region.middle, 1, self.percentile / 100, _MEDIAN_MOTIF, 0.0
        forward = replace(Sites(*map(np.atleast_1d, columns)), binding=np.array([self.binding]), is_new=np.array(True))
        site = forward if self.strand > 0 else forward.flipped()
        return replace(tracks, sites=Sites.join([tracks.sites, site]).sorted())


@dataclass(frozen=True)
class SequenceChange(LocalChange):
    """A base change or a small indel. `samples/motifs.py` works out what it does to CTCF's binding."""

    region: Region  # the bases that it replaces, which are none for an insertion
    reference: str  # empty where it was not stated
    alternative: str
    rescored: tuple[tuple[int, float], ...] = ()  # a site's position, and the factor on its binding
    created: NewSite | None = None

    @property
    def regions(self) -> tuple[Region, ...]:
        return (replace(self.region, end=max(self.region.end, self.region.start + 1)),)

    def _written(self) -> str:
        chrom, first, last = self.region.chrom, self.region.start + 1, self.region.end
        if len(self.reference) == len(self.alternative) == 1:
            return f"{chrom}:g.{first}{self.reference}>{self.alternative}"
        if last < first:
            return f"{chrom}:g.{last}_{first}ins{self.alternative}"
        span = f"{first}_{last}" if last > first else str(first)
        return f"{chrom}:g.{span}del{self.reference}" + (f"ins{self.alternative}" if self.alternative else "")

    def _in_words(self) -> str:
        effects = [f"CTCF binding at {position:,} ×{factor:.2f}" for position, factor in self.rescored]
        effects += [f"a new CTCF motif at {self.created.region.middle:,}"] if self.created else []
        return f"{self._written()}: {'; '.join(effects) or 'no CTCF motif changes'}"

    def apply(self, tracks: Tracks) -> Tracks:
        sites = tracks.sites
        for position, factor in self.rescored:
            sites = replace(sites, binding=np.where(sites.position == position, factor, 1) * sites.binding)
        tracks = replace(tracks, sites=sites)
        return self.created.apply(tracks) if self.created else tracks


@dataclass(frozen=True)
class GeneChange(LocalChange):
    name: str
    region: Region
    expression: float

    def _written(self) -> str:
        return f"gene:{self.name}={self.expression:g}"

    def _in_words(self) -> str:
        return f"Set {self.name} expression to {self.expression:g}" if self.expression else f"Silence {self.name}"

    def apply(self, tracks: Tracks) -> Tracks:
        genes = tracks.genes
        chosen = genes.named(self.name) & (genes.start < self.region.end) & (genes.end > self.region.start)
        if not chosen.any():
            raise InputError(f"{self}: models read only protein-coding genes, and {self.name} is not one.")
        expression = np.where(chosen, self.expression, genes.expression)
        return replace(tracks, genes=replace(genes, expression=expression, before=genes.unedited.expression))


@dataclass(frozen=True)
class TrackChange(LocalChange):
    name: str
    region: Region
    factor: float

    def _written(self) -> str:
        return f"track:{self.name}:{self.region}={self.factor:g}"

    def _in_words(self) -> str:
        verb = f"Scale {self.name} by {self.factor:g}" if self.factor else f"Remove {self.name}"
        return f"{verb} in {self.region}"

    def apply(self, tracks: Tracks) -> Tracks:
        if self.name not in tracks.marks:
            raise unknown("track", self.name, tracks.marks)
        signal, start, end = tracks.marks[self.name], self.region.start, self.region.end
        inside = signal.clipped(start, end)
        scaled = replace(inside, value=inside.value * self.factor, before=inside.unedited.value)
        parts = [signal.clipped(0, start), scaled, signal.clipped(end, tracks.length)]
        return replace(tracks, marks={**tracks.marks, self.name: Signal.join(parts)})
