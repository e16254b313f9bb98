"""Why a model predicts what it does for one pair."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from explorer.analysis.levers import LEAST_CHANGE, Surroundings, tested_levers
from explorer.analysis.probe import Probe, copies_within_reach
from explorer.genome.contacts import Contacts, Stretch
from explorer.genome.pieces import Pieces
from explorer.genome.region import Region, format_length
from explorer.genome.variants import Variant
from explorer.lazy import lazy
from explorer.maps import Maps
from explorer.models.features import PLACE_LABELS, Feature
from explorer.models.model import Model, regressor_of, trees_of
from explorer.models.predictor import Predictor
from explorer.models.trees.trees import Trees

_WORTH_A_SENTENCE = 0.04
# What acts on a prediction after the model has had its say: a label, and what to group it under.
_ADJUSTMENTS = {
    "other_copies": ("How many copies of the pair the edits leave", "copies"),
    "other_maps": ("Other samples' measured maps of this DNA", "contacts"),
    "anchoring": ("Anchoring to the measured wild-type map", "contacts"),
}


@dataclass(frozen=True, eq=False)
class Explanation:
    """`baseline` + the contributions = ln `predicted`. The baseline holds the sample's distance curve."""

    predictor: Predictor
    contacts: Contacts
    pair: tuple[Region, Region]
    stretch: Stretch
    ends: tuple[int, int]  # the two pieces
    values: np.ndarray
    predicted: float
    adjustments: dict[str, float]  # as factors

    @property
    def model(self) -> Model:
        return self.predictor.model

    @property
    def pieces(self) -> Pieces:
        return self.stretch.pieces

    @lazy
    def levers(self) -> pd.DataFrame:
        """The sites, promoters and marks that matter, each with the `edit` that removes it and its `factor`."""
        candidates = Surroundings(self.stretch, self.ends, self.model.card.design).candidates()
        return tested_levers(Probe.of_pair(self.predictor, self.contacts, self.pair), candidates)

    @property
    def features(self) -> tuple[Feature[Any], ...]:
        return self.model.features.features

    @property
    def distance(self) -> float:
        """Along the edited chromosome."""
        return float(self.pieces.apart(*np.array(self.ends))) * self.pieces.bin_size

    def read_by(self, feature: Feature[Any]) -> list[Region]:
        """The reference DNA that a feature reads for this pair."""
        path, size = self.pieces.path, self.pieces.bin_size
        ((_, index, low, high),) = self.pieces.on_grids(*np.array(self.ends)[:, None])
        spans = (sorted(path.to_path(index, np.array(span, int))) for span in feature.stretches(low[0], high[0], size))
        return [segment.region for start, end in spans for segment in path.between(start, end)]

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
        levers, ratio = self.levers, np.exp(self.table.contribution.sum())
        # The strongest, and the strongest that pulls the other way if that is more than slight.
        named = levers[(levers.index == 0) | (abs(np.log(levers.factor)) > _WORTH_A_SENTENCE)]
        parts = [
            f"The {one.label}, {one.place}, holds the contact {'up' if one.factor < 1 else 'down'}. "
            f"Without it ({one.edit}) the contact is {one.factor:.2f} times as high."
            for one in named.groupby(named.factor < 1).head(1).itertuples()
        ]
        none = f"No single site, promoter or mark that was tried changes the contact by {LEAST_CHANGE:.0%}."
        apart = format_length(self.distance)
        return f"{' '.join(parts) or none} The model predicts {ratio:.2f} times its baseline for loci {apart} apart."

    def as_json(self) -> dict[str, object]:
        paths = self.path_features if self.has_trees else ()
        return {
            "predicted": self.predicted,
            "summary": self.sentence(),
            "levers": self.levers.to_dict("records"),
            "baseline": self.baseline,
            "contributions": self.table.contribution.to_dict(),
            "values": self.table.value.to_dict(),
            "usage": self.table.usage.to_dict(),
            "pair_usage": self.pair_usage().to_dict("records") if self.has_trees else [],
            "paths": [[self.features[column].name for column in path if column >= 0] for path in paths],
        }


def explain_pair(predictor: Predictor, one: Region, other: Region, edits: Sequence[Variant] = ()) -> Explanation:
    """Explain the contact of two reference bases. Of several copies, the one that adds most is explained."""
    contacts = predictor.contacts([one], edits)
    copies = [
        (float(value), stretch, left[[row]], right[[row]])
        for stretch, left, right in copies_within_reach(contacts, one, other)
        for row, value in enumerate(predictor.at(stretch, left, right) * stretch.weights(left, right))
    ]
    total, (value, stretch, left, right) = sum(copy[0] for copy in copies), max(copies, key=lambda copy: copy[0])
    whole = value / float(stretch.weights(left, right)[0])
    unanchored = replace(predictor, anchor=None)
    informed = float(unanchored.at(stretch, left, right)[0]) if predictor.anchor else whole
    borrows = any(own.borrowed for own in predictor.by_chrom.values())
    plain = float(unanchored.informed_by(lambda *_: None).at(stretch, left, right)[0]) if borrows else informed
    adjustments = {"other_copies": total / whole, "other_maps": informed / plain, "anchoring": whole / informed}
    values = predictor.features(stretch, left, right)[:, 0]
    ends = int(left[0]), int(right[0])
    return Explanation(predictor, contacts, (one, other), stretch, ends, values, total, adjustments)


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


def painted(study: Maps, feature: str, count_uses: bool) -> Contacts:
    """One feature's usage or contribution for every pair."""
    column = study.model.features.names.index(feature)
    credit = (
        trees_of(study.model).crediting(column, True) if count_uses else regressor_of(study.model).crediting(column)
    )
    return study.contacts.of(partial(study.predictor.of_features, credit.predict))
