"""A window's maps, with the questions that can be asked of them."""

from collections.abc import Sequence
from copy import copy
from pathlib import Path

import pandas as pd

from explorer import provenance
from explorer.analysis.biclusters import Biclusters, find_biclusters
from explorer.analysis.explain import Explanation, explain_pair
from explorer.analysis.importance import feature_importance
from explorer.analysis.scan import scan_window
from explorer.formats.map_writers import listed_assembly, write_bands
from explorer.genome.band import Pairs
from explorer.lazy import lazy
from explorer.maps import Maps, Place
from explorer.verdict.verdict import Verdict


class Study(Maps):
    """Made by `Workspace.study`. A place is a number, a written position, or a gene, which stands for its promoter."""

    def explain(self, one: Place, other: Place) -> Explanation:
        """Why the model predicts what it does for two places."""
        return explain_pair(self.predictor, self.point(one), self.point(other), self.edits)

    @lazy
    def verdict(self) -> Verdict:
        """Which genes the edits affect, wherever the window is, and how unusual that is."""
        return Verdict(copy(self))  # without a cycle, a study's arrays are freed as soon as it is dropped

    def gene_changes(self) -> pd.DataFrame:
        """The verdict's genes, ranked by the enhancer contact that they gain."""
        return self.verdict.genes.sort_values("gain", ascending=False, kind="stable", ignore_index=True)

    def scan(
        self, pair: Sequence[Place] | None = None, tile: str | int | None = None, every_pair: bool = False
    ) -> pd.DataFrame:
        """Remove each CTCF site in turn, or delete each `tile`, and measure the change of a pair or of the map."""
        return scan_window(self, (self.point(pair[0]), self.point(pair[1])) if pair else None, tile, every_pair)

    def biclusters(
        self,
        clusters: int = 5,
        share: float = 0.05,
        feature_pairs: bool = True,
        chromosome: bool = False,
        seed: int = 0,
    ) -> Biclusters:
        """Groups of pairs that the trees decide alike, in the window or the whole `chromosome`."""
        return find_biclusters(self, clusters, share, feature_pairs, chromosome, seed)

    def importance(self) -> pd.DataFrame:
        """The features that the whole model leans on."""
        return feature_importance(self)

    def between_chromosomes(self) -> dict[str, Pairs]:
        """The contacts that junctions make, by other chromosome: bins of the window, bins there, and counts."""
        return self.contacts.between_chromosomes()

    def notes(self) -> list[str]:
        """What a reader of the prediction should know."""
        return provenance.notes(self)

    def record(self) -> dict[str, object]:
        """What every export says of itself."""
        return provenance.study_record(self)

    def save(self, path: str | Path) -> None:
        """Write the prediction as .cool, .mcool or .hic."""
        trans = {(self.region.chrom, chrom): pairs for chrom, pairs in self.between_chromosomes().items()}
        assembly = listed_assembly(Path(path), self.sample.assembly, self.chroms)
        write_bands(Path(path), assembly, self.bin_size, [self.predicted], self.record(), trans)
