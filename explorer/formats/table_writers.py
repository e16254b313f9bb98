"""Write tables, BEDPE and bedGraph, each with a record of how it was made."""

import json
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from explorer.formats.files import write_text

_BED_LIKE = (".bed", ".bedpe", ".bedgraph", ".bg")


def table_text(table: pd.DataFrame, record: Mapping[str, object], suffix: str = ".tsv") -> str:
    """Tab-separated, or comma-separated for `.csv`. BED's relatives get their header as a comment."""
    safe = table.copy()
    for name in safe.columns[~safe.dtypes.map(pd.api.types.is_numeric_dtype).to_numpy(bool)]:
        # A spreadsheet would run a cell that starts like a formula.
        safe[name] = safe[name].astype("str").str.replace(r"^(?=[=+\-@].)", "'", regex=True)
    rows = safe.to_csv(sep="," if suffix == ".csv" else "\t", index=False, float_format="%.6g", lineterminator="\n")
    # Without bare separators, the comment stays in one cell that starts with '#'.
    comment = json.dumps(record, separators=(" | ", ": ")).replace(",", "").replace(";", " ")
    return f"# {comment}\n{'#' if suffix.lower() in _BED_LIKE else ''}{rows}"


def write_table(path: Path, table: pd.DataFrame, record: Mapping[str, object], suffix: str | None = None) -> None:
    write_text(path, table_text(table, record, suffix or path.suffix))
