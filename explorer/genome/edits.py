"""The edits that a user can make, and their written form. All are in reference coordinates."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from explorer.errors import InputError, unknown
from explorer.genome.region import Region
from explorer.genome.tracks import Signal, Sites, Tracks

MAX_EDITS = 200
DEFAULT_PERCENTILE = 90.0
FORMS = {
    "del": "del:REGION",
    "inv": "inv:REGION",
    "dup": "dup:REGION",
    "ctcf-del": "ctcf-del:REGION",
    "ctcf-flip": "ctcf-flip:REGION",
    "ctcf-set": "ctcf-set:REGION=90",
    "ctcf-add": "ctcf-add:chr1:77,000,000:+=90",
    "gene": "gene:Pax3=0",
    "track": "track:H3K27ac:REGION=0.5",
}
_MEDIAN_MOTIF = 0.5


@dataclass(frozen=True)
class Rearrangement:
    kind: Literal["del", "inv", "dup"]
    region: Region

    def __str__(self) -> str:
        return f"{self.kind}:{self.region}"

    def describe(self) -> str:
        return f"{ {'del': 'Delete', 'inv': 'Invert', 'dup': 'Duplicate'}[self.kind] } {self.region}"


@dataclass(frozen=True)
class SiteChange:
    kind: Literal["ctcf-del", "ctcf-flip", "ctcf-set"]
    region: Region
    percentile: float = DEFAULT_PERCENTILE

    def __str__(self) -> str:
        return f"{self.kind}:{self.region}" + (f"={self.percentile:g}" if self.kind == "ctcf-set" else "")

    def describe(self) -> str:
        where = f"at {self.region.start:,}" if self.region.length == 1 else f"in {self.region}"
        if self.kind == "ctcf-set":
            return f"Set CTCF {where} to percentile {self.percentile:g}"
        return f"{'Remove' if self.kind == 'ctcf-del' else 'Flip'} CTCF {where}"

    def apply(self, tracks: Tracks) -> Tracks:
        sites = tracks.sites
        chosen = sites.inside(self.region.start, self.region.end)
        if not chosen.any():
            nearest = sites.position[np.argsort(abs(sites.position - self.region.middle))[:1]]
            hint = f" The nearest is at {nearest[0]:,}." if len(nearest) else ""
            raise InputError(f"{self}: there is no CTCF site in that span.{hint}")
        if self.kind == "ctcf-del":
            return replace(tracks, sites=sites[~chosen])
        if self.kind == "ctcf-flip":
            return replace(tracks, sites=Sites.join([sites[~chosen], sites[chosen].flipped()]).sorted())
        return replace(tracks, sites=replace(sites, strength=np.where(chosen, self.percentile / 100, sites.strength)))


@dataclass(frozen=True)
class NewSite:
    region: Region
    strand: int
    percentile: float = DEFAULT_PERCENTILE

    def __str__(self) -> str:
        strand = "+" if self.strand > 0 else "-"
        return f"ctcf-add:{self.region.chrom}:{self.region.middle:,}:{strand}={self.percentile:g}"

    def describe(self) -> str:
        return f"Add CTCF pointing {'right' if self.strand > 0 else 'left'} at {self.region.middle:,}"

    def apply(self, tracks: Tracks) -> Tracks:
        forward = Sites(*map(np.atleast_1d, (self.region.middle, 1, self.percentile / 100, _MEDIAN_MOTIF, 0.0)))
        site = forward if self.strand > 0 else forward.flipped()
        return replace(tracks, sites=Sites.join([tracks.sites, site]).sorted())


@dataclass(frozen=True)
class GeneChange:
    name: str
    region: Region
    expression: float

    def __str__(self) -> str:
        return f"gene:{self.name}={self.expression:g}"

    def describe(self) -> str:
        return f"Set {self.name} expression to {self.expression:g}" if self.expression else f"Silence {self.name}"

    def apply(self, tracks: Tracks) -> Tracks:
        genes = tracks.genes
        chosen = genes.named(self.name) & (genes.start < self.region.end) & (genes.end > self.region.start)
        if not chosen.any():
            raise InputError(f"{self}: models read only protein-coding genes, and {self.name} is not one.")
        return replace(tracks, genes=replace(genes, expression=np.where(chosen, self.expression, genes.expression)))


@dataclass(frozen=True)
class TrackChange:
    name: str
    region: Region
    factor: float

    def __str__(self) -> str:
        return f"track:{self.name}:{self.region}={self.factor:g}"

    def describe(self) -> str:
        verb = f"Scale {self.name} by {self.factor:g}" if self.factor else f"Remove {self.name}"
        return f"{verb} in {self.region}"

    def apply(self, tracks: Tracks) -> Tracks:
        if self.name not in tracks.marks:
            raise unknown("track", self.name, tracks.marks)
        signal = tracks.marks[self.name]
        inside = signal.clipped(self.region.start, self.region.end)
        parts = [
            signal.clipped(0, self.region.start),
            replace(inside, value=inside.value * self.factor),
            signal.clipped(self.region.end, tracks.length),
        ]
        return replace(tracks, marks={**tracks.marks, self.name: Signal.join(parts)})


Edit = Rearrangement | SiteChange | NewSite | GeneChange | TrackChange


def check_edit_count(count: int) -> None:
    if count > MAX_EDITS:
        raise InputError(f"{count:,} edits are more than the limit of {MAX_EDITS}. Use screen for long lists.")


def parse_edit(text: str, locate: Callable[[str], Region]) -> Edit:
    """Read one of the `FORMS`. `locate` turns a written region or a gene name into coordinates."""
    kind, _, target = text.strip().partition(":")
    kind = kind.strip().lower()
    if kind not in FORMS:
        raise unknown("kind of edit", kind, FORMS)
    malformed = InputError(f"Cannot read the edit '{text}'. Write it like {FORMS[kind]}.")
    if not target:
        raise malformed
    match kind:
        case "del" | "inv" | "dup":
            return Rearrangement(kind, locate(target))
        case "ctcf-del" | "ctcf-flip":
            return SiteChange(kind, locate(target))
    if kind == "ctcf-add" and "=" not in target:
        target += f"={DEFAULT_PERCENTILE}"
    target, _, number = target.rpartition("=")
    try:
        value = float(number)
    except ValueError:
        raise malformed from None
    if not (target and math.isfinite(value) and value >= 0):
        raise malformed
    if kind.startswith("ctcf") and value > 100:
        raise InputError(f"{text}: the strength is a percentile, from 0 to 100.")
    if kind == "ctcf-set":
        return SiteChange("ctcf-set", locate(target), value)
    if kind == "gene":
        return GeneChange(target.strip(), locate(target), value)
    if kind == "track":
        name, _, where = target.partition(":")
        if not where:
            raise malformed
        return TrackChange(name.strip(), locate(where), value)
    where, _, strand = target.rpartition(":")
    if strand.strip() not in ("+", "-"):
        raise malformed
    return NewSite(locate(where), 1 if "+" in strand else -1, value)
