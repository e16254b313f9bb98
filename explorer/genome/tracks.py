"""The one-dimensional tracks of a chromosome, as columns of equal length."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from explorer.errors import InputError

CTCF, GENES = "CTCF", "genes"
ENHANCER_MARKS = ("H3K27ac", "DNase")
MOTIF_WIDTH, WIDTH_WITHOUT_A_MOTIF = 19, 100
PROMOTER_RADIUS = 500


@dataclass(frozen=True, eq=False)
class Table:
    def __post_init__(self) -> None:
        """A single value fills its column."""
        for name, column in vars(self).items():
            if not column.ndim:
                vars(self)[name] = np.full(len(self), column)

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def __getitem__(self, rows: np.ndarray | slice) -> Self:
        return type(self)(**{name: column[rows] for name, column in vars(self).items()})

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        return cls(**{name: np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])})


@dataclass(frozen=True, eq=False)
class Sites(Table):
    """CTCF sites, sorted by position. Strengths and motif scores are ranks from 0 to 1."""

    position: np.ndarray  # the middle of its motif
    strand: np.ndarray  # +1 points right, -1 left, 0 has no motif
    strength: np.ndarray
    forward_motif: np.ndarray
    reverse_motif: np.ndarray
    width: np.ndarray = field(default_factory=lambda: np.array(MOTIF_WIDTH))  # of the motif, or else the peak's core
    binding: np.ndarray = field(default_factory=lambda: np.array(1.0))  # relative to the reference sequence

    @property
    def start(self) -> np.ndarray:
        return self.position - self.width // 2

    @property
    def end(self) -> np.ndarray:
        return self.start + self.width

    def sorted(self) -> Self:
        return self[np.argsort(self.position, kind="stable")]

    def inside(self, start: int, end: int) -> np.ndarray:
        """Which sites touch a span."""
        return (self.end > start) & (self.start < end)

    def within(self, start: int, end: int) -> Self:
        return self[slice(*np.searchsorted(self.position, [start, end]))]

    def flipped(self) -> Self:
        return replace(self, strand=-self.strand, forward_motif=self.reverse_motif, reverse_motif=self.forward_motif)


@dataclass(frozen=True, eq=False)
class Genes(Table):
    start: np.ndarray
    end: np.ndarray
    strand: np.ndarray
    name: np.ndarray
    expression: np.ndarray  # NaN where it was not measured
    intact: np.ndarray = field(default_factory=lambda: np.array(1.0))  # the share of its promoter that is left

    @property
    def promoter(self) -> np.ndarray:
        """Its middle, where transcription starts. It reaches `PROMOTER_RADIUS` to each side."""
        return np.where(self.strand < 0, self.end - 1, self.start)

    def overlapping(self, start: int, end: int) -> Self:
        return self[(self.end > start) & (self.start < end)]

    def named(self, name: str) -> np.ndarray:
        return np.char.lower(self.name.astype(str)) == name.lower()


@dataclass(frozen=True, eq=False)
class Signal(Table):
    """Peaks or a continuous track, scaled so that the file's mean value is 1."""

    start: np.ndarray
    end: np.ndarray
    value: np.ndarray

    def clipped(self, start: int, end: int) -> Self:
        part = self[(self.end > start) & (self.start < end)]
        return replace(part, start=np.maximum(part.start, start), end=np.minimum(part.end, end))

    def overlaps(self, starts: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each interval's row, a window that it touches, and the bases that they share. `starts` are sorted."""
        near = np.flatnonzero((self.end > starts[0]) & (self.start < starts[-1] + width)) if len(starts) else starts
        first = np.searchsorted(starts, self.start[near] - width, "right")
        touched = np.searchsorted(starts, self.end[near]) - first
        row = np.repeat(near, touched)
        window = np.arange(len(row)) + np.repeat(first + touched - np.cumsum(touched), touched)
        shared = np.minimum(self.end[row], starts[window] + width) - np.maximum(self.start[row], starts[window])
        return row, window, shared

    def means(self, starts: np.ndarray, width: int) -> np.ndarray:
        """The mean value in each window, with zero between the intervals."""
        row, window, shared = self.overlaps(starts, width)
        return np.bincount(window, shared * self.value[row], len(starts)) / width

    def binned(self, bins: range, bin_size: int) -> np.ndarray:
        return self.means(np.arange(bins.start, bins.stop) * bin_size, bin_size)


@dataclass(frozen=True, eq=False)
class Tracks:
    """Everything that a model reads. The two scales come from the whole sample, so no edit moves them."""

    chrom: str
    length: int  # where the chromosome ends
    sites: Sites
    genes: Genes
    marks: Mapping[str, Signal] = field(default_factory=dict)
    signal_by_percentile: np.ndarray = field(default_factory=lambda: np.ones(101))
    typical_expression: float = 1.0
    sample: str = ""
    centromere: int | None = None
    start: int = 0  # where it begins, which a rearrangement can move
    origin: Callable[[np.ndarray], np.ndarray] = np.asarray  # from a position to the reference's, or -1

    def moved(self, strand: int, shift: int) -> Self:
        """Each position p goes to `strand * p + shift`."""

        def span(start: Any, end: Any) -> dict[str, Any]:
            low, high = (start, end) if strand > 0 else (1 - end, 1 - start)
            return {"start": low + shift, "end": high + shift}

        if (strand, shift) == (1, 0):
            return self
        sites, genes, ends = self.sites, self.genes, span(self.start, self.length)
        sites = replace(sites, position=strand * sites.position + shift)
        return replace(
            self,
            start=ends["start"],
            length=ends["end"],
            sites=sites if strand > 0 else sites.flipped()[::-1],
            genes=replace(genes, **span(genes.start, genes.end), strand=genes.strand * strand),
            marks={name: replace(one, **span(one.start, one.end)) for name, one in self.marks.items()},
            origin=lambda position: self.origin(strand * (position - shift)),
        )

    def ctcf_signal(self, sites: Sites) -> np.ndarray:
        return np.interp(sites.strength * 100, np.arange(101), self.signal_by_percentile) * sites.binding

    def signal(self, name: str) -> Signal:
        """A track by name. `H3K27ac@nhek` is that sample's track, whichever sample is being predicted."""
        name = name.removesuffix(f"@{self.sample}")
        if name == CTCF:
            return site_signal(self.sites.position, self.ctcf_signal(self.sites))
        if name not in self.marks:
            raise InputError(f"The model needs the track {name}, which {self.sample} lacks.")
        return self.marks[name]


def site_signal(position: np.ndarray, signal: np.ndarray) -> Signal:
    """Sites as a track. Each is one base wide, so that it stays on one side of any breakpoint."""
    typical_peak_width = 250
    return Signal(position, position + 1, signal * typical_peak_width)


def check_track_name(name: str) -> None:
    if name.lower() in (CTCF.lower(), GENES, "") or set(name) & set("@:="):
        raise InputError(
            f"A track cannot be named '{name}'. Give CTCF and genes as such, and avoid @, : and = in names."
        )
