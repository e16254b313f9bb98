"""The lengths of an assembly's chromosomes."""

from dataclasses import replace
from pathlib import Path

from explorer.errors import InputError
from explorer.formats.text import read_table
from explorer.genome.region import Assembly
from explorer.memory_cache import cached
from explorer.samples.disk_cache import cached_file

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
            return replace(known, lengths={shared.get(chrom, chrom): length for chrom, length in own.lengths.items()})
    return Assembly(f"{own.name} (own)", own.lengths) if own.name in KNOWN else own


@cached
def _known(name: str) -> Assembly:
    def write(scratch: Path) -> None:
        import bioframe

        info = bioframe.assembly_info(name)
        # Mouse chromosomes have their centromere at the very start.
        arms = info.cytobands[info.cytobands.band.str.startswith("p")] if info.cytobands is not None else None
        centromeres = 0 if arms is None else arms.groupby("chrom").end.max()
        info.chromsizes.to_frame().assign(centromere=centromeres).fillna(0).astype(int).to_csv(
            scratch, sep="\t", header=False
        )

    # Kept as a file because importing bioframe takes longer than drawing the first picture.
    table = read_table(cached_file(f"assemblies/{name}.tsv", write), 3, "chromosomes, lengths and centromeres")
    return Assembly(name, *(dict(zip(table.text(0), table.positions(at).tolist(), strict=True)) for at in (1, 2)))


def _read_sizes(name: str, path: Path) -> Assembly:
    table = read_table(path, 2, "chromosome names and lengths")
    lengths = table.positions(1)
    table.complain(lengths == 0, 1, "is not a chromosome length")
    return Assembly(name, dict(zip(table.text(0), lengths.tolist(), strict=True)))
