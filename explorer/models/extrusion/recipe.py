"""Fit the simulation by gradient descent, and then grow trees on its features."""

from collections.abc import Sequence

import numpy as np

from explorer.models.card import Card, Design, Effort
from explorer.models.examples import TrainingMap, gather
from explorer.models.extrusion import descent
from explorer.models.extrusion.ends import end_effect
from explorer.models.extrusion.features import every_feature, extrusion_features
from explorer.models.extrusion.surrogate import usual_spread
from explorer.models.extrusion.targets import tree_targets
from explorer.models.extrusion.weights import WITHOUT, initial_weights, narrowed
from explorer.models.features import FeatureSet, Weights
from explorer.models.inputs import LACKS
from explorer.models.recipe import Fit, Offer, Recipe
from explorer.models.trees.learners import boost_on_ranges

# This depth suits the fast kernel.
_TREES = {"learning_rate": 0.16, "max_depth": 6, "num_leaves": 64, "min_data_in_leaf": 40, "lambda_l2": 10}
_TREES |= {"max_bin": 96, "bagging_fraction": 0.3, "bagging_freq": 1}


class Extrusion(Recipe):
    name = "extrusion"
    offers = {name: Offer("Extrusion, trained on this sample")}
    reads_sites = reads_marks = standardises = matches_curve = pools_samples = True
    narrowed, offset = staticmethod(narrowed), staticmethod(end_effect)

    def features(self, design: Design) -> FeatureSet:
        return extrusion_features(design, _weights(design))

    def features_of(self, card: Card) -> FeatureSet:
        return every_feature(card.design, _weights(card.design)).only(card.features)

    def fit(self, design: Design, maps: Sequence[TrainingMap], bin_size: int | None, effort: Effort) -> Fit:
        examples = gather(design, self.features(design), maps, bin_size, effort, multiscale=True)
        fitted = descent.calibrate(design, examples, effort)
        matrix, target = tree_targets(examples, fitted, effort)
        signs = {
            "monotone_constraints": [feature.sign for feature in examples.features.features],
            "monotone_constraints_method": "intermediate",
        }
        trees = boost_on_ranges(matrix, target, effort.trees, _TREES | signs, (0.6 / usual_spread(matrix[0])) ** 2)
        return Fit(trees, examples.curve, fitted.weights, settings=descent.SETTINGS | _TREES)


def _weights(design: Design) -> Weights:
    weights = initial_weights(len(design.marks))
    changes = {name + WITHOUT: np.zeros((*array.shape, len(LACKS))) for name, array in weights.items()}
    return {**weights, **changes} if design.flexible else weights
