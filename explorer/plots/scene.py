"""A view, resolved: its study, and the two maps that it shows."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
import pandas as pd

from explorer.analysis.biclusters import Biclusters, find_biclusters
from explorer.analysis.explain import painted
from explorer.errors import InputError
from explorer.genome.band import Band
from explorer.genome.contacts import Stretch
from explorer.genome.region import LARGEST_BIN, Region, format_length
from explorer.lazy import lazy
from explorer.memory_cache import cached, if_cached
from explorer.plots.axis import Axis, derivatives, looked_up
from explorer.plots.shapes import COUNT_COLOURS, MB, RATIO_COLOURS
from explorer.plots.view import MapKind, View
from explorer.samples.sample import Sample
from explorer.study import Study
from explorer.workspace import Workspace

KINDS: dict[MapKind, str] = {
    "auto": "Automatic",
    "measured": "Measured",
    "predicted": "Predicted",
    "edited": "Predicted after the edits",
    "mutant": "Measured mutant",
    "change": "Predicted change",
    "measured-change": "Measured change",
    "error": "Predicted ÷ measured",
    "other-measured": "Other sample, measured",
    "other-predicted": "Other sample, predicted",
    "contribution": "Feature contribution",
    "usage": "Feature usage",
}
_AFTER_THE_EDITS = ("edited", "mutant", "change", "measured-change", "contribution", "usage")
_MOST_PAIRS = 700_000
_FEWEST_BINS = 8


@dataclass(frozen=True)
class ColourScale:
    """Logarithmic from `low` to `high`."""

    title: str
    colours: tuple[str, ...]
    low: float
    high: float

    @property
    def ticks(self) -> list[float]:
        """Round numbers along the bar."""
        if self.colours == RATIO_COLOURS:
            return [self.low**0.5, 1, self.high**0.5]
        steps = (1,) if self.high > 300 * self.low else (1, 3) if self.high > 10 * self.low else (1, 1.5, 2, 3, 5, 7)
        return [
            tick for power in range(-9, 10) for step in steps if self.low <= (tick := step * 10.0**power) <= self.high
        ]


_OVER_EXPECTED = ColourScale("observed ÷ expected", RATIO_COLOURS, 0.25, 4)


@dataclass(frozen=True, eq=False)
class Picture:
    kind: MapKind
    cache_key: Hashable
    title: str
    band: Band | None  # in the view's frame, as linear counts unless the kind is a ratio or a feature's
    shown: Band | None  # on the colour scale
    scale: ColourScale
    absent: str = ""  # why there is no map

    @property
    def is_edited(self) -> bool:
        return self.kind in _AFTER_THE_EDITS

    @property
    def is_contact(self) -> bool:
        return self.kind in ("measured", "predicted", "edited", "mutant", "other-measured", "other-predicted")


@dataclass(frozen=True, eq=False)
class Scene:
    view: View
    study: Study

    @classmethod
    def of(
        cls, workspace: Workspace, view: View, private: Mapping[str, Sample] | None = None, previous: Self | None = None
    ) -> Self:
        """Names in a view are only ever looked up, never opened as paths, since a link can come from anyone."""
        catalog = workspace.catalog
        locus = catalog.locus(view.locus or next(iter(catalog.registry.loci)))
        name = view.sample or locus.sample
        sample = (private or {}).get(name) or catalog.sample(name)
        region = sample.window(view.region or locus.region)
        bin_size = _bin_size(workspace.bin_size(sample, region, view.resolution), _length_in_view(view, region))
        region = sample.assembly.around(region, max(_FEWEST_BINS * bin_size - region.length, 0) // 2)
        edits = [catalog.edit(sample, text) for text in view.active_edits]
        study = workspace.wild_type(sample, region, view.model, bin_size, view.reach).edited_by(edits, view.anchor)
        if previous and (previous.study.cache_key, previous.study.model_name) == (study.cache_key, study.model_name):
            study = previous.study
        return cls(view.but(sample=sample.name, region=str(region)), study)

    @property
    def along_edited(self) -> bool:
        return self.view.frame == "edited" and bool(self.study.edits)

    @lazy
    def derivatives(self) -> list[Stretch]:
        return derivatives(self.study.contacts)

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
    def height(self) -> int:
        """The distance that a triangle shows."""
        return min(self.span.length * 2 // 3, self.study.model.reach)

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
        return self.study.scan(self.pair if self.view.profile == "scan-pair" else None, self.view.tile)

    def biclusters(self) -> Biclusters:
        return find_biclusters(self.study, *self._clustering)

    def biclusters_if_found(self) -> Biclusters | None:
        return if_cached(find_biclusters, self.study, *self._clustering)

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

    def source_of(self, kind: MapKind) -> Hashable:
        """All that a kind of map depends on. While it stays the same, so do the map's pixels and its calls."""
        study = self.study if kind in _AFTER_THE_EDITS or self.along_edited else self.study.unedited
        feature = self.view.feature if kind in ("contribution", "usage") else None
        return study.cache_key, kind, self.along_edited and (self.view.derivative, self.span), self.view.other, feature

    def picture(self, kind: MapKind) -> Picture:
        study, title, band, absent = self.study, KINDS[kind], None, ""
        try:
            title, band = self._band(kind)
        except InputError as error:
            absent = str(error)
        if study.sample.simulated:
            title = "Simulated · " + title.replace("Simulated ", "")
        scale = self._count_scale if self.view.scale == "counts" else _OVER_EXPECTED
        picture = Picture(kind, self.source_of(kind), title, band, band, scale, absent)
        if band is None:
            return picture
        if kind == "usage":
            least, most = max(np.nanmin(band.values), 1), max(np.nanmax(band.values), 1) + 1
            return replace(picture, scale=ColourScale("uses on the paths", COUNT_COLOURS, least, most))
        if not picture.is_contact:
            limit = max(float(np.exp(np.nanmax(abs(np.log(band.values))))), 1.05) if kind == "contribution" else 4
            return replace(picture, scale=ColourScale("fold change", RATIO_COLOURS, 1 / limit, limit))
        if self.view.scale == "ratio":
            return replace(
                picture, shown=band.over_expected(study.predictor.curve.by_diagonal(band.width, band.bin_size))
            )
        return replace(picture, shown=band.with_values(band.values * (study.bin_size / band.bin_size) ** 2))

    @property
    def _count_scale(self) -> ColourScale:
        """From the distance curve, so that it stays put while the genome is edited."""
        study = self.study
        distances = np.array(
            [min(study.region.length, study.model.reach), max(study.bin_size, study.region.length / 400)]
        )
        far, near = study.predictor.curve.at(distances, study.bin_size)
        return ColourScale("contacts", COUNT_COLOURS, float(far * 0.6), float(max(near, far * 2)))

    def _band(self, kind: MapKind) -> tuple[str, Band]:
        study, label = self.study, self.study.sample.label
        anchored = " (anchored)" if study.anchored else ""
        edits = self.view.active_edits
        edit_names = (
            edits[0]
            if len(edits) == 1 and ":" not in edits[0]
            else f"{len(edits)} edit{'' if len(edits) == 1 else 's'}"
        )
        match kind:
            case "edited":
                return f"Predicted{anchored} · {edit_names}", _edited_map(
                    study, self.axis
                ) if self.along_edited else study.predicted
            case "predicted":
                copied = study.model.recipe.copies_a_map
                seen = "" if study.held_out else " · a copied map" if copied else " · seen in training"
                return f"Predicted{anchored} · {'wild type' if study.edits else label}{seen}", self._wild_type
            case "measured":
                if not study.measured:
                    raise InputError(f"{label} has no measured map of {study.region.chrom}.")
                if not np.isfinite(study.measured.values).any():
                    raise InputError(f"The measured map has no data in {study.region}.")
                coarser = (
                    ""
                    if study.measured.bin_size == study.bin_size
                    else f" · {format_length(study.measured.bin_size)} bins"
                )
                return f"Measured · {'wild type' if study.edits else label}{coarser}", self._framed(
                    study.measured, lambda region: study.sample.measured(region, study.bin_size)
                )
            case "mutant" | "measured-change":
                if not study.mutant:
                    raise InputError("No mutant with exactly these edits was measured.")
                name, band = study.mutant
                if kind == "mutant":
                    return f"Measured · {name}", self._framed(band)
                return f"Measured · {name} ÷ wild type", self._framed(
                    _ratio(band, study.comparable("The change"), self._pseudocount)
                )
            case "change":
                edited = _edited_map(study, self.axis) if self.along_edited else study.predicted
                return f"Predicted{anchored} · {edit_names} ÷ wild type", _ratio(edited, self._wild_type)
            case "error":
                return "Predicted ÷ measured", self._framed(
                    _ratio(study.unedited.predicted, study.comparable("The error"), self._pseudocount)
                )
            case "other-predicted":
                twin = study.in_sample(self.other)
                depth = study.predictor.expected / twin.predictor.expected
                return f"Predicted · {self.other.label}", self._framed(twin.predicted.over_expected(1 / depth))
            case "other-measured":
                if not (transferred := study.measured_in(self.other)):
                    raise InputError(f"{self.other.label} has no measured map of {study.region.chrom} with these bins.")
                return f"Measured · {self.other.label}", self._framed(transferred)
        feature = self.view.feature
        if not feature or feature not in study.model.card.features:
            raise InputError("Choose a feature in the Pair tab.")
        band = _painted(study, feature, kind == "usage", self.axis if self.along_edited else None)
        return f"{kind.title()} of {feature}", band if kind == "usage" else band.with_values(np.exp(band.values))

    @property
    def _pseudocount(self) -> float:
        """Keeps ratios of measured pairs without reads finite, on whatever scale the map is."""
        return float(self.study.predictor.expected[-1]) / 2

    @property
    def _wild_type(self) -> Band:
        wild_type = self.study.wild_type
        return self._framed(self.study.unedited.predicted, lambda region: wild_type.varied(region=region).predicted)

    def _framed(self, band: Band, elsewhere: Callable[[Region], Band | None] = lambda _: None) -> Band:
        """Along an edited chromosome, each pair shows the value of its two loci in the reference.

        `elsewhere` gives the same kind of map for the DNA in view that lies outside the window.
        """
        if not self.along_edited:
            return band
        study, bands = self.study, [band]
        for region in (one.region for one in self.axis.shown if one.chrom and one.length > 2 * study.bin_size):
            slack, window = study.bin_size, study.region
            if region.chrom != window.chrom or region.start < window.start - slack or region.end > window.end + slack:
                bands += filter(None, [elsewhere(region)])
        return self.axis.band_of(study.contacts.of(partial(looked_up, bands)))


@cached
def _edited_map(study: Study, axis: Axis) -> Band:
    return axis.band_of(study.contacts)


@cached
def _painted(study: Study, feature: str, count_uses: bool, axis: Axis | None) -> Band:
    contacts = painted(study, feature, count_uses)
    return axis.band_of(contacts) if axis else contacts.mean_in_reference()


def _ratio(top: Band, bottom: Band, pseudocount: float = 0) -> Band:
    """NaN wherever either is unknown, so a pair beyond the model's reach is never a gain or a loss."""
    return top.with_values((top.values + pseudocount) / (bottom.like(top).values + pseudocount))


def _length_in_view(view: View, region: Region) -> int:
    return max(region.length, abs(view.along[1] - view.along[0]) if view.along and view.frame == "edited" else 0)


def _bin_size(finest: int, length: int) -> int:
    """Wide views take coarser bins, since the screen could not show the fine ones."""
    sizes = [finest * factor for factor in (1, 2, 4, 5, 10, 20) if 0 < finest * factor <= LARGEST_BIN] or [finest]
    return next((size for size in sizes if size and length * min(length, 3e6) / size**2 <= _MOST_PAIRS), sizes[-1])
