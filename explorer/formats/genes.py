"""Read a gene annotation: GTF, GFF or BED."""

from pathlib import Path

import pandas as pd

from explorer.errors import InputError
from explorer.formats.bed import read_bed
from explorer.formats.gff import read_gff
from explorer.formats.text import format_suffix


def read_genes(path: Path) -> pd.DataFrame:
    """One row a gene: chrom, start, end, strand, name, id and whether it is coding."""
    rows = read_gff(path) if format_suffix(path) in (".gtf", ".gff", ".gff3") else _read_gene_bed(path)
    if not rows.coding.any():
        rows = rows.assign(coding=True)
    rows = rows.assign(id=without_version(rows.id)).sort_values(["chrom", "name", "strand", "start"])
    same_name = rows.groupby(["chrom", "name", "strand"], sort=False)
    # Transcripts of one gene overlap; unrelated copies that share a name do not.
    reached = same_name.end.cummax().groupby(same_name.ngroup()).shift()
    gene = (~(rows.start < reached)).cumsum()
    summary = dict.fromkeys(rows.columns, "first") | {"start": "min", "end": "max", "coding": "max"}
    return rows.groupby(gene, sort=False).agg(summary).reset_index(drop=True)


def without_version(ids: pd.Series) -> pd.Series:
    return ids.str.replace(r"^(ENS\w+)\.\d+\w*$", r"\1", regex=True)


def _read_gene_bed(path: Path) -> pd.DataFrame:
    bed = read_bed(path)
    table = bed.table
    named = bed.column("gene_name", "external_gene_name", "gene_symbol", "symbol", "name2", "gene", "name", at=3)
    if named is None:
        raise InputError(f"{path} has no gene names. A gene BED needs a name in its fourth column.")
    names = table.text(named)
    extra = [table.text(column) for column in range(table.width) if not table.is_numeric(column)]
    ids = next((column for column in extra if column.str.match(r"ENS[A-Z]*G\d").any()), names)
    types = next((column for column in extra if (column == "protein_coding").any()), names)
    return bed.spans.assign(strand=bed.strands().replace(0, 1), name=names, id=ids, coding=types == "protein_coding")
