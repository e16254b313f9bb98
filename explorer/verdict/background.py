"""The scores of random variants, which say how unusual a score is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from explorer.digest import code_digest
from explorer.genome.region import Region, format_length
from explorer.genome.variants import (
    Insertion,
    Junctions,
    Rearrangement,
    SequenceChange,
    SiteChange,
    Translocation,
    Variant,
)
from explorer.maps import Maps
from explorer.memory_cache import cached
from explorer.models.card import Effort
from explorer.progress import tracked
from explorer.samples.gene_scores import gene_scores
from explorer.samples.sample import Sample
from explorer.verdict.judge import Judge, score_of

_DRAWS = 100
_SIZES = np.r_[1000, np.outer(10 ** np.arange(4, 9), [1, 2, 5]).ravel()[:-2]]
_PLURALS = {
    "del": "deletions",
    "dup": "duplications",
    "inv": "inversions",
    "ins": "insertions",
    "tra": "translocations",
    "ctcf-del": "losses of one CTCF site",
}
_CODE = code_digest("verdict/*.py", "analysis/enhancers.py", "genome/*.py", "models/**/*.py")
_PLACE = 1_000_000  # random variants fall in the megabases that hold a site, and so not in an assembly's gaps


@dataclass(frozen=True)
class Kind:
    """Variants that can be compared with each other."""

    name: str
    size: int = 0

    @classmethod
    def of(cls, edits: Sequence[Variant]) -> Self | None:
        """None for a combination of edits, or one that has no random counterpart."""
        match edits:
            case [Rearrangement(kind=name, region=region)]:
                return cls(name, _nearest_size(region.length))
            case [Insertion(source=source)]:
                return cls("ins", _nearest_size(source if isinstance(source, int) else source.length))
            case [Translocation() | Junctions() as edit] if len({region.chrom for region in edit.regions}) > 1:
                return cls("tra")
            case [Junctions() as edit] if np.ptp(starts := [region.start for region in edit.regions]):
                return cls("inv", _nearest_size(int(np.ptp(starts))))
            case [SequenceChange() | SiteChange() as edit] if edit.region.length <= _SIZES[0]:
                return cls("ctcf-del")
        return None

    def __str__(self) -> str:
        return _PLURALS[self.name] + (f" of about {format_length(self.size)}" if self.size else "")

    def at_random(self, sample: Sample, count: int) -> list[Variant]:
        """The same ones every time, or none if the genome has no room for them."""
        random, lengths = np.random.default_rng(0), sample.assembly.lengths
        sites = sample.site_positions
        places = sites.assign(position=sites.position // _PLACE * _PLACE).drop_duplicates()
        places = places[places.position + _PLACE + self.size <= places.chrom.map(lengths)]
        if self.name == "tra":
            places = places[places.chrom.isin(sample.assembly.centromeres)]
        if places.chrom.nunique() < 1 + (self.name == "tra"):
            return []

        def span(among: pd.DataFrame, length: int, spread: int = _PLACE) -> Region:
            chrom, start = among.iloc[random.integers(len(among))]
            return Region(chrom, start := int(start + random.integers(spread)), start + length)

        def draw() -> Variant:
            match self.name:
                case "del" | "dup" | "inv":
                    return Rearrangement(self.name, span(places, self.size))
                case "ins":
                    return Insertion(span(places, 1), span(places, self.size), int(random.choice([1, -1])))
                case "tra":
                    return Translocation(one := span(places, 1), span(places[places.chrom != one.chrom], 1))
            return SiteChange("ctcf-del", span(sites, 1, spread=1))

        return [draw() for _ in range(count)]


def _nearest_size(length: int) -> int:
    return int(_SIZES[abs(np.log(_SIZES / length)).argmin()])


@dataclass(frozen=True, eq=False)
class Background:
    """One sample under one model, from its tracks alone, so that no chromosome's maps are needed."""

    study: Maps

    @property
    def cache_key(self) -> tuple[object, str, Effort]:
        return self.study.sample.cache_key, self.study.model.cache_key, Effort.usual()

    def percentile(self, kind: Kind | None, score: float) -> float | None:
        """The percentage of random variants that score lower."""
        if not score:
            return 0.0
        scores = self.scores(kind) if kind else np.empty(0)
        return float((scores < score).mean() * 100) if len(scores) else None

    @cached
    def scores(self, kind: Kind) -> np.ndarray:
        study, sample = self.study.wild_type, self.study.sample
        count = max(_DRAWS * Effort.usual().pairs // Effort.pairs, 1)

        def build() -> pd.DataFrame:
            variants = tracked(f"Scoring random {kind}", kind.at_random(sample, count))
            return pd.DataFrame({"score": np.fromiter(map(self._score, variants), float)})

        known = _CODE, sample.fingerprint(), gene_scores(sample), study.model.cache_key, kind, count
        return sample.files.derived("background", list(sample.entry.files()), build, known).score.to_numpy()

    @cached
    def _score(self, variant: Variant) -> float:
        """Each is kept, so that work which the next edit interrupts is not lost."""
        chroms = list(dict.fromkeys(region.chrom for region in variant.regions))
        return score_of(Judge.of(self.study.from_tracks, chroms).effects([variant]))
