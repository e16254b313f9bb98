"""The models on offer: the shipped one, the user's files, and recipes that are trained when first asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from explorer import __version__
from explorer.data.catalog import Catalog
from explorer.data.files import cached, digest
from explorer.data.sample import Sample
from explorer.errors import InputError, unknown
from explorer.model.examples import Lesson
from explorer.model.model import FORMAT, Design, Encoding, Model, Recipe
from explorer.model.shipped import HELD_OUT, TRAINING, shipped_model
from explorer.model.training import choose_design, train, train_ensemble

DEFAULT = "default"
_MOST_CHROMOSOMES = 4


@dataclass(frozen=True)
class Offer:
    label: str
    recipe: Recipe
    encoding: Encoding = "window"
    ensemble: bool = False


ON_DEMAND = {
    "extrusion": Offer("Extrusion, all tracks", "extrusion"),
    "3dpredictor": Offer("3DPredictor", "3dpredictor"),
    "hicreg": Offer("HiC-Reg, WINDOW", "hicreg"),
    "hicreg-pair-concat": Offer("HiC-Reg, PAIR-CONCAT", "hicreg", "pair-concat"),
    "hicreg-multi-cell": Offer("HiC-Reg, MULTI-CELL", "hicreg", "multi-cell"),
    "hicreg-ensemble": Offer("HiC-Reg, ensemble of other cells", "hicreg", ensemble=True),
    "linear": Offer("Baseline: linear regression", "linear"),
    "distance": Offer("Baseline: distance alone", "distance"),
    "transfer": Offer("Baseline: another sample's measured map", "transfer"),
}


class Shelf:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._files: dict[str, Model] = {}

    @property
    def labels(self) -> dict[str, str]:
        offers = {name: offer.label for name, offer in ON_DEMAND.items()}
        return {DEFAULT: "Extrusion (default)"} | {name: name for name in self._files} | offers

    def add(self, model: str | Path | Model) -> str:
        """The name under which a model or a model file is now on offer. A known name is returned as it is."""
        if isinstance(model, str) and model in self.labels:
            return model
        if isinstance(model, Model):
            stem: str = model.design.recipe
        elif Path(model).is_file():
            stem, model = Path(model).name, Model.load(Path(model))
        else:
            raise InputError(f"{unknown('model', str(model), self.labels)} There is no file of that name either.")
        name = next(name for count in range(len(self.labels) + 1) if (name := stem + "'" * count) not in self.labels)
        self._files[name] = model
        return name

    def model(self, name: str, sample: Sample, chrom: str, reach: int | None = None, parity: bool = False) -> Model:
        """A recipe is trained with `chrom` held out, and with `parity` also every chromosome of its parity."""
        if name not in ON_DEMAND:
            if name not in self.labels:
                raise unknown("model", name, self.labels)
            model = self._files.get(name) or shipped_model(sample)
            return model.reaching(reach) if reach else model
        design, lessons = self.plan(name, sample, chrom, reach, parity)
        cells = sorted({track.partition("@")[2] for track in design.tracks} - {""})
        sources = [(lesson.sample.name, lesson.sample.fingerprint(), lesson.chrom) for lesson in lessons]
        key = digest(
            __version__,
            FORMAT,
            name,
            design,
            design.features.names,
            sources,
            [self._catalog.sample(cell).fingerprint() for cell in cells],
        )
        fit = train_ensemble if ON_DEMAND[name].ensemble else train
        return _load(cached(f"models/{name}-{key}.npz", lambda scratch: fit(design, lessons).save(scratch)))

    def plan(
        self, name: str, sample: Sample, chrom: str, reach: int | None = None, parity: bool = False
    ) -> tuple[Design, list[Lesson]]:
        """What a recipe would be trained on. The error says why it is not on offer."""
        offer = ON_DEMAND[name]
        if offer.recipe == "transfer":
            return choose_design(offer.recipe, [sample], reach=reach), [Lesson(self._lender(sample, chrom), chrom)]
        pool = [
            self._catalog.sample(cell)
            for cell in (("hba1-simulated", "hba1-simulated-b") if sample.simulated else TRAINING)
        ]
        own = [] if offer.ensemble else _lessons([sample], sample, chrom, parity)
        lessons = own or _lessons(
            [cell for cell in pool if not (offer.ensemble and cell.name == sample.name)], sample, chrom, parity
        )
        if not lessons:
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
            cells = [cell for cell in pool if cell.name != sample.name] + [sample] * bool(own)
        samples = list(dict.fromkeys([sample, *(lesson.sample for lesson in lessons)]))
        return choose_design(offer.recipe, samples, encoding=offer.encoding, reach=reach, cells=cells), lessons

    def _lender(self, sample: Sample, chrom: str) -> Sample:
        """The other sample with the finest map of the chromosome, and of those the deepest."""
        peers = (other for other in self._catalog.peers(sample) if other.contact_map(chrom))
        curves = {other: curve for other in peers if (curve := other.distance_curve(chrom))}
        if not curves:
            raise InputError(
                f"No other sample on {sample.assembly.name} has a measured map of {chrom} to copy. "
                "Choose another model, or keep to the chromosomes that have one."
            )
        return max(curves, key=lambda other: (-curves[other].bin_size, curves[other].contacts[0]))


def _lessons(cells: Sequence[Sample], pupil: Sample, chrom: str, parity: bool) -> list[Lesson]:
    def usable(cell: Sample, other: str) -> bool:
        if cell.assembly.species == "human" and other in HELD_OUT:
            return False
        same_genome = cell.assembly.species == pupil.assembly.species
        return not (same_genome and (other == chrom or (parity and _is_even(other) == _is_even(chrom))))

    lessons = []
    for cell in cells:
        chroms = [other for other in cell.mapped_chroms if usable(cell, other)]
        autosomes = [other for other in chroms if other[-1].isdigit()] or chroms
        # The last autosomes are the smallest, and so the quickest to read.
        lessons += [Lesson(cell, other) for other in autosomes[-_MOST_CHROMOSOMES:]]
    return lessons


def _is_even(chrom: str) -> bool:
    return chrom[-1] in "02468"


@lru_cache(8)
def _load(path: Path) -> Model:
    return Model.load(path)
