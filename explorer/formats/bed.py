"""Readers for BED and its relatives: peaks, motifs, continuous tracks and pairs."""

from pathlib import Path

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.formats.text import TextTable, read_table

STRANDS = {"+": 1, "-": -1, "−": -1}
_BIGWIG_STEP = 1000
_SIGNAL_HEADERS = ("signalvalue", "signal", "fold_enrichment", "score", "value")


def read_bed(path: Path) -> tuple[TextTable, pd.DataFrame]:
    table = read_table(path, 3, "chromosome, start and end")
    return table, spans(table, 0)


def spans(table: TextTable, column: int) -> pd.DataFrame:
    start, end = table.positions(column + 1), table.positions(column + 2)
    table.complain(end < start, column + 2, "ends before the interval starts")
    table.complain(table.text(column) == "", column, "is not a chromosome name")
    return pd.DataFrame({"chrom": table.text(column), "start": start, "end": np.maximum(end, start + 1)})


def strands(table: TextTable) -> pd.Series:
    """+1, -1 or 0 from BED's sixth column, or from an earlier one that holds nothing else."""
    for column in range(min(table.width, 6) - 1, 2, -1):
        text = table.text(column)
        if text.isin(STRANDS).any():
            table.complain(~text.isin([*STRANDS, ".", "*", ""]), column, "is not a strand")
            return text.map(STRANDS).fillna(0).astype(np.int64)
    return pd.Series(0, table.rows.index)


def read_signal(path: Path) -> pd.DataFrame:
    """Intervals with a `value`, which is 1 throughout where the file has none."""
    if path.suffix.lower() in (".bw", ".bigwig"):
        return _read_bigwig(path)
    table, rows = read_bed(path)
    return rows.assign(value=_signal(table)).dropna().drop_duplicates()


def read_peaks(path: Path) -> pd.DataFrame:
    if path.suffix.lower() in (".bw", ".bigwig"):
        raise InputError(f"{path} is a continuous track, but CTCF sites come from peak calls (BED or narrowPeak).")
    table, rows = read_bed(path)
    return rows.assign(value=_signal(table), strand=strands(table)).drop_duplicates()


def read_motifs(path: Path, strand: str | None = None) -> pd.DataFrame:
    table, rows = read_bed(path)
    scored = table.width > 4 and table.is_numeric(4)
    rows = rows.assign(
        strand=STRANDS[strand] if strand else strands(table), score=table.numbers(4) if scored else np.nan
    )
    if not rows.strand.any():
        raise InputError(f"{path} gives no strands. A motif file is BED6, with + or - in the sixth column.")
    return rows[rows.strand != 0]


def read_pairs(path: str | Path) -> pd.DataFrame:
    """The pairs of a BEDPE file that lie on one chromosome, with the left end first."""
    table = read_table(Path(path), 6, "two intervals (BEDPE)")
    one, other = spans(table, 0), spans(table, 3)
    swapped = other.start < one.start
    left, right = one.mask(swapped, other, axis=0), other.mask(swapped, one, axis=0)
    return left.assign(start2=right.start, end2=right.end)[one.chrom == other.chrom]


def _signal(table: TextTable) -> pd.Series:
    """A column named for it, else narrowPeak's and broadPeak's signal, else BED's score, else bedGraph's value."""
    header = [name.lower() for name in table.header[: table.width]]
    columns = [header.index(name) for name in _SIGNAL_HEADERS if name in header]
    peak_format = table.width >= 7 and table.text(5).isin([".", "*", "", *STRANDS]).all()
    # From BED8 to BED12 the seventh column is a position, thickStart.
    if peak_format and table.is_numeric(6) and not (table.numbers(6) >= table.positions(1)).all():
        columns.append(6)
    for column in (*columns, 4):
        if column < table.width and table.is_numeric(column) and (values := table.numbers(column)).nunique() > 1:
            table.complain(values.isna(), column, "is missing, though other rows have a signal")
            return values
    if table.width == 4 and table.is_numeric(3) and not {"name", "width"} & set(header):
        values = table.numbers(3)
        numbers_the_rows = len(values) > 2 and (np.diff(np.sort(values)) == 1).all() and values.min() <= 1
        if not numbers_the_rows:
            return values
    return pd.Series(1.0, table.rows.index)


def _read_bigwig(path: Path) -> pd.DataFrame:
    import pybigtools

    parts = []
    try:
        with pybigtools.open(str(path)) as file:
            for chrom, length in file.chroms().items():
                steps = length // _BIGWIG_STEP
                if steps and next(iter(file.records(chrom)), None):
                    covered = file.values(
                        chrom, 0, steps * _BIGWIG_STEP, bins=steps, exact=True, uncovered=0.0, fillna=0.0
                    )
                    start = np.flatnonzero(np.nan_to_num(covered)) * _BIGWIG_STEP
                    values = covered[start // _BIGWIG_STEP]
                    parts.append(
                        pd.DataFrame({"chrom": chrom, "start": start, "end": start + _BIGWIG_STEP, "value": values})
                    )
    except (OSError, ValueError, pybigtools.BBIReadError) as error:
        raise InputError(f"Cannot read {path} as bigWig: {error}") from None
    if not parts:
        raise InputError(f"{path} holds no signal.")
    return pd.concat(parts, ignore_index=True)
