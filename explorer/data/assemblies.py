"""Chromosome lengths, and checking files against them."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import pandas as pd

from explorer.data.files import cached
from explorer.data.text import read_table
from explorer.errors import InputError
from explorer.genome.region import Assembly

KNOWN = ("hg19", "hg38", "mm9", "mm10", "mm39")
_ALIASES = {"grch37": "hg19", "grch38": "hg38", "grcm38": "mm10", "grcm39": "mm39"}


def load_assembly(name_or_file: str) -> Assembly:
    name = _ALIASES.get(name_or_file.lower(), name_or_file.lower())
    if name in KNOWN:
        return _known(name)
    path = Path(name_or_file)
    if not path.is_file():
        raise InputError(
            f"Unknown assembly '{name_or_file}'. Give one of {', '.join(KNOWN)}, or a chromosome-sizes file."
        )
    own = _read_sizes(path.name.split(".")[0], path)
    # A known genome under another name must still count as the one that a model was trained on.
    for known in map(_known, KNOWN):
        shared = {chrom: same for chrom in own.lengths if (same := known.find(chrom)) and same != "chrM"}
        if shared and all(own.lengths[chrom] == known.lengths[name] for chrom, name in shared.items()):
            return Assembly(known.name, {shared.get(chrom, chrom): length for chrom, length in own.lengths.items()})
    return Assembly(f"{own.name} (own)", own.lengths) if own.name in KNOWN else own


@cache
def _known(name: str) -> Assembly:
    def write(scratch: Path) -> None:
        import bioframe

        bioframe.assembly_info(name).chromsizes.to_csv(scratch, sep="\t", header=False)

    # Kept as a file because importing bioframe takes longer than drawing the first picture.
    return _read_sizes(name, cached(f"assemblies/{name}.sizes", write))


def _read_sizes(name: str, path: Path) -> Assembly:
    table = read_table(path, 2, "chromosome names and lengths")
    lengths = table.positions(1)
    table.complain(lengths == 0, 1, "is not a chromosome length")
    return Assembly(name, dict(zip(table.text(0), lengths.tolist(), strict=True)))


def matching_names(names: Iterable[str], assembly: Assembly, file: object) -> dict[str, str]:
    """The assembly's spelling of each of a file's chromosomes that it has."""
    names = list(names)
    matched = {name: own for name in names if (own := assembly.find(name))}
    if not matched:
        raise InputError(
            f"{file} has no chromosome in common with {assembly.name}: it has {', '.join(names[:4])}, "
            f"and {assembly.name} has {', '.join(list(assembly.lengths)[:4])}. Check the assembly."
        )
    return matched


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
    chrom = intervals.chrom.map(matching_names(intervals.chrom.unique(), assembly, file))
    rows = intervals.assign(chrom=chrom)[chrom.notna()]
    beyond = rows[(rows.start >= rows.chrom.map(assembly.lengths)) & (rows.chrom != "chrM")]
    if len(beyond):
        row = beyond.iloc[0]
        raise InputError(
            f"{file} is not on {assembly.name}: it has {row.chrom}:{row.start:,}, past that chromosome's end at "
            f"{assembly.lengths[row.chrom]:,}. Check the assembly, or give a chain file to lift it."
        )
    return rows.sort_values(["chrom", "start", "end"], kind="stable", ignore_index=True)
