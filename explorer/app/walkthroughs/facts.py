"""The numbers and names that a walkthrough's text can quote."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from explorer.analysis.evaluation import evaluate
from explorer.analysis.interactions import significant
from explorer.analysis.metrics import DISTANCE, MODEL
from explorer.analysis.splits import LABELS
from explorer.errors import InputError
from explorer.formats.schema import Entry
from explorer.genome.region import Region
from explorer.plots.overlays import calls_of
from explorer.plots.pictures import Picture
from explorer.plots.profile_lane import scan_of
from explorer.plots.scene import Scene
from explorer.plots.view import MapKind

Metric = Literal["auc", "scc", "pearson", "mse", "mae", "mre", "insulation"]


def _place(scene: Scene, text: str) -> Region:
    """A gene stands for its promoter."""
    sample = scene.study.sample
    return sample.assembly.parse(text) or sample.point(text)


class Contact(Entry):
    """The mean contact between two places on one map, or its ratio to that on another."""

    kind: Literal["contact"]
    between: tuple[str, str]
    map: MapKind
    over: MapKind | Literal["expected"] | None = None

    def of(self, scene: Scene) -> float:
        study, reference = scene.study, Scene(scene.view.but(frame="reference"), scene.study)

        def means(picture: Picture) -> tuple[float, float]:
            """Of the contacts, and of what is usual at their distances in the reference."""
            if not (band := picture.band):
                raise InputError(picture.absent)
            one, other = np.meshgrid(*(_place(scene, text).bins(band.bin_size) for text in self.between))
            known = np.isfinite(band.at(one, other)) & (one != other)
            if not known.any():
                return np.nan, np.nan
            one, other = one[known], other[known]
            usual = np.ones(1) if picture.expected is None else picture.expected[abs(other - one)]
            if self.over == "expected" and picture.is_edited and study.edits:
                usual = study.contacts.of(study.predictor.expected_at).in_reference.at(one, other)
            return float(band.at(one, other).mean()), float(usual.mean())

        contact, usual = means(picture := reference.picture(self.map))
        if not self.over:
            return contact
        if self.over == "expected":
            return contact / usual
        # Two maps may differ in depth or in bin size, so each is first divided by its own usual contact.
        theirs, their_usual = means(other := reference.picture(self.over))
        return contact / (theirs or np.nan) * (their_usual / usual if picture.is_contact and other.is_contact else 1)


class LastEdit(Entry):
    """The factor by which the view's last edit changes a predicted contact, or a gene's contact with enhancers."""

    kind: Literal["last-edit"]
    between: tuple[str, str] | None = None
    gene: str = ""

    @model_validator(mode="after")
    def _names_one_quantity(self) -> Self:
        if bool(self.between) == bool(self.gene):
            raise ValueError("give either `between` or `gene`")
        return self

    def of(self, scene: Scene) -> float:
        fact: Contact | Gene = Gene(kind="gene", name=self.gene, column="log2_change")
        if self.between:
            fact = Contact(kind="contact", between=self.between, map="edited")
        view = scene.view.but(edits=scene.view.active_edits[:-1], off=())
        return fact.of(scene) / fact.of(Scene(view, scene.study.edited_by(scene.study.edits[:-1])))


class Score(Entry):
    kind: Literal["score"]
    metric: Metric = "auc"
    baseline: bool = False

    def of(self, scene: Scene) -> float:
        return float(getattr(evaluate(scene.matched.study)[DISTANCE if self.baseline else MODEL], self.metric))


class SplitScore(Entry):
    kind: Literal["split"]
    split: Literal["chromosome", "bins", "pairs"]

    def of(self, scene: Scene) -> float:
        return scene.splits()[LABELS[self.split]].auc


class Ectopic(Entry):
    kind: Literal["ectopic"]
    metric: Literal["precision", "recall", "f1"]
    baseline: bool = False

    def of(self, scene: Scene) -> float:
        return float(getattr(scene.ectopic_agreement()[DISTANCE if self.baseline else MODEL], self.metric))


class Gene(Entry):
    """A gene's place in the table of enhancer contact, or one of its changes as a factor."""

    kind: Literal["gene"]
    name: str
    column: Literal["rank", "log2_change", "closeness", "folding"]

    def of(self, scene: Scene) -> float:
        table = scene.study.gene_changes()
        rows = table[table.gene == scene.study.sample.gene(self.name)["name"]]
        if rows.empty:  # no edit reaches it
            return np.nan if self.column == "rank" else 1.0
        return int(rows.index[0]) + 1 if self.column == "rank" else float(2 ** rows[self.column].iloc[0])


class OfVerdict(Entry):
    kind: Literal["verdict"]
    value: Literal["gene", "score", "percentile", "sentence"]

    def of(self, scene: Scene) -> float | str:
        verdict = scene.study.verdict
        match self.value:
            case "gene":
                return next(iter(verdict.genes.gene), np.nan)
            case "percentile":
                return np.nan if verdict.percentile is None else round(verdict.percentile)
        return verdict.score if self.value == "score" else verdict.what_happens()


class Published(Entry):
    """How many pairs of one of the sample's published lists join two places."""

    kind: Literal["published"]
    list: str
    between: tuple[str, str]

    def of(self, scene: Scene) -> int:
        pairs = scene.study.sample.pairs(self.list)
        one, other = sorted(_place(scene, text) for text in self.between)
        joined = (
            (pairs.end > one.start) & (pairs.start < one.end) & (pairs.end2 > other.start) & (pairs.start2 < other.end)
        )
        return int((joined & (pairs.chrom == one.chrom)).sum())


class Significant(Entry):
    """How many bins of a place, or of the whole window, interact significantly with the viewpoint."""

    kind: Literal["significant"]
    map: MapKind
    within: str | None = None

    def of(self, scene: Scene) -> float:
        calls, study = calls_of(scene, self.map), scene.matched.study
        if calls.empty or "peak" in calls or not scene.view.viewpoint:
            return np.nan
        calls, at = significant(calls), study.position(scene.view.viewpoint) // study.bin_size
        partners = np.r_[calls.right[calls.left == at], calls.left[calls.right == at]]
        return int(
            np.isin(partners, (_place(scene, self.within) if self.within else study.region).bins(study.bin_size)).sum()
        )


class TopFeature(Entry):
    kind: Literal["top-feature"]

    def of(self, scene: Scene) -> str:
        if not scene.pair:
            raise InputError("The step selects no pair.")
        table = scene.study.explain(*scene.pair).table
        return str(table.label[table.contribution.idxmax()])


class TopSite(Entry):
    """The edit of the view's scan that lowers the pair most: where it is in megabases, or its factor."""

    kind: Literal["top-site"]
    value: Literal["position", "factor"]

    def of(self, scene: Scene) -> float | str:
        rows = scan_of(scene).nsmallest(1, "effect")
        if rows.empty:
            return np.nan
        return f"{rows.start.iloc[0] / 1e6:.2f} Mb" if self.value == "position" else float(2 ** rows.effect.iloc[0])


Fact = Annotated[
    Contact
    | LastEdit
    | Score
    | SplitScore
    | Ectopic
    | Gene
    | OfVerdict
    | Published
    | Significant
    | TopFeature
    | TopSite,
    Field(discriminator="kind"),
]
