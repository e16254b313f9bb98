"""Why a model predicts what it does for one pair."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.genome.edits import Edit
from explorer.genome.region import format_length
from explorer.lazy import lazy
from explorer.maps import Maps
from explorer.memory_cache import cached
from explorer.models.features import PLACE_LABELS, Feature
from explorer.models.model import Model, regressor_of, trees_of
from explorer.models.predictor import Predictor
from explorer.models.trees.trees import Trees

# What acts on a prediction after the model has had its say: a label, and what to group it under.
_ADJUSTMENTS = {
    "other_copies": ("The pair's other copies, after duplication", "copies"),
    "anchoring": ("Anchoring to the measured wild-type map", "contacts"),
}


@dataclass(frozen=True, eq=False)
class Explanation:
    """`baseline` + the contributions = ln `predicted`. The baseline holds the sample's distance curve."""

    model: Model
    bins: tuple[int, int]  # along the edited chromosome
    bin_size: int
    values: np.ndarray
    predicted: float
    adjustments: dict[str, float]  # as factors

    @property
    def features(self) -> tuple[Feature[Any], ...]:
        return self.model.features.features

    @property
    def has_trees(self) -> bool:
        return isinstance(regressor_of(self.model), Trees)

    @property
    def trees(self) -> Trees:
        return trees_of(self.model)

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
                "contribution": regressor_of(self.model).contributions(column)[0],
                "usage": self.trees.usage(column)[0].astype(int) if self.has_trees else 0,
            },
            pd.Index([feature.name for feature in self.features], name="feature"),
        )
        for name, factor in self.adjustments.items():
            if factor != 1:
                table.loc[name] = [*_ADJUSTMENTS[name], "both anchors", factor, np.log(factor), 0]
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
        paths = self.path_features if self.has_trees else ()
        return {
            "predicted": self.predicted,
            "baseline": self.baseline,
            "contributions": self.table.contribution.to_dict(),
            "values": self.table.value.to_dict(),
            "usage": self.table.usage.to_dict(),
            "pair_usage": self.pair_usage().to_dict("records") if self.has_trees else [],
            "paths": [[self.features[column].name for column in path if column >= 0] for path in paths],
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
            f"{format_length(predictor.model.reach)}."
        )
    copies = [float(predictor.at(genome, left[[copy]], right[[copy]])[0]) for copy in np.flatnonzero(near)]
    unanchored = float(replace(predictor, anchor=None).at(genome, left[:1], right[:1])[0])
    adjustments = {"other_copies": sum(copies) / copies[0], "anchoring": copies[0] / unanchored}
    values = predictor.features(genome.tracks, left[:1], right[:1])[:, 0]
    return Explanation(predictor.model, (int(left[0]), int(right[0])), size, values, sum(copies), adjustments)


def changed_contributions(before: Explanation, after: Explanation) -> pd.DataFrame:
    """What an edit changed, largest first. With the change of baseline it adds up to the change of ln contact."""
    change = after.table.contribution - before.table.contribution.reindex(after.table.index, fill_value=0)
    table = after.table[["label"]].assign(change=change)
    table.loc["baseline"] = ["Baseline: how far apart the loci are", after.baseline - before.baseline]
    return table.iloc[np.argsort(-table.change.abs().to_numpy(), kind="stable")]


def partings(before: Explanation, after: Explanation) -> pd.DataFrame:
    """For each tree whose path changed: the step and feature at which it did, and the change of its leaf."""
    if not after.has_trees:
        return pd.DataFrame(columns=["tree", "step", "feature", "change"])
    differs = before.paths != after.paths
    tree = np.flatnonzero(differs.any(axis=1))
    step = differs[tree].argmax(axis=1) - 1
    change = after.trees.value[after.paths[tree, -1]] - before.trees.value[before.paths[tree, -1]]
    column = after.trees.feature[after.paths[tree, step]]
    return pd.DataFrame({"tree": tree, "step": step, "feature": after.table.index[column], "change": change})


@cached
def painted(study: Maps, feature: str, count_uses: bool) -> np.ndarray:
    """One feature's usage or contribution for every pair of a prediction."""
    column, prediction = study.model.features.names.index(feature), study.prediction
    credit = (
        trees_of(study.model).crediting(column, True) if count_uses else regressor_of(study.model).crediting(column)
    )
    return study.predictor.run(credit.predict, prediction.genome.tracks, prediction.left, prediction.right)
