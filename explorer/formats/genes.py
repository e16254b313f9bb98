"""Readers for gene annotations and expression tables."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from explorer.errors import InputError, unknown
from explorer.formats.bed import STRANDS, read_bed, strands
from explorer.formats.text import TextTable, read_table

_LEAST_SHARE_MATCHED = 0.2


def read_genes(path: Path) -> pd.DataFrame:
    """One row a gene: chrom, start, end, strand, name, id and whether it is coding."""
    rows = _read_gtf(path) if {".gtf", ".gff", ".gff3"} & set(map(str.lower, path.suffixes)) else _read_gene_bed(path)
    if not rows.coding.any():
        rows = rows.assign(coding=True)
    rows = rows.assign(id=_without_version(rows.id)).sort_values(["chrom", "name", "strand", "start"])
    same_name = rows.groupby(["chrom", "name", "strand"], sort=False)
    # Transcripts of one gene overlap; unrelated copies that share a name do not.
    reached = same_name.end.cummax().groupby(same_name.ngroup()).shift()
    gene = (~(rows.start < reached)).cumsum()
    return _one_row_each(rows, gene)


def _one_row_each(rows: pd.DataFrame, gene: pd.Series | list[pd.Series]) -> pd.DataFrame:
    summary = dict.fromkeys(rows.columns, "first") | {"start": "min", "end": "max", "coding": "max"}
    return rows.groupby(gene, sort=False).agg(summary).reset_index(drop=True)


def _read_gene_bed(path: Path) -> pd.DataFrame:
    table, rows = read_bed(path)
    if table.width < 4:
        raise InputError(f"{path} has no gene names. A gene BED needs a name in its fourth column.")
    extra = [table.text(column) for column in range(6, table.width)]
    ids = next((column for column in extra if column.str.startswith("ENS").any()), table.text(3))
    types = next((column for column in extra if (column == "protein_coding").any()), table.text(3))
    return rows.assign(
        strand=strands(table).replace(0, 1), name=table.text(3), id=ids, coding=types == "protein_coding"
    )


def _read_gtf(path: Path) -> pd.DataFrame:
    table = read_table(path, 9, "GTF or GFF features")
    is_gene = table.text(2).str.endswith("gene")
    if is_gene.any():
        table = TextTable(path, table.rows[is_gene], table.header)

    def attribute(*keys: str) -> pd.Series:
        found = pd.Series(None, table.rows.index, dtype="str")
        for key in keys:
            if found.isna().any():
                found = found.fillna(table.text(8).str.extract(rf'(?:^|;)\s*{key}[ =]"?([^";]+)')[0])
        return found

    ids = attribute("gene_id", "ID", "Name").str.removeprefix("gene:")
    table.complain(ids.isna(), 8, "has no gene_id or ID")
    rows = pd.DataFrame(
        {
            "chrom": table.text(0),
            "start": table.positions(3) - 1,
            "end": table.positions(4),
            "strand": table.text(6).map(STRANDS).fillna(1).astype(np.int64),
            "name": attribute("gene_name", "Name").fillna(ids),
            "id": ids,
            "coding": attribute("gene_type", "gene_biotype", "biotype") == "protein_coding",
        }
    )
    return _one_row_each(rows, [rows.chrom.to_numpy(), rows.id.to_numpy()])


def read_expression(path: Path, genes: pd.DataFrame, columns: Sequence[str] = ()) -> pd.Series:
    """Each gene's expression, matched by Ensembl id or by symbol; NaN for genes that the table lacks."""
    table = read_table(path, 2, "genes and expression values")
    # R leaves the column of row names out of the header.
    header = [""] * (len(table.header) == table.width - 1) + table.header
    numeric = [column for column in range(table.width) if table.is_numeric(column)]
    chosen = _value_columns(path, header, numeric, columns)
    for column in chosen:
        table.complain(table.numbers(column) < 0, column, "is negative. Give TPM or FPKM, not logarithms")
    values = pd.concat([table.numbers(column) for column in chosen], axis=1).mean(axis=1)
    best = pd.Series(np.nan, genes.index)
    for column in (column for column in range(table.width) if column not in chosen):
        by_key = values.groupby(_without_version(table.text(column)).str.lower()).sum(min_count=1)
        if column == 0 or column not in numeric:
            best = best.fillna(genes.id.str.lower().map(by_key)).fillna(genes.name.str.lower().map(by_key))
    if _LEAST_SHARE_MATCHED * len(values) <= best.count() < len(genes) / 100:
        raise InputError(
            f"{path} gives the expression of {best.count():,} of the {len(genes):,} genes, which is too few to tell "
            "high from low. Give the table of all genes."
        )
    if best.count() < max(_LEAST_SHARE_MATCHED * min(len(genes), len(values)), len(genes) / 100):
        raise InputError(
            f"Only {best.count():,} of the {len(values):,} rows of {path} match the {len(genes):,} genes: it has "
            f"{', '.join(table.text(0).head(3))}, and the annotation has {', '.join(genes.name.head(3))}. "
            "Use gene symbols or Ensembl gene ids of the same species."
        )
    if not best.max() > 0:
        raise InputError(f"{path} gives no gene any expression. Check the column.")
    return best


def _value_columns(path: Path, header: list[str], numeric: list[int], wanted: Sequence[str]) -> list[int]:
    for name in wanted:
        if name not in header:
            raise InputError(f"{path}: {unknown('column', name, header)}")
    if wanted or len(numeric) == 1:
        return [header.index(name) for name in wanted] or numeric
    names = {column: header[column] if column < len(header) else f"column {column + 1}" for column in numeric}
    for unit in ("tpm", "[fr]pkm", r".*(tpm|[fr]pkm).*"):
        if len(found := [column for column, name in names.items() if re.fullmatch(unit, name, re.I)]) == 1:
            return found
    raise InputError(
        f"{path} has {len(numeric)} columns of numbers ({', '.join(list(names.values())[:6])}). "
        "Name the ones to average with `expression_columns`."
    )


def _without_version(ids: pd.Series) -> pd.Series:
    return ids.str.replace(r"^(ENS\w+)\.\d+\w*$", r"\1", regex=True)
