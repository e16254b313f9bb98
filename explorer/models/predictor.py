"""Turn a model's output into the contacts of a sample, as it is or after edits."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import prod
from typing import Self

import numpy as np

from explorer.genome.band import Band, rows_where
from explorer.genome.contacts import Contacts, Stretch
from explorer.genome.curve import DistanceCurve
from explorer.genome.genotype import Genotype
from explorer.genome.pieces import Pieces
from explorer.genome.region import Region, check_bin_size
from explorer.genome.tracks import Tracks
from explorer.genome.variants import Variant
from explorer.lazy import lazy
from explorer.memory_cache import cached
from explorer.models import matching
from explorer.models.anchor import Anchor
from explorer.models.end_to_end import Request, predict_each
from explorer.models.features import OfMatrix
from explorer.models.model import Model
from explorer.samples.sample import Sample
from explorer.threads import in_parallel

_WORTH_A_THREAD = 20_000  # pairs


@dataclass(frozen=True, eq=False)
class Predictor:
    """A model bound to a chromosome's tracks, a bin size and a distance curve. It holds no files."""

    model: Model
    tracks: Tracks
    bin_size: int
    curve: DistanceCurve
    mean_ratios: np.ndarray = field(default_factory=lambda: matching.UNMATCHED)
    partners: tuple["Predictor", ...] = ()  # the same for the other chromosomes that edits name
    single: tuple[str, ...] = ()  # the chromosomes that the cells have one copy of
    borrowed: Anchor | None = None  # from other samples' maps of this chromosome
    anchor: Anchor | None = None  # from the sample's own map of a window, on top of that

    @classmethod
    def of(cls, model: Model, sample: Sample, chroms: Sequence[str], bin_size: int, marks: Sequence[str] = ()) -> Self:
        """For the first of `chroms`. `marks` are tracks to carry along besides those that the model reads."""
        check_bin_size(bin_size)
        model.recipe.check(model.card, sample, chroms[0])
        marks = [*model.card.design.marks, *marks]
        own, *partners = (
            cls(model, sample.tracks(chrom, marks), bin_size, *_curve_and_ratios(model, sample, chrom))
            for chrom in dict.fromkeys(chroms)
        )
        return replace(own, partners=tuple(partners), single=sample.single_chroms)

    @property
    def reach(self) -> int:
        return self.model.reach // self.bin_size

    @lazy
    def expected(self) -> np.ndarray:
        """By diagonal, to one past the reach."""
        return self.curve.by_diagonal(self.reach + 2, self.bin_size).astype(np.float32)

    @lazy
    def scale(self) -> np.ndarray:
        """By diagonal: the factor from the model's output to this sample's counts."""
        distance, trained = np.arange(self.reach + 2) * self.bin_size, self.model.card.curve
        if not self.model.recipe.learns_counts:
            return (self.expected / matching.ratio_at(self.mean_ratios, distance)).astype(np.float32)
        # Its training curve is exchanged for the sample's.
        nearest = np.maximum(np.ceil(distance / trained.bin_size - 0.5), 1)
        return (self.expected / trained.at(nearest * trained.bin_size, trained.bin_size)).astype(np.float32)

    @property
    def by_chrom(self) -> dict[str, "Predictor"]:
        return {one.tracks.chrom: one for one in (self, *self.partners)}

    def only(self, chroms: Sequence[str]) -> Self:
        """Without the partners that are not among these chromosomes."""
        return replace(self, partners=tuple(one for one in self.partners if one.tracks.chrom in chroms))

    def informed_by(self, borrowed: Callable[[str, int], Anchor | None]) -> Self:
        """With what other samples' maps add to each of its chromosomes, at its bin size."""
        partners = tuple(one.informed_by(borrowed) for one in self.partners)
        return replace(self, borrowed=borrowed(self.tracks.chrom, self.bin_size), partners=partners)

    def genotype(self, edits: Sequence[Variant] = ()) -> Genotype:
        return Genotype.of({chrom: one.tracks for chrom, one in self.by_chrom.items()}, edits, self.single)

    # Whole windows

    def contacts(
        self, windows: Sequence[Region], edits: Sequence[Variant] = (), wild_type: Band | None = None
    ) -> Contacts:
        """Pairs that no edit can reach are copied from `wild_type`, where it has them."""
        return Contacts(self.genotype(edits), windows, self.bin_size, self.reach, partial(self.at, wild_type=wild_type))

    def predict(self, region: Region, edits: Sequence[Variant] = (), wild_type: Band | None = None) -> Contacts:
        """The contacts of a window that is to be held in memory."""
        contacts = self.contacts([region], edits, wild_type)
        contacts.check_fits_in_memory()
        return contacts

    # Pairs of pieces

    def at(self, stretch: Stretch, left: np.ndarray, right: np.ndarray, wild_type: Band | None = None) -> np.ndarray:
        """The contact that each pair would have if both of its bins were whole."""
        pieces = stretch.pieces
        values, stale = np.empty(len(left), np.float32), np.ones(len(left), bool)
        if wild_type:
            origin = pieces.origin_on(wild_type.chrom)
            stale = pieces.near(stretch.haplotype.changed, left, right, self.model.flank)
            copied = np.flatnonzero(~stale)
            values[copied] = wild_type.at(origin[left[copied]], origin[right[copied]])
            stale[copied] = np.isnan(values[copied])
        rows = rows_where(stale)
        one, other = left[rows], right[rows]
        values[rows] = self._counts(stretch, one, other, self._on_grids(self.model.predict, pieces, one, other))
        return self._anchored([self.anchor], stretch, left, right, values)

    def at_each(self, wanted: Sequence[tuple[Stretch, np.ndarray, np.ndarray]]) -> list[np.ndarray]:
        """The same as `at` for each, but quicker where each has few pairs. None may be empty."""
        outputs, places, requests = [np.empty(len(left), np.float32) for _, left, _ in wanted], [], []
        for output, (stretch, left, right) in zip(outputs, wanted, strict=True):
            for rows, segment, low, high in stretch.pieces.on_grids(left, right):
                places.append((output, rows))
                requests.append(Request(stretch.pieces.seen_from(segment), low, high))
        for (output, rows), part in zip(places, predict_each(self.model, self.bin_size, requests), strict=True):
            output[rows] = part
        return [
            self._anchored([self.anchor], *pairs, self._counts(*pairs, output))
            for pairs, output in zip(wanted, outputs, strict=True)
        ]

    def _counts(self, stretch: Stretch, left: np.ndarray, right: np.ndarray, output: np.ndarray) -> np.ndarray:
        """From the model's own scale, and with what other samples' maps add."""
        borrowed = [own.borrowed for own in self.by_chrom.values()]
        return self._anchored(borrowed, stretch, left, right, output * self.scale_at(stretch, left, right))

    def _anchored(
        self,
        anchors: Sequence[Anchor | None],
        stretch: Stretch,
        left: np.ndarray,
        right: np.ndarray,
        values: np.ndarray,
    ) -> np.ndarray:
        if not (any(anchors) and len(left)):
            return values
        enrichment = values / self.expected_at(stretch, left, right)
        return values * prod(one.factor(stretch.pieces, left, right, enrichment) for one in anchors if one)

    def of_features(self, function: OfMatrix, stretch: Stretch, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """A function of the matrix of features × pairs."""

        def apply(tracks: Tracks, bin_size: int, one: np.ndarray, other: np.ndarray) -> np.ndarray:
            return self.model.features.apply(function, self.model.card.design.visible(tracks), bin_size, one, other)

        return self._on_grids(apply, stretch.pieces, left, right)

    def features(self, stretch: Stretch, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return self.of_features(np.asarray, stretch, left, right)

    def _on_grids(
        self, function: Callable[..., np.ndarray], pieces: Pieces, left: np.ndarray, right: np.ndarray
    ) -> np.ndarray:
        def run(grid: tuple[object, int, np.ndarray, np.ndarray]) -> np.ndarray:
            return function(pieces.seen_from(grid[1]), self.bin_size, *grid[2:])

        if not (grids := sorted(pieces.on_grids(left, right), key=lambda grid: -len(grid[2]))):
            return function(self.tracks, self.bin_size, left, right)
        parts = in_parallel(run, grids) if len(left) > _WORTH_A_THREAD else list(map(run, grids))
        result = np.empty((*parts[0].shape[:-1], len(left)), np.float32)
        for (rows, *_), part in zip(grids, parts, strict=True):
            result[..., rows] = part
        return result

    def expected_at(self, stretch: Stretch, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return _at_distance({chrom: one.expected for chrom, one in self.by_chrom.items()}, stretch.pieces, left, right)

    def scale_at(self, stretch: Stretch, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return _at_distance({chrom: one.scale for chrom, one in self.by_chrom.items()}, stretch.pieces, left, right)


def _at_distance(curves: Mapping[str, np.ndarray], pieces: Pieces, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """A curve by diagonal at each pair's exact distance. Two chromosomes' curves meet at their geometric mean."""
    own = curves.get(pieces.path.chrom, next(iter(curves.values())))
    if len(pieces.path.segments) == 1:
        return own[right - left]
    table = np.concatenate([curves.get(segment.chrom, own) for segment in pieces.path])
    one, other = (pieces.segment[end] * len(own) for end in (left, right))
    values, across = table[one + np.minimum(right - left, len(own) - 1)], np.flatnonzero(one != other)
    apart = pieces.apart(left[across], right[across]).astype(np.float32)
    whole, nearer = np.floor(apart), apart.astype(int)
    one, other = one[across] + nearer, other[across] + nearer
    near, far = (np.sqrt(curve[one] * curve[other]) for curve in (table, table[1:]))
    values[across] = near * np.exp(np.log(far / near) * np.log(apart / whole) / np.log1p(1 / whole))
    return values


@cached
def _curve_and_ratios(model: Model, sample: Sample, chrom: str) -> tuple[DistanceCurve, np.ndarray]:
    curve = sample.distance_curve(chrom) or model.card.curve
    return curve, matching.mean_ratios(model, sample.tracks(chrom, model.card.design.marks), curve.covered)
