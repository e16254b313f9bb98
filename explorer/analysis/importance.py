"""Which features the whole model leans on."""

import numpy as np
import pandas as pd

from explorer.analysis.pair_table import PairTable
from explorer.maps import Maps
from explorer.memory_cache import cached
from explorer.models.model import regressor_of
from explorer.models.trees.learners import permutation_importance
from explorer.models.trees.trees import Trees

_PAIRS = 8000


@cached
def feature_importance(study: Maps, seed: int = 0) -> pd.DataFrame:
    """Mean uses a pair, and the rise in squared log error when a feature is shuffled.

    `held_out` shuffles over the measured pairs of the prediction; `out_of_bag` comes from a forest's training.
    """
    random, model, regressor = np.random.default_rng(seed), study.model, regressor_of(study.model)
    pairs = PairTable.of(study, 2 * _PAIRS, random)
    counts = pairs.measured
    has_map = (counts > 0).any()
    rows = np.sort(random.permutation(len(counts))[:_PAIRS])
    matrix = pairs.compute(study.predictor.features, rows)
    features = model.features
    table = pd.DataFrame({"feature": features.names, "label": [feature.label for feature in features.features]})
    if model.card.out_of_bag_importance:
        table["out_of_bag"] = model.card.out_of_bag_importance
    if has_map:
        target = model.recipe.to_output(counts[rows] / pairs.compute(study.predictor.scale_at, rows))
        table["held_out"] = permutation_importance(regressor.predict, matrix, target, random)
    if isinstance(regressor, Trees):
        table["usage"] = regressor.usage(matrix).mean(axis=0)
    return table.sort_values(list(table.columns[2:3]), ascending=False, ignore_index=True)
