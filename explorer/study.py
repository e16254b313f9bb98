"""One window of one sample under one model and list of edits, and the questions that can be asked of it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd

from explorer import __version__
from explorer.analysis import scan as scans
from explorer.analysis.anchor import Anchor
from explorer.analysis.biclusters import Biclusters, check_settings, find_biclusters
from explorer.analysis.ectopic import at_wild_type_depth
from explorer.analysis.enhancers import enhancer_signal, gene_changes
from explorer.analysis.explain import Explanation, explain_pair
from explorer.analysis.importance import feature_importance
from explorer.data.catalog import Catalog
from explorer.data.map_writers import write_bands
from explorer.data.sample import Sample
from explorer.errors import InputError
from explorer.genome.band import Band
from explorer.genome.edits import Edit, GeneChange, NewSite, SiteChange, TrackChange
from explorer.genome.region import Region, format_length, parse_length
from explorer.genome.tracks import ENHANCER_MARKS, Signal
from explorer.lazy import lazy
from explorer.model.model import Model
from explorer.model.predict import Prediction, Predictor
from explorer.shelf import Shelf

Answer = TypeVar("Answer")


@dataclass(frozen=True, eq=False)
class Study:
    """Made by `Workspace.study`. Everything is computed when first asked for, and then kept."""

    catalog: Catalog = field(repr=False)
    shelf: Shelf = field(repr=False)
    sample: Sample
    region: Region
    model_name: str
    model: Model = field(repr=False)
    bin_size: int
    edits: tuple[Edit, ...] = ()
    anchored: bool = False
    _wild_type: Self | None = field(default=None, repr=False)
    _answers: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    @property
    def wild_type(self) -> Self:
        return self._wild_type or self

    def edited_by(self, edits: Sequence[Edit], anchor: bool = False) -> Self:
        if not (edits or anchor):
            return self.wild_type
        return replace(self, edits=tuple(edits), anchored=anchor, _wild_type=self.wild_type, _answers={})

    @property
    def unedited(self) -> Self:
        """What the edits are compared with: the wild type, anchored if this study is."""
        wild_type = self.wild_type
        return wild_type.remembered("anchored", lambda: wild_type.edited_by((), True)) if self.anchored else wild_type

    def varied(self, **changes: Any) -> Self:
        """The same edits with another sample, region, model or bin size."""
        return replace(self.wild_type, _answers={}, **changes).edited_by(self.edits, self.anchored)

    def remembered(self, question: Hashable, answer: Callable[[], Answer]) -> Answer:
        if question not in self._answers:
            self._answers[question] = answer()
        return self._answers[question]

    def recalled(self, question: Hashable) -> Any:
        """The answer if it has been computed, else None."""
        return self._answers.get(question)

    # Maps

    @lazy
    def predictor(self) -> Predictor:
        return self.predictor_with()

    def predictor_with(self, *marks: str) -> Predictor:
        """The predictor, with further tracks carried through the edits."""
        edited = [edit.name for edit in self.edits if isinstance(edit, TrackChange)]
        return Predictor.of(self.model, self.sample, self.region.chrom, self.bin_size, [*edited, *marks])

    @lazy
    def prediction(self) -> Prediction:
        # Within one chromosome the wild type costs no more than the edited map, and the page shows both.
        unchanged = self.wild_type.predicted if self.edits else None
        prediction = self.predictor.predict(self.region, self.edits, unchanged)
        return self.wild_type._anchor.apply(prediction) if self.anchored else prediction

    @lazy
    def _anchor(self) -> Anchor:
        return Anchor(self.predictor, self.comparable("Anchoring"), self.predicted)

    @property
    def predicted(self) -> Band:
        """Linear counts in reference coordinates."""
        return self.prediction.in_reference

    @lazy
    def measured(self) -> Band | None:
        """The wild-type map. It keeps its own bin size where that does not add up to the study's."""
        return self.wild_type.measured if self._wild_type else self.sample.measured(self.region, self.bin_size)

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

    @lazy
    def mutant(self) -> tuple[str, Band] | None:
        """The name and map of a measured mutant with exactly these edits, at the wild type's depth."""
        found = self.catalog.mutant(self.sample, self.edits, self.region, self.bin_size)
        if not (found and self.measured):
            return found
        layout = replace(self.predictor, bin_size=found[1].bin_size).edited(self.edits).layout
        return found[0], at_wild_type_depth(found[1], self.measured, layout)

    # Questions

    def position(self, place: str | int) -> int:
        """A position on this chromosome, from a number, a written position, or a gene's promoter."""
        point = self.sample.point(place if isinstance(place, str) else f"{self.region.chrom}:{place}")
        if point.chrom != self.region.chrom:
            raise InputError(
                f"{place} is on {point.chrom}, not {self.region.chrom}. Contacts are predicted within a chromosome."
            )
        return point.start

    def explain(self, one: str | int, other: str | int) -> Explanation:
        return explain_pair(self.predictor, self.position(one), self.position(other), self.edits)

    @property
    def enhancers(self) -> tuple[list[str], Signal]:
        """The marks that stand for enhancer activity, and the registry's enhancers for a sample without any."""
        listed = self.catalog.enhancers(self.sample, self.region.chrom)
        return [mark for mark in ENHANCER_MARKS if mark in self.sample.marks], enhancer_signal(list(listed.values()))

    def gene_changes(self) -> pd.DataFrame:
        """Genes ranked by the enhancer contact that the edits give them. Empty where no enhancers are known."""
        marks, listed = self.enhancers
        predictor = self.predictor_with(*marks)
        before, after = (
            replace(study.prediction, genome=predictor.edited(study.edits)) for study in (self.unedited, self)
        )
        return gene_changes(predictor, before, after, listed)

    def scan(
        self, pair: Sequence[str | int] | None = None, tile: str | int | None = None, every_pair: bool = False
    ) -> pd.DataFrame:
        """Remove each CTCF site in turn, or delete each `tile`, and measure the change of a pair or of the map."""
        ends = (self.position(pair[0]), self.position(pair[1])) if pair else None

        def run() -> pd.DataFrame:
            if tile:
                candidates = scans.tiled_deletions(self.region, parse_length(tile), self.bin_size)
            else:
                candidates = scans.site_removals(self.predictor.edited(self.edits), self.region)
            return scans.scan(self.predictor, self.region, candidates, self.edits, ends, every_pair)

        return self.remembered(("scan", ends, tile, every_pair), run)

    def biclusters(
        self,
        clusters: int = 5,
        share: float = 0.05,
        feature_pairs: bool = True,
        chromosome: bool = False,
        seed: int = 0,
    ) -> Biclusters:
        check_settings(clusters, share)

        def run() -> Biclusters:
            scope = self.varied(region=self.sample.assembly.whole(self.region.chrom)) if chromosome else self
            return find_biclusters(
                scope.predictor,
                scope.prediction,
                scope.truth,
                clusters=clusters,
                share=share,
                feature_pairs=feature_pairs,
                seed=seed,
            )

        return self.remembered(("biclusters", clusters, share, feature_pairs, chromosome, seed), run)

    def importance(self) -> pd.DataFrame:
        return self.remembered("importance", lambda: feature_importance(self.predictor, self.prediction, self.truth))

    # Provenance

    @property
    def held_out(self) -> bool:
        return not self.model.has_seen(self.sample, self.region.chrom)

    def notes(self) -> list[str]:
        chrom, design = self.region.chrom, self.model.design
        notes = self.sample.notes(chrom, self.bin_size)
        if not self.held_out:
            notes.append(self.model.caveat(chrom))
        if self.anchored:
            notes.append("Anchored: the prediction also uses the measured wild-type map.")
        if chrom not in self.sample.chroms_with_sites:
            notes.append(f"There are no CTCF peaks on {chrom}.")
        if self.measured and (masked := np.isnan(self.measured.values[:, 0]).mean()):
            notes.append(f"{masked:.0%} of the measured map's bins here have too few reads, and are masked.")
        if self.predictor.curve is self.model.card.curve:
            notes.append("With no measured map, depth and distance curve are those of the training data.")
        for edit in self.edits:
            turns = isinstance(edit, NewSite) or (isinstance(edit, SiteChange) and edit.kind == "ctcf-flip")
            if turns and not design.orientation:
                notes.append(f"{edit}: this model does not read CTCF orientation.")
            elif isinstance(edit, GeneChange) and not design.expression:
                notes.append(f"{edit} changes nothing: this model does not read expression.")
            elif isinstance(edit, TrackChange) and not any(
                mark.partition("@")[0] == edit.name for mark in design.marks
            ):
                notes.append(f"{edit} changes enhancer activity but not the map: this model does not read {edit.name}.")
        return notes

    def record(self) -> dict[str, object]:
        """What every export says of itself."""
        return {
            "generated_by": f"Contact Explorer {__version__}",
            "sample": self.sample.name,
            "data": "Simulated" if self.sample.simulated else "real",
            "assembly": self.sample.assembly.name,
            "region": f"{self.region.chrom}:{self.region.start}-{self.region.end}",
            "resolution": self.bin_size,
            "model": f"{self.model_name}: {self.model.describe()}",
            "held_out": self.held_out,
            "edits": [str(edit).replace(",", "") for edit in self.edits],
            "anchored": self.anchored,
            "notes": self.notes(),
        }

    def save(self, path: str | Path) -> None:
        """Write the prediction as .cool, .mcool or .hic."""
        write_bands(Path(path), self.sample.assembly, self.bin_size, [self.predicted], self.record())
