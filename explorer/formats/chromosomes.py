"""Check a file's chromosomes against an assembly's."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.genome.region import Assembly

KNOWN_ASSEMBLIES = ("hg19", "hg38", "hs1", "mm9", "mm10", "mm39")


def matching_names(names: Iterable[str], assembly: Assembly, file: object) -> dict[str, str]:
    """The assembly's spelling of each of a file's chromosomes that it has."""
    names = list(names)
    matched = {name: own for name in names if (own := assembly.find(name))}
    if not matched:
        _refuse_another_builds_accessions(names, assembly, file)
        raise InputError(
            f"{file} has no chromosome in common with {assembly.name}: it has {', '.join(names[:4])}, "
            f"and {assembly.name} has {', '.join(list(assembly.lengths)[:4])}. Check the assembly."
        )
    return matched


def _refuse_another_builds_accessions(names: list[str], assembly: Assembly, file: object) -> None:
    import bioframe

    for build in KNOWN_ASSEMBLIES:
        for name, chrom in bioframe.assembly_info(build).alias_dict.items():
            if "." in name and name in names:
                raise InputError(
                    f"{file} is not on {assembly.name}: {name} is {build}'s {chrom}. Use files from one assembly."
                )


def check_lengths(lengths: Mapping[str, int], assembly: Assembly, file: object) -> dict[str, str]:
    """For a file that states its chromosome lengths: its own spelling of each of the assembly's names."""
    names = matching_names(lengths, assembly, file)
    for name, own in names.items():
        # Builds of one assembly disagree about the mitochondrion.
        if lengths[name] != assembly.lengths[own] and own != "chrM":
            raise InputError(
                f"{file} is not on {assembly.name}: its {name} is {lengths[name]:,} bp long, and "
                f"{assembly.name}'s is {assembly.lengths[own]:,}. Use files from one assembly."
            )
    return {own: name for name, own in names.items()}


def on_assembly(intervals: pd.DataFrame, assembly: Assembly, file: object) -> pd.DataFrame:
    """The rows on the assembly's chromosomes, under its names, sorted."""
    # Millions of rows have a few names, so each name is looked up once.
    codes, names = intervals.chrom.factorize(use_na_sentinel=False)
    matched = matching_names(names, assembly, file)
    order, chroms = pd.Index([matched.get(name) for name in names], dtype=str).factorize(sort=True)
    kept = np.flatnonzero(order[codes] >= 0)
    codes, start, end = order[codes[kept]], intervals.start.to_numpy()[kept], intervals.end.to_numpy()[kept]
    lengths = np.array([np.inf if chrom == "chrM" else assembly.lengths[chrom] for chrom in chroms])
    if len(beyond := np.flatnonzero(start >= lengths[codes])):
        chrom = chroms[codes[beyond[0]]]
        raise InputError(
            f"{file} is not on {assembly.name}: it has {chrom}:{start[beyond[0]]:,}, past that chromosome's end at "
            f"{assembly.lengths[chrom]:,}. Check the assembly, or give a chain file to lift it."
        )
    rows = np.lexsort((end, start, codes))
    return intervals.iloc[kept[rows]].assign(chrom=chroms.array.take(codes[rows])).reset_index(drop=True)
