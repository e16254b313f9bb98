"""The one-dimensional tracks of a chromosome, as columns of equal length."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from explorer.errors import InputError
from explorer.genome.levels import MarkScale

CTCF, GENES = "CTCF", "genes"
MOTIF_WIDTH, WIDTH_WITHOUT_A_MOTIF = 19, 100
PROMOTER_RADIUS = 500
UNEDITED = -np.inf
RANKS = np.linspace(0, 1, 101)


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


class _Editable(Table):
    """Remembers what an edit replaced in one of its columns."""

    before: np.ndarray

    @property
    def is_edited(self) -> bool:
        return bool((self.before != UNEDITED).any())

    def _unedited(self, column: np.ndarray) -> np.ndarray:
        return np.where(self.before == UNEDITED, column, self.before)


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
    is_new: np.ndarray = field(default_factory=lambda: np.array(False))  # an edit made it, so its marks are unknown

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
class Genes(_Editable):
    start: np.ndarray
    end: np.ndarray
    strand: np.ndarray
    name: np.ndarray
    expression: np.ndarray  # NaN where it was not measured
    intact: np.ndarray = field(default_factory=lambda: np.array(1.0))  # the share of its promoter that is left
    before: np.ndarray = field(default_factory=lambda: np.array(UNEDITED))  # its expression, if an edit has set another

    @property
    def unedited(self) -> Self:
        return replace(self, expression=self._unedited(self.expression))

    @property
    def promoter(self) -> np.ndarray:
        """Its middle, where transcription starts. It reaches `PROMOTER_RADIUS` to each side."""
        return np.where(self.strand < 0, self.end - 1, self.start)

    def overlapping(self, start: int, end: int) -> Self:
        return self[(self.end > start) & (self.start < end)]

    def named(self, name: str) -> np.ndarray:
        return np.char.lower(self.name.astype(str)) == name.lower()


@dataclass(frozen=True, eq=False)
class Signal(_Editable):
    """Peaks or a continuous track, scaled so that the file's mean value is 1."""

    start: np.ndarray
    end: np.ndarray
    value: np.ndarray
    before: np.ndarray = field(default_factory=lambda: np.array(UNEDITED))  # its value, if an edit has set another

    @property
    def unedited(self) -> Self:
        return replace(self, value=self._unedited(self.value))

    @property
    def saturated(self) -> Self:
        """From 0 to 1, so that one towering peak counts for no more than a few good ones."""
        return replace(self, value=self.value / (1 + self.value))

    def above(self, background: float, unit: float) -> Self:
        value, before = (np.maximum(one - background, 0) / unit for one in (self.value, self.before))
        return replace(self, value=value, before=np.where(self.before == UNEDITED, UNEDITED, before))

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
    """Everything that a model reads. The scales come from the whole sample, so no edit moves them."""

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
    mark_scales: Mapping[str, MarkScale] = field(default_factory=dict)
    site_depth: float = 1.0  # how many sites the sample has, as a multiple of the usual number
    motif_ranks: np.ndarray = field(default_factory=lambda: RANKS)  # each of the `RANKS`, among the strongest sites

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

    def at_usual_depth(self) -> Self:
        """With each site ranked among the usual number of sites. Those that fall off the end are left out."""
        sites = self.sites
        forward, reverse = (
            np.interp(one, RANKS, self.motif_ranks) for one in (sites.forward_motif, sites.reverse_motif)
        )
        strength = 1 - (1 - sites.strength) * self.site_depth
        sites = replace(sites, strength=strength, forward_motif=forward, reverse_motif=reverse)
        return replace(self, sites=sites[strength >= 0], site_depth=1.0, motif_ranks=RANKS)

    def as_given(self) -> Self:
        """Without standard scales, and as if the edits had always been there."""
        marks = {name: replace(signal, before=np.array(UNEDITED)) for name, signal in self.marks.items()}
        sites, genes = replace(self.sites, is_new=np.array(False)), replace(self.genes, before=np.array(UNEDITED))
        return replace(self, sites=sites, genes=genes, marks=marks, mark_scales={})

    def _scale(self, mark: str) -> MarkScale | None:
        return self.mark_scales.get(mark.removesuffix(f"@{self.sample}"))

    def peaks(self, mark: str, start: int, end: int) -> Signal:
        """What stands above a mark's background, within a span."""
        signal, scale = self.signal(mark).clipped(start, end), self._scale(mark)
        return signal.above(scale.background, scale.unit) if scale and scale.background else signal

    def on_scale(self, mark: str, span: int, values: np.ndarray, median: float) -> np.ndarray:
        """The means of a mark's `peaks` over `span`, on the standard scale if it has one."""
        return median * scale.standard(values, span) if (scale := self._scale(mark)) else values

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
