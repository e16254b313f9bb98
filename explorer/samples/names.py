"""The names by which people find a place: gene symbols old and new, Ensembl ids and cytobands."""

import re
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from explorer.errors import InputError, unknown
from explorer.formats.bed import read_bed
from explorer.formats.genes import without_version
from explorer.genome.region import Assembly, Region, bare_name

_BAND = r"[pq](?:\d[\d.]*|[A-H][\d.]*)?"
_BANDS = re.compile(rf"(?i:chr)?(\d+|[XYxy]):?({_BAND})(?:\s*[-–]?\s*(?:\1)?({_BAND})|\s*[-–]\s*([\d.]+))?")


def read_aliases(path: Path | None) -> pd.DataFrame:
    """HGNC's table: any symbol that a gene has had, in lower case, with its approved symbol and chromosome."""
    names = ["alias", "approved", "chrom"]
    if not path:
        return pd.DataFrame(columns=names, dtype=str)
    rows = pd.read_csv(path, sep="\t", header=0, names=names, dtype=str, na_filter=False)
    return rows.assign(alias=rows.alias.str.lower(), chrom=rows.chrom.str.lower()).drop_duplicates()


def with_todays_symbols(genes: pd.DataFrame, aliases: pd.DataFrame) -> pd.DataFrame:
    """A gene is renamed where one approved symbol on its chromosome fits, and no other gene has that symbol."""
    keys = pd.DataFrame({"alias": genes.name.str.lower(), "chrom": genes.chrom.map(bare_name)})
    fitting = aliases.drop_duplicates(["alias", "chrom"], keep=False)
    today = keys.merge(fitting, how="left").approved.set_axis(genes.index)
    is_free = ~today.isin(genes.name) & (genes.name.groupby(today).transform("nunique") == 1)
    return genes.assign(name=today.where(is_free, genes.name), former_name=genes.name)


def find_gene(genes: pd.DataFrame, name: str, aliases: Callable[[], pd.DataFrame]) -> pd.Series | None:
    """By symbol or id, else by another symbol of the same gene. The aliases are read only if they are needed."""
    wanted = without_version(pd.Series([name.upper()]))[0].lower()
    columns = (genes[column].str.lower() for column in ("name", "id", "former_name") if column in genes)
    found = next((genes[same] for column in columns if (same := column == wanted).any()), None)
    if found is None:
        table = aliases()
        approved = table.approved[table.alias == wanted]
        found = genes[genes.name.isin(approved)]
        if found.empty:
            # An older annotation has the gene under a symbol that has not passed to another gene since.
            former = table.alias[table.approved.isin(approved) & ~table.alias.isin(table.approved.str.lower())]
            found = genes[genes.name.str.lower().isin(former)]
        if found.name.nunique() > 1:
            raise InputError(f"{name} has meant several genes: {', '.join(found.name.unique())}. Give one of these.")
    return None if found.empty else found.sort_values("coding", ascending=False, kind="stable").iloc[0]


def read_cytobands(path: Path) -> pd.DataFrame:
    bed = read_bed(path)
    return bed.spans.assign(band=bed.table.text(3))


def find_bands(text: str, assembly: Assembly, cytobands: Callable[[], pd.DataFrame]) -> Region | None:
    """The span of an arm, a band or a range of bands, such as 2q, 2q36.1 or 2q35-q36.1."""
    if not ((match := _BANDS.fullmatch(text)) and (chrom := assembly.find(match[1]))):
        return None
    first, bands = match[2], cytobands().query("chrom == @chrom")
    last = match[3] or (first[0] + match[4] if match[4] else first)
    ends = [bands[bands.band.str.lower().str.startswith(name.lower())] for name in (first, last)]
    for name, end in zip((first, last), ends, strict=True):
        if end.empty:
            raise unknown(f"band of {assembly.name}'s {chrom}", name, bands.band)
    return assembly.clamp(chrom, min(int(end.start.min()) for end in ends), max(int(end.end.max()) for end in ends))
