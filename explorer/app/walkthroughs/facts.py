"""The numbers and names that a walkthrough's text can quote."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from explorer.analysis.ectopic import ectopic_agreement
from explorer.analysis.evaluation import evaluate
from explorer.analysis.interactions import significant
from explorer.analysis.metrics import DISTANCE, MODEL
from explorer.analysis.splits import LABELS, compare_splits
from explorer.errors import InputError
from explorer.formats.schema import Entry
from explorer.genome.region import Region
from explorer.plots.overlays import calls_of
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
        study = scene.study
        reference = Scene(scene.view.but(frame="reference"), study)

        def mean(kind: MapKind | Literal["expected"]) -> float:
            picture = reference.picture(self.map if kind == "expected" else kind)
            if not picture.band:
                raise InputError(picture.absent)
            one, other = np.meshgrid(*(_place(scene, text).bins(picture.band.bin_size) for text in self.between))
            values = picture.band.at(one, other)
            known = np.isfinite(values) & (one != other)
            if kind == "expected" and picture.is_edited:
                values = study.contacts.of(study.predictor.expected_at).in_reference.at(one, other)
            elif kind == "expected":
                size = picture.band.bin_size
                values = study.predictor.curve.at(np.maximum(abs(other - one), 1) * size, size)
            return float(values[known].mean()) if known.any() else np.nan

        return mean(self.map) / ((mean(self.over) or np.nan) if self.over else 1)


class LastEdit(Entry):
    """The factor by which the view's last edit changes a predicted contact."""

    kind: Literal["last-edit"]
    between: tuple[str, str]

    def of(self, scene: Scene) -> float:
        contact = Contact(kind="contact", between=self.between, map="edited")
        return contact.of(scene) / contact.of(Scene(scene.view, scene.study.edited_by(scene.study.edits[:-1])))


class Score(Entry):
    kind: Literal["score"]
    metric: Metric = "auc"
    baseline: bool = False

    def of(self, scene: Scene) -> float:
        return float(getattr(evaluate(scene.study)[DISTANCE if self.baseline else MODEL], self.metric))


class SplitScore(Entry):
    kind: Literal["split"]
    split: Literal["chromosome", "bins", "pairs"]

    def of(self, scene: Scene) -> float:
        return compare_splits(scene.study)[LABELS[self.split]].auc


class Ectopic(Entry):
    kind: Literal["ectopic"]
    metric: Literal["precision", "recall", "f1"]
    baseline: bool = False

    def of(self, scene: Scene) -> float:
        return float(getattr(ectopic_agreement(scene.study)[DISTANCE if self.baseline else MODEL], self.metric))


class Gene(Entry):
    """A gene's place in the table of enhancer contact, or one of its changes as a factor."""

    kind: Literal["gene"]
    name: str
    column: Literal["rank", "log2_change", "closeness", "folding"]

    def of(self, scene: Scene) -> float:
        table = scene.study.gene_changes()
        rows = table[table.gene == scene.study.sample.gene(self.name)["name"]]
        if rows.empty:
            return np.nan
        return int(rows.index[0]) + 1 if self.column == "rank" else float(2 ** rows[self.column].iloc[0])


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
        calls, study = calls_of(scene, scene.picture(self.map)), scene.study
        if calls.empty or not scene.view.viewpoint:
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
    Contact | LastEdit | Score | SplitScore | Ectopic | Gene | Published | Significant | TopFeature | TopSite,
    Field(discriminator="kind"),
]
