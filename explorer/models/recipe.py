"""What every method must say and do. Nothing outside a recipe's own module depends on its name."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from explorer.genome.curve import DistanceCurve
from explorer.genome.tracks import Tracks
from explorer.models.card import Card, Design, Effort, Encoding
from explorer.models.examples import TrainingMap
from explorer.models.features import FeatureSet, Weights
from explorer.models.inputs import Inputs
from explorer.models.linear import Linear
from explorer.models.trees.trees import Trees
from explorer.samples.sample import Sample

Regressor = Trees | Linear


@dataclass(frozen=True)
class Offer:
    """One entry of the model menu."""

    label: str
    encoding: Encoding = "window"
    ensemble: bool = False


@dataclass(frozen=True, eq=False)
class Fit:
    regressor: Regressor
    curve: DistanceCurve  # of the training maps
    weights: Weights = field(default_factory=dict)  # of the features
    out_of_bag_importance: tuple[float, ...] | None = None
    settings: Mapping[str, float] = field(default_factory=dict)


class Recipe(ABC):
    name: ClassVar[str]
    offers: ClassVar[Mapping[str, Offer]]
    reach = 3_000_000
    encodings: tuple[Encoding, ...] = ("window",)
    reads_sites = False  # with their strands, and genes with their expression
    reads_marks = False
    learns_counts = False  # and not observed/expected
    standardises = False  # see `Design.standardised`
    matches_curve = False  # see matching.py
    pools_samples = False  # so that an ensemble of one model a sample makes no sense
    copies_a_map = False
    source = "trained on"
    caveat = "The model was trained on {chrom}, so its agreement with any measured map of that is flattering."

    @abstractmethod
    def features(self, design: Design) -> FeatureSet: ...

    @abstractmethod
    def fit(self, design: Design, maps: Sequence[TrainingMap], bin_size: int | None, effort: Effort) -> Fit: ...

    def features_of(self, card: Card) -> FeatureSet:
        """Those that a trained model reads."""
        return self.features(card.design)

    def narrowed(self, weights: Weights, inputs: Inputs) -> Weights:
        """A flexible model's weights for one sample."""
        raise NotImplementedError

    def offset(
        self, weights: Weights, tracks: Tracks, bin_size: int, left: np.ndarray, right: np.ndarray
    ) -> np.ndarray | float:
        """What the place of a pair on its chromosome adds to the output. It is part of the baseline."""
        return 0.0

    def to_contact(self, output: np.ndarray) -> np.ndarray:
        return np.exp(output)

    def to_output(self, contact: np.ndarray) -> np.ndarray:
        return np.log(contact)

    def check(self, card: Card, sample: Sample, chrom: str) -> None:
        """Refuse a chromosome that a model of this recipe cannot predict."""
        card.design.check_inputs(sample)

    def suit(self, weights: Weights, card: Card) -> bool:
        """Whether a file's weights are those that the features need."""
        wanted = self.features_of(card).weights
        return weights.keys() == wanted.keys() and all(weights[name].shape == wanted[name].shape for name in wanted)
