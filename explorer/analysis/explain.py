"""Why a model predicts what it does for one pair."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.genome.edits import Edit
from explorer.genome.region import format_length
from explorer.lazy import lazy
from explorer.model.features import PLACE_LABELS, Feature
from explorer.model.predict import Prediction, Predictor
from explorer.model.trees import Trees

OTHER_COPIES = "other_copies"


@dataclass(frozen=True, eq=False)
class Explanation:
    """`baseline` + the contributions = ln `predicted`. The baseline holds the sample's distance curve."""

    features: tuple[Feature[Any], ...]
    trees: Trees
    bins: tuple[int, int]  # along the edited chromosome
    bin_size: int
    values: np.ndarray
    predicted: float
    own_share: float  # of `predicted`, where a duplication makes several copies of the pair

    @lazy
    def table(self) -> pd.DataFrame:
        """One row a feature."""
        column = self.values[:, None]
        table = pd.DataFrame(
            {
                "label": [feature.label for feature in self.features],
                "track": [feature.track for feature in self.features],
                "place": [PLACE_LABELS[feature.place] for feature in self.features],
                "value": self.values.astype(float),
                "contribution": self.trees.contributions(column)[0],
                "usage": self.trees.usage(column)[0].astype(int),
            },
            pd.Index([feature.name for feature in self.features], name="feature"),
        )
        if self.own_share < 1:
            table.loc[OTHER_COPIES] = [
                "The pair's other copies, after duplication",
                "copies",
                "both anchors",
                1 / self.own_share,
                -np.log(self.own_share),
                0,
            ]
        return table

    @property
    def baseline(self) -> float:
        return float(np.log(self.predicted) - self.table.contribution.sum())

    @property
    def baseline_count(self) -> float:
        return float(np.exp(self.baseline))

    @lazy
    def paths(self) -> np.ndarray:
        return self.trees.paths(self.values)

    @property
    def path_features(self) -> np.ndarray:
        """Trees × steps: the feature tested at each step, or -1 past the leaf."""
        return self.trees.feature[self.paths[:, :-1]]

    def pair_usage(self) -> pd.DataFrame:
        counts = self.trees.pair_usage(self.values[:, None]).toarray()[0]
        one, other = (self.table.index[index] for index in np.triu_indices(len(self.features)))
        table = pd.DataFrame({"feature": one, "with": other, "usage": counts.astype(int)})
        return table[table.usage > 0].sort_values("usage", ascending=False, kind="stable", ignore_index=True)

    def steps(self, tree: int) -> pd.DataFrame:
        """One tree's path. `running` is the predicted contact with all earlier trees and these steps applied."""
        nodes = np.unique(self.paths[tree])
        tested, value = self.trees.feature[nodes[:-1]], self.trees.value.astype(float)
        earlier = (value[self.paths[:tree, -1]] - value[self.paths[:tree, 0]]).sum()
        return pd.DataFrame(
            {
                "feature": self.table.index[tested],
                "label": self.table.label.to_numpy()[tested],
                "value": self.values[tested].astype(float),
                "threshold": self.trees.threshold[nodes[:-1]].astype(float),
                "running": np.exp(self.baseline + earlier + value[nodes[1:]] - value[nodes[0]]),
            }
        )

    def sentence(self) -> str:
        by_size = self.table.sort_values("contribution")
        ratio = np.exp(by_size.contribution.sum())
        apart = format_length((self.bins[1] - self.bins[0]) * self.bin_size)
        text = f"The model predicts {ratio:.2f} times its baseline for loci {apart} apart."
        for verb, row, sign in (("raises", by_size.iloc[-1], 1), ("lowers", by_size.iloc[0], -1)):
            if row.contribution * sign > 0.005:
                text += f" What {verb} it most: {row.label} (×{np.exp(row.contribution):.2f})."
        return text

    def as_json(self) -> dict[str, object]:
        return {
            "predicted": self.predicted,
            "baseline": self.baseline,
            "contributions": self.table.contribution.to_dict(),
            "values": self.table.value.to_dict(),
            "usage": self.table.usage.to_dict(),
            "pair_usage": self.pair_usage().to_dict("records"),
            "paths": [[self.features[column].name for column in path if column >= 0] for path in self.path_features],
            "summary": self.sentence(),
        }


def explain_pair(predictor: Predictor, one: int, other: int, edits: Sequence[Edit] = ()) -> Explanation:
    """Explain the contact of two reference positions. Of several copies, the closest pair is explained."""
    genome, size = predictor.edited(edits), predictor.bin_size
    if one // size == other // size:
        raise InputError(
            f"Both positions are in one bin of {format_length(size)}. Choose a finer resolution or another pair."
        )
    left, right = genome.layout.pairs_of(one // size, other // size)
    if not len(left):
        raise InputError("One of the two positions is deleted by the edits.")
    near = right - left <= predictor.reach
    if not near.any():
        raise InputError(
            f"The two positions are {format_length((right - left).min() * size)} apart, beyond the model's reach of "
            f"{format_length(predictor.model.design.reach)}."
        )
    copies = [predictor.at(genome.tracks, left[[copy]], right[[copy]])[0] for copy in np.flatnonzero(near)]
    total = float(np.sum(copies, dtype=float))
    values = predictor.features(genome.tracks, left[:1], right[:1])[:, 0]
    features = predictor.model.design.features.features
    return Explanation(
        features, predictor.model.trees, (int(left[0]), int(right[0])), size, values, total, float(copies[0]) / total
    )


def changed_contributions(before: Explanation, after: Explanation) -> pd.DataFrame:
    """What an edit changed, largest first. With the change of baseline it adds up to the change of ln contact."""
    change = after.table.contribution - before.table.contribution.reindex(after.table.index, fill_value=0)
    table = after.table[["label"]].assign(change=change)
    table.loc["baseline"] = ["Baseline: how far apart the loci are", after.baseline - before.baseline]
    return table.iloc[np.argsort(-table.change.abs().to_numpy(), kind="stable")]


def partings(before: Explanation, after: Explanation) -> pd.DataFrame:
    """For each tree whose path changed: the step and feature at which it did, and the change of its leaf."""
    differs = before.paths != after.paths
    tree = np.flatnonzero(differs.any(axis=1))
    step = differs[tree].argmax(axis=1) - 1
    change = after.trees.value[after.paths[tree, -1]] - before.trees.value[before.paths[tree, -1]]
    column = after.trees.feature[after.paths[tree, step]]
    return pd.DataFrame({"tree": tree, "step": step, "feature": after.table.index[column], "change": change})


def painted(predictor: Predictor, prediction: Prediction, feature: str, count_uses: bool) -> np.ndarray:
    """One feature's usage or contribution for every pair of a prediction."""
    column = predictor.model.design.features.names.index(feature)
    trees = predictor.model.trees.crediting(column, count_uses)
    return predictor.run(trees.predict, prediction.genome.tracks, prediction.left, prediction.right)
