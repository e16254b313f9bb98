"""Fit the simulation by gradient descent, and then grow trees on its features."""

from collections.abc import Sequence

from explorer.models.card import Design, Effort
from explorer.models.examples import TrainingMap, gather
from explorer.models.extrusion.descent import calibrate
from explorer.models.extrusion.features import extrusion_features
from explorer.models.extrusion.surrogate import usual_spread
from explorer.models.extrusion.targets import tree_targets
from explorer.models.features import FeatureSet
from explorer.models.recipe import Fit, Offer, Recipe
from explorer.models.trees.learners import boost

# This depth and these few thresholds suit the fast kernel.
_TREES = {"learning_rate": 0.16, "max_depth": 6, "num_leaves": 64, "min_data_in_leaf": 100, "lambda_l2": 50}
_TREES |= {"max_bin": 64, "bagging_fraction": 0.3, "bagging_freq": 1}


class Extrusion(Recipe):
    name = "extrusion"
    offers = {name: Offer("Extrusion, all tracks")}
    reads_sites = reads_marks = matches_curve = pools_samples = True

    def features(self, design: Design) -> FeatureSet:
        return extrusion_features(design.marks, design.expression)

    def fit(self, design: Design, maps: Sequence[TrainingMap], bin_size: int | None, effort: Effort) -> Fit:
        examples = gather(design, self.features(design), maps, bin_size, effort, multiscale=True)
        fitted = calibrate(examples, effort.steps, effort.seed)
        matrix, target = tree_targets(examples, fitted, effort.far_compartments)
        trees = boost(matrix, target, effort.trees, _TREES, (0.6 / usual_spread(matrix[0])) ** 2)
        return Fit(trees, examples.curve, fitted.features.weights)
