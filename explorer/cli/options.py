"""The options that commands share."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from explorer.cli.console import describe
from explorer.errors import InputError
from explorer.lazy import lazy

if TYPE_CHECKING:
    from explorer.data.sample import Sample
    from explorer.study import Study
    from explorer.workspace import Workspace

SampleName = Annotated[str | None, Option("--sample", help="A sample of the registry, such as k562 or limb.")]
RegionText = Annotated[str, Option("--region", help="A range, a chromosome or a gene.")]
ModelName = Annotated[
    str, Option("--model", help="default, a model file, or a recipe to train with the chromosome held out.")
]
Resolution = Annotated[str | None, Option(help="Bin size, 5kb to 100kb. Default: the measured map's.")]
Reach = Annotated[str | None, Option(help="The longest distance to train for and predict. Default: the recipe's.")]
Edits = Annotated[
    list[str] | None, Option("--edit", help="Such as DelB, del:REGION, ctcf-flip:REGION or gene:Pax3=0. Repeatable.")
]
Anchored = Annotated[bool, Option("--anchor", help="Also use the measured wild-type map to sharpen the prediction.")]
Output = Annotated[Path, Option("--output", "-o", help="The file to write.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Scheduler = Annotated[str | None, Option(help="The address of a Dask scheduler.")]


@dataclass(frozen=True)
class Own:
    """The user's own files. Each field is an option of every command."""

    assembly: Annotated[str | None, Option(help="hg19, hg38, mm10, mm39 or a chromosome-sizes file.")] = None
    ctcf: Annotated[str | None, Option(help="CTCF peaks: BED or narrowPeak.")] = None
    motifs: Annotated[str | None, Option(help="CTCF motifs as BED6. Default: the registry's for the assembly.")] = None
    fasta: Annotated[str | None, Option(help="A genome in which to scan the peaks for motifs.")] = None
    genes: Annotated[str | None, Option(help="Genes: GTF, GFF or BED.")] = None
    expression: Annotated[str | None, Option(help="A table of TPM or FPKM by symbol or Ensembl id.")] = None
    expression_column: Annotated[list[str] | None, Option(help="A column of that table to use. Repeat to average.")] = (
        None
    )
    track: Annotated[list[str] | None, Option(help="NAME=FILE: bigWig, bedGraph or peaks. Repeatable.")] = None
    contacts: Annotated[list[str] | None, Option(help="A measured map, or CHROM=FILE for each chromosome's.")] = None
    balance: Annotated[Literal["auto", "ice", "sqrtvc", "none"] | None, Option(help="How to balance the map.")] = None
    chain: Annotated[str | None, Option(help="A chain file that lifts your tracks to the assembly.")] = None
    registry: Annotated[list[Path] | None, Option(help="A registry file with more samples and loci.")] = None

    @lazy
    def workspace(self) -> "Workspace":
        from explorer.workspace import Workspace

        return Workspace(self.registry or ())

    @property
    def files(self) -> dict[str, Any]:
        plain = {
            name: getattr(self, name)
            for name in ("assembly", "ctcf", "motifs", "fasta", "genes", "expression", "balance", "chain")
        }
        tracks, contacts = _named(self.track, "--track"), _named(self.contacts, "--contacts", "all")
        return plain | {"expression_columns": self.expression_column or (), "tracks": tracks, "contacts": contacts}

    def sample(self, name: str | None) -> "Sample":
        return self.workspace.sample(name, **self.files)

    def study(
        self, sample: "str | Sample | None", region: str, edits: list[str] | None = None, **settings: Any
    ) -> "Study":
        opened = self.sample(sample) if sample is None or isinstance(sample, str) else sample
        study = self.workspace.study(opened, region, edits=edits or (), **settings)
        describe(study.record())
        return study


def _named(values: list[str] | None, option: str, default: str | None = None) -> dict[str, str]:
    named = {}
    for value in values or ():
        is_bare = "=" not in value or (default and (Path(value).exists() or "/" in value.partition("=")[0]))
        name, file = (default, value) if is_bare else value.split("=", 1)
        if not name or name in named:
            raise InputError(f"{option} {value}: give each file a name of its own, as NAME=FILE.")
        named[name] = file
    return named


def with_own_files(command: Callable[..., None]) -> Callable[..., None]:
    """Replace a command's first parameter, an `Own`, by one option for each of its fields."""
    shared = inspect.signature(Own).parameters
    _, *particular = inspect.signature(command).parameters.values()
    parameters = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in (*particular, *shared.values())]

    @wraps(command)
    def run(**values: Any) -> None:
        command(Own(**{name: values.pop(name) for name in shared}), **values)

    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]
