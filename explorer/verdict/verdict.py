"""The one value that the page, `effect`, `screen` and the report show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from explorer.errors import InputError
from explorer.genome.assays import enhancer_marks
from explorer.lazy import lazy
from explorer.maps import Maps
from explorer.memory_cache import if_cached
from explorer.samples.gene_scores import common_variants, gene_scores
from explorer.samples.sample import Sample
from explorer.verdict.background import Background, Kind
from explorer.verdict.effects import Effects
from explorer.verdict.judge import Judge, most_suspect_first, score_of
from explorer.verdict.links import Link, links
from explorer.verdict.population import CommonVariant, common_match
from explorer.verdict.ranking import NOTABLE_CHANGE
from explorer.verdict.wording import what_happens

_MOST_SUSPECT, _LARGEST_CHANGES, _SUSPECTS_A_TISSUE = 6, 4, 3
_COLUMNS = [
    *("gene", "score", "mechanism", "change", "sensitivity", "expressed", "in_organ"),
    *("log2_change", "copy_number", "activity", "closeness", "folding", "lost", "adopted", "deleted", "broken"),
    *("before", "after", "gain", "haploinsufficiency", "triplosensitivity", "expression", "chrom", "promoter"),
]


def ranked_genes(effects: Effects) -> pd.DataFrame:
    """Most suspect first. The index is each gene's row in `effects`."""
    columns = effects.columns | {"broken": effects.columns["broken_share"] >= NOTABLE_CHANGE}
    order = most_suspect_first(effects)
    return pd.DataFrame({name: columns[name][order] for name in _COLUMNS}, order)


@dataclass(frozen=True, eq=False)
class Verdict:
    """Which genes a study's edits affect, and how unusual that is. It does not depend on the study's window."""

    study: Maps

    @lazy
    def _effects(self) -> Effects:
        return Judge.of(self.study, self.study.chroms).effects(self.study.edits)

    @lazy
    def _ranked(self) -> pd.DataFrame:
        return ranked_genes(self._effects)

    @property
    def genes(self) -> pd.DataFrame:
        """Every gene within reach of a change, most suspect first."""
        return self._ranked.reset_index(drop=True)

    @property
    def notable_genes(self) -> pd.DataFrame:
        """The most suspect of those that change, and those whose contact changes most whether they mind or not."""
        genes = self.genes[self.genes.change >= NOTABLE_CHANGE]
        largest = genes.log2_change.abs().dropna().nlargest(_LARGEST_CHANGES)
        return genes.loc[genes.index[:_MOST_SUSPECT].union(largest.index)]

    @property
    def score(self) -> float:
        """From 0 to 1. It ranks variants, and is not a probability."""
        return score_of(self._effects)

    @property
    def kind(self) -> Kind | None:
        return Kind.of(self.study.edits)

    @lazy
    def percentile(self) -> float | None:
        """Among random variants of its `kind`, if it has one. The first of each kind takes some seconds."""
        return Background(self.study).percentile(self.kind, self.score)

    @property
    def has_percentile_ready(self) -> bool:
        return (
            not (self.score and self.kind)
            or if_cached(Background.scores, Background(self.study), self.kind) is not None
        )

    @lazy
    def common(self) -> CommonVariant | None:
        edits = self.study.edits
        return common_match(self.study.sample, edits[0]) if len(edits) == 1 else None

    def enhancers(self, gene: str, largest: int | None = None) -> list[Link]:
        """Those whose contact with the gene changes most, largest change first."""
        study, rows = self.study, self._ranked.index[self._ranked.gene == gene]
        named = {
            name: at for chrom in study.chroms for name, at in study.catalog.enhancers(study.sample, chrom).items()
        }
        return links(self._effects, rows[0], named)[:largest] if len(rows) else []

    def beside(self, others: Sequence[Sample]) -> pd.DataFrame:
        """The scores of the most suspect genes, with a column for this sample and for each of the others."""
        study, verdicts = self.study, [self]
        for other in others:
            if other.assembly.name != study.sample.assembly.name:
                raise InputError(f"{other.name} is on {other.assembly.name}, not {study.sample.assembly.name}.")
            edits = [study.catalog.edit(other, edit) for edit in study.edits]
            verdicts.append(Verdict(study.in_sample(other).edited_by(edits)))
        scores = {one.study.sample.label: one.genes.set_index("gene").score for one in verdicts}
        suspects = dict.fromkeys(gene for one in scores.values() for gene in one.index[:_SUSPECTS_A_TISSUE])
        return pd.DataFrame(scores).loc[list(suspects)]

    def what_happens(self) -> str:
        first = next(self._ranked.itertuples(), None)
        return what_happens(first, self.enhancers(first.gene) if first else [], self._effects)

    def how_unusual(self) -> str:
        """Empty where there is nothing to compare with."""
        clauses = []
        if not self.score:
            clauses.append("its score is 0")
        elif self.percentile is not None and self.kind:
            is_lower = Background(self.study).scores(self.kind) < self.score
            clauses.append(f"it scores above {is_lower.sum()} of {len(is_lower)} random {self.kind} in this sample")
        if self.common:
            clauses.append(f"gnomAD has a common variant like it, at up to {self.common.frequency:.0%} of chromosomes")
        elif self.kind and self.kind.size and common_variants(self.study.sample) is not None:
            clauses.append("no common variant in gnomAD matches it")
        sentence = ", and ".join(clauses)
        return sentence and f"{sentence[0].upper()}{sentence[1:]}."

    def sentences(self) -> str:
        return f"{self.what_happens()} {self.how_unusual()}".strip()

    def missing(self) -> list[str]:
        """The evidence that it had to do without."""
        return list(self._missing())

    def _missing(self) -> Iterator[str]:
        sample, known = self.study.sample, gene_scores(self.study.sample)
        if sample.genes.empty:
            yield "No genes are known for this sample."
        if not (sample.entry.enhancers or enhancer_marks(sample.marks)):
            yield "The sample has no H3K27ac, accessibility or list of enhancers, so only a locus's own count."
        if not sample.has_expression:
            yield "The sample has no expression, so every gene counts as expressed."
        if "haploinsufficiency" not in known:
            yield "No dosage scores are known for this genome, so every gene counts as half sensitive."
        elif unscored := list(self.notable_genes.query("haploinsufficiency.isna()").gene):
            yield f"No dosage score is known for {', '.join(unscored)}, which count as half sensitive."
        if "haploinsufficiency" in known and sample.assembly.species != "human":
            yield "Each gene has the dosage scores and disorders of the human gene with its name."
        if "organ" not in known:
            yield "The sample is of no known organ system, so known disorders favour no gene."
        if common_variants(sample) is None:
            yield "No common variants are known for this genome."
        if not self.kind:
            yield "These edits have no random counterpart, so there is no percentile."

    def as_json(self) -> dict[str, object]:
        notable = set(self.notable_genes.gene)
        return {
            "verdict": self.sentences(),
            "score": self.score,
            "percentile": self.percentile,
            "compared_with": self.kind and f"random {self.kind}",
            "common_variant": self.common and {"region": str(self.common.region), "frequency": self.common.frequency},
            "missing": self.missing(),
            "genes": [
                row
                | {
                    "enhancers": [_as_json(link) for link in self.enhancers(row["gene"])]
                    if row["gene"] in notable
                    else []
                }
                for row in self.genes.to_dict("records")
            ],
        }


def _as_json(link: Link) -> dict[str, object]:
    boundary = link.boundary and str(link.boundary)
    return {"region": str(link.enhancer), "name": link.name, "change": link.change, "boundary": boundary}
