"""The models on offer: the shipped one, the user's files, and recipes that are trained when first asked for."""

import threading
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from explorer.digest import code_digest, digest
from explorer.errors import InputError, UncoveredError, unknown
from explorer.memory_cache import cached
from explorer.models.anchor import Anchor
from explorer.models.card import Design, Effort
from explorer.models.examples import TrainingMap
from explorer.models.informed import borrowed_anchor
from explorer.models.lenders import BIN_SIZE, Loan, loans
from explorer.models.model import Model, for_sample
from explorer.models.recipes import RECIPES
from explorer.models.shipped import HELD_OUT, shipped_model
from explorer.models.training import choose_design, train
from explorer.samples.catalog import Catalog
from explorer.samples.disk_cache import cached_file
from explorer.samples.sample import Sample

DEFAULT, INFORMED = "default", "informed"
ON_DEMAND = {name: (recipe, offer) for recipe in RECIPES.values() for name, offer in recipe.offers.items()}
_CODE = code_digest("genome/*.py", "models/**/*.py")
_MOST_CHROMOSOMES = 4
_LINES_WITH_MARKS = ("k562", "nhek", "gm12878")


class ModelStore:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._files: dict[str, Model] = {}
        self._lock = threading.Lock()
        self.cache_key = object()

    @property
    def labels(self) -> dict[str, str]:
        offers = {name: offer.label for name, (_, offer) in ON_DEMAND.items()}
        shipped = {DEFAULT: "Extrusion (default)", INFORMED: "Informed by other samples' maps"}
        return shipped | {name: name for name in self._files} | offers

    def add(self, model: str | Path | Model) -> str:
        """The name under which a model, or what a file holds at this moment, is on offer."""
        if not isinstance(model, str | Path):
            stem = model.recipe.name
        elif isinstance(model, str) and model in (DEFAULT, INFORMED, *ON_DEMAND):
            return model
        elif Path(model).is_file():
            stem, model = Path(model).name, Model.load(model)
        elif str(model) in self._files:
            return str(model)
        else:
            raise InputError(f"{unknown('model', str(model), self.labels)} There is no file of that name either.")
        with self._lock:
            for name, known in self._files.items():
                if known.cache_key == model.cache_key:
                    return name
            name = next(name for primes in count() if (name := stem + "'" * primes) not in self.labels)
            self._files = self._files | {name: model}
        return name

    def model(self, name: str, sample: Sample, chrom: str, reach: int | None = None, parity: bool = False) -> Model:
        """A recipe is trained with `chrom` held out, and with `parity` also every chromosome of its parity."""
        if name in ON_DEMAND:
            if parity and not ON_DEMAND[name][0].copies_a_map:  # one plan serves thousands of contigs
                chrom = next(other for other in sample.assembly.lengths if _is_even(other) == _is_even(chrom))
            return self._trained(name, sample, chrom, reach, parity, Effort.usual())
        if name not in self.labels:
            raise unknown("model", name, self.labels)
        model = for_sample(self._files.get(name) or shipped_model(), sample)
        return model.reaching(reach) if reach else model

    def loans(self, sample: Sample, chrom: str) -> list[Loan]:
        """The maps that the informed model reads."""
        return loans(self._catalog, sample, chrom)

    @cached
    def borrowed(self, sample: Sample, chrom: str, bin_size: int) -> Anchor | None:
        """What the informed model adds to the default one. None where no other sample has a map."""
        if bin_size != BIN_SIZE:
            return anchor.for_bins(bin_size) if (anchor := self.borrowed(sample, chrom, BIN_SIZE)) else None
        found = self.loans(sample, chrom)
        return borrowed_anchor(sample, found, lambda cells: self.model(DEFAULT, cells, chrom)) if found else None

    @cached
    def _trained(self, name: str, sample: Sample, chrom: str, reach: int | None, parity: bool, effort: Effort) -> Model:
        sample.tracks(chrom)  # a sample that is out of reach says so, before its lack of maps is blamed
        (design, maps), (_, offer) = self.plan(name, sample, chrom, reach, parity), ON_DEMAND[name]
        cells = sorted({track.partition("@")[2] for track in design.tracks} - {""})
        key = training_key(design, maps, effort, offer, [self._catalog.sample(cell).fingerprint() for cell in cells])
        path = cached_file(
            f"models/{name}-{key}.npz", lambda to: train(design, maps, None, effort, offer.ensemble).save(to)
        )
        return Model.load(path)

    def plan(
        self, name: str, sample: Sample, chrom: str, reach: int | None = None, parity: bool = False
    ) -> tuple[Design, list[TrainingMap]]:
        """What a recipe would be trained on. The error says why it is not on offer."""
        recipe, offer = ON_DEMAND[name]
        if recipe.copies_a_map:
            return choose_design(recipe.name, [sample], reach=reach), [TrainingMap(self._lender(sample, chrom), chrom)]
        pool = [
            self._catalog.sample(cell)
            for cell in (("hba1-simulated", "hba1-simulated-b") if sample.simulated else _LINES_WITH_MARKS)
        ]
        own = [] if offer.ensemble else _usable_maps([sample], sample, chrom, parity)
        maps = own or _usable_maps(
            [cell for cell in pool if not (offer.ensemble and cell.name == sample.name)], sample, chrom, parity
        )
        if not maps:
            raise InputError(
                f"{offer.label} has nothing to train on: no measured map of another chromosome is available."
            )
        cells: Sequence[Sample] = ()
        if offer.encoding == "multi-cell":
            if sample.assembly.name != pool[0].assembly.name:
                raise InputError(
                    f"{offer.label} reads other cell lines' tracks, and there are none on {sample.assembly.name}."
                )
            # Across cell lines, the paper leaves out the block of the line that is predicted.
            cells = [cell for cell in pool if cell.name != sample.name] + ([sample] if own else [])
        samples = list(dict.fromkeys([sample, *(source.sample for source in maps)]))
        return choose_design(recipe.name, samples, encoding=offer.encoding, reach=reach, cells=cells), maps

    def _lender(self, sample: Sample, chrom: str) -> Sample:
        """The other sample with the finest map of the chromosome, and of those the deepest."""
        peers = (other for other in self._catalog.peers(sample) if other.contact_map(chrom))
        curves = {other: curve for other in peers if (curve := other.distance_curve(chrom))}
        if not curves:
            raise UncoveredError(
                f"No other sample on {sample.assembly.name} has a measured map of {chrom} to copy. "
                "Choose another model, or keep to the chromosomes that have one."
            )
        return max(curves, key=lambda other: (-(other.map_bin_size(chrom) or 0), curves[other].contacts[0]))


def training_key(design: Design, maps: Sequence[TrainingMap], effort: Effort, *more: object) -> str:
    """Changes with all that a trained model depends on: its settings, its data and the code."""
    data = [(one.sample.name, one.sample.fingerprint(), one.chrom, one.sample.map_bin_size(one.chrom)) for one in maps]
    return digest(_CODE, design, effort, data, more)


def _usable_maps(cells: Sequence[Sample], pupil: Sample, chrom: str, parity: bool) -> list[TrainingMap]:
    def usable(cell: Sample, other: str) -> bool:
        if cell.assembly.species == "human" and other in HELD_OUT:
            return False
        same_genome = cell.assembly.species == pupil.assembly.species
        return not (same_genome and (other == chrom or (parity and _is_even(other) == _is_even(chrom))))

    maps = []
    for cell in cells:
        chroms = [other for other in cell.maps.training_chroms if usable(cell, other)]
        autosomes = [other for other in chroms if other[-1].isdigit()] or chroms
        # The last autosomes are the smallest, and so the quickest to read.
        maps += [TrainingMap(cell, other) for other in autosomes[-_MOST_CHROMOSOMES:]]
    return maps


def _is_even(chrom: str) -> bool:
    return chrom[-1] in "02468"
