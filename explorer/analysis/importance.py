"""Which features the whole model leans on."""

import numpy as np
import pandas as pd

from explorer.genome.band import Band
from explorer.model.learners import permutation_importance
from explorer.model.predict import Prediction, Predictor

_PAIRS = 8000


def feature_importance(
    predictor: Predictor, prediction: Prediction, measured: Band | None, seed: int = 0
) -> pd.DataFrame:
    """Mean uses a pair, and the rise in squared log error when a feature is shuffled.

    `held_out` shuffles over the measured pairs of the prediction; `out_of_bag` comes from a forest's training.
    """
    random, model = np.random.default_rng(seed), predictor.model
    counts = measured.at(*prediction.origins) if measured else np.zeros(len(prediction.values))
    has_map = (counts > 0).any()
    rows = np.sort(random.permutation(np.flatnonzero(counts > 0) if has_map else len(counts))[:_PAIRS])
    left, right = prediction.left[rows], prediction.right[rows]
    matrix = predictor.features(prediction.genome.tracks, left, right)
    features = model.design.features
    table = pd.DataFrame({"feature": features.names, "label": [feature.label for feature in features.features]})
    if model.card.out_of_bag_importance:
        table["out_of_bag"] = model.card.out_of_bag_importance
    if has_map:
        table["held_out"] = permutation_importance(
            model.trees, matrix, predictor.output_for(counts[rows], right - left), random
        )
    table["usage"] = model.trees.usage(matrix).mean(axis=0)
    return table.sort_values(table.columns[2], ascending=False, ignore_index=True)
