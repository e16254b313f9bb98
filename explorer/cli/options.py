"""The options that commands share."""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args, get_origin

from typer import Option

from explorer.cli.console import describe, say
from explorer.errors import InputError
from explorer.lazy import lazy
from explorer.samples.own_files import OwnFiles

if TYPE_CHECKING:
    from collections.abc import Callable

    from explorer.genome.contacts import Contacts
    from explorer.genome.variants import Variant
    from explorer.samples.sample import Sample
    from explorer.study import Study
    from explorer.workspace import Workspace

SampleName = Annotated[str | None, Option("--sample", help="A sample of the registry, such as k562 or limb.")]
RegionText = Annotated[str, Option("--region", help="A range, a chromosome or a gene.")]
ModelName = Annotated[
    str, Option("--model", help="default, informed, a model file, or a recipe to train with the chromosome held out.")
]
Resolution = Annotated[str | None, Option(help="Bin size, 5kb to 100kb. Default: the measured map's.")]
Reach = Annotated[str | None, Option(help="The longest distance to train for and predict. Default: the recipe's.")]
Edits = Annotated[
    list[str] | None, Option("--edit", help="Such as DelB, del:REGION, ctcf-flip:REGION or gene:Pax3=0. Repeatable.")
]
VariantFile = Annotated[
    Path | None, Option(help="A file of variants. Those carried on the region's chromosome are applied together.")
]
VcfSample = Annotated[str | None, Option(help="Whose genotypes to read from a VCF. Default: the first sample's.")]
VariantsAssembly = Annotated[
    str | None, Option(help="The assembly of the variants, which are lifted from it. Default: as their header says.")
]
Zygosity = Annotated[
    Literal["het", "hom"] | None, Option(help="For variants with no genotype. Default: hom, and het if somatic.")
]
IgnoreFilter = Annotated[bool, Option("--ignore-filter", help="Also use variants that failed their caller's filters.")]
Anchored = Annotated[bool, Option("--anchor", help="Also use the measured wild-type map to sharpen the prediction.")]
Output = Annotated[Path, Option("--output", "-o", help="The file to write.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Page = Annotated[str, Option(help="The address of the page that links open.")]
Scheduler = Annotated[str | None, Option(help="The address of a Dask scheduler.")]


_REPEATED = {"expression_columns": "--expression-column", "tracks": "--track", "contacts": "--contacts"}
_Registries = Annotated[list[Path] | None, Option(help="A registry file with more samples and loci.")]


@dataclass(frozen=True)
class Own:
    """The user's own files and registries, which every command takes."""

    files: OwnFiles
    registries: list[Path]

    @lazy
    def workspace(self) -> "Workspace":
        from explorer.workspace import Workspace

        return Workspace(self.registries)

    def sample(self, name: str | None) -> "Sample":
        return self.workspace.sample(name, **self.files)

    @property
    def has_files(self) -> bool:
        return any(self.files.values())


@dataclass(frozen=True)
class Setup:
    """The options that make a study."""

    sample: SampleName = None
    model: ModelName = "default"
    resolution: Resolution = None
    reach: Reach = None
    edits: Edits = None
    anchor: Anchored = False
    variants: VariantFile = None
    vcf_sample: VcfSample = None
    variants_assembly: VariantsAssembly = None
    zygosity: Zygosity = None
    ignore_filter: IgnoreFilter = False

    @property
    def is_edited(self) -> bool:
        return bool(self.edits or self.variants)

    def study(
        self, own: Own, region: str, sample: "Sample | None" = None, check: "Callable[[Contacts], object] | None" = None
    ) -> "Study":
        sample = sample or own.sample(self.sample)
        edits = [*self._carried(own, sample, region), *(self.edits or ())]
        study = own.workspace.study(
            sample,
            region,
            model=self.model,
            resolution=self.resolution,
            reach=self.reach,
            edits=edits,
            anchor=self.anchor,
            check=check,
        )
        describe(study.record())
        return study

    def study_in_memory(self, own: Own, region: str) -> "Study":
        return self.study(own, region, check=lambda contacts: contacts.check_fits_in_memory())

    def edited_study(self, own: Own, region: str | None) -> "Study":
        if not self.is_edited:
            raise InputError("Give at least one `edit`, or a file of `variants`.")
        if not (region or self.edits):
            raise InputError("Give the `region` whose variants to apply together, or rank them all with screen.")
        sample = own.sample(self.sample)
        return self.study(own, region or str(own.workspace.surroundings(sample, (self.edits or [])[0])), sample)

    def _carried(self, own: Own, sample: "Sample", region: str) -> list["Variant"]:
        from explorer.jobs.variant_lists import Reading, read_variants

        reading = {name: getattr(self, name) for name in Reading.__annotations__}
        if not self.variants:
            if given := next((name for name, value in reading.items() if value), None):
                raise InputError(f"`{given}` says how to read a file. Give it as `variants`.")
            return []
        listed = read_variants(own.workspace, sample, self.variants, **reading)
        edits, notes = listed.together(region)
        say(*map(with_flags, notes))
        return edits


def _named(values: list[str] | None, option: str, default: str | None = None) -> dict[str, str]:
    named = {}
    for value in values or ():
        is_bare = "=" not in value or (default and (Path(value).exists() or "/" in value.partition("=")[0]))
        name, file = (default, value) if is_bare else value.split("=", 1)
        if not name or name in named:
            raise InputError(f"{option} {value}: give each file a name of its own, as NAME=FILE.")
        named[name] = file
    return named


def _file_options() -> Iterator[inspect.Parameter]:
    for name, annotation in OwnFiles.__annotations__.items():
        kind, text = get_args(annotation)
        choices = [one for one in get_args(kind) if get_origin(one) is Literal]
        typed = list[str] if name in _REPEATED else next(iter(choices), str)
        option = Annotated[typed | None, Option(_REPEATED.get(name, f"--{name}"), help=text)]  # type: ignore[valid-type]
        yield inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=option)
    yield inspect.Parameter("registry", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_Registries)


def with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Replace a command's first parameter, an `Own`, and any `setup` by the options that they stand for."""
    _, *particular = (declared := inspect.signature(command).parameters).values()
    grouped = inspect.signature(Setup).parameters if "setup" in declared else dict[str, inspect.Parameter]()
    parameters = [one.replace(kind=one.KEYWORD_ONLY) for one in (*particular, *grouped.values()) if one.name != "setup"]
    parameters += _file_options()

    @wraps(command)
    def run(registry: list[Path] | None, **values: Any) -> None:
        files: Any = {name: values.pop(name) for name in OwnFiles.__annotations__}
        files.update(tracks=_named(files["tracks"], "--track"), contacts=_named(files["contacts"], "--contacts", "all"))
        if grouped:
            values["setup"] = Setup(**{name: values.pop(name) for name in grouped})
        command(Own(files, registry or []), **values)

    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def with_flags(message: str) -> str:
    """The library names an argument in backticks. Here it is an option."""
    return re.sub(r"`([a-z_]+)`", lambda name: _REPEATED.get(name[1], f"--{name[1].replace('_', '-')}"), message)


def comma_separated(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]
