"""A view, resolved: its study, and the two maps that it shows."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from explorer.analysis.biclusters import Biclusters, find_biclusters
from explorer.analysis.ectopic import Agreement, ectopic_agreement
from explorer.analysis.metrics import Scores
from explorer.analysis.scan import scan_window
from explorer.analysis.splits import compare_splits, compare_splits_quickly
from explorer.errors import InputError
from explorer.genome.contacts import Stretch
from explorer.genome.region import LARGEST_BIN, Region
from explorer.lazy import lazy
from explorer.memory_cache import if_cached
from explorer.models.features import Feature
from explorer.plots.axis import Axis, derivatives
from explorer.plots.pictures import Picture, picture_of
from explorer.plots.shapes import MB
from explorer.plots.view import MapKind, View
from explorer.samples.sample import Sample
from explorer.study import Study
from explorer.workspace import Workspace

_MOST_PAIRS, _MOST_PAIRS_OF_A_DRAFT = 700_000, 100_000
_FEWEST_BINS = 8
# Beside a measured map with coarser bins than these, the prediction takes fine ones.
COARSEST_MATCHED_BIN, _FINE_BIN = 25_000, 10_000


@dataclass(frozen=True, eq=False)
class Scene:
    view: View
    study: Study

    @classmethod
    def of(
        cls,
        workspace: Workspace,
        view: View,
        private: Mapping[str, Sample] | None = None,
        previous: Self | None = None,
        wait: bool = True,
        draft: bool = False,
    ) -> Self:
        """Names in a view are only ever looked up, never opened as paths, since a link can come from anyone.

        Unless it is to `wait`, the scene lacks a measured map that has yet to be downloaded. A `draft` may
        take coarser bins, to be quick.
        """
        catalog = workspace.catalog
        locus = catalog.locus(view.locus or next(iter(catalog.registry.loci)))
        name = view.sample or locus.sample
        sample = (private or {}).get(name) or catalog.sample(name)
        region = sample.window(view.region or locus.region)
        if not (wait or view.anchor):
            sample = sample.at_hand(region, view.resolution)
        length = _length_in_view(view, region)
        bin_size = _bin_size(workspace.bin_size(sample, region, view.resolution), length)
        region = sample.assembly.around(region, max(_FEWEST_BINS * bin_size - region.length, 0) // 2)
        edits = [catalog.edit(sample, text) for text in view.active_edits]
        study = workspace.wild_type(sample, region, view.model, bin_size, view.reach)
        # An anchor ties edits to the measured map, so without either it has nothing to do.
        if anchored := bool(view.anchor and edits and _on_measured_bins(study).truth):
            study = _on_measured_bins(study)
        elif not view.resolution and workspace.bin_size(sample, region) > COARSEST_MATCHED_BIN:
            study = study.varied(bin_size=min(_bin_size(_FINE_BIN, length), bin_size))
        if draft:
            study = study.varied(bin_size=_bin_size(study.bin_size, length, _MOST_PAIRS_OF_A_DRAFT))
        study = study.edited_by(edits, anchored)
        if previous and (previous.study.cache_key, previous.study.model_name) == (study.cache_key, study.model_name):
            study = previous.study
        return cls(view.but(sample=sample.name, region=str(region)), study)

    def with_bins(self, bin_size: int) -> Self:
        return self if bin_size == self.study.bin_size else replace(self, study=self.study.varied(bin_size=bin_size))

    @property
    def matched(self) -> "Scene":
        """On the measured map's bins, where all scores and tests are made."""
        return self._on_other_bins or self

    @lazy
    def _on_other_bins(self) -> "Scene | None":
        """Never itself, since a cycle would keep every old scene's maps until the next full collection."""
        matched = self.with_bins(_on_measured_bins(self.study).bin_size)
        return None if matched is self else matched

    def including(self, *positions: int) -> Self:
        """Widened to hold positions of the axis that have been panned out of view."""
        start, end = min(self.span.start, *positions), max(self.span.end, *(at + 1 for at in positions))
        if end - start == self.span.length:
            return self
        if end - start > self.span.length + self.study.model.reach:
            raise InputError("It is too far out of view.")
        if self.along_edited:
            return replace(self, view=self.view.but(along=(start, end)))
        return replace(self, study=self.study.varied(region=Region(self.span.chrom, start, end)))

    @property
    def along_edited(self) -> bool:
        return self.view.frame == "edited" and bool(self.study.edits)

    @lazy
    def derivatives(self) -> list[Stretch]:
        return derivatives(self.study.contacts)

    def derivative_with(self, *points: Region) -> int:
        """The one that holds all of these bases, or else the first of them."""
        held = [[bool(one.pieces.path.holding(point)) for point in points] for one in self.derivatives]
        return held.index(max(held))

    @lazy
    def axis(self) -> Axis:
        study = self.study
        if not self.along_edited:
            return Axis.of_reference(study.predictor.tracks, study.region)
        stretch = self.derivatives[min(self.view.derivative, len(self.derivatives) - 1)]
        path, span, haplotypes = stretch.pieces.path, stretch.span, study.contacts.genotype.haplotypes
        if self.view.along:
            low, high = sorted(self.view.along)
            length = min(max(high - low, _FEWEST_BINS * study.bin_size), path.length)
            start = min(max((low + high - length) // 2, 0), path.length - length)
            span = Region(path.chrom, start, start + length)
        return Axis(path, span, stretch, haplotypes.index(stretch.haplotype) + 1 if len(haplotypes) > 1 else None)

    @property
    def axis_name(self) -> str:
        return self.axis.name

    @property
    def span(self) -> Region:
        """What the axes cover."""
        return self.axis.span

    def showing(self, start: float, end: float) -> View:
        """The view of another span of the same axis."""
        start = min(max(round(start), 0), self.axis.path.length - 1)
        end = min(max(round(end), start + 1), self.axis.path.length)
        if self.along_edited:
            return self.view.but(along=(start, end))
        return self.view.but(region=str(Region(self.span.chrom, start, end)))

    @property
    def pair(self) -> tuple[Region, Region] | None:
        """The two bases of the chosen pair."""
        if not self.view.pair:
            return None
        (one, other), chroms = self.view.pair, self.view.pair_chroms or (self.study.region.chrom,) * 2
        return Region(chroms[0], one, one + 1), Region(chroms[1], other, other + 1)

    @property
    def has_lost_its_pair(self) -> bool:
        """Whether the pair is one that a locus opens on, and the edits leave no copy of one of its ends."""
        if self.view.pair not in (locus.pair for locus in self.study.catalog.registry.loci.values()):
            return False
        paths = [path for haplotype in self.study.contacts.genotype.haplotypes for path in haplotype.paths]
        return not all(any(path.holding(end) for path in paths) for end in self.pair or ())

    @property
    def height(self) -> int:
        """The distance that a triangle shows: enough for the pair, and for all that the edits bring within reach."""
        study, length = self.study, self.span.length
        heights = [min(length * 2 // 3, study.model.reach)]
        if study.edits and not self.along_edited and study.predicted.width > study.predictor.reach + 1:
            heights.append(study.predicted.width * study.bin_size)
        if study.edits and any(path.junctions for one in study.contacts.genotype.haplotypes for path in one.paths):
            heights.append(study.model.reach)
        if self.pair:
            heights.append(round(np.nan_to_num(np.ptp(self.axis.place_pair(*self.pair))) * 1.1))
        return min(max(heights), length)

    @property
    def feature(self) -> Feature[Any] | None:
        return next((one for one in self.study.model.features.features if one.name == self.view.feature), None)

    @property
    def vertical_range(self) -> tuple[float, float]:
        """From the bottom of a map to its top, in megabases."""
        return (self.span.end / MB, self.span.start / MB) if self.view.layout == "squares" else (0, self.height / MB)

    def to_axis(self, positions: np.ndarray) -> np.ndarray:
        """Where positions of the window's chromosome are drawn, or NaN if they are not."""
        return self.axis.place(positions, self.study.region.chrom)

    @lazy
    def peers(self) -> dict[str, str]:
        """The names and labels of the samples to compare with."""
        return {sample.name: sample.label for sample in self.study.catalog.peers(self.study.sample)}

    @lazy
    def other(self) -> Sample:
        if self.view.other:
            other = self.study.catalog.sample(self.view.other)
            if other.assembly.name != self.study.sample.assembly.name:
                raise InputError(f"{other.label} is on another assembly.")
            return other
        if not (others := self.study.catalog.peers(self.study.sample)):
            raise InputError(f"There is no other sample on {self.study.sample.assembly.name}.")
        return max(others, key=lambda sample: self.study.region.chrom in sample.mapped_chroms)

    def scan(self) -> pd.DataFrame:
        return scan_window(self.study, *self._scanning)

    @property
    def awaits_scan(self) -> bool:
        """Whether the view shows a scan that has yet to be computed."""
        if self.view.profile == "scan-map" or (self.view.profile == "scan-pair" and self.pair):
            with suppress(InputError):  # there is nothing to wait for, and the lane says why
                return if_cached(scan_window, self.study, *self._scanning) is None
        return False

    @property
    def _scanning(self) -> tuple[tuple[Region, Region] | None, int | None, bool]:
        pair = self.pair if self.view.profile == "scan-pair" else None
        return pair and (self.study.point(pair[0]), self.study.point(pair[1])), self.view.tile, False

    def ectopic_agreement(self) -> dict[str, Agreement]:
        """Never on the coarser bins of a wide view, so that zooming changes nothing."""
        measured = self.study.sample.measured(self.study.region, self.view.resolution)
        return ectopic_agreement(self.with_bins(measured.bin_size).study if measured else self.study)

    def splits(self) -> dict[str, Scores]:
        return (compare_splits_quickly if self.view.quick_splits else compare_splits)(self.matched.study)

    def biclusters(self) -> Biclusters:
        return find_biclusters(self.matched.study, *self._clustering)

    def biclusters_if_found(self) -> Biclusters | None:
        return if_cached(find_biclusters, self.matched.study, *self._clustering)

    @property
    def _clustering(self) -> tuple[int, float, bool, bool, int]:
        return self.view.clusters, self.view.share, self.view.feature_pairs, self.view.whole_chromosome, 0

    @lazy
    def pictures(self) -> tuple[Picture, Picture]:
        study = self.study
        automatic: tuple[MapKind, MapKind] = ("measured", "predicted")
        if study.edits:
            automatic = ("mutant" if study.mutant else "predicted", "edited")
        left, right = (
            usual if chosen == "auto" else chosen
            for chosen, usual in zip((self.view.left, self.view.right), automatic, strict=True)
        )
        return self.picture(left), self.picture(right)

    def picture(self, kind: MapKind) -> Picture:
        return picture_of(self, kind)


def _on_measured_bins(study: Study) -> Study:
    return study.varied(bin_size=study.measured.bin_size) if study.measured else study


def _length_in_view(view: View, region: Region) -> int:
    return max(region.length, abs(view.along[1] - view.along[0]) if view.along and view.frame == "edited" else 0)


def _bin_size(finest: int, length: int, most_pairs: int = _MOST_PAIRS) -> int:
    """Wide views take coarser bins, since the screen could not show the fine ones."""
    sizes = [finest * factor for factor in (1, 2, 4, 5, 10, 20) if 0 < finest * factor <= LARGEST_BIN] or [finest]
    return next((size for size in sizes if size and length * min(length, 3e6) / size**2 <= most_pairs), sizes[-1])
