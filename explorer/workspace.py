"""The way in for the page, the commands and Python programs: samples and models, put together as studies."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from explorer.errors import InputError
from explorer.genome.contacts import Contacts
from explorer.genome.region import LARGEST_BIN, Region, check_bin_size, parse_length
from explorer.genome.variants import Variant, check_edit_count
from explorer.models.card import Encoding
from explorer.models.model import Model
from explorer.models.store import DEFAULT, ON_DEMAND, ModelStore
from explorer.models.training import choose_design, train, training_maps
from explorer.samples.catalog import Catalog
from explorer.samples.own_files import OwnFiles
from explorer.samples.sample import Sample
from explorer.study import Study

BIN_SIZE_WITHOUT_A_MAP = 10_000
_MARGIN_AROUND_AN_EDIT, _LONGEST_SPAN_SHOWN = 2_000_000, 10_000_000
Length = str | int


class Workspace:
    """The built-in registry, and any of the user's own. It may be shared between threads."""

    def __init__(self, registries: Sequence[str | Path] = ()) -> None:
        self.catalog = Catalog(registries)
        self.store = ModelStore(self.catalog)

    def sample(self, name: str | None = None, **files: Unpack[OwnFiles]) -> Sample:
        """A sample by name, or from your own files, or a named one with some files replaced."""
        if any(files.values()):
            return self.catalog.add(files, name)
        if not name:
            raise InputError("Choose a `sample`, or give your own with `assembly` and `ctcf`.")
        return self.catalog.sample(name)

    def study(
        self,
        sample: str | Sample,
        region: str | Region,
        *,
        model: str | Path | Model = DEFAULT,
        resolution: Length | None = None,
        edits: Sequence[str | Variant] = (),
        anchor: bool = False,
        reach: Length | None = None,
        check: Callable[[Contacts], object] | None = None,
    ) -> Study:
        """`region` is a range, a chromosome or a gene. `model` may also name a recipe, to train on demand.

        Before that training, the edits are tried, and `check` may refuse the pairs that the study would have.
        """
        sample = self.catalog.sample(sample) if isinstance(sample, str) else sample
        window, texts = sample.window(region), [edits] if isinstance(edits, str) else edits
        check_edit_count(len(texts))
        parsed = [self.catalog.edit(sample, text) for text in texts]
        bin_size, name = self.bin_size(sample, window, resolution), self.store.add(model)
        if name in ON_DEMAND and (parsed or check):
            shipped = self.wild_type(sample, window, DEFAULT, bin_size, None).edited_by(parsed)
            design, _ = self.store.plan(name, sample, window.chrom, parse_length(reach) if reach else None)
            contacts = replace(shipped.predictor.contacts([window], parsed), reach=design.reach // bin_size)
            if check:
                check(contacts)
        return self.wild_type(sample, window, name, bin_size, reach).edited_by(parsed, anchor)

    def surroundings(self, sample: Sample, edit: str | Variant) -> Region:
        """A window that shows an edit: all of a span, or the first end of a long one."""
        first = self.catalog.edit(sample, edit).regions[0]
        shown = first if first.length <= _LONGEST_SPAN_SHOWN else replace(first, end=first.start + 1)
        return sample.assembly.around(shown, _MARGIN_AROUND_AN_EDIT)

    def wild_type(
        self, sample: Sample, region: Region, model: str, bin_size: int, reach: Length | None, parity: bool = False
    ) -> Study:
        """`model` is a name in the store. It is never opened as a path."""
        check_bin_size(bin_size)  # before a recipe is trained
        trained = self.store.model(model, sample, region.chrom, parse_length(reach) if reach else None, parity)
        return Study(self.catalog, self.store, sample, region, model, trained, bin_size)

    def bin_size(self, sample: Sample, place: str | Region, resolution: Length | None = None) -> int:
        if resolution is not None:
            return parse_length(resolution)
        return min(sample.map_bin_size(place) or BIN_SIZE_WITHOUT_A_MAP, LARGEST_BIN)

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
        if (bin_size := parse_length(resolution) if resolution else None) is not None:
            check_bin_size(bin_size)
        return train(design, training_maps(opened, chroms), bin_size, ensemble=ensemble)
