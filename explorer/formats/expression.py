"""Read a table of gene expression, and match it to genes."""

import re
from collections.abc import Sequence
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from explorer.errors import InputError, unknown
from explorer.formats.genes import without_version
from explorer.formats.text import read_table

_LEAST_SHARE_MATCHED = 0.2


def read_expression(path: Path, genes: pd.DataFrame, columns: Sequence[str] = ()) -> pd.Series:
    """Each gene's expression, matched by Ensembl id or by symbol; NaN for genes that the table lacks."""
    table = read_table(path, 2, "genes and expression values")
    row_names = [0] if table.header[:1] == [""] else []
    numeric = [column for column in range(table.width) if column not in row_names and table.is_numeric(column)]
    chosen = _value_columns(path, table.header, numeric, columns)
    for column in chosen:
        table.complain(table.numbers(column) < 0, column, "is negative. Give TPM or FPKM, not logarithms")
    values = pd.concat([table.numbers(column) for column in chosen], axis=1).mean(axis=1)
    best = pd.Series(np.nan, genes.index)
    keys = [column for column in range(table.width) if column not in chosen and (column == 0 or column not in numeric)]
    by_key = [values.groupby(without_version(table.text(column)).str.lower()).sum(min_count=1) for column in keys]
    for kind, found in product([kind for kind in ("id", "former_name", "name") if kind in genes], by_key):
        best = best.fillna(genes[kind].str.lower().map(found))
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
