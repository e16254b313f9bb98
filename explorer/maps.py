"""The measured and predicted maps of one window of one sample, under one model and list of edits."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from explorer.errors import InputError
from explorer.genome.band import Band
from explorer.genome.contacts import Contacts
from explorer.genome.region import Region, format_length
from explorer.genome.variants import TrackChange, Variant
from explorer.lazy import lazy
from explorer.memory_cache import cached
from explorer.models.anchor import Anchor
from explorer.models.model import Model
from explorer.models.predictor import Predictor
from explorer.models.store import DEFAULT, INFORMED, ModelStore
from explorer.samples.catalog import Catalog
from explorer.samples.sample import Sample

Place = str | int | Region


@dataclass(frozen=True, eq=False)
class Maps:
    """The part of a `Study` that analyses read. Each map is computed when first asked for, and is read-only."""

    catalog: Catalog = field(repr=False)
    store: ModelStore = field(repr=False)
    sample: Sample
    region: Region
    model_name: str
    model: Model = field(repr=False)
    bin_size: int
    edits: tuple[Variant, ...] = ()
    anchored: bool = False

    @property
    def cache_key(self) -> Hashable:
        model = self.model.cache_key, self.informed
        return self.sample.cache_key, self.region, model, self.bin_size, self.edits, self.anchored

    def varied(self, **changes: Any) -> Self:
        """With another sample, region, model or bin size."""
        return replace(self, **changes)

    def edited_by(self, edits: Sequence[Variant], anchor: bool = False) -> Self:
        return replace(self, edits=tuple(edits), anchored=anchor)

    @lazy
    def wild_type(self) -> Self:
        return self.edited_by(())

    @lazy
    def unedited(self) -> Self:
        """What the edits are compared with: the wild type, anchored if this is."""
        return self.edited_by((), True) if self.anchored else self.wild_type

    @property
    def informed(self) -> bool:
        """Whether other samples' measured maps are read as well as the tracks."""
        return self.model_name == INFORMED

    @lazy
    def borrows(self) -> bool:
        """Whether other samples' maps say anything of this window."""
        anchor = self.borrowed(self.region.chrom, self.bin_size)
        return bool(anchor and np.isfinite(anchor.error.window(self.region.bins(anchor.error.bin_size)).values).any())

    @property
    def from_tracks(self) -> Self:
        """The wild type, with no measured map read."""
        return self.wild_type.varied(model_name=DEFAULT) if self.informed else self.wild_type

    def in_sample(self, other: Sample) -> Self:
        """The same window and recipe in another sample's wild type."""
        if self.model.recipe.copies_a_map:
            raise InputError(
                "TransferCount reads no tracks, so it cannot tell two samples apart. Choose another model."
            )
        model = self.store.model(self.model_name, other, self.region.chrom, self.model.reach)
        return self.wild_type.varied(sample=other, model=model)

    def point(self, place: Place) -> Region:
        """One base, from a position on this chromosome, a written position, or a gene's promoter."""
        point = self.sample.point(f"{self.region.chrom}:{place}" if isinstance(place, int | np.integer) else str(place))
        if point.chrom not in self.chroms:
            raise InputError(f"{place} is on {point.chrom}, and no edit joins that to {self.region.chrom}.")
        return point

    def position(self, place: Place) -> int:
        if (point := self.point(place)).chrom != self.region.chrom:
            raise InputError(f"{place} is on {point.chrom}, not {self.region.chrom}.")
        return point.start

    @property
    def chroms(self) -> list[str]:
        """The window's chromosome, then the others that the edits name."""
        return list(dict.fromkeys([self.region.chrom, *(one.chrom for edit in self.edits for one in edit.regions)]))

    # Predicted

    @property
    def held_out(self) -> bool:
        """Whether the model never saw a measured map of this chromosome."""
        return not any(self.region.chrom in origin.chroms for origin in self.model.card.origins_like(self.sample))

    @property
    def marks(self) -> list[str]:
        """The tracks that the model reads or the edits change."""
        return [*self.model.card.design.marks, *(edit.name for edit in self.edits if isinstance(edit, TrackChange))]

    @lazy
    def predictor(self) -> Predictor:
        return self.predictor_with()

    def predictor_with(self, *marks: str) -> Predictor:
        """The predictor, with further tracks carried through the edits."""
        predictor = Predictor.of(self.model, self.sample, self.chroms, self.bin_size, [*self.marks, *marks])
        predictor = predictor.informed_by(self.borrowed)
        return replace(predictor, anchor=_anchor(self.wild_type)) if self.anchored else predictor

    def borrowed(self, chrom: str, bin_size: int) -> Anchor | None:
        """What other samples' maps add to the prediction of a chromosome."""
        return self.store.borrowed(self.sample, chrom, bin_size) if self.informed else None

    @lazy
    def contacts(self) -> Contacts:
        """The prediction along the edited chromosomes."""
        # The wild type costs no more than the edited map, and the page shows both.
        return self.predictor.predict(self.region, self.edits, self.wild_type.predicted)

    @lazy
    def predicted(self) -> Band:
        """Linear counts in reference coordinates."""
        return self.contacts.in_reference if self.edits else _unedited_map(self)

    # Measured

    @lazy
    def measured(self) -> Band | None:
        """The wild-type map. It keeps its own bin size where that does not add up to the study's."""
        return self.sample.measured(self.region, self.bin_size)

    @lazy
    def mutant(self) -> tuple[str, Band] | None:
        """The name and map of a measured mutant with exactly these edits, at the wild type's depth."""
        found = self.catalog.mutant(self.sample, self.edits, self.region, self.bin_size)
        if not (found and self.measured):
            return found
        return found[0], found[1].at_depth_of(self.measured, self.contacts.genotype.undisturbed(self.measured))

    @property
    def truth(self) -> Band | None:
        """The measured map that the prediction can be held against, pair by pair."""
        band = (self.mutant[1] if self.mutant else None) if self.edits else self.measured
        return band if band and band.bin_size == self.bin_size and np.isfinite(band.values).any() else None

    def comparable(self, purpose: str) -> Band:
        """The measured wild-type map on the prediction's bins, or an error that says why there is none."""
        if band := self.wild_type.truth:
            return band
        if self.measured and self.measured.bin_size != self.bin_size:
            own = format_length(self.measured.bin_size)
            raise InputError(f"{purpose} needs a resolution that is a multiple of the measured map's {own}.")
        raise InputError(f"{purpose} needs a measured map, and {self.sample.name} has none of {self.region}.")

    def measured_in(self, other: Sample) -> Band | None:
        """Another sample's map of the window, at this sample's depth."""
        band, own = other.measured(self.region, self.bin_size), self.wild_type.truth or self.wild_type.predicted
        if not band or band.bin_size != self.bin_size:
            return None
        return band.like(own).at_depth_of(own, np.arange(own.width) >= 2)


@cached
def _unedited_map(maps: Maps) -> Band:
    return maps.predictor.predict(maps.region).in_reference


@cached
def _anchor(wild_type: Maps) -> Anchor:
    return Anchor.to_map(wild_type.comparable("Anchoring"), wild_type.predicted, wild_type.predictor.expected)
