"""What a model says of itself: how it was designed, and what it learnt from."""

import os
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from pydantic import Field

from explorer.errors import InputError
from explorer.formats.schema import Entry
from explorer.genome.curve import DistanceCurve
from explorer.genome.tracks import CTCF, UNEDITED, Tracks
from explorer.samples.sample import Sample

MIN_REACH, MAX_REACH = 100_000, 6_000_000
Encoding = Literal["window", "pair-concat", "multi-cell"]


class Design(Entry):
    """Everything that fixes a model's features."""

    recipe: str
    reach: int = Field(gt=0, le=MAX_REACH)
    tracks: tuple[str, ...] = ()
    encoding: Encoding = "window"
    orientation: bool = False
    expression: bool = False
    genes: bool = False  # without expression it still reads where the genes are, and takes each to be typically active
    standardised: bool = False  # it reads tracks on a standard scale, and tells an edit from what the DNA was
    flexible: bool = False  # its tracks are assays, and it makes do with those that a sample has
    compartment_reach: int | None = None  # beyond this distance it does not compare the states of two loci

    @property
    def marks(self) -> tuple[str, ...]:
        return tuple(track for track in self.tracks if track != CTCF)

    def check_inputs(self, sample: Sample) -> None:
        if self.expression and not sample.has_expression:
            raise InputError(f"The model needs gene expression, which {sample.name} lacks. Add `expression`.")
        if self.orientation and not sample.has_orientation:
            raise InputError(f"The model needs CTCF motif strands, which {sample.name} lacks. Add `motifs` or `fasta`.")

    def visible(self, tracks: Tracks) -> Tracks:
        """The tracks as the model reads them, without what it was not trained on."""
        tracks = tracks.at_usual_depth() if self.standardised else tracks.as_given()
        sites, genes = tracks.sites, tracks.genes
        if not self.orientation:
            none = np.zeros(len(sites))
            sites = replace(sites, strand=none.astype(int), forward_motif=none, reverse_motif=none)
        if not self.expression:
            typical = np.array(tracks.typical_expression)
            genes = replace(genes if self.genes else genes[:0], expression=typical, before=np.array(UNEDITED))
        return replace(tracks, sites=sites, genes=genes)


@dataclass(frozen=True)
class Effort:
    """How much to learn from. `trees` counts boosted trees. `steps` and the last four are the default recipe's."""

    pairs: int = 400_000
    steps: int = 100
    trees: int = 200
    seed: int = 0
    rate: float = 0.012  # of gradient descent, at its highest
    loop_weight: float = 45  # of a pair that holds a published loop
    dropout: float = 0  # the share of steps that see only some of the inputs, for a flexible model
    decorrelated: bool = False  # descent also learns what tells like inputs apart, which overfits a few maps

    @classmethod
    def usual(cls) -> "Effort":
        percent = os.environ.get("CONTACT_EXPLORER_EFFORT") or "100"
        if not (percent.isdecimal() and 1 <= int(percent) <= 1000):
            raise InputError(f"CONTACT_EXPLORER_EFFORT is a whole percentage from 1 to 1000, not '{percent}'.")
        pairs, steps, trees = (amount * int(percent) // 100 for amount in (cls.pairs, cls.steps, cls.trees))
        return cls(pairs, steps, trees)


class Origin(Entry):
    sample: str
    species: str
    assembly: str
    chroms: tuple[str, ...]  # whose measured maps it learnt from
    taught: tuple[str, ...] = ()  # where it learnt from other models' predictions
    simulated: bool = False
    weights: dict[str, float] = {}  # of the maps that count for more or less than their pairs


class Card(Entry):
    design: Design
    features: tuple[str, ...]
    trained_on: tuple[Origin, ...]
    curve: DistanceCurve  # of the training maps
    effort: Effort | None = None
    out_of_bag_importance: tuple[float, ...] | None = None
    settings: dict[str, float] = {}  # the recipe's own
    teachers: tuple["Card", ...] = ()

    def origins_like(self, sample: Sample) -> list[Origin]:
        """Those with the same chromosomes, in any cell type. Simulations say nothing of real ones."""
        genome = sample.assembly.species, sample.simulated
        return [origin for origin in self.trained_on if (origin.species, origin.simulated) == genome]
