"""The simplest models, which any other must beat."""

from collections.abc import Sequence

import numpy as np

from explorer.models.card import Design, Effort
from explorer.models.examples import TrainingMap, gather
from explorer.models.features import DISTANCE, FeatureSet
from explorer.models.hicreg import HicReg
from explorer.models.linear import Linear
from explorer.models.recipe import Fit, Offer, Recipe


class LinearRegression(Recipe):
    name = "linear"
    offers = {name: Offer("Baseline: linear regression")}
    reach, encodings = HicReg.reach, HicReg.encodings
    reads_marks = learns_counts = True

    def features(self, design: Design) -> FeatureSet:
        return HicReg().features(design)

    def fit(self, design: Design, maps: Sequence[TrainingMap], bin_size: int | None, effort: Effort) -> Fit:
        examples = gather(design, self.features(design), maps, bin_size, effort)
        return Fit(Linear.fit(examples.matrix, np.log(examples.count)), examples.curve)


class DistanceAlone(Recipe):
    name = "distance"
    offers = {name: Offer("Baseline: distance alone")}

    def features(self, design: Design) -> FeatureSet:
        return FeatureSet((DISTANCE,))

    def fit(self, design: Design, maps: Sequence[TrainingMap], bin_size: int | None, effort: Effort) -> Fit:
        return Fit(Linear.through_origin(0), gather(design, self.features(design), maps, bin_size, effort).curve)
