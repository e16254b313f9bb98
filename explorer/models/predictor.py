"""Predict a window of a chromosome, as it is or after edits."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from explorer.errors import InputError
from explorer.genome.band import Band, pairs_within
from explorer.genome.curve import DistanceCurve
from explorer.genome.edited import EditedChromosome, apply_edits
from explorer.genome.edits import Edit
from explorer.genome.region import LARGEST_BIN, SMALLEST_BIN, Region, format_length
from explorer.genome.tracks import Tracks
from explorer.lazy import lazy
from explorer.memory_cache import cached
from explorer.models import matching
from explorer.models.anchor import Anchor
from explorer.models.features import OfMatrix
from explorer.models.model import Model
from explorer.samples.sample import Sample

MAX_PAIRS = 40_000_000


@dataclass(frozen=True, eq=False)
class Prediction:
    """Predicted contacts of pairs of edited bins, sorted."""

    genome: EditedChromosome
    bins: range  # the reference bins that were asked for
    stretches: Sequence[range]  # the edited bins that hold them
    left: np.ndarray
    right: np.ndarray
    values: np.ndarray

    @lazy
    def origins(self) -> tuple[np.ndarray, np.ndarray]:
        """The reference bins behind each pair, lower first."""
        one, other = self.genome.layout.origin[self.left], self.genome.layout.origin[self.right]
        return np.minimum(one, other), np.maximum(one, other)

    def to_reference(self, values: np.ndarray) -> Band:
        """Any quantity of these pairs in reference coordinates: deleted bins are NaN and copies are summed."""
        low, high = self.origins
        kept = (low >= self.bins.start) & (high < self.bins.stop) & (low < high)
        return Band.from_pairs(
            self.genome.unmoved.chrom, self.genome.layout.bin_size, self.bins, low[kept], high[kept], values[kept]
        )

    @lazy
    def in_reference(self) -> Band:
        return self.to_reference(self.values)

    def to_edited(self, values: np.ndarray) -> Band:
        """The longest run of the edited chromosome that holds the window."""
        bins = max(self.stretches, key=len)
        kept = (self.left >= bins.start) & (self.right < bins.stop)
        pairs = self.left[kept], self.right[kept], values[kept]
        return Band.from_pairs(self.genome.unmoved.chrom, self.genome.layout.bin_size, bins, *pairs)


@dataclass(frozen=True, eq=False)
class Predictor:
    """A model bound to one chromosome's tracks, a bin size and a distance curve. It holds no files."""

    model: Model
    tracks: Tracks
    bin_size: int
    curve: DistanceCurve
    mean_ratios: np.ndarray = field(default_factory=lambda: matching.UNMATCHED)
    anchor: Anchor | None = None

    @classmethod
    def of(cls, model: Model, sample: Sample, chrom: str, bin_size: int, marks: Sequence[str] = ()) -> Self:
        """`marks` are tracks to carry along besides those that the model reads."""
        if not SMALLEST_BIN <= bin_size <= LARGEST_BIN:
            raise InputError(f"The resolution must be from 5 kb to 100 kb, not {format_length(bin_size)}.")
        model.recipe.check(model.card, sample, chrom)
        curve, ratios = _curve_and_ratios(model, sample, chrom)
        return cls(model, sample.tracks(chrom, [*model.card.design.marks, *marks]), bin_size, curve, ratios)

    @property
    def reach(self) -> int:
        return self.model.reach // self.bin_size

    @property
    def bins(self) -> range:
        return range(-(-self.tracks.length // self.bin_size))

    @lazy
    def expected(self) -> np.ndarray:
        return self.curve.by_diagonal(self.reach + 1, self.bin_size).astype(np.float32)

    @lazy
    def scale(self) -> np.ndarray:
        """By diagonal: the factor from the model's output to this sample's counts."""
        if not self.model.recipe.learns_counts:
            ratio = matching.ratio_at(self.mean_ratios, np.arange(self.reach + 1) * self.bin_size)
            return (self.expected / ratio).astype(np.float32)
        # Its training curve is exchanged for the sample's.
        trained = self.model.card.curve
        nearest = np.maximum(np.ceil(np.arange(self.reach + 1) * self.bin_size / trained.bin_size - 0.5), 1)
        return (self.expected / trained.at(nearest * trained.bin_size, trained.bin_size)).astype(np.float32)

    def edited(self, edits: Sequence[Edit] = ()) -> EditedChromosome:
        return apply_edits(self.tracks, edits, self.bin_size)

    def features(self, tracks: Tracks, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return self.run(lambda matrix: matrix, tracks, left, right)

    def run(self, function: OfMatrix, tracks: Tracks, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return self.model.features.apply(function, self.model.card.design.visible(tracks), self.bin_size, left, right)

    def at(
        self, genome: EditedChromosome, left: np.ndarray, right: np.ndarray, wild_type: Band | None = None
    ) -> np.ndarray:
        """The contacts of sorted pairs of edited bins. Those that no edit reaches are copied from `wild_type`."""
        origin = genome.layout.origin
        values, stale = np.empty(len(left), np.float32), np.s_[:]
        if wild_type:
            values = wild_type.at(origin[left], origin[right])
            stale = self.reads(genome.bins_changed_by(genome.edits)[origin], left, right) | np.isnan(values)
        fresh = self.model.predict(genome.tracks, self.bin_size, left[stale], right[stale])
        values[stale] = fresh * self.scale[right[stale] - left[stale]]
        return self.anchor.apply(genome.layout, left, right, values) if self.anchor else values

    def predict(self, region: Region, edits: Sequence[Edit] = (), wild_type: Band | None = None) -> Prediction:
        return self.predict_together([region], edits, wild_type)

    def predict_together(
        self, regions: Sequence[Region], edits: Sequence[Edit], wild_type: Band | None = None
    ) -> Prediction:
        """Sorted regions, with the pairs between those that the edits bring within reach."""
        genome = self.edited(edits)
        stretches = self.stretches(genome, regions)
        if (count := sum(len(stretch) * min(self.reach, len(stretch)) for stretch in stretches)) > MAX_PAIRS:
            raise InputError(
                f"{regions[0]} at {format_length(self.bin_size)} is {count:,} pairs, over the limit of {MAX_PAIRS:,} "
                "in memory. Take a coarser resolution, or write it to a file with contact-explorer predict."
            )
        left, right = map(
            np.concatenate, zip(*(pairs_within(run, run.stop, self.reach) for run in stretches), strict=True)
        )
        values = self.at(genome, left, right, wild_type)
        bins = range(regions[0].bins(self.bin_size).start, regions[-1].bins(self.bin_size).stop)
        return Prediction(genome, bins, stretches, left, right, values)

    def stretches(self, genome: EditedChromosome, regions: Sequence[Region]) -> list[range]:
        stretches = genome.layout.stretches([region.bins(self.bin_size) for region in regions], self.reach)
        if sum(map(len, stretches)) > 1:
            return stretches
        if len(regions[0].bins(self.bin_size)) == 1:
            raise InputError(
                f"{regions[0]} lies within one bin of {format_length(self.bin_size)}. Choose a wider region."
            )
        raise InputError(f"The edits delete all of {regions[0]}. Choose a region that reaches past the deletion.")

    def reference_rows(self, edits: Sequence[Edit], rows: range, stop: int) -> Band:
        """Part of a larger prediction in reference coordinates: the `rows`, with their partners before `stop`."""
        genome = self.edited(edits)
        origin = genome.layout.origin
        parts = [
            pairs_within(
                range(max(run.start - self.reach, 0) if edits else run.start, run.stop), len(origin), self.reach
            )
            for run in genome.layout.stretches([rows], 2 * self.reach)
        ]
        left, right = (np.concatenate([np.empty(0, int), *(part[end] for part in parts)]) for end in (0, 1))
        low, high = np.minimum(origin[left], origin[right]), np.maximum(origin[left], origin[right])
        kept = (low >= rows.start) & (low < rows.stop) & (low < high) & (high < stop)
        values = self.at(genome, left[kept], right[kept])
        return Band.from_pairs(self.tracks.chrom, self.bin_size, rows, low[kept], high[kept], values)

    def reads(self, changed: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """Which pairs have features that read any of the `changed` bins."""
        flank = self.model.flank // self.bin_size + 1
        changes_before = np.r_[0, np.cumsum(np.pad(changed, flank))]
        return changes_before[right + 2 * flank + 1] > changes_before[left]


@cached
def _curve_and_ratios(model: Model, sample: Sample, chrom: str) -> tuple[DistanceCurve, np.ndarray]:
    curve = sample.distance_curve(chrom) or model.card.curve
    return curve, matching.mean_ratios(model, sample.tracks(chrom, model.card.design.marks), curve.covered)
