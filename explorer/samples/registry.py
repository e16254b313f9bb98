"""The schema of `data_registry.yaml` and of users' own registries."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field

from explorer.errors import InputError, unknown
from explorer.formats.schema import Entry, read_yaml
from explorer.genome.assays import ACCESSIBILITY, by_assay
from explorer.genome.tracks import check_track_name
from explorer.samples.own_files import Balance, Sex

ALL_CHROMOSOMES = "all"
OWN_GROUP = "Your samples"
Converter = Literal["r-motifs", "r-enhancers", "r-table", "r-capture-map", "float32-square", "binless", "5c-names"]


def _as_list(files: str | list[str]) -> list[str]:
    return [files] if isinstance(files, str) else files


class Source(Entry):
    """With a checksum, `path` is below `base` or a mirror. Without, it is a local file or a `.hic` address."""

    path: str
    base: str = ""
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")] | None = None
    git_blob: Annotated[str, Field(pattern="^[0-9a-f]{40}$")] | None = None
    bytes: int | None = None
    assembly: str | None = None
    converter: Converter | None = None
    part: str | None = None  # which of the maps in the file
    bin_size: Annotated[int, Field(gt=0)] | None = None
    region: str | None = None  # for a map of less than a chromosome
    strand: Literal["+", "-"] | None = None
    study: str = ""

    @property
    def checksum(self) -> str:
        return self.sha256 or self.git_blob or ""

    @property
    def is_remote(self) -> bool:
        return not self.checksum and "://" in self.path

    @property
    def name(self) -> str:
        return Path(self.path).name


class SampleEntry(Entry):
    """Each file is the name of a source, or a path."""

    label: str = ""
    group: str = OWN_GROUP
    cell_type: str = ""  # the same for all samples of the same cells; by default the sample's name
    assembly: str
    ctcf: str | Annotated[list[str], Field(min_length=1)] = ""  # several give their consensus
    motifs: list[str] = []
    fasta: str | None = None
    genes: str | None = None
    expression: str | None = None
    expression_columns: list[str] = []
    tracks: dict[str, str] = {}
    enhancers: list[str] = []
    contacts: dict[str, str | list[str]] = {}  # a chromosome's main map, then any others
    training: list[str] | None = None  # the chromosomes that recipes learn from; by default any with a map
    balance: Balance = "auto"
    sex: Sex | None = None
    organ: str | None = None  # a column of the assembly's `gene_phenotypes`
    mutants: dict[str, str] = {}
    domains: str | None = None
    pairs: dict[str, str] = {}
    chain: str | None = None
    lifted: list[str] = []
    note: str = ""
    simulated: bool = False

    def label_without(self, files: Iterable[str]) -> str:
        """A label names the user's own files, as in "K562 + peaks.bed"."""
        names = {Path(file).name for file in files}
        return " + ".join(part for part in self.label.split(" + ") if part not in names)

    @property
    def peak_sets(self) -> list[str]:
        """The files that its CTCF sites are found in."""
        return _as_list(self.ctcf or self.tracks.get(by_assay(self.tracks).get(ACCESSIBILITY, ""), []))

    @property
    def maps(self) -> dict[str, list[str]]:
        return {chrom: _as_list(files) for chrom, files in self.contacts.items()}

    @property
    def map_files(self) -> list[str]:
        return [file for files in self.maps.values() for file in files]

    def files(self) -> Iterator[str]:
        for named in (self.tracks, self.mutants, self.pairs):
            yield from named.values()
        yield from (*self.peak_sets, *self.motifs, *self.enhancers, *self.map_files)
        yield from filter(None, (self.fasta, self.genes, self.expression, self.domains, self.chain))


class AssemblyEntry(Entry):
    """What a sample on this assembly gets when it brings none of its own."""

    motifs: list[str] = []
    genes: str | None = None
    gene_aliases: str | None = None
    cytobands: str | None = None
    haploinsufficiency: str | None = None
    triplosensitivity: str | None = None
    gene_phenotypes: str | None = None
    population_variants: str | None = None
    chains_from: dict[str, str] = {}

    def files(self) -> Iterator[str]:
        yield from (*self.motifs, *self.chains_from.values())
        yield from (file for _, file in self if isinstance(file, str))


class Locus(Entry):
    label: str
    sample: str
    region: str
    genes: list[str] = []
    enhancers: dict[str, str] = {}
    stand_in: str | None = None
    story: str = ""  # what the page says of `pair` when the locus opens
    pair: tuple[int, int] | None = None
    edits: dict[str, str] = {}  # written edits to offer, by their labels


class NamedEdit(Entry):
    assembly: str
    edit: str
    description: str = ""


class Registry(Entry):
    format: Literal[1]
    base: str = ""
    sources: dict[str, Source] = {}
    assemblies: dict[str, AssemblyEntry] = {}
    samples: dict[str, SampleEntry] = {}
    loci: dict[str, Locus] = {}
    edits: dict[str, NamedEdit] = {}

    def extended(self, other: "Registry") -> Self:
        sections = ("sources", "assemblies", "samples", "loci", "edits")
        return self.model_copy(update={name: getattr(self, name) | getattr(other, name) for name in sections})

    def source(self, file: str) -> Source:
        return self.sources.get(file) or Source(path=file)

    def lifted(self, sample: SampleEntry, assembly: str) -> SampleEntry | None:
        """The sample on another assembly, if a chain leads there. Its maps and sequence stay behind."""
        chain = self.assemblies.get(assembly, AssemblyEntry()).chains_from.get(sample.assembly)
        if not chain or sample.chain or any(self.source(file).is_remote for file in sample.map_files):
            return None
        changes = {
            "label": sample.label and f"{sample.label} ({assembly})",
            "group": f"Lifted to {assembly}",
            "assembly": assembly,
            "chain": chain,
            "lifted": [file for file in sample.files() if not self.source(file).assembly],
            "note": f"{sample.note} The tracks are lifted from {sample.assembly}.".lstrip(),
        }
        return sample.model_copy(update=changes | {"contacts": {}, "mutants": {}, "training": None, "fasta": None})


def load_registry(*own: Path) -> Registry:
    """The built-in registry, extended by each of the user's own."""
    # A wheel carries the file in this package; a checkout has it at the top.
    built_in = Path(__file__).with_name("data_registry.yaml")
    registry = Registry(format=1)
    for path in (built_in if built_in.exists() else Path(__file__).parents[2] / built_in.name, *own):
        registry = registry.extended(_anchored(read_yaml(Registry, path), path, registry))
        for name, locus in registry.loci.items():
            if locus.sample not in registry.samples:
                raise InputError(f"{path}: locus {name}: {unknown('sample', locus.sample, registry.samples)}")
    return registry


def _anchored(registry: Registry, path: Path, known: Registry) -> Registry:
    """Give each source its base, and read paths from the registry's own folder."""

    def beside(file: str) -> str:
        return file if "://" in file else str(path.parent.resolve() / Path(file).expanduser())

    sources = {
        name: source.model_copy(
            update={"base": beside(source.base or registry.base)} if source.checksum else {"path": beside(source.path)}
        )
        for name, source in registry.sources.items()
    }
    renamed = {}
    for name, sample in registry.samples.items():
        for track in sample.tracks:
            check_track_name(track)
        if not (sample.ctcf or ACCESSIBILITY in by_assay(sample.tracks)):
            raise InputError(f"{path}: sample {name} needs ctcf, or a track named {ACCESSIBILITY}.")
        local = {file: beside(file) for file in sample.files() if file not in sources | known.sources}
        for file, location in local.items():
            if "://" not in location and not Path(location).is_file():
                raise InputError(f"{path}: sample {name} names '{file}', which is neither a source nor a file.")
        sizes = Path(beside(sample.assembly))
        sample = sample.model_copy(update={"cell_type": sample.cell_type.lower() or name.lower()})
        renamed[name] = _with_paths(sample, local, str(sizes) if sizes.is_file() else sample.assembly)
    return registry.model_copy(update={"sources": sources, "samples": renamed})


def _with_paths(sample: SampleEntry, paths: dict[str, str], assembly: str) -> SampleEntry:
    def located(value: object) -> object:
        if isinstance(value, dict):
            return {key: located(file) for key, file in value.items()}
        if isinstance(value, list):
            return [located(file) for file in value]
        return paths.get(value, value) if isinstance(value, str) else value

    return sample.model_copy(update={name: located(value) for name, value in sample} | {"assembly": assembly})
