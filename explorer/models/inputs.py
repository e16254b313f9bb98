"""What a sample offers a flexible model, and what it lacks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from explorer.genome.assays import ACCESSIBILITY, COHESIN, HISTONE_MARKS, by_assay
from explorer.genome.tracks import CTCF, Tracks
from explorer.models.card import Design
from explorer.samples.sample import Sample

LACKS = ("motifs", "expression", "CTCF peaks", "weak sites", ACCESSIBILITY, COHESIN, "histone marks", "genes")
# Without marks, compartments are a guess. It holds in cell lines, but a tissue may have hardly any.
_COMPARTMENT_REACH = 1_300_000


@dataclass(frozen=True)
class Inputs:
    design: Design
    tracks: Mapping[str, str]  # the sample's name for each of the design's marks that it has
    orientation: bool
    expression: bool
    genes: bool
    ctcf: bool
    site_depth: float

    @classmethod
    def of(cls, design: Design, sample: Sample) -> Self:
        own = by_assay(sample.marks) if design.flexible else {}
        tracks = {
            mark: own.get(mark, mark) for mark in design.marks if mark in own or "@" in mark or not design.flexible
        }
        orientation, expression = (
            design.orientation and sample.has_orientation,
            design.expression and sample.has_expression,
        )
        genes = design.genes and not sample.genes.empty
        return cls(design, tracks, orientation, expression, genes, bool(sample.entry.ctcf), sample.site_depth)

    @property
    def narrowed(self) -> Design:
        """The design of a model that needs just these."""
        if not self.design.flexible:
            return self.design
        changes = {
            "flexible": False,
            "tracks": (CTCF, *self.tracks.values()),
            "orientation": self.orientation,
            "expression": self.expression,
            "genes": self.genes,
            "compartment_reach": None if self.tracks else _COMPARTMENT_REACH,
        }
        return self.design.model_copy(update=changes)

    @property
    def kept(self) -> np.ndarray:
        """Which of the design's marks there are."""
        return np.array([mark in self.tracks for mark in self.design.marks], bool)

    @property
    def lacking(self) -> np.ndarray:
        """How much is missing of each of the `LACKS`, from 0 to 1."""
        marks = (
            np.mean([mark in self.tracks for mark in kind]) for kind in ([ACCESSIBILITY], [COHESIN], HISTONE_MARKS)
        )
        has = self.orientation, self.expression, self.ctcf, min(self.site_depth, 1), *marks, self.genes
        return 1 - np.array(has, float)

    def fewer(self, chance: float, random: np.random.Generator) -> Self:
        """As a poorer sample might have them. A model that trains on these learns to do without any of them."""
        if random.random() >= (chance if self.ctcf else chance**0.2):
            return self
        share = random.choice([0, 0, 0.2, 0.6])
        kept = [mark for mark in self.tracks if random.random() < share or (mark == ACCESSIBILITY and not self.ctcf)]
        expression = self.expression and random.random() > (0.25 if self.ctcf else 0.5)
        return replace(
            self,
            tracks={mark: self.tracks[mark] for mark in kept},
            orientation=self.orientation and (not self.ctcf or random.random() > 0.12),
            expression=expression,
            genes=self.genes and (expression or random.random() > 0.15),
            site_depth=min(self.site_depth, random.uniform(0.25, 1) if random.random() < 0.25 else np.inf),
        )

    def shown(self, tracks: Tracks) -> Tracks:
        """Of tracks that are at the usual depth already."""
        sites = tracks.sites
        return self.narrowed.visible(replace(tracks, sites=sites[sites.strength >= 1 - self.site_depth]))
