"""The way in for the page, the commands and Python programs: samples and models, put together as studies."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from explorer.data.catalog import Catalog, OwnFiles
from explorer.data.sample import Sample
from explorer.errors import InputError
from explorer.genome.edits import MAX_EDITS
from explorer.genome.region import LARGEST_BIN, Region, parse_length
from explorer.model.examples import Lesson
from explorer.model.model import Encoding, Model
from explorer.model.training import choose_design, train, train_ensemble
from explorer.shelf import DEFAULT, Shelf
from explorer.study import Study

BIN_SIZE_WITHOUT_A_MAP = 10_000
Length = str | int


class Workspace:
    """The built-in registry, and any of the user's own. It may be shared between threads."""

    def __init__(self, registries: Sequence[str | Path] = ()) -> None:
        self.catalog = Catalog(registries)
        self.shelf = Shelf(self.catalog)
        self._wild_type = lru_cache(12)(self._new_study)

    def sample(self, name: str | None = None, **files: Any) -> Sample:
        """A sample by name, or from the files of `OwnFiles`, or a named one with some files replaced."""
        own = OwnFiles(**files)
        if not (name or own):
            raise InputError("Choose a sample with --sample, or give your own with --assembly and --ctcf.")
        return self.catalog.add(own, name) if own or not name else self.catalog.sample(name)

    def study(
        self,
        sample: str | Sample,
        region: str | Region,
        *,
        model: str | Path | Model = DEFAULT,
        resolution: Length | None = None,
        edits: Sequence[str] = (),
        anchor: bool = False,
        reach: Length | None = None,
    ) -> Study:
        """`region` is a range, a chromosome or a gene. `model` may also name a recipe, to train on demand."""
        sample = self.catalog.sample(sample) if isinstance(sample, str) else sample
        window = sample.window(region)
        if len(edits) > MAX_EDITS:
            raise InputError(f"{len(edits):,} edits are more than the limit of {MAX_EDITS}. Use screen for long lists.")
        parsed = [self.catalog.edit(sample, text) for text in ([edits] if isinstance(edits, str) else edits)]
        bin_size = self.bin_size(sample, window.chrom, resolution)
        wild_type = self._wild_type(
            sample, window, self.shelf.add(model), bin_size, parse_length(reach) if reach else None
        )
        return wild_type.edited_by(parsed, anchor)

    def bin_size(self, sample: Sample, chrom: str, resolution: Length | None = None) -> int:
        if resolution is not None:
            return parse_length(resolution)
        contact_map = sample.contact_map(chrom)
        return min(contact_map.bin_size, LARGEST_BIN) if contact_map else BIN_SIZE_WITHOUT_A_MAP

    def _new_study(self, sample: Sample, region: Region, model: str, bin_size: int, reach: int | None) -> Study:
        return Study(
            self.catalog,
            self.shelf,
            sample,
            region,
            model,
            self.shelf.model(model, sample, region.chrom, reach),
            bin_size,
        )

    def train(
        self,
        samples: Sequence[str | Sample],
        chroms: Sequence[str],
        recipe: str = "extrusion",
        *,
        encoding: Encoding = "window",
        tracks: Sequence[str] | None = None,
        cells: Sequence[str] = (),
        reach: Length | None = None,
        resolution: Length | None = None,
        ensemble: bool = False,
    ) -> Model:
        """Train on each of the `chroms` in every sample that has a map of it."""
        opened = [self.catalog.sample(sample) if isinstance(sample, str) else sample for sample in samples]
        others = [self.catalog.sample(cell) for cell in cells]
        design = choose_design(
            recipe, opened, encoding=encoding, reach=parse_length(reach) if reach else None, tracks=tracks, cells=others
        )
        return (train_ensemble if ensemble else train)(
            design, lessons_for(opened, chroms), parse_length(resolution) if resolution else None
        )


def lessons_for(samples: Sequence[Sample], chroms: Sequence[str]) -> list[Lesson]:
    lessons = []
    for sample in samples:
        named = dict.fromkeys(sample.assembly.whole(chrom.strip()).chrom for chrom in chroms)
        if not (own := [Lesson(sample, chrom) for chrom in named if sample.contact_map(chrom)]):
            mapped = ", ".join(sample.mapped_chroms) or "none"
            raise InputError(f"{sample.name} has no measured map of {', '.join(chroms)}. It has {mapped}.")
        lessons += own
    for chrom in chroms:
        if not any(lesson.sample.assembly.find(chrom.strip()) == lesson.chrom for lesson in lessons):
            raise InputError(f"None of the samples has a measured map of {chrom}. Leave it out of --chroms.")
    return lessons
