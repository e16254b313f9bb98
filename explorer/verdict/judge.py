"""Everything that it takes to score edits of some chromosomes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from explorer.analysis.enhancers import with_enhancers
from explorer.genome.variants import Variant
from explorer.maps import Maps
from explorer.models.predictor import Predictor
from explorer.verdict.effects import Effects, gene_effects
from explorer.verdict.ranking import Ranking

BIN_SIZE = 25_000
_LEAST_CHANGE = 0.01
_LOCUS_DENSITY = 2e-4  # the loci name about one enhancer of 1 kb in 5 Mb


@dataclass(frozen=True, eq=False)
class Judge:
    """It holds no files, so it can be sent to another machine."""

    predictor: Predictor
    ranking: Ranking
    enhancer_density: float

    @classmethod
    def of(cls, study: Maps, chroms: Sequence[str]) -> Self:
        """It has bins of its own, and the model's distance curve, so neither the window nor the sample's map matters.

        Only anchoring, which is fitted to the window's map, needs the study's bins.
        """
        model, anchored = study.model, study.predictor if study.anchored else None
        size = study.bin_size if anchored else BIN_SIZE
        own, *partners = (Predictor(model, with_enhancers(study, chrom), size, model.card.curve) for chrom in chroms)
        if anchored and own.tracks.chrom == study.region.chrom:
            own = replace(anchored, tracks=own.tracks)
        predictor = replace(own, partners=tuple(partners), single=study.sample.single_chroms)
        predictor = predictor.informed_by(study.borrowed)
        return cls(predictor, Ranking.of(study.sample, chroms[0]), study.sample.enhancer_density or _LOCUS_DENSITY)

    def only(self, chroms: Sequence[str]) -> Self:
        """For edits of fewer chromosomes, the first of which it was made for."""
        return replace(self, predictor=self.predictor.only(chroms))

    def effects(self, edits: Sequence[Variant]) -> Effects:
        """With each gene's score. A change of under 1% is within the steps of the trees, and scores nothing."""
        effects = gene_effects(self.predictor, edits, self.enhancer_density)
        ranked = self.ranking.columns(effects.columns)
        if ranked["change"].max(initial=0) < _LEAST_CHANGE:  # no more than the trees' own steps
            ranked["score"] = np.zeros_like(ranked["score"])
        return replace(effects, columns=effects.columns | ranked)


def score_of(effects: Effects) -> float:
    """A variant's score is that of its most suspect gene."""
    return float(effects.columns["score"].max(initial=0))


def most_suspect_first(effects: Effects) -> np.ndarray:
    return np.lexsort((-effects.columns["change"], -effects.columns["score"]))
