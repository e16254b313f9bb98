"""The lengths of an assembly's chromosomes."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from explorer.errors import InputError
from explorer.formats.chromosomes import KNOWN_ASSEMBLIES
from explorer.formats.text import read_table
from explorer.genome.region import Assembly
from explorer.memory_cache import cached
from explorer.samples.disk_cache import cached_file

_ALIASES = {"grch37": "hg19", "grch38": "hg38", "grcm38": "mm10", "grcm39": "mm39"}
_ALIASES |= dict.fromkeys(("t2t", "chm13", "t2t-chm13", "chm13v2.0", "t2t-chm13v2.0"), "hs1")


def load_assembly(name_or_file: str) -> Assembly:
    name = _ALIASES.get(name_or_file.lower(), name_or_file.lower())
    if name in KNOWN_ASSEMBLIES:
        return _known(name)
    path = Path(name_or_file)
    if not path.is_file():
        raise InputError(
            f"Unknown assembly '{name_or_file}'. Give one of {', '.join(KNOWN_ASSEMBLIES)}, or a chromosome-sizes file."
        )
    own = _read_sizes(path.name.split(".")[0], path)
    # A known genome under another name must still count as the one that a model was trained on.
    for known in map(_known, KNOWN_ASSEMBLIES):
        shared = {chrom: same for chrom in own.lengths if (same := known.find(chrom)) and same != "chrM"}
        if shared and all(own.lengths[chrom] == known.lengths[name] for chrom, name in shared.items()):
            return replace(known, lengths={shared.get(chrom, chrom): length for chrom, length in own.lengths.items()})
    return Assembly(f"{own.name} (own)", own.lengths) if own.name in KNOWN_ASSEMBLIES else own


@cached
def _known(name: str) -> Assembly:
    def write(scratch: Path) -> None:
        import bioframe

        bands = packaged_cytobands(name)
        centromeres = bands[bands.band.str.startswith("p")].groupby("chrom").end.max()
        rows = bioframe.assembly_info(name).seqinfo
        # Mouse chromosomes have their centromere at the very start.
        rows = rows.assign(centromere=rows.name.map(centromeres).fillna(0).astype(int))
        rows[["name", "length", "centromere", "aliases"]].to_csv(scratch, sep="\t", header=False, index=False)

    # Kept as a file because importing bioframe takes longer than drawing the first picture.
    table = read_table(cached_file(f"assemblies/{name}.chromosomes", write), 4, "chromosomes")
    chroms = table.text(0)
    lengths, centromeres = (dict(zip(chroms, table.positions(at).tolist(), strict=True)) for at in (1, 2))
    accessions = {
        one: chrom for chrom, some in zip(chroms, table.text(3), strict=True) for one in some.split(",") if "." in one
    }
    return Assembly(name, lengths, centromeres, accessions)


@cached
def packaged_cytobands(name: str) -> pd.DataFrame:
    """Those that bioframe has, which are the human ones."""
    import bioframe

    bands = bioframe.assembly_info(name).cytobands if name in KNOWN_ASSEMBLIES else None
    return pd.DataFrame(columns=["chrom", "start", "end", "band"], dtype=str) if bands is None else bands


def _read_sizes(name: str, path: Path) -> Assembly:
    table = read_table(path, 2, "chromosome names and lengths")
    lengths = table.positions(1)
    table.complain(lengths == 0, 1, "is not a chromosome length")
    return Assembly(name, dict(zip(table.text(0), lengths.tolist(), strict=True)))
