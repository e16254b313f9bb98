"""A gene's score: how much it changes, times how much it would mind."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from explorer.samples.gene_scores import gene_scores
from explorer.samples.sample import Sample

MECHANISMS = ("deleted", "broken", "extra copy", "loses enhancers", "adopts enhancers", "turned down", "turned up")
NOTABLE_CHANGE = 0.1
NOTABLE_SCORE = 0.1
_UNKNOWN_SENSITIVITY = 0.5
_LEAST_WEIGHT = 0.25  # of a gene that is silent here, or that no disorder of this organ is known for
_HALF_EXPRESSED = 0.1  # of the median expressed gene


@dataclass(frozen=True, eq=False)
class Ranking:
    """It holds no files, so it can be sent to another machine."""

    scores: pd.DataFrame
    typical_expression: float

    @classmethod
    def of(cls, sample: Sample, chrom: str) -> Self:
        return cls(gene_scores(sample), sample.tracks(chrom).typical_expression)

    def columns(self, effects: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
        """`score` is the product of `change`, `sensitivity`, `expressed` and `in_organ`, for the worst mechanism."""
        known = self.scores.reindex(effects["gene"], columns=["haploinsufficiency", "triplosensitivity", "organ"])
        to_loss, to_gain, organ = known.to_numpy(float).T
        level = effects["expression"] / self.typical_expression
        expressed = np.nan_to_num(np.maximum(level / (level + _HALF_EXPRESSED), _LEAST_WEIGHT), nan=1)
        # A silent gene has nothing to lose, but new enhancers can switch it on.
        mechanisms = np.array(
            [
                (effects["deleted_share"], to_loss, expressed),
                (effects["broken_share"], to_loss, expressed),
                (effects["extra_share"], to_gain, expressed),
                (effects["lost"], to_loss, expressed),
                (effects["adopted"], np.fmax(to_loss, to_gain), np.ones(len(level))),
                (effects["turned_down"], to_loss, expressed),
                (effects["turned_up"], to_gain, np.ones(len(level))),
            ]
        )
        mechanisms = np.nan_to_num(mechanisms, nan=_UNKNOWN_SENSITIVITY)
        worst = mechanisms.prod(axis=1).argmax(axis=0)
        change, sensitivity, expressed = mechanisms[worst, :, np.arange(len(worst))].T
        in_organ = np.where(organ == 0, _LEAST_WEIGHT, 1)
        return {
            "score": change * sensitivity * expressed * in_organ,
            "mechanism": np.array(MECHANISMS)[worst],
            "change": change,
            "sensitivity": sensitivity,
            "expressed": expressed,
            "in_organ": in_organ,
            "haploinsufficiency": to_loss,
            "triplosensitivity": to_gain,
        }
