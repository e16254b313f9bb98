"""Bring variants from the assembly that they were called on to a sample's."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from explorer.errors import InputError
from explorer.formats.chain import Chain
from explorer.formats.chromosomes import KNOWN_ASSEMBLIES
from explorer.genome.nomenclature import parse_nomenclature, stated_build
from explorer.genome.placing import checked, moved
from explorer.genome.region import Assembly, Region
from explorer.genome.variants import Variant
from explorer.memory_cache import cached
from explorer.samples.assemblies import load_assembly
from explorer.samples.registry import Registry
from explorer.samples.sample import Sample


def assembly_stated_in(text: str, sample: Sample) -> Assembly | None:
    """The one that the text names, or whose chromosome it gives the accession of."""
    if not (build := stated_build(text)):
        return None
    with suppress(InputError, StopIteration):
        if "." not in build:
            return load_assembly(build)
        return next(one for one in candidate_assemblies(sample) if one.find(build))
    raise InputError(f"{build} is not of a known assembly. Convert the positions to {sample.assembly.name} first.")


def candidate_assemblies(sample: Sample) -> Iterator[Assembly]:
    yield sample.assembly
    yield from map(load_assembly, KNOWN_ASSEMBLIES)


def lifter(registry: Registry, origin: Assembly, sample: Sample) -> Callable[[Variant], Variant]:
    target = sample.assembly
    if origin.name == target.name:
        return partial(checked, assembly=target)
    if not (chain := chain_between(registry, origin, target, sample)):
        raise InputError(
            f"{sample.name} is on {target.name}, and no chain lifts variants from {origin.name} to that. "
            f"Choose a sample on {origin.name}."
        )

    def move(region: Region) -> tuple[Region, int]:
        (chrom,), (start,), (end,), (strand,) = chain.spans([region.chrom], *np.array([[region.start], [region.end]]))
        if not strand:
            raise InputError(f"{region} of {origin.name} has no counterpart in one piece in {target.name}")
        return Region(chrom, int(start), int(end)), int(strand)

    return lambda variant: checked(moved(checked(variant, origin), move), target)


def chain_between(registry: Registry, origin: Assembly, target: Assembly, sample: Sample) -> Chain | None:
    """A chain serves in both directions. It is fetched as one of the sample's files."""
    chains = {(old, new): file for new, entry in registry.assemblies.items() for old, file in entry.chains_from.items()}
    forwards, backwards = chains.get((origin.name, target.name)), chains.get((target.name, origin.name))
    return _chain(sample.files.path(file), not forwards) if (file := forwards or backwards) else None


@cached
def _chain(path: Path, backwards: bool) -> Chain:
    return Chain.read(path, backwards)


def reported_variant(registry: Registry, sample: Sample, text: str, default: Assembly) -> Variant:
    """HGVS or ISCN on the sample's assembly. Text that names no assembly is on the `default` one."""
    origin = assembly_stated_in(text, sample) or default
    return lifter(registry, origin, sample)(parse_nomenclature(text, origin, sample.single_chroms))
