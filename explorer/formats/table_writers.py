"""Write tables, BEDPE and bedGraph, each with a record of how it was made."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from explorer.formats.files import write_text
from explorer.formats.text import format_suffix

_BEDGRAPH = (".bedgraph", ".bg", ".bdg")
_BED_LIKE = (".bed", ".bedpe", *_BEDGRAPH)


def table_text(table: pd.DataFrame, record: Mapping[str, object], suffix: str = ".tsv") -> str:
    """Tab-separated, or comma-separated for `.csv`. BED's relatives get their header as a comment."""
    safe = _as_bedgraph(table) if suffix in _BEDGRAPH else table.copy()
    for name in safe.columns[~safe.dtypes.map(pd.api.types.is_numeric_dtype).to_numpy(bool)]:
        # A spreadsheet would run a cell that starts like a formula.
        safe[name] = safe[name].astype("str").str.replace(r"^(?=[=+\-@].)", "'", regex=True)
    rows = safe.to_csv(sep="," if suffix == ".csv" else "\t", index=False, float_format="%.6g", lineterminator="\n")
    # Without bare separators, the comment stays in one cell that starts with '#'.
    comment = json.dumps(record, separators=(" | ", ": ")).replace(",", "").replace(";", " ")
    # The UCSC browser takes a file without a track line for BED.
    track = (
        f'track type=bedGraph name="Contact Explorer {table.columns[3]}" visibility=full\n'
        if suffix in _BEDGRAPH
        else ""
    )
    return f"# {comment}\n{track}{'#' if suffix in _BED_LIKE else ''}{rows}"


def _as_bedgraph(table: pd.DataFrame) -> pd.DataFrame:
    """Four columns, sorted, with finite values and no overlaps."""
    rows = table.iloc[:, :4][np.isfinite(table.iloc[:, 3])].sort_values(["chrom", "start"])
    rows["end"] = np.fmin(rows.end, rows.groupby("chrom").start.shift(-1)).astype(int)
    return rows[rows.start < rows.end]


def write_table(path: Path, table: pd.DataFrame, record: Mapping[str, object], suffix: str | None = None) -> None:
    write_text(path, table_text(table, record, suffix or format_suffix(path)))
